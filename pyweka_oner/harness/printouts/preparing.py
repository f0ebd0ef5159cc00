"""The ways in which the data in a file may have become the data of a result."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Literal, NamedTuple

import numpy as np

from pyweka_oner.core.attribute import MISSING
from pyweka_oner.core.data import Dataset
from pyweka_oner.errors import DataError
from pyweka_oner.harness.printouts.lines import single_spaced
from pyweka_oner.io.arff.reader import parse_arff
from pyweka_oner.io.arff.weka_text import weka_pieces
from pyweka_oner.protocols.filter import Filter


class Step(NamedTuple):
    """A filter, the name of the class that it was given, and whether its output was saved.

    ``loses_digits`` tells whether Weka's ARFF, with its six decimals, would change that output.
    """

    filter: Filter
    target: str | None
    target_index: int
    is_saved: bool
    loses_digits: bool


@dataclass(frozen=True, eq=False)
class Prepared:
    """Training and test data, the filters that made them, and anything else that was done."""

    data: Dataset
    test: Dataset | None = None
    steps: tuple[Step, ...] = ()
    remark: str = ""


def replays(raw: Prepared, filters: Sequence[Filter], target: str) -> Iterator[Prepared]:
    """Apply the filters in each way that their record in the relation name leaves open.

    Their class may have been ``target``, the last column or none. The data may have been saved
    never, at the end, or after each filter, as it is in a pipe.
    """
    count, problems, seen = len(filters), [], set()
    classes: tuple[Literal["target", "last", "none"], ...] = ("target", "last", "none")
    for saved_from, choice in product((count, count - 1, 0), classes):
        prepared = raw
        try:
            for index, each in enumerate(filters):
                names = list(prepared.data.positions)
                name = target if choice == "target" and target in names else names[-1]
                given = name if choice != "none" or each.supervised else None
                prepared = _filtered(prepared, each, given, is_saved=index >= saved_from)
        except DataError as error:
            problems.append(error)
            continue
        if (contents := _contents(prepared.data)) not in seen:
            seen.add(contents)
            yield prepared
    if not seen:
        raise problems[0]


def _filtered(before: Prepared, settings: Filter, target: str | None, is_saved: bool) -> Prepared:
    given = before.data.with_target(target or -1)
    data, fitted = settings.first_batch(given, has_class=target is not None, check_rows=False)
    test = None if before.test is None else fitted.apply(before.test)
    batches = [data] if test is None else [data, test]
    saved = list(map(_saved, batches))
    loses_digits = list(map(_contents, saved)) != list(map(_contents, batches))
    if is_saved:
        data, test = saved[0], None if test is None else saved[1]
    step = Step(settings, target, given.target_index, is_saved, loses_digits)
    return Prepared(data, test, (*before.steps, step))


def _saved(data: Dataset) -> Dataset:
    text = "".join(weka_pieces(data))
    return parse_arff(text.encode(), source="the filtered data")


def _contents(data: Dataset) -> tuple[object, ...]:
    columns = [data.values(name).tobytes() for name in data.positions]
    weights = None if data.weights is None else data.weights.tobytes()
    return (*data.attributes, *columns, weights)


def with_attributes(prepared: Prepared, printed: Sequence[str]) -> Prepared:
    """Keep the attributes that the Explorer lists, if the data has them all."""
    names = {single_spaced(name): name for name in prepared.data.positions}
    if not printed or not set(printed) < set(names):
        return prepared
    kept = [names[name] for name in printed]
    data = prepared.data.with_target(kept[-1]).select(kept)
    return replace(prepared, data=data, remark="on the listed attributes")


def possible_classes(data: Dataset, labels: Sequence[str]) -> list[str]:
    """Return the attributes with the labels of a confusion matrix, last first; or else the last."""
    fitting = [
        attribute.name
        for attribute in reversed(data.attributes)
        if labels and set(map(single_spaced, attribute.labels)) == set(labels)
    ]
    return fitting or [data.attributes[-1].name]


def as_in_r(prepared: Prepared) -> Iterator[Prepared]:
    """R sorts the labels of a factor, and by default drops every row with a missing value."""
    data, complete = prepared.data, np.ones(len(prepared.data), bool)
    for index, attribute in enumerate(prepared.data.attributes):
        values = data.values(index)
        complete &= ~attribute.is_missing(values)
        labels = tuple(sorted(attribute.labels, key=_dictionary_order))
        if labels != attribute.labels:
            ordered = replace(attribute, labels=labels)
            codes = np.array([*(ordered.codes[label] for label in attribute.labels), MISSING])
            data = data.with_column(index, ordered, codes[values].astype(ordered.dtype))
    variants = [(data, "with sorted labels")] if data is not prepared.data else []
    if complete.any() and not complete.all():
        variants.append((data.take(complete), "with sorted labels and no incomplete rows"))
        variants.append((prepared.data.take(complete), "with no incomplete rows"))
    for variant, remark in variants:
        yield replace(prepared, data=variant, remark=f"{remark}, as in R")


def _dictionary_order(label: str) -> tuple[str, str]:
    return label.casefold(), label.swapcase()
