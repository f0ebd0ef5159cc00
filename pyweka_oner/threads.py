"""Spread independent pieces of work over the cores."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
lazy from concurrent.futures import ThreadPoolExecutor

from pyweka_oner.errors import DataError
from pyweka_oner.fastpaths import is_large

# Smaller pieces spend more time passing the interpreter lock around than working.
ROWS_FOR_THREADS = 40_000

_limit: ContextVar[int | None] = ContextVar("thread_limit", default=None)


@contextmanager
def limit_threads(count: int) -> Iterator[None]:
    """Use at most ``count`` threads inside the block. Results never depend on it.

    Outside such a block the limit is ``OMP_NUM_THREADS``, which joblib sets in its
    workers, or else the number of available cores.

    Parameters
    ----------
    count
        The most threads to use, at least 1.

    Returns
    -------
    context manager

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> with pw.limit_threads(1):
    ...     pw.OneR().fit(pw.load_dataset("iris")).attribute.name
    'petalwidth'
    """
    if count < 1:
        raise DataError(f"the number of threads must be at least 1, not {count}")
    token = _limit.set(count)
    try:
        yield
    finally:
        _limit.reset(token)


def thread_count() -> int:
    """Return how many threads the caller allows."""
    if limit := _limit.get():
        return limit
    setting = os.environ.get("OMP_NUM_THREADS", "")
    if setting.isdecimal():
        return max(int(setting), 1)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_in_threads[T, R](
    function: Callable[[T], R], items: Sequence[T], *, rows: int
) -> Iterator[R]:
    """Yield the results in order, using threads if each item has enough ``rows``."""
    workers = min(thread_count(), len(items)) if is_large(rows, ROWS_FOR_THREADS) else 1
    if workers <= 1:
        yield from map(function, items)
        return
    # A pool for each call: one kept between calls would be dead in a forked child.
    with ThreadPoolExecutor(workers) as pool:
        yield from pool.map(function, items)
