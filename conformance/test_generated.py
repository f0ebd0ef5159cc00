"""Hostile generated cases. ``--cases N`` sets how many."""

import pytest

import pyweka_oner as pw
from pyweka_oner import fastpaths
from pyweka_oner.harness.cases import Run
from pyweka_oner.harness.check import check_runs
from pyweka_oner.harness.generated.scope import DEFAULT_LEARNERS, Scope, named_schemes
from pyweka_oner.harness.generated.search import search
from pyweka_oner.harness.oracles.live import LiveWeka
from pyweka_oner.schemes.oner import choice as selection


def test_generated_cases(weka, pytestconfig):
    count = pytestconfig.getoption("--cases")
    found = search(
        count, 1, LiveWeka(weka), Scope(list(named_schemes(DEFAULT_LEARNERS, "classifier")))
    )
    assert found.failure is None, f"{found.results[-1].explain()}\n{found.failure.text}"
    assert len(found.results) == count
    assert sum(result.compared for result in found.results) > 0.8 * count


def test_failure_shrinks_to_a_minimal_file(weka, monkeypatch):
    def last_of_the_best(scores):
        return len(scores) - 1 - best_position(scores[::-1])

    best_position = selection.best_position
    monkeypatch.setattr(selection, "best_position", last_of_the_best)
    with fastpaths.forced(False):
        found = search(500, 1, LiveWeka(weka), Scope([pw.OneR]))
    header, rows = found.failure.text.split("@DATA\n")
    assert (header.count("@ATTRIBUTE"), len(rows.splitlines())) == (3, 2)
    assert found.results[-1].differences[0].place == "all rows, chosen attribute"


@pytest.mark.parametrize(
    ("rows", "folds", "seed"),
    [
        pytest.param("a a,{0}", 2, 0, id="the top of a curve has no weight"),
        pytest.param(
            "a,{0.5} b b,{2} c,{3.75} a a c,{2} a a a a a a a a,{0.5} c,{0.7} a,{0} a b b a c "
            "c,{3.75} a a a a a c,{0.7}",
            5,
            17384293,
            id="recall comes from running sums",
        ),
    ],
)
def test_rare_case_from_a_long_search(rows, folds, seed, weka, tmp_path):
    if weka.release < (3, 9, 7):
        pytest.skip("earlier releases add weights in another order")
    path = tmp_path / "rare.arff"
    path.write_text("@relation r\n@attribute c {a,b,c}\n@data\n" + rows.replace(" ", "\n"))
    result = check_runs(
        path, {}, [Run(pw.ZeroR.java_name, "folds", folds, seed)], LiveWeka(weka), ""
    )
    assert result.status == "identical", result.explain()
