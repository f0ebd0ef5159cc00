"""Express a model as the Java objects of Weka 3.8 and 3.9."""

import struct
import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from pyweka_oner.core.attribute import Attribute, Kind
from pyweka_oner.errors import DataError
from pyweka_oner.java.dates import DEFAULT_PATTERN
from pyweka_oner.modelfiles.checks import stored_attributes
from pyweka_oner.modelfiles.java_dates import simple_date_format
from pyweka_oner.modelfiles.java_writing import JavaObject, Part, serialise
from pyweka_oner.protocols.model import Model
from pyweka_oner.schemes.oner.model import OneRModel
from pyweka_oner.schemes.zeror import ZeroRModel

ONER, ZEROR = "weka.classifiers.rules.OneR", "weka.classifiers.rules.ZeroR"
#: In the order of Weka's type numbers.
KINDS: tuple[Kind, ...] = ("numeric", "nominal", "string", "date")

_MAX_INT = 2**31 - 1
_LONGEST_PLAIN_LABEL = 200
_GZIP_START = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"  # As Java writes it since release 16.
_NUMBER = Part("java.lang.Number", -8742448824652078965, {})
_CLASSIFIER = Part(
    "weka.classifiers.AbstractClassifier",
    6502780192411755341,
    {"m_numDecimalPlaces": 2, "m_BatchSize": "100"},
)


def to_weka(model: Model) -> bytes:
    """Return what Weka's ``-d`` would write: the classifier, then the header if it is known."""
    if not isinstance(model, OneRModel | ZeroRModel):
        raise DataError(
            f"a {model.learner.name} model cannot be written in Weka's format; "
            "give the file a name that ends in .json"
        )
    attributes = stored_attributes(model)
    if model.header is None:
        # Weka finds the rule's attribute by position; it never asks for that of the class.
        places = [model.position, -1] if isinstance(model, OneRModel) and model.rule else [-1]
    else:
        places = list(range(len(attributes)))
    by_name = {
        attribute.name: _attribute(attribute, place)
        for attribute, place in zip(attributes, places, strict=True)
    }
    if model.header is None:
        return serialise(_classifier(model, by_name))
    fields = {
        "m_ClassIndex": int(model.header.target_index),
        "m_RelationName": model.header.relation,
        "m_Attributes": _list(list(by_name.values())),
        "m_NamesToAttributeIndices": _positions(
            "java.util.HashMap", 362498820763181265, [*by_name]
        ),
        "m_Instances": _list([]),
    }
    header = JavaObject(Part("weka.core.Instances", -19412345060742748, fields))
    return serialise(_classifier(model, by_name), header)


def _classifier(model: Model, attributes: dict[str, JavaObject]) -> JavaObject:
    target = attributes[model.target.name]
    fields: dict[str, Any]
    if isinstance(model, ZeroRModel):
        fields = {"m_ClassValue": float(model.value), "m_Counts": model.distribution}
        return JavaObject(Part(ZEROR, 48055541465867954, fields | {"m_Class": target}), _CLASSIFIER)
    assert isinstance(model, OneRModel)
    if model.total > _MAX_INT:
        raise DataError(f"Weka cannot count {model.total:,} training rows; save as .json")
    fields = {
        "m_minBucketSize": max(-_MAX_INT - 1, min(model.min_bucket_size, _MAX_INT)),
        "m_ZeroR": model.fallback and _classifier(model.fallback, attributes),
    }
    oner = JavaObject(Part(ONER, -3459427003147861443, fields), _CLASSIFIER)
    if rule := model.rule:
        rule_fields = {
            "m_correct": int(rule.correct),
            "m_numInst": int(model.total),
            "m_missingValueClass": -1 if rule.missing_class is None else int(rule.missing_class),
            "m_attr": attributes[rule.attribute.name],
            "m_class": target,
            "m_breakpoints": None if rule.attribute.kind == "nominal" else rule.cuts,
            "m_classifications": rule.classes.astype(np.int32),
            "this$0": oner,
        }
        fields["m_rule"] = JavaObject(Part(f"{ONER}$OneRRule", 2252814630957092281, rule_fields))
    return oner


def _attribute(attribute: Attribute, position: int) -> JavaObject:
    info = None
    if attribute.has_labels:
        labels = list(map(_label, attribute.labels))
        codes = _positions("java.util.Hashtable", 1421746759512286392, labels)
        tables = {"m_Values": _list(labels), "m_Hashtable": codes}
        info = JavaObject(Part("weka.core.NominalAttributeInfo", -4143961687839418499, tables))
    elif attribute.kind == "date":
        dates = {"m_DateFormat": simple_date_format(attribute.date_format or DEFAULT_PATTERN)}
        info = JavaObject(Part("weka.core.DateAttributeInfo", -150163457755792945, dates))
    fields = {
        "m_Index": int(position),
        "m_Type": KINDS.index(attribute.kind),
        "m_Weight": float(attribute.weight),
        "m_Name": attribute.name,
        "m_AttributeInfo": info,
    }
    return JavaObject(Part("weka.core.Attribute", -742180568732916383, fields))


def _label(label: str) -> str | JavaObject:
    """Compress a long label, as ``Attribute`` does. It compares such labels by their bytes."""
    if len(label.encode("utf-16-be", "surrogatepass")) <= 2 * _LONGEST_PLAIN_LABEL:
        return label
    packed = _GZIP_START + zlib.compress(serialise(label), wbits=31)[len(_GZIP_START) :]
    fields = {"m_isCompressed": True, "m_storedObjectArray": np.frombuffer(packed, np.int8)}
    return JavaObject(Part("weka.core.SerializedObject", 6635502953928860434, fields))


def _list(items: Sequence[Any]) -> JavaObject:
    written = [len(items).to_bytes(4), *items]
    return JavaObject(
        Part("java.util.ArrayList", 8683452581122892189, {"size": len(items)}, written)
    )


def _positions(map_class: str, uid: int, keys: Sequence[Any]) -> JavaObject:
    """Return a map from each key to its position."""
    written: list[Any] = [struct.pack(">ii", 2 * len(keys) + 1, len(keys))]  # Capacity and size.
    for position, key in enumerate(keys):
        integer = Part("java.lang.Integer", 1360826667806852920, {"value": position})
        written += key, JavaObject(integer, _NUMBER)
    return JavaObject(Part(map_class, uid, {"loadFactor": np.float32(0.75)}, written))
