"""Weka's meta-classifiers. Each wraps another learner, given first, and is a learner itself."""

from pyweka_oner.schemes.meta.adaboost import AdaBoostM1
from pyweka_oner.schemes.meta.attribute_selected import AttributeSelectedClassifier
from pyweka_oner.schemes.meta.bagging import Bagging
from pyweka_oner.schemes.meta.cost_sensitive import CostSensitiveClassifier
from pyweka_oner.schemes.meta.filtered import FilteredClassifier
from pyweka_oner.schemes.meta.parameter_selection import CVParameterSelection

__all__ = [
    "AdaBoostM1",
    "AttributeSelectedClassifier",
    "Bagging",
    "CVParameterSelection",
    "CostSensitiveClassifier",
    "FilteredClassifier",
]
