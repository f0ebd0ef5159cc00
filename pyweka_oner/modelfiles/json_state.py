"""Any model or fitted filter as JSON, field by field, as the fields' annotations direct.

A file never names a module or a function. It chooses only among the subclasses of the type that
a field declares, so loading builds nothing but the package's own values.
"""

from dataclasses import fields, is_dataclass, replace
from functools import cache
from types import NoneType
from typing import Any, TypeAliasType, Union, get_args, get_origin, get_type_hints

import numpy as np

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.attribute import MISSING, Attribute
from pyweka_oner.core.data import Dataset, Header
from pyweka_oner.errors import DataError
from pyweka_oner.modelfiles import json_header
from pyweka_oner.modelfiles.checks import checked, require
from pyweka_oner.modelfiles.json_values import Json, get, read_number, write_number
from pyweka_oner.protocols.filter import FittedFilter
from pyweka_oner.protocols.model import Model
from pyweka_oner.protocols.registry import SCHEMES, all_schemes
from pyweka_oner.protocols.scheme import Scheme, parse_scheme

_PLAIN = (bool, int, float, str, NoneType)
_ITEMS = {Floats.__value__: float, Integers.__value__: int}


def write_state(fitted: Model | FittedFilter) -> Json:
    """Return the keys ``state`` and ``headers``, which the state refers to by position."""
    writer = _Writer(fitted)
    state = writer.value(fitted)
    return {"state": state, "headers": list(map(json_header.write_header, writer.headers))}


def read_state(document: Json) -> Model | FittedFilter:
    """Undo `write_state`, and try the result, so that damage shows now and not in use."""
    headers = list(map(json_header.read_header, get(document, "headers", list)))
    state = document["state"]
    key, kind = ("learner", Model) if "learner" in document else ("filter", FittedFilter)
    _read(state[key], Scheme, headers)  # Imports each scheme inside, and so defines its subclasses.
    if state["type"] not in _subclasses(kind):  # A wrapper's inner model may name only its base.
        all_schemes()
    fitted = _read(state, kind, headers)
    header = fitted.known_columns if isinstance(fitted, Model) else fitted.header
    rows = _trial_rows(header)
    if isinstance(fitted, Model):
        str(fitted)
        fitted.distributions(rows).probabilities(len(fitted.target.labels))
    else:
        fitted.later_batch(rows)
    return fitted


class _Writer:
    def __init__(self, whole: Model | FittedFilter) -> None:
        self._whole = whole
        self.headers: dict[Header, int] = {}

    def value(self, value: Any) -> Any:
        if isinstance(value, np.ndarray | np.generic):
            value = value.tolist()
        if value is None or isinstance(value, bool | int | str):
            return value
        if isinstance(value, float):
            return write_number(value)
        if type(value) in (list, tuple):
            return list(map(self.value, value))
        if isinstance(value, Attribute):
            return json_header.write_attribute(value)
        if isinstance(value, Header):
            return self.headers.setdefault(value, len(self.headers))
        if isinstance(value, Scheme) and getattr(value, "java_name", None) in SCHEMES:
            return value.to_weka()
        if isinstance(value, Scheme) or not _is_record(type(value)):
            name = value.name if isinstance(value, Scheme) else type(value).__name__
            raise DataError(f"it holds a {name}, which cannot be stored as JSON")
        kinds = _field_types(value.__class__)
        if odd := [name for name, kind in kinds.items() if not _is_readable(kind)]:
            raise DataError(
                f"the field {odd[0]!r} has a type that JSON files do not hold; use bool, int, "
                "float, str, Floats, Integers, a dataclass or tuple[X, ...], with | None or without"
            )
        settings = {name: getattr(value, name) for name in kinds}
        if isinstance(value, Model | FittedFilter) and value.header:
            settings["header"] = self._needed(value, value.header)
        entry = {name: self.value(setting) for name, setting in settings.items()}
        return {"type": type(value).__name__, **entry}

    def _needed(self, part: Model | FittedFilter, header: Header) -> Header:
        """Leave out the labels, which may be private, that neither predictions nor text need."""
        if isinstance(part, FittedFilter):
            needed = [item for item in part.inputs if item.kind != "string"]
        elif header == self._whole.header:
            needed = list(self._whole.inputs)
        else:  # A wrapper prints the header of its filtered data.
            needed = [*part.inputs, *(item for item in header.attributes if item.kind != "string")]
        return json_header.with_labels_of(header, needed)


def _read(value: Any, kind: Any, headers: list[Header]) -> Any:
    choices = _choices(kind)
    if value is None and NoneType in choices:
        return None
    kind = type(value) if type(value) in choices else choices[0]
    if kind is float:
        return read_number(value)
    if kind in (bool, int, str):
        require(type(value) is kind, "a field is of the wrong type")
        return value
    if kind in _ITEMS:
        return _read_array(value, _ITEMS[kind])
    if get_origin(kind) is tuple:
        require(type(value) is list, "a list was expected")
        return tuple(_read(item, get_args(kind)[0], headers) for item in value)
    if kind is Attribute:
        return json_header.read_attribute(value)
    if kind is Header:
        return headers[_read(value, int, headers)]
    if issubclass(kind, Scheme):
        scheme = parse_scheme(_read(value, str, headers))
        require(isinstance(scheme, kind), "a scheme is of the wrong type")
        return scheme
    cls: Any = _subclasses(kind)[get(value, "type", str)]
    record = cls(
        **{name: _read(value[name], own, headers) for name, own in _field_types(cls).items()}
    )
    return checked(record) if isinstance(record, Model) else record


def _read_array(items: Any, kind: type) -> Any:
    require(type(items) is list, "a list was expected")
    rows = [_read_array(i, kind) if type(i) is list else _read(i, kind, []) for i in items]
    array: Any = np.array(rows, kind)
    array.flags.writeable = False
    return array


def _trial_rows(header: Header) -> Dataset:
    """Return rows that hold every label, a number and missing values."""
    codes = np.arange(MISSING, min(max(len(item.labels) for item in header.attributes), 100) + 1)
    columns = [
        np.minimum(codes, len(item.labels) - 1)
        if item.has_labels
        else np.where(codes, codes, np.nan)
        for item in header.attributes
    ]
    return replace(Dataset(header.attributes, columns, header.target_index), reading=header.reading)


def _is_readable(kind: Any) -> bool:
    """Tell whether `_read` can give back a field of this type."""
    kind, *others = _choices(kind)
    if not all(other in _PLAIN for other in others):
        return False
    if get_origin(kind) is tuple:
        return get_args(kind)[1:] == (...,) and _is_readable(get_args(kind)[0])
    return kind in (*_PLAIN, *_ITEMS) or (isinstance(kind, type) and _is_record(kind))


def _choices(kind: Any) -> list[Any]:
    """Return the members of a union, or else the type alone, with aliases spelt out."""
    if isinstance(kind, TypeAliasType):
        return _choices(kind.__value__)
    if get_origin(kind) is Union:
        members = (*_choices(member) for member in get_args(kind))
        return sorted(members, key=lambda member: member is NoneType)
    return [kind]


def _is_record(cls: type) -> bool:
    return is_dataclass(cls) or hasattr(cls, "_fields")


@cache
def _field_types(cls: Any) -> dict[str, Any]:
    names = [item.name for item in fields(cls)] if is_dataclass(cls) else cls._fields
    types = get_type_hints(cls)
    return {name: types[name] for name in names}


def _subclasses(cls: Any) -> dict[str, type]:
    found = {cls.__name__: cls}
    for subclass in cls.__subclasses__():
        found |= _subclasses(subclass)
    return found
