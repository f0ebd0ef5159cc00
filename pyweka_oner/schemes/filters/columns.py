"""What attribute filters share: each output column follows, cell by cell, from one input column."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Integers
from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.columns import Column, SparseColumn, dense
from pyweka_oner.core.data import Dataset, Header
from pyweka_oner.errors import DataError
from pyweka_oner.protocols.filter import Filter, FirstBatch, FittedFilter, LaterBatch
from pyweka_oner.protocols.options import switch


@dataclass(frozen=True)
class Output:
    """An output column, by the position of its input.

    A converted column has an ``attribute``. A copy has none, and perhaps a new ``name``.
    """

    source: int
    attribute: Attribute | None = None
    name: str | None = None


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class FittedColumns(FittedFilter):
    """Columns that are copied or converted. A subclass that converts any supplies `cells`."""

    outputs: tuple[Output, ...]

    def cells(self, position: int, source: Attribute, values: NDArray[Any]) -> NDArray[Any]:
        """Return the cells of ``outputs[position]`` for these values of its ``source``."""
        raise NotImplementedError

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

    def narrowed(self, wanted: Sequence[Attribute]) -> FittedFilter:
        if not self.keeps_class:
            return self
        attributes, target = self.header.attributes, self.header.target_index
        names = {attribute.name for attribute in wanted}
        kept = {
            position: output
            for position, output in enumerate(self.outputs)
            if output.source == target
            or (output.name or (output.attribute or attributes[output.source]).name) in names
        }
        used = sorted({output.source for output in kept.values()})
        sources = {source: at for at, source in enumerate(used)}
        return _SomeColumns(
            filter=self.filter,
            header=Header(tuple(attributes[at] for at in sources), sources[target], ""),
            outputs=tuple(replace(each, source=sources[each.source]) for each in kept.values()),
            whole=self,
            positions=tuple(kept),
        )

    def convert(self, data: Dataset) -> LaterBatch:
        pairs = [self._column(position, data) for position in range(len(self.outputs))]
        attributes, columns = zip(*pairs, strict=True)
        target = self._sources.index(data.target_index) if self.keeps_class else -1
        return LaterBatch(
            replace(data, attributes=attributes, columns=columns, target_index=target)
        )

    def _column(self, position: int, data: Dataset) -> tuple[Attribute, Column]:
        output = self.outputs[position]
        found, column = data.attributes[output.source], data.columns[output.source]
        if output.attribute is None:
            return found if output.name is None else found.renamed(output.name), column
        # An attribute that does not change keeps any labels that this batch adds to it.
        unchanged = output.attribute == self.header.attributes[output.source]
        attribute = found if unchanged else output.attribute
        if isinstance(column, SparseColumn) and self._keeps_zero(position, found):
            cells = self.cells(position, found, column.values)
            cells = _zeros_unsigned(cells, data, column.rows)
            return attribute, SparseColumn(column.rows, cells, column.size)
        return attribute, _zeros_unsigned(self.cells(position, found, dense(column)), data)

    def _keeps_zero(self, position: int, source: Attribute) -> bool:
        return not self.cells(position, source, np.zeros(1, source.dtype))[0]


def _zeros_unsigned(
    cells: NDArray[Any], data: Dataset, rows: Integers | slice = slice(None)
) -> NDArray[Any]:
    """A sparse row leaves out -0.0, which so loses its sign, as it does when 0 is added."""
    return cells if data.sparse_rows is None else np.where(data.sparse_rows[rows], cells + 0, cells)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class _SomeColumns(FittedColumns):
    """The outputs at some ``positions`` of the ``whole`` filter."""

    whole: FittedColumns
    positions: tuple[int, ...]

    def cells(self, position: int, source: Attribute, values: NDArray[Any]) -> NDArray[Any]:
        return self.whole.cells(self.positions[position], source, values)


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


@dataclass(frozen=True, kw_only=True)
class ClassSparingFilter(ColumnFilter):
    """A filter that leaves the class alone unless told otherwise: ``PotentialClassIgnorer``."""

    include_class: bool = switch("-unset-class-temporarily", "treat the class like any attribute")

    def numeric(
        self, data: Dataset, has_class: bool, among: Iterable[int] | None = None
    ) -> list[int]:
        """Return the positions of the numbers and dates that may change."""
        return numeric_positions(data, has_class and not self.include_class, among)


def converting(data: Dataset, attributes: Mapping[int, Attribute]) -> tuple[Output, ...]:
    """Return every column in its place: converted to these attributes, or else copied."""
    return tuple(Output(at, attributes.get(at)) for at in range(len(data.attributes)))


def numeric_positions(
    data: Dataset, has_class: bool, among: Iterable[int] | None = None
) -> list[int]:
    """Return the ascending positions of the numbers and dates, other than the class."""
    positions = range(len(data.attributes)) if among is None else sorted(set(among))
    spared = data.target_index if has_class else None
    return [at for at in positions if at != spared and not data.attributes[at].has_labels]
