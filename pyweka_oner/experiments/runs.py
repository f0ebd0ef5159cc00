"""The splits of each run of Weka's Experimenter."""

from dataclasses import dataclass
from itertools import product
from numbers import Integral, Real

import numpy as np

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.attribute import MISSING
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.folds import check_folds, cross_validation_splits
from pyweka_oner.core.splits import Splits
from pyweka_oner.errors import DataError
from pyweka_oner.java.random import JavaRandom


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

    def __str__(self) -> str:
        each = f"a random {self.split:g}% split" if self.split else f"{self.folds} folds"
        return f"{self.runs} run{'s' * (self.runs > 1)} of {each}"

    def numbers(self) -> list[tuple[int, int]]:
        """Return the run and the fold of every test, both from 1."""
        return list(product(range(1, self.runs + 1), range(1, (self.folds or 1) + 1)))

    def splits(self, data: Dataset, run: int) -> Splits:
        """Return the splits of one run, whose number is also its seed."""
        if self.split is not None:
            return random_split(data, self.split, run)
        return cross_validation_splits(data, self.folds or 0, run, "folds= (--folds)")


def random_split(data: Dataset, percentage: float, seed: int) -> Splits:
    """Divide each class on its own, as ``RandomSplitResultProducer`` does."""
    generator, order = JavaRandom(seed), np.arange(len(data))
    generator.shuffle(order)
    if not data.target.has_labels:
        [size] = _quotas(np.array([len(data)]), percentage, generator)
        return Splits.single(order, int(size))

    # Unlabelled rows form a last class.
    class_count = len(data.target.labels)
    groups = np.where(data.target_values == MISSING, class_count, data.target_values)[order]
    sizes = np.bincount(groups, minlength=class_count + 1)
    ends = sizes.cumsum() - sizes + _quotas(sizes, percentage, generator)
    order = order[groups.argsort(kind="stable")]
    trains = np.arange(len(order)) < np.repeat(ends, sizes)
    training, test = order[trains], order[~trains]
    generator.shuffle(training)
    generator.shuffle(test)
    return Splits.single(np.concatenate((training, test)), len(training))


def _quotas(sizes: Integers, percentage: float, generator: JavaRandom) -> Floats:
    """Round each group's share at random. Even an empty group takes a draw."""
    fractions, quotas = np.modf(sizes * float(percentage) / 100)
    return quotas + np.array([generator.next_double() < each for each in fractions.tolist()])
