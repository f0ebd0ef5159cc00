"""Anyone's code as the subject: a right one passes, and a wrong one is caught and explained."""

import dataclasses
import re

import numpy as np
import pytest

import pyweka_oner as pw
from pyweka_oner.harness import assert_matches_weka
from pyweka_oner.harness.cases import Run
from pyweka_oner.harness.check import check_file
from pyweka_oner.harness.oracles.recording import Recording
from pyweka_oner.harness.subjects.given import as_subject
from pyweka_oner.harness.subjects.probes import probes_of, table
from tests.harness.plain_learners import AlphabeticalTies, PlainOneR, ShortOneR
from tests.harness.recorded import RECORDING, ROOT, data_file, replay


def outcome(name, subject, size=6, learner="OneR"):
    plan = {"learners": [learner], "bucket_sizes": [size], "folds": [2]}
    return replay(name, subject=as_subject(subject), **plan)


def faulty(size=6, **methods):
    return type("Faulty", (PlainOneR,), methods)(size)


def test_a_short_oner_passes_and_its_wrong_tie_break_is_explained():
    settings = {"weka": "OneR -B 6", "recording": RECORDING}
    result = assert_matches_weka(data_file("weather.nominal.arff"), ShortOneR, **settings)
    assert (result.status, set(result.checked)) == ("identical", {"data", "folds", "predictions"})
    with pytest.raises(AssertionError, match="most likely lacks: tie order: of equally common"):
        assert_matches_weka(data_file("weather.nominal.arff"), AlphabeticalTies(), **settings)


@pytest.mark.parametrize("size", [6, 1])
@pytest.mark.parametrize("name", ["labor.arff", "iris.arff", "empty_column.csv"])
def test_a_right_subject_passes_with_its_text_and_probabilities(name, size):
    result = outcome(name, PlainOneR(size), size)
    assert result.status in ("identical", "known"), result.explain()
    assert result.checked["rule"] == result.compared == 3


def last_of_equals(self, counts):
    return max(reversed(self.classes_), key=counts.__getitem__)


def commonest(self):
    return max(self.classes_, key=self.y.count)


# fmt: off
# The methods that are wrong; a file that shows it; the first place; the explanation.
FAULTS = {
    "the last of the best attributes wins": (
        {"best": lambda self, rules: PlainOneR.best(self, rules[::-1])},
        "weather.nominal.arff", "rule: all rows, line 1", "tie order: of equally good attributes"),
    "the last of equal classes wins": (
        {"winner": last_of_equals},
        "iris.arff", "rule:", "tie order: of equally common classes in an interval"),
    "the later class wins a tied missing branch": (
        {"missing_branch": lambda self, n: (last_of_equals(self, n), max(n.values()))},
        "ties_and_overflow.arff", "rule:", "tie order: of equally common classes among missing"),
    "an unseen label gets the commonest class": (
        {"default": commonest},
        "soybean.arff", "rule: all rows", "default class"),
    "the missing branch scores nothing": (
        {"missing_branch": lambda self, counts: (self.winner(counts), 0)},
        "vote.arff", "rule: all rows", "missing values: their branch counts"),
    "there is no missing branch": (
        {"missing_branch": lambda self, counts: (None, max(counts.values()))},
        "vote.arff", "rule: all rows", "missing values: they form a branch"),
    "a value on a cut goes left": (
        {"is_above": lambda self, value, cut: value > cut},
        "glass.arff", "predictions: prediction, row", "bucket rule: a value on a cut"),
    "a bucket needs one row more": (
        {"is_full": lambda self, bucket: max(bucket.values()) > self.size},
        "glass.arff", "rule: all rows", "bucket rule: an interval needs 6 rows"),
    "a bucket counts all its rows": (
        {"is_full": lambda self, bucket: bucket.total() >= self.size},
        "glass.arff", "rule: all rows", "bucket rule: only rows of its commonest class"),
    "a full bucket closes at once": (
        {"absorbs": lambda self, bucket, group: not self.is_full(bucket)},
        "glass.arff", "rule: all rows", "bucket rule: a full interval goes on"),
    "the cut is the lower value": (
        {"cut": lambda self, below, above: np.nextafter(below, above).item()},
        "iris.arff", "rule: all rows, line 2", "bucket rule: numbers are cut midway"),
    "the midpoint is rounded another way": (
        {"cut": lambda self, below, above: below + (above - below) / 2},
        "ties_and_overflow.arff", "rule:", None),
    "a cut is printed with two decimals": (
        {"spell": lambda self, cut: f"{cut:.2f}"},
        "iris.arff", "rule: all rows, line 2", None),
    "probabilities are smoothed": (
        {"predict_proba": lambda self, X: np.multiply(PlainOneR.predict_proba(self, X), 0.9)},
        "iris.arff", "predictions: distribution, row 1", None),
    "predictions are codes": (
        {"predict": lambda self, X: [0] * len(X)},
        "iris.arff", "rule", None),
}
# fmt: on


