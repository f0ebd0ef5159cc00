"""Seeded data of many shapes. "Mixed" is 10 continuous and 10 nominal columns, with 3 classes."""

import numpy as np

from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.columns import SparseColumn
from pyweka_oner.core.data import Dataset


def build(shape, rows):
    """Return the data set of this shape, always the same."""
    random = np.random.default_rng(1993)
    class_count = 1000 if shape == "1000 classes" else 3
    classes = random.integers(0, class_count, rows)

    def continuous():
        # Six decimals, as measurements in a file have; the class shifts the mean a little.
        shift = random.uniform(0, 1) / class_count
        return np.round(random.normal(classes * shift * 2, 1) * 100, 6)

    def nominal(size=8):
        informed = random.random(rows) < random.uniform(0, 0.2)
        return size, np.where(informed, classes % size, random.integers(0, size, rows))

    def half_missing(column):
        lost = random.random(rows) < 0.5
        if isinstance(column, tuple):
            return column[0], np.where(lost, -1, column[1])
        return np.where(lost, np.nan, column)

    def sparse(spacing):
        stored = np.unique(random.integers(0, rows, rows // spacing))
        return SparseColumn(stored, random.integers(1, 9, len(stored)).astype(float), rows)

    def mixed():
        return [continuous() for _ in range(10)] + [nominal() for _ in range(10)]

    columns = {
        "mixed": mixed,
        "nominal": lambda: [nominal() for _ in range(20)],
        "few values": lambda: [nominal(16)[1] * 0.25 for _ in range(20)],
        "whole numbers": lambda: [continuous().round() for _ in range(20)],
        "10000 columns": lambda: [column for _ in range(500) for column in mixed()],
        "1000 classes": lambda: [continuous() for _ in range(10)],
        "100000 labels": lambda: [nominal(100_000) for _ in range(4)],
        "half missing": lambda: list(map(half_missing, mixed())),
        "sorted": lambda: [np.sort(continuous()) for _ in range(10)],
        "constant": lambda: [np.full(rows, 1.5) for _ in range(10)],
        "sparse": lambda: [sparse(1000) for _ in range(50_000)],
        "sparse 2000 columns": lambda: [sparse(40) for _ in range(2000)],
        "one column": lambda: [continuous()],
    }[shape]()
    columns.append((class_count, classes))
    attributes = [
        Attribute(f"a{index}", "nominal", tuple(f"v{code}" for code in range(column[0])))
        if isinstance(column, tuple)
        else Attribute(f"a{index}")
        for index, column in enumerate(columns)
    ]
    values = [column[1] if isinstance(column, tuple) else column for column in columns]
    return Dataset(attributes, values, relation="generated")
