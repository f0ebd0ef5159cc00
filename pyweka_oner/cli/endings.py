"""Every way in which a command can end, as one message and an exit status."""

import os
import signal
import sys
from collections.abc import Callable

from pyweka_oner.cli import terminal

#: Status 1 is kept for a difference from Weka. A signal gives 128 plus its number.
BAD_INPUT, BROKEN_PIPE = 2, 141


def explain(error: Exception) -> str:
    """Return the message for an error that bad input or the machine has caused."""
    if isinstance(error, MemoryError):
        return "there is not enough memory for this data"
    if isinstance(error, OSError) and error.strerror:
        path = error.filename2 or error.filename
        return f"cannot use {path}: {error.strerror}" if path else error.strerror
    return str(error)


def as_process(command: Callable[[], int]) -> int:
    """Run a command that owns the process, so that it tidies up on a signal and never crashes."""
    received: list[int] = []

    def interrupt(number: int, _: object) -> None:
        received.append(number)
        raise KeyboardInterrupt

    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_DFL:  # nohup ignores SIGHUP.
            signal.signal(number, interrupt)
    try:
        status = command()
    except KeyboardInterrupt:
        status = 128 + (received[0] if received else signal.SIGINT)
    except SystemExit as stop:  # The help ends so, and so may code that conform is testing.
        status = BAD_INPUT if stop.code else 0
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        terminal.note(f"failed unexpectedly: {error!r}. PYTHONDEVMODE=1 shows where")
        status = BAD_INPUT
    return status if _flushed() or status else BAD_INPUT


def skip_teardown(statuses: list[int]) -> None:
    """End the process after a success, sparing it the time to free each object in turn."""
    # After a failure, an engine's objects may wait in a cycle to be closed.
    if statuses == [0] and _flushed():
        os._exit(0)


def _flushed() -> bool:
    """Write what is left, or drop it: Python would try again on exit, and complain."""
    written = True
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
            written = written and stream is sys.stderr
    return written
