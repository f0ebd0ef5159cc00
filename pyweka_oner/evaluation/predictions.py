"""What models predicted for test rows: the one input of every figure."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.distributions import Distributions
from pyweka_oner.core.priors import Priors
from pyweka_oner.core.splits import Splits
from pyweka_oner.errors import DataError
from pyweka_oner.java.arithmetic import ordered_sum
from pyweka_oner.protocols.model import Model

#: A report has a table of classes by classes, and -distribution one of rows by classes.
MAX_CLASSES = 2_000


@dataclass(frozen=True, eq=False, repr=False)
class Predictions[Figure: (float, Floats) = float]:
    """One entry for each test row, in the order in which Weka tests them.

    Attributes
    ----------
    rows, folds
        The position of each row in the data, and its fold, both from zero.
    actual, predicted
        Class codes, -1 where the class is missing or the row is unclassified; or numbers.
    distributions
        What the models said of each entry.
    priors
        Each fold's prior probabilities or prior mean, or None if they are unknown.
    separate_folds
        If not 0, `by_fold` keeps so many folds apart.
    """

    target: Attribute
    rows: Integers
    folds: Integers
    actual: NDArray[Any]
    predicted: NDArray[Any]
    weights: Floats | None
    distributions: Distributions
    priors: Floats | None
    separate_folds: int = 0

    def __len__(self) -> int:
        return len(self.rows)

    def pick(self, entries: NDArray[Any] | slice) -> Predictions[Figure]:
        """Return some of the entries."""
        table, outcomes, _ = self.distributions
        return replace(
            self,
            rows=self.rows[entries],
            folds=self.folds[entries],
            actual=self.actual[entries],
            predicted=self.predicted[entries],
            weights=None if self.weights is None else self.weights[entries],
            distributions=Distributions(table, outcomes[entries]),
        )

    @cached_property
    def labelled(self) -> Predictions[Figure]:
        """The entries whose actual class is known."""
        missing = self.target.is_missing(self.actual)
        return self.pick(~missing) if missing.any() else self

    @cached_property
    def classified(self) -> Predictions[Figure]:
        """The entries whose actual class is known, and that were given a prediction."""
        missing = self.target.is_missing(self.labelled.predicted)
        return self.labelled.pick(~missing) if missing.any() else self.labelled

    @cached_property
    def outcomes(self) -> tuple[Floats, Integers]:
        """A table of class probabilities, and the row of it that each entry was given."""
        return self.distributions.full_table(len(self.target.labels)), self.distributions.outcomes

    @property
    def probabilities(self) -> Floats:
        """The class probabilities of each entry."""
        return self.distributions.probabilities(len(self.target.labels))

    @property
    def probability_of_actual(self) -> Floats:
        """The probability that each entry gave to its actual class."""
        table, outcome = self.outcomes
        return table[outcome, self.actual]

    def weighted(self, values: NDArray[Any]) -> NDArray[Any]:
        """Multiply a value for each entry by the entry's weight."""
        return values if self.weights is None else self.weights * values

    def sum(self, values: NDArray[Any]) -> Any:
        """Add up a value for each entry, in Weka's order."""
        if self.separate_folds:  # bincount adds from left to right too.
            return np.bincount(self.folds, values, self.separate_folds).astype(np.float64)
        return ordered_sum(values)

    def weight_where(self, chosen: NDArray[np.bool_]) -> Any:
        """Add up the weights of the chosen entries."""
        if self.weights is None and not self.separate_folds:
            return float(np.count_nonzero(chosen))
        return self.sum(chosen if self.weights is None else np.where(chosen, self.weights, 0))

    def by_fold(self, count: int) -> Predictions[Floats]:
        """Keep the folds apart, so that every sum, and so every figure, has a number for each."""
        return replace(cast(Any, self), separate_folds=count)

    def each_fold(self) -> Iterator[Predictions[Any]]:
        """Yield the entries of each separate fold."""
        bounds = self.folds.searchsorted(np.arange(self.separate_folds + 1)).tolist()
        pooled = replace(self, separate_folds=0)
        return (pooled.pick(slice(*span)) for span in pairwise(bounds))


def check_class_count(target: Attribute) -> None:
    """Refuse a class with more labels than a report can hold."""
    if len(target.labels) > MAX_CLASSES:
        raise DataError(
            f"the class {target.name!r} has {len(target.labels):,} labels; "
            f"an evaluation takes at most {MAX_CLASSES:,}. If it is an identifier, "
            "choose the class with target= (-c)"
        )


def in_row_order(
    target: Attribute,
    actual: NDArray[Any],
    weights: Floats | None,
    answers: Distributions,
    priors: Priors | None,
) -> Predictions:
    """Return the predictions of a single test, which has an answer for every row."""
    return Predictions(
        target=target,
        rows=np.arange(len(actual)),
        folds=np.zeros(len(actual), np.intp),
        actual=actual,
        predicted=answers.predictions(target),
        weights=weights,
        distributions=answers,
        priors=priors.shares(len(target.labels))[None] if priors else None,
    )


def predict_splits(
    models: Iterable[Model],
    data: Dataset,
    splits: Splits,
    truth: tuple[Attribute, NDArray[Any]] | None = None,
    priors: Priors | None = None,
) -> Predictions:
    """Apply each model to the test rows of its split.

    ``truth`` is the class and its column, if not those of the data. Its labels begin with
    the models'; any others were not seen in training. ``priors`` replace those of each model.
    """
    target, actual = truth or (data.target, data.target_values)
    check_class_count(target)
    answers, baselines, is_hidden = [], [], False
    for split, model in enumerate(models):
        # As in Weka's Evaluation, no model gets to see the class that it is to predict.
        if not (model.reads_only_inputs or is_hidden):
            data, is_hidden = data.without_values(target.name), True
        answers.append(model.distributions(data, splits.test_rows(split)))
        if known := priors or model.priors:
            baselines.append(known.shares(len(target.labels)))
    rows = splits.tested
    return Predictions(
        target=target,
        rows=rows,
        folds=splits.split_of_tested,
        actual=actual[rows],
        predicted=np.concatenate([answer.predictions(target) for answer in answers]),
        weights=None if data.weights is None else data.weights[rows],
        distributions=Distributions.joined(answers, len(target.labels)),
        priors=np.array(baselines) if baselines else None,
    )
