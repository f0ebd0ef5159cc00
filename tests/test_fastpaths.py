import multiprocessing
import os
import subprocess
import sys
import threading

import numpy as np
import pytest

import pyweka_oner as pw
from pyweka_oner import fastpaths, threads


def total(values):
    result = 0
    for value in values:
        result += value
    return result


@pytest.fixture
def is_compiled(monkeypatch):
    """Run a loop for some share of Numba's load, in a process that has not wanted it yet."""
    monkeypatch.setattr(fastpaths, "_compiler_wanted", False)
    loop = fastpaths.compiled_when_large(total)
    # Only machine integers overflow.
    values = np.full(2, 2**62)
    return lambda share: loop.for_steps(int(share * fastpaths.STEPS_TO_LOAD_COMPILER))(values) < 0


def test_a_large_job_is_compiled_and_so_is_what_follows(is_compiled):
    assert [is_compiled(0.5), is_compiled(1), is_compiled(0.1)] == [False, True, True]


def test_the_first_piece_of_a_large_job_is_compiled(is_compiled):
    with fastpaths.first_of(5):
        assert not is_compiled(0.1)
        with fastpaths.first_of(2):
            assert is_compiled(0.1)


def test_small_jobs_are_compiled_once_they_have_cost_twice_the_load(is_compiled):
    assert [is_compiled(0.5) for _ in range(4)] == [False, False, False, True]


def test_processes_that_start_at_once_share_no_cache_file_between_types(tmp_path):
    script = (
        "import sys, numpy as np; from pyweka_oner import fastpaths;"
        "from pyweka_oner.java.random import JavaRandom\n"
        "rows = np.arange(10, dtype=sys.argv[1])\n"
        "with fastpaths.forced(True): JavaRandom(1).shuffle(rows); print(*rows)"
    )
    settings = {"env": os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}, "stdout": subprocess.PIPE}
    for _ in ("compiling", "loading"):
        kinds = ("int32", "int64", "int64")
        started = [subprocess.Popen([sys.executable, "-c", script, k], **settings) for k in kinds]
        assert {each.communicate()[0].strip() for each in started} == {b"6 9 7 8 4 2 0 3 1 5"}
    assert [len(list(tmp_path.rglob(files))) for files in ("*.nbi", "*.nbc")] == [2, 2]


def test_compiling_needs_no_writable_folder(monkeypatch):
    from numba.core import caching

    monkeypatch.setattr(caching.CacheImpl, "_locator_classes", [])
    with fastpaths.forced(True):
        assert fastpaths.compiled_when_large(total).for_steps(1)(np.arange(5)) == 10


def test_limiting_threads(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "3")
    assert threads.thread_count() == 3
    with pw.limit_threads(1):
        used = threads.map_in_threads(lambda _: threading.get_ident(), range(9), rows=10**9)
        assert set(used) == {threading.get_ident()}
    with pytest.raises(pw.DataError, match="at least 1"), pw.limit_threads(0):
        pass


def correct_on_iris(_=None):
    with fastpaths.forced(True), pw.limit_threads(2):
        return pw.cross_validate(pw.OneR(), pw.load_dataset("iris")).correct


@pytest.mark.skipif(os.name != "posix", reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_forking_after_threads_have_run():
    assert correct_on_iris() == 138
    context = multiprocessing.get_context("fork")
    results = context.Queue()
    children = [context.Process(target=lambda: results.put(correct_on_iris())) for _ in range(2)]
    for child in children:
        child.start()
    assert [results.get(timeout=120) for _ in children] == [138, 138]
    for child in children:
        child.join()
