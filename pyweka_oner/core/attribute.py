"""The name and type of a column."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import chain, count, repeat
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats
from pyweka_oner.errors import DataError

type Kind = Literal["numeric", "nominal", "date", "string"]

#: The code of a missing label. A missing number is NaN.
MISSING = -1

_DOUBLE = np.dtype(np.float64)


@dataclass(frozen=True)
class Attribute:
    """The name and type of a column.

    Parameters
    ----------
    name, kind
        Numeric and date columns hold doubles, dates as milliseconds since 1970 in UTC.
        Nominal and string columns hold positions in ``labels``.
    labels
        In declared order, which decides ties.
    date_format
        The Java pattern in which a date is written.
    weight
        ARFF's attribute weight. Both learners refuse any other than 1.
    originals
        The caller's own objects that the labels stand for, where they are not text.
    """

    name: str
    kind: Kind = "numeric"
    labels: tuple[str, ...] = ()
    date_format: str | None = None
    weight: float = 1.0
    originals: NDArray[Any] | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        if not isinstance(self.labels, tuple):
            object.__setattr__(self, "labels", tuple(self.labels))
        if self.labels and (label := first_repeated(self.labels)) is not None:
            raise DataError(f"attribute {self.name!r} declares the label {label!r} twice")

    @property
    def has_labels(self) -> bool:
        """Whether the column holds label codes rather than doubles."""
        return self.kind in ("nominal", "string")

    @property
    def dtype(self) -> np.dtype[Any]:
        """The type of the column's array: for labels, the narrowest that holds the codes."""
        return code_type(len(self.labels)) if self.has_labels else _DOUBLE

    @cached_property
    def codes(self) -> dict[str, int]:
        """The position of each label."""
        return {label: code for code, label in enumerate(self.labels)}

    @cached_property
    def label_values(self) -> NDArray[Any]:
        """The labels as the caller gave them, to be indexed with codes."""
        return np.array(self.labels, dtype=object) if self.originals is None else self.originals

    def renamed(self, name: str) -> Attribute:
        """Return the same attribute under another name, without checking its labels again."""
        return self.copies_named([name])[0]

    def copies_named(self, names: Sequence[str]) -> list[Attribute]:
        """Return the same attribute under each of these names, of which there may be very many."""
        copies = list(map(object.__new__, repeat(Attribute, len(names))))
        # A field that is not set has its default, which the class holds.
        own = {
            key: repeat(value)
            for key, value in vars(self).items()
            if value is not getattr(Attribute, key, None)
        }
        for key, values in (own | {"name": names}).items():
            list(map(object.__setattr__, copies, repeat(key), values))
        return copies

    def decode(self, values: NDArray[Any]) -> NDArray[Any]:
        """Return the label of each code, and None for a missing one. Numbers stay as they are."""
        if not self.has_labels:
            return values
        if self.originals is None or (values < 0).any():
            return self._labels_and_none.take(values)
        return self.originals.take(values)

    @cached_property
    def _labels_and_none(self) -> NDArray[np.object_]:
        return np.fromiter([*self.label_values.tolist(), None], object)

    def is_missing(self, values: NDArray[Any]) -> NDArray[np.bool_]:
        """Mark the missing values in a column of this attribute."""
        return values < 0 if self.has_labels else np.isnan(values)


@lru_cache
def code_type(label_count: int) -> np.dtype[Any]:
    """Return the narrowest signed integer type for the codes of this many labels."""
    return np.min_scalar_type(-label_count - 1)


def first_repeated(names: Sequence[str]) -> str | None:
    """Return a name that occurs more than once, if there is one."""
    if len(set(names)) == len(names):
        return None
    return next(name for name, times in Counter(names).items() if times > 1)


def without_blanks(names: Sequence[str]) -> list[str]:
    """Name the columns that have no name as pandas does, which may have done so before.

    >>> without_blanks(["", "Unnamed: 0", " "])
    ['Unnamed: 0.1', 'Unnamed: 0', 'Unnamed: 2']
    """
    taken = set(names)

    def invented(at: int) -> str:
        endings = chain([""], (f".{copy}" for copy in count(1)))
        return next(name for ending in endings if (name := f"Unnamed: {at}{ending}") not in taken)

    return [name if name.strip() else invented(at) for at, name in enumerate(names)]


def as_doubles(attribute: Attribute, values: NDArray[Any]) -> Floats:
    """Return a column as Weka holds it, with label codes as numbers."""
    return np.where(values < 0, np.nan, values) if attribute.has_labels else values
