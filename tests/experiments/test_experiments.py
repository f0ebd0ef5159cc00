"""Figures written out here were recorded from Weka 3.9.7's result producers and tester."""

import csv
import math
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest

import pyweka_oner as pw
from pyweka_oner import fastpaths, progress
from pyweka_oner.cli import main
from pyweka_oner.evaluation import confusion
from pyweka_oner.experiments.runs import Design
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
        ({"learners": ["J48"]}, "such as weka.classifiers.trees.J48"),
        ({"learners": ["OneR -Z"]}, "unknown options: -Z"),
        ({"measures": "auc"}, "no measure 'auc'; choose from .*Area_under_ROC"),
        ({"measures": "kappa"}, "choose from Kappa_statistic$"),
        ({"measures": "Correlation_coefficient"}, "does not suit the nominal class"),
        ({"measures": "measureTreeSize", "runs": 1}, "no learner has measureTreeSize"),
        ({"positive": "rose"}, "must be one of 'Iris-setosa'"),
        ({"learners": [pw.OneR]}, "such as OneR"),
        ({"target": "petalwidth", "learners": "OneR"}, "numeric class"),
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


def test_each_measure_has_its_table_and_its_direction():
    measures = ["kappa_statistic", "Mean_absolute_error", "SF_prior_entropy"]
    result = pw.experiment(IRIS, ["ZeroR", "OneR"], measures=measures, runs=2)
    assert [result["iris", "OneR -B 6", name].mark for name in measures] == ["v", "*", ""]
    assert re.findall(r"(\w+) / \w+ / \w+ +(. / . / .)", str(result)) == [
        *[("Wins", "1 / 0 / 0")] * 2,
        ("Higher", "0 / 1 / 0"),
    ]
    assert str(result).count("lower is better") == 1
    assert result.folds[0]._fields[8:] == tuple(map(str.lower, measures))
    with pytest.raises(KeyError, match="has only the measures"):
        result["iris", "ZeroR", "F_measure"]


def test_a_long_name_is_given_under_the_table():
    lines = str(pw.experiment(IRIS, ["OneR", "Bagging -W OneR"], runs=1)).splitlines()
    assert lines[2].endswith("  (2) Bagging")
    assert lines[-1] == "(2) Bagging: Bagging -P 100 -S 1 -num-slots 1 -I 10 -W OneR -- -B 6"


def test_only_what_is_asked_is_computed(monkeypatch):
    monkeypatch.delattr(confusion, "class_figures")
    assert pw.experiment(IRIS, measures=["Kappa_statistic", "Num_true_positives"], runs=1).scores
    with pytest.raises(AttributeError):
        pw.experiment(IRIS, measures="F_measure", runs=1)


def test_undefined_folds_are_owned_up_to():
    """ZeroR never predicts labor's first class, so it has no precision to test OneR against."""
    result = pw.experiment(dataset_path("labor"), ["ZeroR", "OneR"], measures="IR_precision")
    known = [fold.ir_precision for fold in result.folds if not math.isnan(fold.ir_precision)]
    assert result["labor", "OneR -B 6"][::2] == (pytest.approx(np.mean(known)), None)
    assert f"OneR -B 6 on labor keeps the fewest, {len(known)} of 100" in str(result)


def test_whole_numbers_are_numbers_where_learners_and_measures_take_them(tmp_path):
    (path := tmp_path / "data.csv").write_text("x,y\n" + "5,10\n9,30\n" * 2)
    result = pw.experiment(path, "ZeroR", measures="Mean_absolute_error", folds=4, runs=1)
    assert result["data", "ZeroR"].mean == pytest.approx(40 / 3)


@pytest.mark.parametrize(("rows", "measure"), [(20_000, "Percent_correct"), (600, "all")])
def test_a_class_that_is_an_identifier_is_refused_before_any_fold(monkeypatch, rows, measure):
    monkeypatch.delattr(Design, "splits")
    data = pw.from_frame({"x": range(rows), "id": [f"n{row}" for row in range(rows)]})
    with pytest.raises(pw.DataError, match=f"'id' has {rows:,} labels"):
        pw.experiment(data, measures=measure)


def test_a_folder_stands_for_its_data_files(tmp_path):
    with pytest.raises(pw.DataError, match="holds no ARFF"):
        pw.experiment(tmp_path)
    for name in ("vote", "iris"):
        shutil.copy(dataset_path(name), tmp_path)
    (tmp_path / "README.md").touch()
    (tmp_path / "._iris.arff").touch()
    assert pw.experiment(tmp_path, runs=1).datasets == ("iris", "vote")


def test_an_earlier_result_in_the_folder_is_no_data_set(tmp_path, capsys):
    shutil.copy(IRIS, tmp_path)
    command = ["experiment", str(tmp_path), "--runs", "1", "--results"]
    assert [main([*command, str(tmp_path / name)]) for name in ("r.arff", "r.arff")] == [0, 0]
    assert main([*command, str(tmp_path / "iris.arff")]) == 2
    assert len(pw.read(tmp_path / "iris.arff")) == 150


def test_a_measure_that_nothing_has_gets_no_table():
    with pytest.warns(pw.DataNotice, match="no learner has Correlation_coefficient"):
        result = pw.experiment(IRIS, measures=["Correlation_coefficient", "F_measure"], runs=1)
    assert result.measures == ("F_measure",)


def test_a_refused_numeric_class_adds_no_table():
    with pytest.warns(pw.DataNotice) as notices:
        result = pw.experiment([CPU, IRIS], "OneR", runs=1)
    assert (len(notices), result.measures) == (1, ("Percent_correct",))


def test_progress_names_the_data_set_run_and_learner():
    pw.experiment([IRIS, IRIS], runs=3)
    assert progress.current_status() == "2 of 2: iris (2), run 3 of 3, ZeroR"


def test_notebook_table():
    page = pw.experiment({"<b>": IRIS}, measures=["Percent_correct", "F_measure"])._repr_html_()
    assert (page.count("<table>"), page.count("&lt;b&gt;</td>")) == (2, 2)
    assert "92.53 (5.47)" in page


def test_a_java_learner_says_what_to_install():
    script = f"""
import sys
sys.modules["weka"] = sys.modules["jpype"] = None
from pyweka_oner.bridge import JavaFilter, JavaLearner
from pyweka_oner.cli import main
sys.exit(main(["experiment", {IRIS!r}, "--learners", "weka.classifiers.trees.J48"]))"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "[conformance] extra" in done.stderr


@pytest.mark.parametrize("option", ["-c", "--class", "--target"])
def test_command_takes_the_class(capsys, option):
    flags = [option, "outlook", "--runs", "1", "--measure", "Number_of_testing_instances"]
    assert (
        main(["experiment", str(dataset_path("weather.numeric")), *flags, "--positive", "rainy"])
        == 0
    )
    assert "1.40 (0.52)" in capsys.readouterr().out


@pytest.mark.parametrize(
    "flags", ["--results r.txt", "--plot a.gif", "--decimals -1", "--plot a.png --measure all"]
)
def test_command_refuses_before_the_work(capsys, flags):
    assert main(["experiment", IRIS, *flags.split()]) == 2
    assert capsys.readouterr().out == ""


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
    assert re.search(r"Root mean squared error.*\n\n.*\n-+\ncpu +no result +\d", out)
    assert "no result on cpu for OneR" in err


def test_command_does_not_overwrite_its_data(tmp_path, capsys):
    path = str(shutil.copy(IRIS, tmp_path))
    assert main(["experiment", path, "--csv", path]) == 2
    assert "would be overwritten" in capsys.readouterr().err
    assert len(pw.read(path)) == 150
