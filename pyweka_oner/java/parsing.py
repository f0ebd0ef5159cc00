"""Read numbers as Java does."""

import math
import re

_DOUBLE = r"""(?ax) [\0- ]* (?:
        (?P<word> [+-]? (?:NaN|Infinity) )
      | (?P<decimal> [+-]? (?:\d+(?:\.\d*)?|\.\d+) (?:[eE][+-]?\d+)? ) [fFdD]?
      | (?P<hex> [+-]? 0[xX] (?i:[\da-f]+(?:\.[\da-f]*)?|\.[\da-f]+) [pP][+-]?\d+ ) [fFdD]?
    ) [\0- ]*"""


def parse_double(text: str) -> float:
    """Read the spellings that ``Double.parseDouble`` reads; raise ValueError for any other.

    >>> parse_double("5."), parse_double("1.1f"), parse_double("0x1p4")
    (5.0, 1.1, 16.0)
    """
    match = re.fullmatch(_DOUBLE, text)
    if match is None:
        raise ValueError(f"{text!r} is not a number")
    if not match["hex"]:
        return float(match["decimal"] or match["word"])
    try:
        return float.fromhex(match["hex"])
    except OverflowError:
        return -math.inf if match["hex"].startswith("-") else math.inf
