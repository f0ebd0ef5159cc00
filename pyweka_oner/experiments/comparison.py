"""The table that compares the learners of an experiment."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from pyweka_oner.java.numbers import fixed, rounded
from pyweka_oner.text.tables import captioned, table_text

if TYPE_CHECKING:
    from pyweka_oner.experiments.results import Cell, Experiment


def comparison_text(result: Experiment, style: str) -> str:
    """Return the table, between a line on the design and a key to the marks."""
    columns = [
        [
            result[name, learner] if (name, learner) in result.scores else None
            for name in result.datasets
        ]
        for learner in result.learners
    ]
    texts = [
        [learner, *_column(cells, marked=index > 0)]
        for index, (learner, cells) in enumerate(zip(result.learners, columns, strict=True))
    ]
    rows = [list(row) for row in zip(["Data set", *result.datasets], *texts, strict=True)]
    compared = len(columns) > 1
    if compared:
        rows.append(["Wins / ties / losses", "", *map(_tally, columns[1:])])
    table = table_text(rows, style, footer=int(compared))
    return captioned(_title(result), table, _key(result) if compared else [], style)


def _title(result: Experiment) -> str:
    design = result.design
    runs = f"{design.runs} run{'s' * (design.runs > 1)}"
    each = f"a random {design.split:g}% split" if design.split else f"{design.folds} folds"
    return f"Percent correct: mean (standard deviation) over {runs} of {each}"


def _key(result: Experiment) -> list[str]:
    return [
        f"Significantly higher (v) or lower (*) than {result.learners[0]}",
        f"by the corrected paired t-test, two-sided, at {result.alpha:g}",
    ]


def _column(cells: list[Cell | None], marked: bool) -> list[str]:
    """Write the cells so that their decimal points line up."""
    spreads = [f"({_figure(cell.std)})" if cell else "" for cell in cells]
    width = max(map(len, spreads))
    return [
        (f"{_figure(cell.mean)} {spread:>{width}}" if cell else "no result")
        + (f" {cell.mark if cell else '':1}" if marked else "")
        for cell, spread in zip(cells, spreads, strict=True)
    ]


def _figure(value: float) -> str:
    # ResultMatrix.doubleToString rounds as Utils.doubleToString does, then restores the zeros.
    return "?" if math.isnan(value) else fixed(float(rounded(value, 2)), 2)


def _tally(cells: list[Cell | None]) -> str:
    marks = [cell.mark for cell in cells if cell and cell.p_value is not None]
    return " / ".join(str(marks.count(mark)) for mark in ("v", "", "*"))
