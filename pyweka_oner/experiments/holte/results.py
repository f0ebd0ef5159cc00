"""Our figures beside Holte's, and the table that shows them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pyweka_oner.experiments.holte.sets import PUBLISHED, Published
from pyweka_oner.io.files import FilePath, write_text
from pyweka_oner.java.numbers import fixed
from pyweka_oner.text.html import html_block, html_table
from pyweka_oner.text.tables import captioned, check_style, csv_text, table_text

_TITLE = "Percent correct: mean of 25 random splits, training on two thirds"
CSV_HEADING = (
    *("code", "subject", "rows", "baseline", "c4", "one_r"),
    *("accuracy", "standard_error", "j48"),
)


class Replication(NamedTuple):
    """Our figures for one set, in percent. ``j48`` is NaN unless it was run."""

    published: Published
    rows: int
    accuracy: float
    standard_error: float
    j48: float = math.nan

    @property
    def difference(self) -> float:
        """Our accuracy less that of Holte's 1R."""
        return self.accuracy - self.published.one_r

    @property
    def tree(self) -> float:
        """The accuracy of J48 if it was run, and otherwise that of Holte's C4."""
        return self.published.c4 if math.isnan(self.j48) else self.j48


@dataclass(frozen=True, eq=False, repr=False)
class HolteStudy:
    """What `holte` found. Print it for the table.

    Attributes
    ----------
    sets
        The figures of each data set that was found, by Holte's code for it.
    has_j48
        Whether J48 was run, to stand in the place of C4.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> iris = pw.holte().sets["IR"]
    >>> round(iris.accuracy, 2), iris.published.one_r
    (93.36, 93.5)
    """

    sets: Mapping[str, Replication]
    has_j48: bool

    @property
    def absent(self) -> list[str]:
        """The codes of the data sets that were not found."""
        return [his.code for his in PUBLISHED if his.code not in self.sets]

    def table(self, style: str = "text") -> str:
        """Return our figures beside Holte's.

        Parameters
        ----------
        style
            "text", "markdown" or "latex".

        Returns
        -------
        str
        """
        check_style(style)
        return captioned(_TITLE, table_text(self._rows(), style, footer=1), self._notes(), style)

    def write_csv(self, path: FilePath) -> None:
        """Write a row for each set that was found, with every digit.

        Parameters
        ----------
        path
            The file to write.
        """
        rows = [
            (his.code, his.subject, rows, his.baseline, his.c4, his.one_r, *figures)
            for his, rows, *figures in self.sets.values()
        ]
        write_text(path, csv_text([CSV_HEADING, *rows]))

    def _rows(self) -> list[Sequence[str]]:
        tree = "J48" if self.has_j48 else "C4"
        heading = ("Data set", "Rows", "Baseline", tree, "1R", "Ours", "Std. error", "Ours - 1R")
        return [heading, *map(self._line, PUBLISHED), self._means()]

    def _line(self, his: Published) -> list[str]:
        name, ours = f"{his.code} {his.subject}", self.sets.get(his.code)
        baseline, one_r = fixed(his.baseline, 1), fixed(his.one_r, 1)
        if ours is None:
            tree = "" if self.has_j48 else fixed(his.c4, 1)
            return [name, str(his.rows), baseline, tree, one_r, "absent", "", ""]
        own = fixed(ours.accuracy, 2), fixed(ours.standard_error, 2), _signed(ours.difference)
        return [name, str(ours.rows), baseline, fixed(ours.tree, 1), one_r, *own]

    def _means(self) -> list[str]:
        lines = [
            (ours.published.baseline, ours.tree, ours.published.one_r, ours.accuracy)
            for ours in self.sets.values()
        ]
        *others, accuracy = np.mean(lines, axis=0).tolist()
        figures = [*(fixed(figure, 1) for figure in others), fixed(accuracy, 2)]
        return [f"Mean of {len(lines)}", "", *figures, "", _signed(accuracy - others[-1])]

    def _notes(self) -> list[str]:
        quoted = "Baseline and 1R" if self.has_j48 else "Baseline, C4 and 1R"
        notes = [f"{quoted} are Holte's figures, taken second-hand. His splits are unknown."]
        notes += ["J48 is real Weka's, on the same splits as ours."] * self.has_j48
        notes += [
            f"{code} had {ours.published.rows} rows in his study, a version now lost."
            for code, ours in self.sets.items()
            if ours.rows != ours.published.rows
        ]
        if self.absent:
            notes.append(
                f"Absent: {', '.join(self.absent)}. Add them with --data DIR or --download."
            )
        return notes

    def __str__(self) -> str:
        return self.table()

    def __repr__(self) -> str:
        return f"<HolteStudy: {len(self.sets)} of {len(PUBLISHED)} data sets>"

    def _repr_html_(self) -> str:
        heading, *rows = self._rows()
        return html_block(html_table(" ".join([f"{_TITLE}.", *self._notes()]), heading, rows))


def _signed(value: float) -> str:
    return ("-" if value < 0 else "+") + fixed(abs(value), 2)
