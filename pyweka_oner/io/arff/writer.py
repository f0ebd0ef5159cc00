"""Write data sets as ARFF that reads back the same, here and in Weka."""

import math
import re
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Integers
from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.columns import stored
from pyweka_oner.core.data import Dataset
from pyweka_oner.errors import DataError
from pyweka_oner.io.arff.lines import Spelling, label_spelling, row_lines, sparse_rows
from pyweka_oner.java.dates import DEFAULT_PATTERN, DateFormat
from pyweka_oner.java.quoting import quote

_EXACT_PATTERNS = (f"{DEFAULT_PATTERN}.SSSXXX", f"G {DEFAULT_PATTERN}.SSSXXX")
_RARE_CONTROL = re.compile(r"([\0-\x08\x0b\x0c\x0e-\x1f])")


def arff_text(data: Dataset) -> str:
    """Return what `write_arff` writes."""
    return "".join(arff_pieces(data))


def arff_pieces(data: Dataset) -> Iterator[str]:
    """Yield the text of a data set, a piece at a time."""
    yield f"@relation {_quoted(data.relation)}\n\n"
    sparse = sparse_rows(data).copy()
    if sparse.any():
        # A sparse row cannot keep the sign of a zero, so a row with -0.0 is written in full.
        sparse[_rows_with_negative_zero(data)] = False
    spellings = []
    for at, attribute in enumerate(data.attributes):
        values = stored(data.columns[at])[1] if sparse.all() else data.values(at)
        kind, spelling = _declared(attribute, values)
        weight = "" if attribute.weight == 1 else f" {{{_weight(attribute.weight)}}}"
        yield f"@attribute {_quoted(attribute.name)} {kind}{weight}\n"
        spellings.append(spelling)
    yield "\n@data\n"
    yield from row_lines(data, spellings, lambda weights: [*map(_weight, weights)], sparse)


def _declared(attribute: Attribute, values: NDArray[Any]) -> tuple[str, Spelling]:
    """Return an attribute's type, and the function that writes its values."""
    if attribute.kind == "numeric":
        return "numeric", lambda numbers: list(map(_number, numbers.tolist()))
    if attribute.kind == "date":
        pattern, texts = _dates(attribute, np.unique(values[~np.isnan(values)]).tolist())
        return f"date {_quoted(pattern)}", lambda days: [texts.get(d, "?") for d in days.tolist()]
    labels = list(map(_quoted, attribute.labels))
    kind = "string" if attribute.kind == "string" else f"{{{','.join(labels)}}}"
    return kind, label_spelling(labels)


def _dates(attribute: Attribute, values: list[float]) -> tuple[str, dict[float, str]]:
    """Write dates in their own pattern or, if that would change one, in a finer pattern."""
    own = DEFAULT_PATTERN if attribute.date_format is None else attribute.date_format
    for dates in map(DateFormat, (own, *_EXACT_PATTERNS)):
        try:
            texts = {value: dates.format(value) for value in values}
            if all(dates.parse(text) == value for value, text in texts.items()):
                return dates.pattern, {value: _quoted(text) for value, text in texts.items()}
        except ValueError, OverflowError:
            continue
    raise DataError(
        f"attribute {attribute.name!r} holds a date that ARFF cannot express; "
        "round dates to whole milliseconds"
    )


def _rows_with_negative_zero(data: Dataset) -> Integers:
    rows, values = map(np.concatenate, zip(*map(stored, data.columns), strict=True))
    found: Integers = np.unique(rows[(values == 0) & np.signbit(values)])
    return found


def _number(value: float) -> str:
    if math.isfinite(value):
        return repr(value).removesuffix(".0")
    return "?" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"


def _weight(weight: float) -> str:
    return _number(float(weight)).replace("?", "NaN")


def _quoted(text: str) -> str:
    """Quote as Weka does, but also keep the control characters that its writer loses."""
    if not _RARE_CONTROL.search(text):
        return quote(text)
    pieces = _RARE_CONTROL.split(text)
    pieces[::2] = [quote(f" {plain}")[2:-1] for plain in pieces[::2]]
    pieces[1::2] = [f"\\{ord(control):03o}" for control in pieces[1::2]]
    return f"'{''.join(pieces)}'"
