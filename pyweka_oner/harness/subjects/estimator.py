"""Anyone's learner: an object with ``fit(X, y)`` and ``predict(X)``."""

import copy
import re
import warnings
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
lazy import pandas as pd

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.data import Dataset, listed
from pyweka_oner.evaluation.estimators import feature_frame
from pyweka_oner.harness.answers import Answer, split_places
from pyweka_oner.harness.cases import Run
from pyweka_oner.harness.known import Known
from pyweka_oner.harness.subjects.probes import lacking_behaviours
from pyweka_oner.harness.subjects.subject import Subject, Trial, splits_of
from pyweka_oner.io.frames.writer import import_library, to_frame
from pyweka_oner.protocols.capabilities import with_whole_numbers_as_labels

_WEKAS_TEXT = re.compile(r"instances correct\)|ZeroR predicts")


class Estimator(Subject):
    """Copied for each model, it offers predictions, and perhaps probabilities and text."""

    silence = "not offered"

    def __init__(self, estimator: Any) -> None:
        import_library("pandas")
        self._estimator, self.name = estimator, type(estimator).__name__

    def answer(self, trial: Trial) -> Answer:
        if trial.weka.refusal is not None:  # Nobody's code need refuse what Weka refuses.
            return trial.weka
        run, data, answer = trial.run, trial.data, Answer()
        if Known.WHOLE_NUMBER_CLASS in trial.weka.known:
            data = with_whole_numbers_as_labels(data)
        tested, predicted, probabilities = [], [], []
        for place, (training, test) in zip(split_places(run), _divided(run, data), strict=True):
            if run.test != "training":
                answer.add_split(place, training, test)
            model = _Fitted(self._estimator, data.take(training))
            if text := model.text():
                answer.add("rule", place, text)
            if len(test):
                inputs = feature_frame(data.take(test))
                tested.append(test)
                predicted.append(model.predictions(inputs))
                probabilities += [model.probabilities(inputs)] if model.has_probabilities else []
        answer.add_predictions(
            np.concatenate([np.arange(0), *tested]),
            len(data),
            np.concatenate([[], *predicted]),
            np.concatenate(probabilities) if probabilities else None,
        )
        return answer

    def diagnose(self, trial: Trial, *, raised: bool) -> list[str]:
        def predict(training: Dataset, test: Dataset) -> Floats:
            return _Fitted(self._estimator, training).predictions(feature_frame(test))

        return lacking_behaviours(predict, trial, raised=raised)


class _Fitted:
    """A copy of the estimator, trained on the rows that have a class."""

    def __init__(self, estimator: Any, data: Dataset) -> None:
        self._target = data.target
        data = data.take(data.is_labelled)
        weights = {} if data.weights is None else {"sample_weight": data.weights.copy()}
        frame = to_frame(replace(data, weights=None))
        classes = frame.pop(data.target.name)
        self._model = copy.deepcopy(estimator)
        with warnings.catch_warnings(action="ignore"):  # They would recur for every fold.
            returned = self._model.fit(frame, classes, **weights)
        if hasattr(returned, "predict"):
            self._model = returned

    @property
    def has_probabilities(self) -> bool:
        return self._target.has_labels and hasattr(self._model, "predict_proba")

    def predictions(self, inputs: Any) -> Floats:
        values = np.ravel(np.asarray(self._model.predict(inputs.copy()), object))
        if len(values) != len(inputs):
            raise ValueError(f"predict gave {len(values)} predictions for {len(inputs)} rows")
        return _codes(self._target, values) if self._target.has_labels else values.astype(float)

    def probabilities(self, inputs: Any) -> Floats:
        """Order the columns as the labels are. A class that the model never saw gets 0."""
        given = self._model.predict_proba(inputs.copy())
        classes = getattr(self._model, "classes_", self._target.labels)
        table = np.zeros((len(inputs), len(self._target.labels)))
        table[:, _codes(self._target, classes).astype(int)] = given
        return table

    def text(self) -> str | None:
        """Return the model's text if it is meant to be Weka's, whose rules end in a newline."""
        text = str(self._model)
        return re.sub(r"(correct\))\n*\Z", r"\1\n", text) if _WEKAS_TEXT.search(text) else None


def _divided(run: Run, data: Dataset) -> Iterator[tuple[Integers, Integers]]:
    if run.test == "training":
        yield np.arange(len(data)), np.arange(len(data))
        return
    splits = splits_of(run, data)
    for split, training in enumerate(splits.training_rows()):
        yield training, splits.test_rows(split)


def _codes(target: Attribute, labels: Any) -> Floats:
    """Turn labels into their positions, and a missing one into NaN."""
    codes = target.codes | {label: at for at, label in enumerate(target.label_values.tolist())}
    for label in labels:
        if label not in codes and not pd.isna(label):
            raise ValueError(f"{label!r} is not one of the labels {listed(target.labels)}")
    return np.array([codes.get(label, np.nan) for label in labels], float)
