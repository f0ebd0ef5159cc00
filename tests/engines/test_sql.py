"""What ``to_sql`` gives in a database is what ``predict`` gives, or an error."""

import datetime
import re
import sqlite3
from contextlib import closing

import duckdb
import numpy as np
import pyarrow as pa
import pytest

import pyweka_oner as pw
from tests.engines.contract import ODD_LABELS, ODD_NAMES, VALUES, table_of

NOON = datetime.datetime(2021, 7, 1, 12)


def on_sqlite(model, cells, name="x", declaration=""):
    with closing(sqlite3.connect(":memory:")) as database:
        quoted = name.replace('"', '""')
        database.execute(f'CREATE TABLE t ("{quoted}" {declaration})')
        texts = (str(cell) if isinstance(cell, datetime.date) else cell for cell in cells)
        database.executemany("INSERT INTO t VALUES (?)", zip(texts))
        return [label for (label,) in database.execute(f"SELECT {model.to_sql('sqlite')} FROM t")]


def on_duckdb(model, cells):
    with duckdb.connect() as database:
        rows = database.from_arrow(pa.table({"x": cells})).project(model.to_sql()).fetchall()
        return [label for (label,) in rows]


def in_memory(model, cells):
    return model.predict({"x": cells}).tolist()


def trained(cells, **options):
    classes = [f"c{place}" for place in range(len(cells))]
    return pw.OneR(min_bucket_size=1).fit(pw.from_frame({"x": cells, "y": classes}, **options))


@pytest.mark.parametrize("kind", sorted(VALUES.keys() - {"decimal"}))
def test_sqlite_on_each_type_of_column(kind):
    # SQLite rounds a time to milliseconds, where others cut it short.
    instants = pa.array(range(-6, 9), pa.timestamp("ms", "UTC"))
    table = table_of(instants if kind == "instant" else VALUES[kind], classes=ODD_LABELS)
    model = pw.OneR(min_bucket_size=1).fit(table)
    assert on_sqlite(model, table["x"].to_pylist()) == model.predict(table).tolist()


def test_sqlite_puts_a_value_on_a_cut_above_it():
    values = np.random.default_rng(0).lognormal(0, 20, 3000)
    model = pw.OneR(min_bucket_size=1).fit({"x": values, "y": np.arange(3000) % 7})
    cells = np.concatenate([model.cuts, np.nextafter(model.cuts, 0)]).tolist()
    assert on_sqlite(model, cells) == in_memory(model, cells)


@pytest.mark.parametrize("name", ODD_NAMES)
def test_sqlite_names_and_collations(name):
    model = pw.OneR().fit({name: ["a", "A"], "y": ["p", "q"]})
    assert on_sqlite(model, ["A", "a"], name, "TEXT COLLATE NOCASE") == ["q", "p"]
    with pytest.raises(sqlite3.Error, match="no such column"):
        on_sqlite(model, ["a"], "other")


def test_sqlite_reads_a_table_imported_as_text():
    model = trained([1.0, 10.0, None])
    assert on_sqlite(model, ["2", "9.5", "", "NA"], declaration="TEXT") == ["c0", "c1", "c2", "c2"]
    with pytest.raises(sqlite3.Error, match="x holds a value that is not a number"):
        on_sqlite(model, ["12 kg"])
    with pytest.raises(sqlite3.Error, match="x holds a value that is not a date"):
        on_sqlite(trained([NOON, NOON.replace(day=9)]), [1625140800])


@pytest.mark.parametrize("predict", [in_memory, on_duckdb, on_sqlite])
@pytest.mark.parametrize(
    ("labels", "options", "cell"),
    [
        (["a", "b"], {}, " b "),
        (["a", None], {}, "NA"),
        (["a", "NA"], {}, None),
        (["a", "unknown"], {"missing": "unknown"}, "unknown"),
        ([1.5, -999], {"missing": -999}, -999),
        ([1, -999], {"missing": -999, "nominal": "x"}, -999.0),
        ([1, 2], {"nominal": "x"}, "2.0"),
        ([1, None], {"nominal": "x"}, "."),
        (["1", "02"], {}, 2),
        (["0.2", "0.1"], {}, 0.1),
        (["FALSE", "TRUE"], {}, True),
        ([False, True], {}, "Yes"),
        (["2021-01-01T00:00:00", "2021-07-01T12:00:00"], {}, NOON),
        (["2021-01-01T00:00:00", "2021-07-01T12:00:00"], {}, "2021-07-01 12:00:00.000"),
        (["2021-01-01 00:00:00", "2021-07-01 00:00:00"], {}, NOON.date()),
        ([datetime.time(8), datetime.time(9)], {}, "09:00:00.000000000"),
        (["08:00:00.000000", "09:00:00.000000"], {}, "9:00"),
        (["09:00:00", "09:00:00.25"], {}, "09:00:00.250"),
        (["09:00", "09:00:00"], {}, "09:00:00"),
        ([NOON.replace(hour=11), NOON], {}, "2021-07-01T11:30:00"),
        (
            [NOON.replace(hour=h, tzinfo=datetime.UTC) for h in (11, 12)],
            {},
            "2021-07-01T07:00:00-05:00",
        ),
    ],
)
def test_other_spellings_of_the_second_value(predict, labels, options, cell):
    cells = [cell, labels[0]] if cell is None else [cell]
    assert predict(trained(labels, **options), cells)[0] == "c1"


@pytest.mark.parametrize(
    ("labels", "cell"),
    [
        (["red", "blue"], 1),
        (["yes", "no"], 1),
        (["1", "01"], 1),
        (["M", "F"], False),
        ([True, False], "maybe"),
        (["1/7/2021", "2/7/2021"], NOON),
        (["2021-07-01T12:00:00", "2021-07-02T12:00:00"], NOON.replace(tzinfo=datetime.UTC)),
    ],
)
def test_values_that_cannot_stand_for_the_labels_are_refused(labels, cell):
    model = trained(labels)
    with pytest.raises(pw.DataError, match="'x' holds"):
        in_memory(model, [cell])
    with pytest.raises(duckdb.Error, match="the column x"):
        on_duckdb(model, [cell])
    if not isinstance(cell, datetime.date):  # To SQLite a date is text.
        with pytest.raises(sqlite3.Error, match="the column x"):
            on_sqlite(model, [cell])


def test_postgresql_is_never_asked_to_compare_text_with_an_integer():
    model = pw.OneR().fit(pw.from_frame({"x": [1, 2], "y": ["a", "b"]}, nominal="x"))
    assert not re.search(r'"x" (=|IN) ', model.to_sql("postgresql"))


@pytest.mark.parametrize("predict", [in_memory, on_duckdb, on_sqlite])
def test_a_zoned_time_in_another_spelling_is_refused_rather_than_unseen(predict):
    times = ["2024-03-30T20:00:00+0100", "2024-03-30T21:00:00+0100"]
    model = trained(times)
    assert predict(model, [times[1], "2025-01-01 21:00:00+01:00", "soon"]) == ["c1", "c0", "c0"]
    for respelled in ("2024-03-30 20:00:00+00:00", "2024-03-30 21:00:00+01"):
        with pytest.raises((pw.DataError, duckdb.Error, sqlite3.Error), match="--date"):
            predict(model, [respelled])
