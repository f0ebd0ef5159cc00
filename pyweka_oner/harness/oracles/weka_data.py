"""Have Weka read a file, and fetch what it read a column at a time."""

import codecs
from pathlib import Path
from typing import Any, cast

import numpy as np

from pyweka_oner.arrays import Floats
from pyweka_oner.bridge.jvm import Weka
from pyweka_oner.core.attribute import Attribute, Kind
from pyweka_oner.errors import DataError
from pyweka_oner.harness.answers import Table
from pyweka_oner.harness.cases import Input
from pyweka_oner.io.files import extension, read_bytes

# By the value of Attribute.type().
_KINDS = ("numeric", "nominal", "string", "date", "relational")
# Weka 3.6 starts every string attribute with this value.
_DUMMY_STRING = "*WEKA*DUMMY*STRING*FOR*STRING*ATTRIBUTES*"


def file_for_weka(given: Input, folder: Path) -> Path:
    """Return the file itself, or the copy that ``given`` asks for."""
    if given.clean_copy is not None:
        (copy := folder / "copy.arff").write_bytes(given.clean_copy.encode())
        return copy
    suffix = extension(given.path)
    if given.encoding is None and given.path.name.endswith((suffix, ".arff.gz")):
        return given.path.absolute()
    # Weka takes neither .csv.gz nor .CSV, and names a CSV file's relation after the file.
    copy = (folder / given.path.name.removesuffix(".gz")).with_suffix(suffix)
    content = read_bytes(given.path)
    if given.encoding is not None:
        content = content.decode(given.encoding, "replace").encode().removeprefix(codecs.BOM_UTF8)
    copy.write_bytes(content)
    return copy


def load(weka: Weka, path: Path, given: Input) -> Any:
    """Return Weka's Instances, with the class chosen and ignored columns removed."""
    data = weka.load(path)
    names = [str(data.attribute(index).name()) for index in range(data.numAttributes())]

    def position(column: str | int) -> int:
        try:
            return names.index(column) if isinstance(column, str) else range(len(names))[column]
        except ValueError, IndexError:
            raise DataError(f"there is no attribute {column!r}") from None

    ignored = set(map(position, given.ignore + given.spoilt))
    kept = [index for index in range(len(names)) if index not in ignored]
    if not kept or (given.target is not None and position(given.target) in ignored):
        raise DataError("the class is ignored")
    data.setClassIndex(kept[-1] if given.target is None else position(given.target))
    return without(weka, data, sorted(ignored))


def table(data: Any) -> Table:
    """Fetch Weka's Instances."""
    attributes = [_attribute(data.attribute(index)) for index in range(data.numAttributes())]
    return Table(
        str(data.relationName()),
        attributes,
        None if data.classIndex() < 0 else int(data.classIndex()),
        np.array([row.weight() for row in map(data.instance, range(data.numInstances()))], float),
        [_values(data, index, attribute) for index, attribute in enumerate(attributes)],
    )


def column(data: Any, index: int) -> Floats:
    """Fetch one column."""
    return np.array(data.attributeToDoubleArray(index), np.float64)


def labels(attribute: Any) -> tuple[str, ...]:
    """Fetch the labels of an attribute."""
    if attribute.isRelationValued():
        return ()
    found = tuple(str(attribute.value(code)) for code in range(attribute.numValues()))
    return found[1:] if found[:1] == (_DUMMY_STRING,) else found


def without(weka: Weka, data: Any, columns: list[int]) -> Any:
    """Return the data without these columns, which ascend."""
    if columns:
        data = weka.java("weka.core.Instances")(data)
        for index in reversed(columns):
            data.deleteAttributeAt(index)
    return data


def labelled(weka: Weka, data: Any) -> Any:
    """Return the rows whose class is known."""
    data = weka.java("weka.core.Instances")(data)
    data.deleteWithMissingClass()
    return data


def with_whole_numbers_as_labels(weka: Weka, data: Any) -> Any | None:
    """Apply Weka's NumericToNominal to a class of whole numbers; None for any other class."""
    values = column(data, data.classIndex())
    values = values[~np.isnan(values)]
    whole = (np.abs(values) < 2**53).all() and not (values % 1).any()
    if data.classAttribute().type() != _KINDS.index("numeric") or not whole:
        return None
    converter = weka.java("weka.filters.unsupervised.attribute.NumericToNominal")()
    converter.setAttributeIndices(str(data.classIndex() + 1))
    converter.setInputFormat(data)
    return weka.java("weka.filters.Filter").useFilter(data, converter)


def _values(data: Any, index: int, attribute: Attribute) -> Floats:
    if not attribute.has_labels:
        return column(data, index)
    dummies = data.attribute(index).numValues() - len(attribute.labels)
    return np.abs(column(data, index)) - dummies  # Some filters leave -0.0 as a code.


def _attribute(attribute: Any) -> Attribute:
    kind = cast(Kind, _KINDS[attribute.type()])
    date_format = str(attribute.getDateFormat()) if kind == "date" else None
    return Attribute(
        str(attribute.name()), kind, labels(attribute), date_format, float(attribute.weight())
    )
