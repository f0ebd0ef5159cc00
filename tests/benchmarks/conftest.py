"""Time us and a rival side by side, and print the ratios. No timing makes a benchmark fail."""

import functools
import os
import platform
import statistics
import subprocess
import sys
import sysconfig
import time
from importlib.metadata import version
from pathlib import Path

import pytest

import pyweka_oner as pw
from pyweka_oner.bridge.jvm import start_weka
from tests.benchmarks import shapes

# Each side repeats until it has had this long, and the median counts.
SECONDS, MOST_ROUNDS = 3, 15
results = []


def pytest_addoption(parser):
    parser.addoption("--shared", type=Path, metavar="DIR", help="folder of larger data: uci/")


def pytest_terminal_summary(terminalreporter):
    say = terminalreporter.write_line
    libraries = ", ".join(f"{name} {version(name)}" for name in ("numpy", "numba", "pyarrow"))
    say(f"\n{os.cpu_count()} cores, Python {platform.python_version()}, {libraries}\n")
    say("| Work | Ours | Rival | Its time | Ratio | Target | |\n|---|--:|---|--:|--:|--:|---|")
    for name, ours, rival_name, theirs, target, unit in results:
        ratio, goal = theirs / ours, f"{target:g}x" if target else ""
        verdict = "short" if target and ratio < target else ""
        cells = (name, _amount(ours, unit), rival_name, _amount(theirs, unit), f"{ratio:.3g}x")
        say(f"| {' | '.join(cells)} | {goal} | {verdict} |")


def _amount(value, unit):
    if unit == "s" and value < 1:
        value, unit = value * 1000, "ms"
    return f"{value:,.0f} {unit}" if value >= 100 else f"{value:.3g} {unit}"


def _timed(function):
    start = time.perf_counter()
    result = function()
    return time.perf_counter() - start, result


def _rounds(seconds, most):
    return max(1, min(most, int(SECONDS / seconds)))


@pytest.fixture
def record(request):
    def record(ours, theirs, *, rival_name="Weka", target=None, unit="s"):
        given = getattr(getattr(request.node, "callspec", None), "params", {})
        details = (value for key, value in given.items() if value and key != "target")
        name = request.node.originalname.removeprefix("test_").replace("_", " ")
        name = ", ".join([name, *(f"{v:,}" if isinstance(v, int) else v for v in details)])
        results.append((name, ours, rival_name, theirs, target, unit))

    return record


@pytest.fixture
def race(benchmark, record):
    """Time two functions, each after a first call that warms it up, and return both results."""

    def race(ours, rival, *, rival_name="Weka", target=None, most=MOST_ROUNDS):
        first, their_result = _timed(rival)
        # A call that takes this long has warmed itself up.
        times = [first] if first > 20 else [_timed(rival)[0] for _ in range(_rounds(first, most))]
        theirs = statistics.median(times)
        ours()
        our_result = benchmark.pedantic(ours, rounds=max(3, _rounds(_timed(ours)[0], most)))
        benchmark.extra_info[rival_name] = theirs
        record(benchmark.stats["median"], theirs, rival_name=rival_name, target=target)
        return our_result, their_result

    return race


@pytest.fixture(scope="session")
def weka():
    return start_weka(max_heap="12g")


@pytest.fixture(scope="session")
def shared(pytestconfig):
    return pytestconfig.getoption("--shared") or pytest.skip("needs --shared DIR")


@pytest.fixture(scope="session")
def arff_file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")

    @functools.cache
    def arff_file(shape, rows):
        path = folder / f"{shape.replace(' ', '-')}-{rows}.arff"
        pw.write_arff(shapes.build(shape, rows), path)
        return path

    yield arff_file
    for path in folder.iterdir():
        path.unlink()


@pytest.fixture(scope="session")
def weka_command(weka, tmp_path_factory):
    home = tmp_path_factory.mktemp("wekafiles")
    settings = [
        f"-DWEKA_HOME={home}",
        "-Dweka.packageManager.offline=true",
        "-Dfile.encoding=UTF-8",
    ]
    return ["java", *settings, "-cp", os.pathsep.join(map(str, weka.jars))]


@pytest.fixture(scope="session")
def our_command():
    script = Path(sysconfig.get_path("scripts"), "pyweka-oner")
    return [script] if script.exists() else [sys.executable, "-m", "pyweka_oner"]


def _output(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, check=True)
    return done.stdout.decode()


@pytest.fixture(scope="session")
def weka_process(weka_command):
    return functools.partial(_output, *weka_command)


@pytest.fixture(scope="session")
def our_process(our_command):
    return functools.partial(_output, *our_command)
