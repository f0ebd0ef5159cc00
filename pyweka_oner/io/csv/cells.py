"""Split a table into columns: with the csv module, or with PyArrow if it is large."""

import csv
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import compress, count, islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
lazy import pyarrow as pa
lazy import pyarrow.csv as arrow_csv

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.arrow import to_numpy
from pyweka_oner.core.distinct import occurring, renumbered
from pyweka_oner.core.kinds import plain_numbers
from pyweka_oner.core.numerals import number
from pyweka_oner.core.spellings import MARKERS
from pyweka_oner.fastpaths import is_large, reuse_freed_memory
from pyweka_oner.io.csv.layout import Table
from pyweka_oner.threads import thread_count

# Importing PyArrow takes about as long as the csv module needs for this much.
_BYTES_FOR_ARROW = 400_000
_ROWS_PER_BATCH = 500
_ARROW_RETRIES = 2
_LARGEST_BLOCK = 1 << 30
# Weka's idea of a blank is Java's String.trim.
_BLANKS = "".join(map(chr, range(33)))


@dataclass(frozen=True)
class Cells:
    """A column as its distinct texts, in order of appearance, and the position of each cell's."""

    texts: list[str]
    codes: Integers

    def __len__(self) -> int:
        return len(self.codes)

    @property
    def last(self) -> str:
        """The text of the last cell."""
        return self.texts[int(self.codes[-1])]

    def keep(self, kept: NDArray[np.bool_]) -> Cells:
        """Return only the marked texts. Cells that had another get the missing code."""
        return Cells(list(compress(self.texts, kept.tolist())), renumbered(self.codes, kept))

    def present(self, missing: Sequence[str]) -> Cells:
        """Keep the texts that are not blank, ``?`` or among the ``missing``."""
        kept = [
            text != "?" and text.strip(_BLANKS) != "" and text.strip() not in missing
            for text in self.texts
        ]
        return self if all(kept) else self.keep(np.array(kept))

    def spread(self, numbers: Sequence[float | None]) -> Floats:
        """Give each cell the number of its text, or else NaN."""
        return np.array([*numbers, None], np.float64)[self.codes]

    def numbers(self, mark: str) -> Floats:
        """Read each cell as a number, or else as NaN."""
        return self.spread([number(text, mark) for text in self.texts])


class _Numbers(NamedTuple):
    """The columns that PyArrow is to read as numbers, and how."""

    columns: set[int]
    mark: str
    missing: Sequence[str]


def blanks(column: Cells | Floats) -> NDArray[np.bool_]:
    """Mark the empty cells."""
    if isinstance(column, Cells):
        return np.array([not text.strip() for text in column.texts], bool)[column.codes]
    return np.isnan(column)


def take(columns: list[Cells | Floats], rows: NDArray[np.bool_]) -> list[Cells | Floats]:
    """Return the marked rows, without the texts that only others had."""

    def taken(column: Cells) -> Cells:
        codes = column.codes[rows]
        return Cells(column.texts, codes).keep(occurring(codes, len(column.texts)))

    return [taken(column) if isinstance(column, Cells) else column[rows] for column in columns]


def split_columns(
    table: Table, sample: dict[int, list[str]], mark: str, missing: Sequence[str]
) -> list[Cells | Floats]:
    """Return each column as text or, if its first cells are in ``sample``, perhaps as numbers.

    A column comes as numbers only where no other reading of its cells is possible.
    """
    # Arrow drops a byte-order mark even here, and can misplace rows after a NUL.
    unfit = b"\0" in table.content or table.content.startswith("\ufeff".encode(), table.start)
    if unfit or not is_large(table.end - table.start, _BYTES_FOR_ARROW):
        return _split(table)
    reuse_freed_memory()
    numeric = {at for at, texts in sample.items() if plain_numbers(texts, mark)}
    if not mark and b"." in table.content:  # Arrow would take a later 1.234 for a fraction.
        numeric = set()
    attempt = partial(_split_with_arrow, table, _Numbers(numeric, mark or ".", missing))
    return attempt(serially=False) or attempt(serially=True) or _split(table)


def _split(table: Table) -> list[Cells | Floats]:
    seen: list[dict[str, int]] = [defaultdict(count().__next__) for _ in table.names]
    codes: list[list[int]] = [[] for _ in table.names]
    rows = (cells for _, cells in table.rows())
    while batch := list(islice(rows, _ROWS_PER_BATCH)):
        for positions, column, texts in zip(seen, codes, zip(*batch, strict=True), strict=True):
            column.extend(map(positions.__getitem__, texts))
    return [
        Cells(list(texts), np.array(column, np.int32))
        for texts, column in zip(seen, codes, strict=True)
    ]


