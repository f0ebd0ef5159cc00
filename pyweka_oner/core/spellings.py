"""The texts that stand for each of a model's labels, in memory and in SQL alike.

Tools write one value in several ways: ``TRUE`` or ``True``, ``1`` or ``1.0``, ``NA`` or
nothing. So a text that is not itself a label is read in each of the `WAYS`, and stands for
the one label that reads the same.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from functools import cache, cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats
from pyweka_oner.core.attribute import Attribute

#: What a column holds, by its own type.
type Sort = Literal["text", "booleans", "numbers", "local times", "zoned times"]

#: The texts that Weka, R or pandas take for a missing value even among labels.
GAP_MARKERS = (
    *("", "?", "NA", "N/A", "n/a", "#N/A", "#NA", "<NA>"),
    *("NaN", "nan", "-nan", "NULL", "null", "None"),
)
#: Among numbers these texts are missing. Among words they are labels, as in Weka.
MARKERS = frozenset(
    """? - -- . NaN nan NA na N/A n/a N/a N.A. n.a. NULL Null null None <NA> \\N
    #N/A #DIV/0! #VALUE! #REF! #NAME? #NUM! #NULL! #NV #WERT! #N/D #N/B""".split()  # noqa: SIM905
) | {""}
#: More distinct numbers than this are measurements rather than codes.
MOST_CODES = 20

# SQL engines read these patterns too.
NUMBER = "[+-]?(([0-9]+([.][0-9]*)?|[.][0-9]+)([eE][+-]?[0-9]+)?|inf|Inf|Infinity)"
LOCAL_TIME = "[0-9]{4}-[0-9]{2}-[0-9]{2}([T ][0-9]{2}:[0-9]{2}(:[0-9]{2}([.][0-9]+)?)?)?"

_PADDED_NUMBER = f" *{NUMBER} *"
_TIME_OF_DAY = " *([0-9]{1,2}):([0-9]{2})(?::([0-9]{2})(?:[.]([0-9]+))?)? *"
_pattern = cache(re.compile)  # Compiled on first use, as a short command needs none.
_TRUTHS = dict.fromkeys(("true", "t", "yes", "y", "1", "1.0"), True)
_TRUTHS |= dict.fromkeys(("false", "f", "no", "n", "0", "0.0"), False)


def is_marker(text: str) -> bool:
    """Tell whether text may stand for a missing number."""
    return text.strip() in MARKERS


def trimmed(text: str) -> str:
    """Drop the spaces around a text, as SQL's TRIM does."""
    return text.strip(" ")


def as_number(text: str) -> float | None:
    """Read a plain number."""
    return float(text) if _pattern(_PADDED_NUMBER).fullmatch(text) else None


def shortest_doubles(singles: NDArray[np.float32]) -> Floats:
    """Widen each float32 as it is written, so that 0.1 stays 0.1."""
    return singles.astype(str).astype(np.float64)


def as_local_time(text: str) -> datetime | None:
    """Read a date, or a time without a zone, in ISO 8601."""
    if _pattern(LOCAL_TIME).fullmatch(trimmed(text)):
        with suppress(ValueError):
            return datetime.fromisoformat(trimmed(text))
    return None


#: The ways in which a text is read, in the order in which they are tried.
WAYS: dict[str, Callable[[str], Any]] = {
    "exact": str,
    "trimmed": trimmed,
    "lower case": lambda text: trimmed(text).lower(),
    "number": as_number,
    "time": as_local_time,
}


class Spellings:
    """The label that each spelling stands for.

    Parameters
    ----------
    attribute
        As training had it.
    missing
        The caller's own markers of a missing value.
    has_booleans
        False for a database in which true and false are 1 and 0.

    Examples
    --------
    >>> spellings = Spellings(Attribute("doors", "nominal", ("2", "4", "more")))
    >>> [spellings.label(text) for text in ("2.0", " more", "NA", "3")]
    ['2', 'more', None, '3']
    """

    def __init__(
        self, attribute: Attribute, missing: Sequence[str] = (), *, has_booleans: bool = True
    ) -> None:
        self._attribute, self._missing, self._has_booleans = attribute, missing, has_booleans
        self._tables: dict[str, Mapping[Any, str | None]] = {}

    def label(self, text: str, decimal_mark: str = ".") -> str | None:
        """Return the label that a text stands for, None if it is missing, or else the text."""
        if text in self._attribute.codes:
            return text
        for way in WAYS:
            reading = WAYS[way](text.replace(decimal_mark, ".") if way == "number" else text)
            if way != "exact" and reading is not None and reading in self.table(way):
                return self.table(way)[reading]
        return text

    def table(self, way: str) -> Mapping[Any, str | None]:
        """Return the label, or None for a missing value, of each reading in one of the `WAYS`."""
        if way not in self._tables:
            self._tables[way] = self._make_table(way)
        return self._tables[way]

    def accepts(self, sort: Sort) -> bool:
        """Tell whether the values of a column of this sort can stand for the labels."""
        if sort == "booleans":
            return bool(self.table("lower case"))
        if sort == "numbers":
            clear = bool(self._numbers) and _are_distinct(self._exact_numbers())
            return clear or holds_booleans(self._attribute) or bool(self._stored_truths())
        if sort == "local times":
            times = _readings("time", self._attribute.labels)
            too_fine = any(time.microsecond % 1000 for time in times.values())  # For a date.
            return bool(times) and _are_distinct(times) and not too_fine
        return sort == "text"

    def _make_table(self, way: str) -> Mapping[Any, str | None]:
        labels = self._attribute.labels
        if way == "exact":  # Only for the labels that differ in nothing but spaces.
            return {label: label for label in labels if trimmed(label) not in self.table("trimmed")}
        if way == "trimmed":
            texts = [label.strip(" ") for label in labels]
            # Among numbers more texts, such as "-", stand for a gap.
            numbers = all(map(_pattern(_PADDED_NUMBER).fullmatch, labels))
            markers = {*GAP_MARKERS, *(MARKERS if numbers else ()), *map(trimmed, self._missing)}
            table = _unambiguous(texts, labels)
            table |= dict.fromkeys(sorted(markers.difference(texts)))
            clocks = filter(_pattern(_TIME_OF_DAY).fullmatch, labels)
            pairs = [(text, label) for label in clocks for text in _clock_spellings(label)]
            return _unambiguous([text for text, _ in pairs], (label for _, label in pairs)) | table
        if way == "lower case":
            return _truth_table(self._attribute)
        readings = self._exact_numbers() if way == "number" else _readings(way, labels)
        table = _unambiguous(readings.values(), readings)
        if way != "number":
            return table
        gaps = dict.fromkeys(_readings(way, self._missing).values())
        singles = _single_precision(self._attribute, table)
        return gaps | self._stored_truths() | singles | table

    @cached_property
    def _numbers(self) -> dict[str, float]:
        numerals = filter(_pattern(_PADDED_NUMBER).fullmatch, self._attribute.labels)
        return {label: float(label) for label in numerals}

    def _exact_numbers(self) -> dict[str, float]:
        # Beyond 2**53 a double stands for several whole numbers, so only the text tells.
        small = max(map(abs, self._numbers.values()), default=0) < 2**53
        if small or self._attribute.label_values.dtype.kind == "f":
            return self._numbers
        return {label: number for label, number in self._numbers.items() if abs(number) < 2**53}

    def _stored_truths(self) -> dict[float, str]:
        truths = {} if self._has_booleans else _truth_table(self._attribute)
        return {
            float(_TRUTHS[word]): label for word, label in truths.items() if label.lower() == word
        }


