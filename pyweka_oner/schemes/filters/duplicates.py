"""Remove repeated rows."""

from dataclasses import dataclass

import numpy as np

from pyweka_oner.arrays import Integers
from pyweka_oner.core.data import Dataset
from pyweka_oner.schemes.filters.rows import RowFilter


@dataclass(frozen=True, kw_only=True)
class RemoveDuplicates(RowFilter):
    """Remove every row that equals an earlier one, whatever their weights.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> len(RemoveDuplicates().apply(pw.load_dataset("iris")))
    147
    """

    java_name = "weka.filters.unsupervised.instance.RemoveDuplicates"

    def choose(self, data: Dataset) -> Integers:
        # Column by column, split the groups of rows that agree so far. A row left alone is unique.
        rows, groups = np.arange(len(data)), np.zeros(len(data), np.int64)
        for at in range(len(data.attributes)):
            _, codes = np.unique(data.values(at)[rows], return_inverse=True)
            _, groups, sizes = np.unique(
                groups * len(data) + codes, return_inverse=True, return_counts=True
            )
            shared = sizes[groups] > 1
            rows, groups = rows[shared], groups[shared]
        repeats = np.delete(rows, np.unique(groups, return_index=True)[1])
        return np.delete(np.arange(len(data)), repeats)
