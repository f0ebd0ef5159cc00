"""The data sets that come with the package."""

import os
lazy from pathlib import Path

from pyweka_oner.core.data import Dataset
from pyweka_oner.errors import DataError
from pyweka_oner.io.files import FilePath
lazy from pyweka_oner.io.arff.reader import read_arff


def dataset_names() -> list[str]:
    """Return the names of the bundled data sets, sorted.

    Returns
    -------
    list of str

    Examples
    --------
    >>> dataset_names()[:3]
    ['breast-cancer', 'contact-lenses', 'cpu']
    """
    return sorted(_paths())


def dataset_path(name: str) -> Path:
    """Return the ARFF file of a bundled data set."""
    paths = _paths()
    if name not in paths:
        raise DataError(f"no bundled data set is named {name!r}; choose from {', '.join(paths)}")
    return paths[name]


def file_or_bundled(path: FilePath) -> FilePath:
    """Return the file of the bundled data set that has exactly this name, unless a file has it.

    No such name has a folder or ends as a data file does, so a mistyped path never matches.
    """
    is_absent = isinstance(path, str) and not os.path.lexists(path)
    return _paths().get(str(path), path) if is_absent else path


def load_dataset(name: str) -> Dataset:
    """Read a bundled data set.

    Parameters
    ----------
    name
        One of `dataset_names`.

    Returns
    -------
    Dataset

    Examples
    --------
    >>> load_dataset("iris")
    <Dataset 'iris': 150 rows, 5 attributes, class 'class'>
    """
    return read_arff(dataset_path(name))


def _paths() -> dict[str, Path]:
    package = Path(__file__).parents[1]
    # A wheel holds the folder inside the package; a checkout holds it beside the package.
    home = package if (package / "datasets").is_dir() else package.parent
    return {path.stem: path for path in sorted((home / "datasets").glob("*.arff"))}
