"""Filters that make columns of zeros and ones."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.core.attribute import MISSING, Attribute
from pyweka_oner.core.columns import stored_count
from pyweka_oner.core.data import Dataset
from pyweka_oner.errors import DataError
from pyweka_oner.protocols.filter import LaterBatch
from pyweka_oner.protocols.options import switch
from pyweka_oner.protocols.ranges import range_option, selection
from pyweka_oner.schemes.filters.columns import (
    ClassSparingFilter,
    ColumnFilter,
    FittedColumns,
    Output,
    converting,
)

#: These take 4 GB. One column of identifiers would otherwise exhaust the memory.
MAX_NEW_CELLS = 500_000_000


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class FittedNonZero(FittedColumns):
    """Whether each number is other than zero."""

    def cells(self, position: int, source: Attribute, values: NDArray[Any]) -> NDArray[Any]:
        return np.where(np.isnan(values), MISSING, values != 0)


@dataclass(frozen=True, kw_only=True)
class NumericToBinary(ClassSparingFilter):
    """Turn zero into the label 0, and every other number into 1.

    Parameters
    ----------
    attributes, invert
        Positions from 1, and whether to take the others instead.
    include_class
        Convert the class too.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> NumericToBinary().apply(pw.load_dataset("diabetes")).attributes[0].name
    'preg_binarized'
    """

    java_name = "weka.filters.unsupervised.attribute.NumericToBinary"

    attributes: str = range_option("-R", "first-last", "the attributes to convert")
    invert: bool = switch("-V", "convert the others instead")

    def learn(self, data: Dataset, has_class: bool) -> FittedNonZero:
        chosen = selection(self.attributes, len(data.attributes), invert=self.invert)
        binary = {}
        for at in self.numeric(data, has_class, chosen):
            old = data.attributes[at]
            binary[at] = Attribute(
                f"{old.name}_binarized", "nominal", ("0", "1"), weight=old.weight
            )
        outputs = converting(data, binary)
        return FittedNonZero(filter=self, header=data.header, has_class=has_class, outputs=outputs)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class FittedIndicators(FittedColumns):
    """Whether each row has a label. ``codes`` has that label for each output, -1 for a copy."""

    codes: tuple[int, ...]

    def convert(self, data: Dataset) -> LaterBatch:
        widths = Counter(output.source for output in self.outputs if output.attribute)
        cells = {at: width * stored_count(data.columns[at]) for at, width in widths.items()}
        if sum(cells.values()) > MAX_NEW_CELLS:
            widest = data.attributes[max(cells, key=cells.__getitem__)]
            raise DataError(
                f"NominalToBinary makes at most {MAX_NEW_CELLS:,} cells, and {widest.name!r} has "
                f"{len(widest.labels):,} labels; leave it out with ignore= (--ignore)"
            )
        return super().convert(data)

    def cells(self, position: int, source: Attribute, values: NDArray[Any]) -> NDArray[Any]:
        output = self.outputs[position]
        known = (values >= 0) & (values < len(self.header.attributes[output.source].labels))
        missing = MISSING if output.attribute and output.attribute.has_labels else np.nan
        return np.where(known, values == self.codes[position], missing)


@dataclass(frozen=True, kw_only=True)
class NominalToBinary(ColumnFilter):
    """Give each label a column of zeros and ones; two labels share one.

    Parameters
    ----------
    nominal
        Make the columns nominal, ``{f,t}``, and leave attributes with up to two labels alone.
    expand_all
        Give each label a column even if there are only one or two.
    attributes, invert
        Positions from 1, and whether to take the others instead.
    spread_attribute_weight
        Divide an attribute's weight among its columns.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> list(NominalToBinary().apply(pw.load_dataset("weather.numeric")).positions)[2:]
    ['outlook=rainy', 'temperature', 'humidity', 'windy=FALSE', 'play']
    """

    java_name = "weka.filters.unsupervised.attribute.NominalToBinary"

    nominal: bool = switch("-N", "make the columns nominal, {f,t}")
    expand_all: bool = switch("-A", "expand attributes with one or two labels too")
    attributes: str = range_option("-R", "first-last", "the attributes to convert")
    invert: bool = switch("-V", "convert the others instead")
    spread_attribute_weight: bool = switch(
        "-spread-attribute-weight", "divide an attribute's weight among its columns"
    )

    def learn(self, data: Dataset, has_class: bool) -> FittedIndicators:
        chosen = set(selection(self.attributes, len(data.attributes), invert=self.invert))
        if has_class:
            chosen.discard(data.target_index)
        outputs, codes = [], []
        for at, old in enumerate(data.attributes):
            converts = at in chosen and old.kind == "nominal"
            for new, code in self._indicators(old) if converts else [(None, MISSING)]:
                outputs.append(Output(at, new))
                codes.append(code)
        return FittedIndicators(
            filter=self,
            header=data.header,
            has_class=has_class,
            outputs=tuple(outputs),
            codes=tuple(codes),
        )

    def _indicators(self, old: Attribute) -> Iterator[tuple[Attribute | None, int]]:
        if len(old.labels) > 2 or self.expand_all:
            for code, label in enumerate(old.labels):
                name = f"{old.name}={label}"
                weight = old.weight / (len(old.labels) if self.spread_attribute_weight else 1)
                if self.nominal:
                    yield Attribute(name, "nominal", ("f", "t"), weight=weight), code
                else:
                    yield Attribute(name, weight=weight), code
        elif self.nominal:
            yield None, MISSING
        else:
            yield Attribute("=".join((old.name, *old.labels[1:])), weight=old.weight), 1
