"""Data sets as Weka prints them, with rounded numbers."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from pyweka_oner.arrays import Floats
from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.data import Dataset, Header
from pyweka_oner.io.arff.lines import Spelling, label_spelling, row_lines, sparse_rows
from pyweka_oner.java.dates import DEFAULT_PATTERN, DateFormat
from pyweka_oner.java.number_columns import rounded_column
from pyweka_oner.java.numbers import java_double
from pyweka_oner.java.quoting import quote

#: The decimals of Weka's values, unless it is told otherwise.
PLACES = 6


def weka_pieces(data: Dataset, places: int = PLACES) -> Iterator[str]:
    """Yield the ARFF that a filter prints."""
    yield f"{header_text(data.header)}\n"
    yield from rows_text(data, places)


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


def rows_text(data: Dataset, places: int = PLACES) -> Iterator[str]:
    """Yield ``Instance.toStringMaxDecimalDigits`` and a newline for every row, many at a time."""
    spellings = [spelling(attribute, places) for attribute in data.attributes]
    return row_lines(data, spellings, partial(rounded_column, places=places), sparse_rows(data))


def plain_texts(attribute: Attribute, values: Floats, places: int = PLACES) -> list[str]:
    """Return the text of known numbers or dates, without quotes."""
    if attribute.kind != "date":
        return rounded_column(values, places)
    return DateFormat(attribute.date_format or DEFAULT_PATTERN).format_all(values)


def spelling(attribute: Attribute, places: int = PLACES) -> Spelling:
    """Return the function that writes this attribute's values as cells of a row."""
    if attribute.has_labels:
        return label_spelling(map(quote, attribute.labels))
    if attribute.kind == "date":
        return partial(_dates, attribute)
    return partial(_numbers, places)


def _numbers(places: int, values: Floats) -> list[str]:
    missing = np.isnan(values)
    texts = rounded_column(np.where(missing, 0, values), places)
    for row in missing.nonzero()[0].tolist():
        texts[row] = "?"
    return texts


def _dates(attribute: Attribute, values: Floats) -> list[str]:
    distinct, codes = np.unique(values, return_inverse=True)
    # NaN sorts last, so its code is the one after the dates.
    return label_spelling(map(quote, plain_texts(attribute, distinct[~np.isnan(distinct)])))(codes)
