"""Filters against real Weka: whole outputs, relation names, and each difference on purpose."""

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
    ROWS,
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
# The reader's own differences: encoding and bad-row; and scaled dates, which are tested below.
UNLIKE = ("accents_latin1", "utf8_bom", "ragged_one", "ragged_two", "dates_default")
EDGE = [path for path in (ROOT / "tests/edge").glob("*.arff") if not path.name.startswith(UNLIKE)]

pytestmark = pytest.mark.filterwarnings("ignore::pyweka_oner.DataNotice")


@pytest.fixture(autouse=True)
def _current_release(weka):
    if weka.release < (3, 9, 7):
        pytest.skip("the filters follow Weka 3.9.7")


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
        listed = {f"-{option.name()}".replace("--", "-") for option in weka.java(cls.java_name)().listOptions()}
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


@pytest.mark.parametrize("places", [0, 1, 3, 6, 11, 16])
def test_a_column_of_numbers(weka, places):
    draw, utils = np.random.default_rng(places), weka.java("weka.core.Utils")
    whole = draw.integers(-40_000, 40_000, 600)
    sizes = 10.0 ** draw.integers(-9, 14, 600)
    for values in (whole * 1.0, whole / 512, whole / 1e4, whole / 1e7, whole / 7e4 * sizes):
        values[0] = float(f"5e-{places + 1}")
        with fastpaths.forced(True):
            texts = rounded_column(values, places)
        assert texts == [str(utils.doubleToString(value, places)) for value in values.tolist()]


# Each row of the table of filters in docs/differences.md.


@pytest.fixture
def both(weka, tmp_path):
    """Return what Weka prints, what it complains of, and what we print, for a small file."""

    def run(attributes, rows, *command, second=False):
        header = "".join(f"@attribute {attribute}\n" for attribute in attributes.split(";"))
        (path := tmp_path / "data.arff").write_text(f"@relation r\n{header}@data\n{rows}")
        command = [*command, "-i", str(path)]
        if second:
            command += ["-b", "-r", str(path), "-o", "/dev/null"]
        return *weka.run_main(command[0], command[1:]), (ours(command) or [None])[0]

    return run


@pytest.mark.parametrize("name", ["Normalize", "Standardize"])
def test_scaled_dates(both, name):
    printed, _, mine = both("d date yyyy", "2001\n2002\n2003\n", COLUMNS + name)
    assert set(printed.split("@data")[1].split()) <= {"1969", "1970"}
    assert "@attribute d numeric" in mine
    assert mine.endswith("\n1\n")


def test_the_weight_of_a_string_attribute(both):
    printed, _, mine = both("s string {2}", "a\n", "weka.filters.AllFilter")
    assert "@attribute s string\n" in printed
    assert mine == printed.replace("string", "string {2.0}")


def test_no_attributes_left(both):
    printed, _, mine = both("x numeric", "1\n", COLUMNS + "Remove", "-R", "1")
    assert "@data" in printed
    assert "@attribute" not in printed
    assert mine is None


def test_no_rows(both):
    printed, _, mine = both("x numeric", "", COLUMNS + "Discretize")
    assert printed == ""
    assert mine.endswith("@attribute x {'\\'All\\''}\n\n@data\n\n")


def test_debugging_lines(both):
    printed, _, mine = both("x numeric", "1\n", MULTI, "-output-debug-info")
    assert printed == f"Streamable: false\n{mine}"


def test_two_batches_on_standard_output(weka):
    command = [ROWS + "Randomize", "-b", "-i", WEATHER, "-r", WEATHER]
    (printed,), (mine,) = theirs(weka, command), ours(command)
    assert (printed.count("@data"), mine.count("@data")) == (1, 2)
    assert mine.startswith(printed)


def test_deleted_labels_in_a_later_batch(both):
    flags = ["-L", "1", "-H", "-F"]
    printed, errors, mine = both(
        "c {a,b,c}", "a\nb\nc\n", ROWS + "RemoveWithValues", *flags, second=True
    )
    assert "IndexOutOfBounds" in errors
    assert not printed.endswith("\n?\nb\nc\n")
    assert mine.endswith("\n?\nb\nc\n")


@pytest.mark.parametrize(
    ("command", "second", "complaint", "ending"),
    [
        (
            [COLUMNS + "Discretize", "-D", "-B", "2", "-Y"],
            False,
            "Class attribute not",
            "2\\'',c\n",
        ),
        ([ROWS + "RemoveDuplicates", "-c", "last"], False, "unary class", "\nsame,2,c\n"),
        ([COLUMNS + "RemoveUseless"], True, "StringLocator", "\n1\n2\n"),
    ],
)
def test_needless_failures(both, command, second, complaint, ending):
    data = "s string;x numeric;c {c}", "same,1,c\nsame,2,c\n"
    _, errors, mine = both(*data, *command, second=second)
    assert complaint in errors
    assert mine.endswith(ending)
