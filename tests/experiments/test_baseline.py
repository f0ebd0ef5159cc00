import datetime as dt
import json
import shlex
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import pyweka_oner as pw
from pyweka_oner.cli import main

DAYS = [dt.datetime(2024, 1, 1, 9, 30) + dt.timedelta(days=n * 7 % 40) for n in range(40)]
LATE = [int(day > dt.datetime(2024, 1, 21)) for day in DAYS]
NOISE = ["u", "v", "v", "u", "w"] * 8


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(columns, **settings):
    pd.DataFrame(columns).to_csv("my data.csv", index=False, **settings)
    return "my data.csv"


def in_format(columns, form):
    frames = {"pandas": pd.DataFrame, "polars": pl.DataFrame, "arrow": pa.table}
    if form in frames:
        return frames[form](columns)
    frame, path = pd.DataFrame(columns), f"table.{form}"
    if form == "arff":
        pw.write_arff(pw.from_frame(frame), path)
    else:
        (frame.to_excel if form == "xlsx" else frame.to_parquet)(path, index=False)
    return path


def check_command(found, capsys):
    """The closing command gives the same model and the same cross-validation."""
    assert str(found).endswith(f"\n{found.command}\n")
    assert main([*shlex.split(found.command)[1:], "--json"]) == 0
    report, result = json.loads(capsys.readouterr().out), found.one_r or found.zero_r
    assert report["model"]["text"] == str(found.model)
    assert report["cross_validation"]["mean_absolute_error"] == result.mean_absolute_error


@pytest.mark.parametrize(
    "pattern",
    [
        "%Y-%m-%d",
        "%Y-%m-%dT%H:%M:%S",
        "%d.%m.%Y",
        "%m/%d/%Y %I:%M %p",
        "%d-%b-%y",
        "%Y/%m/%d %H:%M",
    ],
)
def test_a_messy_table(pattern, capsys):
    table = {
        "2024": range(40),
        "last, first": [f"person {n}" for n in range(40)],
        "left": LATE,
        "CustomerID": [n * 37 % 101 for n in range(40)],
        "paid": [n * 37 % 101 for n in range(40)],
        "joined": ["NA", *(day.strftime(pattern) for day in DAYS[1:])],
        "note": NOISE,
    }
    path = saved(table, sep=";", encoding="utf-16")
    found = pw.baseline(path, "left", ignore=-1, encoding="utf-16", missing="-999")
    assert [(a.name, a.kind) for a in found.data.attributes] == [
        ("left", "nominal"),
        ("paid", "numeric"),
        ("joined", "date"),
    ]
    assert "Left out as identifiers: '2024', 'last, first', 'CustomerID'." in found.notes
    assert found.rule.branches[0].condition.startswith("< 2024-01-2")
    assert found.rule.errors == 0
    check_command(found, capsys)


def test_dates_that_read_two_ways_are_not_guessed(capsys):
    unclear = [f"{n % 12 + 1}/{n % 5 + 1}/2024" for n in range(40)]
    found = pw.baseline(saved({"when": unclear, "x": NOISE, "y": LATE}))
    assert "Left out as dates that need --date and --date-format: 'when'." in found.notes
    check_command(found, capsys)
    clear = [day.strftime("%m/%d/%Y") for day in DAYS]
    found = pw.baseline(saved({"when": unclear, "then": clear, "y": LATE}))
    assert "Read as dates (MM/dd/yyyy): 'when', 'then'." in found.notes
    check_command(found, capsys)


@pytest.mark.parametrize("pattern", ["%Y-%m-%d", "%d.%m.%Y %H:%M"])
@pytest.mark.parametrize("form", ["parquet", "xlsx", "arff", "pandas", "polars", "arrow"])
def test_text_dates_are_read_in_every_format(form, pattern, capsys):
    table = {
        "joined": [day.strftime(pattern) for day in DAYS],
        "unclear": [f"{n % 2 + 1}/{n % 3 + 1}/2024" for n in range(40)],
        "left": [("no", "yes")[late] for late in LATE],
    }
    source = in_format(table, form)
    found, of_csv = pw.baseline(source), pw.baseline(saved(table))
    assert [(a.name, a.kind) for a in found.data.attributes] == [
        ("joined", "date"),
        ("left", "nominal"),
    ]
    assert (found.notes, found.merits) == (of_csv.notes, of_csv.merits)
    assert (str(found.model), str(found.one_r)) == (str(of_csv.model), str(of_csv.one_r))
    if isinstance(source, str):
        check_command(found, capsys)


