"""Respell the few doubles that Java before 19 prints with needless digits."""

import re
from decimal import Decimal

from pyweka_oner.bridge.jvm import Weka
from pyweka_oner.harness.answers import Answer
from pyweka_oner.harness.known import Known
from pyweka_oner.java.numbers import java_double, rounded

# Only numbers of these two forms are affected: as Double.toString and as doubleToString write them.
_CANDIDATE = re.compile(r"(?<![\w.])(?:(?P<scientific>\d\.\d+E-?\d+)|\d{17,309})(?![\d.])")


def add_text(weka: Weka, answer: Answer, check: str, place: str, text: str) -> None:
    """Add Weka's text to an answer, as it would be on Java 19 and later."""

    def respelt(match: re.Match[str]) -> str:
        value = float(match[0])
        if not 0 < value < float("inf"):
            return match[0]
        printed, ours = str(weka.java("java.lang.Double").toString(value)), java_double(value)
        is_javas = Decimal(match[0]) == Decimal(printed)
        if not (is_javas and float(ours) == value and len(ours) <= len(printed)):
            return match[0]
        return ours if match["scientific"] else rounded(value, 0)

    amended = text if weka.java_release >= 19 else _CANDIDATE.sub(respelt, text)
    answer.known += [Known.DIGITS] * (amended != text)
    answer.add(check, place, amended)
