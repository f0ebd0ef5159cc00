"""Numbers as spreadsheets write them, with either decimal mark."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

#: Among numbers these cells are missing. Among text they are labels, as in Weka.
NOT_AVAILABLE = frozenset(
    """? - -- . NaN nan NA na N/A n/a N/a N.A. n.a. NULL Null null None <NA> \\N
    #N/A #DIV/0! #VALUE! #REF! #NAME? #NUM! #NULL!""".split()  # noqa: SIM905
) | {""}

#: These may also be one of a few codes.
MAYBE_CODES = frozenset({"None", "-"})

_OTHER_MARK = {".": ",", ",": "."}
_GROUPED = {
    mark: re.compile(
        rf"[+-]?[1-9]\d{{0,2}}([{other} '\u2019\xa0\u202f])(?:\d{{2,3}}\1)*\d{{3}}(?:[{mark}]\d+)?"
    )
    for mark, other in _OTHER_MARK.items()
}
#: Every number has this shape, so text without it needs no closer look.
SHAPE = re.compile(
    r"\s*[-+\u2212]?(?:[\d.,](?:\s*[\d.,'\u2019])*(?:[eE][-+\u2212]?\d+)?|(?i:inf(?:inity)?))\s*"
)
_DIGIT = re.compile(r"\d")


def number(text: str, mark: str) -> float | None:
    """Read a number that has this decimal mark, or return None.

    >>> number("1,234.5", "."), number("1.234,5", ","), number("1,5", ".")
    (1234.5, 1234.5, None)
    """
    if not SHAPE.fullmatch(text):
        return None
    text = text.strip().replace("\N{MINUS SIGN}", "-")
    if grouped := _GROUPED[mark].fullmatch(text):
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


def is_unavailable(text: str) -> bool:
    """Tell whether a cell stands for a missing number."""
    return text.strip() in NOT_AVAILABLE


@dataclass(frozen=True)
class DecimalMark:
    """What is known of a file's decimal mark.

    Attributes
    ----------
    marks
        The marks that a column may have, the likelier first.
    settled
        A column that makes sense with both has the first.
    point_is_usual
        A column without commas has a decimal point, even where nothing is settled.
    """

    marks: str
    settled: bool
    point_is_usual: bool = False

    @classmethod
    def deduce(cls, columns: Iterable[set[str]], separator: str) -> "DecimalMark":
        """Go by the columns that are numbers under one mark only."""
        seen = set()
        for column in columns:
            texts = [text for text in column if _DIGIT.search(text)]
            fits = [mark for mark in ".," if all(number(text, mark) is not None for text in texts)]
            if len(fits) == 1 and any(fits[0] in text for text in texts):
                seen.add(fits[0])
        if seen == {"."}:
            return cls(".,", settled=True, point_is_usual=True)
        # Between commas, "1,2" may be a list: too little to make thousands of 1.234 elsewhere.
        if seen == {","} and separator != ",":
            return cls(",.", settled=True)
        return cls(".,", settled=False, point_is_usual=separator != ";" and "," not in seen)

    def after_training_with(self, mark: str, *, same_dialect: bool) -> "DecimalMark":
        """Let the training file settle what a test file leaves open, or cast doubt on it."""
        if self.settled:
            return self
        if same_dialect or mark == ".":
            return DecimalMark(mark + _OTHER_MARK[mark], settled=True, point_is_usual=mark == ".")
        return DecimalMark(self.marks, settled=False)

    def readings(self, texts: Sequence[str]) -> list[list[float | None]]:
        """Read cells with the mark that fits most of them, or with both if that is in doubt."""
        first = [number(text, self.marks[0]) for text in texts]
        if len(self.marks) == 1 or (self.settled and None not in first):
            return [first]
        # Without a comma, 192.168.100.200 is no reason to doubt the point.
        if self.point_is_usual and not any("," in text for text in texts):
            return [first]
        second = [number(text, self.marks[1]) for text in texts]
        if second.count(None) != first.count(None):
            return [min(first, second, key=lambda values: values.count(None))]
        return [first] if self.settled else [first, second]
