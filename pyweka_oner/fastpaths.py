"""Decide when work is large enough to repay loading Numba or PyArrow.

Every sequential loop is written once. A job that would take longer in the interpreter than Numba
takes to load says so before it starts, and runs as machine code. So do all later jobs, as Numba is
then there. A program that only ever runs small jobs gets it once they have cost twice its load.
"""

import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import numpy as np

lazy from pyweka_oner.compiler import compile_loop

# A step is one pass through a loop of about ten Python operations, some 0.3 microseconds.
# Loading Numba takes as long as a million or so; loading one more cached loop, far less.
STEPS_TO_LOAD_COMPILER = 1_300_000
STEPS_TO_LOAD_LOOP = 20_000

_forced: bool | None = None
_compiler_wanted = False
_repeats = ContextVar("repeats", default=1)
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
    if needs_deciding(steps):
        _compiler_wanted = True


def needs_deciding(steps: int) -> bool:
    """Tell whether to `expect` this many steps would load Numba, so a closer estimate matters."""
    return not _compiler_wanted and steps * _repeats.get() >= STEPS_TO_LOAD_COMPILER


def compiler_is_wanted() -> bool:
    """Tell whether large loops run as machine code, and so can run side by side in threads."""
    return _compiler_wanted


@contextmanager
def first_of(count: int) -> Iterator[None]:
    """Announce that the work inside the block is the first of so many pieces like it."""
    token = _repeats.set(_repeats.get() * count)
    try:
        yield
    finally:
        _repeats.reset(token)


@functools.cache
def reuse_freed_memory() -> None:
    """Spare a loop over large temporary arrays the page faults that can double its time.

    glibc keeps freed memory for reuse up to the size of the largest array that it has freed,
    within 32 MiB. No page of this one is ever touched.
    """
    np.empty(31 << 20, np.uint8)


def loop_helper[**P, R](function: Callable[P, R]) -> Callable[P, R]:
    """Let compiled loops call this function.

    Keep it in its callers' module: Numba's cache notices changes to that file only.
    """
    _helpers.append(function)
    return function


class compiled_when_large[**P, R]:  # noqa: N801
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
        return self.compiled if self.repays(steps) else self.interpreted

    def repays(self, steps: int) -> bool:
        """Tell whether to compile the loop for a call in which that would save this many steps."""
        global _compiler_wanted
        expect(steps)
        self._steps += steps
        if self._steps >= 2 * STEPS_TO_LOAD_COMPILER:
            _compiler_wanted = True
        return is_large(self._steps * _compiler_wanted, STEPS_TO_LOAD_LOOP)

    def interpreted(self, *args: P.args, **kwargs: P.kwargs) -> R:
        """Run the loop as plain Python."""
        views = [arg.data if isinstance(arg, np.ndarray) else arg for arg in args]
        return self._loop(*views, **kwargs)  # type: ignore[arg-type]

    def compiled(self, *args: P.args, **kwargs: P.kwargs) -> R:
        """Run the loop as machine code."""
        types = tuple(
            [
                (arg.dtype, arg.flags.carray) if type(arg) is np.ndarray else type(arg)
                for arg in args
            ]
        )
        if types not in self._variants:
            self._variants[types] = compile_loop(self._loop, _helpers, args) or self.interpreted
        return self._variants[types](*args, **kwargs)
