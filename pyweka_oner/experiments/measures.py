"""The columns of Weka's results: their names, their order, and the figure behind each."""

import difflib
import math
import re
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.errors import DataError
from pyweka_oner.evaluation.figures import Figures
from pyweka_oner.experiments.significance import summarise
from pyweka_oner.java.arithmetic import divide, ordered_sums

type Better = Literal["higher", "lower", None]

ALL = "all"
TRAINING_ROWS, TEST_ROWS = "Number_of_training_instances", "Number_of_testing_instances"
CORRECT, PERCENT_CORRECT, RMSE = "Number_correct", "Percent_correct", "Root_mean_squared_error"


class Trial(NamedTuple):
    """The tests of several folds. ``positive`` is the label that two-class figures are about."""

    figures: Figures[Floats]
    training_rows: Integers
    positive: str


class Measure(NamedTuple):
    """How a column is found, and which way is better, if either."""

    compute: Callable[[Trial], ArrayLike]
    better: Better


def _figure(name: str, better: Better) -> Measure:
    return Measure(attrgetter(f"figures.{name}"), better)


def _of_positive(name: str, better: Better) -> Measure:
    return Measure(lambda trial: getattr(trial.figures.per_class[trial.positive], name), better)


def _count(name: str, better: Better) -> Measure:
    return Measure(lambda trial: getattr(trial.figures.counts[trial.positive], name), better)


def _percent_unclassified(trial: Trial) -> Floats:
    return divide(100 * trial.figures.unclassified, trial.figures.total)


def _macro_f_measure(trial: Trial) -> list[float]:
    scores = np.transpose([figures.f_measure for figures in trial.figures.per_class.values()])
    occurring = trial.figures.confusion_matrix.sum(axis=-1) > 0
    by_fold = (own[occurs] for own, occurs in zip(scores, occurring, strict=True))
    return [math.nan if np.isnan(own).any() else summarise(own).mean for own in by_fold]


def _micro_f_measure(trial: Trial) -> Floats:
    classes = trial.figures.counts.values()
    counts = [(each.true_positives, each.false_negatives, each.false_positives) for each in classes]
    hits, misses, false_alarms = ordered_sums(np.moveaxis(np.array(counts), 0, -1))
    return divide(2 * hits, 2 * hits + misses + false_alarms)


_SIZES = {
    TRAINING_ROWS: Measure(attrgetter("training_rows"), None),
    TEST_ROWS: _figure("total", None),
}
_ERRORS = {
    "Mean_absolute_error": _figure("mean_absolute_error", "lower"),
    RMSE: _figure("root_mean_squared_error", "lower"),
    "Relative_absolute_error": _figure("relative_absolute_error", "lower"),
    "Root_relative_squared_error": _figure("root_relative_squared_error", "lower"),
}
_ENTROPIES = {
    "SF_prior_entropy": _figure("information.prior_bits", None),
    "SF_scheme_entropy": _figure("information.scheme_bits", "lower"),
    "SF_entropy_gain": _figure("information.bits_saved", "higher"),
    "SF_mean_prior_entropy": _figure("mean_information.prior_bits", None),
    "SF_mean_scheme_entropy": _figure("mean_information.scheme_bits", "lower"),
    "SF_mean_entropy_gain": _figure("mean_information.bits_saved", "higher"),
}
#: These need the figures of every class, so their cost grows with the number of labels.
BY_CLASS = {
    "True_positive_rate": _of_positive("true_positive_rate", "higher"),
    "Num_true_positives": _count("true_positives", "higher"),
    "False_positive_rate": _of_positive("false_positive_rate", "lower"),
    "Num_false_positives": _count("false_positives", "lower"),
    "True_negative_rate": _count("true_negative_rate", "higher"),
    "Num_true_negatives": _count("true_negatives", "higher"),
    "False_negative_rate": _count("false_negative_rate", "lower"),
    "Num_false_negatives": _count("false_negatives", "lower"),
    "IR_precision": _of_positive("precision", "higher"),
    "IR_recall": _of_positive("recall", "higher"),
    "F_measure": _of_positive("f_measure", "higher"),
    "Matthews_correlation": _of_positive("matthews_correlation", "higher"),
    "Area_under_ROC": _of_positive("roc_area", "higher"),
    "Area_under_PRC": _of_positive("prc_area", "higher"),
    "Weighted_avg_true_positive_rate": _figure("weighted_average.true_positive_rate", "higher"),
    "Weighted_avg_false_positive_rate": _figure("weighted_average.false_positive_rate", "lower"),
    "Weighted_avg_true_negative_rate": _figure("weighted_counts.true_negative_rate", "higher"),
    "Weighted_avg_false_negative_rate": _figure("weighted_counts.false_negative_rate", "lower"),
    "Weighted_avg_IR_precision": _figure("weighted_average.precision", "higher"),
    "Weighted_avg_IR_recall": _figure("weighted_average.recall", "higher"),
    "Weighted_avg_F_measure": _figure("weighted_average.f_measure", "higher"),
    "Weighted_avg_matthews_correlation": _figure("weighted_average.matthews_correlation", "higher"),
    "Weighted_avg_area_under_ROC": _figure("weighted_average.roc_area", "higher"),
    "Weighted_avg_area_under_PRC": _figure("weighted_average.prc_area", "higher"),
    "Unweighted_macro_avg_F_measure": Measure(_macro_f_measure, "higher"),
    "Unweighted_micro_avg_F_measure": Measure(_micro_f_measure, "higher"),
}
_REGIONS = {
    "Coverage_of_Test_Cases_By_Regions": Measure(lambda t: t.figures.coverage[0], "higher"),
    "Size_of_Predicted_Regions": Measure(lambda t: t.figures.coverage[1], "lower"),
}
_NUMBER_UNCLASSIFIED = _figure("unclassified", "lower")
_PERCENT_UNCLASSIFIED = Measure(_percent_unclassified, "lower")

