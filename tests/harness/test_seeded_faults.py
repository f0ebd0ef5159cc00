"""The harness can fail: each of these edits to the package's source is caught and located.

They are the faults in folds, figures and reports, which no subject can be given. Faults in
learning are in test_subjects.py, and faults in reading are in test_reading.py.
"""

import ast
import inspect
import textwrap
from pkgutil import resolve_name

import pytest

from pyweka_oner import fastpaths
from tests.harness.recorded import replay

# fmt: off
# The fault; the function and its edit; a file that shows it; where the harness must point first.
FAULTS = [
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
    ("the command line drops its last newline",
     "commands.results:results_text", 'return text + "\\n"', "return text",
     "iris.arff", "report: command line, line"),
    # A known difference must not excuse a fault in the same file.
    ("a fault in the curves, beside unlabelled rows",
     "evaluation.curves:Curve.roc_area", "0.5 *", "0 *",
     "missing_values_and_class.arff", "figures: roc_area"),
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
    return next(code for code in constants if getattr(code, "co_name", None) == function.__name__)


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
