"""Read Weka's ``Attribute`` and ``Instances`` objects."""

from typing import Any

from javaobj.v2.beans import JavaArray, JavaInstance

from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.data import Header
from pyweka_oner.errors import DataError
from pyweka_oner.modelfiles.checks import check_size, require, unpacked
from pyweka_oner.modelfiles.java_reading import items, parse, text_of, typed
from pyweka_oner.modelfiles.weka_writing import KINDS

_RELATIONAL = 4


def trained(field: Any) -> Any:
    """Return a field that training sets, or refuse the file."""
    if field is None:
        raise DataError("the classifier was saved before it was trained")
    return field


class Reader:
    """Reads the headers of one file, and keeps the work in proportion to the file's size.

    Objects that are shared or compressed can stand for far more than the file holds.
    """

    def __init__(self, size: int) -> None:
        self._visits_left = size
        self._label_bytes = 0
        self._attributes: dict[int, Attribute] = {}

    def visit(self, count: int = 1) -> None:
        """Count objects that are about to be read."""
        self._visits_left -= count
        require(self._visits_left >= 0, "its objects refer to each other too often")

    def header(self, instances: Any) -> Header | None:
        """Return the columns of a data set; None for any other object."""
        if not isinstance(instances, JavaInstance) or not hasattr(instances, "m_RelationName"):
            return None
        attributes = items(instances.m_Attributes)
        if any(attribute.m_Type == _RELATIONAL for attribute in attributes):
            return None  # ZeroR accepts such data, which a Header cannot describe.
        self.visit(len(attributes))
        return Header(
            tuple(map(self.attribute, attributes)),
            typed(instances.m_ClassIndex, int),
            text_of(instances.m_RelationName),
        )

    def needed_header(self, instances: Any) -> Header:
        """Return the columns of a data set without which the model cannot be used."""
        if (header := self.header(trained(instances))) is None:
            raise DataError("it was trained with a relational attribute, which is not supported")
        return header

    def attribute(self, attribute: Any) -> Attribute:
        """Return an attribute. The members of a committee all refer to the same few."""
        if id(attribute) not in self._attributes:
            self._attributes[id(attribute)] = self._new_attribute(attribute)
        return self._attributes[id(attribute)]

    def _new_attribute(self, attribute: Any) -> Attribute:
        require(attribute.m_Type in range(len(KINDS)), "an attribute is of no known kind")
        kind = KINDS[attribute.m_Type]
        info = getattr(attribute, "m_AttributeInfo", attribute)  # 3.6 has no such object.
        labels = items(info.m_Values) if kind in ("nominal", "string") else []
        return Attribute(
            text_of(attribute.m_Name),
            kind,
            tuple(map(self._label, labels)),
            date_format=text_of(info.m_DateFormat.pattern) if kind == "date" else None,
            weight=typed(attribute.m_Weight, float),
        )

    def _label(self, label: Any) -> str:
        if isinstance(label, JavaInstance):  # A long label is a stream of its own, gzipped.
            (label,) = parse(unpacked(bytes(typed(label.m_storedObjectArray, JavaArray))))
        text = text_of(label)
        self._label_bytes += len(text) + 8
        check_size(self._label_bytes // 2)  # The model and its header may each have a copy.
        return text
