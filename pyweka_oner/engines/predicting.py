"""Add a model's predictions to a lazy frame, without running anything."""

from dataclasses import replace
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np

from pyweka_oner.core.rule import Lookup
from pyweka_oner.engines import sql
from pyweka_oner.engines.backends import Dask, SqlBackend, as_utc, is_local_time
from pyweka_oner.engines.frames import LazyTable
from pyweka_oner.errors import DataError
from pyweka_oner.io.frames.reader import needed_columns

COLUMN = "prediction"


def with_predictions(lookup: Lookup, frame: Any) -> Any:
    """Return a frame of the same engine, with one more column."""
    table = LazyTable(frame)
    if COLUMN in map(str.lower, table.names):
        raise DataError(f"the frame already has a column {COLUMN!r}; rename or drop it")
    # A constant model needs some column too, to tell the number of rows.
    name = lookup.inputs[0].name if lookup.inputs else table.names[0]
    position, engine = table.position(name), table.engine
    if isinstance(engine, SqlBackend):
        column_type = _column_type(engine.types()[position])
        prediction = sql.expression(lookup, engine.dialect, column_type, search=True)
        return engine.project(["*", f"{prediction} AS {COLUMN}"])
    # Polars and Dask hold arrays in Python processes, so can call the model itself on each batch.
    outcomes = lookup.target.label_values if lookup.target.has_labels else np.zeros(1)
    if isinstance(engine, Dask):
        column = engine.native.iloc[:, position]
        if lookup.rule and is_local_time(column.dtype):
            cuts = sql.local_cuts(lookup.rule.cuts)
            lookup = replace(lookup, rule=replace(lookup.rule, cuts=cuts))
        predicted = column.map_partitions(
            _predict_pandas, lookup, name, meta=(COLUMN, outcomes.dtype)
        )
        return engine.native.assign(**{COLUMN: predicted})
    import polars as pl

    dtype = pl.Series(outcomes.tolist() if outcomes.dtype == object else outcomes).dtype
    predicted = pl.nth(position).map_batches(
        lambda column: pl.Series(_predict(lookup, name, column).tolist(), dtype=dtype),
        return_dtype=dtype,
        is_elementwise=True,
    )
    return engine.native.with_columns(predicted.alias(COLUMN))


def _predict(lookup: Lookup, name: str, column: Any) -> Any:
    return lookup.target.decode(
        lookup.classify(needed_columns({name: column}, lookup.inputs, None))
    )


def _predict_pandas(column: Any, lookup: Lookup, name: str) -> Any:
    predicted = _predict(lookup, name, as_utc(column))
    return type(column)(predicted, column.index, predicted.dtype, COLUMN)


def _column_type(dtype: Any) -> sql.ColumnType:
    if dtype in (nw.Date, nw.Datetime):
        return "instant" if getattr(dtype, "time_zone", None) else "local time"
    if dtype.is_numeric():
        return "decimal" if dtype.is_decimal() else "number"
    if dtype in (nw.String, nw.Enum, nw.Unknown):  # Such as UUID.
        return "text"
    return "boolean" if dtype == nw.Boolean else "other"
