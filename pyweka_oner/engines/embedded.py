"""Open Parquet data on a private DuckDB, which needs no set-up."""

import glob
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa
from pyarrow.dataset import get_partition_keys

from pyweka_oner.core.attribute import first_repeated
from pyweka_oner.engines.dialects import DUCKDB
from pyweka_oner.errors import DataError, import_extra
from pyweka_oner.io.files import FilePath
from pyweka_oner.io.options import Columns, Options, as_tuple
from pyweka_oner.io.parquet import kept_names, open_parquet, reporting_errors
from pyweka_oner.threads import thread_count

_MEMORY_LIMIT = "600MB"
_MOST_THREADS = 4  # Each needs its own share of that memory.
_DURATIONS = {
    "s": "to_seconds({})",
    "ms": "to_milliseconds({})",
    "us": "to_microseconds({})",
    "ns": "to_microseconds({} // 1000)",
}


@contextmanager
def scan_parquet(path: FilePath, ignore: Columns = ()) -> Iterator[Any]:
    """Open a Parquet file or folder as a lazy frame, without the columns to ``ignore``.

    The frame is a DuckDB relation that works in bounded memory. What does not fit goes to a
    temporary folder, which is removed on leaving the block. Needs the ``duckdb`` extra.

    Parameters
    ----------
    path
        A file, or a folder of them.
    ignore
        Columns, by name or by position.

    Raises
    ------
    DataError
        On leaving the block, if a file changed meanwhile.

    Examples
    --------
    >>> import tempfile, pyarrow, pyarrow.parquet, pyweka_oner as pw
    >>> table = pyarrow.table({"size": [1, 2, 9], "buy": ["no", "no", "yes"]})
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     pyarrow.parquet.write_table(table, f"{folder}/part.parquet")
    ...     with scan_parquet(folder) as frame:
    ...         pw.OneR(min_bucket_size=1).fit(frame)
    <OneRModel: size -> buy, 2 branches, 3/3 correct>
    """
    duckdb = import_extra("duckdb", extra="duckdb")
    with reporting_errors(path):
        files, names = open_parquet(path)
        kept = kept_names(names, Options(ignore=as_tuple(ignore)))
        if name := first_repeated([name.lower() for name in names]):
            raise DataError(f"DuckDB ignores case, so cannot tell the columns {name!r} apart")
    versions = _versions(files.files)
    settings = {
        "memory_limit": _MEMORY_LIMIT,
        "threads": min(thread_count(), _MOST_THREADS),
        "autoinstall_known_extensions": False,
        "autoload_known_extensions": False,
    }
    with (
        tempfile.TemporaryDirectory(prefix="pyweka-oner-") as spill,
        duckdb.connect(config=settings | {"temp_directory": spill}) as connection,
    ):
        connection.execute("SET enable_progress_bar = false")
        try:
            yield connection.sql(_query(connection, files, kept))
        except RuntimeError as error:
            if str(error) == "Query interrupted":  # How DuckDB reports Ctrl-C.
                raise KeyboardInterrupt from None
            raise
        except duckdb.Error as error:
            raise DataError(f"cannot read {path}: {error}") from error
    # Each column takes its own queries, which must all have seen the same rows.
    if _versions(files.files) != versions:
        raise DataError(f"{path} changed while it was being read; run again")


def _versions(paths: list[str]) -> list[tuple[int, int, int] | None]:
    """Return what changes when a file is written, replaced or removed."""
    versions: list[tuple[int, int, int] | None] = []
    for path in paths:
        try:
            status = Path(path).stat()
            versions.append((status.st_ino, status.st_size, status.st_mtime_ns))
        except OSError:
            versions.append(None)
    return versions


def _query(connection: Any, files: Any, names: list[str]) -> str:
    """Select the columns as Arrow sees them, so that they are those that ``read`` gives."""
    # DuckDB's own union_by_name would round integers that meet float32.
    alike = defaultdict(list)
    for file in files.get_fragments():
        alike[tuple((field.name, field.type) for field in file.physical_schema)].append(file)
    kinds = connection.from_arrow(files.schema.empty_table().select(names)).types
    selects = []
    for group in alike.values():
        columns = (
            f"CAST({_column(name, group)} AS {kind}) AS {DUCKDB.name(name)}"
            for name, kind in zip(names, kinds, strict=True)
        )
        paths = ", ".join(DUCKDB.text(glob.escape(file.path)) for file in group)
        aliases = ", ".join(f"c{place}" for place in range(len(group[0].physical_schema)))
        source = f"read_parquet([{paths}], hive_partitioning = false) AS stored({aliases})"
        selects.append(f"SELECT {', '.join(columns)} FROM {source}")
    return " UNION ALL ".join(selects)


def _column(name: str, files: list[Any]) -> str:
    """Return a column of files that have one schema: stored, in their folders' names, or null."""
    stored = files[0].physical_schema
    if (place := stored.get_field_index(name)) >= 0:
        kind = stored.field(place).type
        # Parquet stores a duration as a bare number, and only Arrow knows better.
        return (
            _DURATIONS[kind.unit].format(f"c{place}") if pa.types.is_duration(kind) else f"c{place}"
        )
    # DuckDB's own hive_partitioning would also take keys from the folders above the data.
    keys = (get_partition_keys(file.partition_expression).get(name) for file in files)
    values = ", ".join("NULL" if key is None else DUCKDB.literal(key) for key in keys)
    return f"[{values}][CAST(file_index AS BIGINT) + 1]"
