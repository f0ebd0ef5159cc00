"""Count how often the labels of many columns meet those of another."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.attribute import code_type
from pyweka_oner.core.data import Dataset
from pyweka_oner.schemes.selection.mdl import CELLS_AT_ONCE, mdl_cuts


class Block(NamedTuple):
    """Columns with equally many labels: a row of ``codes`` for each of ``positions``.

    Missing is the last of the ``size`` codes.
    """

    positions: Integers
    codes: Integers
    size: int

    def only(self, wanted: NDArray[np.bool_]) -> Block:
        """Return the columns under a mask."""
        return Block(self.positions[wanted], self.codes[wanted], self.size)

    def tables(self, other: Block) -> Integers:
        """Return counts by the column's code, the code of the one ``other``, and the column."""
        count = len(self.positions)
        cells = self.codes.astype(np.intp) * (other.size * count)
        cells += other.codes.astype(np.intp) * count
        cells += np.arange(count)[:, None]
        counts = np.bincount(cells.ravel(), minlength=self.size * other.size * count)
        return counts.reshape(self.size, other.size, count)


def class_block(data: Dataset) -> Block:
    """Return the class alone."""
    return next(_blocks(data, [data.target_index], {}))


def discretised_blocks(data: Dataset, columns: Sequence[int]) -> Iterator[Block]:
    """Yield the columns, with numbers binned as by supervised Discretize with ``-E``."""
    numeric = [column for column in columns if not data.attributes[column].has_labels]
    cuts = mdl_cuts(data.labelled(), numeric, better_encoding=True)
    return _blocks(data, columns, cuts)


def binarised_blocks(data: Dataset, columns: Sequence[int]) -> Iterator[Block]:
    """Yield the columns, with each number reduced to whether it is zero."""
    return _blocks(data, columns, None)


def _blocks(
    data: Dataset, columns: Sequence[int], cuts: Mapping[int, Floats] | None
) -> Iterator[Block]:
    def label_count(column: int) -> int:
        if data.attributes[column].has_labels:
            return len(data.attributes[column].labels)
        return 2 if cuts is None else len(cuts[column]) + 1

    def codes(column: int, missing: int) -> Integers:
        attribute, values = data.attributes[column], data.values(column)
        absent = attribute.is_missing(values)
        if not attribute.has_labels:
            values = values != 0 if cuts is None else cuts[column].searchsorted(values)
        return np.where(absent, missing, values)

    groups = defaultdict(list)
    for column in columns:
        groups[label_count(column)].append(column)
    for labels, group in groups.items():
        width = CELLS_AT_ONCE // (len(data) + labels) + 1
        for start in range(0, len(group), width):
            some = group[start : start + width]
            table = np.array([codes(column, labels) for column in some], code_type(labels))
            yield Block(np.array(some), table, labels + 1)
