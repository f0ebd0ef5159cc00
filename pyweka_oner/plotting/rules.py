"""The picture of a rule: the classes along its attribute."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
lazy from matplotlib.axes import Axes
lazy from matplotlib.dates import ConciseDateFormatter
lazy from matplotlib.patches import Patch

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.matching import match_column
from pyweka_oner.core.rule import Rule
from pyweka_oner.errors import DataError, import_extra
from pyweka_oner.io.sources import Source, new_data
from pyweka_oner.java.calendar import DAY, epoch_to_local
from pyweka_oner.plotting.canvas import legend_label, new_axes, plain
from pyweka_oner.schemes.oner.model import OneRModel

_BINS = 60
_MOST_BARS = 30
_MOST_COLOURS = 20
_MOST_CUT_LINES = 25


def plot_rule(model: OneRModel, rule: Rule, data: Source, ax: Axes | None) -> Axes:
    """Draw the classes of these rows along the rule's attribute."""
    data = new_data(data, [model.attribute, model.target], model.header)
    attribute, values = match_column(data, model.attribute)
    target, classes = match_column(data, model.target)
    values, classes = values[classes >= 0], classes[classes >= 0]
    if not len(classes):
        raise DataError(f"there is nothing to draw: no row has a value for {target.name!r}")
    palette = _palette(target, classes, rule)
    draw = _plot_labels if attribute.kind == "nominal" else _plot_numbers
    ax = draw(rule, attribute, values, palette, ax)
    ax.set_title(f"OneR: {model.correct}/{model.total} training rows correct")
    _add_legend(ax, palette)
    return ax


class _Palette(NamedTuple):
    """Classes in groups of one colour: each has its own, unless there are too many."""

    target: Attribute
    group_of_class: Integers
    group_of_row: Integers
    names: list[str]
    colours: list[Any]

    def tally(self, places: Integers, place_count: int) -> Integers:
        """Count the rows of each group (first axis) in each place."""
        cells = self.group_of_row * place_count + places
        return np.bincount(cells, minlength=len(self.names) * place_count).reshape(-1, place_count)


def _palette(target: Attribute, classes: Integers, rule: Rule) -> _Palette:
    colormap = import_extra("matplotlib", extra="plot").colormaps["tab20"]
    colours = [*colormap.colors[::2], *colormap.colors[1::2]]
    counts = np.bincount(classes, minlength=len(target.labels))
    shown = np.union1d(np.flatnonzero(counts), rule.branch_classes)
    others = len(shown) - _MOST_COLOURS + 1
    if others > 1:
        shown = np.sort(shown[np.argsort(-counts[shown], kind="stable")[: _MOST_COLOURS - 1]])
        colours[-1] = "black"
    groups = np.full(len(target.labels), len(shown))
    groups[shown] = np.arange(len(shown))
    names = [plain(target.labels[code]) for code in shown] + [f"{others} others"] * (others > 1)
    return _Palette(target, groups, groups[classes], names, colours[: len(names)])


def _add_legend(ax: Axes, palette: _Palette) -> None:
    ax.legend(
        [Patch(color=colour) for colour in palette.colours],
        list(map(legend_label, palette.names)),
        title=plain(palette.target.name),
        loc="upper left",
        bbox_to_anchor=(1.01, 1),
        fontsize="small",
        frameon=False,
    )


def _plot_labels(
    rule: Rule, attribute: Attribute, codes: Integers, palette: _Palette, ax: Axes | None
) -> Axes:
    """Draw a bar for each label, named with the class that the rule gives it."""
    labels = [*attribute.labels, "?"]
    counts = palette.tally(codes.astype(np.intp) % len(labels), len(labels))
    bars = np.arange(len(labels) - (rule.missing_class is None and not counts[:, -1].any()))
    name = plain(attribute.name)
    if len(bars) > _MOST_BARS:
        name += f" (the {_MOST_BARS} commonest of {len(bars):,})"
        bars = np.sort(np.argsort(-counts.sum(axis=0), kind="stable")[:_MOST_BARS])
    ax = ax or new_axes(10, max(3, 1.4 + 0.22 * max(len(bars), len(palette.names))))
    counts, places = counts[:, bars], np.arange(len(bars))
    for widths, ends, colour in zip(counts, counts.cumsum(axis=0), palette.colours, strict=True):
        some = widths > 0
        ax.barh(places[some], widths[some], left=(ends - widths)[some], color=colour)
    predicted = rule.classify(np.where(bars == len(labels) - 1, -1, bars))
    ticks = [
        f"{plain(labels[bar])} → {plain(palette.target.labels[code])}"
        for bar, code in zip(bars, predicted, strict=True)
    ]
    ax.set_yticks(places, ticks, fontsize="small")
    ax.set(xlabel="rows", ylabel=name, ylim=(len(bars) - 0.4, -0.6))
    ax.set_xlim(0, 1.03 * counts.sum(axis=0).max())
    ax.locator_params(axis="x", integer=True)
    return ax


