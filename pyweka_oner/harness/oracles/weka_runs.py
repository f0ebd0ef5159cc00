"""Weka's answer for one run: models, predictions, figures and report."""

import math
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import numpy as np

from pyweka_oner.arrays import Floats
from pyweka_oner.bridge.jvm import Weka
from pyweka_oner.harness.answers import Answer, split_places
from pyweka_oner.harness.cases import Run
from pyweka_oner.harness.known import Known
from pyweka_oner.harness.oracles import weka_data
from pyweka_oner.harness.oracles.weka_models import Trained, row_numbers, splits, train
from pyweka_oner.harness.subjects.ours import NOMINAL_FIGURES, NUMERIC_FIGURES
from pyweka_oner.java.numbers import aligned, java_double

# Our name for each per-class figure, and Weka's methods for it and for its weighted average.
_CLASS_FIGURES = {
    "true_positive_rate": ("truePositiveRate", "weightedTruePositiveRate"),
    "false_positive_rate": ("falsePositiveRate", "weightedFalsePositiveRate"),
    "precision": ("precision", "weightedPrecision"),
    "recall": ("recall", "weightedRecall"),
    "f_measure": ("fMeasure", "weightedFMeasure"),
    "matthews_correlation": ("matthewsCorrelationCoefficient", "weightedMatthewsCorrelation"),
    "roc_area": ("areaUnderROC", "weightedAreaUnderROC"),
    "prc_area": ("areaUnderPRC", "weightedAreaUnderPRC"),
}


@dataclass(frozen=True)
class Amendment:
    """Text of Weka's that a known difference spoils, and what it would otherwise be."""

    known: Known
    printed: str
    meant: str


