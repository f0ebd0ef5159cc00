"""Choose between the decimal point and the decimal comma, or find that a file leaves it open."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pyweka_oner.core.kinds import first_word
from pyweka_oner.core.numerals import number

_PAIR = re.compile(r"\d+,\d+")
_LIST = re.compile(r"\d+,\d+,\d+.*")


@dataclass(frozen=True)
class Decimals:
    """What is known of a file's decimal mark: the one ``given``, and those ``shown``."""

    separator: str
    given: str | None
    shown: frozenset[str]

    @classmethod
    def of(
        cls,
        columns: Iterable[Sequence[str]],
        separator: str,
        given: str | None,
        trained: str | None,
    ) -> "Decimals":
        """Go by the first rows of the columns, and by the mark of the training file."""
        shown = set()
        for texts in columns:
            joined = "".join(texts)
            if "," not in joined and ("." in shown or "." not in joined):
                continue
            mark = _own_mark(texts)
            if mark and mark in joined and first_word(texts, mark) is None:
                shown |= {mark} - {separator}  # Between commas, "1,2" may be a list.
                if mark == "," and _spells_one_number_twice(texts):
                    shown.add(".")
        if trained == "," and separator == ";" and "." not in shown:
            given = given or trained
        if trained == "," or (trained and not shown):
            shown.add(trained)
        return cls(separator, given, frozenset(shown))

    @property
    def mark(self) -> str | None:
        """The mark of the whole file, if that is beyond doubt."""
        return self.given or (min(self.shown) if len(self.shown) == 1 else None)

    @property
    def trusts_points(self) -> bool:
        """Whether 1.234 is a plain number. A semicolon hints that it may be 1234."""
        return self.mark == "." or not (self.given or self.shown or self.separator == ";")

    def likely_mark(self, texts: Sequence[str]) -> str:
        """Return the mark under which to ask whether a column holds numbers at all."""
        has_lists = self.given == "." or (
            not self.given and self.separator == "," and "." in self.shown
        )
        # Without any comma, 192.168.100.200 is no reason to doubt the point.
        possible = self.separator == ";" or self.mark == "," or "," in "".join(texts)
        return "," if possible and not has_lists and _own_mark(texts) == "," else "."

    def certain_mark(self, texts: Sequence[str], *, numeric: bool) -> str | None:
        """Return the mark of a column, perhaps known to be ``numeric``, or None if in doubt."""
        own, doubtful = _own_mark(texts), "".join(two_way_numbers(texts))
        if own == "." or self.given:
            return "." if "." in (own, self.given) else ","
        if own == ",":
            alone = not self.shown and self.separator != "," and "," in "".join(texts)
            return "," if numeric or alone or self.mark == "," else None
        if "." in doubtful and not self.trusts_points:
            return None
        return self.mark if "," in doubtful else "."


def two_way_numbers(texts: Iterable[str]) -> list[str]:
    """Return the cells whose reading depends on the decimal mark."""
    return [text for text in texts if number(text, ".") != number(text, ",")]


def _own_mark(texts: Sequence[str]) -> str | None:
    """Return the mark under which more of a column's cells are numbers."""
    if any(map(_LIST.fullmatch, texts)):
        return "."
    points, commas = (sum(number(text, mark) is not None for text in texts) for mark in ".,")
    return None if points == commas else "." if points > commas else ","


def _spells_one_number_twice(texts: Iterable[str]) -> bool:
    """Recognise lists such as 1,1 and 1,10, whose commas are no decimal marks."""
    pairs = set(filter(_PAIR.fullmatch, texts))
    return len({number(pair, ",") for pair in pairs}) < len(pairs)
