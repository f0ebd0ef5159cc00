"""Models as JSON. docs/model-files.md defines the format; version 1 must stay readable."""

import json

import numpy as np

from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.priors import Priors
from pyweka_oner.core.rule import Rule
from pyweka_oner.errors import DataError
from pyweka_oner.modelfiles.checks import checked, reporting_damage, require
from pyweka_oner.modelfiles.json_header import read_header, with_labels_of, write_header
from pyweka_oner.modelfiles.json_state import read_state, write_state
from pyweka_oner.modelfiles.json_values import (
    Json,
    get,
    read_number,
    read_numbers,
    write_number,
    write_numbers,
)
from pyweka_oner.protocols.filter import FittedFilter
from pyweka_oner.protocols.model import Model
from pyweka_oner.schemes.oner.choice import NO_RULE
from pyweka_oner.schemes.oner.learner import OneR
from pyweka_oner.schemes.oner.model import OneRModel
from pyweka_oner.schemes.zeror import ZeroR, ZeroRModel

FORMAT = "pyweka-oner model"
VERSION = 2


def to_json(fitted: Model | FittedFilter) -> bytes:
    """Return the contents of the JSON file of a model or a fitted filter."""
    document: Json = {"format": FORMAT, "version": VERSION}
    if isinstance(fitted, Model):
        document["learner"] = fitted.learner.name
    else:
        document["filter"] = fitted.filter.name
    # These two have a layout of their own, which other programs read.
    if type(fitted) is OneRModel or type(fitted) is ZeroRModel:
        document |= _write_model(fitted)
    else:
        document |= write_state(fitted)
    text = json.dumps(document, indent=2, ensure_ascii=False, allow_nan=False)
    return f"{text}\n".encode(errors="backslashreplace")  # Java's labels may hold half a pair.


def _write_model(model: OneRModel | ZeroRModel) -> Json:
    document: Json = {}
    if isinstance(model, ZeroRModel):
        document["constant"] = _write_constant(model)
    else:
        document["min_bucket_size"] = model.min_bucket_size
        if model.fallback:
            document["constant"] = _write_constant(model.fallback)
        if model.rule:
            document["rule"] = _write_rule(model, model.rule)
        if model.scores:
            document["scores"] = model.scores
    if model.priors:
        totals, weight = model.priors
        document["priors"] = {"totals": write_numbers(totals), "weight": write_number(weight)}
    document |= write_header(with_labels_of(model.known_columns, model.inputs))
    if not model.header:
        del document["relation"]
    return document


def _write_constant(model: ZeroRModel) -> Json:
    if model.distribution is None:
        return {"mean": write_number(model.value)}
    label = model.target.labels[int(model.value)]
    return {"label": label, "probabilities": write_numbers(model.distribution)}


def _write_rule(model: OneRModel, rule: Rule) -> Json:
    labels = model.target.labels
    return {
        "attribute": rule.attribute.name,
        "position": int(model.position),
        "cuts": write_numbers(rule.cuts),
        "classes": [labels[code] for code in rule.classes.tolist()],
        "missing": None if rule.missing_class is None else labels[rule.missing_class],
        "correct": int(rule.correct),
        "total": int(model.total),
    }


def from_json(content: bytes) -> Model | FittedFilter:
    """Return the model in the contents of a JSON file."""
    with reporting_damage():
        document = json.loads(content)
        if document.get("format") != FORMAT:
            raise DataError("it is JSON, but not a model written by save_model or -d")
        if (version := get(document, "version", int)) not in (1, VERSION):
            raise DataError(f"it has format version {version}; upgrade pyweka-oner to read it")
        return read_state(document) if "state" in document else checked(_read_model(document))


def _read_model(document: Json) -> Model:
    header = read_header(document)
    attributes, target = header.attributes, header.target
    positions = {attribute.name: position for position, attribute in enumerate(attributes)}
    shared: Json = {"target": target, "header": header if "relation" in document else None}
    if priors := document.get("priors"):
        shared["priors"] = Priors(read_numbers(priors, "totals"), read_number(priors["weight"]))
    require(document["learner"] in ("OneR", "ZeroR"), "the learner is neither OneR nor ZeroR")
    if document["learner"] == "ZeroR":
        return _read_constant(document["constant"], shared)
    size = get(document, "min_bucket_size", int)
    if "constant" in document:
        fallback = _read_constant(document["constant"], shared)
        return OneRModel(**shared, learner=OneR(min_bucket_size=size), fallback=fallback)
    rule, scores = document["rule"], None
    if "scores" in document:
        named = {name: get(document["scores"], name, int) for name in document["scores"]}
        scores = np.array([named.get(item.name, NO_RULE) for item in attributes], np.int64)
    return OneRModel(
        **shared,
        learner=OneR(min_bucket_size=size),
        rule=_read_rule(rule, attributes[positions[rule["attribute"]]], target),
        position=get(rule, "position", int),
        total=get(rule, "total", int),
        attribute_scores=scores,
    )


def _read_constant(entry: Json, shared: Json) -> ZeroRModel:
    if not shared["target"].has_labels:
        return ZeroRModel(
            **shared, learner=ZeroR(), value=read_number(entry["mean"]), distribution=None
        )
    code = shared["target"].codes[entry["label"]]
    return ZeroRModel(
        **shared, learner=ZeroR(), value=code, distribution=read_numbers(entry, "probabilities")
    )


def _read_rule(entry: Json, attribute: Attribute, target: Attribute) -> Rule:
    classes = np.array([target.codes[label] for label in get(entry, "classes", list)], np.int32)
    missing = None if entry["missing"] is None else target.codes[entry["missing"]]
    cuts = read_numbers(entry, "cuts")
    return Rule(attribute, classes, cuts, missing, get(entry, "correct", int))
