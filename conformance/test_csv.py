"""Our CSV reader against Weka's CSVLoader, on files that Weka reads correctly."""

import random
from pathlib import Path

import numpy as np
import pytest

import pyweka_oner as pw
from pyweka_oner import fastpaths

jpype = pytest.importorskip("jpype")
pytestmark = pytest.mark.usefixtures("weka")

BUNDLED = sorted((Path(__file__).parents[1] / "datasets").glob("*.arff"))
NUMBERS = ["{:.0f}", "{:.3f}", "{!r}", "{:+.2E}", " {:.1f} ", '"{:.2f}"']
LABELS = ["red", "Red", " blue", "dark green", "NA", "50%", "#1", "C:\\data", "é", "東京", "a;b"]
LABELS += ["'one, two'", r"'it\'s'", r"'a\tb\\c'", '"three, four"', r'"5\" nail"', "TRUE"]


def converter(name):
    return jpype.JClass(f"weka.core.converters.{name}")()


def java_file(path):
    return jpype.JClass("java.io.File")(str(path))


def saved_by_weka(arff, folder):
    loader, saver = converter("ArffLoader"), converter("CSVSaver")
    loader.setSource(java_file(arff))
    path = folder / f"{arff.stem}.csv"
    saver.setInstances(loader.getDataSet())
    saver.setFile(java_file(path))
    saver.writeBatch()
    return path


def assert_read_as_by_weka(path, flags=(), **options):
    loader = converter("CSVLoader")
    loader.setOptions(list(flags))
    loader.setSource(java_file(path))
    expected = loader.getDataSet()
    for fast in (False, True):
        with fastpaths.forced(fast):
            data = pw.read(path, **options)
        assert data.relation == str(expected.relationName())
        assert len(data.attributes) == expected.numAttributes()
        for index, ours in enumerate(data.attributes):
            theirs = expected.attribute(index)
            values = np.array(expected.attributeToDoubleArray(index))
            labels = tuple(str(theirs.value(code)) for code in range(theirs.numValues()))
            kind = str(theirs.typeToString(theirs.type()))
            if kind == "string" and np.isnan(values).all():  # Weka's OneR would refuse it.
                kind, labels = "numeric", ()
            assert (ours.name, ours.kind, ours.labels) == (str(theirs.name()), kind, labels)
            column = data.values(index)
            np.testing.assert_array_equal(np.where(ours.is_missing(column), np.nan, column), values)


def clean_rows(seed):
    draw = random.Random(seed)
    height = draw.choice([3, 20, 150])
    columns = []
    for position in range(draw.randint(2, 6)):
        if draw.random() < 0.5:
            spelling, scale = draw.choice(NUMBERS), 10 ** draw.randint(-2, 6)
            cells = [spelling.format(draw.gauss(0, scale)) for _ in range(height)]
        else:
            cells = draw.choices(draw.sample(LABELS, 4), k=height)
        gaps = ["?", "", " "] if position else ["?"]
        cells[1:] = [draw.choice(gaps) if draw.random() < 0.1 else cell for cell in cells[1:]]
        columns.append([draw.choice(["c{}", " c {}", "'c, {}'", '"c{}"']).format(position), *cells])
    return list(zip(*columns, strict=True))


@pytest.mark.parametrize("arff", BUNDLED, ids=lambda path: path.stem)
def test_bundled_data_saved_by_weka(arff, tmp_path):
    assert_read_as_by_weka(saved_by_weka(arff, tmp_path))


@pytest.mark.parametrize("seed", range(150))
def test_clean_files(seed, tmp_path):
    path, line_end = tmp_path / "clean.csv", "\r\n" if seed % 2 else "\n"
    path.write_bytes("".join(",".join(row) + line_end for row in clean_rows(seed)).encode())
    assert_read_as_by_weka(path)


@pytest.mark.parametrize(
    ("content", "flags", "options"),
    [
        ("1,x\n2,y\n", ["-H"], {"header": False}),
        ("a,b\n2,x\n1.0,y\n1,y\n", ["-N", "1"], {"nominal": 0}),
        ("a,b\nnone,x\n2,none\n3,y\n", ["-M", "none"], {"missing": "none"}),
        ("a,b\n-999,x\n2.5,y\n", ["-M", "-999"], {"missing": "-999"}),
        ('a,b\n"1,10",1.5\n"1,1",2\n3,4\n', [], {}),
        ("a,b\n-,-\n+,INF\nTotal,MED\n#7 C,\n", [], {}),
        ("a,b\nNone,K\n1,1\n2,2\nNone,K\n", [], {}),
        ("a;b\n1.5;x\n2;y\n", ["-F", ";"], {}),
        ("a,b\n2020-01-02T03:04:05,x\n?,y\n", ["-D", "1"], {"dates": "a"}),
        (
            "a,b\n2/1/2020,x\n",
            ["-D", "1", "-format", "d/M/y"],
            {"dates": 0, "date_format": "d/M/y"},
        ),
        ("a,b\nNaN,NaN\nInfinity,NaN\n007,NaN\n", [], {}),
        ('a\n1\n\n?\n \n""\n2\n', [], {}),
    ],
)
def test_options_and_corners(content, flags, options, tmp_path):
    path = tmp_path / "my.data.csv"
    path.write_text(content)
    assert_read_as_by_weka(path, flags, **options)
