import subprocess
import sys

import duckdb
import narwhals as nw
import numpy as np
import polars as pl
import pyarrow as pa
import pytest

import pyweka_oner as pw
from pyweka_oner.engines import backends, frames
from tests.engines.contract import (
    STORED_LABELS,
    VALUES,
    Contract,
    assert_same_model,
    in_memory,
    table_of,
)


@pytest.fixture
def connection():
    with duckdb.connect() as connection:
        yield connection


class TestDuckDB(Contract):
    @pytest.fixture
    def lazy(self, connection):
        return connection.from_arrow

    def collect(self, frame):
        return frame.to_arrow_table()


class TestDuckDBWithoutGrouping(TestDuckDB):
    test_many_cuts = None

    @pytest.fixture(autouse=True)
    def _never_group(self, monkeypatch):
        monkeypatch.setattr(backends, "_MOST_GROUPS", 0)


class TestPolars(Contract):
    @pytest.fixture
    def lazy(self):
        return lambda table: pl.LazyFrame(table)

    def collect(self, frame):
        return frame.collect().to_arrow()


@pytest.mark.parametrize("seed", range(60))
def test_batch_boundaries_never_change_the_rule(seed, connection, monkeypatch):
    generator = np.random.default_rng(seed)
    distinct, class_count, bucket, batch = generator.integers([1, 2, 1, 1], [60, 5, 9, 12]).tolist()
    monkeypatch.setattr(frames, "BATCH_ROWS", batch)
    if seed % 2:  # As for a column with too many values to group.
        monkeypatch.setattr(backends, "_MOST_GROUPS", 0)
    table = table_of(pa.array(np.arange(distinct) / 3), seed, classes=list("abcd"[:class_count]))
    table = table.set_column(1, "class", table["class"].take(generator.permutation(len(table))))
    learner, labels = pw.OneR(min_bucket_size=bucket), list("dcba")
    found = learner.fit(connection.from_arrow(table), labels=labels)
    assert_same_model(found, learner.fit(table, labels=labels))


def test_enums_keep_their_order_and_categoricals_are_sorted(connection):
    frame = pl.LazyFrame({"x": [1, 1], "class": ["yes", "no"]})
    order = ("yes", "unused", "no")
    relation = connection.sql(f"SELECT 1 x, unnest(['no', 'yes'])::ENUM{order} AS class")
    for declared in (frame.cast({"class": pl.Enum(order)}), relation, nw.from_native(relation)):
        model = pw.OneR().fit(declared)
        assert (model.target.labels, model.branches[0].label) == (order, "yes")
    assert pw.OneR().fit(frame.cast({"class": pl.Categorical})).target.labels == ("no", "yes")


def test_collation_does_not_merge_labels(connection):
    connection.execute("CREATE TABLE t (x VARCHAR COLLATE NOCASE, y VARCHAR)")
    connection.execute("INSERT INTO t VALUES ('a', 'p'), ('A', 'q'), ('b', 'q')")
    model = pw.OneR().fit(connection.table("t"))
    assert model.correct == 3
    assert model.predict(connection.table("t")).filter("y = prediction").shape[0] == 3


@pytest.mark.parametrize("kind", sorted(VALUES.keys() - {"decimal"}))
def test_to_sql(kind, connection):
    table = table_of(VALUES[kind], classes=["it's", "\\", "; DROP TABLE t"])
    model = pw.OneR(min_bucket_size=1).fit(table)
    predicted = connection.from_arrow(table).project(model.to_sql()).fetchall()
    assert [label for (label,) in predicted] == model.predict(table).tolist()


@pytest.mark.parametrize(("labels", "values"), STORED_LABELS)
def test_to_sql_on_any_type_of_column(labels, values, connection):
    sql = pw.OneR().fit({"x": labels, "y": ["first", "second"]}).to_sql()
    for value in values:
        assert connection.sql(f"SELECT {value} AS x").project(sql).fetchall() == [("second",)]


@pytest.mark.parametrize(("labels", "second"), [(["no", "yes"], "true"), (["1", "2"], "2.0")])
@pytest.mark.filterwarnings("ignore:.*which training did not see")
def test_to_sql_matches_text_as_predict_does(labels, second, connection):
    model = pw.OneR().fit({"x": labels, "y": ["first", "second"]})
    table = pa.table({"x": ["true", "Yes", "2.0", "word"]})
    expected = ["second" if text == second else "first" for text in table["x"].to_pylist()]
    assert model.predict(table).tolist() == expected
    assert [
        y for (y,) in connection.from_arrow(table).project(model.to_sql()).fetchall()
    ] == expected


def test_many_labels_keep_the_order_of_rows(connection):
    connection.execute(
        "CREATE TABLE t AS SELECT i, 'v' || i % 300 x, i % 3 y FROM range(300000) r(i)"
    )
    model = pw.OneR().fit(connection.sql("SELECT x, y FROM t"))
    predicted = model.predict(connection.table("t")).fetchnumpy()["prediction"]
    assert np.array_equal(predicted, np.arange(300_000) % 3)


def test_to_sql_with_more_cuts_than_the_depth_limit(connection):
    table = pa.table({"x": np.arange(5000) / 7, "class": np.arange(5000) % 3})
    sql = pw.OneR(min_bucket_size=1).fit(table).to_sql()
    assert connection.from_arrow(table).filter(f"class = {sql}").shape[0] == 5000


