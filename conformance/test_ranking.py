"""Attribute ranking, against real Weka."""

from pathlib import Path

import numpy as np
import pytest

import pyweka_oner as pw
from conformance.awkward import generated
from pyweka_oner.commands.selecting import run_evaluator
from pyweka_oner.io.bundled import dataset_path

EVALUATOR = "weka.attributeSelection.OneRAttributeEval"
RANKER = "weka.attributeSelection.Ranker"
EDGE = Path(__file__).parents[1] / "tests" / "edge"
NOMINAL = [name for name in pw.dataset_names() if name != "cpu"]


def check_ranking(weka, path, *flags):
    arguments = ["-i", str(path), *flags]
    printed, complaint = weka.run_main(EVALUATOR, arguments)
    if "Ranked attributes" in printed:
        assert run_evaluator(EVALUATOR, arguments) == printed
    else:
        assert complaint
        with pytest.raises(pw.DataError):
            run_evaluator(EVALUATOR, arguments)
    return printed


def check_merits(weka, path, folds=10):
    evaluator, ranker = weka.java(EVALUATOR)(), weka.java(RANKER)()
    evaluator.setOptions(["-F", str(folds)] if folds else ["-D"])
    evaluator.buildEvaluator(instances := weka.load(path))
    ranker.search(evaluator, instances)
    ours = pw.rank_attributes(path, folds=folds)
    pairs = list(zip(ours.positions, ours.merits.values(), strict=True))
    assert pairs == [tuple(row) for row in ranker.rankedAttributes()]


@pytest.mark.parametrize("folds", [10, None])
@pytest.mark.parametrize("name", NOMINAL)
def test_merits_to_the_last_bit(weka, name, folds):
    check_merits(weka, dataset_path(name), folds)


@pytest.mark.parametrize("name", NOMINAL)
def test_ranking_text(weka, name):
    assert "Ranked attributes" in check_ranking(weka, dataset_path(name))


SEARCHES = [
    *("-N 0", "-N 3", "-N 99", "-N -5", "-T 70", "-T 100", "-T -1.5E3", "-T 1234.56789"),
    *("-T 80 -N 4", "-T 80 -N 0", "-T -1.7976931348623157E308 -N -1"),
    *("-P 1", "-P 5,2-3", "-P 4-2", "-P last,first", "-P first-last", "-P 1-16", "-P 18", "-Z"),
]


@pytest.mark.parametrize(
    "flags",
    [
        *(["-s", f"{RANKER} {search}"] for search in SEARCHES),
        *(["-c", "5", "-s", f"{RANKER} -P {ignored}"] for ignored in ("1-4,6", "1-4,6-8", "1-7")),
        ["-x", "4", "-s", f"{RANKER} -P 2,9 -N 2"],
        ["-s", "weka.attributeSelection.BestFirst"],
        *map(str.split, ["-D", "-D -F 1", "-F 3 -S -7 -B 1", "-F 57", "-F 58", "-F 1", "-B 0"]),
        *map(str.split, ["-x 3 -n 5", "-x 5 -D", "-x 58", "-x 1", "-x 2 -F 40", "-n 3"]),
        *map(str.split, ["-c 7", "-c first", "-c last", "-c 18", "-D -D", "-B x", "-t x"]),
    ],
    ids=" ".join,
)
def test_ranking_flags(weka, flags):
    check_ranking(weka, dataset_path("labor"), *flags)


@pytest.mark.parametrize("seed", range(30))
def test_ranking_ties(weka, tmp_path, seed):
    flags = [["-F", "4"], ["-D", "-x", "3"], ["-F", "2", "-x", "4", "-B", "2"]][seed % 3]
    assert "Ranked attributes" in check_ranking(weka, generated(tmp_path, seed), *flags)


@pytest.mark.parametrize(
    "name",
    [
        *("class_only", "dates_default_and_custom", "header_only", "instance_weights"),
        *("missing_values_and_class", "quoted_names_and_labels", "single_class_label"),
        *("sparse_rows", "string_attribute", "accents_utf8"),
    ],
)
def test_ranking_edge_cases(weka, name):
    check_ranking(weka, EDGE / f"{name}.arff", "-D")


def test_ranking_past_a_string_attribute(weka):
    path = EDGE / "string_attribute.arff"
    string = [attribute.kind for attribute in pw.read(path).attributes].index("string")
    flags = ["-D", "-s", f"{RANKER} -P {string + 1}"]
    assert not check_ranking(weka, path, *flags)
    assert check_ranking(weka, path, *flags, "-do-not-check-capabilities")


def test_ranking_skips_an_empty_column_where_weka_aborts(weka, tmp_path):
    data = pw.load_dataset("iris")
    data = data.with_column(1, data.attributes[1], np.full(len(data), np.nan))
    pw.write_arff(data, path := tmp_path / "empty-column.arff")
    assert "Only missing values" in weka.run_main(EVALUATOR, ["-i", path])[1]
    with pytest.warns(pw.DataNotice, match="sepalwidth"):
        ours = run_evaluator(EVALUATOR, ["-i", str(path)])
    assert ours == weka.run_main(EVALUATOR, ["-i", path, "-s", f"{RANKER} -P 2"])[0]
