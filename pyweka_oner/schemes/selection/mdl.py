"""Fayyad and Irani's cuts of numeric columns, by minimum description length.

Sort a column and find the cut that leaves the least class entropy. Keep it if the bits that it
saves exceed those needed to describe it, and then treat each side in the same way.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.data import Dataset
from pyweka_oner.java.sorting import quicksort_order
from pyweka_oner.schemes.selection.entropy import conditional_entropy, entropy

#: Columns are taken together up to this many cells, which keeps the arrays in the cache.
CELLS_AT_ONCE = 200_000
#: Nor may they have more counts than this, one for each cell and class.
COUNTS_AT_ONCE = 4_000_000
#: The cost of a cut holds 3 to the power of the classes, which overflows beyond so many.
MOST_CLASSES = 646


class _Steps(NamedTuple):
    """The known values of some columns, each column ascending, end to end.

    A step is all the rows with one value or, where rows have weights, one row.
    """

    columns: Integers
    values: Floats
    #: The weight of each class (first axis) in each step.
    counts: NDArray[Any]


def mdl_cuts(data: Dataset, columns: Sequence[int], *, better_encoding: bool) -> dict[int, Floats]:
    """Return the ascending cuts of these columns. Every row must have a class.

    >>> import pyweka_oner as pw
    >>> mdl_cuts(pw.load_dataset("iris"), [3], better_encoding=False)
    {3: array([0.8 , 1.75])}
    """
    cuts: dict[int, list[float]] = {column: [] for column in columns}
    for steps in _counted(data, columns) if data.weights is None else _weighted(data, columns):
        after = np.array(sorted(_divide(steps, better_encoding)), np.intp)
        with np.errstate(over="ignore", invalid="ignore"):
            middles = (steps.values[after - 1] + steps.values[after]) / 2
        for column, cut in zip(steps.columns[after].tolist(), middles.tolist(), strict=True):
            cuts[column].append(cut)
    return {column: np.array(found) for column, found in cuts.items()}


def _counted(data: Dataset, columns: Sequence[int]) -> Iterator[_Steps]:
    class_count = len(data.target.labels)
    if class_count > MOST_CLASSES:
        columns = [column for column in columns if _classes_in(data, column) <= MOST_CLASSES]
    width = min(CELLS_AT_ONCE, COUNTS_AT_ONCE // class_count) // (len(data) + 1) + 1
    for start in range(0, len(columns), width):
        some = np.array(columns[start : start + width])
        table = np.stack([data.values(column) for column in some.tolist()])
        # One NaN would send NumPy to a sort that is several times slower.
        order = np.fmin(table, np.inf).argsort(axis=1)
        table = np.take_along_axis(table, order, axis=1)
        known = ~np.isnan(table)
        owners, values = np.repeat(some, known.sum(axis=1)), table[known]
        is_first = np.ones(len(values), bool)
        is_first[1:] = (values[1:] != values[:-1]) | (owners[1:] != owners[:-1])
        size = np.count_nonzero(is_first)
        cells = data.target_values.astype(np.intp)[order[known]] * size + is_first.cumsum() - 1
        counts = np.bincount(cells, minlength=class_count * size).reshape(class_count, size)
        yield _Steps(owners[is_first], values[is_first], counts)


def _classes_in(data: Dataset, column: int) -> int:
    return len(np.unique(data.target_values[~np.isnan(data.values(column))]))


def _weighted(data: Dataset, columns: Sequence[int]) -> Iterator[_Steps]:
    # Sums of weights depend on the order of ties. Discretize.calculateCutPoints sorts one
    # copy of the rows again and again, from the last column to the first.
    order = np.arange(len(data))
    counts = (data.target_values == np.arange(len(data.target.labels))[:, None]) * data.weights
    for column in sorted(columns, reverse=True):
        values = data.values(column)
        keys = np.where(np.isnan(values), sys.float_info.max, values)
        order = order[quicksort_order(keys[order])]
        rows = order[~np.isnan(values[order])]
        yield _Steps(np.full(len(rows), column), values[rows], counts[:, rows])


def _divide(steps: _Steps, better_encoding: bool) -> Iterator[int]:
    """Yield the step after each cut."""
    _, starts, lengths = np.unique(steps.columns, return_index=True, return_counts=True)
    # The starts of the stretches that are still to be tried, by length. Those of one length
    # make a rectangle, so that thousands of short columns take no longer than one long one.
    pending = defaultdict(list)
    for start, length in zip(starts.tolist(), lengths.tolist(), strict=True):
        pending[length].append(start)
    while (length := max(pending, default=0)) > 1:
        stretches = np.array(pending.pop(length))[:, None] + np.arange(length)
        sizes, pays = _best_cuts(steps, stretches, better_encoding)
        for start, size in zip(stretches[pays, 0].tolist(), sizes[pays].tolist(), strict=True):
            yield start + size
            pending[size].append(start)
            pending[length - size].append(start + size)


def _best_cuts(
    steps: _Steps, stretches: Integers, better_encoding: bool
) -> tuple[Integers, NDArray[np.bool_]]:
    """Return how many steps lie left of each stretch's best cut, and whether that cut pays."""
    values, counts = steps.values[stretches], steps.counts.take(stretches, axis=1)
    # The axes are the side, the class, the stretch, and the number of steps on the left.
    sides = np.zeros((2, *counts.shape[:2], counts.shape[2] + 1), counts.dtype)
    counts.cumsum(axis=2, out=sides[0, ..., 1:])
    totals = sides[0, ..., -1]
    np.concatenate((totals[..., None], -counts), axis=2).cumsum(axis=2, out=sides[1])

    can_cut = values[:, :-1] < values[:, 1:]
    entropies = np.where(can_cut, conditional_entropy(sides[..., 1:-1]), np.inf)
    sizes = entropies.argmin(axis=1) + 1
    left, right = sides[:, :, np.arange(len(sizes)), sizes]
    parts = np.stack((totals, left, right), axis=1)
    (whole, *_) = part_entropies = entropy(parts)
    gain = whole - entropies.min(axis=1)

    weight, present = totals.sum(axis=0), (parts > 0).sum(axis=0)
    rows = weight if counts.dtype.kind == "i" else stretches.shape[1]
    places = can_cut.sum(axis=1) if better_encoding else rows - 1
    before, left_bits, right_bits = present * part_entropies
    with np.errstate(all="ignore"):
        cost = np.log2(places) + np.log2(3.0 ** present[0] - 2) - (before - right_bits - left_bits)
        return sizes, (gain > 0) & (gain > cost / weight)
