"""Floating-point arithmetic that gives Java's last digit."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats

#: Weka's ``Utils.SMALL``, the margin of its approximate comparisons.
SMALL = 1e-6


def ordered_sum(values: NDArray[Any], start: float = 0.0) -> float:
    """Add from left to right, as a Java loop does; ``np.sum`` adds pairwise.

    >>> ordered_sum(np.array([0.1] * 10))
    0.9999999999999999
    """
    return float(ordered_sums(np.concatenate(([start], values)) if start else values))


@np.errstate(all="ignore")
def ordered_sums(values: NDArray[Any]) -> NDArray[np.float64]:
    """Return the `ordered_sum` along the last axis."""
    if not values.shape[-1]:
        return np.zeros(values.shape[:-1])
    # Java starts from 0.0, which turns a sum of -0.0 positive.
    return np.add.accumulate(values, axis=-1, dtype=np.float64)[..., -1] + 0.0


def divide[Number: (float, Floats)](numerator: Number, denominator: Number) -> Number:
    """Divide as Java does, where zero gives NaN or an infinity. Arrays give an array."""
    if isinstance(denominator, float | int) and denominator:
        return float(numerator) / float(denominator)
    with np.errstate(all="ignore"):
        return plain(np.divide(numerator, denominator, dtype=np.float64))


def plain(numbers: NDArray[Any] | np.floating[Any]) -> Any:
    """Return a single number as Python's float, and several as they are."""
    return numbers if numbers.ndim else float(numbers)
