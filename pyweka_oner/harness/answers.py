"""The form in which Weka and this package both answer, so that one comparison serves for all."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats
from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.data import Dataset
from pyweka_oner.harness.cases import Input, Run

#: In the order in which one leads to the next, so that the first to differ is the cause.
CHECKS = ("data", "folds", "scores", "cuts", "rule", "predictions", "figures", "report")


@dataclass
class Answer:
    """What one side makes of a file, or of a run on it.

    Attributes
    ----------
    facts
        For each check, the value at each place: text, a number or an array of numbers.
    refusal
        The message, if there are no facts.
    known
        The known differences that Weka showed, and was steered round to give these facts.
    spoilt_columns
        In Weka's reading: the columns with Infinity beside missing values.
    """

    facts: dict[str, dict[str, Any]] = field(default_factory=dict)
    refusal: str | None = None
    known: list[str] = field(default_factory=list)
    spoilt_columns: list[str] = field(default_factory=list)

    def add(self, check: str, place: str, value: Any) -> None:
        """Add one fact."""
        self.facts.setdefault(check, {})[place] = value

    def add_data(
        self, relation: str, attributes: Sequence[Attribute], target: int, weights: Floats
    ) -> None:
        """Add the facts of a data set, other than its columns."""
        self.add("data", "attributes", "\n".join(map(_declaration, attributes)))
        self.add("data", "class", attributes[target].name)
        self.add("data", "relation", relation)
        self.add("data", "number of rows", len(weights))
        self.add("data", "weights", weights)

    def add_column(self, name: str, values: Floats) -> None:
        """Add a column as Weka holds it, with label codes as numbers."""
        self.add("data", column_place(name), values)

    def add_split(self, place: str, training: NDArray[Any], test: NDArray[Any]) -> None:
        """Add which rows, counted from zero, train and test a model."""
        order = hashlib.sha256(training.astype("<i8").tobytes()).hexdigest()[:8]
        self.add("folds", f"{place}, test rows", test + 1)
        self.add("folds", f"{place}, digest of the training order", order)

    def add_predictions(
        self, rows: NDArray[Any], size: int, predicted: NDArray[Any], distributions: Floats | None
    ) -> None:
        """Add what was predicted for some of ``size`` rows; the others get NaN."""
        for place, values in ("prediction", predicted), ("distribution", distributions):
            if values is not None:
                by_row = np.full((size, *values.shape[1:]), np.nan)
                by_row[rows] = values
                self.add("predictions", place, by_row)


class Versions(NamedTuple):
    """What gave Weka's answers."""

    weka: str
    java: str

    def __str__(self) -> str:
        return f"Weka {self.weka} on Java {self.java}"


class Oracle(Protocol):
    """A source of Weka's answers: Weka itself, or a recording."""

    @property
    def versions(self) -> Versions:
        """The releases of Weka and Java."""

    def ask(self, given: Input, run: Run | None, ours: Dataset | None) -> Answer:
        """Return Weka's answer for a run or, with None, its reading of the file.

        ``ours`` is used only for an input marked ``our_reading``.
        """


def column_place(name: str) -> str:
    """Name a column."""
    return f"column {name!r}"


def split_places(run: Run) -> list[str]:
    """Name the models that a run trains."""
    if run.test == "folds":
        return [f"fold {number}" for number in range(1, int(run.size) + 1)]
    return ["training split" if run.test == "split" else "all rows"]


def mask_timings(text: str) -> str:
    """Hide the one part of a report that varies from run to run."""
    return re.sub(r"(?m)^(Time taken to [a-z -]+: )[0-9.]+( seconds)$", r"\1_\2", text)


def _declaration(attribute: Attribute) -> str:
    details = list(attribute.labels) or attribute.date_format or ""
    weight = "" if attribute.weight == 1 else f" weight {attribute.weight!r}"
    return f"{attribute.name!r} {attribute.kind} {details}".rstrip() + weight
