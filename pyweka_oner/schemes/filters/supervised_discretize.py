"""Cut numeric columns where the class changes."""

from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from pyweka_oner.core.data import Dataset
from pyweka_oner.protocols.capabilities import Capabilities
from pyweka_oner.protocols.filter import ANY_DATA
from pyweka_oner.protocols.options import option, switch
from pyweka_oner.protocols.ranges import range_option, selection
from pyweka_oner.schemes.filters.bins import FittedBins, fitted_bins
from pyweka_oner.schemes.filters.columns import ColumnFilter, numeric_positions
from pyweka_oner.schemes.selection.mdl import mdl_cuts


@dataclass(frozen=True, kw_only=True)
class SupervisedDiscretize(ColumnFilter):
    """Cut numbers into the bins that best tell the classes apart (Fayyad and Irani's MDL).

    Parameters
    ----------
    binary
        Make a column of two labels for each cut.
    bin_numbers
        Label the bins ``'B1of3'`` and so on.
    better_encoding
        Charge a cut for the number of distinct values, not of rows, which allows more cuts.
    invert, attributes
        The positions from 1 to cut or, inverted, to spare.
    precision
        The decimals of the cuts in the labels.
    spread_attribute_weight
        Divide an attribute's weight among its binary columns.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> SupervisedDiscretize().apply(pw.load_dataset("iris")).attributes[3].labels
    ("'(-inf-0.8]'", "'(0.8-1.75]'", "'(1.75-inf)'")
    """

    java_name = "weka.filters.supervised.attribute.Discretize"
    supervised = True
    needs_labels = True
    unsupported: ClassVar = {"-K": "Kononenko's criterion is not built, only Fayyad and Irani's"}

    binary: bool = switch("-D", "make a column of two labels for each cut")
    bin_numbers: bool = switch("-Y", "label the bins with their numbers")
    better_encoding: bool = switch("-E", "charge a cut for the distinct values, not the rows")
    invert: bool = switch("-V", "cut the other attributes instead")
    attributes: str = range_option("-R", "first-last", "the attributes to cut")
    precision: int = option("-precision", 6, "PLACES", "the decimals in the labels")
    spread_attribute_weight: bool = switch(
        "-spread-attribute-weight", "with -D: divide an attribute's weight among its columns"
    )

    @property
    def capabilities(self) -> Capabilities:
        return replace(ANY_DATA, numeric_class=False)

    def learn(self, data: Dataset, has_class: bool) -> FittedBins:
        chosen = selection(self.attributes, len(data.attributes), invert=self.invert)
        # Only the command line lets a missing class through, and Java casts its NaN to 0.
        labelled = data.with_column(
            data.target_index, data.target, np.maximum(data.target_values, 0)
        )
        columns = numeric_positions(data, has_class, chosen)
        cuts = mdl_cuts(labelled, columns, better_encoding=self.better_encoding)
        return fitted_bins(self, data, has_class, cuts)
