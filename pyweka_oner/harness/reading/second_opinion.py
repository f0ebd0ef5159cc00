"""Naive readers that share no parsing with the real ones, for when those disagree with Weka."""

import csv
import io
import re
from pathlib import Path

import numpy as np

from pyweka_oner.core.attribute import MISSING, Attribute, first_repeated
from pyweka_oner.core.columns import Column
from pyweka_oner.core.data import Dataset
from pyweka_oner.io.csv.numbers import is_unavailable
from pyweka_oner.io.files import read_bytes

QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_NUMBER = re.compile(r"\s*[+-]?(?:(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][+-]?\d+)?|inf|Inf|Infinity)\s*")


def is_bad_arff_row(path: Path, line_number: int, attribute_count: int) -> bool:
    """Tell whether a line has an unclosed quote, or more values than there are attributes."""
    lines = read_bytes(path).splitlines()
    if not 0 < line_number <= len(lines):
        return False
    line = re.sub(f"{QUOTED}|%.*", _mask, lines[line_number - 1].decode(errors="replace"))
    if "'" in line or '"' in line:
        return True
    if line.lstrip().startswith("@"):
        return False
    if line.lstrip().startswith("{"):  # A sparse row ends at its brace.
        line, attribute_count = line.partition("}")[2], 0
    values = re.findall(r"[^\s,]+", re.sub(r"\{[^{}]*\}[\s,]*$", "", line))
    return len(values) > attribute_count


def read_csv_plainly(path: Path, encoding: str) -> Dataset | None:
    """Read a file with Python's csv module; None unless it is a header above even rows."""
    text = read_bytes(path).decode(encoding, "replace").removeprefix("\ufeff")
    text = re.sub(r"\Asep=.\r?\n", "", text)
    separator = max(",;\t|", key=re.sub(r'"[^"]*"', "", text.partition("\n")[0]).count)
    try:
        parsed = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))
    except csv.Error:
        return None
    rows = [row for row in parsed if any(cell.strip() for cell in row)]
    if len({len(row) for row in rows}) != 1:
        return None
    named = [cells for cells in zip(*rows, strict=True) if cells[0] not in ("", "Unnamed: 0")]
    if not named or first_repeated([cells[0] for cells in named]) is not None:
        return None
    # Semicolons go with decimal commas, and so with points between the thousands.
    grouping = "." if separator == ";" and "," in text else ","
    attributes, columns = zip(*(_column(grouping, *cells) for cells in named), strict=True)
    return Dataset(attributes, columns)


def _mask(match: re.Match[str]) -> str:
    return "" if match[0].startswith("%") else " quoted "


def _is_grouped(cell: str, mark: str) -> bool:
    return bool(re.fullmatch(rf"\s*[+-]?[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})+(?:[.,]\d+)?\s*", cell))


def _column(grouping: str, name: str, *cells: str) -> tuple[Attribute, Column]:
    known = dict.fromkeys(cell for cell in cells if cell.strip() not in ("", "?"))
    bare = {
        cell: cell.replace(grouping, "") if _is_grouped(cell, grouping) else cell for cell in known
    }
    numbers = {
        cell: float(text.replace(",", "."))
        for cell, text in bare.items()
        if _NUMBER.fullmatch(text)
    }
    if all(cell in numbers or is_unavailable(cell) for cell in known):
        return Attribute(name), np.array([numbers.get(cell, np.nan) for cell in cells])
    attribute = Attribute(name, "nominal", tuple(known))
    return attribute, np.array([attribute.codes.get(cell, MISSING) for cell in cells], np.intp)
