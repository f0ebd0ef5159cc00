"""Results on standard output; messages and a progress line on standard error."""

import re
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from pyweka_oner.errors import DataError
from pyweka_oner.progress import announce, current_status

_QUIET_SECONDS = 1.0
_lock = threading.Lock()
_shown = 0


def write(text: str) -> None:
    """Print results."""
    with _lock:
        _show_status("")
        if sys.stdout is None:
            raise DataError("cannot write the output: standard output is closed")
        try:
            sys.stdout.write(_harmless(text) if sys.stdout.isatty() else text)
            sys.stdout.flush()
        except BrokenPipeError:
            raise
        except OSError as error:
            raise DataError(f"cannot write the output: {error.strerror}") from error


def note(message: str) -> None:
    """Print an error or a notice."""
    with _lock:
        _show_status("")
        if sys.stderr:  # Without one, print would fall back on standard output.
            with suppress(OSError):
                print(f"pyweka-oner: {_harmless(message)}", file=sys.stderr, flush=True)


@contextmanager
def progress() -> Iterator[None]:
    """On a terminal, show what is being done once it has taken a second."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield
        return
    finished = threading.Event()
    ticker = threading.Thread(target=_tick, args=(finished,), daemon=True)
    ticker.start()
    try:
        yield
    finally:
        finished.set()
        ticker.join()
        announce("")
        _show_status("")


def _harmless(text: str) -> str:
    """Spell out control characters, so that a terminal shows a label rather than obeys it."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", lambda found: ascii(found[0])[1:-1], text)


def _tick(finished: threading.Event) -> None:
    start, wait = time.monotonic(), _QUIET_SECONDS
    while not finished.wait(wait):
        if status := current_status():
            with _lock:
                # A line that wraps could not be overwritten.
                _show_status(f"{_harmless(status)[:64]} ({time.monotonic() - start:.0f} s)")
        wait = 0.2


def _show_status(line: str) -> None:
    global _shown
    if line or _shown:
        sys.stderr.write(f"\r{line:{_shown}}\r")
        sys.stderr.flush()
        _shown = len(line)
