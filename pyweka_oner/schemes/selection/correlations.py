"""What CFS does with correlations, however they are measured."""

from abc import ABC, abstractmethod

import numpy as np

from pyweka_oner.arrays import Floats
from pyweka_oner.core.data import Header
from pyweka_oner.schemes.selection.evaluator import Members, SubsetMerits

#: The most cells that finding one attribute's correlations may need.
MOST_CELLS = 200_000_000


class Correlations(SubsetMerits, ABC):
    """The correlations of one data set, found for an attribute when it first joins a subset.

    Weka keeps them in single precision, which hides the order in which they were added up.
    """

    def __init__(self, header: Header, locally_predictive: bool) -> None:
        self._header, self._locally_predictive = header, locally_predictive
        self._with_class = self._rounded(header.target_index)
        self._rows: dict[int, Floats] = {}

    @abstractmethod
    def _measure(self, position: int) -> Floats:
        """Return the correlation, from 0 to 1, of one attribute with each."""

    def completed(self, members: Members) -> Members:
        if not self._locally_predictive:
            return members
        members, closest = members.copy(), np.zeros(len(members))
        for position in np.flatnonzero(members).tolist():
            closest = np.maximum(closest, self._row(position))
        for position in np.argsort(-self._with_class, kind="stable").tolist():
            is_free = not members[position] and position != self._header.target_index
            if is_free and closest[position] <= self._with_class[position]:
                members[position] = True
                closest = np.maximum(closest, self._row(position))
        return members

    def _row(self, position: int) -> Floats:
        """Return an attribute's correlation with each of the others, and 0 for itself."""
        if position not in self._rows:
            row = self._rounded(position)
            # A pair must have one value, though it can be measured from either side.
            row[list(self._rows)] = [other[position] for other in self._rows.values()]
            self._rows[position] = row
        return self._rows[position]

    def _rounded(self, position: int) -> Floats:
        row = self._measure(position).astype(np.float32).astype(np.float64)
        row[position] = 0
        return row
