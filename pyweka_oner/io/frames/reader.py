"""Make data sets from frames, arrays, dicts of columns and lists of rows."""

import time
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from numbers import Integral
from typing import Any

import numpy as np
from narwhals.dependencies import is_pandas_dataframe

from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.data import Dataset, Header, listed
from pyweka_oner.core.matching import as_in_training, needed_position
from pyweka_oner.core.reading import Reading
from pyweka_oner.core.spellings import gap_label
from pyweka_oner.errors import DataError
from pyweka_oner.fastpaths import reuse_freed_memory
from pyweka_oner.io.frames.columns import convert_column
from pyweka_oner.io.frames.labels import Converted, check_not_spoiled_numbers
from pyweka_oner.io.frames.tables import Table, as_table
from pyweka_oner.io.options import Choices, Columns, Options, as_markers, as_tuple, with_options
from pyweka_oner.threads import map_in_threads

_SECONDS_FOR_THREADS = 0.0003


def from_frame(
    source: Any,
    *,
    target: Hashable | None = None,
    nominal: Columns = (),
    numeric: Columns = (),
    ignore: Columns = (),
    missing: str | float | Iterable[str | float] | None = (),
) -> Dataset:
    """Make a data set from a frame. Columns of doubles are shared with it, not copied.

    Categorical columns keep their declared order. Text and booleans are nominal in order
    of first appearance, and datetimes are dates. None, NaN, NA and NaT are missing.

    Parameters
    ----------
    source
        A pandas, Polars or Arrow frame, a dict of columns, a list of rows, or a dense or
        sparse array. Columns without names are called ``x0``, ``x1`` and so on.
    target
        The name or position of the class, by default the last column not ignored.
    nominal, numeric
        Columns to read as this kind. In a ``numeric`` column, other text is missing.
    ignore
        Columns to leave out, which may be of any type.
    missing
        Texts or numbers that stand for a missing value, in any column.

    Returns
    -------
    Dataset

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> data = pw.from_frame({"buy": ["yes", "no", None], "size": [1, 2, 3]}, target="buy")
    >>> data
    <Dataset 'data': 3 rows, 2 attributes, class 'buy'>
    >>> data.target.labels
    ('yes', 'no')
    >>> pw.from_frame({"size": ["1.5", "none", "-9"]}, missing=["none", -9]).values("size")
    array([1.5, nan, nan])
    """
    options = Options(
        target=target,
        nominal=as_tuple(nominal),
        numeric=as_tuple(numeric),
        ignore=as_tuple(ignore),
        missing=as_markers(missing),
    )
    return read_table(source, options)


def read_table(source: Any, options: Options, *, read_once: bool = False) -> Dataset:
    """Do `from_frame`. Columns that will be ``read_once`` are copied only then."""
    table = as_table(source)
    choices = Choices(options, table.names, partial(_position, table))
    kept, target = choices.kept()

    def convert(name: str, column: Any) -> Converted:
        chosen = choices.kinds.get(name) in ("nominal", "numeric")
        return convert_column(
            name, column, as_labels=chosen, missing=options.missing, deferred=read_once
        )

    data = dataset_of(_convert_all(convert, table, kept), target)
    data = with_options(data, choices.kinds, options.missing, options.date_format)
    for attribute in data.attributes:
        if attribute.labels and attribute.name in data.reading.deduced:
            check_not_spoiled_numbers(attribute)
    return data


def convert_table(table: Table, *, read_once: bool = False) -> list[Converted]:
    """Convert every column of training data that comes without its class."""
    converted = _convert_all(partial(convert_column, deferred=read_once), table, range(table.width))
    for column in converted:
        if column.attribute.labels and not column.declared:
            check_not_spoiled_numbers(column.attribute)
    return converted


def _convert_all(
    convert: Callable[[str, Any], Converted], table: Table, positions: Iterable[int]
) -> list[Converted]:
    columns = [(table.names[position], table.column(position)) for position in positions]
    reuse_freed_memory()
    converted = []
    # Shared columns cost less than starting threads, so threads wait for one that takes work.
    for name, column in columns:
        start = time.thread_time()
        converted.append(convert(name, column))
        if time.thread_time() - start > _SECONDS_FOR_THREADS:
            break
    rest = columns[len(converted) :]
    return [*converted, *map_in_threads(lambda pair: convert(*pair), rest, rows=table.size)]


