"""Fill in missing values."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats
from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.columns import Column, stored
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.priors import class_counts
from pyweka_oner.java.arithmetic import SMALL, ordered_sum
from pyweka_oner.protocols.filter import FirstBatch, LaterBatch
from pyweka_oner.schemes.filters.columns import (
    ClassSparingFilter,
    FittedColumns,
    converting,
)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class FittedReplacements(FittedColumns):
    """For each column, the number or label code that replaces a missing value."""

    replacements: Floats

    def cells(self, position: int, source: Attribute, values: NDArray[Any]) -> NDArray[Any]:
        replacement = self.replacements[position].astype(values.dtype)
        return np.where(source.is_missing(values), replacement, values)

    def filled(self, data: Dataset) -> Dataset:
        """Replace every missing value that has a replacement."""
        return super().convert(data).data

    def convert(self, data: Dataset) -> LaterBatch:
        filled, target = self.filled(data), data.target_index
        if not (self.has_class and self.outputs[target].attribute):
            return LaterBatch(filled)
        # In a later batch, Instance.hasMissingValue overlooks a row that lacks only its class.
        has_gap = np.zeros(len(data), np.bool_)
        for at, attribute in enumerate(data.attributes):
            has_gap |= attribute.is_missing(data.values(at)) & (at != target)
        classes = np.where(has_gap, filled.target_values, data.target_values)
        return LaterBatch(filled.with_column(target, filled.target, classes))


@dataclass(frozen=True, kw_only=True)
class ReplaceMissingValues(ClassSparingFilter):
    """Replace missing numbers by the mean, and missing labels by the commonest.

    Parameters
    ----------
    include_class
        Fill in the class too.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> labor = pw.load_dataset("labor")
    >>> labor.values(2)[:2], ReplaceMissingValues().apply(labor).values(2)[:2]
    (array([nan, 5.8]), array([3.97173913, 5.8       ]))
    """

    java_name = "weka.filters.unsupervised.attribute.ReplaceMissingValues"

    def build(self, data: Dataset, has_class: bool) -> FirstBatch:
        fitted = self.learn(data, has_class)
        return FirstBatch(fitted.filled(data), fitted)

    def learn(self, data: Dataset, has_class: bool) -> FittedReplacements:
        spared = data.target_index if has_class and not self.include_class else None
        weights = data.row_weights
        total = ordered_sum(weights)
        filled, replacements = {}, np.zeros(len(data.attributes))
        for at, attribute in enumerate(data.attributes):
            if at == spared or attribute.kind == "string":
                continue
            if not attribute.has_labels:
                filled[at], replacements[at] = attribute, _mean(data.columns[at], weights, total)
            elif attribute.labels:
                filled[at], replacements[at] = attribute, _mode(data, at, weights, total)
        return FittedReplacements(
            filter=self,
            header=data.header,
            has_class=has_class,
            outputs=converting(data, filled),
            replacements=replacements,
        )


# ReplaceMissingValues.batchFinished counts down from the total weight, which decides the last bits.


def _mean(column: Column, weights: Floats, total: float) -> float:
    rows, values = stored(column)
    missing, weights = np.isnan(values), weights[rows]
    weight = ordered_sum(-weights[missing], total)
    with np.errstate(all="ignore"):
        return ordered_sum((weights * values)[~missing]) / weight if weight > SMALL else 0.0


def _mode(data: Dataset, position: int, weights: Floats, total: float) -> int:
    codes, counts = data.values(position), np.zeros(len(data.attributes[position].labels))
    if data.weights is None:  # Whole numbers add up alike in any order.
        return int(class_counts(codes, len(counts)).argmax())
    # Each row that holds a value adds its weight to its own label, then takes it from the first.
    np.add.at(counts, codes[codes > 0], weights[codes > 0])
    changes = np.column_stack((np.where(codes == 0, weights, 0), -weights))
    if data.sparse_rows is not None:
        changes[data.sparse_rows & (codes == 0)] = 0
    counts[0] = ordered_sum(changes.ravel(), total)
    return int(counts.argmax())
