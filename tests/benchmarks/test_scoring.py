"""baseline, explain and predict, each beside the nearest work that Weka does."""

import csv

import pytest

import pyweka_oner as pw

ONER = "weka.classifiers.rules.OneR"
WORK = "`baseline`, `--explain`, `predict`"

small_and_large = pytest.mark.parametrize(
    ("case", "shape"), [("credit-g", ("credit-g",)), ("100,000 rows", ("mixed", 100_000))]
)


def winner(report):
    return report.partition(":\n")[0].rpartition("\n")[2]


@small_and_large
def test_baseline_command(race_processes, arff_file, case, shape):
    """Weka's OneR alone is less work: no ZeroR, and no attribute's merit."""
    path = arff_file(*shape)
    words = ("baseline", path), (ONER, "-t", path)
    ours, theirs = race_processes(WORK, *words, case=f"baseline, {case}")
    assert f"The rule on {winner(theirs)} " in ours


@small_and_large
def test_explain_command(race_processes, arff_file, case, shape):
    words = ONER, "-t", arff_file(*shape)
    ours, theirs = race_processes(WORK, (*words, "--explain"), words, case=f"explain, {case}")
    assert f"\n{winner(theirs)} " in ours.partition("total errors")[2]


@small_and_large
def test_predict_command(race_processes, our_process, arff_file, tmp_path, case, shape):
    path, model = arff_file(*shape), tmp_path / "rule.model"
    our_process(ONER, "-t", path, "-no-cv", "-d", model)
    listing = "weka.classifiers.evaluation.output.prediction.CSV -p first-last"
    words = ("predict", model, path), (ONER, "-l", model, "-T", path, "-classifications", listing)
    ours, theirs = race_processes(WORK, *words, case=f"predict, {case}")
    expected = [
        line.split(",")[2].partition(":")[2]
        for line in theirs.split("inst#")[1].split("\n")[1:]
        if line
    ]
    assert [row["prediction"] for row in csv.DictReader(ours.splitlines())] == expected


@small_and_large
def test_baseline_and_explain(race, weka, weka_scheme, both, case, shape):
    data, instances = both(*shape)
    model = pw.OneR().fit(data)

    def cross_validation():
        result = weka.java("weka.classifiers.Evaluation")(instances)
        result.crossValidateModel(
            weka_scheme(ONER), instances, 10, weka.java("java.util.Random")(1)
        )
        return result.correct()

    def fit():
        (rival := weka_scheme(ONER)).buildClassifier(instances)
        return str(rival)

    found, correct = race(
        "`baseline`, against 10 folds", lambda: pw.baseline(data), cross_validation, case=case
    )
    assert found.one_r.correct == correct
    table, rule = race("`explain`, against a fit", lambda: model.explain(data), fit, case=case)
    assert f"\n{winner(rule)} " in str(table)
