"""How a column is held: as an array, sparsely, or not until it is used.

These are plain classes, which are quicker than dataclasses both to define and to make.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.attribute import MISSING, Attribute
from pyweka_oner.errors import DataError


class SparseColumn:
    """A column that is zero, or its first label, except in ``rows``, which ascend."""

    __slots__ = ("rows", "size", "values")

    def __init__(self, rows: Integers, values: NDArray[Any], size: int) -> None:
        self.rows, self.values, self.size = rows, values, size

    def __getstate__(self) -> list[Any]:
        return [self.rows, self.values, self.size]

    def __setstate__(self, state: list[Any]) -> None:
        self.rows, self.values, self.size = state

    def __len__(self) -> int:
        return self.size

    def __getitem__(self, rows: slice) -> SparseColumn:
        start, stop, _ = rows.indices(self.size)
        own = slice(*self.rows.searchsorted((start, stop)))
        return SparseColumn(self.rows[own] - start, self.values[own], stop - start)

    def dense(self) -> NDArray[Any]:
        """Return every value of the column."""
        values = np.zeros(self.size, self.values.dtype)
        values[self.rows] = self.values
        return values


class SparseColumns(Sequence[SparseColumn]):
    """Valid columns for ``attributes``, end to end: column ``i`` is ``bounds[i]:bounds[i + 1]``.

    A sparse file may have more columns than rows, so they become objects only when used.
    """

    def __init__(
        self,
        attributes: Sequence[Attribute],
        rows: Integers,
        values: Floats,
        bounds: Sequence[int],
        size: int,
    ) -> None:
        self.attributes, self.rows, self.values = attributes, rows, values
        self.bounds, self.size = bounds, size

    def __len__(self) -> int:
        return len(self.attributes)

    @overload
    def __getitem__(self, index: int) -> SparseColumn: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[SparseColumn, ...]: ...
    def __getitem__(self, index: int | slice) -> SparseColumn | tuple[SparseColumn, ...]:
        chosen = range(len(self.attributes))[index]
        if isinstance(chosen, range):
            return tuple(self[position] for position in chosen)
        stored = slice(self.bounds[chosen], self.bounds[chosen + 1])
        attribute, values = self.attributes[chosen], self.values[stored]
        if attribute.has_labels:
            values = values.astype(attribute.dtype)
        values.setflags(write=False)
        return SparseColumn(self.rows[stored], values, self.size)


class DeferredColumn:
    """A column of a frame that is converted at each use, so that a fit holds few at once.

    Label codes are not checked, so ``convert`` must vouch for them.
    """

    def __init__(self, convert: Callable[[], NDArray[Any]], size: int) -> None:
        self.convert, self.size = convert, size

    def __len__(self) -> int:
        return self.size


type Column = NDArray[Any] | SparseColumn | DeferredColumn


def dense(column: Column) -> NDArray[Any]:
    """Return every value of a column."""
    if isinstance(column, np.ndarray):
        return column
    return column.dense() if isinstance(column, SparseColumn) else column.convert()


def stored(column: Column) -> tuple[Integers, NDArray[Any]]:
    """Return the rows for which a column holds a value, and those values."""
    if isinstance(column, SparseColumn):
        return column.rows, column.values
    return np.arange(len(column)), dense(column)


def stored_count(column: Column) -> int:
    """Return how many values a column holds."""
    return len(column.rows if isinstance(column, SparseColumn) else column)


def take_rows(column: NDArray[Any] | DeferredColumn, rows: Integers) -> Column:
    """Return a column with only these rows."""
    if isinstance(column, DeferredColumn):
        return DeferredColumn(lambda: column.convert()[rows], len(rows))
    return column[rows]


def take_sparse_rows(columns: list[SparseColumn], chosen: Integers) -> Iterable[SparseColumn]:
    """Yield each column with only the ``chosen`` rows, in their order."""
    if not columns:
        return
    # A row may be chosen several times: its new places are places[starts[row]:][:copies[row]].
    places = np.argsort(chosen, kind="stable")
    copies = np.bincount(chosen, minlength=len(columns[0]))
    starts = np.cumsum(copies) - copies
    for column in columns:
        repeats = copies[column.rows]
        shift = np.repeat(starts[column.rows] - (np.cumsum(repeats) - repeats), repeats)
        rows = places[np.arange(len(shift)) + shift]
        order = np.argsort(rows)
        yield SparseColumn(rows[order], np.repeat(column.values, repeats)[order], len(chosen))


def checked_columns(
    attributes: tuple[Attribute, ...], columns: Sequence[Column]
) -> Sequence[Column]:
    """Return read-only columns of the attributes' types, or refuse them."""
    if isinstance(columns, SparseColumns) and columns.attributes == attributes:
        return columns
    if len(columns) != len(attributes):
        raise DataError(f"{len(attributes)} attributes need as many columns")
    if len(sizes := set(map(len, columns))) > 1:
        raise DataError(f"columns differ in length: {sorted(sizes)}")
    return tuple(map(_checked_column, attributes, columns, strict=True))


def _checked_column(attribute: Attribute, column: Column) -> Column:
    if isinstance(column, SparseColumn):
        return SparseColumn(column.rows, _checked_values(attribute, column.values), column.size)
    if isinstance(column, DeferredColumn):
        return DeferredColumn(lambda: read_only(column.convert(), attribute.dtype), column.size)
    return _checked_values(attribute, column)


def _checked_values(attribute: Attribute, items: ArrayLike) -> NDArray[Any]:
    values = np.asarray(items)
    if values.ndim != 1 or (len(values) and values.dtype.kind not in "biuf"):
        raise DataError(f"the column of {attribute.name!r} must be a flat array of numbers")
    # Compiled loops index with these codes and check no bounds.
    if attribute.has_labels and len(values) and not _are_codes(values, len(attribute.labels)):
        raise DataError(f"the column of {attribute.name!r} holds codes that have no label")
    return read_only(values, attribute.dtype)


def _are_codes(values: NDArray[Any], count: int) -> bool:
    if values.dtype.kind == "f":
        return False
    # Read as unsigned, a negative code is a huge one, so one pass settles the usual case.
    if values.view(f"u{values.itemsize}").max() < min(count, 1 << 8 * values.itemsize - 1):
        return True
    return bool(values.min() >= MISSING and values.max() < count)


def read_only(values: NDArray[Any], dtype: np.dtype[Any]) -> NDArray[Any]:
    """Return a contiguous view, copying only if the type or layout differs."""
    view = np.ascontiguousarray(values, dtype).view()
    view.setflags(write=False)
    return view
