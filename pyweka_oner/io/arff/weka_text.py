"""Data sets as Weka prints them, with rounded numbers."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.columns import SparseColumn
from pyweka_oner.core.data import Dataset, Header
from pyweka_oner.java.dates import DEFAULT_PATTERN, DateFormat
from pyweka_oner.java.numbers import java_double, rounded
from pyweka_oner.java.quoting import quote


def header_text(header: Header) -> str:
    """Return ``Instances.toString`` for no rows, which ends with the line ``@data``."""
    lines = "".join(f"{attribute_text(attribute)}\n" for attribute in header.attributes)
    return f"@relation {quote(header.relation)}\n\n{lines}\n@data\n"


def attribute_text(attribute: Attribute) -> str:
    """Return ``Attribute.toString``."""
    kind: str = attribute.kind
    if kind == "nominal":
        kind = f"{{{','.join(map(quote, attribute.labels))}}}"
    elif kind == "date":
        kind = f"date {quote(attribute.date_format or DEFAULT_PATTERN)}"
    weight = "" if attribute.weight == 1 else f" {{{java_double(attribute.weight)}}}"
    return f"@attribute {quote(attribute.name)} {kind}{weight}"


def rows_text(data: Dataset, places: int = 6) -> Iterator[str]:
    """Yield ``Instance.toStringMaxDecimalDigits`` and a newline for every row, many at a time."""
    values = [data.values(at) for at in range(len(data.attributes))]
    cells = [_cells(*pair, places) for pair in zip(data.attributes, values, strict=True)]
    sparse = any(isinstance(column, SparseColumn) for column in data.columns)
    for row, texts in enumerate(zip(*cells, strict=True)):
        pairs = (f"{at} {text}" for at, text in enumerate(texts) if values[at][row] != 0)
        line = f"{{{','.join(pairs)}}}" if sparse else ",".join(texts)
        weight = 1 if data.weights is None else data.weights[row]
        yield f"{line}\n" if weight == 1 else f"{line},{{{rounded(weight, places)}}}\n"


def _cells(attribute: Attribute, values: NDArray[Any], places: int) -> list[str]:
    if attribute.has_labels:
        return list(np.array([*map(quote, attribute.labels), "?"], object)[values])
    if attribute.kind == "date":
        dates = DateFormat(attribute.date_format or DEFAULT_PATTERN)
        return ["?" if day != day else quote(dates.format(day)) for day in values.tolist()]
    return ["?" if number != number else rounded(number, places) for number in values.tolist()]
