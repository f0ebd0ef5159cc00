"""Dates written as text: by Java's patterns, without the readings that nobody means."""

import re
from collections.abc import Callable, Sequence
from itertools import compress, filterfalse

import numpy as np

from pyweka_oner.arrays import Floats
from pyweka_oner.core.spellings import is_marker
from pyweka_oner.errors import DataError
from pyweka_oner.fastpaths import is_large
from pyweka_oner.java.dates import DEFAULT_PATTERN, DateFormat

_ISO_DATE = re.compile(r"\s*\d{4}-\d\d-\d\d(?:([T ])\d\d:\d\d(:\d\d)?(?:\.\d+)?(Z|[+-][\d:]+)?)?")
_SECONDS = re.compile(r"(\d:\d\d:\d\d)(?:\.(\d+))?")
_FOUR_DIGITS = re.compile(r"\d{4}")
_FEWEST_IN_BULK = 100


def read_dates(
    texts: Sequence[str], pattern: str | None, locate: Callable[[str], str] = repr
) -> tuple[str, Floats]:
    """Read all the texts in a pattern, or else all as ISO 8601. Return the pattern that fits.

    ``locate`` says where a text is, for the refusal.

    >>> read_dates(["2.1.1970 +0000", "NA"], "d.M.yyyy Z")
    ('d.M.yyyy Z', array([86400000.,       nan]))
    """
    faults = []
    for tried in dict.fromkeys([pattern, None]):
        reader, dates = DateReader(tried, list(filterfalse(is_marker, texts))), []
        try:
            for text in texts:
                dates.append(np.nan if is_marker(text) else reader.parse(text))
        except ValueError:
            faults.append((text, reader.pattern))
        else:
            return reader.pattern, np.array(dates)
    text, pattern = faults[0]
    raise DataError(
        f"{locate(text)} is not a date in the format {pattern!r}; give the format with "
        "date_format= (--date-format)"
    )


class DateReader:
    """Read cells in a pattern or, without one, in the ISO 8601 form of the first of ``texts``.

    Those ``texts`` are the cells that will be asked for, which are quicker to read together.
    """

    def __init__(self, pattern: str | None, texts: list[str]) -> None:
        self.pattern = re.sub(r"ss\.S+", "ss.SSS", pattern or _iso_pattern(texts))
        self._letters = re.sub("'[^']*'", "", self.pattern)
        if "m" in self._letters and set("MLHhKks").isdisjoint(self._letters):
            raise DataError(
                f"in the date format {self.pattern!r}, m means minutes; write M for the month"
            )
        self._format = DateFormat(self.pattern)
        self._known = self._in_bulk(texts) if is_large(len(texts), _FEWEST_IN_BULK) else {}

    def parse(self, text: str) -> float:
        """Return milliseconds since 1970, or raise ValueError."""
        if text in self._known:
            return self._known[text]
        if "ss.SSS" in self._letters:  # Java would take .5 for 5 ms, and refuse microseconds.
            text = _SECONDS.sub(lambda time: f"{time[1]}.{time[2] or '':0<3.3}", text)
        if "yyyy" in self._letters and not _FOUR_DIGITS.search(text):
            raise ValueError("Java would take 24 for the year 0024")
        return self._format.parse(text.strip(), whole=True)

    def _in_bulk(self, texts: list[str]) -> dict[str, float]:
        """Read those of the texts that have all their digits."""
        width = self._format.fixed_width
        fitting = [text for text in texts if len(text) == width and text.isascii()]
        if not (width and fitting):
            return {}
        characters = np.frombuffer("".join(fitting).encode(), np.uint8).reshape(-1, width)
        dates = self._format.parse_fixed(characters.T)
        return dict(compress(zip(fitting, dates.tolist(), strict=True), ~np.isnan(dates)))


def _iso_pattern(texts: list[str]) -> str:
    if not (texts and (parts := _ISO_DATE.match(texts[0]))):
        return DEFAULT_PATTERN
    fraction = ".SSS" if any("." in text for text in texts) else ""
    zone = {3: "X", 5: "XX"}.get(len(parts[3] or ""), "XXX")  # +01, +0100, +01:00
    pieces = ("'T'HH:mm" if parts[1] == "T" else " HH:mm", f":ss{fraction}", zone)
    found = zip(pieces, parts.groups(), strict=True)
    return "yyyy-MM-dd" + "".join(piece for piece, present in found if present)
