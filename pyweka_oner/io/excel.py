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
from typing import Any, TypeAlias
from xml.etree import ElementTree

from pyweka_oner.core.data import listed
from pyweka_oner.errors import DataError, DataNotice, import_extra
from pyweka_oner.io.files import FilePath, read_bytes

_Place: TypeAlias = tuple[int, int]

# A result of the type "str" may really be empty.
_FORMULA = rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f[^>]*>[^<]*</f>(?:%s)'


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
        _fill_merged(rows, chosen.merged_cell_ranges)
        formula = _uncalculated_cell(content, book.sheet_names.index(chosen.name))
    except (calamine.CalamineError, zipfile.BadZipFile, SyntaxError, LookupError) as error:
        raise DataError(f"cannot read {path} as an Excel workbook: {error}") from error
    if formula:
        raise DataError(
            f"{path}: the formula in {formula} has never been calculated; open the workbook in a "
            "spreadsheet program, recalculate it and save it"
        )
    if len(names) > 1:
        message = f"{path}: read the sheet {chosen.name!r}; sheet= (--sheet) chooses among "
        warnings.warn(message + listed(names), DataNotice, stacklevel=5)
    text = io.StringIO()
    columns = (_spelled(cells, decimal or ".") for cells in zip(*rows, strict=True))
    csv.writer(text, delimiter="\t", quoting=csv.QUOTE_ALL).writerows(zip(*columns, strict=True))
    return text.getvalue().encode()


def _fill_merged(rows: list[list[Any]], ranges: Iterable[tuple[_Place, _Place]]) -> None:
    """Give the value of a merged cell to each of its rows, unless the row is otherwise empty."""
    for (top, left), (bottom, _) in ranges:
        for row in rows[top + 1 : bottom + 1]:
            if left < len(row) and row.count("") < len(row):
                row[left] = rows[top][left]


def _uncalculated_cell(content: bytes, sheet: int) -> str | None:
    """Find a formula that a program saved without its result, which would pass for a gap or a 0."""
    with zipfile.ZipFile(io.BytesIO(content)) as book:
        workbook = ElementTree.fromstring(book.read("xl/workbook.xml"))
        links = ElementTree.fromstring(book.read("xl/_rels/workbook.xml.rels"))
        entry = workbook.findall(".//{*}sheet")[sheet]
        link = {key.rpartition("}")[2]: value for key, value in entry.items()}["id"]
        target = {item.get("Id"): item.attrib["Target"] for item in links}[link]
        cells = book.read(posixpath.join("xl", target).lstrip("/"))
    # XlsxWriter stores 0 for every result, and asks for a calculation on loading.
    is_stale = any(item.get("fullCalcOnLoad") in ("1", "true") for item in workbook)
    result = rb"<v ?/>|<v></v>|</c>" + rb"|<v>0</v>" * is_stale
    found = b"</f>" in cells and re.search(_FORMULA % result, cells)
    return found[1].decode() if found else None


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
