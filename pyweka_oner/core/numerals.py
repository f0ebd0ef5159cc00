"""Read numbers as tables spell them, and know the words that stand for a missing one."""

import re

#: Among numbers these texts are missing. Among words they are labels, as in Weka.
MARKERS = frozenset(
    """? - -- . NaN nan NA na N/A n/a N/a N.A. n.a. NULL Null null None <NA> \\N
    #N/A #DIV/0! #VALUE! #REF! #NAME? #NUM! #NULL! #NV #WERT! #N/D #N/B""".split()  # noqa: SIM905
) | {""}

_OTHER_MARK = {".": ",", ",": "."}
#: Every number has this shape, so text without it needs no closer look.
SHAPE = re.compile(
    r"\s*[-+\u2212]?(?:[\d.,](?:\s*[\d.,'\u2019])*(?:[eE][-+\u2212]?\d+)?|(?i:inf(?:inity)?))\s*"
)
_GROUPED = re.compile(
    r"[-+]?[1-9]\d{0,2}([., '\u2019\xa0\u202f])(?:\d{2,3}\1)*\d{3}(?:(?!\1)[.,]\d+)?"
)


def number(text: str, mark: str = ".") -> float | None:
    """Read a number that has this decimal mark, or return None.

    >>> number("1,234.5"), number("1.234,5", ","), number("1,5")
    (1234.5, 1234.5, None)
    """
    if not SHAPE.fullmatch(text):
        return None
    text = text.strip().replace("\N{MINUS SIGN}", "-")
    if (grouped := _GROUPED.fullmatch(text)) and grouped[1] != mark:
        text = text.replace(grouped[1], "")
    if _OTHER_MARK[mark] in text:
        return None
    try:
        return float(text.replace(mark, "."))
    except ValueError:
        return None


def is_number(text: str) -> bool:
    """Tell whether text is a number under either decimal mark."""
    return number(text, ".") is not None or number(text, ",") is not None


def is_marker(text: str) -> bool:
    """Tell whether text may stand for a missing value."""
    return text.strip() in MARKERS
