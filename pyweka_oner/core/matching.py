"""Express a column of new data in the terms of the attribute that a model was trained on."""

import re
import warnings
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.attribute import MISSING, Attribute
from pyweka_oner.core.columns import Column, dense
from pyweka_oner.core.data import Dataset, listed
from pyweka_oner.core.distinct import occurring
from pyweka_oner.core.reading import Reading
from pyweka_oner.core.spellings import (
    Sort,
    Spellings,
    as_number,
    gap_label,
    holds_booleans,
    is_marker,
    shortest_doubles,
    trimmed,
)
from pyweka_oner.errors import DataError, DataNotice
from pyweka_oner.java.numbers import java_double
lazy from pyweka_oner.core.dates import DateReader
lazy from pyweka_oner.java.calendar import (
    SECOND,
    epoch_to_local,
    local_to_epoch,
    one_local_to_epoch,
    zone_at,
)

_SORTS: dict[str, Sort] = {"b": "booleans", "i": "numbers", "u": "numbers", "f": "numbers"}
_ADVICE: dict[Sort, str] = {
    "booleans": "booleans match only one spelling such as true/false, yes/no or 1/0, so convert it",
    "numbers": "give the labels, not their codes, as text",
    "local times": "read the training data with dates= (--date), or give the labels as text",
    "zoned times": "read the training data with dates= (--date), or give the labels as text",
}


def match_column(
    data: Dataset, wanted: Attribute, training: Reading | None = None
) -> tuple[Attribute, NDArray[Any]]:
    """Find a column by name, and give its labels the codes that they have in ``wanted``.

    With ``training``, the column also takes the training data's markers and time zone.

    Returns
    -------
    attribute
        ``wanted``, with any labels that are new to it appended.
    values
    """
    position = needed_position(data.positions, wanted.name)
    found, values = data.attributes[position], dense(data.columns[position])
    if training is None and found is wanted:
        return wanted, values
    training = training or Reading()
    if wanted.has_labels:
        return _matched_labels(found, values, data.reading, wanted, training)
    if found.is_missing(values).all():
        return wanted, np.full(len(values), np.nan)
    if found.has_labels and (found.name in data.reading.deduced or wanted.kind == "date"):
        return wanted, _read_texts(found, values, wanted, training)
    if found.kind != wanted.kind:
        raise _wrong_kind(found, wanted)
    if found.kind == "numeric":
        return wanted, without_numbers(values, training.missing)
    if found.name in data.reading.local_times and training.zone not in (None, data.reading.zone):
        values = local_to_epoch(epoch_to_local(values, data.reading.zone), training.zone)
    return wanted, values


def as_stored(data: Dataset, wanted: Attribute) -> tuple[Attribute, Column]:
    """Do `match_column`, but leave a column that already matches as it is: perhaps sparse."""
    position = needed_position(data.positions, wanted.name)
    if data.attributes[position] == wanted:
        return data.attributes[position], data.columns[position]
    return match_column(data, wanted)


def as_in_training(data: Dataset, needed: Sequence[Attribute], training: Reading) -> Dataset:
    """Return new data whose ``needed`` columns have the training data's markers and zone."""
    if training == data.reading:
        return data
    # Markers apply once: a filter may since have made numbers that equal one.
    markers = tuple(text for text in training.missing if text not in data.reading.missing)
    affected = [
        attribute
        for attribute in needed
        if markers or attribute.kind == "date" or attribute.name in training.marked_gaps
    ]
    if not affected:
        return data
    training = replace(training, missing=markers)
    attributes, columns = list(data.attributes), list(data.columns)
    for wanted in affected:
        position = needed_position(data.positions, wanted.name)
        attributes[position], columns[position] = match_column(data, wanted, training)
    zone, missing = training.zone or data.reading.zone, data.reading.missing + markers
    reading = replace(data.reading, zone=zone, missing=missing)
    return replace(data, attributes=attributes, columns=columns, reading=reading)


def needed_position(names: Collection[str], name: str) -> int:
    """Return the position of a column that a model needs."""
    if name not in names:
        raise DataError(f"the model needs the attribute {name!r}; the data has {listed(names)}")
    return names[name] if isinstance(names, dict) else list(names).index(name)


