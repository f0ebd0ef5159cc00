"""The options of reading, and what they ask of the columns of any table."""

import warnings
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import compress
from numbers import Number
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.attribute import Attribute, Kind
from pyweka_oner.core.data import Dataset, Header, find_position
from pyweka_oner.core.distinct import renumbered
from pyweka_oner.core.matching import as_labels, without_numbers
from pyweka_oner.core.reading import Reading
from pyweka_oner.core.spellings import holds_booleans
from pyweka_oner.errors import DataError, DataNotice
lazy from pyweka_oner.core.dates import read_dates
lazy from pyweka_oner.core.kinds import kind_of, words_among
lazy from pyweka_oner.core.numerals import number

#: One column or several, each by name or by position.
type Columns = str | int | Iterable[str | int] | None

#: ``numeric=`` reads an amount without these.
SIGNS = str.maketrans("", "", "$€£¥₹%")


class Options(NamedTuple):
    """The options of `pyweka_oner.read`, which describes them."""

    target: Any = None
    like: Header | None = None
    encoding: str = "utf-8"
    separator: str | None = None
    decimal: str | None = None
    header: bool = True
    nominal: tuple[Any, ...] = ()
    numeric: tuple[Any, ...] = ()
    dates: tuple[Any, ...] = ()
    date_format: str | None = None
    ignore: tuple[Any, ...] = ()
    missing: tuple[str, ...] = ()
    sheet: str | None = None


class Choices:
    """What the options ask of the columns that have these ``names``, whatever their source.

    ``find`` returns the position of a column that an option gives, if that takes more than
    `find_position`.

    Attributes
    ----------
    ignored
        The positions of the columns to leave out.
    kinds
        The kind chosen for each of the others, by name, if any was.
    """

    def __init__(
        self, options: Options, names: list[str], find: Callable[[Any], int] | None = None
    ) -> None:
        places = {name: at for at, name in enumerate(names)}
        find = find or partial(find_position, places)

        def positions(keys: Iterable[Any]) -> set[int]:
            if options.like:  # A test file need not have every column that training had.
                keys = [key for key in keys if key in places or not isinstance(key, str)]
            return set(map(find, keys))

        self.ignored = positions(options.ignore)
        self.kinds: dict[str, Kind] = {}
        wishes: dict[Kind, tuple[Any, ...]]
        wishes = {"nominal": options.nominal, "numeric": options.numeric, "date": options.dates}
        for kind, keys in wishes.items():
            for name in (names[at] for at in positions(keys) - self.ignored):
                if (other := self.kinds.setdefault(name, kind)) != kind:
                    raise DataError(f"the column {name!r} cannot be both {other} and {kind}")
        target = options.target
        if target is None and options.like and options.like.target.name in places:
            target = options.like.target.name
        self._names, self._target = names, None if target is None else find(target)

    def kept(self, surplus: Collection[int] = ()) -> tuple[list[int], int]:
        """Return the columns neither ignored nor ``surplus``, and the class's place among them."""
        dropped = self.ignored.union(surplus)
        kept = [at for at in range(len(self._names)) if at not in dropped]
        if dropped and not kept:
            raise DataError("ignore= (--ignore) leaves no columns")
        if self._target is None:
            return kept, -1
        if self._target in dropped:
            name = self._names[self._target]
            raise DataError(f"cannot drop the class {name!r}; choose another class")
        return kept, kept.index(self._target)


def as_tuple(items: Any) -> tuple[Any, ...]:
    """Accept one item, several or None."""
    if items is None:
        return ()
    return (items,) if isinstance(items, str | Number) else tuple(items)


def as_markers(missing: Any) -> tuple[str, ...]:
    """Return the caller's markers of a missing value as text."""
    return tuple(str(marker).strip() for marker in as_tuple(missing))


