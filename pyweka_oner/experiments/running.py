"""Weka's Experimenter: several learners, on the same splits of several data sets."""

import itertools
import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, ValuesView
from functools import partial
from numbers import Real
from pathlib import Path
from typing import Any

from pyweka_oner import progress
from pyweka_oner.core.data import Dataset
from pyweka_oner.errors import DataError, DataNotice
from pyweka_oner.evaluation.estimators import as_learner
from pyweka_oner.experiments.results import Experiment
from pyweka_oner.experiments.runs import Design, FoldScores, Predictor, score_folds, weka_predictor
from pyweka_oner.fastpaths import expect
from pyweka_oner.io.sources import Source, training_data
from pyweka_oner.protocols import capabilities
from pyweka_oner.protocols.learner import Learner
from pyweka_oner.schemes.oner.learner import OneR
from pyweka_oner.schemes.oner.releases import CURRENT_VERSION
from pyweka_oner.schemes.zeror import ZeroR


def experiment(
    datasets: Source | Iterable[Source] | Mapping[str, Source],
    learners: Iterable[Any] | Mapping[str, Any] | None = None,
    *,
    runs: int = 10,
    folds: int | None = None,
    split: float | None = None,
    alpha: float = 0.05,
    target: str | int | None = None,
) -> Experiment:
    """Compare the percent correct of learners, as Weka's Experimenter does.

    Where a learner refuses a data set, a `DataNotice` says why and the rest goes on.

    Parameters
    ----------
    datasets
        A data set, file or frame; a list of them; or a dictionary that names them.
    learners
        A list, or a dictionary that names them, of `OneR`, `ZeroR` and scikit-learn
        classifiers. The first is the one that the others are tested against. By default
        OneR and ZeroR.
    runs
        The number of repetitions, whose seeds are 1, 2, ...
    folds, split
        Each run is a cross-validation in ``folds``, by default 10, or else trains on a
        random ``split`` percent of each class.
    alpha
        The significance level of the corrected paired t-test.
    target
        The class of every data set. By default the last column.

    Raises
    ------
    DataError
        If a setting is unusable, or no learner could run on any data set.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> result = pw.experiment(pw.load_dataset("iris"), [pw.OneR(), pw.ZeroR()])
    >>> cell = result["iris", "OneR -B 6"]
    >>> round(cell.mean, 2), round(cell.std, 2)
    (92.53, 5.47)
    """
    return run_experiment(
        datasets,
        (OneR(), ZeroR()) if learners is None else learners,
        Design(runs, folds, split),
        alpha,
        partial(training_data, target=target),
    )


def run_experiment(
    datasets: Any, learners: Any, design: Design, alpha: float, read: Callable[[Source], Dataset]
) -> Experiment:
    """Run an experiment, holding one data set at a time, as ``read`` gives it."""
    if not isinstance(alpha, Real) or not 0 < alpha < 1:
        raise DataError(f"alpha= (--alpha) must lie between 0 and 1, not {alpha!r}")
    datasets, learners = _named(datasets, _dataset_name), _named(learners, _learner_name)
    if not datasets or not learners:
        raise DataError("an experiment needs at least one data set and one learner")
    learners = {name: as_learner(learner) for name, learner in learners.items()}

    scores, refusals = {}, {}
    for dataset, source in progress.track(datasets.items(), "Data set", len(datasets)):
        try:
            outcomes = _compare(read(source), learners, design)
        except DataError as error:
            outcomes = dict.fromkeys(learners, str(error))
        for learner, outcome in outcomes.items():
            if isinstance(outcome, str):
                refusals[dataset, learner] = outcome
            else:
                scores[dataset, learner] = outcome
    reasons = list(_explained(refusals))
    if not scores:
        raise DataError("\n".join(reasons))
    for reason in reasons:
        warnings.warn(reason, DataNotice, stacklevel=3)
    return Experiment(tuple(datasets), tuple(learners), design, alpha, scores, refusals)


def _compare(
    data: Dataset, learners: Mapping[str, Any], design: Design
) -> dict[str, FoldScores | str]:
    """Return each learner's scores on one data set, or its reason for refusing."""
    data = capabilities.with_whole_numbers_as_labels(data)
    capabilities.check_class("Experiment", data.target, numeric=False, strictly=False)
    expect(design.runs * (design.folds or 1) * len(data) * len(data.attributes) // 4)
    predictors: dict[str, Predictor] = {}
    runs: dict[str, list[FoldScores]] = {name: [] for name in learners}
    refusals: dict[str, str] = {}
    for run in range(1, design.runs + 1):
        splits = design.splits(data, run)
        for name, learner in learners.items():
            if name in refusals:
                continue
            try:
                if name not in predictors:
                    predictors[name] = weka_predictor(learner, data)
                runs[name].append(score_folds(predictors[name], data, splits))
            except DataError as error:
                refusals[name] = str(error)
    return {
        name: refusals[name] if name in refusals else FoldScores.join(runs[name]) for name in runs
    }


def _explained(refusals: Mapping[tuple[str, str], str]) -> Iterator[str]:
    """Give each reason once for each data set, with the learners that it stopped."""
    stopped: dict[tuple[str, str], list[str]] = {}
    for (dataset, learner), reason in refusals.items():
        stopped.setdefault((dataset, reason), []).append(learner)
    for (dataset, reason), learners in stopped.items():
        yield f"no result on {dataset} for {', '.join(learners)}: {reason}"


def _named(items: Any, name_of: Callable[[Any], str]) -> dict[str, Any]:
    """Give distinct names to one item or to several."""
    if isinstance(items, Mapping):
        return {str(name): item for name, item in items.items()}
    # A frame is iterable too, but is one item.
    several = isinstance(items, list | tuple | set | Iterator | ValuesView)
    named: dict[str, Any] = {}
    for item in items if several else [items]:
        name = name_of(item)
        numbered = (f"{name} ({copy})" for copy in itertools.count(2))
        named[next(n for n in itertools.chain([name], numbered) if n not in named)] = item
    return named


def _dataset_name(source: Source) -> str:
    if isinstance(source, str | os.PathLike):
        return Path(os.fspath(source).removesuffix(".gz")).stem
    return source.relation if isinstance(source, Dataset) else "data"


def _learner_name(learner: Any) -> str:
    if not isinstance(learner, Learner):
        return " ".join(repr(learner).split())
    version = getattr(learner, "weka_version", CURRENT_VERSION)
    release = "" if version == CURRENT_VERSION else f" ({version})"
    return learner.name + learner.to_weka().removeprefix(learner.java_name) + release
