"""Turn Arrow arrays into NumPy arrays without ``to_numpy``, which imports pandas."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray


def to_numpy(array: Any, dtype: DTypeLike) -> NDArray[Any]:
    """Return an array, chunked or not, whose items are stored as ``dtype``.

    Nulls become NaN. Without nulls or chunks, the result shares Arrow's memory.
    """
    if hasattr(array, "chunks"):
        chunks = [to_numpy(chunk, dtype) for chunk in array.chunks]
        return np.concatenate([np.empty(0, dtype), *chunks])
    values, valid = items_and_validity(array, dtype)
    return values if valid is None else np.where(valid, values, np.nan)


def items_and_validity(
    array: Any, dtype: DTypeLike
) -> tuple[NDArray[Any], NDArray[np.uint8] | None]:
    """Return one chunk's memory and, if it has nulls, a 0 for each of them and 1 elsewhere."""
    if len(array) == 0:
        return np.empty(0, dtype), None
    validity, stored = array.buffers()[:2]
    end = array.offset + len(array)
    items = np.frombuffer(stored, dtype, end)[array.offset :]
    if not array.null_count:
        return items, None
    valid = np.unpackbits(np.frombuffer(validity, np.uint8), count=end, bitorder="little")
    return items, valid[array.offset :]
