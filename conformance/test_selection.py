"""The evaluators, the supervised filters and their two wrappers, against real Weka."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import pyweka_oner as pw
from conformance.selection_cases import (
    CFS,
    GAIN,
    META,
    RULES,
    SELECTION,
    SUPERVISED,
    Commands,
    ours,
    theirs,
    write_case,
    written,
)
from pyweka_oner.io.bundled import dataset_path
from pyweka_oner.schemes.selection.mdl import MOST_CLASSES

EDGE = Path(__file__).parents[1] / "tests" / "edge"
UNCHECKED = "-do-not-check-capabilities"


def check(weka, *command):
    printed = theirs(weka, *command)
    assert ours(*command) == printed
    return printed


def usual_commands(path):
    """Each scheme with its defaults. The first two need no nominal class."""
    test = ["-t", path, "-x", "2", "-no-predictions", "-W", f"{RULES}OneR"]
    return [
        [*CFS, "-i", path],
        [f"{SUPERVISED}AttributeSelection", "-i", path],
        [f"{SUPERVISED}Discretize", "-i", path, "-c", "last"],
        [f"{META}FilteredClassifier", *test],
        [f"{META}AttributeSelectedClassifier", *test],
    ]


@pytest.mark.parametrize("name", pw.dataset_names())
def test_bundled_data(weka, name):
    path = str(dataset_path(name))
    printed = [check(weka, *command) for command in [*usual_commands(path), [GAIN, "-i", path]]]
    assert all(printed[:2] if name == "cpu" else printed)
    commands = Commands(name, len(pw.load_dataset(name).attributes))
    for _ in range(4):
        check(weka, *commands.command(path))


@pytest.mark.parametrize("batch", range(10))
def test_random_commands(weka, tmp_path, batch):
    seeds = range(1000 + batch * 40, 1040 + batch * 40)
    printed = [check(weka, *write_case(seed, tmp_path / "case.arff")) for seed in seeds]
    assert sum(map(bool, printed)) > len(seeds) / 2


@pytest.mark.parametrize("name", ["anneal", "autos", "colic", "hepatitis", "trains", "wine"])
def test_uci_data_with_more_gaps(weka, shared, tmp_path, name):
    data, random = pw.read(shared / "uci" / f"{name}.arff"), np.random.default_rng(1)
    columns = [
        np.where(random.random(len(data)) < 0.1, -1 if attribute.has_labels else np.nan, column)
        for attribute, column in zip(data.attributes[:-1], data.columns, strict=False)
    ]
    path = written(replace(data, columns=[*columns, data.target_values]), tmp_path)
    printed = [check(weka, *command) for command in usual_commands(path)]
    assert all(printed[:2])


@pytest.mark.parametrize(
    "name",
    [
        *("all_missing_numeric_column", "class_only", "dates_default_and_custom", "sparse_rows"),
        *("missing_values_and_class", "single_class_label", "string_attribute"),
    ],
)
def test_edge_cases(weka, name):
    for command in usual_commands(str(EDGE / f"{name}.arff"))[:4]:
        check(weka, *command)


@pytest.mark.parametrize("target", ["1", "2", "9"])
@pytest.mark.parametrize("options", [[], ["-M"], ["-L", "-x", "3"]])
def test_a_numeric_class(weka, target, options):
    search = ["-s", f"{SELECTION}BestFirst -D 2"]
    assert check(weka, CFS[0], "-i", dataset_path("labor"), "-c", target, *search, *options)


@pytest.mark.parametrize("base", ["OneR", "ZeroR"])
def test_an_unchecked_evaluator_gets_a_sample_of_weighted_rows(weka, tmp_path, base):
    path = written(replace(pw.load_dataset("iris"), weights=np.arange(150) % 7 / 2), tmp_path)
    command = [f"{META}AttributeSelectedClassifier", "-t", path, "-x", "3", "-W", RULES + base]
    assert not check(weka, *command)
    assert check(weka, *command, "-E", f"{CFS[0]} {UNCHECKED}")


def test_a_second_batch(weka, tmp_path):
    train, test = dataset_path("segment-challenge"), dataset_path("segment-test")
    for name in ("Discretize", "AttributeSelection"):
        command = [SUPERVISED + name, "-b", "-c", "last", "-i", train, "-r", test]
        assert check(weka, *command, "-o", tmp_path / "first.arff")


@pytest.mark.parametrize(("classes", "is_cut"), [(MOST_CLASSES, True), (MOST_CLASSES + 1, False)])
def test_the_most_classes_that_a_column_is_cut_for(weka, tmp_path, classes, is_cut):
    codes = np.repeat(np.arange(classes), 4)
    frame = {"x": codes * 2.0 // classes, "y": [f"c{code}" for code in codes]}
    pw.write_arff(pw.from_frame(frame), path := tmp_path / "many.arff")
    printed = check(weka, f"{SUPERVISED}Discretize", "-i", str(path), "-c", "last")
    assert ("(-inf-0.5]" in printed) == is_cut


@pytest.mark.parametrize("seed", range(1, 4))
@pytest.mark.parametrize(
    "base",
    [
        f"{RULES}OneR",
        f"{META}Bagging -- -I 2 -print -W {RULES}OneR",
        f"{META}AttributeSelectedClassifier -- -W {RULES}OneR",
    ],
)
def test_a_filtered_classifier_draws_columns_by_weight(weka, tmp_path, base, seed):
    labor, path = pw.load_dataset("labor"), str(tmp_path / "weighted.arff")
    weighted = [replace(item, weight=1 + at % 4) for at, item in enumerate(labor.attributes)]
    pw.write_arff(replace(labor, attributes=weighted), path)
    filling = "weka.filters.unsupervised.attribute.ReplaceMissingValues"
    options = ["-t", path, "-x", "3", "-F", filling, "-S", str(seed), "-W", *base.split()]
    assert "_1" in check(weka, f"{META}FilteredClassifier", *options)


def test_a_filtered_classifier_draws_columns_by_the_weights_that_its_filter_spreads(weka):
    spread = "weka.filters.unsupervised.attribute.NominalToBinary -spread-attribute-weight"
    options = ["-t", dataset_path("weather.numeric"), "-F", spread, "-W", f"{RULES}OneR"]
    assert "instances correct" in check(weka, f"{META}FilteredClassifier", *options)
