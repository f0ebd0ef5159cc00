"""Let a command stream Parquet data rather than load it."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
lazy from importlib.util import find_spec

from pyweka_oner.commands.arguments import column_key, given_reading_options
from pyweka_oner.core.data import find_names
from pyweka_oner.io.files import extension
from pyweka_oner.io.sources import Source
lazy from pyweka_oner.engines import scan_parquet
lazy from pyweka_oner.io.parquet import open_parquet


def can_stream(path: str, options: argparse.Namespace) -> bool:
    """Tell whether the file is Parquet and the engine is installed."""
    # Such options are for the ordinary reader to apply to another file, or to refuse.
    if extension(path) != ".parquet" or given_reading_options(options):
        return False
    return bool(find_spec("duckdb"))


@contextmanager
def streamed(path: str, options: argparse.Namespace) -> Iterator[tuple[Source, str | None]]:
    """Open a lazy frame, and find the name of the class if ``-c`` chose one for this file."""
    with scan_parquet(path, options.ignore or ()) as frame:
        target = None
        if path == options.train and options.target not in (None, "last"):
            (target,) = find_names(open_parquet(path)[1], [column_key(options.target)])
        yield frame, target
