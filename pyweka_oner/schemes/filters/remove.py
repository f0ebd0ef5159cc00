"""Filters that choose columns and change no cell."""

from dataclasses import dataclass

from pyweka_oner.core.data import Dataset
from pyweka_oner.protocols.options import switch
from pyweka_oner.protocols.ranges import range_option, selection
from pyweka_oner.schemes.filters.columns import ColumnFilter, FittedColumns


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
