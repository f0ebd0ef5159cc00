"""Decide whether a column of text holds numbers or labels, whatever its source."""

import re
from collections.abc import Iterable, Mapping
from itertools import filterfalse
from typing import Literal

from pyweka_oner.core.numerals import is_marker, number

#: More distinct numbers than this are measurements rather than codes.
MOST_CODES = 20
#: Markers that may also be one of a few codes.
MAYBE_CODES = ("None", "-")

_NUMBERS_PER_WORD = 4
_USUAL_NUMBER = {mark: re.compile(rf"-?[0-9]+(?:[{mark}][0-9]+)?") for mark in ".,"}
_JAVA_NUMBERS = {"NaN", "nan", "Infinity", "-Infinity"}


def kind_of(counts: Mapping[str, int], mark: str = ".") -> Literal["numeric", "nominal", "mixed"]:
    """Return a column's kind. A mixed one has stray words among numbers, and is to be refused.

    Parameters
    ----------
    counts
        How often each text occurs, in order of appearance, without the missing cells.
    mark
        The decimal mark.

    Examples
    --------
    >>> kind_of({"1.5": 1, "NA": 1}), kind_of({"1.5": 1, "2": 1, "big": 1})
    ('numeric', 'mixed')
    >>> kind_of({"2": 9, "4": 9, "more": 9})
    'nominal'
    """
    # "INF" and "NA" are numbers only in the company of numbers, so they count for neither side.
    numbers = [number(text, mark) or 0.0 for text in counts if is_numeral(text, mark)]
    words = [text for text in counts if number(text, mark) is None and not is_marker(text)]
    if not numbers:
        return "numeric" if _JAVA_NUMBERS.issuperset(counts) else "nominal"
    if len(words) > len(numbers):
        return "nominal"
    if all(value.is_integer() for value in numbers):
        # Identifiers, such as the tickets 113803 and PC 17599, have many different words.
        are_identifiers = len(words) > 2 and len(numbers) <= _NUMBERS_PER_WORD * len(words)
        if are_identifiers or (len(numbers) <= MOST_CODES and _are_codes(counts, words)):
            return "nominal"
    return "mixed" if words else "numeric"


def is_numeral(text: str, mark: str = ".") -> bool:
    """Tell whether text is a number written in digits."""
    return number(text, mark) is not None and not text.strip()[-1].isalpha()


def first_word(texts: Iterable[str], mark: str = ".") -> str | None:
    """Return the first text that is neither a number nor a marker, if there is one."""
    others = filterfalse(_USUAL_NUMBER[mark].fullmatch, texts)
    return next(
        (text for text in others if number(text, mark) is None and not is_marker(text)), None
    )


def _are_codes(counts: Mapping[str, int], words: list[str]) -> bool:
    """Tell whether a few whole numbers are labels like the words beside them: 2, 4, more."""
    first = next(iter(counts))
    words = [first, *words] if first.strip() in MAYBE_CODES else words
    if sum(counts[word] for word in words) < 2:  # A word in one cell is a slip.
        return False
    # Weka reads labels if a word comes first. Otherwise the values must recur, as codes do.
    return first in words or sum(counts.values()) >= 2 * len(counts)
