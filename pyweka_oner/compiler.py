"""Turn a loop into machine code with Numba, whose cache may speed that up but never change it."""

import hashlib
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any

import numba
from numba.extending import is_jitted, register_jitable

from pyweka_oner.version import __version__

# The loops allocate nothing, and counting references to their arrays can double their time.
# Only a private option turns that off, which is why pyproject.toml bounds Numba's version.
_NO_COUNTING = {"_nrt": False}
_lock = threading.Lock()


def compile_loop(
    loop: Callable[..., Any], helpers: Sequence[Callable[..., Any]], arguments: Sequence[Any]
) -> Any:
    """Return machine code for the types of these arguments, or None if Numba is switched off."""
    with _lock:
        for helper in helpers:
            _register(helper)
        uncached = numba.njit(loop, nogil=True, **_NO_COUNTING)
        if not is_jitted(uncached):
            return None
        try:
            return _through_cache(loop, tuple(map(numba.typeof, arguments)))
        except Exception:  # noqa: BLE001 - A full disk or a locked folder must cost only time.
            return uncached


@cache
def _register(helper: Callable[..., Any]) -> None:
    register_jitable(**_NO_COUNTING)(helper)


def _through_cache(loop: Callable[..., Any], types: tuple[Any, ...]) -> Any:
    # Numba numbers the cache files of a function without a lock, so processes that compile it
    # for different types at once can mix them up. A name for each variant rules that out.
    variant = _digest(f"{__version__} {loop.__qualname__} {types}".encode())[:12]
    renamed = FunctionType(loop.__code__, loop.__globals__)
    renamed.__qualname__ = f"{loop.__qualname__}_{variant}"
    compiled = numba.njit(renamed, nogil=True, cache=True, **_NO_COUNTING)
    folder, pattern = Path(compiled.stats.cache_path), f"*_{variant}-*.nb[ic]"
    # Numba would run whatever it finds, so only the bytes that it wrote may stay.
    for file in folder.glob(pattern):
        if not _is_intact(file):
            file.unlink(missing_ok=True)
    compiled.compile(types)
    if compiled.stats.cache_misses:
        with suppress(OSError):
            for file in folder.glob(pattern):
                _checksum_file(file).write_text(_digest(file.read_bytes()))
    return compiled


def _is_intact(file: Path) -> bool:
    try:
        return _checksum_file(file).read_bytes() == _digest(file.read_bytes()).encode()
    except OSError:
        return False


def _checksum_file(file: Path) -> Path:
    return file.with_name(f"{file.name}.sha256")


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
