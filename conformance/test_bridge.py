"""JavaLearner and JavaFilter, against the same classes run by Weka alone."""

import re

import numpy as np
import pytest

import pyweka_oner as pw
from pyweka_oner.bridge import JavaFilter, JavaLearner
from pyweka_oner.bridge.instances import to_instances
from pyweka_oner.cli import main
from pyweka_oner.experiments.entrants import learner_from
from pyweka_oner.io.bundled import dataset_path

J48, BAYES = "weka.classifiers.trees.J48", "weka.classifiers.bayes.NaiveBayes"
RANDOM_TREE = "weka.classifiers.trees.RandomTree"
COLUMNS, ROWS = "weka.filters.unsupervised.attribute", "weka.filters.unsupervised.instance"
pytestmark = pytest.mark.usefixtures("weka")


def weka_report(weka, learner, name):
    flags = ["-t", dataset_path(name), "-x", "4", *learner.options()]
    return weka.run_main(learner.java_name, flags)[0]


def check_against_weka(weka, learner, name):
    data, report = pw.load_dataset(name), weka_report(weka, learner, name)
    assert str(learner.fit(data)) in report
    assert str(pw.cross_validate(learner, data, folds=4)).strip() in report


@pytest.mark.parametrize(
    ("command", "name"),
    [
        *((J48, "labor"), (f"{J48} -U -M 5", "glass"), (BAYES, "vote"), (RANDOM_TREE, "iris")),
        *(("weka.classifiers.lazy.IBk -K 3", "iris"), ("weka.classifiers.trees.M5P", "cpu")),
    ],
)
def test_model_and_cross_validation(weka, command, name):
    check_against_weka(weka, JavaLearner(command), name)


WRAPPED = {
    "bagged": lambda: pw.meta.Bagging(JavaLearner(J48), iterations=3),
    "seeded": lambda: pw.meta.Bagging(JavaLearner(RANDOM_TREE), iterations=3),
    "boosted": lambda: pw.meta.AdaBoostM1(JavaLearner("weka.classifiers.trees.DecisionStump")),
    "tuned": lambda: pw.meta.CVParameterSelection(
        JavaLearner(J48), parameters=["M 2 20 2 R"], folds=2
    ),
    "filtered": lambda: pw.meta.FilteredClassifier(JavaLearner(BAYES)),
    "projected": lambda: pw.meta.FilteredClassifier(
        pw.OneR(), filter=JavaFilter(f"{COLUMNS}.RandomProjection -N 2")
    ),
    "thinned": lambda: pw.meta.FilteredClassifier(
        pw.OneR(), filter=JavaFilter(f"{ROWS}.RemoveWithValues -C 1 -S 1.516")
    ),
}


@pytest.mark.parametrize("name", WRAPPED)
def test_inside_our_wrappers(weka, name):
    check_against_weka(weka, WRAPPED[name](), "glass")


@pytest.mark.parametrize("whole", [False, True], ids=["our wrapper", "all in Java"])
def test_text_and_dates(weka, tmp_path, whole):
    words = ["cheap", "pills", "meeting", "l'été", "agenda"]
    rows = [
        f'"{words[row % 5]} {words[row % 3]}",2020-01-{row + 1:02},{"ab"[row % 5 < 2]}'
        for row in range(30)
    ]
    header = "@relation mail\n@attribute text string\n@attribute day date yyyy-MM-dd\n"
    path = tmp_path / "mail.arff"
    path.write_text(header + "@attribute kind {a,b}\n@data\n" + "\n".join(rows), encoding="utf-8")
    learner = pw.meta.FilteredClassifier(
        JavaLearner(J48), filter=JavaFilter(f"{COLUMNS}.StringToWordVector")
    )
    report = weka.run_main(learner.java_name, ["-t", path, *learner.options()])[0]
    learner = JavaLearner(learner.to_weka()) if whole else learner
    assert str(learner.fit(path)) in report
    assert str(pw.cross_validate(learner, path)).strip() in report


