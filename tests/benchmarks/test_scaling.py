"""Ten times the rows. The rival is our own cost at the smaller size, scaled by n log n or n."""

import math
import tracemalloc

import pytest

import pyweka_oner as pw
from pyweka_oner import fastpaths
from tests.benchmarks import shapes
from tests.benchmarks.report import GROWTH

# The work, and its smaller number of rows.
TASKS = {
    "read": (pw.read, 100_000),
    "fit": (lambda data: pw.OneR().fit(data), 300_000),
    "10 folds": (lambda data: pw.cross_validate(pw.OneR(), data).kappa, 100_000),
    "ranking": (pw.rank_attributes, 100_000),
    "Bagging": (lambda data: pw.meta.Bagging(pw.OneR()).fit(data), 100_000),
    "Discretize": (lambda data: pw.filters.Discretize().apply(data), 100_000),
}


@pytest.mark.parametrize("task", TASKS)
def test_growth(record, timed, shrunk, arff_file, task):
    fastpaths.expect(fastpaths.STEPS_TO_LOAD_COMPILER)
    work, rows = TASKS[task]

    def cost(rows):
        source = arff_file("mixed", rows) if task == "read" else shapes.build("mixed", shrunk(rows))
        work(source)  # This may compile.
        seconds, _ = timed(lambda: work(source), warms_up=False)
        tracemalloc.start()
        try:
            work(source)
            return seconds, tracemalloc.get_traced_memory()[1] / 1e6
        finally:
            tracemalloc.stop()

    small, large = cost(rows), cost(10 * rows)
    # Caches and blocks of a fixed size blur the comparison, so a quarter more is in order.
    record(GROWTH, "Time", task, large[0], small[0] * 10 * math.log(10 * rows, rows), 0.8)
    record(GROWTH, "Memory", task, large[1], small[1] * 10, 0.8, "MB")
