"""Turn data sets into frames."""

import importlib
from collections.abc import Sequence
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray
lazy import narwhals
lazy import pandas as pd
lazy import polars as pl
lazy import pyarrow as pa

from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.data import Dataset, listed
from pyweka_oner.errors import DataError, MissingDependencyError
from pyweka_oner.io.frames.dates import from_instants


def to_frame(data: Dataset, library: str = "pandas") -> Any:
    """Copy a data set into a frame, keeping the order of its attributes and of their labels.

    Parameters
    ----------
    data
        A data set without row weights.
    library
        ``"pandas"``, ``"polars"`` or ``"pyarrow"``. A nominal attribute becomes a
        Categorical, an Enum or a dictionary array.

    Returns
    -------
    frame

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> frame = pw.to_frame(pw.load_dataset("weather.numeric"), "pandas")
    >>> frame["outlook"].cat.categories.tolist()
    ['sunny', 'overcast', 'rainy']
    """
    module = import_library(library)
    check_exportable(data, "a frame")
    convert = _CONVERTERS[library]
    columns = {item.name: convert(item, data.values(item.name)) for item in data.attributes}
    return module.table(columns) if library == "pyarrow" else module.DataFrame(columns)


def records_to_frame(names: Sequence[str], records: Sequence[Sequence[Any]], library: str) -> Any:
    """Return a frame with a row for each record."""
    columns = dict(zip(names, map(list, zip(*records, strict=True)), strict=True))
    return narwhals.from_dict(columns, backend=import_library(library)).to_native()


def import_library(library: str) -> ModuleType:
    """Import the frame library that the caller named."""
    if library not in _CONVERTERS:
        raise DataError(f"the library must be one of {listed(_CONVERTERS)}, not {library!r}")
    try:
        return importlib.import_module(library)
    except ModuleNotFoundError as error:
        raise MissingDependencyError(f"{error.name} is not installed: install it") from error


def check_exportable(data: Dataset, destination: str) -> None:
    """Refuse what is not a data set, and row weights, which the destination would lose."""
    if not isinstance(data, Dataset):
        raise DataError(f"a Dataset is needed here, not a {type(data).__name__}")
    if data.weights is not None:
        raise DataError(
            f"{destination} has no place for row weights; keep data.weights apart, and convert "
            "dataclasses.replace(data, weights=None)"
        )


def _pandas_column(attribute: Attribute, values: NDArray[Any]) -> Any:
    if attribute.kind == "nominal":
        labels = attribute.labels if attribute.originals is None else attribute.originals
        return pd.Categorical.from_codes(values, pd.Index(labels, tupleize_cols=False))
    if attribute.kind == "string":
        return np.array([*attribute.labels, None], object)[values]
    if attribute.kind == "date":
        times, zone = from_instants(values)
        return pd.DatetimeIndex(times, tz=zone)
    return values  # A DataFrame copies the columns of a dict.


def _polars_column(attribute: Attribute, values: NDArray[Any]) -> Any:
    if attribute.kind != "nominal":
        return pl.Series(attribute.name, arrow_column(attribute, values))
    labels = pl.Series(attribute.name, attribute.labels, pl.Enum(attribute.labels))
    codes = pl.Series(values).cast(pl.UInt32, strict=False)  # Makes -1 null.
    return labels.gather(codes)


def arrow_column(attribute: Attribute, values: NDArray[Any]) -> Any:
    """Copy a column into an Arrow array."""
    if attribute.kind == "date":
        times, zone = from_instants(values)
        return pa.array(times, pa.timestamp("ms", zone))
    array = pa.array(values.copy(), mask=attribute.is_missing(values))
    if not attribute.has_labels:
        return array
    typed = attribute.label_values.dtype != object
    labels = pa.array(attribute.originals) if typed else pa.array(attribute.labels, pa.string())
    if attribute.kind == "string":
        return labels.take(array)
    return pa.DictionaryArray.from_arrays(array, labels)


_CONVERTERS = {"pandas": _pandas_column, "polars": _polars_column, "pyarrow": arrow_column}
