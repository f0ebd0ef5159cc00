"""How counts and buckets become the rule of one attribute."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.rule import Rule
from pyweka_oner.schemes.oner.buckets import Buckets, fill_buckets
from pyweka_oner.schemes.oner.counts import Counts


def bucket_size_for(attribute: Attribute, min_bucket_size: int) -> int:
    """Return the bucket size in effect. With 1, every label keeps its own majority class."""
    return 1 if attribute.kind == "nominal" else min(max(min_bucket_size, 1), 1 << 62)


def rule_from_counts(
    attribute: Attribute, counts: Counts, class_count: int, min_bucket_size: int
) -> Rule:
    """Learn an attribute's rule. A numeric attribute needs at least one known value."""
    if attribute.kind == "nominal":  # A label without rows belongs to no bucket.
        counts = counts.pick(counts.counts.nonzero()[0])
    known, missing = counts.pick(slice(counts.known)), counts.pick(slice(counts.known, None))
    buckets = fill_buckets(known, class_count, bucket_size_for(attribute, min_bucket_size))
    missing_counts = np.bincount(missing.classes, missing.counts)
    return rule_from_buckets(attribute, known.values, buckets, missing_counts)


def rule_from_buckets(
    attribute: Attribute, values: Floats, buckets: Buckets, missing_counts: NDArray[Any]
) -> Rule:
    """Make a rule from buckets over sorted ``values`` and the class counts of missing values."""
    if attribute.kind == "nominal":
        classes, cuts = np.zeros(len(attribute.labels), np.int32), np.empty(0)
        bucket_of_value = buckets.starts.searchsorted(np.arange(len(values)), side="right") - 1
        classes[values.astype(np.intp)] = buckets.classes[bucket_of_value]
    else:
        classes, cuts = _join_intervals(values, buckets)
    if not missing_counts.any():
        return Rule(attribute, classes, cuts, None, buckets.correct)
    correct = buckets.correct + int(missing_counts.max())
    return Rule(attribute, classes, cuts, int(missing_counts.argmax()), correct)


def _join_intervals(values: Floats, buckets: Buckets) -> tuple[Integers, Floats]:
    changes = (buckets.classes[1:] != buckets.classes[:-1]).nonzero()[0] + 1
    below, above = values[buckets.befores[changes]], values[buckets.starts[changes]]
    with np.errstate(all="ignore"):  # Weka's midpoint overflows too.
        cuts = (below + above) / 2
    return np.concatenate((buckets.classes[:1], buckets.classes[changes])), cuts
