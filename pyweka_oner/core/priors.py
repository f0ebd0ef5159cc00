"""The class distribution, or mean, of training rows: ZeroR's answer and every report's baseline."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.splits import Splits
from pyweka_oner.java.arithmetic import ordered_sum

_COUNTS_AT_ONCE = 100_000


class Priors(NamedTuple):
    """Each class's weight plus one or, for a numeric class, one weighted sum; and their total."""

    totals: Floats
    weight: float

    @classmethod
    def from_counts(cls, counts: Integers) -> Priors:
        """Start from the number of rows in each class."""
        return cls(counts.astype(np.float64) + 1, float(counts.sum() + len(counts)))

    def shares(self, class_count: int) -> Floats:
        """Return the mean, or the probability of so many classes, of which later ones are new."""
        unseen = max(class_count - len(self.totals), 0)
        if not unseen and 1 <= self.weight < np.inf:  # The usual case, which needs no care.
            return self.totals / self.weight
        with np.errstate(all="ignore"):
            return np.concatenate((self.totals, np.ones(unseen))) / (self.weight + unseen)


def priors_of(data: Dataset) -> Priors:
    """Return the priors of all rows."""
    if not data.target.has_labels or data.weights is not None:
        return _priors_in_order(data, np.arange(len(data)))
    return Priors.from_counts(class_counts(data.target_values, len(data.target.labels)))


def priors_of_splits(data: Dataset, splits: Splits) -> Iterator[Priors]:
    """Yield the priors of each split's training rows."""
    if not data.target.has_labels or data.weights is not None:
        yield from (_priors_in_order(data, rows) for rows in splits.training_rows())
        return
    # Whole numbers add up alike in any order, which saves shuffling each training set.
    everything = priors_of(data)
    if not len(splits.tested):
        yield everything
        return
    width = len(everything.totals) + 1  # Unlabelled rows are counted first.
    for part in splits.in_parts(_COUNTS_AT_ONCE // width + 1):
        places = part.split_of_tested * width + (data.target_values[part.tested] + 1)
        tested = np.bincount(places, minlength=len(part) * width).reshape(-1, width)[:, 1:]
        weights = everything.weight - tested.sum(axis=1)
        yield from map(Priors, everything.totals - tested, weights.tolist(), strict=True)


def class_counts(classes: Integers, class_count: int) -> Integers:
    """Count the rows of each class, leaving out unlabelled ones."""
    if class_count <= 8 and len(classes) > 10_000:  # A few narrow passes beat one wide pass.
        return np.array([np.count_nonzero(classes == code) for code in range(class_count)])
    return np.bincount(classes + 1, minlength=class_count + 1)[1:]


def _priors_in_order(data: Dataset, rows: Integers) -> Priors:
    """Add weights in row order, as ``ZeroR.buildClassifier`` does."""
    rows = rows[data.is_labelled[rows]]
    values = data.target_values[rows]
    weights = np.ones(len(rows)) if data.weights is None else data.weights[rows]
    with np.errstate(all="ignore"):
        if not data.target.has_labels:
            return Priors(np.array([ordered_sum(weights * values)]), ordered_sum(weights))
        totals = np.ones(len(data.target.labels))
        np.add.at(totals, values, weights)
    return Priors(totals, ordered_sum(weights, start=len(totals)))
