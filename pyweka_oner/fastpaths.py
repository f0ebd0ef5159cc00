"""Decide when work is large enough to repay loading Numba or PyArrow.

Every sequential loop is written once. It runs as plain Python until the time spent on it
would have paid for the compiler, and as machine code from then on.
"""

import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, ParamSpec, TypeVar

import numpy as np

P = ParamSpec("P")
R = TypeVar("R")

# A step is one pass through a loop of about ten Python operations, some 0.3 microseconds.
# Loading Numba takes as long as a million of them; loading one more cached loop, far less.
STEPS_TO_LOAD_COMPILER = 1_000_000
STEPS_TO_LOAD_LOOP = 20_000

_forced: bool | None = None
_compiler_wanted = False
_helpers: list[Callable[..., object]] = []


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
    _helpers.append(function)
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
            from pyweka_oner.compiler import compile_loop

            self._variants[types] = compile_loop(self._loop, _helpers, args) or self._interpreted
        return self._variants[types](*args, **kwargs)
