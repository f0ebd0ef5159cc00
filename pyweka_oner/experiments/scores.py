"""Train and test a learner on every fold, and keep the figures that were asked for."""

import math
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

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
# Folds are scored together, as far as their tables have no more cells than this.
_CELLS_AT_ONCE = 100_000

#: Trains on each split, and yields its figures by name.
type Scorer = Callable[[Splits], Iterator[dict[str, float]]]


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

    def keeping(self, measures: Container[str]) -> Scores:
        """Return these columns, and the model's own."""
        names = [name for name in self.columns if name in measures or is_models_own(name)]
        return Scores({name: self.columns[name] for name in names}, self.rounding)

    @classmethod
    def from_folds(cls, folds: Sequence[Mapping[str, float]]) -> Scores:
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
    return Scoring(data, learner.repeated_fits(data), wanted, label, asks_model).score


@dataclass(frozen=True)
class Scoring:
    """The ``measures`` to take of each fit, and whether to add the model's own."""

    data: Dataset
    fit_splits: Callable[[Splits], Iterator[Model]]
    measures: Mapping[str, Measure]
    positive: str
    asks_model: bool
    figures: type[Figures[Floats]] = Figures

    def score(self, splits: Splits) -> Iterator[dict[str, float]]:
        """Train on each split, and yield its figures by name."""
        data, models = self.data, self.fit_splits(splits)
        for part in splits.in_parts(_CELLS_AT_ONCE // (len(data.target.labels) ** 2 + 1) + 1):
            own: list[dict[str, float]] = []
            rows = predict_splits(self._noting(islice(models, len(part)), own), data, part)
            figures = self.figures(rows.by_fold(len(part)))
            trial = Trial(figures, len(data) - np.diff(part.bounds), self.positive)
            for line, of_model in zip(_measured(self.measures, trial).tolist(), own, strict=True):
                yield dict(zip(self.measures, line, strict=True)) | of_model

    def _noting(self, models: Iterable[Model], own: list[dict[str, float]]) -> Iterator[Model]:
        """Pass the models on one at a time, keeping only their own measures."""
        for model in models:
            own.append(model.measures() if self.asks_model else {})
            yield model


def _measured(measures: Mapping[str, Measure], trial: Trial) -> Floats:
    """Return a row for each fold, and a column for each measure."""
    table = np.empty((len(trial.training_rows), len(measures)))
    with np.errstate(all="ignore"):
        for column, measure in enumerate(measures.values()):
            table[:, column] = measure.compute(trial)
    return table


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
