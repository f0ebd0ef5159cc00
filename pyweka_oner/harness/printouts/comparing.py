"""Compare each printed part of a result with what a rerun gives, to the digits printed."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

import numpy as np

from pyweka_oner.arrays import Floats
from pyweka_oner.core.data import Dataset
from pyweka_oner.errors import DataError
from pyweka_oner.evaluation.confusion import ClassFigures
from pyweka_oner.evaluation.figures import Figures
from pyweka_oner.evaluation.matrices import margins_text, matrix_text
from pyweka_oner.evaluation.report import METRICS, ReportStyle, summary_text
from pyweka_oner.evaluation.row_errors import cumulative_margins
from pyweka_oner.harness.printouts.lines import (
    COLUMNS,
    Line,
    read_lines,
    single_spaced,
    with_points,
)
from pyweka_oner.harness.printouts.listings import wrong_rows
from pyweka_oner.harness.printouts.names import has_number
from pyweka_oner.harness.printouts.printout import Section
from pyweka_oner.harness.printouts.reruns import Rerun
from pyweka_oner.harness.verdicts.comparison import Difference
from pyweka_oner.java.numbers import fixed, java_double, rounded

_AVERAGE = "Weighted Avg."
_ABSENT = "no such line"


def unchecked(what: object, why: str) -> Difference:
    """Return the failure of something that could not be compared."""
    return Difference("not checked", "", f"not checked: {what}: {why}")


def size_differences(sizes: Sequence[Line], data: Dataset) -> Iterator[Difference]:
    """Compare the Explorer's counts of instances and attributes."""
    counts = {"Instances": len(data), "Attributes": len(data.attributes)}
    for line in sizes:
        name, count = line.groups
        if count != str(counts[name]):
            yield Difference("data", "", f"{name}, line {line.number}", count, str(counts[name]))


def model_difference(title: str, printed: Sequence[Line], text: str) -> Difference | None:
    """Compare a model line by line. A caption without numbers may follow it."""
    ours = _in_label_order(read_lines(text))
    theirs = _in_label_order(printed)
    for line, expected in zip(theirs, ours, strict=False):
        if line.text != expected.text != _respelt(line.text):
            return Difference(title, "rule", f"line {line.number}", line.text, expected.text)
    if missing := ours[len(theirs) :]:
        return Difference(title, "rule", "its end", _ABSENT, missing[0].text)
    if extra := [line for line in theirs[len(ours) :] if has_number(line) or " ->" in line.text]:
        return Difference(title, "rule", f"line {extra[0].number}", extra[0].text, _ABSENT)
    return None


def _in_label_order(model: Sequence[Line]) -> list[Line]:
    """Sort the branches of each nominal rule, whose order says nothing."""

    def is_nominal_branch(line: Line) -> bool:
        return " -> " in line.text and not line.text.startswith(("< ", ">= "))

    is_fallback = [line.text for line in model[:2]] == ["OneR", "===="]
    ordered: list[Line] = []
    for are_branches, lines in groupby(model[2 * is_fallback :], is_nominal_branch):
        ordered += sorted(lines, key=attrgetter("text" if are_branches else "number"))
    return ordered


def has_extra_digits(model: Sequence[Line]) -> bool:
    """Tell whether a model has a number that a later Java would print shorter."""
    return any(_respelt(line.text) != line.text for line in model)


def _respelt(text: str) -> str:
    """Respell a cut or mean in scientific notation, whose digits depend on Java's release."""
    number = r"(?:(?<=^< )|(?<=^>= )|(?<=class value: ))-?\d\.\d+E-?\d+"
    return re.sub(number, lambda match: java_double(float(match[0])), text)


