"""Spell the caller's objects as labels, and keep the objects for predictions."""

import sys
import warnings
from collections.abc import Iterable
from decimal import Decimal
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.core.attribute import MISSING, Attribute
from pyweka_oner.core.columns import Column, dense
from pyweka_oner.core.data import listed
from pyweka_oner.core.distinct import by_appearance
from pyweka_oner.core.kinds import MAYBE_CODES, kind_of
from pyweka_oner.core.matching import number_label
from pyweka_oner.core.numerals import has_number, number, words
from pyweka_oner.core.spellings import MOST_CODES
from pyweka_oner.errors import DataError, DataNotice

# So many labels that are mostly words spare a look at the rest.
_LABELS_AT_A_GLANCE = 200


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
    labels = attribute.labels
    is_text = attribute.originals is None or attribute.originals.dtype == object
    glance = labels[:_LABELS_AT_A_GLANCE]
    if not (is_text and has_number(glance)):
        return
    for texts in (glance, labels):
        numbers = list(map(number, texts))
        if kind_of(texts, numbers) == "nominal":
            return
    strays = [label for label, value in zip(labels, numbers, strict=True) if value is None]
    # The column's type speaks for labels, which settles a few codes and a word such as "more".
    few = len(labels) - len(strays) <= MOST_CODES
    if few and (any(words(strays)) or {text.strip() for text in strays} <= set(MAYBE_CODES)):
        return
    advice = "name it in nominal= or make it categorical (an Enum in Polars) to keep the labels"
    if strays:
        raise DataError(
            f"the column {attribute.name!r} holds numbers as text, beside {strays[0]!r}; read "
            f"{listed(strays)} as missing (missing= or numeric= in read and from_frame, "
            f"na_values= in pandas, null_values= in Polars), or {advice}"
        )
    warnings.warn(
        f"the column {attribute.name!r} holds {len(labels)} different numbers as text, so "
        f"each is a label; convert it to numbers, or {advice}",
        DataNotice,
        stacklevel=2,
    )


def _typed(values: NDArray[Any]) -> NDArray[Any]:
    """Give objects that are all booleans, or all numbers of one type, an array of that type."""
    types = set(map(type, values)) if values.dtype == object else set()
    if len(types) == 1 and issubclass(types.pop(), int | float | np.number | np.bool_):
        typed = np.array(values.tolist())
        if list(map(label_text, typed.tolist())) == list(map(label_text, values)):
            return typed
    return values
