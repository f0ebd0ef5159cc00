"""Hall's correlation-based feature selection.

A good subset is correlated with the class, and its members are not with each other. Its merit is
the sum of the first correlations, over the root of the sum of the members' correlation matrix.
"""

from dataclasses import dataclass

from pyweka_oner.core.data import Dataset
from pyweka_oner.protocols.capabilities import Capabilities
from pyweka_oner.protocols.options import option, switch
from pyweka_oner.schemes.selection.evaluator import SubsetEvaluator, SubsetMerits
from pyweka_oner.schemes.selection.pearson import PearsonCorrelations
from pyweka_oner.schemes.selection.uncertainty import Uncertainties


@dataclass(frozen=True, kw_only=True)
class CfsSubsetEval(SubsetEvaluator):
    """Prefer attributes that are correlated with the class but not with each other.

    Parameters
    ----------
    missing_separate
        Count missing as a value. By default such rows are shared among the known values.
    locally_predictive
        After the search, add each attribute that is closer to the class than to any chosen.
    precompute, pool_size, threads, debug
        Weka takes these to divide its work and report on it. They change no result.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> pw.selection.BestFirst().select(CfsSubsetEval(), pw.load_dataset("weather.nominal"))
    <Subset: 'outlook', 'humidity'>
    """

    java_name = "weka.attributeSelection.CfsSubsetEval"

    missing_separate: bool = switch("-M", "count missing as a value of its own")
    locally_predictive: bool = switch("-L", "add no attributes after the search", default=True)
    precompute: bool = switch("-Z", "")
    pool_size: int = option("-P", 1, "N", "")
    threads: int = option("-E", 1, "N", "")
    debug: bool = switch("-D", "")

    @property
    def capabilities(self) -> Capabilities:
        return Capabilities(numeric_class=True)

    def subset_merits(self, data: Dataset) -> SubsetMerits:
        return (Uncertainties if data.target.has_labels else PearsonCorrelations)(
            data.labelled(),
            missing_separate=self.missing_separate,
            locally_predictive=self.locally_predictive,
        )

    def description(self) -> str:
        return (
            "\tCFS Subset Evaluator\n"
            + "\tTreating missing values as a separate value\n" * self.missing_separate
            + "\tIncluding locally predictive attributes\n" * self.locally_predictive
        )
