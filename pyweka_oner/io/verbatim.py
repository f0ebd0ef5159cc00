"""Read a file's rows with their cells as they were written, to carry them into another file."""

import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

lazy import pyarrow.parquet as pq

from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.data import Dataset, Header
from pyweka_oner.errors import DataError, DataNotice
from pyweka_oner.io.bundled import file_or_bundled
from pyweka_oner.io.files import FilePath, read_bytes
from pyweka_oner.io.reading import format_of, read
from pyweka_oner.io.rows import Rows, Values
lazy from pyweka_oner.io.csv.names import positional_names
lazy from pyweka_oner.io.csv.reader import split_as_written
lazy from pyweka_oner.io.excel import sheet_as_csv, without_formulas
lazy from pyweka_oner.io.parquet import open_parquet, reporting_errors

#: Every zero of a sparse file is written out.
MAX_SPARSE_CELLS = 100_000_000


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
        chosen = table.select(choose(table.column_names))
        return Rows(chosen.column_names, chosen.columns, len(table))
    if form == "ARFF":
        data = read(path, encoding=encoding)
        return _arff_rows(data, choose(list(data.positions)))
    if form == "Excel":
        with warnings.catch_warnings(action="ignore", category=DataNotice):  # `read` gave them.
            content, separator = without_formulas(sheet_as_csv(path, sheet, decimal)), "\t"
    else:
        content = read_bytes(path)
    found, cells = split_as_written(content, encoding, separator, header)
    names = found.names if header else positional_names(found.names, like)
    # Separators often trail the last name, but a note there is part of its row.
    filled = (at + 1 for at, each in enumerate(cells) if any(map(str.strip, each.texts)))
    kept = choose(names[: max([found.named_width, *filled])])
    columns = [
        Values(Attribute("", "string", cells[at].texts), cells[at].codes, is_text=True)
        for at in kept
    ]
    # A semicolon tells of a spreadsheet that would not split at commas.
    separator = ";" if found.separator == ";" else ","
    return Rows([names[at] for at in kept], columns, len(cells[0]), separator)


def _arff_rows(data: Dataset, kept: list[int]) -> Rows:
    if data.sparse_rows is not None and len(data) * len(kept) > MAX_SPARSE_CELLS:
        raise DataError(
            f"this sparse file would fill over {MAX_SPARSE_CELLS:,} cells; name the columns to "
            "write with --columns"
        )
    columns = [Values(data.attributes[at], data.values(at)) for at in kept]
    return Rows([column.attribute.name for column in columns], columns, len(data))


def _parquet_table(path: FilePath) -> Any:
    with reporting_errors(path):
        if Path(path).is_dir():
            return open_parquet(path)[0].to_table()
        with pq.ParquetFile(path, coerce_int96_timestamp_unit="us") as file:
            return file.read()
