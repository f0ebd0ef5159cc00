"""The picture of a confusion matrix."""

from typing import Any

import numpy as np
lazy from matplotlib.axes import Axes

from pyweka_oner.evaluation.result import Evaluation
from pyweka_oner.java.numbers import rounded
from pyweka_oner.plotting.canvas import new_axes, plain

_MOST_CELL_NUMBERS = 26
_MOST_TICKS = 50


def plot_confusion(result: Evaluation, ax: Axes | None) -> Axes:
    """Shade each cell by its weight, and number the cells while they are few."""
    matrix, size = result.confusion_matrix, len(result.target.labels)
    labels = list(map(plain, result.target.labels))
    longest = max(map(len, labels))
    side = 3 + 0.3 * min(size, _MOST_CELL_NUMBERS) + 0.06 * longest
    ax = ax or new_axes(side + 1, side)
    most = matrix.max() or 1
    image = ax.imshow(matrix, cmap="Blues", vmin=0, vmax=most)
    ticks = range(0, size, -(-size // _MOST_TICKS))
    names = [labels[tick] for tick in ticks]
    slanted: dict[str, Any] = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"}
    ax.set_xticks(ticks, names, fontsize="small", **(slanted if longest * size > 30 else {}))
    ax.set_yticks(ticks, names, fontsize="small")
    ax.set(xlabel="predicted", ylabel="actual")
    ax.set_title(f"{result.title}: {rounded(result.percent_correct, 2)}% correct")
    if size > _MOST_CELL_NUMBERS:
        ax.figure.colorbar(image, ax=ax, label="rows", shrink=0.7)
        return ax
    borders = np.arange(1, size) - 0.5
    for draw in (ax.hlines, ax.vlines):
        draw(borders, -0.5, size - 0.5, color="0.85", linewidth=0.5)
    for (row, column), count in np.ndenumerate(matrix):
        if count or size <= 5:
            colour = "white" if count > 0.55 * most else "black"
            font = "medium" if size <= 10 else "x-small"
            ax.text(column, row, rounded(count, 2), ha="center", va="center", c=colour, size=font)
    return ax
