"""Visit each quoted cell of a file, decide how it is quoted, and write it in double quotes."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.errors import DataError
from pyweka_oner.fastpaths import compiled_when_large, loop_helper
from pyweka_oner.io.files import line_number

Bytes: TypeAlias = NDArray[np.uint8]

_FEED, _RETURN, _SPACE, _SINGLE, _DOUBLE, _BACKSLASH = b"\n\r '\"\\"
# What follows a backslash in the output of Utils.quote, and what it stands for.
_MEANINGS = dict(zip(b"tnr\\'\"%u", b"\t\n\r\\'\"%\x1e", strict=True))
_MEANING_OF_BYTE = tuple(_MEANINGS.get(byte, 0) for byte in range(128))
_U, _UNICODE_ESCAPE = ord("u"), tuple(rb"\u001E")


def requote(content: bytes, separator: bytes, *, double_quotes_are_standard: bool) -> bytes:
    """Rewrite the cells in either kind of quotes. A quote inside an unquoted cell is text."""
    text = np.frombuffer(content + b"\n", np.uint8)
    rewritten = np.empty(len(text) + content.count(b'"'), np.uint8)
    stop, size = _requote.for_steps(len(text))(
        text, ord(separator), not double_quotes_are_standard, rewritten
    )
    if stop < len(text):
        raise DataError(
            f"line {line_number(content, stop)}: a quote opens a cell but none closes it; "
            'inside a quoted cell, write a quote as ""'
        )
    return rewritten[: size - 1].tobytes()


@compiled_when_large
def _requote(text: Bytes, separator: int, may_escape: bool, out: Bytes) -> tuple[int, int]:
    """Return how much was read and written, which is all unless a double quote stays open."""
    at = size = 0
    while at < len(text):
        opening = _after_padding(text, at, separator)
        quote, closing, escaped = text[opening], 0, False
        # The first reading that reaches the end of the cell applies, so "C:\data\" is a path.
        if quote == _DOUBLE:
            closing = _closing(text, opening, separator, True, False, False)
            if not closing and may_escape:
                closing = _closing(text, opening, separator, False, True, False)
                escaped = closing > 0
            closing = closing or _closing(text, opening, separator, True, False, True)
            if not closing:
                return at, size
        elif quote == _SINGLE:
            closing = _closing(text, opening, separator, True, True, False)
        if closing:
            out[size] = _DOUBLE
            if quote == _SINGLE:
                size = _write_single_quoted(text, opening + 1, closing, out, size + 1)
            else:
                size = _write_double_quoted(text, opening + 1, closing, escaped, out, size + 1)
            out[size] = _DOUBLE
            at, size = _after_padding(text, closing + 1, separator), size + 1
        while True:
            out[size] = byte = text[at]
            at, size = at + 1, size + 1
            if _ends_cell(byte, separator):
                break
    return at, size


@loop_helper
def _ends_cell(byte: int, separator: int) -> bool:
    return (byte == separator) | (byte == _FEED) | (byte == _RETURN)


@loop_helper
def _after_padding(text: Bytes, at: int, separator: int) -> int:
    while text[at] == _SPACE and separator != _SPACE:
        at += 1
    return at


@loop_helper
def _closing(
    text: Bytes, opening: int, separator: int, doubling: bool, escaping: bool, breaking: bool
) -> int:
    """Return where a quote closes, or 0 if that is not at the end of a cell.

    The cell may hold quotes by ``doubling`` or by ``escaping`` them, and be ``breaking`` lines.
    """
    quote, at = text[opening], opening + 1
    while at < len(text):
        if text[at] == quote:
            if not (doubling and text[at + 1] == quote):
                after = _after_padding(text, at + 1, separator)
                return at if _ends_cell(text[after], separator) else 0
            at += 1
        elif escaping and text[at] == _BACKSLASH:
            at += 1
        if not breaking and (text[at] == _FEED or text[at] == _RETURN):
            break
        at += 1
    return 0


@loop_helper
def _write_double_quoted(
    text: Bytes, start: int, stop: int, escaped: bool, out: Bytes, size: int
) -> int:
    for at in range(start, stop):
        # R's write.table escapes quotes and nothing else.
        is_escape = escaped and text[at] == _BACKSLASH and text[at + 1] == _DOUBLE and at + 1 < stop
        out[size + at - start] = _DOUBLE if is_escape else text[at]
    return size + stop - start


@loop_helper
def _write_single_quoted(text: Bytes, start: int, stop: int, out: Bytes, size: int) -> int:
    # One backslash that Weka would not write shows that all of them are text.
    at, has_escapes = start, True
    while at < stop and has_escapes:
        width = _escape_width(text, at)
        at, has_escapes = at + width, width > 0
    at = start
    while at < stop:
        width = _escape_width(text, at) if has_escapes else 1
        out[size] = byte = text[at] if width == 1 else _MEANING_OF_BYTE[text[at + 1]]
        if byte == _DOUBLE:
            size += 1
            out[size] = byte
        at, size = at + width, size + 1
    return size


@loop_helper
def _escape_width(text: Bytes, at: int) -> int:
    """Return how many bytes stand for one inside single quotes, or 0 for a stray backslash."""
    if text[at] != _BACKSLASH:
        return 2 if text[at] == _SINGLE else 1
    if text[at + 1] != _U:
        return 2 if text[at + 1] < len(_MEANING_OF_BYTE) and _MEANING_OF_BYTE[text[at + 1]] else 0
    for offset in range(len(_UNICODE_ESCAPE)):
        if text[at + offset] != _UNICODE_ESCAPE[offset]:
            return 0
    return len(_UNICODE_ESCAPE)
