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


def check_fold_size(size: int, folds: int, option: str) -> None:
    """Refuse more folds than rows."""
    if folds > size:
        raise DataError(
            f"Can't have more folds than instances! The data has {size} sample(s), too few for "
            f"{folds} folds; lower {option}"
        )


def cross_validation_splits(
    data: Dataset, folds: int, seed: int, option: str = "folds= (-x)"
) -> Splits:
    """Return the folds of ``Evaluation.crossValidateModel``, stratified for a nominal class."""
    check_folds(folds, option)
    check_fold_size(len(data), folds, option)
    generator, order = JavaRandom(seed), np.arange(len(data))
    generator.shuffle(order)
    if data.target.has_labels:
        order = stratified(order, data, folds)
    return Splits(order, fold_edges(len(data), folds), generator)


def stratified(order: Integers, data: Dataset, folds: int) -> Integers:
    """Group these rows by class, in place, and deal them out as ``Instances.stratify`` does."""
    steps = len(order) * (1 + len(data.target.labels) // 16)
    _group_by_class.for_steps(steps)(order, data.target_values[order])
    return np.concatenate([order[fold::folds] for fold in range(folds)])


def fold_edges(size: int, folds: int) -> Integers:
    """Return where each fold starts, and where the last ends. The first folds are the larger."""
    edges = np.arange(folds + 1)
    return edges * (size // folds) + np.minimum(edges, size % folds)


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
