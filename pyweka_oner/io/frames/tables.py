"""Reach the columns of anything shaped like a table, without converting any."""

import sys
from collections.abc import Callable, Mapping, Sequence, Sized
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
from narwhals.dependencies import is_pandas_dataframe
from narwhals.exceptions import DuplicateError
from numpy.typing import NDArray
lazy import pyarrow as pa

from pyweka_oner.core.columns import SparseColumn
from pyweka_oner.errors import DataError


@dataclass(frozen=True)
class Table:
    """A table's shape, its own column names if it has any, and its columns by position."""

    size: int
    width: int
    keys: list[Any] | None
    column: Callable[[int], Any]

    @cached_property
    def names(self) -> list[str]:
        """The attribute name of each column."""
        if self.keys is None:
            return [f"x{position}" for position in range(self.width)]
        return list(map(str, self.keys))


def as_table(source: Any) -> Table:
    """Recognise a frame, an array, a dict of columns, a list of rows, or one row as a dict."""
    if isinstance(source, Table):
        return source
    if isinstance(source, np.ndarray):
        return _of_array(np.asarray(source) if isinstance(source, np.matrix) else source)
    if (sparse := sys.modules.get("scipy.sparse")) and sparse.issparse(source):
        return _of_sparse(source)
    if isinstance(source, Mapping):
        return _of_columns(source)
    if isinstance(source, list | tuple):
        return _of_rows(source)
    # Narwhals would refuse repeated names, even among columns that are not needed.
    if is_pandas_dataframe(source):
        return _of_pandas(source)
    return _of_frame(source)


def _of_pandas(frame: Any) -> Table:
    keys = frame.columns.tolist()
    by_name = frame.columns.is_unique  # Twice as quick as by position.
    return Table(
        len(frame), len(keys), keys, lambda at: frame[keys[at]] if by_name else frame.iloc[:, at]
    )


def _of_frame(source: Any) -> Table:
    try:
        frame = nw.from_native(source, pass_through=True)
    except DuplicateError as error:
        raise DataError(f"column names must be unique. {error}") from None
    if isinstance(frame, nw.LazyFrame):
        raise DataError("this needs the rows in memory; collect the lazy frame first")
    if isinstance(frame, nw.DataFrame):
        keys = frame.columns
        return Table(len(frame), len(keys), keys, lambda at: frame.get_column(keys[at]))
    if hasattr(source, "__arrow_c_stream__") and hasattr(source, "schema"):
        return _of_frame(pa.table(source))
    if hasattr(source, "__array__"):
        return _of_array(np.asarray(source))
    raise DataError(
        f"cannot use a {type(source).__name__} as data; give a frame, "
        "an array, a dict of columns or a list of rows"
    )


def _of_array(array: NDArray[Any]) -> Table:
    if array.dtype.names and array.ndim == 1:
        keys = list(array.dtype.names)
        return Table(len(array), len(keys), keys, lambda at: array[keys[at]])
    _check_two_dimensions(array.shape)
    return Table(len(array), array.shape[1], None, lambda at: array[:, at])


def _of_sparse(matrix: Any) -> Table:
    _check_two_dimensions(matrix.shape)
    matrix = matrix.tocsc(copy=True)
    matrix.sum_duplicates()
    size, width = matrix.shape

    def column(at: int) -> SparseColumn:
        stored = slice(*matrix.indptr[at : at + 2])
        return SparseColumn(matrix.indices[stored], matrix.data[stored], size)

    return Table(size, width, None, column)


def _of_columns(columns: Mapping[Any, Any]) -> Table:
    values = list(columns.values())
    if values and not any(map(_has_items, values)):
        return _of_rows([columns])
    if any(isinstance(column, Mapping | set) for column in values):
        raise DataError('a column must be a list or array; from pandas, use to_dict("list")')
    sizes = {len(column) if _has_items(column) else None for column in values}
    if len(sizes) != 1:
        raise DataError(
            "a dict must hold columns of one length, or the single values of one row; "
            "for a dict from liac-arff, use from_liac"
        )
    return Table(len(values[0]), len(values), list(columns), values.__getitem__)


def _of_rows(rows: Sequence[Any]) -> Table:
    if rows and all(hasattr(row, "get") for row in rows):  # Dicts, or rows of a pandas frame.
        keys = list(dict.fromkeys(key for row in rows for key in row.keys()))  # noqa: SIM118
        return Table(len(rows), len(keys), keys, lambda at: [row.get(keys[at]) for row in rows])
    for number, row in enumerate(rows, 1):
        if not _has_items(row) or isinstance(row, Mapping | set):
            raise DataError(
                f"row {number} is {row!r}, not a list of values. Reshape your data: "
                "one row is written [[1, 2]], and one column [[1], [2]]"
            )
        if len(row) != len(rows[0]):
            raise DataError(f"row {number} has {len(row)} values, but row 1 has {len(rows[0])}")
    fields = getattr(rows[0], "_fields", None) if rows else None
    lists = [row if isinstance(row, list | tuple) else list(row) for row in rows]
    width = len(rows[0]) if rows else 0
    return Table(len(rows), width, fields and list(fields), lambda at: [row[at] for row in lists])


def _has_items(value: object) -> bool:
    is_scalar = isinstance(value, str | bytes) or getattr(value, "shape", None) == ()
    return isinstance(value, Sized) and not is_scalar


def _check_two_dimensions(shape: tuple[int, ...]) -> None:
    if len(shape) != 2:
        raise DataError(
            f"the data has the shape {shape}, but needs rows and columns. Reshape your data: "
            "one row is array.reshape(1, -1) or frame.iloc[[0]]"
        )
