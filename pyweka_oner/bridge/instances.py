"""Data sets to and from Weka's ``Instances``."""

from dataclasses import replace
from typing import Any

import numpy as np

from pyweka_oner.bridge.jvm import start_weka
from pyweka_oner.core.attribute import MISSING, Attribute, Kind
from pyweka_oner.core.columns import Column
from pyweka_oner.core.data import Dataset, Header
from pyweka_oner.core.matching import match_column
from pyweka_oner.errors import DataError
from pyweka_oner.io.arff.writer import arff_text

# By the value of Attribute.type(). The fifth is relational.
_KINDS: tuple[Kind, ...] = ("numeric", "nominal", "string", "date")


def to_instances(data: Dataset, *, has_class: bool = True) -> Any:
    """Hand the data over as ARFF, which keeps every bit, weight and sparse row."""
    java = start_weka().java
    instances = java("weka.core.Instances")(java("java.io.StringReader")(arff_text(data)))
    instances.setClassIndex(data.target_index if has_class else -1)
    return instances


def in_terms_of(header: Header, data: Dataset) -> Dataset:
    """Give the rows exactly these attributes. New labels, and an absent class, become missing."""
    if data.attributes == header.attributes:
        return data.with_target(header.target_index)
    attributes, columns = [], []
    for wanted in header.attributes:
        if wanted is header.target and wanted.name not in data.positions:
            found, values = wanted, np.full(len(data), MISSING if wanted.has_labels else np.nan)
        else:
            found, values = match_column(data, wanted)
        if wanted.kind == "nominal":
            found, values = wanted, np.where(values < len(wanted.labels), values, MISSING)
        attributes.append(found)
        columns.append(values)
    return replace(data, attributes=attributes, columns=columns, target_index=header.target_index)


def from_instances(instances: Any, like: Header) -> Dataset:
    """Fetch the data. An attribute that equals one of ``like`` keeps its Python labels."""
    known = {attribute: attribute for attribute in like.attributes}
    attributes = [_attribute(instances.attribute(at)) for at in range(instances.numAttributes())]
    rows, sparse = list(instances), start_weka().java("weka.core.SparseInstance")
    sparse_rows = np.array([isinstance(row, sparse) for row in rows], bool)
    return Dataset(
        [known.get(attribute, attribute) for attribute in attributes],
        [_column(instances, index, attribute) for index, attribute in enumerate(attributes)],
        int(instances.classIndex()),
        np.array([row.weight() for row in rows], np.float64),
        str(instances.relationName()),
        like.reading,
        sparse_rows if sparse_rows.any() else None,
    )


def _attribute(attribute: Any) -> Attribute:
    name = str(attribute.name())
    if attribute.isRelationValued():
        raise DataError(f"Weka made the relational attribute {name!r}, which is not supported")
    labels = tuple(str(attribute.value(code)) for code in range(attribute.numValues()))
    plain = Attribute(name, _KINDS[attribute.type()], labels, weight=float(attribute.weight()))
    return (
        replace(plain, date_format=str(attribute.getDateFormat())) if attribute.isDate() else plain
    )


def _column(instances: Any, index: int, attribute: Attribute) -> Column:
    doubles = np.array(instances.attributeToDoubleArray(index), np.float64)
    if not attribute.has_labels:
        return doubles
    return np.where(np.isnan(doubles), MISSING, doubles).astype(attribute.dtype)
