"""Split and join the words of a Weka command, in which one argument may hold another command."""

import re
from collections.abc import Iterable
from itertools import takewhile

from pyweka_oner.errors import DataError
from pyweka_oner.java.quoting import ESCAPES

_WORD = r'(?s)"((?:[^"\\]|\\.)*)"|(\S+)'
_UNESCAPES = {escape: chr(code) for code, escape in ESCAPES.items()}
_ESCAPE = "|".join(map(re.escape, _UNESCAPES))


def split_options(text: str) -> list[str]:
    r"""Split as ``Utils.splitOptions`` does: only a double quote at a word's start groups words.

    >>> split_options(r'-F "Remove -R \"1\"" -S 1')
    ['-F', 'Remove -R "1"', '-S', '1']
    """
    words = []
    for quoted, bare in re.findall(_WORD, text):
        if bare.startswith('"'):
            raise DataError(f"a quote is not closed in {text!r}")
        words.append(bare or re.sub(_ESCAPE, lambda escape: _UNESCAPES[escape[0]], quoted))
    return words


def join_options(words: Iterable[str]) -> str:
    """Join as ``Utils.joinOptions`` does, which leaves out empty words."""
    return " ".join(
        f'"{word.translate(ESCAPES)}"' if re.search(r"""[\s"']""", word) else word
        for word in words
        if word
    )


def without_flags(flags: Iterable[str], words: list[str]) -> list[str]:
    """Remove these flags and their values from a scheme's own words, which end at ``--``."""
    for flag in flags:
        if flag in takewhile(lambda word: word != "--", words):
            position = words.index(flag)
            words = words[:position] + words[position + 2 :]
    return words
