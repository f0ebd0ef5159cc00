"""The rows that have each (value, class): all that OneR needs of a column, from 3.6.10 on."""

from typing import NamedTuple

import numpy as np

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.schemes.oner.counts import Counts

#: What an entry is the last of. A stretch is a label, or a column's known or missing values.
NOTHING, VALUE, STRETCH = 0, 1, 2


class Entries(NamedTuple):
    """Columns end to end, each with one entry for each (value, class), by ascending value.

    A numeric column may have a few entries twice.

    Attributes
    ----------
    counts
        The rows that each entry stands for, perhaps none.
    ends
        What each entry is the last of: `NOTHING`, a `VALUE` or a `STRETCH`.
    bounds, first_missing
        Column ``i`` runs from ``bounds[i]`` to ``bounds[i + 1]``. Its missing values come last,
        from ``first_missing[i]`` on.
    nominal
        Whether the values are the codes of labels, which have no order.
    """

    values: Floats
    classes: Integers
    counts: Integers
    ends: Integers
    bounds: Integers
    first_missing: Integers
    nominal: bool

    def column(self, index: int) -> Entries:
        """Return the entries of one column."""
        start, stop = bounds = self.bounds[index : index + 2]
        own = slice(start, stop)
        return Entries(
            self.values[own],
            self.classes[own],
            self.counts[own],
            self.ends[own],
            bounds - start,
            self.first_missing[index : index + 1] - start,
            self.nominal,
        )


def add_up(
    counts: Counts, classes: Integers, bounds: Integers, *, nominal: bool
) -> tuple[Entries, Integers | None]:
    """Make entries of counts whose strata have these ``classes``.

    Also return the position of each entry's last count, or None if every count is an entry.
    """
    values, sizes = counts.values, counts.sizes
    missing = np.isnan(values).nonzero()[0]
    stops = bounds[1:]
    missing_before = missing.searchsorted(bounds)
    first_missing = stops - missing_before[1:] + missing_before[:-1]

    ends = np.empty(len(values), np.int8)
    np.not_equal(values[1:], values[:-1], out=ends[:-1].view(np.bool_))
    if nominal:
        ends *= STRETCH
    ends[missing] = NOTHING
    ends[stops - 1] = ends[first_missing - 1] = STRETCH

    is_last = ends != NOTHING
    is_last[:-1] |= classes[1:] != classes[:-1]
    # The bucket loop takes a repeated entry in less time than it would take to remove a few.
    if not nominal and np.count_nonzero(is_last) > 0.9 * len(is_last):
        return Entries(values, classes, sizes, ends, bounds, first_missing, nominal), None
    lasts = is_last.nonzero()[0]
    entries = Entries(
        values[lasts],
        classes[lasts],
        sums_up_to(lasts, sizes),
        ends[lasts],
        lasts.searchsorted(bounds),
        lasts.searchsorted(first_missing),
        nominal,
    )
    return entries, lasts


def sums_up_to(lasts: Integers, numbers: Integers) -> Integers:
    """Add up the pieces of ``numbers``, or of each of its rows, that end at these positions.

    >>> sums_up_to(np.array([1, 2, 4]), np.array([1, 2, 3, 4, 5])).tolist()
    [3, 3, 9]
    """
    # Should the running sum overflow, its differences are still right.
    running = numbers.cumsum(axis=-1, dtype=numbers.dtype).take(lasts, axis=-1)
    running[..., 1:] -= running[..., :-1].copy()
    return running
