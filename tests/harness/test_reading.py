"""A disagreement about a file is excused only on independent evidence."""

import re

import numpy as np
import pytest

import pyweka_oner as pw
from pyweka_oner import DataError
from pyweka_oner.harness.known import Known, describe
from pyweka_oner.harness.reading import agreement as reading
from pyweka_oner.harness.reading.arff_rows import is_bad_row
from pyweka_oner.harness.reading.plain_cells import NoOpinionError
from pyweka_oner.harness.reading.plain_csv import csv_columns
from pyweka_oner.harness.reading.second_reader import read_plainly
from tests.harness.recorded import ROOT, data_file, replay


@pytest.mark.parametrize(
    ("line", "bad"),
    [
        ("1,a", False),
        ("1,'a, b' % it's, fine", False),
        ("1,'it\\'s',{2}", False),
        ("{0 1, 1 a},{2}", False),
        ("@attribute a {x, y, z}", False),
        ("1", False),
        ("1,a,b", True),
        ("1 a b", True),
        ("1,O'Brien", True),
        ("{0 1} 2", True),
    ],
)
def test_bad_rows(line, bad, tmp_path):
    (path := tmp_path / "x.arff").write_text(f"@attribute a real\n@attribute b string\n{line}\n")
    assert is_bad_row(path, 3) == bad


@pytest.mark.parametrize("name", ["sparse_rows.arff", "crlf_and_blank_lines.csv"])
@pytest.mark.parametrize(
    "message", ["x, line 6: surplus value", "use --encoding", "line 2, column 'colour': text"]
)
def test_refusing_a_sound_file_is_not_excused(name, message, monkeypatch):
    def refuse(path):
        raise DataError(message)

    monkeypatch.setattr(reading, "read", refuse)
    result = replay(name)
    assert (result.status, result.known) == ("failed", set())


@pytest.mark.parametrize("name", ["ragged_short_row.arff", "ragged_short_row.csv"])
def test_accepting_a_broken_file_is_not_excused(name, monkeypatch):
    sound = reading.read(ROOT / "datasets" / "iris.arff")
    monkeypatch.setattr(reading, "read", lambda path: sound)
    result = replay(name)
    assert (result.status, result.known) == ("failed", set())


def test_each_known_difference_is_documented_and_shown_live():
    page = (ROOT / "docs" / "differences.md").read_text(encoding="utf-8")
    assert re.findall(r"(?m)^\| `([a-z-]+)` \|", page.partition("\n## ")[0]) == list(Known)
    files = (ROOT / "conformance").glob("test_*differences.py")
    tests = "".join(path.read_text(encoding="utf-8") for path in files)
    for known in Known:
        assert f"def test_{known.name.lower()}" in tests
        assert describe(known).startswith("Weka ")


def test_the_second_reader_takes_numbers_for_names_beside_an_index(tmp_path):
    (path := tmp_path / "r.csv").write_text('"","1940","1945"\n"Food",22.2,44.5\n"Rent",10,15\n')
    assert [name for name, _ in csv_columns(path, {})] == [None, "1940", "1945"]


def first_column(change):
    def fault(data):
        attribute, values = change(data.attributes[0], data.values(0))
        return data.with_column(0, attribute, values)

    return fault


READER_FAULTS = {
    "drops a quarter of the rows": lambda data: data.take(np.arange(len(data)) % 4 > 0),
    "drops the last row": lambda data: data.take(np.arange(len(data) - 1)),
    "reverses the rows": lambda data: data.take(np.arange(len(data))[::-1]),
    "loses the decimal mark": first_column(lambda attribute, values: (attribute, values * 10)),
    "is one bit out": first_column(
        lambda attribute, values: (attribute, np.nextafter(values, np.inf))
    ),
    "renames a column": first_column(lambda attribute, values: (attribute.renamed("x"), values)),
    "takes another class": lambda data: data.with_target(0),
}


@pytest.mark.filterwarnings("ignore::pyweka_oner.DataNotice")
@pytest.mark.parametrize("fault", READER_FAULTS)
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("iris.arff", {}),
        ("title_above_header.csv", {}),
        ("semicolon_decimal_comma.csv", {}),
        ("semicolon_separated.csv", {"separator": ";"}),
        ("shop.parquet", {}),
    ],
    ids=str,
)
def test_a_fault_in_a_reader_is_caught(name, options, fault, monkeypatch):
    assert replay(name, reading=options, learners=["ZeroR"]).status in ("identical", "known")
    data = reading.read(data_file(name), **options)
    monkeypatch.setattr(reading, "read", lambda path, **_: READER_FAULTS[fault](data))
    result = replay(name, reading=options)
    assert (result.status, result.differences[0].check) == ("failed", "data")


def test_a_reading_that_nobody_can_confirm_is_partly_checked(monkeypatch):
    def abstain(path, options):
        raise NoOpinionError("this")

    monkeypatch.setattr(reading, "read_plainly", abstain)
    result = replay("semicolon_separated.csv")
    assert (result.status, result.checked["data"], result.fails(strict=True)) == ("partly", 0, True)


def test_refusing_a_broken_file_for_another_cause_fails(monkeypatch):
    def refuse(path):
        raise DataError("line 2: two attributes are named 'size'")

    monkeypatch.setattr(reading, "read", refuse)
    assert replay("undeclared_label.arff").status == "failed"


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("Sales\n\nx;y\n1,5;a\nNA;b\n\n(2 rows)\n", {}, {"x": [1.5, None], "y": ["a", "b"]}),
        (",x,y\n0,1,a\n1,2,b\n", {}, {"x": [1, 2], "y": ["a", "b"]}),
        ('"x","y"\n"1",1,"a"\n"2",2,"b"\n', {}, {"x": [1, 2], "y": ["a", "b"]}),
        ("x,y\na,1\nb,2\nTotal,3\n", {}, {"x": ["a", "b"], "y": [1, 2]}),
        ("x,y\na,1\nb,2\nTotal,4\n", {}, {"x": ["a", "b", "Total"], "y": [1, 2, 4]}),
        ('x,y\n"1,234",0.5\n1.125,1\n', {}, {"x": [1234, 1.125], "y": [0.5, 1]}),
        ("1|a\n-9|b\n", {"header": False, "missing": ["-9"], "ignore": [1]}, {"att1": [1, None]}),
        ("x,y\n01,a\n2,b\n", {"nominal": ["x"]}, {"x": ["01", "2"], "y": ["a", "b"]}),
    ],
)
def test_second_reader(text, options, expected, tmp_path):
    (path := tmp_path / "x.csv").write_text(text)
    assert pw.to_frame(read_plainly(path, options), "polars").to_dict(as_series=False) == expected


def test_second_reader_shares_no_parsing_with_the_first():
    for file in (ROOT / "pyweka_oner/harness/reading").glob("plain_*.py"):
        imported = set(re.findall(r"from pyweka_oner\.(?!harness)([\w.]+)", file.read_text()))
        assert imported <= {"arrays", "core.attribute", "core.columns", "io.files"}
