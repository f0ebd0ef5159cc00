"""Cut numeric columns into labelled bins, as both of Weka's Discretize filters do."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats
from pyweka_oner.core.attribute import MISSING, Attribute, first_repeated
from pyweka_oner.core.data import Dataset
from pyweka_oner.errors import DataError
from pyweka_oner.java.numbers import MOST_PLACES, rounded
from pyweka_oner.protocols.filter import Filter
from pyweka_oner.schemes.filters.columns import FittedColumns, Output


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class FittedBins(FittedColumns):
    """Bins for numeric columns. ``cuts`` has an entry for each output, empty for a copy."""

    cuts: tuple[Floats, ...]

    def cells(self, position: int, source: Attribute, values: NDArray[Any]) -> NDArray[Any]:
        return bin_codes(values, self.cuts[position])


class _Style(NamedTuple):
    """Both filters' fields for ``-D``, ``-Y``, ``-precision`` and ``-spread-attribute-weight``."""

    binary: bool
    bin_numbers: bool
    precision: int
    spread_attribute_weight: bool


def bin_codes(values: Floats, cuts: Floats) -> NDArray[Any]:
    """Return the bin of each value, and -1 for a missing one. A value equal to a cut goes left.

    >>> bin_codes(np.array([1.0, 2.0, 3.0, np.nan]), np.array([2.0])).tolist()
    [0, 0, 1, -1]
    """
    # An infinite range can give cuts of NaN, and no value is below those.
    bins = np.searchsorted(cuts, values) + np.count_nonzero(np.isnan(cuts))
    return np.where(np.isnan(values), MISSING, bins)


def fitted_bins(
    filter: Filter, data: Dataset, has_class: bool, cuts: Mapping[int, Floats]
) -> FittedBins:
    """Return the filter that bins each column at a position in ``cuts``, and copies the rest."""
    style = _Style._make(getattr(filter, name) for name in _Style._fields)
    planned: list[tuple[Output, Floats]] = []
    for source, attribute in enumerate(data.attributes):
        if source in cuts:
            planned += [
                (Output(source, new), at) for new, at in _binned(attribute, cuts[source], style)
            ]
        else:
            planned.append((Output(source), np.empty(0)))
    outputs, all_cuts = zip(*planned, strict=True)
    return FittedBins(
        filter=filter, header=data.header, has_class=has_class, outputs=outputs, cuts=all_cuts
    )


def _binned(
    attribute: Attribute, cuts: Floats, style: _Style
) -> Iterator[tuple[Attribute, Floats]]:
    name, weight = attribute.name, attribute.weight
    parts = {name: cuts}
    if style.binary and len(cuts):
        parts = {f"{name}_{at + 1}": cuts[at : at + 1] for at in range(len(cuts))}
    if style.spread_attribute_weight:
        weight /= len(parts)
    for part_name, part in parts.items():
        yield Attribute(part_name, "nominal", _labels(name, part, style), weight=weight), part


def _labels(name: str, cuts: Floats, style: _Style) -> tuple[str, ...]:
    # The quotes are part of each label.
    if not len(cuts):
        return ("'All'",)
    if style.bin_numbers:
        return tuple(f"'B{at + 1}of{len(cuts) + 1}'" for at in range(len(cuts) + 1))
    places = min(max(style.precision, 0), MOST_PLACES)
    ends = ["-inf", *(rounded(cut, places) for cut in cuts.tolist())]
    labels = (*(f"'({low}-{high}]'" for low, high in pairwise(ends)), f"'({ends[-1]}-inf)'")
    if label := first_repeated(labels):
        raise DataError(
            f"two bins of {name!r} would have the label {label}; raise precision= (-precision), "
            "or number the bins with bin_numbers=True (-Y)"
        )
    return labels
