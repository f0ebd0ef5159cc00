"""Each expected text here was observed in Weka 3.9.7, except where a test says how we differ."""

import dataclasses
import pickle

import numpy as np
import pytest

import pyweka_oner as pw
from pyweka_oner.core.columns import SparseColumn
from pyweka_oner.io.arff.reader import parse_arff


def arff(rows, x="numeric", target="{a,b}"):
    header = f"@relation r\n@attribute x {x}\n@attribute class {target}\n@data\n"
    return parse_arff((header + rows.replace(" ", "\n")).encode(), source="test")


def test_buckets_with_the_same_class_are_joined():
    model = pw.OneR(min_bucket_size=2).fit(arff("1,a 2,a 3,b 4,a 5,a 6,b 7,b"))
    assert str(model) == "x:\n\t< 5.5\t-> a\n\t>= 5.5\t-> b\n(6/7 instances correct)\n"
    assert model.predict(arff("5.4,? 5.5,? ?,?")).tolist() == ["a", "b", "a"]


@pytest.mark.parametrize("size", [1, 0, -3])
@pytest.mark.parametrize(
    ("low", "high", "cut", "predicted"),
    [
        ("0.1", "0.2", "0.15000000000000002", "ab"),
        ("1", "1.0000000000000002", "1.0", "bb"),
        ("1e308", "1.5e308", "Infinity", "aa"),
        ("-Infinity", "1", "-Infinity", "bb"),
        ("-Infinity", "Infinity", "NaN", "aa"),
    ],
)
def test_midpoints(low, high, cut, predicted, size):
    data = arff(f"{low},a {high},b")
    model = pw.OneR(min_bucket_size=size).fit(data)
    assert str(model) == f"x:\n\t< {cut}\t-> a\n\t>= {cut}\t-> b\n(2/2 instances correct)\n"
    assert "".join(model.predict(data)) == predicted


def test_an_unseen_label_gets_the_first_class_not_the_commonest():
    model = pw.OneR().fit(arff("u,b u,b ?,b v,?", x="{u,v}"))
    assert str(model) == "x:\n\tu\t-> b\n\tv\t-> a\n\t?\t-> b\n(3/3 instances correct)\n"


def test_labels_are_matched_by_name():
    model = pw.OneR().fit(arff("u,b v,a ?,b", x="{u,v}"))
    new = arff("v,? new,? u,? other,? ?,?", x="{new,v,other,u}")
    assert model.predict(new).tolist() == ["a", "a", "b", "a", "b"]


def test_a_column_that_looks_numeric_matches_labels_that_are_numbers(tmp_path):
    model = pw.OneR().fit(arff("1,b 2.5,b many,a", x="{1,2.5,many}"))
    (tmp_path / "new.csv").write_text("x,class\n2.50,a\n1.0,a\n7,a\n")
    assert model.predict(pw.read(tmp_path / "new.csv")).tolist() == ["b", "b", "a"]


@pytest.mark.parametrize(
    ("new", "message"),
    [
        (arff("u,a", x="{u}"), "'x' was numeric in training but is nominal here"),
        (arff("1,a").drop("x"), "needs the attribute 'x'; the data has 'class'"),
    ],
)
def test_data_that_does_not_fit_the_model(new, message):
    with pytest.raises(pw.DataError, match=message):
        pw.OneR().fit(arff("1,a")).predict(new)


def test_the_class_alone_gives_zeror():
    data = arff("1,b 2,b 3,a").drop("x")
    model = pw.OneR().fit(data)
    assert str(model) == (
        "OneR\n====\n\nWarning: No model could be built, hence ZeroR model is used:\n\n"
        "ZeroR predicts class value: b"
    )
    assert model.predict_proba(data)[0].tolist() == [0, 1]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (arff("1,?"), r"Not enough training instances with class labels \(required: 1"),
        (arff(""), "Not enough training instances"),
        (arff("s,a", x="string"), "Cannot handle string attributes! Leave out 'x'"),
        (arff("1,2", target="numeric"), "Cannot handle numeric class!"),
        (arff("1,a", target="{a}"), "Cannot handle unary class!"),
        (arff("1,a 2,?,{2}"), "Some instance weights are not equal to 1! Row 2"),
        (arff("1,a", x="numeric {2}"), "Some attribute weights are not equal to 1"),
        (arff("?,a"), "No attributes found to work with!"),
    ],
)
def test_refusals(data, message):
    with pytest.raises(pw.DataError, match=message):
        pw.OneR().fit(data)


def test_too_many_rows_are_refused_before_any_memory_is_taken():
    endless = SparseColumn(np.empty(0, int), np.empty(0), 3_000_000_000)
    data = pw.Dataset(
        [pw.Attribute("x"), pw.Attribute("class", "nominal", ("a", "b"))], [endless] * 2
    )
    with pytest.raises(pw.DataError, match="at most 2,000,000,000 rows"):
        pw.OneR().prepare(data)


def test_unchecked_strings_are_numbers_in_order_of_appearance():
    learner = pw.OneR(min_bucket_size=1, check_capabilities=False)
    model = learner.fit(arff("q,a p,a r,b s,b q,a", x="string"))
    assert str(model) == "x:\n\t< 1.5\t-> a\n\t>= 1.5\t-> b\n(5/5 instances correct)\n"


def test_a_csv_class_of_whole_numbers_becomes_ascending_labels(tmp_path):
    (tmp_path / "data.csv").write_text("x,class\nu,10\nv,2\nv,2\n")
    with pytest.warns(pw.DataNotice, match="'2', '10'"):
        model = pw.OneR().fit(tmp_path / "data.csv")
    assert model.target.labels == ("2", "10")
    assert model.predict(tmp_path / "data.csv").tolist() == [10, 2, 2]
    assert pw.evaluate(model, pw.read(tmp_path / "data.csv")).correct == 3


@pytest.mark.parametrize("size", [2.5, "6", None])
def test_the_bucket_size_is_a_whole_number(size):
    with pytest.raises(pw.DataError, match="whole number"):
        pw.OneR(min_bucket_size=size)


def test_a_model_is_immutable_and_can_be_pickled():
    iris = pw.load_dataset("iris")
    model = pw.OneR(min_bucket_size=np.int64(6)).fit(iris)
    with pytest.raises(dataclasses.FrozenInstanceError):
        model.total = 0
    with pytest.raises(ValueError, match="read-only"):
        model.cuts[0] = 0
    assert str(pickle.loads(pickle.dumps(model))) == str(model)


def test_truth_values_match_in_any_case_and_other_near_misses_are_pointed_out():
    model = pw.OneR().fit(arff("TRUE,a FALSE,b", x="{TRUE,FALSE}"))
    assert model.predict(arff("False,? True,?", x="{False,True}")).tolist() == ["b", "a"]
    model = pw.OneR().fit(arff("red,b", x="{red}"))
    with pytest.warns(pw.DataNotice, match="'Red', which training did not see"):
        assert model.predict(arff("Red,?", x="{Red}")).tolist() == ["a"]
