"""Hall's correlation-based feature selection.

A good subset is correlated with the class, and its members are not with each other. Its merit is
the sum of the first correlations, over the root of the sum of the members' correlation matrix.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.attribute import MISSING
from pyweka_oner.core.data import Dataset
from pyweka_oner.errors import DataError
from pyweka_oner.java.arithmetic import SMALL
from pyweka_oner.protocols.options import option, switch
from pyweka_oner.schemes.selection.evaluator import Members, SubsetEvaluator
from pyweka_oner.schemes.selection.tables import Block, class_block, discretised_blocks

#: The most cells in the table of two attributes. Weka would need 400 MB for it.
MOST_CELLS = 50_000_000


@dataclass(frozen=True, kw_only=True)
class CfsSubsetEval(SubsetEvaluator):
    """Prefer attributes that are correlated with the class but not with each other.

    Parameters
    ----------
    missing_separate
        Count missing as a value. By default such rows are shared among the known values.
    locally_predictive
        After the search, add each attribute that is closer to the class than to any chosen.
    precompute, pool_size, threads, debug
        Weka takes these to divide its work and report on it. They change no result.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> pw.selection.BestFirst().select(CfsSubsetEval(), pw.load_dataset("weather.nominal"))
    <Subset: 'outlook', 'humidity'>
    """

    java_name = "weka.attributeSelection.CfsSubsetEval"

    missing_separate: bool = switch("-M", "count missing as a value of its own")
    locally_predictive: bool = switch("-L", "add no attributes after the search", default=True)
    precompute: bool = switch("-Z", "")
    pool_size: int = option("-P", 1, "N", "")
    threads: int = option("-E", 1, "N", "")
    debug: bool = switch("-D", "")

    def subset_merits(self, data: Dataset) -> "_Correlations":
        labelled = data.target_values != MISSING
        return _Correlations(self, data if labelled.all() else data.take(labelled))

    def description(self) -> str:
        return (
            "\tCFS Subset Evaluator\n"
            + "\tTreating missing values as a separate value\n" * self.missing_separate
            + "\tIncluding locally predictive attributes\n" * self.locally_predictive
        )


class _Correlations:
    """The correlations of one data set, found for an attribute when it first joins a subset.

    Weka keeps them in single precision, so their sums are exact and may be taken in any order.
    """

    def __init__(self, settings: CfsSubsetEval, data: Dataset) -> None:
        self._settings, self._header = settings, data.header
        columns = [at for at in range(len(data.attributes)) if at != data.target_index]
        self._blocks = list(discretised_blocks(data, columns))
        self._with_class = self._with(class_block(data))
        self._rows: dict[int, Floats] = {}

    def merit(self, members: Members) -> float:
        relevance, redundancy, _ = self._sums(members)
        return float(relevance / np.sqrt(max(redundancy, 1)))

    def merits_one_step_away(self, members: Members) -> Floats:
        relevance, redundancy, links = self._sums(members)
        sign = np.where(members, -1, 1)
        redundancies = np.maximum(redundancy + sign * (1 + 2 * links), 1)
        return (relevance + sign * self._with_class) / np.sqrt(redundancies)

    def completed(self, members: Members) -> Members:
        if not self._settings.locally_predictive:
            return members
        members, closest = members.copy(), np.zeros(len(members))
        for position in np.flatnonzero(members).tolist():
            closest = np.maximum(closest, self._row(position))
        for position in np.argsort(-self._with_class, kind="stable").tolist():
            is_free = not members[position] and position != self._header.target_index
            if is_free and closest[position] <= self._with_class[position]:
                members[position] = True
                closest = np.maximum(closest, self._row(position))
        return members

    def _sums(self, members: Members) -> tuple[float, float, Floats]:
        """Return the two sums of the merit, and each attribute's sum over the other members."""
        links = sum(map(self._row, np.flatnonzero(members).tolist()), np.zeros(len(members)))
        return self._with_class[members].sum(), (1 + links[members]).sum(), links

    def _row(self, position: int) -> Floats:
        """Return an attribute's correlation with each of the others, and 0 for itself."""
        if position not in self._rows:
            block = next(block for block in self._blocks if position in block.positions)
            row = self._with(block.only(block.positions == position))
            # CfsSubsetEval.symmUncertCorr takes unrelated attributes to be perfectly correlated.
            row[row == 0] = 1
            row[position] = 0
            # A pair must have one value, though its table can be added up in two ways.
            row[list(self._rows)] = [other[position] for other in self._rows.values()]
            self._rows[position] = row
        return self._rows[position]

    def _with(self, other: Block) -> Floats:
        row = np.zeros(len(self._header.attributes), np.float32)
        for whole in self._blocks:
            block = whole.only(whole.positions != other.positions)
            if block.size * other.size * len(block.positions) > MOST_CELLS:
                first, second = (self._header.attributes[b.positions[0]] for b in (block, other))
                raise DataError(
                    f"{first.name!r} and {second.name!r} have too many labels to be correlated: "
                    f"the limit is {MOST_CELLS:,} pairs; leave one out with ignore= (--ignore)"
                )
            counts = block.tables(other)
            tables = counts if self._settings.missing_separate else _missing_shared_out(counts)
            row[block.positions] = _symmetric_uncertainty(tables)
        return row.astype(np.float64)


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
    shared = 2 * (first + second - joint) / np.where(varies, first + second, np.inf)
    return np.where(shared < SMALL, 0, shared)


def _x_log_x(counts: NDArray[Any]) -> Floats:
    # Single precision hides the last bit, so the quick logarithm will do.
    return counts * np.log(np.where(counts > 0, counts, 1))
