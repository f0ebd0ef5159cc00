import pickle
from dataclasses import replace

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import BaggingClassifier, VotingClassifier
from sklearn.metrics import get_scorer
from sklearn.model_selection import GridSearchCV, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import estimator_checks
from sklearn.utils.validation import has_fit_parameter

import pyweka_oner as pw
from pyweka_oner.sklearn import OneRClassifier, WekaKFold, ZeroRClassifier, ZeroRRegressor

ESTIMATORS = [OneRClassifier(), ZeroRClassifier(), ZeroRRegressor()]


def load(name, library="pandas"):
    frame = pw.to_frame(pw.load_dataset(name), library)
    return frame[list(frame.columns[:-1])], frame[frame.columns[-1]]


@pytest.fixture
def vote():
    """The votes, with the classes declared in unsorted order."""
    X, y = load("vote")
    return X, y.cat.reorder_categories(["republican", "democrat"])


@estimator_checks.parametrize_with_checks(ESTIMATORS)
def test_estimator_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=repr)
def test_feature_names(estimator):
    estimator_checks.check_dataframe_column_names_consistency(type(estimator).__name__, estimator)


@pytest.mark.parametrize("library", ["pandas", "polars"])
@pytest.mark.parametrize(("name", "wekas"), [("iris", 138), ("vote", 416), ("soybean", 273)])
def test_wekas_cross_validation(name, wekas, library):
    X, y = load(name, library)
    predicted = cross_val_predict(OneRClassifier(), X, y, cv=WekaKFold())
    assert (predicted == np.array(y.to_list())).sum() == wekas


def test_parameters_reach_the_learner():
    X, y = load("iris")
    assert OneRClassifier(weka_version="3.6.0").fit(X, y).model_.attribute.name == "petallength"
    assert len(OneRClassifier(min_bucket_size=150).fit(X, y).model_.cuts) == 0


def test_sorted_classes_keep_roc_auc_the_right_way_up(vote):
    assert OneRClassifier().fit(*vote).classes_.tolist() == ["democrat", "republican"]
    assert cross_val_score(OneRClassifier(), *vote, scoring="roc_auc").min() > 0.85
    probabilities = cross_val_predict(OneRClassifier(), *vote, method="predict_proba")
    assert probabilities[vote[1] == "democrat", 0].mean() > 0.9


@pytest.mark.parametrize("estimator", [OneRClassifier(), ZeroRClassifier()], ids=repr)
@pytest.mark.parametrize(
    ("y", "winner"),
    [
        (pd.Categorical(["a", "b"], ["b", "a"]), "b"),
        (pd.Series(["b", "a"], dtype="category"), "a"),
        (pl.Series(["a", "b"], dtype=pl.Enum(["b", "a"])), "b"),
        (["b", "a"], "b"),
        ([5, 2], 2),
        (np.array([5.0, 2.0]), 2.0),
        (np.array([True, False]), True),
    ],
)
def test_the_type_of_y_breaks_ties(estimator, y, winner):
    [predicted] = estimator.fit([[0], [0]], y).predict([[0]]).tolist()
    assert (predicted, type(predicted)) == (winner, type(winner))


@pytest.mark.parametrize("estimator", [OneRClassifier(), ZeroRClassifier()], ids=repr)
@pytest.mark.parametrize("scoring", ["roc_auc", "neg_log_loss", "f1_macro", "balanced_accuracy"])
def test_unused_categories_leave_scorers_alone(estimator, scoring, vote):
    X, y = vote
    padded = y.cat.set_categories(["green", "republican", "liberal", "democrat"])
    scores = [get_scorer(scoring)(estimator.fit(X, labels), X, labels) for labels in (y, padded)]
    assert scores[0] == pytest.approx(scores[1], abs=1e-12)


def test_an_unused_first_class_gives_way_to_the_next():
    y = pd.Categorical(["a", "b"], ["unused", "b", "a"])
    estimator, new = OneRClassifier().fit([["u"], ["v"]], y), [["u"], ["v"], ["unseen"], [None]]
    assert estimator.model_.predict(new).tolist() == ["a", "b", "unused", "unused"]
    assert estimator.predict(new).tolist() == ["a", "b", "b", "b"]
    assert estimator.predict_proba(new).tolist() == [[1, 0], [0, 1], [0, 1], [0, 1]]


def test_bagging_resamples():
    X, y = load("credit-g")
    assert not has_fit_parameter(OneRClassifier(), "sample_weight")
    bagging = BaggingClassifier(OneRClassifier(), n_estimators=5, random_state=0).fit(X, y)
    assert len({str(member.model_) for member in bagging.estimators_}) == 5
    assert set(bagging.predict(X)) == {"good", "bad"}


