"""Leave out the rows and columns that are provably no data: headers, sums and indexes."""

import math
import re
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats
from pyweka_oner.core.attribute import MISSING
from pyweka_oner.core.numerals import is_number, number
from pyweka_oner.errors import DataError
from pyweka_oner.io.csv.cells import Cells, blanks, take
from pyweka_oner.io.csv.layout import NO_HEADER, Table, is_word

_INDEX_NAME = re.compile(r"\s*|Unnamed: 0(\.\d+)*")
_TOTAL = re.compile(r"(?i)\b(tota+l[es]?|sum(me|a)?|gesamt\w*|итого|合计|合計)\b")


def without_repeated_headers(table: Table, columns: list[Cells | Floats]) -> list[Cells | Floats]:
    """Drop the headers of files that were joined: rows of names that occur nowhere else."""
    matches = []
    for name, column in zip(table.names, columns, strict=True):
        if is_word(name):
            if not isinstance(column, Cells) or name not in column.texts:
                return columns
            matches.append(_holds(column, name))
    if (
        len(matches) < 2
        or matches[0].all()
        or any((match != matches[0]).any() for match in matches)
    ):
        return columns
    # Without a header, sorted rows share the labels of the first, but not its numbers.
    for name, column in zip(table.names, columns, strict=True):
        if is_number(name) and not _holds(column, name)[matches[0]].all():
            return columns
    table.notices.append(f"left out the rows that repeat the header ({matches[0].sum()} in all)")
    return take(columns, ~matches[0])


def _holds(column: Cells | Floats, text: str) -> NDArray[np.bool_]:
    if isinstance(column, Cells):
        return column.codes == (column.texts.index(text) if text in column.texts else MISSING)
    return np.isin(column, np.array([number(text, mark) for mark in ".,"], np.float64))


def without_sums(table: Table, columns: list[Cells | Floats], mark: str) -> list[Cells | Floats]:
    """Drop a last row that holds a caption at most, and numbers that are their columns' sums."""
    rows = len(columns[0])
    if rows < 3:
        return columns
    texts = [column for column in columns if isinstance(column, Cells)]
    captioned = [column for column in texts if is_word(column.last)]
    # A label that the rows above have too is no caption.
    if len(captioned) > 1 or any(item.codes[-1] in item.codes[:-1] for item in captioned):
        return columns
    says_total = any(_TOTAL.search(column.last) for column in captioned)
    proofs = 0
    for column in columns:
        if isinstance(column, Cells) and number(column.last, mark) is None:
            continue
        values = column.numbers(mark) if isinstance(column, Cells) else column
        if not math.isnan(values[-1]):
            if not _ends_in_sum(values, rounded=says_total):
                return columns
            proofs += bool(values[-1]) and int(np.count_nonzero(np.abs(values[:-1]) > 0)) > 1
    # 1, 2, 3 ends in its sum by chance, so one column is not enough.
    if not proofs or not (says_total or (rows > 3 and (proofs > 1 or _ends_in_gap(columns)))):
        return columns
    table.notices.append("left out the last row, which holds the sums of the columns")
    return take(columns, np.arange(rows) < rows - 1)


def _ends_in_sum(values: Floats, *, rounded: bool) -> bool:
    with np.errstate(all="ignore"):
        total = float(np.nansum(values[:-1]))
        # A spreadsheet adds exact fractions, but saves them as it shows them.
        tolerance = 0.005 if rounded and (values % 1 > 0).any() else 1e-6
    return math.isfinite(total) and math.isclose(total, values[-1], rel_tol=tolerance)


def _ends_in_gap(columns: list[Cells | Floats]) -> bool:
    """Tell whether the last row alone lacks a label in some column."""
    gaps = (blanks(item) for item in columns if isinstance(item, Cells) and is_word(item.texts[0]))
    return any(gap[-1] and gap.sum() == 1 for gap in gaps)


def is_no_data(table: Table, place: int, column: Cells | Floats) -> bool:
    """Recognise an empty column without a name, and an index. Refuse other unnamed values."""
    unnamed = not table.names[place].strip()
    if table.scored or (unnamed and blanks(column).all()):
        return unnamed
    if all(map(_INDEX_NAME.fullmatch, islice(table.names, place + 1))):
        distinct = column.texts if isinstance(column, Cells) else np.unique(column)
        if len(distinct) == len(column) and not blanks(column).any():
            table.notices.append(f"left out column {place + 1}, which has no name, as an index")
            return True
    if unnamed:
        text = next(cells[place] for _, cells in table.rows() if cells[place].strip())
        raise DataError(
            f"{table.locate(place, text)} is in a column that has no name; give each column a name "
            f"in one header row, leave it out with ignore={place} (--ignore {place + 1}) or, "
            f"{NO_HEADER}"
        )
    return False
