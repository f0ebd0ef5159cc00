"""Read a block of ARFF rows with array operations.

This is only a faster way to the answers of `RowReader`, which gets every cell that the
shortcuts leave open and every block that has a fault.
"""

import numpy as np

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.attribute import MISSING
from pyweka_oner.fastpaths import is_large, reuse_freed_memory
from pyweka_oner.io.arff.decimals import long_decimals, short_decimals, whole_numbers
from pyweka_oner.io.arff.labels import LabelTable
from pyweka_oner.io.arff.layout import WIDEST, IrregularRowsError, Spans, find_layout, require
from pyweka_oner.io.arff.rows import DenseRows, RowReader, SparseRows

# From this size, importing PyArrow costs less than it saves on long numbers.
BYTES_FOR_ARROW = 10_000_000


class BulkReader:
    """Read the blocks of a file of ``size`` bytes."""

    def __init__(self, reader: RowReader, size: int) -> None:
        self._reader = reader
        self._with_arrow = is_large(size, BYTES_FOR_ARROW)
        reuse_freed_memory()
        # Columns of one kind and date format are converted together.
        kinds = [item.date_format or item.kind for item in reader.attributes]
        groups = {kind: group for group, kind in enumerate(dict.fromkeys(kinds))}
        self._group_of = np.fromiter(map(groups.__getitem__, kinds), np.intp, len(kinds))
        self._groups = [np.flatnonzero(self._group_of == group) for group in groups.values()]
        attributes = enumerate(reader.attributes)
        labels = {column: item.labels for column, item in attributes if item.kind == "nominal"}
        self._labels = LabelTable(labels) if labels else None

    def read(self, block: bytes) -> DenseRows | SparseRows | None:
        """Return the rows in some whole lines, or None to leave them to `RowReader`."""
        try:
            layout = find_layout(block)
            weights = np.ones(len(layout.counts))
            if len(layout.weighted_rows):
                weights[layout.weighted_rows] = self._numbers(layout.weights)
                require(not np.isnan(weights).any())
            if layout.sparse:
                return self._sparse(layout.cells, layout.counts, weights)
            return self._dense(layout.cells, layout.counts, weights)
        except (IrregularRowsError, ValueError):
            return None

    def _dense(self, cells: Spans, counts: Integers, weights: Floats) -> DenseRows:
        size, width = len(counts), len(self._group_of)
        require((counts == width).all())
        values = np.empty((width, size))
        for columns in self._groups:
            starts, lengths = (
                array.reshape(size, width).T[columns].ravel()
                for array in (cells.starts, cells.lengths)
            )
            converted = self._values(Spans(cells.text, starts, lengths), columns.repeat(size))
            values[columns] = converted.reshape(len(columns), size)
        return DenseRows(values, weights)

    def _sparse(self, cells: Spans, counts: Integers, weights: Floats) -> SparseRows:
        require(not (counts % 2).any())
        counts, indices, cells = counts // 2, cells[::2], cells[1::2]
        width = len(self._group_of)
        numbers = whole_numbers(indices)
        require((numbers < width).all())
        columns = numbers.astype(np.intp)
        require((np.diff(np.repeat(np.arange(len(counts)) * width, counts) + columns) > 0).all())
        values = np.empty(len(columns))
        groups = self._group_of[columns]
        for group in range(len(self._groups)):
            chosen = np.flatnonzero(groups == group)
            values[chosen] = self._values(cells[chosen], columns[chosen])
        # As in RowReader, -0 is 0.
        return SparseRows(counts, columns, values + 0.0, weights, np.ones(len(counts), np.bool_))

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
            values[left] = long_decimals(cells[left], with_arrow=self._with_arrow)
        return values

    def _strings(self, cells: Spans, columns: Integers) -> Floats:
        text, strings = cells.text.tobytes(), self._reader.strings
        if b"\\" in text:  # Strings are numbered in order, so one escape leaves them all open.
            return np.full(len(columns), np.nan)
        values, known = np.full(len(columns), float(MISSING)), cells.lengths >= 0
        spans = np.stack((columns, cells.starts, cells.starts + cells.lengths))[:, known]
        values[known] = [
            strings[column].setdefault(text[start:end].decode(), len(strings[column]))
            for column, start, end in zip(*spans.tolist(), strict=True)
        ]
        return values

    def _dates(self, cells: Spans, pattern: str) -> Floats:
        dates = self._reader.dates[pattern]
        values = np.full(len(cells.starts), np.nan)
        if 0 < (width := dates.fixed_width) <= WIDEST:
            fitting = np.flatnonzero(cells.lengths == width)
            values[fitting] = dates.parse_fixed(cells[fitting].last_characters(width))
        return values
