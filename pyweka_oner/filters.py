"""Weka's filters. Each has ``apply`` for one data set, and ``fit`` to treat later ones alike."""

from pyweka_oner.schemes.filters.attribute_selection import AttributeSelection
from pyweka_oner.schemes.filters.binary import NominalToBinary, NumericToBinary
from pyweka_oner.schemes.filters.choosing import Remove, RemoveUseless, Reorder
from pyweka_oner.schemes.filters.discretize import Discretize
from pyweka_oner.schemes.filters.duplicates import RemoveDuplicates
from pyweka_oner.schemes.filters.missing import ReplaceMissingValues
from pyweka_oner.schemes.filters.multi import AllFilter, MultiFilter
from pyweka_oner.schemes.filters.nominal import NumericToNominal, StringToNominal
from pyweka_oner.schemes.filters.sampling import Randomize, Resample, SupervisedResample
from pyweka_oner.schemes.filters.scaling import Normalize, Standardize
from pyweka_oner.schemes.filters.splitting import (
    RemoveFolds,
    RemovePercentage,
    StratifiedRemoveFolds,
)
from pyweka_oner.schemes.filters.supervised_discretize import SupervisedDiscretize
from pyweka_oner.schemes.filters.with_values import RemoveWithValues

__all__ = [
    "AllFilter",
    "AttributeSelection",
    "Discretize",
    "MultiFilter",
    "NominalToBinary",
    "Normalize",
    "NumericToBinary",
    "NumericToNominal",
    "Randomize",
    "Remove",
    "RemoveDuplicates",
    "RemoveFolds",
    "RemovePercentage",
    "RemoveUseless",
    "RemoveWithValues",
    "Reorder",
    "ReplaceMissingValues",
    "Resample",
    "Standardize",
    "StratifiedRemoveFolds",
    "StringToNominal",
    "SupervisedDiscretize",
    "SupervisedResample",
]
