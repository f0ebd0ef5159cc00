"""Find every value in a block of ARFF rows at once, and the row that it belongs to."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Integers
from pyweka_oner.fastpaths import compiled_when_large

_FEED, _RETURN, _SPACE, _PERCENT, _BACKSLASH = b"\n\r %\\"
_OPEN, _CLOSE, _QUESTION_MARK = b"{}?"
_QUOTES, _BRACES = b"'\"", b"{}"

#: This many bytes can be read from the start of any cell, or up to its end.
WIDEST = 128
_PADDING = b"\n" * WIDEST


class Spans:
    """Stretches of ``text``, without their quotes. A missing value has the length -1."""

    def __init__(self, text: NDArray[np.uint8], starts: Integers, lengths: Integers) -> None:
        self.text, self.starts, self.lengths = text, starts, lengths

    def __getitem__(self, chosen: Any) -> Spans:
        return Spans(self.text, self.starts[chosen], self.lengths[chosen])

    def last_characters(self, width: int) -> NDArray[np.uint8]:
        """Return the bytes up to each end: one row for each place, one column a cell."""
        firsts = self.starts + self.lengths
        firsts -= width
        characters = np.empty((width, len(firsts)), np.uint8)
        for place, row in enumerate(characters):
            self.text[place:].take(firsts, out=row, mode="wrap")
        return characters

    def lines(self) -> bytes:
        """Return the cells, which must be in order and not missing, each on a line of its own."""
        # Each is taken with the byte that follows it, which becomes the line end.
        bounds = np.column_stack((self.starts, self.starts + self.lengths + 1)).ravel()
        lines = self.text[_between(bounds, len(self.text))]
        lines[(self.lengths + 1).cumsum() - 1] = _FEED
        return lines.tobytes()

    def tokens(self) -> list[bytes]:
        """Return the cells as the file has them, quotes included."""
        quoted = _is_among(self.text[self.starts - 1], _QUOTES)
        starts, ends = self.starts - quoted, self.starts + abs(self.lengths) + quoted
        text = self.text.tobytes()
        return [text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]


class Layout(NamedTuple):
    """A block's rows: ``counts[row]`` cells each, apart from the weights of some rows."""

    cells: Spans
    counts: Integers
    sparse: bool
    weighted_rows: Integers
    weights: Spans


def find_layout(block: bytes) -> Layout:
    """Split whole lines into rows of cells, or raise ValueError."""
    text = np.frombuffer(b"".join([_PADDING, block, _PADDING]), np.uint8)
    quoting, braces = _present(b"'\"%\\", block), _present(_BRACES, block)
    ending = b"\n" + _present(b"\r", block)
    plain = _masked(text, quoting, ending) if quoting else text
    cells = _cells(text, _separates(plain, braces), _present(_QUOTES + b"?", block))
    # Line ends that follow each other count as one.
    ends_line = _is_among(plain, ending)
    line_ends = np.flatnonzero(~ends_line[:-1] & ends_line[1:]) + 1
    bounds = _line_bounds(cells.starts, line_ends)
    if not braces:
        counts, none = np.diff(bounds), np.empty(0, np.intp)
        return Layout(cells, counts[counts > 0], False, none, cells[none])
    places = np.flatnonzero(_is_among(plain, braces))
    require(len(places) % 2 == 0)
    pairs = places.reshape(-1, 2)
    lines = line_ends.searchsorted(pairs)
    require((plain[pairs] == (_OPEN, _CLOSE)).all() and (lines[:, 0] == lines[:, 1]).all())
    return _braced_layout(cells, bounds, lines[:, 0], *cells.starts.searchsorted(pairs).T)


def require(condition: bool | np.bool_) -> None:
    """Give the block up unless the condition holds."""
    if not condition:
        raise ValueError("the block is faulty or unusual, and must be read one value at a time")


