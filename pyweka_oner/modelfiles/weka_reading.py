"""Find the model in the Java objects of Weka 3.6 to 3.9."""

from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
from javaobj.v2.beans import JavaArray, JavaInstance, JavaString
from numpy.typing import NDArray

from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.data import Header
from pyweka_oner.core.rule import Rule
from pyweka_oner.errors import DataError
from pyweka_oner.modelfiles.checks import check_size, reporting_damage, require, unpacked
from pyweka_oner.modelfiles.java_reading import first_class_name, parse
from pyweka_oner.modelfiles.weka_writing import KINDS, ONER, ZEROR
from pyweka_oner.protocols.model import Model
from pyweka_oner.schemes.oner.learner import OneR
from pyweka_oner.schemes.oner.model import OneRModel
from pyweka_oner.schemes.zeror import ZeroR, ZeroRModel

T = TypeVar("T")

_RELATIONAL = 4
_UNTRAINED = "the classifier was saved before it was trained"


def from_weka(content: bytes) -> Model:
    """Return the model in a serialised classifier, and the header that may follow it."""
    with reporting_damage():
        name = first_class_name(content)
        if name not in (ONER, ZEROR):
            found = f"a {name!r:.200}" if name else "no classifier"
            raise DataError(f"it holds {found}; only OneR and ZeroR models can be loaded")
        classifier, *others = parse(content)
        reader = _Reader()
        header = reader.header(others[0]) if others else None
        return (reader.oner if name == ONER else reader.zeror)(classifier, header)


class _Reader:
    def __init__(self) -> None:
        # Shared and compressed labels can stand for far more text than the file holds.
        self._label_bytes = 0

    def oner(self, oner: Any, header: Header | None) -> OneRModel:
        size = _typed(oner.m_minBucketSize, int)
        if getattr(oner, "m_ZeroR", None) is not None:
            zeror = self.zeror(oner.m_ZeroR, header)
            return OneRModel(
                target=zeror.target,
                header=zeror.header,
                fallback=zeror,
                learner=OneR(min_bucket_size=size),
            )
        if (rule := oner.m_rule) is None:
            raise DataError(_UNTRAINED)
        attribute, target = self._attribute(rule.m_attr), self._attribute(rule.m_class)
        position, missing = _typed(rule.m_attr.m_Index, int), _typed(rule.m_missingValueClass, int)
        if header and attribute.kind == "string":  # A header need not keep the strings.
            named = (attribute if a.name == attribute.name else a for a in header.attributes)
            header = replace(header, attributes=tuple(named))
        return OneRModel(
            target=target,
            header=_with_class(header, rule.m_class),
            rule=Rule(
                attribute,
                _array(rule.m_classifications, np.int32),
                np.empty(0)
                if rule.m_breakpoints is None
                else _array(rule.m_breakpoints, np.float64),
                None if missing == -1 else missing,
                _typed(rule.m_correct, int),
            ),
            learner=OneR(min_bucket_size=size),
            position=position,
            total=_typed(rule.m_numInst, int),
        )

    def zeror(self, zeror: Any, header: Header | None) -> ZeroRModel:
        if zeror.m_Class is None:
            raise DataError(_UNTRAINED)
        target, value = self._attribute(zeror.m_Class), _typed(zeror.m_ClassValue, float)
        return ZeroRModel(
            learner=ZeroR(),
            target=target,
            header=_with_class(header, zeror.m_Class),
            value=int(value) if target.has_labels and value.is_integer() else value,
            distribution=None if zeror.m_Counts is None else _array(zeror.m_Counts, np.float64),
        )

    def header(self, instances: Any) -> Header | None:
        if not isinstance(instances, JavaInstance) or not hasattr(instances, "m_RelationName"):
            return None
        attributes = _items(instances.m_Attributes)
        if any(attribute.m_Type == _RELATIONAL for attribute in attributes):
            return None  # ZeroR accepts such data, which a Header cannot describe.
        return Header(
            tuple(map(self._attribute, attributes)),
            _typed(instances.m_ClassIndex, int),
            _text(instances.m_RelationName),
        )

    def _attribute(self, attribute: Any) -> Attribute:
        require(attribute.m_Type in range(len(KINDS)), "an attribute is of no known kind")
        kind = KINDS[attribute.m_Type]
        info = getattr(attribute, "m_AttributeInfo", attribute)  # 3.6 has no such object.
        labels = _items(info.m_Values) if kind in ("nominal", "string") else []
        return Attribute(
            _text(attribute.m_Name),
            kind,
            tuple(map(self._label, labels)),
            date_format=_text(info.m_DateFormat.pattern) if kind == "date" else None,
            weight=_typed(attribute.m_Weight, float),
        )

    def _label(self, label: Any) -> str:
        if isinstance(label, JavaInstance):  # A long label is a stream of its own, gzipped.
            (label,) = parse(unpacked(bytes(_typed(label.m_storedObjectArray, JavaArray))))
        text = _text(label)
        self._label_bytes += len(text) + 8
        check_size(self._label_bytes // 2)  # The model and its header each have a copy.
        return text


def _with_class(header: Header | None, target: Any) -> Header | None:
    """Complete a header that was saved without a class."""
    if header and header.target_index == -1:
        return replace(header, target_index=_typed(target.m_Index, int))
    return header


def _items(collection: Any) -> list[Any]:
    if hasattr(collection, "m_Objects"):  # The FastVector of 3.6, which has spare room.
        items, size = collection.m_Objects[: collection.m_Size], collection.m_Size
    else:  # An ArrayList writes its capacity first.
        (written,) = collection.annotations.values()
        items, size = written[1:], collection.size
    require(len(items) == size, "a list has the wrong length")
    return items


def _array(array: Any, dtype: type[np.int32 | np.float64]) -> NDArray[Any]:
    expected = "[I" if dtype is np.int32 else "[D"
    require(_typed(array, JavaArray).classdesc.name == expected, "an array is of the wrong type")
    values = np.array(array.data, dtype)
    values.flags.writeable = False
    return values


def _text(string: Any) -> str:
    return _typed(string, JavaString).value


def _typed(value: Any, kind: type[T]) -> T:
    require(type(value) is kind, "a field is of the wrong type")
    return value
