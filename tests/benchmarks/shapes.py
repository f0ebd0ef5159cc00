"""Seeded data of many shapes. "Mixed" is half continuous and half nominal, with 3 classes."""

from dataclasses import replace

import numpy as np

from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.columns import SparseColumn
from pyweka_oner.core.data import Dataset


def build(shape, rows, width=20):
    """Return the data set of this shape, always the same."""
    random = np.random.default_rng(1993)
    class_count = {"1000 classes": 1000, "2 classes": 2}.get(shape, 3)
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

    def several(make):
        return [make() for _ in range(width)]

    def mixed():
        return [continuous() if 2 * index < width else nominal() for index in range(width)]

    columns = {
        "mixed": mixed,
        "2 classes": mixed,
        "strings": lambda: [nominal(1000), *mixed()[1:]],
        "half missing": lambda: list(map(half_missing, mixed())),
        "continuous": lambda: several(continuous),
        "1000 classes": lambda: several(continuous),
        "nominal": lambda: several(nominal),
        "few values": lambda: several(lambda: nominal(16)[1] * 0.25),
        "whole numbers": lambda: several(lambda: continuous().round()),
        "100000 labels": lambda: several(lambda: nominal(100_000)),
        "sorted": lambda: several(lambda: np.sort(continuous())),
        "constant": lambda: several(lambda: np.full(rows, 1.5)),
        "sparse": lambda: several(lambda: sparse(width // 50)),
    }[shape]()
    columns.append((class_count, classes))
    attributes = [
        Attribute(f"a{index}", "nominal", tuple(f"v{code}" for code in range(column[0])))
        if isinstance(column, tuple)
        else Attribute(f"a{index}")
        for index, column in enumerate(columns)
    ]
    if shape == "strings":
        attributes[0] = replace(attributes[0], kind="string")
    values = [column[1] if isinstance(column, tuple) else column for column in columns]
    return Dataset(attributes, values, relation="generated")
