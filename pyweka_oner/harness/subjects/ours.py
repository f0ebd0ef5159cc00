"""This package's answers, through its library and its command line."""

from typing import Any

import numpy as np

from pyweka_oner.arrays import Floats
from pyweka_oner.commands.classify import run_classifier
from pyweka_oner.commands.filtering import run_filter
from pyweka_oner.core.attribute import as_doubles
from pyweka_oner.core.data import Dataset
from pyweka_oner.errors import DataError
from pyweka_oner.evaluation.methods import cross_validate, evaluate, percentage_split
from pyweka_oner.evaluation.result import Evaluation
from pyweka_oner.harness.answers import (
    NOMINAL_FIGURES,
    NUMERIC_FIGURES,
    Answer,
    NoAnswerError,
    Table,
    first_batch_size,
    mask_timings,
    split_places,
)
from pyweka_oner.harness.cases import Run, reading_flags
from pyweka_oner.harness.subjects.probes import lacking_behaviours
from pyweka_oner.harness.subjects.subject import Subject, Trial, splits_of
from pyweka_oner.protocols.filter import Filter
from pyweka_oner.protocols.learner import Learner
from pyweka_oner.protocols.model import Model
from pyweka_oner.protocols.scheme import from_weka
from pyweka_oner.schemes.oner.model import OneRModel
from pyweka_oner.schemes.oner.releases import CURRENT_VERSION


class Ours(Subject):
    """The scheme that each run names, behaving as the release that it is compared with."""

    name, silence = "pyweka-oner", "a difference"

    def sides(self, release: str) -> tuple[str, str]:
        return "Weka", "ours"

    def answer(self, trial: Trial) -> Answer:
        try:
            scheme = from_weka(trial.run.command).for_release(trial.release)
        except DataError as error:
            raise NoAnswerError(error) from None
        answer = _library_answer(scheme, trial)
        if answer.refusal is None and trial.run.test != "two batches":
            answer.add("report", "command line", _command_output(trial))
        return answer


THIS_PACKAGE = Ours()


class GivenScheme(Subject):
    """One of our learners or filters, or a subclass of one: the very object that was given."""

    silence = "not offered"

    def __init__(self, scheme: Learner[Model] | Filter) -> None:
        self._scheme, self.name = scheme, repr(scheme)

    def answer(self, trial: Trial) -> Answer:
        return _library_answer(self._for_release(trial.release), trial)

    def diagnose(self, trial: Trial, *, raised: bool) -> list[str]:
        def predict(training: Dataset, test: Dataset) -> Floats:
            return as_doubles(training.target, learner.fit(training).classify(test))

        learner = self._for_release(trial.release)
        return lacking_behaviours(predict, trial, raised=raised)

    def _for_release(self, release: str) -> Any:
        """Follow an older Weka, unless the scheme has chosen a release."""
        scheme = self._scheme
        if release == CURRENT_VERSION or scheme != scheme.for_release(CURRENT_VERSION):
            return scheme
        return scheme.for_release(release)


def evaluation(learner: Learner[Model], data: Dataset, run: Run) -> Evaluation:
    """Test the learner as the run says, through the public functions."""
    if run.test == "folds":
        return cross_validate(learner, data, int(run.size), run.seed)
    if run.test == "split":
        return percentage_split(learner, data, run.size, run.seed)
    return evaluate(learner.fit(data), data)


def _library_answer(scheme: Any, trial: Trial) -> Answer:
    answer_of = _filter_answer if trial.run.is_filter else _learner_answer
    try:
        return answer_of(scheme, trial.data, trial.run)
    except DataError as error:
        return Answer(refusal=str(error))


def _filter_answer(scheme: Filter, data: Dataset, run: Run) -> Answer:
    answer, rows, has_class = Answer(), np.arange(len(data)), run.test != "no class"
    size = first_batch_size(run, len(data))
    if has_class:  # Through the public methods, which a subclass may have replaced.
        first = data.take(rows[:size])
        filtered, fitted = scheme.apply(first), scheme.fit(first)
    else:
        filtered, fitted = scheme.first_batch(data.with_target(-1), has_class=False)
    answer.add_filtered(Table.of(filtered, has_class=has_class and fitted.keeps_class))
    if run.test == "two batches":
        later = Table.of(fitted.apply(data.take(rows[size:])), has_class=fitted.keeps_class)
        answer.add_filtered(later, "later batch, ")
    return answer


def _learner_answer(learner: Learner[Model], data: Dataset, run: Run) -> Answer:
    answer, result = Answer(), evaluation(learner, data, run)
    rows = result.predictions
    distributions = rows.probabilities if rows.target.has_labels else None
    predicted = as_doubles(rows.target, rows.predicted)
    answer.add_predictions(rows.rows, len(data), predicted, distributions)
    if run.test == "training":
        _add_whole_model(answer, learner.fit(data), data, run)
    else:
        _add_split_models(answer, learner, learner.prepare(data), run)
    _add_figures(answer, result)
    answer.add("report", "evaluation", str(result).partition("\n\n")[2])
    return answer


def _add_whole_model(answer: Answer, model: Model, data: Dataset, run: Run) -> None:
    _add_model(answer, split_places(run)[0], model)
    if model.target.has_labels:
        codes = {label: code for code, label in enumerate(model.target.label_values.tolist())}
        predicted = [codes.get(label, np.nan) for label in model.predict(data).tolist()]
        answer.add("predictions", "predict()", np.array(predicted))
        answer.add("predictions", "predict_proba()", model.predict_proba(data))


def _add_split_models(answer: Answer, learner: Learner[Model], data: Dataset, run: Run) -> None:
    splits = splits_of(run, data)
    models = learner.fit_splits(data, splits)
    trained = zip(split_places(run), models, splits.training_rows(), strict=True)
    for split, (place, model, training) in enumerate(trained):
        answer.add_split(place, training, splits.test_rows(split))
        _add_model(answer, place, model)


def _add_model(answer: Answer, place: str, model: Model) -> None:
    if isinstance(model, OneRModel) and model.rule:
        answer.add("scores", place, model.attribute_scores)
        answer.add("scores", f"{place}, chosen attribute", model.attribute.name)
        answer.add("cuts", place, model.cuts)
    answer.add("rule", place, str(model))


def _add_figures(answer: Answer, result: Evaluation) -> None:
    nominal = result.target.has_labels
    for name in NOMINAL_FIGURES if nominal else NUMERIC_FIGURES:
        answer.add("figures", name, getattr(result, name))
    if nominal:
        columns = np.transpose(list(result.per_class.values()))
        averages = result.weighted_average._asdict()
        for (name, average), column in zip(averages.items(), columns, strict=True):
            answer.add("figures", name, column)
            answer.add("figures", f"weighted {name}", average)


def _command_output(trial: Trial) -> str:
    run, path, reading = trial.run, trial.given.path, dict(trial.reading)
    if isinstance(target := reading.pop("target", -1), int) and target < -1:
        target = trial.data.target.name  # A command line cannot count backwards.
    reading |= {} if run.test == "no class" else {"target": target}
    file = [str(path.absolute()), *reading_flags(reading)]
    try:
        if run.is_filter:
            return run_filter(run.java_name, ["-i", *file, *run.options])
        flags = ["-t", *file, "--weka-version", trial.release]
        return mask_timings(run_classifier(run.java_name, [*flags, *run.flags, *run.options]))
    except DataError as error:
        return f"refused: {error}"
