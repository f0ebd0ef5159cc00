import json

import numpy as np
import pandas as pd
import polars as pl
import pytest

import pyweka_oner as pw


@pytest.fixture
def jobs(tmp_path):
    path = tmp_path / "jobs.csv"
    path.write_text("job,default\n" + "fixed,no\n" * 5 + "NA,yes\n" * 4)
    return path


def test_na_in_a_file_is_the_gap_in_its_frame(jobs):
    frame = pd.read_csv(jobs)
    for trained in (jobs, frame):
        model = pw.OneR().fit(trained)
        for tested in (jobs, frame, pw.read(jobs), pw.from_frame(frame)):
            assert model.predict(tested).tolist() == ["no"] * 5 + ["yes"] * 4
            assert pw.evaluate(model, tested).correct == 9


def test_na_and_a_gap_stay_apart_if_training_had_both_or_declared_the_label():
    both = pw.OneR().fit({"x": ["a", "NA", None], "y": list("pqr")})
    assert both.predict({"x": ["NA", None]}).tolist() == ["q", "r"]
    declared = pw.OneR().fit({"x": pd.Categorical(["a", "NA"]), "y": list("pq")})
    assert declared.predict({"x": ["NA", None]}).tolist() == ["q", "p"]


def test_a_row_without_a_class_is_not_of_the_class_none():
    model = pw.OneR().fit({"x": ["a", "b"], "y": ["None", "Some"]})
    result = pw.evaluate(model, {"x": ["a", "b"], "y": [None, "Some"]})
    assert (result.total, result.unlabelled) == (1, 1)


def test_labels_must_list_a_class_that_looks_like_a_marker():
    with pytest.raises(pw.DataError, match="also holds 'None'"):
        pw.ZeroR().fit({"y": ["a", "b", "None"]}, labels=["a", "b"])


def test_a_model_reads_local_times_in_the_zone_of_its_training(tmp_path, monkeypatch):
    times = np.datetime64("2024-06-01T00") + np.arange(24)
    frame = pd.DataFrame({"x": times, "y": np.repeat(["night", "day", "night"], 8)})
    arff, csv, saved = tmp_path / "t.arff", tmp_path / "t.csv", tmp_path / "model.json"
    frame.to_csv(csv, index=False)
    monkeypatch.setenv("TZ", "America/Los_Angeles")
    pw.write_arff(pw.from_frame(frame), arff)
    pw.save_model(pw.OneR().fit(frame), saved)
    assert json.loads(saved.read_bytes())["zone"] == "America/Los_Angeles"

    monkeypatch.setenv("TZ", "UTC")
    model = pw.load_model(saved)
    zoned = frame.assign(x=frame["x"].dt.tz_localize("America/Los_Angeles"))
    for data in (frame, pw.from_frame(frame), arff, pw.read(arff), csv, zoned):
        assert pw.evaluate(model, data).correct == 24


@pytest.mark.parametrize(
    ("pattern", "spelling"),
    [("dd.MM.yyyy HH:mm", "%d.%m.%Y %H:%M"), ("yyyy-dd-MM HH:mm", "%Y-%d-%m %H:%M")],
)
def test_text_in_a_frame_is_read_in_the_date_format_of_training(
    pattern, spelling, tmp_path, monkeypatch
):
    times = pd.date_range("2024-06-01", periods=24, freq="h")
    frame = pd.DataFrame({"x": times.strftime(spelling), "y": np.repeat(list("aba"), 8)})
    frame.to_csv(tmp_path / "t.csv", index=False)
    monkeypatch.setenv("TZ", "America/Los_Angeles")
    model = pw.OneR().fit(pw.read(tmp_path / "t.csv", dates="x", date_format=pattern))
    monkeypatch.setenv("TZ", "UTC")
    assert model.predict(frame).tolist() == frame["y"].tolist()
    assert model.predict({"x": ["2024-06-01T12:00"]}).tolist() == ["b"]


def test_json_holds_only_the_labels_that_the_rule_needs(tmp_path):
    frame = {"age": [20, 60], "email": ["ann@example.org", "bo@example.org"], "buy": ["no", "yes"]}
    pw.save_model(pw.OneR(min_bucket_size=1).fit(frame), tmp_path / "model.json")
    assert b"example.org" not in (tmp_path / "model.json").read_bytes()
    assert pw.load_model(tmp_path / "model.json").predict([[70, "new"]]).tolist() == ["yes"]


@pytest.mark.filterwarnings("ignore:.*taken as the labels")
@pytest.mark.parametrize("values", [("1,5", "2,5", "3,5"), ("a", "b", "c")])
def test_a_class_written_with_decimal_commas_matches_its_labels(values, tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("x;y\n{};0,0\n{};1,0\n{};.\n".format(*values))
    result = pw.evaluate(pw.OneR(min_bucket_size=1).fit(path), path)
    assert (result.correct, result.total, result.unlabelled) == (2, 2, 1)


def test_markers_are_not_applied_again_to_filtered_numbers():
    train = pw.from_frame({"x": [5, 9, 0], "y": ["low", "high", "gap"]}, missing=0)
    scaled = pw.filters.Normalize().fit(train)
    model = pw.OneR(min_bucket_size=1).fit(scaled.apply(train))
    new = scaled.apply({"x": [0, 5, 9], "y": [None] * 3})
    assert model.predict(new).tolist() == ["gap", "low", "high"]


def test_gaps_that_pandas_may_have_made_of_a_declared_label_are_refused(jobs):
    model = pw.OneR().fit(pw.read(jobs, nominal="job"))
    with pytest.raises(pw.DataError, match=r"may be its label 'NA'.*keep_default_na"):
        model.predict(pd.read_csv(jobs))
    assert pw.evaluate(model, pd.read_csv(jobs, keep_default_na=False)).correct == 9
    assert model.predict(pd.read_csv(jobs, dtype="category")).tolist() == ["no"] * 9


def test_rows_of_empty_cells_get_predictions_from_every_frame():
    model = pw.OneR(min_bucket_size=1).fit({"x": [1, 9, None], "y": ["low", "high", "gap"]})
    rows = {"x": [None, 9, None], "y": [None] * 3}
    for frame in (rows, pd.DataFrame(rows), pl.DataFrame(rows), pw.from_frame(rows)):
        assert model.predict(frame).tolist() == ["gap", "high", "gap"]
