"""Error and information scores, summed over labelled predictions in Weka's order."""

import math
from typing import NamedTuple

import numpy as np

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.evaluation.predictions import Predictions
from pyweka_oner.java.arithmetic import divide, plain

_SMALLEST_PROBABILITY = 5e-324
_COVERAGE_LEVEL = 0.95
_MARGIN_STEPS = 500


class ErrorSums[Figure: (float, Floats) = float](NamedTuple):
    """Total absolute and squared error."""

    absolute: Figure
    squared: Figure


class Information[Figure: (float, Floats) = float](NamedTuple):
    """Totals in bits: Kononenko and Bratko's score, and the cost of coding the classes."""

    kb_score: Figure
    prior_bits: Figure
    scheme_bits: Figure

    @property
    def bits_saved(self) -> Figure:
        """Weka's complexity improvement."""
        return self.prior_bits - self.scheme_bits


def model_errors[Figure: (float, Floats)](rows: Predictions[Figure]) -> ErrorSums[Figure]:
    """Sum the errors of the predictions."""
    table, outcomes, _ = rows.distributions
    if not rows.target.has_labels:
        return _numeric_errors(rows, rows.predicted)
    if table is not None:
        return _distribution_errors(rows, table, outcomes)
    # A certain, wrong prediction is off by one in two classes.
    total = _sum_per_class(rows, 2.0 * (rows.predicted != rows.actual))
    return ErrorSums(total, total)


def prior_errors[Figure: (float, Floats)](
    rows: Predictions[Figure], priors: Floats
) -> ErrorSums[Figure]:
    """Sum the errors of predicting each fold's priors."""
    if rows.target.has_labels:
        return _distribution_errors(rows, priors, rows.folds)
    return _numeric_errors(rows, priors[rows.folds, 0])


def correlation[Figure: (float, Floats)](rows: Predictions[Figure], weight: Figure) -> Figure:
    """Return Pearson's coefficient from raw running sums, as Weka does."""

    def spread(first: Floats, second: Floats) -> Figure:
        totals = rows.sum(rows.weighted(first)) * rows.sum(rows.weighted(second))
        return rows.sum(rows.weighted(first) * second) - divide(totals, weight)

    with np.errstate(all="ignore"):
        variances = spread(rows.actual, rows.actual) * spread(rows.predicted, rows.predicted)
        coefficient = spread(rows.actual, rows.predicted) / np.sqrt(variances)
        return plain(np.where(variances <= 0, 0.0, coefficient))


def information[Figure: (float, Floats)](
    rows: Predictions[Figure], priors: Floats
) -> Information[Figure]:
    """Sum the information scores of a nominal class."""
    predicted = np.maximum(rows.probability_of_actual, _SMALLEST_PROBABILITY)
    prior = np.maximum(priors[rows.folds, rows.actual], _SMALLEST_PROBABILITY)
    with np.errstate(all="ignore"):
        gained = np.where(
            predicted >= prior,
            _log2(predicted) - _log2(prior),
            _log2(1 - prior) - _log2(1 - predicted),
        )
        bits = (gained, -_log2(prior), -_log2(predicted))
        return Information(*(rows.sum(rows.weighted(each)) for each in bits))


def coverage[Figure: (float, Floats)](rows: Predictions[Figure]) -> tuple[Figure, Figure]:
    """Sum how often the likeliest classes, up to 95%, hold the actual one; and their share."""
    table, outcome = rows.outcomes
    region = table > 0
    if rows.distributions.table is not None:
        likeliest = table.argsort(axis=1, kind="stable")[:, ::-1]
        reached = np.take_along_axis(table, likeliest, 1).cumsum(axis=1) >= _COVERAGE_LEVEL
        np.put_along_axis(region, likeliest, reached.cumsum(axis=1) - reached == 0, 1)
    covered = rows.sum(rows.weighted(region[outcome, rows.actual]))
    return covered, _sum_per_class(rows, region.sum(axis=1)[outcome])


def cumulative_margins(rows: Predictions) -> list[tuple[float, float]]:
    """Return margins, in steps of 0.004, each with the weight of the rows at or below it.

    A margin is the probability of the actual class less that of the likeliest other class.
    """
    table, outcome = rows.outcomes
    ranked = np.sort(np.pad(table, ((0, 0), (0, 2))), axis=1)
    own, best = rows.probability_of_actual, ranked[outcome, -1]
    margins = own - np.where(own == best, ranked[outcome, -2], best)
    steps = ((margins.clip(-1, 1) + 1) / 2 * _MARGIN_STEPS).astype(np.intp)
    weights = np.bincount(steps, rows.weights, minlength=1)
    totals = enumerate(np.cumsum(weights).tolist())
    return [(i * 2 / _MARGIN_STEPS - 1, total) for i, total in totals if weights[i] or i == 0]


def _numeric_errors[Figure: (float, Floats)](
    rows: Predictions[Figure], predicted: Floats
) -> ErrorSums[Figure]:
    with np.errstate(all="ignore"):
        errors = np.abs(predicted - rows.actual)
        return ErrorSums(*(rows.sum(rows.weighted(each)) for each in (errors, errors * errors)))


def _distribution_errors[Figure: (float, Floats)](
    rows: Predictions[Figure], distributions: Floats, outcomes: Integers
) -> ErrorSums[Figure]:
    """Compare probabilities with the one-hot truth, class after class."""
    # Rows of the same outcome and class have the same error, so find it once.
    class_count = distributions.shape[1]
    cell_of_row = outcomes * class_count + rows.actual
    cells = np.bincount(cell_of_row).nonzero()[0]
    given, actual = np.divmod(cells, class_count)
    absolute, squared = np.zeros((2, len(cells)))
    with np.errstate(all="ignore"):
        for label in range(class_count):
            errors = np.abs(distributions[given, label] - (actual == label))
            absolute += errors
            squared += errors * errors
    place: Integers = np.zeros(distributions.size, np.intp)
    place[cells] = np.arange(len(cells))
    place = place[cell_of_row]
    return ErrorSums(_sum_per_class(rows, absolute[place]), _sum_per_class(rows, squared[place]))


def _sum_per_class[Figure: (float, Floats)](
    rows: Predictions[Figure], values: Floats | Integers
) -> Figure:
    return rows.sum(rows.weighted(values) / len(rows.target.labels))


def _log2(values: Floats) -> Floats:
    return np.log(values) / math.log(2)