@pytest.mark.parametrize("fault", FAULTS)
def test_fault_is_caught_and_explained(fault):
    methods, name, place, behaviour = FAULTS[fault]
    size = 1 if name.startswith("ties") else 6
    plan = {
        "learners": ["OneR"],
        "bucket_sizes": [size],
        "folds": [10 if "on a cut" in fault else 2],
    }
    result = replay(name, subject=as_subject(faulty(size, **methods)), **plan)
    assert result.status == "failed"
    assert place in result.differences[0].where
    assert result.lacks[0].startswith(behaviour) if behaviour else not result.lacks


@pytest.mark.parametrize("name", ["infinity_decides.arff", "empty_column.csv"])
def test_a_known_difference_excuses_no_inverted_rule(name):
    def inverted(self, counts):
        return min(self.classes_, key=counts.__getitem__)

    assert outcome(name, faulty(1, winner=inverted), 1).status == "failed"


def test_the_column_with_infinity_beside_missing_values_is_compared():
    @dataclasses.dataclass(frozen=True)
    class Inverted(pw.OneR):
        def build(self, data):
            if np.isinf(data.values(0)).any() and np.isnan(data.values(0)).any():
                data = data.with_column(1, data.target, 1 - data.target_values)
            return super().build(data)

    assert not outcome("infinity_decides.arff", pw.OneR()).differences
    assert "rule: all rows" in outcome("infinity_decides.arff", Inverted()).differences[0].where


def test_a_subclass_is_really_run():
    class Broken(pw.OneR):
        def fit(self, data, target=None):
            raise RuntimeError("out of order")

    with pytest.raises(AssertionError, match="RuntimeError: out of order"):
        assert_matches_weka(data_file("iris.arff"), Broken(), recording=RECORDING)


@pytest.mark.parametrize(
    ("method", "status"), [("", "identical"), ("fit", "failed"), ("apply", "failed")]
)
def test_a_subclass_of_a_filter_is_really_run(method, status):
    recording = Recording(RECORDING.with_name("schemes.json.gz"))
    command = next(each for each in recording.plan.filters if "Randomize" in each.split()[0])
    broken = type("Broken", (pw.filters.Randomize,), {method: None})
    subject = as_subject(broken(seed=pw.from_weka(command).seed))
    plan = dataclasses.replace(recording.plan, learners=[], filters=[command])
    assert check_file(recording.paths[0], plan, recording, subject=subject).status == status


def test_an_exception_in_pandas_is_located_in_the_subject():
    class Careless(ShortOneR):
        def fit(self, X, y):
            X.drop(columns="no such column")

    assert "test_subjects.py, line" in outcome("iris.arff", Careless()).explain()


def test_other_probabilities_are_not_blamed_on_ties():
    dummy = pytest.importorskip("sklearn.dummy").DummyClassifier()
    result = outcome("labor.arff", dummy, learner="ZeroR")
    assert (result.differences[0].place, result.lacks) == ("distribution, row 1", [])


def test_our_learner_is_held_to_the_command_given():
    with pytest.raises(AssertionError, match="most likely lacks: bucket rule"):
        assert_matches_weka(
            data_file("iris.arff"), pw.OneR(min_bucket_size=1), weka="OneR", recording=RECORDING
        )


def test_a_wrong_tie_break_in_zeror():
    class Alphabetical:
        def fit(self, X, y):
            self.label = max(y.mode())

        def predict(self, X):
            return [self.label] * len(X)

    assert outcome("iris.arff", Alphabetical(), learner="ZeroR").lacks[0].startswith("tie order")


def test_what_a_subject_is_given():
    seen = []

    class Spy(ShortOneR):
        def fit(self, X, y):
            seen.append((X, y))
            return super().fit(X, y)

    spy = Spy()
    outcome("weather.nominal.arff", spy)
    X, y = seen[0]
    assert list(X["outlook"].cat.categories) == ["sunny", "overcast", "rainy"]
    assert (y.name, list(y.cat.categories), len(y)) == ("play", ["yes", "no"], 14)
    assert not vars(spy)


def test_our_scikit_learn_estimator():
    estimators = pytest.importorskip("pyweka_oner.sklearn")
    assert outcome("labor.arff", estimators.OneRClassifier()).status == "identical"


def test_other_code_need_not_refuse_what_weka_refuses():
    result = outcome("cpu.arff", ShortOneR())
    assert (result.status, result.notes[0][:13]) == ("refused", "Weka refuses:")


@pytest.mark.parametrize("size", [1, 2, 6])
def test_probes_expect_what_we_predict(size):
    """conformance/test_conform.py holds them to Weka itself."""
    learner = pw.OneR(min_bucket_size=size)
    for probe in probes_of(Run(learner.to_weka(), "training")):
        test = table(probe.test, like=(training := table(probe.training)))
        assert pw.evaluate(learner.fit(training), test).accuracy == 1, probe.behaviour


def test_a_subject_for_labels_only_is_told_of_the_bucket_rule():
    assert outcome("iris.arff", ShortOneR()).lacks[0].startswith("bucket rule")


def test_the_documented_adapter_for_mlxtend():
    pytest.importorskip("mlxtend")
    page = (ROOT / "docs" / "conformance.md").read_text(encoding="utf-8")
    exec(re.search(r"(?s)import mlxtend.*?(?=```)", page)[0], names := {})
    assert outcome("vote.arff", names["Mlxtend"]()).status == "identical"
