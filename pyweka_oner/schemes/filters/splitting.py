"""Filters that keep one part of the rows."""

from dataclasses import dataclass

import numpy as np

from pyweka_oner.arrays import Integers
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.folds import check_fold_size, check_folds, fold_edges, stratified
from pyweka_oner.errors import DataError
from pyweka_oner.java.numbers import round_half_up
from pyweka_oner.java.random import JavaRandom
from pyweka_oner.protocols.capabilities import with_whole_numbers_as_labels
from pyweka_oner.protocols.options import option, switch
from pyweka_oner.schemes.filters.rows import CountingFilter


@dataclass(frozen=True, kw_only=True)
class RemovePercentage(CountingFilter):
    """Remove the first rows.

    Parameters
    ----------
    percentage
        How many of the rows.
    invert
        Keep those rows instead.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> len(RemovePercentage(percentage=30).apply(pw.load_dataset("iris")))
    105
    """

    java_name = "weka.filters.unsupervised.instance.RemovePercentage"

    percentage: float = option("-P", 50.0, "PERCENT", "how many rows to remove")
    invert: bool = switch("-V", "keep them instead")

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 0 <= self.percentage <= 100:
            raise DataError(f"percentage= (-P) must be from 0 to 100, not {self.percentage:g}")

    def choose(self, data: Dataset) -> Integers:
        count = round_half_up(len(data) * self.percentage / 100)
        return np.arange(count) if self.invert else np.arange(count, len(data))


@dataclass(frozen=True, kw_only=True)
class RemoveFolds(CountingFilter):
    """Keep one fold of the rows.

    Parameters
    ----------
    seed
        If positive, the rows are shuffled first.
    invert
        Keep the other folds instead.
    folds, fold
        How many folds, and which, counted from 1.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> len(RemoveFolds(folds=5, fold=2, invert=True).apply(pw.load_dataset("iris")))
    120
    """

    java_name = "weka.filters.unsupervised.instance.RemoveFolds"

    seed: int = option("-S", 0, "N", "if positive, shuffle first with this seed")
    invert: bool = switch("-V", "keep the other folds instead")
    folds: int = option("-N", 10, "N", "the number of folds")
    fold: int = option("-F", 1, "N", "the fold to keep, from 1")

    def __post_init__(self) -> None:
        super().__post_init__()
        check_folds(self.folds, "folds= (-N)")
        if not 1 <= self.fold <= self.folds:
            raise DataError(f"fold= (-F) must be from 1 to {self.folds}, not {self.fold}")

    def choose(self, data: Dataset) -> Integers:
        check_fold_size(len(data), self.folds, "folds= (-N)")
        order = self._order(data)
        fold = slice(*fold_edges(len(data), self.folds)[self.fold - 1 : self.fold + 1])
        return np.delete(order, fold) if self.invert else order[fold]

    def _order(self, data: Dataset) -> Integers:
        order = np.arange(len(data))
        if self.seed > 0:
            JavaRandom(self.seed).shuffle(order)
        return order


@dataclass(frozen=True, kw_only=True)
class StratifiedRemoveFolds(RemoveFolds):
    """Keep one fold of the rows, with each class in its share.

    Parameters
    ----------
    seed, invert, folds, fold
        As for `RemoveFolds`.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> np.bincount(StratifiedRemoveFolds().apply(pw.load_dataset("iris")).target_values)
    array([5, 5, 5])
    """

    java_name = "weka.filters.supervised.instance.StratifiedRemoveFolds"
    supervised = True

    def _order(self, data: Dataset) -> Integers:
        order, data = super()._order(data), with_whole_numbers_as_labels(data)
        return stratified(order, data, self.folds) if data.target.kind == "nominal" else order
