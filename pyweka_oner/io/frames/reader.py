"""Make data sets from frames, arrays, dicts of columns and lists of rows."""

import time
from collections.abc import Hashable, Iterable, Sequence
from numbers import Integral
from typing import Any

import numpy as np

from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.data import Dataset, Header, listed
from pyweka_oner.core.matching import as_in_training, needed_position
from pyweka_oner.core.reading import Reading
from pyweka_oner.errors import DataError
from pyweka_oner.fastpaths import reuse_freed_memory
from pyweka_oner.io.frames.columns import convert_column, defer_column
from pyweka_oner.io.frames.labels import Converted, check_not_spoiled_numbers
from pyweka_oner.io.frames.tables import Table, as_table
from pyweka_oner.threads import map_in_threads

_SECONDS_FOR_THREADS = 0.0003


def from_frame(source: Any, *, target: Hashable | None = None) -> Dataset:
    """Make a data set from a frame. Columns of doubles are shared with it, not copied.

    Categorical columns keep their declared order. Text and booleans are nominal in order
    of first appearance, and datetimes are dates. None, NaN, NA and NaT are missing.

    Parameters
    ----------
    source
        A pandas, Polars or Arrow frame, a dict of columns, a list of rows, or a dense or
        sparse array. Columns without names are called ``x0``, ``x1`` and so on.
    target
        The name or position of the class, by default the last column.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> data = pw.from_frame({"buy": ["yes", "no", None], "size": [1, 2, 3]}, target="buy")
    >>> data
    <Dataset 'data': 3 rows, 2 attributes, class 'buy'>
    >>> data.target.labels
    ('yes', 'no')
    """
    return training_frame(source, target)


def training_frame(source: Any, target: Hashable | None, *, read_once: bool = False) -> Dataset:
    """Make a data set that, if it will be ``read_once``, converts its columns only then."""
    table = as_table(source)
    return dataset_of(convert_table(table, read_once=read_once), _target_position(table, target))


def convert_table(table: Table, *, read_once: bool = False) -> list[Converted]:
    """Convert every column of training data."""
    reuse_freed_memory()
    convert = defer_column if read_once else convert_column
    named = [(name, table.column(position)) for position, name in enumerate(table.names)]
    converted = []
    # Shared columns cost less than starting threads, so threads wait for one that takes work.
    for name, column in named:
        start = time.thread_time()
        converted.append(convert(name, column))
        if time.thread_time() - start > _SECONDS_FOR_THREADS:
            break
    rest = named[len(converted) :]
    converted += map_in_threads(lambda pair: convert(*pair), rest, rows=table.size)
    for column in converted:
        if not column.declared:
            check_not_spoiled_numbers(column.attribute)
    return converted


def dataset_of(
    converted: Sequence[Converted], target_index: int = -1, zone: str | None = None
) -> Dataset:
    """Put side by side columns whose local times were read in ``zone``, or on this machine."""
    attributes = [column.attribute for column in converted]
    columns = [column.values for column in converted]
    reading = Reading.of(
        attributes,
        columns,
        deduced=(column.attribute.name for column in converted if not column.declared),
        local_times=(column.attribute.name for column in converted if column.local),
        zone=zone,
    )
    return Dataset(attributes, columns, target_index, reading=reading)


def convert_like(needed: Sequence[Attribute], columns: Iterable[Any], training: Reading) -> Dataset:
    """Convert a column of new data for each attribute, as the training data was read."""
    converted = [
        convert_column(wanted.name, column, as_labels=wanted.has_labels, zone=training.zone)
        for wanted, column in zip(needed, columns, strict=True)
    ]
    return as_in_training(dataset_of(converted, zone=training.zone), needed, training)


def rows_only(count: int) -> Dataset:
    """Return rows for a model that needs no column."""
    return Dataset([Attribute("row", "nominal", ("",))], [np.zeros(count, np.int8)])


def needed_columns(source: Any, needed: Sequence[Attribute], header: Header | None) -> Dataset:
    """Convert only the ``needed`` columns. ``header`` names those of an array."""
    table = as_table(source)
    if not needed:
        return rows_only(table.size)
    names = _names_by_position(table, header) if table.keys is None else table.names
    columns = (table.column(_find(item, names)) for item in needed)
    return convert_like(needed, columns, header.reading if header else Reading())


def _target_position(table: Table, target: Hashable | None) -> int:
    if target is None:
        return -1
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
        return int(target)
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
