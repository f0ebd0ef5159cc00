"""Write a sheet of an Excel workbook as CSV, so that one set of rules reads both."""

import csv
import io
import posixpath
import re
import warnings
import zipfile
from collections.abc import Iterable
from datetime import date, datetime, time
from functools import partial
from typing import Any
from xml.etree import ElementTree

from pyweka_oner.core.data import Dataset, listed
from pyweka_oner.errors import DataError, DataNotice, import_extra
from pyweka_oner.io.csv.names import column_names
from pyweka_oner.io.csv.reader import parse_csv, split_as_written
from pyweka_oner.io.files import FilePath, read_bytes
from pyweka_oner.io.options import Options

type _Place = tuple[int, int]

# Marks the cell until the columns are known, since only one that is used causes a refusal.
_UNCALCULATED = "formula not calculated"
# A result of the type "str" may really be empty.
_FORMULA = re.compile(
    rb'<c r="([A-Z]+)(\d+)"(?![^>]*t="str")[^>]*><f[^>]*>[^<]*</f>(?:<v>([^<]*)</v>|<v ?/>|</c>)'
)


def sheet_as_csv(path: FilePath, sheet: str | None, decimal: str | None) -> bytes:
    """Return the named sheet, or else the first visible one with several columns, with tabs."""
    calamine = import_extra("python_calamine", extra="excel")
    content = read_bytes(path)
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
        if sheet is not None and sheet not in book.sheet_names:
            raise DataError(f"{path} has no sheet {sheet!r}; it has {listed(book.sheet_names)}")
        visible = calamine.SheetVisibleEnum.Visible
        names = [sheet] if sheet else [s.name for s in book.sheets_metadata if s.visible == visible]
        load = partial(book.get_sheet_by_name, load_merged_cells=True)
        chosen = next((each for each in map(load, names) if each.width > 1), None) or load(names[0])
        # Empty rows and columns stay, so that messages and positions count as Excel does.
        rows = chosen.to_python(skip_empty_area=False)
        _mark(rows, _uncalculated(content, book.sheet_names.index(chosen.name)))
        _fill_merged(rows, chosen.merged_cell_ranges)
    except (calamine.CalamineError, zipfile.BadZipFile, SyntaxError, LookupError) as error:
        raise DataError(f"cannot read {path} as an Excel workbook: {error}") from error
    if len(names) > 1:
        message = f"{path}: read the sheet {chosen.name!r}; sheet= (--sheet) chooses among "
        warnings.warn(message + listed(names), DataNotice, stacklevel=5)
    text = io.StringIO()
    columns = (_spelled(cells, decimal or ".") for cells in zip(*rows, strict=True))
    csv.writer(text, delimiter="\t", quoting=csv.QUOTE_ALL).writerows(zip(*columns, strict=True))
    return text.getvalue().encode()


def parse_sheet(content: bytes, source: str, options: Options) -> Dataset:
    """Read what `sheet_as_csv` wrote. Refuse an uncalculated formula in a column that is used."""
    options = options._replace(separator="\t")
    spoilt = set()
    if _UNCALCULATED.encode() in content:
        table, columns = split_as_written(content, "utf-8", "\t", options.header)
        named = zip(column_names(table, options), columns, strict=True)
        spoilt = {name for name, cells in named if _UNCALCULATED in cells.texts}
    data = parse_csv(without_formulas(content), source, options)
    for item in (options.like or data).attributes:
        if item.name in spoilt and item.name in data.positions:
            raise DataError(
                f"{item.name!r} holds a formula that has never been calculated; open the workbook "
                "in a spreadsheet program, recalculate it and save it"
            )
    return data


def without_formulas(content: bytes) -> bytes:
    """Empty the cells in which `sheet_as_csv` found a formula without its result."""
    return content.replace(f'"{_UNCALCULATED}"'.encode(), b'""')


def _mark(rows: list[list[Any]], places: list[_Place]) -> None:
    """Note each uncalculated formula in its place or, if far beyond the values, next to them."""
    height, width = len(rows), max(map(len, rows), default=0)
    if any(top >= height for top, _ in places):
        rows.append([""] * width)
    if any(left >= width for _, left in places):
        for row in rows:
            row.append("")
    for top, left in places:
        rows[min(top, height)][min(left, width)] = _UNCALCULATED


def _fill_merged(rows: list[list[Any]], ranges: Iterable[tuple[_Place, _Place]]) -> None:
    """Give a cell merged down one column to each of its rows that is not otherwise empty."""
    for (top, left), (bottom, right) in ranges:
        for row in rows[top + 1 : bottom + 1]:
            if left == right < len(row) and row.count("") < len(row):
                row[left] = rows[top][left]


def _uncalculated(content: bytes, sheet: int) -> list[_Place]:
    """Find the formulas that a program saved without results, which would pass for gaps or 0."""
    with zipfile.ZipFile(io.BytesIO(content)) as book:
        workbook = ElementTree.fromstring(book.read("xl/workbook.xml"))
        links = ElementTree.fromstring(book.read("xl/_rels/workbook.xml.rels"))
        entry = workbook.findall(".//{*}sheet")[sheet]
        link = {key.rpartition("}")[2]: value for key, value in entry.items()}["id"]
        target = {item.get("Id"): item.attrib["Target"] for item in links}[link]
        cells = book.read(posixpath.join("xl", target).lstrip("/"))
    formulas = _FORMULA.findall(cells) if b"</f>" in cells else []
    # XlsxWriter stores 0 for every result, and asks for a calculation on loading.
    asks = any(item.get("fullCalcOnLoad") in ("1", "true") for item in workbook)
    is_stale = asks and all(result == b"0" for _, _, result in formulas)
    return [
        (int(row) - 1, _column_position(letters))
        for letters, row, result in formulas
        if is_stale or not result
    ]


def _column_position(letters: bytes) -> int:
    return (
        sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(letters[::-1])) - 1
    )


def _spelled(cells: tuple[Any, ...], mark: str) -> list[str]:
    # A moment at midnight arrives as a day, but a column of dates needs one format.
    has_times = datetime in map(type, cells)

    def spell(cell: Any) -> str:
        if isinstance(cell, float):
            return repr(cell).removesuffix(".0").replace(".", mark)
        if isinstance(cell, bool):
            return str(cell).upper()
        return str(datetime.combine(cell, time()) if has_times and type(cell) is date else cell)

    return list(map(spell, cells))
