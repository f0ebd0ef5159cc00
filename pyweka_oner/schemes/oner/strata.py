"""Group rows by class and by the split that tests them, so that one count serves every split."""

from typing import NamedTuple

import numpy as np

from pyweka_oner.arrays import Integers
from pyweka_oner.core.attribute import code_type


class Strata(NamedTuple):
    """A stratum holds the rows of one class that one split tests, or that none does.

    They are numbered class by class. So without splits, the strata are the classes.

    Attributes
    ----------
    of_row
        The stratum of each row.
    classes, splits
        The class of each stratum, and, if there are splits, its split or -1.
    """

    of_row: Integers
    classes: Integers
    splits: Integers | None = None

    @property
    def size(self) -> int:
        """The number of strata."""
        return len(self.classes)

    def classes_of(self, strata: Integers) -> Integers:
        """Return the class of each of these strata."""
        if self.splits is None:
            return strata.astype(np.int32, copy=False)
        return self.classes.take(strata)


def by_class(classes: Integers, class_count: int) -> Strata:
    """Group rows that no split tests."""
    return Strata(classes, np.arange(class_count, dtype=np.int32))


def by_class_and_split(classes: Integers, class_count: int, splits: Integers) -> Strata:
    """Group rows, given the class of each and the split that tests it, or -1."""
    # Stratum numbers take bits from the sort keys, so there are no more than can occur.
    first = int(splits.min())
    width = int(splits.max()) - first + 1
    of_row = classes * np.int64(width) + (splits - first)
    if class_count * width > len(classes):
        numbers, of_row = np.unique(of_row, return_inverse=True)
    else:
        numbers = np.arange(class_count * width)
    of_row = of_row.astype(code_type(len(numbers)))
    of_row.flags.writeable = False  # Like the classes, so the same machine code serves both.
    return Strata(of_row, (numbers // width).astype(np.int32), numbers % width + first)
