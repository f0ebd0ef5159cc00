"""The figures of Bagging's out-of-bag test, from the sums in Weka's ``Evaluation`` object."""

import math
from typing import Any

import numpy as np

from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.distributions import Distributions
from pyweka_oner.evaluation.figures import Figures
from pyweka_oner.evaluation.predictions import Predictions
from pyweka_oner.evaluation.row_errors import ErrorSums, Information
from pyweka_oner.java.arithmetic import divide
from pyweka_oner.modelfiles.java_reading import array_of, items


def stored_figures(sums: Any, target: Attribute) -> Figures:
    """Return figures that can give the summary, although the tested rows are gone."""
    none = np.empty(0, np.intp)
    priors = np.empty((0, len(target.labels)))
    rows = Predictions(target, none, none, none, none, None, Distributions.certain(none), priors)
    figures = Figures(rows)
    # All that the summary shows follows from these cached properties.
    vars(figures).update(
        total=sums.m_WithClass,
        unlabelled=sums.m_MissingClass,
        unclassified=sums.m_Unclassified,
        correct=sums.m_Correct,
        incorrect=sums.m_Incorrect,
        information=Information(sums.m_SumKBInfo, sums.m_SumPriorEntropy, sums.m_SumSchemeEntropy),
        _errors=ErrorSums(sums.m_SumAbsErr, sums.m_SumSqrErr),
        _prior_errors=ErrorSums(sums.m_SumPriorAbsErr, sums.m_SumPriorSqrErr),
    )
    if target.has_labels:
        matrix = [array_of(row, np.float64) for row in items(sums.m_ConfusionMatrix)]
        vars(figures)["confusion_matrix"] = np.array(matrix)
    else:
        vars(figures)["correlation_coefficient"] = _correlation(sums, figures.classified)
    return figures


def _correlation(sums: Any, weight: float) -> float:
    actual, predicted = sums.m_SumClass, sums.m_SumPredicted
    variances = (sums.m_SumSqrClass - divide(actual * actual, weight)) * (
        sums.m_SumSqrPredicted - divide(predicted * predicted, weight)
    )
    if variances <= 0:
        return 0.0
    return (sums.m_SumClassPredicted - divide(actual * predicted, weight)) / math.sqrt(variances)