@pytest.mark.parametrize(
    "values", [pa.array([True, False]), pa.array([1, 0, 2**53 + 1]), pa.array([1, 0.5, np.nan])]
)
def test_labels_match_a_column_of_another_type(values, connection):
    labels = pw.Attribute("x", "nominal", ("other", "1", "0.50", "FALSE", str(2**53 + 1)))
    data = pw.Dataset([labels, pw.Attribute("class", "nominal", "abcde")], [np.arange(5)] * 2)
    model, table = pw.OneR().fit(data), pa.table({"x": values})
    predicted = model.predict(connection.from_arrow(table)).to_arrow_table()["prediction"]
    assert predicted.to_pylist() == model.predict(table).tolist()


def test_class_only_falls_back():
    table = table_of(VALUES["text"]).select(["class"])
    assert_same_model(pw.OneR().fit(pl.LazyFrame(table)), pw.OneR().fit(in_memory(table)))


SMALL = pl.LazyFrame({"x": [1.5, 2.5], "class": ["a", "b"]})
REFUSALS = {
    "folds and splits": lambda model: pw.cross_validate(pw.OneR(), SMALL),
    "lazy frame has no order": lambda model: pw.percentage_split(pw.ZeroR(), SMALL),
    "load the data into memory": lambda model: model.predict_proba(SMALL),
    "depend on the order": lambda model: pw.OneR(weka_version="3.6.0").fit(SMALL),
    "Cannot handle numeric class": lambda model: pw.OneR().fit(SMALL, target="x"),
    "no attribute 'y'": lambda model: pw.OneR().fit(SMALL, target="y"),
    "also holds 'b'": lambda model: pw.OneR().fit(SMALL, labels=["a", "c"]),
    "Not enough training": lambda model: pw.OneR().fit(SMALL.head(0), labels=["a", "b"]),
    "needs the attribute 'x'": lambda model: model.predict(SMALL.drop("x")),
    "needs the attribute 'class'": lambda model: pw.evaluate(model, SMALL.drop("class")),
    "already has a column": lambda model: model.predict(model.predict(SMALL)),
    "holds text here": lambda model: model.predict(duckdb.sql("SELECT 'a' AS x")),
    "booleans match only": lambda model: pw.evaluate(
        model, duckdb.sql("SELECT 1 x, true AS class")
    ),
    "holds lists": lambda model: pw.OneR().fit(SMALL.with_columns(x=[1, 2])),
    "must be unique": lambda model: pw.OneR().fit(duckdb.sql("SELECT 1 AS x, 2 AS X")),
    "rows are not collected": lambda model: pw.evaluate(model, SMALL).predicted,
    "dialect must be": lambda model: model.to_sql("mysql"),
}


@pytest.mark.parametrize("message", REFUSALS)
def test_refusals(message):
    with pytest.raises(pw.DataError, match=message):
        REFUSALS[message](pw.OneR().fit(SMALL))


def test_label_limit(monkeypatch):
    monkeypatch.setattr(frames, "MAX_LABELS", 2)
    frame = pl.LazyFrame({"id": ["1", "2", "3"], "class": ["a", "b", "b"]})
    with pytest.raises(pw.DataError, match="'id' has more than 2 labels"):
        pw.OneR().fit(frame)
    with pytest.raises(pw.DataError, match="too many values"):
        pw.ZeroR().fit(frame, target="id")
    assert str(pw.ZeroR().fit(frame)) == "ZeroR predicts class value: b"


def test_ordinary_data_imports_no_engine():
    code = (
        "import sys, pyweka_oner as pw; iris = pw.load_dataset('iris');"
        "pw.evaluate(pw.OneR().fit(iris), iris);"
        "assert not {'narwhals', 'duckdb', 'polars', 'pyweka_oner.engines'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("value", ["1::BIGNUM", "'101'::BIT", "INTERVAL 1 DAY"])
def test_types_that_are_not_data_are_refused(value, connection):
    frame = connection.sql(f"SELECT {value} AS x, unnest(['a', 'b']) AS y")
    model = pw.OneR().fit({"x": ["1", "101"], "y": ["a", "b"]})
    for use in (pw.OneR().fit, model.predict, lambda frame: pw.evaluate(model, frame)):
        with pytest.raises(pw.DataError, match="'x' holds values of type"):
            use(frame)


@pytest.mark.parametrize("values", ["[uuid(), uuid()]", "[TIME '10:00', TIME '11:00:00.5']"])
def test_predict_agrees_with_evaluate_or_refuses(values, connection):
    connection.execute(f"CREATE TABLE t AS SELECT unnest({values}) x, unnest(['a', 'b']) y")
    frame = connection.table("t")
    model = pw.OneR().fit(frame)
    assert pw.evaluate(model, frame).correct == 2
    if "uuid" in values:
        assert model.predict(frame).filter("y = prediction").shape[0] == 2
    else:
        with pytest.raises(pw.DataError, match="cast it to text"):
            model.predict(frame)


def test_an_old_polars_is_refused(monkeypatch):
    monkeypatch.setattr(pl, "__version__", "1.33.1")
    with pytest.raises(pw.DataError, match=r"needs polars 1\.34 or later"):
        pw.OneR().fit(SMALL)
