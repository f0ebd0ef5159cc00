"""Threshold curves, and the areas under them."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.evaluation.predictions import Predictions
from pyweka_oner.java.arithmetic import ordered_sum, ordered_sums
lazy from pyweka_oner.java.sorting import quicksort_order

_POINTS_AT_ONCE = 100_000


class Curve(NamedTuple):
    """For each threshold, ascending, the weight at or above it and the weight below it.

    At the last point, nothing lies above.
    """

    thresholds: Floats
    true_positives: Floats
    false_positives: Floats
    false_negatives: Floats
    true_negatives: Floats

    @property
    def recall(self) -> Floats:
        """The share of all positives that lies at or above each threshold."""
        with np.errstate(all="ignore"):
            return self.true_positives / (self.true_positives + self.false_negatives)

    @property
    def precision(self) -> Floats:
        """The share of positives at or above each threshold."""
        with np.errstate(all="ignore"):
            return self.true_positives / (self.true_positives + self.false_positives)

    def table(self) -> dict[str, Floats]:
        """Return the columns of Weka's threshold file, by name."""
        hits, false_alarms = self.true_positives, self.false_positives
        positives, negatives, precision = hits[0], false_alarms[0], self.precision
        with np.errstate(all="ignore"):
            recall, chosen = self.recall, hits + false_alarms
            share = chosen / (positives + negatives)
            expected = share * positives
            return {
                "True Positives": hits,
                "False Negatives": self.false_negatives,
                "False Positives": false_alarms,
                "True Negatives": self.true_negatives,
                "False Positive Rate": false_alarms / (false_alarms + self.true_negatives),
                "True Positive Rate": recall,
                "Precision": precision,
                "Recall": recall,
                "Fallout": false_alarms / chosen,
                "FMeasure": 2 * precision * recall / (precision + recall),
                "Sample Size": share,
                "Lift": np.where(expected < 1, np.nan, hits / expected),
                "Threshold": self.thresholds,
            }

    @property
    def roc_area(self) -> Floats:
        """The chance that a positive outranks a negative, with half credit for a tie."""
        positives, negatives = _steps(self.true_positives), _steps(self.false_positives)
        negatives_below = np.zeros(negatives.shape)
        negatives_below[..., 1:] = negatives.cumsum(axis=-1)[..., :-1]
        with np.errstate(all="ignore"):
            area = ordered_sums(positives * (negatives_below + 0.5 * negatives))
            return area / (self.false_positives[..., 0] * self.true_positives[..., 0])

    @property
    def prc_area(self) -> Floats:
        """The sum of precision times recall gained, from the highest threshold down."""
        with np.errstate(all="ignore"):
            area = ordered_sums((self.precision * _steps(self.recall))[..., -2::-1])
        return np.where(area == 0, np.nan, area)


def _steps(points: Floats) -> Floats:
    """Return how far each point lies above the next, and the last above zero."""
    steps = points.copy()
    steps[..., :-1] -= points[..., 1:]
    return steps


def areas(rows: Predictions[Any]) -> tuple[Floats, Floats]:
    """Return the ROC area and the PRC area of every class."""
    if rows.separate_folds:
        roc, prc = zip(*map(areas, rows.each_fold()), strict=True)
        return np.array(roc), np.array(prc)
    classes = range(len(rows.target.labels))
    curves = _stacked_curves(rows) if rows.weights is None else threshold_curves(rows, classes)
    roc, prc = zip(*((curve.roc_area, curve.prc_area) for curve in curves), strict=True)
    return np.concatenate(roc, axis=None), np.concatenate(prc, axis=None)


def threshold_curves(rows: Predictions[Any], classes: Iterable[int]) -> Iterator[Curve]:
    """Yield the curve of each class against the rest, as ``ThresholdCurve.getCurve`` finds it."""
    if rows.weights is not None:
        table, outcome = rows.outcomes
        # Fractional weights must be subtracted in the very order of Weka's sort.
        weights = np.maximum(rows.weights, 0)
        for label in classes:
            scores, positive = table[outcome, label], rows.actual == label
            yield _curve(scores, weights * positive, weights * ~positive, quicksort_order(scores))
        return
    table, counts = _pooled(rows)
    sizes = counts.sum(axis=1)
    for label in classes:
        scores, positives = table[:, label], counts[:, label].astype(np.float64)
        yield _curve(scores, positives, sizes - positives, scores.argsort())


def _pooled(rows: Predictions[Any]) -> tuple[Floats, Integers]:
    """Return each distribution that was given, and how many rows of each class got it."""
    table, outcome = rows.outcomes
    cells = np.bincount(outcome * table.shape[1] + rows.actual, minlength=table.size)
    counts = cells.reshape(table.shape)
    used = counts.any(axis=1)
    return table[used], counts[used]


def _stacked_curves(rows: Predictions[Any]) -> Iterator[Curve]:
    """Yield the curves of unweighted rows, many classes at once: a class to a line of each array.

    To make the lines equally long, tied scores repeat their point, which adds no area.
    """
    table, counts = _pooled(rows)
    sizes, step = counts.sum(axis=1), max(_POINTS_AT_ONCE // (len(table) + 1), 1)
    for start in range(0, table.shape[1], step):
        classes = np.arange(table.shape[1])[start : start + step, None]
        order = table.T[start : start + step].argsort(axis=1)
        scores, positives = table[order, classes], counts[order, classes]
        opens_group = np.ones((len(classes), len(table) + 1), bool)
        opens_group[:, 1:-1] = scores[:, 1:] > scores[:, :-1]
        group_start = np.maximum.accumulate(opens_group * np.arange(len(table) + 1), axis=1)
        below = np.zeros((2, *opens_group.shape))
        below[..., 1:] = np.cumsum([positives, sizes[order] - positives], axis=2)
        below = below[:, classes - start, group_start]
        yield Curve(scores, *(below[..., -1:] - below), *below)


def _curve(scores: Floats, positives: Floats, negatives: Floats, order: Integers) -> Curve:
    scores = scores[order]
    opens_group = np.concatenate(([True], scores[1:] > scores[:-1]))[: len(scores)]
    group = np.cumsum(opens_group) - 1

    # Each group of equal scores is added up, then moved from above the threshold to below it.
    totals = [ordered_sum(weights) for weights in (positives, negatives)]
    groups = [np.bincount(group, weights[order])[:-1] for weights in (positives, negatives)]
    above = [np.subtract.accumulate(np.append(*pair)) for pair in zip(totals, groups, strict=True)]
    below = [np.cumsum(np.append(0.0, weights)) for weights in groups]
    if len(scores) and [weights[-1] for weights in below] == totals:  # The top has no weight.
        return Curve(scores[opens_group], *above, *below)
    thresholds = np.append(scores[opens_group], scores[-1:] + 1e-5)
    return Curve(thresholds, *map(np.append, above + below, [0.0, 0.0, *totals], strict=True))
