"""Divisions of a data set into training and test rows."""

import copy
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from pyweka_oner.arrays import Integers
from pyweka_oner.fastpaths import expect
from pyweka_oner.java.random import JavaRandom


@dataclass(frozen=True, eq=False)
class Splits:
    """Disjoint test sets, each with all other rows as its training set.

    Split ``i`` tests the rows ``order[bounds[i]:bounds[i + 1]]``. If there is a
    ``generator``, it shuffles each training set in turn.
    """

    order: Integers
    bounds: Integers
    generator: JavaRandom | None = None

    @classmethod
    def single(cls, order: Integers, training_size: int) -> Splits:
        """Train on the first rows of ``order`` and test on the rest."""
        return cls(order, np.array([training_size, len(order)]))

    @classmethod
    def whole(cls, size: int) -> Splits:
        """Train on all rows and test on none."""
        return cls.single(np.arange(size), size)

    def __len__(self) -> int:
        return len(self.bounds) - 1

    @property
    def tested(self) -> Integers:
        """The test rows of all splits, one split after another."""
        return self.order[self.bounds[0] :]

    @cached_property
    def split_of_tested(self) -> Integers:
        """The split to which each row in ``tested`` belongs."""
        return np.arange(len(self)).repeat(self.bounds[1:] - self.bounds[:-1])

    def test_rows(self, split: int) -> Integers:
        """Return the test rows of one split."""
        return self.order[self.bounds[split] : self.bounds[split + 1]]

    def in_parts(self, size: int) -> Iterator[Splits]:
        """Yield the test sets so many at a time. The parts do not tell the training rows."""
        for first in range(0, len(self), size):
            bounds = self.bounds[first : first + size + 1]
            yield Splits(self.order[bounds[0] : bounds[-1]], bounds - bounds[0])

    def training_rows(self) -> Iterator[Integers]:
        """Yield the training rows of each split, in the order in which Weka trains on them."""
        generator = copy.copy(self.generator)
        expect(len(self.order) * len(self) if generator else 0)
        for start, stop in pairwise(self.bounds):
            rows = np.concatenate((self.order[:start], self.order[stop:]))
            if generator:
                generator.shuffle(rows)
            yield rows
