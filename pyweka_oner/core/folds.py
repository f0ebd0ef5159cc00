"""Weka's cross-validation folds and percentage split, row for row."""

from numbers import Integral, Real

import numpy as np

from pyweka_oner.arrays import Integers
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.splits import Splits
from pyweka_oner.errors import DataError
from pyweka_oner.fastpaths import compiled_when_large
from pyweka_oner.java.numbers import round_half_up
from pyweka_oner.java.random import JavaRandom


def check_folds(folds: object, option: str) -> None:
    """Refuse a number of folds that suits no data, naming the option that set it."""
    if not isinstance(folds, Integral) or folds < 2:
        raise DataError(f"Number of folds must be greater than 1! {option} is {folds!r}")


def cross_validation_splits(
    data: Dataset, folds: int, seed: int, option: str = "folds= (-x)"
) -> Splits:
    """Return the folds of ``Evaluation.crossValidateModel``, stratified for a nominal class."""
    check_folds(folds, option)
    if folds > (size := len(data)):
        raise DataError(
            f"Can't have more folds than instances! The data has {size} sample(s), too few for "
            f"{folds} folds; lower {option}"
        )
    generator, order = JavaRandom(seed), np.arange(size)
    generator.shuffle(order)
    if data.target.has_labels:
        steps = size * (1 + len(data.target.labels) // 16)
        _group_by_class.for_steps(steps)(order, data.target_values[order])
        order = np.concatenate([order[fold::folds] for fold in range(folds)])
    edges = np.arange(folds + 1)
    return Splits(order, edges * (size // folds) + np.minimum(edges, size % folds), generator)


def percentage_splits(size: int, percentage: float, seed: int, *, preserve_order: bool) -> Splits:
    """Return the command line's one split, which is not stratified."""
    if not (isinstance(percentage, Real) and 0 < percentage < 100):
        raise DataError(f"Percentage split value needs to be >0 and <100, not {percentage!r}")
    order = np.arange(size)
    if not preserve_order:
        JavaRandom(seed).shuffle(order)
    return Splits.single(order, round_half_up(size * percentage / 100))


@compiled_when_large
def _group_by_class(rows: Integers, classes: Integers) -> None:
    """Gather each class by exchanges, as ``Instances.stratify`` does; a stable sort differs."""
    grouped = 0
    while grouped < len(rows):
        label = classes[grouped]
        for position in range(grouped, len(rows)):
            if classes[position] == label:
                rows[position], rows[grouped] = rows[grouped], rows[position]
                classes[position], classes[grouped] = classes[grouped], label
                grouped += 1
