"""Pictures of rules, confusion matrices and experiments."""

lazy from matplotlib.axes import Axes

from pyweka_oner.errors import DataError
from pyweka_oner.evaluation.result import Evaluation
from pyweka_oner.experiments.holte.results import HolteStudy
from pyweka_oner.experiments.results import Experiment
from pyweka_oner.io.sources import Source
from pyweka_oner.plotting.comparisons import plot_comparisons
from pyweka_oner.plotting.confusion import plot_confusion
from pyweka_oner.plotting.holte import plot_study
from pyweka_oner.plotting.rules import plot_rule
from pyweka_oner.schemes.oner.model import OneRModel


def plot(
    subject: OneRModel | Evaluation | Experiment | HolteStudy,
    data: Source = None,
    *,
    ax: Axes | None = None,
) -> Axes:
    """Draw a rule, an evaluation's confusion matrix, an experiment, or Holte's study.

    Parameters
    ----------
    subject
        A OneR model, or the result of an evaluation, of `experiment` or of `holte`.
    data
        For a model, the rows to draw: a data set, file or frame that includes the class.
    ax
        The Matplotlib axes to draw on, by default those of a new figure. On given axes, an
        experiment draws its first measure alone.

    Returns
    -------
    Axes
        The first, where the figure has several.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> iris = pw.load_dataset("iris")
    >>> pw.plot(pw.OneR().fit(iris), iris).get_xlabel()
    'petalwidth'
    """
    match subject, data:
        case Evaluation() as result, None:
            return plot_confusion(result, ax)
        case Experiment() as experiment, None:
            return plot_comparisons(experiment.comparisons(), ax)
        case HolteStudy() as study, None:
            return plot_study(study, ax)
        case OneRModel() as model, _ if model.rule and data is not None:
            return plot_rule(model, model.rule, data, ax)
    raise DataError(
        "plot takes a OneR model that has a rule, with its data: plot(model, data); or an "
        f"evaluation or an experiment alone: plot(result). It was given {subject!r}"
    )
