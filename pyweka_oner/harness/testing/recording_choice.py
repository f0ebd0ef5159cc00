"""Whether an assertion runs Weka, records it or replays it. The pytest plugin has a say in that."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from pyweka_oner.errors import DataError

MODES = ("record", "replay", "live")


@dataclass
class _Test:
    mode: str | None
    own_recording: Path
    has_asserted: bool = False


_running: list[_Test] = []


@contextmanager
def during_test(mode: str | None, own_recording: Path) -> Iterator[None]:
    """Apply one of the `MODES`, or None, to the assertions of a test."""
    _running.append(_Test(mode, own_recording))
    try:
        yield
    finally:
        _running.pop()


def choose(recording: str | os.PathLike[str] | None) -> tuple[str, Path, bool]:
    """Return the mode, the recording, and whether to add to it rather than replace it.

    By default, a recording that is named or that exists is replayed.
    """
    test = _running[-1] if _running else None
    if recording is not None:
        return (test and test.mode) or "replay", Path(recording), True
    if test is None:
        return "live", Path(), False
    path = test.own_recording
    if test.mode == "replay" and not path.exists():
        raise DataError(f"{path} does not exist; run pytest --weka-mode=record where there is Java")
    # A test's first assertion starts afresh, or answers on its former data would pile up.
    add, test.has_asserted = test.has_asserted, True
    return test.mode or ("replay" if path.exists() else "live"), path, add
