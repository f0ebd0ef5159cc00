"""The main figures of an evaluation, as tables for notebooks."""

from collections.abc import Iterable

from pyweka_oner.evaluation.confusion import ClassFigures
from pyweka_oner.evaluation.figures import Figures
from pyweka_oner.evaluation.listing import number_text
from pyweka_oner.text.html import html_block, html_folded, html_table

_NOMINAL = ("correct", "percent_correct", "kappa")
_ERRORS = (
    "mean_absolute_error",
    "root_mean_squared_error",
    "relative_absolute_error",
    "root_relative_squared_error",
)
_MOST_CLASSES = 100


def evaluation_html(title: str, result: Figures) -> str:
    """Return the summary and, for a nominal class, the confusion matrix and each class's line."""
    labels = result.target.labels
    names = ("total", *(_NOMINAL if labels else ["correlation_coefficient"]), *_ERRORS)
    figures = [_line(name, [getattr(result, name)]) for name in names]
    summary = html_table(title, ("figure", "value"), figures)
    if not 0 < len(labels) <= _MOST_CLASSES:
        return html_block(summary)
    counts = list(map(_line, labels, result.confusion_matrix.tolist(), strict=True))
    matrix = html_table("Confusion matrix", ("actual, predicted as", *labels), counts)
    lines = [_line(*item) for item in result.per_class.items()]
    by_class = html_table("", ("class", *ClassFigures._fields), lines)
    return html_block(summary, matrix, html_folded("Accuracy by class", by_class))


def _line(name: str, numbers: Iterable[float]) -> list[str]:
    return [name, *(number_text(number, 4) for number in numbers)]
