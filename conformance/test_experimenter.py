"""Every column of an experiment, and its tests, against the Experimenter of real Weka."""

import re

import numpy as np
import pytest

import pyweka_oner as pw
from conformance.awkward import generated
from pyweka_oner.experiments.entrants import learner_from
from pyweka_oner.experiments.runs import random_split
from pyweka_oner.experiments.significance import two_sided_tail
from pyweka_oner.io.bundled import dataset_path

NOMINAL = [name for name in pw.dataset_names() if name != "cpu"]
NOT_FIGURES = re.compile("Date_time|Summary|(Elapsed|UserCPU|Serialized)_")
AREAS = re.compile("(?i)area_under")
TESTED = ("Percent_correct", "Root_mean_squared_error", "F_measure", "Area_under_ROC")
ONE_R = "weka.classifiers.rules.OneR"


def weka_folds(weka, path, learners, runs=10, folds=10, split=None, positive=0):
    """Return each learner's columns, by name, from Weka's result producer at full precision."""
    import jpype

    if split:
        producer = weka.java("weka.experiment.RandomSplitResultProducer")()
        producer.setTrainPercent(split)
    else:
        producer = weka.java("weka.experiment.CrossValidationResultProducer")()
        producer.setNumFolds(folds)
    data, rows, found = weka.load(path), [], []
    if data.classAttribute().isNominal():
        evaluator = weka.java("weka.experiment.ClassifierSplitEvaluator")()
        evaluator.setClassForIRStatistics(positive)
    else:
        evaluator = weka.java("weka.experiment.RegressionSplitEvaluator")()
    evaluator.setNoSizeDetermination(True)
    with weka.captured():
        producer.setSplitEvaluator(evaluator)
    as_text = weka.java("java.util.Arrays").toString
    methods = {
        "acceptResult": lambda _, key, result: rows.append(str(as_text(result))[1:-1].split(", ")),
        "isResultRequired": lambda *_: True,
    }
    producer.setResultListener(jpype.JProxy("weka.experiment.ResultListener", dict=methods))
    producer.setInstances(data)
    for learner in map(learner_from, learners):
        classifier = weka.java("weka.classifiers.AbstractClassifier").forName(
            learner.java_name, learner.options()
        )
        evaluator.setClassifier(classifier)
        own = getattr(classifier, "enumerateMeasures", list)()
        producer.setAdditionalMeasures([str(name) for name in own])
        rows.clear()
        with weka.captured():
            for run in range(1, runs + 1):
                producer.doRun(run)
        columns = zip(map(str, producer.getResultNames()), zip(*rows, strict=True), strict=True)
        found.append(
            {name: np.array(cells, float) for name, cells in columns if not NOT_FIGURES.match(name)}
        )
    return found


def weka_tester(weka, learners, measure, alpha):
    """Give Weka's own fold results to PairedCorrectedTTester."""
    figures = ("Number_of_training_instances", "Number_of_testing_instances", measure)
    attributes = weka.java("java.util.ArrayList")()
    for name in ("Dataset", "Scheme", "Run", *figures):
        attributes.add(weka.java("weka.core.Attribute")(name))
    table = weka.java("weka.core.Instances")("results", attributes, 0)
    for number, columns in enumerate(learners):
        for run, row in enumerate(zip(*map(columns.get, figures), strict=True)):
            table.add(weka.java("weka.core.DenseInstance")(1.0, np.array([0, number, run, *row])))
    tester = weka.java("weka.experiment.PairedCorrectedTTester")()
    tester.setInstances(table)
    tester.setDatasetKeyColumns(weka.java("weka.core.Range")("1"))
    tester.setResultsetKeyColumns(weka.java("weka.core.Range")("2"))
    tester.setRunColumn(2)
    tester.setSignificanceLevel(alpha)
    tester.setShowStdDevs(True)
    return tester


def check_experiment(weka, path, learners, alpha=0.05, positive=0, **design):
    named = {str(number): command for number, command in enumerate(learners)}
    label = (pw.read(path).target.labels or [None])[positive]
    ours = pw.experiment(
        {"data": path}, named, alpha=alpha, measures="all", positive=label, **design
    )
    theirs = weka_folds(weka, path, learners, positive=positive, **design)
    all_labelled = folds_without_unlabelled_rows(pw.read(path), ours.design)
    for name, columns in zip(named, theirs, strict=True):
        own = ours.scores["data", name].columns
        assert list(own) == list(columns)
        for measure, column in columns.items():
            folds = all_labelled if AREAS.search(measure) else slice(None)
            # Java's logarithm and NumPy's may differ in the last bit. All else is exact.
            slack = 1e-13 if measure.startswith(("SF_", "KB_")) else 0
            np.testing.assert_allclose(
                own[measure][folds], column[folds], slack, 0, err_msg=f"{named[name]}: {measure}"
            )
    for measure in TESTED:
        if measure in theirs[0] and (all(all_labelled) or not AREAS.search(measure)):
            check_tests(weka, ours.only(measure), theirs, alpha)


