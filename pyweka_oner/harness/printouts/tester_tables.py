"""Take apart the plain-text table of the Experimenter's Analyse tab, or of PairedTTester."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from pyweka_oner.harness.printouts.lines import Line, with_points
from pyweka_oner.harness.printouts.names import has_number

_FACT = re.compile(r"(Tester|Analysing|Datasets|Resultsets|Confidence|Sorted by|Date): ?(.*)")
_KEY = re.compile(r"\((\d+)\) (\S+) ?(?:'(.*)'|(-\D\S*))?(?: ?-?[\d.E]+)?")
_ROW = re.compile(r"(.+?) ?\( ?(\d+)\) ?([^|]*)\|(.*)")
_FIGURE = r"-?\d+(?:[.,]\d+)?|NaN|Inf"
_CELL = re.compile(rf" ?({_FIGURE})(?: ?\( ?({_FIGURE})\))? ?([v*]?)")


class PrintedCell(NamedTuple):
    """A mean, and any standard deviation and mark, as text."""

    mean: str
    std: str
    mark: str


class Row(NamedTuple):
    """One data set: how many tests its means rest on, and a cell for each column."""

    line: Line
    dataset: str
    size: int
    cells: list[PrintedCell]


@dataclass
class Table:
    """``columns`` are the numbers of the learners, base first; ``key`` has their commands."""

    start: int
    facts: dict[str, str] = field(default_factory=dict)
    columns: list[str] = field(default_factory=list)
    key: dict[str, tuple[str, str]] = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)
    tallies: list[str] = field(default_factory=list)
    unread: list[Line] = field(default_factory=list)


def take_tables(lines: list[Line]) -> tuple[list[Table], list[Line]]:
    """Return the tables, and the lines outside them."""
    tables: list[Table] = []
    others: list[Line] = []
    is_inside = False
    for index, line in enumerate(lines):
        if line.kind == "tester":
            if not is_inside or tables[-1].columns or line.text.startswith("Tester"):
                tables.append(Table(line.number))
            is_inside = True
        elif line.kind or (is_inside and _has_ended(tables[-1], lines[index - 1], line)):
            is_inside = False
        if is_inside and not line.is_prose:
            _add(line, tables[-1])
        else:
            others.append(line)
    return tables, others


def _has_ended(table: Table, previous: Line, line: Line) -> bool:
    """A table ends with its key, which the command line also prints above the rows."""
    return bool(table.rows and _KEY.fullmatch(previous.text) and not _KEY.fullmatch(line.text))


def _add(line: Line, table: Table) -> None:
    if fact := _FACT.fullmatch(line.text):
        table.facts[fact[1]] = fact[2]
    elif line.kind == "tester":
        table.columns = re.findall(r"\((\d+)\)", line.text)
    elif line.text.startswith("(v/ /*)"):
        table.tallies = line.text.replace("|", " ").split()[2:]
    elif key := _KEY.fullmatch(line.text):
        command = key[2], re.sub(r"\\(.)", r"\1", key[3] or key[4] or "")
        if table.key.setdefault(key[1], command) != command:
            table.unread.append(line)
    elif row := _row(line, len(table.columns)):
        table.rows.append(row)
    elif has_number(line):
        table.unread.append(line)


def _row(line: Line, width: int) -> Row | None:
    if not (match := _ROW.fullmatch(line.text)):
        return None
    text = with_points(f"{match[3].strip()} {match[4].strip()}")
    cells = list(map(PrintedCell._make, _CELL.findall(text)))
    is_whole = len(cells) == width and not _CELL.sub("", text).strip()
    return Row(line, match[1], int(match[2]), cells) if is_whole else None
