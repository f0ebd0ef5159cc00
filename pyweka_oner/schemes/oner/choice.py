"""Score the rule of every attribute, and choose the best."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from pyweka_oner.arrays import Integers
from pyweka_oner.core.rule import Rule
from pyweka_oner.errors import DataError
from pyweka_oner.protocols.capabilities import check_labelled_rows
from pyweka_oner.schemes.oner.blocks import Block
from pyweka_oner.schemes.oner.buckets import Buckets, fill_buckets
from pyweka_oner.schemes.oner.entries import Entries
from pyweka_oner.schemes.oner.rules import Branches, rules_from_counts
from pyweka_oner.schemes.oner.training_sets import TrainingSets

#: The score of the class, and of a numeric attribute without a known value.
NO_RULE = -1


class Choice(NamedTuple):
    """The winning rule, its attribute's position, and every attribute's score out of ``total``."""

    rule: Rule
    position: int
    scores: Integers
    total: int


def best_position(scores: Integers) -> int:
    """Return the winner: as in ``OneR.buildClassifier``, the leftmost of the best."""
    return int(scores.argmax())


def choose(scores: Integers, rules: dict[int, Rule], total: int) -> Choice:
    """Return the choice that these scores make. ``rules`` has the winner's, by position."""
    check_labelled_rows(total)
    position = best_position(scores)
    if scores[position] == NO_RULE:
        raise DataError("OneR: No attributes found to work with! All their values are missing")
    return Choice(rules[position], position, scores, total)


def choose_rules(
    sets: TrainingSets, min_bucket_size: int, rivals: Iterable[dict[int, Rule]]
) -> Iterator[Choice]:
    """Yield the choice for each training set.

    ``rivals`` gives, for each, the rules of any columns that ``sets`` does not count.
    """
    all_scores, leading = _scores(sets, min_bucket_size)
    winners = np.array([best_position(scores) for scores in all_scores])
    winners[all_scores.max(axis=1) == NO_RULE] = -1
    kept = leading and leading.filled and Branches(*leading.filled)

    def rules_of(column: int) -> Iterator[Rule]:
        attribute, won = sets.data.attributes[column], (winners == column).nonzero()[0]
        if not (leading and column in leading.block.columns):
            block = sets.column(column)
        elif kept:
            yield from kept.rules(attribute, leading.block.columns.index(column), won)
            return
        else:
            block = leading.block.only(column)
        for counts in sets.counts(block, won):
            yield from rules_from_counts(attribute, block.entries, counts, min_bucket_size)

    waiting = {column: rules_of(column) for column in set(winners.tolist())}
    for scores, winner, total, rules in zip(
        all_scores, winners.tolist(), sets.sizes, rivals, strict=False
    ):
        for column, rule in rules.items():
            scores[column] = rule.correct
        best_counted = {} if winner < 0 else {winner: next(waiting[winner])}
        yield choose(scores, rules | best_counted, total)


def column_scores(entries: Entries, buckets: Buckets) -> Integers:
    """Return the rows that each column's rule gets right, with a line for each training set."""
    firsts = np.arange(0, buckets.edges[-1], len(entries.values))[:, None]
    at_bounds = buckets.correct[buckets.edges.searchsorted(firsts + entries.bounds)]
    before, after = at_bounds[:, :-1], at_bounds[:, 1:]
    if entries.nominal:
        return after - before
    at_missing = buckets.correct[buckets.edges.searchsorted(firsts + entries.first_missing)]
    return np.where(at_missing > before, after - before, NO_RULE)


class _Scored(NamedTuple):
    """A block's scores and, if one call filled all its buckets, the makings of its rules."""

    block: Block
    scores: Integers
    filled: tuple[Entries, Integers, Buckets] | None


def _score(sets: TrainingSets, min_bucket_size: int, block: Block) -> _Scored:
    entries, parts = block.entries, []
    for counts in sets.counts(block, np.arange(len(sets.sizes))):
        buckets = fill_buckets(entries, counts, min_bucket_size)
        parts.append(column_scores(entries, buckets))
    filled = (entries, counts, buckets) if len(parts) == 1 else None
    return _Scored(block, np.concatenate(parts), filled)


def _scores(sets: TrainingSets, min_bucket_size: int) -> tuple[Integers, _Scored | None]:
    """Return a line of scores for each training set, and the block that leads for the first.

    A block takes several times the memory of its columns, so no other is kept.
    """
    scores = np.full((len(sets.sizes), len(sets.data.attributes)), NO_RULE)
    leading = None
    for scored in sets.map_blocks(partial(_score, sets, min_bucket_size)):
        scores[:, scored.block.columns] = scored.scores
        if best_position(scores[0]) in scored.block.columns:
            leading = scored
        del scored  # Before the next block is counted.
    return scores, leading
