"""A prediction that depends on one column at most."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats, Integers, ascending_order
from pyweka_oner.core.attribute import Attribute, as_doubles
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.matching import match_column
from pyweka_oner.fastpaths import is_large
from pyweka_oner.threads import map_in_threads

_ROWS_FOR_SORTING, _CUTS_FOR_SORTING = 1000, 50
_ROWS_SORTED_TOGETHER = 1 << 18
_TWO_NANS = np.full(2, np.nan)


@dataclass(frozen=True, eq=False)
class Rule:
    """A class for each label, or for each interval, of one attribute.

    Parameters
    ----------
    classes
        The class code of each label, or of each interval.
    cuts
        The ascending boundaries of the intervals; empty for a nominal attribute.
    missing_class
        The class of the missing-value branch, or None if no training row needed one.
    correct
        The training rows that the buckets got right.
    """

    attribute: Attribute
    classes: Integers
    cuts: Floats
    missing_class: int | None
    correct: int

    def __post_init__(self) -> None:
        self.classes.setflags(write=False)
        self.cuts.setflags(write=False)

    @property
    def branch_classes(self) -> Integers:
        """The class of each branch, that for missing values last."""
        missing = self.missing_class
        return self.classes if missing is None else np.append(self.classes, missing)

    def classify(self, values: NDArray[Any]) -> Integers:
        """Return class codes for numbers or label codes; a code past the labels is unseen."""
        if self.attribute.kind == "nominal":
            return self._outcomes.take(np.minimum(values, len(self.classes), dtype=np.intp))
        values = as_doubles(self.attribute, values)
        many_rows = is_large(len(values), _ROWS_FOR_SORTING)
        if not (many_rows and is_large(len(self.cuts), _CUTS_FOR_SORTING)):
            return self._classify_numbers(values)
        blocks = np.array_split(values, len(values) // _ROWS_SORTED_TOGETHER + 1)
        return np.concatenate([*map_in_threads(self._classify_sorted, blocks, rows=len(values))])

    def _classify_sorted(self, values: Floats) -> Integers:
        # Searches in ascending order follow one another through the cuts, and stay in the cache.
        order, classes = ascending_order(values), np.empty(len(values), self._outcomes.dtype)
        classes[order] = self._classify_numbers(values[order])
        return classes

    def _classify_numbers(self, values: Floats) -> Integers:
        # A value equal to a cut goes right.
        return self._outcomes.take(self._edges.searchsorted(values, side="right"))

    @cached_property
    def _edges(self) -> Floats:
        # Only NaN sorts this far, so missing values pass both edges and get the last outcome.
        return np.concatenate((self.cuts, _TWO_NANS))

    @cached_property
    def _outcomes(self) -> Integers:
        # OneR.classifyInstance gives the first class to whatever training did not foresee.
        outcomes = np.zeros(len(self.classes) + 2, np.intp)
        outcomes[:-2], outcomes[-1] = self.classes, self.missing_class or 0
        return outcomes


class Lookup(NamedTuple):
    """A ``rule`` or, without one, the same class code or number for every row."""

    target: Attribute
    rule: Rule | None = None
    constant: float = 0

    @property
    def inputs(self) -> list[Attribute]:
        """The rule's attribute, if there is one."""
        return [self.rule.attribute] if self.rule else []

    def classify(self, data: Dataset) -> NDArray[Any]:
        """Return the class code, or the number, of each row."""
        if self.rule:
            return self.rule.classify(match_column(data, self.rule.attribute)[1])
        return np.full(len(data), self.constant, np.intp if self.target.has_labels else np.float64)
