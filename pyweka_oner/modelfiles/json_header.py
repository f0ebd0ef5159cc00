"""Attributes, and how they were read, as entries of a JSON model file."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.core.attribute import Attribute, Kind
from pyweka_oner.core.data import Header
from pyweka_oner.core.reading import Reading
from pyweka_oner.modelfiles.checks import require
from pyweka_oner.modelfiles.json_values import Json, get, read_number, texts, write_number

_VALUE_TYPES = {
    *("object", "bool", "float16", "float32", "float64"),
    *(f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)),
}
#: For each set of names in a Reading, the key that marks an attribute as one of them.
_MARKS = {"deduced": "inferred", "marked_gaps": "marked_gaps", "local_times": "local_times"}


def with_labels_of(header: Header, needed: Sequence[Attribute]) -> Header:
    """Keep only the labels of the class and of these attributes. Others may be private."""
    used = {attribute.name for attribute in (*needed, header.target)}
    attributes = tuple(
        attribute if attribute.name in used else replace(attribute, labels=(), originals=None)
        for attribute in header.attributes
    )
    return replace(header, attributes=attributes)


def write_header(header: Header) -> Json:
    """Return the keys that describe the training data."""
    reading = header.reading
    entry: Json = {"target": header.target.name, "relation": header.relation}
    settings = {"decimal_mark": reading.decimal_mark, "markers": reading.missing}
    entry |= {key: value for key, value in (settings | {"zone": reading.zone}).items() if value}
    entry["attributes"] = [
        write_attribute(attribute)
        | {key: True for field, key in _MARKS.items() if attribute.name in getattr(reading, field)}
        for attribute in header.attributes
    ]
    return entry


def read_header(entry: Json) -> Header:
    """Undo `write_header`."""
    entries = get(entry, "attributes", list)
    attributes = tuple(map(read_attribute, entries))
    positions = {attribute.name: position for position, attribute in enumerate(attributes)}
    target_index = positions[get(entry, "target", str)]
    relation = get(entry, "relation", str) if "relation" in entry else ""
    return Header(attributes, target_index, relation, _read_reading(entry, entries))


def write_attribute(attribute: Attribute) -> Json:
    """Return an attribute's entry."""
    entry: Json = {"name": attribute.name, "kind": attribute.kind}
    if attribute.has_labels:
        entry["labels"] = attribute.labels
    if attribute.date_format is not None:
        entry["date_format"] = attribute.date_format
    if attribute.weight != 1:
        entry["weight"] = write_number(attribute.weight)
    originals = attribute.originals
    if attribute.labels and originals is not None and originals.dtype.name in _VALUE_TYPES:
        values = [
            item.item() if isinstance(item, np.number | np.bool_) else item for item in originals
        ]
        if all(type(item) in (bool, int, float) for item in values):
            entry["value_type"] = originals.dtype.name
            entry["values"] = [write_number(v) if type(v) is float else v for v in values]
    return entry


def read_attribute(entry: Json) -> Attribute:
    """Undo `write_attribute`."""
    kind = entry["kind"]
    require(kind in get_args(Kind.__value__), "an attribute is of no known kind")
    labels = texts(entry, "labels") if kind in ("nominal", "string") else ()
    return Attribute(
        get(entry, "name", str),
        kind,
        labels,
        date_format=get(entry, "date_format", str) if "date_format" in entry else None,
        weight=read_number(entry.get("weight", 1)),
        originals=_read_originals(entry, len(labels)) if "values" in entry else None,
    )


def _read_reading(entry: Json, attributes: Sequence[Json]) -> Reading:
    # Version 1 kept the decimal mark with each attribute.
    marks = [item["decimal_mark"] for item in (entry, *attributes) if "decimal_mark" in item]
    require(all(mark in (".", ",") for mark in marks), "a decimal mark is unknown")
    names: dict[str, Any] = {
        field: frozenset(
            item["name"] for item in attributes if key in item and get(item, key, bool)
        )
        for field, key in _MARKS.items()
    }
    return Reading(
        **names,
        decimal_mark=marks[0] if marks else None,
        missing=texts(entry, "markers") if "markers" in entry else (),
        zone=get(entry, "zone", str) if "zone" in entry else None,
    )


def _read_originals(entry: Json, label_count: int) -> NDArray[Any]:
    stored = get(entry, "values", list)
    values = [item if type(item) in (bool, int) else read_number(item) for item in stored]
    require(entry["value_type"] in _VALUE_TYPES, "the labels' values are of no known type")
    require(len(values) == label_count, "the labels and their values differ in number")
    with np.errstate(all="raise", under="ignore"):
        return np.array(values, entry["value_type"])
