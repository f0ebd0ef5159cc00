"""The texts that stand for each of a model's labels, in memory and in SQL alike.

Tools write one value in several ways: ``TRUE`` or ``True``, ``1`` or ``1.0``, ``NA`` or
nothing. So a text that is not itself a label is read in each of the `WAYS`, and stands for
the one label that reads the same.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any, Literal, TypeAlias

from pyweka_oner.core.attribute import Attribute

#: What a column holds, by its own type.
Sort: TypeAlias = Literal["text", "booleans", "numbers", "local times", "zoned times"]

#: The texts that Weka, R or pandas take for a missing value even among labels.
GAP_MARKERS = (
    *("", "?", "NA", "N/A", "n/a", "#N/A", "#NA", "<NA>"),
    *("NaN", "nan", "-nan", "NULL", "null", "None"),
)

# SQL engines read these patterns too.
NUMBER = "[+-]?(([0-9]+([.][0-9]*)?|[.][0-9]+)([eE][+-]?[0-9]+)?|inf|Inf|Infinity)"
LOCAL_TIME = "[0-9]{4}-[0-9]{2}-[0-9]{2}([T ][0-9]{2}:[0-9]{2}(:[0-9]{2}([.][0-9]+)?)?)?"

_TRUTHS = dict.fromkeys(("true", "t", "yes", "y", "1", "1.0"), True)
_TRUTHS |= dict.fromkeys(("false", "f", "no", "n", "0", "0.0"), False)


def trimmed(text: str) -> str:
    """Drop the spaces around a text, as SQL's TRIM does."""
    return text.strip(" ")


def as_number(text: str) -> float | None:
    """Read a plain number."""
    return float(text) if re.fullmatch(NUMBER, trimmed(text)) else None


def as_local_time(text: str) -> datetime | None:
    """Read a date, or a time without a zone, in ISO 8601."""
    if re.fullmatch(LOCAL_TIME, trimmed(text)):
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

    Attributes
    ----------
    tables
        For each of the `WAYS`, the label of each reading, or None for a missing value.
    sorts
        The sorts of column whose values can stand for the labels.

    Examples
    --------
    >>> spellings = Spellings(Attribute("doors", "nominal", ("2", "4", "more")))
    >>> [spellings.label(text) for text in ("2.0", " more", "NA", "3")]
    ['2', 'more', None, '3']
    """

    def __init__(self, attribute: Attribute, missing: Sequence[str] = ()) -> None:
        labels = attribute.labels
        texts, numbers, times = (_readings(way, labels) for way in ("trimmed", "number", "time"))
        self.sorts: set[Sort] = {"text"}
        if truths := _truth_table(attribute):
            self.sorts.add("booleans")
        # Beyond 2**53 a double stands for several whole numbers, so only the text tells.
        doubles = attribute.label_values.dtype.kind == "f"
        exact_numbers = {label: n for label, n in numbers.items() if doubles or abs(n) < 2**53}
        if holds_booleans(attribute) or (numbers and _are_distinct(exact_numbers)):
            self.sorts.add("numbers")
        # A date holds whole milliseconds.
        if times and _are_distinct(times) and not any(t.microsecond % 1000 for t in times.values()):
            self.sorts.add("local times")

        markers = _readings("trimmed", [*GAP_MARKERS, *missing]).values()
        by_text = _unambiguous(texts)
        self.tables: dict[str, dict[Any, str | None]] = {
            "exact": {label: label for label in labels if texts[label] not in by_text},
            "trimmed": dict.fromkeys(markers) | by_text,
            "lower case": dict(truths),
            "number": dict.fromkeys(_readings("number", missing).values())
            | _single_precision(attribute)
            | _unambiguous(exact_numbers),
            "time": dict(_unambiguous(times)),
        }

    def allow_booleans_as_numbers(self) -> None:
        """Take 1 and 0 for the labels true and false, for a database that has no booleans."""
        truths = self.tables["lower case"]
        if truths and all(label and label.lower() == word for word, label in truths.items()):
            self.tables["number"] |= {float(_TRUTHS[word]): label for word, label in truths.items()}
            self.sorts.add("numbers")

    def label(self, text: str) -> str | None:
        """Return the label that a text stands for, None if it is missing, or else the text."""
        for way, table in self.tables.items():
            if table and (reading := WAYS[way](text)) in table:
                return table[reading]
        return text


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


def _are_distinct(readings: dict[str, Any]) -> bool:
    return len(set(readings.values())) == len(readings)


def _unambiguous(readings: dict[str, Any]) -> dict[Any, str]:
    counts = Counter(readings.values())
    return {reading: label for label, reading in readings.items() if counts[reading] == 1}


def _truth_table(attribute: Attribute) -> dict[str, str]:
    """Return the label of each word for true and false, if the labels are truth values."""
    if holds_booleans(attribute):
        return {word: str(truth) for word, truth in _TRUTHS.items()}
    words = _readings("lower case", set(attribute.labels).difference(GAP_MARKERS))
    truths = {label: _TRUTHS[word] for label, word in words.items() if word in _TRUTHS}
    # The F of M and F is no truth value. Nor is 1 a word for yes: it may be the code of no.
    if _are_distinct(truths) and len(truths) in (2, len(words)):
        return {str(truth).lower(): label for label, truth in sorted(truths.items())}
    return {}


def _single_precision(attribute: Attribute) -> dict[float, str]:
    """Read each float32 as files and engines write it: 0.1, not 0.10000000149011612."""
    if attribute.originals is None or attribute.originals.dtype != "float32":
        return {}
    return dict(zip(map(float, map(str, attribute.originals)), attribute.labels, strict=True))
