"""Look up many ARFF labels at once. NaN marks each cell that this shortcut cannot settle."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.attribute import MISSING
from pyweka_oner.io.arff.layout import WIDEST, Spans
from pyweka_oner.java.quoting import ESCAPES

_LOW_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)
_SCRAMBLER = 0x9E3779B97F4A7C15  # 2**64 over the golden ratio, as in Fibonacci hashing.

#: For many cells: the list of labels and length of each, then its text, eight bytes at a time.
Keys = list[NDArray[np.uint64]]


class LabelTable:
    """A hash table from a list of labels and the bytes of a cell to a label's code.

    A cell's hash picks one entry in each level, and counts only if the whole key is equal.
    """

    def __init__(self, labels: Mapping[int, tuple[str, ...]]) -> None:
        # Columns that declare the same list of labels share its entries.
        lists: dict[tuple[str, ...], int] = {}
        self._list_of = np.zeros(max(labels) + 1, np.int64)
        self._list_of[list(labels)] = [lists.setdefault(own, len(lists)) for own in labels.values()]
        sizes = np.array([len(declared) + 1 for declared in lists])
        cells = _spelled([label for declared in lists for label in ("", *declared)])
        # Each list's first entry stands for its missing value.
        firsts = sizes.cumsum() - sizes
        cells.lengths[firsts] = -1
        codes = np.arange(sizes.sum()) - np.repeat(firsts, sizes) + MISSING
        self._words = -(-int(cells.lengths.max().clip(1, WIDEST)) // 8)
        fits = cells.lengths <= WIDEST
        self._keys = self._keys_of(cells[fits], np.arange(len(lists)).repeat(sizes)[fits])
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

    def codes(self, cells: Spans, columns: Integers) -> Floats:
        """Look up cells that are spelled as Weka writes them."""
        return self._find(self._keys_of(cells, self._list_of.take(columns)), 0)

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

    def _keys_of(self, cells: Spans, lists: Integers) -> Keys:
        # words[i] is the eight bytes from text[i]; those past a cell's end are masked out.
        words = np.ndarray(len(cells.text) - 7, "<u8", cells.text, strides=(1,))
        keys = [((lists << 34) + cells.lengths).view(np.uint64)]
        for at in range(0, 8 * self._words, 8):
            keys.append(words[at:][cells.starts] & _LOW_BYTES.take(cells.lengths - at, mode="clip"))
        return keys

    def _slots(self, keys: Keys, level: int) -> Integers:
        multiplier = np.uint64(pow(_SCRAMBLER, level + 1, 1 << 64))
        hashes = keys[0] * multiplier
        for key in keys[1:]:
            hashes += key
            hashes *= multiplier
        # The highest bits are the best mixed.
        hashes >>= np.uint64(65 - len(self._levels[level]).bit_length())
        return hashes.view(np.int64)


def _spelled(labels: list[str]) -> Spans:
    # This surrogate is encoded as the byte FF, which UTF-8 never uses.
    joined = "\udcff".join(["", *labels, "x" * WIDEST])
    for character, escape in ESCAPES.items():
        if len(escape) == 2:  # Weka does not read back the longer one that it writes.
            joined = joined.replace(chr(character), escape)
    text = np.frombuffer(joined.encode(errors="surrogateescape"), np.uint8)
    places = np.flatnonzero(text == 0xFF)
    return Spans(text, places[:-1] + 1, np.diff(places) - 1)
