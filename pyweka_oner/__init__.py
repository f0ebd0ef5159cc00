"""Weka's OneR and ZeroR in Python: the same answers, no Java."""

from pyweka_oner.version import __version__ as __version__
lazy from pyweka_oner import filters, meta, selection
lazy from pyweka_oner.core.attribute import Attribute
lazy from pyweka_oner.core.data import Dataset, Header
lazy from pyweka_oner.core.distributions import Distributions
lazy from pyweka_oner.errors import DataError, DataNotice
lazy from pyweka_oner.evaluation.confusion import ClassCounts, ClassFigures
lazy from pyweka_oner.evaluation.figures import MeanInformation
lazy from pyweka_oner.evaluation.methods import cross_validate, evaluate, folds, percentage_split
lazy from pyweka_oner.evaluation.predictions import Predictions
lazy from pyweka_oner.evaluation.result import Evaluation
lazy from pyweka_oner.evaluation.row_errors import Information
lazy from pyweka_oner.experiments.baseline.result import Baseline
lazy from pyweka_oner.experiments.baseline.running import baseline
lazy from pyweka_oner.experiments.comparison import Cell
lazy from pyweka_oner.experiments.holte.results import HolteStudy
lazy from pyweka_oner.experiments.holte.study import holte
lazy from pyweka_oner.experiments.results import Experiment
lazy from pyweka_oner.experiments.running import experiment
lazy from pyweka_oner.io.bundled import dataset_names, load_dataset
lazy from pyweka_oner.io.frames.liac import from_liac, to_liac
lazy from pyweka_oner.io.frames.reader import from_frame
lazy from pyweka_oner.io.frames.writer import to_frame
lazy from pyweka_oner.io.reading import read
lazy from pyweka_oner.io.writing import write_arff
lazy from pyweka_oner.modelfiles import load_model, save_model
lazy from pyweka_oner.plotting import plot
lazy from pyweka_oner.protocols.capabilities import Capabilities
lazy from pyweka_oner.protocols.filter import Filter, FirstBatch, FittedFilter, LaterBatch
lazy from pyweka_oner.protocols.learner import Learner
lazy from pyweka_oner.protocols.model import Model
lazy from pyweka_oner.protocols.options import option, switch
lazy from pyweka_oner.protocols.scheme import from_weka
lazy from pyweka_oner.schemes.oner.explanation import Explanation
lazy from pyweka_oner.schemes.oner.learner import OneR
lazy from pyweka_oner.schemes.oner.model import Branch, OneRModel
lazy from pyweka_oner.schemes.selection.oner_accuracy import rank_attributes
lazy from pyweka_oner.schemes.selection.ranker import Ranking
lazy from pyweka_oner.schemes.zeror import ZeroR, ZeroRModel
lazy from pyweka_oner.threads import limit_threads

__all__ = [
    "Attribute",
    "Baseline",
    "Branch",
    "Capabilities",
    "Cell",
    "ClassCounts",
    "ClassFigures",
    "DataError",
    "DataNotice",
    "Dataset",
    "Distributions",
    "Evaluation",
    "Experiment",
    "Explanation",
    "Filter",
    "FirstBatch",
    "FittedFilter",
    "Header",
    "HolteStudy",
    "Information",
    "LaterBatch",
    "Learner",
    "MeanInformation",
    "Model",
    "OneR",
    "OneRModel",
    "Predictions",
    "Ranking",
    "ZeroR",
    "ZeroRModel",
    "baseline",
    "cross_validate",
    "dataset_names",
    "evaluate",
    "experiment",
    "filters",
    "folds",
    "from_frame",
    "from_liac",
    "from_weka",
    "holte",
    "limit_threads",
    "load_dataset",
    "load_model",
    "meta",
    "option",
    "percentage_split",
    "plot",
    "rank_attributes",
    "read",
    "save_model",
    "selection",
    "switch",
    "to_frame",
    "to_liac",
    "write_arff",
]
