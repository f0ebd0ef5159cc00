"""Holte's sixteen sets: our figures against Weka's on the same splits, and against his."""

import csv
import statistics

import numpy as np
import pytest

import pyweka_oner as pw
from pyweka_oner.cli import main
from pyweka_oner.experiments.holte.files import find_set
from pyweka_oner.experiments.holte.sets import BUNDLED, PUBLISHED, RECIPES
from pyweka_oner.experiments.holte.study import accuracy
from pyweka_oner.io.bundled import dataset_path
from tests.experiments.uci_server import serving, zipped

HIS = {line.code: line for line in PUBLISHED}
RAW = [code for code in RECIPES if code not in ("CH", "HD")]


def arff_folders(shared):
    return [shared / "uci", shared / "holte"]


def weka_accuracies(weka, data, classifier="rules.OneR"):
    for seed in range(1, 26):
        rows = weka.java("weka.core.Instances")(data)
        rows.randomize(weka.java("java.util.Random")(seed))
        size = round(len(rows) * 2 / 3)
        training = weka.java("weka.core.Instances")(rows, 0, size)
        learner = weka.java(f"weka.classifiers.{classifier}")()
        learner.buildClassifier(training)
        result = weka.java("weka.classifiers.Evaluation")(training)
        result.evaluateModel(
            learner, weka.java("weka.core.Instances")(rows, size, len(rows) - size)
        )
        yield float(result.pctCorrect())


@pytest.mark.parametrize("code", HIS)
def test_same_figures_as_weka(weka, request, tmp_path, code):
    folders = [] if code in BUNDLED else arff_folders(request.getfixturevalue("shared"))
    pw.write_arff(data := find_set(HIS[code], folders), path := tmp_path / "set.arff")
    ours, theirs = accuracy(pw.OneR(), data), list(weka_accuracies(weka, weka.load(path)))
    assert ours.mean == pytest.approx(statistics.mean(theirs), rel=1e-13)
    assert ours.std == pytest.approx(statistics.stdev(theirs), rel=1e-11)


def test_j48_on_the_same_splits(weka):
    study, glass = pw.holte(j48=True), weka.load(dataset_path("glass"))
    tree, one_r = (list(weka_accuracies(weka, glass, name)) for name in ("trees.J48", "rules.OneR"))
    expected = statistics.mean(one_r), statistics.stdev(one_r) / 5, statistics.mean(tree)
    assert study.sets["GL"][2:] == pytest.approx(expected, rel=1e-11)
    assert f" {expected[2]:.1f}  53.8 " in str(study)
    assert "C4" not in str(study)


def test_his_table_is_copied_rightly(shared):
    with (shared / "holte" / "table.csv").open(newline="") as stream:
        rows = list(csv.reader(stream))[1:]
    assert [(row[0], *map(float, row[1:3] + row[4:])) for row in rows] == [
        (line.code, *line[2:]) for line in PUBLISHED
    ]


def test_the_mean_is_within_a_point_of_his(shared):
    results = pw.holte(arff_folders(shared)).sets
    assert abs(np.mean([ours.accuracy for ours in results.values()]) - 80.2) < 1


@pytest.mark.parametrize("code", RAW)
def test_raw_files_hold_what_the_arff_holds(shared, code):
    raw = find_set(HIS[code], [shared / "holte" / "raw"])
    arff = find_set(HIS[code], arff_folders(shared))
    raw_scores, arff_scores = (list(pw.OneR().fit(data).scores.values()) for data in (raw, arff))
    assert raw_scores == arff_scores
    if code != "LY":  # Its rows come in another order, which gives other splits.
        assert accuracy(pw.OneR(), raw) == accuracy(pw.OneR(), arff)


def test_download_of_the_real_files_from_a_local_server(shared, tmp_path, capsys, monkeypatch):
    pytest.importorskip("pooch")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    raw, contents = shared / "holte" / "raw", {}
    for recipe in map(RECIPES.get, RAW):
        members = {name: (raw / name).read_bytes() for name in recipe.members}
        contents.setdefault(recipe.archive, {}).update(members)
    with serving({path: zipped(members) for path, members in contents.items()}) as (address, _):
        assert main(["holte", "--download", "--mirror", address, "--cache", str(tmp_path)]) == 2
    downloaded = capsys.readouterr().out
    assert "Absent: CH, HD." in downloaded
    assert main(["holte", "--data", str(raw)]) == 0
    assert capsys.readouterr().out == downloaded
