"""Find every value in a block of ARFF rows at once, and the row that it belongs to."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Integers
from pyweka_oner.fastpaths import compiled_when_large

_FEED, _RETURN, _SPACE, _COMMA, _PERCENT, _BACKSLASH = b"\n\r ,%\\"
_SINGLE, _DOUBLE, _OPEN, _CLOSE, _QUESTION_MARK = b"'\"{}?"
# What a mark turns out to be, if not itself. Neither is the byte of any mark.
_PLAIN_TEXT, _COMMENT = 254, 255

#: This many bytes can be read from the start of any cell.
WIDEST = 128
_PADDING = b"x" * WIDEST


class IrregularRowsError(Exception):
    """The block is faulty or unusual: it must be read one value at a time."""


@dataclass(frozen=True)
class Spans:
    """Stretches of ``text``, without their quotes. A missing value has the length -1."""

    text: NDArray[np.uint8]
    starts: Integers
    lengths: Integers

    def __getitem__(self, chosen: Any) -> "Spans":
        return Spans(self.text, self.starts[chosen], self.lengths[chosen])

    def characters(self, width: int) -> NDArray[np.uint8]:
        """Return the first bytes from each start: one row for each place, one column a cell."""
        characters = np.empty((width, len(self.starts)), np.uint8)
        for place, row in enumerate(characters):
            self.text[place:].take(self.starts, out=row, mode="wrap")
        return characters

    def tokens(self) -> list[bytes]:
        """Return the cells as the file has them, quotes included."""
        before = self.text[self.starts - 1]
        quoted = (before == _SINGLE) | (before == _DOUBLE)
        starts, ends = self.starts - quoted, self.starts + abs(self.lengths) + quoted
        text = self.text.tobytes()
        return [text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]


@dataclass(frozen=True)
class Layout:
    """A block's rows: ``counts[row]`` cells each, apart from the weights of some rows."""

    cells: Spans
    counts: Integers
    sparse: bool
    weighted_rows: Integers
    weights: Spans


def find_layout(block: bytes) -> Layout:
    """Split whole lines into rows of cells, or raise IrregularRowsError."""
    text = np.frombuffer(b"".join([b"\n", block.removesuffix(b"\n"), b"\n", _PADDING]), np.uint8)
    # A mark is any byte that may end a value. Values lie in the gaps between marks.
    present = [mark for mark in b"'\"%\\{}" if mark in block]
    is_mark = text <= _SPACE
    for mark in (_COMMA, *present):
        is_mark |= text == mark
    places = np.flatnonzero(is_mark)
    marks = text.take(places)
    if quoting := set(present) - {_OPEN, _CLOSE}:
        kept = _outside_quotes(places, marks, quoting)
        places, marks = places.take(kept), marks.take(kept)
    cells, gaps = _cells(text, places, marks, present)
    if _QUESTION_MARK in block:
        _flag_missing(cells)

    def cells_before(at: Integers) -> Integers:
        return at if gaps is None else np.searchsorted(gaps, at)

    line_ends = np.flatnonzero((marks == _FEED) | (marks == _RETURN))
    bounds = cells_before(line_ends)
    if _OPEN not in present and _CLOSE not in present:
        counts, none = np.diff(bounds), np.empty(0, np.intp)
        return Layout(cells, counts[counts > 0], False, none, cells[none])
    braces = np.flatnonzero((marks == _OPEN) | (marks == _CLOSE))
    lines = np.searchsorted(line_ends, braces) - 1
    require(len(braces) % 2 == 0)
    require((marks[braces].reshape(-1, 2) == (_OPEN, _CLOSE)).all())
    require((lines[::2] == lines[1::2]).all())
    return _braced_layout(cells, bounds, lines[::2], *cells_before(braces).reshape(-1, 2).T)


def require(condition: bool | np.bool_) -> None:
    """Give the block up unless the condition holds."""
    if not condition:
        raise IrregularRowsError