def holds_booleans(attribute: Attribute) -> bool:
    """Tell whether the labels stand for booleans rather than for text."""
    return attribute.originals is not None and attribute.originals.dtype == bool


def gap_label(attribute: Attribute) -> str | None:
    """Return the attribute's label that is a marker of missing values, if it has one."""
    markers = set(GAP_MARKERS).intersection(attribute.labels)
    return min(markers, key=GAP_MARKERS.index, default=None)


def _readings(way: str, labels: Iterable[str]) -> dict[str, Any]:
    read = WAYS[way]
    return {label: reading for label in labels if (reading := read(label)) is not None}


def _clock_spellings(label: str) -> list[str]:
    """List the ways in which tools write a time of day, which SQL engines read too differently.

    >>> _clock_spellings("9:30")[:6]
    ['9:30', '09:30', '9:30:00', '09:30:00', '09:30:00.000', '09:30:00.000000']
    """
    hour, minute, second, fraction = re.findall(_TIME_OF_DAY, label)[0]
    second, fraction = second or "00", fraction.rstrip("0")
    widths = sorted(width for width in {len(fraction), 3, 6, 9} - {0} if width >= len(fraction))
    fine = [f"{hour:0>2}:{minute}:{second}.{fraction:0<{width}}" for width in widths]
    ends = [] if fraction else [minute] * (second == "00") + [f"{minute}:{second}"]
    hours = dict.fromkeys([str(int(hour)), f"{hour:0>2}"])
    return [f"{start}:{end}" for end in ends for start in hours] + fine


def _are_distinct(readings: dict[str, Any]) -> bool:
    return len(set(readings.values())) == len(readings)


def _unambiguous(readings: Collection[Any], labels: Iterable[str]) -> dict[Any, str | None]:
    """Return the label of each reading that only one label has."""
    table: dict[Any, str | None] = dict(zip(readings, labels, strict=True))
    if len(table) == len(readings):
        return table
    counts = Counter(readings)
    return {reading: label for reading, label in table.items() if counts[reading] == 1}


def _truth_table(attribute: Attribute) -> dict[str, str]:
    """Return the label of each word for true and false, if the labels are truth values."""
    if holds_booleans(attribute):
        return {word: str(truth) for word, truth in _TRUTHS.items()}
    if len(attribute.labels) > MOST_CODES:  # Then 0 and 1 are numbers like the others.
        return {}
    words = _readings("lower case", set(attribute.labels).difference(GAP_MARKERS))
    truths = {label: _TRUTHS[word] for label, word in words.items() if word in _TRUTHS}
    # The F of M and F is no truth value. Nor is 1 a word for yes: it may be the code of no.
    if _are_distinct(truths) and len(truths) in (2, len(words)):
        return {str(truth).lower(): label for label, truth in sorted(truths.items())}
    return {}


@np.errstate(over="ignore")
def _single_precision(
    attribute: Attribute, labels: dict[float, str | None]
) -> dict[float, str | None]:
    """Give a label that may be a float32 both of its spellings: 0.1 and 0.10000000149011612."""
    is_single = attribute.originals is not None and attribute.originals.dtype == "float32"
    # Whole numbers may be codes, and must be exact.
    numbers = [number for number in labels if is_single or not number.is_integer()]
    singles = np.array(numbers).astype(np.float32)
    spellings = zip(shortest_doubles(singles).tolist(), singles.tolist(), strict=True)
    table: dict[float, str | None] = {}
    for number, (short, long) in zip(numbers, spellings, strict=True):
        if number in (short, long):
            table[short] = table[long] = labels[number]
    return table
