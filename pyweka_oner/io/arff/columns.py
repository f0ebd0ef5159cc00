"""Gather blocks of ARFF rows into one array, or sparse column, for each attribute."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats
from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.columns import Column, SparseColumns
from pyweka_oner.io.arff.rows import DenseRows, Rows, SparseRows


def gather(
    blocks: Iterator[Rows], count: int, attributes: Sequence[Attribute]
) -> tuple[Sequence[Column], Floats, NDArray[np.bool_] | None]:
    """Return the columns, weights and sparse rows of about ``count`` blocks of similar size."""
    table = _Table(attributes)
    for index, block in enumerate(blocks):
        if isinstance(block, SparseRows):
            earlier = [DenseRows(np.array(table.columns()), table.weights())] if index else []
            return _gather_sparse([*earlier, block, *blocks], attributes)
        # The first block may be of any size, and a gzip file may hold more than it says.
        table.append(block, count - index if 0 < index < count else index + 1)
    return table.columns(), table.weights(), None


class _Table:
    """Dense columns, filled as the blocks arrive so that few blocks are held at once."""

    def __init__(self, attributes: Sequence[Attribute]) -> None:
        self._attributes = attributes
        self._groups: dict[np.dtype[Any], list[int]] = {}
        self._arrays: dict[np.dtype[Any], NDArray[Any]] = {}
        self._weights: list[Floats] = []
        self._size = self._room = 0

    def append(self, block: DenseRows, blocks_left: int) -> None:
        start, end = self._size, self._size + len(block.weights)
        if end > self._room or not self._arrays:
            self._reserve(start + (end - start) * blocks_left)
        for dtype, array in self._arrays.items():
            array[:, start:end] = block.values[self._groups[dtype]]
        self._size = end
        self._weights.append(block.weights)

    def columns(self) -> list[Column]:
        columns: dict[int, Column] = {}
        for dtype, array in self._arrays.items():
            columns.update(zip(self._groups[dtype], array[:, : self._size], strict=True))
        return [columns[index] for index in range(len(columns))]

    def weights(self) -> Floats:
        return np.concatenate(self._weights)

    def _reserve(self, rows: int) -> None:
        if not self._groups:
            for index, attribute in enumerate(self._attributes):
                self._groups.setdefault(_dtype(attribute), []).append(index)
        self._room = rows + rows // 8
        for dtype, indices in self._groups.items():
            larger = np.empty((len(indices), self._room), dtype)
            if self._size:
                larger[:, : self._size] = self._arrays[dtype][:, : self._size]
            self._arrays[dtype] = larger


def _dtype(attribute: Attribute) -> np.dtype[Any]:
    # The labels of a string attribute are not known yet.
    return np.dtype(np.int32) if attribute.kind == "string" else attribute.dtype


def _gather_sparse(
    blocks: Sequence[Rows], attributes: Sequence[Attribute]
) -> tuple[SparseColumns, Floats, NDArray[np.bool_]]:
    parts = [block if isinstance(block, SparseRows) else _as_sparse(block) for block in blocks]
    counts = np.concatenate([part.counts for part in parts])
    narrow = np.min_scalar_type(len(attributes))
    columns = np.concatenate([part.columns for part in parts], dtype=narrow, casting="unsafe")
    # NumPy sorts 16-bit integers in linear time, so wider ones are sorted by their halves.
    order = columns.astype(np.uint16, copy=False).argsort(kind="stable")
    if narrow.itemsize > 2:
        order = order.take((columns >> 16).astype(np.uint16).take(order).argsort(kind="stable"))
    rows = np.arange(len(counts), dtype=np.int32).repeat(counts).take(order)
    values = np.concatenate([part.values for part in parts]).take(order)
    bounds = [0, *np.bincount(columns, minlength=len(attributes)).cumsum().tolist()]
    weights = np.concatenate([part.weights for part in parts])
    braced = np.concatenate([part.braced for part in parts])
    return SparseColumns(attributes, rows, values, bounds, len(counts)), weights, braced


def _as_sparse(block: DenseRows) -> SparseRows:
    width, size = block.values.shape
    columns = np.tile(np.arange(width), size)
    values, braced = block.values.T.ravel(), np.zeros(size, np.bool_)
    return SparseRows(np.full(size, width), columns, values, block.weights, braced)
