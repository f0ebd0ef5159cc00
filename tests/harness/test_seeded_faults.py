"""The harness can fail: each of these edits to the package's source is caught and located."""

import ast
import inspect
import textwrap
from pkgutil import resolve_name
from types import CodeType

import pytest

from pyweka_oner import fastpaths
from tests.harness.recorded import replay

# fmt: off
# The fault; the function and its edit; a file that shows it; where the harness must point first.
FAULTS = [
    ("last of the best attributes wins",
     "schemes.oner.choice:best_position", "scores.argmax()",
     "len(scores) - 1 - scores[::-1].argmax()",
     "weather.nominal.arff", "scores: all rows, chosen attribute"),
    ("later class wins a tied bucket",
     "schemes.oner.buckets:_fill", "(label < leader)", "(label > leader)",
     "weather.nominal.arff", "rule: fold"),
    ("later class wins a tied group of equal values",
     "schemes.oner.buckets:_fill", "classes[other] < majority", "classes[other] > majority",
     "diabetes.arff", "scores: all rows, attribute"),
    ("later class wins a tied missing branch",
     "schemes.oner.rules:rule_from_buckets", "int(missing_counts.argmax())",
     "int(len(missing_counts) - 1 - missing_counts[::-1].argmax())",
     "ties_and_overflow.arff", "rule: all rows"),
    ("later class wins a tie in ZeroR",
     "schemes.zeror:ZeroR.from_priors", "totals.argmax()",
     "len(totals) - 1 - totals[::-1].argmax()",
     "iris.arff", "ZeroR -no-cv: rule: all rows"),
    ("an unseen label gets the second class",
     "schemes.oner.rules:rule_from_buckets", "np.zeros(len(attribute", "np.ones(len(attribute",
     "soybean.arff", "rule:"),
    ("an unforeseen missing value gets the second class",
     "core.rule:Rule._outcomes", "self.missing_class or 0",
     "1 if self.missing_class is None else self.missing_class",
     "sparse_rows.arff", "predictions: prediction, row"),
    ("missing values sort first",
     "arrays:ascending_order",
     "known[values[known].argsort()], np.flatnonzero(missing)",
     "np.flatnonzero(missing), known[values[known].argsort()]",
     "labor.arff", "scores: all rows, attribute 'duration'"),
    ("a value on a cut goes left",
     "core.rule:Rule._classify_numbers", 'side="right"', 'side="left"',
     "glass.arff", "predictions: prediction, row 114"),
    ("a bucket needs one row more",
     "schemes.oner.buckets:_fill", "closed >= min_size", "closed > min_size",
     "glass.arff", "scores: all rows, attribute"),
    ("the midpoint is rounded another way",
     "schemes.oner.rules:_join_intervals", "(below + above) / 2", "below + (above - below) / 2",
     "ties_and_overflow.arff", "cuts: all rows, cut"),
    ("stratification is stable",
     "core.folds:stratified",
     "_group_by_class.for_steps(steps)(order, data.target_values[order])",
     "codes = data.target_values[order].tolist(); "
     "order = order[np.argsort([codes.index(code) for code in codes], kind='stable')]",
     "iris.arff", "folds: fold 1"),
    ("the shuffle treats a power of two like any bound",
     "java.random:_shuffle", "bound & position == 0", "False",
     "iris.arff", "folds: fold 1"),
    ("training rows are not shuffled",
     "core.splits:Splits.training_rows", "if generator:", "if False:",
     "cpu.arff", "folds: fold 1, digest of the training order"),
    ("a split is rounded down",
     "core.folds:percentage_splits", "round_half_up(", "int(",
     "cpu.arff", "folds: training split"),
    ("priors are not smoothed",
     "core.priors:Priors.from_counts", "np.float64) + 1", "np.float64)",
     "labor.arff", "figures: root_relative_squared_error"),
    ("ties get no credit in the ROC area",
     "evaluation.curves:Curve.roc_area", "0.5 *", "0 *",
     "iris.arff", "figures: roc_area, class 'Iris-versicolor'"),
    ("unlabelled rows are counted",
     "evaluation.figures:Figures.total", "self.predictions.labelled", "self.predictions",
     "missing_values_and_class.arff", "figures: total"),
    ("halves are rounded to even",
     "java.numbers:_to_places", "context=_HALF_UP", "rounding='ROUND_HALF_EVEN'",
     "glass.arff", "report: evaluation, line"),
    ("a cut is printed as Python prints it",
     "schemes.oner.text:conditions", "java_double(cut)", "repr(cut)",
     "dates_default_and_custom.arff", "rule: all rows, line 2"),
    ("numbers are read in single precision",
     "core.columns:read_only", "values, dtype)",
     "values.astype(np.float32) if dtype.kind == 'f' else values, dtype)",
     "iris.arff", "data: column 'sepallength', row 1"),
    ("the command line drops its last newline",
     "commands.classify:run_classifier", "run(cls.java_name, options))",
     "run(cls.java_name, options))[:-1]",
     "iris.arff", "report: command line, line"),
    # A known difference must not excuse a fault in the same file.
    ("a fault beside an all-missing column",
     "schemes.oner.rules:_join_intervals", ") / 2", ") / 2.5",
     "empty_column.csv", "cuts: all rows, cut 1"),
    ("a fault in the curves, beside unlabelled rows",
     "evaluation.curves:Curve.roc_area", "0.5 *", "0 *",
     "missing_values_and_class.arff", "figures: roc_area"),
    ("a fault in reading a CSV file that Weka misreads",
     "io.reading:_choose_columns", "data = data.with_target(target)",
     "data = data.with_target(target).take(slice(1, None))",
     "semicolon_separated.csv", "data: "),
]
# fmt: on


def function_named(name):
    found = resolve_name(f"pyweka_oner.{name}")
    for wrapper in "_loop", "func", "fget", "__func__":
        found = getattr(found, wrapper, found)
    return found


def edited_code(function, old, new):
    source = textwrap.dedent(inspect.getsource(function))
    assert source.count(old) == 1, f"{function.__name__} has changed: update this fault"
    tree = ast.parse("from __future__ import annotations\n" + source.replace(old, new))
    constants = compile(tree, "<seeded fault>", "exec").co_consts
    return next(code for code in constants if isinstance(code, CodeType))


@pytest.mark.parametrize(
    ("function", "old", "new", "file", "place"),
    [pytest.param(*fault, id=name) for name, *fault in FAULTS],
)
def test_fault_is_caught_where_it_starts(function, old, new, file, place, monkeypatch):
    target = function_named(function)
    monkeypatch.setattr(target, "__code__", edited_code(target, old, new))
    with fastpaths.forced(False):
        result = replay(file)
    assert result.status == "failed"
    assert place in result.differences[0].where
    assert result.differences[0].weka != result.differences[0].ours
