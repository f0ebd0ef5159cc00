"""Decide when work is large enough to repay loading Numba or PyArrow.

Every sequential loop is written once. It runs as plain Python until the time spent on it
would have paid for the compiler, and as machine code from then on.
"""

import functools
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FunctionType
from typing import Generic, ParamSpec, TypeVar

import numpy as np

from pyweka_oner.version import __version__

P = ParamSpec("P")
R = TypeVar("R")

# A step is one pass through a loop of about ten Python operations, some 0.3 microseconds.
# Loading Numba takes as long as a million of them; loading one more cached loop, far less.
STEPS_TO_LOAD_COMPILER = 1_000_000
STEPS_TO_LOAD_LOOP = 20_000

_forced: bool | None = None
_compiler_wanted = False
_compiler_lock = threading.Lock()
_unregistered_helpers: list[Callable[..., object]] = []


@contextmanager
def forced(fast: bool) -> Iterator[None]:
    """Take the fast paths always, or never, so that tests reach both on any input."""
    global _forced
    previous, _forced = _forced, fast
    try:
        yield
    finally:
        _forced = previous


def is_large(size: int, threshold: int) -> bool:
    """Tell whether work of this size should take its fast path."""
    return size >= threshold if _forced is None else _forced


def expect(steps: int) -> None:
    """Announce a job made of many calls, so that its first calls are not interpreted in vain."""
    global _compiler_wanted
    if steps >= STEPS_TO_LOAD_COMPILER:
        _compiler_wanted = True


@functools.cache
def reuse_freed_memory() -> None:
    """Spare a loop over large temporary arrays the page faults that can double its time.

    glibc keeps freed memory for reuse up to the size of the largest array that it has freed,
    within 32 MiB. No page of this one is ever touched.
    """
    np.empty(31 << 20, np.uint8)


def loop_helper(function: Callable[P, R]) -> Callable[P, R]:
    """Let compiled loops call this function.

    Keep it in its callers' module: Numba's cache notices changes to that file only.
    """
    _unregistered_helpers.append(function)
    return function


class compiled_when_large(Generic[P, R]):  # noqa: N801
    """Decorate a loop over scalars and contiguous one-dimensional arrays.

    Call it as ``loop.for_steps(n)(...)``. It returns scalars and fills arrays that the
    caller allocates. Interpreted, it sees each array as a memoryview, whose items are
    plain Python numbers.
    """

    def __init__(self, loop: Callable[P, R]) -> None:
        self._loop = loop
        self._variants: dict[tuple[object, ...], Callable[P, R]] = {}
        self._steps = 0

    def for_steps(self, steps: int) -> Callable[P, R]:
        """Return the version of the loop that is cheaper for about this many steps."""
        self._steps += steps
        expect(self._steps)
        threshold = STEPS_TO_LOAD_LOOP if _compiler_wanted else STEPS_TO_LOAD_COMPILER
        return self._compiled if is_large(self._steps, threshold) else self._interpreted

    def _interpreted(self, *args: P.args, **kwargs: P.kwargs) -> R:
        views = [arg.data if isinstance(arg, np.ndarray) else arg for arg in args]
        return self._loop(*views, **kwargs)  # type: ignore[arg-type]

    def _compiled(self, *args: P.args, **kwargs: P.kwargs) -> R:
        types = tuple(
            [
                (arg.dtype, arg.flags.carray) if type(arg) is np.ndarray else type(arg)
                for arg in args
            ]
        )
        if types not in self._variants:
            with _compiler_lock:
                self._variants.setdefault(types, _compile(self._loop, repr(types)))
        return self._variants[types](*args, **kwargs)


def _compile(loop: Callable[P, R], variant: str) -> Callable[P, R]:
    import hashlib

    import numba
    from numba.extending import register_jitable

    # Numba numbers the cache files of a function without a lock, so processes that compile it
    # for different types at once can mix them up. A name for each variant rules that out.
    renamed = FunctionType(loop.__code__, loop.__globals__)
    digest = hashlib.sha256(f"{__version__} {variant}".encode()).hexdigest()
    renamed.__qualname__ = f"{loop.__qualname__}_{digest[:12]}"
    # The loops allocate nothing, and counting references to their arrays can double their time.
    while _unregistered_helpers:
        register_jitable(_nrt=False)(_unregistered_helpers.pop())
    try:
        return numba.njit(renamed, nogil=True, _nrt=False, cache=True)
    except RuntimeError:  # Neither the installation nor the user's cache folder is writable.
        return numba.njit(renamed, nogil=True, _nrt=False)
