"""Rewrite the quoting of spreadsheets, R and Weka as that of RFC 4180.

The parsers then see only well-formed quotes, on which they cannot disagree.
"""

import re

import numpy as np

from pyweka_oner.errors import DataError
from pyweka_oner.io.files import line_number
from pyweka_oner.java.quoting import ESCAPES

_BLOCK_BYTES = 1 << 18

_SINGLE = rb"'[^'\\\r\n]*(?:(?:''|\\[^\r\n])[^'\\\r\n]*)*'"
_DOUBLED = rb'"[^"]*(?:""[^"]*)*"'
_DOUBLED_IN_A_LINE = rb'"[^"\r\n]*(?:""[^"\r\n]*)*"'
_ESCAPED = rb'"[^"\\\r\n]*(?:\\[^\r\n][^"\\\r\n]*)*"'  # R's write.table
_MEANINGS = {escape.encode(): bytes([byte]) for byte, escape in ESCAPES.items()} | {b"''": b"'"}
_ESCAPE = re.compile(b"|".join(map(re.escape, _MEANINGS)))
# One byte for each of Weka's escapes, from those that UTF-8 never uses.
_STAND_INS = bytes(range(256 - len(ESCAPES), 256))
_TEXT = bytes(range(256)).translate(None, b"'\r\n" + _STAND_INS)


def with_standard_quotes(content: bytes, separator: bytes) -> bytes:
    r"""Return the content with every quoted cell in double quotes, and those inside doubled.

    >>> print(with_standard_quotes(rb"'it\'s',O'Brien", b",").decode())
    "it's",O'Brien
    """
    edges = separator + b"\r\n"
    well_formed = b'"' not in content or _pair_up(content, b'"', edges + b'"')
    # The usual files have one kind of quote, and need no visit to each cell.
    if b"'" not in content or not re.search(b"'(?<![^ %s]')" % re.escape(edges), content):
        if well_formed:
            return content
    elif (saved_by_weka := _from_single_quotes(content, edges)) is not None:
        return saved_by_weka
    # The first reading that reaches the end of the cell applies, so "C:\data\" is a path.
    doubles = [_DOUBLED] if well_formed else [_DOUBLED_IN_A_LINE, _ESCAPED, _DOUBLED]
    edge, padding = b"[%s]" % re.escape(edges), b"" if separator == b" " else b" *"
    cell = b'(?:%s)%s(?=%s)|"' % (b"|".join([_SINGLE, *doubles]), padding, edge)
    pieces = re.split(b"(%s%s(?:%s))" % (edge, padding, cell), b"\n%s\n" % content)
    quoted = pieces[1::2]
    standard = dict.fromkeys(quoted, b"")
    for piece in standard:
        if (text := piece[1:].strip(b" ")) == b'"':
            before = sum(map(len, pieces[: 2 * quoted.index(piece) + 1]))
            raise DataError(
                f"line {line_number(content, before)}: the quotes of a cell do not pair up; "
                'a quote inside a cell must be doubled, as in "O""Hara"'
            )
        standard[piece] = piece[:1] + _in_standard_quotes(text)
    pieces[1::2] = map(standard.__getitem__, quoted)
    return b"".join(pieces)[1:-1]


def _in_standard_quotes(cell: bytes) -> bytes:
    text = cell[1:-1]
    if cell.startswith(b'"'):
        is_standard = b'"' not in text.replace(b'""', b"")
        return cell if is_standard else b'"%s"' % text.replace(b'\\"', b'""')
    # One backslash that Weka would not write shows that all of them are text.
    if b"\\" not in _ESCAPE.sub(b"", text):
        text = _ESCAPE.sub(lambda escape: _MEANINGS[escape[0]], text)
    return b'"%s"' % text.replace(b'"', b'""')


def _from_single_quotes(content: bytes, edges: bytes) -> bytes | None:
    """Convert a file as Weka writes one, all at once. Return None for any other."""
    for escape, stand_in in zip(ESCAPES.values(), _STAND_INS, strict=True):
        if b"\\" in content:
            content = content.replace(escape.encode(), bytes([stand_in]))
    if b"\\" in content or b'"' in content or not _pair_up(content, b"'", edges):
        return None
    # Line ends belong outside the quotes, and escapes inside.
    marks = np.frombuffer(content.translate(None, _TEXT), np.uint8)
    is_quote = marks == ord("'")
    if not (is_quote | (np.logical_xor.accumulate(is_quote) == (marks >= _STAND_INS[0]))).all():
        return None
    content = content.replace(_STAND_INS[list(ESCAPES).index(ord('"'))].to_bytes(), b'""')
    return content.translate(bytes.maketrans(b"'" + _STAND_INS, b'"' + bytes(list(ESCAPES))))


def _pair_up(content: bytes, quote: bytes, neighbours: bytes) -> bool:
    """Tell whether quotes open and close in turn, with one of ``neighbours`` outside each."""
    padded, is_open = np.frombuffer(b"".join([b"\n", content, b"\n"]), np.uint8), 0
    for start in range(0, len(content), _BLOCK_BYTES):
        block = padded[start : start + _BLOCK_BYTES + 2]
        quotes = np.flatnonzero(block[1:-1] == ord(quote))
        before, after = block.take(quotes[is_open::2]), block[2:].take(quotes[1 - is_open :: 2])
        if (before.tobytes() + after.tobytes()).translate(None, neighbours):
            return False
        is_open ^= len(quotes) % 2
    return not is_open
