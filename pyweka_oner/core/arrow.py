"""Turn Arrow arrays into NumPy arrays without ``to_numpy``, which imports pandas."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray


def to_numpy(array: Any, dtype: DTypeLike) -> NDArray[Any]:
    """Return an array, chunked or not, whose items are stored as ``dtype``.

    Every bit of a null is set: that is -1, or a NaN. Without nulls or chunks, the result shares
    Arrow's memory.
    """
    if len(array) == 0:
        return np.empty(0, dtype)
    if hasattr(array, "chunks"):
        return np.concatenate([to_numpy(chunk, dtype) for chunk in array.chunks])
    validity, stored = array.buffers()[:2]
    end = array.offset + len(array)
    items = np.frombuffer(stored, dtype, end)[array.offset :]
    if not array.null_count:
        return items
    valid = np.unpackbits(np.frombuffer(validity, np.uint8), count=end, bitorder="little")
    bits = items.view(f"i{items.itemsize}") | (valid[array.offset :].view(np.int8) - 1)
    return bits.view(dtype)
