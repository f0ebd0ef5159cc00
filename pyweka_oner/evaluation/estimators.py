"""Let a scikit-learn classifier stand wherever one of our learners can."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
lazy from scipy import sparse
lazy from sklearn import get_config
lazy from sklearn.base import clone
lazy from sklearn.pipeline import Pipeline

from pyweka_oner.arrays import Integers
from pyweka_oner.core.attribute import MISSING, Attribute
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.distributions import Distributions
from pyweka_oner.core.priors import priors_of_splits
from pyweka_oner.core.splits import Splits
from pyweka_oner.errors import DataError, import_extra
from pyweka_oner.protocols.capabilities import Capabilities
from pyweka_oner.protocols.learner import Learner
from pyweka_oner.protocols.model import Model
lazy from pyweka_oner.io.frames.writer import import_library, to_frame

#: A larger matrix, which would take 800 MB, is passed as a sparse one.
MAX_DENSE_CELLS = 100_000_000
# How an estimator refuses its input, and how an array refuses the name of a column.
_REFUSALS = (AttributeError, LookupError, TypeError, ValueError)


def as_learner(learner: Any) -> Learner[Model]:
    """Return one of our learners as it is, wrap a scikit-learn classifier, or refuse."""
    if isinstance(learner, Learner):
        return learner
    is_estimator = hasattr(learner, "__sklearn_tags__") and not isinstance(learner, type)
    if not (is_estimator and import_extra("sklearn.base", extra="sklearn").is_classifier(learner)):
        raise DataError(
            f"a learner is one such as OneR(), or a scikit-learn classifier, not {learner!r}"
        )
    return _EstimatorLearner(estimator=learner)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class _EstimatorModel(Model):
    """A fitted estimator, for rows of the table that ``features`` was made from."""

    estimator: Any
    features: Callable[[Integers], Any]

    def distributions(self, data: Dataset, rows: Integers | slice = slice(None)) -> Distributions:
        rows = np.arange(len(data))[rows]
        codes = {label: code for code, label in enumerate(_classes(self.target).tolist())}
        if not len(rows):
            return Distributions.certain(rows)
        inputs = self.features(rows)
        try:
            predicted = np.ravel(self.estimator.predict(inputs)).tolist()
            if others := [label for label in predicted if label not in codes]:
                raise ValueError(f"{self.learner.name} predicted {others[0]!r}, which is no class")
            chosen = np.array([codes[label] for label in predicted])
            if not hasattr(self.estimator, "predict_proba"):
                return Distributions.certain(chosen)
            table = np.zeros((len(rows), len(codes)))
            seen = [codes[label] for label in self.estimator.classes_]
            table[:, seen] = self.estimator.predict_proba(inputs)
        except _REFUSALS as error:
            raise DataError(str(error)) from error
        # An estimator may have a threshold of its own, so its prediction stands.
        return Distributions.per_row(table)._replace(chosen=chosen)

    def __str__(self) -> str:
        return repr(self.estimator)


@dataclass(frozen=True, kw_only=True)
class _EstimatorLearner(Learner[_EstimatorModel]):
    """A classifier that is cloned for each split, and so stays as it is."""

    estimator: Any

    @property
    def name(self) -> str:
        return type(self.estimator).__name__

    @property
    def capabilities(self) -> Capabilities:
        return Capabilities(strings=True, row_weights=True, attribute_weights=True)

    @property
    def _holds_ours(self) -> bool:
        """Our own estimators give Weka's answers only on whole attributes and ordered classes."""
        return any(
            type(part).__module__.startswith("pyweka_oner.") for part in _parts(self.estimator)
        )

    def build(self, data: Dataset) -> _EstimatorModel:
        return next(self.fit_splits(data, Splits.whole(len(data))))

    def fit_splits(self, data: Dataset, splits: Splits) -> Iterator[_EstimatorModel]:
        return self.repeated_fits(data)(splits)

    def repeated_fits(self, data: Dataset) -> Callable[[Splits], Iterator[_EstimatorModel]]:
        matrix, frame = cache(partial(_matrix, data)), cache(partial(feature_frame, data))
        forms: list[Callable[[Integers], Any]] = [lambda rows: frame().iloc[rows]]
        if not self._holds_ours:
            forms.insert(0, lambda rows: matrix()[rows])

        def fit_splits(splits: Splits) -> Iterator[_EstimatorModel]:
            all_priors = priors_of_splits(data, splits)
            for rows, priors in zip(splits.training_rows(), all_priors, strict=True):
                estimator, form = self._fitted(data, rows[data.target_values[rows] >= 0], forms)
                forms[:] = [form]
                yield _EstimatorModel(
                    learner=self,
                    target=data.target,
                    priors=priors,
                    estimator=estimator,
                    features=form,
                )

        return fit_splits

    def _fitted(
        self, data: Dataset, rows: Integers, forms: list[Callable[[Integers], Any]]
    ) -> tuple[Any, Callable[[Integers], Any]]:
        """Train on the first form of the rows that the estimator takes, and return both."""
        classes, codes = _classes(data.target), data.target_values[rows]
        if self._holds_ours:
            labels = import_library("pandas").Categorical.from_codes(codes, classes)
        else:
            labels = classes[codes]
        weights = {} if data.weights is None else {_weight_key(self.estimator): data.weights[rows]}
        refusals: list[Exception] = []
        for form in forms:
            try:
                return clone(self.estimator).fit(form(rows), labels, **weights), form
            except (*_REFUSALS, ImportError) as error:
                refusals.append(error)
        reasons = dict.fromkeys(map(str, refusals))
        raise DataError("\nGiven a frame instead: ".join(reasons)) from refusals[0]


def _parts(setting: Any) -> Iterator[Any]:
    """Yield an estimator and all that it holds, the candidates of a search included."""
    yield setting
    if hasattr(setting, "get_params") and not isinstance(setting, type):
        setting = setting.get_params(deep=False)
    if isinstance(setting, dict | list | tuple):
        for item in setting.values() if isinstance(setting, dict) else setting:
            yield from _parts(item)


def _weight_key(estimator: Any) -> str:
    """Return the argument of ``fit`` that takes row weights to the classifier."""
    if not isinstance(estimator, Pipeline) or get_config()["enable_metadata_routing"]:
        return "sample_weight"
    name, last = estimator.steps[-1]
    return f"{name}__{_weight_key(last)}"


def _classes(target: Attribute) -> NDArray[Any]:
    """Return what stands for each label: its text, where scikit-learn would see no class."""
    values = np.array(target.label_values.tolist())
    is_class = values.dtype.kind in "biuU" or (values.dtype.kind == "f" and not (values % 1).any())
    return values if is_class else np.array(target.labels)


def feature_frame(data: Dataset) -> Any:
    """Return the attributes other than the class as a pandas frame."""
    return to_frame(replace(data, weights=None)).drop(columns=data.target.name)


def _matrix(data: Dataset) -> Any:
    """Return the numbers as they are, and a column of 0 and 1 for each label."""
    blocks = [sparse.csc_matrix((len(data), 0))]
    for index, attribute in enumerate(data.attributes):
        if index == data.target_index:
            continue
        values = data.values(index)
        if attribute.has_labels:
            rows = np.flatnonzero(values != MISSING)
            shape = len(data), len(attribute.labels)
            blocks.append(sparse.csc_matrix((np.ones(len(rows)), (rows, values[rows])), shape))
        else:
            blocks.append(sparse.csc_matrix(values[:, None]))
    matrix = sparse.hstack(blocks).tocsr()
    return matrix.toarray() if len(data) * matrix.shape[1] <= MAX_DENSE_CELLS else matrix
