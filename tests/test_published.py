"""Figures printed in manuals and tutorials. docs/published.md names the source of each."""

import re
import shlex
from pathlib import Path

import numpy as np
import pytest

import pyweka_oner as pw
from pyweka_oner.cli import main

ROOT = Path(__file__).parents[1]
SUPERMARKET = Path("/usr/share/doc/weka/examples/supermarket.arff")
WEATHER, DIABETES = "-t datasets/weather.numeric.arff", "-t datasets/diabetes.arff"

# Each rule: the attribute, as many branches as its source shows, and the score.
RULES = {
    f"OneR {WEATHER}": ("outlook", "sunny -> no; overcast -> yes; rainy -> yes", "10/14"),
    f"OneR {WEATHER} --ignore outlook": ("humidity", "< 82.5 -> yes; >= 82.5 -> no", "10/14"),
    f"OneR {WEATHER} --ignore outlook -B 1": (
        "temperature",
        "< 64.5 -> yes; < 66.5 -> no; < 70.5 -> yes; < 71.5 -> no; < 77.5 -> yes; < 80.5 -> no; "
        "< 84.0 -> yes; >= 84.0 -> no",
        "13/14",
    ),
    f"OneR {DIABETES}": (
        "plas",
        "< 114.5 -> tested_negative; < 115.5 -> tested_positive; < 127.5 -> tested_negative; "
        "< 128.5 -> tested_positive; < 133.5 -> tested_negative; < 135.5 -> tested_positive; "
        "< 143.5 -> tested_negative; < 152.5 -> tested_positive; < 154.5 -> tested_negative; "
        ">= 154.5 -> tested_positive",
        "587/768",
    ),
    f"OneR {DIABETES} -B 1": (
        "pedi",
        "< 0.1265 -> tested_negative; < 0.1275 -> tested_positive; < 0.1285 -> tested_negative; "
        "< 0.1295 -> tested_positive; < 0.1345 -> tested_negative; < 0.1355 -> tested_positive; "
        "< 0.1405 -> tested_negative; ...; < 1.275 -> tested_negative; "
        "< 1.3969999999999998 -> tested_positive; < 1.837 -> tested_negative; "
        "< 2.3085 -> tested_positive; < 2.3745000000000003 -> tested_negative; "
        ">= 2.3745000000000003 -> tested_positive",
        "672/768",
    ),
    "OneR -t datasets/iris.arff --ignore sepallength,sepalwidth": (
        "petalwidth",
        "< 0.8 -> Iris-setosa; < 1.75 -> Iris-versicolor; >= 1.75 -> Iris-virginica",
        "144/150",
    ),
    "OneR -t datasets/credit-g.arff": (
        "credit_amount",
        "< 718.0 -> good; < 759.5 -> bad; ...",
        "743/1000",
    ),
}

# In each report: accuracy, then where published the rows correct, kappa, MAE, RMSE, RAE and RRSE.
TRAINING, FOLDS = "Error on training data", "Stratified cross-validation"
REPORTS = [
    ("ZeroR -t datasets/weather.nominal.arff", TRAINING, "64.2857"),
    ("ZeroR -t datasets/weather.nominal.arff", FOLDS, "64.2857"),
    ("OneR -t datasets/weather.nominal.arff", FOLDS, "42.8571"),
    (f"ZeroR {DIABETES}", FOLDS, "65.1"),
    (f"OneR {DIABETES}", FOLDS, "71.5"),
    (f"OneR {DIABETES} -B 1", FOLDS, "57.1615"),
    (f"OneR {DIABETES} -B 1", TRAINING, "87.5"),
    (f"OneR {WEATHER}", TRAINING, "71.4286 10 0.3778 0.2857 0.5345 61.5385 111.4773"),
    (f"OneR {WEATHER}", FOLDS, "42.8571 6 -0.2444 0.5714 0.7559 120 153.2194"),
    (f"ZeroR {WEATHER}", TRAINING, "64.2857 9 0 0.4643 0.4795 100 100"),
    (f"ZeroR {WEATHER}", FOLDS, "64.2857 9 0 0.4762 0.4934 100 100"),
]
LINES = (
    r"Correctly Classified Instances +\d+",
    *("Correctly Classified Instances", "Kappa statistic"),
    *("Mean absolute error", "Root mean squared error"),
    *("Relative absolute error", "Root relative squared error"),
)

