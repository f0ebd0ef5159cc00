"""What a subject supplies: its answers, and what to make of those that it does not give."""

from abc import ABC, abstractmethod
from typing import Any, Literal, NamedTuple

from pyweka_oner.core.data import Dataset
from pyweka_oner.core.folds import cross_validation_splits, percentage_splits
from pyweka_oner.core.splits import Splits
from pyweka_oner.harness.answers import Answer
from pyweka_oner.harness.cases import Input, Run


class Trial(NamedTuple):
    """One run, on data that both sides have agreed on.

    Attributes
    ----------
    given, reading
        The file as Weka got it, and the options with which we read it.
    release, weka
        Of the Weka to compare with, and its answer.
    """

    run: Run
    data: Dataset
    given: Input
    reading: dict[str, Any]
    release: str
    weka: Answer


class Subject(ABC):
    """Whatever is compared with Weka."""

    #: For the headline.
    name: str
    #: What it means if Weka states a fact and the subject does not.
    silence: Literal["a difference", "unchecked", "not offered"]
    is_older_weka = False

    @abstractmethod
    def answer(self, trial: Trial) -> Answer:
        """Do the run."""

    def reading(self, given: Input) -> Answer | None:
        """Return its own reading of the file, if it does not take ours."""
        return None

    def sides(self, release: str) -> tuple[str, str]:
        """Name Weka's side and this one, for a difference."""
        return "Weka", "yours"

    def diagnose(self, trial: Trial, *, raised: bool) -> list[str]:
        """After a difference or an exception, name the behaviours that the subject lacks."""
        return []


def splits_of(run: Run, data: Dataset) -> Splits:
    """Return Weka's division of the rows for cross-validation or a percentage split."""
    if run.test == "folds":
        return cross_validation_splits(data, int(run.size), run.seed)
    return percentage_splits(len(data), run.size, run.seed, preserve_order=False)
