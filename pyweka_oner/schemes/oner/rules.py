"""How buckets become rules: neighbours of one class join, and cuts go between the others."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.rule import Rule
from pyweka_oner.schemes.oner.buckets import Buckets, fill_buckets
from pyweka_oner.schemes.oner.entries import NOTHING, VALUE, Entries


def midpoints(below: Floats, above: Floats) -> Floats:
    """Return the cuts between these neighbouring values."""
    with np.errstate(all="ignore"):  # Weka's midpoint overflows too.
        return (below + above) / 2


def join_buckets(
    entries: Entries, counts: Integers, buckets: Buckets
) -> tuple[Buckets, Integers, Floats]:
    """Return the branches that buckets join into, which of their edges are cuts, and the cuts."""
    edges, leaders, correct = buckets
    size = len(entries.values)
    inside = entries.ends[(edges - 1) % size] == VALUE
    kept = ~inside
    kept[1:-1] |= leaders[1:] != leaders[:-1]
    branches = Buckets(edges[kept], leaders[kept[1:]], correct[kept])
    at_cut = inside[kept].nonzero()[0]
    # A cut lies between the nearest values that the training set has.
    present = (counts.ravel() > 0).nonzero()[0]
    after = present.searchsorted(branches.edges[at_cut])
    below, above = entries.values[present[after - 1] % size], entries.values[present[after] % size]
    return branches, at_cut, midpoints(below, above)


def rules_from_counts(
    attribute: Attribute, entries: Entries, counts: Integers, min_bucket_size: int
) -> Iterator[Rule]:
    """Yield a column's rule for each row of ``counts``. A numeric rule needs a known value."""
    buckets = fill_buckets(entries, counts, min_bucket_size)
    (edges, leaders, correct), at_cut, cuts = join_buckets(entries, counts, buckets)
    size, known = len(entries.values), entries.first_missing[0]
    # For each training set: its first branch, that for missing values, and the next set's first.
    marks = edges.searchsorted(np.arange(0, counts.size, size)[:, None] + (0, known, size))
    if attribute.kind == "nominal":
        codes = entries.values[:known][entries.ends[:known] != NOTHING].astype(np.intp)
    for (first, missing, stop), (before, before_missing, after), first_cut in zip(
        marks.tolist(), correct[marks].tolist(), at_cut.searchsorted(marks[:, 0]), strict=True
    ):
        if attribute.kind == "nominal":
            classes, own_cuts = np.zeros(len(attribute.labels), np.int32), cuts[:0]
            classes[codes] = leaders[first:missing]
        else:
            classes = leaders[first:missing]
            own_cuts = cuts[first_cut : first_cut + len(classes) - 1]
        missing_class = leaders.item(stop - 1) if after > before_missing else None
        yield Rule(attribute, classes, own_cuts, missing_class, after - before)


def numeric_rule(
    attribute: Attribute, leaders: Integers, cuts: Floats, correct: int, missing: NDArray[Any]
) -> Rule:
    """Make one rule from buckets with ``cuts`` between them, and the classes of missing values."""
    changes = leaders[1:] != leaders[:-1]
    classes, cuts = leaders[np.append(True, changes)], cuts[changes]
    if not missing.any():
        return Rule(attribute, classes, cuts, None, correct)
    return Rule(attribute, classes, cuts, int(missing.argmax()), correct + int(missing.max()))
