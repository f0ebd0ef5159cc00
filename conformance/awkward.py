"""Small files on which folds, splits and rankings are easily got wrong."""

import numpy as np

import pyweka_oner as pw


def generated(folder, seed, *, weighted=False):
    """Write a small file full of ties, with missing values, unlabelled rows and an empty class."""
    random = np.random.default_rng(seed)
    rows, attributes, columns = random.integers(30, 90), [], []
    for index in range(random.integers(1, 30)):
        codes = random.integers(-1, random.integers(2, 8), rows)
        nominal = pw.Attribute(f"a{index}", "nominal", tuple("stuvwxyz"))
        attributes.append(nominal if random.random() < 0.5 else pw.Attribute(f"a{index}"))
        columns.append(codes if attributes[-1] is nominal else np.where(codes < 0, np.nan, codes))
    attributes.append(pw.Attribute("class", "nominal", ("a", "unused", "b", "c")))
    columns.append(random.choice([0, 0, 2, 3, -1 if seed % 2 else 3], rows))
    data = pw.Dataset(attributes, columns, weights=random.random(rows) * 3 if weighted else None)
    pw.write_arff(data, path := folder / f"generated-{seed}.arff")
    return path
