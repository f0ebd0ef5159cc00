"""The second reader's way through a Parquet file: a Python object for each cell."""

from datetime import date, datetime, time
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
lazy import pyarrow as pa
lazy import pyarrow.parquet

from pyweka_oner.core.attribute import Attribute
from pyweka_oner.harness.reading.plain_cells import NoOpinionError, Typed, labelled, milliseconds


class Stored(NamedTuple):
    """An Arrow column."""

    column: Any

    def typed(self, name: str, kind: str | None, options: dict[str, Any]) -> Typed:
        """Read it as its own type says."""
        if kind or "missing" in options:
            raise NoOpinionError("options that change Parquet's own types")
        return _typed(name, self.column)


def parquet_columns(path: Path) -> list[tuple[str, Stored]]:
    """Return each column but pandas' index, with its name."""
    if path.is_dir():
        raise NoOpinionError("folders of Parquet files")
    try:
        table = pyarrow.parquet.ParquetFile(path).read()
    except (OSError, pa.ArrowException) as error:
        raise NoOpinionError(str(error)) from None
    index = (table.schema.pandas_metadata or {}).get("index_columns", [])
    columns = zip(table.column_names, table.columns, strict=True)
    return [(name, Stored(column)) for name, column in columns if name not in index]


def _typed(name: str, column: Any) -> Typed:
    try:
        cells = column.to_pylist()
    except ValueError, OverflowError:
        raise NoOpinionError(f"the values in column {name!r}") from None
    known = [cell for cell in cells if cell is not None]
    if known and all(isinstance(cell, str | bool) for cell in known):
        texts = [None if cell is None else str(cell) for cell in cells]
        return labelled(name, sorted(set(map(str, known))), texts)
    if all(isinstance(cell, int | float | Decimal) for cell in known):
        return Attribute(name), np.array([np.nan if c is None else float(c) for c in cells])
    if all(isinstance(cell, date) for cell in known):
        return Attribute(name, "date"), np.array(list(map(_instant, cells)))
    raise NoOpinionError(f"the type of column {name!r}")


def _instant(cell: date | None) -> float:
    if cell is None:
        return np.nan
    if not isinstance(cell, datetime):
        return milliseconds(datetime.combine(cell, time()))
    # pandas' subclass would take a time without a zone for UTC.
    return milliseconds(datetime.combine(cell.date(), cell.timetz()))
