"""Weka's model files of meta-classifiers give Weka's own text and distributions."""

import random
from pathlib import Path

import numpy as np
import pytest

import pyweka_oner as pw
from conformance.filter_lines import COLUMNS, FLAGS, random_filter
from conformance.selection_cases import Commands, around
from conformance.wrappers import META, WRAPPERS, random_wrapper
from pyweka_oner.commands.classify import run_classifier
from pyweka_oner.harness.answers import mask_timings
from pyweka_oner.java.options import join_options

ONER, ZEROR = "weka.classifiers.rules.OneR", "weka.classifiers.rules.ZeroR"

pytestmark = pytest.mark.filterwarnings("ignore::pyweka_oner.DataNotice")


def random_data(seed, *, strings=False, numeric_class=False):
    """Every kind of column, each with missing values and some bearing on the class."""
    generator = np.random.default_rng(seed)
    classes = generator.integers(0, 3, 60)

    def noisy(spread):
        values = classes + generator.normal(0, spread, 60)
        return np.where(generator.random(60) < 0.1, np.nan, values)

    def codes(count):
        return np.nan_to_num(noisy(0.6).round().clip(0, count - 1), nan=-1).astype(int)

    columns = {
        pw.Attribute("x y"): noisy(0.5).round(1),
        pw.Attribute("n", "string" if strings else "nominal", ("u", "v w", "é")): codes(3),
        pw.Attribute("day", "date", date_format="yyyy-MM-dd"): noisy(0.6).round() * 86_400_000,
        pw.Attribute("b", "nominal", ("f", "t")): codes(2),
        pw.Attribute("same"): np.full(60, 2.0),
    }
    if numeric_class:
        columns[pw.Attribute("c")] = noisy(0.1)
    else:
        columns[pw.Attribute("c", "nominal", ("a", "b", "it's"))] = classes
    return pw.Dataset(list(columns), list(columns.values()))


@pytest.fixture
def loads_alike(weka, tmp_path):
    """Have Weka train and save a classifier, and compare. Return False if Weka cannot."""
    if weka.release < (3, 9, 7):
        pytest.skip("the wrappers' texts are those of Weka 3.9.7")
    train, test, saved, bare = (str(tmp_path / name) for name in ("a.arff", "b.arff", "m", "bare"))
    files = weka.java("weka.core.SerializationHelper")

    def compare(words, **kind):
        name, *options = words
        pw.write_arff(random_data(1, **kind), train)
        pw.write_arff(random_data(2, **kind), test)
        Path(saved).unlink(missing_ok=True)
        weka.run_main(name, ["-t", train, "-no-cv", "-v", "-d", saved, *options])
        if not Path(saved).exists():
            return False
        classifier = files.read(saved)
        files.write(bare, classifier)
        rows = list(weka.load(test))
        for row in rows:
            row.setClassMissing()
        expected = [classifier.distributionForInstance(row)[:] for row in rows]
        for model in map(pw.load_model, (saved, bare)):
            assert str(model) == str(classifier), words
            assert model.learner.options() == list(map(str, classifier.getOptions())), words
            ours = model.distributions(pw.read(test)).probabilities(3)
            tolerance = 1e-14 if f"{META}AdaBoostM1" in words else 0
            np.testing.assert_allclose(ours, expected, tolerance, err_msg=str(words))
        flags = ["-l", saved, "-T", test]
        theirs = weka.run_main(name, flags)[0]
        assert mask_timings(run_classifier(name, flags)) == mask_timings(theirs), words
        return True

    return compare


def filtered(words, base=(ONER, "-B", "2")):
    return around([f"{META}FilteredClassifier", "-F", join_options(words)], base)


@pytest.mark.parametrize("name", WRAPPERS)
def test_random_wrappers(loads_alike, name):
    generator = random.Random(name)
    assert sum(loads_alike(random_wrapper(generator, 3, name)) for _ in range(6)) > 3


@pytest.mark.parametrize("name", FLAGS, ids=lambda name: name.removeprefix("weka.filters."))
def test_each_filter(loads_alike, name):
    generator, strings = random.Random(name), name.endswith("StringToNominal")
    usual = {"StringToNominal": "-R 2", "RemoveWithValues": "-C 2 -L 1 -H"}
    options = usual.get(name.rpartition(".")[2], "").split()
    assert loads_alike(filtered([name, *options]), strings=strings)
    for _ in range(2):
        words = random_filter(generator, name)
        # Weka would go on to draw attributes by weight, which is refused.
        if "-spread-attribute-weight" not in join_options(words):
            loads_alike(filtered(words), strings=strings)


def test_selection_and_supervised_filters(loads_alike):
    assert sum(loads_alike(Commands(seed, 6).wrapper()) for seed in range(16)) > 8


def test_numeric_class(loads_alike):
    bagging = around([f"{META}Bagging", "-O", "-I", "3"], [ZEROR])
    assert loads_alike(bagging, numeric_class=True)
    scaled = filtered([f"{COLUMNS}Normalize"], bagging)
    assert loads_alike(scaled, numeric_class=True)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (around([f"{META}Bagging"], ["weka.classifiers.trees.J48"]), "weka.classifiers.trees.J48"),
        ([f"{META}Vote"], "weka.classifiers.meta.Vote"),
        (filtered([f"{COLUMNS}Center"]), "attribute.Center"),
        (filtered(["weka.filters.supervised.attribute.Discretize", "-K"]), "with -K"),
        (
            filtered([f"{COLUMNS}NominalToBinary", "-spread-attribute-weight"]),
            "attributes were drawn by their weights",
        ),
        (
            [f"{META}CostSensitiveClassifier", "-M", "-cost-matrix", "[0 a1 1; 1 0 1; 1 1 0]"],
            "expressions",
        ),
    ],
)
def test_what_is_not_built_is_refused_by_name(weka, tmp_path, words, message):
    pw.write_arff(random_data(1), tmp_path / "a.arff")
    weka.run_main(words[0], ["-t", tmp_path / "a.arff", "-no-cv", "-d", tmp_path / "m", *words[1:]])
    with pytest.raises(pw.DataError, match=message):
        pw.load_model(tmp_path / "m")


@pytest.mark.parametrize("name", [*WRAPPERS, "FilteredClassifier", "AttributeSelectedClassifier"])
def test_an_untrained_wrapper_is_refused(weka, tmp_path, name):
    wrapper = weka.java(META + name)()
    wrapper.setClassifier(weka.java(ONER)())
    weka.java("weka.core.SerializationHelper").write(str(tmp_path / "m"), wrapper)
    with pytest.raises(pw.DataError, match="before it was trained"):
        pw.load_model(tmp_path / "m")
