"""An evaluation as Weka prints it: summary, accuracy by class and confusion matrix."""

import math
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from pyweka_oner.arrays import Floats
from pyweka_oner.evaluation.figures import Figures
from pyweka_oner.evaluation.matrices import matrix_text
from pyweka_oner.java.arithmetic import SMALL, divide
from pyweka_oner.java.numbers import aligned, fixed

# Weka's name for each column of the per-class table, its heading, and its width.
_CLASS_COLUMNS = (
    ("TP rate", "TP Rate", 9),
    ("FP rate", "FP Rate", 9),
    ("Precision", "Precision", 11),
    ("Recall", "Recall", 9),
    ("F-measure", "F-Measure", 11),
    ("MCC", "MCC", 9),
    ("ROC area", "ROC Area", 10),
    ("PRC area", "PRC Area", 10),
)
#: The names by which ``-toggle`` knows the figures.
METRICS = (
    *("Correct", "Incorrect", "Kappa", "Total cost", "Average cost", "KB relative"),
    *("KB information", "Correlation", "Complexity 0", "Complexity scheme"),
    *("Complexity improvement", "MAE", "RMSE", "RAE", "RRSE", "Coverage", "Region size"),
    *(metric for metric, _, _ in _CLASS_COLUMNS),
)
DEFAULT_METRICS = frozenset(METRICS) - {"Coverage", "Region size"}


class ReportStyle(NamedTuple):
    """What a report shows."""

    metrics: Collection[str] = DEFAULT_METRICS
    information: bool = False
    per_class: bool = True
    curve_areas: bool = True
    costs: Floats | None = None


_PLAIN = ReportStyle()


def report_text(title: str, result: Figures, style: ReportStyle = _PLAIN) -> str:
    """Return the whole report."""
    parts = [f"=== {title} ===\n\n{summary_text(result, style)}"]
    if result.target.has_labels:
        if style.per_class:
            parts.append(class_table_text(result, style))
        parts.append(matrix_text(result.confusion_matrix, result.target.labels))
    return "\n\n".join(parts)


def summary_text(result: Figures, style: ReportStyle) -> str:
    """Return the lines of ``Evaluation.toSummaryString``."""
    lines = []
    if result.total > 0:
        lines = [line for metric, line in _figure_lines(result, style) if metric in style.metrics]
    if result.unclassified > SMALL:
        percent = divide(100 * result.unclassified, result.total)
        lines.append(_count_line("UnClassified Instances", result.unclassified, percent))
    lines.append(_line("Total Number of Instances", result.total))
    if result.unlabelled > 0:
        lines.append(_line("Ignored Class Unknown Instances".ljust(43), result.unlabelled))
    return "".join(f"{line}\n" for line in lines)


def _figure_lines(result: Figures, style: ReportStyle) -> Iterator[tuple[str, str]]:
    nominal, has_priors = result.target.has_labels, result.predictions.priors is not None
    if nominal:
        for metric, count, percent in (
            ("Correct", result.correct, result.percent_correct),
            ("Incorrect", result.incorrect, result.percent_incorrect),
        ):
            yield metric, _count_line(f"{metric}ly Classified Instances", count, percent)
        yield "Kappa", _line("Kappa statistic", result.kappa)
        if style.costs is not None:
            cost = result.total_cost(style.costs)
            yield "Total cost", _line("Total Cost", cost)
            yield "Average cost", _line("Average Cost", cost / result.total)
        if style.information:
            yield from _information_lines(result)
    else:
        yield "Correlation", _line("Correlation coefficient", result.correlation_coefficient)
    yield "MAE", _line("Mean absolute error", result.mean_absolute_error)
    yield "RMSE", _line("Root mean squared error", result.root_mean_squared_error)
    if has_priors:
        yield "RAE", _line("Relative absolute error", result.relative_absolute_error, " %")
        yield "RRSE", _line("Root relative squared error", result.root_relative_squared_error, " %")
    if nominal and ("Coverage" in style.metrics or "Region size" in style.metrics):
        covered, size = result.coverage
        yield "Coverage", _line("Coverage of cases (0.95 level)", covered, " %")
        if has_priors:
            yield "Region size", _line("Mean rel. region size (0.95 level)", size, " %")


def _information_lines(result: Figures) -> Iterator[tuple[str, str]]:
    totals, means = result.information, result.mean_information
    yield "KB relative", _line("K&B Relative Info Score", means.kb_relative, " %")
    for metric, name, figure in (
        ("KB information", "K&B Information Score", "kb_score"),
        ("Complexity 0", "Class complexity | order 0", "prior_bits"),
        ("Complexity scheme", "Class complexity | scheme", "scheme_bits"),
        ("Complexity improvement", "Complexity improvement     (Sf)", "bits_saved"),
    ):
        mean = aligned(getattr(means, figure), 12, 4)
        yield metric, _line(name, getattr(totals, figure), f" bits{mean} bits/instance")


def _line(name: str, value: float, unit: str = "") -> str:
    return f"{name:35}{aligned(value, 12, 4)}{unit}"


def _count_line(name: str, count: float, percent: float) -> str:
    return _line(name, count, f"     {aligned(percent, 12, 4)} %")


def class_table_text(result: Figures, style: ReportStyle) -> str:
    """Return the table of ``Evaluation.toClassDetailsString``."""

    def row(start: str, cells: Sequence[str], end: str) -> str:
        shown = zip(cells, _CLASS_COLUMNS, strict=True)
        middle = "".join(cell.ljust(n) for cell, (name, _, n) in shown if name in style.metrics)
        return f"{start:17}{middle}{end}\n"

    def numbers(figures: Sequence[float]) -> list[str]:
        cells = ["?" if math.isnan(value) else fixed(value, 3) for value in figures]
        return cells if style.curve_areas else [*cells[:-2], "?", "?"]

    return "".join(
        [
            "=== Detailed Accuracy By Class ===\n\n",
            row("", [heading for _, heading, _ in _CLASS_COLUMNS], "Class"),
            *(row("", numbers(figures), label) for label, figures in result.per_class.items()),
            row("Weighted Avg.", numbers(result.weighted_average), ""),
        ]
    )
