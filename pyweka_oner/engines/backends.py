"""The few queries that learning needs: through Narwhals where it has them, or else natively."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from operator import methodcaller
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
import pyarrow as pa
lazy import polars as pl

from pyweka_oner.engines.dialects import DUCKDB, SPARK, Dialect
from pyweka_oner.engines.searches import DUCKDB_LISTS, SPARK_LISTS, Lists
from pyweka_oner.errors import DataError
from pyweka_oner.io.frames.columns import column_refusal, convert_column

# DuckDB can sort any number of rows in little memory, but not group them.
_MOST_GROUPS = 3_000_000
# Narwhals has no names for these: text, or a column of nothing but nulls.
_OTHER_PLAIN_TYPES = ("uuid", "json", '"null"', "void", "string", "varchar", "char")
# Nor for DuckDB's finest times, which pandas writes to Parquet.
_NANOSECOND_TYPES = {"TIMESTAMPTZ_NS": nw.Datetime("ns", "UTC"), "TIME_NS": nw.Time()}


class Backend(ABC):
    """An engine's own frame. Queries are its frames too."""

    dialect: Dialect | None = None

    def __init__(self, native: Any) -> None:
        self.native = native

    def names(self) -> list[str]:
        """Return the names of the columns."""
        return list(map(str, self.native.columns))

    @abstractmethod
    def select(self, positions: Sequence[int]) -> Any:
        """Return these columns as c0, c1..., since engines read dots and stars in names."""

    def count(self, query: Any) -> Any:
        """Group equal rows, and add their number as the last column."""
        frame = nw.from_native(query)
        return frame.group_by(frame.collect_schema().names()).agg(size=nw.len()).to_native()

    def sort(self, query: Any) -> Any:
        """Order by the first column."""
        return nw.from_native(query).sort("c0", nulls_last=True).to_native()

    def sum_and_count(self, query: Any) -> tuple[Any, ...]:
        """Add up the known values of the first column."""
        numbers = nw.from_native(query).select(nw.col("c0").cast(nw.Float64))
        known = numbers.filter(~nw.col("c0").is_nan())
        return known.select(nw.col("c0").sum(), nw.len()).collect().row(0)

    def first_rows(self, query: Any, size: int) -> Any:
        """Run a query, and return at most this many rows as a frame in memory."""
        return nw.from_native(query).head(size).collect().to_native()

    @abstractmethod
    def batches(self, query: Any, size: int) -> Iterator[Any]:
        """Run a query, and yield its rows in order, if possible this many at a time."""


class SqlBackend(Backend):
    dialect: Dialect
    lists: Lists

    @abstractmethod
    def project(self, expressions: list[str]) -> Any:
        """Select SQL expressions."""

    @abstractmethod
    def type_name(self, position: int) -> str:
        """Return the engine's name for the type of a column."""

    @cached_property
    def _types(self) -> list[Any]:
        return nw.from_native(self.native).collect_schema().dtypes()

    def type_at(self, position: int) -> Any:
        """Return the Narwhals type of a column, or refuse one that is not data to learn from."""
        dtype = self._types[position]
        plain = dtype in (nw.String, nw.Enum, nw.Binary, nw.Boolean, nw.Date, nw.Datetime, nw.Time)
        if plain or dtype.is_numeric():
            return dtype
        if (name := self.type_name(position)) in _NANOSECOND_TYPES:
            return _NANOSECOND_TYPES[name]
        if not name.lower().startswith(_OTHER_PLAIN_TYPES):
            raise column_refusal(self.names()[position], f"values of type {name}")
        return dtype

    def select(self, positions: Sequence[int]) -> Any:
        names, expressions = self.names(), []
        for number, position in enumerate(positions):
            column = self.dialect.name(names[position])
            if self.type_at(position) == nw.String:
                column = self.dialect.bytewise.format(text=self.dialect.as_text.format(x=column))
            expressions.append(f"{column} AS c{number}")
        return self.project(expressions)


class DuckDB(SqlBackend):
    dialect = DUCKDB
    lists = DUCKDB_LISTS

    def project(self, expressions: list[str]) -> Any:
        return self.native.project(", ".join(expressions))

    def type_name(self, position: int) -> str:
        return str(self.native.types[position])

    def count(self, query: Any) -> Any:
        groups = query.aggregate(f"approx_count_distinct(hash({', '.join(query.columns)}))")
        if groups.fetchall()[0][0] > _MOST_GROUPS:
            return query.project("*, 1 AS size")  # The reader of the batches merges equal rows.
        return super().count(query)

    def batches(self, query: Any, size: int) -> Iterator[Any]:
        try:
            yield from map(pa.table, query.to_arrow_reader(size))
        except OSError as error:  # Arrow's name for whatever stopped the query.
            raise DataError(f"DuckDB could not finish: {error}") from error


