"""How buckets become rules: neighbours of one class join, and cuts go between the others."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.rule import Rule
from pyweka_oner.schemes.oner.buckets import Buckets, fill_buckets
from pyweka_oner.schemes.oner.entries import NOTHING, VALUE, Entries


@np.errstate(all="ignore")  # Weka's midpoint overflows too.
def midpoints(below: Floats, above: Floats) -> Floats:
    """Return the cuts between these neighbouring values."""
    return (below + above) / 2


class Branches:
    """The rules of every column for every training set, end to end.

    They are joined from the ``buckets`` that were filled with a line of ``counts`` for each set.
    """

    def __init__(self, entries: Entries, counts: Integers, buckets: Buckets) -> None:
        edges, leaders, correct = buckets
        values, size = entries.values, len(entries.values)
        inside = entries.ends[(edges - 1) % size] == VALUE
        is_kept = ~inside
        is_kept[1:-1] |= leaders[1:] != leaders[:-1]
        kept = is_kept.nonzero()[0]
        self._entries = entries
        self._joined = Buckets(edges[kept], leaders[kept[:-1]], correct[kept])
        # These edges are cuts. The others end a label, or a column's known or missing values.
        self._at_cut = inside[kept].nonzero()[0]
        # A cut lies between the nearest values that the training set has.
        present = (counts.ravel() > 0).nonzero()[0]
        after = present.searchsorted(self._joined.edges[self._at_cut])
        self._cuts = midpoints(values[present[after - 1] % size], values[present[after] % size])

    def rules(self, attribute: Attribute, column: int, lines: Integers) -> Iterator[Rule]:
        """Yield a column's rule for these training sets. A numeric rule needs a known value."""
        entries, (edges, leaders, correct) = self._entries, self._joined
        bounds = entries.bounds[column], entries.first_missing[column], entries.bounds[column + 1]
        # For each training set: its first branch, that for missing values, and the next rule's.
        marks = edges.searchsorted(lines[:, None] * len(entries.values) + bounds)
        first_cuts = self._at_cut.searchsorted(marks[:, 0]).tolist()
        if attribute.kind == "nominal":
            known = slice(*bounds[:2])
            codes = entries.values[known][entries.ends[known] != NOTHING].astype(np.intp)
        for (first, missing, stop), (before, before_missing, after), first_cut in zip(
            marks.tolist(), correct[marks].tolist(), first_cuts, strict=True
        ):
            if attribute.kind == "nominal":
                classes, cuts = np.zeros(len(attribute.labels), np.int32), np.empty(0)
                classes[codes] = leaders[first:missing]
            else:
                classes = leaders[first:missing].copy()  # A view would keep all the other rules.
                cuts = self._cuts[first_cut : first_cut + len(classes) - 1].copy()
            missing_class = leaders.item(stop - 1) if after > before_missing else None
            yield Rule(attribute, classes, cuts, missing_class, after - before)

    def predictions(self) -> Integers:
        """Return the class that the rules give to each entry's value, with a line for each set."""
        values, bounds = self._entries.values, self._entries.bounds
        edges = self._joined.edges.copy()
        # Values that training did not see may lie on either side of a cut, so move each edge to it.
        places = edges[self._at_cut] % len(values)
        columns = bounds.searchsorted(places, side="right") - 1
        by_column = columns.argsort()
        spans = pairwise(columns[by_column].searchsorted(np.arange(len(bounds))).tolist())
        cuts, moved = self._cuts[by_column], np.empty(len(places), np.int64)
        for (start, stop), (first, last) in zip(pairwise(bounds.tolist()), spans, strict=True):
            moved[first:last] = values[start:stop].searchsorted(cuts[first:last])
        edges[self._at_cut[by_column]] += moved + (bounds[columns] - places)[by_column]
        return self._joined.leaders.repeat(edges[1:] - edges[:-1]).reshape(-1, len(values))


def rules_from_counts(
    attribute: Attribute, entries: Entries, counts: Integers, min_bucket_size: int
) -> Iterator[Rule]:
    """Yield the rule of a single column for each line of ``counts``."""
    branches = Branches(entries, counts, fill_buckets(entries, counts, min_bucket_size))
    return branches.rules(attribute, 0, np.arange(len(counts)))


def numeric_rule(
    attribute: Attribute, leaders: Integers, cuts: Floats, correct: int, missing: NDArray[Any]
) -> Rule:
    """Make one rule from buckets with ``cuts`` between them, and the classes of missing values."""
    changes = leaders[1:] != leaders[:-1]
    classes, cuts = leaders[np.append(True, changes)], cuts[changes]
    if not missing.any():
        return Rule(attribute, classes, cuts, None, correct)
    return Rule(attribute, classes, cuts, int(missing.argmax()), correct + int(missing.max()))
