"""Find the distinct values of a long column, so that work is done once for each."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
lazy import pyarrow as pa

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.arrow import to_numpy
from pyweka_oner.core.attribute import MISSING, code_type
from pyweka_oner.fastpaths import compiled_when_large

_WIDEST_RANGE = 30_000
_UNSEEN = -2


def by_appearance(codes: Integers, count: int) -> tuple[Integers, Integers]:
    """Number codes below ``count`` afresh by first appearance, keeping -1.

    Returns
    -------
    firsts
        The row in which each new code first appears.
    codes
    """
    table = np.full(count + 1, _UNSEEN, code_type(count))
    table[0] = MISSING
    firsts = np.empty(min(count, len(codes)), np.intp)
    numbered: Integers = np.empty(len(codes), code_type(count))
    found = _number.for_steps(len(codes) // 4)(codes, table, firsts, numbered)
    return firsts[:found], numbered


def distinct_whole_numbers(numbers: NDArray[Any]) -> tuple[NDArray[Any], Integers] | None:
    """Return the values in ascending order and each row's position among them, -1 for NaN.

    Return None unless all are whole numbers, and exact.
    """
    if not len(numbers):
        return numbers, np.empty(0, np.int8)
    low, high = numbers.min().item(), numbers.max().item()
    if -_WIDEST_RANGE < low <= high < _WIDEST_RANGE and high - low < _WIDEST_RANGE:
        narrow = numbers.astype(np.int16)
        if numbers.dtype.kind == "f" and (narrow != numbers).any():
            return None
        narrow -= int(low)
        count = int(high - low) + 1
        occurs = occurring(narrow, count)
        codes = narrow if occurs.all() else (occurs.cumsum(dtype=np.int16) - 1).take(narrow)
        return (np.flatnonzero(occurs) + int(low)).astype(numbers.dtype), codes
    known = numbers == numbers
    values, positions = np.unique(numbers[known], return_inverse=True)
    if values.dtype.kind == "f" and ((np.abs(values) >= 2**53).any() or (values % 1).any()):
        return None
    codes = np.full(len(numbers), MISSING)
    codes[known] = positions
    return values, codes


def distinct_texts(texts: NDArray[np.str_]) -> tuple[NDArray[Any], Integers]:
    """Return the texts in order of first appearance, and each row's position among them."""
    # NumPy pads every text to one width, so equal texts have equal bytes. Integers hash faster.
    kind = {4: pa.int32(), 8: pa.int64()}.get(texts.itemsize, pa.binary(texts.itemsize))
    stored = pa.py_buffer(np.ascontiguousarray(texts).view(np.uint8))
    encoded = pa.Array.from_buffers(kind, len(texts), [None, stored]).dictionary_encode()
    distinct = to_numpy(encoded.dictionary, texts.dtype).astype(object)
    return distinct, to_numpy(encoded.indices, np.int32).astype(code_type(len(distinct)))


def occurring(codes: Integers, count: int) -> NDArray[np.bool_]:
    """Mark the codes below ``count`` that occur. Most often the first rows have them all."""
    occurs = np.zeros(count + 1, np.bool_)  # The last place is for the missing code.
    occurs[codes[:1000]] = True
    if not occurs[:count].all():
        occurs[codes] = True
    return occurs[:count]


def renumbered(codes: Integers, kept: NDArray[np.bool_]) -> Integers:
    """Number afresh the codes that are marked as ``kept``, and make the others missing."""
    table = np.append(np.where(kept, kept.cumsum() - 1, MISSING), MISSING)
    return table.astype(code_type(len(kept))).take(codes)


@compiled_when_large
def _number(codes: Integers, table: Integers, firsts: Integers, numbered: Integers) -> int:
    found = 0
    for row in range(len(codes)):
        place = (codes[row] + 1) & 0xFFFFFFFF  # The mask spares a check for a negative index.
        code = table[place]
        if code == _UNSEEN:
            code = table[place] = found
            firsts[found] = row
            found += 1
        numbered[row] = code
    return found


def describe_distinct(
    keys: Integers, items: NDArray[Any], describe: Callable[[Any], str]
) -> list[str]:
    """Describe every item, calling ``describe`` for only one of those that share a key."""
    distinct, places = np.unique(keys, return_inverse=True)
    examples = np.empty(len(distinct), np.intp)
    examples[places] = np.arange(len(keys))
    return np.array(list(map(describe, items[examples].tolist())), dtype=object)[places].tolist()


def describe_numbers(values: Floats, describe: Callable[[float], str]) -> list[str]:
    """Describe each distinct number once. Comparing bits keeps -0.0 apart from 0.0."""
    return describe_distinct(values.view(np.int64), values, describe)
