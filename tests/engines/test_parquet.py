import datetime
from pathlib import Path

import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import pyweka_oner as pw
from pyweka_oner.engines import scan_parquet
from pyweka_oner.engines.frames import LazyTable
from tests.engines.contract import ODD_NAMES, VALUES, assert_same_model, table_of


def same_both_ways(path, **options):
    data = pw.read(path, **options)
    learner = pw.OneR(min_bucket_size=2)
    with scan_parquet(path, **options) as frame:
        model = learner.fit(frame)
        assert_same_model(model, learner.fit(data))
        assert str(pw.evaluate(model, frame)) == str(pw.evaluate(model, data))
    return model


@pytest.mark.parametrize("kind", VALUES)
def test_streamed_and_read_agree(kind, tmp_path):
    path = tmp_path / "it's [a] file.parquet"
    pq.write_table(table_of(VALUES[kind]), path, row_group_size=40)
    same_both_ways(path)


def test_pandas_file_loses_its_index_and_sorts_its_labels(tmp_path):
    classes = pd.Categorical(["yes", "no"], ["yes", "unused", "no"])
    frame = pd.DataFrame({"x": [1, 1], "empty": None, "class": classes}, index=[7, 3])
    frame.to_parquet(tmp_path / "t.parquet", index=True)
    model = same_both_ways(tmp_path / "t.parquet")
    assert (model.target.labels, list(model.scores)) == (("no", "yes"), ["x"])


def test_a_float32_matches_its_label_in_either_spelling(tmp_path):
    table = pa.table({"x": pa.array([0.1, 0.2], pa.float32()), "y": ["p", "q"]})
    pq.write_table(table, tmp_path / "t.parquet")
    for training in (table, table.set_column(0, "x", table["x"].cast(pa.float64()))):
        model = pw.OneR().fit(pw.from_frame(training, nominal="x"))
        assert pw.evaluate(model, pw.read(tmp_path / "t.parquet", like=model)).correct == 2
        for new in (table, pw.read(tmp_path / "t.parquet", nominal="x"), {"x": ["0.1", "0.2"]}):
            assert model.predict(new).tolist() == ["p", "q"]
        with scan_parquet(tmp_path / "t.parquet") as frame:
            assert pw.evaluate(model, frame).correct == 2


def test_polars_file(tmp_path):
    types = {"x": pl.Categorical, "class": pl.Enum(["yes", "no", "maybe"])}
    pl.DataFrame(table_of(VALUES["text"])).cast(types).write_parquet(tmp_path / "t.parquet")
    same_both_ways(tmp_path / "t.parquet")


def test_partitioned_folder(tmp_path):
    table = table_of(VALUES["double"], classes=["yes", "no way/ever", "2020-01-01"])
    table = table.append_column("kind", table["class"])
    table = table.append_column("year", pa.array([2023, 2024, 2025] * 50))
    folder = tmp_path / "run=1" / "t.parquet"
    pq.write_to_dataset(table, folder, partition_cols=["year", "kind"])
    (folder / "_SUCCESS").touch()
    model = same_both_ways(folder)
    assert (list(model.scores), model.target.name) == (["year", "kind", "x"], "class")
    assert model.attribute.labels == ("2020-01-01", "no way/ever", "yes")


@pytest.mark.parametrize("keys", [["b", "a", "01"], [7, -1, None], [None] * 3])
@pytest.mark.parametrize("writer", ["polars", "pandas"])
def test_folder_key_is_not_the_class(writer, keys, tmp_path):
    frame = pl.DataFrame({"x": [1.5, 2.5, 3.5], "c": keys, "y": list("pqq")})
    frame = frame.cast({"c": pl.String}) if not any(keys) else frame
    folder = tmp_path / "t.parquet"
    if writer == "polars":
        frame.write_parquet(folder, partition_by="c")
    else:
        frame.to_pandas(use_pyarrow_extension_array=True).to_parquet(folder, partition_cols=["c"])
    assert same_both_ways(folder).target.name == "y"
    with scan_parquet(folder) as streamed:
        assert streamed.order("x").select("c").fetchall() == [(key,) for key in keys]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (pa.array([1, 2**24 + 1]), pa.array([1.25, 1.5], pa.float32())),
        (pa.array([1, 2], pa.int8()), pa.array([1.25, 300.0])),
        (pa.nulls(2), pa.array(["a", "b"])),
        (pa.nulls(2), pa.array([True, False])),
        (pa.array(["a", "b"]).dictionary_encode(), pa.array(["c", "a"], pa.large_string())),
        (pa.array([1, 2], pa.timestamp("ms")), pa.array([3000, 4000], pa.timestamp("us"))),
        (None, pa.array([1.5, 2.5])),
    ],
)
def test_files_with_different_schemas(first, second, tmp_path):
    folder = tmp_path / "t.parquet"
    folder.mkdir()
    for number, x in enumerate((first, second)):
        columns = {"y": ["p", "q"]} if x is None else {"x": x, "y": ["p", "q"]}
        pq.write_table(pa.table(columns), folder / f"{number}.parquet")
    cells = ([None] * 2 if first is None else first.to_pylist()) + second.to_pylist()
    assert same_both_ways(folder).target.name == "y"
    assert [None if pd.isna(x) else x for x in pw.to_frame(pw.read(folder))["x"]] == cells
    with scan_parquet(folder) as frame:
        assert frame.fetchall() == list(zip(cells, "pqpq", strict=True))


