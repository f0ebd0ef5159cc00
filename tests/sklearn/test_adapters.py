import numpy as np
import pytest

import pyweka_oner as pw

pytest.importorskip("sklearn")
import polars as pl
from sklearn.model_selection import GridSearchCV, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from pyweka_oner.sklearn import OneRClassifier, WekaClassifier, WekaFilter, WekaKFold


def table(name):
    X = pw.to_frame(pw.load_dataset(name))
    return X, X.pop(X.columns[-1])


@parametrize_with_checks(
    [WekaClassifier(pw.meta.Bagging(pw.OneR(), iterations=2)), WekaFilter("Normalize")]
)
@pytest.mark.filterwarnings("ignore")
def test_scikit_learns_checks(estimator, check):
    check(estimator)


def test_a_wrapper_gives_wekas_count():
    X, y = table("iris")
    estimator = WekaClassifier("Bagging -W OneR")
    assert (cross_val_predict(estimator, X, y, cv=WekaKFold()) == y).sum() == 142


@pytest.mark.parametrize("command", ["supervised.attribute.Discretize", "AttributeSelection"])
def test_a_pipeline_is_a_filtered_classifier(command):
    X, y = table("glass")
    pipeline = make_pipeline(WekaFilter(command), OneRClassifier())
    wrapper = pw.meta.FilteredClassifier(pw.OneR(), filter=command)
    expected = pw.cross_validate(wrapper, pw.load_dataset("glass")).predicted
    assert cross_val_predict(pipeline, X, y, cv=WekaKFold()).tolist() == expected.tolist()


def test_a_search_reaches_nested_fields():
    X, y = table("iris")
    grid = {"learner__base__min_bucket_size": [500, 6]}
    search = GridSearchCV(WekaClassifier("Bagging -I 2 -W OneR"), grid, cv=WekaKFold(3)).fit(X, y)
    assert search.best_estimator_.learner.base == pw.OneR()


def test_the_form_of_the_input_is_kept():
    X, _ = table("weather.numeric")
    binning = WekaFilter(pw.filters.Discretize(bins=2))
    assert binning.fit_transform(X[3:]).index[0] == 3
    assert isinstance(binning.fit_transform(pl.from_pandas(X)), pl.DataFrame)
    assert binning.fit_transform(np.array([[1.0], [3.0]])).tolist() == [
        ["'(-inf-2]'"],
        ["'(2-inf)'"],
    ]


def test_a_row_filter_is_refused():
    with pytest.raises(pw.DataError, match="FilteredClassifier"):
        WekaFilter("Randomize").fit([[1], [2]])


def test_a_pipeline_names_the_columns_of_an_array():
    X, _ = table("iris")
    pipeline = make_pipeline(StandardScaler(), WekaFilter("NumericToBinary -R 4")).fit(X)
    assert pipeline.get_feature_names_out().tolist()[2:] == ["petallength", "petalwidth_binarized"]
