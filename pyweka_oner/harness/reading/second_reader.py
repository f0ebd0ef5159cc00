"""A slow and plain reader that shares no parsing with the real ones, to check them by."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pyweka_oner.core.attribute import first_repeated
from pyweka_oner.core.data import Dataset
from pyweka_oner.harness.reading.plain_cells import Cells, NoOpinionError, NotATableError
from pyweka_oner.harness.reading.plain_csv import csv_columns
from pyweka_oner.harness.reading.plain_parquet import Stored, parquet_columns
from pyweka_oner.io.files import extension

_KINDS = ("nominal", "numeric", "dates")


def read_plainly(path: Path, options: dict[str, Any]) -> Dataset:
    """Read CSV or Parquet with the options of `pyweka_oner.read`.

    Raises
    ------
    NoOpinionError
        If the file or an option is beyond this reader.
    NotATableError
        If no reader should accept the file.
    """
    ending = extension(path)
    if ending in (".arff", ".xlsx"):
        raise NoOpinionError("Excel files" if ending == ".xlsx" else "options that change ARFF")
    stored: Sequence[tuple[str | None, Cells | Stored]]
    stored = parquet_columns(path) if ending == ".parquet" else csv_columns(path, options)
    names = [name for name, _ in stored]

    def positions(option: str) -> list[int]:
        chosen = options.get(option, [])
        return [_position(names, key) for key in ([chosen] if option == "target" else chosen)]

    kept = [at for at, name in enumerate(names) if name is not None]
    kept = [at for at in kept if at not in positions("ignore")]
    target = positions("target")[0] if "target" in options else max(kept, default=-1)
    if target not in kept or first_repeated([str(names[at]) for at in kept]) is not None:
        raise NotATableError("it has no class, or two columns of one name")
    kinds = {at: kind for kind in _KINDS for at in positions(kind)}
    typed = [stored[at][1].typed(str(names[at]), kinds.get(at), options) for at in kept]
    attributes, columns = zip(*typed, strict=True)
    return Dataset(attributes, columns, kept.index(target))


def _position(names: list[str | None], key: str | int) -> int:
    try:
        return names.index(key) if isinstance(key, str) else range(len(names))[key]
    except ValueError, IndexError:
        raise NoOpinionError(f"the column {key!r}") from None
