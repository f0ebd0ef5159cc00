"""Model files pass between real Weka and this package, in both directions."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import pyweka_oner as pw
from pyweka_oner.harness.answers import mask_timings

ROOT = Path(__file__).parent.parent
FILES = [*sorted(ROOT.glob("datasets/*.arff")), *sorted(ROOT.glob("tests/modelfiles/*/*.arff"))]
NUMERIC_CLASS = ("cpu", "prices")
CASES = [
    pytest.param(learner, path, id=f"{learner}-{path.stem}")
    for path in FILES
    for learner in ("OneR", "ZeroR")
    if learner == "ZeroR" or path.stem not in NUMERIC_CLASS
]


@pytest.fixture
def recent(weka):
    if weka.version.startswith(("3.6", "3.7")):
        pytest.skip("we write the format of Weka 3.8 and 3.9")
    return weka


def run(weka, learner, *arguments):
    stdout, stderr = weka.run_main(f"weka.classifiers.rules.{learner}", arguments)
    assert "Exception" not in stderr
    return mask_timings(stdout)


def serialisation(weka):
    return weka.java("weka.core.SerializationHelper")


def assert_same_predictions(model, data, classifier, instances):
    rows = [instances.instance(row) for row in range(instances.numInstances())]
    assert str(model) == str(classifier)
    assert model.classify(data).tolist() == [classifier.classifyInstance(row) for row in rows]
    if isinstance(model, pw.ZeroRModel) and model.distribution is not None:
        expected = list(classifier.distributionForInstance(rows[0]))
        assert model.predict_proba(data)[0].tolist() == expected


@pytest.mark.parametrize(("learner", "path"), CASES)
def test_we_load_what_weka_saves(weka, learner, path, tmp_path):
    data, instances = pw.read(path), weka.load(path)
    saved, bare = tmp_path / "saved.model.gz", tmp_path / "bare.model"
    run(weka, learner, "-t", path, "-no-cv", "-d", saved)
    classifier = weka.java(f"weka.classifiers.rules.{learner}")()
    with weka.captured():
        classifier.buildClassifier(instances)
    serialisation(weka).write(str(bare), classifier)
    for file in (saved, bare):
        assert_same_predictions(pw.load_model(file), data, classifier, instances)
    assert pw.load_model(bare).header is None
    if path.stem != "prices":  # Releases differ in whether they keep string values.
        assert pw.load_model(saved).header == data.header


@pytest.mark.parametrize(("learner", "path"), CASES)
def test_weka_loads_what_we_save(recent, learner, path, tmp_path):
    data = pw.read(path)
    model = getattr(pw, learner)().fit(data)
    ours, bare, theirs = (tmp_path / name for name in ("o.model.gz", "b.model", "t.model"))
    pw.save_model(model, ours)
    pw.save_model(replace(model, header=None), bare)
    run(recent, learner, "-t", path, "-no-cv", "-d", theirs)
    for options in ([], ["-p", "first-last", "-distribution"]):
        expected = run(recent, learner, "-l", theirs, "-T", path, *options)
        assert "test data" in expected
        assert run(recent, learner, "-l", ours, "-T", path, *options) == expected
    assert_same_predictions(model, data, serialisation(recent).read(str(bare)), recent.load(path))


def test_many_labels(recent, tmp_path):
    labels = tuple(f"😀{number}" for number in range(100_000))
    attributes = [pw.Attribute("id", "nominal", labels), pw.Attribute("c", "nominal", "ab")]
    model = pw.OneR().fit(pw.Dataset(attributes, [np.arange(100_000), np.arange(100_000) % 2]))
    pw.save_model(model, tmp_path / "ours.model")
    objects = serialisation(recent).readAll(str(tmp_path / "ours.model"))
    assert str(objects[0]) == str(model)
    assert objects[1].attribute("id").indexOfValue(labels[-1]) == 99_999
    serialisation(recent).writeAll(str(tmp_path / "theirs.model"), objects)
    assert str(pw.load_model(tmp_path / "theirs.model")) == str(model)


@pytest.mark.parametrize(
    "pattern",
    ["yyyy-MM-dd'T'HH:mm:ss", "EEE, d MMM yy hh:mm a Z", "G yyyy MMMM EEEE dd.SSS z", "MMMM"],
)
def test_saved_date_format_works_in_java(recent, pattern, tmp_path):
    data = pw.Dataset([pw.Attribute("day", "date", date_format=pattern)], [[0.0]])
    pw.save_model(pw.ZeroR().fit(data), tmp_path / "m.model")
    attribute = serialisation(recent).readAll(str(tmp_path / "m.model"))[1].attribute(0)
    reference = recent.java("java.text.SimpleDateFormat")(pattern)
    reference.setTimeZone(recent.java("java.util.TimeZone").getTimeZone("UTC"))
    for instant in range(-2 * 10**13, 4 * 10**12, 10**12 + 12_345_678):
        text = reference.format(recent.java("java.util.Date")(instant))
        assert attribute.formatDate(float(instant)) == text
        if 0 < instant < 2 * 10**12:
            assert attribute.parseDate(text) == reference.parse(text).getTime()


@pytest.mark.parametrize(
    ("name", "message"),
    [("trees.J48", "weka.classifiers.trees.J48"), ("rules.OneR", "before it was trained")],
)
def test_other_objects_are_refused(weka, name, message, tmp_path):
    serialisation(weka).write(str(tmp_path / "m.model"), weka.java(f"weka.classifiers.{name}")())
    with pytest.raises(pw.DataError, match=message):
        pw.load_model(tmp_path / "m.model")
