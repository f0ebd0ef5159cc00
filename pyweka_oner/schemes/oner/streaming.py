"""Feed the bucket loop with counts that arrive in batches."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import ascending_order
from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.rule import Rule
from pyweka_oner.errors import DataError
from pyweka_oner.java.calendar import DAY, epoch_to_local
from pyweka_oner.schemes.oner.buckets import Buckets, fill_buckets
from pyweka_oner.schemes.oner.cells import Cells
from pyweka_oner.schemes.oner.counts import Counts, add_up
from pyweka_oner.schemes.oner.rules import bucket_size_for, rule_from_buckets

_UNDECIDED = -1


def merged(parts: Iterable[Counts], class_count: int) -> Counts:
    """Sort counts and add up equal entries: values that an engine tells apart may be one double."""
    joined = _joined(Counts.allocate(0), *parts)
    cells = Cells.untested(joined.classes, class_count)
    return add_up(joined, cells, ascending_order(joined.values))[0]


def rule_from_stream(
    attribute: Attribute, batches: Iterable[Counts], class_count: int, min_bucket_size: int
) -> Rule | None:
    """Learn a numeric rule from ascending batches, or return None if no value is known."""
    size = bucket_size_for(attribute, min_bucket_size)
    missing = np.zeros(class_count)
    # The last bucket stays open: it enters the next batch as one group at its highest value.
    open_bucket, pieces = Counts.allocate(0), []
    for batch in _whole_groups(batches, class_count, dates=attribute.kind == "date"):
        missing += _totals(batch.pick(slice(batch.known, None)), class_count)
        if not batch.known:
            continue
        if (open_bucket.values >= batch.values[0]).any():
            raise DataError(f"the engine did not sort {attribute.name!r} in ascending order")
        counts = _joined(open_bucket, batch.pick(slice(batch.known)))
        starts, befores, leaders, correct = fill_buckets(counts, class_count, size)
        totals = _totals(counts.pick(slice(starts[-1], None)), class_count)
        present = totals.nonzero()[0].astype(np.int32)
        open_bucket = Counts(np.full(len(present), counts.values[-1]), present, totals[present])
        leaders[-1] = _UNDECIDED
        closed = Buckets(starts, befores, leaders, correct - int(totals.max()))
        pieces.append(rule_from_buckets(attribute, counts.values, closed, np.empty(0)))
    if not pieces:
        return None
    last = fill_buckets(open_bucket, class_count, size)
    return _spliced([*pieces, rule_from_buckets(attribute, open_bucket.values, last, missing)])


def _spliced(pieces: list[Rule]) -> Rule:
    """Join rules, each of which decides the interval with which the one before ends."""
    classes = np.concatenate([piece.classes[piece.classes != _UNDECIDED] for piece in pieces])
    cuts = np.concatenate([piece.cuts for piece in pieces])
    changes = classes[1:] != classes[:-1]
    return replace(
        pieces[-1],
        classes=classes[np.append(True, changes)],
        cuts=cuts[changes],
        correct=sum(piece.correct for piece in pieces),
    )


def _whole_groups(batches: Iterable[Counts], class_count: int, *, dates: bool) -> Iterator[Counts]:
    """Hold back the end of each batch until no later one can add to its values."""
    held = Counts.allocate(0)
    for batch in batches:
        counts = merged((held, batch), class_count)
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


def _joined(*parts: Counts) -> Counts:
    return Counts(*map(np.concatenate, zip(*parts, strict=True)))


def _totals(counts: Counts, class_count: int) -> NDArray[np.int64]:
    return np.bincount(counts.classes, counts.counts, class_count).astype(np.int64)
