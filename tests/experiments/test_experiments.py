"""Figures written out here were recorded from Weka 3.9.7's result producers and tester."""

import csv
import math
import shutil
import sys

import numpy as np
import pytest

import pyweka_oner as pw
from pyweka_oner import fastpaths
from pyweka_oner.cli import main
from pyweka_oner.experiments.significance import corrected_p_value, two_sided_tail
from pyweka_oner.io.bundled import dataset_path

IRIS, CPU = str(dataset_path("iris")), str(dataset_path("cpu"))


@pytest.mark.parametrize("fast", [False, True])
def test_folds_of_cross_validation(fast):
    with fastpaths.forced(fast):
        result = pw.experiment(dataset_path("labor"), pw.OneR(), runs=2, folds=3)
    assert [fold[2:7] for fold in result.folds] == [
        *((1, 1, 38, 19, 14), (1, 2, 38, 19, 13), (1, 3, 38, 19, 15)),
        *((2, 1, 38, 19, 14), (2, 2, 38, 19, 14), (2, 3, 38, 19, 15)),
    ]


def test_random_splits_vary_in_size():
    result = pw.experiment(dataset_path("glass"), pw.OneR(), runs=4, split=66)
    assert [fold[4:] for fold in result.folds] == [
        (141, 73, 44, 60.273972602739725),
        (142, 72, 40, 55.55555555555556),
        (141, 73, 45, 61.64383561643836),
        (140, 74, 43, 58.108108108108105),
    ]


@pytest.mark.parametrize(
    ("name", "mean", "std", "p_value", "mark"),
    [
        ("labor", 72.06666666666666, 13.811135896350985, 0.13317041572301386, ""),
        ("diabetes", 71.52409432672589, 5.022025630389493, 0.0003929211095825245, "v"),
        ("credit-g", 65.91000000000003, 3.216419365591736, 0.0004153229597953115, "*"),
    ],
)
def test_cells(name, mean, std, p_value, mark):
    result = pw.experiment(dataset_path(name), [pw.ZeroR(), pw.OneR()])
    assert result[name, "OneR -B 6"] == (mean, std, pytest.approx(p_value, rel=1e-11), mark)
    assert result[name, "ZeroR"][2:] == (None, "")


def test_alpha_decides_the_mark():
    result = pw.experiment(dataset_path("labor"), [pw.ZeroR(), pw.OneR()], alpha=0.14)
    assert result["labor", "OneR -B 6"].mark == "v"


@pytest.mark.parametrize(
    ("t", "freedom", "expected"),
    [
        (0, 5, 1),
        (0.7, 1, 0.6111997755715705),
        (2.999, 9, 0.014980636313602542),
        (-3, 9, 0.014956363910414217),
        (12, 99, 5.1306296878974704e-21),
        (1.98, 999, 0.0479775987355314),
        (1e200, 9, 0),
    ],
)
def test_tail_probability(t, freedom, expected):
    assert two_sided_tail(t, freedom) == pytest.approx(expected, rel=1e-10, abs=0)


def test_differences_that_do_not_vary():
    assert corrected_p_value(np.zeros(5), 0.1) == 1
    assert corrected_p_value(np.full(5, -2.0), 0.1) == 0


def test_one_split_has_no_deviation():
    result = pw.experiment(IRIS, runs=1, split=66)
    assert math.isnan(result["iris", "ZeroR"].std)
    assert "33.33 (?)" in str(result)


def test_a_refusal_loses_only_its_own_cell():
    iris = pw.load_dataset("iris")
    weighted = pw.Dataset(iris.attributes, iris.columns, weights=np.full(150, 2.0))
    with pytest.warns(pw.DataNotice) as notices:
        result = pw.experiment({"heavy": weighted, "lost": "absent.arff", "iris": iris}, runs=2)
    heavy, lost = (str(notice.message) for notice in notices)
    assert heavy.startswith("no result on heavy for OneR -B 6: OneR: Some instance weights")
    assert lost.startswith("no result on lost for OneR -B 6, ZeroR: cannot read absent.arff")
    assert list(result.scores) == [("heavy", "ZeroR"), ("iris", "OneR -B 6"), ("iris", "ZeroR")]
    assert result["heavy", "ZeroR"].p_value is None
    assert str(result).count("no result") == 3
    with pytest.raises(KeyError, match="instance weights"):
        result["heavy", "OneR -B 6"]


