"""Filters that turn the distinct values of a column into labels."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.attribute import MISSING, Attribute
from pyweka_oner.core.data import Dataset
from pyweka_oner.io.arff.weka_text import plain_texts
from pyweka_oner.protocols.options import switch
from pyweka_oner.protocols.ranges import range_option, selection
from pyweka_oner.schemes.filters.columns import (
    ColumnFilter,
    FittedColumns,
    converting,
    numeric_positions,
)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class FittedLabels(FittedColumns):
    """Labels for numbers, dates or strings. A value that has none becomes missing."""

    def cells(self, position: int, source: Attribute, values: NDArray[Any]) -> NDArray[Any]:
        output = self.outputs[position]
        texts, which = _distinct_texts(source, values)
        codes = output.attribute.codes if output.attribute else {}
        return np.array([*(codes.get(text, MISSING) for text in texts), MISSING])[which]


@dataclass(frozen=True, kw_only=True)
class NumericToNominal(ColumnFilter):
    """Turn numbers and dates into labels, in ascending order; the class too.

    Parameters
    ----------
    attributes, invert
        Positions from 1, and whether to take the others instead. Numbers that agree to six
        decimals share a label.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> NumericToNominal(attributes="4").apply(pw.load_dataset("iris")).attributes[3].labels[:3]
    ('0.1', '0.2', '0.3')
    """

    java_name = "weka.filters.unsupervised.attribute.NumericToNominal"

    attributes: str = range_option("-R", "first-last", "the attributes to convert")
    invert: bool = switch("-V", "convert the others instead")

    def learn(self, data: Dataset, has_class: bool) -> FittedLabels:
        chosen = selection(self.attributes, len(data.attributes), invert=self.invert)
        labelled = {
            at: _nominal(
                data.attributes[at], _distinct_texts(data.attributes[at], data.values(at))[0]
            )
            for at in numeric_positions(data, has_class=False, among=chosen)
        }
        outputs = converting(data, labelled)
        return FittedLabels(filter=self, header=data.header, has_class=has_class, outputs=outputs)


@dataclass(frozen=True, kw_only=True)
class StringToNominal(ColumnFilter):
    """Turn strings into labels, in order of appearance; the class too.

    Parameters
    ----------
    attributes, invert
        Positions from 1, and whether to take the others instead.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> notes = pw.Dataset([pw.Attribute("note", "string", ("b", "a"))], [np.array([1, 0, 1])])
    >>> StringToNominal().apply(notes).target.labels
    ('a', 'b')
    """

    java_name = "weka.filters.unsupervised.attribute.StringToNominal"

    attributes: str = range_option("-R", "last", "the attributes to convert")
    invert: bool = switch("-V", "convert the others instead", dummy_word=True)

    def learn(self, data: Dataset, has_class: bool) -> FittedLabels:
        labelled = {}
        for at in selection(self.attributes, len(data.attributes), invert=self.invert):
            attribute, codes = data.attributes[at], data.values(at)
            if attribute.kind == "string":
                labelled[at] = _nominal(
                    attribute, [attribute.labels[code] for code in codes[codes >= 0].tolist()]
                )
        outputs = converting(data, labelled)
        return FittedLabels(filter=self, header=data.header, has_class=has_class, outputs=outputs)


def _nominal(attribute: Attribute, texts: list[str]) -> Attribute:
    return Attribute(
        attribute.name, "nominal", tuple(dict.fromkeys(texts)), weight=attribute.weight
    )


def _distinct_texts(attribute: Attribute, values: NDArray[Any]) -> tuple[list[str], Integers]:
    """Return the text of each distinct value, and each row's place among them or else -1."""
    if attribute.has_labels:
        return list(attribute.labels), values
    known, which = ~np.isnan(values), np.full(len(values), MISSING)
    numbers, which[known] = np.unique(_apart_from_zero(values[known]), return_inverse=True)
    return plain_texts(attribute, numbers), which


def _apart_from_zero(values: Floats) -> Floats:
    """Replace -0.0 by a number that also prints as -0, but sorts before 0."""
    return np.where((values == 0) & np.signbit(values), -1e-300, values)
