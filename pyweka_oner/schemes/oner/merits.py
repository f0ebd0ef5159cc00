"""The percent correct of OneR on each of many columns alone."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from pyweka_oner import progress
from pyweka_oner.arrays import Floats
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.folds import cross_validation_splits
from pyweka_oner.core.splits import Splits
from pyweka_oner.evaluation.methods import evaluate, evaluate_splits
from pyweka_oner.fastpaths import expect
from pyweka_oner.java.arithmetic import divide
from pyweka_oner.protocols.capabilities import check_labelled_rows
from pyweka_oner.schemes.oner.blocks import Block
from pyweka_oner.schemes.oner.buckets import fill_buckets
from pyweka_oner.schemes.oner.choice import NO_RULE, column_scores
from pyweka_oner.schemes.oner.entries import sums_up_to
from pyweka_oner.schemes.oner.learner import OneR
from pyweka_oner.schemes.oner.releases import find_release
from pyweka_oner.schemes.oner.rules import Branches
from pyweka_oner.schemes.oner.training_sets import Folds, LabelledRows
from pyweka_oner.threads import map_in_threads


def column_merits(
    learner: OneR, data: Dataset, columns: Sequence[int], folds: int | None, seed: int
) -> Floats:
    """Cross-validate each column of prepared data or, without ``folds``, test on its own rows.

    The merit is NaN where some training set leaves a numeric column without a value.
    """
    splits = Splits.whole(len(data))
    if folds is not None:
        splits = cross_validation_splits(data, folds, seed, "folds= (-F)")
    sets = Folds(LabelledRows(data), columns, splits)
    errors = np.empty(len(data.attributes))
    counted = sets.map_blocks(partial(_count_errors, sets, learner.min_bucket_size))
    for own_columns, wrong in progress.track(counted, "Attributes, in groups", len(sets.batches)):
        errors[own_columns] = wrong / len(sets.data)
    if data.weights is not None or find_release(learner.weka_version).pivot:
        # Counts know nothing of weights, nor of the order of rows.
        usable = [column for column in columns if not np.isnan(errors[column])]
        expect(len(data) * len(usable) * len(splits))
        one_by_one = partial(_error_rate, learner, data, splits)
        rates = map_in_threads(one_by_one, usable, rows=len(data))
        errors[usable] = list(progress.track(rates, "Attribute", len(usable)))
    merits: Floats = (1 - errors[list(columns)]) * 100
    return merits


def _error_rate(learner: OneR, data: Dataset, splits: Splits, column: int) -> float:
    pair = data.select([column])
    models = learner.fit_splits(pair, splits)
    tests = len(splits) > 1
    result = evaluate_splits(models, pair, splits) if tests else evaluate(next(models), pair)
    return divide(result.incorrect, result.total)


def _count_errors(sets: Folds, min_bucket_size: int, block: Block) -> tuple[list[int], Floats]:
    """Return a block's columns, and the test rows that each gets wrong, or NaN without a rule."""
    if block.entries.nominal:
        check_labelled_rows(min(sets.sizes))
    entries, wrong = block.entries, np.zeros(len(block.columns))
    for counts in sets.counts(block, np.arange(len(sets.sizes))):
        buckets = fill_buckets(entries, counts, min_bucket_size)
        tested = entries.counts - counts if len(sets.sizes) > 1 else counts
        missed = tested * (Branches(entries, counts, buckets).predictions() != entries.classes)
        wrong += sums_up_to(entries.bounds[1:] - 1, missed.sum(axis=0))
        wrong[(column_scores(entries, buckets) == NO_RULE).any(axis=0)] = np.nan
    return block.columns, wrong
