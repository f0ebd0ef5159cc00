"""Judge attributes by how much they tell of the class."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.data import Dataset
from pyweka_oner.protocols.options import switch
from pyweka_oner.schemes.selection.entropy import conditional_entropy, entropy, sum_in_order
from pyweka_oner.schemes.selection.evaluator import AttributeEvaluator
from pyweka_oner.schemes.selection.tables import binarised_blocks, class_block, discretised_blocks


@dataclass(frozen=True, kw_only=True)
class InfoGainAttributeEval(AttributeEvaluator):
    """Judge each attribute by the bits of class entropy that knowing it removes.

    Parameters
    ----------
    missing_separate
        Count missing as a value. By default such rows are shared among the known values.
    binarize
        Tell numbers only from zero. By default they are cut as by `SupervisedDiscretize`.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> weather = pw.load_dataset("weather.nominal")
    >>> round(pw.selection.Ranker().select(InfoGainAttributeEval(), weather).merits["outlook"], 3)
    0.247
    """

    java_name = "weka.attributeSelection.InfoGainAttributeEval"

    missing_separate: bool = switch("-M", "count missing as a value of its own")
    binarize: bool = switch("-B", "tell numbers only from zero, and do not discretise them")

    def merits(self, data: Dataset, columns: Sequence[int]) -> Floats:
        gains, classes = np.zeros(len(data.attributes)), class_block(data)
        for block in (binarised_blocks if self.binarize else discretised_blocks)(data, columns):
            counts = block.tables(classes)
            tables = counts if self.missing_separate else _missing_shared_out(counts)
            gains[block.positions] = entropy(sum_in_order(tables)) - conditional_entropy(tables)
        return gains[list(columns)]

    def description(self) -> str:
        return (
            "\tInformation Gain Ranking Filter\n"
            + "\tMissing values treated as separate\n" * self.missing_separate
            + "\tNumeric attributes are just binarized\n" * self.binarize
        )


def _missing_shared_out(counts: Integers) -> Floats:
    """Share the last row and column of each table among the other cells, if any is filled."""
    known = counts[:-1, :-1]
    total = known.sum(axis=(0, 1))
    divisor = np.maximum(total, 1)
    shared = np.zeros(counts.shape)
    shared[:-1, :-1] = known + (
        known.sum(axis=1, keepdims=True) / divisor * counts[-1:, :-1]
        + known.sum(axis=0, keepdims=True) / divisor * counts[:-1, -1:]
        + known / divisor * counts[-1, -1]
    )
    return np.where(total > 0, shared, counts)
