"""Each expected value here was observed in Weka 3.9.7."""

import pytest

import pyweka_oner as pw
from pyweka_oner.io.arff.reader import parse_arff


def arff(target, rows):
    header = f"@relation r\n@attribute note string\n@attribute class {target}\n@data\n"
    return parse_arff((header + "".join(f"s,{row}\n" for row in rows)).encode(), source="test")


@pytest.mark.parametrize(
    ("rows", "label", "distribution"),
    [
        (["b", "b", "a"], "b", [2 / 6, 3 / 6, 1 / 6]),
        (["c", "b", "?"], "b", [1 / 5, 2 / 5, 2 / 5]),
        (["a", "c,{4}"], "c", [2 / 8, 1 / 8, 5 / 8]),
        ([], "a", [1 / 3] * 3),
    ],
)
def test_every_label_starts_at_one(rows, label, distribution):
    model = pw.ZeroR().fit(arff("{a,b,c}", rows))
    assert str(model) == f"ZeroR predicts class value: {label}"
    assert model.predict_proba(arff("{a,b,c}", ["?"])).tolist() == [distribution]


@pytest.mark.parametrize(
    ("rows", "mean"),
    [
        (["0.1"] * 10, "0.09999999999999999"),
        (["1", "?", "4,{2}"], "3.0"),
        (["4,{0.0000001}"], "4.0E-7"),
        ([], "0.0"),
    ],
)
def test_the_mean_is_summed_in_row_order(rows, mean):
    assert str(pw.ZeroR().fit(arff("numeric", rows))) == f"ZeroR predicts class value: {mean}"


@pytest.mark.parametrize(("target", "kind"), [("{a}", "unary"), ("string", "string")])
def test_refusals(target, kind):
    with pytest.raises(pw.DataError, match=f"Cannot handle {kind} class!"):
        pw.ZeroR().fit(arff(target, ["a"]))


def test_a_mean_has_no_probabilities():
    cpu = pw.load_dataset("cpu")
    with pytest.raises(pw.DataError, match="no probabilities"):
        pw.ZeroR().fit(cpu).predict_proba(cpu)
