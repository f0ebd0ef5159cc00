"""Weka's ranges of positions, such as ``1,3-5,last``, which count from one."""

import re

from pyweka_oner.errors import DataError
from pyweka_oner.protocols.options import Value, option

_POSITION = r"first|last|\+?0*[1-9][0-9]{0,9}"
_SPAN = re.compile(rf"({_POSITION})(?:-({_POSITION}))?", re.IGNORECASE)


def _range_text(given: object) -> str:
    # Only text: a bare number could count from zero, as elsewhere in Python, or from one.
    if not isinstance(given, str):
        raise TypeError
    spans = [span for span in map(str.strip, given.split(",")) if span]
    if not all(map(_SPAN.fullmatch, spans)):
        raise ValueError
    return ",".join(spans)


def _position_text(given: object) -> str:
    if not (isinstance(given, str) and re.fullmatch(_POSITION, given, re.IGNORECASE)):
        raise ValueError
    return given


RANGE = Value("positions from 1 as text, such as '1,3-5,last'", _range_text, str, _range_text)
POSITION = Value("a position from 1 as text, or 'last'", _position_text, str, _position_text)


def range_option(name: str, default: str, help: str) -> str:
    """Declare a flag that takes a range. An empty default is not listed."""
    return option(name, default, "RANGE", help, value=RANGE, always=bool(default))


def position(text: str, count: int, noun: str = "attributes") -> int:
    """Return one of ``count`` positions, counted from zero."""
    named = {"first": 1, "last": count}
    number = named[text.lower()] if text.isalpha() else int(text)
    if not 1 <= number <= count:
        raise DataError(f"the position {text} is out of range: there are {count} {noun}")
    return number - 1


def spans(text: str, count: int, noun: str = "attributes") -> list[tuple[int, int]]:
    """Return the two ends of each span as typed, counted from zero."""
    ends = [span.split("-") for span in text.split(",") if span]
    return [(position(end[0], count, noun), position(end[-1], count, noun)) for end in ends]


def selection(
    text: str, count: int, *, invert: bool = False, noun: str = "attributes"
) -> list[int]:
    """Return positions as ``Range.getSelection`` does: as listed, or the others ascending.

    >>> selection("last,3-2", 5), selection("last,3-2", 5, invert=True)
    ([4, 1, 2], [0, 3])
    """
    listed = [at for ends in spans(text, count, noun) for at in range(min(ends), max(ends) + 1)]
    return sorted(set(range(count)).difference(listed)) if invert else listed


def contracted_range(positions: list[int]) -> str:
    """Write positions as ``Range.indicesToRangeList`` does, with ascending runs contracted.

    >>> contracted_range([3, 2, 0, 1, 4])
    '4,3,1-2,5'
    """
    runs: list[list[int]] = []
    for position in positions:
        if runs and runs[-1][-1] == position:
            runs[-1][1:] = [position + 1]
        else:
            runs.append([position + 1])
    return ",".join("-".join(map(str, run)) for run in runs)
