"""Remove rows by the value of one attribute."""

from dataclasses import dataclass, replace

import numpy as np

from pyweka_oner.core.attribute import MISSING, Attribute
from pyweka_oner.core.data import Dataset
from pyweka_oner.errors import DataError
from pyweka_oner.protocols.filter import Filter, FirstBatch, FittedFilter, LaterBatch
from pyweka_oner.protocols.options import option, switch
from pyweka_oner.protocols.ranges import POSITION, position, range_option, selection


@dataclass(frozen=True, kw_only=True)
class RemoveWithValues(Filter):
    """Remove the rows with a small number, or with some labels, in one attribute.

    Parameters
    ----------
    attribute
        Its position from 1, as text.
    split_point, labels
        Remove numbers below this, or the labels at these positions from 1.
    invert
        Keep those rows instead.
    remove_missing
        Remove missing values too, whatever ``invert``.
    modify_header
        Delete the removed labels from the attribute.
    first_batch_only
        Keep every row of later batches.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> iris = pw.load_dataset("iris")
    >>> RemoveWithValues(labels="1", modify_header=True).apply(iris).target.labels
    ('Iris-versicolor', 'Iris-virginica')
    """

    java_name = "weka.filters.unsupervised.instance.RemoveWithValues"

    split_point: float = option("-S", 0.0, "NUMBER", "remove numbers below this")
    attribute: str = option("-C", "last", "POSITION", "the attribute to examine", value=POSITION)
    labels: str = range_option("-L", "first-last", "remove the labels at these positions")
    invert: bool = switch("-V", "keep those rows instead")
    remove_missing: bool = switch("-M", "remove missing values too")
    modify_header: bool = switch("-H", "delete the removed labels from the header")
    first_batch_only: bool = switch("-F", "keep every row of later batches")

    def build(self, data: Dataset, has_class: bool) -> FirstBatch:
        at = position(self.attribute, len(data.attributes))
        if data.attributes[at].kind == "string":
            raise DataError(
                f"RemoveWithValues cannot examine the string {data.attributes[at].name!r}"
            )
        fitted = FittedRemoval(filter=self, header=data.header, has_class=has_class, position=at)
        return FirstBatch(fitted.removed(data).data, fitted)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class FittedRemoval(FittedFilter):
    """RemoveWithValues, and the ``position`` of the attribute that it examines."""

    filter: RemoveWithValues
    position: int

    def convert(self, data: Dataset) -> LaterBatch:
        return (
            LaterBatch(self._relabelled(data))
            if self.filter.first_batch_only
            else self.removed(data)
        )

    def removed(self, data: Dataset) -> LaterBatch:
        """Remove the matching rows."""
        settings, attribute = self.filter, self._attribute
        values = data.values(self.position)
        if attribute.has_labels:
            matches = np.isin(values, self._codes(invert=False))
        else:
            matches = values < settings.split_point
        removes = np.where(
            attribute.is_missing(values), settings.remove_missing, matches != settings.invert
        )
        kept = np.flatnonzero(~removes)
        return LaterBatch(self._relabelled(data.take(kept)), kept)

    @property
    def _attribute(self) -> Attribute:
        return self.header.attributes[self.position]

    def _codes(self, *, invert: bool) -> list[int]:
        noun = f"labels of {self._attribute.name!r}"
        return selection(self.filter.labels, len(self._attribute.labels), invert=invert, noun=noun)

    def _relabelled(self, data: Dataset) -> Dataset:
        old = data.attributes[self.position]
        if not (self.filter.modify_header and old.has_labels):
            return data
        kept = self._codes(invert=not self.filter.invert)
        labels = tuple(old.labels[code] for code in kept)
        originals = None if old.originals is None else old.originals[kept]
        table = np.full(len(old.labels) + 1, MISSING)
        table[kept] = range(len(kept))
        codes = table[data.values(self.position)]
        new = replace(old, labels=labels, originals=originals)
        return data.with_column(self.position, new, codes)
