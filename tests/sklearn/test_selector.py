import numpy as np
import pandas as pd
import polars as pl
import pytest

import pyweka_oner as pw

pytest.importorskip("sklearn")
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

from pyweka_oner.sklearn import OneRClassifier, OneRSelector


@pytest.fixture(scope="module")
def labor():
    frame = pw.to_frame(pw.load_dataset("labor"))
    return frame.drop(columns="class"), frame["class"]


@parametrize_with_checks([OneRSelector(k=2, folds=2)])
def test_estimator_checks(estimator, check):
    check(estimator)


def test_same_merits_and_order_as_the_ranking(labor):
    selector = OneRSelector(seed=3, folds=5, min_bucket_size=2).fit(*labor)
    ranking = pw.rank_attributes(pw.load_dataset("labor"), seed=3, folds=5, min_bucket_size=2)
    assert selector.scores_.tolist() == ranking.scores[:-1].tolist()
    assert selector.order_.tolist() == ranking.positions


@pytest.mark.parametrize(
    ("settings", "numbers"),
    [
        ({"k": 2}, [4, 3]),
        ({"threshold": 84}, [4, 3, 5, 12]),
        ({"k": 3, "threshold": 84}, [4, 3, 5]),
        ({"k": 3, "threshold": 90}, [4]),
        ({"k": 99}, range(1, 17)),
    ],
)
def test_limits(settings, numbers):
    vote = pw.to_frame(pw.load_dataset("vote"))
    selector = OneRSelector(**settings).fit(vote.iloc[:, :-1], vote.iloc[:, -1])
    assert (selector.get_support(indices=True) + 1).tolist() == sorted(numbers)


def test_a_tie_is_cut_as_weka_cuts_it():
    """Ranker puts five equal attributes in the order 5, 2, 3, 4, 1."""
    selector = OneRSelector(k=2).fit(np.ones((10, 5)), [0, 1] * 5)
    assert selector.get_support(indices=True).tolist() == [1, 4]


@pytest.mark.parametrize("library", [pd, pl])
def test_a_frame_stays_a_frame(library):
    X = library.DataFrame({"noise": [1.0] * 20, "signal": ["p", "q"] * 10})
    chosen = OneRSelector(k=1).fit_transform(X, [0, 1] * 10)
    assert isinstance(chosen, library.DataFrame)
    assert list(chosen.columns) == ["signal"]


def test_categories_that_are_numbers_survive_a_pipeline():
    X, y = pd.DataFrame({"code": pd.Categorical([1, 2, 3] * 4)}), ["a", "b", "a"] * 4
    assert make_pipeline(OneRSelector(folds=2), OneRClassifier()).fit(X, y).score(X, y) == 1


def test_an_empty_feature_is_never_kept():
    with pytest.warns(pw.DataNotice, match="left out"):
        selector = OneRSelector().fit([[np.nan, 1.0]] * 10, [0, 1] * 5)
    assert selector.get_support().tolist() == [False, True]


@pytest.mark.parametrize("settings", [{"k": -1}, {"k": 0.5}, {"threshold": "mean"}, {"folds": 1}])
def test_bad_settings(labor, settings):
    with pytest.raises(pw.DataError, match=next(iter(settings))):
        OneRSelector(**settings).fit(*labor)


def test_numbers_in_mixed_rows_stay_numbers():
    rows = [["same", number + 0.5] for number in range(12)]
    selector = OneRSelector(k=1, folds=None).fit(rows, ["a"] * 6 + ["b"] * 6)
    assert selector.transform(rows).tolist() == [row[1:] for row in rows]


@pytest.mark.parametrize("library", ["pandas", "polars", "pyarrow"])
@pytest.mark.parametrize("output", [pd, pl])
def test_set_output_takes_any_frame_and_keeps_its_types(library, output):
    weather = pw.to_frame(pw.load_dataset("weather.numeric"), library)
    selector = OneRSelector().set_output(transform=output.__name__)
    kept = selector.fit_transform(weather, ["a", "b"] * 7)
    assert isinstance(kept, output.DataFrame)
    kinds = [attribute.kind for attribute in pw.from_frame(kept).attributes]
    assert kinds == ["nominal", "numeric", "numeric", "nominal", "nominal"]
