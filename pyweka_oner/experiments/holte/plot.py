"""Draw our accuracies beside Holte's."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pyweka_oner.errors import DataError, import_extra
from pyweka_oner.experiments.holte.study import Replication
from pyweka_oner.io.files import replacing


def save_plot(results: Sequence[Replication], path: Path) -> None:
    """Write the plot in the format that the file's name asks for."""
    kind = path.suffix.lower().removeprefix(".")
    if kind not in ("png", "svg", "pdf"):
        raise DataError(f"the name of the plot must end in .png, .svg or .pdf, unlike {path}")
    figure = draw(results)
    with replacing(path) as stream:
        figure.savefig(stream, format=kind, dpi=150)


def draw(results: Sequence[Replication]) -> Any:
    """Return a figure with a line for each set: the accuracies, then our difference from 1R."""
    size = 9, 1.6 + 0.3 * len(results)
    figure = import_extra("matplotlib.figure", extra="plot").Figure(size, layout="constrained")
    left, right = figure.subplots(1, 2, sharey=True, width_ratios=[5, 2])
    results = sorted(results, key=lambda result: result.published.one_r)
    his = [result.published for result in results]
    names = [f"{line.subject} ({line.code})" for line in his]

    left.plot([line.baseline for line in his], names, "|", c="grey", ms=12, mew=2, label="Baseline")
    left.plot([line.c4 for line in his], names, "^", c="#e69f00", label="Holte's C4")
    left.plot([line.one_r for line in his], names, "ko", ms=9, mfc="none", label="Holte's 1R")
    left.plot([ours.accuracy for ours in results], names, "o", c="#0072b2", ms=5, label="Our OneR")
    left.set_xlabel("Percent correct")

    spread = [2 * ours.standard_error for ours in results]
    right.axvline(0, c="black", lw=0.8)
    right.errorbar(
        [ours.difference for ours in results], names, xerr=spread, fmt="o", c="#0072b2", ms=5
    )
    right.set_xlabel("Ours less 1R,\n± 2 standard errors")
    for axes in (left, right):
        axes.grid(axis="y", c="0.9")
    figure.suptitle("Holte's 1993 study, repeated with Weka's OneR")
    figure.legend(loc="outside lower center", ncols=4, frameon=False)
    return figure
