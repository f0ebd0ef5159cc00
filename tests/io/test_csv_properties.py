"""Properties of the CSV reader, on seeded random files."""

import csv
import gc
import io
import subprocess
import sys
import warnings
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv as arrow_csv
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pyweka_oner as pw
from pyweka_oner import fastpaths
from pyweka_oner.io.csv import cells as csv_cells
from pyweka_oner.java.quoting import quote

seeded = settings(derandomize=True, max_examples=300, deadline=None, database=None)

SAMPLES = [path.read_bytes() for path in sorted(Path(__file__).parents[1].glob("edge/*.csv"))]
NUMBERS = ["1", "-0", "+2", " 3 ", "1.5", "1.234", ".5", "5.", "1e400", "1E-3", "inf", "-Infinity"]
COMMAS = ["1", "1,5", "1,234", "1.234", "1.234,5", "0,125", ",5", "1,5e3"]
NEARLY = ["", " ", "?", "NA", " NA", "NaN", "-nan", "Nan", "nan(1)", "0x10", "1d", "+-1", "1_0"]
WORDS = ["a", "b", " a", "c0", "O'Brien", "'x y'", "'tis", '5" nail', "é", "x\ny", "x\r\ny", "\\"]
PIECES = [*"\"'\\,;\t \n\r\0#?.-1a", '""', "\r\n", "\ufeff", "sep=;\n", "Total", "\n,,\n"]
PIECES += ["\n \n", "\n?,?\n", "\n,\n", r"\u001E", r"\'"]


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("csv") / "random.csv"


def outcome(path, *, fast, **options):
    """Return all that a caller can see: the data or the refusal, and the notices."""
    with fastpaths.forced(fast), warnings.catch_warnings(record=True) as notices:
        warnings.simplefilter("always", pw.DataNotice)
        try:
            data = pw.read(path, **options)
        except pw.DataError as error:
            return str(error)
    columns = [[repr(value) for value in column.tolist()] for column in data.columns]
    inferred = data.reading
    return data.attributes, inferred, columns, [str(notice.message) for notice in notices]


@st.composite
def tables(draw):
    pools = st.sampled_from([NUMBERS, NUMBERS, COMMAS, WORDS, ["1", "2"], NUMBERS + NEARLY])
    cells = [
        st.sampled_from(pool + NEARLY[:4]) for pool in draw(st.lists(pools, min_size=1, max_size=4))
    ]
    rows = draw(st.lists(st.tuples(*cells), max_size=6))
    text = io.StringIO()
    writer = csv.writer(
        text,
        delimiter=draw(st.sampled_from(",;\t")),
        quoting=draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])),
        lineterminator=draw(st.sampled_from(["\n", "\r\n", "\r"])),
    )
    writer.writerows([[f"c{at}" for at in range(len(cells))], *rows])
    return text.getvalue().encode()


@st.composite
def mutated(draw):
    content = draw(st.sampled_from(SAMPLES) | tables())
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(content)))
        piece = draw(st.sampled_from(PIECES).map(str.encode) | st.binary(max_size=1))
        content = content[:at] + piece + content[at + draw(st.integers(0, 3)) :]
    return content


OPTIONS = st.sampled_from(
    [{}] * 6
    + [{"header": False}, {"decimal": ","}, {"decimal": "."}, {"separator": " "}]
    + [{"missing": ["a", "1"]}]
    + [{name: 0} for name in ("nominal", "numeric", "dates", "ignore")]
    + [
        {
            "like": pw.Dataset(
                [pw.Attribute("c0"), pw.Attribute("c1", "nominal", ("2", "1"))], [[], []]
            )
        }
    ]
)
SOUP = st.lists(st.sampled_from(PIECES), max_size=20).map(lambda pieces: "".join(pieces).encode())


@pytest.mark.parametrize(
    "contents",
    [tables(), mutated(), SOUP | st.binary(max_size=30)],
    ids=["tables", "mutated", "noise"],
)
@seeded
@given(data=st.data(), options=OPTIONS)
def test_any_bytes_give_the_same_data_or_refusal_on_both_paths(path, contents, data, options):
    path.write_bytes(data.draw(contents))
    # With a short sample, later rows can contradict what the first ones suggest.
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("pyweka_oner.io.csv.layout._FIRST_ROWS", data.draw(st.sampled_from([2, 200])))
        patch.setattr("pyweka_oner.io.csv.quotes._BLOCK_BYTES", 7)
        assert outcome(path, fast=True, **options) == outcome(path, fast=False, **options)


