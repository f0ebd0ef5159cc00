"""The results as Markdown: every case, and the summary that docs/performance.md shows."""

# ruff: noqa: RUF001

import os
import platform
import re
from importlib.metadata import version
from statistics import geometric_mean
from typing import NamedTuple

COMMANDS, LIBRARY, GROWTH = "Whole commands", "Library calls", "Ten times the rows"
GRID = "`OneR` on the grid"
_FIGURES = "Ours", "Rival", "Ratio", "Target"


class Result(NamedTuple):
    """One case of some work. ``theirs`` is None where there is no rival."""

    section: str
    work: str
    case: str
    ours: float
    theirs: float | None
    target: float | None = None
    unit: str = "s"

    @property
    def ratio(self):
        return self.theirs / self.ours if self.theirs else float("inf")

    @property
    def falls_short(self):
        return self.ratio < (self.target or 1)


def every_case(results):
    """Return a table with a row for each case."""
    rows = [[result.work, *_figures(result)] for result in results]
    return _markdown(["Work", "Case", *_FIGURES], rows, names=2)


def summary(results):
    """Return the grid, and the worst case of each work with the mean of all its cases."""
    libraries = ", ".join(f"{name} {version(name)}" for name in ("NumPy", "Numba", "PyArrow"))
    parts = [f"{os.cpu_count()} cores, Python {platform.python_version()}, {libraries}."]
    if grid := [result for result in results if result.work == GRID]:
        parts.append(_grid(grid))
    for section in COMMANDS, LIBRARY, GROWTH:
        works = {}
        for result in results:
            if result.section == section:
                works.setdefault(result.work, []).append(result)
        if works:
            heading = [section, "Worst case", *_FIGURES, "Mean (cases)"]
            parts.append(_markdown(heading, map(_worst, works.values()), names=2))
    if missed := _other_misses(results):
        parts.append(f"Also short of their targets: {'; '.join(missed)}.")
    return "\n\n".join(parts)


def _other_misses(results):
    """List the cases that miss a target, and that neither the grid nor a worst case shows."""
    return [
        f"{each.work}, {each.case}, {_times(each.ratio)} for {each.target:g}×"
        for each in results
        if each.target and each.falls_short and each.work != GRID
        if any(other.work == each.work and other.ratio < each.ratio for other in results)
    ]


def update_page(path, results):
    """Replace what lies between the page's two marks."""
    start, end = "<!-- results -->\n", "\n<!-- end -->"
    before, _, after = re.split(f"{start}|{end}", path.read_text("utf-8"))
    path.write_text(before + start + summary(results) + end + after, "utf-8")


def _worst(cases):
    worst = min(cases, key=lambda case: case.ratio)
    if worst.theirs is None:
        worst = max(cases, key=lambda case: case.ours)
    several = worst.theirs is not None and len(cases) > 1
    mean = f"{_times(geometric_mean(c.ratio for c in cases))} ({len(cases)})" if several else ""
    return [worst.work, *_figures(worst), mean]


def _grid(results):
    cells = {tuple(result.case.split(" by ")): _ratio(result) for result in results}
    lengths, widths = (
        sorted(set(sizes), key=lambda size: int(size.replace(",", "")))
        for sizes in zip(*cells, strict=True)
    )
    rows = [[width, *(cells.get((length, width), "") for length in lengths)] for width in widths]
    return _markdown(["`OneR`: columns by rows", *lengths], rows)


def _figures(result):
    ours, target = _amount(result.ours, result.unit), f"{result.target:g}×" if result.target else ""
    if result.theirs is None:
        return [result.case, ours, "", "", target]
    return [result.case, ours, _amount(result.theirs, result.unit), _ratio(result), target]


def _ratio(result):
    return f"**{_times(result.ratio)}**" if result.falls_short else _times(result.ratio)


def _times(ratio):
    return f"{ratio:.0f}×" if ratio >= 10 else f"{ratio:.2f}×" if ratio < 2 else f"{ratio:.1f}×"


def _amount(value, unit):
    if unit == "s" and value < 1:
        value, unit = value * 1000, "ms"
    return f"{value:,.0f} {unit}" if value >= 10 else f"{value:.2g} {unit}"


def _markdown(heading, rows, names=1):
    first, *lines = (f"| {' | '.join(cells)} |" for cells in (heading, *rows))
    return "\n".join([first, "|" + "---|" * names + "--:|" * (len(heading) - names), *lines])
