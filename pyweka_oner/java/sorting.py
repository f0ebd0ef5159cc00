"""Weka's two quicksorts. Neither is stable, and some answers depend on where they leave ties."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.errors import DataError
from pyweka_oner.fastpaths import compiled_when_large, loop_helper

type Pivot = Literal["middle", "median of three"]

#: Values that rise and then fall make the sorts quadratic. This many steps, beyond those of
#: an ordinary sort, take a few seconds.
MAX_EXTRA_STEPS = 4_000_000_000


def quicksort_order(
    values: Floats, pivot: Pivot = "median of three", wanted: NDArray[np.bool_] | None = None
) -> Integers:
    """Return the positions of the values, none of them NaN, in the order that Weka sorts them.

    Only the places of the result that ``wanted`` marks are sure to be right; stretches
    without such a place are not sorted.

    >>> quicksort_order(np.full(5, 5.0), "middle").tolist()
    [3, 2, 4, 0, 1]
    >>> quicksort_order(np.zeros(8)).tolist()
    [0, 5, 4, 3, 2, 1, 6, 7]
    """
    size = len(values)
    wanted_before = np.arange(size + 1)
    if wanted is not None:
        np.cumsum(wanted, out=wanted_before[1:])
    lefts, rights = np.empty((2, size + 1), np.int64)
    pending = np.empty(2 * (size.bit_length() + 2), np.int64)
    ordinary = 4 * size * size.bit_length()
    # Trying the ordinary allowance first keeps small input away from the compiler.
    for allowance in (ordinary, ordinary + MAX_EXTRA_STEPS):
        rows = np.arange(size)
        # A usual sort needs an eighth of the ordinary allowance.
        sort = _quicksort.for_steps(min(allowance, size * size) // 8)
        keys = np.array(values, np.float64)
        if sort(keys, rows, pivot == "middle", wanted_before, lefts, rights, pending, allowance):
            return rows
    raise DataError(
        f"finding the order in which Weka leaves the ties among these {size:,} values takes more "
        f"than the limit of {MAX_EXTRA_STEPS:,} extra steps; shuffling the rows avoids this"
    )


@compiled_when_large
def _quicksort(
    values: Floats,
    rows: Integers,
    middle_pivot: bool,
    wanted_before: Integers,
    lefts: Integers,
    rights: Integers,
    pending: Integers,
    allowance: int,
) -> bool:
    pending[0], pending[1] = 0, len(values) - 1
    depth = 2
    while depth:
        depth -= 2
        first, last = pending[depth], pending[depth + 1]
        while first < last and wanted_before[last + 1] > wanted_before[first]:
            allowance -= last - first
            if allowance < 0:
                return False
            if middle_pivot:
                below = _split_at_middle(values, rows, first, last, lefts, rights)
                above = below + 1
            else:
                below, above = _split_at_median(values, rows, first, last, lefts, rights)
            # Putting off the longer side keeps the pending list logarithmic.
            if below - first < last - above:
                pending[depth], pending[depth + 1], last = above, last, below
            else:
                pending[depth], pending[depth + 1], first = first, below, above
            depth += 2
    return True


@loop_helper
def _split_at_middle(
    values: Floats, rows: Integers, first: int, last: int, lefts: Integers, rights: Integers
) -> int:
    """Partition as ``Instances.partition`` did, and return the end of the lower side."""
    pivot = values[(first + last) // 2]
    left, right = _trade_pairs(values, rows, first, last, pivot, lefts, rights)
    while left + 1 < right and values[left + 1] <= pivot:
        left += 1
    return left


@loop_helper
def _split_at_median(
    values: Floats, rows: Integers, first: int, last: int, lefts: Integers, rights: Integers
) -> tuple[int, int]:
    """Partition as ``Utils.quickSort`` does, and return the inner ends of the two sides."""
    middle = (first + last) // 2
    for left, right in ((first, middle), (first, last), (middle, last)):
        if values[left] > values[right]:
            _trade(values, rows, left, right)
    if last - first < 3:
        return first, last
    _trade(values, rows, middle, last - 1)
    pivot = values[last - 1]
    place = _trade_pairs(values, rows, first + 1, last - 2, pivot, lefts, rights)[0] + 1
    while values[place] < pivot:
        place += 1
    _trade(values, rows, place, last - 1)
    return place - 1, place + 1


@loop_helper
def _trade_pairs(
    values: Floats,
    rows: Integers,
    first: int,
    last: int,
    pivot: float,
    lefts: Integers,
    rights: Integers,
) -> tuple[int, int]:
    """Trade large values from the left with small ones from the right; return the last pair."""
    # Listing the candidates first avoids branches that the processor cannot predict.
    large = small = 0
    for position in range(first, last + 1):
        lefts[large] = rights[small] = position
        large += 1 if values[position] >= pivot else 0
        small += 1 if values[position] <= pivot else 0
    left, right = first - 1, last + 1
    for pair in range(min(large, small)):
        if lefts[pair] >= rights[small - 1 - pair]:
            break
        left, right = lefts[pair], rights[small - 1 - pair]
        _trade(values, rows, left, right)
    return left, right


@loop_helper
def _trade(values: Floats, rows: Integers, left: int, right: int) -> None:
    values[left], values[right] = values[right], values[left]
    rows[left], rows[right] = rows[right], rows[left]