def test_namesakes_are_kept_apart():
    learners = [pw.OneR(), pw.OneR(), pw.OneR(weka_version="3.6.0")]
    result = pw.experiment(iter([IRIS, pw.load_dataset("iris")]), learners, runs=1)
    assert result.datasets == ("iris", "iris (2)")
    assert result.learners == ("OneR -B 6", "OneR -B 6 (2)", "OneR -B 6 (3.6.0)")


def test_a_class_of_whole_numbers_is_nominal_for_every_learner(tmp_path):
    (path := tmp_path / "data.csv").write_text("y,x\n" + "0,5\n1,9\n1,9\n" * 10)
    with pytest.warns(pw.DataNotice, match="whole numbers"):
        result = pw.experiment(path, target="y")
    assert [result["data", name].mean for name in result.learners] == pytest.approx([100, 200 / 3])


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"runs": 0}, "--runs"),
        ({"folds": 1}, "--folds"),
        ({"folds": 2.5}, "--folds"),
        ({"folds": 151}, "too few for 151 folds"),
        ({"folds": 5, "split": 66}, "not both"),
        ({"split": 0.66}, "such as 66"),
        ({"split": 100}, "such as 66"),
        ({"alpha": 5}, "--alpha"),
        ({"learners": []}, "at least one"),
        ({"learners": ["OneR"]}, "such as OneR"),
        ({"learners": [pw.OneR]}, "such as OneR"),
        ({"target": "petalwidth"}, "numeric class"),
    ],
    ids=str,
)
def test_bad_settings(settings, message):
    with pytest.raises(pw.DataError, match=message):
        pw.experiment(IRIS, **settings)


@pytest.mark.parametrize("library", ["pandas", "polars", "pyarrow"])
def test_frame(library):
    frame = pw.experiment(IRIS, runs=2).to_frame(library)
    assert type(frame).__module__.startswith(library)
    assert frame.shape == (40, 8)


def test_frame_needs_its_library(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ImportError, match="pandas is not installed"):
        pw.experiment(IRIS, runs=2).to_frame()


def test_names_stay_text(tmp_path):
    result = pw.experiment({"=a|b_%": IRIS}, {"@<b>\n&": pw.OneR(), "z": pw.ZeroR()}, runs=1)
    assert "| =a\\|b\\_% " in result.table("markdown")
    assert result.table("markdown").count("@\\<b\\> \\&") == 2
    table = [line for line in result.table("latex").splitlines() if not line.startswith("%")]
    assert table[0] == r"\begin{tabular}{lrr}"
    assert table[3].startswith(r"=a\textbar{}b\_\% ")
    result.write_csv(path := tmp_path / "folds.csv")
    with path.open(newline="") as stream:
        assert list(csv.reader(stream))[1][:7] == [
            "'=a|b_%",
            "'@<b>\n&",
            "1",
            "1",
            "135",
            "15",
            "13",
        ]


def test_command_writes_folds(tmp_path, capsys):
    path = tmp_path / "folds.csv"
    arguments = [IRIS, "--learners", "ZeroR", "OneR -B 3", "--folds", "5", "--csv", str(path)]
    assert main(["experiment", *arguments]) == 0
    assert "OneR -B 3" in capsys.readouterr().out
    assert len(path.read_text().splitlines()) == 1 + 2 * 10 * 5


def test_command_goes_on_after_a_refusal_and_says_so(capsys):
    assert main(["experiment", CPU, IRIS]) == 2
    out, err = capsys.readouterr()
    assert "92.53 (5.47)" in out
    assert "no result on cpu" in err


def test_command_does_not_overwrite_its_data(tmp_path, capsys):
    path = str(shutil.copy(IRIS, tmp_path))
    assert main(["experiment", path, "--csv", path]) == 2
    assert "would overwrite" in capsys.readouterr().err
    assert len(pw.read(path)) == 150
