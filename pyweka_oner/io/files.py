"""Read and write whole files, gzipped where the name says so.

Only writing uses pathlib, whose import would cost every command some milliseconds.
"""

import io
import os
import sys
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from typing import BinaryIO, cast
lazy import gzip
lazy import zlib
lazy from pathlib import Path

from pyweka_oner.errors import DataError

type FilePath = str | os.PathLike[str]

#: What a file holds ends up in memory, so a larger one, once unpacked, is refused.
MAX_FILE_BYTES = 8 << 30
_PIECE_BYTES = 16 << 20
#: Complete files, each with the name that it is waiting to take.
_drafts: ContextVar[list[tuple[Path, Path]] | None] = ContextVar("drafts", default=None)
_DESCRIPTORS = ("/dev/std", "/dev/fd/", "/proc/self/fd/")


def extension(path: FilePath) -> str:
    """Return the lower-case extension that gives a file's format, looking past ``.gz``."""
    return _split_name(path)[1].lower()


def stem(path: FilePath) -> str:
    """Return a file's name without its `extension`, as text that can be written anywhere."""
    # A name may hold bytes that are no UTF-8.
    return _split_name(path)[0].encode(errors="replace").decode()


def is_stream(path: FilePath) -> bool:
    """Tell whether a name stands for standard input, as ``-`` does, or for an open descriptor."""
    return str(path) == "-" or str(path).startswith(_DESCRIPTORS)


def read_bytes(path: FilePath, *, limit: int = MAX_FILE_BYTES) -> bytes:
    """Return a file's contents, unpacked."""
    with _opened(path, limit) as (stream, size):
        if size:
            return stream.read()
        content = io.BytesIO()
        content.writelines(_pieces(stream, _PIECE_BYTES, path, limit))
        return content.getvalue()


def read_pieces(path: FilePath, size: int) -> Generator[bytes]:
    """Yield a file's contents, unpacked, so many bytes at a time."""
    with _opened(path, MAX_FILE_BYTES) as (stream, _):
        yield from _pieces(stream, size, path, MAX_FILE_BYTES)


def expected_size(path: FilePath) -> int | None:
    """Return the likely size of a file's contents, or None unless it can be read repeatedly."""
    is_packed = _is_gzip(path)
    if is_stream(path) or not os.path.isfile(path):
        return None
    with suppress(OSError), open(path, "rb") as stream:
        size = stream.seek(0, os.SEEK_END)
        if is_packed:  # A gzip file ends with the size of its last part, modulo 4 GiB.
            stream.seek(-4, os.SEEK_END)
            size = max(size, int.from_bytes(stream.read(), "little"))
        return size
    return None


def line_number(content: bytes, offset: int) -> int:
    """Return the line, counted from one, that holds this byte."""
    lf, cr, both = (content.count(end, 0, offset) for end in (b"\n", b"\r", b"\r\n"))
    return lf + cr - both + 1


@contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """Open a file that takes the place of ``path`` only once it is complete."""
    compressed = _is_gzip(path)
    try:
        with _staged(Path(path)) as stream:
            if compressed:
                with gzip.GzipFile("", "wb", compresslevel=6, fileobj=stream, mtime=0) as packed:
                    yield cast(BinaryIO, packed)
            else:
                yield stream
    except BrokenPipeError:
        raise
    except OSError as error:
        raise DataError(f"cannot write {path}: {error.strerror or error}") from error


def write_text(path: FilePath, text: str) -> None:
    """Write UTF-8 text atomically."""
    with replacing(path) as stream:
        stream.write(text.encode(errors="backslashreplace"))


@contextmanager
def all_or_none() -> Iterator[None]:
    """Put off every `replacing` inside the block until the whole block has succeeded."""
    if _drafts.get() is not None:
        yield
        return
    drafts: list[tuple[Path, Path]] = []
    token = _drafts.set(drafts)
    try:
        yield
        _put_in_place(drafts)
    finally:
        _drafts.reset(token)
        for draft, _ in drafts:
            draft.unlink(missing_ok=True)


