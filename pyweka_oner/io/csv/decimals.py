"""Choose between the decimal point and the decimal comma, or find that a file leaves it open."""

import re
from collections.abc import Iterable, Sequence

from pyweka_oner.core.kinds import first_word
from pyweka_oner.core.numerals import number

# A list of two codes looks like a number, unless that is written as -2,3 or 1.002,3 or 2,03.
_PAIR = re.compile(r"\d+,\d+")
_LIST = re.compile(r"\d+,\d+,\d+.*")
_NO_LIST = re.compile(r"\s*(-.*,|.*[.\s]\d{3},|[1-9]\d*,0)")


class Decimals:
    """What a file's first ``columns`` show of its decimal mark, unless one is ``given``.

    Attributes
    ----------
    mark
        That of the whole file, if it is beyond doubt.
    trusts_points
        Whether 1.234 is a plain number. A semicolon hints that it may be 1234.
    """

    def __init__(
        self, columns: Iterable[list[str]], separator: str, given: str | None, trained: str | None
    ) -> None:
        shown = {mark for texts in columns if (mark := _shown_mark(texts, separator))}
        if trained == "," and separator == ";" and "." not in shown:
            given = given or trained
        if trained == "," or (trained and not shown):
            shown.add(trained)
        self.separator, self.given, self.shown = separator, given, shown
        self.mark = given or (min(shown) if len(shown) == 1 else None)
        self.trusts_points = self.mark == "." or not (given or shown or separator == ";")

    def likely_mark(self, texts: Sequence[str]) -> str:
        """Return the mark under which to ask whether a column holds numbers at all."""
        if self.mark == "." and (self.given or self.separator == ","):
            return "."
        # Without any comma, 192.168.100.200 is no reason to doubt the point.
        possible = self.separator == ";" or self.mark == "," or "," in "".join(texts)
        return (possible and _own_mark(texts)) or "."

    def certain_mark(self, texts: Sequence[str], *, numeric: bool) -> str | None:
        """Return the mark of a column, perhaps known to be ``numeric``, or None if in doubt."""
        own = _own_mark(texts)
        if own == "." or self.given:
            return "." if own == "." else self.given
        if own == ",":
            unopposed = not self.shown or any(map(_NO_LIST.match, texts))
            has_commas = self.separator != "," and "," in "".join(texts)
            return "," if numeric or self.mark == "," or (has_commas and unopposed) else None
        doubtful = "".join(two_way_numbers(texts))
        if "." in doubtful and not self.trusts_points:
            return None
        return self.mark if "," in doubtful else "."


def two_way_numbers(texts: Iterable[str]) -> list[str]:
    """Return the cells whose reading depends on the decimal mark."""
    return [text for text in texts if number(text, ".") != number(text, ",")]


def _shown_mark(texts: Sequence[str], separator: str) -> str | None:
    """Return the mark that a column uses, if all its cells are numbers under that one alone."""
    joined = "".join(texts)
    for mark, other in (".,", ",."):
        if mark in joined and first_word(texts, other) and not first_word(texts, mark):
            if mark == "." or _spells_one_number_twice(texts):
                return "."
            return None if separator == "," else ","
    return None


def _own_mark(texts: Sequence[str]) -> str | None:
    """Return the mark under which more of a column's cells are numbers."""
    if any(map(_LIST.fullmatch, texts)):
        return "."
    points, commas = (sum(number(text, mark) is not None for text in texts) for mark in ".,")
    return None if points == commas else "." if points > commas else ","


def _spells_one_number_twice(texts: Iterable[str]) -> bool:
    """Recognise lists such as 1,1 and 1,10, whose commas are no decimal marks."""
    pairs = set(filter(_PAIR.fullmatch, texts))
    return len({float(pair.replace(",", ".")) for pair in pairs}) < len(pairs)
