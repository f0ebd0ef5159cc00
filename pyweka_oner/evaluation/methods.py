"""Weka's three ways of testing a learner."""

from collections.abc import Iterable

import numpy as np

from pyweka_oner.core.data import Dataset
from pyweka_oner.core.folds import cross_validation_splits, percentage_splits
from pyweka_oner.core.matching import match_column
from pyweka_oner.core.splits import Splits
from pyweka_oner.errors import DataError
from pyweka_oner.evaluation.predictions import predict_splits
from pyweka_oner.evaluation.result import Evaluation
from pyweka_oner.io.sources import Source, lazy_engine, new_data
from pyweka_oner.protocols.learner import Learner
from pyweka_oner.protocols.model import Model


def cross_validate(
    learner: Learner[Model],
    data: Source,
    folds: int = 10,
    seed: int = 1,
    *,
    target: str | int | None = None,
) -> Evaluation:
    """Cross-validate on Weka's folds, which are stratified for a nominal class.

    >>> import pyweka_oner as pw
    >>> pw.cross_validate(pw.OneR(), pw.load_dataset("iris"), folds=10, seed=1)
    <Evaluation: 138/150 correct>
    """
    data = _prepared(learner, data, target)
    splits = cross_validation_splits(data, folds, seed)
    return evaluate_splits(learner.fit_splits(data, splits), data, splits)


def percentage_split(
    learner: Learner[Model],
    data: Source,
    percentage: float = 66,
    seed: int = 1,
    *,
    preserve_order: bool = False,
    target: str | int | None = None,
) -> Evaluation:
    """Shuffle, train on the first ``percentage`` of the rows and test on the rest.

    >>> import pyweka_oner as pw
    >>> pw.percentage_split(pw.OneR(), pw.load_dataset("iris"), 66)
    <Evaluation: 49/51 correct>
    """
    data = _prepared(learner, data, target)
    splits = percentage_splits(len(data), percentage, seed, preserve_order=preserve_order)
    return evaluate_splits(learner.fit_splits(data, splits), data, splits)


def evaluate(model: Model, data: Source) -> Evaluation:
    """Test a model. Columns, the class among them, and labels are matched by name.

    >>> import pyweka_oner as pw
    >>> iris = pw.load_dataset("iris")
    >>> pw.evaluate(pw.OneR().fit(iris), iris)
    <Evaluation: 144/150 correct>
    """
    if not isinstance(model, Model):
        raise DataError(f"evaluate needs the model that fit() returns, not {model!r}")
    if lazy_engine(data):
        from pyweka_oner.evaluation.lazy import evaluate_lazily

        return evaluate_lazily(model, data, model.priors)
    data = new_data(data, [*model.inputs, model.target], model.header)
    everything = Splits.single(np.arange(len(data)), 0)
    predictions = predict_splits([model], data, everything, match_column(data, model.target))
    return Evaluation(predictions, "Error on test data")


def evaluate_splits(models: Iterable[Model], data: Dataset, splits: Splits) -> Evaluation:
    """Pool the predictions that each split's model makes for its test rows."""
    title = "Stratified cross-validation" if data.target.has_labels else "Cross-validation"
    predictions = predict_splits(models, data, splits)
    return Evaluation(predictions, title if len(splits) > 1 else "Error on test split")


def _prepared(learner: Learner[Model], data: Source, target: str | int | None) -> Dataset:
    if not isinstance(learner, Learner):
        raise DataError(f"the learner must be OneR() or ZeroR(), not {learner!r}")
    return learner.prepare(data, target)
