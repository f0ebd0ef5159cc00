"""Write a model as an SQL expression: one CASE, whose first branch is for missing values.

Which values stand for which labels is not decided here. Each table of `Spellings` becomes
``WHEN <the column, read in that way> IN (...) THEN <class>``.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any

import numpy as np

from pyweka_oner.arrays import Floats
from pyweka_oner.core.attribute import MISSING
from pyweka_oner.core.matching import missing_code, zoned_times
from pyweka_oner.core.reading import Reading
from pyweka_oner.core.rule import Lookup, Rule
from pyweka_oner.core.spellings import MARKERS, WAYS, Sort, Spellings, as_number, holds_booleans
from pyweka_oner.engines.dialects import DIALECTS, Dialect
from pyweka_oner.engines.searches import MOST_BRANCHES, Lists
from pyweka_oner.errors import DataError
from pyweka_oner.io.frames.dates import local_cuts
from pyweka_oner.java.numbers import java_double

_BRANCHES_OF_ONE_CASE = 16


def to_sql(lookup: Lookup, training: Reading, dialect: str) -> str:
    """Return the prediction, for a column whose type is not known."""
    if dialect not in DIALECTS:
        raise DataError(f"the dialect must be one of {', '.join(DIALECTS)}, not {dialect!r}")
    sql = DIALECTS[dialect]
    if lookup.rule is None:
        return constant(lookup, sql)
    return RuleWriter(lookup, training, sql, sql.name(lookup.rule.attribute.name)).expression()


def constant(lookup: Lookup, sql: Dialect) -> str:
    """Return the prediction of a model without a rule."""
    if lookup.target.has_labels:
        return sql.literal(lookup.target.label_values.tolist()[int(lookup.constant)])
    return sql.literal(lookup.constant)


class RuleWriter:
    """Writes a rule on a ``column``. With ``lists``, a long one is searched rather than listed."""

    def __init__(
        self,
        lookup: Lookup,
        training: Reading,
        sql: Dialect,
        column: str,
        lists: Lists | None = None,
    ) -> None:
        assert lookup.rule
        self.rule: Rule = lookup.rule
        self.training, self.sql, self.column, self.lists = training, sql, column, lists
        self.text = sql.as_text.format(x=column)
        #: The SQL for each class.
        self.outcomes = list(map(sql.literal, lookup.target.label_values.tolist()))

    def expression(self, sort: Sort | None = None) -> str:
        """Return the prediction, for a column of this sort if that is known."""
        attribute = self.rule.attribute
        if attribute.kind == "nominal":
            return self._on_labels(sort)
        if attribute.kind == "numeric":
            return self._on_numbers()
        if attribute.kind == "date":
            return self._on_dates(sort)
        raise DataError(f"SQL cannot apply a rule on the string attribute {attribute.name!r}")

    def _on_numbers(self) -> str:
        value = self._fill(self.sql.as_double)
        markers = [n for text in self.training.missing if (n := as_number(text)) is not None]
        missing = self._is_in(value, [math.nan, *markers])
        branches = self._missing_branches(value, "a number", missing)
        cuts = self.rule.cuts.tolist()
        if self.lists and len(cuts) > MOST_BRANCHES:
            interval = self.lists.interval(value, list(map(java_double, cuts)), "double")
            return _case(branches, self._searched(interval, self.rule.classes.tolist()))
        return self._by_cuts(branches, value, list(map(self.sql.double, cuts)))

    def _on_dates(self, sort: Sort | None) -> str:
        branches = self._missing_branches(self._fill(self.sql.as_local_time), "a date")
        if sort is None:
            branches.append((self._fill(self.sql.is_zoned), self._on_times([], zoned=True)))
        return self._on_times(branches, zoned=sort == "zoned times")

    def _on_times(self, branches: list[tuple[str, str]], *, zoned: bool) -> str:
        """Compare instants with instants, and local times with the clock of the training zone."""
        if zoned:  # Dates are whole milliseconds.
            convert, cuts = self.sql.as_instant, [f"{t}Z" for t in _iso(np.ceil(self.rule.cuts))]
        else:
            convert = self.sql.as_local_time
            cuts = _iso(local_cuts(self.rule.cuts, self.training.zone))
        value = self._fill(convert)
        if self.lists and len(cuts) > MOST_BRANCHES:
            interval = self.lists.interval(value, cuts, "instant" if zoned else "local time")
            return _case(branches, self._searched(interval, self.rule.classes.tolist()))
        return self._by_cuts(branches, value, [convert.format(x=f"'{cut}'") for cut in cuts])

    def _missing_branches(self, value: str, kind: str, *tests: str) -> list[tuple[str, str]]:
        """Return the branches for a column of numbers or dates that has no ``value``."""
        outcome = self.outcomes[self._class_of(MISSING)]
        missing = " OR ".join([f"{self.column} IS NULL", *tests])
        if self.sql.typed:  # The engine itself refuses to convert other text.
            return [(missing, outcome)]
        marked = self._is_in(self._fill(self.sql.trim), [*sorted(MARKERS), *self.training.missing])
        return [
            (f"{missing} OR {marked}", outcome),
            (f"{value} IS NULL", self._error(f"holds a value that is not {kind}")),
        ]

    def _by_cuts(self, branches: list[tuple[str, str]], value: str, cuts: list[str]) -> str:
        outcomes = [self.outcomes[code] for code in self.rule.classes.tolist()]
        below, highest = _tree([f"{value} < {cut}" for cut in cuts], outcomes)
        return _case([*branches, *below], highest)

    def _on_labels(self, sort: Sort | None) -> str:
        attribute = self.rule.attribute
        spellings = Spellings(attribute, self.training.missing, has_booleans=self.sql.typed)
        missing = self._class_of(missing_code(attribute, self.training))
        branches = [(f"{self.column} IS NULL", self.outcomes[missing])]
        refused = [names for other, names in self.sql.types.items() if not spellings.accepts(other)]
        if refused and sort is None:
            test = self.sql.has_type.format(x=self.column, types="|".join(refused))
            branches.append((test, self._error("has a type that cannot stand for its labels")))

        # OneR.classifyInstance gives the first class to a label that training did not see.
        classes: dict[str | None, int] = defaultdict(int, {None: missing})
        classes.update(zip(attribute.labels, self.rule.classes.tolist(), strict=True))
        if len(attribute.labels) <= MOST_BRANCHES:
            branches += self._shortcuts(sort, spellings, classes)
        otherwise = self._unseen()
        for way in WAYS:
            codes = {
                reading: classes[label]
                for reading, label in spellings.table(way).items()
                if label is not None or self.outcomes[missing] != otherwise
            }
            if found := self._search(way, codes):
                otherwise = f"COALESCE({found}, {otherwise})"
            else:
                branches += self._by_class(self._read(way), codes)
        return _case(branches, otherwise)

    def _unseen(self) -> str:
        """Return the outcome of a value that stands for no label, unless `predict` refuses it."""
        if holds_booleans(self.rule.attribute):
            return self._error("holds a value that is neither true nor false")
        if not (times := zoned_times(self.rule.attribute.labels)):
            return self.outcomes[0]
        known = ", ".join(self.sql.as_instant.format(x=f"'{t}Z'") for t in _iso(np.array([*times])))
        # A time that the engine cannot read may be one of them too.
        is_known = f"COALESCE({self.sql.as_instant.format(x=self.text)} IN ({known}), TRUE)"
        error = self._error("spells a time otherwise than its label; train with dates= (--date)")
        check = _case([(is_known, error)], self.outcomes[0])
        return _case([(self._fill(self.sql.is_zoned), check)], self.outcomes[0])

    def _shortcuts(
        self, sort: Sort | None, spellings: Spellings, classes: Mapping[str | None, int]
    ) -> list[tuple[str, str]]:
        """Settle most rows of a column of known type without turning it into other text."""
        if sort == "text":
            codes = {label: classes[label] for label in self.rule.attribute.labels}
            return self._by_class(self._read("exact"), codes)
        if sort == "numbers":
            numbers = {
                number: classes[label] for number, label in spellings.table("number").items()
            }
            return self._by_class(self._fill(self.sql.as_double), numbers)
        return []

    def _read(self, way: str) -> str:
        """Read the column in one of the ways of `Spellings`."""
        trimmed = self._fill(self.sql.trim)
        return {
            "exact": self._fill(self.sql.bytewise),
            "trimmed": self.sql.bytewise.format(text=trimmed),
            "lower case": f"LOWER({trimmed})",
            "number": self._fill(self.sql.number_or_null),
            "time": self._fill(self.sql.time_or_null),
        }[way]

    def _by_class(self, value: str, codes: Mapping[Any, int]) -> list[tuple[str, str]]:
        groups = defaultdict(list)
        for reading, code in codes.items():
            groups[code].append(reading)
        return [(self._is_in(value, group), self.outcomes[code]) for code, group in groups.items()]

    def _search(self, way: str, codes: Mapping[Any, int]) -> str | None:
        """Look up the outcome among many readings, if the engine has a quick way."""
        if not (self.lists and self.lists.position and len(codes) > MOST_BRANCHES):
            return None
        if way == "number":  # Adding zero turns -0.0 into 0.0.
            value = self.sql.as_text.format(x=f"{self._read(way)} + 0")
            texts = [repr(number + 0.0) for number in codes]
        elif way == "trimmed" and not any("\0" in text for text in codes):
            value, texts = self._read(way), list(codes)
        else:
            return None
        listed = ", ".join(map(self.sql.text, texts))
        return self._searched(self.lists.position.format(text=value, texts=listed), codes.values())

    def _searched(self, position: str, classes: Iterable[int]) -> str:
        assert self.lists
        return self.lists.outcome(position, classes, self.outcomes)

    def _is_in(self, value: str, readings: Iterable[Any]) -> str:
        literals = (
            self.sql.as_local_time.format(x=f"'{item}'")
            if isinstance(item, datetime)
            else self.sql.literal(item)
            for item in readings
        )
        return f"{value} IN ({', '.join(literals)})"

    def _class_of(self, code: int) -> int:
        return (self.rule.missing_class or 0) if code == MISSING else int(self.rule.classes[code])

    def _error(self, problem: str) -> str:
        message = self.sql.text(f"the column {self.rule.attribute.name} {problem}")
        return self.sql.error.format(message=message, x=self.column, outcome=self.outcomes[0])

    def _fill(self, template: str) -> str:
        return template.format(x=self.column, text=self.text)


def _case(branches: Sequence[tuple[str, str]], otherwise: str) -> str:
    if not branches:
        return otherwise
    lines = "\n".join(f"WHEN {test} THEN {outcome}" for test, outcome in branches)
    return f"CASE {lines}\nELSE {otherwise} END"


def _tree(tests: list[str], outcomes: list[str]) -> tuple[list[tuple[str, str]], str]:
    """Return the branches of a CASE and its ELSE, where ``tests[n]`` leads to ``outcomes[n]``.

    Many outcomes are grouped into nested CASEs, so that both depth and work are logarithmic.
    """
    if len(outcomes) <= _BRANCHES_OF_ONE_CASE:
        return list(zip(tests, outcomes[:-1], strict=True)), outcomes[-1]
    size = math.ceil(len(outcomes) / _BRANCHES_OF_ONE_CASE)
    groups = [
        _case(*_tree(tests[start : start + size - 1], outcomes[start : start + size]))
        for start in range(0, len(outcomes), size)
    ]
    return _tree(tests[size - 1 :: size], groups)


def _iso(times: Floats) -> list[str]:
    return np.datetime_as_string(times.astype("M8[ms]")).tolist()
