"""Entropies of many tables of counts at once, to the last bit of ``ContingencyTables``.

The order of addition decides between equally good cuts and attributes, so it is Weka's. The
first axes of an array are those of one table; any further axes run over the tables.
"""

import functools
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats
from pyweka_oner.java.arithmetic import SMALL


def entropy(counts: NDArray[Any]) -> Floats:
    """Return the entropy in bits of the classes, which run along the first axis.

    >>> entropy(np.array([[1, 4], [1, 0]])).tolist()
    [1.0, -0.0]
    """
    return conditional_entropy(counts[None])


def conditional_entropy(tables: NDArray[Any]) -> Floats:
    """Return the entropy in bits of the classes (second axis), given the row (first axis)."""
    totals = sum_in_order(tables.swapaxes(0, 1))
    terms = np.concatenate((_x_log_x(tables), -_x_log_x(totals)[:, None]), axis=1)
    nats = -sum_in_order(terms.reshape(-1, *tables.shape[2:]))
    total = sum_in_order(totals)
    return np.divide(nats, total * math.log(2), out=np.zeros_like(nats), where=abs(total) >= SMALL)


def sum_in_order(terms: NDArray[Any]) -> NDArray[Any]:
    """Add along the first axis from first to last; ``np.sum`` may add pairwise."""
    if len(terms) < terms[0].size:
        return functools.reduce(np.add, terms)
    return terms.cumsum(axis=0)[-1]


def _x_log_x(counts: NDArray[Any]) -> Floats:
    if counts.dtype.kind == "i":
        return _whole_x_log_x(int(counts.max()).bit_length()).take(counts)
    # The last bit of np.log depends on the processor. That of math.log is nearly always Java's.
    logs, positive = np.zeros(counts.shape), counts > 0
    logs[positive] = list(map(math.log, counts[positive].tolist()))
    return counts * logs


@functools.cache
def _whole_x_log_x(bits: int) -> Floats:
    if not bits:
        return np.zeros(1)
    larger = np.arange(1 << (bits - 1), 1 << bits, dtype=np.float64)
    return np.concatenate((_whole_x_log_x(bits - 1), _x_log_x(larger)))
