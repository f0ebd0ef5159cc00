"""Time us and a rival side by side, and print the ratios. No timing makes a benchmark fail."""

import functools
import gc
import os
import statistics
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

import pytest

import pyweka_oner as pw
from pyweka_oner import fastpaths
from pyweka_oner.bridge.jvm import start_weka
from pyweka_oner.harness.answers import mask_timings
from pyweka_oner.io.bundled import dataset_path
from pyweka_oner.java.options import join_options
from tests.benchmarks import report, shapes

# Each side warms up for so long: the JVM needs a second to compile a small job fully.
WARM_UP_SECONDS = 1.0
# It then repeats for so long, and so often unless that makes a long time. The median counts.
SECONDS, REPEATS = 0.3, 5
# A call that takes this long has warmed itself up.
LONG_SECONDS = 1.5
results = []


def pytest_addoption(parser):
    parser.addoption("--shared", type=Path, metavar="DIR", help="folder of larger data: uci/")
    parser.addoption("--page", type=Path, metavar="FILE", help="put the summary into this page")
    parser.addoption(
        "--shrink",
        type=int,
        default=1,
        metavar="N",
        help="a trial: 1/N of the rows, and no repeats",
    )


def pytest_terminal_summary(terminalreporter, exitstatus, config):
    if results:
        terminalreporter.write_line(f"\n{report.every_case(results)}\n\n{report.summary(results)}")
        if config.getoption("--page") and exitstatus == 0:
            report.update_page(config.getoption("--page"), results)


@pytest.fixture(scope="session")
def shrunk(pytestconfig):
    """Return the number of rows to use in place of so many."""
    return lambda rows: max(rows // pytestconfig.getoption("--shrink"), min(rows, 100))


@pytest.fixture(scope="session")
def timed(pytestconfig):
    """Return the seconds that a function takes, and its result."""

    def repeated(function, seconds, repeats=1):
        times = []
        while sum(times) <= (seconds if len(times) >= repeats else LONG_SECONDS):
            start = time.perf_counter()
            result = function()
            times.append(time.perf_counter() - start)
        return statistics.median(times), result

    def timed(function, *, warms_up=True):
        if pytestconfig.getoption("--shrink") > 1:
            return repeated(function, 0)
        if warms_up and (first := repeated(function, WARM_UP_SECONDS))[0] > LONG_SECONDS:
            return first
        return repeated(function, SECONDS, REPEATS)

    return timed


@pytest.fixture(scope="session")
def record():
    return lambda *fields, **named: results.append(report.Result(*fields, **named))


@pytest.fixture(scope="session")
def race(timed, record):
    """Time two functions, and return both results. Numba is loaded, as the JVM is."""
    fastpaths.expect(fastpaths.STEPS_TO_LOAD_COMPILER)

    def race(work, ours, rival, *, case="", target=None):
        gc.freeze()  # What earlier benchmarks left behind should not slow the collector.
        theirs, their_result = timed(rival)
        ours()  # This may compile.
        seconds, our_result = timed(ours)
        record(report.LIBRARY, work, case, seconds, theirs, target)
        return our_result, their_result

    return race


@pytest.fixture(scope="session")
def race_processes(timed, record, our_process, weka_process):
    """Time our command and Weka's, and return what both print, without the timings."""
    their_time = functools.cache(lambda *words: timed(lambda: weka_process(*words), warms_up=False))

    def race_processes(work, our_words, their_words, *, case="", target=None):
        theirs, their_output = their_time(*their_words)
        our_process(*our_words)  # This may compile.
        ours, our_output = timed(lambda: our_process(*our_words), warms_up=False)
        record(report.COMMANDS, work, case, ours, theirs, target)
        return mask_timings(our_output), mask_timings(their_output)

    return race_processes


@pytest.fixture(scope="session")
def race_command(race_processes):
    """Time a command line that both sides take, and check that both print the same."""

    def race_command(work, *words, **details):
        ours, theirs = race_processes(work, words, words, **details)
        assert ours
        assert ours == theirs

    return race_command


@pytest.fixture(scope="session")
def weka():
    return start_weka(max_heap="12g")


@pytest.fixture(scope="session")
def uci_files(pytestconfig):
    shared = pytestconfig.getoption("--shared") or pytest.skip("needs --shared DIR")
    return sorted((shared / "uci").glob("*.arff"))[:: pytestconfig.getoption("--shrink")]


@pytest.fixture(scope="session")
def arff_file(tmp_path_factory, shrunk):
    """Return the path of generated data or, without a number of rows, of a bundled set."""
    folder = tmp_path_factory.mktemp("data")

    @functools.cache
    def arff_file(shape, rows=None, columns=20):
        if rows is None:
            return dataset_path(shape)
        path = folder / f"{shape.replace(' ', '-')}-{rows}-{columns}.arff"
        pw.write_arff(shapes.build(shape, shrunk(rows), columns), path)
        return path

    yield arff_file
    for path in folder.iterdir():
        path.unlink()


@pytest.fixture(scope="session")
def both(weka, arff_file):
    """Return an `arff_file` as each side holds it in memory."""
    read = functools.lru_cache(maxsize=2)(lambda path: (pw.read(path), weka.load(path)))
    return lambda *shape: read(arff_file(*shape))


@pytest.fixture(scope="session")
def weka_scheme(weka):
    """Return Weka's object for a full class name and its options."""

    def weka_scheme(name, *options):
        scheme = weka.java(name)()
        scheme.setOptions(list(options))
        return scheme

    return weka_scheme


@pytest.fixture(scope="session")
def race_folds(race, weka, weka_scheme):
    """Time a cross-validation, and return both sides' accuracy, kappa and relative error."""

    def race_folds(work, words, data, instances, folds=10, **details):
        learner = pw.from_weka(join_options(words))

        def ours():
            result = pw.cross_validate(learner, data, folds)
            return result.correct, result.kappa, result.root_relative_squared_error

        def theirs():
            result = weka.java("weka.classifiers.Evaluation")(instances)
            generator = weka.java("java.util.Random")(1)
            result.crossValidateModel(weka_scheme(*words), instances, folds, generator)
            return result.correct(), result.kappa(), result.rootRelativeSquaredError()

        return race(work, ours, theirs, **details)

    return race_folds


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


def _output(*command, **settings):
    done = subprocess.run(list(map(str, command)), capture_output=True, check=True, **settings)
    return done.stdout.decode()


@pytest.fixture(scope="session")
def weka_process(weka_command):
    return functools.partial(_output, *weka_command)


@pytest.fixture(scope="session")
def our_process(our_command, tmp_path_factory):
    """Run our command with its bytecode cached, as it is in an installation."""
    cache = {
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": str(tmp_path_factory.mktemp("pyc")),
    }
    return lambda *words: _output(*our_command, *words, env=os.environ | cache)
