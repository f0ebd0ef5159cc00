"""The figures that Weka computes otherwise than this package, or once did."""

import math
from dataclasses import replace
from functools import cached_property

import numpy as np

from pyweka_oner.arrays import Floats
from pyweka_oner.evaluation.confusion import ClassFigures, weighted_average
from pyweka_oner.evaluation.figures import Figures
from pyweka_oner.evaluation.predictions import Predictions
from pyweka_oner.java.arithmetic import divide, plain


class WekaFigures[Figure: (float, Floats) = float](Figures[Figure]):
    """Unlabelled rows count as negatives in the ROC and PRC areas."""

    @property
    def _in_curves(self) -> Predictions[Figure]:
        rows = self.predictions
        if not np.any(self.unlabelled):
            return rows.labelled
        # Only the curves of weighted rows allow for a row of no class.
        return replace(rows, weights=rows.weighted(np.ones(len(rows))))

    @property
    def has_other_areas(self) -> bool:
        """Whether that makes a difference."""
        tables = [list(each.per_class.values()) for each in (self, Figures(self.predictions))]
        return not np.array_equal(tables[0], tables[1], equal_nan=True)


class OlderFigures[Figure: (float, Floats) = float](Figures[Figure]):
    """Before 3.8.2, an undefined figure other than an area is zero."""

    @cached_property
    def per_class(self) -> dict[str, ClassFigures[Figure]]:
        """The detailed accuracy of each class, by label."""
        return {
            label: _with_zeros(row)._replace(roc_area=row.roc_area, prc_area=row.prc_area)
            for label, row in WekaFigures(self.predictions).per_class.items()
        }

    @cached_property
    def weighted_average(self) -> ClassFigures[Figure]:
        """The average over the classes, to which an undefined area adds nothing."""
        rows = list(map(_with_zeros, self.per_class.values()))
        return weighted_average(rows, self.confusion_matrix, self.classified)

    @property
    def kb_relative(self) -> Figure:
        """The whole score, not its mean, as a percentage of the entropy of the last priors."""
        priors = self.predictions.priors
        if priors is None:
            return self._unknown
        bits = np.array([-sum(p * math.log2(p) for p in fold) for fold in priors.tolist()])
        entropy = plain(bits if self.predictions.separate_folds else bits[-1])
        return divide(100 * self.information.kb_score, entropy)


def _with_zeros[Figure: (float, Floats)](row: ClassFigures[Figure]) -> ClassFigures[Figure]:
    return ClassFigures(*map(plain, np.nan_to_num(row)))
