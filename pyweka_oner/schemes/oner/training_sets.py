"""Many training sets drawn from the same rows, which are sorted and counted once for them all."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

import numpy as np

from pyweka_oner.arrays import Integers
from pyweka_oner.core.attribute import as_doubles, code_type
from pyweka_oner.core.columns import SparseColumn
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.splits import Splits
from pyweka_oner.fastpaths import compiler_is_wanted, expect, needs_deciding
from pyweka_oner.schemes.oner.blocks import COUNTS_PER_CALL, Batch, Block, count_block, plan_batches
from pyweka_oner.schemes.oner.buckets import ENTRIES_PER_STEP
from pyweka_oner.schemes.oner.entries import sums_up_to
from pyweka_oner.schemes.oner.strata import Strata, by_class, by_class_and_split
from pyweka_oner.threads import ROWS_FOR_THREADS, map_in_threads

_COLUMNS_PROBED, _ROWS_PROBED = 8, 20_000
_VALUES_FOR_THREADS = 1_000_000
_VALUES_KEPT_SORTED = 5_000_000


class LabelledRows:
    """The rows of a data set that have a class, which are all that OneR learns from."""

    def __init__(self, data: Dataset) -> None:
        self._labelled, self.data = data.is_labelled, data.labelled()
        self._complete = self.data is data

    def pick(self, column: Integers) -> Integers:
        """Return the part of a column of the original data that belongs to ``data``."""
        return column if self._complete else column[self._labelled]

    def renumber(self, rows: Integers) -> Integers:
        """Translate rows of the original data into rows of ``data``, dropping the others."""
        return rows if self._complete else (self._labelled.cumsum() - 1)[rows[self._labelled[rows]]]


class TrainingSets(ABC):
    """Sets of the labelled rows in ``data``. Set ``i`` has ``sizes[i]`` rows."""

    data: Dataset
    strata: Strata
    sizes: list[int]
    batches: list[Batch]

    @abstractmethod
    def counts(self, block: Block, chosen: Integers) -> Iterator[Integers]:
        """Yield how many rows each entry stands for, with a line for each of the chosen sets.

        The lines come a few at a time, to bound the memory.
        """

    def block(self, index: int) -> Block:
        """Return the counts of one of the ``batches``."""
        return count_block(self.data, self.batches[index], self.strata)

    def column(self, column: int) -> Block:
        """Return the counts of one column."""
        batch = next(batch for batch in self.batches if column in batch.columns)
        return count_block(self.data, batch._replace(columns=[column]), self.strata)

    def map_blocks[R](self, function: Callable[[Block], R]) -> Iterator[R]:
        """Apply a function that fills every set's buckets to each block."""
        if needs_deciding(self._steps(lambda batch: batch.length)):
            expect(self._steps(self._likely_entries))
        values = sum(len(batch.columns) for batch in self.batches) * len(self.data)
        values *= len(self.sizes) if compiler_is_wanted() else 1
        return map_in_threads(
            lambda index: function(self.block(index)),
            range(len(self.batches)),
            rows=values * ROWS_FOR_THREADS // _VALUES_FOR_THREADS,
        )

    def _steps(self, length: Callable[[Batch], float]) -> int:
        """Estimate the loop's work from the entries in a column of each batch."""
        numeric = (batch for batch in self.batches if not batch.nominal)
        entries = sum(len(batch.columns) * length(batch) for batch in numeric)
        return int(entries) * len(self.sizes) // ENTRIES_PER_STEP

    def _likely_entries(self, batch: Batch) -> float:
        """Estimate the entries of a column, which are few if its values repeat."""
        if batch.route == "sparse":
            return batch.length
        data = self.data
        probed = batch.columns[:: len(batch.columns) // _COLUMNS_PROBED + 1]
        heads = [as_doubles(data.attributes[c], data.values(c)[:_ROWS_PROBED]) for c in probed]
        ascending = np.sort(heads)
        distinct = np.count_nonzero(ascending[:, 1:] > ascending[:, :-1]) + len(probed)
        share = min(distinct * len(data.target.labels) / ascending.size, 1)
        return min(share * len(data), batch.length)


class Folds(TrainingSets):
    """The training rows of each split: all the rows, less those that it tests."""

    def __init__(self, rows: LabelledRows, columns: Sequence[int], splits: Splits) -> None:
        self.data = data = rows.data
        classes, class_count = data.target_values, len(data.target.labels)
        if len(splits.tested):
            split_of_row = np.full(len(splits.order), -1)
            split_of_row[splits.tested] = splits.split_of_tested
            split_of_row = rows.pick(split_of_row)
            self.strata = by_class_and_split(classes, class_count, split_of_row)
            tested = np.bincount(split_of_row + 1, minlength=len(splits) + 1)[1:]
            self.sizes = (len(data) - tested).tolist()
        else:
            self.strata, self.sizes = by_class(classes, class_count), [len(data)]
        self.batches = plan_batches(data, columns, self.strata, len(splits))

    def counts(self, block: Block, chosen: Integers) -> Iterator[Integers]:
        totals = block.entries.counts
        if self.strata.splits is None:
            yield totals[None]
            return
        # The line that leaves out each count; for some there is none, and they get the highest.
        line_of_split = np.full(len(self.sizes) + 1, len(chosen), code_type(len(chosen)))
        line_of_split[chosen] = np.arange(len(chosen))
        lines = line_of_split[self.strata.splits].take(block.counts.strata)
        turns = _turns(len(chosen), len(totals))
        if block.lasts is None:  # Each entry is one count, so a line has it whole or not at all.
            numbers = np.arange(len(chosen), dtype=lines.dtype)[:, None]
            yield from (totals * (lines != numbers[turn]) for turn in turns)
            return
        order = lines.argsort(kind="stable")
        entries: Integers = np.zeros(len(lines), np.int32)
        entries[block.lasts[:-1] + 1] = 1
        lines, entries, sizes = lines[order], entries.cumsum()[order], block.counts.sizes[order]
        for turn in turns:
            left_out = slice(*lines.searchsorted(np.array((turn.start, turn.stop), lines.dtype)))
            places = (lines[left_out] - turn.start) * np.int64(len(totals)) + entries[left_out]
            counts = totals[None].repeat(turn.stop - turn.start, axis=0)
            np.subtract.at(counts.ravel(), places, sizes[left_out])
            yield counts


class SortedRows:
    """The blocks of a data set in which each row is a stratum, kept for many `Samples`."""

    def __init__(self, rows: LabelledRows, columns: Sequence[int]) -> None:
        self.rows, data = rows, rows.data
        classes, class_count = data.target_values, len(data.target.labels)
        self.strata = by_class_and_split(classes, class_count, np.arange(len(data)))
        self.batches = plan_batches(data, columns, self.strata, 1)
        self.blocks = [count_block(data, batch, self.strata) for batch in self.batches]

    @staticmethod
    def suits(data: Dataset, columns: Sequence[int]) -> bool:
        """Tell whether to keep these columns sorted, at about 40 bytes a value."""
        return 0 < len(data) * len(columns) <= _VALUES_KEPT_SORTED and not any(
            isinstance(column, SparseColumn) for column in data.columns
        )

    def in_groups(self, samples: Iterable[Integers]) -> Iterator[Samples]:
        """Yield the samples a few at a time, to bound the memory."""
        remaining, size = iter(samples), _VALUES_KEPT_SORTED // len(self.rows.data)
        while group := list(islice(remaining, size)):
            yield Samples(self, group)


class Samples(TrainingSets):
    """Training sets that may hold any row any number of times."""

    def __init__(self, source: SortedRows, samples: Iterable[Integers]) -> None:
        self.data, self.strata, self.batches = source.rows.data, source.strata, source.batches
        self._blocks = source.blocks
        drawn = [self.strata.of_row.take(source.rows.renumber(rows)) for rows in samples]
        self.sizes = list(map(len, drawn))
        self._copies = np.array([np.bincount(s, minlength=len(self.data)) for s in drawn], np.int32)

    def counts(self, block: Block, chosen: Integers) -> Iterator[Integers]:
        for turn in _turns(len(chosen), len(block.counts.strata)):
            copies = self._copies[chosen[turn]].take(block.counts.strata, axis=1)
            yield copies if block.lasts is None else sums_up_to(block.lasts, copies)

    def block(self, index: int) -> Block:
        return self._blocks[index]

    def column(self, column: int) -> Block:
        return next(block for block in self._blocks if column in block.columns).only(column)


def _turns(lines: int, length: int) -> list[slice]:
    """Divide so many lines of this length among calls of the bucket loop."""
    step = max(COUNTS_PER_CALL // length, 1)
    return [slice(start, min(start + step, lines)) for start in range(0, lines, step)]
