"""Write rows as Parquet, or as CSV in which no cell is a spreadsheet formula."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray
lazy import pyarrow as pa
lazy import pyarrow.compute as pc
lazy import pyarrow.parquet as pq

from pyweka_oner.arrays import Floats
from pyweka_oner.core.attribute import Attribute, without_blanks
from pyweka_oner.errors import DataError
from pyweka_oner.java.number_columns import rounded_column
from pyweka_oner.java.numbers import MOST_PLACES
lazy from pyweka_oner.io.frames.writer import arrow_column

#: Gives a column's cells in some rows.
type Spelling = Callable[[slice], list[str]]

_CELLS_PER_BLOCK, _FEWEST_ROWS = 400_000, 100
_INFINITIES = {np.inf: "inf", -np.inf: "'-inf"}
# A signed number or amount, or a sign alone, is a value to a spreadsheet.
_SIGNED = r" *[-+]([$€£¥]?[.,]?[0-9][0-9.,]*([eE][-+]?[0-9]+)? ?[%€]?)? *"
_FORMULA = re.compile(rf"(?=\s*[-+=@])(?!{_SIGNED}\Z)")
_FORMULA_AMONG_LINES = re.compile(rf"\n(?=[^\S\n]*[-+=@])(?!{_SIGNED}\n)")


class Values(NamedTuple):
    """A column as a data set holds it, which CSV can take without loading PyArrow."""

    attribute: Attribute
    values: NDArray[Any]
    #: Cells of a text file, which may exceed the 2 GiB that Arrow's ordinary strings hold.
    is_text: bool = False


class Rows(NamedTuple):
    """Columns of ``size`` rows, their names, perhaps blank, and how CSV is to spell them.

    A column is `Values` or an Arrow array.
    """

    names: list[str]
    columns: list[Any]
    size: int
    separator: str = ","
    decimal_mark: str = "."


def write_parquet(rows: Rows, stream: BinaryIO) -> None:
    """Write the columns with their types."""
    pq.write_table(pa.table(list(map(_as_arrow, rows.columns)), without_blanks(rows.names)), stream)


def csv_blocks(rows: Rows, *, tabs: bool = False) -> Iterator[str]:
    """Yield the lines, many at a time."""
    separator = "\t" if tabs else rows.separator
    mark = "." if separator == "," else rows.decimal_mark
    spellings = [
        _spelling(name, column, separator, mark)
        for name, column in zip(rows.names, rows.columns, strict=True)
    ]
    yield f"{separator.join(_cells(rows.names, separator))}\n"
    step = _CELLS_PER_BLOCK // len(spellings) + _FEWEST_ROWS
    for start in range(0, rows.size, step):
        cells = [spell(slice(start, start + step)) for spell in spellings]
        yield "\n".join([*map(separator.join, zip(*cells, strict=True)), ""])


def _as_arrow(column: Any) -> Any:
    if not isinstance(column, Values):
        return column
    if column.is_text:
        return pa.array(column.attribute.labels, pa.large_string()).take(column.values)
    return arrow_column(column.attribute, column.values)


def _spelling(name: str, column: Any, separator: str, mark: str) -> Spelling:
    if not isinstance(column, Values) or column.attribute.kind == "date":
        return _arrow_spelling(name, _as_arrow(column), separator, mark)
    if not column.attribute.has_labels:
        return lambda rows: _number_cells(column.values[rows], mark)
    # The code of a missing label, -1, picks the last item.
    table = np.array([*_cells(column.attribute.labels, separator), ""], object)
    return lambda rows: table[column.values[rows]].tolist()


def _arrow_spelling(name: str, column: Any, separator: str, mark: str) -> Spelling:
    if column.type == pa.float16():  # Arrow can hardly compute with it.
        column = column.cast(pa.float32())
    if column.type == pa.uuid():
        return lambda rows: [str(item or "") for item in column[rows].to_pylist()]
    try:
        texts = column.cast(pa.large_string()).fill_null("")
    except pa.ArrowException:
        raise DataError(
            f"CSV cannot hold the column {name!r}, of type {column.type}; write Parquet, or leave "
            "it out with --ignore"
        ) from None
    if not pa.types.is_floating(column.type):
        return lambda rows: _cells(texts[rows].to_pylist(), separator)
    # Arrow would write a long identifier as 1.2345678901e+10.
    is_whole = pc.and_(pc.equal(column, pc.trunc(column)), pc.less(pc.abs(column), 2.0**63))
    whole = column.cast(pa.int64(), safe=False).cast(pa.large_string())
    texts = pc.replace_substring(pc.if_else(is_whole, whole, texts).fill_null(""), ".", mark)
    texts = pc.replace_substring(texts, "-inf", _INFINITIES[-np.inf])
    return lambda rows: texts[rows].to_pylist()


def _number_cells(values: Floats, mark: str) -> list[str]:
    """Write the shortest digits that read back the same."""
    is_finite = np.isfinite(values)
    texts = rounded_column(np.where(is_finite, values, 0), MOST_PLACES)
    for row in np.flatnonzero(~is_finite).tolist():
        texts[row] = _INFINITIES.get(values[row], "")
    return texts if mark == "." else [text.replace(".", mark) for text in texts]


def _cells(texts: Sequence[str], separator: str) -> list[str]:
    """Put an apostrophe before a formula, and quote what any spreadsheet might split."""
    # Most columns need neither, which shows sooner in all their texts together.
    has_marks = any(map("".join(texts).__contains__, '"\r\n,;\t'))
    if not (has_marks or _FORMULA_AMONG_LINES.search("\n".join(["", *texts, ""]))):
        return list(texts)
    splits = re.compile(rf'["\r\n{separator}]|[,;\t]\s*[-+=@]').search
    distinct = set(texts)
    changed = {text: f"'{text}" for text in filter(_FORMULA.match, distinct)}
    for text in filter(splits, distinct):
        doubled = changed.get(text, text).replace('"', '""')
        changed[text] = f'"{doubled}"'
    return [changed.get(text, text) for text in texts]
