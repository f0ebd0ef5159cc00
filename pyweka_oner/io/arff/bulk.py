"""Read a block of ARFF rows with array operations.

This is only a faster way to the answers of `RowReader`, which gets every cell that the
shortcuts leave open and every block that has a fault.
"""

from contextlib import suppress

import numpy as np

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.attribute import MISSING
from pyweka_oner.fastpaths import is_large, reuse_freed_memory
from pyweka_oner.io.arff.decimals import long_decimals, short_decimals, whole_numbers
from pyweka_oner.io.arff.labels import LabelTable
from pyweka_oner.io.arff.layout import WIDEST, Layout, Spans, find_layout, require
from pyweka_oner.io.arff.rows import DenseRows, RowReader, Rows, SparseRows
from pyweka_oner.io.arff.tokens import Block, unescaped

# From this size of file, and so many long numbers in a block, PyArrow repays its import.
BYTES_FOR_ARROW, _NUMBERS_FOR_ARROW = 10_000_000, 2000

#: A block with, unless it is irregular, its cells and its rows, which still lack their strings.
type Draft = tuple[Block, tuple[Rows, Spans] | None]

_NUMBERS, _STRINGS = 0, 1


class BulkReader:
    """Read the blocks of a file of ``size`` bytes.

    Blocks may be drafted in any order, and in threads. They must be finished in the order of
    the file, because strings are numbered as they appear.
    """

    def __init__(self, reader: RowReader, size: int) -> None:
        self._reader = reader
        self._with_arrow = is_large(size, BYTES_FOR_ARROW)
        reuse_freed_memory()
        # Columns of one kind and date format form a group, and are converted together.
        groups, others = {"numeric": _NUMBERS, "string": _STRINGS}, reader.not_numeric
        self._group_of = np.full(len(reader.attributes), _NUMBERS, np.int32)
        self._group_of[list(others)] = [
            groups.setdefault(item.date_format or item.kind, len(groups))
            for item in others.values()
        ]
        self._groups = [np.flatnonzero(self._group_of == group) for group in groups.values()]
        labels = {column: item.labels for column, item in others.items() if item.kind == "nominal"}
        self._labels = LabelTable(labels) if labels else None

    def draft(self, block: Block) -> Draft:
        """Read everything but the strings."""
        try:
            rows, cells = self._blank_rows(find_layout(block.content))
            for group in range(len(self._groups)):
                if group != _STRINGS:
                    self._fill(rows, cells, group)
        except ValueError:
            return block, None
        return block, (rows, cells)

    def finish(self, draft: Draft) -> Rows:
        """Add the strings, or else leave the whole block to `RowReader`."""
        block, drafted = draft
        if drafted:
            with suppress(ValueError):
                self._fill(*drafted, _STRINGS)
                return drafted[0]
        return self._reader.read(block)

    def _blank_rows(self, layout: Layout) -> tuple[Rows, Spans]:
        """Return rows that have all but their values, and the cells that hold those."""
        cells, counts = layout.cells, layout.counts
        size, width = len(counts), len(self._group_of)
        weights = np.ones(size)
        if len(layout.weighted_rows):
            weights[layout.weighted_rows] = self._numbers(layout.weights)
            require(not np.isnan(weights).any())
        if not layout.sparse:
            require((counts == width).all())
            return DenseRows(np.empty((width, size)), weights), cells
        require(not (counts % 2).any())
        counts, indices = counts // 2, whole_numbers(cells[::2])
        require((indices < width).all())
        columns = indices.astype(np.intp)
        # Indices must ascend within each row.
        places = columns + np.repeat(np.arange(size) * width, counts)
        require((places[:-1] < places[1:]).all())
        values, braced = np.empty(len(columns)), np.ones(size, np.bool_)
        return SparseRows(counts, columns, values, weights, braced), cells[1::2]

    def _fill(self, rows: Rows, cells: Spans, group: int) -> None:
        """Convert the cells of one group of columns."""
        if not len(columns := self._groups[group]):
            return
        if isinstance(rows, SparseRows):
            chosen = np.flatnonzero(self._group_of.take(rows.columns) == group)
            # As in RowReader, -0 is 0.
            rows.values[chosen] = self._values(cells[chosen], rows.columns[chosen]) + 0.0
            return
        width, size = rows.values.shape
        starts, lengths = (
            array.reshape(size, width).take(columns, axis=1, mode="clip").ravel()
            for array in (cells.starts, cells.lengths)
        )
        values = self._values(Spans(cells.text, starts, lengths), np.tile(columns, size))
        rows.values[columns] = values.reshape(size, len(columns)).T

    def _values(self, cells: Spans, columns: Integers) -> Floats:
        """Convert cells whose columns are all of one group."""
        if not len(columns):
            return np.empty(0)
        attribute = self._reader.attributes[columns[0]]
        if attribute.kind == "numeric":
            values = self._numbers(cells)
        elif attribute.kind == "nominal" and self._labels:
            values = self._labels.codes(cells, columns)
        elif attribute.date_format is not None:
            values = self._dates(cells, attribute.date_format)
        else:
            values = self._strings(cells, columns)
        unsettled = np.isnan(values)
        if not attribute.has_labels:
            unsettled &= cells.lengths >= 0
        if len(left := np.flatnonzero(unsettled)):
            pairs = list(zip(columns[left].tolist(), cells[left].tokens(), strict=True))
            known = {pair: self._reader.value(*pair) for pair in dict.fromkeys(pairs)}
            values[left] = list(map(known.__getitem__, pairs))
        return values

    def _numbers(self, cells: Spans) -> Floats:
        values = short_decimals(cells)
        if len(left := np.flatnonzero(np.isnan(values) & (cells.lengths > 0))):
            with_arrow = self._with_arrow and is_large(len(left), _NUMBERS_FOR_ARROW)
            values[left] = long_decimals(cells[left], with_arrow=with_arrow)
        return values

    def _strings(self, cells: Spans, columns: Integers) -> Floats:
        values, known = np.full(len(columns), float(MISSING)), cells.lengths >= 0
        lines = cells[known].lines().decode()
        *texts, _ = lines.split("\n")
        require(len(texts) == known.sum())  # A backslash can carry a text over a line end.
        if "\\" in lines:
            texts = list(map(unescaped, texts))
        # As in RowReader, a new text gets the number of those before it.
        codes = list(map(self._reader.strings.__getitem__, columns[known].tolist()))
        values[known] = np.fromiter(
            map(dict.setdefault, codes, texts, map(len, codes), strict=True), np.int64
        )
        return values

    def _dates(self, cells: Spans, pattern: str) -> Floats:
        dates = self._reader.dates[pattern]
        values = np.full(len(cells.starts), np.nan)
        if 0 < (width := dates.fixed_width) <= WIDEST:
            fitting = np.flatnonzero(cells.lengths == width)
            values[fitting] = dates.parse_fixed(cells[fitting].last_characters(width))
        return values