def match_labels(
    found: Attribute,
    codes: Integers,
    wanted: Attribute,
    missing: Sequence[str] = (),
    *,
    decimal_mark: str = ".",
) -> tuple[Attribute, Integers]:
    """Give labels the codes that they have in ``wanted``, to which any new ones are appended."""
    if found.labels == wanted.labels and _sort_of(found) in ("text", _sort_of(wanted)):
        return wanted, codes
    table = np.array([*(wanted.codes.get(label, MISSING) for label in found.labels), MISSING])
    occurs = occurring(codes, len(found.labels))
    if occurs.any() and _sort_of(found) != _sort_of(wanted):
        check_sort(_sort_of(found), wanted)
    strangers = np.flatnonzero(occurs & (table[:-1] == MISSING)).tolist()
    if strangers:
        spellings = Spellings(wanted, missing)
        read = ((code, spellings.label(found.labels[code], decimal_mark)) for code in strangers)
        labels = {code: label for code, label in read if label is not None}
        new = {label: code for code, label in labels.items() if label not in wanted.codes}
        added = {label: code for code, label in enumerate(new, len(wanted.labels))}
        table[list(labels)] = [added.get(x, wanted.codes.get(x)) for x in labels.values()]
        wanted = _extended(wanted, found, new) if new else wanted
    return wanted, table.astype(wanted.dtype)[codes]


def missing_code(wanted: Attribute, training: Reading) -> int:
    """Return the code for a missing value: that of the label NA, if training wrote gaps so."""
    label = gap_label(wanted) if wanted.name in training.marked_gaps else None
    return MISSING if label is None else wanted.codes[label]


def check_sort(sort: Sort, wanted: Attribute) -> None:
    """Refuse a column whose values, being of this sort, cannot stand for the labels."""
    if wanted.labels and not Spellings(wanted).accepts(sort):
        raise _mismatch(sort, wanted, _ADVICE[sort])


def without_numbers(values: Floats, markers: Sequence[str]) -> Floats:
    """Make the numbers that are among the markers missing."""
    numbers = [number for marker in markers if (number := as_number(marker)) is not None]
    return np.where(np.isin(values, numbers), np.nan, values) if numbers else values


def zoned_times(labels: Iterable[str]) -> dict[float, str]:
    """Return the labels that are times with a zone, by their milliseconds since 1970."""
    zoned = filter(re.compile(r"[0-9-]{10}[T ][0-9:.]+(Z|[+-][0-9:]+)").fullmatch, labels)
    return {time: label for label in zoned if (time := _instant(label, "UTC")) is not None}


def number_label(number: float) -> str:
    """Return the label that stands for a number: a whole one has no decimals."""
    return str(int(number)) if number.is_integer() else java_double(number)


def as_labels(found: Attribute, values: Floats, reading: Reading) -> tuple[Attribute, Integers]:
    """Make a label of each number, or of each date in ISO 8601, in ascending order."""
    if local := found.kind == "date" and found.name in reading.local_times:
        values = epoch_to_local(values, reading.zone)
    distinct, codes = np.unique(values, return_inverse=True)
    distinct, codes = distinct[~np.isnan(distinct)], np.where(np.isnan(values), MISSING, codes)
    if found.kind == "date":
        times = np.datetime_as_string(
            distinct.astype("M8[ms]"), "auto", "naive" if local else "UTC"
        )
        return Attribute(found.name, "nominal", times.tolist()), codes
    if found.originals is not None and found.originals.dtype == np.float32:
        distinct = shortest_doubles(distinct.astype(np.float32))
    labels = tuple(map(number_label, distinct.tolist()))
    return Attribute(found.name, "nominal", labels, originals=distinct), codes


def _matched_labels(
    found: Attribute, values: NDArray[Any], reading: Reading, wanted: Attribute, training: Reading
) -> tuple[Attribute, Integers]:
    if not found.has_labels and np.isnan(values).all():
        found, values = wanted, np.full(len(values), MISSING)
    elif not found.has_labels:
        if found.name not in reading.deduced:
            raise _wrong_kind(found, wanted)
        if found.kind == "date":
            local = found.name in reading.local_times
            check_sort("local times" if local else "zoned times", wanted)
        found, values = as_labels(found, values, reading)
    attribute, codes = match_labels(found, values, wanted, training.missing)
    if (code := missing_code(wanted, training)) != MISSING:
        codes = np.where(codes == MISSING, code, codes)
    return attribute, codes


