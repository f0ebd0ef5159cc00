"""Rank attributes by the accuracy of their rules, as OneRAttributeEval with Ranker does."""

from __future__ import annotations

import itertools
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.attribute import MISSING
from pyweka_oner.core.data import Dataset, Header, listed
from pyweka_oner.core.splits import Splits
from pyweka_oner.errors import DataNotice
from pyweka_oner.io.sources import Source
from pyweka_oner.java.sorting import quicksort_order
from pyweka_oner.protocols.capabilities import check_labelled_rows
from pyweka_oner.schemes.oner.learner import OneR
from pyweka_oner.schemes.oner.merits import column_merits
from pyweka_oner.schemes.oner.releases import CURRENT_VERSION
from pyweka_oner.schemes.selection.report import ranking_text


@dataclass(frozen=True)
class Evaluator:
    """How a merit is found: by cross-validation or, without ``folds``, on the training rows."""

    learner: OneR
    folds: int | None
    seed: int

    def merits(self, data: Dataset, columns: Sequence[int]) -> Floats:
        """Return the merit of each column of prepared data; NaN where it has too few values."""
        return column_merits(self.learner, data, columns, self.folds, self.seed)


class Stability(NamedTuple):
    """How an attribute fared when the training rows of each fold were ranked on their own."""

    position: int
    merit: float
    merit_std: float
    rank: float
    rank_std: float


@dataclass(frozen=True, eq=False, repr=False)
class Ranking:
    """Attributes from best to worst. Printing it gives Weka's text.

    Attributes
    ----------
    scores
        The merit of each attribute by position; NaN for the class and for any left out.
    ignored
        The positions that were left out.
    """

    header: Header
    evaluator: Evaluator
    scores: Floats
    ignored: tuple[int, ...]

    @cached_property
    def positions(self) -> list[int]:
        """The positions of the ranked attributes, best first."""
        positions: list[int] = _best_first(self.scores).tolist()
        return positions

    @property
    def merits(self) -> dict[str, float]:
        """The percent correct of each attribute's rule, best first."""
        attributes, scores = self.header.attributes, self.scores.tolist()
        return {attributes[position].name: scores[position] for position in self.positions}

    def __str__(self) -> str:
        return ranking_text(self)

    def __repr__(self) -> str:
        return f"<Ranking: {listed(self.merits)}>"


def rank_attributes(
    data: Source,
    target: str | int | None = None,
    *,
    folds: int | None = 10,
    seed: int = 1,
    min_bucket_size: int = 6,
    weka_version: str = CURRENT_VERSION,
) -> Ranking:
    """Rank attributes by the percent correct of OneR on each alone, with Weka's order of ties.

    A numeric attribute with too few values to learn from is left out, with a `DataNotice`.

    Parameters
    ----------
    data, target
        A data set, file or frame, and its class.
    folds, seed
        Weka's ``-F`` and ``-S``: the cross-validation that gives each merit.
        ``folds=None`` is ``-D``, which tests on the training rows.
    min_bucket_size, weka_version
        As for `OneR`.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> ranking = pw.rank_attributes(pw.load_dataset("iris"))
    >>> {name: round(merit, 3) for name, merit in ranking.merits.items()}
    {'petalwidth': 95.333, 'petallength': 92.667, 'sepallength': 72.0, 'sepalwidth': 55.333}
    """
    learner = OneR(min_bucket_size=min_bucket_size, weka_version=weka_version)
    return rank(learner.prepare(data, target), Evaluator(learner, folds, seed))[0]


def rank(
    data: Dataset, evaluator: Evaluator, ignored: Sequence[int] = (), splits: Splits | None = None
) -> tuple[Ranking, list[Stability]]:
    """Rank prepared data and, if there are ``splits``, also the training rows of each."""
    columns = np.setdiff1d(np.arange(len(data.attributes)), [data.target_index, *ignored])
    check_labelled_rows(int((data.target_values != MISSING).sum()))
    samples = itertools.chain([data], map(data.take, splits.training_rows() if splits else ()))
    merits = np.array([evaluator.merits(sample, columns.tolist()) for sample in samples])

    usable = ~np.isnan(merits).any(axis=0)
    if skipped := columns[~usable].tolist():
        names = listed(data.attributes[column].name for column in skipped)
        warnings.warn(
            f"left out of the ranking, having no value in some training set: {names}",
            DataNotice,
            stacklevel=3,
        )
    scores = np.full((len(merits), len(data.attributes)), np.nan)
    scores[:, columns[usable]] = merits[:, usable]
    scores.flags.writeable = False
    ranking = Ranking(data.header, evaluator, scores[0], (*ignored, *skipped))
    return ranking, _stability(scores[1:]) if splits else []


def _best_first(scores: Floats) -> Integers:
    # Ranker reverses an ascending sort that is not stable.
    ranked = np.flatnonzero(~np.isnan(scores))
    return ranked[quicksort_order(scores[ranked])[::-1]]


def _stability(merits: Floats) -> list[Stability]:
    """Summarise a row of merits for each fold, as ``AttributeSelection.CVResultsString`` does."""
    ranks = np.zeros(merits.shape)
    for fold_ranks, fold_merits in zip(ranks, merits, strict=True):
        order = _best_first(fold_merits)
        fold_ranks[order] = np.arange(1, len(order) + 1)
    merit, rank = _mean_and_std(merits), _mean_and_std(ranks)
    # Unranked attributes take part in the sort, with rank 0, and so move the ties.
    rows = np.column_stack((*merit, *rank)).tolist()
    order = quicksort_order(rank[0])
    return [Stability(position, *rows[position]) for position in order[rank[0][order] > 0].tolist()]


def _mean_and_std(values: Floats) -> tuple[Floats, Floats]:
    """Use raw sums, added fold after fold, and divide by the number of folds."""
    folds = len(values)
    mean = values.cumsum(axis=0)[-1] / folds
    variance = ((values * values).cumsum(axis=0)[-1] - mean * mean * folds) / folds
    return mean, np.sqrt(np.maximum(variance, 0))
