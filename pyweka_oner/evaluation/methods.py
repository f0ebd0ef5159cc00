"""Weka's three ways of testing a learner, and its folds on their own."""

from collections.abc import Iterable, Iterator
from numbers import Real
from typing import Any

import numpy as np

from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.data import Dataset, listed
from pyweka_oner.core.folds import cross_validation_splits, percentage_splits
from pyweka_oner.core.matching import match_column
from pyweka_oner.core.priors import Priors, priors_of
from pyweka_oner.core.splits import Splits
from pyweka_oner.errors import DataError
from pyweka_oner.evaluation.predictions import predict_splits
from pyweka_oner.evaluation.result import Evaluation
from pyweka_oner.io.sources import Source, lazy_engine, new_data, training_data
from pyweka_oner.protocols.capabilities import with_whole_numbers_as_labels
from pyweka_oner.protocols.learner import Learner
from pyweka_oner.protocols.model import Model
lazy from pyweka_oner.evaluation.estimators import as_learner
lazy from pyweka_oner.evaluation.lazy import evaluate_lazily


def cross_validate(
    learner: Any,
    data: Source,
    folds: int = 10,
    seed: int = 1,
    *,
    target: str | int | None = None,
    priors: Source = None,
) -> Evaluation:
    """Cross-validate on Weka's folds, which are stratified for a nominal class.

    Parameters
    ----------
    learner
        A `Learner` or a scikit-learn classifier.
    data, target
        A data set, file or frame, and its class: by default the last column.
    folds, seed
        Weka's ``-x`` and ``-s``.
    priors
        Data whose class distribution the relative errors compare with, as in a Java loop with
        ``new Evaluation(data)``. By default each fold's training rows, as in
        ``crossValidateModel``.

    Returns
    -------
    Evaluation

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> pw.cross_validate(pw.OneR(), pw.load_dataset("iris"), folds=10, seed=1)
    <Evaluation: 138/150 correct>
    """
    learner = _learner(learner)
    data = learner.prepare(data, target)
    splits = cross_validation_splits(data, folds, seed)
    return evaluate_splits(learner.fit_splits(data, splits), data, splits, priors)


def percentage_split(
    learner: Any,
    data: Source,
    percentage: float = 66,
    seed: int = 1,
    *,
    preserve_order: bool = False,
    target: str | int | None = None,
    priors: Source = None,
) -> Evaluation:
    """Shuffle, train on the first ``percentage`` of the rows and test on the rest.

    Parameters
    ----------
    learner, data, target, priors
        As for `cross_validate`.
    percentage
        From 1 to below 100. A smaller number is refused, as it was probably meant as a share.
    seed, preserve_order
        The seed of the shuffle, and whether to leave the shuffle out.

    Returns
    -------
    Evaluation

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> pw.percentage_split(pw.OneR(), pw.load_dataset("iris"), 66)
    <Evaluation: 49/51 correct>
    """
    if isinstance(percentage, Real) and 0 < percentage < 1:
        raise DataError(
            f"percentage is out of 100: give {100 * percentage:g} to train on that share, "
            f"not {percentage}"
        )
    learner = _learner(learner)
    data = learner.prepare(data, target)
    splits = percentage_splits(len(data), percentage, seed, preserve_order=preserve_order)
    return evaluate_splits(learner.fit_splits(data, splits), data, splits, priors)


def evaluate(model: Model, data: Source, *, priors: Source = None) -> Evaluation:
    """Test a model.

    Parameters
    ----------
    model
        What ``fit`` or `load_model` returned.
    data
        A data set, file or frame, which may be lazy. Columns, the class among them, and
        labels are matched by name.
    priors
        As for `cross_validate`. By default the model's training rows.

    Returns
    -------
    Evaluation

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> iris = pw.load_dataset("iris")
    >>> pw.evaluate(pw.OneR().fit(iris), iris)
    <Evaluation: 144/150 correct>
    """
    if not isinstance(model, Model):
        raise DataError(f"evaluate needs the model that fit() returns, not {model!r}")
    baseline = _priors_from(priors, model.target) or model.priors
    if lazy_engine(data):
        return evaluate_lazily(model, data, baseline)
    data = model.rows_to_predict(data, model.target)
    everything, truth = Splits.single(np.arange(len(data)), 0), match_column(data, model.target)
    return Evaluation(
        predict_splits([model], data, everything, truth, baseline), "Error on test data"
    )


def folds(
    data: Source, folds: int = 10, seed: int = 1, *, target: str | int | None = None
) -> Iterator[tuple[Dataset, Dataset]]:
    """Divide data as Java's ``randomize``, ``stratify``, ``trainCV`` and ``testCV`` do.

    Parameters
    ----------
    data, folds, seed, target
        As for `cross_validate` with OneR: a class of whole numbers is labels, unless it is
        declared numeric, as in ARFF or with ``numeric=``.

    Returns
    -------
    iterator of (Dataset, Dataset)
        The training and test rows of each fold. One generator shuffles the data and then each
        training set, as in ``trainCV(folds, fold, random)``.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> [len(test) for train, test in pw.folds(pw.load_dataset("weather.nominal"), 4)]
    [4, 4, 3, 3]
    """
    rows = with_whole_numbers_as_labels(training_data(data, target))
    splits = cross_validation_splits(rows, folds, seed)
    trained = enumerate(splits.training_rows())
    return ((rows.take(train), rows.take(splits.test_rows(fold))) for fold, train in trained)


def evaluate_splits(
    models: Iterable[Model], data: Dataset, splits: Splits, priors: Source = None
) -> Evaluation:
    """Pool the predictions that each split's model makes for its test rows."""
    title = "Stratified cross-validation" if data.target.has_labels else "Cross-validation"
    predictions = predict_splits(models, data, splits, priors=_priors_from(priors, data.target))
    return Evaluation(predictions, title if len(splits) > 1 else "Error on test split")


def _learner(given: Any) -> Learner[Model]:
    if isinstance(given, Learner):  # Which spares the command line an import.
        return given
    return as_learner(given)


def _priors_from(source: Source, target: Attribute) -> Priors | None:
    if source is None:
        return None
    data = new_data(source, [target], None)
    found, values = match_column(data, target)
    if others := found.labels[len(target.labels) :]:
        raise DataError(f"priors= has the classes {listed(others)}, which training did not")
    return priors_of(Dataset([found], [values], weights=data.weights))
