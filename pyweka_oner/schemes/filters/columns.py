"""What attribute filters share: each output column follows, cell by cell, from one input column."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.columns import Column, SparseColumn, dense
from pyweka_oner.core.data import Dataset
from pyweka_oner.errors import DataError
from pyweka_oner.protocols.filter import Filter, FirstBatch, FittedFilter, LaterBatch, sparse_column


@dataclass(frozen=True)
class Output:
    """An output column: the position of its input and, unless it is a copy, its attribute."""

    source: int
    attribute: Attribute | None = None


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class FittedColumns(FittedFilter):
    """Columns that are copied or converted. A subclass that converts any supplies `cells`."""

    outputs: tuple[Output, ...]

    def cells(self, position: int, values: NDArray[Any]) -> NDArray[Any]:
        """Return the cells of ``outputs[position]`` for these values of its source."""
        return values

    @property
    def keeps_class(self) -> bool:
        return self.has_class and self.header.target_index in self._sources

    @property
    def inputs(self) -> Sequence[Attribute]:
        used = {self.header.attributes[source].name for source in self._sources}
        return [attribute for attribute in super().inputs if attribute.name in used]

    @property
    def _sources(self) -> list[int]:
        return [output.source for output in self.outputs]

    def convert(self, data: Dataset) -> LaterBatch:
        pairs = [self._column(position, data) for position in range(len(self.outputs))]
        attributes, columns = zip(*pairs, strict=True)
        target = self._sources.index(data.target_index) if self.keeps_class else -1
        return LaterBatch(Dataset(attributes, columns, target, data.weights, data.relation))

    def _column(self, position: int, data: Dataset) -> tuple[Attribute, Column]:
        output = self.outputs[position]
        found, column = data.attributes[output.source], data.columns[output.source]
        if output.attribute is None:
            return found, column
        attribute = output.attribute
        if (
            attribute.has_labels
            and attribute.labels == self.header.attributes[output.source].labels
        ):
            attribute = replace(attribute, labels=found.labels, originals=found.originals)
        if not isinstance(column, SparseColumn):
            return attribute, self.cells(position, dense(column))
        if self.cells(position, np.zeros(1, found.dtype))[0] == 0:
            return attribute, replace(column, values=self.cells(position, column.values))
        return attribute, sparse_column(self.cells(position, column.dense()))


@dataclass(frozen=True, kw_only=True)
class ColumnFilter(Filter):
    """A filter that keeps every row, and treats the first batch like any later one."""

    @property
    def keeps_rows(self) -> bool:
        return True

    @abstractmethod
    def learn(self, data: Dataset, has_class: bool) -> FittedColumns:
        """Decide on the output columns."""

    def build(self, data: Dataset, has_class: bool) -> FirstBatch:
        fitted = self.learn(data, has_class)
        if not fitted.outputs:
            raise DataError(f"{self.name} would leave no attributes")
        return FirstBatch(fitted.convert(data).data, fitted)

    def keeping(self, data: Dataset, has_class: bool, positions: Sequence[int]) -> FittedColumns:
        """Return the fitted filter that copies these columns, in this order."""
        outputs = tuple(map(Output, positions))
        return FittedColumns(filter=self, header=data.header, has_class=has_class, outputs=outputs)


def numeric_positions(
    data: Dataset, has_class: bool, among: Iterable[int] | None = None
) -> list[int]:
    """Return the ascending positions of the numbers and dates, other than the class."""
    positions = range(len(data.attributes)) if among is None else sorted(set(among))
    spared = data.target_index if has_class else None
    return [at for at in positions if at != spared and not data.attributes[at].has_labels]
