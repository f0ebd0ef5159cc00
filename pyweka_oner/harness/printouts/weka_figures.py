"""The figures that Weka computes otherwise than this package, or once did."""

import math
from dataclasses import replace
from functools import cached_property

import numpy as np

from pyweka_oner.evaluation.confusion import ClassFigures, weighted_average
from pyweka_oner.evaluation.curves import areas
from pyweka_oner.evaluation.figures import Figures
from pyweka_oner.java.arithmetic import divide, plain


class WekaFigures(Figures):
    """Unlabelled rows count as negatives in the ROC and PRC areas."""

    @cached_property
    def per_class(self) -> dict[str, ClassFigures]:
        """The detailed accuracy of each class, by label."""
        figures, rows = Figures(self.predictions).per_class, self.predictions
        if not np.any(self.unlabelled):
            return figures
        # Only the curves of weighted rows allow for a row of no class.
        weighted = replace(rows, weights=rows.weighted(np.ones(len(rows))))
        by_class = (area.T.tolist() for area in areas(weighted))
        return {
            label: figures[label]._replace(roc_area=roc, prc_area=prc)
            for label, roc, prc in zip(figures, *by_class, strict=True)
        }

    @property
    def has_other_areas(self) -> bool:
        """Whether that makes a difference."""
        tables = [list(each.per_class.values()) for each in (self, Figures(self.predictions))]
        return not np.array_equal(tables[0], tables[1], equal_nan=True)


class OlderFigures(Figures):
    """Before 3.8.2, an undefined figure other than an area is zero."""

    @cached_property
    def per_class(self) -> dict[str, ClassFigures]:
        """The detailed accuracy of each class, by label."""
        return {
            label: ClassFigures._make([*np.nan_to_num(row[:-2]).tolist(), *row[-2:]])
            for label, row in WekaFigures(self.predictions).per_class.items()
        }

    @cached_property
    def weighted_average(self) -> ClassFigures:
        """The average over the classes, to which an undefined area adds nothing."""
        rows = [ClassFigures._make(np.nan_to_num(row).tolist()) for row in self.per_class.values()]
        return weighted_average(rows, self.confusion_matrix, self.classified)

    @property
    def kb_relative(self) -> float:
        """The whole score, not its mean, as a percentage of the entropy of the last priors."""
        priors = self.predictions.priors
        if priors is None:
            return math.nan
        bits = np.array([-sum(p * math.log2(p) for p in fold) for fold in priors.tolist()])
        entropy = plain(bits if self.predictions.separate_folds else bits[-1])
        return divide(100 * self.information.kb_score, entropy)
