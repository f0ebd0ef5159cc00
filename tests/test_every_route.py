"""One table, stored in every way: whichever trains a model, all give it the same predictions."""

import datetime
import random
import re
import sqlite3
from contextlib import closing

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import pyweka_oner as pw
from pyweka_oner.engines import scan_parquet

START = datetime.datetime(2021, 3, 1)
#: Each type of column, and the values to draw from.
COLUMNS = {
    "words": ["red", "dark blue", "O'Brien", "é", "a,b"],
    "marker": ["fixed", "NA", "casual", "retired"],
    "booleans": [True, False],
    "codes": [1, 2, 10, -3],
    "doses": [0.1, 1.125, 48.137, 1e-7, 3.0],
    "days": [(START + datetime.timedelta(70 * n)).date() for n in range(5)],
    "times": [START + datetime.timedelta(hours=1309 * n) for n in range(5)],
}
CLASSES = [["yes", "no", "maybe"], [True, False], [3, 1, 2]]
#: The refusals that a route may give: ARFF declares its kinds and labels, and dates keep a format.
REFUSALS = {
    "t.arff": r"'x' was \w+ in training but is \w+ here",
    "polars.csv": "is not a date in the format",
    "pandas from CSV": "may be its label 'NA'",
}


def draw(kind, seed):
    """Return columns x and y, where x decides y. Even seeds have gaps and an empty row."""
    chance = random.Random(f"{kind} {seed}")
    values, classes = COLUMNS[kind], chance.choice(CLASSES)
    # pandas cannot tell NA from a gap, so no table has both.
    has_gaps = seed % 2 == 0 and kind != "marker"
    values = chance.sample(values, len(values)) + [None] * has_gaps
    class_of = {value: classes[place % len(classes)] for place, value in enumerate(values)}
    rows = [(value, class_of[value]) for value in values for _ in range(chance.randint(2, 4))]
    rows += [(None, None)] * has_gaps
    chance.shuffle(rows)
    return pa.table(dict(zip("xy", map(list, zip(*rows, strict=True)), strict=True)))


def as_r_writes(value, missing="NA"):
    if value is None:
        return missing
    if isinstance(value, bool):
        return str(value).upper()
    return f'"{value}"' if isinstance(value, str) else str(value)


def as_arff(table):
    def cell(value):
        return f'"{value}"' if isinstance(value, datetime.date) else as_r_writes(value, "?")

    lines = ["@relation t"]
    for name, column in table.to_pydict().items():
        known = [value for value in column if value is not None]
        kinds = {
            float: "numeric",
            datetime.date: "date yyyy-MM-dd",
            datetime.datetime: 'date "yyyy-MM-dd HH:mm:ss"',
        }
        labels = "{" + ",".join(map(cell, dict.fromkeys(known))) + "}"
        lines.append(f"@attribute {name} {kinds.get(type(known[0]), labels)}")
    rows = (",".join(map(cell, row.values())) for row in table.to_pylist())
    return "\n".join([*lines, "@data", *rows, ""])


def routes(table, folder):
    """Store the table in every way."""
    names = ("t.arff", "pandas.csv", "r.csv", "polars.csv", "t.parquet")
    arff, by_pandas, by_r, by_polars, parquet = (folder / name for name in names)
    frame = pd.DataFrame(table.to_pydict())
    arff.write_text(as_arff(table), "utf-8")
    frame.to_csv(by_pandas, index=False)
    rows = (
        ",".join([f'"{number}"', *map(as_r_writes, row.values())])
        for number, row in enumerate(table.to_pylist(), 1)
    )
    by_r.write_text("\n".join(['"","x","y"', *rows, ""]), "utf-8")
    pl.DataFrame(table).write_csv(by_polars)
    pq.write_table(table, parquet)
    return {path.name: path for path in (arff, by_pandas, by_r, by_polars, parquet)} | {
        "pandas": frame,
        "pandas from CSV": pd.read_csv(by_pandas),
        "Polars": pl.DataFrame(table),
        "lazy Polars": pl.LazyFrame(table),
    }


def predictions(model, sources, table, database):
    """Yield the name of each route, and what it predicts."""
    for name, source in sources.items():
        try:
            predicted = model.predict(source)
        except pw.DataError as error:
            if not re.search(REFUSALS.get(name, "$^"), str(error)):
                raise
            continue
        yield name, predicted.collect()["prediction"] if name == "lazy Polars" else predicted
    relation = database.from_arrow(table)
    yield "DuckDB", model.predict(relation).to_arrow_table()["prediction"].to_pylist()
    yield "to_sql", [label for (label,) in relation.project(model.to_sql()).fetchall()]
    with closing(sqlite3.connect(":memory:")) as lite:
        sources["pandas"].to_sql("t", lite)
        rows = lite.execute(f"SELECT {model.to_sql('sqlite')} FROM t ORDER BY rowid").fetchall()
    booleans = model.target.label_values.dtype == bool
    yield "SQLite", [bool(label) if booleans else label for (label,) in rows]


def spelled(labels):
    """Spell alike the classes that a model gives as text and as objects."""
    return [str(label).lower().removesuffix(".0") for label in labels]


@pytest.mark.filterwarnings("ignore::pyweka_oner.DataNotice")
@pytest.mark.filterwarnings("ignore:The default date:DeprecationWarning")
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", COLUMNS)
def test_every_route_gives_the_same_predictions(kind, seed, tmp_path, monkeypatch):
    table, learner = draw(kind, seed), pw.OneR(min_bucket_size=1)
    sources = routes(table, tmp_path)
    monkeypatch.setenv("TZ", "America/Los_Angeles")
    models = {name: learner.fit(source) for name, source in sources.items()}
    with scan_parquet(sources["t.parquet"]) as frame:
        models["scan"] = learner.fit(frame)

    monkeypatch.setenv("TZ", "Asia/Tokyo")
    classes = table["y"].to_pylist()
    labelled = [row for row, label in enumerate(classes) if label is not None]
    with duckdb.connect() as database:
        for trained, fitted in models.items():
            pw.save_model(fitted, tmp_path / "model.json")
            model = pw.load_model(tmp_path / "model.json")
            found = {
                route: spelled(labels)
                for route, labels in predictions(model, sources, table, database)
            }
            first = found["pandas"]
            assert found == dict.fromkeys(found, first), f"trained on {trained}"
            assert [first[row] for row in labelled] == spelled(classes[row] for row in labelled)
