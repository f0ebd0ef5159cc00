"""Weka's result files. Those in results/ were written by Weka 3.9.7; see make.sh there."""

import csv
import re
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import pyweka_oner as pw
from pyweka_oner.cli import main
from pyweka_oner.experiments.resultfiles import read_results
from pyweka_oner.io.bundled import dataset_path

RESULTS = Path(__file__).parent / "results"
IRIS, LABOR, CPU = (str(dataset_path(name)) for name in ("iris", "labor", "cpu"))
J48 = "J48 -C 0.25 -M 2"
DESIGN = {"runs": 2, "folds": 3}


def reproducible(path):
    """Return the text, with the date, the times and the sizes in bytes blanked."""
    text = path.read_text()
    names = re.findall(r"@attribute (\S+)", text) or text.partition("\n")[0].split(",")
    varies = [bool(re.match("Date_time|Elapsed|UserCPU|Serialized", name)) for name in names]
    return [
        [cell for cell, skip in zip(line.split(","), varies, strict=True) if not skip]
        if ",weka." in line
        else line
        for line in text.split("\n")
    ]


def test_our_arff_is_wekas(tmp_path, capsys):
    flags = ["--learners", "OneR", "--runs", "2", "--folds", "3", "--results", tmp_path / "r.arff"]
    for _ in range(2):  # The second run replaces the first one's file.
        assert main(["experiment", IRIS, LABOR, *map(str, flags)]) == 0
        assert capsys.readouterr().out.count("mean (standard deviation)") == 1
    assert reproducible(tmp_path / "r.arff") == reproducible(RESULTS / "oner.arff")


def test_our_csv_is_wekas_for_a_numeric_class(tmp_path):
    result = pw.experiment(CPU, "ZeroR", runs=2, split=66, measures="all")
    result.write_results(tmp_path / "r.csv")
    assert reproducible(tmp_path / "r.csv") == reproducible(RESULTS / "zeror-cpu.csv")


def test_both_formats_read_alike():
    arff, text = read_results(RESULTS / "j48.arff"), read_results(RESULTS / "j48.csv")
    assert [entry[:3] for entry in arff] == [entry[:3] for entry in text]
    assert [entry.dataset for entry in arff] == ["iris", "labor-neg-data"]
    assert arff[0].scheme.command == f"weka.classifiers.trees.{J48}"
    assert arff[0].numbers == [(1, 1), (1, 2), (1, 3), (2, 1), (2, 2), (2, 3)]
    assert "measureTreeSize" in text[1].scores.columns
    for name, column in text[1].scores.columns.items():
        np.testing.assert_allclose(arff[1].scores[name], column, rtol=0, atol=5.01e-7)


@pytest.mark.parametrize("name", ["j48.arff", "j48.csv"])
def test_an_included_learner_is_tested_as_weka_tests_it(name):
    """The figures are those of Weka's tester on oner.arff and j48.arff joined."""
    measures = ["Percent_correct", "measureTreeSize"]
    result = pw.experiment(
        [LABOR, IRIS], "OneR", include=RESULTS / name, measures=measures, **DESIGN
    )
    assert result.learners == ("OneR -B 6", J48)
    assert [round(figure, 2) for figure in result["iris", J48][:2]] == [93.67, 3.67]
    assert [round(figure, 2) for figure in result["labor", J48][:2]] == [74.56, 6.15]
    assert result["iris", J48, "measureTreeSize"].p_value is None


def test_six_decimals_are_no_difference(tmp_path):
    pw.experiment(IRIS, "ZeroR").write_results(path := tmp_path / "r.arff")
    result = pw.experiment(IRIS, "ZeroR", include=path)
    assert result["iris", "ZeroR (2)"] == (33.333333, 0, 1, "")


def test_rows_are_paired_by_their_numbers_in_any_order(tmp_path):
    heading, *rows = (RESULTS / "j48.csv").read_text().splitlines()
    (path := tmp_path / "r.csv").write_text("\r\n".join([heading, *reversed(rows)]))
    ordered, backwards = (
        pw.experiment(IRIS, include=each, **DESIGN) for each in (RESULTS / "j48.csv", path)
    )
    assert ordered.folds == backwards.folds


