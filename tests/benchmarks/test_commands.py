"""Whole processes, from start to exit."""

import subprocess
import sys
import time

import pytest

import pyweka_oner as pw
from pyweka_oner.harness.answers import mask_timings
from pyweka_oner.io.bundled import dataset_path

RULES = "weka.classifiers.rules."


@pytest.fixture
def race_commands(race, our_process, weka_process):
    def race_commands(learner, *flags, target, before=lambda: None):
        ours, theirs = race(
            lambda: before() or our_process(learner, *flags),
            lambda: weka_process(RULES + learner, *flags),
            target=target,
        )
        assert ours
        assert mask_timings(ours) == mask_timings(theirs)

    return race_commands


def test_command_iris(race_commands):
    race_commands("OneR", "-t", dataset_path("iris"), target=1.8)


@pytest.mark.parametrize(
    ("learner", "shape", "rows", "flags", "target"),
    [
        ("OneR", "mixed", 100_000, "", 8),
        ("ZeroR", "mixed", 100_000, "", 3),
        ("OneR", "mixed", 1_000_000, "-no-cv -p 0", 3),
        ("OneR", "mixed", 100_000, "-no-cv -p first-last", 3),
        ("OneR", "10000 columns", 1000, "", 3),
        ("OneR", "mixed", 10_000, "", 1),
    ],
)
def test_command(race_commands, arff_file, learner, shape, rows, flags, target):
    race_commands(learner, "-t", arff_file(shape, rows), *flags.split(), target=target)


def test_command_mixed_100000_with_nothing_compiled(
    race_commands, arff_file, tmp_path_factory, monkeypatch
):
    def empty_cache():
        monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))

    race_commands("OneR", "-t", arff_file("mixed", 100_000), target=None, before=empty_cache)


def test_command_mixed_100000_peak_memory(record, our_command, weka_command, arff_file):
    # A small process in between, because a child starts with the peak of its parent.
    measure = (
        "import resource as r, subprocess as s, sys;"
        "s.run(sys.argv[1:], capture_output=True, check=True);"
        "print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
    )
    flags = [f"{RULES}OneR", "-t", arff_file("mixed", 100_000)]
    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    peaks = [
        int(subprocess.check_output([sys.executable, "-c", measure, *command, *flags]))
        for command in (our_command, our_command, weka_command)
    ]
    record(*(peak * bytes_per_unit / 1e6 for peak in peaks[1:]), target=4, unit="MB")


def test_command_on_its_worst_uci_file(record, our_process, weka_process, shared):
    def median_run(process, *arguments):
        runs = []
        for _ in range(3):
            start = time.perf_counter()
            output = process(*arguments)
            runs.append((time.perf_counter() - start, mask_timings(output)))
        return sorted(runs)[1]

    pairs = []
    for path in sorted((shared / "uci").glob("*.arff")):
        theirs, their_output = median_run(weka_process, f"{RULES}OneR", "-t", path)
        if their_output:  # Weka refuses a few of the files.
            ours, our_output = median_run(our_process, "OneR", "-t", path)
            data = pw.read(path)
            # Unlabelled rows change Weka's curve areas, which is a known difference.
            assert our_output == their_output or data.target_values.min() < 0, path
            pairs.append((theirs / ours, ours, theirs))
    record(*min(pairs)[1:], target=1)
