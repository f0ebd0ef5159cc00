"""The form in which Weka and every subject answer, so that one comparison serves for all."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats
from pyweka_oner.core.attribute import Attribute, as_doubles
from pyweka_oner.core.data import Dataset
from pyweka_oner.harness.cases import Input, Run
from pyweka_oner.java.dates import DEFAULT_PATTERN

#: In the order in which one leads to the next, so that the first to differ is the cause.
CHECKS = (
    "data",
    "filtered",
    "folds",
    "scores",
    "cuts",
    "rule",
    "predictions",
    "figures",
    "report",
)

#: Each figure's attribute in our Evaluation, and its method in Weka's.
_FIGURES = {
    "total": "numInstances",
    "unclassified": "unclassified",
    "mean_absolute_error": "meanAbsoluteError",
    "root_mean_squared_error": "rootMeanSquaredError",
    "relative_absolute_error": "relativeAbsoluteError",
    "root_relative_squared_error": "rootRelativeSquaredError",
}
NUMERIC_FIGURES = _FIGURES | {"correlation_coefficient": "correlationCoefficient"}
NOMINAL_FIGURES = _FIGURES | {
    "confusion_matrix": "confusionMatrix",
    "correct": "correct",
    "incorrect": "incorrect",
    "percent_correct": "pctCorrect",
    "percent_incorrect": "pctIncorrect",
    "kappa": "kappa",
}


class Table(NamedTuple):
    """A data set as Weka holds it, with label codes as numbers. It may have no class."""

    relation: str
    attributes: Sequence[Attribute]
    target: int | None
    weights: Floats
    columns: Sequence[Floats]

    @classmethod
    def of(cls, data: Dataset, *, has_class: bool = True) -> Table:
        """Describe one of our data sets."""
        return cls(
            data.relation,
            data.attributes,
            data.target_index if has_class else None,
            data.row_weights,
            [as_doubles(each, data.values(at)) for at, each in enumerate(data.attributes)],
        )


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
        The known differences that Weka showed. It was steered round them to give these facts,
        unless they are why it refused.
    spoilt_columns
        Columns on which Weka goes wrong and cannot be steered, so that it gives no facts.
    """

    facts: dict[str, dict[str, Any]] = field(default_factory=dict)
    refusal: str | None = None
    known: list[str] = field(default_factory=list)
    spoilt_columns: list[str] = field(default_factory=list)

    @classmethod
    def of_reading(cls, table: Table) -> Answer:
        """Give a table as the reading of a file."""
        answer = cls()
        answer.add_table("data", table)
        return answer

    def add(self, check: str, place: str, value: Any) -> None:
        """Add one fact."""
        self.facts.setdefault(check, {})[place] = value

    def add_table(self, check: str, table: Table, prefix: str = "") -> None:
        """Add the facts of a data set."""
        facts = {
            "attributes": "\n".join(map(_declaration, table.attributes)),
            "class": "" if table.target is None else table.attributes[table.target].name,
            "relation": table.relation,
            "number of rows": len(table.weights),
            "weights": table.weights,
        }
        for attribute, values in zip(table.attributes, table.columns, strict=True):
            facts[column_place(attribute.name)] = values
        for place, value in facts.items():
            self.add(check, prefix + place, value)

    def add_filtered(self, table: Table, prefix: str = "") -> None:
        """Add a filter's output. Only the cells of a string column count, not their codes."""
        attributes, columns = list(table.attributes), list(table.columns)
        for at, attribute in enumerate(table.attributes):
            if attribute.kind == "string":
                attributes[at], columns[at] = _with_sorted_strings(attribute, columns[at])
        self.add_table("filtered", table._replace(attributes=attributes, columns=columns), prefix)

    def add_split(self, place: str, training: NDArray[Any], test: NDArray[Any]) -> None:
        """Add which rows, counted from zero, train and test a model."""
        order = hashlib.sha256(training.astype("<i8").tobytes()).hexdigest()[:8]
        self.add("folds", f"{place}, test rows", test + 1)
        self.add("folds", f"{place}, digest of the training order", order)

    def add_predictions(
        self, rows: NDArray[Any], size: int, predicted: Floats, distributions: Floats | None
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

    def ask(self, given: Input, run: Run | None) -> Answer:
        """Return Weka's answer for a run or, with None, its reading of the file."""


class NoAnswerError(Exception):
    """An oracle cannot say what Weka does. That is no difference, and no match either."""


def column_place(name: str) -> str:
    """Name a column."""
    return f"column {name!r}"


def split_places(run: Run) -> list[str]:
    """Name the models that a run trains."""
    if run.test == "folds":
        return [f"fold {number}" for number in range(1, int(run.size) + 1)]
    return ["training split" if run.test == "split" else "all rows"]


def first_batch_size(run: Run, rows: int) -> int:
    """Return how many of the rows a filter learns from."""
    return rows - rows // 3 if run.test == "two batches" else rows


def mask_timings(text: str) -> str:
    """Hide the one part of a report that varies from run to run."""
    return re.sub(r"(?m)^(Time taken to [a-z -]+: )[0-9.]+( seconds)$", r"\1_\2", text)


def _with_sorted_strings(attribute: Attribute, codes: Floats) -> tuple[Attribute, Floats]:
    known = ~np.isnan(codes)
    cells = [attribute.labels[int(code)] for code in codes[known]]
    attribute = replace(attribute, labels=tuple(sorted(set(cells))))
    recoded = codes.copy()
    recoded[known] = [attribute.codes[cell] for cell in cells]
    return attribute, recoded


def _declaration(attribute: Attribute) -> str:
    pattern = attribute.date_format or DEFAULT_PATTERN
    details = pattern if attribute.kind == "date" else list(attribute.labels) or ""
    weight = "" if attribute.weight == 1 else f" weight {attribute.weight!r}"
    return f"{attribute.name!r} {attribute.kind} {details}".rstrip() + weight
