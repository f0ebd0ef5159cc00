"""OneR and ZeroR in the library beside a warm JVM, with the data in memory on both sides."""

import numpy as np
import pytest

import pyweka_oner as pw

MILLION = 1_000_000
RULES = "weka.classifiers.rules."


@pytest.fixture(scope="module")
def weka_fit(weka_scheme):
    def weka_fit(instances, learner="OneR", *options):
        model = weka_scheme(RULES + learner, *options)
        model.buildClassifier(instances)
        return model

    return weka_fit


@pytest.mark.parametrize(
    ("work", "shape", "rows", "columns", "target"),
    [
        ("Fit, 1,000 by 10,000", "mixed", 1000, 10_000, 10),
        ("Fit, other shapes", "1000 classes", 50_000, 10, 3),
        ("Fit, other shapes", "sparse", 20_000, 2000, 3),
        ("Fit, other shapes", "100000 labels", MILLION, 4, 3),
        ("Fit, other shapes", "sorted", MILLION, 5, 3),
        ("Fit, other shapes", "constant", MILLION, 5, 3),
        ("Fit, other shapes", "half missing", MILLION, 20, 3),
        ("Fit, other shapes", "few values", MILLION, 10, 40),
        ("Fit, other shapes", "nominal", MILLION, 20, 30),
        ("Fit, 1M rows", "mixed", MILLION, 20, 25),
    ],
)
def test_fit(race, both, weka_fit, work, shape, rows, columns, target):
    data, instances = both(shape, rows, columns)
    ours, theirs = race(
        work,
        lambda: pw.OneR().fit(data),
        lambda: weka_fit(instances),
        case="" if shape == "mixed" else shape,
        target=target,
    )
    assert str(ours) == str(theirs)


def test_fit_zeror(race, both, weka_fit):
    data, instances = both("mixed", MILLION)
    ours, theirs = race(
        "Fit, other shapes",
        lambda: pw.ZeroR().fit(data),
        lambda: weka_fit(instances, "ZeroR"),
        case="ZeroR",
        target=3,
    )
    assert str(ours) == str(theirs)


@pytest.mark.parametrize("release", ["3.6.0", "3.6.8", "3.6.9"])
def test_fit_as_release(race, both, weka_fit, release):
    data, instances = both("mixed", 300_000)
    ours, theirs = race(
        "Fit as older releases",
        lambda: pw.OneR(weka_version=release).fit(data),
        lambda: weka_fit(instances),
        case=release,
        target=3,
    )
    # The rival is the current Weka, whose cuts differ; recordings check those of older releases.
    assert str(theirs).startswith(f"{ours.attribute.name}:")


@pytest.mark.parametrize(
    ("work", "case", "learner", "shape", "folds", "target"),
    [
        ("10 folds, 100,000 rows", "", "OneR", ("mixed", 100_000), 10, 30),
        ("Other folds", "ZeroR", "ZeroR", ("mixed", 100_000), 10, 3),
        ("Other folds", "1000 classes", "OneR", ("1000 classes", 10_000, 10), 10, 3),
        ("Other folds", "700 by 5,000", "OneR", ("mixed", 700, 5000), 10, 3),
        ("Other folds", "leave-one-out", "OneR", ("mixed", 1000), None, 3),
        ("10 folds, iris", "", "OneR", ("iris",), 10, 1),
    ],
)
def test_cross_validate(race_folds, both, work, case, learner, shape, folds, target):
    data, instances = both(*shape)
    ours, theirs = race_folds(
        work, [RULES + learner], data, instances, folds or len(data), case=case, target=target
    )
    assert ours == theirs


@pytest.mark.parametrize(
    ("case", "shape", "size", "tested"),
    [
        ("300,000 rows", ("mixed", 300_000), 6, 300_000),
        ("100,000 cuts", ("continuous", 160_000, 1), 1, 20_000),
    ],
)
def test_predict(race, weka, both, weka_fit, shrunk, case, shape, size, tested):
    data, instances = both(*shape)
    model = pw.OneR(min_bucket_size=size).fit(data)
    rival = weka_fit(instances, "OneR", "-B", str(size))
    rows = data.take(range(shrunk(tested)))
    their_rows = weka.java("weka.core.Instances")(instances, 0, len(rows))
    ours, theirs = race(
        "Predict",
        lambda: model.predict_proba(rows),
        lambda: rival.distributionsForInstances(their_rows),
        case=case,
        target=3,
    )
    assert np.array_equal(ours, np.array(theirs))


def test_predict_one_row(race, both, weka_fit):
    data, instances = both("iris")
    model, row = pw.OneR().fit(data), data.take([70])
    rival, their_row = weka_fit(instances), instances.instance(70)
    ours, theirs = race(
        "Predict one row, 10,000 times",
        lambda: [model.predict(row) for _ in range(10_000)],
        lambda: [rival.classifyInstance(their_row) for _ in range(10_000)],
    )
    assert ours[0][0] == data.target.labels[int(theirs[0])]


def test_fit_iris(race, both, weka_fit):
    data, instances = both("iris")
    ours, theirs = race("Fit iris", lambda: pw.OneR().fit(data), lambda: weka_fit(instances))
    assert str(ours) == str(theirs)
