"""A disagreement about a file is excused only on independent evidence."""

import re

import pytest

from pyweka_oner import DataError
from pyweka_oner.harness.known import Known, describe
from pyweka_oner.harness.reading import agreement as reading
from pyweka_oner.harness.reading.arff_rows import is_bad_row
from tests.harness.recorded import ROOT, replay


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
    tests = (ROOT / "conformance" / "test_differences.py").read_text(encoding="utf-8")
    for known in Known:
        assert f"def test_{known.name.lower()}" in tests
        assert describe(known).startswith("Weka ")
