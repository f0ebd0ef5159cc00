"""The table that sets our figures beside Holte's."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from pyweka_oner.java.numbers import fixed
from pyweka_oner.text.tables import captioned, table_text

if TYPE_CHECKING:
    from pyweka_oner.experiments.holte.sets import Published
    from pyweka_oner.experiments.holte.study import Replication

_TITLE = "Percent correct: mean of 25 random splits, training on two thirds"
_HEADING = ("Data set", "Rows", "Baseline", "C4", "1R", "Ours", "Std. error", "Ours - 1R")


def study_text(results: Mapping[Published, Replication | None], style: str) -> str:
    """Return a line for each set, the means of those that are present, and notes."""
    present = [ours for ours in results.values() if ours]
    rows = [_HEADING, *map(_line, results, results.values()), _means(present)]
    notes = ["Baseline, C4 and 1R are Holte's figures, taken second-hand. His splits are unknown."]
    notes += [
        f"{ours.published.code} had {ours.published.rows} rows in his study, a version now lost."
        for ours in present
        if ours.rows != ours.published.rows
    ]
    if absent := [his.code for his, ours in results.items() if not ours]:
        notes.append(f"Absent: {', '.join(absent)}. Add them with --data DIR or --download.")
    return captioned(_TITLE, table_text(rows, style, footer=1), notes, style)


def _line(his: Published, ours: Replication | None) -> list[str]:
    figures = [fixed(figure, 1) for figure in (his.baseline, his.c4, his.one_r)]
    line = [f"{his.code} {his.subject}", str(ours.rows if ours else his.rows), *figures]
    if ours is None:
        return [*line, "absent", "", ""]
    return [*line, fixed(ours.accuracy, 2), fixed(ours.standard_error, 2), _signed(ours.difference)]


def _means(present: Sequence[Replication]) -> list[str]:
    lines = [
        (ours.published.baseline, ours.published.c4, ours.published.one_r, ours.accuracy)
        for ours in present
    ]
    *his, accuracy = np.mean(lines, axis=0).tolist()
    figures = [*(fixed(figure, 1) for figure in his), fixed(accuracy, 2)]
    return [f"Mean of {len(present)}", "", *figures, "", _signed(accuracy - his[-1])]


def _signed(value: float) -> str:
    return ("-" if value < 0 else "+") + fixed(abs(value), 2)