class WekaRun:
    """Do a run in Weka, step by step. Java's exceptions pass through."""

    def __init__(self, weka: Weka, run: Run, data: Any, twin: Any) -> None:
        self._weka, self._data = weka, data
        self._nominal = bool(data.classAttribute().isNominal())
        self._evaluation = self._new_evaluation()
        # Without the unlabelled rows, which Weka takes for negatives in its curves.
        unlabelled = np.isnan(weka_data.column(data, data.classIndex())).any()
        self._curves = self._new_evaluation() if self._nominal and unlabelled else None
        self.answer = Answer()
        self.amendments: list[Amendment] = []

        steps = zip(
            split_places(run), splits(weka, run, data), splits(weka, run, twin), strict=True
        )
        tested = []
        for place, (training, test), twins in steps:
            training_rows, test_rows = map(row_numbers, twins)
            if run.test != "training":
                self.answer.add_split(place, training_rows, test_rows)
            model = train(weka, run, training)
            self._add_model(place, model)
            tested.append((test_rows, *self._test(model, training, model.adapt(test))))
        self._add_predictions(run, *map(np.concatenate, zip(*tested, strict=True)))
        self._add_figures()
        if has_current_layout(weka):
            self._add_report()

    def amend(self, text: str, amendments: list[Amendment]) -> str:
        """Take known differences out of Weka's text, and name them."""
        for amendment in amendments:
            if amendment.printed in text:
                text = text.replace(amendment.printed, amendment.meant)
                self.answer.known.append(amendment.known)
        return text

    def _new_evaluation(self) -> Any:
        return self._weka.java("weka.classifiers.Evaluation")(self._data)

    def _add_model(self, place: str, model: Trained) -> None:
        if model.dropped:
            self.answer.known.append(Known.ALL_MISSING_COLUMN)
        if model.rule is not None:
            self.answer.add("scores", place, model.scores())
            self.answer.add("scores", f"{place}, chosen attribute", model.attribute_name)
            self.answer.add("cuts", place, model.cuts)
        amendments = [
            Amendment(Known.DIGITS, f" {printed}{end}", f" {java_double(value)}{end}")
            for value in model.printed_numbers
            if (printed := self._long_digits(value))
            for end in ("\t", "\n")
        ]
        self.amendments += amendments
        self.answer.add("rule", place, self.amend(f"{model.classifier}\n", amendments)[:-1])

    def _test(self, model: Trained, training: Any, test: Any) -> tuple[Floats, Floats]:
        self._evaluation.setPriors(training)
        predicted = np.array(self._evaluation.evaluateModel(model.classifier, test), np.float64)
        if self._curves is not None:
            self._curves.evaluateModel(model.classifier, weka_data.labelled(self._weka, test))
        return predicted, model.distributions(test)

    def _add_predictions(self, run: Run, rows: Any, predicted: Floats, spread: Floats) -> None:
        size = self._data.numInstances()
        self.answer.add_predictions(rows, size, predicted, spread if self._nominal else None)
        if run.test == "training" and self._nominal:
            self.answer.add("predictions", "predict()", predicted)
            self.answer.add("predictions", "predict_proba()", spread)

    def _add_figures(self) -> None:
        for name, method in (NOMINAL_FIGURES if self._nominal else NUMERIC_FIGURES).items():
            value = np.array(getattr(self._evaluation, method)(), np.float64)
            self.answer.add("figures", name, value)
        if not self._nominal:
            return
        # Older releases give 0 for an undefined figure, where today's gives NaN.
        matrix = self.answer.facts["figures"]["confusion_matrix"]
        if not has_current_layout(self._weka) and not (matrix.diagonal() > 0).all():
            return
        for name, methods in _CLASS_FIGURES.items():
            if not all(hasattr(self._evaluation, method) for method in methods):
                continue
            values = self._class_figure(self._evaluation, *methods)
            if name.endswith("area") and self._curves is not None:
                printed, values = values, self._class_figure(self._curves, *methods)
                if not np.array_equal(printed, values, equal_nan=True):
                    self.answer.known.append(Known.UNLABELLED_IN_CURVES)
            self.answer.add("figures", name, values[:-1])
            self.answer.add("figures", f"weighted {name}", values[-1])

    def _class_figure(self, evaluation: Any, method: str, average: str) -> list[float]:
        each = map(getattr(evaluation, method), range(self._data.numClasses()))
        return [*map(float, each), float(getattr(evaluation, average)())]

    def _add_report(self) -> None:
        parts = [str(self._evaluation.toSummaryString("", False))[1:]]
        if self._nominal:
            parts += [str(self._evaluation.toClassDetailsString())]
            parts += [str(self._evaluation.toMatrixString())]
        amendments = self._figure_amendments()
        if self._curves is not None:
            table = str(self._curves.toClassDetailsString())
            if table != parts[1]:
                amendments.append(Amendment(Known.UNLABELLED_IN_CURVES, parts[1], table))
        self.amendments += amendments
        self.answer.add("report", "evaluation", self.amend("\n\n".join(parts), amendments))

    def _figure_amendments(self) -> list[Amendment]:
        """Find the errors of a numeric class that are large enough to show all their digits."""
        format_number = self._weka.java("weka.core.Utils").doubleToString
        figures = [] if self._nominal else map(float, self.answer.facts["figures"].values())
        return [
            Amendment(Known.DIGITS, str(format_number(value, 12, 4)), aligned(value, 12, 4))
            for value in figures
            if abs(value) > 2**53 and self._long_digits(value)
        ]

    def _long_digits(self, value: float) -> str | None:
        """Return a Java before 19's spelling of a double, if other digits as short name it too."""
        if not math.isfinite(value) or self._weka.java_release >= 19:
            return None
        printed, ours = str(self._weka.java("java.lang.Double").toString(value)), java_double(value)
        as_good = float(ours) == value and len(ours) <= len(printed)
        return printed if as_good and Decimal(ours) != Decimal(printed) else None


def has_current_layout(weka: Weka) -> bool:
    """Tell whether this Weka lays out its reports as today's does."""
    return weka.release >= (3, 9, 3) or (3, 8, 3) <= weka.release < (3, 9)
