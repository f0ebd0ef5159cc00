"""Group rows by class and by the split that tests them, so that one count serves every split."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pyweka_oner.arrays import Integers
from pyweka_oner.core.attribute import code_type
from pyweka_oner.core.priors import class_counts


@dataclass(frozen=True, eq=False)
class Cells:
    """A cell holds the rows of one class that one split tests, or that none does.

    Attributes
    ----------
    of_row
        The cell of each row.
    classes, splits
        The class of each cell, and its split or -1.
    bounds
        Split ``i`` tests ``bounds[i + 1] - bounds[i]`` rows.
    """

    of_row: Integers
    classes: Integers
    splits: Integers
    bounds: Integers
    class_count: int
    are_classes: bool = False

    @classmethod
    def untested(cls, classes: Integers, class_count: int) -> Cells:
        """Group rows for one split that trains on them all."""
        splits, bounds = np.full(class_count, -1), np.zeros(2, np.int64)
        return cls(classes, np.arange(class_count), splits, bounds, class_count, are_classes=True)

    @classmethod
    def tested(cls, classes: Integers, class_count: int, rows: Integers, bounds: Integers) -> Cells:
        """Group rows for splits, of which split ``i`` tests ``rows[bounds[i]:bounds[i + 1]]``."""
        # Cell numbers take bits from the packed sort, so only the cells that can occur get one.
        splits = np.arange(-1 if len(rows) < len(classes) else 0, len(bounds) - 1)
        count = len(splits) * class_count
        firsts = ((splits - splits[0]) * class_count).astype(code_type(count))
        of_row = np.zeros(len(classes), firsts.dtype)
        of_row[rows] = firsts[splits >= 0].repeat(np.diff(bounds))
        of_row += classes
        if count > len(classes):
            cells, of_row = np.unique(of_row, return_inverse=True)
        else:
            cells = np.arange(count)
        positions, cell_classes = np.divmod(cells.astype(np.int64), class_count)
        of_row = of_row.astype(code_type(len(cells)), copy=False)
        of_row.flags.writeable = False  # Like the classes, so the same machine code serves both.
        return cls(of_row, cell_classes, splits[positions], bounds, class_count)

    def __len__(self) -> int:
        return len(self.classes)

    @cached_property
    def sizes(self) -> Integers:
        """The number of rows in each cell."""
        return class_counts(self.of_row, len(self))

    def training_sizes(self) -> list[int]:
        """Return the number of training rows in each split."""
        sizes: list[int] = (len(self.of_row) - self.bounds[1:] + self.bounds[:-1]).tolist()
        return sizes
