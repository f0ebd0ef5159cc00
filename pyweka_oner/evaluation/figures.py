"""Every figure of Weka's report, computed when first asked for."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pyweka_oner.arrays import Floats
from pyweka_oner.core.attribute import Attribute
from pyweka_oner.errors import DataError
from pyweka_oner.evaluation import confusion, row_errors
from pyweka_oner.evaluation.confusion import ClassCounts, ClassFigures
from pyweka_oner.evaluation.predictions import Predictions
from pyweka_oner.evaluation.row_errors import ErrorSums, Information
from pyweka_oner.java.arithmetic import divide, plain
from pyweka_oner.protocols.capabilities import how_to_get_labels


class MeanInformation[Figure: (float, Floats) = float](NamedTuple):
    """The information-theoretic figures, in bits for each row."""

    kb_score: Figure
    prior_bits: Figure
    scheme_bits: Figure
    bits_saved: Figure

    @property
    def kb_relative(self) -> Figure:
        """Kononenko and Bratko's score as a percentage of the priors' bits."""
        return divide(100 * self.kb_score, self.prior_bits)


@dataclass(frozen=True, eq=False, repr=False)
class Figures[Figure: (float, Floats) = float]:
    """The figures that follow from some predictions."""

    predictions: Predictions[Figure]

    @property
    def target(self) -> Attribute:
        """The class attribute. Its labels give the order of the confusion matrix."""
        return self.predictions.target

    @property
    def predicted(self) -> NDArray[Any]:
        """The label, or number, predicted for each tested row, in the data's row order."""
        return self.target.decode(self.predictions.predicted[self.predictions.rows.argsort()])

    @cached_property
    def total(self) -> Figure:
        """The rows whose class is known."""
        rows = self.predictions.labelled
        return rows.weight_where(np.ones(len(rows), np.bool_))

    @cached_property
    def unlabelled(self) -> Figure:
        """The rows ignored because their class is missing."""
        return self.predictions.weight_where(self.target.is_missing(self.predictions.actual))

    @cached_property
    def unclassified(self) -> Figure:
        """The rows that were given no prediction."""
        rows = self.predictions.labelled
        return rows.weight_where(self.target.is_missing(rows.predicted))

    @property
    def classified(self) -> Figure:
        """The rows whose class is known, and that were given a prediction."""
        return self.total - self.unclassified

    @cached_property
    def correct(self) -> Figure:
        """The rows classified correctly."""
        return self._nominal.weight_where(self._nominal.predicted == self._nominal.actual)

    @cached_property
    def incorrect(self) -> Figure:
        """The rows classified wrongly."""
        return self._nominal.weight_where(self._nominal.predicted != self._nominal.actual)

    @property
    def accuracy(self) -> Figure:
        """The share of rows classified correctly, from 0 to 1."""
        return divide(self.correct, self.total)

    @property
    def percent_correct(self) -> Figure:
        """The accuracy as Weka prints it."""
        return divide(100 * self.correct, self.total)

    @property
    def percent_incorrect(self) -> Figure:
        """The error rate as Weka prints it."""
        return divide(100 * self.incorrect, self.total)

    @property
    def error_rate(self) -> Figure:
        """The share of rows classified wrongly or, for a numeric class, the RMSE, as in Weka."""
        if not self.target.has_labels:
            return self.root_mean_squared_error
        return divide(self.incorrect, self.total)

    @cached_property
    def confusion_matrix(self) -> Floats:
        """A row for each actual class and a column for each predicted one."""
        matrix = confusion.confusion_matrix(self._nominal)
        matrix.flags.writeable = False
        return matrix

    @property
    def kappa(self) -> Figure:
        """Cohen's kappa."""
        return confusion.kappa(self.confusion_matrix)

    @cached_property
    def per_class(self) -> dict[str, ClassFigures[Figure]]:
        """The detailed accuracy of each class, by label."""
        figures = confusion.class_figures(self._in_curves, self.confusion_matrix, self.classified)
        return dict(zip(self.target.labels, figures, strict=True))

    @cached_property
    def weighted_average(self) -> ClassFigures[Figure]:
        """The detailed accuracy, averaged over the classes by their weight."""
        figures = list(self.per_class.values())
        return confusion.weighted_average(figures, self.confusion_matrix, self.classified)

    @cached_property
    def counts(self) -> dict[str, ClassCounts[Figure]]:
        """The true and false positives and negatives of each class, by label."""
        counts = confusion.class_counts(self.confusion_matrix, self.classified)
        return dict(zip(self.target.labels, counts, strict=True))

    @cached_property
    def weighted_counts(self) -> ClassCounts[Figure]:
        """The counts and their rates, averaged over the classes by their weight."""
        counts = list(self.counts.values())
        return confusion.weighted_average(counts, self.confusion_matrix, self.classified)

    @cached_property
    def correlation_coefficient(self) -> Figure:
        """The correlation of a numeric class with its predictions."""
        if self.target.has_labels:
            raise DataError(f"the class {self.target.name!r} is nominal, so has no correlation")
        return row_errors.correlation(self.predictions.classified, self.classified)

    @property
    def mean_absolute_error(self) -> Figure:
        """For a nominal class, averaged over the probabilities of all declared labels."""
        return divide(self._errors.absolute, self.classified)

    @property
    def root_mean_squared_error(self) -> Figure:
        """For a nominal class, averaged over the probabilities of all declared labels."""
        return _root(divide(self._errors.squared, self.classified))

    @property
    def relative_absolute_error(self) -> Figure:
        """The mean absolute error as a percentage of that of the priors."""
        baseline = divide(self._prior_errors.absolute, self.total)
        return divide(100 * self.mean_absolute_error, baseline)

    @property
    def root_relative_squared_error(self) -> Figure:
        """The root mean squared error as a percentage of that of the priors."""
        baseline = _root(divide(self._prior_errors.squared, self.total))
        return divide(100 * self.root_mean_squared_error, baseline)

    @cached_property
    def information(self) -> Information[Figure]:
        """The information-theoretic totals that ``-k`` prints."""
        if self.predictions.priors is None:
            return Information(self._unknown, self._unknown, self._unknown)
        return row_errors.information(self._nominal, self.predictions.priors)

    @cached_property
    def mean_information(self) -> MeanInformation[Figure]:
        """The same for each row. Weka divides the priors' bits by unclassified rows too."""
        bits = self.information
        return MeanInformation(
            divide(bits.kb_score, self.classified),
            divide(bits.prior_bits, self.total),
            divide(bits.scheme_bits, self.classified),
            divide(bits.bits_saved, self.classified),
        )

    @cached_property
    def coverage(self) -> tuple[Figure, Figure]:
        """Weka's "Coverage of cases" and "Mean rel. region size", in percent."""
        covered, size = row_errors.coverage(self._nominal)
        return divide(100 * covered, self.total), divide(100 * size, self.total)

    def total_cost(self, costs: ArrayLike) -> Figure:
        """Return the cost of all predictions.

        Parameters
        ----------
        costs
            A row for each actual class, and a column for each predicted one.

        Returns
        -------
        float
        """
        rows, matrix = self.predictions.labelled, np.asarray(costs, np.float64)
        size = len(self._nominal.target.labels)
        if matrix.shape != (size, size):
            raise DataError(f"the cost matrix must be {size} by {size}, one row for each class")
        # An unclassified row, whose code wraps round to the last column, costs the most possible.
        matrix = np.column_stack((matrix, matrix.max(axis=1)))
        return rows.sum(rows.weighted(matrix[rows.actual, rows.predicted]))

    @property
    def _nominal(self) -> Predictions[Figure]:
        if not self.target.has_labels:
            raise DataError(
                f"this figure needs labels, and the class {self.target.name!r} has none; "
                + how_to_get_labels(self.target)
            )
        return self.predictions.classified

    @property
    def _in_curves(self) -> Predictions[Figure]:
        return self.predictions.labelled

    @property
    def _unknown(self) -> Figure:
        return self.total * math.nan

    @cached_property
    def _errors(self) -> ErrorSums[Figure]:
        return row_errors.model_errors(self.predictions.classified)

    @cached_property
    def _prior_errors(self) -> ErrorSums[Figure]:
        if self.predictions.priors is None:
            return ErrorSums(self._unknown, self._unknown)
        return row_errors.prior_errors(self.predictions.classified, self.predictions.priors)


def _root[Figure: (float, Floats)](value: Figure) -> Figure:
    with np.errstate(all="ignore"):
        return plain(np.sqrt(value))
