"""Train on Parquet data under a memory cap, and compare a smaller set with the in-memory rule.

Usage: python tests/benchmarks/beyond_memory.py [--rows N] [--compared-rows N]

Needs Linux, which enforces the cap, and about 100 bytes a row in the temporary folder.
"""

import argparse
import hashlib
import multiprocessing
import os
import resource
import shutil
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

CAP = 2 * 10**9
DISK_BYTES_PER_ROW = 100
ROWS_PER_FILE = 2_000_000


def write_data(folder, rows):
    """Write a continuous, a whole-number and a text column, and three noisy classes."""
    import numpy as np
    import pyarrow as pa
    import pyarrow.parquet as pq

    folder.mkdir()
    generator = np.random.default_rng(1)
    for start in range(0, rows, ROWS_PER_FILE):
        size = min(ROWS_PER_FILE, rows - start)
        classes = generator.integers(3, size=size)
        missing = generator.random(size) < 0.01
        columns = {
            "amount": pa.array(generator.normal(classes, 1), mask=missing),
            "age": generator.integers(18, 80, size) + 5 * classes,
            "region": pa.array(list("abcdefgh")).take(generator.integers(6, size=size) + classes),
            "class": pa.array(["low", "middle", "high"]).take(classes),
        }
        pq.write_table(pa.table(columns), folder / f"{start}.parquet")


def train(folder, streamed):
    """Fit and evaluate. Return a line of figures, and a digest of the rule and its test."""
    if streamed:
        # The cap counts even untouched memory, of which Arrow's own allocator reserves a gigabyte.
        os.environ["ARROW_DEFAULT_MEMORY_POOL"] = "system"
        resource.setrlimit(resource.RLIMIT_DATA, (CAP, CAP))
    import pyweka_oner as pw
    from pyweka_oner.engines import scan_parquet

    def run(data):
        model = pw.OneR().fit(data)
        return model, time.perf_counter(), pw.evaluate(model, data).confusion_matrix

    start = time.perf_counter()
    if streamed:
        with scan_parquet(folder) as frame:
            model, fitted, matrix = run(frame)
    else:
        model, fitted, matrix = run(pw.read(folder))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    line = (
        f"{model.total:>12,} rows {'streamed' if streamed else 'in memory':9} "
        f"fit {fitted - start:6.1f} s, evaluate {time.perf_counter() - fitted:6.1f} s, "
        f"peak {peak / 1e9:.2f} GB  {model!r}"
    )
    digest = hashlib.sha256()
    for part in model.cuts, model.rule.branch_classes.astype("i1"), model.attribute_scores, matrix:
        digest.update(part)
    return line, digest.digest()


def in_new_process(function, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def measure(rows, modes):
    with tempfile.TemporaryDirectory() as scratch:
        if shutil.disk_usage(scratch).free < rows * DISK_BYTES_PER_ROW:
            sys.exit(f"{scratch} has too little room for {rows:,} rows; set TMPDIR")
        folder = Path(scratch, "data.parquet")
        in_new_process(write_data, folder, rows)
        for streamed in modes:
            line, digest = in_new_process(train, folder, streamed)
            sys.stdout.write(f"{line}\n")
            sys.stdout.flush()
            yield digest


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000_000)
    parser.add_argument("--compared-rows", type=int, default=10_000_000)
    options = parser.parse_args()
    if len(set(measure(options.compared_rows, [False, True]))) != 1:
        sys.exit("The streamed rule differs from the one learnt in memory.")
    sys.stdout.write("The two rules and their confusion matrices are identical.\n")
    list(measure(options.rows, [True]))
