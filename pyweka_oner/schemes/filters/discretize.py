"""Bins of equal width or equal frequency."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from pyweka_oner.arrays import Floats
from pyweka_oner.core.data import Dataset
from pyweka_oner.errors import DataError
from pyweka_oner.fastpaths import compiled_when_large
from pyweka_oner.java.arithmetic import ordered_sum
from pyweka_oner.java.sorting import quicksort_order
from pyweka_oner.protocols.options import option, switch
from pyweka_oner.protocols.ranges import range_option, selection
from pyweka_oner.schemes.filters.bins import FittedBins, fitted_bins
from pyweka_oner.schemes.filters.columns import ClassSparingFilter

MAX_BINS = 1_000_000


@dataclass(frozen=True, kw_only=True)
class Discretize(ClassSparingFilter):
    """Cut numbers into bins of equal width, or of equal frequency.

    Parameters
    ----------
    bins, equal_frequency
        How many bins, and whether each should hold as many rows.
    bin_weight
        If positive, the weight that each bin of equal frequency should hold, whatever ``bins``.
    attributes, invert
        Positions from 1, and whether to take the others instead.
    binary, spread_attribute_weight
        Make a column for each cut, and divide the attribute's weight among them.
    bin_numbers, precision
        Label bins by number; or by their ends, with this many decimals.
    include_class
        Cut the class too.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> print(*Discretize(bins=3).apply(pw.load_dataset("iris")).attributes[0].labels)
    '(-inf-5.5]' '(5.5-6.7]' '(6.7-inf)'
    """

    java_name = "weka.filters.unsupervised.attribute.Discretize"
    unsupported: ClassVar = {
        "-O": "Weka chooses a number of bins but keeps the width of -B; choose -B"
    }

    binary: bool = switch("-D", "make a two-label column for each cut")
    bin_numbers: bool = switch("-Y", "label bins by number, such as B1of3")
    equal_frequency: bool = switch("-F", "give each bin as many rows, not the same width")
    invert: bool = switch("-V", "cut the attributes outside -R instead")
    bins: int = option("-B", 10, "N", "the number of bins")
    bin_weight: float = option("-M", -1.0, "WEIGHT", "with -F: the rows in a bin, if positive")
    attributes: str = range_option("-R", "first-last", "the attributes to cut")
    precision: int = option("-precision", 6, "N", "decimals in the labels")
    spread_attribute_weight: bool = switch(
        "-spread-attribute-weight", "with -D: divide an attribute's weight among its columns"
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.binary and self.include_class:
            raise DataError(
                "binary= (-D) cannot be combined with include_class= (-unset-class-temporarily)"
            )
        if self.bins > MAX_BINS or (self.equal_frequency and self.bins < 1):
            raise DataError(f"bins= (-B) must be from 1 to {MAX_BINS:,}, not {self.bins}")

    def learn(self, data: Dataset, has_class: bool) -> FittedBins:
        chosen = selection(self.attributes, len(data.attributes), invert=self.invert)
        cuts = {at: self._cuts(data, at) for at in self.numeric(data, has_class, chosen)}
        return fitted_bins(self, data, has_class, cuts)

    def _cuts(self, data: Dataset, position: int) -> Floats:
        with np.errstate(all="ignore"):
            if self.equal_frequency:
                return self._equal_frequency(*_ascending(data.values(position), data.weights))
            return self._equal_width(data.values(position))

    def _equal_width(self, values: Floats) -> Floats:
        known = values[~np.isnan(values)]
        width = (known.max() - known.min()) / self.bins if len(known) else 0
        return known.min() + width * np.arange(1, self.bins) if width > 0 else np.empty(0)

    def _equal_frequency(self, values: Floats, weights: Floats) -> Floats:
        total = ordered_sum(weights)
        most, target = float(self.bins - 1), total / self.bins
        if self.bin_weight > 0:
            most, target = float(np.trunc(total / self.bin_weight)), self.bin_weight
        cuts = np.empty(len(values))
        found = _fill_bins.for_steps(len(values))(values, weights, total, target, most, cuts)
        return cuts[:found].copy()


def _ascending(values: Floats, weights: Floats | None) -> tuple[Floats, Floats]:
    """Return the known values in ascending order, and their weights."""
    missing = np.isnan(values)
    # Instances.sort takes a missing value for the largest double, and Weka stops at the first.
    known = values < np.inf if missing.any() else ~missing
    if weights is None:
        distinct, counts = np.unique(values[known], return_counts=True)
        return distinct, counts.astype(float)
    # Fractions add up differently in another order, so ties must lie as Weka leaves them.
    order = quicksort_order(np.where(missing, np.finfo(float).max, values))
    order = order[known[order]]
    return values[order], weights[order]


@compiled_when_large
def _fill_bins(
    values: Floats, weights: Floats, remaining: float, target: float, most: float, cuts: Floats
) -> int:
    """Cut wherever the open bin comes nearest to its target weight; return the number of cuts.

    A bin ends at the first boundary where it is full, or at the marked one before it.
    """
    found, mark = 0, -1
    weight = weight_at_mark = 0.0
    for row in range(len(values) - 1):
        weight += weights[row]
        remaining -= weights[row]
        if values[row] == values[row + 1] or found >= most:
            continue
        if weight < target:
            mark, weight_at_mark = row, weight
            continue
        if mark >= 0 and target - weight_at_mark < weight - target:
            cuts[found] = (values[mark] + values[mark + 1]) / 2
            weight -= weight_at_mark
            mark, weight_at_mark = row, weight
        else:
            cuts[found] = (values[row] + values[row + 1]) / 2
            mark, weight = -1, 0.0
        found += 1
        target = (remaining + weight) / (most + 1 - found)
    if mark >= 0 and found < most:
        cuts[found] = (values[mark] + values[mark + 1]) / 2
        found += 1
    return found
