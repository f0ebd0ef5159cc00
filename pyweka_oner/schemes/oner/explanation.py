"""The 1R table of Witten and Frank's textbook: each attribute's rule, and its errors."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from pyweka_oner import progress
from pyweka_oner.core.attribute import as_doubles
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.rule import Rule
from pyweka_oner.protocols.learner import Learner
from pyweka_oner.schemes.oner.text import readable_conditions
from pyweka_oner.text.html import html_block, html_table
from pyweka_oner.text.tables import table_text
lazy from pyweka_oner.io.frames.writer import records_to_frame

_HEADING = ("attribute", "rule", "errors", "total errors")
_MOST_BRANCHES = 12


class BranchErrors(NamedTuple):
    """A branch predicts ``label`` for so many ``rows``, and is wrong about ``errors`` of them."""

    condition: str
    label: str
    errors: int
    rows: int


class RuleErrors(NamedTuple):
    """The rule on one attribute, with the sums over its branches."""

    attribute: str
    branches: tuple[BranchErrors, ...]
    errors: int
    rows: int


@dataclass(frozen=True, repr=False)
class Explanation:
    """The model's rule, and then those of the other attributes from best to worst.

    Printing it shortens a long rule; ``rules`` and `to_frame` have every branch.
    """

    rules: tuple[RuleErrors, ...]

    def to_frame(self, library: str = "pandas") -> Any:
        """Return a row for each branch, in ``"pandas"``, ``"polars"`` or ``"pyarrow"``."""
        names = ("attribute", *BranchErrors._fields, "total_errors", "total_rows")
        records = [
            (rule.attribute, *branch, rule.errors, rule.rows)
            for rule in self.rules
            for branch in rule.branches
        ]
        return records_to_frame(names, records, library)

    def describe(self) -> list[dict[str, Any]]:
        """Return what ``--json`` shows."""
        return [
            rule._asdict() | {"branches": [branch._asdict() for branch in rule.branches]}
            for rule in self.rules
        ]

    def _lines(self) -> Iterator[tuple[str, ...]]:
        for rule in self.rules:
            name, total = rule.attribute, f"{rule.errors}/{rule.rows}"
            for text, errors, rows in branch_lines(rule):
                yield name, text, f"{errors}/{rows}", total
                name = total = ""

    def __str__(self) -> str:
        return table_text([_HEADING, *self._lines()], left=2)

    def __repr__(self) -> str:
        own = self.rules[0]
        return f"<Explanation: {own.attribute} has {own.errors}/{own.rows} errors>"

    def _repr_html_(self) -> str:
        return html_block(html_table("Errors out of rows", _HEADING, list(self._lines())))


def explain(rule: Rule, learner: Learner[Any], data: Dataset) -> Explanation:
    """Count a rule's errors on labelled rows, and those of a rule learnt on each other column."""
    rivals = []
    for position, attribute in enumerate(
        progress.track(data.attributes, "Explaining attribute", len(data.attributes))
    ):
        if attribute.name not in (rule.attribute.name, data.target.name):
            pair = data.select([position])
            if not attribute.is_missing(data.values(position)).all():
                rivals.append(rule_errors(learner.fit(pair).rule, pair))
    return Explanation((rule_errors(rule, data), *sorted(rivals, key=lambda each: each.errors)))


def rule_errors(rule: Rule, data: Dataset) -> RuleErrors:
    """Count the labelled rows and the errors of each branch. The data has the rule's codes."""
    labelled = data.is_labelled
    values, classes = data.values(rule.attribute.name)[labelled], data.target_values[labelled]
    # After the rule's own branches come two more: for unseen labels, and for missing values.
    size = len(rule.classes)
    if rule.attribute.kind == "nominal":
        taken = np.minimum(values, size, dtype=np.intp)
    else:
        taken = rule.cuts.searchsorted(as_doubles(rule.attribute, values), side="right")
    taken[rule.attribute.is_missing(values)] = size + 1
    rows = np.bincount(taken, minlength=size + 2).tolist()
    errors = np.bincount(taken[rule.classify(values) != classes], minlength=size + 2).tolist()
    conditions = [*readable_conditions(rule)[:size], "(unseen label)", "?"]
    labels = [data.target.labels[code] for code in (*rule.classes, 0, rule.missing_class or 0)]
    branches = list(map(BranchErrors, conditions, labels, errors, rows, strict=True))
    shown = (*branches[:size], *(branch for branch in branches[size:] if branch.rows))
    return RuleErrors(rule.attribute.name, shown, sum(errors), len(values))


def branch_lines(rule: RuleErrors) -> list[tuple[str, int, int]]:
    """Return each branch's text, errors and rows, pooling the middle of a long rule."""
    lines = [
        (f"{each.condition} -> {each.label}", each.errors, each.rows) for each in rule.branches
    ]
    if len(lines) > _MOST_BRANCHES:
        middle = slice(_MOST_BRANCHES - 4, -3)
        texts, errors, rows = zip(*lines[middle], strict=True)
        lines[middle] = [(f"... {len(texts):,} more", sum(errors), sum(rows))]
    return lines
