"""Any distributions give the figures and text that they give in Weka, as do Java's own loops."""

from dataclasses import dataclass, replace

import numpy as np
import pytest
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier

import pyweka_oner as pw
from pyweka_oner.commands.classify import run_classifier
from pyweka_oner.evaluation.matrices import margins_text
from pyweka_oner.evaluation.row_errors import cumulative_margins
from pyweka_oner.io.bundled import dataset_path


@dataclass(frozen=True, eq=False, kw_only=True)
class Given(pw.Model):
    table: np.ndarray

    def distributions(self, data, rows=slice(None)):
        return pw.Distributions.per_row(self.table[rows])

    def __str__(self):
        return "given"


def assert_same(ours, theirs):
    assert ours.summary(complexity=True) == str(theirs.toSummaryString("", True))
    assert ours.summary() == str(theirs.toSummaryString())
    assert ours.class_details() == str(theirs.toClassDetailsString())
    assert ours.matrix("Title") == str(theirs.toMatrixString("Title"))
    margins = margins_text(cumulative_margins(ours.predictions.labelled), ours.total)
    assert margins == str(theirs.toCumulativeMarginDistributionString())
    figures = {
        "error_rate": "errorRate",
        "mean_absolute_error": "meanAbsoluteError",
        "root_mean_squared_error": "rootMeanSquaredError",
        "relative_absolute_error": "relativeAbsoluteError",
        "root_relative_squared_error": "rootRelativeSquaredError",
        "kappa": "kappa",
    }
    for name, method in figures.items():
        np.testing.assert_equal(getattr(ours, name), float(getattr(theirs, method)()), name)
    regions = theirs.coverageOfTestCasesByPredictedRegions(), theirs.sizeOfPredictedRegions()
    np.testing.assert_equal(ours.coverage, tuple(map(float, regions)))
    for code, counts in enumerate(ours.counts.values()):
        for name in ("TruePositives", "FalsePositives", "TrueNegatives", "FalseNegatives"):
            own = getattr(counts, name.replace("P", "_p").replace("N", "_n").lower())
            assert own == getattr(theirs, f"num{name}")(code), name


def feed(weka, evaluation, table, instances):
    import jpype

    for distribution, instance in zip(table, instances, strict=True):
        evaluation.evaluateModelOnceAndRecordPrediction(jpype.JArray.of(distribution), instance)


@pytest.mark.parametrize("seed", range(24))
def test_random_distributions(weka, seed, tmp_path):
    random = np.random.default_rng(seed)
    data = pw.load_dataset(["glass", "labor", "contact-lenses"][seed % 3])
    if seed % 2:
        data = replace(data, weights=random.integers(1, 40, len(data)) / 8)
    table = random.dirichlet(np.ones(len(data.target.labels)), len(data))
    if seed & 4:  # Ties, and rows without any probability.
        table = np.floor(table * 3) / 3 * (random.random((len(data), 1)) < 0.8)
    pw.write_arff(data, tmp_path / "data.arff")
    instances = weka.load(tmp_path / "data.arff")
    theirs = weka.java("weka.classifiers.Evaluation")(instances)
    feed(weka, theirs, table, instances)
    model = Given(learner=pw.ZeroR(), target=data.target, table=table)
    assert_same(pw.evaluate(model, data, priors=data), theirs)


def java_folds(weka, name):
    instances, random = weka.load(dataset_path(name)), weka.java("java.util.Random")(1)
    evaluation = weka.java("weka.classifiers.Evaluation")(instances)
    instances.randomize(random)
    instances.stratify(10)
    return evaluation, [
        (instances.trainCV(10, i, random), instances.testCV(10, i)) for i in range(10)
    ]


@pytest.mark.parametrize("estimator", [GaussianNB(), KNeighborsClassifier(3)], ids=str)
def test_a_scikit_learn_classifier(weka, estimator):
    theirs, folds = java_folds(weka, "diabetes")
    for train, test in folds:
        rows, tested = (np.array([row.toDoubleArray() for row in part]) for part in (train, test))
        theirs.setPriors(train)
        table = estimator.fit(rows[:, :-1], rows[:, -1]).predict_proba(tested[:, :-1])
        feed(weka, theirs, table, test)
    assert_same(pw.cross_validate(estimator, pw.load_dataset("diabetes")), theirs)


def test_a_java_loop_over_folds(weka):
    data = pw.load_dataset("glass")
    theirs, folds = java_folds(weka, "glass")
    for (train, test), parts in zip(folds, pw.folds(data), strict=True):
        for instances, part in zip((train, test), parts, strict=True):
            assert list(instances.attributeToDoubleArray(0)) == part.values(0).tolist()
        classifier = weka.java("weka.classifiers.rules.OneR")()
        classifier.buildClassifier(train)
        theirs.evaluateModel(classifier, test)
    assert_same(pw.cross_validate(pw.OneR(), data, priors=data), theirs)


@pytest.mark.parametrize("output", ["PlainText", "CSV"])
@pytest.mark.parametrize("flags", ["", "-distribution", "-p 1", "-distribution -p 1"])
def test_unclassified_rows_are_listed(weka, output, flags):
    listing = f"weka.classifiers.evaluation.output.prediction.{output} {flags}"
    words = ["-t", str(dataset_path("labor")), "-classifications", listing, "-I", "0"]
    words += ["-W", "weka.classifiers.rules.OneR"]
    theirs = weka.run_main("weka.classifiers.meta.Bagging", words)[0]
    assert run_classifier("Bagging", words) == theirs
