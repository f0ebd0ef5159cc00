"""``pytest --weka-mode=record``: keep Weka's answers to `assert_matches_weka` beside the tests."""

import re
import zlib
from collections.abc import Generator
from pathlib import Path

import pytest

from pyweka_oner.harness.testing.recording_choice import MODES, during_test


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("pyweka-oner").addoption(
        "--weka-mode",
        choices=MODES,
        help="for assert_matches_weka: run Weka and record it, only replay, or only run it "
        "(default: replay a test's recording if there is one, and otherwise run Weka)",
    )


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_protocol(item: pytest.Item) -> Generator[None, object]:
    with during_test(item.config.getoption("--weka-mode"), _own_recording(item)):
        yield


def _own_recording(item: pytest.Item) -> Path:
    test = item.nodeid.partition("::")[2]
    name = re.sub(r"[^a-z0-9_.-]+", "-", test)[:80]
    if name != test:  # Parameters must not make two tests share a file, on any file system.
        name += f"{zlib.crc32(test.encode(errors='replace')):08x}"
    return item.path.parent / "weka_recordings" / item.path.stem / f"{name}.json.gz"
