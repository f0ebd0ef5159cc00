"""Read a Parquet file, or a folder of them, into memory."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np
import pyarrow as pa
import pyarrow.dataset

from pyweka_oner.core.attribute import MISSING, Attribute
from pyweka_oner.core.data import Dataset, Header
from pyweka_oner.errors import DataError
from pyweka_oner.io.files import FilePath, stem
from pyweka_oner.io.frames.reader import needed_columns, read_table
from pyweka_oner.io.frames.tables import Table
from pyweka_oner.io.options import Choices, Options

_WHOLE_OR_NULL = re.compile(r"-?[0-9]{1,18}|__HIVE_DEFAULT_PARTITION__")


def read_parquet(path: FilePath, options: Options) -> Dataset:
    """Read Parquet data, without loading the columns to ignore.

    Labels are sorted, since Parquet declares no order, and since a streamed file has none.
    """
    with reporting_errors(path):
        files, names = open_parquet(path)
        data = read_table(_loaded(files, names, kept_names(names, options)), options)
        return replace(with_sorted_labels(data), relation=stem(path))


def parquet_columns(
    path: FilePath, needed: Sequence[Attribute], header: Header | None, *, with_class: bool = False
) -> Dataset:
    """Read only the columns that a model needs."""
    with reporting_errors(path):
        files, names = open_parquet(path)
        wanted = [*needed, header.target] if with_class and header else needed
        table = _loaded(files, names, {item.name for item in wanted}.intersection(names))
        return needed_columns(table, needed, header, with_class=with_class)


def _loaded(files: Any, names: list[str], used: Iterable[str]) -> Table:
    """Return a table that has all the names, but only the ``used`` columns behind them."""
    stored = files.to_table(columns=list(used))
    return Table(len(stored), len(names), names, lambda at: stored[names[at]])


def open_parquet(path: FilePath) -> tuple[Any, list[str]]:
    """Return the local files as an Arrow data set, and its columns other than pandas' index.

    Each column gets a type that holds the values of every file.
    """
    location = Path(path).resolve(strict=True)
    # In nanoseconds, Spark's and Hive's INT96 times would wrap round after the year 2262.
    parquet = pyarrow.dataset.ParquetFileFormat(coerce_int96_timestamp_unit="us")
    files = pyarrow.dataset.dataset(location, format=parquet)
    if not files.files:
        raise DataError("the folder holds no Parquet files")
    # The last column is the default class, so the fullest file sets the order, after the keys.
    schemas = sorted((f.physical_schema for f in files.get_fragments()), key=len, reverse=True)
    plain = [pa.schema(map(_plain, schema)) for schema in schemas]
    stored = pa.unify_schemas(plain, promote_options="permissive")
    keys = [key for key in _folder_keys(location, files.files) if key.name not in stored.names]
    partitioning = pyarrow.dataset.partitioning(pa.schema(keys), flavor="hive")
    schema = pa.schema([*keys, *stored])
    index = [name for s in schemas for name in (s.pandas_metadata or {}).get("index_columns", [])]
    files = pyarrow.dataset.dataset(location, schema, parquet, partitioning=partitioning)
    return files, [name for name in schema.names if name not in index]


def _plain(field: Any) -> Any:
    """Drop the differences that are only in how values are stored."""
    kind = field.type.value_type if pa.types.is_dictionary(field.type) else field.type
    if pa.types.is_floating(kind):
        kind = pa.float64()
    return pa.field(field.name, pa.large_string() if kind == pa.string_view() else kind)


def _folder_keys(location: Path, files: list[str]) -> list[Any]:
    """Return a field for each kind of folder named like year=2024."""
    whole: dict[str, bool] = {}
    for file in files:
        for folder in Path(file).relative_to(location).parent.parts:
            name, is_key, value = unquote(folder).partition("=")
            if is_key:
                whole[name] = whole.get(name, True) and bool(_WHOLE_OR_NULL.fullmatch(value))
    return [pa.field(name, pa.int64() if whole[name] else pa.string()) for name in whole]


def kept_names(names: list[str], options: Options) -> list[str]:
    """Leave out the names of the columns to ignore."""
    kept, _ = Choices(options, names).kept()
    return [names[at] for at in kept]


@contextmanager
def reporting_errors(path: FilePath) -> Iterator[None]:
    """Name the file in whatever goes wrong while reading it."""
    try:
        yield
    except (OSError, ValueError, pa.ArrowException) as error:
        raise DataError(f"cannot read {path}: {getattr(error, 'strerror', '') or error}") from error


def with_sorted_labels(data: Dataset) -> Dataset:
    """Put the labels that have no declared order in the order of their code points."""
    attributes, columns = list(data.attributes), list(data.columns)
    for position, attribute in enumerate(data.attributes):
        if attribute.labels and attribute.name in data.reading.deduced:
            labels = tuple(sorted(attribute.labels))
            order = np.array([attribute.codes[label] for label in labels])
            originals = None if attribute.originals is None else attribute.originals[order]
            attributes[position] = replace(attribute, labels=labels, originals=originals)
            new_codes = np.append(order.argsort(), MISSING).astype(attribute.dtype)
            columns[position] = new_codes[data.values(position)]
    return replace(data, attributes=attributes, columns=columns)
