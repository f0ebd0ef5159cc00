"""Any of our learners as a scikit-learn classifier, and any attribute filter as a transformer."""

import re
from dataclasses import replace
from typing import Any, ClassVar, Self

import narwhals.stable.v2 as nw
import numpy as np
from numpy.typing import NDArray
from sklearn.base import OneToOneFeatureMixin, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from pyweka_oner.core.data import Dataset, listed
from pyweka_oner.errors import DataError
from pyweka_oner.io.frames.labels import Converted
from pyweka_oner.io.frames.reader import convert_table, dataset_of
from pyweka_oner.io.frames.writer import to_frame
from pyweka_oner.io.sources import new_data
from pyweka_oner.protocols.filter import Filter
from pyweka_oner.protocols.model import Model
from pyweka_oner.protocols.scheme import Scheme, scheme_value
from pyweka_oner.sklearn.estimators import ModelClassifier
from pyweka_oner.sklearn.inputs import TableEstimator, of_length, training_rows
from pyweka_oner.sklearn.targets import any_target, nominal_target


class _SchemeAdapter(TableEstimator):
    """An estimator whose one parameter is a scheme, so that a search can reach its fields."""

    _parameter: ClassVar[str]
    _role: ClassVar[str]

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the scheme and, if ``deep``, its fields, as in ``learner__base__seed``."""
        given = getattr(self, self._parameter)
        return _settings(self._parameter, given) if deep else {self._parameter: given}

    def set_params(self, **params: Any) -> Self:
        """Replace the scheme, or fields of it."""
        for name in sorted(params, key=len):
            first, *path = name.split("__")
            if first != self._parameter:
                raise DataError(f"there is no parameter {name!r}, only {self._parameter!r}")
            scheme = _changed(self._scheme(), path, params[name]) if path else params[name]
            setattr(self, first, scheme)
        return self

    def _scheme(self) -> Any:
        given, value = getattr(self, self._parameter), scheme_value(self._role)
        try:
            return value.convert(given)
        except TypeError:
            raise DataError(f"{self._parameter} must be {value.noun}, not {given!r}") from None


def _settings(name: str, value: Any) -> dict[str, Any]:
    settings = {name: value}
    for field in value.flags() if isinstance(value, Scheme) else ():
        settings |= _settings(f"{name}__{field}", getattr(value, field))
    return settings


def _changed(scheme: Any, path: list[str], value: Any) -> Any:
    name, *rest = path
    if not isinstance(scheme, Scheme) or name not in scheme.flags():
        raise DataError(f"{scheme!r} has no parameter {name!r}")
    return replace(
        scheme, **{name: _changed(getattr(scheme, name), rest, value) if rest else value}
    )


class WekaClassifier(_SchemeAdapter, ModelClassifier):
    """Any learner, such as a meta-classifier, as a scikit-learn classifier.

    Parameters
    ----------
    learner
        A `Learner`, or its Weka command.

    Attributes
    ----------
    model_ : Model
    classes_ : ndarray
        The labels that occur in ``y``, sorted.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> X = pw.to_frame(pw.load_dataset("iris"))
    >>> y = X.pop("class")
    >>> estimator = WekaClassifier(pw.meta.Bagging(pw.OneR())).set_params(learner__iterations=5)
    >>> len(estimator.fit(X, y).model_.members)
    5
    """

    _parameter, _role, _model_type = "learner", "classifier", Model

    def __init__(self, learner: Any = "OneR") -> None:
        self.learner = learner

    def fit(self, X: Any, y: Any) -> Self:
        """Learn a model, with ``y`` as the last attribute."""
        data = training_rows(self._table(X, fitting=True), y)
        if len(data.target.labels) < 2:
            raise DataError(f"y has only one class, {listed(data.target.labels)}")
        self._adopt(self._scheme().fit(data), data.target_values)
        return self


class WekaFilter(TransformerMixin, _SchemeAdapter):  # type: ignore[misc]
    """Any attribute filter as a scikit-learn transformer.

    A supervised filter sees ``y`` as the last attribute; any other sees ``X`` alone. A frame
    stays a frame, with nominal attributes as categories. Other input gives an array: of
    numbers or, if any attribute has labels, of objects.

    Parameters
    ----------
    filter
        A `Filter` that keeps every row, or its Weka command.

    Attributes
    ----------
    filter_ : FittedFilter

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> WekaFilter(pw.filters.Normalize()).fit_transform([[1], [2], [5]]).ravel()
    array([0.  , 0.25, 1.  ])
    """

    _parameter, _role = "filter", "filter"

    def __init__(self, filter: Any) -> None:
        self.filter = filter

    def fit(self, X: Any, y: Any = None) -> Self:
        """Learn from the rows what the filter needs to know."""
        scheme, table = self._scheme(), self._table(X, fitting=True)
        if getattr(getattr(X, "dtype", None), "kind", None) == "c":
            raise DataError("Complex data not supported")
        if not scheme.keeps_rows:
            raise DataError(
                f"{scheme.name} changes the rows, which a transformer may not; "
                "wrap it in a FilteredClassifier, and that in WekaClassifier"
            )
        columns, supervised = convert_table(table), _needs_class(scheme)
        if supervised:
            is_numeric = scheme.capabilities.numeric_class and np.asarray(y).dtype.kind == "f"
            convert = any_target if is_numeric else nominal_target
            columns.append(Converted(*of_length(convert(y, table.names), table.size)))
        filtered, self.filter_ = scheme.first_batch(dataset_of(columns), has_class=supervised)
        target = filtered.target if self.filter_.keeps_class else None
        self._names = [item.name for item in filtered.attributes if item is not target]
        return self

    def transform(self, X: Any) -> Any:
        """Return the filtered features."""
        table, fitted = self._table(X, fitting=False), self.filter_
        data = fitted.later_batch(new_data(table, fitted.inputs, fitted.header)).data
        frame = nw.from_native(X, eager_only=True, pass_through=True)
        if not isinstance(frame, nw.DataFrame):
            return _array(data, self._names)
        filtered = nw.from_native(to_frame(data, str(frame.implementation))).select(self._names)
        if (index := nw.maybe_get_index(frame)) is None:
            return filtered.to_native()
        return filtered.to_native().set_axis(index)

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[Any]:
        """Return the names of the filtered features, given those of an array's columns."""
        check_is_fitted(self)
        if input_features is None:
            return np.array(self._names, object)
        given = OneToOneFeatureMixin.get_feature_names_out(self, input_features)  # Checks them.
        if hasattr(self, "feature_names_in_"):
            return np.array(self._names, object)
        # Each name begins with that of its source: x0, x1, ... or a frame's 0, 1, ...
        names = (re.sub(r"^x?(\d+)", lambda at: given[int(at[1])], name) for name in self._names)
        return np.array(list(names), object)


def _needs_class(scheme: Filter) -> bool:
    return ".supervised." in scheme.java_name or any(map(_needs_class, scheme.members))


def _array(data: Dataset, names: list[str]) -> NDArray[Any]:
    attributes = [data.attributes[data.index(name)] for name in names]
    has_labels = any(attribute.has_labels for attribute in attributes)
    array = np.empty((len(data), len(names)), object if has_labels else float)
    for position, attribute in enumerate(attributes):
        array[:, position] = attribute.decode(data.values(attribute.name))
    return array
