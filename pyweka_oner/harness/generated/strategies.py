"""Small hostile data sets, drawn by Hypothesis and written by liac-arff."""

import math
import sys
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import arff
from hypothesis import reject
from hypothesis import strategies as st

from pyweka_oner.harness.cases import FILTER_TESTS, Run
from pyweka_oner.harness.generated.options import Chooser
from pyweka_oner.harness.generated.scope import Scope
from pyweka_oner.protocols.capabilities import Capabilities
from pyweka_oner.protocols.registry import matching_names
from pyweka_oner.protocols.scheme import from_weka

_NAMES = ["a", "b", "A", "two words", "50%", "a,b", "é", "東京", "1", "-> x", "<i>", "@data"]
_LABELS = [*_NAMES, "it's", 'say "no"', "back\\slash", "tab\there", "{ }", "1.0", " ", "not ?"]
_LARGEST = sys.float_info.max
_NUMBERS: list[Sequence[Any]] = [
    [0, 1, 2],
    list(range(12)),
    [0.1, 0.2, 0.30000000000000004, 0.7, 1e-3, 9.999e-4, 1e7, 9999999.5],
    [0.0, -0.0, 5e-324, -5e-324, 1e-323, 1, -1],
    [1.0, math.nextafter(1, 2), math.nextafter(1, 0), 1 + 2**-51, 1 + 1e-7, 1 + 1e-6],
    [1e308, 1.5e308, -1e308, -1.5e308, _LARGEST, -_LARGEST, 0],
    [0, 1, "Infinity", "-Infinity"],
    [2e23, 2.0**-44, 2.0**60, 1e17 + 16, 123456789012345678.0, 4e23],
]
_DATES = {
    "yyyy-MM-dd": ["2020-01-01", "2020-01-02", "2020-02-29", "1969-12-31", "1500-03-01"],
    "yyyy-MM-dd HH:mm:ss": ["2021-06-01 12:00:00", "2021-06-01 12:00:01", "1999-12-31 23:59:59"],
    "dd/MM/yyyy": ["01/02/2003", "02/01/2003", "31/12/2037"],
}
# Sums of the first kind are exact, in any order.
_EXACT_WEIGHTS, _ROUNDED_WEIGHTS = [1, 2, 0.5, 0, 3.75, 1000], [0.1, 0.7]


class Case(NamedTuple):
    """The text of an ARFF file, the position of its class, and a run to make on it."""

    text: str
    target: int
    run: Run


class _Column(NamedTuple):
    kind: str | list[str]
    values: Sequence[Any]


def _nominal(fewest: int) -> st.SearchStrategy[_Column]:
    """Columns of up to five labels, of which the first few may go unused."""
    return st.sampled_from(
        [
            _Column(labels, labels[unused:])
            for size in range(fewest, 6)
            for unused in range(min(size - fewest, 1) + 1)
            for labels in (_stretch(_LABELS, start, size) for start in range(len(_LABELS)))
        ]
    )


def _stretch(names: list[str], start: int, size: int) -> list[str]:
    return (names * 2)[start : start + size]


# Each choice shrinks towards the first, and so the plainest, of its alternatives.
_ANY_NUMBERS = st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=2, max_size=5)
_NUMERIC = (st.sampled_from(_NUMBERS) | _ANY_NUMBERS).map(lambda pool: _Column("NUMERIC", pool))
_DATE = st.sampled_from([_Column(f"DATE '{form}'", pool) for form, pool in _DATES.items()])
_STRING = st.just(_Column("STRING", _LABELS[:4]))
_TAME_NUMBERS = st.sampled_from([_Column("NUMERIC", pool) for pool in _NUMBERS[:3]])
_NOMINAL, _NOMINAL_CLASS = _nominal(1), _nominal(2)
_MISSING_SHARES = st.sampled_from([0, 0, 0, 1, 1, 3, 12])
_SOMETIMES, _RARELY = (st.sampled_from([False] * odds + [True]) for odds in (2, 40))
_FEWEST_ROWS = st.sampled_from([2, 6, 12, 24])
_TEST = st.sampled_from(["training", "folds", "folds", "split"])
_PERCENTAGE = st.sampled_from([50, 66, 33.3, 90])
_SEED = st.integers(-(2**31), 2**31 - 1)


