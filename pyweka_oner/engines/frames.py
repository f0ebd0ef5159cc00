"""Ask a lazy frame for counts, and convert them as data in memory is converted."""

from collections.abc import Iterator, Sequence
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np

from pyweka_oner.arrays import Integers
from pyweka_oner.core.attribute import Attribute, first_repeated
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.matching import match_column, needed_position
from pyweka_oner.core.reading import Reading
from pyweka_oner.engines.backends import BACKENDS
from pyweka_oner.errors import DataError
from pyweka_oner.io.frames.columns import convert_column
from pyweka_oner.io.frames.reader import convert_like, dataset_of
from pyweka_oner.io.parquet import with_sorted_labels
from pyweka_oner.io.sources import lazy_engine

#: Some combinations of values, and how many rows have each.
type Tally = tuple[Dataset, Integers]

BATCH_ROWS = 500_000
#: Labels are kept in the model, so must fit in memory.
MAX_LABELS = 1_000_000
_SAMPLE_ROWS = 1000


class LazyTable:
    """A lazy frame of any of the engines, to be read as the ``training`` data was, if any."""

    def __init__(self, frame: Any, training: Reading | None = None) -> None:
        self.training = training or Reading()
        self.engine = BACKENDS[str(lazy_engine(frame))](nw.to_native(frame, pass_through=True))
        self._size: int | None = None
        self.names = self.engine.names()
        # SQL ignores the case of names.
        if name := first_repeated([n.lower() if self.engine.dialect else n for n in self.names]):
            raise DataError(f"two columns are named {name!r}; names must be unique")

    def position(self, name: str) -> int:
        """Find a column that a model needs."""
        return needed_position(self.names, name)

    def sample(self) -> Dataset:
        """Return a few rows, which show the kind of each column."""
        rows = self.engine.first_rows(self.engine.select(range(len(self.names))), _SAMPLE_ROWS)
        return dataset_of(list(map(convert_column, self.names, _columns(rows), strict=True)))

    def distinct(self, attribute: Attribute) -> Tally | None:
        """Count the values of one column, or return None if there are too many for labels."""
        rows = self.engine.first_rows(self.engine.count(self._select([attribute])), MAX_LABELS + 1)
        if len(rows) > MAX_LABELS:
            return None
        data, sizes = self._converted(rows, [attribute])
        self._check_size(int(sizes.sum()))
        return with_sorted_labels(data), sizes

    def class_values(self, target: Attribute) -> Tally:
        """Count the values of a class that has, or is to have, labels."""
        if tally := self.distinct(target):
            return tally
        raise DataError(
            f"the class {target.name!r} has too many values to be labels; choose another with "
            "target= (-c)"
        )

    def counts(self, attributes: Sequence[Attribute], *, ordered: bool = False) -> Iterator[Tally]:
        """Count combinations of values, batch by batch; if ``ordered``, by the first column."""
        query = self.engine.count(self._select(attributes))
        total = 0
        for batch in self.engine.batches(self.engine.sort(query) if ordered else query, BATCH_ROWS):
            if len(batch):
                data, sizes = self._converted(batch, attributes)
                total += int(sizes.sum())
                yield data, sizes
        self._check_size(total)

    def sum_and_count(self, attribute: Attribute) -> tuple[float, int]:
        """Add up the known values of a numeric column."""
        total, count = self.engine.sum_and_count(self._select([attribute]))
        return float(total or 0), int(count)

    def _check_size(self, size: int) -> None:
        if self._size not in (None, size):
            raise DataError(
                f"the data changed between two queries, from {self._size:,} rows to {size:,}; "
                "store or cache it"
            )
        self._size = size

    def _converted(self, rows: Any, attributes: Sequence[Attribute]) -> Tally:
        *columns, sizes = _columns(rows)
        return convert_like(attributes, columns, self.training), np.asarray(sizes, np.int64)

    def _select(self, attributes: Sequence[Attribute]) -> Any:
        return self.engine.select([self.position(attribute.name) for attribute in attributes])


def known_values(data: Dataset, attribute: Attribute) -> Any:
    """Return a column of a batch, all of whose labels an earlier query found."""
    found, values = match_column(data, attribute)
    if len(found.labels) > len(attribute.labels):
        raise DataError(f"the column {attribute.name!r} changed between two queries of the frame")
    return values


def _columns(rows: Any) -> list[Any]:
    return [column.to_native() for column in nw.from_native(rows).iter_columns()]