def dataset_of(
    converted: Sequence[Converted], target_index: int = -1, zone: str | None = None
) -> Dataset:
    """Put side by side columns whose local times were read in ``zone``, or on this machine."""
    attributes = [column.attribute for column in converted]
    columns = [column.values for column in converted]
    deduced = frozenset(column.attribute.name for column in converted if not column.declared)
    local_times = frozenset(column.attribute.name for column in converted if column.local)
    known = Reading(deduced=deduced, local_times=local_times, zone=zone)
    return Dataset(
        attributes, columns, target_index, reading=Reading.of(attributes, columns, known)
    )


def convert_like(needed: Sequence[Attribute], columns: Iterable[Any], training: Reading) -> Dataset:
    """Convert a column of new data for each attribute, as the training data was read."""
    converted = [
        convert_column(
            wanted.name,
            column,
            as_labels=wanted.has_labels,
            zone=training.zone,
            missing=training.missing,
        )
        for wanted, column in zip(needed, columns, strict=True)
    ]
    return as_in_training(dataset_of(converted, zone=training.zone), needed, training)


def rows_only(count: int) -> Dataset:
    """Return rows for a model that needs no column."""
    return Dataset([Attribute("row", "nominal", ("",))], [np.zeros(count, np.int8)])


def needed_columns(
    source: Any, needed: Sequence[Attribute], header: Header | None, *, with_class: bool = False
) -> Dataset:
    """Convert only the ``needed`` columns. ``header`` names those of an array."""
    table = as_table(source)
    names = table.names
    if table.keys is None and (needed or with_class):
        names = _names_by_position(table, header)
    if with_class and header and header.target.name in names:
        needed = [*needed, header.target]
    if not needed:
        return rows_only(table.size)
    columns = [table.column(_find(item, names)) for item in needed]
    training = header.reading if header else Reading()
    for wanted, column in zip(needed, columns, strict=True):
        if is_pandas_dataframe(source) and wanted.name not in training.deduced:
            _check_no_lost_label(wanted, column)
    return convert_like(needed, columns, training)


def _check_no_lost_label(declared: Attribute, column: Any) -> None:
    """Refuse gaps that pandas may have made of a declared label such as NA."""
    if (label := gap_label(declared)) is None or column.dtype == "category":
        return
    if column.isna().any() and not column.isin([label]).any():
        raise DataError(
            f"{declared.name!r} has missing values, which may be its label {label!r}, since pandas "
            "reads that as missing; read the file with keep_default_na=False, or make the column "
            "categorical if they are missing indeed"
        )


def _position(table: Table, target: Hashable) -> int:
    if not isinstance(target, Hashable):
        raise DataError(
            "target must be the name or position of the class column, not its values; "
            "for fit(X, y), use pyweka_oner.sklearn"
        )
    # A number is a name first, since pandas names columns by number.
    if table.keys and target in table.keys:
        return table.keys.index(target)
    if isinstance(target, str) and target in table.names:
        return table.names.index(target)
    if isinstance(target, Integral):
        if not -table.width <= int(target) < table.width:
            raise DataError(f"there is no attribute at that position: the data has {table.width}")
        return int(target) % table.width
    raise DataError(f"there is no attribute {target!r}; the data has {listed(table.names)}")


def _names_by_position(table: Table, header: Header | None) -> list[str]:
    if header is None:
        raise DataError(
            "this model does not record the order of its columns; give it a frame with names"
        )
    names = [attribute.name for attribute in header.attributes]
    if table.size and table.width not in (len(names), len(names) - 1):
        raise DataError(
            f"the array has {table.width} columns, but the model was trained on "
            f"{len(names) - 1} and the class; give the same columns, or a frame with names"
        )
    if table.width == len(names) - 1:
        del names[header.target_index]
    return names


def _find(attribute: Attribute, names: list[str]) -> int:
    if names.count(attribute.name) > 1:
        raise DataError(f"two attributes are named {attribute.name!r}; names must be unique")
    return needed_position(names, attribute.name)
