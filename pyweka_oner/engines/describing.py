"""Find the labels of a lazy frame's columns, and the distribution of its class."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.data import Dataset, Header
from pyweka_oner.core.priors import Priors
from pyweka_oner.core.reading import Reading
from pyweka_oner.engines import frames
from pyweka_oner.engines.frames import LazyTable, known_values
from pyweka_oner.errors import DataError
from pyweka_oner.io.frames.labels import check_not_spoiled_numbers
from pyweka_oner.io.sources import with_class_labels


def describe(
    table: LazyTable,
    target: str | int | None,
    labels: Sequence[Any] | None,
    prepare: Callable[[Dataset], Dataset],
    *,
    class_only: bool,
) -> tuple[Header, Priors]:
    """Return a frame's header and priors, for a learner that accepts its class with ``prepare``.

    One that looks at the ``class_only`` takes a numeric class, and any number of other labels.
    """
    sample = table.sample().with_target(-1 if target is None else target)
    attribute = sample.target
    if not class_only or attribute.has_labels or labels is not None:
        values, sizes = table.class_values(attribute)
        if attribute.name in sample.reading.deduced:
            check_not_spoiled_numbers(values.target)
        values = prepare(with_class_labels(values, labels))
        attribute, codes = values.target, values.target_values
        counts = np.bincount(codes + 1, sizes, len(attribute.labels) + 1)[1:]
        priors = Priors.from_counts(counts.astype(np.int64))
    else:
        priors = _numeric_priors(table, attribute)
    attributes, marked_gaps = list(sample.attributes), set[str]()
    for position, item in enumerate(attributes):
        if position == sample.target_index:
            attributes[position] = attribute
        elif item.has_labels and item.name in sample.reading.deduced:
            attributes[position], reading = _with_all_labels(table, item, class_only)
            marked_gaps |= reading.marked_gaps
    reading = replace(sample.reading, marked_gaps=frozenset(marked_gaps))
    return Header(tuple(attributes), sample.target_index, sample.relation, reading), priors


def _with_all_labels(
    table: LazyTable, attribute: Attribute, unused: bool
) -> tuple[Attribute, Reading]:
    if tally := table.distinct(attribute):
        values, _ = tally
        check_not_spoiled_numbers(values.target)
        return values.target, values.reading
    if unused:
        return replace(attribute, kind="string", labels=(), originals=None), Reading()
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
