"""Test a model on a lazy frame, by letting a few weighted predictions stand for all its rows."""

from typing import Any, NoReturn

import numpy as np

from pyweka_oner.arrays import Floats
from pyweka_oner.core.attribute import MISSING, Attribute
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.distributions import Distributions
from pyweka_oner.core.matching import match_column
from pyweka_oner.core.priors import Priors
from pyweka_oner.core.rule import Lookup
from pyweka_oner.engines.frames import LazyTable, known_values
from pyweka_oner.errors import DataError
from pyweka_oner.evaluation.predictions import check_class_count, in_row_order
from pyweka_oner.evaluation.result import Evaluation
from pyweka_oner.protocols.model import Model


class PooledEvaluation(Evaluation):
    """An evaluation that has every figure, but no rows."""

    @property
    def predicted(self) -> NoReturn:
        raise DataError("a lazy frame's rows are not collected; use model.predict(frame)")


def evaluate_lazily(model: Model, frame: Any, priors: Priors | None) -> Evaluation:
    """Return the figures that the frame's rows would give in memory."""
    table = LazyTable(frame, model.known_columns.reading)
    lookup, target = model.lookup(), model.target
    predicted: Any
    if target.has_labels:
        target = match_column(table.class_values(target)[0], target)[0]
        check_class_count(target)
        actual, predicted, weights = _confusions(table, lookup, target)
    else:
        actual, weights = _stand_ins(table, target, lookup.constant)
    stand_ins = Dataset([target], [actual])
    if lookup.rule:
        answers = Distributions.certain(predicted)
    else:
        answers = Distributions.joined([model.distributions(stand_ins)], len(target.labels))
    pooled = in_row_order(target, stand_ins.target_values, weights, answers, priors)
    return PooledEvaluation(pooled, "Error on test data")


def _confusions(table: LazyTable, lookup: Lookup, target: Attribute) -> tuple[Any, Any, Floats]:
    """Return the pairs of an actual and a predicted class that occur, and the rows of each."""
    size = len(target.labels)
    totals = np.zeros((size + 1, size))  # The code of a missing class wraps round to the last row.
    for data, sizes in table.counts([*lookup.inputs, lookup.target]):
        np.add.at(totals, (known_values(data, target), lookup.classify(data)), sizes)
    actual, predicted = totals.nonzero()
    return np.where(actual == size, MISSING, actual), predicted, totals[actual, predicted]


def _stand_ins(table: LazyTable, target: Attribute, prediction: float) -> tuple[Floats, Floats]:
    """Return five weighted numbers that have the same errors as a numeric class.

    On each side of the prediction, one far row and many near ones keep the number of rows,
    their total error and their total squared error. The fifth number stands for missing ones.
    """
    sums, missing = np.zeros((3, 2)), 0
    with np.errstate(all="ignore"):
        for data, sizes in table.counts([target]):
            actual = known_values(data, target)
            known = ~np.isnan(actual)
            missing += sizes[~known].sum()
            errors = actual[known] - prediction
            sums += [np.bincount(errors > 0, sizes[known] * errors**n, 2) for n in range(3)]
        count, mean = sums[0], sums[1] / sums[0]
        others = np.maximum(count - 1, 1)
        step = np.sign(mean) * np.sqrt(np.fmax(sums[2] / count - mean**2, 0) / others)
        actual = prediction + np.concatenate((mean + others * step * (count > 1), mean - step))
    actual = np.append(np.nan_to_num(actual, nan=0, posinf=np.inf, neginf=-np.inf), np.nan)
    weights = np.concatenate((np.minimum(count, 1), count - 1, [missing]))
    return actual[weights > 0], weights[weights > 0]
