from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import pyweka_oner as pw
from pyweka_oner.evaluation import estimators as classifiers

pytest.importorskip("sklearn")
from sklearn.compose import make_column_transformer
from sklearn.dummy import DummyClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import FixedThresholdClassifier, GridSearchCV
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

from pyweka_oner.sklearn import OneRClassifier, WekaClassifier, ZeroRClassifier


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


def test_our_own_estimator_gets_a_frame():
    vote = pw.load_dataset("vote")
    assert pw.cross_validate(OneRClassifier(), vote).correct == 416  # As Weka's OneR.


def test_a_pipeline_that_names_columns_gets_a_frame():
    columns = make_column_transformer((OneHotEncoder(), ["physician-fee-freeze"]))
    pipeline = make_pipeline(columns, DecisionTreeClassifier())
    result = pw.cross_validate(pipeline, pw.load_dataset("vote"))
    assert result.correct == 416  # The same rule as OneR's, but with probabilities.
    assert result.mean_absolute_error > result.error_rate


def test_a_classifier_keeps_its_own_threshold():
    never = FixedThresholdClassifier(GaussianNB(), threshold=2.0)
    assert pw.cross_validate(never, pw.load_dataset("diabetes")).correct == 500


def test_a_share_is_not_taken_for_a_percentage():
    with pytest.raises(pw.DataError, match="give 80"):
        pw.percentage_split(pw.OneR(), pw.load_dataset("iris"), 0.8)


def test_our_own_estimator_keeps_the_order_of_the_classes():
    """Ties go to the class declared first, whichever comes first in a fold."""
    data = pw.load_dataset("credit-g").take(range(200))
    wrapped = pw.cross_validate(WekaClassifier("Bagging -W OneR"), data)
    direct = pw.cross_validate(pw.meta.Bagging(pw.OneR()), data)
    assert wrapped.predicted.tolist() == direct.predicted.tolist()


def test_labels_may_be_fractions():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"x": [0, 1] * 10, "y": pandas.Categorical([0.5, 1.5] * 10)})
    assert pw.cross_validate(DecisionTreeClassifier(), frame).accuracy == 1


def test_weighted_rows_reach_a_classifier_that_needs_a_frame():
    vote = replace(pw.load_dataset("vote"), weights=np.full(435, 2.0))
    assert pw.cross_validate(ZeroRClassifier(), vote).correct == 2 * 267  # The democrats.


def test_weights_reach_the_last_step_of_a_pipeline():
    iris = pw.load_dataset("iris")
    weighted = replace(iris, weights=np.where(iris.target_values == 2, 9.0, 1.0))
    result = pw.cross_validate(make_pipeline(SimpleImputer(), DummyClassifier()), weighted)
    assert result.correct == 9 * 50


def test_our_own_estimator_gets_a_frame_as_a_candidate_of_a_search():
    search = GridSearchCV(Pipeline([("last", GaussianNB())]), {"last": [OneRClassifier()]}, cv=2)
    data = pw.from_frame({"x": list("abcd") * 10, "y": list("pqrs") * 10})
    assert pw.cross_validate(search, data, 2).correct == 40


def test_a_setting_called_steps_makes_no_pipeline():
    class Stepping(DummyClassifier):
        steps = 100

    vote = replace(pw.load_dataset("vote"), weights=np.full(435, 2.0))
    assert pw.cross_validate(Stepping(), vote).correct == 2 * 267


def test_classes_may_be_intervals():
    frame = pd.DataFrame({"x": [1.0, 2.0, 8.0, 9.0] * 5})
    assert pw.cross_validate(GaussianNB(), frame.assign(y=pd.cut(frame["x"], 2))).correct == 20
