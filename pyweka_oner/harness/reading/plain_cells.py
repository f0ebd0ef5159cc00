"""The second reader's way from a column of text to numbers, dates or labels."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import Any

import numpy as np

from pyweka_oner.core.attribute import MISSING, Attribute
from pyweka_oner.core.columns import Column

_NOT_AVAILABLE = re.compile(r"(?i)n/?a|n\.a\.|nan|nat|<na>|null|none|\\N|-+|\.|#[A-Z/0]+[!?]?")
_DATE_FIELDS = {"yyyy": "%Y", "MM": "%m", "dd": "%d", "HH": "%H", "mm": "%M", "ss": "%S"}


class NoOpinionError(Exception):
    """The second reader is too plain for this; the message says for what."""


class NotATableError(Exception):
    """The file is no table; the message says why."""


def typed_column(
    name: Any, cells: Sequence[str], kind: str | None, options: dict[str, Any]
) -> tuple[Attribute, Column]:
    """Read a column as the ``kind`` that the user chose, or as numbers if it holds only those."""
    missing = {"", "?", *options.get("missing", ())}
    known = [cell for cell in dict.fromkeys(cells) if cell.strip() not in missing]
    if kind == "dates":
        pattern = options.get("date_format")
        instants = {cell: _instant(cell.strip(), pattern) for cell in known}
        return Attribute(name, "date", date_format=pattern), _looked_up(instants, cells)
    if kind != "nominal":
        present = [cell for cell in known if not _NOT_AVAILABLE.fullmatch(cell.strip())]
        if kind == "numeric":
            present = [cell for cell in known if re.search(r"\d|(?i:inf)", cell)]
        numbers = _numbers(present, options.get("decimal"))
        if numbers is not None and (present or not known or kind):
            return Attribute(name), _looked_up(numbers, cells)
        if kind:
            raise NoOpinionError(f"the units in column {name!r}")
    return labelled(name, known, cells)


def labelled(name: str, labels: Sequence[str], cells: Sequence[Any]) -> tuple[Attribute, Column]:
    """Make a nominal column, in which any other cell is missing."""
    codes = {label: code for code, label in enumerate(labels)}
    column = np.array([codes.get(cell, MISSING) for cell in cells], np.intp)
    return Attribute(name, "nominal", tuple(labels)), column


def number(cell: str, decimal: str) -> float | None:
    """Read a number with this decimal mark and any grouping of thousands, if the cell is one."""
    mark, group = re.escape(decimal), "[ \u00a0\u202f'" + ("." if decimal == "," else ",") + "]"
    whole = rf"\d+|[1-9]\d{{0,2}}(?:{group}\d{{3}})+"
    digits = rf"(?:(?:{whole})(?:{mark}\d*)?|{mark}\d+)(?:e[+-]?\d+)?"
    if not re.fullmatch(rf"[+-]?(?:{digits}|inf|infinity)", cell.strip(), re.I | re.ASCII):
        return None
    return float(re.sub(group, "", cell.strip()).replace(",", "."))


def _numbers(cells: list[str], decimal: str | None) -> dict[str, float] | None:
    """Read all the cells with one decimal mark; a point, if they are plain numbers."""
    readings = []
    for mark in decimal or ".,":
        values = {cell: value for cell in cells if (value := number(cell, mark)) is not None}
        if len(values) == len(cells):
            readings.append(values)
    if not any("," in cell for cell in cells):
        return readings[0] if readings else None
    if readings[1:] and readings[0] != readings[1]:
        raise NoOpinionError("numbers that suit either decimal mark")
    # Lists of codes, such as 1,1 and 1,10, would merge.
    return readings[0] if readings and (decimal or _distinct(readings[0])) else None


def _distinct(numbers: dict[str, float]) -> bool:
    with_commas = {cell.strip(): value for cell, value in numbers.items() if "," in cell}
    return len(set(with_commas.values())) == len(with_commas)


def _instant(cell: str, pattern: str | None) -> float:
    try:
        if pattern is None:
            return milliseconds(datetime.fromisoformat(cell))
        fields = re.sub(r"'(.*?)'|([A-Za-z])\2*", lambda m: m[1] or _DATE_FIELDS[m[0]], pattern)
        return milliseconds(datetime.strptime(cell, fields))
    except (KeyError, ValueError):
        raise NoOpinionError(f"the date {cell!r}") from None


def milliseconds(moment: datetime) -> float:
    """Count from 1970, taking a time without a zone to be on the machine's clock."""
    if moment.year < 1900:
        raise NoOpinionError("dates before 1900, where Java has another calendar")
    return moment.replace(microsecond=0).timestamp() * 1000 + moment.microsecond // 1000


def _looked_up(values: dict[str, float], cells: Sequence[str]) -> Column:
    return np.array([values.get(cell, np.nan) for cell in cells], np.float64)
