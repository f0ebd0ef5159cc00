"""Decide whether a column of text holds numbers or labels, whatever its source."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import compress, filterfalse
from typing import Literal

from pyweka_oner.core.spellings import MARKERS, MOST_CODES, is_marker

#: Markers that may also be one of a few codes.
MAYBE_CODES = ("None", "-")

_NUMBERS_PER_WORD = 4
_PLAIN = {mark: re.compile(f"(?=.*[0-9])[-+0-9{mark}eEIinfty]+") for mark in ("", ".", ",")}
_JAVA_NUMBERS = {"NaN", "nan", "Infinity", "-Infinity"}


def kind_of(
    texts: Sequence[str], numbers: Sequence[float | None], counts: Sequence[int] = ()
) -> Literal["numeric", "nominal", "mixed"]:
    """Return a column's kind. A mixed one has stray words among numbers, and is to be refused.

    Parameters
    ----------
    texts, numbers, counts
        The distinct cells that are not missing, in order of appearance; the number that each is,
        if any; and how often each occurs, by default once.

    Examples
    --------
    >>> kind_of(["1.5", "NA"], [1.5, None]), kind_of(["1.5", "big"], [1.5, None])
    ('numeric', 'mixed')
    >>> kind_of(["2", "4", "more"], [2.0, 4.0, None], [9, 9, 9])
    'nominal'
    """
    # "INF" and "NA" are numbers only in the company of numbers, so they count for neither side.
    in_digits = (not text.strip()[-1:].isalpha() for text in texts)
    values = [value for value in compress(numbers, in_digits) if value is not None]
    if not values:
        return "numeric" if _JAVA_NUMBERS.issuperset(texts) else "nominal"
    words = words_among(texts, numbers)
    if len(words) > len(values):
        return "nominal"
    if all(value.is_integer() for value in values):
        # Identifiers, such as the tickets 113803 and PC 17599, have many different words.
        if len(words) > 2 and len(values) <= _NUMBERS_PER_WORD * len(words):
            return "nominal"
        if len(values) <= MOST_CODES and _are_codes(texts, counts or [1] * len(texts), words):
            return "nominal"
    return "mixed" if words else "numeric"


def words_among(texts: Sequence[str], numbers: Sequence[float | None]) -> list[str]:
    """Return the texts that are neither numbers nor markers of a missing one."""
    pairs = zip(texts, numbers, strict=True)
    return [text for text, value in pairs if value is None and not is_marker(text)]


def plain_numbers(texts: Sequence[str], mark: str) -> list[float | None] | None:
    """Read the usual column of numbers, which leaves `kind_of` nothing to decide; no other.

    An empty ``mark`` allows no fractions. A marker of a missing number is read as None.
    """
    cells = list(map(str.strip, texts))
    digits = "".join(filterfalse(MARKERS.__contains__, cells))
    if _PLAIN[mark].fullmatch(digits) and cells[0] not in MAYBE_CODES:
        with suppress(ValueError):
            return [None if cell in MARKERS else float(cell.replace(",", ".")) for cell in cells]
    return None


def _are_codes(texts: Sequence[str], counts: Sequence[int], words: list[str]) -> bool:
    """Tell whether a few whole numbers are labels like the words beside them: 2, 4, more."""
    codes = [texts[0], *words] if texts[0].strip() in MAYBE_CODES else words
    if sum(counts[texts.index(code)] for code in codes) < 2:  # A word in one cell is a slip.
        return False
    # Weka reads labels if a word comes first. Otherwise the values must recur, as codes do.
    return texts[0] in codes or sum(counts) >= 2 * len(texts)
