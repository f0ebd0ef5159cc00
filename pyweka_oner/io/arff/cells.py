"""Convert many ARFF cells at once. NaN marks each cell that these shortcuts cannot settle."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.arrow import to_numpy
from pyweka_oner.core.attribute import MISSING
from pyweka_oner.io.arff.layout import WIDEST, Cells

_LONGEST_DECIMAL = 16
_POWERS_OF_TEN = np.array([10**power for power in range(_LONGEST_DECIMAL)], np.float64)
_LOW_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)
# The escapes that Weka both writes and reads back. The backslash must be replaced first.
_ESCAPES = {"\\": r"\\", "'": r"\'", '"': r"\"", "%": r"\%", "\t": r"\t", "\n": r"\n", "\r": r"\r"}
_SCRAMBLER = 0x9E3779B97F4A7C15

Keys = list[NDArray[np.uint64]]


def short_decimals(cells: Cells, *, whole: bool = False) -> Floats:
    """Read numbers such as -12.5, of up to 16 characters; if ``whole``, only digits.

    The digits and the power of ten are exact doubles, so their quotient is rounded
    correctly (Clinger, How to read floating point numbers accurately, 1990).
    """
    lengths = cells.lengths.clip(0, _LONGEST_DECIMAL + 1).astype(np.uint8)
    width = min(int(lengths.max(initial=1)), _LONGEST_DECIMAL)
    characters = cells.characters(width)
    places = np.arange(width, dtype=np.uint8)[:, None]
    characters *= places < lengths
    negative, is_point = characters[0] == ord("-"), characters == ord(".")
    digits = characters - np.uint8(ord("0"))
    is_digit = digits < 10
    points, figures = _total(is_point), _total(is_digit)
    valid = (figures if whole else figures + points + negative) == lengths
    valid &= (points <= 1) & (figures > 0) & (figures < _LONGEST_DECIMAL)
    decimals = (lengths - _total(is_point * (places + np.uint8(1)))) * points
    values = _whole_numbers(digits * is_digit, is_digit * np.uint8(9) + np.uint8(1))
    values /= _POWERS_OF_TEN.take(decimals, mode="clip")
    values *= 1 - 2 * negative.view(np.int8)
    values[np.flatnonzero(~valid)] = np.nan
    return values


def long_decimals(cells: Cells, *, with_arrow: bool) -> Floats:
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


class LabelTable:
    """A hash table from a column and the bytes of a cell to a label's code."""

    def __init__(self, labels: Mapping[int, Sequence[str]]) -> None:
        sizes = np.array([len(declared) + 1 for declared in labels.values()])
        cells = _spelled([label for declared in labels.values() for label in ("", *declared)])
        # Each column's first entry stands for its missing value.
        firsts = sizes.cumsum() - sizes
        cells.lengths[firsts] = -1
        codes = np.arange(sizes.sum()) - np.repeat(firsts, sizes) + MISSING
        self._words = -(-int(cells.lengths.max().clip(1, WIDEST)) // 8)
        fits = cells.lengths <= WIDEST
        self._keys = self._keys_of(cells[fits], np.repeat(list(labels), sizes)[fits])
        self._codes = codes[fits].astype(np.float64)
        # Entries that collide in one level go to the next, which hashes differently.
        self._levels: list[Integers] = []
        entries = np.arange(len(self._codes))
        while len(entries) and len(self._levels) < 8:
            table = np.zeros(1 << max(len(entries).bit_length() + 2, 13), np.intp)
            self._levels.append(table)
            slots = self._slots([key[entries] for key in self._keys], len(self._levels) - 1)
            table[slots] = entries
            entries = entries[table[slots] != entries]

    def codes(self, cells: Cells, columns: Integers) -> Floats:
        """Look up cells that are spelled as Weka writes them."""
        return self._find(self._keys_of(cells, columns), 0)

    def _find(self, keys: Keys, level: int) -> Floats:
        entries = self._levels[level].take(self._slots(keys, level), mode="wrap")
        differs = np.zeros(len(entries), np.bool_)
        for key, known in zip(keys, self._keys, strict=True):
            differs |= known.take(entries, mode="wrap") != key
        codes = self._codes.take(entries, mode="wrap")
        missed = np.flatnonzero(differs)
        codes[missed] = np.nan
        if len(missed) and level + 1 < len(self._levels):
            codes[missed] = self._find([key[missed] for key in keys], level + 1)
        return codes

    def _keys_of(self, cells: Cells, columns: Integers) -> Keys:
        words = np.ndarray(len(cells.text) - 7, "<u8", cells.text, strides=(1,))
        keys = [((columns << 34) + cells.lengths).view(np.uint64)]
        for at in range(0, 8 * self._words, 8):
            keys.append(words[at:][cells.starts] & _LOW_BYTES.take(cells.lengths - at, mode="clip"))
        return keys

    def _slots(self, keys: Keys, level: int) -> Integers:
        multiplier = np.uint64(pow(_SCRAMBLER, level + 1, 1 << 64))
        hashes = keys[0] * multiplier
        for key in keys[1:]:
            hashes += key
            hashes *= multiplier
        hashes >>= np.uint64(65 - len(self._levels[level]).bit_length())
        return hashes.view(np.int64)


def _spelled(labels: list[str]) -> Cells:
    # This surrogate is encoded as the byte FF, which UTF-8 never uses.
    joined = "\udcff".join(["", *labels, "x" * WIDEST])
    for character, escape in _ESCAPES.items():
        joined = joined.replace(character, escape)
    text = np.frombuffer(joined.encode(errors="surrogateescape"), np.uint8)
    places = np.flatnonzero(text == 0xFF)
    return Cells(text, places[:-1] + 1, np.diff(places) - 1)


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
