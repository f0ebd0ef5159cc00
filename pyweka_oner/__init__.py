"""Weka's OneR and ZeroR in Python: the same answers, no Java."""

import importlib
from typing import TYPE_CHECKING

from pyweka_oner.version import __version__ as __version__

if TYPE_CHECKING:
    from pyweka_oner import filters as filters
    from pyweka_oner import meta as meta
    from pyweka_oner import selection as selection
    from pyweka_oner.core.attribute import Attribute as Attribute
    from pyweka_oner.core.data import Dataset as Dataset
    from pyweka_oner.core.data import Header as Header
    from pyweka_oner.core.distributions import Distributions as Distributions
    from pyweka_oner.errors import DataError as DataError
    from pyweka_oner.errors import DataNotice as DataNotice
    from pyweka_oner.evaluation.confusion import ClassCounts as ClassCounts
    from pyweka_oner.evaluation.confusion import ClassFigures as ClassFigures
    from pyweka_oner.evaluation.figures import MeanInformation as MeanInformation
    from pyweka_oner.evaluation.methods import cross_validate as cross_validate
    from pyweka_oner.evaluation.methods import evaluate as evaluate
    from pyweka_oner.evaluation.methods import folds as folds
    from pyweka_oner.evaluation.methods import percentage_split as percentage_split
    from pyweka_oner.evaluation.predictions import Predictions as Predictions
    from pyweka_oner.evaluation.result import Evaluation as Evaluation
    from pyweka_oner.evaluation.row_errors import Information as Information
    from pyweka_oner.experiments.baseline.result import Baseline as Baseline
    from pyweka_oner.experiments.baseline.running import baseline as baseline
    from pyweka_oner.experiments.comparison import Cell as Cell
    from pyweka_oner.experiments.holte.results import HolteStudy as HolteStudy
    from pyweka_oner.experiments.holte.study import holte as holte
    from pyweka_oner.experiments.results import Experiment as Experiment
    from pyweka_oner.experiments.running import experiment as experiment
    from pyweka_oner.io.bundled import dataset_names as dataset_names
    from pyweka_oner.io.bundled import load_dataset as load_dataset
    from pyweka_oner.io.frames.liac import from_liac as from_liac
    from pyweka_oner.io.frames.liac import to_liac as to_liac
    from pyweka_oner.io.frames.reader import from_frame as from_frame
    from pyweka_oner.io.frames.writer import to_frame as to_frame
    from pyweka_oner.io.reading import read as read
    from pyweka_oner.io.writing import write_arff as write_arff
    from pyweka_oner.modelfiles import load_model as load_model
    from pyweka_oner.modelfiles import save_model as save_model
    from pyweka_oner.plotting import plot as plot
    from pyweka_oner.protocols.capabilities import Capabilities as Capabilities
    from pyweka_oner.protocols.filter import Filter as Filter
    from pyweka_oner.protocols.filter import FirstBatch as FirstBatch
    from pyweka_oner.protocols.filter import FittedFilter as FittedFilter
    from pyweka_oner.protocols.filter import LaterBatch as LaterBatch
    from pyweka_oner.protocols.learner import Learner as Learner
    from pyweka_oner.protocols.model import Model as Model
    from pyweka_oner.protocols.options import option as option
    from pyweka_oner.protocols.options import switch as switch
    from pyweka_oner.protocols.scheme import from_weka as from_weka
    from pyweka_oner.schemes.oner.explanation import Explanation as Explanation
    from pyweka_oner.schemes.oner.learner import OneR as OneR
    from pyweka_oner.schemes.oner.model import Branch as Branch
    from pyweka_oner.schemes.oner.model import OneRModel as OneRModel
    from pyweka_oner.schemes.selection.oner_accuracy import rank_attributes as rank_attributes
    from pyweka_oner.schemes.selection.ranker import Ranking as Ranking
    from pyweka_oner.schemes.zeror import ZeroR as ZeroR
    from pyweka_oner.schemes.zeror import ZeroRModel as ZeroRModel
    from pyweka_oner.threads import limit_threads as limit_threads

# Names load on first use, so that a command pays only for the modules that it needs.
_EXPORTS = {
    "core.attribute": ["Attribute"],
    "core.data": ["Dataset", "Header"],
    "core.distributions": ["Distributions"],
    "errors": ["DataError", "DataNotice"],
    "evaluation.confusion": ["ClassCounts", "ClassFigures"],
    "evaluation.figures": ["MeanInformation"],
    "evaluation.methods": ["cross_validate", "evaluate", "folds", "percentage_split"],
    "evaluation.predictions": ["Predictions"],
    "evaluation.result": ["Evaluation"],
    "evaluation.row_errors": ["Information"],
    "experiments.baseline.result": ["Baseline"],
    "experiments.baseline.running": ["baseline"],
    "experiments.comparison": ["Cell"],
    "experiments.holte.results": ["HolteStudy"],
    "experiments.holte.study": ["holte"],
    "experiments.results": ["Experiment"],
    "experiments.running": ["experiment"],
    "io.bundled": ["dataset_names", "load_dataset"],
    "io.frames.liac": ["from_liac", "to_liac"],
    "io.frames.reader": ["from_frame"],
    "io.frames.writer": ["to_frame"],
    "io.reading": ["read"],
    "io.writing": ["write_arff"],
    "modelfiles": ["load_model", "save_model"],
    "plotting": ["plot"],
    "protocols.capabilities": ["Capabilities"],
    "protocols.filter": ["Filter", "FirstBatch", "FittedFilter", "LaterBatch"],
    "protocols.learner": ["Learner"],
    "protocols.model": ["Model"],
    "protocols.options": ["option", "switch"],
    "protocols.scheme": ["from_weka"],
    "schemes.oner.explanation": ["Explanation"],
    "schemes.oner.learner": ["OneR"],
    "schemes.oner.model": ["Branch", "OneRModel"],
    "schemes.selection.oner_accuracy": ["rank_attributes"],
    "schemes.selection.ranker": ["Ranking"],
    "schemes.zeror": ["ZeroR", "ZeroRModel"],
    "threads": ["limit_threads"],
}
_MODULES = {name: module for module, names in _EXPORTS.items() for name in names}
_SUBMODULES = ["filters", "meta", "selection"]
__all__ = sorted([*_MODULES, *_SUBMODULES])

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in _SUBMODULES:
            return importlib.import_module(f"{__name__}.{name}")
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)
        globals()[name] = value
        return value

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
