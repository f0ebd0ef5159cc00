"""Experiments, against the Experimenter of real Weka."""

import re

import numpy as np
import pytest

import pyweka_oner as pw
from conformance.awkward import generated
from pyweka_oner.experiments.runs import random_split
from pyweka_oner.experiments.significance import two_sided_tail
from pyweka_oner.io.bundled import dataset_path

NOMINAL = [name for name in pw.dataset_names() if name != "cpu"]
FIGURES = (
    "Number_of_training_instances",
    "Number_of_testing_instances",
    "Number_correct",
    "Percent_correct",
)


def weka_folds(weka, path, learners, runs=10, folds=10, split=None):
    """Return (learner, run, fold, *FIGURES) from Weka's result producer, at full precision."""
    import jpype

    if split:
        producer = weka.java("weka.experiment.RandomSplitResultProducer")()
        producer.setTrainPercent(split)
    else:
        producer = weka.java("weka.experiment.CrossValidationResultProducer")()
        producer.setNumFolds(folds)
    evaluator = weka.java("weka.experiment.ClassifierSplitEvaluator")()
    evaluator.setNoSizeDetermination(True)
    with weka.captured():
        producer.setSplitEvaluator(evaluator)
    columns, rows = list(map(list(producer.getResultNames()).index, FIGURES)), []

    def accept(_, key, result):
        run, fold = int(str(key[1])), 1 if split else int(str(key[2]))
        rows.append((number, run, fold, *(float(result[column]) for column in columns)))

    methods = {"acceptResult": accept, "isResultRequired": lambda *_: True}
    producer.setResultListener(jpype.JProxy("weka.experiment.ResultListener", dict=methods))
    producer.setInstances(weka.load(path))
    for number, (name, *flags) in enumerate(map(str.split, learners)):  # noqa: B007
        learner = weka.java(f"weka.classifiers.rules.{name}")()
        learner.setOptions(flags)
        evaluator.setClassifier(learner)
        for run in range(1, runs + 1):
            producer.doRun(run)
    return rows


def weka_tester(weka, rows, alpha):
    """Give Weka's own fold results to PairedCorrectedTTester."""
    attributes = weka.java("java.util.ArrayList")()
    for name in ("Dataset", "Scheme", "Run", "Fold", *FIGURES):
        attributes.add(weka.java("weka.core.Attribute")(name))
    table = weka.java("weka.core.Instances")("results", attributes, len(rows))
    for row in rows:
        table.add(weka.java("weka.core.DenseInstance")(1.0, np.array([0, *row], float)))
    tester = weka.java("weka.experiment.PairedCorrectedTTester")()
    tester.setInstances(table)
    tester.setDatasetKeyColumns(weka.java("weka.core.Range")("1"))
    tester.setResultsetKeyColumns(weka.java("weka.core.Range")("2"))
    tester.setRunColumn(2)
    tester.setFoldColumn(3)
    tester.setSignificanceLevel(alpha)
    tester.setShowStdDevs(True)
    return tester


def check_experiment(weka, path, learners, alpha=0.05, **design):
    named = {str(number): pw.from_weka(spec) for number, spec in enumerate(learners)}
    ours = pw.experiment({"data": path}, named, alpha=alpha, **design)
    rows = weka_folds(weka, path, learners, **design)
    np.testing.assert_array_equal([(int(fold.learner), *fold[2:]) for fold in ours.folds], rows)

    tester, column = weka_tester(weka, rows, alpha), 3 + len(FIGURES)
    with weka.captured():  # It remarks on each fold that has no labelled test row.
        printed = str(tester.multiResultsetFull(0, column))
        first = tester.getInstances().instance(0)
        tests = [tester.calculateStatistics(first, 0, int(name), column) for name in named]
    for name, test in zip(named, tests, strict=True):
        cell = ours["data", name]
        np.testing.assert_array_equal(cell[:2], [test.yStats.mean, test.yStats.stdDev])
        assert cell.mark == {-1: "v", 0: "", 1: "*"}[test.differencesSignificance]
        if name != "0":
            # The two sum different series for the same integral.
            assert cell.p_value == pytest.approx(test.differencesProbability, rel=1e-10, abs=0)
    cells = re.compile(r"(\d+\.\d\d) *\( *(\d+\.\d\d)\) *([v*]?)")
    assert cells.findall(str(ours)) == cells.findall(printed) != []


@pytest.mark.parametrize("design", [{"runs": 3}, {"split": 66}], ids=str)
@pytest.mark.parametrize("name", NOMINAL)
def test_experiment_on_bundled_data(weka, name, design):
    check_experiment(weka, dataset_path(name), ["OneR", "ZeroR", "OneR -B 2"], **design)


def test_default_experiment(weka):
    check_experiment(weka, dataset_path("glass"), ["OneR", "ZeroR"])


@pytest.mark.parametrize("seed", range(24))
def test_experiment_on_awkward_data(weka, tmp_path, seed):
    design = [{"folds": 3}, {"folds": 30}, {"split": 37.5}, {"split": 90}][seed // 2 % 4]
    learners = ["ZeroR", "OneR -B 1", "OneR -B 3", "ZeroR"]
    check_experiment(weka, generated(tmp_path, seed), learners, alpha=0.3, runs=4, **design)


@pytest.mark.parametrize("design", [{"folds": 4}, {"split": 50}], ids=str)
@pytest.mark.parametrize("seed", range(4))
def test_experiment_on_weighted_rows(weka, tmp_path, seed, design):
    learners = ["ZeroR", "OneR -do-not-check-capabilities"]
    check_experiment(weka, generated(tmp_path, seed, weighted=True), learners, **design)


@pytest.mark.parametrize("seed", range(4))
def test_random_split_keeps_the_order_of_rows(weka, tmp_path, seed):
    """The order of the training rows decides the rules of older releases."""
    import jpype

    data = pw.read(generated(tmp_path, seed))
    data = data.with_column(0, pw.Attribute("row"), np.arange(len(data)))
    pw.write_arff(data, path := tmp_path / "numbered.arff")
    seen = []

    def note_rows(*parts):
        seen.extend([int(row.value(0)) for row in part] for part in parts)
        return []

    ignore = dict.fromkeys(["setAdditionalMeasures", "acceptResult"], lambda *_: None)
    methods = {"getResult": note_rows, "getKey": list, "isResultRequired": lambda *_: True}
    roles = ["weka.experiment.SplitEvaluator", "weka.experiment.ResultListener"]
    spy = jpype.JProxy(roles, dict=ignore | methods)
    producer = weka.java("weka.experiment.RandomSplitResultProducer")()
    producer.setSplitEvaluator(spy)
    producer.setResultListener(spy)
    producer.setInstances(weka.load(path))
    producer.doRun(seed + 1)
    ours = random_split(data, 66, seed + 1)
    assert [next(ours.training_rows()).tolist(), ours.tested.tolist()] == seen


@pytest.mark.parametrize("freedom", [1, 2, 3, 9, 10, 99, 999, 9999])
def test_tail_probability(weka, freedom):
    for t in (0, 0.01, 0.7, 1.98, 2.999, 3, 4.5, 12, 30):
        expected = weka.java("weka.core.Statistics").FProbability(t * t, 1, freedom)
        assert two_sided_tail(t, freedom) == pytest.approx(expected, rel=1e-8, abs=0)
