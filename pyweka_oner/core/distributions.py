"""What a model says of each row, held so that rows with the same answer share it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.attribute import MISSING, Attribute
from pyweka_oner.errors import DataError


class Distributions(NamedTuple):
    """Row ``i`` gets the class probabilities ``table[outcomes[i]]``.

    For a numeric class the table has one column, the prediction. Without a table, row ``i`` is
    certain of the class ``outcomes[i]``. A row with no probability above zero is unclassified.
    ``chosen`` holds the class of each row, for a model that does not predict the likeliest.

    >>> Distributions.certain(np.array([1, 0])).probabilities(2)
    array([[0., 1.],
           [1., 0.]])
    """

    table: Floats | None
    outcomes: Integers
    chosen: Integers | None = None

    @classmethod
    def certain(cls, classes: Integers) -> Distributions:
        """Give each row the probability 1 for one class."""
        if len(classes) and classes.min() < 0:
            raise DataError(
                "a certain class cannot be -1; give an unclassified row a line of zeros"
            )
        return cls(None, classes)

    @classmethod
    def constant(cls, distribution: Floats, size: int) -> Distributions:
        """Give so many rows the same distribution."""
        return cls(distribution[None], np.zeros(size, np.intp))

    @classmethod
    def per_row(cls, table: Floats) -> Distributions:
        """Give each row its own distribution, or its own number."""
        return cls(table[:, None] if table.ndim == 1 else table, np.arange(len(table)))

    @classmethod
    def joined(cls, parts: Sequence[Distributions], class_count: int) -> Distributions:
        """Put rows one after another. Classes that a table lacks get the probability 0."""
        if all(part.table is None for part in parts):
            return cls(None, np.concatenate([part.outcomes for part in parts]))
        tables = [part.full_table(class_count) for part in parts]
        starts = np.cumsum([0, *map(len, tables)])
        table = np.zeros((starts[-1], class_count or 1))
        for start, own in zip(starts, tables, strict=False):
            table[start : start + len(own), : own.shape[1]] = own
        outcomes = [start + part.outcomes for start, part in zip(starts, parts, strict=False)]
        return cls(table, np.concatenate(outcomes))

    def full_table(self, class_count: int) -> Floats:
        """Return the table, written out even where every row is certain."""
        return np.eye(class_count) if self.table is None else self.table

    def probabilities(self, class_count: int) -> Floats:
        """Return the distribution of each row."""
        if self.table is not None:
            return self.table[self.outcomes]
        probabilities = np.zeros((len(self.outcomes), class_count))
        probabilities[np.arange(len(self.outcomes)), self.outcomes] = 1
        return probabilities

    def predictions(self, target: Attribute) -> NDArray[Any]:
        """Return each row's number, or the code of its likeliest class: the first of equals."""
        if self.chosen is not None:
            return self.chosen
        if self.table is None:
            return self.outcomes
        if not target.has_labels:
            return self.table[self.outcomes, 0]
        positive = np.fmax(self.table, 0)
        return np.where(positive.any(axis=1), positive.argmax(axis=1), MISSING)[self.outcomes]
