"""The second reader's way from a CSV file to columns of text, by Python's csv module."""

import csv
import io
import math
import re
from collections import Counter
from pathlib import Path
from typing import Any

from pyweka_oner.harness.reading.plain_cells import (
    Cells,
    NoOpinionError,
    NotATableError,
    is_marker,
    number,
)
from pyweka_oner.io.files import read_bytes

Row = list[str]


def csv_columns(path: Path, options: dict[str, Any]) -> list[tuple[str | None, Cells]]:
    """Return each column's name and cells. An index or an empty margin has no name."""
    text = read_bytes(path).decode(options.get("encoding", "utf-8"), "replace")
    rows = _split(text.removeprefix("\ufeff"), options.get("separator"))
    if any(re.fullmatch(r"(?s)'.*'| +\".*|.*\\\".*", cell) for row in rows for cell in row):
        raise NoOpinionError("quotes other than a spreadsheet's")
    # An empty margin on the right need not be there in every row.
    width = max((at + 1 for row in rows for at, cell in enumerate(row) if cell), default=0)
    rows = [row[:width] for row in rows]
    width = _usual_width(rows)[0]
    if options.get("header", True):
        header, rows = _take_header(rows, width)
    else:
        header = [f"att{position}" for position in range(1, width + 1)]
    rows = _data_rows(header, rows)
    columns = [[row[position] for row in rows] for position in range(width)]
    marks = _marks_shown({*row for row in rows})
    return [(_name(header, at, cells), Cells(cells, marks)) for at, cells in enumerate(columns)]


def _split(text: str, separator: str | None) -> list[Row]:
    """Split at the separator that gives the most rows the same width; drop empty rows."""
    if declared := re.match(r"sep=(.)\r?\n", text):
        text, separator = text[declared.end() :], separator or declared[1]
    splittings = []
    for candidate in {"tab": "\t", "\\t": "\t"}.get(separator or "", separator) or ",;\t|":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=candidate, strict=True)
        try:
            rows = [row for row in reader if _filled(row)]
        except csv.Error:
            continue
        width, count = _usual_width(rows)
        splittings.append((count if width > 1 else 0, rows))
    best = [rows for count, rows in splittings if count == max(count for count, _ in splittings)]
    if not best or any(rows != best[0] for rows in best):
        raise NoOpinionError("this file's separators and quotes")
    return best[0]


def _usual_width(rows: list[Row]) -> tuple[int, int]:
    """Return the commonest number of cells, the larger of equals, and how many rows have it."""
    counts = Counter(map(len, rows))
    return max(counts.items(), key=lambda item: item[::-1], default=(0, 0))


def _take_header(rows: list[Row], width: int) -> tuple[Row, list[Row]]:
    """Pass over titles, which have one cell, and comments."""
    for position, row in enumerate(rows):
        is_index = len(row) == 2 == width and not row[0]
        is_title = _filled(row) == 1 < width and not is_index
        if is_title or (len(row) != width and row[0].startswith("#")):
            continue
        header = [""] * (len(row) == width - 1) + row  # R names no column for its row names.
        # Numbers may be names beside the gap above an index.
        if len(header) != width or (header[0] and any(map(_is_number, header))):
            break
        body = rows[position + 1 :]
        if body[1:] and body[0] != row and _heads(body[0], body[1]):
            break
        return header, body
    raise NoOpinionError("this file's header")


def _heads(row: Row, below: Row) -> bool:
    """Tell whether a row looks like a header too: it has no number, and a word above one."""
    words = [bool(re.search(r"[^\W\d]", cell)) and not is_marker(cell) for cell in row]
    above = any(word and _is_number(cell) for word, cell in zip(words, below, strict=False))
    return above and not any(map(_is_number, row))


def _data_rows(header: Row, rows: list[Row]) -> list[Row]:
    """Leave out what cannot be data: the header again, a ruler, remarks and sums."""
    rows = [row for row in rows if row != header]
    rows = [row for row in rows if len(row) == len(header) or not row[0].startswith("#")]
    if (
        rows[1:]
        and re.fullmatch(r"[-+ ]*---[-+ ]*", "".join(rows[0]))
        and any(map(_is_number, rows[1]))
    ):
        rows = rows[1:]
    while rows and _is_remark(rows[-1], rows[0], len(header)):
        rows = rows[:-1]
    for row in rows:
        if len(row) != len(header):
            raise NotATableError(f"a row has {len(row)} cells, and the header {len(header)}")
    return rows[:-1] if _ends_in_sums(rows) else rows


def _is_remark(row: Row, first: Row, width: int) -> bool:
    """A lone cell that is short of columns, or is text beneath numbers."""
    beneath_numbers = _is_number(first[0]) and not (_is_number(row[0]) or is_marker(row[0]))
    return _filled(row) == 1 and bool(row[0]) and (len(row) < width or beneath_numbers)


def _ends_in_sums(rows: list[Row]) -> bool:
    """Without a caption, it takes two columns and three rows to rule out chance."""
    numeric = [cells for cells in zip(*rows, strict=True) if _is_number(cells[-1])]
    if not (numeric and all(_is_sum(cells, ".") or _is_sum(cells, ",") for cells in numeric)):
        return False
    proofs = sum(sum(bool(re.search("[1-9]", cell)) for cell in cells) > 2 for cells in numeric)
    has_caption = re.search(
        r"(?i)\b(total\w?|totaal|sum|summe|suma|gesamt\w*|итого|合计|合計)\b", " ".join(rows[-1])
    )
    return bool(has_caption and proofs) or (proofs > 1 and len(rows) > 3)


def _is_sum(cells: tuple[str, ...], decimal: str) -> bool:
    *values, last = (number(cell, decimal) or 0 for cell in cells)
    return math.isclose(sum(values), last, rel_tol=1e-6)


def _name(header: Row, position: int, cells: list[str]) -> str | None:
    name = header[position]
    leads = all(not each or each.startswith("Unnamed: 0") for each in header[: position + 1])
    is_index = leads and len(set(cells)) == len(cells)
    return None if is_index or not (name or _filled(cells)) else name


def _marks_shown(cells: set[str]) -> str:
    """Return the decimal marks of the numbers that can be read in only one way."""
    only = [
        mark
        for mark, other in (".,", ",.")
        for cell in cells
        if mark in cell and number(cell, mark) is not None and number(cell, other) is None
    ]
    return "".join(dict.fromkeys(only))


def _is_number(cell: str) -> bool:
    return number(cell, ".") is not None or number(cell, ",") is not None


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)