def _present(marks: bytes, block: bytes) -> bytes:
    return bytes(mark for mark in marks if mark in block)


def _is_among(text: NDArray[np.uint8], marks: bytes) -> NDArray[np.bool_]:
    found = text == marks[0]
    for mark in marks[1:]:
        found |= text == mark
    return found


def _separates(text: NDArray[np.uint8], braces: bytes) -> NDArray[np.bool_]:
    return _is_among(text, b"," + braces) | (text <= _SPACE)


def _cells(text: NDArray[np.uint8], separates: NDArray[np.bool_], marks: bytes) -> Spans:
    """Return the runs of bytes that separate nothing. Any may start with one of the ``marks``."""
    edges = np.flatnonzero(separates[:-1] != separates[1:])
    starts, lengths = edges[::2] + 1, edges[1::2] - edges[::2]
    if marks:
        firsts = text.take(starts)
        if _QUESTION_MARK in marks:
            lengths -= ((firsts == _QUESTION_MARK) & (lengths == 1)) * np.int8(2)
        if quotes := _present(_QUOTES, marks):
            is_quoted = _is_among(firsts, quotes)
            starts += is_quoted
            lengths -= is_quoted * np.int8(2)
    return Spans(text, starts, lengths)


def _line_bounds(starts: Integers, line_ends: Integers) -> Integers:
    """Return how many cells come before each line, and then the number of all."""
    # Most often all lines have as many cells, which is far quicker to check than to search.
    width = len(starts) // max(len(line_ends), 1)
    if width and width * len(line_ends) == len(starts):
        rows = starts.reshape(-1, width)
        if (rows[:, -1] < line_ends).all() and (line_ends[:-1] < rows[1:, 0]).all():
            return np.arange(0, len(starts) + 1, width)
    return np.append(0, starts.searchsorted(line_ends))


def _between(bounds: Integers, size: int) -> NDArray[np.bool_]:
    """Mark the places from the first bound up to the second, the third to the fourth, and so on."""
    inside = np.zeros(len(bounds) + 1, np.bool_)
    inside[1::2] = True
    return inside.repeat(np.diff(bounds, prepend=0, append=size))


def _masked(text: NDArray[np.uint8], quoting: bytes, ending: bytes) -> NDArray[np.uint8]:
    """Turn quoted text into bytes that separate nothing, and comments into spaces."""
    if quoting in (b"'", b'"'):  # Quotes of one kind simply alternate.
        bounds = np.flatnonzero(text == quoting[0])
        require(len(bounds) % 2 == 0)
        inside = _between(bounds, len(text))
        require(not (inside & _is_among(text, ending)).any())
    else:
        bounds = np.flatnonzero(_is_among(text, quoting + ending))
        count = _keep_bounds.for_steps(len(bounds) // 3)(bounds, text.take(bounds))
        require(count >= 0)
        bounds = bounds[:count]
        inside = _between(bounds, len(text))
    # Every separator is ASCII, so setting the highest bit hides it.
    plain = text | inside.view(np.uint8) * np.uint8(0x80)
    if _PERCENT in quoting:
        is_comment = (text.take(bounds[::2]) == _PERCENT).repeat(2)
        plain[_between(bounds[is_comment], len(text))] = _SPACE
        bounds = bounds[~is_comment]
    # Tokens that touch, as in 'a'b, would pass for one cell.
    for neighbours in (bounds[::2] - 1, bounds[1::2] + 1):
        require(_separates(plain.take(neighbours), _BRACES).all())
    return plain


@compiled_when_large
def _keep_bounds(places: Integers, marks: NDArray[np.uint8]) -> int:
    """Move to the front the places at which quotes and comments start and end, and count them.

    Return -1 for an unclosed quote or a bare backslash.
    """
    count, opener, escaped = 0, 0, -1
    for index in range(len(marks)):
        place, mark = places[index], marks[index]
        ends_line = mark in (_FEED, _RETURN)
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
