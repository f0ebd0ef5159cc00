"""Read many ARFF numbers at once. NaN marks each cell that these shortcuts cannot settle."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
lazy import pyarrow as pa

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.arrow import to_numpy
from pyweka_oner.io.arff.layout import WIDEST, Spans

_MOST_DIGITS = 15
# The place of each character in a cell, counted from its end.
_PLACES = np.arange(1, _MOST_DIGITS + 2, dtype=np.uint8)[:, None]
# For each place of the point; 0 stands for none.
_DIVISORS = np.array([1, *(10**power for power in range(_MOST_DIGITS + 1))], np.float64)
_POINT = (ord(".") - ord("0")) % 256


def whole_numbers(cells: Spans) -> Floats:
    """Read numbers that are only digits, up to 15 of them."""
    digits, sizes = _digits(cells, cells.lengths)
    return _joined(digits, sizes)


def short_decimals(cells: Spans) -> Floats:
    """Read numbers such as -12.5, of up to 15 digits.

    The digits and the power of ten are exact doubles, so their quotient is rounded
    correctly (Clinger, How to read floating point numbers accurately, 1990).
    """
    negative = cells.text.take(cells.starts) == ord("-")
    digits, sizes = _digits(cells, cells.lengths - negative)
    places = _PLACES[: len(digits)]
    point = ((digits == _POINT).view(np.uint8) * places).max(axis=0)
    if point.any():
        # Move each digit before the point one place on, so that 12.5 becomes 125.
        moves = (places > point - np.uint8(1)).view(np.uint8)
        digits[:-1] += (digits[1:] - digits[:-1]) * moves[:-1]
        digits[-1] -= digits[-1] * moves[-1]
        values = _joined(digits, sizes - (point > 0))
        values /= _DIVISORS.take(point)
    else:
        values = _joined(digits, sizes)
    if negative.any():
        values *= 1 - 2 * negative.view(np.int8)
    return values


def long_decimals(cells: Spans, *, with_arrow: bool) -> Floats:
    """Read numbers with any digits and exponent, provided that all cells are such numbers."""
    width = int(cells.lengths.max())
    unsettled = np.full(len(cells.starts), np.nan)
    if not 0 < width <= WIDEST:
        return unsettled
    windows = np.ndarray(len(cells.text) - width, f"V{width}", cells.text, strides=(1,))
    characters = windows[cells.starts].view(np.uint8).reshape(-1, width)
    inside = np.arange(width, dtype=np.uint8) < cells.lengths.astype(np.uint8)[:, None]
    try:
        if with_arrow:
            values = _arrow_doubles(characters[inside], cells.lengths)
        elif (inside & ((characters == ord("_")) | (characters <= ord(" ")))).any():
            return unsettled
        else:
            with np.errstate(over="ignore"):
                values = (characters * inside).view(f"S{width}").ravel().astype(np.float64)
    except ValueError:
        return unsettled
    # Both parsers take spellings such as "inf" that Java refuses.
    return np.where(np.isfinite(values), values, np.nan)


def _digits(cells: Spans, lengths: Integers) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """Return the last so many characters of each cell as digits, and those lengths, capped.

    There is a column for each cell and a row for each place: first the ones, then the tens.
    """
    sizes = lengths.clip(0, len(_PLACES) + 1).astype(np.uint8)
    width = min(int(sizes.max(initial=1)), len(_PLACES))
    digits = cells.last_characters(width)[::-1] - np.uint8(ord("0"))
    digits *= (_PLACES[:width] <= sizes).view(np.uint8)
    return digits, sizes


def _joined(digits: NDArray[Any], sizes: NDArray[np.uint8]) -> Floats:
    """Return the number in each column, or NaN if it has other characters, or too few or many."""
    invalid = (digits.max(axis=0) > 9) | (sizes == 0) | (sizes > _MOST_DIGITS)
    # Joining neighbours in the narrowest type that fits is far faster than Horner's rule.
    for scale in (np.uint8(10), np.uint16(100), np.uint32(10_000), np.float64(100_000_000)):
        higher, digits = digits[1::2] * scale, digits[::2].astype(scale.dtype)
        digits[: len(higher)] += higher
        if len(digits) == 1:
            break
    values: Floats = digits[0].astype(np.float64, copy=False)
    values[invalid] = np.nan
    return values


def _arrow_doubles(text: NDArray[np.uint8], lengths: Integers) -> Floats:
    offsets = np.concatenate([[0], lengths.cumsum()])
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(text)]
    strings = pa.Array.from_buffers(pa.large_binary(), len(lengths), buffers)
    return to_numpy(strings.cast(pa.float64()), np.float64)