@st.composite
def cases(draw: st.DrawFn, scope: Scope, *, older_weka: bool) -> Case:
    """Draw a case, with many ties, missing values and missing classes.

    An older Weka adds weights in another order, and 3.6 never finishes evaluating some extreme
    numeric classes, so it is spared both.
    """
    labels = draw(_NOMINAL_CLASS)
    command = _command(draw, scope, len(labels.kind))
    is_ours = matching_names(command.split()[0])
    takes = from_weka(command).capabilities if is_ours else Capabilities()

    kinds = {"numbers": _NUMERIC, "labels": _NOMINAL, "dates": _DATE}
    features = _one_of(scope, kinds | ({"strings": _STRING} if takes.strings else {}))
    columns = draw(st.lists(features, min_size=1, max_size=4))
    if "class-only" not in scope.without and draw(_RARELY):
        columns = []
    classes = {"": st.just(labels)}
    if takes.numeric_class:
        classes |= (
            {"numbers": _TAME_NUMBERS} if older_weka else {"numbers": _NUMERIC, "dates": _DATE}
        )
    target = len(columns) - draw(st.integers(0, len(columns)))
    columns.insert(target, draw(_one_of(scope, classes)))

    missing = st.just(0) if "missing" in scope.without else _MISSING_SHARES
    pools = [[*each.values, *each.values, *[None] * draw(missing)] for each in columns]
    rows = draw(_rows(len(columns) + 1, draw(_FEWEST_ROWS)))
    weighted = "weights" not in scope.without and draw(_SOMETIMES if takes.row_weights else _RARELY)
    weights = _EXACT_WEIGHTS if older_weka else _EXACT_WEIGHTS + _ROUNDED_WEIGHTS
    text = _arff(
        _stretch(_NAMES, draw(st.integers(0, len(_NAMES) - 1)), len(columns)),
        columns,
        [[_pick(pool, byte) for pool, byte in zip(pools, row, strict=False)] for row in rows],
        [_pick(weights, row[-1]) if weighted else 1 for row in rows],
        sparse=draw(_SOMETIMES) and not any(column.kind == "STRING" for column in columns),
    )
    return Case(text, target, _run(draw, command, len(rows)))


def _command(draw: st.DrawFn, scope: Scope, class_count: int) -> str:
    scheme = draw(st.sampled_from(scope.schemes))
    if isinstance(scheme, str):
        return scheme
    settings = Chooser(lambda choices: draw(st.sampled_from(choices)), class_count).scheme(scheme)
    return reject() if settings is None else settings.to_weka()


def _one_of[T](scope: Scope, kinds: dict[str, st.SearchStrategy[T]]) -> st.SearchStrategy[T]:
    return st.one_of([kinds[name] for name in kinds if name not in scope.without])


@cache
def _rows(width: int, fewest: int) -> st.SearchStrategy[list[bytes]]:
    """One byte picks each cell and the weight, so that a row is one choice and shrinks as one."""
    return st.lists(st.binary(min_size=width, max_size=width), min_size=fewest, max_size=48)


def _run(draw: st.DrawFn, command: str, rows: int) -> Run:
    if command.startswith("weka.filters."):
        return Run(command, draw(st.sampled_from(FILTER_TESTS)))
    test = draw(_TEST)
    if test == "training":
        return Run(command, "training")
    if test == "folds":
        return Run(command, "folds", draw(st.integers(2, min(rows, 5))), draw(_SEED))
    return Run(command, "split", draw(_PERCENTAGE), draw(_SEED))


def _pick[T](pool: Sequence[T], byte: int) -> T:
    return pool[byte % len(pool)]


def _arff(
    names: list[str],
    columns: list[_Column],
    rows: list[list[Any]],
    weights: list[float],
    *,
    sparse: bool,
) -> str:
    # liac-arff knows neither dates nor weights, so those are put into its lines afterwards.
    kinds = ["STRING" if column.kind[:4] == "DATE" else column.kind for column in columns]
    data = [_stored(row, columns) for row in rows] if sparse else rows
    content = {"relation": "generated", "attributes": [*zip(names, kinds, strict=True)]}
    lines = [line for line in arff.dumps({**content, "data": data}).split("\n") if line]
    for number, (column, kind) in enumerate(zip(columns, kinds, strict=True), 1):
        if kind == "STRING":
            lines[number] = f"{lines[number].removesuffix('STRING')}{column.kind}"
    for number, weight in enumerate(weights, len(columns) + 2):
        lines[number] += "" if weight == 1 else f",{{{weight}}}"
    return "\n".join(lines) + "\n"


def _stored(row: list[Any], columns: list[_Column]) -> dict[int, Any]:
    """Leave out zeros and first labels, as a sparse row does."""
    implied = [column.kind[0] if isinstance(column.kind, list) else "0" for column in columns]
    return {at: value for at, value in enumerate(row) if str(value) != implied[at]}