@pytest.mark.parametrize(
    "wrapper",
    [
        BaggingClassifier(OneRClassifier(), n_estimators=3, random_state=0),
        VotingClassifier([("one", OneRClassifier()), ("zero", ZeroRClassifier())], voting="soft"),
        CalibratedClassifierCV(OneRClassifier(), cv=WekaKFold(3)),
    ],
    ids=lambda wrapper: type(wrapper).__name__,
)
def test_ensembles_with_unsorted_categories(wrapper, vote):
    restored = pickle.loads(pickle.dumps(wrapper.fit(*vote)))
    assert restored.score(*vote) > 0.95
    assert get_scorer("roc_auc")(restored, *vote) > 0.95


def test_grid_search_over_a_pipeline_in_parallel():
    pipeline = make_pipeline(StandardScaler(), OneRClassifier())
    grid = {"onerclassifier__min_bucket_size": [150, 6]}
    search = GridSearchCV(pipeline, grid, cv=WekaKFold(), n_jobs=2).fit(*load("iris"))
    assert search.best_params_ == {"onerclassifier__min_bucket_size": 6}


def test_sparse_input_gives_the_dense_rule():
    X, y = load("glass")
    dense, thin = (OneRClassifier().fit(make(X), y) for make in (np.array, sparse.csr_array))
    assert str(thin.model_) == str(dense.model_)
    assert (thin.predict(sparse.csr_array(X)) == dense.predict(np.array(X))).all()


def test_zeror_weights():
    X, y = [[0]] * 3, ["a", "a", "b"]
    assert ZeroRClassifier().fit(X, y, [1, 1, 6]).predict_proba([[0]]).tolist() == [[0.3, 0.7]]
    assert ZeroRRegressor().fit(X, [1, 2, None], [1, 3, 9]).predict([[0]]).tolist() == [1.75]
    with pytest.raises(pw.DataError, match="not negative"):
        ZeroRClassifier().fit(X, y, [1, -1, 1])


def test_unlabelled_rows_and_a_feature_named_like_the_class():
    estimator = OneRClassifier().fit(pd.DataFrame({"class": list("uvw")}), ["a", "b", None])
    assert (estimator.classes_.tolist(), estimator.model_.total) == (["a", "b"], 2)


def test_wrapping_a_model_file(tmp_path):
    X, y = load("weather.nominal")
    model = pw.OneR(min_bucket_size=3).fit(pw.load_dataset("weather.nominal"))
    pw.save_model(model, tmp_path / "weather.model")
    estimator = OneRClassifier.from_model(pw.load_model(tmp_path / "weather.model"))
    assert (estimator.classes_.tolist(), estimator.min_bucket_size) == (["no", "yes"], 3)
    assert estimator.score(X, y) == 10 / 14
    assert (
        OneRClassifier.from_model(replace(model, header=None)).score(X.iloc[:, ::-1], y) == 10 / 14
    )
    with pytest.raises(pw.DataError, match="wraps a ZeroRModel with a numeric class"):
        ZeroRRegressor.from_model(model)
    mean = ZeroRRegressor.from_model(pw.ZeroR().fit(pw.load_dataset("cpu")))
    assert mean.predict(load("cpu")[0])[0] == 105.622009569378


def test_folds_follow_the_type_of_y():
    X, y = load("cpu")
    predicted = cross_val_predict(ZeroRRegressor(), X, y, cv=WekaKFold())
    assert round(np.abs(predicted - y).mean(), 4) == 96.2391  # Weka's mean absolute error.
    X, y = load("iris")
    for labels in (y, y.cat.codes):
        assert all((y[test].value_counts() == 5).all() for _, test in WekaKFold().split(X, labels))


def test_doubtful_types_of_y_are_pointed_out():
    X = np.zeros((100, 1))
    for y in (np.arange(100), np.arange(100.0) % 2):
        with pytest.warns(pw.DataNotice, match="stratify="):
            next(WekaKFold().split(X, y))
        assert next(WekaKFold(stratify=False).split(X, y))[1].tolist() == (
            next(WekaKFold().split(X))[1].tolist()
        )


def test_folds_refuse_bad_settings():
    for splitter, y in [(WekaKFold(1), None), (WekaKFold(5), None), (WekaKFold(2), ["a"])]:
        with pytest.raises(pw.DataError):
            next(splitter.split([[0]] * 4, y))


def test_score_leaves_out_rows_without_a_class():
    X = [["p"], ["q"], ["q"], ["q"], ["p"]]
    for y in (["a", "b", "b", "a", None], pd.Series([1, 2, 2, 1, np.nan])):
        fitted = OneRClassifier().fit(X, y)
        assert fitted.score(X, y) == 3 / 4
        assert fitted.score(X, y, sample_weight=[1, 1, 1, 5, 9]) == 3 / 8
    y = [1, 2, 3, 6, None]
    assert ZeroRRegressor().fit(X, y).score(X, y) == 0
