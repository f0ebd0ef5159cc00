"""Turn scikit-learn's ``y`` into a class attribute and its values."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import DataConversionWarning

from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.distinct import distinct_whole_numbers
from pyweka_oner.errors import DataError
from pyweka_oner.io.frames.columns import convert_column
from pyweka_oner.io.frames.labels import nominal
from pyweka_oner.io.frames.tables import as_table

Target = tuple[Attribute, NDArray[Any]]


def any_target(y: Any, taken: list[str], *, as_labels: bool = False) -> Target:
    """Convert ``y`` as a frame's column, under a name that is not ``taken``."""
    if y is None:
        raise DataError("this estimator requires y to be passed, but the target y is None")
    if not hasattr(y, "__len__") or (isinstance(y, list) and y and isinstance(y[0], list)):
        y = np.asarray(y)
    if len(getattr(y, "shape", "1")) != 1:
        y = _only_column(y)
    if getattr(getattr(y, "dtype", None), "kind", None) == "c":
        raise DataError("Complex data not supported")
    name = y.name if isinstance(getattr(y, "name", None), str) and y.name else "class"
    while name in taken:
        name += "_"
    converted = convert_column(name, y, as_labels=as_labels)
    return converted.attribute, np.asarray(converted.values)


def nominal_target(y: Any, taken: list[str]) -> Target:
    """Convert labels. Whole numbers are labels in ascending order."""
    attribute, values = any_target(y, taken, as_labels=_is_integer_array(y))
    if attribute.kind == "numeric":
        if not (distinct := distinct_whole_numbers(values)):
            raise DataError(
                "Unknown label type: continuous. y holds numbers that are not whole; "
                "make it categorical if they are labels"
            )
        numbers = distinct[0].astype(attribute.label_values.dtype)
        values = distinct[1]
        attribute = nominal(attribute.name, numbers, values, declared=False).attribute
    elif attribute.kind == "date":
        raise DataError("Unknown label type: y holds dates; make it categorical if they are labels")
    _check_labelled(attribute, values)
    return attribute, values


def numeric_target(y: Any, taken: list[str]) -> Target:
    """Convert numbers."""
    attribute, values = any_target(y, taken)
    if attribute.kind != "numeric":
        raise DataError(f"y must hold numbers, but is {attribute.kind}")
    if np.isinf(values).any():
        raise DataError("y contains infinity")
    _check_labelled(attribute, values)
    return attribute, values


def _is_integer_array(y: Any) -> bool:
    dtype = getattr(y, "dtype", None)
    return isinstance(dtype, np.dtype) and dtype.kind in "iu"


def _only_column(y: Any) -> Any:
    if len(y.shape) != 2 or y.shape[1] != 1 or hasattr(y, "tocsc"):
        raise DataError(f"y should be a 1d array, got an array of shape {y.shape} instead")
    warnings.warn(
        "A column-vector y was passed when a 1d array was expected. Give y the shape (n_samples,)",
        DataConversionWarning,
        stacklevel=5,
    )
    return as_table(y).column(0)


def _check_labelled(attribute: Attribute, values: NDArray[Any]) -> None:
    if attribute.is_missing(values).all():
        raise DataError("y has no known value: it is empty, or all missing")
