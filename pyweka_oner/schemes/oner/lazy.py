"""Choose OneR's rule from the counts that a lazy frame gives."""

from collections.abc import Iterator

import numpy as np

from pyweka_oner.core.attribute import Attribute, as_doubles
from pyweka_oner.core.data import Header
from pyweka_oner.core.priors import Priors
from pyweka_oner.core.rule import Rule
from pyweka_oner.engines.frames import LazyTable, known_values
from pyweka_oner.progress import track
from pyweka_oner.protocols import capabilities
from pyweka_oner.schemes.oner.choice import NO_RULE, Choice, best_position, choose
from pyweka_oner.schemes.oner.counts import Counts
from pyweka_oner.schemes.oner.streaming import rule_from_stream


def choose_lazily(
    table: LazyTable, header: Header, priors: Priors, min_bucket_size: int
) -> Choice | None:
    """Choose the rule that the frame's rows would give in memory, if it has an attribute."""
    total = int(priors.weight) - len(priors.totals)
    capabilities.check_labelled_rows(total)
    attributes, target = header.attributes, header.target
    if len(attributes) == 1:
        return None
    scores = np.full(len(attributes), NO_RULE)
    best: dict[int, Rule] = {}
    for position, attribute in track(enumerate(attributes), "Counting columns", len(attributes)):
        if position == header.target_index:
            continue
        batches = _labelled_counts(table, attribute, target)
        if rule := rule_from_stream(attribute, batches, len(target.labels), min_bucket_size):
            scores[position] = rule.correct
            best = {position: rule} if best_position(scores) == position else best
    return choose(scores, best, total)


def _labelled_counts(table: LazyTable, attribute: Attribute, target: Attribute) -> Iterator[Counts]:
    for data, sizes in table.counts([attribute, target], ordered=not attribute.has_labels):
        values, classes = known_values(data, attribute), known_values(data, target)
        counts = Counts(as_doubles(attribute, values), classes.astype(np.int32), sizes)
        yield counts.pick(classes >= 0)