@pytest.mark.parametrize("form", ["parquet", "xlsx", "arrow", "arff"])
def test_a_rule_on_text_dates_predicts_its_own_table(form):
    source = in_format({"joined": [day.strftime("%Y-%m-%d") for day in DAYS], "y": LATE}, form)
    assert list(map(int, pw.baseline(source).model.predict(source))) == LATE


def test_declared_kinds_in_arff(capsys):
    header = "@relation r\n@attribute name string\n@attribute x string\n@attribute y real\n@data\n"
    Path("a.arff").write_text(header + "".join(f"n{n},{'uv'[y]},{y}\n" for n, y in enumerate(LATE)))
    found = pw.baseline("a.arff")
    assert (found.command, found.one_r.accuracy) == (
        "pyweka-oner OneR -t a.arff --ignore name --nominal y,x",
        1,
    )
    check_command(found, capsys)
    assert pw.baseline("a.arff", numeric="y").one_r is None


@pytest.mark.parametrize(
    "table",
    [
        {"x": NOISE, "price": [n * 1000 for n in range(40)]},
        {"id": range(40), "y": ["a", "b"] * 20},
    ],
)
def test_without_a_rule_zeror_is_the_baseline(table, capsys):
    found = pw.baseline(saved(table))
    assert (found.one_r, found.model.learner.name) == (None, "ZeroR")
    check_command(found, capsys)


def test_fewer_rows_than_folds(capsys):
    check_command(pw.baseline(saved({"x": list("uuvvu"), "y": list("aabba")})), capsys)


def test_the_figure_to_beat_is_never_below_a_constant_guess():
    found = pw.baseline({"y": ["a", "b"] * 6})
    assert found.zero_r.accuracy < 0.5
    assert "must beat 50.0%, the share of the commonest class." in str(found)


def test_a_class_that_may_mean_unknown_is_pointed_out():
    path = saved({"x": NOISE, "y": ["a", "b", "b", "a", None] * 8}, na_rep="NA")
    assert "Kept 'NA' as a class" in str(pw.baseline(path))
    assert pw.baseline(path, missing="NA").notes == ()


def test_a_frame_and_columns_to_keep():
    frame = pd.DataFrame({"id": range(40), "day": [str(day) for day in DAYS], "y": LATE})
    found = pw.baseline(frame)
    assert (list(found.merits), found.command) == (["day"], None)
    assert found.model.predict(frame).tolist() == LATE
    assert list(pw.baseline(frame, keep="id").merits) == ["day", "id"]


def test_a_class_that_names_its_rows_is_refused():
    with pytest.raises(pw.DataError, match=r"'name' has 40 labels for 40 rows.*-c"):
        pw.baseline({"x": NOISE, "name": [f"n{n}" for n in range(40)]})


@pytest.mark.parametrize(
    ("name", "verdict"),
    [
        ("diabetes", "is significant"),
        ("labor", "is not significant"),
        ("credit-g", "gains nothing"),
    ],
)
def test_figures_are_those_of_the_experimenter_and_the_ranker(name, verdict):
    found, data = pw.baseline(name), pw.load_dataset(name)
    cell = pw.experiment({name: data}, runs=1)[name, "ZeroR"]
    assert found.p_value == pytest.approx(cell.p_value, rel=1e-9)
    assert found.merits == pw.rank_attributes(data).merits
    assert verdict in str(found)
    assert len(str(found).splitlines()) <= 40


def test_in_a_notebook_names_stay_text():
    found = pw.baseline({"<x>": NOISE, "<y>": LATE})
    root = ElementTree.fromstring(found._repr_html_())
    assert len(list(root.iter("table"))) == 3
    assert {"The rule on <x>", "Predicting '<y>' in 40 rows of data."} <= set(root.itertext())
