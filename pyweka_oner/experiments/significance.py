"""Means, standard deviations and the corrected paired t-test, in Weka's order of arithmetic."""

import math
from typing import NamedTuple

import numpy as np

from pyweka_oner.arrays import Floats


class Summary(NamedTuple):
    """The mean and sample standard deviation of some values, or NaN if they are too few."""

    size: int
    mean: float
    std: float


def summarise(values: Floats) -> Summary:
    """Summarise the values other than NaN by Welford's updates, as ``Stats.add`` does.

    >>> summarise(np.array([90.0, np.nan, 94.0, 98.0]))
    Summary(size=3, mean=94.0, std=4.0)
    """
    known = values[~np.isnan(values)].tolist()
    mean = squares = 0.0
    for count, value in enumerate(known, 1):
        step = value - mean
        mean += step / count
        squares += step * (value - mean)
    std = math.sqrt(max(squares, 0) / (len(known) - 1)) if len(known) > 1 else math.nan
    return Summary(len(known), mean if known else math.nan, std)


def corrected_p_value(differences: Floats, test_to_training: float) -> float:
    """Return the two-sided p-value of ``PairedStatsCorrected``.

    Training sets overlap, so the differences vary less than independent ones would. The
    ratio of test rows to training rows is added to ``1 / size`` to make up for that.
    """
    size, mean, std = summarise(differences)
    if not std > 0:
        return 0.0 if abs(mean) > 0 else 1.0
    return two_sided_tail(mean / math.sqrt((1 / size + test_to_training) * std * std), size - 1)


def two_sided_tail(t: float, freedom: int) -> float:
    """Return the probability that Student's t lies further from zero than ``t``.

    >>> round(two_sided_tail(2.262, 9), 4)
    0.05
    """
    ratio = t * t / freedom
    # Each series is summed where it is short; the second also keeps a tiny tail accurate.
    if abs(t) < 3:
        return 1 - _incomplete_beta(0.5, freedom / 2, ratio / (1 + ratio))
    return _incomplete_beta(freedom / 2, 0.5, 1 / (1 + ratio))


def _incomplete_beta(a: float, b: float, x: float) -> float:
    """Sum the regularised function as a hypergeometric series, whose terms are all positive."""
    if x == 0:
        return 0.0
    total, term, index = 0.0, 1.0, 0
    while total + term > total:
        total += term
        term *= x * (a + b + index) / (a + 1 + index)
        index += 1
    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    return total * math.exp(a * math.log(x) + b * math.log1p(-x) - log_beta) / a
