"""The data that a scheme refuses, as Weka's ``Capabilities`` does and in its words."""

import warnings
from dataclasses import dataclass, replace

import numpy as np

from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.data import Dataset, listed
from pyweka_oner.core.distinct import distinct_whole_numbers
from pyweka_oner.core.matching import number_label
from pyweka_oner.errors import DataError, DataNotice

#: The counts of a column have 32 bits.
MAX_ROWS = 2_000_000_000


@dataclass(frozen=True, kw_only=True)
class Capabilities:
    """What a learner takes beside nominal, numeric and date attributes and a nominal class.

    A wrapper that samples its rows refuses fewer than ``fewest_rows`` with a class.
    """

    numeric_class: bool = False
    strings: bool = False
    row_weights: bool = False
    attribute_weights: bool = False
    fewest_rows: int = 0

    def accept(self, learner: str, data: Dataset, *, strictly: bool = True) -> Dataset:
        """Return the data as the learner sees it, or refuse it."""
        if not self.numeric_class:
            data = with_whole_numbers_as_labels(data)
        if len(data) > MAX_ROWS:
            raise DataError(
                f"{learner} takes at most {MAX_ROWS:,} rows in memory; use a lazy frame"
            )
        check_class(learner, data.target, numeric=self.numeric_class, strictly=strictly)
        if strictly and not self.strings:
            check_no_strings(learner, data)
        if strictly and not self.row_weights:
            check_no_row_weights(learner, data)
        if strictly and not self.attribute_weights:
            check_no_attribute_weights(learner, data)
        return data


def check_class(learner: str, target: Attribute, *, numeric: bool, strictly: bool) -> None:
    """Refuse a class that the learner cannot predict."""
    if target.kind == "string" or not (numeric or target.has_labels):
        kind: str = target.kind
    elif target.has_labels and len(target.labels) < (2 if strictly else 1):
        kind = "unary" if target.labels else "empty nominal"
    else:
        return
    raise DataError(
        f"{learner}: Cannot handle {kind} class! The class is {target.name!r}; "
        + (f"{how_to_get_labels(target)}, or " if kind in ("numeric", "string") else "")
        + "choose one with two or more labels with target= (-c)"
    )


def how_to_get_labels(target: Attribute) -> str:
    """Say how to make a class of numbers or strings nominal."""
    return f"if its values are labels, read it with nominal={target.name!r} (--nominal)"


def check_no_strings(learner: str, data: Dataset) -> None:
    """Refuse string attributes."""
    if names := [attribute.name for attribute in data.attributes if attribute.kind == "string"]:
        raise DataError(
            f"{learner}: Cannot handle string attributes! Leave out {listed(names)} "
            "with ignore= (--ignore)"
        )


def check_no_row_weights(learner: str, data: Dataset) -> None:
    """Refuse weighted rows."""
    if data.weights is not None:
        row = int((data.weights != 1).argmax())
        raise DataError(
            f"{learner}: Some instance weights are not equal to 1! Row {row + 1} has the weight "
            f"{data.weights[row]:g}, and {learner} cannot use weights"
        )


def check_no_attribute_weights(learner: str, data: Dataset) -> None:
    """Refuse weighted attributes."""
    weighted = [item.name for item in data.attributes if item.weight != 1]
    if names := [name for name in weighted if name != data.target.name]:
        raise DataError(
            f"{learner}: Some attribute weights are not equal to 1! "
            f"Remove the weight of {listed(names)}"
        )


def check_labelled_rows(count: int, learner: str = "OneR", required: int = 1) -> None:
    """Refuse to train on too few rows with a class."""
    if count < required:
        raise DataError(
            f"{learner}: Not enough training instances with class labels "
            f"(required: {required}, provided: {count})!"
        )


def with_whole_numbers_as_labels(data: Dataset) -> Dataset:
    """Turn a class of whole numbers into ascending labels, unless it was declared numeric."""
    target = data.target
    if target.kind != "numeric" or target.name not in data.reading.deduced:
        return data
    if not (distinct := distinct_whole_numbers(data.target_values)):
        return data
    numbers, column = distinct
    check_labelled_rows(len(numbers))
    labels = tuple(map(number_label, numbers.tolist()))
    # A frame's column tells its type, and a type of whole numbers leaves no doubt.
    own_type = np.dtype(np.int64) if target.originals is None else target.originals.dtype
    if target.originals is None or own_type.kind == "f":
        warnings.warn(
            f"the class {target.name!r} holds whole numbers, which are taken as the labels "
            + listed(labels),
            DataNotice,
            stacklevel=5,
        )
    nominal = replace(target, kind="nominal", labels=labels, originals=numbers.astype(own_type))
    return data.with_column(data.target_index, nominal, column)
