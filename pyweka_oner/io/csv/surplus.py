"""Leave out the rows and columns that are provably no data: headers, sums and indexes."""

import math
import re
from itertools import islice

import numpy as np

from pyweka_oner.arrays import Floats
from pyweka_oner.core.numerals import number
from pyweka_oner.errors import DataError
from pyweka_oner.io.csv.cells import Cells, blanks, take
from pyweka_oner.io.csv.layout import Table, is_word

NO_HEADER = "if the file has no header, pass header=False (--no-header)"

_INDEX_NAME = re.compile(r"\s*|Unnamed: 0(\.\d+)*")
_TOTAL = re.compile(r"(?i)\b(tota+l[es]?|sum(me|a)?|gesamt\w*|итого|合计|合計)\b")


def without_repeated_headers(
    table: Table, columns: list[Cells | Floats], notices: list[str]
) -> list[Cells | Floats]:
    """Drop the headers of files that were joined: rows of names that occur nowhere else."""
    matches = []
    for name, column in zip(table.names, columns, strict=True):
        if is_word(name):
            if not isinstance(column, Cells) or name not in column.texts:
                return columns
            matches.append(column.codes == column.texts.index(name))
    if len(matches) < 2 or any((match != matches[0]).any() for match in matches):
        return columns
    notices.append(f"left out the rows that repeat the header ({matches[0].sum()} in all)")
    return take(columns, ~matches[0])


def without_sums(
    columns: list[Cells | Floats], mark: str, notices: list[str]
) -> list[Cells | Floats]:
    """Drop a last row that holds a caption at most, and numbers that are their columns' sums."""
    rows = len(columns[0])
    if rows < 3:
        return columns
    lasts = [item.texts[item.codes[-1]] if isinstance(item, Cells) else "" for item in columns]
    captions = [text for text in lasts if is_word(text)]
    if len(captions) > 1:
        return columns
    proofs = 0
    for column, last in zip(columns, lasts, strict=True):
        if isinstance(column, Cells) and number(last, mark) is None:
            continue
        values = column.numbers(mark) if isinstance(column, Cells) else column
        if not math.isnan(values[-1]):
            with np.errstate(all="ignore"):
                total = float(np.nansum(values[:-1]))
            if math.isinf(total) or not math.isclose(total, values[-1], rel_tol=1e-6):
                return columns
            proofs += int(np.count_nonzero(np.abs(values[:-1]) > 0) > 1)
    # 1, 2, 3 ends in its sum by chance, so without a word for it, more proof is needed.
    if not (proofs and _TOTAL.search("".join(captions))) and (proofs < 2 or rows < 4):
        return columns
    notices.append("left out the last row, which holds the sums of the columns")
    return take(columns, np.arange(rows) < rows - 1)


def is_no_data(table: Table, place: int, column: Cells | Floats, notices: list[str]) -> bool:
    """Recognise an empty column without a name, and an index. Refuse other unnamed values."""
    unnamed = not table.names[place].strip()
    if table.scored or (unnamed and blanks(column).all()):
        return unnamed
    if all(map(_INDEX_NAME.fullmatch, islice(table.names, place + 1))):
        distinct = column.texts if isinstance(column, Cells) else np.unique(column)
        if len(distinct) == len(column):
            notices.append(f"left out column {place + 1}, which has no name, as an index")
            return True
    if unnamed:
        text = next(cells[place] for _, cells in table.rows() if cells[place].strip())
        raise DataError(
            f"{table.locate(place, text)} is in a column that has no name; name the column, "
            f"leave it out with ignore={place} (--ignore {place + 1}) or, {NO_HEADER}"
        )
    return False
