"""Open Parquet data on a private DuckDB, which needs no set-up."""

import glob
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from pyweka_oner.core.attribute import first_repeated
from pyweka_oner.engines.dialects import DUCKDB
from pyweka_oner.errors import DataError, import_extra
from pyweka_oner.io.files import FilePath
from pyweka_oner.threads import thread_count

_MEMORY_LIMIT = "600MB"
_MOST_THREADS = 4  # Each needs its own share of that memory.


@contextmanager
def scan_parquet(path: FilePath, ignore: Iterable[str | int] = ()) -> Iterator[Any]:
    """Open a Parquet file or folder as a lazy frame, without the columns to ``ignore``.

    The frame is a DuckDB relation that works in bounded memory. What does not fit goes to a
    temporary folder, which is removed on leaving the block. Needs the ``duckdb`` extra.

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
    from pyweka_oner.io.parquet import open_parquet, reporting_errors, without

    with reporting_errors(path):
        files, names = open_parquet(path)
        kept = without(names, [ignore] if isinstance(ignore, str | int) else ignore)
        if name := first_repeated([name.lower() for name in names]):
            raise DataError(f"DuckDB ignores case, so cannot tell the columns {name!r} apart")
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


def _query(connection: Any, files: Any, names: list[str]) -> str:
    """Select the columns as Arrow sees them, so that they are those that ``read`` gives."""
    # DuckDB's own union_by_name would round integers that meet float32.
    alike = defaultdict(list)
    for file in files.get_fragments():
        stored = tuple((field.name, field.type) for field in file.physical_schema)
        alike[stored].append(DUCKDB.text(glob.escape(file.path)))
    keys = files.partitioning.schema.names
    options = "true, hive_types_autocast = false" if keys else "false"
    kinds = connection.from_arrow(files.schema.empty_table().select(names)).types
    selects = []
    for stored, paths in alike.items():
        types, columns = dict(stored), []
        for name, kind in zip(names, kinds, strict=True):
            value = DUCKDB.name(name) if name in types or name in keys else "NULL"
            if keys or types.get(name) != files.schema.field(name).type:
                value = f"CAST({value} AS {kind})"
            columns.append(f"{value} AS {DUCKDB.name(name)}")
        source = f"read_parquet([{', '.join(paths)}], hive_partitioning = {options})"
        selects.append(f"SELECT {', '.join(columns)} FROM {source}")
    return " UNION ALL ".join(selects)
