"""The splits of each run of Weka's Experimenter, and a learner's score on each of them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from numbers import Integral, Real
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.attribute import MISSING
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.folds import check_folds, cross_validation_splits
from pyweka_oner.core.splits import Splits
from pyweka_oner.errors import DataError
from pyweka_oner.java.random import JavaRandom
from pyweka_oner.protocols.learner import Learner
from pyweka_oner.protocols.model import Model

#: Trains on each split, and gives the class codes that it predicts for the split's test rows.
Predictor: TypeAlias = Callable[[Splits], Iterable[Integers]]


@dataclass(frozen=True)
class Design:
    """So many runs, each a cross-validation in ``folds`` or one ``split`` by percentage."""

    runs: int = 10
    folds: int | None = None
    split: float | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.runs, Integral) or self.runs < 1:
            raise DataError(f"runs= (--runs) must be a whole number from 1, not {self.runs!r}")
        if self.split is None:
            if self.folds is None:
                object.__setattr__(self, "folds", 10)
            check_folds(self.folds, "folds= (--folds)")
        elif self.folds is not None:
            raise DataError("give either folds= (--folds) or split= (--split), not both")
        elif not isinstance(self.split, Real) or not 1 <= self.split < 100:
            raise DataError(
                f"split= (--split) is the percentage to train on, such as 66, not {self.split!r}"
            )

    def splits(self, data: Dataset, run: int) -> Splits:
        """Return the splits of one run, whose number is also its seed."""
        if self.split is not None:
            return random_split(data, self.split, run)
        return cross_validation_splits(data, self.folds or 0, run, "folds= (--folds)")


class FoldScores(NamedTuple):
    """One entry for each fold. Test rows count by weight, and only if they are labelled."""

    training_rows: Integers
    test_rows: Floats
    correct: Floats

    @classmethod
    def join(cls, runs: Iterable["FoldScores"]) -> "FoldScores":
        """Put the folds of several runs one after another."""
        return cls(*map(np.concatenate, zip(*runs, strict=True)))

    @property
    def percent_correct(self) -> Floats:
        """The accuracy of each fold, or NaN if it had nothing to test."""
        with np.errstate(all="ignore"):
            return 100 * self.correct / self.test_rows


def random_split(data: Dataset, percentage: float, seed: int) -> Splits:
    """Divide each class on its own, as ``RandomSplitResultProducer`` does."""
    generator, order = JavaRandom(seed), np.arange(len(data))
    generator.shuffle(order)
    # Unlabelled rows form a last class. Even an empty class takes a draw to round its quota.
    class_count = len(data.target.labels)
    groups = np.where(data.target_values == MISSING, class_count, data.target_values)[order]
    sizes = np.bincount(groups, minlength=class_count + 1)
    fractions, quotas = np.modf(sizes * float(percentage) / 100)
    quotas += [generator.next_double() < fraction for fraction in fractions.tolist()]

    order = order[groups.argsort(kind="stable")]
    trains = np.arange(len(order)) < np.repeat(sizes.cumsum() - sizes + quotas, sizes)
    training, test = order[trains], order[~trains]
    generator.shuffle(training)
    generator.shuffle(test)
    return Splits.single(np.concatenate((training, test)), len(training))


def weka_predictor(learner: Learner[Model], data: Dataset) -> Predictor:
    """Wrap a learner."""
    data = learner.prepare(data)
    fit_splits = learner.repeated_fits(data)

    def predict(splits: Splits) -> Iterable[Integers]:
        for split, model in enumerate(fit_splits(splits)):
            yield model.classify(data, splits.test_rows(split))

    return predict


def score_folds(predictor: Predictor, data: Dataset, splits: Splits) -> FoldScores:
    """Train and test on each split."""
    actual = data.target_values[splits.tested]
    hits = np.concatenate(list(predictor(splits))) == actual
    weights = np.ones(len(actual)) if data.weights is None else data.weights[splits.tested]

    def weight_by_fold(chosen: NDArray[np.bool_]) -> Floats:
        # bincount adds from left to right, as Weka does.
        totals = np.bincount(splits.split_of_tested[chosen], weights[chosen], len(splits))
        return totals.astype(np.float64)

    training_rows = len(data) - np.diff(splits.bounds)
    return FoldScores(training_rows, weight_by_fold(actual != MISSING), weight_by_fold(hits))
