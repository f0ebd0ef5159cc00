"""Decide whether a column of text holds numbers or labels, whatever its source."""

import math
from collections.abc import Iterable, Mapping
from typing import Literal

from pyweka_oner.core.numerals import is_marker, number

#: More distinct numbers than this are measurements rather than codes.
MOST_CODES = 20
#: Markers that may also be one of a few codes.
MAYBE_CODES = ("None", "-")

_NUMBERS_PER_WORD = 4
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
    values = {text: number(text, mark) for text in counts}
    # "INF" and "NA" are numbers only in the company of numbers, so they count for neither side.
    numbers = [value for value in values.values() if value is not None and math.isfinite(value)]
    words = [text for text, value in values.items() if value is None and not is_marker(text)]
    if not numbers:
        return "numeric" if _JAVA_NUMBERS.issuperset(counts) else "nominal"
    if len(words) > len(numbers):
        return "nominal"
    if all(value.is_integer() for value in numbers):
        first = next(iter(counts))
        if first.strip() in MAYBE_CODES:
            words.append(first)
        # Weka reads labels if a word comes first. A word in just one cell is a slip.
        few = len(numbers) <= MOST_CODES and first in words
        codes = few or len(numbers) <= _NUMBERS_PER_WORD * len(words)
        if codes and sum(counts[word] for word in words) > 1:
            return "nominal"
    return "numeric" if first_word(counts, mark) is None else "mixed"


def first_word(texts: Iterable[str], mark: str = ".") -> str | None:
    """Return the first text that is neither a number nor a marker, if there is one."""
    return next(
        (text for text in texts if number(text, mark) is None and not is_marker(text)), None
    )
