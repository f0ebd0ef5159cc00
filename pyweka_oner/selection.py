"""Weka's attribute evaluators, and the searches whose ``select`` chooses attributes with them."""

from pyweka_oner.schemes.selection.best_first import BestFirst, Subset
from pyweka_oner.schemes.selection.cfs import CfsSubsetEval
from pyweka_oner.schemes.selection.info_gain import InfoGainAttributeEval
from pyweka_oner.schemes.selection.oner_accuracy import OneRAttributeEval
from pyweka_oner.schemes.selection.ranker import Ranker, Ranking

__all__ = [
    "BestFirst",
    "CfsSubsetEval",
    "InfoGainAttributeEval",
    "OneRAttributeEval",
    "Ranker",
    "Ranking",
    "Subset",
]