class Spark(SqlBackend):
    dialect = SPARK
    lists = SPARK_LISTS

    def project(self, expressions: list[str]) -> Any:
        return self.native.selectExpr(*expressions)

    def type_name(self, position: int) -> str:
        return str(self.native.dtypes[position][1])

    def batches(self, query: Any, size: int) -> Iterator[Any]:
        # Spark hands over rows one by one, so let each row be a packed batch. The function is
        # nested so that it travels by value, and the workers need only PyArrow.
        def pack(batches: Iterator[Any]) -> Iterator[Any]:
            for batch in batches:
                sink = pa.BufferOutputStream()
                with pa.ipc.new_stream(sink, batch.schema) as writer:
                    writer.write(batch)
                yield pa.record_batch({"packed": [sink.getvalue().to_pybytes()]})

        for (packed,) in query.mapInArrow(pack, "packed binary").toLocalIterator():
            yield pa.ipc.open_stream(packed).read_all()


class Polars(Backend):
    def __init__(self, native: Any) -> None:
        # Polars is no dependency, so nothing else keeps out a release that is too old.
        if tuple(map(int, pl.__version__.split(".")[:2])) < (1, 34):
            raise DataError(
                f"a lazy frame needs polars 1.34 or later, and this is {pl.__version__}; "
                "upgrade it, or load the rows into memory"
            )
        super().__init__(native)

    def names(self) -> list[str]:
        return self.native.collect_schema().names()

    def select(self, positions: Sequence[int]) -> Any:
        return self.native.select(pl.nth(at).alias(f"c{n}") for n, at in enumerate(positions))

    def batches(self, query: Any, size: int) -> Iterator[Any]:
        return iter(query.collect_batches(chunk_size=size, engine="streaming"))


class Dask(Backend):
    """Uses Dask directly, as Narwhals is moving its support for Dask to another package."""

    def select(self, positions: Sequence[int]) -> Any:
        query = self.native.iloc[:, list(positions)]
        query.columns = [f"c{number}" for number in range(len(positions))]
        types: dict[str, Any] = {}
        for name, dtype in query.dtypes.items():
            if dtype.kind == "f":  # Dask cannot group NaN beside null.
                types[name] = np.float64
            elif dtype == "category" and not query[name].cat.known:  # Partitions may disagree.
                types[name] = "string"
        return query.astype(types)

    def count(self, query: Any) -> Any:
        groups = query.groupby(list(query.columns), dropna=False, observed=True)
        counts = groups.size(split_out=query.npartitions).to_frame("size").reset_index()
        # A partition whose keys are all missing has forgotten their types.
        return counts.map_partitions(methodcaller("astype", query.dtypes.to_dict()))

    def sort(self, query: Any) -> Any:
        # Dask splits by quantiles, which it can find only for finite doubles.
        query = query.persist()
        exact = query["c0"].map_partitions(_doubles, meta=("c0", np.float64))
        keys = {"finite": exact.clip(-1e300, 1e300).fillna(0), "exact": exact}
        return query.assign(**keys).sort_values(list(keys)).drop(columns=list(keys))

    def sum_and_count(self, query: Any) -> tuple[Any, ...]:
        numbers = query["c0"].dropna().astype(np.float64)
        return numbers.sum().compute(), len(numbers)

    def first_rows(self, query: Any, size: int) -> Any:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Insufficient elements")
            return query.head(size, npartitions=-1)

    def batches(self, query: Any, size: int) -> Iterator[Any]:
        # Unless the result is kept on the workers, each partition repeats the whole query.
        return (partition.compute() for partition in query.persist().to_delayed())


def is_local_time(dtype: Any) -> bool:
    """Tell whether a pandas type is that of dates, or of times without a zone."""
    return dtype.kind == "M" and not getattr(getattr(dtype, "pyarrow_dtype", dtype), "tz", None)


def as_utc(column: Any) -> Any:
    """Read a pandas column's local times as UTC, so that a worker's time zone does not matter."""
    return column.astype("M8[ms]").dt.tz_localize("UTC") if is_local_time(column.dtype) else column


def _doubles(column: Any) -> Any:
    return type(column)(convert_column("value", as_utc(column))[1], column.index, np.float64)


BACKENDS: dict[str, type[Backend]] = {
    "duckdb": DuckDB,
    "spark": Spark,
    "polars": Polars,
    "dask": Dask,
}
