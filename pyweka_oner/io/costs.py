"""Weka's cost matrices, as files and as one line of text."""

import warnings
from typing import Any

import numpy as np

from pyweka_oner.arrays import Floats
from pyweka_oner.errors import DataError, DataNotice
from pyweka_oner.io.files import FilePath, read_bytes
from pyweka_oner.java.numbers import java_double
from pyweka_oner.java.parsing import parse_double

type CostRows = tuple[tuple[float, ...], ...]


def parse_costs(text: str) -> CostRows:
    """Read a matrix written in one line, or raise ValueError.

    >>> parse_costs("[0 5; 1 0]")
    ((0.0, 5.0), (1.0, 0.0))
    """
    inside = text[text.index("[") + 1 : text.index("]")].strip()
    try:
        rows = [list(map(parse_double, row.split())) for row in inside.split(";") if row]
    except ValueError:
        raise DataError(
            f"costs must be numbers separated by spaces, not {text!r}; "
            "expressions are not supported"
        ) from None
    if any(len(row) < len(rows) for row in rows):
        message = f"as in Weka, costs that {text!r} leaves out are 1, or 0 on the diagonal"
        warnings.warn(message, DataNotice, 2)
    usual = (1 - np.eye(len(rows))).tolist()
    return square_costs([row + rest[len(row) :] for row, rest in zip(rows, usual, strict=True)])


def square_costs(costs: Any) -> CostRows:
    """Return the rows of a square matrix, given as numbers or as text, or raise ValueError."""
    if isinstance(costs, str):
        return parse_costs(costs)
    matrix = np.array(costs, np.float64)
    if matrix.shape != (len(matrix), len(matrix)) or not np.isfinite(matrix).all():
        raise ValueError
    return tuple(map(tuple, matrix.tolist()))


def costs_text(costs: CostRows) -> str:
    """Return ``CostMatrix.toMatlab``, which `parse_costs` reads."""
    return f"[{'; '.join(' '.join(map(java_double, row)) for row in costs)}]"


def read_costs(path: FilePath, class_count: int) -> Floats:
    """Read the dimensions and then the rows; or Weka's older lines of "actual predicted cost"."""
    lines = read_bytes(path).decode("utf-8-sig", "replace").splitlines()
    words = ((number, line.partition("%")[0].split()) for number, line in enumerate(lines, 1))
    rows = [(number, _numbers(path, number, row)) for number, row in words if row]
    if rows and len(rows[0][1]) == 3:
        return _listed_costs(path, rows, class_count)
    shape = [class_count, class_count]
    if not rows or rows[0][1] != shape or [len(row) for _, row in rows[1:]] != shape[:1] * shape[0]:
        raise DataError(
            f"{path}: for {class_count} classes, a cost matrix is the line "
            f"'{class_count} {class_count}' and then {class_count} rows of {class_count} numbers"
        )
    return np.array([row for _, row in rows[1:]])


def _listed_costs(path: FilePath, rows: list[tuple[int, list[float]]], class_count: int) -> Floats:
    costs = 1 - np.eye(class_count)
    classes = range(class_count)
    for number, row in rows:
        if len(row) != 3 or row[0] not in classes or row[1] not in classes or row[0] == row[1]:
            raise DataError(
                f"{path}, line {number}: expected two different classes, from 0 to "
                f"{class_count - 1}, and a cost; or start the file with its dimensions"
            )
        costs[int(row[0]), int(row[1])] = row[2]
    return costs


def _numbers(path: FilePath, line: int, words: list[str]) -> list[float]:
    try:
        return [float(word) for word in words]
    except ValueError:
        raise DataError(
            f"{path}, line {line}: costs must be numbers separated by spaces, not "
            f"{' '.join(words)[:60]!r}; expressions are not supported"
        ) from None
