"""Convert between data sets and the dicts that liac-arff loads and dumps."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.core.attribute import MISSING, Attribute
from pyweka_oner.core.columns import Column, SparseColumn
from pyweka_oner.core.data import Dataset
from pyweka_oner.errors import DataError
from pyweka_oner.io.frames.labels import is_missing, label_text
from pyweka_oner.io.frames.tables import as_table
from pyweka_oner.io.frames.writer import check_exportable

_Cells = tuple[list[int] | None, Sequence[Any]]


def from_liac(
    document: Mapping[str, Any], *, target: str | int | None = None, encode_nominal: bool = False
) -> Dataset:
    """Make a data set from what ``arff.load`` returns, dense or as a list of sparse dicts.

    Parameters
    ----------
    document
        A dict with ``"attributes"`` and ``"data"``.
    target
        The name or position of the class, by default the last attribute.
    encode_nominal
        What was given to ``arff.load``: nominal values are positions, not labels.

    Returns
    -------
    Dataset

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> attributes = [("size", "REAL"), ("buy", ["yes", "no"])]
    >>> pw.from_liac({"relation": "shop", "attributes": attributes, "data": [[1.5, "no"]]})
    <Dataset 'shop': 1 rows, 2 attributes, class 'buy'>
    """
    try:
        declared = [_attribute(name, kind) for name, kind in document["attributes"]]
        rows = list(document["data"])
    except DataError:
        raise
    except KeyError, TypeError, ValueError:
        raise DataError(
            'a dict from liac-arff has "attributes", a list of (name, type), and "data"'
        ) from None
    if isinstance(document["data"], tuple) and len(rows) == 3:
        raise DataError("the data is in COO form; load it with return_type=arff.LOD")
    attributes, columns = [], list[Column]()
    for attribute, (stored, cells) in zip(declared, _cells(rows, len(declared)), strict=True):
        if attribute.kind == "string":
            texts = dict.fromkeys(label_text(cell) for cell in cells if not is_missing(cell))
            attribute = Attribute(attribute.name, "string", tuple(texts))
        values = _values(attribute, cells, encode_nominal and attribute.kind == "nominal")
        attributes.append(attribute)
        columns.append(
            values if stored is None else SparseColumn(np.array(stored, np.intp), values, len(rows))
        )
    data = Dataset(attributes, columns, relation=str(document.get("relation", "data")))
    return data if target is None else data.with_target(target)


def to_liac(data: Dataset) -> dict[str, Any]:
    """Return the dict that ``arff.dump`` writes. It has no dates, so they become milliseconds.

    Parameters
    ----------
    data
        A data set without row weights.

    Returns
    -------
    dict

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> document = pw.to_liac(pw.load_dataset("weather.numeric"))
    >>> document["attributes"][-1], document["data"][0]
    (('play', ['yes', 'no']), ['sunny', 85.0, 85.0, 'FALSE', 'no'])
    """
    check_exportable(data, "liac-arff")
    rows: list[Any]
    if any(isinstance(column, SparseColumn) for column in data.columns):
        rows = [{} for _ in range(len(data))]
        for index, (attribute, column) in enumerate(
            zip(data.attributes, data.columns, strict=True)
        ):
            # An omitted string would stand for whichever string is mentioned first.
            if not isinstance(column, SparseColumn) or attribute.kind == "string":
                column = SparseColumn(np.arange(len(data)), data.values(index), len(data))
            for row, cell in zip(column.rows, _objects(attribute, column.values), strict=True):
                rows[row][index] = cell
    else:
        cells = [_objects(item, data.values(item.name)) for item in data.attributes]
        rows = list(map(list, zip(*cells, strict=True)))
    types = {"numeric": "NUMERIC", "date": "NUMERIC", "string": "STRING"}
    attributes = [(item.name, types.get(item.kind, list(item.labels))) for item in data.attributes]
    return {"description": "", "relation": data.relation, "attributes": attributes, "data": rows}


def _attribute(name: str, kind: str | Sequence[Any]) -> Attribute:
    if not isinstance(kind, str):
        return Attribute(str(name), "nominal", tuple(map(label_text, kind)))
    if kind.upper() not in ("NUMERIC", "REAL", "INTEGER", "STRING"):
        raise DataError(f"the attribute {name!r} has the type {kind!r}, which liac-arff lacks")
    return Attribute(str(name), "string" if kind.upper() == "STRING" else "numeric")


def _cells(rows: list[Any], width: int) -> list[_Cells]:
    """Return each column's cells and, if the data is sparse, their rows."""
    if not all(isinstance(row, Mapping) for row in rows):
        table = as_table(rows)
        if table.width != width:
            raise DataError(f"the rows have {table.width} values, for {width} attributes")
        return [(None, table.column(index)) for index in range(width)]
    columns: dict[int, tuple[list[int], list[Any]]] = {index: ([], []) for index in range(width)}
    for number, row in enumerate(rows):
        for index, cell in row.items():
            if index not in columns:
                raise DataError(f"row {number + 1} has a value for {index!r}, not an attribute")
            columns[index][0].append(number)
            columns[index][1].append(cell)
    return [(stored if rows else None, cells) for stored, cells in columns.values()]


def _values(attribute: Attribute, cells: Sequence[Any], encoded: bool) -> NDArray[Any]:
    codes: Mapping[Any, int] = attribute.codes
    if encoded:
        codes = {code: code for code in codes.values()}
    values = np.full(len(cells), MISSING if attribute.has_labels else np.nan, attribute.dtype)
    for row, cell in enumerate(cells):
        try:
            if not is_missing(cell):
                key = label_text(cell) if attribute.kind == "string" else cell
                values[row] = codes[key] if attribute.has_labels else float(cell)
        except KeyError, TypeError, ValueError, OverflowError:
            is_code = attribute.has_labels and isinstance(cell, int) and not encoded
            hint = "; if it is a label's position, give encode_nominal=True" if is_code else ""
            raise DataError(f"{cell!r} is not a value of {attribute.name!r}{hint}") from None
    return values


def _objects(attribute: Attribute, values: NDArray[Any]) -> list[Any]:
    if attribute.has_labels:
        return np.array([*attribute.labels, None], object)[values].tolist()
    return [None if value != value else value for value in values.tolist()]
