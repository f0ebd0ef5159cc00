"""Experiments and attribute ranking, against real Weka."""

import re
from pathlib import Path

import numpy as np
import pytest

import pyweka_oner as pw
from pyweka_oner.commands.ranking import run_ranking
from pyweka_oner.experiments.runs import random_split
from pyweka_oner.experiments.significance import two_sided_tail
from pyweka_oner.io.bundled import dataset_path

EVALUATOR = "weka.attributeSelection.OneRAttributeEval"
RANKER = "weka.attributeSelection.Ranker"
EDGE = Path(__file__).parents[1] / "tests" / "edge"
NOMINAL = [name for name in pw.dataset_names() if name != "cpu"]
FIGURES = (
    "Number_of_training_instances",
    "Number_of_testing_instances",
    "Number_correct",
    "Percent_correct",
)


def generated(folder, seed, *, weighted=False):
    """Write a small file full of ties, with missing values, unlabelled rows and an empty class."""
    random = np.random.default_rng(seed)
    rows, attributes, columns = random.integers(30, 90), [], []
    for index in range(random.integers(1, 30)):
        codes = random.integers(-1, random.integers(2, 8), rows)
        nominal = pw.Attribute(f"a{index}", "nominal", tuple("stuvwxyz"))
        attributes.append(nominal if random.random() < 0.5 else pw.Attribute(f"a{index}"))
        columns.append(codes if attributes[-1] is nominal else np.where(codes < 0, np.nan, codes))
    attributes.append(pw.Attribute("class", "nominal", ("a", "unused", "b", "c")))
    columns.append(random.choice([0, 0, 2, 3, -1 if seed % 2 else 3], rows))
    data = pw.Dataset(attributes, columns, weights=random.random(rows) * 3 if weighted else None)
    pw.write_arff(data, path := folder / f"generated-{seed}.arff")
    return path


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


def check_ranking(weka, path, *flags):
    arguments = ["-i", str(path), *flags]
    printed, complaint = weka.run_main(EVALUATOR, arguments)
    if "Ranked attributes" in printed:
        assert run_ranking(arguments) == printed
    else:
        assert complaint
        with pytest.raises(pw.DataError):
            run_ranking(arguments)
    return printed


def check_merits(weka, path, folds=10):
    evaluator, ranker = weka.java(EVALUATOR)(), weka.java(RANKER)()
    evaluator.setOptions(["-F", str(folds)] if folds else ["-D"])
    evaluator.buildEvaluator(instances := weka.load(path))
    ranker.search(evaluator, instances)
    ours = pw.rank_attributes(path, folds=folds)
    pairs = list(zip(ours.positions, ours.merits.values(), strict=True))
    assert pairs == [tuple(row) for row in ranker.rankedAttributes()]


@pytest.mark.parametrize("folds", [10, None])
@pytest.mark.parametrize("name", NOMINAL)
def test_merits_to_the_last_bit(weka, name, folds):
    check_merits(weka, dataset_path(name), folds)


@pytest.mark.parametrize("name", NOMINAL)
def test_ranking_text(weka, name):
    assert "Ranked attributes" in check_ranking(weka, dataset_path(name))


SEARCHES = [
    *("-N 0", "-N 3", "-N 99", "-N -5", "-T 70", "-T 100", "-T -1.5E3", "-T 1234.56789"),
    *("-T 80 -N 4", "-T 80 -N 0", "-T -1.7976931348623157E308 -N -1"),
    *("-P 1", "-P 5,2-3", "-P 4-2", "-P last,first", "-P first-last", "-P 1-16", "-P 18", "-Z"),
]


@pytest.mark.parametrize(
    "flags",
    [
        *(["-s", f"{RANKER} {search}"] for search in SEARCHES),
        *(["-c", "5", "-s", f"{RANKER} -P {ignored}"] for ignored in ("1-4,6", "1-4,6-8", "1-7")),
        ["-x", "4", "-s", f"{RANKER} -P 2,9 -N 2"],
        ["-s", "weka.attributeSelection.BestFirst"],
        *map(str.split, ["-D", "-D -F 1", "-F 3 -S -7 -B 1", "-F 57", "-F 58", "-F 1", "-B 0"]),
        *map(str.split, ["-x 3 -n 5", "-x 5 -D", "-x 58", "-x 1", "-x 2 -F 40", "-n 3"]),
        *map(str.split, ["-c 7", "-c first", "-c last", "-c 18", "-D -D", "-B x", "-t x"]),
    ],
    ids=" ".join,
)
def test_ranking_flags(weka, flags):
    check_ranking(weka, dataset_path("labor"), *flags)


@pytest.mark.parametrize("seed", range(30))
def test_ranking_ties(weka, tmp_path, seed):
    flags = [["-F", "4"], ["-D", "-x", "3"], ["-F", "2", "-x", "4", "-B", "2"]][seed % 3]
    assert "Ranked attributes" in check_ranking(weka, generated(tmp_path, seed), *flags)


@pytest.mark.parametrize(
    "name",
    [
        *("class_only", "dates_default_and_custom", "header_only", "instance_weights"),
        *("missing_values_and_class", "quoted_names_and_labels", "single_class_label"),
        *("sparse_rows", "string_attribute", "accents_utf8"),
    ],
)
def test_ranking_edge_cases(weka, name):
    check_ranking(weka, EDGE / f"{name}.arff", "-D")


def test_ranking_past_a_string_attribute(weka):
    path = EDGE / "string_attribute.arff"
    string = [attribute.kind for attribute in pw.read(path).attributes].index("string")
    flags = ["-D", "-s", f"{RANKER} -P {string + 1}"]
    assert not check_ranking(weka, path, *flags)
    assert check_ranking(weka, path, *flags, "-do-not-check-capabilities")


def test_ranking_skips_an_empty_column_where_weka_aborts(weka, tmp_path):
    data = pw.load_dataset("iris")
    data = data.with_column(1, data.attributes[1], np.full(len(data), np.nan))
    pw.write_arff(data, path := tmp_path / "empty-column.arff")
    assert "Only missing values" in weka.run_main(EVALUATOR, ["-i", path])[1]
    with pytest.warns(pw.DataNotice, match="sepalwidth"):
        ours = run_ranking(["-i", str(path)])
    assert ours == weka.run_main(EVALUATOR, ["-i", path, "-s", f"{RANKER} -P 2"])[0]
