"""Find the table in a CSV file: its header, and where its rows begin and end."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from pyweka_oner.core.numerals import is_number
from pyweka_oner.core.spellings import is_marker
from pyweka_oner.errors import DataError
from pyweka_oner.io.csv.quotes import with_standard_quotes
from pyweka_oner.io.csv.separators import find_separator
from pyweka_oner.io.files import line_number
from pyweka_oner.io.options import Options

NO_HEADER = "if the file has no header, pass header=False (--no-header)"

#: A row's line number and cells.
Record = tuple[int, list[str]]

# The first rows show the layout. Wide ones are fewer, so that looking at them costs little.
_FIRST_ROWS = 200
_FIRST_CELLS = 20_000
_FOOTER_BYTES = 4000

_ARFF = re.compile(rb"(?i)(?:\s|%.*\n)*@relation\s")
_LINE = re.compile(rb"[^\r\n]*(?:\r\n?|\n|\Z)")
_REMARK = re.compile(r"#|```|\(\d+ rows?\b|Total\b")


@dataclass(frozen=True)
class Table:
    """The rows of a file: ``content[start:end]``, in UTF-8 with standard quotes.

    Rows of empty cells count only if the file is ``scored``, so that each gets its prediction.
    Each step adds to the ``notices``, which are given once the file has been read.
    """

    content: bytes
    start: int
    end: int
    separator: str
    names: list[str]
    scored: bool
    titled: bool
    notices: list[str]

    @property
    def named_width(self) -> int:
        """The number of columns up to the last that has a name."""
        return max(at for at, name in enumerate(self.names) if name.strip()) + 1

    def records(self) -> Iterator[Record]:
        """Yield every line's cells, as many as it has."""
        return _records(self.content, self.separator, self.start, self.end)

    def rows(self) -> Iterator[Record]:
        """Yield each row, with one cell for each name."""
        width, least = len(self.names), self.named_width
        for line, cells in self.records():
            if not "".join(cells).strip():
                # With one column, "" is how a missing value is written, or else a blank line.
                is_row = self.scored and len(cells) >= least if width > 1 else self.scored or cells
                if not is_row:
                    continue
            elif len(cells) != width and (len(cells) < least or _filled(cells[width:])):
                raise DataError(
                    f"line {line}: expected {least} cells but found {len(cells)} in "
                    f"{self.separator.join(cells)[:60]!r}; quote any cell that holds "
                    f"{self.separator!r}, or choose another separator= (--separator)"
                )
            yield line, cells if len(cells) == width else (cells + [""] * width)[:width]

    def first_cells(self, missing: Sequence[str]) -> list[list[str]]:
        """Return each column's distinct cells in the first rows, other than the missing ones."""
        rows = (cells for _, cells in _first(self.rows()) if cells != self.names)
        columns, gaps = map(dict.fromkeys, zip(*rows, strict=True)), {"", "?", *missing}
        return [[text for text in texts if text.strip() not in gaps] for texts in columns]

    def locate(self, column: int, text: str) -> str:
        """Say where a cell first occurs, to begin a message."""
        line = next(line for line, cells in self.rows() if cells[column] == text)
        name = self.names[column]
        return f"line {line}, column {repr(name) if name.strip() else column + 1}: {text[:60]!r}"


def find_table(content: bytes, options: Options, *, scored: bool) -> Table:
    """Locate the table, with a notice of whatever is left out around it."""
    content, header, notices = _as_utf8(content, options.encoding), options.header, []
    if _ARFF.match(content):
        raise DataError("this is an ARFF file; give it a name that ends in .arff")
    separator, content = find_separator(content, options.separator, header)
    content = with_standard_quotes(content, separator.encode())
    head = _first(row for row in _records(content, separator, 0, len(content)) if _filled(row[1]))
    if not head:
        raise DataError("the file is empty")
    if titles := _count_titles(head, header):
        title = "".join(head[0][1]).strip()[:60]
        notices.append(f"left out the title above line {head[titles][0]}: {title!r}")
    (line, first), *body = head[titles:]
    if "\0" in "".join(first):
        raise DataError(f"line {line} is not text; if it is UTF-16, pass encoding= (--encoding)")
    rows = [cells for _, cells in body]
    if header:
        names = ["", *first] if _has_row_names(first, rows, separator, content) else first
        line += len(re.findall(r"\r\n?|\n", ",".join(first))) + 1
        if len(rows) > 1 and not scored and _is_empty_but_for_dashes(rows[0], rows[1]):
            notices.append(f"left out line {body[0][0]}, which has only dashes")
            line = body[0][0] + 1
    else:
        names = [f"att{position + 1}" for position in range(len(first))]
        line = line if titles else 1
    start = next((found.start() for found in islice(_LINE.finditer(content), line - 1, None)), 0)
    blanks = b"\r\n" if scored or len(names) == 1 else b"\r\n \t" + separator.encode()
    end = _end_of_line(content, len(content.rstrip(blanks)))
    if len(names) > 1:
        end = _footer(content, start, separator, notices) or end
    return Table(content, start, max(start, end), separator, names, scored, bool(titles), notices)


