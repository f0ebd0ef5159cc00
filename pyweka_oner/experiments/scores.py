"""Train and test a learner on every fold, and keep the figures that were asked for."""

import math
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from pyweka_oner.arrays import Floats
from pyweka_oner.core.data import Dataset, listed
from pyweka_oner.core.splits import Splits
from pyweka_oner.errors import DataError
from pyweka_oner.evaluation.figures import Figures
from pyweka_oner.evaluation.predictions import check_class_count, predict_splits
from pyweka_oner.experiments.measures import (
    ALL,
    BY_CLASS,
    FOR_LABELS,
    FOR_NUMBERS,
    Measure,
    Trial,
    is_models_own,
)
from pyweka_oner.protocols.learner import Learner
from pyweka_oner.protocols.model import Model

#: Kappa and the figures by class take a table of labels by labels for every fold.
MAX_LABELS_BY_CLASS = 500

#: Trains on each split, and yields its figures by name.
Scorer: TypeAlias = Callable[[Splits], Iterator[dict[str, float]]]


@dataclass(frozen=True, eq=False)
class Scores:
    """One learner's figures on one data set: a column for each measure, by run and fold.

    ``rounding`` is how far a figure may lie from its true value, having come through a file.
    """

    columns: Mapping[str, Floats]
    rounding: float = 0.0

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())))

    def __getitem__(self, measure: str) -> Floats:
        """Return a column, which is all NaN if it was not measured."""
        return self.columns[measure] if measure in self.columns else np.full(len(self), np.nan)

    def keeping(self, measures: Container[str]) -> "Scores":
        """Return these columns, and the model's own."""
        names = [name for name in self.columns if name in measures or is_models_own(name)]
        return Scores({name: self.columns[name] for name in names}, self.rounding)

    @classmethod
    def from_folds(cls, folds: Sequence[Mapping[str, float]]) -> "Scores":
        """Turn each fold's figures into columns."""
        names = dict.fromkeys(name for fold in folds for name in fold)
        return cls(
            {name: np.array([f.get(name, math.nan) for f in folds], float) for name in names}
        )


def scorer(
    learner: Learner[Model], data: Dataset, measures: Sequence[str], positive: str | None = None
) -> Scorer:
    """Prepare to take these measures, as Weka spells them, on any splits of the data.

    Those that the kind of class lacks are left out. ``positive`` is the label that two-class
    figures are about, by default the first.

    Examples
    --------
    The third fold of the second run:

    >>> import pyweka_oner as pw
    >>> from pyweka_oner.experiments.runs import Design
    >>> iris = pw.load_dataset("iris")
    >>> score = scorer(pw.ZeroR(), iris, ["Number_correct"])
    >>> list(score(Design(folds=10).splits(iris, run=2)))[2]
    {'Number_correct': 5.0}
    """
    data = learner.prepare(data)
    wanted, label = chosen_measures(data, measures), positive_label(data, positive)
    asks_model = ALL in measures or any(map(is_models_own, measures))
    fit_splits = learner.repeated_fits(data)

    def score(splits: Splits) -> Iterator[dict[str, float]]:
        for split, model in enumerate(fit_splits(splits)):
            rows = splits.test_rows(split)
            figures = Figures(predict_splits([model], data, Splits.single(rows, 0)))
            trial = Trial(figures, len(data) - len(rows), label)
            found = {name: measure.compute(trial) for name, measure in wanted.items()}
            yield found | model.measures() if asks_model else found

    return score


def chosen_measures(data: Dataset, names: Sequence[str]) -> dict[str, Measure]:
    """Return those of the measures that suit the class, or refuse one with too many labels."""
    target = data.target
    check_class_count(target)
    offered = FOR_LABELS if target.has_labels else FOR_NUMBERS
    chosen = {name: offered[name] for name in offered if ALL in names or name in names}
    costly = [name for name in chosen if name in BY_CLASS or name == "Kappa_statistic"]
    if costly and len(target.labels) > MAX_LABELS_BY_CLASS:
        raise DataError(
            f"the class {target.name!r} has {len(target.labels):,} labels; "
            f"{costly[0]} takes at most {MAX_LABELS_BY_CLASS:,}"
        )
    return chosen


def positive_label(data: Dataset, positive: str | None) -> str:
    """Return the label that was asked for, or else the first; none for a numeric class."""
    labels = data.target.labels
    if positive is None or not labels:
        return labels[0] if labels else ""
    if str(positive) not in labels:
        raise DataError(f"positive= (--positive) must be one of {listed(labels)}, not {positive!r}")
    return str(positive)
