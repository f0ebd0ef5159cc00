"""The confusion matrix, and the figures that follow from it."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from pyweka_oner.arrays import Floats
from pyweka_oner.evaluation.curves import areas
from pyweka_oner.evaluation.predictions import Predictions
from pyweka_oner.java.arithmetic import divide, ordered_sum, ordered_sums


class ClassFigures(NamedTuple):
    """One line of Weka's "Detailed Accuracy By Class". NaN stands for its ``?``."""

    true_positive_rate: float
    false_positive_rate: float
    precision: float
    recall: float
    f_measure: float
    matthews_correlation: float
    roc_area: float
    prc_area: float


class ClassCounts(NamedTuple):
    """One class against the rest: the four weights, and the two rates that the report omits."""

    true_positives: float
    false_positives: float
    true_negatives: float
    false_negatives: float
    true_negative_rate: float
    false_negative_rate: float


Line = TypeVar("Line", ClassFigures, ClassCounts)


def confusion_matrix(rows: Predictions) -> Floats:
    """Return the weight of each actual class (row) and predicted class (column)."""
    size = len(rows.target.labels)
    cells = rows.actual.astype(np.intp) * size + rows.predicted
    matrix = np.bincount(cells, rows.weights, size * size).reshape(size, size)
    return matrix.astype(np.float64, copy=False)


def kappa(matrix: Floats) -> float:
    """Return Cohen's kappa, which Weka takes as 1 where chance alone would agree."""
    total = ordered_sum(matrix.ravel())
    chance = divide(ordered_sum(ordered_sums(matrix) * ordered_sums(matrix.T)), total * total)
    agreement = divide(ordered_sum(matrix.diagonal()), total)
    return (agreement - chance) / (1 - chance) if chance < 1 else 1.0


def class_counts(matrix: Floats, total: float) -> list[ClassCounts]:
    """Return the counts of each class against the rest."""
    hits, actual, predicted = matrix.diagonal(), ordered_sums(matrix), ordered_sums(matrix.T)
    with np.errstate(all="ignore"):
        # Weka 3.9.7 subtracts like this, so fractional weights can leave a trace in place of 0.
        misses, false_alarms, negatives = actual - hits, predicted - hits, total - actual
        rejections = negatives - false_alarms
        counts = (hits, false_alarms, rejections, misses, rejections / negatives, misses / actual)
    return list(map(ClassCounts._make, np.transpose(counts).tolist()))


def class_figures(rows: Predictions, matrix: Floats, total: float) -> list[ClassFigures]:
    """Return the figures of each class against the rest."""
    hits, false_alarms, rejections, misses, *_ = np.transpose(class_counts(matrix, total))
    actual, predicted = ordered_sums(matrix), ordered_sums(matrix.T)
    with np.errstate(all="ignore"):
        recall, precision, negatives = hits / actual, hits / predicted, total - actual
        both = precision + recall
        f_measure = np.where(both == 0, 0, 2 * precision * recall / both)
        margins = (hits + false_alarms) * (hits + misses)
        margins = margins * (rejections + false_alarms) * (rejections + misses)
        matthews = (hits * rejections - false_alarms * misses) / np.sqrt(margins)
        rates = (recall, false_alarms / negatives, precision, recall, f_measure, matthews)
    return list(map(ClassFigures._make, np.transpose([*rates, *areas(rows)]).tolist()))


def weighted_average(figures: Sequence[Line], matrix: Floats, total: float) -> Line:
    """Average the figures of the classes that occur, by their weight."""
    weights = ordered_sums(matrix)
    present = weights > 0
    with np.errstate(all="ignore"):
        columns = np.transpose(figures)[:, present] * weights[present]
        return type(figures[0])(*(ordered_sums(columns) / total).tolist())
