"""Split ARFF text into lines and tokens, as Weka's ``StreamTokenizer`` does.

A token is a run of UTF-8 bytes, quotes included. It is decoded only when it is used, so
comments may be in any encoding.
"""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from pyweka_oner.fastpaths import is_large

OPEN, CLOSE, MISSING_MARK = b"{", b"}", b"?"

# A quote that is never closed runs to the end of the line; `text_of` refuses it.
_QUOTED = rb"""'[^'\\\r\n]*(?:\\.[^'\\\r\n]*)*'?|"[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"?"""
_WORD = rb"""[^\0- ,%'"{}]+"""
_TOKEN = re.compile(_WORD + rb"|[{}]|" + _QUOTED, re.DOTALL)
_LINE = re.compile(rb"""((?:[^'"%\r\n]+|""" + _QUOTED + rb")*)[^\r\n]*[\r\n]*", re.DOTALL)
# Most small files need neither of these, so they are compiled when they are used.
_ALIKE = rb"([ \t]*%s[ \t]+)%s([ \t][^\\\r\n]*[\r\n]+)((?:\1%s\2)+)" % (_WORD, _WORD, _WORD)
_ESCAPE = r"(?s)\\([0-3][0-7]{0,2}|[4-7][0-7]?|.)"
_HEADER_BYTES_FOR_RUNS = 1000
_CONTROLS = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))

ENCODING_ADVICE = (
    "name the file's encoding with encoding= in Python or --encoding on the command line, "
    "such as cp1252 or utf-16"
)


class Block:
    """Whole lines, which start at this ``offset`` in their file."""

    def __init__(self, content: bytes, offset: int) -> None:
        self.content, self.offset = content, offset

    def after(self, length: int) -> Block:
        """Return the block without its first bytes."""
        return Block(self.content[length:], self.offset + length)


class LineError(Exception):
    """A fault in the line that holds this ``offset`` in its file."""

    def __init__(self, cause: object, offset: int) -> None:
        super().__init__(cause)
        self.offset = offset


def whole_lines(pieces: Iterable[bytes]) -> Iterator[Block]:
    """Cut a file, which arrives in pieces, at the last line end of each."""
    parts: list[bytes | memoryview] = []
    offset = 0
    for piece in pieces:
        last = max(piece.rfind(b"\n"), piece.rfind(b"\r"))
        # A backslash can carry quoted text over a line end, and declarations are read in runs.
        goes_on = last < 1 or piece[last - 1] == ord("\\")
        if goes_on or piece[last + 1 : last + 11].lower() == b"@attribute":
            parts.append(piece)
        else:
            content = b"".join([*parts, memoryview(piece)[: last + 1]])
            yield Block(content, offset)
            parts, offset = [piece[last + 1 :]], offset + len(content)
    if content := b"".join(parts):
        yield Block(content, offset)


class Lines:
    """The tokens of each line that has any."""

    def __init__(self, blocks: Iterable[Block]) -> None:
        self._blocks = iter(blocks)
        # The current line's block, its start there, and where to look for the next.
        self._block, self._start, self._next = Block(b"", 0), 0, 0

    def __iter__(self) -> Iterator[list[bytes]]:
        for block in self._blocks:
            has_mark = block.offset == 0 and block.content.startswith(codecs.BOM_UTF8)
            self._next = len(codecs.BOM_UTF8) if has_mark else 0
            while (line := _LINE.match(block.content, self._next)) and line[0]:
                start, self._next = line.span()
                if tokens := _TOKEN.findall(line[1]):
                    self._block, self._start = block, start
                    yield tokens

    @property
    def offset(self) -> int:
        """The place of the current line in its file."""
        return self._block.offset + self._start

    def alike(self) -> tuple[list[str], int]:
        """Find the next lines that differ from this one only in their second word.

        Return those words and where the lines end, or raise UnicodeDecodeError.
        """
        if not is_large(self._next, _HEADER_BYTES_FOR_RUNS):
            return [], 0
        if not (run := re.compile(_ALIKE).match(self._block.content, self._start)):
            return [], 0
        before, after, lines = run.groups()
        words = lines[len(before) : -len(after)].replace(after + before, b" ")
        return words.decode().split(" "), run.end()

    def skip_to(self, position: int) -> None:
        """Go on from the start of a later line. Until then, a fault is in the line before it."""
        self._start += len(self._block.content[self._start : position].rstrip(b"\r\n"))
        self._next = position

    def rest(self) -> Iterator[Block]:
        """Return all that follows the current line's first token: a row may follow ``@data``."""
        first = next(_TOKEN.finditer(self._block.content, self._start))
        return chain([self._block.after(first.end())], self._blocks)

    def error(self, cause: object) -> LineError:
        """Return an error in the current line."""
        return LineError(cause, self.offset)


def text_of(token: bytes) -> str:
    """Return the text that a word or a quoted token stands for, or raise ValueError."""
    try:
        text = token.decode()
    except UnicodeDecodeError:
        raise ValueError(f"cannot decode {shown(token)}; {ENCODING_ADVICE}") from None
    if text[0] not in "'\"{}":
        return text
    if token in (OPEN, CLOSE):
        raise ValueError(f"unexpected {text!r}; text that contains braces needs quotes")
    inside = text[1:-1]
    ends_with_escape = (len(inside) - len(inside.rstrip("\\"))) % 2
    if len(text) > 1 and text[-1] == text[0] and not ends_with_escape:
        return unescaped(inside)
    raise ValueError(
        f"the quote that starts {shown(token)} is not closed; write O'Brien as \"O'Brien\""
    )


def unescaped(text: str) -> str:
    """Return what the text between two quotes stands for."""
    return re.sub(_ESCAPE, _character, text) if "\\" in text else text


def shown(token: bytes) -> str:
    """Show a token in a message, shortened."""
    return repr(token[:60].decode(errors="replace") + "..." * (len(token) > 60))


def _character(match: re.Match[str]) -> str:
    escape = match[1]
    return chr(int(escape, 8)) if escape[0] in "01234567" else _CONTROLS.get(escape, escape)
