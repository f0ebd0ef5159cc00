"""What row filters share: they choose rows of the first batch, and let later ones pass."""

from abc import abstractmethod
from dataclasses import dataclass, replace

from pyweka_oner.arrays import Integers
from pyweka_oner.core.data import Dataset
from pyweka_oner.protocols.capabilities import Capabilities
from pyweka_oner.protocols.filter import ANY_DATA, Filter, FirstBatch, FittedFilter


@dataclass(frozen=True, kw_only=True)
class RowFilter(Filter):
    """A filter that changes no cell. A subclass supplies `choose`."""

    @abstractmethod
    def choose(self, data: Dataset) -> Integers:
        """Return the positions of the rows that come out, in their new order."""

    def build(self, data: Dataset, has_class: bool) -> FirstBatch:
        fitted = FittedFilter(filter=self, header=data.header, has_class=has_class)
        return FirstBatch(data.take(self.choose(data)), fitted)


@dataclass(frozen=True, kw_only=True)
class CountingFilter(RowFilter):
    """A row filter that counts each row once, and so refuses weights."""

    @property
    def capabilities(self) -> Capabilities:
        return replace(ANY_DATA, row_weights=False)