def with_options(
    data: Dataset,
    kinds: Mapping[str, Kind],
    missing: tuple[str, ...],
    date_format: str | None = None,
) -> Dataset:
    """Make the cells that hold a ``missing`` marker missing, and give columns the kind asked."""
    if not (kinds or missing):
        return data
    attributes, columns = list(data.attributes), list(data.columns)
    for position in range(len(attributes)) if missing else sorted(map(data.index, kinds)):
        original = attributes[position]
        attribute, values = _without_markers(original, data.values(position), missing)
        if kinds.get(attribute.name) == "nominal":
            attribute, values = _as_nominal(attribute, values, data.reading)
        elif kinds.get(attribute.name) == "date":
            attribute, values = _as_dates(attribute, values, date_format, data.reading)
        elif attribute.name in kinds or _only_numbers_remain(original, attribute, data.reading):
            values = _as_numbers(attribute, values)
            attribute = Attribute(attribute.name, weight=attribute.weight)
        attributes[position], columns[position] = attribute, values
    known = replace(data.reading, deduced=data.reading.deduced.difference(kinds), missing=missing)
    reading = Reading.of(attributes, columns, known)
    return replace(data, attributes=attributes, columns=columns, reading=reading)


def notice_of_loss(word: str, numbers: Sequence[float | None]) -> str:
    """Say that ``numeric=`` makes a word missing, or refuse a column that has no number at all."""
    if set(numbers) == {None}:
        raise DataError(f"{word} is not a number, nor is any other cell")
    return f"{word} is not a number; such cells are read as missing"


def _without_markers(
    attribute: Attribute, values: NDArray[Any], markers: Sequence[str]
) -> tuple[Attribute, NDArray[Any]]:
    if attribute.kind == "numeric":
        return attribute, without_numbers(values, markers)
    kept = np.array([label.strip() not in markers for label in attribute.labels], bool)
    if kept.all():
        return attribute, values
    labels = tuple(compress(attribute.labels, kept))
    originals = None if attribute.originals is None else attribute.originals[kept]
    return replace(attribute, labels=labels, originals=originals), renumbered(values, kept)


def _only_numbers_remain(before: Attribute, after: Attribute, reading: Reading) -> bool:
    """Tell whether it was only the markers that had turned a column of numbers into text."""
    if after is before or after.originals is not None or after.name not in reading.deduced:
        return False
    return kind_of(after.labels, list(map(number, after.labels))) == "numeric"


def _as_nominal(
    attribute: Attribute, values: NDArray[Any], reading: Reading
) -> tuple[Attribute, Integers]:
    if attribute.has_labels:
        return replace(attribute, kind="nominal"), values
    labelled, codes = as_labels(attribute, values, reading)
    # A file's numbers are predicted as text, like its other labels.
    originals = None if attribute.originals is None else labelled.originals
    return replace(labelled, weight=attribute.weight, originals=originals), codes


def _as_dates(
    attribute: Attribute, values: NDArray[Any], pattern: str | None, reading: Reading
) -> tuple[Attribute, Floats]:
    if attribute.kind == "date":
        return attribute, values
    texts, codes = _as_nominal(attribute, values, reading)
    pattern, dates = read_dates(
        texts.labels, pattern, lambda text: f"{text[:60]!r} in the column {attribute.name!r}"
    )
    dated = Attribute(attribute.name, "date", date_format=pattern, weight=attribute.weight)
    return dated, np.append(dates, np.nan)[codes]


def _as_numbers(attribute: Attribute, values: NDArray[Any]) -> Floats:
    if not attribute.has_labels:
        return values
    if holds_booleans(attribute):
        return np.append(attribute.label_values, np.nan)[values]
    bare = [label.translate(SIGNS) for label in attribute.labels]
    numbers = list(map(number, bare))
    if words := words_among(bare, numbers):
        label = attribute.labels[bare.index(words[0])]
        notice = notice_of_loss(f"{label!r} in the column {attribute.name!r}", numbers)
        warnings.warn(notice, DataNotice, stacklevel=4)
    return np.array([*numbers, None], np.float64)[values]
