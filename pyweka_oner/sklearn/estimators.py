"""OneR and ZeroR as scikit-learn estimators."""

from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import ClassifierMixin, RegressorMixin
from sklearn.metrics import accuracy_score, r2_score

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.distinct import occurring
from pyweka_oner.core.distributions import Distributions
from pyweka_oner.errors import DataError
from pyweka_oner.io.sources import new_data
from pyweka_oner.protocols.model import Model
from pyweka_oner.schemes.oner.learner import OneR
from pyweka_oner.schemes.oner.model import OneRModel
from pyweka_oner.schemes.oner.releases import CURRENT_VERSION
from pyweka_oner.schemes.zeror import ZeroR, ZeroRModel
from pyweka_oner.sklearn.inputs import TableEstimator, of_length, training_rows
from pyweka_oner.sklearn.targets import Target, nominal_target, numeric_target


class _Estimator(TableEstimator):
    model_: Model
    _model_type: ClassVar[type[Model]]

    @classmethod
    def from_model(cls, model: Model) -> Self:
        """Wrap a trained model, such as one from `load_model`, as a fitted estimator.

        >>> import pyweka_oner as pw
        >>> model = pw.OneR().fit(pw.load_dataset("iris"))
        >>> OneRClassifier.from_model(model).n_features_in_
        4
        """
        nominal = issubclass(cls, ClassifierMixin)
        if not isinstance(model, cls._model_type) or model.target.has_labels != nominal:
            raise DataError(
                f"{cls.__name__} wraps a {cls._model_type.__name__} with a "
                f"{'nominal' if nominal else 'numeric'} class, not {model!r}"
            )
        estimator = cls()
        settings = vars(model.learner) | {"learner": model.learner}
        estimator.set_params(**{name: settings[name] for name in estimator.get_params(deep=False)})
        estimator._adopt(model)
        attributes = model.header.attributes if model.header else ()
        if names := [item.name for item in attributes if item.name != model.target.name]:
            estimator.n_features_in_ = len(names)
            estimator.feature_names_in_ = np.array(names, object)
        return estimator

    def _adopt(self, model: Model) -> None:
        self.model_ = model

    def _inputs(self, X: Any) -> Dataset:
        table = self._table(X, fitting=False)
        return new_data(table, self.model_.inputs, self.model_.header)


