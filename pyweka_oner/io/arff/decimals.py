"""Read many ARFF numbers at once. NaN marks each cell that these shortcuts cannot settle."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.arrow import to_numpy
from pyweka_oner.io.arff.layout import WIDEST, Spans

_LONGEST_DECIMAL = 16
_POWERS_OF_TEN = np.array([10**power for power in range(_LONGEST_DECIMAL)], np.float64)


def short_decimals(cells: Spans, *, whole: bool = False) -> Floats:
    """Read numbers such as -12.5, of up to 16 characters; if ``whole``, only digits.

    The digits and the power of ten are exact doubles, so their quotient is rounded
    correctly (Clinger, How to read floating point numbers accurately, 1990).
    """
    lengths = cells.lengths.clip(0, _LONGEST_DECIMAL + 1).astype(np.uint8)
    width = min(int(lengths.max(initial=1)), _LONGEST_DECIMAL)
    characters = cells.characters(width)
    # Each array below has a row for each place in a cell, and a column for each cell.
    places = np.arange(width, dtype=np.uint8)[:, None]
    characters *= places < lengths
    negative, is_point = characters[0] == ord("-"), characters == ord(".")
    digits = characters - np.uint8(ord("0"))
    is_digit = digits < 10
    points, figures = _total(is_point), _total(is_digit)
    valid = (figures if whole else figures + points + negative) == lengths
    valid &= (points <= 1) & (figures > 0) & (figures < _LONGEST_DECIMAL)
    # -12.5 is 125 over ten to the power of 1, the number of places after its point.
    decimals = (lengths - _total(is_point * (places + np.uint8(1)))) * points
    values = _whole_numbers(digits * is_digit, is_digit * np.uint8(9) + np.uint8(1))
    values /= _POWERS_OF_TEN.take(decimals, mode="clip")
    values *= 1 - 2 * negative.view(np.int8)
    values[np.flatnonzero(~valid)] = np.nan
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


def _total(rows: NDArray[Any]) -> NDArray[np.uint8]:
    total: NDArray[np.uint8] = rows.view(np.uint8).sum(axis=0, dtype=np.uint8)
    return total


def _whole_numbers(digits: NDArray[Any], scales: NDArray[Any]) -> Floats:
    """Join each column of digits; the scale of a digit is 10, and of any other character 1."""
    # Joining neighbours in the narrowest type that fits is far faster than Horner's rule.
    for dtype in (np.uint8, np.uint16, np.uint32, np.float64):
        digits, scales = digits.astype(dtype, copy=False), scales.astype(dtype, copy=False)
        paired = slice(0, len(digits) // 2 * 2, 2)
        digits[paired] *= scales[1::2]
        digits[paired] += digits[1::2]
        scales[paired] *= scales[1::2]
        digits, scales = digits[::2], scales[::2]
    values: Floats = digits[0]
    return values


def _arrow_doubles(text: NDArray[np.uint8], lengths: Integers) -> Floats:
    import pyarrow as pa

    offsets = np.concatenate([[0], lengths.cumsum()])
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(text)]
    strings = pa.Array.from_buffers(pa.large_binary(), len(lengths), buffers)
    return to_numpy(strings.cast(pa.float64()), np.float64)
