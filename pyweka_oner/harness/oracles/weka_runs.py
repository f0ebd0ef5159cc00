"""Weka's answer for one run: models, predictions, figures and report."""

from typing import Any

import numpy as np

from pyweka_oner.arrays import Floats
from pyweka_oner.bridge.jvm import Weka
from pyweka_oner.harness.answers import NOMINAL_FIGURES, NUMERIC_FIGURES, Answer, split_places
from pyweka_oner.harness.cases import Run
from pyweka_oner.harness.known import Known
from pyweka_oner.harness.oracles import weka_data, weka_oner
from pyweka_oner.harness.oracles.weka_digits import add_text
from pyweka_oner.harness.oracles.weka_models import distributions, new_scheme, row_numbers, splits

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


class WekaRun:
    """Do a run in Weka, step by step. Java's exceptions pass through."""

    def __init__(self, weka: Weka, run: Run, data: Any, twin: Any) -> None:
        self._weka, self._run, self._data, self.answer = weka, run, data, Answer()
        self._nominal = bool(data.classAttribute().isNominal())
        self._evaluation = self._new_evaluation()
        self.has_unlabelled_rows = np.isnan(weka_data.column(data, data.classIndex())).any()
        # Without the unlabelled rows, which Weka takes for negatives in its curves.
        needed = self._nominal and self.has_unlabelled_rows
        self._curves = self._new_evaluation() if needed else None

        steps = zip(
            split_places(run), splits(weka, run, data), splits(weka, run, twin), strict=True
        )
        tested = []
        for place, (training, test), twins in steps:
            training_rows, test_rows = map(row_numbers, twins)
            if run.test != "training":
                self.answer.add_split(place, training_rows, test_rows)
            tested.append((test_rows, *self._train_and_test(place, training, test)))
        self._add_predictions(run, *map(np.concatenate, zip(*tested, strict=True)))
        self._add_figures()
        if has_current_layout(weka):
            self._add_report()

    def amend_curves(self, text: str, answer: Answer) -> str:
        """Take the unlabelled rows out of this run's table in a text, and say so in an answer."""
        if self._curves is None:
            return text
        printed = str(self._evaluation.toClassDetailsString())
        amended = text.replace(printed, str(self._curves.toClassDetailsString()))
        answer.known += [Known.UNLABELLED_IN_CURVES] * (amended != text)
        return amended

    def _new_evaluation(self) -> Any:
        return self._weka.java("weka.classifiers.Evaluation")(self._data)

    def _train_and_test(self, place: str, training: Any, test: Any) -> tuple[Floats, Floats]:
        weka, classifier = self._weka, new_scheme(self._weka, self._run)
        self._evaluation.setPriors(training)
        if self._run.java_name == weka_oner.JAVA_NAME:
            dropped = weka_oner.train(weka, classifier, training, self.answer, place)
            test = weka_data.without(weka, test, dropped)
        else:  # Some classifiers change the data that they are given.
            classifier.buildClassifier(weka.java("weka.core.Instances")(training))
        add_text(weka, self.answer, "rule", place, str(classifier))
        predicted = np.array(self._evaluation.evaluateModel(classifier, test), np.float64)
        if self._curves is not None:
            self._curves.evaluateModel(classifier, weka_data.labelled(weka, test))
        return predicted, distributions(classifier, self._run, test)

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
        # Older releases give 0 for an undefined figure, where 3.9.7 gives NaN.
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
        text = self.amend_curves("\n\n".join(parts), self.answer)
        add_text(self._weka, self.answer, "report", "evaluation", text)


def has_current_layout(weka: Weka) -> bool:
    """Tell whether this Weka lays out its reports as 3.9.7 does."""
    return weka.release >= (3, 9, 3) or (3, 8, 2) <= weka.release < (3, 9)