LABELS = st.lists(st.text("ab ,;'\"\\%\t\n", max_size=6).map("x{}y".format), min_size=1, max_size=5)


@pytest.mark.parametrize("fast", [False, True])
@settings(seeded, max_examples=100)
@given(labels=LABELS)
def test_labels_survive_wekas_quoting(path, fast, labels):
    path.write_bytes("".join(["label,n\n", *(f"{quote(label)},1\n" for label in labels)]).encode())
    with fastpaths.forced(fast):
        data = pw.read(path)
    assert data.attributes[0].label_values[data.values(0)].tolist() == labels


@pytest.mark.parametrize("fast", [False, True])
@settings(seeded, max_examples=100)
@given(labels=LABELS, quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
def test_labels_survive_standard_quoting(path, fast, labels, quoting):
    with path.open("w", newline="") as stream:
        csv.writer(stream, quoting=quoting).writerows([("label", "n"), *((x, 1) for x in labels)])
    with fastpaths.forced(fast):
        data = pw.read(path)
    assert data.attributes[0].label_values[data.values(0)].tolist() == labels


@pytest.mark.parametrize(
    "row", ["{},{}.5,c {}", '"{}","{}.5","c {}"', "{};{},5;c {}", "{},{}.5,'c {}'"]
)
@pytest.mark.parametrize("threads", [1, 2])
def test_arrow_reads_a_file_of_several_blocks(path, monkeypatch, row, threads):
    count = 120_000
    lines = [row.format(at if at < count - 1 else "x", at, at // 1000) for at in range(count)]
    lines[count // 2 : count // 2] = [";;", " ", ";"] if ";" in row else [",,", " \t", ",,,,"]
    path.write_text("\n".join(["id,size,kind".replace(",", ";" if ";" in row else ","), *lines]))
    monkeypatch.delattr(csv_cells, "_split")
    with pw.limit_threads(threads):
        data = pw.read(path, ignore="id")
    assert np.array_equal(data.values("size"), np.arange(count) + 0.5)
    assert data.target.labels == tuple(f"c {at}" for at in range(120))
    assert np.array_equal(data.target_values, np.arange(count) // 1000)


@pytest.mark.parametrize("shift", range(9))
def test_a_line_break_in_a_cell_survives_the_end_of_a_block(path, monkeypatch, shift):
    path.write_bytes(b"n,note\r\n%s,x\r\n" % (b"1" * (shift + 1)) + b'1,"\r\ny"\r\n' * 150_000)
    monkeypatch.delattr(csv_cells, "_split")
    assert pw.read(path).target.labels == ("x", "\r\ny")


def test_arrows_threads_get_no_python_object(path, monkeypatch):
    """One that they still held at exit would abort Python, about once in 150 runs."""
    read_csv, calls = arrow_csv.read_csv, []

    def spy(source, reading, parsing, converting):
        calls.append(source.size() <= pa.total_allocated_bytes() - before)
        assert not (reading.use_threads and parsing.invalid_row_handler)
        return read_csv(source, reading, parsing, converting)

    path.write_text("size,buy\n" + "1.5,yes\n" * 100_000 + " \n2,no\n")
    monkeypatch.setattr(arrow_csv, "read_csv", spy)
    gc.collect()
    before = pa.total_allocated_bytes()
    assert len(pw.read(path)) == 100_001
    assert calls == [True, True]


@pytest.mark.parametrize(("rows", "imported"), [(10, "[]"), (100_000, "['pyarrow']")])
def test_only_large_files_import_arrow_and_none_pandas(path, rows, imported):
    path.write_text("size,buy\n" + "1.5,yes\n,no\n" * rows + "1,5\" nail\n2,'90s\n")
    script = (
        "import sys, pyweka_oner as pw; pw.read(sys.argv[1]);"
        "print([name for name in ('pyarrow', 'pandas', 'numba') if name in sys.modules])"
    )
    printed = subprocess.check_output([sys.executable, "-c", script, path], text=True)
    assert printed.strip() == imported
