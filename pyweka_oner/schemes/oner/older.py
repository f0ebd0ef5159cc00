"""Numeric rules as Weka learnt them before 3.6.10 and 3.7.10: row by row, in sorted order."""

import sys
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats, Integers, ascending_order
from pyweka_oner.core.attribute import Attribute, as_doubles
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.rule import Rule
from pyweka_oner.errors import DataError
from pyweka_oner.fastpaths import compiled_when_large
from pyweka_oner.java.sorting import Pivot, quicksort_order
from pyweka_oner.schemes.oner.buckets import effective_size
from pyweka_oner.schemes.oner.releases import Release
from pyweka_oner.schemes.oner.rules import midpoints, numeric_rule
from pyweka_oner.threads import map_in_threads


def older_rules(
    data: Dataset, columns: Sequence[int], rows: Integers, release: Release, min_bucket_size: int
) -> dict[int, Rule]:
    """Return the rule of each numeric column that has a known value.

    ``rows`` are the labelled training rows, in order.
    """

    def learn(column: int, rows: Integers = rows) -> tuple[Rule | None, Integers]:
        attribute = data.attributes[column]
        values = as_doubles(attribute, data.values(column)[rows])
        known = len(rows) - np.count_nonzero(np.isnan(values))
        if not known:
            return None, rows
        classes = data.target_values[rows]
        carries = release.carries_order and column != columns[-1]
        try:
            order = _sorted_rows(values, classes, release.pivot or "middle", carries)
        except DataError as error:
            raise DataError(f"attribute {attribute.name!r}: {error}") from None
        values, classes = values[order[:known]], classes[order]
        rule = _rule(attribute, values, classes, len(data.target.labels), min_bucket_size)
        return rule, rows[order] if carries else rows

    if release.carries_order:
        rules = []
        for column in columns:
            rule, rows = learn(column, rows)
            rules.append(rule)
    else:
        rules = [rule for rule, _ in map_in_threads(learn, columns, rows=len(rows))]
    return {column: rule for column, rule in zip(columns, rules, strict=True) if rule}


def _sorted_rows(values: Floats, classes: Integers, pivot: Pivot, carries: bool) -> Integers:
    """Sort as Weka did, running its quicksort only on ties whose order can have an effect."""
    missing = np.isnan(values)
    start = _move_missing_last(missing) if pivot == "middle" else np.arange(len(values))
    known = len(values) - np.count_nonzero(missing)
    order = ascending_order(values)
    if pivot == "middle":
        order[known:] = start[known:]
        start = start[:known]
    wanted = _ties_that_matter(values[order[:known]], None if carries else classes[order[:known]])
    if wanted.any():
        # The later sort takes missing values for the largest double. They are put last
        # afterwards, whatever lies beyond, so every place is wanted if anything does.
        keys = np.where(missing, sys.float_info.max, values)[start]
        beyond = values[order[known - 1]] >= sys.float_info.max
        places = None if beyond else np.concatenate((wanted, np.zeros(len(start) - known, bool)))
        exact = start[quicksort_order(keys, pivot, places)]
        np.copyto(order[:known], exact[~missing[exact]] if beyond else exact[:known], where=wanted)
    return order


def _move_missing_last(missing: NDArray[np.bool_]) -> Integers:
    """Trade missing rows from the left with known ones from the right, as Weka's sort did."""
    order = np.arange(len(missing))
    tail = len(missing) - np.count_nonzero(missing)
    early = np.flatnonzero(missing[:tail])
    late = np.flatnonzero(~missing[tail:])[::-1] + tail
    order[early], order[late] = late, early
    return order


def _ties_that_matter(values: Floats, classes: Integers | None) -> NDArray[np.bool_]:
    """Mark the sorted values that are tied and, if classes are given, not all of one class."""
    tied = values[1:] == values[:-1]
    marks = np.zeros(len(values), bool)
    if classes is None:
        marks[1:] = tied
        marks[:-1] |= tied
        return marks
    mixed = tied & (classes[1:] != classes[:-1])
    if not mixed.any():
        return marks
    group = np.concatenate(([0], np.cumsum(~tied)))
    marks[group[1:][mixed]] = True
    return marks[group]


def _rule(
    attribute: Attribute, values: Floats, classes: Integers, class_count: int, min_bucket_size: int
) -> Rule:
    """Learn from the sorted known values, and their classes followed by those of missing values."""
    starts, leaders = np.empty(len(values), np.int64), np.empty(len(values), np.int32)
    tally, min_size = np.zeros(class_count, np.int64), effective_size(min_bucket_size)
    fill = _fill_by_row.for_steps(len(values))
    size, correct = fill(values, classes, min_size, tally, starts, leaders)
    cuts = midpoints(values[starts[1:size] - 1], values[starts[1:size]])
    missing = np.bincount(classes[len(values) :])
    return numeric_rule(attribute, leaders[:size], cuts, correct, missing)


@compiled_when_large
def _fill_by_row(
    values: Floats,
    classes: Integers,
    min_size: int,
    tally: Integers,
    starts: Integers,
    labels: Integers,
) -> tuple[int, int]:
    size = correct = row = leader = 0
    end = len(values)
    while row < end:
        start = row
        while row < end and (row == start or tally[leader] < min_size or classes[row] == leader):
            leader = classes[row]
            tally[leader] += 1
            row += 1
        while row < end and values[row] == values[row - 1]:
            tally[classes[row]] += 1
            row += 1
        # Among the commonest classes, the previous bucket's comes first, then the leader,
        # then the earliest declared.
        label = leader
        for member in range(start, row):
            other = classes[member]
            if tally[other] + (label != leader and other < label) > tally[label]:
                label = other
        if size and tally[labels[size - 1]] == tally[label]:
            label = labels[size - 1]
        starts[size], labels[size] = start, label
        size += 1
        correct += tally[label]
        for member in range(start, row):
            tally[classes[member]] = 0
    return size, correct
