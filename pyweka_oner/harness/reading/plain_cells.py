"""The second reader's way from a column of text to numbers, dates or labels."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

import numpy as np

from pyweka_oner.arrays import Floats
from pyweka_oner.core.attribute import MISSING, Attribute
from pyweka_oner.core.columns import Column

Typed = tuple[Attribute, Column]

_NOT_AVAILABLE = re.compile(r"(?i)n/?a|n\.a\.|nan|nat|<na>|null|none|\\N|-+|\.|#[A-Z/0]+[!?]?")
_DATE_FIELDS = {"yyyy": "%Y", "MM": "%m", "dd": "%d", "HH": "%H", "mm": "%M", "ss": "%S"}


class NoOpinionError(Exception):
    """The second reader is too plain for this; the message says for what."""


class NotATableError(Exception):
    """The file is no table; the message says why."""


class Cells(NamedTuple):
    """A column of text, and the decimal marks that any cell of its file leaves no doubt of."""

    texts: Sequence[str]
    marks_shown: str

    def typed(self, name: str, kind: str | None, options: dict[str, Any]) -> Typed:
        """Read it as the ``kind`` that the user chose, or as numbers if it holds only those."""
        missing = {"", "?", *map(str, options.get("missing", ()))}
        known = [cell for cell in dict.fromkeys(self.texts) if cell.strip() not in missing]
        present = [cell for cell in known if not is_marker(cell)]
        if kind == "dates":
            instants = {cell: _instant(cell, options.get("date_format")) for cell in present}
            return Attribute(name, "date"), self._looked_up(instants)
        if kind == "nominal" or (kind is None and known and _are_grades(known, present)):
            return labelled(name, known, self.texts)
        if kind == "numeric":
            present = [cell for cell in known if re.search(r"\d|^\W*(?i:inf)", cell)]
        if (numbers := self._numbers(present, options.get("decimal"))) is not None:
            column = self._looked_up(numbers)
            column[np.isin(column, list(_as_numbers(list(missing), ".").values()))] = np.nan
            return Attribute(name), column
        if kind:
            raise NoOpinionError(f"the units in column {name!r}")
        return labelled(name, known, self.texts)

    def _numbers(self, cells: list[str], decimal: str | None) -> dict[str, float] | None:
        """Read all the cells with one decimal mark. A plain number stays what it is."""
        readings = {
            mark: values for mark in ".," if len(values := _as_numbers(cells, mark)) == len(cells)
        }
        if decimal in readings or not readings:
            return readings.get(decimal or "")
        if "." in readings and not any("," in cell for cell in cells):
            return readings["."]
        marks = [mark for mark in readings if len(readings) == 1 or mark == self.marks_shown]
        if not marks or (marks == [","] and self.marks_shown != ","):
            raise NoOpinionError("numbers that suit either decimal mark")
        with_commas = {cell.strip(): at for cell, at in readings[marks[0]].items() if "," in cell}
        if marks == [","] and len(set(with_commas.values())) < len(with_commas):
            raise NoOpinionError("commas that may join codes, as in 1,1 and 1,10")
        return readings[marks[0]]

    def _looked_up(self, values: dict[str, float]) -> Floats:
        return np.array([values.get(cell, np.nan) for cell in self.texts], np.float64)


def is_marker(cell: str) -> bool:
    """Tell whether a cell is one of the words that stand for a missing number."""
    return bool(_NOT_AVAILABLE.fullmatch(cell.strip()))


def _are_grades(known: list[str], present: list[str]) -> bool:
    """Markers alone are labels, and so is a leading None or dash among a few whole numbers."""
    few_whole = len(present) <= 20 and all(re.fullmatch(r"\s*-?\d+\s*", cell) for cell in present)
    return not present or (known[0].strip().lower() in ("none", "-") and few_whole)


def _as_numbers(cells: list[str], decimal: str) -> dict[str, float]:
    return {cell: value for cell in cells if (value := number(cell, decimal)) is not None}


def labelled(name: str, labels: Sequence[str], cells: Sequence[Any]) -> Typed:
    """Make a nominal column, in which any other cell is missing."""
    codes = {label: code for code, label in enumerate(labels)}
    column = np.array([codes.get(cell, MISSING) for cell in cells], np.intp)
    return Attribute(name, "nominal", tuple(labels)), column


def number(cell: str, decimal: str) -> float | None:
    """Read a number with this decimal mark and any grouping of thousands, if the cell is one."""
    cell = cell.strip().replace("\N{MINUS SIGN}", "-")
    mark, group = re.escape(decimal), "[ \u00a0\u202f'" + ("." if decimal == "," else ",") + "]"
    whole = rf"\d+|[1-9]\d{{0,2}}(?:{group}\d{{3}})+"
    digits = rf"(?:(?:{whole})(?:{mark}\d*)?|{mark}\d+)(?:e[+-]?\d+)?"
    if not re.fullmatch(rf"[+-]?(?:{digits}|inf|infinity)", cell, re.I | re.ASCII):
        return None
    return float(re.sub(group, "", cell).replace(",", "."))


def _instant(cell: str, pattern: str | None) -> float:
    try:
        if pattern is None:
            return milliseconds(datetime.fromisoformat(cell.strip()))
        fields = re.sub(r"'(.*?)'|([A-Za-z])\2*", lambda m: m[1] or _DATE_FIELDS[m[0]], pattern)
        return milliseconds(datetime.strptime(cell.strip(), fields))
    except KeyError, ValueError:
        raise NoOpinionError(f"the date {cell!r}") from None


def milliseconds(moment: datetime) -> float:
    """Count from 1970, taking a time without a zone to be on the machine's clock."""
    if moment.year < 1900:
        raise NoOpinionError("dates before 1900, where Java has another calendar")
    return moment.replace(microsecond=0).timestamp() * 1000 + moment.microsecond // 1000