EXPERIMENTS = {
    "experiment datasets/iris.arff --learners OneR": "92.53 (5.47)",
    "experiment datasets/iris.arff --learners OneR --split 66 --weka-version 3.6.0": "94.31",
    "experiment datasets/iris.arff --learners ZeroR --split 66": "33.33",
}

# OpenML's task, and its accuracies of ZeroR and OneR.
OPENML = {
    "breast-cancer": (13, 0.702797, 0.674825),
    "credit-g": (31, 0.7, 0.663),
    "diabetes": (37, 0.651042, 0.71224),
    "glass": (40, 0.35514, 0.528037),
    "ionosphere": (57, 0.641026, 0.823362),
    "iris": (59, 0.333333, 0.92),
    "labor": (4, 0.649123, 0.754386),
    "soybean": (41, 0.1347, 0.398243),
    "vote": (55, 0.613793, 0.956322),
}


def openml_accuracies(data):
    results = (pw.cross_validate(learner, data, seed=0) for learner in (pw.ZeroR(), pw.OneR()))
    return tuple(round(result.accuracy, 6) for result in results)


@pytest.fixture
def run(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)

    def run(command):
        assert main(shlex.split(command)) == 0
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize("command", RULES)
def test_rule(run, command):
    attribute, branches, score = RULES[command]
    lines = [
        r"(\t.*\n)+" if branch == "..." else re.escape(f"\t{branch}\n".replace(" -> ", "\t-> "))
        for branch in branches.split("; ")
    ]
    assert re.search(rf"\n{attribute}:\n{''.join(lines)}\({score} instances correct", run(command))


@pytest.mark.parametrize(("command", "section", "figures"), REPORTS)
def test_report(run, command, section, figures):
    report = run(command).split(f"=== {section} ===")[1]
    for line, figure in zip(LINES, figures.split(), strict=False):
        printed = float(re.search(rf"{line} +(\S+)", report)[1])
        # Two sources round to one decimal. All other figures are Weka's own digits.
        assert (round(printed, 1) if figure in ("65.1", "71.5") else printed) == float(figure)


@pytest.mark.parametrize("command", EXPERIMENTS)
def test_experiment(run, command):
    assert re.search(rf"\niris +{re.escape(EXPERIMENTS[command])}\s", run(command))


@pytest.mark.parametrize("name", OPENML)
def test_openml(name):
    assert openml_accuracies(pw.load_dataset(name)) == OPENML[name][1:]
    page = (ROOT / "docs" / "published.md").read_text(encoding="utf-8")
    assert re.search(" +".join(map(str, [name, *OPENML[name]])), page)


def test_supermarket_from_its_class_counts():
    """The set is not bundled, but ZeroR sees nothing of it except how often each class occurs."""
    total = pw.Attribute("total", "nominal", ("low", "high"))
    data = pw.Dataset([total], [np.repeat([0, 1], [2948, 1679])])
    assert round(pw.evaluate(pw.ZeroR().fit(data), data).percent_correct) == 64


@pytest.mark.skipif(not SUPERMARKET.exists(), reason="needs Debian's weka package")
def test_supermarket_itself():
    data = pw.read(SUPERMARKET)
    assert np.bincount(data.target_values).tolist() == [2948, 1679]
    assert round(pw.evaluate(pw.ZeroR().fit(data), data).percent_correct) == 64


def test_the_docs_give_every_command_with_its_figure():
    rows = (ROOT / "docs" / "published.md").read_text(encoding="utf-8").splitlines()
    figures = [
        *((command, rule[-1]) for command, rule in RULES.items()),
        *((command, figures.split()[0]) for command, _, figures in REPORTS),
        *EXPERIMENTS.items(),
    ]
    for command, figure in figures:
        assert any(f"`{command}`" in row and figure in row for row in rows), (command, figure)
