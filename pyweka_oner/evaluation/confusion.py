"""The confusion matrix, and the figures that follow from it.

Classes lie along the last axes of each array. Separate folds add an axis before them.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from pyweka_oner.arrays import Floats
from pyweka_oner.evaluation.curves import areas
from pyweka_oner.evaluation.predictions import Predictions
from pyweka_oner.java.arithmetic import ordered_sums, plain


class ClassFigures[Figure: (float, Floats) = float](NamedTuple):
    """One line of Weka's "Detailed Accuracy By Class". NaN stands for its ``?``."""

    true_positive_rate: Figure
    false_positive_rate: Figure
    precision: Figure
    recall: Figure
    f_measure: Figure
    matthews_correlation: Figure
    roc_area: Figure
    prc_area: Figure


class ClassCounts[Figure: (float, Floats) = float](NamedTuple):
    """One class against the rest: the four weights, and the two rates that the report omits."""

    true_positives: Figure
    false_positives: Figure
    true_negatives: Figure
    false_negatives: Figure
    true_negative_rate: Figure
    false_negative_rate: Figure


def confusion_matrix(rows: Predictions[Any]) -> Floats:
    """Return the weight of each actual class (row) and predicted class (column)."""
    size = len(rows.target.labels)
    cells, shape = rows.actual.astype(np.intp) * size + rows.predicted, [size, size]
    if rows.separate_folds:
        cells, shape = cells + rows.folds * (size * size), [rows.separate_folds, *shape]
    matrix = np.bincount(cells, rows.weights, math.prod(shape)).reshape(shape)
    return matrix.astype(np.float64, copy=False)


def kappa(matrix: Floats) -> Any:
    """Return Cohen's kappa, which Weka takes as 1 where chance alone would agree."""
    hits, actual, predicted = _margins(matrix)
    total = ordered_sums(matrix.reshape(*matrix.shape[:-2], -1))
    with np.errstate(all="ignore"):
        chance = ordered_sums(actual * predicted) / (total * total)
        agreement = ordered_sums(hits) / total
        return plain(np.where(chance < 1, (agreement - chance) / (1 - chance), 1.0))


def class_counts[Figure: (float, Floats)](
    matrix: Floats, total: Figure
) -> list[ClassCounts[Figure]]:
    """Return the counts of each class against the rest."""
    return _by_class(ClassCounts, _counts(*_margins(matrix), total))


def class_figures[Figure: (float, Floats)](
    rows: Predictions[Figure], matrix: Floats, total: Figure
) -> list[ClassFigures[Figure]]:
    """Return the figures of each class against the rest."""
    hits, actual, predicted = _margins(matrix)
    _, false_alarms, rejections, misses, *_ = _counts(hits, actual, predicted, total)
    with np.errstate(all="ignore"):
        recall, precision = hits / actual, hits / predicted
        negatives, both = np.asarray(total)[..., None] - actual, precision + recall
        f_measure = np.where(both == 0, 0, 2 * precision * recall / both)
        margins = (hits + false_alarms) * (hits + misses)
        margins = margins * (rejections + false_alarms) * (rejections + misses)
        matthews = (hits * rejections - false_alarms * misses) / np.sqrt(margins)
        alarm_rate = false_alarms / negatives
    rates: list[Floats] = [recall, alarm_rate, precision, recall, f_measure, matthews]
    return _by_class(ClassFigures, [*rates, *areas(rows)])


def weighted_average[Line: (ClassFigures[Any], ClassCounts[Any])](
    figures: Sequence[Line], matrix: Floats, total: float | Floats
) -> Line:
    """Average the figures of the classes that occur, by their weight."""
    weights = ordered_sums(matrix)
    with np.errstate(all="ignore"):
        shares = np.where(weights > 0, np.moveaxis(np.array(figures), 0, -1) * weights, 0)
        return type(figures[0])(*map(plain, ordered_sums(shares) / total))


def _margins(matrix: Floats) -> tuple[Floats, Floats, Floats]:
    """Return the weight that was rightly given each class, that has it, and that was given it."""
    hits = matrix.diagonal(axis1=-2, axis2=-1)
    return hits, ordered_sums(matrix), ordered_sums(matrix.swapaxes(-2, -1))


def _counts(hits: Floats, actual: Floats, predicted: Floats, total: float | Floats) -> list[Floats]:
    with np.errstate(all="ignore"):
        # Weka 3.9.7 subtracts like this, so fractional weights can leave a trace in place of 0.
        misses, false_alarms = actual - hits, predicted - hits
        negatives = np.asarray(total)[..., None] - actual
        rejections = negatives - false_alarms
        return [hits, false_alarms, rejections, misses, rejections / negatives, misses / actual]


def _by_class[Line: (ClassFigures[Any], ClassCounts[Any])](
    line: type[Line], columns: Sequence[Floats]
) -> list[Line]:
    return [line(*map(plain, figures)) for figures in np.moveaxis(np.array(columns), -1, 0)]
