"""The reading options that suit any table, applied to columns that already have types."""

import re
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from numbers import Number
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.attribute import MISSING, Attribute
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.kinds import first_word, kind_of
from pyweka_oner.core.matching import numbers_as_labels, times_as_labels, without_numbers
from pyweka_oner.core.numerals import number
from pyweka_oner.core.reading import Reading
from pyweka_oner.core.spellings import holds_booleans
from pyweka_oner.errors import DataError, DataNotice

#: One column or several, each by name or by position.
Columns: TypeAlias = str | int | Iterable[str | int] | None

#: ``numeric=`` reads an amount without these.
SIGNS = re.compile(r"[$€£¥₹%]")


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
    *,
    nominal: Iterable[str | int] = (),
    numeric: Iterable[str | int] = (),
    missing: Sequence[str] = (),
) -> Dataset:
    """Make the cells that hold a ``missing`` marker missing, and give columns the kind asked."""
    as_labels, as_numbers = set(map(data.index, nominal)), set(map(data.index, numeric))
    if both := as_labels & as_numbers:
        name = data.attributes[min(both)].name
        raise DataError(f"the column {name!r} cannot be both nominal and numeric")
    chosen = as_labels | as_numbers
    if not (chosen or missing):
        return data
    attributes, columns = list(data.attributes), list(data.columns)
    for position in range(len(attributes)) if missing else sorted(chosen):
        original = attributes[position]
        attribute, values = _without_markers(original, data.values(position), missing)
        if position in as_labels:
            attribute, values = _as_nominal(attribute, values, data.reading)
        elif position in as_numbers or _only_numbers_remain(original, attribute, data.reading):
            values = _as_numbers(attribute, values)
            attribute = Attribute(attribute.name, weight=attribute.weight)
        attributes[position], columns[position] = attribute, values
    reading = Reading.of(
        attributes,
        columns,
        deduced=data.reading.deduced - {attributes[position].name for position in chosen},
        missing=missing,
        local_times=data.reading.local_times,
        zone=data.reading.zone,
    )
    return replace(data, attributes=attributes, columns=columns, reading=reading)


def forced_numbers(
    texts: Sequence[str], mark: str, locate: Callable[[str], str]
) -> tuple[list[float | None], str | None]:
    """Read texts as ``numeric=`` does, with a notice if some of them are thereby lost."""
    bare = [SIGNS.sub("", text) for text in texts]
    numbers = [number(text, mark) for text in bare]
    if (word := first_word(bare, mark)) is None:
        return numbers, None
    fault = f"{locate(texts[bare.index(word)])} is not a number"
    if set(numbers) == {None}:
        raise DataError(f"{fault}, nor is any other cell")
    return numbers, f"{fault}; such cells are read as missing"


def _without_markers(
    attribute: Attribute, values: NDArray[Any], markers: Sequence[str]
) -> tuple[Attribute, NDArray[Any]]:
    if attribute.kind == "numeric":
        return attribute, without_numbers(values, markers)
    kept = np.array([label.strip() not in markers for label in attribute.labels], bool)
    if kept.all():
        return attribute, values
    labels = tuple(label for label, keep in zip(attribute.labels, kept, strict=True) if keep)
    originals = None if attribute.originals is None else attribute.originals[kept]
    codes = np.append(np.where(kept, kept.cumsum() - 1, MISSING), MISSING)
    return replace(attribute, labels=labels, originals=originals), codes[values]


def _only_numbers_remain(before: Attribute, after: Attribute, reading: Reading) -> bool:
    """Tell whether it was only the markers that had turned a column of numbers into text."""
    if after is before or after.originals is not None or after.name not in reading.deduced:
        return False
    return kind_of(dict.fromkeys(after.labels, 1)) == "numeric"


def _as_nominal(
    attribute: Attribute, values: NDArray[Any], reading: Reading
) -> tuple[Attribute, Integers]:
    if attribute.has_labels:
        return replace(attribute, kind="nominal"), values
    if attribute.kind == "date":
        labelled, codes = times_as_labels(attribute, values, reading)
    else:
        labelled, codes = numbers_as_labels(attribute, values)
    # A file's numbers are predicted as text, like its other labels.
    originals = None if attribute.originals is None else labelled.originals
    return replace(labelled, weight=attribute.weight, originals=originals), codes


def _as_numbers(attribute: Attribute, values: NDArray[Any]) -> Floats:
    if not attribute.has_labels:
        return values
    if holds_booleans(attribute):
        return np.append(attribute.label_values, np.nan)[values]
    numbers, notice = forced_numbers(
        attribute.labels, ".", lambda label: f"{label!r} in the column {attribute.name!r}"
    )
    if notice:
        warnings.warn(notice, DataNotice, stacklevel=4)
    return np.array([*numbers, None], np.float64)[values]
