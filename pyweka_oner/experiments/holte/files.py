"""Find Holte's data sets in folders, as ARFF or as UCI's raw files."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from pyweka_oner.core.attribute import MISSING, Attribute
from pyweka_oner.core.columns import Column
from pyweka_oner.core.data import Dataset, listed
from pyweka_oner.errors import DataError
from pyweka_oner.experiments.holte.sets import BUNDLED, RECIPES, SURVIVING_ROWS, Published, Recipe
from pyweka_oner.io.files import read_bytes
from pyweka_oner.io.reading import read

#: The largest of the raw files has 374 kB.
MAX_RAW_BYTES = 4 << 20


def find_set(published: Published, folders: Sequence[Path]) -> Dataset | None:
    """Return a bundled set, or read another from the first folder that has it."""
    if published.code in BUNDLED:
        return BUNDLED[published.code]()
    recipe = RECIPES[published.code]
    for folder in folders:
        for path in (folder / name for name in recipe.arff):
            if path.is_file():
                return _checked(read(path), published, path)
        paths = [folder / name for name in recipe.members]
        if all(path.is_file() for path in paths):
            return _checked(read_raw(paths, recipe), published, paths[0])
    return None


def read_raw(paths: Sequence[Path], recipe: Recipe) -> Dataset:
    """Read rows whose fields are separated by commas or spaces."""
    rows = [row for path in paths for row in _rows(path, len(recipe.fields))]
    attributes, columns = [], []
    for index, kind in enumerate(recipe.fields):
        if kind == "-":
            continue
        try:
            cells = [row[index] for row in rows]
            attribute, column = _column(f"field {index + 1}", kind, cells, recipe.classes)
        except ValueError as error:
            raise DataError(f"{paths[0]}, field {index + 1}: {error}") from None
        attributes.append(attribute)
        columns.append(column)
    return Dataset(attributes, columns, recipe.fields.replace("-", "").index("c"))


def _rows(path: Path, width: int) -> list[list[str]]:
    text = read_bytes(path, limit=MAX_RAW_BYTES).decode("utf-8-sig", "replace")
    rows = [line.partition("%")[0].replace(",", " ").split() for line in text.splitlines()]
    for number, row in enumerate(rows, 1):
        if row and len(row) != width:
            raise DataError(f"{path}, line {number}: expected {width} fields, found {len(row)}")
    return [row for row in rows if row]


def _column(
    name: str, kind: str, cells: list[str], classes: tuple[str, ...]
) -> tuple[Attribute, Column]:
    if kind == "n":
        return Attribute(name), np.array([np.nan if cell == "?" else float(cell) for cell in cells])
    found = sorted(set(cells) - {"?"})
    attribute = Attribute(name, "nominal", classes if kind == "c" else tuple(found))
    if strangers := [label for label in found if label not in attribute.codes]:
        raise ValueError(f"the classes are {listed(classes)}, not {listed(strangers)}")
    return attribute, np.array([attribute.codes.get(cell, MISSING) for cell in cells])


def _checked(data: Dataset, published: Published, path: Path) -> Dataset:
    """Refuse a namesake: several of these sets circulate in other versions."""
    expected = SURVIVING_ROWS.get(published.code, published.rows), published.attributes
    if (found := (len(data), len(data.attributes) - 1)) != expected:
        shape = "{} rows and {} attributes".format
        raise DataError(
            f"{path} is not Holte's {published.code}: it has {shape(*found)}, "
            f"where {shape(*expected)} are needed"
        )
    return data
