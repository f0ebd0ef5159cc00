"""The filters in a relation name, replayed on the raw file."""

import pytest

import pyweka_oner as pw
from pyweka_oner.harness.cases import Plan
from pyweka_oner.harness.printouts.checking import Checker
from tests.harness.printouts.recipes import assert_recipes_reproduce
from tests.harness.printouts.saved import IRIS, statuses, text_of

TITLE = "=== Run information ==="
RESULTS = [TITLE + text for text in text_of("3.9.7-iris-filtered").split(TITLE)[1:]]


@pytest.mark.parametrize("text", RESULTS, ids=["OneR", "Bagging"])
def test_the_commands_and_the_python_reproduce_it(text, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (result,) = Checker([IRIS], Plan()).check(text, "")
    assert result.status == "identical"
    assert_recipes_reproduce(result, text, capsys)
    # Filters that the file has been through are not applied again.
    (again,) = Checker([tmp_path / "filtered-1.arff"], Plan()).check(text, "")
    assert (again.status, "Remove -R" in again.explain()) == ("identical", False)


def test_another_chain_fails():
    text = RESULTS[0].replace("-S1-Z50.0", "-S2-Z50.0")
    assert statuses(Checker([IRIS], Plan(seeds=[1])).check(text, "")) == "f"


def test_saving_as_weka_does(tmp_path):
    pw.write_arff({"x": [1 / 3], "y": ["a"]}, path := tmp_path / "third.arff", decimals=6)
    assert path.read_text().endswith("@data\n\n0.333333,a\n")
    with pytest.raises(pw.DataError, match="whole number"):
        pw.write_arff(IRIS, path, decimals=-1)
