import numpy as np
import pytest

import pyweka_oner as pw
from pyweka_oner.evaluation import estimators as classifiers

pytest.importorskip("sklearn")
from sklearn.dummy import DummyClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier


def correct(result, learner):
    return [fold.correct for fold in result.folds if fold.learner == learner]


@pytest.mark.parametrize("weighted", [False, True])
def test_a_classifier_gets_the_same_folds_and_weights(weighted):
    labor = pw.load_dataset("labor")
    classes = np.where(np.arange(57) % 9, labor.target_values, -1)
    weights = np.where(classes == 0, 5.0, 1.0) if weighted else None
    data = pw.Dataset(labor.attributes, [*labor.columns[:-1], classes], weights=weights)
    dummy = DummyClassifier()
    result = pw.experiment(data, [pw.ZeroR(), dummy], runs=2)
    assert correct(result, "DummyClassifier()") == correct(result, "ZeroR")
    assert not hasattr(dummy, "classes_")


@pytest.mark.parametrize("most_cells", [0, classifiers.MAX_DENSE_CELLS])
def test_labels_become_indicator_columns(monkeypatch, most_cells):
    """Only an indicator lets one test single out the middle label."""
    monkeypatch.setattr(classifiers, "MAX_DENSE_CELLS", most_cells)
    data = pw.from_frame({"x": ["a", "b", "c", None] * 10, "y": ["no", "yes", "no", "no"] * 10})
    result = pw.experiment(data, {"stump": DecisionTreeClassifier(max_depth=1)}, runs=1)
    assert result["data", "stump"].mean == 100


def test_options_can_name_the_labels():
    always = DummyClassifier(strategy="constant", constant="bad")
    result = pw.experiment(pw.load_dataset("labor"), {"bad": always}, runs=1)
    assert sum(correct(result, "bad")) == 20


def test_missing_numbers_are_left_to_the_classifier():
    learners = {"plain": GaussianNB(), "imputed": make_pipeline(SimpleImputer(), GaussianNB())}
    with pytest.warns(pw.DataNotice, match="for plain: Input X contains NaN"):
        result = pw.experiment({"labor": pw.load_dataset("labor")}, learners, runs=1)
    assert list(result.scores) == [("labor", "imputed")]


@pytest.mark.parametrize("learner", [LinearRegression(), LogisticRegression])
def test_other_estimators_are_refused(learner):
    with pytest.raises(pw.DataError, match=r"OneR\(\)"):
        pw.experiment(pw.load_dataset("iris"), [learner])
