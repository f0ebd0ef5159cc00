"""Each known difference of the filters, showing what Weka does and what this package does."""

import os
from pathlib import Path

import pytest

from conformance.filter_lines import COLUMNS, MULTI, ROWS, ours, theirs

WEATHER = str(Path(__file__).parents[1] / "datasets" / "weather.numeric.arff")


@pytest.fixture
def both(weka, tmp_path):
    """Return what Weka prints, what it complains of, and what we print, for a small file."""

    def run(attributes, rows, *command, second=False):
        header = "".join(f"@attribute {attribute}\n" for attribute in attributes.split(";"))
        (path := tmp_path / "data.arff").write_text(f"@relation r\n{header}@data\n{rows}")
        command = [*command, "-i", str(path)]
        if second:
            command += ["-b", "-r", str(path), "-o", os.devnull]
        return *weka.run_main(command[0], command[1:]), (ours(command) or [None])[0]

    return run


@pytest.mark.parametrize("name", ["Normalize", "Standardize"])
def test_scaled_dates(both, name):
    printed, _, mine = both("d date yyyy", "2001\n2002\n2003\n", COLUMNS + name)
    assert set(printed.split("@data")[1].split()) <= {"1969", "1970"}
    assert "@attribute d numeric" in mine
    assert mine.endswith("\n1\n")


def test_string_weight(both):
    printed, _, mine = both("s string {2}", "a\n", "weka.filters.AllFilter")
    assert "@attribute s string\n" in printed
    assert mine == printed.replace("string", "string {2.0}")


def test_filter_output_without_attributes(both):
    printed, _, mine = both("x numeric", "1\n", COLUMNS + "Remove", "-R", "1")
    assert "@data" in printed
    assert "@attribute" not in printed
    assert mine is None


def test_filter_output_without_rows(both):
    printed, _, mine = both("x numeric", "", COLUMNS + "Discretize")
    assert printed == ""
    assert mine.endswith("@attribute x {'\\'All\\''}\n\n@data\n\n")


def test_filter_output_with_debugging_lines(both):
    printed, _, mine = both("x numeric", "1\n", MULTI, "-output-debug-info")
    assert printed == f"Streamable: false\n{mine}"


def test_filter_output_of_two_batches(weka):
    command = [ROWS + "Randomize", "-b", "-i", WEATHER, "-r", WEATHER]
    (printed,), (mine,) = theirs(weka, command), ours(command)
    assert (printed.count("@data"), mine.count("@data")) == (1, 2)
    assert mine.startswith(printed)


def test_filter_aborts_on_deleted_labels(both):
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
def test_filter_aborts(both, command, second, complaint, ending):
    data = "s string;x numeric;c {c}", "same,1,c\nsame,2,c\n"
    _, errors, mine = both(*data, *command, second=second)
    assert complaint in errors
    assert mine.endswith(ending)