def _read_texts(found: Attribute, codes: Integers, wanted: Attribute, training: Reading) -> Floats:
    """Read numbers or dates that a frame holds as text."""
    read = as_number if wanted.kind == "numeric" else _date_reader(found, wanted, training)
    values = np.full(len(found.labels) + 1, np.nan)
    for code in np.flatnonzero(occurring(codes, len(found.labels))).tolist():
        text = trimmed(found.labels[code])
        if is_marker(text) or text in training.missing:
            continue
        if (value := read(text)) is None:
            raise DataError(
                f"{wanted.name!r} was {wanted.kind} in training but is nominal here, with the "
                f"label {text!r}; convert it, or read it with like= the training data"
            )
        values[code] = value
    return without_numbers(values, training.missing)[codes]


def _date_reader(
    found: Attribute, wanted: Attribute, training: Reading
) -> Callable[[str], float | None]:
    """Read dates in the pattern of training, or else as ISO 8601."""
    # Where the two agree, ISO 8601 is much the quicker to read.
    iso_first = not wanted.date_format or wanted.date_format.startswith("yyyy-MM-dd")
    reader = DateReader(wanted.date_format, [] if iso_first else list(found.labels))

    def read(text: str) -> float | None:
        if iso_first and (iso := _instant(text, training.zone)):
            return iso
        try:
            instant = reader.parse(text)
        except ValueError:
            return _instant(text, training.zone)
        if wanted.name not in training.local_times:
            return instant
        return one_local_to_epoch(int(instant) + zone_at(instant)[0], training.zone)

    return read


def _instant(text: str, zone: str | None) -> float | None:
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        return None
    seconds = time.replace(tzinfo=time.tzinfo or UTC, microsecond=0).timestamp()
    count = int(seconds) * SECOND + time.microsecond // 1000
    return count if time.tzinfo else one_local_to_epoch(count, zone)


def _sort_of(attribute: Attribute) -> Sort:
    originals = attribute.originals
    return "text" if originals is None else _SORTS.get(originals.dtype.kind, "text")


def _extended(wanted: Attribute, found: Attribute, new: dict[str, int]) -> Attribute:
    """Append the ``new`` labels, given with their codes in ``found``."""
    labels, originals = (*wanted.labels, *new), None
    if holds_booleans(wanted):
        if others := [label for label in new if label not in ("True", "False")]:
            raise _mismatch(repr(others[0]), wanted, _ADVICE["booleans"])
        originals = np.array(labels) == "True"
    elif wanted.originals is not None and found.originals is not None:
        originals = np.concatenate((wanted.originals, found.originals[list(new.values())]))
    _check_no_respelled_time(new, wanted)
    _notice_near_misses(new, wanted)
    return replace(wanted, labels=labels, originals=originals)


def _check_no_respelled_time(new: Collection[str], wanted: Attribute) -> None:
    """Refuse 12:00+01 for the label 12:00+01:00, which would count as unseen."""
    times = zoned_times(new)
    for instant in zoned_times(wanted.labels) if times else ():
        if label := times.get(instant):
            raise _mismatch(repr(label), wanted, "read the training data with dates= (--date)")


def _notice_near_misses(new: Collection[str], wanted: Attribute) -> None:
    # Codes such as "a" and "A" may really differ, so they cannot be joined unasked.
    similar = {label.strip().casefold(): label for label in new}
    for other in wanted.labels:
        if (label := similar.get(other.strip().casefold())) is not None:
            warnings.warn(
                f"{wanted.name!r} has the label {label!r}, which training did not see; it does "
                f"not count as {other!r}",
                DataNotice,
                stacklevel=2,
            )
            return


def _mismatch(contents: str, wanted: Attribute, advice: str) -> DataError:
    return DataError(
        f"{wanted.name!r} holds {contents} here, but the labels {listed(wanted.labels)} in "
        f"training; {advice}"
    )


def _wrong_kind(found: Attribute, wanted: Attribute) -> DataError:
    return DataError(f"{wanted.name!r} was {wanted.kind} in training but is {found.kind} here")
