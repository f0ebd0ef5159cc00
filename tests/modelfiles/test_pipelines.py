"""Wrappers and filters as JSON. Their answers are checked against Weka elsewhere."""

import gzip
import json
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import pyweka_oner as pw
from pyweka_oner.io.arff.writer import arff_text
from pyweka_oner.protocols.registry import all_schemes

STORED = Path(__file__).parent / "fixtures" / "version-2-pipelines.jsonl.gz"
WRAPPERS = [
    "Bagging -I 3 -O -print -W OneR -- -B 2",
    "Bagging -I 2 -W ZeroR",
    "AdaBoostM1 -I 4 -W OneR",
    'CVParameterSelection -P "B 1 3 3" -X 3 -W OneR',
    'CostSensitiveClassifier -cost-matrix "[0 5; 1 0]" -W OneR',
    'CostSensitiveClassifier -M -cost-matrix "[0 5; 1 0]"',
    "FilteredClassifier -W OneR",
    'FilteredClassifier -F "MultiFilter -F NominalToBinary -F Normalize" -W Bagging -- -W OneR',
    'Bagging -I 2 -W FilteredClassifier -- -F "RemoveWithValues -C 2 -S 3" -W OneR',
    "AttributeSelectedClassifier -W OneR",
]
# After a search Weka lists its start anew, as 1,2,3, and the outer wrapper prints that.
SEARCH = "BestFirst -P 1-3"
NESTED_SEARCHES = [
    pw.meta.FilteredClassifier(base, filter=filter).to_weka()
    for selecting in [pw.filters.AttributeSelection(search=SEARCH)]
    for base, filter in [
        (pw.OneR(), pw.filters.MultiFilter(filters=[selecting])),
        (pw.meta.FilteredClassifier(pw.OneR(), filter=selecting), "Normalize"),
        (
            pw.meta.CVParameterSelection(
                pw.meta.AttributeSelectedClassifier(pw.OneR(), search=SEARCH)
            ),
            "Normalize",
        ),
    ]
]
FILTERS = [cls.java_name for cls in all_schemes("filter")]


@pytest.fixture(scope="module")
def labor():
    return pw.load_dataset("labor")


def behaviour(fitted, data):
    if isinstance(fitted, pw.Model):
        return str(fitted), fitted.predict_proba(data).tolist(), str(pw.evaluate(fitted, data))
    return arff_text(fitted.apply(data))


@pytest.mark.parametrize("command", WRAPPERS + NESTED_SEARCHES + FILTERS)
def test_round_trip(command, labor, tmp_path):
    fitted = pw.from_weka(command).fit(labor)
    pw.save_model(fitted, tmp_path / "fitted.json")
    assert behaviour(pw.load_model(tmp_path / "fitted.json"), labor) == behaviour(fitted, labor)


def test_stored_files_still_open(labor, tmp_path):
    lines = gzip.decompress(STORED.read_bytes()).splitlines()
    assert len(lines) > len(WRAPPERS)
    for line in lines:
        (tmp_path / "old.json").write_bytes(line)
        fresh = pw.from_weka(json.loads(line)["made_by"]).fit(labor)
        assert behaviour(pw.load_model(tmp_path / "old.json"), labor) == behaviour(fresh, labor)


@pytest.mark.parametrize(
    "command", ["Bagging -W OneR", 'FilteredClassifier -F "Remove -R 1" -W OneR', "Remove -R 1"]
)
def test_unused_labels_stay_out(command, tmp_path):
    age = np.arange(60)
    data = {"mail": ["a@example.org", "b@example.org"] * 30, "age": age, "old": age > 30}
    pw.save_model(pw.from_weka(command).fit(data), tmp_path / "fitted.json")
    assert "example.org" not in (tmp_path / "fitted.json").read_text()


@pytest.mark.parametrize("command", [WRAPPERS[4], 'FilteredClassifier -F "Normalize" -W OneR'])
def test_any_damaged_value_is_refused_or_harmless(command, tmp_path):
    data, path = pw.load_dataset("weather.numeric"), tmp_path / "fitted.json"
    pw.save_model(pw.from_weka(command).fit(data), path)
    text, refused = path.read_text(), 0
    for value in list(re.finditer(r'(?m)("[^"]*"|[-\w.]+)(?=,?$)', text))[::2]:
        for wrong in ("null", "99", '"os.system"'):
            path.write_text(text[: value.start()] + wrong + text[value.end() :])
            try:
                behaviour(pw.load_model(path), data)
            except pw.DataError:
                refused += 1
    assert refused > 50


def test_a_filter_has_no_file_in_wekas_format(labor, tmp_path):
    with pytest.raises(pw.DataError, match=r"use \.json"):
        pw.save_model(pw.filters.Normalize().fit(labor), tmp_path / "filter.model")


def modules_after_loading(fitted, path):
    pw.save_model(fitted, path)
    code = "import sys, pyweka_oner as pw; pw.load_model(sys.argv[1]); print(*sys.modules)"
    return subprocess.check_output([sys.executable, "-c", code, path], text=True).split()


def test_loading_imports_only_the_schemes_that_the_file_names(tmp_path):
    learner = pw.from_weka("Bagging -I 2 -W AdaBoostM1 -- -W OneR")
    modules = modules_after_loading(learner.fit("iris"), tmp_path / "model.json")
    assert not [name for name in modules if "schemes.filters" in name or "selection" in name]


def test_a_wrappers_inner_model_loads_alone(tmp_path):
    iris = pw.load_dataset("iris")
    data = replace(iris, attributes=[replace(iris.attributes[0], weight=3), *iris.attributes[1:]])
    inner = pw.meta.FilteredClassifier(pw.OneR(), filter="AllFilter").fit(data).base
    assert type(inner).__name__ == "DrawnColumnsModel"
    assert modules_after_loading(inner, tmp_path / "model.json")
