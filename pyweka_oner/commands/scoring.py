"""Add a model's predictions to the rows of a file."""

import argparse
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
lazy import tempfile

import numpy as np
lazy import pyarrow as pa
lazy import pyarrow.parquet as pq

from pyweka_oner.commands.arguments import given_reading_options, read_data
from pyweka_oner.commands.destinations import starts_like
from pyweka_oner.commands.runs import load_classifier
from pyweka_oner.core.attribute import MISSING, Attribute, without_blanks
from pyweka_oner.core.data import Dataset, find_position
from pyweka_oner.errors import DataError
from pyweka_oner.io.files import extension, is_stream, read_bytes
from pyweka_oner.io.rows import Rows, Values
from pyweka_oner.io.verbatim import read_verbatim
from pyweka_oner.protocols.model import Model

_PROBABILITY = "probability_"


def scored_rows(options: argparse.Namespace) -> Rows:
    """Return the chosen columns of the file as they were written, and then the model's."""
    model = load_classifier(options.model)
    if options.probabilities and not model.target.has_labels:
        raise DataError(f"the class {model.target.name!r} has no labels, so no probabilities")
    with _readable_twice(options.file, options.separator) as path:
        data = _inputs(model, path, options)
        rows = read_verbatim(
            path,
            encoding=options.encoding,
            separator=options.separator,
            decimal=options.decimal,
            header=not options.no_header,
            sheet=options.sheet,
            like=model.known_columns,
            choose=lambda names: _chosen(names, options),
        )
    added = _predictions(model, data, options)
    # A last row of sums is no data, and so stays without a prediction.
    new = [_padded(column, rows.size) for column in added.values()]
    if taken := [name for name in added if name in rows.names]:
        raise DataError(
            f"{options.file} already has a column {taken[0]!r}; leave it out with --ignore"
            + (", or give the new one another --name" if taken[0] == options.name else "")
        )
    names, columns = [*rows.names, *added], [*rows.columns, *new]
    return rows._replace(
        names=names, columns=columns, decimal_mark=data.reading.decimal_mark or "."
    )


def earlier_output_test(name: str) -> Callable[[Path], bool]:
    """Return a test of whether a file's last columns are those that scoring adds."""
    ending = rf'(.*[,;\t])?"?{re.escape(name)}"?([,;\t]"?{_PROBABILITY}.*)?\r?\n'

    def test(path: Path) -> bool:
        if extension(path) != ".parquet":
            return starts_like(ending.encode())(path)
        try:
            return bool(re.fullmatch(ending, ",".join(pq.read_schema(path).names) + "\n"))
        except OSError, pa.ArrowException:
            return False

    return test


@contextmanager
def _readable_twice(path: str, separator: str | None) -> Iterator[str]:
    if not is_stream(path):
        yield path
        return
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "input.csv" if separator else "input.arff")
        copy.write_bytes(read_bytes(path))
        try:
            yield str(copy)
        except DataError as error:
            raise DataError(str(error).replace(str(copy), path)) from None


def _inputs(model: Model, path: str, options: argparse.Namespace) -> Dataset:
    """Read the rows so that nothing in a column that the model does not use can be refused."""
    if extension(path) == ".parquet" and not given_reading_options(options):
        return model.rows_to_predict(path)
    like = model.known_columns
    if not options.no_header:
        like = replace(like, attributes=model.inputs or [model.target], target_index=0)
    everything = argparse.Namespace(**vars(options) | {"ignore": None})
    return model.rows_to_predict(read_data(path, everything, like=like))


def _predictions(model: Model, data: Dataset, options: argparse.Namespace) -> dict[str, Values]:
    target, answers = model.target, model.distributions(data)
    as_text = Attribute(target.name, "string", target.labels)
    added = {
        options.name: Values(as_text if target.labels else target, answers.predictions(target))
    }
    if options.probabilities:
        shares = answers.probabilities(len(target.labels)).T
        for label, share in zip(target.labels, shares, strict=True):
            added[_PROBABILITY + label] = Values(Attribute(label), share)
    return added


def _padded(column: Values, size: int) -> Values:
    """Lengthen a column with missing values."""
    gap = np.full(size - len(column.values), MISSING if column.attribute.labels else np.nan)
    return column._replace(values=np.append(column.values, gap))


def _chosen(names: list[str], options: argparse.Namespace) -> list[int]:
    """Return the positions of the columns to write."""
    positions = {name: at for at, name in enumerate(without_blanks(names))}
    wanted = [find_position(positions, column) for column in options.columns or ()]
    ignored = {find_position(positions, column) for column in options.ignore or ()}
    return [at for at in dict.fromkeys(wanted or range(len(names))) if at not in ignored]
