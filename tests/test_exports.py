import inspect
import re

import pytest

import pyweka_oner as pw

METHODS = {
    pw.Dataset: "values with_target select drop take",
    pw.Learner: "fit to_weka",
    pw.Model: "predict predict_proba to_sql",
    pw.Filter: "fit apply",
    pw.FittedFilter: "apply",
    pw.Evaluation: "summary class_details matrix total_cost",
    pw.Experiment: "only table to_frame write_csv write_results",
    pw.HolteStudy: "table write_csv",
}
FUNCTIONS = [
    *filter(inspect.isfunction, (getattr(pw, name) for name in pw.__all__)),
    *(getattr(cls, name) for cls, names in METHODS.items() for name in names.split()),
]


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: function.__qualname__)
def test_parameters_and_results_are_described(function):
    signature, text = inspect.signature(function), inspect.getdoc(function)
    described = re.findall(r"(?m)^\S.*$", text.partition("Parameters\n---")[2])
    assert set(signature.parameters) - {"self"} <= set(re.findall(r"\w+", " ".join(described)))
    assert signature.return_annotation in (None, "None") or "Returns\n---" in text
