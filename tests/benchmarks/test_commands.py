"""OneR and ZeroR as whole processes, from start to exit."""

import subprocess
import sys
import time

import pytest

import pyweka_oner as pw
from pyweka_oner.harness.answers import mask_timings
from tests.benchmarks.report import COMMANDS, GRID

ONER, ZEROR = "weka.classifiers.rules.OneR", "weka.classifiers.rules.ZeroR"
SHAPES = [
    (rows, columns)
    for columns in (5, 20, 500, 5000)
    for rows in (100, 200, 700, 3000, 12_000, 30_000, 100_000)
    if rows * columns <= 3_500_000
]


@pytest.mark.parametrize(("rows", "columns"), SHAPES)
def test_grid(race_command, arff_file, rows, columns):
    path = arff_file("mixed", rows, columns)
    race_command(GRID, ONER, "-t", path, case=f"{rows:,} by {columns:,}", target=2)


def test_iris(race_command, arff_file):
    race_command("`OneR`, iris", ONER, "-t", arff_file("iris"), target=1.8)


def test_uci_files(record, our_process, weka_process, uci_files):
    def run(process, path):
        start = time.perf_counter()
        output = process(ONER, "-t", path)
        return time.perf_counter() - start, mask_timings(output)

    run(our_process, uci_files[0])
    for path in uci_files:
        theirs, their_output = run(weka_process, path)
        if their_output:  # Weka refuses a few of the files.
            ours, our_output = run(our_process, path)
            # Unlabelled rows change Weka's curve areas, which is a known difference.
            assert our_output == their_output or pw.read(path).target_values.min() < 0, path
            record(COMMANDS, "`OneR`, UCI files", path.stem, ours, theirs, 1)


@pytest.mark.parametrize(
    ("learner", "flags"), [(ZEROR, ""), (ONER, "-no-cv -p 0"), (ONER, "-no-cv -p first-last")]
)
def test_other_flags(race_command, arff_file, learner, flags):
    words = learner, "-t", arff_file("mixed", 100_000), *flags.split()
    case = f"{learner.rpartition('.')[2]} {flags}".strip()
    race_command("100,000 rows", *words, case=f"`{case}`", target=3)


def test_nothing_compiled(
    record, timed, our_process, weka_process, arff_file, tmp_path, monkeypatch
):
    words = ONER, "-t", arff_file("mixed", 100_000)
    our_process(*words)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    ours, theirs = (
        timed(lambda process=process: process(*words), warms_up=False)[0]
        for process in (our_process, weka_process)
    )
    record(COMMANDS, "`OneR`, 100,000 rows, nothing compiled yet", "", ours, theirs)


def test_peak_memory(record, our_command, weka_command, arff_file):
    # A small process in between, because a child starts with the peak of its parent.
    measure = (
        "import resource as r, subprocess as s, sys;"
        "s.run(sys.argv[1:], capture_output=True, check=True);"
        "print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
    )
    words = ONER, "-t", arff_file("mixed", 100_000)
    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    peaks = [
        int(subprocess.check_output([sys.executable, "-c", measure, *command, *words]))
        for command in (our_command, our_command, weka_command)
    ]
    megabytes = (peak * bytes_per_unit / 1e6 for peak in peaks[1:])
    record(COMMANDS, "`OneR`, 100,000 rows, peak memory", "", *megabytes, 4, "MB")
