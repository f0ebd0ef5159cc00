"""What a frame costs beyond a Dataset, and the estimators beside those that users have now."""

import functools

import narwhals as nw
import numpy as np
import polars as pl
import pytest
from mlxtend.classifier import OneRClassifier as MlxtendOneR
from sklearn.dummy import DummyClassifier
from sklearn.tree import DecisionTreeClassifier

import pyweka_oner as pw
from pyweka_oner.sklearn import OneRClassifier, ZeroRClassifier
from tests.benchmarks import shapes

ROWS = 1_000_000
# A frame may take 1.3 times as long as a Dataset.
NEARLY = round(1 / 1.3, 2)

build = functools.lru_cache(maxsize=1)(shapes.build)


def arrays(data):
    return np.column_stack(data.columns[:-1]), data.target_values.astype(np.int64)


@pytest.mark.parametrize("route", ["native", "scikit-learn"])
@pytest.mark.parametrize("library", ["pandas", "polars", "pyarrow"])
@pytest.mark.parametrize("shape", ["mixed", "nominal", "half missing", "whole numbers"])
def test_fit_a_frame(race, shape, library, route):
    data = build(shape, ROWS)
    frame, names = pw.to_frame(data, library), list(data.positions)
    if shape == "whole numbers":
        frame = nw.from_native(frame).with_columns(nw.col(names[:-1]).cast(nw.Int64)).to_native()
    X = frame[names[:-1]] if library == "pandas" else frame.select(names[:-1])
    y = frame[names[-1]]
    fit = {
        "native": lambda: pw.OneR().fit(frame),
        "scikit-learn": lambda: OneRClassifier().fit(X, y).model_,
    }[route]
    # The margin is two milliseconds, so the medians need many rounds.
    ours, theirs = race(
        fit, lambda: pw.OneR().fit(data), rival_name="Dataset", target=NEARLY, most=100
    )
    assert (ours.attribute, ours.branches) == (theirs.attribute, theirs.branches)


@pytest.mark.parametrize("kind", ["Categorical", "String"])
@pytest.mark.parametrize("shape", ["mixed", "nominal"])
def test_fit_a_Polars_frame_without_declared_labels(race, shape, kind):  # noqa: N802
    data = build(shape, ROWS)
    undeclared = pl.col(pl.Enum).exclude(data.target.name).cast(pl.String).cast(getattr(pl, kind))
    frame = pw.to_frame(data, "polars").with_columns(undeclared)
    ours, theirs = race(
        lambda: pw.OneR().fit(frame), lambda: pw.OneR().fit(data), rival_name="Dataset"
    )
    assert set(ours.branches) == set(theirs.branches)


def test_fit_beside_mlxtend(race):
    X, y = arrays(build("nominal", ROWS))
    frame = pw.to_frame(build("nominal", ROWS)).iloc[:, :-1]
    X = np.asfortranarray(X)  # Its quickest layout.
    ours, theirs = race(
        lambda: OneRClassifier().fit(frame, y),
        lambda: MlxtendOneR().fit(X, y),
        rival_name="mlxtend",
        target=2,
    )
    assert ours.model_.position == theirs.feature_idx_


@pytest.mark.parametrize("labels", ["integers", "text", "categories"])
def test_fit_and_predict_beside_dummy(race, labels):
    X, y = arrays(build("nominal", ROWS))
    categories = pw.to_frame(build("nominal", ROWS)).iloc[:, -1]
    y = {"integers": y, "text": np.array(categories, str), "categories": categories}[labels]
    ours, theirs = race(
        lambda: ZeroRClassifier().fit(X, y).predict(X),
        lambda: DummyClassifier().fit(X, y).predict(X),
        rival_name="DummyClassifier",
        target=2,
    )
    assert (ours == theirs).all()


@pytest.mark.parametrize("shape", ["mixed", "few values"])
def test_fit_beside_a_stump(race, shape):
    X, y = arrays(build(shape, ROWS))
    ours, theirs = race(
        lambda: OneRClassifier().fit(X, y),
        lambda: DecisionTreeClassifier(max_depth=1).fit(X, y),
        rival_name="depth-1 tree",
        target=2,
    )
    assert ours.score(X, y) >= theirs.score(X, y)
