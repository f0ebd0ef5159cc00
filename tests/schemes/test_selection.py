"""Evaluators, searches, the supervised filters and their wrappers, without Java."""

import gzip
import json
import re
from dataclasses import replace

import numpy as np
import pytest

import pyweka_oner as pw
from conformance.selection_cases import RECORDING, identity, ours, write_case
from pyweka_oner.cli import main
from pyweka_oner.io.bundled import dataset_path
from pyweka_oner.schemes.selection import mdl, pearson, tables, uncertainty

ANSWERS = json.loads(gzip.decompress(RECORDING.read_bytes()))["answers"]
Filtered, Selected = pw.meta.FilteredClassifier, pw.meta.AttributeSelectedClassifier
CFS, BEST_FIRST = pw.selection.CfsSubsetEval(), pw.selection.BestFirst()


def replay(seed, folder):
    command = write_case(seed, path := folder / "case.arff")
    recorded_command, printed = ANSWERS[seed]
    assert identity(command, path) == recorded_command
    assert ours(*command) == printed


@pytest.mark.parametrize("seed", range(200))
def test_recorded_commands(tmp_path, seed):
    replay(seed, tmp_path)


def test_columns_may_be_taken_a_few_at_a_time(tmp_path, monkeypatch):
    monkeypatch.setattr(mdl, "CELLS_AT_ONCE", 100)
    monkeypatch.setattr(tables, "CELLS_AT_ONCE", 100)
    for seed in range(30):
        replay(seed, tmp_path)


@pytest.mark.parametrize(
    "learner",
    [
        Filtered(pw.OneR()),
        Filtered(pw.OneR(), filter="MultiFilter -F Standardize -F supervised.attribute.Discretize"),
        Filtered(Selected(pw.OneR())),
        Selected(pw.OneR()),
    ],
    ids=repr,
)
def test_a_model_needs_only_the_column_that_its_rule_reads(learner, tmp_path):
    iris = pw.load_dataset("iris")
    model = learner.fit(iris)
    assert [attribute.name for attribute in model.inputs] == ["petalwidth"]
    expected = ["Iris-setosa", "Iris-versicolor", "Iris-virginica"]
    assert model.predict({"petalwidth": [0.2, 1.3, 2.4]}).tolist() == expected
    with pytest.raises(pw.DataError, match=r"'petalwidth'.*'sepallength'"):
        model.predict(iris.drop("petalwidth"))

    pw.save_model(model, tmp_path / "model.json")
    loaded = pw.load_model(tmp_path / "model.json")
    assert str(loaded) == str(model)
    assert loaded.learner.to_weka() == model.learner.to_weka()
    assert loaded.predict({"petalwidth": [0.2, 1.3, 2.4]}).tolist() == expected


@pytest.mark.parametrize("search", ["BestFirst -P 3", "BestFirst -P 2-4", "BestFirst -D 0"])
def test_a_saved_model_keeps_the_start_that_weka_misprints(search, tmp_path):
    weather = pw.load_dataset("weather.nominal").with_target(0)
    selection = pw.filters.AttributeSelection(search=search)
    learner = Filtered(Selected(pw.ZeroR(), search="BestFirst -D 0"), filter=selection)
    pw.save_model(model := learner.fit(weather), tmp_path / "model.json")
    loaded = pw.load_model(tmp_path / "model.json")
    assert str(loaded) == str(model)
    assert pw.from_weka(loaded.learner.to_weka()) == learner


def test_a_row_that_the_filter_removes_is_unclassified():
    short = pw.filters.RemoveWithValues(attribute="3", split_point=2)
    model = Filtered(pw.OneR(), filter=short).fit(iris := pw.load_dataset("iris"))
    assert model.predict(iris.take([0, 149])).tolist() == [None, "Iris-virginica"]


def test_a_selected_rule_is_still_sql():
    vote = pw.load_dataset("vote")
    assert Selected(pw.OneR()).fit(vote).to_sql() == pw.OneR().fit(vote).to_sql()


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("FilteredClassifier -t", "J48.*-W"),
        ("AttributeSelectedClassifier -t", "J48.*-W"),
        ("AttributeSelectedClassifier -W OneR -E InfoGainAttributeEval -t", "must use Ranker"),
        ("FilteredClassifier -W OneR -doNotCheckForModifiedClassAttribute -t", "not supported"),
        ("FilteredClassifier -W OneR -F Remove_-R_last -t", "modified the class"),
        ("supervised.attribute.Discretize -K -c last -i", "-K is not supported"),
        ("AttributeSelection -S GreedyStepwise -i", "no search 'GreedyStepwise'"),
        ("CfsSubsetEval -i", "-s BestFirst"),
        ("CfsSubsetEval -s BestFirst_-S_2 -i", "-S is not supported"),
        ("CfsSubsetEval -s BestFirst_-D_3 -i", "must be 0, 1 or 2"),
        ("CfsSubsetEval -s BestFirst_-N_0 -i", "must be above 0"),
        ("InfoGainAttributeEval --weka-version 3.6.0 -i", "--weka-version"),
        ("OneRAttributeEval --weka-version 2.0 -i", "2.0"),
        ("Ranker -i", "option of other commands"),
    ],
)
def test_refusals(command, message, capsys):
    words = [word.replace("_", " ") for word in command.split()]
    assert main([*words, str(dataset_path("iris"))]) == 2
    assert re.search(message, capsys.readouterr().err)


def test_weights_are_refused_with_the_way_round():
    weighted = replace(pw.load_dataset("iris"), weights=np.arange(150.0))
    with pytest.raises(pw.DataError, match="check_capabilities=False"):
        Selected(pw.OneR()).fit(weighted)


@pytest.mark.parametrize(("module", "name"), [(uncertainty, "soybean"), (pearson, "cpu")])
def test_the_limit_of_cfs(monkeypatch, module, name):
    monkeypatch.setattr(module, "MOST_CELLS", 100)
    with pytest.raises(pw.DataError, match="ignore="):
        BEST_FIRST.select(CFS, pw.load_dataset(name))