def _split_with_arrow(
    table: Table, numbers: _Numbers, *, serially: bool, retries: int = _ARROW_RETRIES
) -> list[Cells | Floats] | None:
    """Return None for anything irregular, which the general reader then reads or explains."""
    try:
        parsed = _parse(table, numbers, serially)
    except pa.ArrowInvalid as error:
        if not (numbers.columns and (failed := re.match(r"In CSV column #(\d+)", str(error)))):
            return None
        # A column with text past the sample is read again as text.
        fewer = numbers._replace(columns=numbers.columns - {int(failed[1])} if retries else set())
        return _split_with_arrow(table, fewer, serially=serially, retries=retries - 1)
    columns = [_from_arrow(column) for column in parsed.columns]
    # Arrow takes more spellings of NaN than we do; ours arrive as nulls.
    for column, source in zip(columns, parsed.columns, strict=True):
        if not isinstance(column, Cells) and np.isnan(column).sum() > source.null_count:
            return None
    texts = [text for column in columns if isinstance(column, Cells) for text in column.texts]
    in_one_block = serially and table.end - table.start <= _LARGEST_BLOCK
    if not in_one_block and "\r" in "".join(texts):
        return None
    absent = [Cells([""], np.zeros(len(parsed), np.int32))] * (len(table.names) - len(columns))
    named, surplus = columns[: len(table.names)] + absent, columns[len(table.names) :]
    too_long = max(map(len, texts), default=0) > csv.field_size_limit()
    if too_long or not all(blanks(column).all() for column in surplus):
        return None
    return named if table.scored else _without_empty_rows(table, named, len(columns))


def _parse(table: Table, numbers: _Numbers, serially: bool) -> Any:
    """Parse in threads, or else ``serially`` and in one block, which copes with more.

    Arrow can lose half of a CRLF in a cell that spans two blocks. Its threads must be given no
    Python object, neither bytes nor a function: one that they still hold at exit aborts Python.
    So only a serial parse can skip blank lines.
    """

    def skip_if_blank(row: Any) -> str:
        filling = " \t" if table.scored else f" \t{table.separator}"
        return "skip" if len(table.names) > 1 and not row.text.strip(filling) else "error"

    text = pa.dictionary(pa.int32(), pa.string())
    first = next((cells for _, cells in table.records() if "".join(cells).strip()), [])
    width = max(len(first), table.named_width)
    types = {str(at): pa.float64() if at in numbers.columns else text for at in range(width)}
    rows = pa.allocate_buffer(table.end - table.start)
    memoryview(rows).cast("B")[:] = memoryview(table.content)[table.start : table.end]
    return arrow_csv.read_csv(
        pa.BufferReader(rows),
        arrow_csv.ReadOptions(
            column_names=list(types),
            # Arrow's pool belongs to the whole process, so it is used only if small enough.
            use_threads=not serially and 1 < pa.cpu_count() <= thread_count(),
            block_size=_LARGEST_BLOCK if serially else min(max(1 << 20, width << 12), 1 << 28),
        ),
        arrow_csv.ParseOptions(
            delimiter=table.separator,
            newlines_in_values=b'"' in table.content,
            ignore_empty_lines=not (table.scored and len(table.names) == 1),
            invalid_row_handler=skip_if_blank if serially else None,
        ),
        arrow_csv.ConvertOptions(
            column_types=types,
            null_values=[
                padding + cell for cell in (*MARKERS, *numbers.missing) for padding in ("", " ")
            ],
            decimal_point=numbers.mark,
            check_utf8=False,
        ),
    )


def _from_arrow(column: Any) -> Cells | Floats:
    if not hasattr(column.type, "index_type"):
        return to_numpy(column, np.float64)
    # Each block lists its labels as they appear, and unifying keeps that order.
    joined = column.combine_chunks()
    return Cells(joined.dictionary.to_pylist(), to_numpy(joined.indices, np.int32))


def _without_empty_rows(
    table: Table, columns: list[Cells | Floats], width: int
) -> list[Cells | Floats] | None:
    if not all(blanks(column).any() for column in columns):
        return columns
    if not (empty := np.logical_and.reduce(list(map(blanks, columns)))).any():
        return columns
    # A missing number may have been "?", so the lines of bare separators must account for all.
    bare = re.compile(b"\n%s{%d}(?![^\r\n])" % (re.escape(table.separator.encode()), width - 1))
    lines = len(bare.findall(table.content, max(table.start - 1, 0), table.end))
    texts = (text for column in columns if isinstance(column, Cells) for text in column.texts)
    if len(columns) == 1 or lines != empty.sum() or any("\n" in text for text in texts):
        return None
    return take(columns, ~empty)
