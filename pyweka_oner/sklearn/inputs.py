"""What every estimator here does with its input."""

from dataclasses import replace
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted, validate_data

from pyweka_oner.errors import DataError
from pyweka_oner.io.frames.tables import Table, as_table
from pyweka_oner.schemes.oner.learner import OneR
from pyweka_oner.sklearn.targets import Target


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


def unchecked_oner(min_bucket_size: int, weka_version: str) -> OneR:
    """Return a learner that accepts a single class, which is all that resampling may leave."""
    return OneR(
        min_bucket_size=min_bucket_size, weka_version=weka_version, check_capabilities=False
    )


def of_length(target: Target, table: Table) -> Target:
    """Return the target, unless it has another number of rows than the table."""
    if len(target[1]) != table.size:
        raise DataError(f"X has {table.size} rows, but y has {len(target[1])}")
    return target
