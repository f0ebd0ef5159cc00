"""Read numbers as tables spell them, with a decimal point or a decimal comma."""

import re
from collections.abc import Iterable, Iterator
from itertools import filterfalse

from pyweka_oner.core.spellings import is_marker

_PATTERN = r"""\s* [-+\u2212]? (?:
    (?: \d+ (?: MARK \d* )? | MARK \d+ ) (?: [eE] [-+\u2212]? \d+ )?
  | [1-9] \d{0,2} (?! MARK ) (?P<gap> [., '\u2019\xa0\u202f] )  # 1,234,567 or India's 12,34,567
    (?: \d{2,3} (?P=gap) )* \d{3} (?: MARK \d+ )?
  | (?ai: inf (?: inity )? )
) \s*"""
_NUMBER = {mark: re.compile(_PATTERN.replace("MARK", f"[{mark}]"), re.VERBOSE) for mark in ".,"}
_CHARACTERS = re.compile(r"[-+\u2212\d\s.,'\u2019eEiInNfFtTyY]+")


def number(text: str, mark: str = ".") -> float | None:
    """Read a number that has this decimal mark, or return None.

    >>> number("1,234.5"), number("1.234,5", ","), number("1,5")
    (1234.5, 1234.5, None)
    """
    if not (found := _NUMBER[mark].fullmatch(text)):
        return None
    digits = text.strip().replace(found["gap"] or "", "")
    return float(digits.replace(mark, ".").replace("\N{MINUS SIGN}", "-"))


def is_number(text: str) -> bool:
    """Tell whether text is a number under either decimal mark."""
    return bool(_NUMBER["."].fullmatch(text) or _NUMBER[","].fullmatch(text))


def has_number(texts: Iterable[str]) -> bool:
    """Tell quickly whether `is_number` holds for any of many texts."""
    return any(map(is_number, filter(_CHARACTERS.fullmatch, texts)))


def words(texts: Iterable[str], mark: str = ".") -> Iterator[str]:
    """Yield the texts that are neither numbers nor markers of a missing one."""
    return filterfalse(is_marker, filterfalse(_NUMBER[mark].fullmatch, texts))
