"""Options and fixtures of the suite that runs against real Weka."""

from pathlib import Path

import pytest

from pyweka_oner import fastpaths
from pyweka_oner.bridge.jvm import WekaUnavailableError, start_weka

WHY_SKIPPED = "The live tests did not run: "


def pytest_addoption(parser):
    add = parser.getgroup("conformance").addoption
    add("--shared", type=Path, metavar="DIR", help="folder of larger data: uci/, holte/")
    add("--weka-jar", type=Path, metavar="JAR", help="check against this weka.jar")
    add("--cases", type=int, default=3000, metavar="N", help="how many cases to generate")
    add("--fast-paths", action="store_true", help="use the code for large data on all data")
    add("--require-weka", action="store_true", help="fail, not skip, when Weka cannot start")


def pytest_terminal_summary(terminalreporter):
    reasons = {report.longrepr[2] for report in terminalreporter.stats.get("skipped", [])}
    for reason in sorted(reason for reason in reasons if WHY_SKIPPED in reason):
        terminalreporter.write_line(reason.removeprefix("Skipped: "), yellow=True, bold=True)


@pytest.fixture(scope="session")
def weka(pytestconfig):
    jar = pytestconfig.getoption("--weka-jar")
    try:
        return start_weka(jar)
    except WekaUnavailableError as error:
        if jar or pytestconfig.getoption("--require-weka"):
            pytest.fail(f"{WHY_SKIPPED}{error}", pytrace=False)
        pytest.skip(f"{WHY_SKIPPED}{error}")


@pytest.fixture(scope="session")
def shared(pytestconfig):
    folder = pytestconfig.getoption("--shared")
    if folder is None:
        pytest.skip("needs --shared DIR")
    if not folder.is_dir():
        pytest.fail(f"--shared {folder} is not a folder", pytrace=False)
    return folder


@pytest.fixture(scope="session", autouse=True)
def _fast_paths(pytestconfig):
    if pytestconfig.getoption("--fast-paths"):
        with fastpaths.forced(True):
            yield
    else:
        yield