#: The columns of ``ClassifierSplitEvaluator``, in order, without times and sizes in bytes.
FOR_LABELS = {
    **_SIZES,
    CORRECT: _figure("correct", "higher"),
    "Number_incorrect": _figure("incorrect", "lower"),
    "Number_unclassified": _NUMBER_UNCLASSIFIED,
    PERCENT_CORRECT: _figure("percent_correct", "higher"),
    "Percent_incorrect": _figure("percent_incorrect", "lower"),
    "Percent_unclassified": _PERCENT_UNCLASSIFIED,
    "Kappa_statistic": _figure("kappa", "higher"),
    **_ERRORS,
    **_ENTROPIES,
    "KB_information": _figure("information.kb_score", "higher"),
    "KB_mean_information": _figure("mean_information.kb_score", "higher"),
    "KB_relative_information": _figure("mean_information.kb_relative", "higher"),
    **BY_CLASS,
    **_REGIONS,
}
#: Those of ``RegressionSplitEvaluator``. The last need a density or intervals, not one number.
FOR_NUMBERS = {
    **_SIZES,
    **_ERRORS,
    "Correlation_coefficient": _figure("correlation_coefficient", "higher"),
    "Number_unclassified": _NUMBER_UNCLASSIFIED,
    "Percent_unclassified": _PERCENT_UNCLASSIFIED,
    **{name: Measure(lambda _: math.nan, None) for name in _ENTROPIES | _REGIONS},
}
MEASURES = FOR_NUMBERS | FOR_LABELS


def is_models_own(name: str) -> bool:
    """Tell the name of a figure that a model reports of itself, such as ``measureTreeSize``."""
    return bool(re.fullmatch(r"measure\w+", name))


def better_of(name: str) -> Better:
    """Tell which way a measure is better. Of a model's own figures, only errors are known."""
    if name in MEASURES:
        return MEASURES[name].better
    return "lower" if name.endswith("Error") else None


def spelled(names: str | Iterable[str]) -> tuple[str, ...]:
    """Return one name or several in Weka's spelling, whatever their case, without repeats.

    >>> spelled(["area_under_roc", "measureTreeSize"])
    ('Area_under_ROC', 'measureTreeSize')
    """
    several = isinstance(names, Iterable) and not isinstance(names, str)
    return tuple(dict.fromkeys(_spelled(str(name)) for name in (names if several else [names])))


def _spelled(name: str) -> str:
    known = {spelling.lower(): spelling for spelling in (ALL, *MEASURES)}
    if name.lower() in known or is_models_own(name):
        return known.get(name.lower(), name)
    close = [key for key in known if name.lower() in key]
    close = close or difflib.get_close_matches(name.lower(), known)
    choices = ", ".join(known[key] for key in close or known)
    raise DataError(f"there is no measure {name!r}; choose from {choices}")
