"""Today's bucket loop, which runs over the sorted counts of a column."""

from typing import NamedTuple

import numpy as np

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.fastpaths import compiled_when_large, loop_helper
from pyweka_oner.schemes.oner.counts import Counts, HeldOut


class Buckets(NamedTuple):
    """Stretches of sorted values, each with its class, and the rows that they get right.

    A bucket begins at its place in ``starts``. The highest value that any row has before it
    is at its place in ``befores``.
    """

    starts: Integers
    befores: Integers
    classes: Integers
    correct: int


def fill_buckets(counts: Counts, class_count: int, min_size: int) -> Buckets:
    """Cut counts, which have no missing values, into buckets."""
    _, starts, befores, leaders = workspace = _workspace(counts, class_count)
    size, correct = _filling.for_steps(len(starts))(*counts, min_size, *workspace)
    return Buckets(starts[:size], befores[:size], leaders[:size], correct)


def score_splits(
    counts: Counts,
    held_out: HeldOut,
    class_count: int,
    min_size: int,
    scores: Integers,
    *,
    nominal: bool,
) -> None:
    """Fill in the training rows that each split's rule gets right, with its missing branch.

    Unless it is ``nominal``, a column without a known value has no rule, and its score is left.
    """
    _score_splits.for_steps(len(scores) * len(counts.values))(
        *counts, *held_out, min_size, nominal, *_workspace(counts, class_count), scores
    )


def _workspace(counts: Counts, class_count: int) -> tuple[Integers, Integers, Integers, Integers]:
    room = np.empty((3, len(counts.values) + 1), np.int32)
    return np.empty(class_count, np.int64), room[0], room[1], room[2]


@loop_helper
def _fill(
    values: Floats,
    classes: Integers,
    counts: Integers,
    min_size: int,
    tally: Integers,
    starts: Integers,
    befores: Integers,
    leaders: Integers,
) -> tuple[int, int]:
    """Return the number of buckets and their score, as ``OneR.newNumericRule`` finds them."""
    # A class has tally[class] - closed rows in the open bucket, or none if that is negative.
    # So raising `closed` empties the bucket at once, however many classes there are.
    for label in range(len(tally)):
        tally[label] = 0
    bucket = closed = top = leader = before = starts[0] = befores[0] = 0
    size = len(values)
    for entry in range(size):
        label, count = classes[entry], counts[entry]
        if top - closed >= min_size and values[entry] != values[entry - 1]:
            majority, most, other = label, count, entry + 1
            while other < size and values[other] == values[entry]:
                if counts[other] > most or (counts[other] == most and classes[other] < majority):
                    majority, most = classes[other], counts[other]
                other += 1
            if majority != leader and most > 0:
                leaders[bucket] = leader
                bucket += 1
                starts[bucket], befores[bucket], closed = entry, before, top
        if count:
            before = entry
        total = tally[label]
        total = tally[label] = (total if total > closed else closed) + count
        if total + (label < leader) > top:  # Utils.maxIndex: the earlier class wins a tie.
            top, leader = total, label
    leaders[bucket] = leader
    return bucket + 1, top


_filling = compiled_when_large(_fill)


@compiled_when_large
def _score_splits(
    values: Floats,
    classes: Integers,
    counts: Integers,
    entries: Integers,
    amounts: Integers,
    held_starts: Integers,
    held_stops: Integers,
    min_size: int,
    nominal: bool,
    tally: Integers,
    starts: Integers,
    befores: Integers,
    leaders: Integers,
    scores: Integers,
) -> None:
    known = len(values)
    while known and values[known - 1] != values[known - 1]:
        known -= 1
    for split in range(len(held_starts)):
        for held in range(held_starts[split], held_stops[split]):
            counts[entries[held]] -= amounts[held]
        in_buckets = _fill(
            values[:known], classes, counts, min_size, tally, starts, befores, leaders
        )[1]
        in_missing = 0
        for entry in range(known, len(values)):
            in_missing = max(in_missing, counts[entry])
        if in_buckets or nominal:
            scores[split] = in_buckets + in_missing
        for held in range(held_starts[split], held_stops[split]):
            counts[entries[held]] += amounts[held]
