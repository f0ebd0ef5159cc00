"""The labelled rows of a data set, and the quickest way to count each of its columns."""

from functools import cached_property

import numpy as np

from pyweka_oner.arrays import Floats, Integers, ascending_order
from pyweka_oner.core.attribute import Attribute, as_doubles
from pyweka_oner.core.columns import SparseColumn, SparseColumns, dense
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.splits import Splits
from pyweka_oner.fastpaths import is_large
from pyweka_oner.schemes.oner.cells import Cells
from pyweka_oner.schemes.oner.counts import Counts, HeldOut, add_up, count_labels

_ROWS_FOR_PACKING = 50_000
# A table beats a sort until most of it is empty.
_PLACES_PER_ROW, _SMALL_TABLE = 8, 4096
_NO_ENTRIES, _NO_SPAN = np.empty(0, np.int32), np.zeros(1, np.int64)
_NOTHING_HELD_OUT = HeldOut(_NO_ENTRIES, _NO_ENTRIES, _NO_SPAN, _NO_SPAN)


class CountTable:
    """Counts of the columns of ``data``, from which unlabelled rows are dropped.

    A table that is ``shared`` between runs remembers the order of each short column. A long
    one is sorted again in less time than it takes to follow its order through memory.
    """

    def __init__(self, data: Dataset, *, shared: bool = False) -> None:
        self._shared = shared
        self._labelled = data.target_values >= 0
        self._complete = bool(self._labelled.all())
        self.data = data if self._complete else data.take(self._labelled)
        self.class_count = len(data.target.labels)
        self._orders: dict[int, Integers] = {}

    def renumber(self, rows: Integers) -> Integers:
        """Translate rows of the original data into rows of ``data``."""
        return rows if self._complete else self._new_numbers[rows[self._labelled[rows]]]

    def cells(self, splits: Splits) -> Cells:
        """Group the rows for splits of the original data."""
        if not len(splits.tested):
            return Cells.untested(self.data.target_values, self.class_count)
        bounds = splits.bounds - splits.bounds[0]
        if not self._complete:
            bounds = np.concatenate(([0], np.cumsum(self._labelled[splits.tested])))[bounds]
        rows = self.renumber(splits.tested)
        return Cells.tested(self.data.target_values, self.class_count, rows, bounds)

    def count(self, column: int, cells: Cells) -> tuple[Counts, HeldOut]:
        """Return a column's counts, and what each split holds out of them."""
        attribute, stored = self.data.attributes[column], self.data.columns[column]
        if isinstance(stored, SparseColumn):
            parts = _sparse_parts(attribute, stored, cells)
            return add_up(parts, cells, ascending_order(parts.values))
        values = dense(stored)
        table_size = (len(attribute.labels) + 1) * len(cells)
        if attribute.has_labels and table_size <= max(_PLACES_PER_ROW * len(values), _SMALL_TABLE):
            parts = count_labels(values, len(attribute.labels), cells)
        elif is_large(len(values), _ROWS_FOR_PACKING):
            from pyweka_oner.schemes.oner.packed_counts import count_packed

            parts = count_packed(as_doubles(attribute, values), cells)
        else:
            parts = Counts(as_doubles(attribute, values), cells.of_row, self._ones)
            return add_up(parts, cells, self._order(column, parts.values))
        return (parts, _NOTHING_HELD_OUT) if cells.are_classes else add_up(parts, cells)

    @cached_property
    def rows_per_column(self) -> int:
        """The number of values that a column stores, on average."""
        columns = self.data.columns
        if isinstance(columns, SparseColumns):
            return len(columns.rows) // len(columns)
        stored = sum(len(c.rows if isinstance(c, SparseColumn) else c) for c in columns)
        return stored // len(columns)

    def _order(self, column: int, values: Floats) -> Integers:
        order = self._orders[column] if column in self._orders else ascending_order(values)
        if self._shared:
            self._orders[column] = order
        return order

    @cached_property
    def _ones(self) -> Integers:
        return np.ones(len(self.data), np.int32)

    @cached_property
    def _new_numbers(self) -> Integers:
        return np.cumsum(self._labelled) - 1


def _sparse_parts(attribute: Attribute, column: SparseColumn, cells: Cells) -> Counts:
    """List the stored rows one by one, and then the zeros of each cell at once."""
    stored = cells.of_row[column.rows]
    zeros = cells.sizes - np.bincount(stored, minlength=len(cells))
    return Counts(
        np.concatenate((as_doubles(attribute, column.values), np.zeros(len(cells)))),
        np.concatenate((stored, np.arange(len(cells))), dtype=np.int32),
        np.concatenate((np.ones(len(stored), np.int32), zeros), dtype=np.int32),
    )
