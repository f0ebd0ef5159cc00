"""Score the rule of every attribute, and choose the best."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pyweka_oner.arrays import Integers
from pyweka_oner.core.rule import Rule
from pyweka_oner.core.splits import Splits
from pyweka_oner.errors import DataError
from pyweka_oner.fastpaths import expect
from pyweka_oner.protocols.capabilities import check_labelled_rows
from pyweka_oner.schemes.oner.buckets import score_splits
from pyweka_oner.schemes.oner.cells import Cells
from pyweka_oner.schemes.oner.counts import Counts, HeldOut
from pyweka_oner.schemes.oner.releases import Release
from pyweka_oner.schemes.oner.rules import bucket_size_for, rule_from_counts
from pyweka_oner.schemes.oner.table import CountTable
from pyweka_oner.threads import map_in_threads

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
    position = int(scores.argmax())
    if scores[position] == NO_RULE:
        raise DataError("OneR: No attributes found to work with! All their values are missing")
    return position


def choose_rules(
    table: CountTable, splits: Splits, release: Release, min_bucket_size: int
) -> Iterator[Choice]:
    """Yield the choice for the training rows of each split."""
    data, cells = table.data, table.cells(splits)
    by_count: list[int] = []
    by_row: list[int] = []
    for column, attribute in enumerate(data.attributes):
        if column != data.target_index:
            (by_row if release.pivot and attribute.kind != "nominal" else by_count).append(column)

    # Older releases sort again for each split, in about five steps a value.
    expect(len(data) * len(by_row) * len(splits) * 5)
    all_scores, winners = _scores_from_counts(table, cells, by_count, min_bucket_size)
    orders = map(table.renumber, splits.training_rows())
    for split, (scores, total) in enumerate(zip(all_scores, cells.training_sizes(), strict=True)):
        check_labelled_rows(total)
        rules: dict[int, Rule] = {}
        if by_row:
            from pyweka_oner.schemes.oner.older import older_rules

            rules = older_rules(data, by_row, next(orders), release, min_bucket_size)
            scores[list(rules)] = [rule.correct for rule in rules.values()]
        position = best_position(scores)
        if position not in rules:
            if position not in winners:
                winners[position] = table.count(position, cells)
            counts, held_out = winners[position]
            rules[position] = rule_from_counts(
                data.attributes[position],
                held_out.remainder(counts, split),
                table.class_count,
                min_bucket_size,
            )
        yield Choice(rules[position], position, scores, total)


def _scores_from_counts(
    table: CountTable, cells: Cells, columns: list[int], min_bucket_size: int
) -> tuple[Integers, dict[int, tuple[Counts, HeldOut]]]:
    """Return a table of scores, with a row for each split, and the likely winner's counts.

    Counts take several times the memory of their column, so only the leader's are kept. If two
    threads claim the lead at once, the worst that follows is that the winner is counted again.
    """
    scores = np.full((len(table.data.attributes), len(cells.bounds) - 1), NO_RULE)
    lead, kept = (NO_RULE, 0), {}

    def score(column: int) -> None:
        nonlocal lead, kept
        attribute, counted = table.data.attributes[column], table.count(column, cells)
        size, nominal = bucket_size_for(attribute, min_bucket_size), attribute.kind == "nominal"
        score_splits(*counted, table.class_count, size, scores[column], nominal=nominal)
        if (rank := (scores.item(column, 0), -column)) > lead:
            lead, kept = rank, {column: counted}

    expect(table.rows_per_column * len(columns))
    list(map_in_threads(score, columns, rows=table.rows_per_column * scores.shape[1]))
    return np.ascontiguousarray(scores.T), kept
