"""Write data sets as ARFF that reads back the same, here and in Weka."""

import math
import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Integers
from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.columns import Column, SparseColumn, dense
from pyweka_oner.core.data import Dataset
from pyweka_oner.errors import DataError
from pyweka_oner.java.dates import DEFAULT_PATTERN, DateFormat
from pyweka_oner.java.quoting import quote

_CELLS_AT_ONCE = 200_000
_EXACT_PATTERNS = (f"{DEFAULT_PATTERN}.SSSXXX", f"G {DEFAULT_PATTERN}.SSSXXX")
_RARE_CONTROL = re.compile(r"([\0-\x08\x0b\x0c\x0e-\x1f])")

Spelling = Callable[[NDArray[Any]], list[str]]


def arff_text(data: Dataset) -> str:
    """Return what `write_arff` writes."""
    return "".join(arff_pieces(data))


def arff_pieces(data: Dataset) -> Iterator[str]:
    """Yield the text of a data set, a line or so at a time."""
    yield f"@relation {_quoted(data.relation)}\n\n"
    sparse = any(isinstance(column, SparseColumn) for column in data.columns)
    # A sparse row cannot keep the sign of a zero, so a row with -0.0 is written in full.
    in_full = _rows_with_negative_zero(data) if sparse else np.empty(0, np.intp)
    spellings = []
    for attribute, column in zip(data.attributes, data.columns, strict=True):
        values = _stored(column)[1] if not len(in_full) else data.values(attribute.name)
        kind, spelling = _declared(attribute, values)
        weight = _weight(attribute.weight, " ")
        yield f"@attribute {_quoted(attribute.name)} {kind}{weight}\n"
        spellings.append(spelling)
    yield "\n@data\n"
    rows = _sparse_rows(data, spellings, in_full) if sparse else _dense_rows(data, spellings)
    if data.weights is None:
        yield from (f"{row}\n" for row in rows)
    else:
        weights = data.weights.tolist()
        yield from (f"{row}{_weight(w, ',')}\n" for row, w in zip(rows, weights, strict=True))


def _declared(attribute: Attribute, values: NDArray[Any]) -> tuple[str, Spelling]:
    """Return an attribute's type, and the function that writes its values."""
    if attribute.kind == "numeric":
        return "numeric", lambda numbers: list(map(_number, numbers.tolist()))
    if attribute.kind == "date":
        pattern, texts = _dates(attribute, np.unique(values[~np.isnan(values)]).tolist())
        return f"date {_quoted(pattern)}", lambda days: [texts.get(d, "?") for d in days.tolist()]
    # The code of a missing label, -1, picks the last item.
    labels = np.array([*map(_quoted, attribute.labels), "?"], object)
    kind = "string" if attribute.kind == "string" else f"{{{','.join(labels[:-1])}}}"
    return kind, lambda codes: list(labels[codes])


def _dates(attribute: Attribute, values: list[float]) -> tuple[str, dict[float, str]]:
    """Write dates in their own pattern or, if that would change one, in a finer pattern."""
    own = DEFAULT_PATTERN if attribute.date_format is None else attribute.date_format
    for dates in map(DateFormat, (own, *_EXACT_PATTERNS)):
        try:
            texts = {value: dates.format(value) for value in values}
            if all(dates.parse(text) == value for value, text in texts.items()):
                return dates.pattern, {value: _quoted(text) for value, text in texts.items()}
        except (ValueError, OverflowError):
            continue
    raise DataError(
        f"attribute {attribute.name!r} holds a date that ARFF cannot express; "
        "round dates to whole milliseconds"
    )


def _dense_rows(data: Dataset, spellings: list[Spelling]) -> Iterator[str]:
    step = max(_CELLS_AT_ONCE // len(spellings), 100)
    for start in range(0, len(data), step):
        cells = [spell(data.values(at)[start : start + step]) for at, spell in enumerate(spellings)]
        yield from map(",".join, zip(*cells, strict=True))


def _sparse_rows(data: Dataset, spellings: list[Spelling], in_full: Integers) -> Iterator[str]:
    cells: list[list[str]] = [[] for _ in range(len(data))]
    for index, (attribute, column) in enumerate(zip(data.attributes, data.columns, strict=True)):
        # An omitted string would stand for whichever string the file mentions first.
        rows, values = _stored(data.values(index) if attribute.kind == "string" else column)
        for row, text in zip(rows.tolist(), spellings[index](values), strict=True):
            cells[row].append(f"{index} {text}")
    full: dict[int, str] = {}
    if len(in_full):
        full.update(zip(in_full.tolist(), _dense_rows(data.take(in_full), spellings), strict=True))
    return (full.get(row) or f"{{{','.join(pairs)}}}" for row, pairs in enumerate(cells))


def _stored(column: Column) -> tuple[Integers, NDArray[Any]]:
    if isinstance(column, SparseColumn):
        return column.rows, column.values
    return np.arange(len(column)), dense(column)


def _rows_with_negative_zero(data: Dataset) -> Integers:
    rows, values = map(np.concatenate, zip(*map(_stored, data.columns), strict=True))
    found: Integers = np.unique(rows[(values == 0) & np.signbit(values)])
    return found


def _number(value: float) -> str:
    if math.isfinite(value):
        return repr(value).removesuffix(".0")
    return "?" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"


def _weight(weight: float, separator: str) -> str:
    return "" if weight == 1 else f"{separator}{{{_number(float(weight)).replace('?', 'NaN')}}}"


def _quoted(text: str) -> str:
    """Quote as Weka does, but also keep the control characters that its writer loses."""
    if not _RARE_CONTROL.search(text):
        return quote(text)
    pieces = _RARE_CONTROL.split(text)
    pieces[::2] = [quote(f" {plain}")[2:-1] for plain in pieces[::2]]
    pieces[1::2] = [f"\\{ord(control):03o}" for control in pieces[1::2]]
    return f"'{''.join(pieces)}'"
