"""Carry a file's rows into another file, with their cells as they were written."""

import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from pyweka_oner.core.data import Dataset, Header
from pyweka_oner.errors import DataError, DataNotice
from pyweka_oner.io.bundled import file_or_bundled
from pyweka_oner.io.files import FilePath
from pyweka_oner.io.reading import csv_content, format_of, read

#: Every zero of a sparse file is written out.
MAX_SPARSE_CELLS = 100_000_000

_ROWS_PER_BLOCK = 1 << 16
_FORMULA = r"^[\s\p{Z}]*[-+=@]"
# A signed number or amount, or a sign alone, is a value to a spreadsheet.
_SIGNED = r"^ *[-+]([$€£¥]?[.,]?\d[\d.,]*([eE][-+]?\d+)? ?[%€]?)? *$"


class Rows(NamedTuple):
    """Arrow columns of ``size`` rows, their names, perhaps blank, and how CSV is to spell them."""

    names: list[str]
    columns: list[Any]
    size: int
    separator: str = ","
    decimal_mark: str = "."


def read_verbatim(
    path: FilePath,
    *,
    encoding: str = "utf-8",
    separator: str | None = None,
    decimal: str | None = None,
    header: bool = True,
    sheet: str | None = None,
    like: Header,
    choose: Callable[[list[str]], list[int]],
) -> Rows:
    """Read text from CSV and Excel, and the file's own types from other formats.

    ``choose`` is given the names, and returns the positions of the columns to read.
    """
    path = file_or_bundled(path)
    form = format_of(path, separator)
    if form == "Parquet":
        table = _parquet_table(path)
        return _rows(table.select(choose(table.column_names)), len(table))
    if form == "ARFF":
        data = read(path, encoding=encoding)
        return _rows(_arff_table(data, choose(list(data.positions))), len(data))
    from pyweka_oner.io.csv.names import positional_names
    from pyweka_oner.io.csv.reader import split_as_written

    with warnings.catch_warnings(action="ignore", category=DataNotice):  # `read` gave them.
        content = csv_content(path, form, sheet, decimal)
    separator = "\t" if form == "Excel" else separator
    found, cells = split_as_written(content, encoding, separator, header)
    names = found.names if header else positional_names(found.names, like)
    # Separators often trail the last name, but a note there is part of its row.
    filled = (at + 1 for at, each in enumerate(cells) if any(map(str.strip, each.texts)))
    kept = choose(names[: max([found.named_width, *filled])])
    columns = [pa.array(cells[at].texts, pa.large_string()).take(cells[at].codes) for at in kept]
    # A semicolon tells of a spreadsheet that would not split at commas.
    separator = ";" if found.separator == ";" else ","
    return Rows([names[at] for at in kept], columns, len(cells[0]), separator)


def _rows(table: Any, size: int) -> Rows:
    return Rows(table.column_names, table.columns, size)


def _arff_table(data: Dataset, kept: list[int]) -> Any:
    from pyweka_oner.io.frames.writer import arrow_column

    if data.sparse_rows is not None and len(data) * len(kept) > MAX_SPARSE_CELLS:
        raise DataError(
            f"this sparse file would fill over {MAX_SPARSE_CELLS:,} cells; name the columns to "
            "write with --columns"
        )
    attributes = [data.attributes[at] for at in kept]
    return pa.table({each.name: arrow_column(each, data.values(each.name)) for each in attributes})


def _parquet_table(path: FilePath) -> Any:
    import pyarrow.parquet as pq

    from pyweka_oner.io.parquet import open_parquet, reporting_errors

    with reporting_errors(path):
        if Path(path).is_dir():
            return open_parquet(path)[0].to_table()
        with pq.ParquetFile(path, coerce_int96_timestamp_unit="us") as file:
            return file.read()


def write_parquet(rows: Rows, stream: BinaryIO) -> None:
    """Write the columns with their types."""
    import pyarrow.parquet as pq

    names = [name or f"Unnamed: {at}" for at, name in enumerate(rows.names)]
    pq.write_table(pa.table(rows.columns, names), stream)


def csv_blocks(rows: Rows, *, tabs: bool = False) -> Iterator[bytes]:
    """Yield UTF-8 lines, many at a time, in which no cell is a spreadsheet formula."""
    separator = "\t" if tabs else rows.separator
    mark = "." if separator == "," else rows.decimal_mark
    texts = [_texts(*pair, mark) for pair in zip(rows.names, rows.columns, strict=True)]
    heading = _cells(pa.array(rows.names, pa.large_string()), separator).to_pylist()
    yield f"{separator.join(heading)}\n".encode()
    for start in range(0, rows.size, _ROWS_PER_BLOCK):
        cells = [_cells(column.slice(start, _ROWS_PER_BLOCK), separator) for column in texts]
        lines = pc.binary_join_element_wise(*cells, _text(separator))
        yield ("\n".join(lines.to_pylist()) + "\n").encode()


def _texts(name: str, column: Any, decimal_mark: str) -> Any:
    try:
        texts = column.cast(pa.large_string())
    except pa.ArrowException:
        raise DataError(
            f"CSV cannot hold the column {name!r}, of type {column.type}; write Parquet, or leave "
            "it out with --ignore"
        ) from None
    if pa.types.is_floating(column.type):
        # Arrow would write a long identifier as 1.2345678901e+10.
        is_whole = pc.and_(pc.equal(column, pc.trunc(column)), pc.less(pc.abs(column), 2.0**63))
        whole = column.cast(pa.int64(), safe=False).cast(pa.large_string())
        texts = pc.replace_substring(pc.if_else(is_whole, whole, texts), ".", decimal_mark)
    return texts.fill_null("")


def _cells(texts: Any, separator: str) -> Any:
    """Put an apostrophe before a formula, and quote what any spreadsheet might split."""
    matches = pc.match_substring_regex
    runs = pc.and_not(matches(texts, _FORMULA), matches(texts, _SIGNED))
    if pc.any(runs).as_py():
        texts = pc.if_else(runs, pc.binary_join_element_wise(_text("'"), texts, _text("")), texts)
    splits = matches(texts, rf'["\r\n{separator}]|[,;\t]\s*[-+=@]')
    if pc.any(splits).as_py():
        doubled, quote = pc.replace_substring(texts, '"', '""'), _text('"')
        quoted = pc.binary_join_element_wise(quote, doubled, quote, _text(""))
        texts = pc.if_else(splits, quoted, texts)
    return texts


def _text(text: str) -> Any:
    return pa.scalar(text, pa.large_string())
