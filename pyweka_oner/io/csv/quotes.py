"""Rewrite the quoting of spreadsheets, R and Weka as that of RFC 4180.

The parsers then see only well-formed quotes, on which they cannot disagree.
"""

import re

import numpy as np

from pyweka_oner.io.csv.requoting import requote

_BLOCK_BYTES = 1 << 18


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
    elif b'"' not in content and b"\\" not in content and _pair_up(content, b"'", edges):
        return content.replace(b"'", b'"')
    return requote(content, separator, double_quotes_are_standard=well_formed)


def _pair_up(content: bytes, quote: bytes, neighbours: bytes) -> bool:
    """Tell whether quotes open and close in turn, with one of ``neighbours`` outside each."""
    allowed = np.zeros(256, bool)
    allowed[list(neighbours)] = True
    is_open = 0
    for start in range(0, len(content), _BLOCK_BYTES):
        end = start + _BLOCK_BYTES
        before, after = content[start - 1 : start] or b"\n", content[end : end + 1] or b"\n"
        padded = np.frombuffer(before + content[start:end] + after, np.uint8)
        block = padded[1:-1]
        quotes = np.flatnonzero(block == ord(quote))
        outside = padded.take(quotes[is_open::2]), padded[2:].take(quotes[1 - is_open :: 2])
        if not all(allowed.take(characters).all() for characters in outside):
            return False
        if quote == b"'":  # Only double quotes may hold a line break.
            line_ends = np.flatnonzero((block == ord("\n")) | (block == ord("\r")))
            if (np.searchsorted(quotes, line_ends) % 2 != is_open).any():
                return False
        is_open ^= len(quotes) % 2
    return not is_open
