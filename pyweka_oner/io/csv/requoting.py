"""Visit each quoted cell of a file, decide how it is quoted, and put it in double quotes."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Integers
from pyweka_oner.errors import DataError
from pyweka_oner.fastpaths import compiled_when_large, loop_helper
from pyweka_oner.io.files import line_number
from pyweka_oner.java.quoting import ESCAPES

Bytes: TypeAlias = NDArray[np.uint8]

_FEED, _RETURN, _SPACE, _SINGLE, _DOUBLE, _BACKSLASH = b"\n\r '\"\\"
# Cells are edited in place, with two bytes that UTF-8 never uses.
_DELETED, _TWO_QUOTES = b"\xff\xfe"
# What follows a backslash in the output of Utils.quote, and what it stands for.
_MEANINGS = {ord(escape[1]): byte for byte, escape in ESCAPES.items()}
_MEANING_OF_BYTE = tuple(_MEANINGS.get(byte, 0) for byte in range(256))
_U, _UNICODE_ESCAPE = ord("u"), tuple(ESCAPES[0x1E].encode())
# What a cell may hold: quotes that are doubled, quotes that are escaped, and line breaks.
_DOUBLED, _ESCAPED, _BREAKS = 1, 2, 4


def requote(content: bytes, separator: bytes, *, double_quotes_are_standard: bool) -> bytes:
    """Rewrite the cells in either kind of quotes. A quote inside an unquoted cell is text."""
    edited = bytearray().join((b"\n", content, b"\n"))
    text = np.frombuffer(edited, np.uint8)
    quotes = np.flatnonzero((text == _SINGLE) | (text == _DOUBLE))
    may_open = np.isin(text[quotes - 1], list(separator + b" \r\n"), kind="table")
    # A cell takes a few calls and a step for each byte, most often up to the next quote.
    steps = (np.diff(quotes, append=len(text))[may_open].clip(max=1000) + 6).sum()
    unclosed = _requote.for_steps(int(steps))(
        text, quotes[may_open], ord(separator), not double_quotes_are_standard
    )
    if unclosed:
        raise DataError(
            f"line {line_number(content, unclosed - 1)}: a quote opens a cell but none closes "
            'it; inside a quoted cell, write a quote as ""'
        )
    text[[0, -1]] = _DELETED
    return bytes(edited.translate(None, bytes([_DELETED]))).replace(bytes([_TWO_QUOTES]), b'""')


@compiled_when_large
def _requote(text: Bytes, openings: Integers, separator: int, may_escape: bool) -> int:
    """Edit the cells, and return the place of a double quote that stays open, or 0."""
    after = 0
    for opening in openings:
        before = _skip_padding(text, opening, -1, separator)
        if opening < after or not _ends_cell(text[before], separator):
            continue
        if text[opening] == _SINGLE:
            closing = _closing(text, opening, separator, _DOUBLED | _ESCAPED)
            if not closing:
                continue
            _edit_single_quoted(text, opening + 1, closing)
        else:
            # The first reading that reaches the end of the cell applies, so "C:\data\" is a path.
            closing = _closing(text, opening, separator, _DOUBLED)
            if not closing and may_escape:
                closing = _closing(text, opening, separator, _ESCAPED)
                _edit_escaped(text, opening + 1, closing)
            if not closing:
                closing = _closing(text, opening, separator, _DOUBLED | _BREAKS)
            if not closing:
                return int(opening)
        after = _skip_padding(text, closing, 1, separator)
        _delete(text, before + 1, opening)
        _delete(text, closing + 1, after)
        text[opening] = text[closing] = _DOUBLE
    return 0


@loop_helper
def _ends_cell(byte: int, separator: int) -> bool:
    return (byte == separator) | (byte == _FEED) | (byte == _RETURN)


@loop_helper
def _skip_padding(text: Bytes, quote_at: int, direction: int, separator: int) -> int:
    at = quote_at + direction
    while text[at] == _SPACE and separator != _SPACE:
        at += direction
    return at


@loop_helper
def _delete(text: Bytes, start: int, stop: int) -> None:
    for at in range(start, stop):
        text[at] = _DELETED


@loop_helper
def _closing(text: Bytes, opening: int, separator: int, allowed: int) -> int:
    """Return where a quote closes, or 0 if that is not at the end of a cell."""
    quote, at = text[opening], opening + 1
    while at < len(text):
        if text[at] == quote:
            if not (allowed & _DOUBLED and text[at + 1] == quote):
                after = _skip_padding(text, at, 1, separator)
                return at if _ends_cell(text[after], separator) else 0
            at += 1
        elif allowed & _ESCAPED and text[at] == _BACKSLASH:
            at += 1
        if not allowed & _BREAKS and (text[at] == _FEED or text[at] == _RETURN):
            break
        at += 1
    return 0


@loop_helper
def _edit_escaped(text: Bytes, start: int, stop: int) -> None:
    # R's write.table escapes quotes and nothing else.
    for at in range(start, stop - 1):
        if text[at] == _BACKSLASH and text[at + 1] == _DOUBLE:
            text[at] = _DOUBLE


@loop_helper
def _edit_single_quoted(text: Bytes, start: int, stop: int) -> None:
    # One backslash that Weka would not write shows that all of them are text.
    at, has_escapes = start, True
    while at < stop and has_escapes:
        width = _escape_width(text, at)
        at, has_escapes = at + width, width > 0
    at = start
    while at < stop:
        width = _escape_width(text, at) if has_escapes else 1
        byte = text[at] if width == 1 else _MEANING_OF_BYTE[text[at + 1]]
        text[at] = _TWO_QUOTES if byte == _DOUBLE else byte
        _delete(text, at + 1, at + width)
        at += width


@loop_helper
def _escape_width(text: Bytes, at: int) -> int:
    """Return how many bytes stand for one inside single quotes, or 0 for a stray backslash."""
    if text[at] != _BACKSLASH:
        return 2 if text[at] == _SINGLE else 1
    if text[at + 1] != _U:
        return 2 if _MEANING_OF_BYTE[text[at + 1]] else 0
    for offset in range(len(_UNICODE_ESCAPE)):
        if text[at + offset] != _UNICODE_ESCAPE[offset]:
            return 0
    return len(_UNICODE_ESCAPE)
