"""Every scheme by its Java name. A scheme's module is imported only when it is asked for."""

import importlib
from typing import Any

from pyweka_oner.errors import DataError

_HERE = "pyweka_oner.schemes"
_META = "weka.classifiers.meta"
_COLUMNS = "weka.filters.unsupervised.attribute"
_ROWS = "weka.filters.unsupervised.instance"
_BY_CLASS = "weka.filters.supervised.instance"
_SUPERVISED = "weka.filters.supervised.attribute"
_SELECTION = "weka.attributeSelection"

#: Each Java name, and its class as "module:name".
SCHEMES = {
    "weka.classifiers.rules.OneR": f"{_HERE}.oner.learner:OneR",
    "weka.classifiers.rules.ZeroR": f"{_HERE}.zeror:ZeroR",
    f"{_META}.AdaBoostM1": f"{_HERE}.meta.adaboost:AdaBoostM1",
    f"{_META}.Bagging": f"{_HERE}.meta.bagging:Bagging",
    f"{_META}.CVParameterSelection": f"{_HERE}.meta.parameter_selection:CVParameterSelection",
    f"{_META}.CostSensitiveClassifier": f"{_HERE}.meta.cost_sensitive:CostSensitiveClassifier",
    "weka.classifiers.meta.FilteredClassifier": f"{_HERE}.meta.filtered:FilteredClassifier",
    "weka.classifiers.meta.AttributeSelectedClassifier": (
        f"{_HERE}.meta.attribute_selected:AttributeSelectedClassifier"
    ),
    f"{_COLUMNS}.Remove": f"{_HERE}.filters.choosing:Remove",
    f"{_COLUMNS}.Reorder": f"{_HERE}.filters.choosing:Reorder",
    f"{_COLUMNS}.RemoveUseless": f"{_HERE}.filters.choosing:RemoveUseless",
    f"{_COLUMNS}.NumericToNominal": f"{_HERE}.filters.nominal:NumericToNominal",
    f"{_COLUMNS}.StringToNominal": f"{_HERE}.filters.nominal:StringToNominal",
    f"{_COLUMNS}.NumericToBinary": f"{_HERE}.filters.binary:NumericToBinary",
    f"{_COLUMNS}.NominalToBinary": f"{_HERE}.filters.binary:NominalToBinary",
    f"{_COLUMNS}.ReplaceMissingValues": f"{_HERE}.filters.missing:ReplaceMissingValues",
    f"{_COLUMNS}.Normalize": f"{_HERE}.filters.scaling:Normalize",
    f"{_COLUMNS}.Standardize": f"{_HERE}.filters.scaling:Standardize",
    f"{_COLUMNS}.Discretize": f"{_HERE}.filters.discretize:Discretize",
    f"{_SUPERVISED}.Discretize": f"{_HERE}.filters.supervised_discretize:SupervisedDiscretize",
    f"{_SUPERVISED}.AttributeSelection": f"{_HERE}.filters.attribute_selection:AttributeSelection",
    f"{_ROWS}.Randomize": f"{_HERE}.filters.sampling:Randomize",
    f"{_ROWS}.Resample": f"{_HERE}.filters.sampling:Resample",
    f"{_ROWS}.RemovePercentage": f"{_HERE}.filters.splitting:RemovePercentage",
    f"{_ROWS}.RemoveFolds": f"{_HERE}.filters.splitting:RemoveFolds",
    f"{_ROWS}.RemoveWithValues": f"{_HERE}.filters.with_values:RemoveWithValues",
    f"{_ROWS}.RemoveDuplicates": f"{_HERE}.filters.duplicates:RemoveDuplicates",
    f"{_BY_CLASS}.Resample": f"{_HERE}.filters.sampling:SupervisedResample",
    f"{_BY_CLASS}.StratifiedRemoveFolds": f"{_HERE}.filters.splitting:StratifiedRemoveFolds",
    "weka.filters.AllFilter": f"{_HERE}.filters.multi:AllFilter",
    "weka.filters.MultiFilter": f"{_HERE}.filters.multi:MultiFilter",
    f"{_SELECTION}.OneRAttributeEval": f"{_HERE}.selection.oner_accuracy:OneRAttributeEval",
    f"{_SELECTION}.InfoGainAttributeEval": f"{_HERE}.selection.info_gain:InfoGainAttributeEval",
    f"{_SELECTION}.CfsSubsetEval": f"{_HERE}.selection.cfs:CfsSubsetEval",
    f"{_SELECTION}.Ranker": f"{_HERE}.selection.ranker:Ranker",
    f"{_SELECTION}.BestFirst": f"{_HERE}.selection.best_first:BestFirst",
}


def matching_names(name: str) -> list[str]:
    """Return the Java names that end in these parts, whatever their case."""
    ending = f".{name.removeprefix('.').lower()}"
    return [known for known in SCHEMES if f".{known.lower()}".endswith(ending)]


def shortest_name(java_name: str) -> str:
    """Return the shortest ending that names only this scheme.

    >>> shortest_name("weka.filters.supervised.instance.Resample")
    'supervised.instance.Resample'
    """
    parts = java_name.split(".")
    endings = (".".join(parts[-count:]) for count in range(1, len(parts)))
    return next((name for name in endings if len(matching_names(name)) == 1), java_name)


def find_scheme(name: str, role: str | None = None) -> Any:
    """Return the class with this Java name, or with an unambiguous ending such as ``OneR``.

    >>> find_scheme("rules.ZeroR", "classifier").__name__
    'ZeroR'
    """
    found = [cls for cls in map(_load, matching_names(name)) if role in (None, cls.role)]
    if len(found) > 1:
        choices = " or ".join(cls.java_name for cls in found)
        raise DataError(f"{name!r} is ambiguous; say {choices}")
    if not found:
        names = (cls.java_name.rpartition(".")[2] for cls in all_schemes(role))
        choices = ", ".join(dict.fromkeys(names))
        raise DataError(f"there is no {role or 'scheme'} {name!r} here; choose from {choices}")
    return found[0]


def all_schemes(role: str | None = None) -> list[Any]:
    """Import and return every scheme, or those of one role."""
    return [cls for cls in map(_load, SCHEMES) if role in (None, cls.role)]


def _load(java_name: str) -> Any:
    module, _, name = SCHEMES[java_name].partition(":")
    return getattr(importlib.import_module(module), name)
