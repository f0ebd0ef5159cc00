"""What every estimator here does with its input."""

from dataclasses import replace
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted, validate_data

from pyweka_oner.core.data import Dataset
from pyweka_oner.errors import DataError
from pyweka_oner.io.frames.labels import Converted
from pyweka_oner.io.frames.reader import convert_table, dataset_of
from pyweka_oner.io.frames.tables import Table, as_table
from pyweka_oner.sklearn.targets import Target, nominal_target


class TableEstimator(BaseEstimator):  # type: ignore[misc]
    """An estimator that takes ``X`` column by column, where others would make it one array."""

    def _table(self, X: Any, *, fitting: bool) -> Table:
        if not fitting:
            check_is_fitted(self)
        table = as_table(X)
        if fitting and not (table.size and table.width):
            raise DataError(
                f"Found {table.size} sample(s) and {table.width} feature(s) "
                f"(shape={(table.size, table.width)}) while a minimum of 1 is required."
            )
        has_shape = hasattr(X, "shape")
        # A model file may not tell its columns, and dicts are matched by name.
        if fitting or (hasattr(self, "n_features_in_") and (has_shape or table.keys is None)):
            shaped = X if has_shape else np.empty((0, table.width))
            validate_data(self, shaped, reset=fitting, skip_check_array=True)
            return table if fitting else replace(table, keys=None)  # Checked, so go by position.
        return table

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        inputs = tags.input_tags
        inputs.allow_nan = inputs.sparse = inputs.string = True
        return tags


def training_rows(table: Table, y: Any, *, read_once: bool = False) -> Dataset:
    """Return the table with the labels in ``y`` as its last attribute."""
    target = of_length(nominal_target(y, table.names), table.size)
    return dataset_of([*convert_table(table, read_once=read_once), Converted(*target)])


def of_length(target: Target, size: int) -> Target:
    """Return the target, unless it has another number of rows than ``X``."""
    if len(target[1]) != size:
        raise DataError(f"X has {size} rows, but y has {len(target[1])}")
    return target
