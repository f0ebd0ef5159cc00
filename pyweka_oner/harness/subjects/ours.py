"""This package's answers."""

from pathlib import Path
from typing import Any

import numpy as np

from pyweka_oner.commands.classify import run_classifier
from pyweka_oner.core.attribute import as_doubles
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.folds import cross_validation_splits, percentage_splits
from pyweka_oner.core.splits import Splits
from pyweka_oner.errors import DataError
from pyweka_oner.evaluation.methods import cross_validate, evaluate, percentage_split
from pyweka_oner.evaluation.result import Evaluation
from pyweka_oner.harness.answers import Answer, mask_timings, split_places
from pyweka_oner.harness.cases import Run
from pyweka_oner.protocols.learner import Learner
from pyweka_oner.protocols.model import Model
from pyweka_oner.schemes.oner.learner import OneR
from pyweka_oner.schemes.oner.model import OneRModel
from pyweka_oner.schemes.zeror import ZeroR

#: Each figure's attribute in our Evaluation, and its method in Weka's.
FIGURES = {
    "total": "numInstances",
    "unclassified": "unclassified",
    "mean_absolute_error": "meanAbsoluteError",
    "root_mean_squared_error": "rootMeanSquaredError",
    "relative_absolute_error": "relativeAbsoluteError",
    "root_relative_squared_error": "rootRelativeSquaredError",
}
NUMERIC_FIGURES = FIGURES | {"correlation_coefficient": "correlationCoefficient"}
NOMINAL_FIGURES = FIGURES | {
    "confusion_matrix": "confusionMatrix",
    "correct": "correct",
    "incorrect": "incorrect",
    "percent_correct": "pctCorrect",
    "percent_incorrect": "pctIncorrect",
    "kappa": "kappa",
}
_READING_FLAGS = {"target": "-c", "dates": "--date", "date_format": "--date-format"}


def data_answer(data: Dataset) -> Answer:
    """Describe a data set."""
    answer = Answer()
    weights = np.ones(len(data)) if data.weights is None else data.weights
    answer.add_data(data.relation, data.attributes, data.target_index, weights)
    for index, attribute in enumerate(data.attributes):
        answer.add_column(attribute.name, as_doubles(attribute, data.values(index)))
    return answer


def run_answer(data: Dataset, run: Run, version: str, command: list[str] | None) -> Answer:
    """Do a run through the library and, given its arguments, through the command line."""
    learner = make_learner(run, version)
    answer = Answer()
    try:
        result = evaluation(learner, data, run)
        _add_models(answer, learner, learner.prepare(data), run)
    except DataError as error:
        return Answer(refusal=str(error))
    rows = result.predictions
    distributions = rows.probabilities if rows.target.has_labels else None
    answer.add_predictions(rows.rows, len(data), rows.predicted, distributions)
    if run.test == "training" and rows.target.has_labels:
        model = learner.fit(data)
        codes = {label: code for code, label in enumerate(model.target.label_values.tolist())}
        predicted = np.array([codes[label] for label in model.predict(data).tolist()])
        answer.add("predictions", "predict()", predicted)
        answer.add("predictions", "predict_proba()", model.predict_proba(data))
    _add_figures(answer, result)
    answer.add("report", "evaluation", str(result).partition("\n\n")[2])
    if command is not None:
        try:
            text = run_classifier(run.learner, [*command, *run.flags, "--weka-version", version])
        except DataError as error:
            text = f"refused: {error}"
        answer.add("report", "command line", mask_timings(text))
    return answer


def make_learner(run: Run, version: str) -> Learner[Model]:
    """Return the learner of a run, behaving as that release of Weka."""
    if run.bucket_size is None:
        return ZeroR()
    return OneR(min_bucket_size=run.bucket_size, weka_version=version)


def evaluation(learner: Learner[Model], data: Dataset, run: Run) -> Evaluation:
    """Test the learner as the run says, through the public functions."""
    if run.test == "folds":
        return cross_validate(learner, data, int(run.size), run.seed)
    if run.test == "split":
        return percentage_split(learner, data, run.size, run.seed)
    return evaluate(learner.fit(data), data)


def command_arguments(path: Path, reading: dict[str, Any]) -> list[str]:
    """Spell the options of `pyweka_oner.read` as the command line takes them."""
    arguments = ["-t", str(path.absolute())]
    for option, value in reading.items():
        if option == "header":
            arguments += [] if value else ["--no-header"]
            continue
        for item in value if isinstance(value, list | tuple) else [value]:
            word = item if isinstance(item, str) else "last" if item == -1 else str(item + 1)
            arguments += [_READING_FLAGS.get(option, f"--{option}"), word]
    return arguments


def _add_models(answer: Answer, learner: Learner[Model], data: Dataset, run: Run) -> None:
    if run.test == "training":
        _add_model(answer, split_places(run)[0], learner.fit(data))
        return
    splits: Splits
    if run.test == "folds":
        splits = cross_validation_splits(data, int(run.size), run.seed)
    else:
        splits = percentage_splits(len(data), run.size, run.seed, preserve_order=False)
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
