"""Count the rows that have each (value, class): all that today's OneR needs of a column."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.fastpaths import compiled_when_large
from pyweka_oner.schemes.oner.cells import Cells

_AS_THEY_COME = np.empty(0, np.intp)


class Counts(NamedTuple):
    """One entry for each (value, class), by ascending value, with missing values (NaN) last.

    Within one value the classes may come in any order, and a count may be zero. The value
    of a label is its code. Counts by cell have cells for classes, until `add_up`.
    """

    values: Floats
    classes: NDArray[np.int32]
    counts: Integers

    @classmethod
    def allocate(cls, size: int, count_type: DTypeLike = np.int32) -> "Counts":
        """Make room for at most this many entries. Only an engine's counts need a wider type."""
        return cls(np.empty(size), np.empty(size, np.int32), np.empty(size, count_type))

    def pick(self, entries: slice | NDArray[Any]) -> "Counts":
        """Return some of the entries."""
        return Counts(self.values[entries], self.classes[entries], self.counts[entries])

    @property
    def known(self) -> int:
        """The number of entries before those of missing values."""
        return int(self.values.searchsorted(np.nan))


class HeldOut(NamedTuple):
    """What each split takes from some counts.

    Split ``i`` takes ``amounts[j]`` from ``entries[j]``, for ``starts[i] <= j < stops[i]``.
    """

    entries: Integers
    amounts: Integers
    starts: Integers
    stops: Integers

    def remainder(self, counts: Counts, split: int) -> Counts:
        """Return the counts of one split's training rows."""
        part = slice(self.starts[split], self.stops[split])
        if part.start == part.stop:
            return counts
        remaining = counts.counts.copy()
        np.subtract.at(remaining, self.entries[part], self.amounts[part])
        return counts._replace(counts=remaining)


def count_labels(codes: Integers, label_count: int, cells: Cells) -> Counts:
    """Count a nominal column by cell, in a table with a place for every label and cell."""
    # The code of a missing label is -1, so its places wrap round to the end.
    table = np.zeros((label_count + 1) * len(cells), np.int32)
    _tabulate.for_steps(len(codes) // 4)(codes, cells.of_row, len(cells), table)
    places = (table > 0).nonzero()[0]
    entry_codes = places // len(cells)
    entry_cells = (places - entry_codes * len(cells)).astype(np.int32)
    values = np.where(entry_codes < label_count, entry_codes, np.nan)
    return Counts(values, entry_cells, table[places])


def add_up(parts: Counts, cells: Cells, order: Integers | None = None) -> tuple[Counts, HeldOut]:
    """Turn counts by cell into counts by class, and note what each split holds out of them.

    ``order`` sorts the ``parts``, which may repeat. Without one they are sorted already, and
    the result overwrites them.
    """
    counts = parts if order is None else Counts.allocate(len(order), parts.counts.dtype)
    entries, amounts = np.empty((2, cells.bounds[-1]), np.int32)
    held_out = HeldOut(entries, amounts, cells.bounds[:-1], cells.bounds[:-1].copy())
    size = _add_up.for_steps(len(parts.values))(
        *parts,
        _AS_THEY_COME if order is None else order,
        cells.classes,
        cells.splits,
        np.zeros(cells.class_count, np.int64),
        *counts,
        entries,
        amounts,
        held_out.stops,
    )
    return counts.pick(slice(size)), held_out


@compiled_when_large
def _tabulate(codes: Integers, cells: Integers, cell_count: int, counts: Integers) -> None:
    for row in range(len(codes)):
        counts[codes[row] * cell_count + cells[row]] += 1


@compiled_when_large
def _add_up(
    part_values: Floats,
    part_cells: Integers,
    part_counts: Integers,
    order: Integers,
    class_of_cell: Integers,
    split_of_cell: Integers,
    end_of_class: Integers,
    values: Floats,
    classes: Integers,
    counts: Integers,
    entries: Integers,
    amounts: Integers,
    stops: Integers,
) -> int:
    size = group_start = 0
    previous = -np.inf
    for position in range(len(part_values)):
        part = order[position] if len(order) else position
        value, cell, count = part_values[part], part_cells[part], part_counts[part]
        if value != previous and previous == previous:  # All NaNs form one group.
            group_start, previous = size, value
        label, split = class_of_cell[cell], split_of_cell[cell]
        entry = end_of_class[label] - 1
        if entry < group_start:
            entry = size
            size = end_of_class[label] = size + 1
            values[entry], classes[entry], counts[entry] = value, label, count
        else:
            counts[entry] += count
        if split >= 0 and count:
            entries[stops[split]], amounts[stops[split]] = entry, count
            stops[split] += 1
    return size
