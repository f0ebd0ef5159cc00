"""The picture of an experiment: a panel for each measure, and in it a band for each data set."""

from collections.abc import Sequence
from typing import Any

import numpy as np
lazy from matplotlib.axes import Axes
lazy from matplotlib.lines import Line2D

from pyweka_oner.errors import DataError
from pyweka_oner.experiments.comparison import Comparison
from pyweka_oner.plotting.canvas import legend_label, new_figure, plain

MOST_PANELS = 12
_PANELS_ACROSS = 3
_TALLEST = 100
# Okabe and Ito's colours suit colour-blind readers, and the shapes survive printing in grey.
_COLOURS = ("#000000", "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
_SHAPES = "so^DvPX<"


def check_panels(count: int) -> None:
    """Refuse more measures than a page can show."""
    if count > MOST_PANELS:
        raise DataError(f"a plot shows at most {MOST_PANELS} measures; name those that you want")


def plot_comparisons(comparisons: Sequence[Comparison], ax: Axes | None) -> Axes:
    """Draw each mean and deviation. A filled point differs significantly from the first learner."""
    first = comparisons[0]
    if ax is not None:
        _draw(first, ax)
        ax.legend(*_legend(first), loc="upper left", bbox_to_anchor=(1.01, 1), frameon=False)
        return ax
    check_panels(len(comparisons))
    across = min(len(comparisons), 2 if len(comparisons) == 4 else _PANELS_ACROSS)
    down = -(-len(comparisons) // across)
    bands = max(len(each.datasets) for each in comparisons)
    panel_height = 0.6 + bands * (0.16 + 0.1 * len(first.learners))
    handles, labels = _legend(first)
    width = 4 + 2.5 * across
    inches = [0.7 + 0.07 * len(label) for label in labels]
    columns = len(labels) if sum(inches) < width else max(int(width / max(inches)), 1)
    legend_height = 0.2 * -(-len(labels) // columns)
    figure = new_figure(width, min(0.5 + legend_height + down * panel_height, _TALLEST))
    for place, comparison in enumerate(comparisons):
        _draw(comparison, panel := figure.add_subplot(down, across, place + 1))
        if place % across and comparison.datasets == comparisons[place - 1].datasets:
            panel.tick_params(labelleft=False)
    figure.suptitle(f"Mean ± standard deviation over {first.design}", fontsize="medium")
    figure.legend(
        handles, labels, loc="outside lower center", ncols=columns, frameon=False, fontsize="small"
    )
    return figure.axes[0]


def _draw(comparison: Comparison, ax: Axes) -> None:
    datasets, learners = comparison.datasets, comparison.learners
    offsets = (np.arange(len(learners)) - (len(learners) - 1) / 2) / (len(learners) + 1)
    for index, (learner, offset) in enumerate(zip(learners, offsets, strict=True)):
        style = _style(index)
        for band, dataset in enumerate(datasets):
            if (cell := comparison.cells.get((dataset, learner))) and np.isfinite(cell.mean):
                fill = style["color"] if cell.mark else "white"
                ax.errorbar(cell.mean, band + offset, xerr=cell.std, mfc=fill, lw=1, **style)
    for band in range(0, len(datasets), 2):
        ax.axhspan(band - 0.5, band + 0.5, color="0.95", linewidth=0, zorder=0)
    ax.set_yticks(range(len(datasets)), list(map(plain, datasets)))
    ax.set_ylim(len(datasets) - 0.5, -0.5)
    ax.set_xlabel(comparison.name + "\n(lower is better)" * comparison.lower_is_better)
    ax.tick_params(axis="y", length=0)
    ax.grid(axis="x", color="0.85", linewidth=0.5)
    ax.set_axisbelow(True)
    ax.spines[["top", "right", "left"]].set_visible(False)


def _legend(comparison: Comparison) -> tuple[list[Any], list[str]]:
    labels = [legend_label(plain(learner, 60)) for learner in comparison.learners]
    handles = [Line2D([], [], lw=1, mfc="white", **_style(index)) for index in range(len(labels))]
    if len(labels) > 1:
        handles.append(Line2D([], [], linestyle="", marker="o", markersize=5, color="0.45"))
        labels.append(
            f"filled: differs from {plain(comparison.learners[0], 20)} at {comparison.alpha:g}"
        )
    return handles, labels


def _style(index: int) -> dict[str, Any]:
    colour, shape = _COLOURS[index % len(_COLOURS)], _SHAPES[index % len(_SHAPES)]
    return {"color": colour, "marker": shape, "markersize": 5}
