"""Accept whatever the caller has: a data set, a file name, a frame or an array."""

import os
import sys
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.data import Dataset, Header, listed
from pyweka_oner.core.matching import as_in_training, match_column
from pyweka_oner.errors import DataError
from pyweka_oner.io.files import extension
from pyweka_oner.io.options import Options
from pyweka_oner.io.reading import read
lazy from pyweka_oner.io.frames.labels import nominal, object_array
lazy from pyweka_oner.io.frames.reader import needed_columns, read_table
lazy from pyweka_oner.io.parquet import parquet_columns

#: A Dataset, the name of a file, a pandas, Polars or Arrow frame, or a two-dimensional array.
type Source = Any

_LAZY_TYPES = (
    ("narwhals", "narwhals", "LazyFrame"),
    ("duckdb", "duckdb", "DuckDBPyRelation"),
    ("polars", "polars", "LazyFrame"),
    ("dask", "dask.dataframe", "DataFrame"),
    ("spark", "pyspark.sql", "DataFrame"),
    ("spark", "pyspark.sql.connect.dataframe", "DataFrame"),
)


def lazy_engine(source: Source) -> str | None:
    """Name the engine behind a lazy frame, without importing any; None for other data."""
    engine = _engine_of(source.__class__)
    return lazy_engine(source.to_native()) if engine == "narwhals" else engine


def training_data(
    source: Source, target: str | int | None = None, *, read_once: bool = False
) -> Dataset:
    """Return the whole source as a data set, with ``target`` as its class.

    If each will be ``read_once``, a frame's numeric columns are converted only then.
    """
    if isinstance(source, Dataset):
        return source if target is None else source.with_target(target)
    if isinstance(source, str | os.PathLike):
        return read(source, target=target)
    _refuse_lazy(source)
    return read_table(source, Options(target=target), read_once=read_once)


def new_data(
    source: Source, needed: Sequence[Attribute], header: Header | None, *, with_class: bool = False
) -> Dataset:
    """Return a data set with all the source's rows and at least its ``needed`` columns.

    ``header`` is that of the training data. It names the columns of an array, and tells
    which markers and time zone the data is to be read with. ``with_class`` asks for its
    class too, if the source has that.
    """
    if isinstance(source, Dataset):
        return as_in_training(source, needed, header.reading) if header else source
    if isinstance(source, str | os.PathLike):
        if extension(source) == ".parquet":
            return parquet_columns(source, needed, header, with_class=with_class)
        like = header or (Header(needed, -1, "") if needed else None)
        return new_data(read(source, like=like), needed, header)
    _refuse_lazy(source)
    return needed_columns(source, needed, header, with_class=with_class)


def with_class_labels(data: Dataset, labels: Sequence[Any] | None) -> Dataset:
    """Declare the labels of the class, and their order, if the caller gave them."""
    if labels is None:
        return data
    no_rows = np.empty(0, np.intp)
    wanted = nominal(data.target.name, object_array(labels), no_rows, declared=True).attribute
    found, codes = match_column(data, wanted)
    # Matching takes an unknown NA or None for missing, but here it may be a forgotten label.
    lost = np.unique(data.target_values[(codes < 0) & data.is_labelled])
    if others := [*found.labels[len(wanted.labels) :], *(data.target.labels[at] for at in lost)]:
        raise DataError(f"the class {wanted.name!r} also holds {listed(others)}; add it to labels=")
    return data.with_column(data.target_index, wanted, codes)


@lru_cache
def _engine_of(cls: type) -> str | None:
    for engine, module, name in _LAZY_TYPES:
        if issubclass(cls, getattr(sys.modules.get(module), name, ())):
            return engine
    return None


def _refuse_lazy(source: Source) -> None:
    if lazy_engine(source):
        raise DataError(
            "this needs the rows in order, as Weka's folds and splits do, and a lazy frame has no "
            "order; use fit, predict and evaluate, or load the data into memory first"
        )
