"""Write a model as an SQL expression."""

import contextlib
import math
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import Any, Literal, TypeAlias

import numpy as np

from pyweka_oner.arrays import Floats
from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.matching import holds_booleans, same_truth
from pyweka_oner.core.rule import Lookup
from pyweka_oner.engines.dialects import DIALECTS, Dialect
from pyweka_oner.errors import DataError
from pyweka_oner.io.frames.dates import to_instants
from pyweka_oner.io.frames.reader import needed_columns
from pyweka_oner.java.calendar import DAY
from pyweka_oner.java.numbers import java_double

ColumnType: TypeAlias = Literal[
    "text", "boolean", "number", "decimal", "instant", "local time", "other"
]

_MOST_BRANCHES = 16
# Engines need milliseconds and kilobytes to plan each branch of a CASE.
_BRANCHES_FOR_SEARCH = 256
_TRUTHS = ("true", "True", "TRUE", "false", "False", "FALSE")
# Labels from a file may be stored as booleans or numbers. Both are read by way of text.
_TYPE_NAMES: dict[ColumnType, str] = {
    "boolean": "boolean",
    "decimal": "[a-z]*int|u?integer|float|real|double.*|decimal.*|numeric",
}


def to_sql(lookup: Lookup, dialect: str) -> str:
    """Return a plain CASE expression, for a column whose type is not known."""
    if dialect not in DIALECTS:
        raise DataError(f"the dialect must be one of {', '.join(DIALECTS)}, not {dialect!r}")
    sql = DIALECTS[dialect]
    if not lookup.inputs:
        return expression(lookup, sql, "other")
    (attribute,) = lookup.inputs
    if attribute.kind == "date":
        return expression(lookup, sql, "instant")
    if not attribute.has_labels or attribute.label_values.dtype.kind in "iuf":
        return expression(lookup, sql, "number")
    cases = ""
    for column, pattern in _TYPE_NAMES.items():
        with contextlib.suppress(DataError):  # Values of this type cannot stand for the labels.
            test = sql.has_type.format(sql.name(attribute.name), pattern)
            cases += f"WHEN {test} THEN\n{expression(lookup, sql, column)}\n"
    as_text = expression(lookup, sql, "text")
    return f"CASE {cases}ELSE {as_text} END" if cases else as_text


def expression(lookup: Lookup, sql: Dialect, column: ColumnType, *, search: bool = False) -> str:
    """Return the prediction. With ``search``, many cuts or labels are looked up in a list."""
    target, rule = lookup.target, lookup.rule
    if rule is None:
        constant = lookup.constant
        return _literal(
            target.label_values.tolist()[int(constant)] if target.labels else constant, sql
        )
    name = sql.name(rule.attribute.name)
    _check_type(rule.attribute, column)
    outcomes = [_literal(value, sql) for value in target.label_values.tolist()]
    value, missing = name, f"{name} IS NULL"
    if column in ("number", "decimal"):
        # By way of text, a decimal becomes the nearest double.
        number = f"CAST(CONCAT({name}) AS" if column == "decimal" else f"CAST({name} AS"
        value = f"{number} {sql.double})"
        missing += f" OR {value} = {_literal(math.nan, sql)}"
    start = f"CASE WHEN {missing} THEN {outcomes[rule.missing_class or 0]}"
    if rule.attribute.kind == "nominal":
        if column == "boolean" or (column == "text" and holds_booleans(rule.attribute)):
            # The engine knows the same spellings of truth, and refuses other text.
            column, value = "boolean", f"CAST(CONCAT({name}) AS BOOLEAN)"
        codes, unseen = _class_codes(lookup, column), outcomes[0]
        if column == "text":
            value = sql.exact_text.format(name)
        if search and sql.position and len(codes) > _BRANCHES_FOR_SEARCH:
            unseen = _take_into_lookup(codes, value, column, outcomes, sql)
        groups = defaultdict(list)
        for item, code in codes.items():
            groups[outcomes[code]].append(_literal(item, sql))
        value = name if column == "number" else value  # Whole numbers are exact at any size.
        lines = (
            f"\nWHEN {value} IN ({', '.join(group)}) THEN {to}" for to, group in groups.items()
        )
        return f"{start}{''.join(lines)}\nELSE {unseen} END"
    cuts, kind = _cut_texts(rule.cuts, column, sql)
    if search and len(cuts) > _BRANCHES_FOR_SEARCH:
        position = _bisection(value, cuts, kind, sql)
        return f"{start} ELSE {_outcome_at(position, rule.classes.tolist(), outcomes, sql)} END"
    limits = [
        _literal(float(c), sql) if kind == sql.double else f"CAST('{c}' AS {kind})" for c in cuts
    ]
    tests = [f"{value} < {limit}" for limit in limits]
    return start + _branches(tests, [outcomes[code] for code in rule.classes.tolist()])