def _plot_numbers(
    rule: Rule, attribute: Attribute, values: NDArray[Any], palette: _Palette, ax: Axes | None
) -> Axes:
    """Draw a stacked histogram, the cuts, and above them a band of the predicted classes."""
    ax = ax or new_axes(10, max(4.5, 1.2 + 0.21 * len(palette.names)))
    missing, cuts = attribute.is_missing(values), rule.cuts
    if attribute.kind == "date":  # Matplotlib counts days.
        values, cuts = epoch_to_local(values) / DAY, epoch_to_local(cuts) / DAY
    edges = _bin_edges(values[~missing], cuts)
    low, high = edges[0], edges[-1]
    places = edges[1:-1].searchsorted(values, side="right")
    cuts = cuts.clip(low, high)
    band_edges, band = np.array([low, *cuts, high]), rule.classes
    if missing.any():  # After a gap comes a bar for them.
        extra = high + (high - low) * np.array([0.05, 0.08])
        edges, band_edges = np.append(edges, extra), np.append(band_edges, extra)
        places[missing], band = len(edges) - 2, np.append(band, [-1, rule.missing_class or 0])
        ax.axvspan(extra[0] - np.ptp(extra) / 2, extra[1], color="0.92", linewidth=0, zorder=0)
        ax.text(extra.mean(), 0.9, "?", ha="center", transform=ax.get_xaxis_transform())
    counts = palette.tally(places, len(edges) - 1)
    spans = np.column_stack((band_edges[:-1], np.diff(band_edges)))
    for group, (tops, colour) in enumerate(zip(counts.cumsum(0), palette.colours, strict=True)):
        ax.stairs(tops, edges, baseline=tops - counts[group], fill=True, color=colour, linewidth=0)
        own = spans[(palette.group_of_class[band] == group) & (band >= 0)]
        ax.broken_barh(own, (0.95, 0.05), facecolor=colour, transform=ax.get_xaxis_transform())
    # Many lines would hide the bars, so they shrink to marks under the band.
    start, width = (0, 1) if len(cuts) <= _MOST_CUT_LINES else (0.92, 0.3)
    ax.vlines(cuts, start, 0.95, "0.2", linewidth=width, transform=ax.get_xaxis_transform())
    ax.set(xlim=(low, edges[-1]), ylim=(0, 1.16 * counts.sum(axis=0).max()))
    ax.set(xlabel=plain(attribute.name), ylabel="rows")
    ax.locator_params(axis="y", integer=True)
    ax.text(
        -0.008, 0.975, "rule", ha="right", va="center", fontsize="small", transform=ax.transAxes
    )
    ax.set_yticks([tick for tick in ax.get_yticks() if tick <= 0.92 * ax.get_ylim()[1]])
    if attribute.kind == "date":
        ax.xaxis_date()
        ax.xaxis.set_major_formatter(ConciseDateFormatter(ax.xaxis.get_major_locator()))  # type: ignore[no-untyped-call]
    ax.set_xticks([tick for tick in ax.get_xticks() if low <= tick <= high])
    return ax


def _bin_edges(values: Floats, cuts: Floats) -> Floats:
    """Span the values and cuts. On a coarse grid, each bar holds a whole number of its steps."""
    # Matplotlib's arithmetic overflows near the largest doubles; those join the outer bars.
    distinct, cuts = (np.unique(part[np.abs(part) < 1e300]) for part in (values, cuts))
    ends = [*distinct[:1], *distinct[-1:], *cuts[:1], *cuts[-1:]] or [0.0]
    low, span = min(ends), max(ends) - min(ends)
    if not span:
        return low + np.linspace(-1, 1, 22) * max(abs(low) / 1000, 1)
    step = max(np.diff(distinct).min(initial=span), span * 1e-9)
    width = step * max(np.ceil(span / step / _BINS), 1)
    return low - step / 2 + width * np.arange((span + step / 2) // width + 2)