def is_appended_to(path: Path) -> bool:
    """Tell a device or pipe, or whatever file /dev/stdout is appending to, from a plain file."""
    return is_stream(path.absolute()) or (path.exists() and not path.is_file())


def check_not_protected(path: Path) -> None:
    """Refuse a write-protected file, which renaming another over it would not notice."""
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return
    if not (mode & 0o222 and os.access(path, os.W_OK)):
        raise DataError(f"cannot write {path}: it is write-protected")


@contextmanager
def _staged(path: Path) -> Iterator[BinaryIO]:
    if is_appended_to(path):
        with path.open("ab") as stream:
            yield stream
        return
    check_not_protected(path)
    path = path.resolve()
    with all_or_none():
        drafts, entry = _drafts.get(), (_spare_name(path), path)
        assert drafts is not None
        try:
            with entry[0].open("xb") as stream:
                if path.exists():
                    entry[0].chmod(path.stat().st_mode)
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            drafts.append(entry)
        finally:
            if entry not in drafts:
                entry[0].unlink(missing_ok=True)


def _put_in_place(drafts: list[tuple[Path, Path]]) -> None:
    """Rename each draft. If one fails, undo the others from second links to the old files."""
    with ExitStack() as tidying, ExitStack() as undoing:
        for draft, path in drafts:
            old, is_new = _spare_name(path), not path.exists()
            tidying.callback(old.unlink, missing_ok=True)
            with suppress(OSError):  # Not every file system has links.
                old.hardlink_to(path)
            draft.replace(path)
            if is_new:
                undoing.callback(path.unlink)
            elif old.exists():
                undoing.callback(old.replace, path)
        undoing.pop_all()


def _spare_name(path: Path) -> Path:
    return path.with_name(f".{os.urandom(8).hex()}.part")


def _name(path: FilePath) -> str:
    if not isinstance(path, str | os.PathLike):
        raise DataError(f"a file is given by its name, not as a {type(path).__name__}")
    return os.path.basename(os.path.normpath(path))


def _split_name(path: FilePath) -> tuple[str, str]:
    name = _name(path)
    return os.path.splitext(name[: -len(".gz")] if _is_gzip(path) else name)


def _is_gzip(path: FilePath) -> bool:
    return _name(path).lower().endswith(".gz")


@contextmanager
def _opened(path: FilePath, limit: int) -> Iterator[tuple[BinaryIO, int]]:
    """Open a file for reading, with its size. That of a pipe or a gzip file is unknown, and 0."""
    try:
        if _is_gzip(path):
            with _unpacking(path) as stream:
                yield stream, 0
        elif str(path) == "-":
            yield sys.stdin.buffer if sys.stdin else io.BytesIO(), 0
        else:
            with open(path, "rb") as stream:
                size = os.fstat(stream.fileno()).st_size
                _check_size(path, size, limit)
                yield stream, size
    except OSError as error:
        raise DataError(f"cannot read {path}: {error.strerror or error}") from error
    except MemoryError as error:
        raise DataError(f"cannot read {path}: it does not fit in memory") from error


@contextmanager
def _unpacking(path: FilePath) -> Iterator[BinaryIO]:
    try:
        with gzip.open(path) as stream:
            yield cast(BinaryIO, stream)
    except (EOFError, zlib.error) as error:
        raise DataError(f"cannot read {path}: the gzip data is cut short or damaged") from error


def _pieces(stream: BinaryIO, size: int, path: FilePath, limit: int) -> Iterator[bytes]:
    total = 0
    while piece := stream.read(size):
        total += len(piece)
        _check_size(path, total, limit)
        yield piece


def _check_size(path: FilePath, size: int, limit: int) -> None:
    if size > limit:
        raise DataError(f"{path} holds more than the limit of {limit >> 20:,} MiB")
