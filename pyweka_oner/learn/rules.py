"""The rule of one attribute, and how buckets become one."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.data import Attribute, Floats, Integers
from pyweka_oner.fastpaths import is_large
from pyweka_oner.learn.buckets import Buckets, fill_buckets
from pyweka_oner.learn.counts import Counts, as_doubles, ascending_order
from pyweka_oner.threads import map_in_threads

_ROWS_FOR_SORTING, _CUTS_FOR_SORTING = 1000, 50
_ROWS_SORTED_TOGETHER = 1 << 18


@dataclass(frozen=True, eq=False)
class Rule:
    """A class for each label, or for each interval, of one attribute.

    Parameters
    ----------
    classes
        The class code of each label, or of each interval.
    cuts
        The ascending boundaries of the intervals; empty for a nominal attribute.
    missing_class
        The class of the missing-value branch, or None if no training row needed one.
    correct
        The training rows that the buckets got right.
    """

    attribute: Attribute
    classes: Integers
    cuts: Floats
    missing_class: int | None
    correct: int

    def __post_init__(self) -> None:
        self.classes.flags.writeable = self.cuts.flags.writeable = False

    @property
    def branch_classes(self) -> Integers:
        """The class of each branch, that for missing values last."""
        missing = self.missing_class
        return self.classes if missing is None else np.append(self.classes, missing)

    def classify(self, values: NDArray[Any]) -> Integers:
        """Return class codes for numbers or label codes; a code past the labels is unseen."""
        if self.attribute.kind == "nominal":
            return self._outcomes.take(np.minimum(values, len(self.classes), dtype=np.intp))
        values = as_doubles(self.attribute, values)
        many_rows = is_large(len(values), _ROWS_FOR_SORTING)
        if not (many_rows and is_large(len(self.cuts), _CUTS_FOR_SORTING)):
            return self._classify_numbers(values)
        blocks = np.array_split(values, len(values) // _ROWS_SORTED_TOGETHER + 1)
        return np.concatenate([*map_in_threads(self._classify_sorted, blocks, rows=len(values))])

    def _classify_sorted(self, values: Floats) -> Integers:
        # Searches in ascending order follow one another through the cuts, and stay in the cache.
        order, classes = ascending_order(values), np.empty(len(values), self._outcomes.dtype)
        classes[order] = self._classify_numbers(values[order])
        return classes

    def _classify_numbers(self, values: Floats) -> Integers:
        # A value equal to a cut goes right.
        return self._outcomes.take(self._edges.searchsorted(values, side="right"))

    @cached_property
    def _edges(self) -> Floats:
        # Only NaN sorts this far, so missing values pass both edges and get the last outcome.
        return np.concatenate((self.cuts, (np.nan, np.nan)))

    @cached_property
    def _outcomes(self) -> Integers:
        # OneR.classifyInstance gives the first class to whatever training did not foresee.
        unseen, missing = 0, self.missing_class or 0
        return np.concatenate((self.classes, (unseen, missing)))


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
