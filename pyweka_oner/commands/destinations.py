"""The one place that decides where a command may write."""

import codecs
import os
import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from pyweka_oner.errors import DataError
from pyweka_oner.io.files import (
    FilePath,
    all_or_none,
    check_not_protected,
    extension,
    is_appended_to,
)

_DATA_EXTENSIONS = (".arff", ".csv", ".tsv", ".parquet", ".xlsx", ".xrff", ".bsi", ".data")
# Weka also reads these, though no flag names them.
_COMPANION_EXTENSIONS = (".names", ".cost")
# ARFF after any comments, Parquet, and Weka's XRFF and JSON.
_DATA_START = re.compile(
    rb"""(?ix) \s* (%[^\n]*\n\s*)* @relation | PAR1 | <\?xml [\s\S]* <dataset
    | \s* \{ \s* "header" """
)
_START_BYTES = 1 << 20


class Output(NamedTuple):
    """A file that an option asks for, if it was given, and how to recognise an earlier one."""

    option: str
    path: FilePath | None
    is_earlier_output: Callable[[Path], bool]


def starts_like(pattern: bytes) -> Callable[[Path], bool]:
    """Return a test of whether the start of a file, unpacked, matches a regular expression."""
    return lambda path: bool(re.match(pattern, _start(path)))


def model_output(path: FilePath | None) -> Output:
    """Describe the model file of ``-d``."""
    return Output("-d", path, starts_like(rb'\xac\xed|\s*{\s*"format"'))


def files_among(words: Iterable[str]) -> list[str]:
    """Return those of a learner's options that name a file, such as a cost matrix."""
    return list(filter(os.path.isfile, words))


@contextmanager
def writing(outputs: Iterable[Output], inputs: Iterable[FilePath | None]) -> Iterator[None]:
    """Refuse outputs that would destroy something; then replace all that the block writes, or none.

    ``inputs`` are the files and folders that the command reads.
    """
    taken = [Path("/dev/stdin" if path == "-" else path) for path in inputs if path]
    for option, name, is_earlier_output in outputs:
        if not name:
            continue
        path = Path(name)
        if problem := _problem(path, taken, is_earlier_output):
            raise DataError(f"{option} cannot write {path}: {problem}")
        taken.append(path)
    with all_or_none():
        yield


def _problem(
    path: Path, taken: Sequence[Path], is_earlier_output: Callable[[Path], bool]
) -> str | None:
    if path.is_dir():
        return "it is a folder"
    if any(_is_same_file(path, other) for other in taken):
        return "it is named twice, and would be overwritten"
    if is_appended_to(path):
        return None
    if not path.resolve().parent.is_dir():
        return "there is no such folder"
    check_not_protected(path)
    is_foreign = path.exists() and path.stat().st_size > 0 and not is_earlier_output(path)
    for folder in (other for other in taken if other.resolve() in path.resolve().parents):
        # Any file in a Parquet folder would become a part of it.
        if is_foreign or extension(folder) == ".parquet":
            return f"it is inside the input {folder}; choose another name"
    if is_foreign and _is_data_set(path):
        return "that would overwrite a data set; choose another name, or delete it first"
    return None


def _is_same_file(path: Path, other: Path) -> bool:
    if path.exists() and other.exists():
        return path.is_file() and path.samefile(other)
    return path.resolve() == other.resolve()


def _is_data_set(path: Path) -> bool:
    start = _start(path)
    if extension(path.resolve()) in _DATA_EXTENSIONS + _COMPANION_EXTENSIONS or _DATA_START.match(
        start
    ):
        return True
    # Under any other name, delimited text has the same separators on line after line.
    lines = start.splitlines()[-11:-1]
    counts = ({line.count(separator) for line in lines} for separator in (b",", b";", b"\t"))
    return any(len(found) == 1 and 0 not in found for found in counts)


def _start(path: Path) -> bytes:
    with path.open("rb") as stream:
        start = stream.read(_START_BYTES)
    with suppress(zlib.error):
        start = zlib.decompressobj(wbits=31).decompress(start, _START_BYTES)
    return start.removeprefix(codecs.BOM_UTF8)
