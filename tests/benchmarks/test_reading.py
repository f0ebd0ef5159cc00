"""Reading files beside a warm JVM."""

import gzip
import re

import numpy as np
import pytest

import pyweka_oner as pw


def as_csv(header, rows):
    return b",".join(re.findall(rb"@attribute (\S+)", header)) + b"\n" + rows


def with_dates(header, rows):
    moments = np.datetime64("2020-01-01T00:00:00") + np.arange(rows.count(b"\n")) * 61
    lines = zip(moments.astype("S19").tolist(), rows.splitlines(keepends=True), strict=True)
    header = header.replace(b"@attribute", b"@attribute moment date\n@attribute", 1)
    return header + b"".join(map(b",".join, lines))


def with_texts(header, rows):
    lines = enumerate(rows.splitlines(keepends=True))
    header = header.replace(b"@attribute", b"@attribute note string\n@attribute", 1)
    return header + b"".join(b"'note %d',%s" % pair for pair in lines)


STYLES = {
    "quoted.arff": lambda header, rows: header + re.sub(rb"v\d", rb"'\g<0>'", rows),
    "spaces.arff": lambda header, rows: header + rows.replace(b",", b" "),
    "dates.arff": with_dates,
    "strings.arff": with_texts,
    "arff.gz": lambda header, rows: gzip.compress(header + rows, 6),
    "csv": as_csv,
    "quoted.csv": lambda header, rows: as_csv(header, re.sub(rb"v\d", rb'"\g<0>"', rows)),
    "escaped.csv": lambda header, rows: as_csv(header, re.sub(rb"v(\d)", rb"'v\\'\1'", rows)),
}


def assert_same(data, instances):
    assert (len(data), len(data.attributes)) == (len(instances), instances.numAttributes())
    for index in np.linspace(0, len(data.attributes) - 1, 21).astype(int).tolist():
        values = data.values(index)
        ours = np.where(data.attributes[index].is_missing(values), np.nan, values)
        np.testing.assert_array_equal(ours, np.array(instances.attributeToDoubleArray(index)))


@pytest.mark.parametrize(
    ("case", "shape", "target"),
    [
        ("1M rows", ("mixed", 1_000_000), 5),
        ("half missing", ("half missing", 1_000_000), 3),
        ("100,000 labels", ("100000 labels", 1_000_000, 4), 3),
        ("10,000 columns", ("mixed", 1000, 10_000), 3),
        ("sparse, 50,000 columns", ("sparse", 20_000, 50_000), 3),
        ("sparse, 2,000 columns", ("sparse", 20_000, 2000), 3),
    ],
)
def test_read_shape(race, weka, arff_file, case, shape, target):
    path = arff_file(*shape)
    sides = lambda: pw.read(path), lambda: weka.load(path)
    assert_same(*race("Read ARFF", *sides, case=case, target=target))


@pytest.mark.parametrize("style", STYLES)
def test_read_style(race, weka, arff_file, tmp_path, style):
    header, mark, rows = arff_file("mixed", 100_000).read_bytes().partition(b"@data\n")
    path = tmp_path / f"data.{style}"
    path.write_bytes(STYLES[style](header + mark, rows))
    work = "Read CSV" if style.endswith("csv") else "Read ARFF"
    assert_same(*race(work, lambda: pw.read(path), lambda: weka.load(path), case=style, target=3))
    path.unlink()
