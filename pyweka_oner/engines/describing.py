"""Find the labels of a lazy frame's columns, and the distribution of its class."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.data import Dataset, Header
from pyweka_oner.core.priors import Priors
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
        check_not_spoiled_numbers(values.target)
        values = prepare(with_class_labels(values, labels))
        attribute, codes = values.target, values.target_values
        counts = np.bincount(codes + 1, sizes, len(attribute.labels) + 1)[1:]
        priors = Priors.from_counts(counts.astype(np.int64))
    else:
        priors = _numeric_priors(table, attribute)
    attributes = [
        attribute if item is sample.target else _with_all_labels(table, item, class_only)
        for item in sample.attributes
    ]
    return Header(tuple(attributes), sample.target_index, sample.relation), priors


def _with_all_labels(table: LazyTable, attribute: Attribute, unused: bool) -> Attribute:
    if not (attribute.has_labels and attribute.inferred):
        return attribute
    if tally := table.distinct(attribute):
        check_not_spoiled_numbers(tally[0].target)
        return tally[0].target
    if unused:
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
