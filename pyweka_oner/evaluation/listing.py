"""Predictions row by row, as Weka's PlainText and CSV outputs print them."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import cache, partial
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.distinct import describe_distinct, describe_numbers
from pyweka_oner.evaluation.predictions import Predictions
from pyweka_oner.java.numbers import aligned, rounded
from pyweka_oner.java.quoting import quote
lazy from pyweka_oner.io.arff.lines import label_spelling
lazy from pyweka_oner.io.arff.weka_text import spelling

# A lone sign and a signed number are harmless.
_FORMULA = re.compile(r"[=@]|[+-](?![\d.]*$)")


class PredictionStyle(NamedTuple):
    """How predictions are laid out.

    ``separator`` is None for PlainText's aligned columns. ``echo`` holds the positions of the
    attributes to print beside each row; it is None, not empty, if none were asked for.
    """

    separator: str | None = None
    echo: Sequence[int] | None = None
    distribution: bool = False
    decimals: int = 3

    @property
    def width(self) -> int:
        """The width of a PlainText column."""
        return 7 + self.decimals


def predictions_text(rows: Predictions, data: Dataset, style: PredictionStyle) -> str:
    """Return a heading and a line for each prediction, numbered from 1 within each fold."""
    numbers = (np.arange(len(rows)) - rows.folds.searchsorted(rows.folds) + 1).tolist()
    results = _labels(rows, style) if rows.target.has_labels else _numbers(rows, style)
    echoed = [
        _values(data.attributes[i], data.values(i)[rows.rows], style) for i in style.echo or ()
    ]
    ends: Iterable[str] = repeat("")
    if (separator := style.separator) is None:
        if echoed:
            ends = (f"({','.join(values)})" for values in zip(*echoed, strict=True))
        lines = [
            f"{n:9} {text} {end}\n" for n, text, end in zip(numbers, results, ends, strict=False)
        ]
    else:
        if style.echo is not None:
            ends = (separator + separator.join(values) for values in zip(*echoed, strict=True))
            ends = ends if echoed else repeat(separator)
        lines = [
            f"{n}{separator}{text}{end}\n"
            for n, text, end in zip(numbers, results, ends, strict=False)
        ]
    return _heading(rows.target, data, style) + "".join(lines)


def _heading(target: Attribute, data: Dataset, style: PredictionStyle) -> str:
    names = [_inert(_whole(data.attributes[at].name, style), style) for at in style.echo or ()]
    last = ["distribution" if style.distribution else "prediction"] if target.has_labels else []
    if style.separator is None:
        start = "    inst#     actual  predicted"
        middle = f" error {last[0]}" if last else "      error"
        return start + middle + ("\n" if style.echo is None else f" ({','.join(names)})\n")
    if last and style.distribution:
        last += [""] * (len(target.labels) - 1)
    echoed = [] if style.echo is None else names or [""]
    return style.separator.join(["inst#", "actual", "predicted", "error", *last, *echoed]) + "\n"


def _labels(rows: Predictions, style: PredictionStyle) -> list[str]:
    labels, (table, outcome) = rows.target.labels, rows.outcomes
    rounding = cache(partial(rounded, places=style.decimals))

    @cache
    def probabilities(given: int, predicted: int) -> str:
        if predicted < 0:
            return "?"
        if not style.distribution:
            return rounding(table.item(given, predicted))
        shown = list(map(rounding, table[given].tolist()))
        shown[predicted] = f"*{shown[predicted]}"
        return (style.separator or ",").join(shown)

    def describe(entry: int) -> str:
        actual, predicted = int(rows.actual[entry]), int(rows.predicted[entry])
        cells = [
            f"{actual + 1}:{quote(labels[actual])}" if actual >= 0 else "1:?",
            f"{predicted + 1}:{_whole(labels[predicted], style)}" if predicted >= 0 else "?",
        ]
        wrong = "+" if min(actual, predicted) >= 0 and actual != predicted else ""
        shown = probabilities(int(outcome[entry]), predicted)
        if style.separator is not None:
            return style.separator.join([*cells, wrong, shown])
        return " ".join([*(_pad(cell, style.width) for cell in cells), f"{wrong:^5}", shown])

    keys = outcome.astype(np.int64) * (len(labels) + 1) + rows.actual + 1
    return describe_distinct(keys, np.arange(len(rows)), describe)


def _whole(text: str, style: PredictionStyle) -> str:
    """Quote what Weka leaves bare, if it would spill into other cells of a CSV line."""
    spills = style.separator and any(mark in text for mark in (style.separator, '"', "\n", "\r"))
    return quote(text) if spills else text


def _inert(text: str, style: PredictionStyle) -> str:
    """Quote a CSV cell that a spreadsheet would run."""
    return f"'{text}'" if style.separator and _FORMULA.match(text) else text


def _numbers(rows: Predictions, style: PredictionStyle) -> list[str]:
    def describe(value: float) -> str:
        if style.separator is not None:
            return number_text(value, style.decimals)
        if math.isnan(value):
            return "?".rjust(style.width)
        return aligned(value, style.width, style.decimals)

    with np.errstate(all="ignore"):
        errors = rows.predicted - rows.actual
    columns = (describe_numbers(each, describe) for each in (rows.actual, rows.predicted, errors))
    return list(map((style.separator or " ").join, zip(*columns, strict=True)))


def _values(attribute: Attribute, values: NDArray[Any], style: PredictionStyle) -> list[str]:
    """Write a column as ``Instance.toString`` does."""
    if attribute.has_labels:
        return label_spelling(_inert(quote(label), style) for label in attribute.labels)(values)
    return spelling(attribute)(values)


def number_text(value: float, decimals: int = 6) -> str:
    """Write a number as Weka does in a row of data."""
    return "?" if math.isnan(value) else rounded(value, decimals)


def _pad(text: str, width: int) -> str:
    # Java counts UTF-16 units, of which an emoji has two.
    return " " * (width - len(text.encode("utf-16-le", "surrogatepass")) // 2) + text
