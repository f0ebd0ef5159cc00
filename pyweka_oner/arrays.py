"""The two kinds of array that everything is made of, and their order."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.float64]
type Integers = NDArray[np.signedinteger[Any]]


def ascending_order(values: Floats) -> Integers:
    """Return the rows by ascending value, missing values last."""
    missing = np.isnan(values)
    if not np.count_nonzero(missing):
        return values.argsort()
    # One NaN would send NumPy to a sort that is several times slower.
    known = np.flatnonzero(~missing)
    return np.concatenate((known[values[known].argsort()], np.flatnonzero(missing)))
