"""Compare two answers exactly, and say where they first part."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

import numpy as np

from pyweka_oner.arrays import Floats
from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.data import Dataset
from pyweka_oner.harness.answers import CHECKS, Answer, column_place


@dataclass(frozen=True)
class Difference:
    """The first place at which one check of one run differs.

    ``texts`` are Weka's and our whole texts, where the place is a line. If no comparison
    was possible, there are no values and ``place`` says why.
    """

    run: str
    check: str
    place: str
    weka: str = ""
    ours: str = ""
    texts: tuple[str, str] | None = None
    sides: tuple[str, str] = ("Weka", "ours")

    @property
    def where(self) -> str:
        """The run, the check and the place."""
        return ": ".join(filter(None, [self.run, self.check, self.place]))

    def __str__(self) -> str:
        if not self.weka:
            return self.place
        return f"{self.where}\n  {self.sides[0]}: {self.weka}\n  {self.sides[1]}: {self.ours}"


def differences(run: str, weka: Answer, ours: Answer, data: Dataset) -> Iterator[Difference]:
    """Yield the first difference in each check that Weka answered. ``data`` names the places."""
    for check in CHECKS:
        for place, expected in weka.facts.get(check, {}).items():
            actual = ours.facts.get(check, {}).get(place)
            if actual is None:
                found: Difference | None = Difference(run, check, place, "present", "absent")
            elif isinstance(expected, str) != isinstance(actual, str):
                found = Difference(run, check, place, repr(expected), repr(actual))
            elif isinstance(expected, str):
                found = compare_texts(run, check, place, expected, actual)
            else:
                found = _compare_numbers(run, check, place, expected, actual, data)
            if found:
                yield found
                break


def compare_texts(run: str, check: str, place: str, weka: str, ours: str) -> Difference | None:
    """Find the first line that differs."""
    if weka == ours:
        return None
    pairs = list(zip_longest(weka.split("\n"), ours.split("\n")))
    number, lines = next((n, pair) for n, pair in enumerate(pairs, 1) if pair[0] != pair[1])
    shown = ["no such line" if line is None else repr(line) for line in lines]
    if len(pairs) == 1:
        return Difference(run, check, place, shown[0], shown[1])
    return Difference(run, check, f"{place}, line {number}", shown[0], shown[1], (weka, ours))


def _compare_numbers(
    run: str, check: str, place: str, expected: Any, actual: Any, data: Dataset
) -> Difference | None:
    weka, ours = np.asarray(expected, np.float64), np.asarray(actual, np.float64)
    if not weka.size and not ours.size:
        return None
    if weka.ndim != ours.ndim or weka.shape[1:] != ours.shape[1:]:
        return Difference(run, check, f"{place}, shape", str(weka.shape), str(ours.shape))
    index = _first_unequal(np.atleast_1d(weka), np.atleast_1d(ours))
    if index is None:
        return None
    if not weka.ndim:
        return Difference(run, check, place, _number(float(weka)), _number(float(ours)))
    attribute = None if check == "filtered" else _labelled_by(place, data)
    shown = [_shown(side, index, attribute) for side in (weka, ours)]
    return Difference(run, check, f"{place}, {_entry(check, index, data)}", shown[0], shown[1])


def _first_unequal(weka: Floats, ours: Floats) -> int | None:
    """Compare bit for bit, so that -0.0 is not 0.0; all NaNs are alike."""
    common = min(len(weka), len(ours))
    left, right = weka[:common], ours[:common]
    same = (left == right) & (np.signbit(left) == np.signbit(right))
    unequal = np.nonzero(~(same | (np.isnan(left) & np.isnan(right))))[0]
    return int(unequal[0]) if len(unequal) else None if len(weka) == len(ours) else common


def _entry(check: str, index: int, data: Dataset) -> str:
    if check == "scores" and index < len(data.attributes):
        return f"attribute {data.attributes[index].name!r}"
    if check == "figures" and index < len(data.target.labels):
        return f"class {data.target.labels[index]!r}"
    unit = {"data": "row", "filtered": "row", "predictions": "row", "cuts": "cut"}.get(
        check, "entry"
    )
    return f"{unit} {index + 1}"


def _labelled_by(place: str, data: Dataset) -> Attribute | None:
    if place in ("prediction", "predict()"):
        return data.target
    return next((each for each in data.attributes if column_place(each.name) == place), None)


def _shown(values: Floats, index: int, attribute: Attribute | None) -> str:
    if index >= len(values):
        return "none"
    if values.ndim > 1:
        return ", ".join(map(_number, values[index].tolist()))
    value = float(values[index])
    if attribute and value.is_integer() and 0 <= value < len(attribute.labels):
        return repr(attribute.labels[int(value)])
    return _number(value)


def _number(value: float) -> str:
    return repr(value).removesuffix(".0")