def folds_without_unlabelled_rows(data, design):
    """Elsewhere the areas differ on purpose; see unlabelled-in-curves in docs/differences.md."""
    missing = data.target.is_missing(data.target_values)
    runs = (design.splits(data, run) for run in range(1, design.runs + 1))
    return [not missing[run.test_rows(fold)].any() for run in runs for fold in range(len(run))]


def check_tests(weka, ours, theirs, alpha):
    [measure] = ours.measures
    tester, column = weka_tester(weka, theirs, measure, alpha), 5
    with weka.captured():  # It remarks on each fold where the figure is undefined.
        printed = str(tester.multiResultsetFull(0, column))
        first = tester.getInstances().instance(0)
        tests = [tester.calculateStatistics(first, 0, int(name), column) for name in ours.learners]
    for name, test in zip(ours.learners, tests, strict=True):
        cell = ours["data", name]
        assert cell.mark == {-1: "v", 0: "", 1: "*"}[test.differencesSignificance]
        if not test.count:  # Without a pair Weka shows nothing, and we show the learner's own mean.
            assert cell.p_value is None
            continue
        np.testing.assert_array_equal(cell[:2], [test.yStats.mean, test.yStats.stdDev])
        if name != "0":
            # The two sum different series for the same integral.
            assert cell.p_value == pytest.approx(test.differencesProbability, rel=1e-9, abs=0)
    if all(test.count > 1 for test in tests):
        cells = re.compile(r"(\d+\.\d\d) *\( *(\d+\.\d\d)\) *([v*]?)")
        assert cells.findall(str(ours)) == cells.findall(printed) != []


@pytest.mark.parametrize("design", [{"runs": 2}, {"split": 66, "runs": 4}], ids=str)
@pytest.mark.parametrize("name", NOMINAL)
def test_experiment_on_bundled_data(weka, name, design):
    check_experiment(weka, dataset_path(name), ["OneR", "ZeroR", "OneR -B 2"], **design)


def test_default_experiment(weka):
    check_experiment(weka, dataset_path("glass"), ["OneR", "ZeroR"])


@pytest.mark.parametrize("seed", range(16))
def test_experiment_on_awkward_data(weka, tmp_path, seed):
    design = [{"folds": 3}, {"folds": 30}, {"split": 37.5}, {"split": 90}][seed // 2 % 4]
    learners, path = ["ZeroR", "OneR -B 1", "OneR -B 3", "ZeroR"], generated(tmp_path, seed)
    check_experiment(weka, path, learners, alpha=0.3, positive=seed // 4, runs=3, **design)


@pytest.mark.parametrize("design", [{"folds": 4}, {"split": 50}], ids=str)
@pytest.mark.parametrize("seed", range(4))
def test_experiment_on_weighted_rows(weka, tmp_path, seed, design):
    learners = ["ZeroR", "OneR -do-not-check-capabilities"]
    check_experiment(weka, generated(tmp_path, seed, weighted=True), learners, **design)


@pytest.mark.parametrize("design", [{"runs": 3}, {"split": 66}], ids=str)
@pytest.mark.parametrize("awkward", [False, True])
def test_experiment_on_a_numeric_class(weka, tmp_path, awkward, design):
    cpu = pw.load_dataset("cpu")
    if awkward:
        classes = np.where(np.arange(len(cpu)) % 7, cpu.target_values / 3, np.nan)
        weights = np.arange(len(cpu)) % 5 / 3
        cpu = pw.Dataset(cpu.attributes, [*cpu.columns[:-1], classes], weights=weights)
    pw.write_arff(cpu, path := tmp_path / "cpu.arff")
    learners = ["ZeroR", "weka.classifiers.trees.REPTree", "Bagging -I 3 -W ZeroR"]
    check_experiment(weka, path, learners, **design)


@pytest.mark.parametrize("design", [{"runs": 2, "folds": 4}, {"split": 66, "runs": 3}], ids=str)
@pytest.mark.parametrize("name", ["diabetes", "glass"])
def test_experiment_on_other_learners(weka, name, design):
    learners = [
        f"Bagging -O -W {ONE_R}",
        f"Bagging -I 0 -W {ONE_R}",  # It leaves every row unclassified.
        f"AdaBoostM1 -W {ONE_R}",
        "weka.classifiers.trees.J48",
        "weka.classifiers.bayes.NaiveBayes",
        # It leaves some rows unclassified.
        "weka.classifiers.meta.FilteredClassifier -W weka.classifiers.bayes.NaiveBayes "
        '-F "weka.filters.unsupervised.instance.RemoveWithValues -C 1 -S 1.516"',
    ]
    check_experiment(weka, dataset_path(name), learners, **design)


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
