"""Express a column of new data in the terms of the attribute that a model was trained on."""

import contextlib
import warnings
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Integers
from pyweka_oner.core.attribute import MISSING, Attribute
from pyweka_oner.core.columns import dense
from pyweka_oner.core.data import Dataset, listed
from pyweka_oner.core.distinct import occurring
from pyweka_oner.errors import DataError, DataNotice
from pyweka_oner.java.numbers import java_double

#: More distinct numbers than this are measurements rather than codes.
MOST_CODES = 20
_TRUTHS = dict.fromkeys(("true", "t", "yes", "y", "1", "1.0"), True)
_TRUTHS |= dict.fromkeys(("false", "f", "no", "n", "0", "0.0"), False)


def match_column(data: Dataset, wanted: Attribute) -> tuple[Attribute, NDArray[Any]]:
    """Find a column by name, and give its labels the codes that they have in ``wanted``.

    Returns
    -------
    attribute
        ``wanted``, with any labels that are new to it appended.
    values
    """
    if (position := data.positions.get(wanted.name)) is None:
        raise DataError(
            f"the model needs the attribute {wanted.name!r}; the data has {listed(data.positions)}"
        )
    found, values = data.attributes[position], dense(data.columns[position])
    if found.kind == wanted.kind and (found is wanted or found.labels == wanted.labels):
        return wanted, values
    if wanted.has_labels and found.has_labels:
        return _recode(values, found, wanted)
    if wanted.has_labels and found.kind == "numeric" and found.inferred:
        return _recode(*_numbers_as_labels(values, wanted), wanted)
    if found.is_missing(values).all():
        return wanted, np.full(len(values), MISSING if wanted.has_labels else np.nan)
    hint = "; convert it, or read it with like= the training data" if found.inferred else ""
    raise DataError(f"{wanted.name!r} was {wanted.kind} in training but is {found.kind} here{hint}")


def holds_booleans(attribute: Attribute) -> bool:
    """Tell whether the labels stand for booleans rather than for text."""
    return attribute.originals is not None and attribute.originals.dtype == bool


def same_truth(label: str, wanted: Attribute, *, boolean: bool = False) -> str | None:
    """Return how ``wanted`` spells a truth value, or None if that is unclear or it is none.

    Between texts, only TRUE is True. If ``label`` is a ``boolean``, or ``wanted`` holds them,
    so are yes, y, t and 1.
    """
    truth = _TRUTHS.get(label.lower())
    if truth is None:
        return None
    if holds_booleans(wanted):
        return str(truth)
    if boolean:
        truths = [_TRUTHS.get(other.lower()) for other in wanted.labels]
        if set(truths) <= {not truth}:  # Training saw only the opposite.
            return label
        # The F of M and F is no truth value.
        clear = truths.count(truth) == 1 and (None not in truths or (not truth) in truths)
        return wanted.labels[truths.index(truth)] if clear else None
    if label.lower() not in ("true", "false"):
        return None
    same = [other for other in wanted.labels if other.lower() == label.lower()]
    return same[0] if len(same) == 1 else None


def _recode(codes: Integers, found: Attribute, wanted: Attribute) -> tuple[Attribute, Integers]:
    table = np.array([*(wanted.codes.get(label, MISSING) for label in found.labels), MISSING])
    occurs = occurring(codes, len(found.labels))
    new: dict[str, int] = {}
    sources = []
    for code in np.flatnonzero(occurs & (table[:-1] == MISSING)).tolist():
        label = _respelled(found.labels[code], found, wanted)
        if label not in wanted.codes and label not in new:
            new[label] = len(wanted.labels) + len(new)
            sources.append(code)
        table[code] = new[label] if label in new else wanted.codes[label]
    if new:
        _notice_near_misses(list(new), wanted)
        labels, originals = (*wanted.labels, *new), None
        if holds_booleans(wanted):
            originals = np.array(labels) == "True"
        elif wanted.originals is not None and found.originals is not None:
            originals = np.concatenate((wanted.originals, found.originals[sources]))
        wanted = replace(wanted, labels=labels, originals=originals)
    return wanted, table.astype(wanted.dtype)[codes]


def _respelled(label: str, found: Attribute, wanted: Attribute) -> str:
    spelling = same_truth(label, wanted, boolean=holds_booleans(found))
    if spelling is None and (holds_booleans(found) or holds_booleans(wanted)):
        raise DataError(
            f"{wanted.name!r} holds {label!r} here, but {listed(wanted.labels)} in training; "
            "booleans match only one spelling such as true/false, yes/no or 1/0, so convert it"
        )
    return spelling or label


def _notice_near_misses(new: list[str], wanted: Attribute) -> None:
    # Codes such as "a" and "A" may really differ, so they cannot be joined unasked.
    similar = {label.strip().casefold(): label for label in wanted.labels}
    for label in new:
        if (other := similar.get(label.strip().casefold())) is not None:
            warnings.warn(
                f"{wanted.name!r} has the label {label!r}, which training did not see; it does "
                f"not count as {other!r}",
                DataNotice,
                stacklevel=2,
            )
            return


def _numbers_as_labels(values: NDArray[Any], wanted: Attribute) -> tuple[Integers, Attribute]:
    """Undo the guess that a column is numeric, made because its labels look like numbers."""
    spellings: dict[float, list[str]] = {}
    for label in wanted.labels:
        with contextlib.suppress(ValueError):
            spellings.setdefault(float(label), []).append(label)
    numbers, codes = np.unique(values, return_inverse=True)
    labels = []
    for number in numbers[~np.isnan(numbers)].tolist():
        label, *others = spellings.get(number) or [number_label(number)]
        if others:
            raise DataError(
                f"the number {number:g} in {wanted.name!r} could be any of the labels "
                f"{listed([label, *others])}; read the data with like= the training data"
            )
        labels.append(label)
    return np.where(np.isnan(values), MISSING, codes), Attribute(
        wanted.name, "nominal", tuple(labels)
    )


def number_label(number: float) -> str:
    """Return the label that stands for a number: a whole one has no decimals."""
    return str(int(number)) if number.is_integer() else java_double(number)