def _outside_quotes(places: Integers, marks: NDArray[np.uint8], quoting: set[int]) -> Integers:
    """Return which marks count. Closing quotes become spaces, and comments are flagged."""
    if quoting in ({_SINGLE}, {_DOUBLE}):  # Quotes of one kind simply alternate.
        is_quote = marks == quoting.pop()
        inside = np.logical_xor.accumulate(is_quote)
        require(not (inside & ((marks == _FEED) | (marks == _RETURN))).any())
        marks -= (is_quote & ~inside) * (marks - np.uint8(_SPACE))
        return np.flatnonzero(is_quote | ~inside)
    require(_resolve_marks.for_steps(len(marks) // 3)(places, marks))
    return np.flatnonzero(marks != _PLAIN_TEXT)


@compiled_when_large
def _resolve_marks(places: Integers, marks: NDArray[np.uint8]) -> bool:
    """Follow quotes, escapes and comments; fail on an unclosed quote or a bare backslash."""
    opener, escaped = 0, -1
    for index in range(len(marks)):
        mark = marks[index]
        if opener == 0:
            if mark == _SINGLE or mark == _DOUBLE:  # noqa: SIM109
                opener = mark
            elif mark == _PERCENT:
                opener, marks[index] = _PERCENT, _COMMENT
            elif mark == _BACKSLASH:
                return False
        elif places[index] == escaped:
            marks[index] = _PLAIN_TEXT
        elif mark == _FEED or mark == _RETURN:  # noqa: SIM109
            if opener != _PERCENT:
                return False
            opener = 0
        elif mark == opener and opener != _PERCENT:
            opener, marks[index] = 0, _SPACE
        else:
            if mark == _BACKSLASH and opener != _PERCENT:
                escaped = places[index] + 1
            marks[index] = _PLAIN_TEXT
    return opener == 0


def _cells(
    text: NDArray[np.uint8], places: Integers, marks: NDArray[np.uint8], present: list[int]
) -> tuple[Spans, Integers | None]:
    """Return the gaps that hold a value, and their positions unless all do."""
    starts = places[:-1] + 1
    cells = Spans(text, starts, places[1:] - starts)
    is_value, before = cells.lengths > 0, marks[:-1]
    if _PERCENT in present:
        is_value &= before != _COMMENT
    for quote in {_SINGLE, _DOUBLE}.intersection(present):
        # In 'a'b, the word would pass for quoted text.
        require(not (is_value & (before == _SPACE) & (text.take(places[:-1]) == quote)).any())
        is_value |= before == quote
    if is_value.all():
        return cells, None
    gaps = np.flatnonzero(is_value)
    return cells[gaps], gaps


def _flag_missing(cells: Spans) -> None:
    firsts = cells.text.take(cells.starts)
    marked = np.flatnonzero((firsts == _QUESTION_MARK) & (cells.lengths == 1))
    before = cells.text.take(cells.starts.take(marked) - 1)
    cells.lengths[marked[(before != _SINGLE) & (before != _DOUBLE)]] = -1


def _braced_layout(
    cells: Spans, bounds: Integers, lines: Integers, firsts: Integers, ends: Integers
) -> Layout:
    """Sort out pairs of braces, each on one of ``lines`` and around ``cells[first:end]``."""
    opens_row = (firsts == bounds[lines]) & (np.diff(lines, prepend=-1) > 0)
    is_weight = ~opens_row
    weighted, weights = lines[is_weight], firsts[is_weight]
    require((ends[is_weight] == weights + 1).all() and (bounds[weighted + 1] == weights + 1).all())
    counts = np.diff(bounds)
    rows = lines[opens_row] if opens_row.any() else np.flatnonzero(counts)
    counts[weighted] -= 1
    if opens_row.any():
        require((counts[rows] == (ends - firsts)[opens_row]).all())
        require(counts[rows].sum() == counts.sum() and np.isin(weighted, rows).all())
    values = Spans(cells.text, np.delete(cells.starts, weights), np.delete(cells.lengths, weights))
    weighted_rows = np.searchsorted(rows, weighted)
    return Layout(values, counts[rows], bool(opens_row.any()), weighted_rows, cells[weights])
