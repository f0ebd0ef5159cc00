"""Pictures of rules and of confusion matrices."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.matching import match_column
from pyweka_oner.core.rule import Rule
from pyweka_oner.errors import DataError, import_extra
from pyweka_oner.evaluation.result import Evaluation
from pyweka_oner.io.sources import Source, new_data
from pyweka_oner.java.calendar import DAY, epoch_to_local
from pyweka_oner.java.numbers import rounded
from pyweka_oner.schemes.oner.model import OneRModel

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_BINS = 60
_MOST_BARS = 30
_MOST_COLOURS = 20
_MOST_CUT_LINES = 25
_MOST_CELL_NUMBERS = 26
_MOST_TICKS = 50
_LONGEST_LABEL = 30


def plot(subject: OneRModel | Evaluation, data: Source = None, *, ax: Axes | None = None) -> Axes:
    """Draw the classes along a rule's attribute, or an evaluation's confusion matrix.

    Parameters
    ----------
    subject
        A OneR model or an evaluation.
    data
        For a model, the rows to draw: a data set, file or frame that includes the class.
    ax
        The Matplotlib axes to draw on, by default those of a new figure.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> iris = pw.load_dataset("iris")
    >>> pw.plot(pw.OneR().fit(iris), iris).get_xlabel()
    'petalwidth'
    """
    if isinstance(subject, Evaluation) and data is None:
        return _plot_confusion(subject, ax)
    if not (isinstance(subject, OneRModel) and subject.rule and data is not None):
        raise DataError(
            "plot takes a OneR model that has a rule, with its data: plot(model, data); "
            f"or an evaluation alone: plot(result). It was given {subject!r}"
        )
    data = new_data(data, [subject.attribute, subject.target], subject.header)
    attribute, values = match_column(data, subject.attribute)
    target, classes = match_column(data, subject.target)
    values, classes = values[classes >= 0], classes[classes >= 0]
    if not len(classes):
        raise DataError(f"there is nothing to draw: no row has a value for {target.name!r}")
    palette = _palette(target, classes, subject.rule)
    draw = _plot_labels if attribute.kind == "nominal" else _plot_numbers
    ax = draw(subject.rule, attribute, values, palette, ax)
    ax.set_title(f"OneR: {subject.correct}/{subject.total} training rows correct")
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
    names = [_plain(target.labels[code]) for code in shown] + [f"{others} others"] * (others > 1)
    return _Palette(target, groups, groups[classes], names, colours[: len(names)])


def _add_legend(ax: Axes, palette: _Palette) -> None:
    from matplotlib.patches import Patch

    # An invisible character first: a legend hides labels that start with an underscore.
    names = [f"\u200b{name}" if name.startswith("_") else name for name in palette.names]
    ax.legend(
        [Patch(color=colour) for colour in palette.colours],
        names,
        title=_plain(palette.target.name),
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
    name = _plain(attribute.name)
    if len(bars) > _MOST_BARS:
        name += f" (the {_MOST_BARS} commonest of {len(bars):,})"
        bars = np.sort(np.argsort(-counts.sum(axis=0), kind="stable")[:_MOST_BARS])
    ax = ax or _new_axes(10, max(3, 1.4 + 0.22 * max(len(bars), len(palette.names))))
    counts, places = counts[:, bars], np.arange(len(bars))
    for widths, ends, colour in zip(counts, counts.cumsum(axis=0), palette.colours, strict=True):
        some = widths > 0
        ax.barh(places[some], widths[some], left=(ends - widths)[some], color=colour)
    predicted = rule.classify(np.where(bars == len(labels) - 1, -1, bars))
    ticks = [
        f"{_plain(labels[bar])} → {_plain(palette.target.labels[code])}"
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
    ax = ax or _new_axes(10, max(4.5, 1.2 + 0.21 * len(palette.names)))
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
    ax.set(xlabel=_plain(attribute.name), ylabel="rows")
    ax.locator_params(axis="y", integer=True)
    ax.text(
        -0.008, 0.975, "rule", ha="right", va="center", fontsize="small", transform=ax.transAxes
    )
    ax.set_yticks([tick for tick in ax.get_yticks() if tick <= 0.92 * ax.get_ylim()[1]])
    if attribute.kind == "date":
        from matplotlib.dates import ConciseDateFormatter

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


def _plot_confusion(result: Evaluation, ax: Axes | None) -> Axes:
    matrix, size = result.confusion_matrix, len(result.target.labels)
    labels = list(map(_plain, result.target.labels))
    longest = max(map(len, labels))
    side = 3 + 0.3 * min(size, _MOST_CELL_NUMBERS) + 0.06 * longest
    ax = ax or _new_axes(side + 1, side)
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


def _new_axes(width: float, height: float) -> Axes:
    pyplot = import_extra("matplotlib.pyplot", extra="plot")
    return pyplot.subplots(figsize=(width, height), layout="constrained")[1]


def _plain(text: str) -> str:
    """Shorten users' text in the middle, and keep Matplotlib from reading it as mathematics."""
    text = "".join(character if character.isprintable() else " " for character in text)
    if len(text) > _LONGEST_LABEL:
        text = f"{text[: _LONGEST_LABEL - 11]}…{text[-10:]}"
    return text.replace("$", r"\$")
