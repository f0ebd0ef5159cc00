"""OneR's bucket rule from 3.6.10 on, for many columns and training sets in one pass.

Take a column's values in ascending order, each with all its rows. A bucket's *leader* is its
commonest class, and the first declared of equals. After each value:

1. If the leader has ``min_size`` rows, the bucket closes.
2. A value that follows a closed bucket and has the same leader joins it. The bucket stays closed.

A bucket also closes, however small, after the last known value and after the missing values.
Nothing joins it then. In a nominal column, each label is simply a bucket. The score of a column is
the number of rows that belong to their bucket's leader.

With ``min_size`` 2, these rows make three buckets and score 2 + 3 + 2::

    value   1  2 | 3  4  5  6 | 7  8
    class   a  a | b  a  a  a | b  b

The first closes at 2. Value 3 has another leader, so it opens the second, which closes at 5 and
is joined by 6.

>>> from pyweka_oner.schemes.oner.counts import Counts
>>> from pyweka_oner.schemes.oner.entries import add_up
>>> classes = np.array([0, 0, 1, 0, 0, 0, 1, 1])
>>> counts = Counts(np.arange(1.0, 9.0), classes, np.ones(8, int))
>>> entries, _ = add_up(counts, classes, np.array([0, 8]), nominal=False)
>>> [part.tolist() for part in fill_buckets(entries, entries.counts[None], 2)]
[[0, 2, 6, 8], [0, 0, 1], [0, 2, 5, 7]]
"""

from collections.abc import MutableSequence
from typing import NamedTuple

import numpy as np

from pyweka_oner.arrays import Integers
from pyweka_oner.fastpaths import compiled_when_large
from pyweka_oner.schemes.oner.entries import NOTHING, STRETCH, VALUE, Entries, sums_up_to

#: The entries that the interpreter gets through in one step of `fastpaths`.
ENTRIES_PER_STEP = 2
_NONE = -1


class Buckets(NamedTuple):
    """Bucket ``i`` has the class ``leaders[i]`` and runs from ``edges[i]`` to ``edges[i + 1]``.

    Edges are positions among the entries of all training sets, one set after another. The
    buckets before ``edges[i]`` get ``correct[i]`` rows right.
    """

    edges: Integers
    leaders: Integers
    correct: Integers


def effective_size(min_bucket_size: int) -> int:
    """Return the bucket size in effect: at least 1, and within a machine integer."""
    return min(max(min_bucket_size, 1), 1 << 62)


def fill_buckets(entries: Entries, counts: Integers, min_bucket_size: int) -> Buckets:
    """Cut entries into buckets, for each training set: a row of ``counts``."""
    if entries.nominal:
        return _label_buckets(entries, counts)
    classes, ends, min_size = entries.classes, entries.ends, effective_size(min_bucket_size)
    class_count = int(classes.max()) + 1
    edges, correct = np.empty((2, counts.size + 1), np.int64)
    room = Buckets(edges, np.empty(counts.size, np.int32), correct)
    if _fill.repays(counts.size // ENTRIES_PER_STEP):
        tally = np.zeros(class_count, np.int64)
        unsigned = classes.view(f"u{classes.itemsize}")  # Spares a check for a negative index.
        size = _fill.compiled(unsigned, ends, counts.ravel(), min_size, tally, *room)
    else:
        lasts = _ends_of_runs(classes, ends)
        runs = classes[lasts].tolist(), ends[lasts].tolist(), sums_up_to(lasts, counts).ravel()
        size = _fill.interpreted(*runs, min_size, [0] * class_count, *room)
        training_set, run = np.divmod(edges[1 : size + 1] - 1, len(lasts))
        edges[1 : size + 1] = training_set * len(classes) + lasts[run] + 1
    return Buckets(edges[: size + 1].copy(), room.leaders[:size].copy(), correct[: size + 1].copy())


def _label_buckets(entries: Entries, counts: Integers) -> Buckets:
    stops = entries.ends.nonzero()[0] + 1
    # An entry's key is count * 2**bits - class, so a label's leader has its largest key.
    bits = int(entries.classes.max()).bit_length()
    keys = np.left_shift(counts, bits, dtype=np.int64)
    keys -= entries.classes
    best = np.maximum.reduceat(keys, np.concatenate(([0], stops[:-1])), axis=1).ravel()
    np.maximum(best, 0, out=best)  # A label without rows gets the first class.
    leaders = -best & (1 << bits) - 1
    edges, correct = np.zeros((2, len(best) + 1), np.int64)
    edges[1:] = (np.arange(0, counts.size, len(entries.classes))[:, None] + stops).ravel()
    ((best + leaders) >> bits).cumsum(out=correct[1:])
    return Buckets(edges, leaders, correct)


def _ends_of_runs(classes: Integers, ends: Integers) -> Integers:
    """Find where each run of one class ends: no edge falls inside, so it can be one entry."""
    has_value_to_itself = ends != NOTHING
    has_value_to_itself[1:] &= ends[:-1] != NOTHING
    goes_on = has_value_to_itself & (ends == VALUE)
    goes_on[:-1] &= has_value_to_itself[1:] & (classes[1:] == classes[:-1])
    return (~goes_on).nonzero()[0]


@compiled_when_large
def _fill(
    classes: Integers,
    ends: Integers,
    counts: Integers,
    min_size: int,
    tally: MutableSequence[int] | Integers,
    edges: Integers,
    leaders: Integers,
    correct: Integers,
) -> int:
    """Return the number of buckets, having filled them in as ``OneR.newNumericRule`` would."""
    # `closed` rows are right in the closed buckets, and `top` rows with the open bucket too.
    # A class has tally[class] - closed rows in the open bucket, or none if that is negative.
    # So raising `closed` empties the bucket at once, however many classes there are.
    size = closed = top = leader = edges[0] = correct[0] = 0
    just_closed = _NONE  # The leader of the bucket that the next value may join.
    for first in range(0, len(counts), len(classes)):
        stops = range(first + 1, first + len(classes) + 1)
        for stop, label, end, count in zip(stops, classes, ends, counts[first:]):  # noqa: B905
            if count:
                total = tally[label]
                total = tally[label] = (total if total > closed else closed) + count
                if total + (label < leader) > top:  # Utils.maxIndex: the earlier class wins.
                    top, leader = total, label
            if not end:
                continue
            if leader != just_closed:
                if top - closed < min_size and end == VALUE:
                    just_closed = _NONE
                    continue
                leaders[size] = just_closed = leader
                size += 1
            edges[size] = stop
            correct[size] = closed = top
            if end == STRETCH:
                just_closed, leader = _NONE, 0  # A stretch without rows gets the first class.
    return size
