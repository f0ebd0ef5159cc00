"""Ten times the rows. The rival is our own cost at the smaller size, scaled by n log n or n."""

import math
import time
import tracemalloc

import pytest

import pyweka_oner as pw
from tests.benchmarks import shapes

SMALL, LARGE = 1_000_000, 10_000_000


def cost(work, source):
    """Return the least seconds of five runs, and the peak megabytes of a sixth."""
    times = []
    for _ in range(5):
        start = time.perf_counter()
        work(source)
        times.append(time.perf_counter() - start)
    tracemalloc.start()
    try:
        work(source)
        return min(times), tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("task", ["read", "fit", "cross-validate"])
def test_mixed_at_10_million_rows(record, arff_file, tmp_path, task):
    def source(rows):
        if task != "read":
            return shapes.build("mixed", rows)
        header, mark, lines = arff_file("mixed", SMALL).read_bytes().partition(b"@data\n")
        (tmp_path / "data.arff").write_bytes(header + mark + lines * (rows // SMALL))
        return tmp_path / "data.arff"

    work = {
        "read": pw.read,
        "fit": lambda data: pw.OneR().fit(data),
        "cross-validate": lambda data: pw.cross_validate(pw.OneR(), data).kappa,
    }[task]
    small, large = (cost(work, source(rows)) for rows in (SMALL, LARGE))
    (tmp_path / "data.arff").unlink(missing_ok=True)
    growth = LARGE / SMALL
    record(large[0], small[0] * growth * math.log(LARGE, SMALL), rival_name="n log n")
    record(large[1], small[1] * growth, rival_name="n", unit="MB")
