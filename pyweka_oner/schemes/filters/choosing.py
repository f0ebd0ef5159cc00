"""Filters that choose columns and change no cell."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from pyweka_oner.core.data import Dataset
from pyweka_oner.errors import DataError
from pyweka_oner.protocols.options import NUMBER, option, switch
from pyweka_oner.protocols.ranges import range_option, selection, spans
from pyweka_oner.schemes.filters.columns import ColumnFilter, FittedColumns, Output


@dataclass(frozen=True, kw_only=True)
class Remove(ColumnFilter):
    """Remove attributes.

    Parameters
    ----------
    invert
        Keep the attributes instead, in the order listed.
    attributes
        Positions from 1, such as ``"1,3-5,last"``.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> list(Remove(attributes="1-3").apply(pw.load_dataset("iris")).positions)
    ['petalwidth', 'class']
    """

    java_name = "weka.filters.unsupervised.attribute.Remove"

    invert: bool = switch("-V", "keep them instead, in the order listed")
    attributes: str = range_option("-R", "", "the attributes to remove")

    def learn(self, data: Dataset, has_class: bool) -> FittedColumns:
        count = len(data.attributes)
        kept = selection(self.attributes, count, invert=not self.invert)
        # Remove.setInputFormat takes a list as long as the header to change nothing.
        return self.keeping(data, has_class, range(count) if len(kept) == count else kept)


@dataclass(frozen=True, kw_only=True)
class Reorder(ColumnFilter):
    """Put attributes in the order listed, and drop the others.

    Parameters
    ----------
    attributes
        Positions from 1; a span may run backwards. If any is listed twice, every name
        gains ``_1``, ``_2``, ...

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> list(Reorder(attributes="last,2-1").apply(pw.load_dataset("iris")).positions)
    ['class', 'sepalwidth', 'sepallength']
    """

    java_name = "weka.filters.unsupervised.attribute.Reorder"

    attributes: str = range_option("-R", "first-last", "the attributes, in their new order")

    def learn(self, data: Dataset, has_class: bool) -> FittedColumns:
        order: list[int] = []
        for start, end in spans(self.attributes, len(data.attributes)):
            order += range(start, end + 1) if start <= end else range(start, end - 1, -1)
        fitted = self.keeping(data, has_class, order)
        if len(set(order)) == len(order):
            return fitted
        if has_class and order.count(data.target_index) > 1:
            raise DataError(f"Reorder cannot repeat the class {data.target.name!r}")
        seen: Counter[int] = Counter()
        outputs = []
        for source in order:
            seen[source] += 1
            outputs.append(Output(source, name=f"{data.attributes[source].name}_{seen[source]}"))
        return replace(fitted, outputs=tuple(outputs))


# RemoveUseless.setOptions drops the fraction.
_WHOLE_PERCENTAGE = NUMBER._replace(convert=lambda given: float(np.trunc(NUMBER.convert(given))))


@dataclass(frozen=True, kw_only=True)
class RemoveUseless(ColumnFilter):
    """Remove attributes that are constant, and nominal ones that vary too much.

    Parameters
    ----------
    max_variance
        The most distinct labels that an attribute may have, in whole percent of its known
        values.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> "a02" in RemoveUseless().apply(pw.load_dataset("ionosphere")).positions
    False
    """

    java_name = "weka.filters.unsupervised.attribute.RemoveUseless"

    max_variance: float = option(
        "-M", 99.0, "PERCENT", "the most distinct labels per 100 rows", value=_WHOLE_PERCENTAGE
    )

    def learn(self, data: Dataset, has_class: bool) -> FittedColumns:
        spared = data.target_index if has_class else None
        positions = range(len(data.attributes))
        kept = [at for at in positions if at == spared or self._is_useful(data, at)]
        return self.keeping(data, has_class, kept)

    def _is_useful(self, data: Dataset, position: int) -> bool:
        attribute, values = data.attributes[position], data.values(position)
        known = values[~attribute.is_missing(values)]
        # Instances.attributeStats compares bits, so 0 and -0.0 differ.
        bits = known.view(f"i{known.itemsize}")
        if (bits == bits[:1]).all():
            return False
        if attribute.kind != "nominal":
            return True
        return not np.count_nonzero(np.bincount(known)) / len(known) * 100 > self.max_variance