def _check_type(attribute: Attribute, column: ColumnType) -> None:
    fitting = {
        "numeric": ("number", "decimal"),
        "nominal": ("text", "boolean", "number", "decimal"),
        "date": ("instant", "local time"),
    }
    if column not in fitting.get(attribute.kind, ()):
        raise DataError(
            f"the attribute {attribute.name!r} was {attribute.kind} in training, so SQL cannot "
            f"apply its rule to this column, whose type is {column!r}"
        )


def _class_codes(lookup: Lookup, column: ColumnType) -> dict[Any, int]:
    """Return the class of each value of this type that stands for a label."""
    (attribute,) = lookup.inputs
    cases = [text for text in _TRUTHS if same_truth(text, attribute)]
    values: list[Any] = list(dict.fromkeys([*attribute.labels, *cases]))
    if column == "boolean":
        values = [False, True]
    elif column != "text":
        values = [0, 1] if holds_booleans(attribute) else []
        for label in attribute.labels:
            with contextlib.suppress(ValueError):
                values.append(int(label) if label.lstrip("-").isdecimal() else float(label))
        if not values:
            raise DataError(f"{attribute.name!r} holds numbers here; give the labels, not codes")
    codes = lookup.classify(needed_columns({attribute.name: values}, [attribute], None))
    return dict(zip(values, codes.tolist(), strict=True))


def _take_into_lookup(
    codes: dict[Any, int], value: str, column: ColumnType, outcomes: list[str], sql: Dialect
) -> str:
    """Remove from ``codes`` the values that plain text can stand for, and look those up."""
    if column == "text":
        keys = {item: codes.pop(item) for item in list(codes) if "\0" not in item}
    else:
        keys = {repr(item + 0.0): codes.pop(item) for item in list(codes) if abs(item) < 2**53}
        value = f"CAST({value} + 0 AS VARCHAR)"  # Adding zero turns -0.0 into 0.0.
    if not keys:
        return outcomes[0]
    position = sql.position.format(text=value, texts=", ".join(map(sql.text, keys)))
    return f"COALESCE({_outcome_at(position, keys.values(), outcomes, sql)}, {outcomes[0]})"


def _outcome_at(position: str, codes: Iterable[int], outcomes: list[str], sql: Dialect) -> str:
    """Pick from lists, since a CASE would repeat the search for each class."""
    items = sql.items.format(text=",".join(map(str, codes)), type="INTEGER")
    code = sql.item.format(items=items, position=position)
    return sql.item.format(items=sql.array.format(", ".join(outcomes)), position=f"{code} + 1")


def _cut_texts(cuts: Floats, column: ColumnType, sql: Dialect) -> tuple[list[str], str]:
    """Return each cut as text, and the type to which it is to be cast."""
    if column in ("number", "decimal"):
        return list(map(java_double, cuts.tolist())), sql.double
    if column == "instant":
        times = np.ceil(cuts).astype("M8[ms]")  # Dates are whole milliseconds.
        return [f"{time}Z" for time in np.datetime_as_string(times)], sql.zoned_time
    return np.datetime_as_string(local_cuts(cuts).astype("M8[ms]")).tolist(), sql.local_time


def local_cuts(cuts: Floats) -> Floats:
    """Return the first time on this machine's clock that is not below each cut between dates."""
    # A cut in an hour that the clock repeats may have no time of its own, so bisect.
    below = np.floor(cuts) - 16 * DAY
    for step in 2.0 ** np.arange(32, -1, -1):
        below += step * (to_instants((below + step).astype("M8[ms]")) < cuts)
    return below + 1


def _branches(tests: list[str], outcomes: list[str]) -> str:
    """Finish a CASE. Long ones become a tree, so that both depth and work are logarithmic."""
    width = -(-len(outcomes) // _MOST_BRANCHES)
    lines = []
    for low, high in pairwise([*range(0, len(outcomes), width), len(outcomes)]):
        outcome = outcomes[low]
        if high - low > 1:
            outcome = "CASE" + _branches(tests[low : high - 1], outcomes[low:high])
        lines.append(f"WHEN {tests[high - 1]} THEN " if high < len(outcomes) else "ELSE ")
        lines[-1] += outcome
    return "\n" + "\n".join(lines) + " END"


def _bisection(value: str, cuts: list[str], kind: str, sql: Dialect) -> str:
    """Return an expression for the interval of a known value, counting from 1."""
    cut = sql.item.format(
        items=sql.items.format(text=",".join(cuts), type=kind), position="_low_ + _step_"
    )
    steps = ", ".join(str(1 << bit) for bit in reversed(range(len(cuts).bit_length())))
    advance = f"CASE WHEN {value} >= {cut} THEN _low_ + _step_ ELSE _low_ END"
    return sql.fold.format(steps=sql.array.format(steps), expression=advance) + " + 1"


def _literal(value: Any, sql: Dialect) -> str:
    if isinstance(value, bool | int):
        return str(value).upper()
    if not isinstance(value, float):
        return sql.text(str(value))
    text = java_double(value)
    if not math.isfinite(value):
        return f"CAST('{text}' AS {sql.double})"
    return text if "E" in text else f"{text}E0"  # Without an exponent it would be a decimal.
