"""CFS for a numeric class: Pearson's correlation, with each label as a column of 0 and 1.

Where an attribute is nominal, the correlations of its labels are averaged by their frequency.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.data import Dataset
from pyweka_oner.errors import DataError
from pyweka_oner.java.arithmetic import ordered_sum
from pyweka_oner.schemes.selection.correlations import MOST_CELLS, Correlations
from pyweka_oner.schemes.selection.entropy import sum_in_order
from pyweka_oner.schemes.selection.evaluator import Members


class PearsonCorrelations(Correlations):
    """Every sum is taken in Weka's order: rounding decides ties, and what is exactly zero."""

    def __init__(self, data: Dataset, *, missing_separate: bool, locally_predictive: bool) -> None:
        if len(data) * sum(len(item.labels) or 1 for item in data.attributes) > MOST_CELLS:
            raise DataError(
                f"with a numeric class, the rows times the numeric attributes and labels must not "
                f"exceed {MOST_CELLS:,}; leave out attributes with ignore= (--ignore)"
            )
        with np.errstate(over="ignore", invalid="ignore"):
            parts = [_columns(data, at, missing_separate) for at in range(len(data.attributes))]
            self._centred, self._counted = map(np.hstack, zip(*parts, strict=True))
            self._squares = sum_in_order(self._centred * self._centred)
        self._is_nominal = np.array([attribute.has_labels for attribute in data.attributes])
        self._owners = np.repeat(np.arange(len(parts)), [part.shape[1] for part, _ in parts])
        shares = self._counted.sum(axis=0) / len(data)
        variances = np.bincount(self._owners, shares * (self._squares / len(data)))
        if not np.isfinite(variances).all():
            name = data.attributes[int(np.isfinite(variances).argmin())].name
            raise DataError(f"{name!r} has no correlation, as its variance is not finite")
        self._deviations = np.where(variances == 0, 1, np.sqrt(variances))
        super().__init__(data.header, locally_predictive)

    def merit(self, members: Members) -> float:
        return float(self._merits(members, members[None])[0])

    def merits_of_steps(self, members: Members, positions: Integers) -> Floats:
        return self._merits(members, members ^ (positions[:, None] == np.arange(len(members))))

    def _merits(self, members: Members, subsets: Members) -> Floats:
        """Return the merits of equally large subsets, with at most one non-member in each."""
        if not subsets.any():
            return np.zeros(len(subsets))
        # Each column lists a subset in ascending order.
        listed = subsets.nonzero()[1].reshape(len(subsets), -1).T
        rows = np.array([*map(self._row, np.flatnonzero(members).tolist()), np.zeros(len(members))])
        row_of = np.where(members, members.cumsum() - 1, -1)[listed]
        deviations, redundancy = self._deviations[listed], np.zeros(len(subsets))
        for at, deviation in enumerate(deviations):
            pairs = np.maximum(rows[row_of[at], listed[:at]], rows[row_of[:at], listed[at]])
            terms = (redundancy, deviation * deviation, 2 * deviation * deviations[:at] * pairs)
            redundancy = sum_in_order(np.vstack(terms))
        return sum_in_order(deviations * self._with_class[listed]) / np.sqrt(redundancy)

    def _measure(self, position: int) -> Floats:
        # Weka gives the worst correlation where there is none: 0 with the class, otherwise 1.
        worst, row = position != self._header.target_index, np.zeros(len(self._deviations))
        for column in np.flatnonzero(self._owners == position).tolist():
            products = abs(sum_in_order(self._centred * self._centred[:, column, None]))
            with np.errstate(over="ignore"):
                scale = np.sqrt(self._squares * self._squares[column])
            correlations = np.divide(products, scale, np.full_like(scale, worst), where=scale > 0)
            shares = self._counted[self._counted[:, column]].sum(axis=0) / len(self._counted)
            row += np.bincount(self._owners, shares * correlations)
        return np.where((row == 0) & (self._is_nominal | self._is_nominal[position]), worst, row)


def _columns(data: Dataset, position: int, missing_separate: bool) -> tuple[Floats, NDArray[Any]]:
    """Return an attribute's columns less their means, and the rows that each stands for.

    A missing value is the mean or the commonest label, unless it is a label of its own.
    """
    attribute, values = data.attributes[position], data.values(position)
    missing = attribute.is_missing(values)
    if not attribute.has_labels:
        mean = ordered_sum(values[~missing]) / (int((~missing).sum()) or 1)
        return np.where(missing, 0, values - mean)[:, None], np.ones((len(data), 1), bool)
    if not missing_separate:
        values = np.where(missing, np.bincount(values[~missing], minlength=1).argmax(), values)
    # The missing value, -1, comes last.
    has_label = values[:, None] == np.roll(labels := np.unique(values), -int(labels[0] < 0))
    return has_label - has_label.sum(axis=0) / len(data), has_label
