"""Run an entry of Weka's Experimenter again, on the file that has its relation name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pyweka_oner.arrays import Floats
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.folds import percentage_splits
from pyweka_oner.core.splits import Splits
from pyweka_oner.errors import DataError
from pyweka_oner.experiments.measures import ALL, Measure
from pyweka_oner.experiments.runs import Design
from pyweka_oner.experiments.scores import Scores, Scoring, chosen_measures, positive_label
from pyweka_oner.harness.cases import Plan, find_files
from pyweka_oner.harness.printouts.preparing import Prepared, replays
from pyweka_oner.harness.printouts.weka_figures import OlderFigures, WekaFigures
from pyweka_oner.io.arff.weka_text import PLACES
from pyweka_oner.io.reading import read
from pyweka_oner.java.numbers import rounded
from pyweka_oner.java.quoting import ESCAPES
from pyweka_oner.protocols.learner import Learner
from pyweka_oner.protocols.model import Model
from pyweka_oner.protocols.relation import filter_history

#: The tester cuts a name to the width of its column, which by default is 25.
_CUT_WIDTH = 24
_KB_RELATIVE = "KB_relative_information"


@dataclass(frozen=True)
class SplitInOrder(Design):
    """The Experimenter's percentage split with the order preserved, the same in every run."""

    def __str__(self) -> str:
        return f"{super().__str__().replace('random ', '')} in order"

    def splits(self, data: Dataset, run: int) -> Splits:
        assert self.split
        return percentage_splits(len(data), self.split, run, preserve_order=True)


class Task(NamedTuple):
    """What to measure. ``is_older`` asks for the definitions of releases before 3.8.2."""

    learner: Learner[Model]
    data: Dataset
    design: Design
    runs: tuple[int, ...]
    measures: tuple[str, ...] = (ALL,)
    is_older: bool = False


class Experiments:
    """The data files of an experiment, and the figures that have been measured on them."""

    def __init__(self, paths: Sequence[Path], plan: Plan) -> None:
        self.paths, self.plan = paths, plan
        self.scores = cache(_scores)
        self.data_named = cache(self._data_named)

    @cached_property
    def _data(self) -> list[Dataset]:
        return [read(path, **self.plan.reading_of(path)) for path in find_files(self.paths)]

    def _data_named(self, relation: str) -> list[Dataset]:
        """Return the data sets that may be meant, made by replaying any filters in the name."""
        name = _unquoted(relation)
        found = [
            data
            for data in self._data
            for own in map(_unquoted, (data.relation, data.relation.translate(ESCAPES)))
            if own == name or (len(relation) >= _CUT_WIDTH and own.startswith(name))
        ]
        if found := list(dict.fromkeys(found)) or list(self._replayed(relation.replace("\\", ""))):
            return found
        raise DataError(f"no data file that was given has the relation name {relation!r}")

    def _replayed(self, relation: str) -> Iterator[Dataset]:
        for data in self._data:
            if relation.startswith(f"{data.relation}-weka.filters."):
                filters = filter_history(relation, data.relation).filters
                for prepared in replays(Prepared(data), filters, data.target.name):
                    yield prepared.data.with_target(-1)


def as_saved(scores: Scores) -> Scores:
    """Return the figures as a result file in ARFF holds them."""
    return Scores(
        {
            name: np.array([float(rounded(value, PLACES)) for value in column.tolist()])
            for name, column in scores.columns.items()
        }
    )


def _unquoted(name: str) -> str:
    """Drop the quotes and backslashes, of which each of Weka's steps adds more."""
    return "".join(name.replace("\\", "").replace("'", "").split())


def _scores(task: Task) -> Scores:
    data = task.learner.prepare(task.data)
    measures, label = chosen_measures(data, task.measures), positive_label(data, None)
    if task.is_older and _KB_RELATIVE in measures:
        measures[_KB_RELATIVE] = Measure(attrgetter("figures.kb_relative"), "higher")
    figures = OlderFigures[Floats] if task.is_older else WekaFigures[Floats]
    scoring = Scoring(data, task.learner.repeated_fits(data), measures, label, True, figures)
    runs = (scoring.score(task.design.splits(data, run)) for run in task.runs)
    return Scores.from_folds([*folds for folds in runs])
