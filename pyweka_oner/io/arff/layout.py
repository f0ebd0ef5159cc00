"""Find every value in a block of ARFF rows at once, and the row that it belongs to."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Integers
from pyweka_oner.fastpaths import compiled_when_large

_FEED, _RETURN, _SPACE, _COMMA, _PERCENT, _BACKSLASH = b"\n\r ,%\\"
_SINGLE, _DOUBLE, _OPEN, _CLOSE, _QUESTION_MARK = b"'\"{}?"
_LINE_ENDS, _QUOTES, _BRACES = b"\n\r", b"'\"", b"{}"

#: This many bytes can be read from the start of any cell, or up to its end.
WIDEST = 128
_PADDING = b"\n".center(WIDEST + 1)


class IrregularRowsError(Exception):
    """The block is faulty or unusual: it must be read one value at a time."""


class Spans:
    """Stretches of ``text``, without their quotes. A missing value has the length -1."""

    def __init__(self, text: NDArray[np.uint8], starts: Integers, lengths: Integers) -> None:
        self.text, self.starts, self.lengths = text, starts, lengths

    def __getitem__(self, chosen: Any) -> "Spans":
        return Spans(self.text, self.starts[chosen], self.lengths[chosen])

    def last_characters(self, width: int) -> NDArray[np.uint8]:
        """Return the bytes up to each end: one row for each place, one column a cell."""
        firsts = self.starts + self.lengths
        firsts -= width
        characters = np.empty((width, len(firsts)), np.uint8)
        for place, row in enumerate(characters):
            self.text[place:].take(firsts, out=row, mode="wrap")
        return characters

    def contents(self) -> list[bytes]:
        """Return the bytes of each cell."""
        text, ends = self.text.tobytes(), self.starts + abs(self.lengths)
        spans = zip(self.starts.tolist(), ends.tolist(), strict=True)
        return [text[start:end] for start, end in spans]

    def tokens(self) -> list[bytes]:
        """Return the cells as the file has them, quotes included."""
        quoted = _is_among(self.text[self.starts - 1], _QUOTES)
        return Spans(self.text, self.starts - quoted, self.lengths + 2 * quoted).contents()


class Layout(NamedTuple):
    """A block's rows: ``counts[row]`` cells each, apart from the weights of some rows."""

    cells: Spans
    counts: Integers
    sparse: bool
    weighted_rows: Integers
    weights: Spans


def find_layout(block: bytes) -> Layout:
    """Split whole lines into rows of cells, or raise IrregularRowsError."""
    text = np.frombuffer(b"".join([_PADDING, block, _PADDING]), np.uint8)
    quoting, braces = _present(b"'\"%\\", block), _present(_BRACES, block)
    plain = _masked(text, quoting) if quoting else text
    # A cell is a run of bytes that separate nothing.
    separates = _separates(plain, braces)
    edges = np.flatnonzero(separates[:-1] != separates[1:])
    cells = Spans(text, edges[::2] + 1, edges[1::2] - edges[::2])
    if quoting or _QUESTION_MARK in block:
        _strip_marks(cells, quoting)
    line_ends = np.flatnonzero(_is_among(plain, _LINE_ENDS))
    bounds = cells.starts.searchsorted(line_ends)
    if not braces:
        counts, none = np.diff(bounds), np.empty(0, np.intp)
        return Layout(cells, counts[counts > 0], False, none, cells[none])
    places = np.flatnonzero(_is_among(plain, braces))
    require(len(places) % 2 == 0)
    pairs = places.reshape(-1, 2)
    lines = line_ends.searchsorted(pairs) - 1
    require((plain[pairs] == (_OPEN, _CLOSE)).all() and (lines[:, 0] == lines[:, 1]).all())
    return _braced_layout(cells, bounds, lines[:, 0], *cells.starts.searchsorted(pairs).T)


def require(condition: bool | np.bool_) -> None:
    """Give the block up unless the condition holds."""
    if not condition:
        raise IrregularRowsError


def _present(marks: bytes, block: bytes) -> bytes:
    return bytes(mark for mark in marks if mark in block)


def _is_among(text: NDArray[np.uint8], marks: bytes) -> NDArray[np.bool_]:
    found = text == marks[0]
    for mark in marks[1:]:
        found |= text == mark
    return found


def _separates(text: NDArray[np.uint8], braces: bytes) -> NDArray[np.bool_]:
    return _is_among(text, b"," + braces) | (text <= _SPACE)


def _masked(text: NDArray[np.uint8], quoting: bytes) -> NDArray[np.uint8]:
    """Overwrite quoted text with its quote, and comments with spaces, so that neither splits."""
    alternate = quoting in (b"'", b'"')  # Quotes of one kind, with nothing to disturb them.
    if alternate:
        bounds = np.flatnonzero(text == quoting[0])
        require(len(bounds) % 2 == 0)
    else:
        bounds = np.flatnonzero(_is_among(text, quoting + _LINE_ENDS))
        count = _keep_bounds.for_steps(len(bounds) // 3)(bounds, text.take(bounds))
        require(count >= 0)
        bounds = bounds[:count]
    # The bounds cut the text into stretches, of which every second one is overwritten.
    openers = text.take(bounds[::2])
    fillers = np.zeros(len(bounds) + 1, np.uint8)
    fillers[1::2] = np.where(openers == _PERCENT, np.uint8(_SPACE), openers)
    filler = fillers.repeat(np.diff(bounds, prepend=0, append=len(text)))
    kept = filler == 0
    if alternate:
        require((kept | ~_is_among(text, _LINE_ENDS)).all())
    plain = filler + text * kept.view(np.uint8)
    # Tokens that touch, as in 'a'b, would pass for one cell.
    for neighbours in (bounds[::2] - 1, bounds[1::2] + 1):
        require((_separates(plain.take(neighbours), _BRACES) | (openers == _PERCENT)).all())
    return plain


@compiled_when_large
def _keep_bounds(places: Integers, marks: NDArray[np.uint8]) -> int:
    """Move to the front the places at which quotes and comments start and end, and count them.

    Return -1 for an unclosed quote or a bare backslash.
    """
    count, opener, escaped = 0, 0, -1
    for index in range(len(marks)):
        place, mark = places[index], marks[index]
        ends_line = mark == _FEED or mark == _RETURN  # noqa: SIM109
        if opener == 0:
            if mark == _BACKSLASH:
                return -1
            is_bound = not ends_line
        elif opener == _PERCENT:
            is_bound = ends_line
        elif place == escaped:
            is_bound = False
        elif ends_line:
            return -1
        else:
            is_bound = mark == opener
            if mark == _BACKSLASH:
                escaped = place + 1
        if is_bound:
            opener = mark if opener == 0 else 0
            places[count] = place
            count += 1
    return count if opener == 0 else -1


def _strip_marks(cells: Spans, quoting: bytes) -> None:
    """Flag the missing values, and take the quotes off the others."""
    firsts = cells.text.take(cells.starts)
    cells.lengths -= ((firsts == _QUESTION_MARK) & (cells.lengths == 1)) * np.int8(2)
    if quoting:
        quoted = _is_among(firsts, _QUOTES)
        cells.starts += quoted
        cells.lengths -= quoted * np.int8(2)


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
    values = cells
    if len(weights):
        values = cells[np.delete(np.arange(len(cells.starts)), weights)]
    weighted_rows = np.searchsorted(rows, weighted)
    return Layout(values, counts[rows], bool(opens_row.any()), weighted_rows, cells[weights])
