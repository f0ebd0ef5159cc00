"""Write a sheet of an Excel workbook as CSV, so that one set of rules reads both."""

import csv
import io
import posixpath
import re
import warnings
import zipfile
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from functools import partial
from typing import Any
from xml.etree import ElementTree

from pyweka_oner.core.data import Dataset, listed
from pyweka_oner.errors import DataError, DataNotice, import_extra
from pyweka_oner.io.csv.reader import parse_csv
from pyweka_oner.io.files import FilePath, read_bytes
from pyweka_oner.io.options import Options

type _Place = tuple[int, int]

# Stands in the cell, so that only a column that is read causes a refusal.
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
    """Read what `sheet_as_csv` wrote."""
    # A workbook's own numbers have points, so only text such as 1,5 can raise a doubt.
    decimal = options.decimal or (None if re.search(rb",(?<=\d,)\d", content) else ".")
    data = parse_csv(content, source, options._replace(separator="\t", decimal=decimal))
    used = {item.name for item in (options.like or data).attributes}
    for item in data.attributes:
        if item.name in used and _UNCALCULATED in (item.name, *item.labels):
            raise DataError(
                f"{item.name!r} holds a formula that has never been calculated; open the workbook "
                "in a spreadsheet program, recalculate it and save it"
            )
    return data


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
    """Give the value of a merged cell to each of its rows, unless the row is otherwise empty."""
    for (top, left), (bottom, _) in ranges:
        for row in rows[top + 1 : bottom + 1]:
            if left < len(row) and row.count("") < len(row):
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
        if isinstance(cell, timedelta):  # As Excel's [h]:mm:ss, which knows no days.
            hours, rest = divmod(abs(cell), timedelta(hours=1))
            return f"{'-' * (cell.days < 0)}{hours:02}{str(rest)[1:]}"
        return str(datetime.combine(cell, time()) if has_times and type(cell) is date else cell)

    return list(map(spell, cells))