def test_files_with_conflicting_types(tmp_path):
    (folder := tmp_path / "t.parquet").mkdir()
    for number, x in enumerate((1, "a")):
        pq.write_table(pa.table({"x": [x]}), folder / f"{number}.parquet")
    with pytest.raises(pw.DataError, match="Field x has incompatible types"):
        pw.read(folder)


def test_ignore(tmp_path):
    table = table_of(VALUES["text"])
    path = tmp_path / "t.parquet"
    pq.write_table(pa.table([table["x"]] * 6 + [table["class"]], ODD_NAMES), path)
    assert list(same_both_ways(path, ignore=[0, "*"]).scores) == [ODD_NAMES[1], *ODD_NAMES[3:6]]
    pq.write_table(table.add_column(0, "lists", pa.array([[1]] * len(table))), path)
    assert pw.read(path, ignore=["lists"]).target.name == "class"


def test_engine_is_private_and_cleans_up(tmp_path):
    pq.write_table(table_of(VALUES["text"]), tmp_path / "t.parquet")
    names = ("temp_directory", "threads", "autoinstall_known_extensions")
    with pw.limit_threads(1), scan_parquet(tmp_path) as frame:
        spill, *others = frame.project(
            ", ".join(f"current_setting('{n}')" for n in names)
        ).fetchall()[0]
        assert Path(spill).is_dir()
    assert others == [1, False]
    assert not Path(spill).exists()


@pytest.mark.parametrize("damage", ["absent", "empty folder", "text", "cut short", "bad pages"])
def test_bad_files(damage, tmp_path):
    path = tmp_path / "t.parquet"
    pq.write_table(table_of(VALUES["text"]), path)
    good = path.read_bytes()
    path.unlink()
    contents = {
        "text": b"a,b\n",
        "cut short": good[:-9],
        "bad pages": good[:4] + bytes(99) + good[103:],
    }
    if damage in contents:
        path.write_bytes(contents[damage])
    elif damage == "empty folder":
        path.mkdir()
    with pytest.raises(pw.DataError, match=r"cannot read .*t\.parquet"):
        pw.read(path)
    with (
        pytest.raises(pw.DataError, match=r"cannot read .*t\.parquet"),
        scan_parquet(path) as frame,
    ):
        pw.OneR().fit(frame)


def test_int96_times_after_2262(tmp_path):
    times = [datetime.datetime(2020, 1, 1), datetime.datetime(9999, 12, 31)]
    path = tmp_path / "t.parquet"
    table = pa.table({"x": times, "y": ["p", "q"]})
    pq.write_table(table, path, use_deprecated_int96_timestamps=True, store_schema=False)
    same_both_ways(path)
    assert pw.to_frame(pw.read(path), "pyarrow")["x"].to_pylist() == times


@pytest.mark.parametrize(("key", "folder"), [("k", "k"), ("a b", "a b"), ("a b", "a%20b")])
def test_keys_come_only_from_inside_the_folder(key, folder, tmp_path):
    path = tmp_path / f"{folder}=z" / "t.parquet"
    for value, label in ("up", "vq"):
        (path / f"{folder}={value}").mkdir(parents=True)
        table = pa.table({"file_index": [7], "y": [label]})
        pq.write_table(table, path / f"{folder}={value}" / "0.parquet")
    attribute = same_both_ways(path).attribute
    assert (attribute.name, attribute.labels) == (key, ("u", "v"))


@pytest.mark.parametrize("unit", ["s", "ns"])
def test_durations_are_refused_both_ways(unit, tmp_path):
    path = tmp_path / "t.parquet"
    pq.write_table(pa.table({"x": pa.array([1, 2], pa.duration(unit)), "y": ["p", "q"]}), path)
    with pytest.raises(pw.DataError, match="'x' holds durations"):
        pw.read(path)
    with pytest.raises(pw.DataError, match=r"'x' holds .*INTERVAL"), scan_parquet(path) as frame:
        pw.OneR().fit(frame)


def test_prediction_reads_only_the_needed_column(tmp_path):
    path = tmp_path / "t.parquet"
    pq.write_table(pa.table({"lists": [[1], [2]], "x": ["b", "a"]}), path)
    assert pw.OneR().fit({"x": ["a", "b"], "y": ["p", "q"]}).predict(path).tolist() == ["q", "p"]
    assert pw.ZeroR().fit({"y": ["p", "q"]}).predict(path).tolist() == ["p", "p"]


@pytest.mark.parametrize("rows", [150, 300])
def test_a_file_replaced_during_a_fit_is_refused(rows, tmp_path, monkeypatch):
    path, other = tmp_path / "t.parquet", tmp_path / "other.parquet"
    pq.write_table(table_of(VALUES["float32"]), path)
    pq.write_table(table_of(VALUES["float32"], seed=1, rows=rows), other)
    counts = LazyTable.counts

    def replace_then_count(*arguments, **options):
        other.replace(path)
        return counts(*arguments, **options)

    monkeypatch.setattr(LazyTable, "counts", replace_then_count)
    with pytest.raises(pw.DataError, match="changed"), scan_parquet(path) as frame:
        pw.OneR().fit(frame)


def test_zoned_times_in_nanoseconds_as_pandas_writes_them(tmp_path):
    times = pd.date_range("2020-03-28 00:00:00.000000005", periods=6, freq="9h", tz="Europe/Paris")
    pd.DataFrame({"x": times, "y": list("pppqqq")}).to_parquet(path := tmp_path / "t.parquet")
    model = same_both_ways(path)
    with scan_parquet(path) as frame:
        for scored in model.predict(frame)["prediction"], frame.project(model.to_sql()):
            assert [label for (label,) in scored.fetchall()] == list("pppqqq")
