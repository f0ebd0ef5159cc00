"""CFS for a nominal class: the symmetric uncertainty of discretised attributes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.data import Dataset
from pyweka_oner.errors import DataError
from pyweka_oner.java.arithmetic import SMALL
from pyweka_oner.schemes.selection.correlations import MOST_CELLS, Correlations
from pyweka_oner.schemes.selection.evaluator import Members
from pyweka_oner.schemes.selection.tables import class_block, discretised_blocks


class Uncertainties(Correlations):
    """Sums of single-precision numbers are exact, so a step can adjust the sums of a subset."""

    def __init__(self, data: Dataset, *, missing_separate: bool, locally_predictive: bool) -> None:
        columns = [at for at in range(len(data.attributes)) if at != data.target_index]
        self._blocks = [*discretised_blocks(data, columns), class_block(data)]
        self._missing_separate = missing_separate
        super().__init__(data.header, locally_predictive)

    def merit(self, members: Members) -> float:
        relevance, redundancy, _ = self._sums(members)
        return float(relevance / np.sqrt(max(redundancy, 1)))

    def merits_of_steps(self, members: Members, positions: Integers) -> Floats:
        relevance, redundancy, links = self._sums(members)
        sign = np.where(members, -1, 1)
        redundancies = np.maximum(redundancy + sign * (1 + 2 * links), 1)
        return ((relevance + sign * self._with_class) / np.sqrt(redundancies))[positions]

    def _sums(self, members: Members) -> tuple[float, float, Floats]:
        """Return the two sums of the merit, and each attribute's sum over the other members."""
        links = sum(map(self._row, np.flatnonzero(members).tolist()), np.zeros(len(members)))
        return self._with_class[members].sum(), (1 + links[members]).sum(), links

    def _measure(self, position: int) -> Floats:
        attributes = self._header.attributes
        own = next(b.only(b.positions == position) for b in self._blocks if position in b.positions)
        row = np.zeros(len(attributes))
        for whole in self._blocks[:-1]:
            block = whole.only(whole.positions != position)
            if block.size * own.size * len(block.positions) > MOST_CELLS:
                raise DataError(
                    f"{attributes[position].name!r} and {attributes[block.positions[0]].name!r} "
                    f"have too many labels to be correlated: the limit is {MOST_CELLS:,} pairs; "
                    "leave one out with ignore= (--ignore)"
                )
            counts = block.tables(own)
            tables = counts if self._missing_separate else _missing_shared_out(counts)
            row[block.positions] = _symmetric_uncertainty(tables)
        # CfsSubsetEval.symmUncertCorr takes unrelated attributes to be perfectly correlated.
        return np.where(row < SMALL, position != self._header.target_index, row)


def _missing_shared_out(counts: Integers) -> Floats:
    """Share the last row and column of each table among the other cells.

    A table stays as it is if either attribute is entirely missing.
    """
    rows, columns = counts[:-1].sum(axis=1), counts[:, :-1].sum(axis=0)
    known = counts[:-1, :-1]
    both = known.sum(axis=(0, 1))
    shared = np.zeros(counts.shape)
    shared[:-1, :-1] = (
        known
        + (rows / np.maximum(rows.sum(axis=0), 1))[:, None] * counts[-1:, :-1]
        + (columns / np.maximum(columns.sum(axis=0), 1)) * counts[:-1, -1:]
        + known / np.maximum(both, 1) * counts[-1, -1]
    )
    shared[-1, -1] = np.where(both, 0, counts[-1, -1])
    return np.where(rows.any(axis=0) & columns.any(axis=0), shared, counts)


def _symmetric_uncertainty(tables: NDArray[Any]) -> Floats:
    """Return twice the information that two attributes share, over the sum of their entropies."""
    total = _x_log_x(tables.sum(axis=(0, 1)))
    first = total - _x_log_x(tables.sum(axis=1)).sum(axis=0)
    second = total - _x_log_x(tables.sum(axis=0)).sum(axis=0)
    joint = total - _x_log_x(tables).sum(axis=(0, 1))
    varies = (first >= SMALL) & (second >= SMALL)
    return 2 * (first + second - joint) / np.where(varies, first + second, np.inf)


def _x_log_x(counts: NDArray[Any]) -> Floats:
    # Single precision hides the last bit, so the quick logarithm will do.
    return counts * np.log(np.where(counts > 0, counts, 1))
