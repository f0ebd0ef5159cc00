"""The results of an experiment: every fold, and the table that compares the learners."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from pyweka_oner.core.data import listed
from pyweka_oner.errors import DataError
from pyweka_oner.experiments.comparison import comparison_text
from pyweka_oner.experiments.runs import Design, FoldScores
from pyweka_oner.experiments.significance import corrected_p_value, summarise
from pyweka_oner.io.files import FilePath, write_text
from pyweka_oner.io.frames.writer import import_library
from pyweka_oner.java.arithmetic import divide, ordered_sum
from pyweka_oner.text.tables import STYLES, csv_text


class Cell(NamedTuple):
    """One learner's percent correct on one data set, and its test against the first learner.

    ``mark`` is ``"v"`` for significantly higher, ``"*"`` for significantly lower, else empty.
    ``p_value`` is None where there is nothing to test against.
    """

    mean: float
    std: float
    p_value: float | None
    mark: str


class Fold(NamedTuple):
    """One learner's result on one fold. Runs and folds are numbered from 1."""

    dataset: str
    learner: str
    run: int
    fold: int
    training_rows: int
    test_rows: float
    correct: float
    percent_correct: float


@dataclass(frozen=True, eq=False, repr=False)
class Experiment:
    """What `experiment` found. Print it for the table, or index it by data set and learner.

    Attributes
    ----------
    datasets, learners
        The names of the table's rows and columns.
    refusals
        Why a pair of data set and learner has no result.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> result = pw.experiment(pw.load_dataset("iris"))
    >>> cell = result["iris", "ZeroR"]
    >>> round(cell.mean, 2), cell.mark
    (33.33, '*')
    >>> len(result.folds)
    200
    """

    datasets: tuple[str, ...]
    learners: tuple[str, ...]
    design: Design
    alpha: float
    scores: Mapping[tuple[str, str], FoldScores]
    refusals: Mapping[tuple[str, str], str]

    def __getitem__(self, key: tuple[str, str]) -> Cell:
        if key not in self.scores:
            raise KeyError(
                self.refusals.get(key)
                or f"give one of {listed(self.datasets)} and one of {listed(self.learners)}"
            )
        own, base = self.scores[key], self.scores.get((key[0], self.learners[0]))
        _, mean, std = summarise(own.percent_correct)
        if base is None or base is own:
            return Cell(mean, std, None, "")
        ratio = divide(ordered_sum(base.test_rows), ordered_sum(base.training_rows))
        p_value = corrected_p_value(base.percent_correct - own.percent_correct, ratio)
        mark = "*" if summarise(base.percent_correct).mean > mean else "v"
        return Cell(mean, std, p_value, mark if p_value <= self.alpha else "")

    @property
    def folds(self) -> list[Fold]:
        """Every fold's result, by data set, learner, run and fold."""
        folds, per_run = [], self.design.folds or 1
        for names, scores in self.scores.items():
            columns = [column.tolist() for column in (*scores, scores.percent_correct)]
            for index, figures in enumerate(zip(*columns, strict=True)):
                folds.append(Fold(*names, index // per_run + 1, index % per_run + 1, *figures))
        return folds

    def to_frame(self, library: str = "pandas") -> Any:
        """Return ``folds`` as a frame of ``"pandas"``, ``"polars"`` or ``"pyarrow"``."""
        import narwhals

        columns = dict(zip(Fold._fields, map(list, zip(*self.folds, strict=True)), strict=True))
        return narwhals.from_dict(columns, backend=import_library(library)).to_native()

    def write_csv(self, path: FilePath) -> None:
        """Write ``folds`` to a CSV file."""
        write_text(path, csv_text([Fold._fields, *self.folds]))

    def table(self, style: str = "text") -> str:
        """Return the comparison as ``"text"``, ``"markdown"`` or ``"latex"``."""
        if style not in STYLES:
            raise DataError(f"the style must be one of {listed(STYLES)}, not {style!r}")
        return comparison_text(self, style)

    def __str__(self) -> str:
        return self.table()

    def __repr__(self) -> str:
        return f"<Experiment: {listed(self.learners)} on {listed(self.datasets)}>"
