"""Choose between the decimal point and the decimal comma, or find that a file leaves it open."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from pyweka_oner.core.numerals import number, words
from pyweka_oner.io.options import Options

# A list of two codes looks like a number, unless that is written as -2,3 or 1.002,3 or 2,03.
_PAIR = re.compile(r"\d+,\d+")
_LIST = re.compile(r"\d+,\d+,\d+.*")
_NO_LIST = re.compile(r"\s*(-.*,|.*[.\s]\d{3},|[1-9]\d*,0)")


class Decimals:
    """What the first cells of a file's ``columns``, and the options, tell of its decimal mark.

    Attributes
    ----------
    mark
        That of the whole file, if it is beyond doubt.
    plain_mark
        That of numbers which need no closer look, if any. A semicolon hints that 1.234 may be 1234.
    """

    def __init__(self, columns: Iterable[list[str]], separator: str, options: Options) -> None:
        shown = {mark for texts in columns if (mark := _shown_mark(texts, separator))}
        given, trained = options.decimal, options.like and options.like.reading.decimal_mark
        if trained == "," or (trained and not shown):
            shown.add(trained)
        self._separator, self._given, self._shown = separator, given, shown
        self.mark = given or (min(shown) if len(shown) == 1 else None)
        self.plain_mark = self.mark or ("" if shown or separator == ";" else ".")

    def column_mark(self, texts: Sequence[str], *, numeric: bool) -> tuple[str, bool]:
        """Return the likelier mark of a column, and whether it is certain.

        In a column known to be ``numeric``, 1,5 is no list.
        """
        own = _own_mark(texts)
        if own == ".":
            return ".", True
        if self._given:
            return self._given, True
        if own == ",":
            return (",", True) if numeric or self.mark == "," else self._comma_or_labels(texts)
        # Both marks fit. 1.234 never becomes 1234 unasked, nor does 1,234 between semicolons.
        doubtful = "".join(filter(depends_on_mark, texts))
        if "." in doubtful and self.plain_mark != ".":
            return ".", False
        is_settled = self.mark == "," or (self.mark == "." and self._separator != ";")
        return self.mark or ".", is_settled or "," not in doubtful

    def _comma_or_labels(self, texts: Sequence[str]) -> tuple[str, bool]:
        """Judge a column that only the comma fits. With the point, its cells are labels."""
        if "," not in "".join(texts):  # 192.168.100.200 is no reason to doubt the point.
            return (",", False) if self._separator == ";" else (".", True)
        if self._separator == ",":
            return (".", True) if self.mark == "." else (",", False)
        return ",", not self._shown or any(map(_NO_LIST.match, texts))


def depends_on_mark(text: str) -> bool:
    """Tell whether the two decimal marks give a cell different readings."""
    return number(text, ".") != number(text, ",")


def _shown_mark(texts: Sequence[str], separator: str) -> str | None:
    """Return the mark that a column uses, if all its cells are numbers under that one alone."""
    joined = "".join(texts)
    for mark, other in (".,", ",."):
        if mark in joined and any(words(texts, other)) and not any(words(texts, mark)):
            if mark == "." or _spells_one_number_twice(texts):
                return "."
            return None if separator == "," else ","
    return None


def _own_mark(texts: Sequence[str]) -> str | None:
    """Return the mark under which fewer of a column's cells are words; with 1,2,3 the point."""
    for with_point, with_comma in zip_longest(words(texts, "."), words(texts, ",")):
        if with_comma is None:
            return ","
        if with_point is None or _LIST.fullmatch(with_comma):
            return "."
    return None


def _spells_one_number_twice(texts: Iterable[str]) -> bool:
    """Recognise lists such as 1,1 and 1,10, whose commas are no decimal marks."""
    pairs = set(filter(_PAIR.fullmatch, texts))
    return len({float(pair.replace(",", ".")) for pair in pairs}) < len(pairs)
