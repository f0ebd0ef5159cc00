"""Read the state of the filter inside Weka's FilteredClassifier.

Each filter is fitted again on no rows, which tells the source of every column. What it learnt
from the rows then comes from the file, and the outcome must have the columns that Weka stored.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from pyweka_oner.arrays import Floats
from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.data import Dataset, Header
from pyweka_oner.modelfiles.checks import require
from pyweka_oner.modelfiles.java_reading import array_of, items
from pyweka_oner.modelfiles.weka_headers import Reader
from pyweka_oner.modelfiles.weka_options import settings_of
from pyweka_oner.protocols.filter import FittedFilter
from pyweka_oner.protocols.ranges import selection
from pyweka_oner.schemes.filters.bins import fitted_bins
from pyweka_oner.schemes.filters.columns import FittedColumns, numeric_positions
from pyweka_oner.schemes.filters.multi import FittedChain
from pyweka_oner.schemes.filters.rows import RowFilter
from pyweka_oner.schemes.filters.scaling import Scale

_MISFIT = "a filter does not give the columns that are stored with it"


def read_filter(reader: Reader, stored: Any, target: Attribute, output: Header) -> FittedFilter:
    """Return the fitted filter in a Java object, whose result has the columns of ``output``."""
    settings = settings_of(reader, stored)
    data = _without_rows(reader.needed_header(stored.m_InputFormat), target)
    if settings.name == "MultiFilter":
        fitted = _chain(reader, settings, items(stored.m_Filters), data, output)
    else:
        read = _READERS.get(settings.name) or _from_settings
        fitted = read(settings, stored, data)
    if isinstance(fitted, FittedColumns):
        fitted = _with_stored_attributes(fitted, output)
    found = fitted.later_batch(data).data.attributes
    require(list(map(_shape, found)) == list(map(_shape, output.attributes)), _MISFIT)
    return fitted


def _without_rows(header: Header, target: Attribute) -> Dataset:
    columns = [np.empty(0, attribute.dtype) for attribute in header.attributes]
    return Dataset(header.attributes, columns, relation=header.relation).with_target(target.name)


def _shape(attribute: Attribute) -> Attribute:
    """Leave out strings, which a header need not keep."""
    return replace(attribute, labels=()) if attribute.kind == "string" else attribute


def _with_stored_attributes(fitted: FittedColumns, output: Header) -> FittedColumns:
    """Give converted columns the labels that they got from the training rows."""
    require(len(fitted.outputs) == len(output.attributes), _MISFIT)
    outputs, sources = [], list(fitted.header.attributes)
    for planned, attribute in zip(fitted.outputs, output.attributes, strict=True):
        outputs.append(replace(planned, attribute=attribute) if planned.attribute else planned)
        if planned.attribute and sources[planned.source].kind == "string":
            sources[planned.source] = replace(sources[planned.source], labels=attribute.labels)
    header = replace(fitted.header, attributes=tuple(sources))
    return replace(fitted, header=header, outputs=tuple(outputs))


def _chain(
    reader: Reader, settings: Any, stored: list[Any], data: Dataset, output: Header
) -> FittedFilter:
    outputs = [*(reader.needed_header(member.m_InputFormat) for member in stored[1:]), output]
    members = tuple(
        read_filter(reader, member, data.target, columns)
        for member, columns in zip(stored, outputs, strict=True)
    )
    return FittedChain(filter=settings, header=members[0].header, members=members)


def _from_settings(settings: Any, stored: Any, data: Dataset) -> Any:
    if isinstance(settings, RowFilter):
        return FittedFilter(filter=settings, header=data.header)
    return settings.build(data, True).fitted


def _bins(settings: Any, stored: Any, data: Dataset) -> FittedFilter:
    chosen = selection(settings.attributes, len(data.attributes), invert=settings.invert)
    lists = items(stored.m_CutPoints)
    cuts = {
        at: np.empty(0) if lists[at] is None else array_of(lists[at], np.float64)
        for at in numeric_positions(data, True, chosen)
    }
    return fitted_bins(settings, data, True, cuts)


def _selected(settings: Any, stored: Any, data: Dataset) -> FittedFilter:
    return settings.keeping(data, True, array_of(stored.m_SelectedAttributes, np.int32).tolist())


def _useful(settings: Any, stored: Any, data: Dataset) -> FittedFilter:
    kept = array_of(stored.m_removeFilter.m_SelectedAttributes, np.int32)
    return settings.keeping(data, True, kept.tolist())


def _replacements(settings: Any, stored: Any, data: Dataset) -> FittedFilter:
    values = _for_each_column(stored.m_ModesAndMeans, data)
    for value, attribute in zip(values.tolist(), data.attributes, strict=True):
        known = value in range(len(attribute.labels) or 1)
        require(known or not attribute.has_labels, "a replacement has no label")
    return replace(_from_settings(settings, stored, data), replacements=values)


def _normalized(settings: Any, stored: Any, data: Dataset) -> FittedFilter:
    lows, highs = (_for_each_column(ends, data) for ends in (stored.m_MinArray, stored.m_MaxArray))
    scales = tuple(
        Scale(low, high - low, settings.scale, settings.translation) if low < high else Scale()
        for low, high in zip(lows.tolist(), highs.tolist(), strict=True)
    )
    return replace(_from_settings(settings, stored, data), scales=scales)


def _standardized(settings: Any, stored: Any, data: Dataset) -> FittedFilter:
    means, deviations = (_for_each_column(one, data) for one in (stored.m_Means, stored.m_StdDevs))
    scales = tuple(
        Scale(mean, deviation if deviation > 0 else 1.0)
        for mean, deviation in zip(means.tolist(), deviations.tolist(), strict=True)
    )
    return replace(_from_settings(settings, stored, data), scales=scales)


def _for_each_column(array: Any, data: Dataset) -> Floats:
    values = array_of(array, np.float64)
    require(len(values) == len(data.attributes), _MISFIT)
    return values


_READERS: dict[str, Callable[[Any, Any, Dataset], FittedFilter]] = {
    "AttributeSelection": _selected,
    "Discretize": _bins,
    "Normalize": _normalized,
    "RemoveUseless": _useful,
    "ReplaceMissingValues": _replacements,
    "Standardize": _standardized,
}
