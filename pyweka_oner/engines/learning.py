"""Fit OneR and ZeroR to a lazy frame."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pyweka_oner.data import Attribute, Header
from pyweka_oner.engines import frames
from pyweka_oner.engines.frames import LazyTable, known_values
from pyweka_oner.engines.streaming import merged, rule_from_stream
from pyweka_oner.errors import DataError
from pyweka_oner.io.frames.labels import check_not_spoiled_numbers
from pyweka_oner.io.sources import with_class_labels
from pyweka_oner.learn import capabilities
from pyweka_oner.learn.counts import Counts, as_doubles
from pyweka_oner.learn.models import OneRModel, ZeroRModel
from pyweka_oner.learn.oner import OneR
from pyweka_oner.learn.priors import Priors
from pyweka_oner.learn.releases import find_release
from pyweka_oner.learn.rules import Rule, rule_from_counts
from pyweka_oner.learn.selection import NO_RULE, Choice, best_position
from pyweka_oner.learn.zeror import ZeroR
from pyweka_oner.progress import track

Labels = Sequence[Any] | None


def fit_oner(learner: OneR, frame: Any, target: str | int | None, labels: Labels) -> OneRModel:
    """Learn the model that the frame's rows would give in memory, with labels in this order."""
    if find_release(learner.weka_version).pivot:
        raise DataError(
            f"the rules of Weka {learner.weka_version} depend on the order of the rows, which a "
            "lazy frame does not have; use 3.6.10 or later, or load the data into memory"
        )
    table = LazyTable(frame)
    header, priors = _describe(table, learner, target, labels)
    total = int(priors.weight) - len(priors.totals)
    capabilities.check_labelled_rows(total)
    attributes, scores, best = header.attributes, np.full(len(header.attributes), NO_RULE), None
    if len(attributes) == 1:
        return learner.make_model(header, priors, None)
    for position, attribute in track(enumerate(attributes), "Counting columns", len(attributes)):
        if position == header.target_index:
            continue
        if rule := _rule(table, attribute, header.target, learner):
            scores[position] = rule.correct
            best = rule if best_position(scores) == position else best
    position = best_position(scores)
    assert best
    return learner.make_model(header, priors, Choice(best, position, scores, total))


def fit_zeror(learner: ZeroR, frame: Any, target: str | int | None, labels: Labels) -> ZeroRModel:
    """Learn the commonest class or the mean of a lazy frame."""
    header, priors = _describe(LazyTable(frame), learner, target, labels)
    return ZeroRModel.from_priors(priors, header)


def _describe(
    table: LazyTable, learner: OneR | ZeroR, target: str | int | None, labels: Labels
) -> tuple[Header, Priors]:
    sample = table.sample().with_target(-1 if target is None else target)
    attribute = sample.target
    if isinstance(learner, OneR) or attribute.has_labels or labels is not None:
        values, sizes = table.class_values(attribute)
        check_not_spoiled_numbers(values.target)
        values = learner.prepare(with_class_labels(values, labels))
        attribute, codes = values.target, values.target_values
        counts = np.bincount(codes + 1, sizes, len(attribute.labels) + 1)[1:]
        priors = Priors.from_counts(counts.astype(np.int64))
    else:
        priors = _numeric_priors(table, attribute)
    attributes = [
        attribute if item is sample.target else _with_all_labels(table, item, learner)
        for item in sample.attributes
    ]
    return Header(tuple(attributes), sample.target_index, sample.relation), priors


def _with_all_labels(table: LazyTable, attribute: Attribute, learner: OneR | ZeroR) -> Attribute:
    if not (attribute.has_labels and attribute.inferred):
        return attribute
    if tally := table.distinct(attribute):
        check_not_spoiled_numbers(tally[0].target)
        return tally[0].target
    if isinstance(learner, ZeroR):
        return replace(attribute, kind="string", labels=(), originals=None)
    raise DataError(
        f"the column {attribute.name!r} has more than {frames.MAX_LABELS:,} labels, the limit for "
        "a lazy frame; leave it out (--ignore)"
    )


def _numeric_priors(table: LazyTable, target: Attribute) -> Priors:
    if target.kind == "numeric":
        total, count = table.sum_and_count(target)
    else:  # Only this machine knows the instant that a local time stands for.
        total, count = 0.0, 0
        for data, sizes in table.counts([target]):
            known = ~np.isnan(instants := known_values(data, target))
            total, count = total + instants[known] @ sizes[known], count + sizes[known].sum()
    return Priors(np.array([total]), float(count))


def _rule(table: LazyTable, attribute: Attribute, target: Attribute, learner: OneR) -> Rule | None:
    batches, class_count = _labelled_counts(table, attribute, target), len(target.labels)
    if attribute.has_labels:
        counts = merged(batches, class_count)
        return rule_from_counts(attribute, counts, class_count, learner.min_bucket_size)
    return rule_from_stream(attribute, batches, class_count, learner.min_bucket_size)


def _labelled_counts(table: LazyTable, attribute: Attribute, target: Attribute) -> Iterator[Counts]:
    for data, sizes in table.counts([attribute, target], ordered=not attribute.has_labels):
        values, classes = known_values(data, attribute), known_values(data, target)
        counts = Counts(as_doubles(attribute, values), classes.astype(np.int32), sizes)
        yield counts.pick(classes >= 0)
