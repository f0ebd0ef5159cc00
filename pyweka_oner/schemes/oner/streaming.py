"""Feed the bucket loop with counts, by class, that arrive in batches."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.rule import Rule
from pyweka_oner.errors import DataError
from pyweka_oner.java.calendar import DAY, epoch_to_local
from pyweka_oner.schemes.oner.buckets import fill_buckets
from pyweka_oner.schemes.oner.counts import Counts
from pyweka_oner.schemes.oner.entries import Entries, add_up
from pyweka_oner.schemes.oner.rules import midpoints, numeric_rule, rules_from_counts

_NO_COUNTS = Counts(np.empty(0), np.empty(0, np.int32), np.empty(0, np.int64))


def rule_from_stream(
    attribute: Attribute, batches: Iterable[Counts], class_count: int, min_bucket_size: int
) -> Rule | None:
    """Learn an attribute's rule. Numbers must ascend, and give None if none is known."""
    if attribute.has_labels:
        entries = _entries(_sorted(*batches), nominal=attribute.kind == "nominal")
        return next(rules_from_counts(attribute, entries, entries.counts[None], min_bucket_size))
    return _numeric_rule(attribute, batches, class_count, min_bucket_size)


def _numeric_rule(
    attribute: Attribute, batches: Iterable[Counts], class_count: int, min_bucket_size: int
) -> Rule | None:
    missing, correct = np.zeros(class_count, np.int64), 0
    leaders: list[Integers] = []
    cuts: list[Floats] = []
    # The last bucket stays open: it enters the next batch as one value, its highest.
    open_bucket = _NO_COUNTS
    for batch in _whole_values(batches, dates=attribute.kind == "date"):
        known = batch.values.searchsorted(np.nan)
        missing += _totals(batch.strata[known:], batch.sizes[known:], class_count)
        if not known:
            continue
        if (open_bucket.values >= batch.values[0]).any():
            raise DataError(f"the engine did not sort {attribute.name!r} in ascending order")
        entries = _entries(_joined(open_bucket, batch.pick(slice(known))), nominal=False)
        buckets = fill_buckets(entries, entries.counts[None], min_bucket_size)
        inner, last = buckets.edges[1:-1], buckets.edges[-2]
        leaders.append(buckets.leaders[:-1])
        cuts.append(midpoints(entries.values[inner - 1], entries.values[inner]))
        correct += int(buckets.correct[-2])
        totals = _totals(entries.classes[last:], entries.counts[last:], class_count)
        present = totals.nonzero()[0].astype(np.int32)
        open_bucket = Counts(np.full(len(present), entries.values[-1]), present, totals[present])
    if not cuts:
        return None
    leaders.append(buckets.leaders[-1:])
    correct += int(open_bucket.sizes.max())
    return numeric_rule(attribute, np.concatenate(leaders), np.concatenate(cuts), correct, missing)


def _whole_values(batches: Iterable[Counts], *, dates: bool) -> Iterator[Counts]:
    """Hold back the end of each batch until no later one can add to its values."""
    held = _NO_COUNTS
    for batch in batches:
        counts = _sorted(held, batch)
        known = batch.values[~np.isnan(batch.values)]
        lowest_to_come = known[-1] if len(known) else -np.inf
        if dates and len(known):
            # Local times that the clock skipped become instants that later times also reach.
            near = lowest_to_come + np.array([-DAY, 0, DAY])
            lowest_to_come -= np.ptp(epoch_to_local(near) - near)
        waiting = counts.values >= lowest_to_come
        held = counts.pick(waiting)
        yield counts.pick(~waiting)
    yield held


def _sorted(*parts: Counts) -> Counts:
    # Values that an engine tells apart may be one double.
    counts = _joined(_NO_COUNTS, *parts)
    return counts.pick(np.lexsort((counts.strata, counts.values)))


def _joined(*parts: Counts) -> Counts:
    return Counts(*map(np.concatenate, zip(*parts, strict=True)))


def _entries(counts: Counts, *, nominal: bool) -> Entries:
    return add_up(counts, counts.strata, np.array([0, len(counts.values)]), nominal=nominal)[0]


def _totals(classes: Integers, sizes: Integers, class_count: int) -> NDArray[np.int64]:
    return np.bincount(classes, sizes, class_count).astype(np.int64)
