"""Filters against real Weka: whole outputs, flags, relation names and numbers."""

import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import pyweka_oner as pw
from conformance.filter_lines import (
    BY_CLASS,
    COLUMNS,
    FLAGS,
    MULTI,
    NO_ANSWER,
    Case,
    ours,
    random_filter,
    theirs,
)
from pyweka_oner import fastpaths
from pyweka_oner.java.number_columns import rounded_column
from pyweka_oner.java.options import join_options
from pyweka_oner.protocols.registry import all_schemes
from pyweka_oner.protocols.relation import filter_history

ROOT = Path(__file__).parents[1]
WEATHER = str(ROOT / "datasets" / "weather.numeric.arff")
# Known differences: encoding, bad-row and scaled-dates.
UNLIKE = ("accents_latin1", "utf8_bom", "ragged_one", "ragged_two", "dates_default")
EDGE = [path for path in (ROOT / "tests/edge").glob("*.arff") if not path.name.startswith(UNLIKE)]

pytestmark = pytest.mark.filterwarnings("ignore::pyweka_oner.DataNotice")


def written_alike(weka, command):
    """Compare the outcomes, and tell whether there was data to compare."""
    expected = theirs(weka, command)
    if expected == NO_ANSWER:
        return False
    assert ours(command) == expected, command
    return expected is not None


def random_commands(path):
    chooser = random.Random(path.name)
    for name in FLAGS:
        with_class = name.startswith(BY_CLASS) or chooser.random() < 0.6
        yield [*random_filter(chooser, name), "-i", str(path), *["-c", "last"] * with_class]


@pytest.mark.parametrize("name", FLAGS)
def test_random_commands_on_random_data(weka, tmp_path, name):
    seeds = range(list(FLAGS).index(name), 100 * len(FLAGS), len(FLAGS))
    assert sum(written_alike(weka, Case(seed, tmp_path).command) for seed in seeds) > 25


@pytest.mark.parametrize("name", sorted(pw.dataset_names()))
def test_bundled_data(weka, name):
    commands = random_commands(ROOT / "datasets" / f"{name}.arff")
    assert sum(written_alike(weka, command) for command in commands) > len(FLAGS) / 2


def test_edge_files(weka):
    commands = [command for path in EDGE for command in random_commands(path)]
    assert sum(written_alike(weka, command) for command in commands) > len(commands) / 3


def test_every_flag_is_built_or_refused_by_name(weka):
    for cls in all_schemes("filter"):
        listed = {
            f"-{option.name()}".replace("--", "-")
            for option in weka.java(cls.java_name)().listOptions()
        }
        declared = {flag.name for flag in cls.flags().values()} | set(cls.unsupported)
        # A filter that nests schemes lists their flags too.
        assert listed == declared or (cls.java_name not in FLAGS and listed >= declared), cls


def test_the_library_checks_rows_as_the_explorer_does(weka, tmp_path):
    data = pw.read(WEATHER)
    unlabelled = data.with_column(4, data.target, np.array([-1, *data.target_values[1:]]))
    refused = 0
    for awkward in (replace(data, weights=np.arange(14.0)), unlabelled):
        pw.write_arff(awkward, path := tmp_path / "awkward.arff")
        for name in FLAGS:
            try:
                weka.java(name)().setInputFormat(weka.load(path))
            except weka.java("java.lang.Exception"):
                refused += 1
                with pytest.raises(pw.DataError, match=r"weights|missing class"):
                    pw.from_weka(name).apply(path)
            else:
                pw.from_weka(name).apply(path)
    assert refused == 6


def test_relation_names_read_back(weka):
    chooser, utils, read_back = random.Random(1), weka.java("weka.core.Utils"), 0
    selecting = "weka.filters.supervised.attribute."
    others = [
        [f"{selecting}AttributeSelection"],
        [f"{selecting}AttributeSelection", "-E", "weka.attributeSelection.InfoGainAttributeEval"],
        [f"{selecting}Discretize", "-E", "-R", "1-2"],
        [MULTI, "-output-debug-info", "-F", f"{COLUMNS}Normalize -T -1e-4"],
    ]
    for _ in range(300):
        commands = [chooser.choice([*others, *[random_filter(chooser)] * 20]) for _ in range(3)]
        data = weka.load(WEATHER)
        try:
            with weka.captured():
                for name, *options in commands:
                    step = utils.forName(weka.java("weka.filters.Filter"), name, options)
                    step.setInputFormat(data)
                    data = weka.java("weka.filters.Filter").useFilter(data, step)
        except weka.java("java.lang.Exception"):
            continue
        given = [pw.from_weka(join_options(command)) for command in commands]
        seeded = list(map(with_seeds_used, given))
        assert filter_history(str(data.relationName())) == ("weather", seeded)
        read_back += 1
    assert read_back > 100


def with_seeds_used(settings):
    if not settings.members:
        return settings
    members = [with_seeds_used(member.with_seed(settings.seed)) for member in settings.members]
    return replace(settings, filters=members)


@pytest.mark.parametrize("places", [0, 1, 3, 6, 11, 16, 19, 20, 30])
def test_a_column_of_numbers(weka, places):
    draw, utils = np.random.default_rng(places), weka.java("weka.core.Utils")
    whole = draw.integers(-40_000, 40_000, 600)
    sizes = 10.0 ** draw.integers(-9, 14, 600)
    for values in (whole * 1.0, whole / 512, whole / 1e4, whole / 1e7, whole / 7e4 * sizes):
        values[0] = float(f"5e-{places + 1}")
        with fastpaths.forced(True):
            texts = rounded_column(values, places)
        assert texts == [str(utils.doubleToString(value, places)) for value in values.tolist()]
