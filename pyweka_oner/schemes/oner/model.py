"""OneR's model, and its text."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple, cast

import numpy as np

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.distributions import Distributions
from pyweka_oner.core.matching import as_stored, match_column
from pyweka_oner.core.rule import Lookup, Rule
from pyweka_oner.errors import DataError
from pyweka_oner.io.sources import Source, new_data
from pyweka_oner.protocols.learner import Learner
from pyweka_oner.protocols.model import Model
from pyweka_oner.schemes.oner.text import conditions, rule_html, rule_text
from pyweka_oner.schemes.zeror import ZeroRModel
lazy from pyweka_oner.schemes.oner.explanation import Explanation, explain

_FALLBACK = "OneR\n====\n\nWarning: No model could be built, hence ZeroR model is used:\n\n"


def mostly_differ(labels: int, rows: int) -> bool:
    """Tell whether so many labels name the rows, rather than group them."""
    return labels > max(rows / 2, 7)


class Branch(NamedTuple):
    """One line of a rule.

    A nominal branch has a ``value``, a numeric one covers ``lower <= x < upper``, and the
    branch for missing values has none of the three.
    """

    condition: str
    label: Any
    value: Any = None
    lower: float | None = None
    upper: float | None = None


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class OneRModel(Model):
    """A rule on one attribute or, if the data had none but the class, a ZeroR ``fallback``.

    Attributes
    ----------
    position
        Of the rule's attribute in the training data.
    total
        The number of labelled training rows.
    attribute_scores
        By position, the rows that each attribute's rule got right, or -1 without a rule.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> model = pw.OneR().fit(pw.load_dataset("iris"))
    >>> model.attribute.name, model.cuts.tolist(), model.correct, model.total
    ('petalwidth', [0.8, 1.75], 144, 150)
    >>> model.branches[1]
    Branch(condition='< 1.75', label='Iris-versicolor', value=None, lower=0.8, upper=1.75)
    """

    reads_only_inputs = True

    rule: Rule | None = None
    fallback: ZeroRModel | None = None
    position: int = 0
    total: int = 0
    attribute_scores: Integers | None = None

    @property
    def attribute(self) -> Attribute:
        """The attribute that the rule tests."""
        return self._rule.attribute

    @property
    def cuts(self) -> Floats:
        """The boundaries between the intervals of a numeric rule."""
        return self._rule.cuts

    @property
    def correct(self) -> int:
        """The training rows that the rule gets right, as Weka counts them."""
        return self._rule.correct

    @property
    def scores(self) -> dict[str, int]:
        """The training rows that each attribute's rule gets right; empty for a Weka model file."""
        if self.header is None or self.attribute_scores is None:
            return {}
        pairs = zip(self.header.attributes, self.attribute_scores.tolist(), strict=True)
        return {attribute.name: score for attribute, score in pairs if score >= 0}

    @cached_property
    def branches(self) -> tuple[Branch, ...]:
        """The lines of the rule, as data."""
        rule = self._rule
        labels = self.target.label_values.take(rule.branch_classes).tolist()
        extents: list[tuple[Any, ...]]
        if rule.attribute.kind == "nominal":
            extents = [(value,) for value in rule.attribute.label_values.tolist()]
        else:
            edges = [-np.inf, *rule.cuts.tolist(), np.inf]
            extents = [(None, lower, upper) for lower, upper in pairwise(edges)]
        lines = zip(conditions(rule), labels, [*extents, ()], strict=False)
        return tuple(Branch(condition, label, *extent) for condition, label, extent in lines)

    @property
    def min_bucket_size(self) -> int:
        """The learner's setting."""
        return vars(self.learner)["min_bucket_size"]

    @property
    def inputs(self) -> Sequence[Attribute]:
        return (self.rule.attribute,) if self.rule else ()

    def distributions(self, data: Dataset, rows: Integers | slice = slice(None)) -> Distributions:
        # OneR passes on only the class of its fallback, not the probabilities.
        return Distributions(None, self.classify(data, rows))

    def classify(self, data: Dataset, rows: Integers | slice = slice(None)) -> Integers:
        if self.fallback:
            return self.fallback.classify(data, rows)
        rule = self._rule
        return rule.classify(match_column(data, rule.attribute)[1][rows])

    def lookup(self) -> Lookup:
        return self.fallback.lookup() if self.fallback else Lookup(self.target, self.rule)

    def notices(self) -> list[str]:
        if self.fallback:
            return ["the data has only the class, so the model is ZeroR"]
        if not mostly_differ(branches := len(self._rule.classes), self.total):
            return []
        return [
            f"the rule on {self.attribute.name!r} has {branches:,} branches for {self.total:,} "
            "rows, so it memorises them; leave that column out with --ignore, or start with "
            "'pyweka-oner baseline'"
        ]

    def explain(self, data: Source) -> Explanation:
        """Show each attribute's rule, and its errors out of the rows of each branch.

        Parameters
        ----------
        data
            A data set, file or frame with the training data's columns. The model's own rule is
            counted on these rows, and a rule is learnt from them for each other attribute alone.

        Returns
        -------
        Explanation

        Examples
        --------
        >>> import pyweka_oner as pw
        >>> weather = pw.load_dataset("weather.nominal").select(["outlook", "windy"])
        >>> print(pw.OneR().fit(weather).explain(weather), end="")
        attribute  rule             errors  total errors
        ------------------------------------------------
        outlook    sunny -> no         2/5          4/14
                   overcast -> yes     0/4
                   rainy -> yes        2/5
        windy      TRUE -> yes         3/6          5/14
                   FALSE -> yes        2/8
        """
        rule, known = self._rule, self.known_columns
        rows = new_data(data, known.attributes, self.header)
        attributes, columns = zip(*(as_stored(rows, a) for a in known.attributes), strict=True)
        labelled = Dataset(attributes, columns, known.target_index).labelled()
        return explain(rule, cast(Learner[OneRModel], self.learner), labelled)

    def describe(self) -> dict[str, Any]:
        if self.fallback:
            return self.fallback.describe() | super().describe()
        lines = zip(self.branches, self._rule.branch_classes, strict=True)
        return super().describe() | {
            "attribute": self.attribute.name,
            "cuts": self.cuts,
            "branches": [
                {"condition": branch.condition, "label": self.target.labels[code]}
                for branch, code in lines
            ],
            "correct": self.correct,
            "total": self.total,
            "scores": self.scores,
        }

    @property
    def _rule(self) -> Rule:
        if self.rule is None:
            raise DataError("this model has no rule, as its data had only the class: see .fallback")
        return self.rule

    def __str__(self) -> str:
        if self.fallback:
            return f"{_FALLBACK}{self.fallback}"
        return rule_text(self._rule, self.target, self.total)

    def _repr_html_(self) -> str:
        if self.fallback:
            return self.fallback._repr_html_()
        return rule_html(self._rule, self.target, self.total, self.scores)

    def __repr__(self) -> str:
        if self.fallback:
            return f"<OneRModel: falls back on {self.fallback!r}>"
        return (
            f"<OneRModel: {self.attribute.name} -> {self.target.name}, "
            f"{len(self._rule.branch_classes)} branches, {self.correct}/{self.total} correct>"
        )