class ModelClassifier(ClassifierMixin, _Estimator):  # type: ignore[misc]
    """What every classifier here does once it has a model."""

    def predict(self, X: Any) -> NDArray[Any]:
        """Return the predicted label of each row."""
        data = self._inputs(X)
        # scikit-learn has no way to leave a row unclassified, so it gets the first class.
        codes = self.model_.classify(data)
        return self.classes_.take(self._positions).take(codes, mode="clip")

    def predict_proba(self, X: Any) -> Floats:
        """Return each row's class probabilities, in the order of ``classes_``."""
        data = self._inputs(X)
        table, outcomes, _ = self.model_.distributions(data)
        if table is None:
            return Distributions.certain(self._positions[outcomes]).probabilities(len(self._codes))
        kept = table[:, self._codes]
        if kept.shape != table.shape:
            totals = kept.sum(axis=1, keepdims=True)
            kept /= np.where(totals > 0, totals, 1)
        return kept[outcomes]

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Return the accuracy. Rows whose class is missing are left out."""
        return _scored(accuracy_score, nominal_target(y, []), self.predict(X), sample_weight)

    def _adopt(self, model: Model, classes: Integers | None = None) -> None:
        """Keep the declared order inside, and show scorers the sorted classes that occur."""
        labels = model.target.label_values
        codes = np.arange(len(labels))
        if classes is not None:
            codes = codes[occurring(classes, len(labels))]
        try:
            self._codes = codes[labels[codes].argsort()]
        except TypeError:
            raise DataError(
                "scikit-learn needs labels that can be sorted; give y as text"
            ) from None
        # Where Weka falls back on a first class that never occurs, take the first that does.
        self._positions = np.full(len(labels), self._codes.argmin())
        self._positions[self._codes] = np.arange(len(codes))
        self.classes_ = labels[self._codes]
        self.model_ = model

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True
        return tags


class OneRClassifier(ModelClassifier):
    """Weka's OneR. ``X`` may hold categories, text, dates and missing values as they are.

    Ties go to the class that a categorical ``y`` declares first. Like Weka's, this OneR
    takes no row weights.

    Parameters
    ----------
    min_bucket_size
        Weka's ``-B``: the rows of its majority class that an interval needs.
    weka_version
        The release whose rules to reproduce.

    Attributes
    ----------
    model_ : OneRModel
    classes_ : ndarray
        The labels that occur in ``y``, sorted.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> iris = pw.to_frame(pw.load_dataset("iris"))
    >>> OneRClassifier().fit(iris.drop(columns="class"), iris["class"]).model_
    <OneRModel: petalwidth -> class, 3 branches, 144/150 correct>
    """

    _model_type = OneRModel

    def __init__(self, *, min_bucket_size: int = 6, weka_version: str = CURRENT_VERSION) -> None:
        self.min_bucket_size = min_bucket_size
        self.weka_version = weka_version

    def fit(self, X: Any, y: Any) -> Self:
        """Learn the rule. Rows whose class is missing are left out."""
        learner = OneR(
            min_bucket_size=self.min_bucket_size,
            weka_version=self.weka_version,
            check_capabilities=False,  # Resampling may leave a single class.
        )
        data = training_rows(self._table(X, fitting=True), y, read_once=True)
        self._adopt(learner.fit(data), data.target_values)
        return self


class ZeroRClassifier(ModelClassifier):
    """Weka's ZeroR: the commonest class, with one added to each count for the probabilities.

    Attributes
    ----------
    model_ : ZeroRModel
    classes_ : ndarray
        The labels that occur in ``y``, sorted.

    Examples
    --------
    >>> ZeroRClassifier().fit([[0], [0], [0]], ["b", "a", "b"]).predict_proba([[0]])
    array([[0.4, 0.6]])
    """

    _model_type = ZeroRModel

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Count the classes. Only the shape of ``X`` matters."""
        table = self._table(X, fitting=True)
        target = of_length(nominal_target(y, table.names), table.size)
        self._adopt(_zeror(target, sample_weight), target[1])
        return self


class ZeroRRegressor(RegressorMixin, _Estimator):  # type: ignore[misc]
    """Weka's ZeroR for a numeric class: the mean, added up in Weka's order.

    Attributes
    ----------
    model_ : ZeroRModel

    Examples
    --------
    >>> ZeroRRegressor().fit([[0], [0]], [1, 4], sample_weight=[2, 1]).predict([[0]])
    array([2.])
    """

    _model_type = ZeroRModel

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Find the mean. Only the shape of ``X`` matters."""
        table = self._table(X, fitting=True)
        self._adopt(_zeror(of_length(numeric_target(y, table.names), table.size), sample_weight))
        return self

    def predict(self, X: Any) -> Floats:
        """Return the mean for each row."""
        data = self._inputs(X)
        return self.model_.classify(data)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Return R squared. Rows whose ``y`` is missing are left out."""
        return _scored(r2_score, numeric_target(y, []), self.predict(X), sample_weight)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.regressor_tags.poor_score = True
        return tags


def _scored(metric: Any, target: Target, predicted: NDArray[Any], sample_weight: Any) -> float:
    attribute, values = of_length(target, len(predicted))
    known = ~attribute.is_missing(values)
    weights = None if sample_weight is None else row_weights(sample_weight, len(values))[known]
    return float(metric(attribute.decode(values[known]), predicted[known], sample_weight=weights))


def _zeror(target: Target, sample_weight: Any) -> ZeroRModel:
    attribute, values = target
    weights = None if sample_weight is None else row_weights(sample_weight, len(values))
    return ZeroR(check_capabilities=False).fit(Dataset([attribute], [values], weights=weights))


def row_weights(sample_weight: Any, size: int) -> Floats:
    weights = np.asarray(sample_weight, np.float64)
    if weights.shape not in ((), (size,)):
        raise DataError(f"sample_weight has the shape {weights.shape}, but y has {size} rows")
    if not (np.isfinite(weights).all() and weights.min() >= 0 and weights.any()):
        raise DataError("each sample_weight must be finite and not negative, and not all zero")
    return np.broadcast_to(weights, size)
