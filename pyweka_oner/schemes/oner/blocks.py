"""Count a data set in blocks of similar columns, each by the route that suits it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Integers
from pyweka_oner.core.attribute import Attribute, as_doubles
from pyweka_oner.core.columns import Column, SparseColumn, dense
from pyweka_oner.core.data import Dataset
from pyweka_oner.fastpaths import is_large, reuse_freed_memory
from pyweka_oner.schemes.oner.counts import Counts, count_labels, count_numbers, count_sparse
from pyweka_oner.schemes.oner.entries import Entries, add_up
from pyweka_oner.schemes.oner.packed_counts import count_packed, packing_repays
from pyweka_oner.schemes.oner.strata import Strata

type Route = Literal["sparse", "table", "sort"]

# A block is large enough to hide the cost of calling NumPy, and small enough for the cache.
# Counting it takes ten times its memory, so within these limits it is a small part of the data.
FEWEST_VALUES, MOST_VALUES, _PARTS = 1 << 15, 1 << 17, 64
#: The most counts, of all its training sets together, that one call of the bucket loop gets.
COUNTS_PER_CALL = 1 << 18
# A table beats a sort until most of it is empty.
_PLACES_PER_ROW = 8


class Batch(NamedTuple):
    """Columns to be counted together. Each gives at most about ``length`` counts."""

    columns: list[int]
    route: Route
    nominal: bool
    length: int


class Block(NamedTuple):
    """The entries of some columns, and the counts by stratum of which they are the sums.

    ``lasts`` are the positions of each entry's last count, or None if it has no other.
    """

    columns: list[int]
    entries: Entries
    counts: Counts
    bounds: Integers
    lasts: Integers | None

    def only(self, column: int) -> Block:
        """Return the part that concerns one of the columns."""
        index = self.columns.index(column)
        start, stop = bounds = self.bounds[index : index + 2]
        first, after = self.entries.bounds[index : index + 2]
        lasts = None if self.lasts is None else self.lasts[first:after] - start
        entries, counts = self.entries.column(index), self.counts.pick(slice(start, stop))
        return Block([column], entries, counts, bounds - start, lasts)


def plan_batches(
    data: Dataset, columns: Sequence[int], strata: Strata, training_sets: int
) -> list[Batch]:
    """Divide columns into batches that take the same route, and are about equally long."""
    alike: dict[tuple[Route, bool, int], list[int]] = defaultdict(list)
    rows, stratum_count = len(data), strata.size
    for column in columns:
        attribute = data.attributes[column]
        route, length = _route(attribute, data.columns[column], rows, stratum_count)
        alike[route, attribute.kind == "nominal", length.bit_length()].append(column)
    batches, size = [], min(max(rows * len(columns) // _PARTS, FEWEST_VALUES), MOST_VALUES)
    for (route, nominal, bits), members in alike.items():
        length = (1 << bits) - 1 if route == "sparse" else min(1 << bits, rows)
        # A code that goes into a table costs far less than a number that is sorted.
        cost = max(length, rows // 4) if route == "table" else length
        # With many training sets, narrow blocks give every thread something to do.
        width = max(min(size // cost, 8 * COUNTS_PER_CALL // (length * training_sets)), 1)
        for start in range(0, len(members), width):
            batches.append(Batch(members[start : start + width], route, nominal, length))
    return batches


def _route(attribute: Attribute, column: Column, rows: int, strata: int) -> tuple[Route, int]:
    if isinstance(column, SparseColumn):
        return "sparse", len(column.rows) + strata
    if attribute.labels and (places := len(attribute.labels) * strata) <= _PLACES_PER_ROW * rows:
        return "table", places
    return "sort", rows


def count_block(data: Dataset, batch: Batch, strata: Strata) -> Block:
    """Count a batch of columns of labelled rows."""
    if is_large(len(data) * len(batch.columns), FEWEST_VALUES // 2):
        reuse_freed_memory()
    counts, bounds = _count(data, batch, strata)
    classes = strata.classes_of(counts.strata)
    entries, lasts = add_up(counts, classes, bounds, nominal=batch.nominal)
    return Block(batch.columns, entries, counts, bounds, lasts)


def _count(data: Dataset, batch: Batch, strata: Strata) -> tuple[Counts, Integers]:
    attributes = [data.attributes[column] for column in batch.columns]
    stored = [data.columns[column] for column in batch.columns]
    if batch.route == "sparse":
        sparse = [column for column in stored if isinstance(column, SparseColumn)]
        values = [
            as_doubles(a, column.values) for a, column in zip(attributes, sparse, strict=True)
        ]
        return count_sparse([column.rows for column in sparse], values, strata)
    if batch.route == "table":
        label_count = max(len(attribute.labels) for attribute in attributes)
        return count_labels(_stacked(list(map(dense, stored))), label_count, strata)
    columns = _stacked(list(map(as_doubles, attributes, map(dense, stored), strict=True)))
    if len(columns) == 1 and packing_repays(columns.size):
        counts = count_packed(columns[0], strata)
        return counts, np.array([0, len(counts.values)])
    return count_numbers(columns, strata)


def _stacked(columns: list[NDArray[Any]]) -> NDArray[Any]:
    return columns[0][None] if len(columns) == 1 else np.array(columns)
