"""Weka's cross-validation folds as a scikit-learn splitter."""

import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.model_selection import BaseCrossValidator

from pyweka_oner.arrays import Integers
from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.distinct import distinct_whole_numbers
from pyweka_oner.core.folds import cross_validation_splits
from pyweka_oner.core.spellings import MOST_CODES
from pyweka_oner.errors import DataNotice
from pyweka_oner.sklearn.inputs import of_length
from pyweka_oner.sklearn.targets import any_target, nominal_target


class WekaKFold(BaseCrossValidator):  # type: ignore[misc]
    """Weka's exact folds, with the rows in the order in which Weka trains and tests.

    Parameters
    ----------
    n_splits, seed
        Weka's ``-x`` and ``-s``.
    stratify
        Weka stratifies a nominal class and not a numeric one. By default floats are
        numeric, while categories, text, booleans and integers are nominal.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> from pyweka_oner.sklearn import OneRClassifier
    >>> from sklearn.model_selection import cross_val_predict
    >>> X = pw.to_frame(pw.load_dataset("iris"))
    >>> y = X.pop("class")
    >>> int((cross_val_predict(OneRClassifier(), X, y, cv=WekaKFold(10, 1)) == y).sum())
    138
    """

    def __init__(self, n_splits: int = 10, seed: int = 1, *, stratify: bool | None = None) -> None:
        self.n_splits = n_splits
        self.seed = seed
        self.stratify = stratify

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        """Return the number of folds."""
        return self.n_splits

    def split(
        self, X: Any, y: Any = None, groups: Any = None
    ) -> Iterator[tuple[Integers, Integers]]:
        """Yield the training rows and test rows of each fold."""
        if groups is not None:
            warnings.warn("WekaKFold ignores groups, as Weka has none", DataNotice, stacklevel=2)
        size = X.shape[0] if hasattr(X, "shape") else len(X)
        stratify = y is not None and _is_nominal(y) if self.stratify is None else self.stratify
        target = nominal_target(y, []) if stratify else (Attribute("y"), np.zeros(size))
        attribute, values = of_length(target, size)
        splits = cross_validation_splits(Dataset([attribute], [values]), self.n_splits, self.seed)
        for fold, training in enumerate(splits.training_rows()):
            yield training, splits.test_rows(fold)


def _is_nominal(y: Any) -> bool:
    attribute, values = any_target(y, [])
    if attribute.kind != "numeric":
        return attribute.has_labels
    integers = attribute.label_values.dtype.kind != "f"
    if distinct := distinct_whole_numbers(values):
        count = len(distinct[0])
        if count > max(MOST_CODES, len(values) / 4) if integers else count <= MOST_CODES:
            warnings.warn(
                f"y holds {count} distinct whole numbers as "
                + (
                    "integers, so it is stratified"
                    if integers
                    else "floats, so it is not stratified"
                )
                + "; give WekaKFold stratify=True for a nominal class or False for a numeric one",
                DataNotice,
                stacklevel=3,
            )
    return integers
