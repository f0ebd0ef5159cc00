"""The results of an experiment: every fold's figures, and the ways to show and save them."""

from collections import namedtuple
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from pyweka_oner.core.data import listed
from pyweka_oner.errors import DataError
from pyweka_oner.experiments.comparison import Cell, Comparison, compare
from pyweka_oner.experiments.measures import (
    CORRECT,
    PERCENT_CORRECT,
    TEST_ROWS,
    TRAINING_ROWS,
    spelled,
)
from pyweka_oner.experiments.resultfiles import Entry, SchemeKey, write_results
from pyweka_oner.experiments.runs import Design
from pyweka_oner.experiments.scores import Scores
from pyweka_oner.io.files import FilePath, write_text
from pyweka_oner.text.html import html_block
from pyweka_oner.text.tables import check_style, csv_text
lazy from pyweka_oner.io.frames.writer import records_to_frame

#: The measures that every experiment takes, and their names in `Experiment.folds`.
ALWAYS_TAKEN = {
    TRAINING_ROWS: "training_rows",
    TEST_ROWS: "test_rows",
    CORRECT: "correct",
    PERCENT_CORRECT: "percent_correct",
}
MOST_DECIMALS = 17


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Experiment:
    """What `experiment` found. Print it for a table of each measure.

    ``result[dataset, learner, measure]`` is a cell with a ``mean``, ``std``, ``p_value`` and
    ``mark``. Without the measure, it is the first that suits the data set.

    Attributes
    ----------
    datasets, learners, measures
        The names of the rows, the columns and the tables.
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

    measures: tuple[str, ...]
    design: Design
    alpha: float
    scores: Mapping[tuple[str, str], Scores]
    refusals: Mapping[tuple[str, str], str]
    #: What a result file calls each data set and each learner.
    relations: Mapping[str, str]
    schemes: Mapping[str, SchemeKey]

    @property
    def datasets(self) -> tuple[str, ...]:
        return tuple(self.relations)

    @property
    def learners(self) -> tuple[str, ...]:
        return tuple(self.schemes)

    def __getitem__(self, key: tuple[str, str] | tuple[str, str, str]) -> Cell:
        pair = key[:2]
        if pair not in self.scores:
            raise KeyError(
                self.refusals.get(pair)
                or f"give one of {listed(self.datasets)} and one of {listed(self.learners)}"
            )
        taken = self.scores[pair].columns
        for measure in spelled(key[2:]) or self.measures:
            if measure in taken:
                return self._compared(*pair, measure)[0]
        raise KeyError(f"{pair[1]} on {pair[0]} has only the measures {listed(taken)}")

    def only(self, *measures: str) -> Self:
        """Return the same results, showing only some of their measures.

        Parameters
        ----------
        measures
            Names of measures that were taken.

        Returns
        -------
        Experiment

        Examples
        --------
        >>> import pyweka_oner as pw
        >>> result = pw.experiment(pw.load_dataset("iris"), runs=1, measures="all")
        >>> result.only("kappa_statistic").measures
        ('Kappa_statistic',)
        """
        names = spelled(measures)
        taken = dict.fromkeys(name for scores in self.scores.values() for name in scores.columns)
        if not names or any(name not in taken for name in names):
            raise DataError(f"choose among the measures that were taken: {listed(taken)}")
        return replace(self, measures=names)

    def comparisons(self) -> list[Comparison]:
        """Return the table of each measure, without the data sets that it does not suit."""
        return list(map(self._comparison, self.measures))

    def table(self, style: str = "text", *, decimals: int = 2) -> str:
        """Return a table for each measure.

        Parameters
        ----------
        style
            "text", "markdown" or "latex".
        decimals
            Of each mean and standard deviation.

        Returns
        -------
        str
        """
        check_style(style)
        check_decimals(decimals)
        return "\n".join(each.text(style, decimals) for each in self.comparisons())

    @property
    def folds(self) -> list[Any]:
        """A named tuple for each data set, learner, run and fold, with measures in lower case."""
        names = ALWAYS_TAKEN | {m: m.lower() for m in self.measures if m not in ALWAYS_TAKEN}
        fold = namedtuple("Fold", ["dataset", "learner", "run", "fold", *names.values()])  # type: ignore[misc]
        folds = []
        for pair, scores in self.scores.items():
            training_rows, *figures = (scores[name] for name in names)
            columns = [column.tolist() for column in (training_rows.astype(int), *figures)]
            for numbers, *row in zip(self.design.numbers(), *columns, strict=True):
                folds.append(fold._make([*pair, *numbers, *row]))
        return folds

    def to_frame(self, library: str = "pandas") -> Any:
        """Return ``folds`` as a frame.

        Parameters
        ----------
        library
            "pandas", "polars" or "pyarrow".

        Returns
        -------
        frame
        """
        folds = self.folds
        return records_to_frame(folds[0]._fields, folds, library)

    def write_csv(self, path: FilePath) -> None:
        """Write ``folds`` to an ordinary CSV file.

        Parameters
        ----------
        path
            The file to write.
        """
        folds = self.folds
        write_text(path, csv_text([folds[0]._fields, *folds]))

    def write_results(self, path: FilePath) -> None:
        """Write a result file of Weka's Experimenter.

        Measures that were not taken are missing in it; ``measures="all"`` fills every column.

        Parameters
        ----------
        path
            Its ending, ``.arff`` or ``.csv``, decides the format.
        """
        numbers = self.design.numbers()
        entries = [
            Entry(relation, scheme, numbers, self.scores[dataset, learner])
            for learner, scheme in self.schemes.items()
            for dataset, relation in self.relations.items()
            if (dataset, learner) in self.scores
        ]
        write_results(path, entries, has_folds=self.design.split is None)

    def _comparison(self, measure: str) -> Comparison:
        compared = {pair: self._compared(*pair, measure) for pair in self.scores}
        suited = {pair[0] for pair, scores in self.scores.items() if measure in scores.columns}
        unsuited = {dataset for dataset, _ in self.scores} - suited
        return Comparison(
            measure,
            tuple(dataset for dataset in self.datasets if dataset not in unsuited),
            self.learners,
            self.design,
            self.alpha,
            cells={pair: cell for pair, (cell, _) in compared.items()},
            sizes={pair: size for pair, (_, size) in compared.items()},
        )

    def _compared(self, dataset: str, learner: str, measure: str) -> tuple[Cell, int]:
        first = self.learners[0]
        base = None if learner == first else self.scores.get((dataset, first))
        return compare(self.scores[dataset, learner], base, measure, self.alpha)

    def __str__(self) -> str:
        return self.table()

    def __repr__(self) -> str:
        return f"<Experiment: {listed(self.learners)} on {listed(self.datasets)}>"

    def _repr_html_(self) -> str:
        return html_block(*(each.html() for each in self.comparisons()))


def check_decimals(decimals: int) -> None:
    """Refuse more decimals than a double has."""
    if decimals not in range(MOST_DECIMALS + 1):
        raise DataError(f"decimals= (--decimals) must be 0 to {MOST_DECIMALS}, not {decimals!r}")
