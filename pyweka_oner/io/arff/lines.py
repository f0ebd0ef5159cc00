"""Lay out the lines of ARFF text, however its names and values are spelt."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Integers
from pyweka_oner.core.columns import SparseColumn, dense, stored, stored_count
from pyweka_oner.core.data import Dataset

#: Writes each value of a column.
type Spelling = Callable[[NDArray[Any]], list[str]]

_CELLS_AT_ONCE = 400_000
# In a wide table, so many cells of each column hide the cost of calling NumPy.
_FEWEST_OF_A_COLUMN = 500


def label_spelling(texts: Iterable[str]) -> Spelling:
    """Return the function that writes label codes as these texts."""
    # The code of a missing label, -1, picks the last item.
    table = np.array([*texts, "?"], object)
    return lambda codes: table[codes].tolist()


def sparse_rows(data: Dataset) -> NDArray[np.bool_]:
    """Mark the rows to write without their zeros: as they were read, or as they are stored."""
    if data.sparse_rows is not None:
        return data.sparse_rows
    return np.full(len(data), any(isinstance(column, SparseColumn) for column in data.columns))


def row_lines(
    data: Dataset, spellings: Sequence[Spelling], weight: Spelling, sparse: NDArray[np.bool_]
) -> Iterator[str]:
    """Yield the text of the rows, many lines at a time. The ``sparse`` ones omit zeros."""
    blocks = _mixed(data, spellings, sparse) if sparse.any() else _dense(data, spellings)
    start = 0
    for lines in blocks:
        if data.weights is not None:
            weights = data.weights[start : start + len(lines)]
            rows = np.flatnonzero(weights != 1)
            for row, text in zip(rows.tolist(), weight(weights[rows]), strict=True):
                lines[row] += f",{{{text}}}"
        start += len(lines)
        yield "\n".join([*lines, ""])


def _dense(data: Dataset, spellings: Sequence[Spelling]) -> Iterator[list[str]]:
    columns = list(map(dense, data.columns))
    step = max(_CELLS_AT_ONCE // len(columns), _FEWEST_OF_A_COLUMN)
    for start in range(0, len(data), step):
        parts = (column[start : start + step] for column in columns)
        cells = [spell(part) for spell, part in zip(spellings, parts, strict=True)]
        yield list(map(",".join, zip(*cells, strict=True)))


def _mixed(
    data: Dataset, spellings: Sequence[Spelling], sparse: NDArray[np.bool_]
) -> Iterator[list[str]]:
    columns = [
        column if isinstance(column, SparseColumn) else dense(column) for column in data.columns
    ]
    cells = sum(map(stored_count, columns))
    blocks = cells // max(_CELLS_AT_ONCE, _FEWEST_OF_A_COLUMN * len(columns)) + 1
    for start, stop in pairwise(np.linspace(0, len(data), blocks + 1, dtype=np.intp).tolist()):
        block = data
        if blocks > 1:
            block = Dataset(data.attributes, [column[start:stop] for column in columns])
        yield _sparse(block, spellings, np.flatnonzero(~sparse[start:stop]))


def _sparse(data: Dataset, spellings: Sequence[Spelling], in_full: Integers) -> list[str]:
    all_rows, texts = [], []
    for attribute, column, spell in zip(data.attributes, data.columns, spellings, strict=True):
        # An omitted string would stand for whichever string the file mentions first.
        if attribute.kind == "string":
            rows, values = stored(dense(column))
        else:
            rows, values = stored(column)
            rows, values = rows[values != 0], values[values != 0]
        all_rows.append(rows)
        texts += spell(values)
    # Each cell is two pieces, such as ",7 " and "0.5". They go from column order to row order.
    rows = np.concatenate(all_rows)
    indices = np.array([f",{index} " for index in range(len(all_rows))], object)
    cells = np.column_stack((indices.repeat(list(map(len, all_rows))), np.array(texts, object)))
    pieces = cells[rows.argsort(kind="stable")].ravel().tolist()
    ends = 2 * np.bincount(rows, minlength=len(data)).cumsum()
    lines = [f"{{{''.join(pieces[a:b])[1:]}}}" for a, b in pairwise([0, *ends.tolist()])]
    if len(in_full):
        full = (*block for block in _dense(data.take(in_full), spellings))
        for row, line in zip(in_full.tolist(), full, strict=True):
            lines[row] = line
    return lines