@pytest.mark.parametrize(
    ("data", "settings", "message"),
    [
        (IRIS, {}, "does not pair with 10 runs of 10 folds: it has 6 results"),
        (IRIS, {"runs": 3, "folds": 2}, "in runs 1 to 2 of folds 1 to 3"),
        (IRIS, {"runs": 6, "split": 66}, "does not pair with 6 runs"),
        (pw.load_dataset("iris").take(range(147)), DESIGN, "100 training rows, and ours has 98"),
        (LABOR, DESIGN | {"target": "vacation"}, "19 test rows, and ours has"),
        (LABOR, DESIGN | {"positive": "good"}, "test rows of the class 'good'"),
    ],
    ids=["default", "transposed", "split", "rows", "class", "positive"],
)
def test_a_file_that_does_not_pair_is_refused(data, settings, message):
    with pytest.raises(pw.DataError, match=message):
        pw.experiment(data, include=RESULTS / "j48.arff", **settings)


def test_a_data_set_that_the_file_lacks():
    with pytest.warns(pw.DataNotice, match="has no relation 'vote', only 'iris', 'labor-neg-data'"):
        result = pw.experiment(dataset_path("vote"), include=RESULTS / "j48.arff", **DESIGN)
    assert list(result.refusals) == [("vote", J48)]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("r.txt", "", "must end in .arff or .csv"),
        ("r.csv", "", "has no Key_Dataset"),
        ("r.csv", "size,colour\n1,red\n", "has no Key_Dataset"),
        ("r.arff", Path(IRIS).read_text(), "has no Key_Dataset"),
        ("r.csv", (RESULTS / "j48.csv").read_text().partition("\n")[0], "holds no results"),
        ("r.csv", (RESULTS / "j48.csv").read_text()[:-200], "line 13"),
        ("r.csv", (RESULTS / "j48.csv").read_text().replace("iris,2,", "iris,x,"), "whole number"),
    ],
    ids=range(7),
)
def test_other_files_are_refused(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(pw.DataError, match=message):
        pw.experiment(IRIS, include=tmp_path / name, **DESIGN)


@pytest.mark.parametrize("suffix", [".arff", ".csv", ".arff.gz"])
def test_namesakes_and_both_kinds_of_class_stay_apart(tmp_path, suffix):
    data = {"a": IRIS, "b": pw.load_dataset("iris").take(range(120)), "cpu": CPU}
    result = pw.experiment(data, ["ZeroR", "ZeroR"], measures="all", **DESIGN)
    result.write_results(path := tmp_path / f"r{suffix}")
    again = pw.experiment(data, "ZeroR", include=path, **DESIGN)
    assert [entry.dataset for entry in read_results(path)] == ["a", "b", "cpu"] * 2
    assert again.learners == ("ZeroR", "ZeroR (2)", "ZeroR (3)")
    assert again["b", "ZeroR (3)"].p_value == again["cpu", "ZeroR (3)"].p_value == 1


@pytest.mark.parametrize("relation", ["=1+1", "a,=1+1", "a;@b", "it's, +5%", "-x"])
def test_no_name_becomes_a_formula(tmp_path, relation):
    data = replace(pw.load_dataset("iris"), relation=relation)
    pw.experiment(data, "ZeroR", **DESIGN).write_results(path := tmp_path / "r.csv")
    for separator in ",;":
        cells = [cell for row in csv.reader(path.open(), delimiter=separator) for cell in row]
        assert [cell for cell in cells if cell.lstrip()[:1] in tuple("=+-@")] == []
    assert not pw.experiment({"other": data}, "ZeroR", include=path, **DESIGN).refusals


@pytest.mark.parametrize("option", ["--csv", "--results"])
def test_an_included_file_is_not_overwritten(tmp_path, capsys, option):
    path = str(shutil.copy(RESULTS / "j48.csv", tmp_path))
    flags = ["--runs", "2", "--folds", "3", "--include", path, option, path]
    assert main(["experiment", IRIS, *flags]) == 2
    assert "overwrit" in capsys.readouterr().err
    assert Path(path).read_bytes() == (RESULTS / "j48.csv").read_bytes()
