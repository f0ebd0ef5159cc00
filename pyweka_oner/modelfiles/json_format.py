"""Models as JSON. docs/model-files.md defines the format; version 1 must stay readable."""

import json
import math
from collections.abc import Iterable
from typing import Any, TypeVar, get_args

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats
from pyweka_oner.core.attribute import Attribute, Kind
from pyweka_oner.core.data import Header
from pyweka_oner.core.priors import Priors
from pyweka_oner.core.rule import Rule
from pyweka_oner.errors import DataError
from pyweka_oner.modelfiles.checks import reporting_damage, require, stored_attributes
from pyweka_oner.protocols.model import Model
from pyweka_oner.schemes.oner.choice import NO_RULE
from pyweka_oner.schemes.oner.learner import OneR
from pyweka_oner.schemes.oner.model import OneRModel
from pyweka_oner.schemes.zeror import ZeroR, ZeroRModel

T = TypeVar("T")
Json = dict[str, Any]

FORMAT = "pyweka-oner model"
VERSION = 1

_NOT_FINITE = ("Infinity", "-Infinity", "NaN")
_VALUE_TYPES = {
    *("object", "bool", "float16", "float32", "float64"),
    *(f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)),
}


def to_json(model: Model) -> bytes:
    """Return the contents of a model's JSON file."""
    learner = "OneR" if isinstance(model, OneRModel) else "ZeroR"
    document: Json = {"format": FORMAT, "version": VERSION, "learner": learner}
    document["target"] = model.target.name
    if isinstance(model, ZeroRModel):
        document["constant"] = _write_constant(model)
    elif isinstance(model, OneRModel):
        document["min_bucket_size"] = model.min_bucket_size
        if model.fallback:
            document["constant"] = _write_constant(model.fallback)
        if model.rule:
            document["rule"] = _write_rule(model, model.rule)
        if model.scores:
            document["scores"] = model.scores
    if model.priors:
        totals, weight = model.priors
        document["priors"] = {"totals": _write_numbers(totals), "weight": _write_number(weight)}
    if model.header:
        document["relation"] = model.header.relation
    document["attributes"] = list(map(_write_attribute, stored_attributes(model)))
    text = json.dumps(document, indent=2, ensure_ascii=False, allow_nan=False)
    return f"{text}\n".encode(errors="backslashreplace")  # Java's labels may hold half a pair.


def _write_constant(model: ZeroRModel) -> Json:
    if model.distribution is None:
        return {"mean": _write_number(model.value)}
    label = model.target.labels[int(model.value)]
    return {"label": label, "probabilities": _write_numbers(model.distribution)}


def _write_rule(model: OneRModel, rule: Rule) -> Json:
    labels = model.target.labels
    return {
        "attribute": rule.attribute.name,
        "position": int(model.position),
        "cuts": _write_numbers(rule.cuts),
        "classes": [labels[code] for code in rule.classes.tolist()],
        "missing": None if rule.missing_class is None else labels[rule.missing_class],
        "correct": int(rule.correct),
        "total": int(model.total),
    }


def _write_attribute(attribute: Attribute) -> Json:
    entry: Json = {"name": attribute.name, "kind": attribute.kind}
    if attribute.has_labels:
        entry["labels"] = attribute.labels
    if attribute.date_format is not None:
        entry["date_format"] = attribute.date_format
    if attribute.weight != 1:
        entry["weight"] = _write_number(attribute.weight)
    if attribute.inferred:
        entry["inferred"] = True
    if attribute.decimal_mark:
        entry["decimal_mark"] = attribute.decimal_mark
    originals = attribute.originals
    if attribute.labels and originals is not None and originals.dtype.name in _VALUE_TYPES:
        values = [
            item.item() if isinstance(item, np.number | np.bool_) else item for item in originals
        ]
        if all(type(item) in (bool, int, float) for item in values):
            entry["value_type"] = originals.dtype.name
            entry["values"] = [_write_number(v) if type(v) is float else v for v in values]
    return entry


def _write_numbers(numbers: Floats) -> list[float | str]:
    return list(map(_write_number, numbers.tolist()))


def _write_number(number: float) -> float | str:
    return float(number) if math.isfinite(number) else json.dumps(number)


