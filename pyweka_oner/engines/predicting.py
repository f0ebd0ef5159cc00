"""Add a model's predictions to a lazy frame, without running anything."""

from dataclasses import replace
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
lazy import polars as pl

from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.matching import check_sort
from pyweka_oner.core.reading import Reading
from pyweka_oner.core.rule import Lookup
from pyweka_oner.core.spellings import Sort
from pyweka_oner.engines.backends import Dask, SqlBackend, as_utc, is_local_time
from pyweka_oner.engines.frames import LazyTable
from pyweka_oner.engines.sql import RuleWriter, constant
from pyweka_oner.errors import DataError
from pyweka_oner.io.frames.dates import local_cuts
from pyweka_oner.io.frames.reader import convert_like, rows_only

COLUMN = "prediction"


def with_predictions(lookup: Lookup, training: Reading, frame: Any) -> Any:
    """Return a frame of the same engine, with one more column."""
    table = LazyTable(frame)
    if COLUMN in map(str.lower, table.names):
        raise DataError(f"the frame already has a column {COLUMN!r}; rename or drop it")
    # A constant model needs some column too, to tell the number of rows.
    position = table.position(lookup.inputs[0].name) if lookup.inputs else 0
    if isinstance(table.engine, SqlBackend):
        prediction = _as_sql(lookup, training, table.engine, position)
        return table.engine.project(["*", f"{prediction} AS {COLUMN}"])
    # Polars and Dask hold arrays in Python processes, so can call the model itself on each batch.
    add = _add_to_dask if isinstance(table.engine, Dask) else _add_to_polars
    return add(lookup, training, table.engine.native, position)


def _as_sql(lookup: Lookup, training: Reading, engine: SqlBackend, position: int) -> str:
    sql = engine.dialect
    if lookup.rule is None:
        return constant(lookup, sql)
    dtype, column = engine.type_at(position), sql.name(lookup.rule.attribute.name)
    if dtype in (nw.Time, nw.Binary):  # The engine spells these otherwise than their labels.
        raise DataError(
            f"SQL cannot match the labels of {column}, of type {dtype}; cast it to text"
        )
    sort = _sort_of(dtype)
    _check_fits(sort, lookup.rule.attribute)
    if dtype.is_decimal():  # By way of text, it becomes the nearest double.
        column, sort = sql.as_text.format(x=column), "text"
    return RuleWriter(lookup, training, sql, column, engine.lists).expression(sort)


def _sort_of(dtype: Any) -> Sort:
    if dtype in (nw.Date, nw.Datetime):
        return "zoned times" if getattr(dtype, "time_zone", None) else "local times"
    if dtype.is_numeric():
        return "numbers"
    return "booleans" if dtype == nw.Boolean else "text"


def _check_fits(sort: Sort, attribute: Attribute) -> None:
    """Refuse now what the engine would refuse only when it runs."""
    fitting = ("numbers",) if attribute.kind == "numeric" else ("local times", "zoned times")
    if attribute.has_labels:
        check_sort(sort, attribute)
    elif sort not in fitting:
        raise DataError(
            f"{attribute.name!r} was {attribute.kind} in training but holds {sort} here; cast it"
        )


def _add_to_polars(lookup: Lookup, training: Reading, frame: Any, position: int) -> Any:
    outcomes = _outcomes(lookup)
    dtype = pl.Series(outcomes.tolist() if outcomes.dtype == object else outcomes).dtype
    predicted = pl.nth(position).map_batches(
        lambda column: pl.Series(_predict(column, lookup, training).tolist(), dtype=dtype),
        return_dtype=dtype,
        is_elementwise=True,
    )
    return frame.with_columns(predicted.alias(COLUMN))


def _add_to_dask(lookup: Lookup, training: Reading, frame: Any, position: int) -> Any:
    column, rule = frame.iloc[:, position], lookup.rule
    if rule and rule.attribute.kind == "date" and is_local_time(column.dtype):
        # The workers' clocks may differ from this one, so they are given no local times.
        column = column.map_partitions(as_utc)
        lookup = lookup._replace(rule=replace(rule, cuts=local_cuts(rule.cuts, training.zone)))
    meta = (COLUMN, _outcomes(lookup).dtype)
    predicted = column.map_partitions(_predict_series, lookup, training, meta=meta)
    return frame.assign(**{COLUMN: predicted})


def _outcomes(lookup: Lookup) -> Any:
    return lookup.target.label_values if lookup.target.has_labels else np.zeros(1)


def _predict(column: Any, lookup: Lookup, training: Reading) -> Any:
    data = (
        convert_like(lookup.inputs, [column], training) if lookup.rule else rows_only(len(column))
    )
    return lookup.target.decode(lookup.classify(data))


def _predict_series(column: Any, lookup: Lookup, training: Reading) -> Any:
    predicted = _predict(column, lookup, training)
    return type(column)(predicted, column.index, predicted.dtype, COLUMN)
