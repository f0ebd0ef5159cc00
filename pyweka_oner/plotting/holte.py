"""The picture of our accuracies beside Holte's."""

lazy from matplotlib.axes import Axes

from pyweka_oner.experiments.holte.results import HolteStudy
from pyweka_oner.plotting.canvas import new_figure

_OURS = "#0072b2"


def plot_study(study: HolteStudy, ax: Axes | None) -> Axes:
    """Draw a line for each set: the accuracies and, in a new figure, our difference from 1R."""
    results = sorted(study.sets.values(), key=lambda ours: ours.published.one_r)
    names = [f"{ours.published.subject} ({ours.published.code})" for ours in results]
    if ax is None:
        figure = new_figure(9, 1.6 + 0.3 * len(results))
        figure.suptitle("Holte's 1993 study, repeated with Weka's OneR")
        ax, right = figure.subplots(1, 2, sharey=True, width_ratios=[5, 2])
        differences = [ours.difference for ours in results]
        spread = [2 * ours.standard_error for ours in results]
        right.axvline(0, c="black", lw=0.8)
        right.errorbar(differences, names, xerr=spread, fmt="o", c=_OURS, ms=5)
        right.set_xlabel("Ours less 1R,\n± 2 standard errors")
        right.grid(axis="y", c="0.9")

    his, tree = [ours.published for ours in results], "J48" if study.has_j48 else "Holte's C4"
    ax.plot([line.baseline for line in his], names, "|", c="grey", ms=12, mew=2, label="Baseline")
    ax.plot([ours.tree for ours in results], names, "^", c="#e69f00", label=tree)
    ax.plot([line.one_r for line in his], names, "ko", ms=9, mfc="none", label="Holte's 1R")
    ax.plot([ours.accuracy for ours in results], names, "o", c=_OURS, ms=5, label="Our OneR")
    ax.set_xlabel("Percent correct")
    ax.grid(axis="y", c="0.9")
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=4, frameon=False)
    return ax
