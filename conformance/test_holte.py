"""Holte's sixteen sets: our figures against Weka's on the same splits, and against his."""

import csv
import statistics

import numpy as np
import pytest

import pyweka_oner as pw
from pyweka_oner.cli import main
from pyweka_oner.experiments.holte.files import find_set
from pyweka_oner.experiments.holte.sets import BUNDLED, PUBLISHED, RECIPES
from pyweka_oner.experiments.holte.study import replicate, run_study
from tests.experiments.uci_server import serving, zipped

HIS = {line.code: line for line in PUBLISHED}
RAW = [code for code in RECIPES if code not in ("CH", "HD")]


def arff_folders(shared):
    return [shared / "uci", shared / "holte"]


def weka_accuracies(weka, data):
    for seed in range(1, 26):
        rows = weka.java("weka.core.Instances")(data)
        rows.randomize(weka.java("java.util.Random")(seed))
        size = round(len(rows) * 2 / 3)
        training = weka.java("weka.core.Instances")(rows, 0, size)
        learner = weka.java("weka.classifiers.rules.OneR")()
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
    ours, theirs = (
        replicate(HIS[code], data, pw.OneR()),
        list(weka_accuracies(weka, weka.load(path))),
    )
    assert ours.accuracy == pytest.approx(statistics.mean(theirs), rel=1e-13)
    assert ours.standard_error == pytest.approx(statistics.stdev(theirs) / 5, rel=1e-11)


def test_his_table_is_copied_rightly(shared):
    with (shared / "holte" / "table.csv").open(newline="") as stream:
        rows = list(csv.reader(stream))[1:]
    assert [(row[0], *map(float, row[1:3] + row[4:])) for row in rows] == [
        (line.code, *line[2:]) for line in PUBLISHED
    ]


def test_the_mean_is_within_a_point_of_his(shared):
    results = run_study(pw.OneR(), arff_folders(shared))
    assert abs(np.mean([ours.accuracy for ours in results.values()]) - 80.2) < 1


@pytest.mark.parametrize("code", RAW)
def test_raw_files_hold_what_the_arff_holds(shared, code):
    raw = find_set(HIS[code], [shared / "holte" / "raw"])
    arff = find_set(HIS[code], arff_folders(shared))
    raw_scores, arff_scores = (list(pw.OneR().fit(data).scores.values()) for data in (raw, arff))
    assert raw_scores == arff_scores
    if code != "LY":  # Its rows come in another order, which gives other splits.
        assert replicate(HIS[code], raw, pw.OneR()) == replicate(HIS[code], arff, pw.OneR())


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