def is_word(text: str) -> bool:
    """Tell whether text cannot stand in a column of numbers."""
    return not (is_number(text) or is_marker(text))


def _as_utf8(content: bytes, encoding: str) -> bytes:
    try:
        text = content.decode(encoding)
        return (content if encoding == "utf-8" else text.encode()).removeprefix("\ufeff".encode())
    except LookupError:
        raise DataError(f"there is no encoding {encoding!r}") from None
    except UnicodeError as error:
        raise DataError(
            f"line {line_number(content, getattr(error, 'start', 0))} is not {encoding} text; "
            "name the file's encoding with encoding= (--encoding), such as cp1252 or utf-16"
        ) from None


def _records(content: bytes, separator: str, start: int, end: int) -> Iterator[Record]:
    stream = io.BytesIO(content if end == len(content) else content[:end])
    stream.seek(start)
    reader = csv.reader(io.TextIOWrapper(stream, "utf-8", newline=""), delimiter=separator)
    line = first = line_number(content, start)
    try:
        for cells in reader:
            yield line, cells
            line = first + reader.line_num
    except csv.Error as error:
        raise DataError(f"line {line}: {error}") from error


def _first(records: Iterator[Record]) -> list[Record]:
    first, size = [], 0
    for record in islice(records, _FIRST_ROWS):
        first.append(record)
        size += len(record[1])
        if size > _FIRST_CELLS and len(first) >= 5:
            break
    return first


def _filled(cells: list[str]) -> int:
    return len(list(filter(None, map(str.strip, cells))))


def _count_titles(head: list[Record], header: bool) -> int:
    """Count the lines above the table: comments, single cells, and all above a proven header."""
    rows = [cells for _, cells in head]
    width, usual = (sorted(map(size, rows))[len(rows) // 2] for size in (len, _filled))

    def is_title(cells: list[str]) -> bool:
        if len(cells) != width:
            return cells[0].startswith("#") or _filled(cells) == 1 < width
        # Without a header such a line is a row. With one, ",y" heads an index and a column.
        return header and _filled(cells) == 1 < usual and _filled(cells[1:]) < width - 1

    count = next((at for at, cells in enumerate(rows) if not is_title(cells)), 0)
    fitting = (at for at, cells in enumerate(rows) if len(cells) >= width)
    full = next((at for at in fitting if _filled(rows[at]) * 2 > usual), 0)
    if header and count < full < len(rows) - 1:
        set_apart = head[full][0] > head[full - 1][0] + 1
        pairs = zip(rows[full], rows[full + 1], strict=False)
        above_numbers = any(is_word(name) and is_number(cell) for name, cell in pairs)
        if set_apart or (above_numbers and not any(map(is_number, rows[full]))):
            return full
    return count


def _has_row_names(names: list[str], rows: list[list[str]], separator: str, content: bytes) -> bool:
    """Recognise R's write.table, which gives the first column no cell in the header."""
    if {len(row) for row in rows} != {len(names) + 1} or not _filled([row[-1] for row in rows]):
        return False
    # A stray comma in every row looks the same, so with commas the names must be quoted or count.
    counted = len(rows) > 2 and all(cells[0] == str(row) for row, cells in enumerate(rows, 1))
    return separator != "," or counted or f'\n"{rows[0][0]}",'.encode() in content


def _is_empty_but_for_dashes(cells: list[str], below: list[str]) -> bool:
    """Recognise a row of units that names none."""
    pairs = zip(map(str.strip, cells), below, strict=False)
    return all(not cell or (cell == "-" and is_number(other)) for cell, other in pairs)


def _end_of_line(content: bytes, position: int) -> int:
    return next(_LINE.finditer(content, position)).end()


def _footer(content: bytes, start: int, separator: str, notices: list[str]) -> int | None:
    """Return where remarks begin below the rows: lone texts that cannot be rows themselves."""
    tail = max(start, _end_of_line(content, max(len(content) - _FOOTER_BYTES, 0)))
    position, padded, text, footer = len(content), False, "", None
    cells: list[str] = []
    for line in reversed(content[tail:].splitlines(keepends=True)):
        if line.count(b'"') % 2:  # It ends a cell that began on a line above.
            break
        _, cells = next(_records(line, separator, 0, len(line)))
        if _filled(cells):
            if _filled(cells[1:]) or not is_word(cells[0]):
                break
            text, padded = cells[0], padded or len(cells) > 1
        position -= len(line)
        # A lone text may be a row cut short, unless it is marked or follows an empty row.
        if text and (_REMARK.match(text) or not _filled(cells)):
            footer = position, text[:60]
    # With all its separators, the line is a row, except that no word belongs below numbers.
    if footer is None or (padded and not (cells and is_number(cells[0]))):
        return None
    end, text = footer
    notices.append(f"left out the footer from line {line_number(content, end)}: {text!r}")
    return end