def test_predicting_a_frame_with_other_columns_and_new_labels():
    model = JavaLearner(J48).fit(pw.load_dataset("weather.nominal"))
    rows = {
        "windy": ["TRUE", "TRUE", "FALSE"],
        "humidity": ["high", "normal", "high"],
        "temperature": ["hot"] * 3,
        "outlook": ["sunny", "sunny", "foggy"],
    }
    # The tree is the textbook's. An unknown outlook goes down all three branches.
    assert model.predict(rows).tolist() == ["no", "yes", "yes"]
    assert model.predict_proba(rows)[2] == pytest.approx([9 / 14, 5 / 14])


@pytest.mark.parametrize(
    ("command", "name"),
    [
        (f"{COLUMNS}.PrincipalComponents", "iris"),
        (f"{COLUMNS}.NominalToString -C 1", "vote"),
        (f"{ROWS}.NonSparseToSparse", "labor"),
        ("weka.filters.supervised.instance.ClassBalancer", "labor"),
    ],
)
def test_filter(weka, tmp_path, command, name):
    scheme = JavaFilter(command)
    flags = ["-i", dataset_path(name), "-c", "last", *scheme.options()]
    printed = weka.run_main(scheme.java_name, flags)[0]
    ours = str(to_instances(scheme.apply(pw.load_dataset(name))))
    assert ours.split() == printed.split()


def test_a_later_batch_gets_what_was_learnt_from_the_first():
    iris = pw.load_dataset("iris")
    fitted = JavaFilter(f"{COLUMNS}.Center").fit(iris)
    later = fitted.apply(pw.to_frame(iris.take([0, 1])).drop(columns="class"))
    np.testing.assert_allclose(later.values(0), np.array([5.1, 4.9]) - 876.5 / 150)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: JavaLearner("J48"), "no classifier 'J48'; give the full name"),
        (lambda: JavaLearner("java.io.File"), "no classifier"),
        (lambda: JavaLearner(""), "no classifier"),
        (lambda: JavaFilter(J48), "no filter"),
        (lambda: JavaLearner(f"{J48} -nonsense"), "Illegal options: -nonsense"),
        (lambda: JavaLearner(J48).fit(pw.load_dataset("cpu")), "Cannot handle numeric class"),
        (lambda: JavaLearner("weka.classifiers.trees.M5P").fit(dataset_path("iris")), "nominal"),
    ],
)
def test_refusals(make, message):
    with pytest.raises(pw.DataError, match=message):
        make()


@pytest.mark.parametrize(
    ("command", "in_java"),
    [
        ("weka.classifiers.meta.Bagging", True),
        (f"Bagging -W {J48} -- -M 5", True),
        (f'FilteredClassifier -F "{COLUMNS}.Center" -W weka.classifiers.rules.OneR', True),
        ("weka.classifiers.meta.Bagging -W weka.classifiers.rules.OneR", False),
    ],
)
def test_only_what_we_lack_runs_in_java(command, in_java):
    assert isinstance(learner_from(command), JavaLearner) == in_java


def test_a_java_model_is_not_saved(tmp_path):
    model = JavaLearner(J48).fit(pw.load_dataset("iris"))
    for name in ("model.json", "j48.model"):
        with pytest.raises(pw.DataError):
            pw.save_model(model, tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_the_table_of_wekas_manual(capsys):
    flags = ["--split", "66", "--weka-version", "3.6.0", "--learners", "ZeroR", "OneR"]
    assert main(["experiment", str(dataset_path("iris")), *flags, f"{J48} -C 0.25"]) == 0
    out = capsys.readouterr().out
    assert "J48 -C 0.25 -M 2" in out
    assert re.search(r"iris +33\.33 \S+ +94\.31 \S+ v +94\.90 \S+ v", out)
