"""Bagging, AdaBoostM1, CVParameterSelection and CostSensitiveClassifier against real Weka."""

import random
from dataclasses import replace

import numpy as np
import pytest

import pyweka_oner as pw
from conformance.wrappers import META, WRAPPERS, WrapperCase, random_wrapper
from pyweka_oner.io.bundled import dataset_path
from pyweka_oner.java.options import join_options
from pyweka_oner.java.random import JavaRandom

pytestmark = pytest.mark.filterwarnings("ignore::pyweka_oner.DataNotice")

#: What Weka says where it fails and we do not: known differences, each tested on its own.
ACCIDENTS = ("Only missing values in the training data", "Some instance weights are not equal")


def roughened(data, seed):
    """Give the rows weights, and take the class from some."""
    generator = np.random.default_rng(seed)
    classes = np.where(generator.random(len(data)) < 0.1, -1, data.target_values)
    data = data.with_column(data.target_index, data.target, classes)
    return replace(data, weights=generator.choice([0.1, 0.25, 1, 3], len(data)))


def weka_answers(weka, words, instances):
    """Return the options, the model's text and the distributions of three folds."""
    name, *options = words
    classifier = weka.java("weka.classifiers.AbstractClassifier").forName(name, options)
    listed = [str(word) for word in classifier.getOptions()]
    evaluation = weka.java("weka.classifiers.Evaluation")(instances)
    evaluation.crossValidateModel(classifier, instances, 3, weka.java("java.util.Random")(1))
    classifier.buildClassifier(instances)
    measures = list(map(str, classifier.enumerateMeasures())) if name.endswith("Bagging") else []
    return (
        (listed, str(classifier), {key: classifier.getMeasure(key) for key in measures}),
        np.array([row.distribution()[:] for row in evaluation.predictions()]),
    )


def our_answers(words, data):
    learner = pw.from_weka(join_options(words))
    model, result = learner.fit(data), pw.cross_validate(learner, data, 3)
    return (learner.options(), str(model), model.measures()), result.predictions.probabilities


def agree(weka, words, data, instances):
    """Assert equal answers or a mutual refusal; tell whether there were answers."""
    try:
        texts, distributions = weka_answers(weka, words, instances)
    except weka.java("java.lang.Exception") as error:
        if not any(accident in str(error) for accident in ACCIDENTS):
            with pytest.raises(pw.DataError):
                our_answers(words, data)
        return False
    ours = our_answers(words, data)
    np.testing.assert_equal(ours[0], texts, err_msg=str(words))
    # Java's own logarithm and exponential decide the last bits of boosted probabilities.
    tolerance = 1e-14 if f"{META}AdaBoostM1" in words else 0
    np.testing.assert_allclose(ours[1], distributions, rtol=tolerance, atol=0, err_msg=str(words))
    return True


def agreements(weka, data, folder):
    """Compare each wrapper with random options, on the data as it is and roughened."""
    generator, count = random.Random(data.relation), 0
    for version in (data, roughened(data, 1)):
        pw.write_arff(version, folder / "data.arff")
        instances = weka.load(folder / "data.arff")
        instances.setClassIndex(data.target_index)
        for name in WRAPPERS:
            words = random_wrapper(generator, len(data.target.labels), name)
            count += agree(weka, words, version, instances)
    return count


@pytest.mark.parametrize(
    "name", ["iris", "diabetes", "glass", "vote", "breast-cancer", "credit-g", "weather.numeric"]
)
def test_models_and_distributions(weka, tmp_path, name):
    assert agreements(weka, pw.load_dataset(name), tmp_path) >= 4


@pytest.mark.parametrize("batch", range(3))
def test_random_command_lines(weka, tmp_path, batch):
    accepted = 0
    for seed in range(1000 + batch * 50, 1000 + (batch + 1) * 50):
        case = WrapperCase(seed, tmp_path)
        printed, complaint = weka.run_main(case.java_name, case.arguments(case.flags))
        theirs = case.outcome(printed)
        if theirs or not any(accident in complaint for accident in ACCIDENTS):
            assert case.ours(case.flags) == theirs, f"{case.learner} {case.flags}"
        accepted += theirs is not None
    assert accepted > 15


@pytest.mark.parametrize("seed", [1, -7, 2**40])
def test_draws_in_bulk(weka, seed):
    # Half of the draws below the bound 2**30 + 1 are rejected.
    bounds = [1, 2, 3, 64, 1000, 2**30, 2**30 + 1, 2**31 - 1] * 40
    ours, theirs = JavaRandom(seed), weka.java("java.util.Random")(seed)
    assert ours.next_ints(np.array(bounds)).tolist() == [theirs.nextInt(n) for n in bounds]
    assert ours.next_doubles(500).tolist() == [theirs.nextDouble() for _ in range(500)]
    assert [ours.next_int(), ours.next_int(10)] == [theirs.nextInt(), theirs.nextInt(10)]


@pytest.mark.parametrize(
    "flags",
    [
        ["-k", "-toggle", "Coverage,Region size", "-m", "costs"],
        ["-r"],
        ["-threshold-file", "out.arff"],
        ["-p", "1-2"],
        ["-p", "0", "-distribution"],
        ["-classifications", "CSV -p 1"],
        ["-classifications", "CSV -distribution"],
    ],
    ids=" ".join,
)
@pytest.mark.parametrize(
    "words",
    [
        ["Bagging", "-I", "0"],
        ["FilteredClassifier", "-F", "weka.filters.unsupervised.instance.RemoveWithValues -C 1"],
    ],
    ids=["all", "some"],
)
def test_unclassified_rows(weka, tmp_path, words, flags):
    case = WrapperCase(3, tmp_path)
    case.learner, case.java_name = words[0], META + words[0]
    flags = ["-t", "train.arff", *flags, *words[1:], "-W", "OneR"]
    theirs = case.theirs(weka, flags)
    assert theirs
    assert case.ours(flags) == theirs


@pytest.mark.parametrize(
    ("flag", "text"),
    [("-C", "% costs\n2 2\n0 1\n4.5 0\n"), ("-C", "1 0 4.5\n"), ("-N", "2 2\n0 1\n4.5 0\n")],
)
def test_costs_from_a_file(weka, tmp_path, flag, text):
    data = pw.load_dataset("vote")
    (path := tmp_path / f"{data.relation}.cost").write_text(text)
    source = [flag, str(path if flag == "-C" else tmp_path)]
    inner = [f"{META}CostSensitiveClassifier", "--", *source, "-W", "OneR"]
    assert agree(weka, [f"{META}Bagging", "-W", *inner], data, weka.load(dataset_path("vote")))
