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
ESTIMATORS = "Estimators, against others"


@pytest.fixture(scope="module")
def build(shrunk):
    return functools.lru_cache(maxsize=1)(
        lambda shape, rows=ROWS: shapes.build(shape, shrunk(rows))
    )


def arrays(data):
    return np.column_stack(data.columns[:-1]), data.target_values.astype(np.int64)


@pytest.mark.parametrize("route", ["native", "scikit-learn"])
@pytest.mark.parametrize("library", ["pandas", "polars", "pyarrow"])
@pytest.mark.parametrize("shape", ["mixed", "nominal", "half missing", "whole numbers"])
def test_fit_a_frame(race, build, shape, library, route):
    data = build(shape)
    frame, names = pw.to_frame(data, library), list(data.positions)
    if shape == "whole numbers":
        frame = nw.from_native(frame).with_columns(nw.col(names[:-1]).cast(nw.Int64)).to_native()
    X = frame[names[:-1]] if library == "pandas" else frame.select(names[:-1])
    y = frame[names[-1]]
    fit = {
        "native": lambda: pw.OneR().fit(frame),
        "scikit-learn": lambda: OneRClassifier().fit(X, y).model_,
    }[route]
    work, case = "Fit a frame, against a `Dataset`", f"{shape}, {library}, {route}"
    ours, theirs = race(work, fit, lambda: pw.OneR().fit(data), case=case, target=NEARLY)
    assert (ours.attribute, ours.branches) == (theirs.attribute, theirs.branches)


@pytest.mark.parametrize("kind", ["Categorical", "String"])
@pytest.mark.parametrize("shape", ["mixed", "nominal"])
def test_fit_a_Polars_frame_without_declared_labels(race, build, shape, kind):  # noqa: N802
    data = build(shape)
    undeclared = pl.col(pl.Enum).exclude(data.target.name).cast(pl.String).cast(getattr(pl, kind))
    frame = pw.to_frame(data, "polars").with_columns(undeclared)
    ours, theirs = race(
        "The same with undeclared labels",
        lambda: pw.OneR().fit(frame),
        lambda: pw.OneR().fit(data),
        case=f"{shape}, Polars `{kind}`",
    )
    assert set(ours.branches) == set(theirs.branches)


def test_fit_beside_mlxtend(race, build):
    X, y = arrays(build("nominal"))
    frame = pw.to_frame(build("nominal")).iloc[:, :-1]
    X = np.asfortranarray(X)  # Its quickest layout.
    ours, theirs = race(
        ESTIMATORS,
        lambda: OneRClassifier().fit(frame, y),
        lambda: MlxtendOneR().fit(X, y),
        case="mlxtend",
        target=2,
    )
    assert ours.model_.position == theirs.feature_idx_


@pytest.mark.parametrize("labels", ["integers", "text", "categories"])
def test_fit_and_predict_beside_dummy(race, build, labels):
    X, y = arrays(build("nominal"))
    categories = pw.to_frame(build("nominal")).iloc[:, -1]
    y = {"integers": y, "text": np.array(categories, str), "categories": categories}[labels]
    ours, theirs = race(
        ESTIMATORS,
        lambda: ZeroRClassifier().fit(X, y).predict(X),
        lambda: DummyClassifier().fit(X, y).predict(X),
        case=f"`DummyClassifier`, {labels}",
        target=2,
    )
    assert (ours == theirs).all()


@pytest.mark.parametrize("shape", ["mixed", "few values"])
def test_fit_beside_a_stump(race, build, shape):
    X, y = arrays(build(shape))
    ours, theirs = race(
        ESTIMATORS,
        lambda: OneRClassifier().fit(X, y),
        lambda: DecisionTreeClassifier(max_depth=1).fit(X, y),
        case=f"a stump, {shape}",
        target=2,
    )
    assert ours.score(X, y) >= theirs.score(X, y)
