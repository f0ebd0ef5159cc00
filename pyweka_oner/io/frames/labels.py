"""Spell the caller's objects as labels, and keep the objects for predictions."""

import re
import sys
import warnings
from collections.abc import Iterable
from decimal import Decimal
from itertools import filterfalse
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.core.attribute import MISSING, Attribute
from pyweka_oner.core.columns import Column, dense
from pyweka_oner.core.data import listed
from pyweka_oner.core.distinct import by_appearance
from pyweka_oner.core.kinds import MAYBE_CODES, MOST_CODES
from pyweka_oner.core.matching import number_label
from pyweka_oner.core.numerals import is_marker
from pyweka_oner.errors import DataError, DataNotice

_NUMBER = re.compile(r"\s*[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?\s*")


class Converted(NamedTuple):
    """A column, whether its type ``declared`` its labels, and whether it held ``local`` times."""

    attribute: Attribute
    values: Column
    declared: bool = False
    local: bool = False


def label_text(value: object) -> str:
    """Return the label that stands for a value.

    >>> [label_text(value) for value in ("yes", True, 3, 3.0, 0.5, b"no")]
    ['yes', 'True', '3', '3', '0.5', 'no']
    """
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if isinstance(value, Real | Decimal) and not isinstance(value, Integral):
        return number_label(float(value))
    return str(value)


def is_missing(value: Any) -> bool:
    """Tell whether a value is None, NaN, NA or NaT."""
    pandas = sys.modules.get("pandas")
    return value is None or value is getattr(pandas, "NA", None) or bool(value != value)


def object_array(items: Iterable[Any]) -> NDArray[np.object_]:
    """Make a flat array, even of tuples."""
    return np.fromiter(items, object)


def nominal(name: str, values: NDArray[Any], codes: Column, *, declared: bool) -> Converted:
    """Make a nominal column from positions in ``values``, where -1 is missing."""
    items = values.tolist()
    if set(map(type, items)) <= {str} and len(set(items)) == len(items):
        return Converted(Attribute(name, "nominal", tuple(items)), codes, declared)
    texts = [None if is_missing(item) else label_text(item) for item in items]
    firsts: dict[str, int] = {}
    for position, text in enumerate(texts):
        if text is not None:
            firsts.setdefault(text, position)
    originals = _typed(values[list(firsts.values())])
    originals.flags.writeable = False
    attribute = Attribute(name, "nominal", tuple(firsts), originals=originals)
    if len(firsts) < len(texts):
        table = [MISSING if text is None else attribute.codes[text] for text in texts]
        codes = np.array([*table, MISSING], attribute.dtype)[dense(codes)]
    return Converted(attribute, codes, declared)


def nominal_by_appearance(name: str, values: NDArray[Any], codes: NDArray[Any]) -> Converted:
    """Make a nominal column of the ``values`` that occur, in order of first appearance."""
    firsts, numbered = by_appearance(codes, len(values))
    return nominal(name, values[codes[firsts]], numbered, declared=False)


def check_not_spoiled_numbers(attribute: Attribute) -> None:
    """Refuse numbers that stray words turned into text: as labels, they would win unfairly."""
    if _own_kind(attribute) != "O":
        return
    markers: list[str] = []
    words: list[str] = []
    for label in filterfalse(_NUMBER.fullmatch, attribute.labels):
        (markers if is_marker(label) else words).append(label)
        if len(words) > 2:
            return
    strays = markers + words
    numbers = len(attribute.labels) - len(strays)
    only_gaps = not words and any(marker.strip() not in MAYBE_CODES for marker in markers)
    advice = "make the column categorical (an Enum in Polars) to keep its values as labels"
    if (strays and numbers > MOST_CODES) or (only_gaps and numbers):
        raise DataError(
            f"the column {attribute.name!r} holds numbers as text, beside {strays[0]!r}; read "
            f"{listed(strays)} as missing (na_values= in pandas, null_values= in Polars), "
            f"or {advice}"
        )
    if numbers > MOST_CODES:
        warnings.warn(
            f"the column {attribute.name!r} holds {numbers} different numbers as text, so each "
            f"is a label; convert it to numbers, or {advice}",
            DataNotice,
            stacklevel=2,
        )


def _own_kind(attribute: Attribute) -> str:
    return "O" if attribute.originals is None else attribute.originals.dtype.kind


def _typed(values: NDArray[Any]) -> NDArray[Any]:
    """Give objects that are all booleans, or all numbers of one type, an array of that type."""
    types = set(map(type, values)) if values.dtype == object else set()
    if len(types) == 1 and issubclass(types.pop(), int | float | np.number | np.bool_):
        typed = np.array(values.tolist())
        if list(map(label_text, typed.tolist())) == list(map(label_text, values)):
            return typed
    return values
