"""Filters that shift and scale numbers."""

import math
from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyweka_oner import fastpaths
from pyweka_oner.arrays import Floats
from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.data import Dataset
from pyweka_oner.errors import DataError
from pyweka_oner.java.arithmetic import SMALL, ordered_sum
from pyweka_oner.protocols.options import option
from pyweka_oner.schemes.filters.columns import ClassSparingFilter, FittedColumns, converting


class Scale(NamedTuple):
    """``(x - origin) / unit * factor + shift``; or always 0, where there is no ``unit``."""

    origin: float = 0.0
    unit: float | None = None
    factor: float = 1.0
    #: Adding -0.0 changes no number, not even the sign of a zero.
    shift: float = -0.0


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class FittedScales(FittedColumns):
    """A scale for each column; None for a copy."""

    scales: tuple[Scale | None, ...]

    def cells(self, position: int, source: Attribute, values: NDArray[Any]) -> NDArray[Any]:
        origin, unit, factor, shift = self.scales[position] or Scale()
        if unit is None:
            return np.where(np.isnan(values), np.nan, 0.0)
        with np.errstate(all="ignore"):
            scaled = (values - origin) / unit * factor + shift
        if (np.isnan(scaled) != np.isnan(values)).any():
            raise DataError(
                f"{self.filter.name} cannot scale {source.name!r}: it holds an infinity"
            )
        return scaled


@dataclass(frozen=True, kw_only=True)
class _Scaler(ClassSparingFilter):
    @abstractmethod
    def _scale(self, values: Floats, weights: Floats) -> Scale:
        """Find the scale of a column from its known values."""

    def learn(self, data: Dataset, has_class: bool) -> FittedScales:
        weights = data.row_weights
        scales, numeric = {}, {}
        for at in self.numeric(data, has_class):
            values = data.values(at)
            known = ~np.isnan(values)
            scales[at] = self._scale(values[known], weights[known])
            # Weka keeps the type of a scaled date, and so prints every one as a day in 1970.
            numeric[at] = replace(data.attributes[at], kind="numeric", date_format=None)
        return FittedScales(
            filter=self,
            header=data.header,
            has_class=has_class,
            outputs=converting(data, numeric),
            scales=tuple(map(scales.get, range(len(data.attributes)))),
        )


@dataclass(frozen=True, kw_only=True)
class Normalize(_Scaler):
    """Scale numbers to the range from 0 to 1.

    Parameters
    ----------
    scale, translation
        The width and the lower end of the new range. A constant column becomes 0.
    include_class
        Scale the class too.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> scaled = Normalize(scale=2, translation=-1).apply(pw.load_dataset("iris")).values(0)
    >>> print(scaled.min(), scaled.max())
    -1.0 1.0
    """

    java_name = "weka.filters.unsupervised.attribute.Normalize"

    scale: float = option("-S", 1.0, "WIDTH", "the width of the new range")
    translation: float = option("-T", 0.0, "LOW", "its lower end")

    def _scale(self, values: Floats, weights: Floats) -> Scale:
        if not len(values):
            return Scale()
        # The first of 0 and -0.0 counts.
        low, high = float(values[values.argmin()]), float(values.max())
        return Scale() if low == high else Scale(low, high - low, self.scale, self.translation)


@dataclass(frozen=True, kw_only=True)
class Standardize(_Scaler):
    """Scale numbers to mean 0 and standard deviation 1.

    Parameters
    ----------
    include_class
        Scale the class too.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> Standardize().apply(pw.load_dataset("iris")).values(0)[:2].round(3)
    array([-0.898, -1.139])
    """

    java_name = "weka.filters.unsupervised.attribute.Standardize"

    def _scale(self, values: Floats, weights: Floats) -> Scale:
        total = ordered_sum(weights)
        with np.errstate(all="ignore"):
            mean = ordered_sum(weights * values) / total if abs(total) >= SMALL else 0.0
        variance = _variance.for_steps(len(values))(values, weights)
        return Scale(mean, math.sqrt(variance) if variance > 0 else 1.0)


@fastpaths.compiled_when_large
def _variance(values: Floats, weights: Floats) -> float:
    """Return the variance from a running mean, as ``Instances.variance`` does, or else NaN."""
    mean = total = 0.0
    squares = math.nan
    for row in range(len(values)):
        value, weight = values[row], weights[row]
        if squares != squares:
            mean, total, squares = value, weight, 0.0
        else:
            step = weight * (value - mean)
            total += weight
            mean += step / total if total else math.nan
            squares += step * (value - mean)
    return squares / (total - 1) if total > 1 else math.nan