def from_json(content: bytes) -> Model:
    """Return the model in the contents of a JSON file."""
    with reporting_damage():
        document = json.loads(content)
        if document.get("format") != FORMAT:
            raise DataError("it is JSON, but not a model written by save_model or -d")
        if (version := _get(document, "version", int)) != VERSION:
            raise DataError(f"it has format version {version}; upgrade pyweka-oner to read it")
        return _read_model(document)


def _read_model(document: Json) -> Model:
    attributes = tuple(map(_read_attribute, _get(document, "attributes", list)))
    positions = {attribute.name: position for position, attribute in enumerate(attributes)}
    target_index = positions[_get(document, "target", str)]
    target = attributes[target_index]
    shared: Json = {"target": target}
    if "relation" in document:
        shared["header"] = Header(attributes, target_index, _get(document, "relation", str))
    if priors := document.get("priors"):
        shared["priors"] = Priors(_read_numbers(priors, "totals"), _read_number(priors["weight"]))
    require(document["learner"] in ("OneR", "ZeroR"), "the learner is neither OneR nor ZeroR")
    if document["learner"] == "ZeroR":
        return _read_constant(document["constant"], shared)
    size = _get(document, "min_bucket_size", int)
    if "constant" in document:
        fallback = _read_constant(document["constant"], shared)
        return OneRModel(**shared, learner=OneR(min_bucket_size=size), fallback=fallback)
    rule, scores = document["rule"], None
    if "scores" in document:
        named = {name: _get(document["scores"], name, int) for name in document["scores"]}
        scores = np.array([named.get(item.name, NO_RULE) for item in attributes], np.int64)
    return OneRModel(
        **shared,
        learner=OneR(min_bucket_size=size),
        rule=_read_rule(rule, attributes[positions[rule["attribute"]]], target),
        position=_get(rule, "position", int),
        total=_get(rule, "total", int),
        attribute_scores=scores,
    )


def _read_constant(entry: Json, shared: Json) -> ZeroRModel:
    if not shared["target"].has_labels:
        return ZeroRModel(
            **shared, learner=ZeroR(), value=_read_number(entry["mean"]), distribution=None
        )
    code = shared["target"].codes[entry["label"]]
    return ZeroRModel(
        **shared, learner=ZeroR(), value=code, distribution=_read_numbers(entry, "probabilities")
    )


def _read_rule(entry: Json, attribute: Attribute, target: Attribute) -> Rule:
    classes = np.array([target.codes[label] for label in _get(entry, "classes", list)], np.int32)
    missing = None if entry["missing"] is None else target.codes[entry["missing"]]
    cuts = _read_numbers(entry, "cuts")
    return Rule(attribute, classes, cuts, missing, _get(entry, "correct", int))


def _read_attribute(entry: Json) -> Attribute:
    kind = entry["kind"]
    require(kind in get_args(Kind), "an attribute is of no known kind")
    require(entry.get("decimal_mark") in (None, ".", ","), "a decimal mark is unknown")
    labels = _get(entry, "labels", list) if kind in ("nominal", "string") else []
    require(all(type(label) is str for label in labels), "a label is not text")
    return Attribute(
        _get(entry, "name", str),
        kind,
        tuple(labels),
        date_format=_get(entry, "date_format", str) if "date_format" in entry else None,
        weight=_read_number(entry.get("weight", 1)),
        inferred="inferred" in entry and _get(entry, "inferred", bool),
        originals=_read_originals(entry, len(labels)) if "values" in entry else None,
        decimal_mark=entry.get("decimal_mark"),
    )


def _read_originals(entry: Json, label_count: int) -> NDArray[Any]:
    stored: Iterable[Any] = _get(entry, "values", list)
    values = [item if type(item) in (bool, int) else _read_number(item) for item in stored]
    require(entry["value_type"] in _VALUE_TYPES, "the labels' values are of no known type")
    require(len(values) == label_count, "the labels and their values differ in number")
    with np.errstate(all="raise", under="ignore"):
        return np.array(values, entry["value_type"])


def _read_numbers(entry: Json, key: str) -> Floats:
    numbers = np.array(list(map(_read_number, _get(entry, key, list))), np.float64)
    numbers.flags.writeable = False
    return numbers


def _read_number(value: Any) -> float:
    require(type(value) in (int, float) or value in _NOT_FINITE, "a number was expected")
    return float(value)


def _get(entry: Json, key: str, kind: type[T]) -> T:
    require(type(entry[key]) is kind, f"{key!r} is of the wrong type")
    return entry[key]
