"""The percent correct of OneR on each of many columns alone."""

import math
from collections.abc import Sequence

import numpy as np

from pyweka_oner import progress
from pyweka_oner.arrays import Floats
from pyweka_oner.core.attribute import MISSING
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.folds import cross_validation_splits
from pyweka_oner.core.splits import Splits
from pyweka_oner.evaluation.methods import evaluate, evaluate_splits
from pyweka_oner.fastpaths import expect
from pyweka_oner.java.arithmetic import divide
from pyweka_oner.schemes.oner.learner import OneR
from pyweka_oner.threads import map_in_threads


def column_merits(
    learner: OneR, data: Dataset, columns: Sequence[int], folds: int | None, seed: int
) -> Floats:
    """Cross-validate each column of prepared data or, without ``folds``, test on its own rows.

    The merit is NaN where some training set leaves a numeric column without a value.
    """
    splits = Splits.whole(len(data))
    expect(len(data) * len(columns) * (folds or 1) // 4)
    if folds is not None:
        splits = cross_validation_splits(data, folds, seed, "folds= (-F)")

    def merit(column: int) -> float:
        pair = data.select([column])
        if _lacks_values(pair, splits):
            return math.nan
        models = learner.fit_splits(pair, splits)
        result = evaluate_splits(models, pair, splits) if folds else evaluate(next(models), pair)
        return (1 - divide(result.incorrect, result.total)) * 100

    results = map_in_threads(merit, columns, rows=len(data))
    return np.fromiter(progress.track(results, "Attribute", len(columns)), np.float64)


def _lacks_values(pair: Dataset, splits: Splits) -> bool:
    """Tell whether some training set leaves a numeric attribute nothing to make a rule from."""
    column = 1 - pair.target_index
    if pair.attributes[column].has_labels:
        return False
    usable = ~np.isnan(pair.values(column)) & (pair.target_values != MISSING)
    held_out = np.bincount(splits.split_of_tested[usable[splits.tested]], minlength=1)
    return bool(held_out.max() == np.count_nonzero(usable))
