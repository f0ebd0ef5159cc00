"""One measure of several learners, each tested against the first, and the table that shows it."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pyweka_oner.experiments.measures import TEST_ROWS, TRAINING_ROWS, better_of
from pyweka_oner.experiments.runs import Design
from pyweka_oner.experiments.scores import Scores
from pyweka_oner.experiments.significance import corrected_p_value, summarise
from pyweka_oner.java.arithmetic import divide, ordered_sum
from pyweka_oner.java.numbers import fixed, rounded
from pyweka_oner.text.html import html_table
from pyweka_oner.text.tables import captioned, table_text

_LONGEST_HEADING = 30


class Cell(NamedTuple):
    """One learner's measure on one data set, and its test against the first learner.

    ``mark`` is ``"v"`` for significantly higher, ``"*"`` for significantly lower, else empty.
    ``p_value`` is None where there is nothing to test against.
    """

    mean: float
    std: float
    p_value: float | None
    mark: str


def compare(own: Scores, base: Scores | None, measure: str, alpha: float) -> tuple[Cell, int]:
    """Test as ``PairedCorrectedTTester`` does. Also return how many folds the cell rests on."""
    values = own[measure]
    paired = ~np.isnan(values) & (base is not None and ~np.isnan(base[measure]))
    if base is None or not paired.any():
        size, mean, std = summarise(values)
        return Cell(mean, std, None, ""), size
    values, others = values[paired], base[measure][paired]
    size, mean, std = summarise(values)
    with np.errstate(all="ignore"):
        differences = others - values
    # Without this, 33.333333 from a file would be "significantly lower" than 100 / 3.
    differences[np.abs(differences) <= max(own.rounding, base.rounding)] = 0
    ratio = divide(ordered_sum(base[TEST_ROWS]), ordered_sum(base[TRAINING_ROWS]))
    p_value = corrected_p_value(differences, ratio)
    mark = "*" if summarise(others).mean > mean else "v"
    return Cell(mean, std, p_value, mark if p_value <= alpha else ""), size


@dataclass(frozen=True, eq=False)
class Comparison:
    """The table of one measure. ``cells`` and ``sizes`` are keyed by data set and learner."""

    measure: str
    datasets: tuple[str, ...]
    learners: tuple[str, ...]
    design: Design
    alpha: float
    cells: Mapping[tuple[str, str], Cell]
    sizes: Mapping[tuple[str, str], int]

    @property
    def name(self) -> str:
        """The measure in words."""
        return self.measure.replace("_", " ")

    @property
    def lower_is_better(self) -> bool:
        """Whether the measure is a kind of error."""
        return better_of(self.measure) == "lower"

    def text(self, style: str, decimals: int) -> str:
        """Return the table, between a line on the design and a key to the marks."""
        table = table_text(self._rows(decimals), style, footer=int(len(self.learners) > 1))
        return captioned(self._title(), table, self._notes(), style)

    def html(self) -> str:
        """Return the same for a notebook."""
        heading, *rows = self._rows(decimals=2)
        return html_table(". ".join([self._title(), " ".join(self._notes())]), heading, rows)

    def _title(self) -> str:
        name = self.name + ", lower is better" * self.lower_is_better
        return f"{name}: mean (standard deviation) over {self.design}"

    def _rows(self, decimals: int) -> list[list[str]]:
        columns = [
            [self.cells.get((dataset, learner)) for dataset in self.datasets]
            for learner in self.learners
        ]
        texts = [
            [self._heading(learner), *_column(cells, decimals, marked=index > 0)]
            for index, (learner, cells) in enumerate(zip(self.learners, columns, strict=True))
        ]
        rows = [list(row) for row in zip(["Data set", *self.datasets], *texts, strict=True)]
        if len(columns) > 1:
            title = "Wins / ties / losses" if better_of(self.measure) else "Higher / same / lower"
            rows.append([title, "", *map(self._tally, columns[1:])])
        return rows

    def _heading(self, learner: str) -> str:
        """Shorten a long name to its number and first word. A note then gives it in full."""
        word = re.match(r"[\w.]+", learner)
        if len(learner) <= _LONGEST_HEADING or not word:
            return learner
        return f"({self.learners.index(learner) + 1}) {word[0]}"

    def _tally(self, cells: list[Cell | None]) -> str:
        marks = [cell.mark for cell in cells if cell and cell.p_value is not None]
        order = ("*", "", "v") if self.lower_is_better else ("v", "", "*")
        return " / ".join(str(marks.count(mark)) for mark in order)

    def _notes(self) -> list[str]:
        notes, folds = [], len(self.design.numbers())
        if len(self.learners) > 1:
            notes += [
                f"Significantly higher (v) or lower (*) than {self.learners[0]}",
                f"by the corrected paired t-test, two-sided, at {self.alpha:g}",
            ]
        if partial := {key: size for key, size in self.sizes.items() if 0 < size < folds}:
            (dataset, learner), fewest = min(partial.items(), key=lambda item: item[1])
            notes += [
                "Folds where a learner's figure, or the first's, is undefined are left out:",
                f"{learner} on {dataset} keeps the fewest, {fewest} of {folds}",
            ]
        headings = {self._heading(learner): learner for learner in self.learners}
        return notes + [f"{short}: {name}" for short, name in headings.items() if short != name]


def _column(cells: list[Cell | None], decimals: int, marked: bool) -> list[str]:
    """Write the cells so that their decimal points line up."""
    spreads = [f"({figure_text(cell.std, decimals)})" if cell else "" for cell in cells]
    width = max(map(len, spreads))
    return [
        (f"{figure_text(cell.mean, decimals)} {spread:>{width}}" if cell else "no result")
        + (f" {cell.mark if cell else '':1}" if marked else "")
        for cell, spread in zip(cells, spreads, strict=True)
    ]


def figure_text(value: float, decimals: int) -> str:
    """Write a figure as the tester's table does."""
    # ResultMatrix.doubleToString rounds as Utils.doubleToString does, then restores the zeros.
    return "?" if math.isnan(value) else fixed(float(rounded(value, decimals)), decimals)