def section_differences(
    section: Section, rerun: Rerun, costs: Sequence[Line]
) -> Iterator[Difference]:
    """Yield a difference for every line of an evaluation that is not ours."""
    title = section.title or "evaluation"
    if section.is_empty:
        yield unchecked(title, "it has no figure that can be read")
    if (section.table or section.matrix or section.margins) and not rerun.data.target.has_labels:
        yield Difference(title, "figures", "class", "nominal", rerun.data.target.kind)
        return
    parts = {
        "figures": _wrong_figures(section, rerun, costs),
        "matrix": _wrong_matrix_rows(section.matrix, rerun.figures),
        "accuracy by class": _wrong_table_rows(section.table, rerun),
        "predictions": wrong_rows(section.listing, rerun),
        "margins": _wrong_margins(section.margins, rerun.figures),
    }
    for part, wrong in parts.items():
        for line, ours in wrong:
            if ours is None:
                yield unchecked(line, "this run has no such line")
            else:
                yield Difference(title, part, f"line {line.number}", line.text, ours)


#: The printed lines that differ, each with our line, if we have one.
Wrong = Iterator[tuple[Line, str | None]]


def _wrong_figures(section: Section, rerun: Rerun, costs: Sequence[Line]) -> Wrong:
    if not section.figures:
        return
    style = ReportStyle(METRICS, information=True, costs=_cost_matrix(costs))
    ours = {line.groups[0]: line.text for line in read_lines(summary_text(rerun.figures, style))}
    for name, line in section.figures.items():
        expected = ours.get(with_points(name))
        if name.startswith("K&B Relative") and expected:
            older = f"{name} {rounded(rerun.older_figures.kb_relative, 4)} %"
            expected = older if with_points(line.text) == older else expected
        if with_points(line.text) != expected:
            yield line, expected


def _cost_matrix(lines: Sequence[Line]) -> Floats | None:
    try:
        rows = [list(map(float, with_points(line.text).split())) for line in lines]
        return np.array(rows) if rows else None
    except ValueError:
        raise DataError(f"the cost matrix at line {lines[0].number} cannot be read") from None


def _wrong_matrix_rows(printed: Sequence[Line], figures: Figures) -> Wrong:
    if not printed:
        return
    text = matrix_text(figures.confusion_matrix, figures.target.labels)
    ours = {line.groups[1]: line for line in read_lines(text) if line.kind == "matrix"}
    for line in printed:
        row = ours.get(line.groups[1])
        if not row or (with_points(line.groups[0]), *line.groups[1:]) != row.groups:
            yield line, row.text if row else None


def _wrong_table_rows(printed: Sequence[Line], rerun: Rerun) -> Wrong:
    """A table is wholly of the present definitions, or wholly of the older."""
    if printed and (wrong := list(_wrong_cells(printed, rerun.figures))):
        yield from min(wrong, list(_wrong_cells(printed, rerun.older_figures)), key=len)


def _wrong_cells(printed: Sequence[Line], figures: Figures) -> Wrong:
    heading, *rows = printed
    columns = [COLUMNS.index(name) for name in re.findall("|".join(COLUMNS), heading.text)]
    by_label = {single_spaced(label): row for label, row in figures.per_class.items()}
    for line in rows:
        words = line.text.removeprefix(_AVERAGE).split()
        cells, label = words[: len(columns)], " ".join(words[len(columns) :])
        is_average = line.text.startswith(_AVERAGE) and not label
        row = figures.weighted_average if is_average else by_label.get(label)
        if row is None or len(cells) < len(columns):
            yield line, None
        elif not all(_shows(cell, row, at) for cell, at in zip(cells, columns, strict=True)):
            ours = " ".join("?" if math.isnan(row[at]) else fixed(row[at], 3) for at in columns)
            yield line, f"{_AVERAGE} {ours}" if is_average else f"{ours} {label}"


def _shows(cell: str, row: ClassFigures, column: int) -> bool:
    value = row[column]
    if cell in ("?", "NaN"):
        # With -no-predictions, Weka computes no areas.
        return math.isnan(value) or COLUMNS[column].endswith("Area")
    return not math.isnan(value) and with_points(cell) in (fixed(value, 3), rounded(value, 3))


def _wrong_margins(printed: Sequence[Line], figures: Figures) -> Wrong:
    if not printed:
        return
    text = margins_text(cumulative_margins(figures.predictions.labelled), figures.total)
    ours = iter(single_spaced(text).splitlines())
    for line in printed:
        if with_points(line.text) != (expected := next(ours, None)):
            yield line, expected
