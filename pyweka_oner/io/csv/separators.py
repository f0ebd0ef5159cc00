"""Find the character that separates the cells of a CSV file."""

import re
from collections import Counter
from itertools import islice

from pyweka_oner.core.numerals import is_number
from pyweka_oner.errors import DataError

_FIRST_LINES = 50

_QUOTED = rb""" "(?<![^,;|\s"]") [^"]*" | '(?<![^,;|\s]') (?:[^'\\\r\n]|\\.)*' (?![^,;|\s]) """
# A line goes on while a cell in double quotes does.
_LINE = re.compile(rb"""(?: [^"'\r\n]+ | %s | ["'] )+""" % _QUOTED, re.VERBOSE)
_DECLARED = re.compile(rb'"?sep=([^\r\n])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)


def find_separator(content: bytes, given: str | None, header: bool) -> tuple[str, bytes]:
    """Return the separator, and the content without the ``sep=`` by which Excel declares one."""
    if declared := _DECLARED.match(content):
        given, content = given or declared[1].decode(), content[declared.end() :]
    separator = "\t" if given in (r"\t", "tab") else given
    if separator is None:
        return _deduce(content, header), content
    if len(separator) != 1 or not separator.isascii() or separator in "\"'\\\r\n\0":
        raise DataError(
            "separator= (--separator) must be one ASCII character that is not a quote, "
            f"backslash or line end, not {separator!r}"
        )
    return separator, content


def _deduce(content: bytes, header: bool) -> str:
    """Choose the character that splits the most lines into the same number of cells."""
    filled = (line[0] for line in _LINE.finditer(content) if line[0].strip())
    head = islice(filled, _FIRST_LINES)
    lines = [re.sub(_QUOTED, b'"', line, flags=re.VERBOSE).decode() for line in head]
    lines = [line for line in lines if not line.startswith("#")] or lines or [""]
    # Under a single name, commas in numbers are decimal marks.
    lone_name = header and not re.search(r"[,;\t|]", lines[0])
    if lone_name and any("," in line for line in lines) and all(map(is_number, lines[1:])):
        return ";"
    votes = {
        mark: max(Counter(line.count(mark) for line in lines if mark in line).values(), default=0)
        for mark in ",;\t|"
    }
    best, *others = (mark for mark in votes if votes[mark] == max(votes.values()))
    if votes[best] * 2 >= len(lines):
        # Where no header shows the columns, a bar in every row is taken for a list in a cell.
        if others and (header or others[0] != "|"):
            raise DataError(
                f"both {best!r} and {others[0]!r} could separate the cells; "
                "choose with separator= (--separator)"
            )
        return best
    if lines[0].startswith('" "'):  # R's write.table
        return " "
    rows = [line.split() for line in lines[1:] or [""]]
    if not votes[","] and all(len(words) > 1 and any(map(is_number, words)) for words in rows):
        raise DataError(
            'spaces may separate the cells; pass separator=" " (--separator " ") if they do, '
            'or "," for a single column'
        )
    return ","
