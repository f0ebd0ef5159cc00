"""Ranker, which orders attributes by their own merits, and its text."""

import math
import sys
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import cast

import numpy as np

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.data import Dataset, Header, listed
from pyweka_oner.errors import DataNotice
from pyweka_oner.java.arithmetic import ordered_sums
from pyweka_oner.java.numbers import aligned
from pyweka_oner.java.sorting import quicksort_order
from pyweka_oner.protocols.options import option
from pyweka_oner.protocols.ranges import range_option, selection
from pyweka_oner.schemes.selection.evaluator import AttributeEvaluator, Evaluator
from pyweka_oner.schemes.selection.search import (
    Search,
    Selection,
    number_width,
    numbered,
    start_set_text,
)
lazy from pyweka_oner.text.html import html_block, html_table

#: The lowest double is how Weka writes "no threshold".
NO_THRESHOLD = -sys.float_info.max


@dataclass(frozen=True, eq=False, repr=False)
class Ranking(Selection):
    """Attributes from best to worst. Printing it gives Weka's text.

    Attributes
    ----------
    positions
        Of the attributes that were kept, best first.
    scores
        The merit of each attribute by position; NaN for the class and for any left out.
    ignored
        The positions that were left out.
    threshold
        Ranker's.
    """

    scores: Floats
    ignored: tuple[int, ...]
    threshold: float

    @property
    def merits(self) -> dict[str, float]:
        """The merit of each attribute that was kept, best first."""
        return dict(zip(self.names, self.scores[self.positions].tolist(), strict=True))

    def _repr_html_(self) -> str:
        rows = [(name, f"{merit:.5g}") for name, merit in self.merits.items()]
        return html_block(html_table(self.evaluator.name, ("attribute", "merit"), rows))

    def __str__(self) -> str:
        search = "\tAttribute ranking.\n"
        if self.ignored:
            search += f"\tIgnored attributes: {start_set_text(self.ignored, self.header)}\n"
        if self.threshold != NO_THRESHOLD:
            search += f"\tThreshold for discarding attributes: {aligned(self.threshold, 8, 4)}\n"
        merits = self.scores[self.positions].tolist()
        width, places = _merit_format(merits)
        lines = "".join(
            f"{aligned(merit, width, places)} {numbered(self.header, position)}\n"
            for position, merit in zip(self.positions, merits, strict=True)
        )
        return self._report(search, before=f"Ranked attributes:\n{lines}\n")


@dataclass(frozen=True, kw_only=True)
class Ranker(Search[Ranking]):
    """Order attributes by their own merits, and keep the best.

    Parameters
    ----------
    ignored
        Positions from 1 that are not ranked, such as ``"1,3-5"``.
    threshold
        Keep only merits above this.
    count
        Keep this many, whatever the threshold, unless it is negative.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> Ranker(count=2).select(pw.selection.InfoGainAttributeEval(), pw.load_dataset("iris"))
    <Ranking: 'petallength', 'petalwidth'>
    """

    java_name = "weka.attributeSelection.Ranker"
    takes = AttributeEvaluator

    ignored: str = range_option("-P", "", "do not rank these attributes")
    threshold: float = option("-T", NO_THRESHOLD, "MERIT", "keep only merits above this")
    count: int = option("-N", -1, "COUNT", "keep the best so many; this overrides -T")

    def select_each(self, evaluator: Evaluator, samples: Iterable[Dataset]) -> list[Ranking]:
        rows = []
        for sample in samples:
            header = sample.header
            ignored = self._ignored(header)
            columns = sorted(set(range(len(header.attributes))) - {header.target_index, *ignored})
            rows.append(np.full(len(header.attributes), np.nan))
            if columns:
                rows[-1][columns] = cast(AttributeEvaluator, evaluator).merits(sample, columns)

        scores = np.array(rows)
        unranked = np.isnan(scores).any(axis=0)
        if skipped := [column for column in columns if unranked[column]]:
            names = listed(header.attributes[column].name for column in skipped)
            warnings.warn(
                f"left out of the ranking, having no value in some training set: {names}",
                DataNotice,
                stacklevel=4,
            )
        scores[:, unranked] = np.nan
        scores.flags.writeable = False
        return [
            Ranking(header, evaluator, self._kept(row), row, (*ignored, *skipped), self.threshold)
            for row in scores
        ]

    def stability_text(self, folds: Sequence[Ranking]) -> str:
        header, merits = folds[0].header, np.array([fold.scores for fold in folds])
        ranks = np.zeros(merits.shape)
        for fold_ranks, fold_merits in zip(ranks, merits, strict=True):
            order = _best_first(fold_merits)
            fold_ranks[order] = np.arange(1, len(order) + 1)
        (merit, merit_std), (rank, rank_std) = _mean_and_std(merits), _mean_and_std(ranks)
        # Unranked attributes take part in the sort, with rank 0, and so move the ties.
        return "average merit      average rank  attribute\n" + "".join(
            f"{aligned(merit[at], 6, 3)} +-{aligned(merit_std[at], 6, 3)}   "
            f"{aligned(rank[at], number_width(header) + 2, 1)} +-{aligned(rank_std[at], 5, 2)}  "
            f"{numbered(header, at)}\n"
            for at in quicksort_order(rank).tolist()
            if rank[at]
        )

    def start_text(self, header: Header) -> str | None:
        return start_set_text(self._ignored(header), header) if self.ignored else None

    def _ignored(self, header: Header) -> list[int]:
        return list(dict.fromkeys(selection(self.ignored, len(header.attributes))))

    def _kept(self, scores: Floats) -> list[int]:
        order = _best_first(scores)
        kept = order[: self.count] if self.count >= 0 else order[scores[order] > self.threshold]
        return kept.tolist()


def _best_first(scores: Floats) -> Integers:
    # Ranker reverses an ascending sort that is not stable.
    ranked = np.flatnonzero(~np.isnan(scores))
    return ranked[quicksort_order(scores[ranked])[::-1]]


def _mean_and_std(values: Floats) -> tuple[Floats, Floats]:
    """Use raw sums, added fold after fold, as ``AttributeSelection.CVResultsString`` does."""
    folds = len(values)
    mean = ordered_sums(values.T) / folds
    variance = (ordered_sums((values * values).T) - mean * mean * folds) / folds
    return mean, np.sqrt(np.maximum(variance, 0))


def _merit_format(merits: Sequence[float]) -> tuple[int, int]:
    """Return a width and decimals that show three digits of the smallest fractional part."""
    fractions = [abs(merit) % 1 for merit in merits]
    places = max((int(abs(_log10(part)) + 3) for part in fractions if part), default=0)
    digits = max((int(_log10(merit)) + 1 if merit >= 1 else 2 for merit in merits), default=0)
    return digits + 1 + places, places


def _log10(value: float) -> float:
    # math.log10 would differ from Weka's quotient at some powers of ten.
    return math.log(value) / math.log(10)
