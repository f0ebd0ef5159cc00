"""The confusion matrix, the cost matrix and the margins, as Weka prints them."""

import math
from collections.abc import Sequence

import numpy as np

from pyweka_oner.arrays import Floats
from pyweka_oner.java.arithmetic import divide
from pyweka_oner.java.numbers import aligned


def matrix_text(matrix: Floats, labels: Sequence[str]) -> str:
    """Return the table of ``Evaluation.toMatrixString``."""
    values, places = np.unique(matrix, return_inverse=True)
    sizes = np.where(values < 0, -10 * values, values)
    # Only a fraction just above a whole number brings decimals: 2.25 does, 2.75 does not.
    decimals = _decimals_for(sizes - np.rint(sizes))
    digits = _digits_for(sizes.max(), 3 if decimals else 0)
    width = 1 + max(digits, int(math.log(len(labels)) / math.log(26)))
    cells = np.array([f" {aligned(value, width, decimals)}" for value in values], dtype=object)
    names = [_letters(index).rjust(width) for index in range(len(labels))]
    # Beside decimals, a heading stands over the units and loses what does not fit there.
    heading = "".join(f" {name[3:]}   " if decimals else f" {name}" for name in names)
    lines = (
        f"{''.join(row.tolist())} | {name} = {label}\n"
        for row, name, label in zip(cells[places.reshape(matrix.shape)], names, labels, strict=True)
    )
    return f"=== Confusion Matrix ===\n\n{heading}   <-- classified as\n{''.join(lines)}"


def cost_matrix_text(costs: Floats, title: str = "=== Evaluation Cost Matrix ===\n") -> str:
    """Return the table of ``CostMatrix.toString``, under a ``title``."""
    sizes = np.where(costs < 0, -11 * costs, costs)
    decimals = _decimals_for(np.abs(sizes - np.rint(sizes)))
    width = _digits_for(sizes.max(), 4 if decimals else 1)
    rows = ("".join(f" {aligned(cost, width, decimals)}" for cost in row) for row in costs)
    return f"{title}\n" + "".join(f"{row}\n" for row in rows)


def margins_text(margins: Sequence[tuple[float, float]], total: float) -> str:
    """Return the table of ``Evaluation.toCumulativeMarginDistributionString``."""
    return "".join(
        f"{aligned(margin, 7, 3)} {aligned(divide(weight * 100, total) if weight else 0, 7, 3)}\n"
        for margin, weight in margins
    )


def _decimals_for(fractions: Floats) -> int:
    with np.errstate(all="ignore"):
        return 2 if (np.log(fractions) / math.log(10) >= -2).any() else 0


def _digits_for(largest: float, extra: int) -> int:
    # The truncated logarithm of 1000 is 2, so that number overflows its column.
    return int(math.log(largest) / math.log(10) + extra) if 0 < largest < math.inf else 0


def _letters(index: int) -> str:
    """Name a class as a spreadsheet names a column: a to z, then aa."""
    before, last = divmod(index, 26)
    return (_letters(before - 1) if before else "") + chr(ord("a") + last)
