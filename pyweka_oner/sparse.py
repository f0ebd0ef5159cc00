"""Columns that store only the rows in which they are not zero."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from pyweka_oner.data import Attribute, Integers


@dataclass(frozen=True, eq=False, slots=True)
class SparseColumn:
    """A column that is zero, or its first label, except in ``rows``, which ascend."""

    rows: Integers
    values: NDArray[Any]
    size: int

    def __len__(self) -> int:
        return self.size

    def dense(self) -> NDArray[Any]:
        """Return every value of the column."""
        values = np.zeros(self.size, self.values.dtype)
        values[self.rows] = self.values
        return values


@dataclass(frozen=True, eq=False, repr=False)
class SparseColumns(Sequence[SparseColumn]):
    """Valid columns for ``attributes``, end to end: column ``i`` is ``bounds[i]:bounds[i + 1]``.

    A sparse file may have more columns than rows, so they become objects only when used.
    """

    attributes: Sequence[Attribute]
    rows: Integers
    values: NDArray[np.float64]
    bounds: Sequence[int]
    size: int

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
        values = self.values[stored].astype(self.attributes[chosen].dtype, copy=False)
        values.flags.writeable = False
        return SparseColumn(self.rows[stored], values, self.size)


def take_rows(columns: list[SparseColumn], chosen: Integers) -> Iterable[SparseColumn]:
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
