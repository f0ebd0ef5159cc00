"""Choosing a reader, the class and the columns."""

import gzip
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import pyweka_oner as pw

CSV = b"id,size,buy\n1,2.5,yes\n"
ARFF = b"""@relation my.shop
@attribute id numeric
@attribute size numeric
@attribute buy {yes}
@data
1,2.5,yes
"""
CONTENTS = {".csv": CSV, ".tsv": CSV.replace(b",", b"\t"), ".arff": ARFF}


def saved(folder, ending):
    content = CONTENTS[ending.lower().removesuffix(".gz")]
    path = folder / f"my.shop{ending}"
    path.write_bytes(gzip.compress(content) if ending.lower().endswith(".gz") else content)
    return path


@pytest.mark.parametrize("ending", [".csv", ".TSV", ".Arff", ".csv.gz", ".tsv.GZ", ".arff.gz"])
def test_the_extension_picks_the_reader(tmp_path, ending):
    data = pw.read(str(saved(tmp_path, ending)))
    assert (data.relation, data.target.name) == ("my.shop", "buy")
    assert data.values("size").tolist() == [2.5]


@pytest.mark.parametrize("ending", [".csv", ".arff"])
@pytest.mark.parametrize(
    ("options", "names", "target"),
    [
        ({"target": "id"}, ["id", "size", "buy"], "id"),
        ({"target": 1, "ignore": 0}, ["size", "buy"], "size"),
        ({"ignore": "buy"}, ["id", "size"], "size"),
        ({"ignore": ["id", -2]}, ["buy"], "buy"),
    ],
)
def test_target_and_ignore(tmp_path, ending, options, names, target):
    data = pw.read(saved(tmp_path, ending), **options)
    assert (list(data.positions), data.target.name) == (names, target)


@pytest.mark.parametrize("ending", [".csv", ".arff"])
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"target": "price"}, "no attribute 'price'; the data has 'id', 'size', 'buy'"),
        ({"ignore": 3}, "no attribute at that position"),
        ({"ignore": range(3)}, "leaves no columns"),
        ({"target": "buy", "ignore": "buy"}, "cannot drop the class"),
    ],
)
def test_wrong_columns_are_refused(tmp_path, ending, options, message):
    with pytest.raises(pw.DataError, match=f"my.shop.*{message}"):
        pw.read(saved(tmp_path, ending), **options)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("a.ods", {}, "cannot tell the format of a.ods"),
        ("irs", {}, "cannot tell the format of irs.*bundled"),
        ("iris.arff", {}, "cannot read iris.arff"),
        ("a.names", {}, "C4.5"),
        ("a.data", {}, "C4.5.*--separator"),
        ("a.xrff.gz", {"separator": ","}, "XRFF"),
        ("a.bsi", {}, "binary format"),
        ("a.json", {}, "JSON"),
        ("a.csv", {"sheet": "a"}, "--sheet"),
        ("absent.csv", {}, "cannot read absent.csv"),
        ("a.arff", {"separator": ";"}, r"separator= \(--separator\) does not apply"),
        ("a.arff", {"header": False}, "--no-header"),
        ("a.parquet", {"encoding": "cp1252"}, "--encoding"),
    ],
)
def test_wrong_names_and_options_are_refused(name, options, message):
    with pytest.raises(pw.DataError, match=message):
        pw.read(name, **options)


@pytest.mark.parametrize("ending", [".csv", ".arff"])
def test_kinds_and_markers_apply_to_every_format(tmp_path, ending):
    data = pw.read(saved(tmp_path, ending), nominal="id", missing=["2.5", "yes"])
    assert data.attributes[0].labels == ("1",)
    assert all(data.attributes[at].is_missing(data.values(at)).all() for at in (1, 2))


@pytest.mark.parametrize("ending", [".csv", ".arff", ".parquet"])
def test_dates_apply_to_every_format(tmp_path, ending):
    def saved(days, **options):
        frame, path = pd.DataFrame({"day": days, "y": "a"}), tmp_path / f"days{ending}"
        if ending == ".arff":
            pw.write_arff(pw.from_frame(frame), path)
        else:
            (frame.to_csv if ending == ".csv" else frame.to_parquet)(path, index=False)
        return pw.read(path, **options)

    def days_apart(data):
        return np.diff(data.values("day")).tolist()[0] / 86_400_000

    train = saved(["1.2.2024", "3.2.2024", "NA"], dates="day", date_format="d.M.yyyy")
    assert (days_apart(train), np.isnan(train.values("day")[2])) == (2, True)
    assert days_apart(saved(["2024-01-01", "2024-01-04"], dates=0, date_format="d.M.yyyy")) == 3
    assert days_apart(saved([20240131, 20240204], dates="day", date_format="yyyyMMdd")) == 4
    assert days_apart(saved(["1.2.2024", "1.7.2024"], like=train, date_format="M.d.yyyy")) == 5
    with pytest.raises(pw.DataError, match=r"days.*'soon'.* is not a date.*--date-format"):
        saved(["2024-01-01", "soon"], dates="day")
    with pytest.raises(pw.DataError, match="needs the columns in dates="):
        saved(["1.2.2024"], date_format="d.M.yyyy")


@pytest.mark.parametrize("ending", [".csv", ".arff", ".parquet"])
def test_a_test_file_need_not_have_the_columns_that_options_name(tmp_path, ending):
    train = pw.read(saved(tmp_path, ".csv"))
    pw.to_frame(train).to_parquet(parquet := tmp_path / "shop.parquet")
    path = parquet if ending == ".parquet" else saved(tmp_path, ending)
    test = pw.read(path, like=train, ignore=["id", "note"], nominal="zip")
    assert list(test.positions) == ["size", "buy"]


@pytest.mark.parametrize("ending", [".csv", ".arff"])
def test_an_ignored_column_is_given_no_kind(tmp_path, ending):
    data = pw.read(saved(tmp_path, ending), ignore="buy", numeric="buy")
    assert list(data.positions) == ["id", "size"]


def test_arff_needs_no_rules_for_text():
    code = "import sys, pyweka_oner as pw; pw.OneR().fit('iris'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"pyweka_oner.core.kinds", "pyweka_oner.core.numerals"}.isdisjoint(modules)


def test_a_bare_name_is_bundled_data_unless_a_file_has_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert (len(pw.read("iris")), len(pw.read("weather.nominal"))) == (150, 14)
    with pytest.raises(pw.DataError, match="cannot tell the format"):
        pw.read("./iris")
    (tmp_path / "iris").write_bytes(CSV)
    assert len(pw.read("iris", separator=",")) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="has no /dev/stdin")
@pytest.mark.parametrize(
    ("arguments", "content"),
    [(["-"], ARFF), (["/dev/stdin"], ARFF), (["-", "--separator", ","], CSV)],
)
def test_standard_input(arguments, content):
    command = [sys.executable, "-m", "pyweka_oner", "ZeroR", "-no-cv", "-c", "2", "-t", *arguments]
    assert b"predicts class value: 2.5" in subprocess.check_output(command, input=content)


def test_columns_may_be_given_by_an_iterator(tmp_path):
    (path := tmp_path / "shop.csv").write_bytes(b"id,rent,buy\n1,$7,yes\n")
    data = pw.read(path, nominal=iter(["id"]), numeric=iter(["rent"]))
    assert [item.kind for item in data.attributes] == ["nominal", "numeric", "nominal"]
