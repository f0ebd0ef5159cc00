"""Write a sheet of an Excel workbook as CSV, so that one set of rules reads both."""

import csv
import io
import warnings
from datetime import date, datetime, time
from functools import partial
from typing import Any

from pyweka_oner.core.data import listed
from pyweka_oner.errors import DataError, DataNotice, import_extra
from pyweka_oner.io.files import FilePath, read_bytes


def sheet_as_csv(path: FilePath, sheet: str | None, decimal: str | None) -> bytes:
    """Return the named sheet, or else the first visible one with several columns, with tabs."""
    calamine = import_extra("python_calamine", extra="excel")
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(read_bytes(path)))
        if sheet is not None and sheet not in book.sheet_names:
            raise DataError(f"{path} has no sheet {sheet!r}; it has {listed(book.sheet_names)}")
        visible = calamine.SheetVisibleEnum.Visible
        names = [sheet] if sheet else [s.name for s in book.sheets_metadata if s.visible == visible]
        load = partial(book.get_sheet_by_name, load_merged_cells=False)
        chosen = next((each for each in map(load, names) if each.width > 1), None) or load(names[0])
        # Empty rows and columns stay, so that messages and positions count as Excel does.
        rows = chosen.to_python(skip_empty_area=False)
    except (calamine.CalamineError, IndexError) as error:
        raise DataError(f"cannot read {path} as an Excel workbook: {error}") from error
    if len(names) > 1:
        message = f"{path}: read the sheet {chosen.name!r}; sheet= (--sheet) chooses among "
        warnings.warn(message + listed(names), DataNotice, stacklevel=3)
    text = io.StringIO()
    columns = (_spelled(cells, decimal or ".") for cells in zip(*rows, strict=True))
    csv.writer(text, delimiter="\t", quoting=csv.QUOTE_ALL).writerows(zip(*columns, strict=True))
    return text.getvalue().encode()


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
