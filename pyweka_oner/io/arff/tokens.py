"""Split ARFF text into lines and tokens, as Weka's ``StreamTokenizer`` does.

A token is a run of UTF-8 bytes, quotes included. It is decoded only when it is used, so
comments may be in any encoding.
"""

import re
from collections.abc import Iterator

from pyweka_oner.errors import DataError
from pyweka_oner.io.files import line_number

OPEN, CLOSE, MISSING_MARK = b"{", b"}", b"?"

# A quote that is never closed runs to the end of the line; `text_of` refuses it.
_QUOTED = rb"""'[^'\\\r\n]*(?:\\.[^'\\\r\n]*)*'?|"[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"?"""
_WORD = rb"""[^\0- ,%'"{}]+"""
_TOKEN = re.compile(_WORD + rb"|[{}]|" + _QUOTED, re.DOTALL)
_ALIKE = re.compile(
    rb"([ \t]*%s[ \t]+)%s([ \t][^\\\r\n]*[\r\n]+)((?:\1%s\2)+)" % (_WORD, _WORD, _WORD)
)
_LINE = re.compile(rb"""((?:[^'"%\r\n]+|""" + _QUOTED + rb")*)[^\r\n]*[\r\n]*", re.DOTALL)
_CLOSED = re.compile(r"""(['"])((?:(?!\1)[^\\]|\\.)*)\1""", re.DOTALL)
_ESCAPE = re.compile(r"\\([0-3][0-7]{0,2}|[4-7][0-7]?|.)", re.DOTALL)
_CONTROLS = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))

ENCODING_ADVICE = (
    "name the file's encoding with encoding= in Python or --encoding on the command line, "
    "such as cp1252 or utf-16"
)


class Lines:
    """The tokens of each line that has any, from one stretch of a file."""

    def __init__(self, content: bytes, source: str, start: int, end: int) -> None:
        self._content, self._source, self._end = content, source, end
        self._matches = _LINE.finditer(content, start, end)
        self._line_start = start

    def __iter__(self) -> Iterator[list[bytes]]:
        while match := next(self._matches, None):
            if tokens := _TOKEN.findall(match[1]):
                self._line_start = match.start()
                yield tokens

    def alike(self) -> tuple[list[bytes], int]:
        """Find the next lines that differ from this one only in their second word.

        Return those words, and where the lines end.
        """
        if not (run := _ALIKE.match(self._content, self._line_start, self._end)):
            return [], 0
        before, after, lines = run.groups()
        return lines[len(before) : -len(after)].split(after + before), run.end()

    def skip_to(self, position: int) -> None:
        """Go on from the start of a later line."""
        self._matches = _LINE.finditer(self._content, position, self._end)

    def after_first_token(self) -> int:
        """Return where the current line's first token ends: a row may follow ``@data``."""
        return next(_TOKEN.finditer(self._content, self._line_start)).end()

    def error(self, cause: object) -> DataError:
        """Return an error that names the file and the current line."""
        line = line_number(self._content, self._line_start)
        return DataError(f"{self._source}, line {line}: {cause}")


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
    if "\\" not in text:
        if len(text) > 1 and text[-1] == text[0]:
            return text[1:-1]
    elif match := _CLOSED.fullmatch(text):
        return _ESCAPE.sub(_unescaped, match[2])
    raise ValueError(
        f"the quote that starts {shown(token)} is not closed; write O'Brien as \"O'Brien\""
    )


def shown(token: bytes) -> str:
    """Show a token in a message, shortened."""
    return repr(token[:60].decode(errors="replace") + "..." * (len(token) > 60))


def _unescaped(match: re.Match[str]) -> str:
    escape = match[1]
    return chr(int(escape, 8)) if escape[0] in "01234567" else _CONTROLS.get(escape, escape)
