"""Train and test as a Weka command line asks."""

import argparse
import time
import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from pyweka_oner import progress
from pyweka_oner.commands.arguments import read_data
from pyweka_oner.commands.streaming import can_stream, streamed
from pyweka_oner.core.attribute import MISSING
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.folds import cross_validation_splits, percentage_splits
from pyweka_oner.errors import DataError, DataNotice
from pyweka_oner.evaluation.methods import evaluate, evaluate_splits
from pyweka_oner.evaluation.predictions import check_class_count
from pyweka_oner.evaluation.result import Evaluation
from pyweka_oner.fastpaths import first_of
from pyweka_oner.io.sources import Source
from pyweka_oner.protocols.learner import Learner
from pyweka_oner.protocols.model import Model
from pyweka_oner.schemes.oner.releases import find_release
lazy from pyweka_oner.modelfiles import load_model

type Protocol = Literal["training data", "test data", "test split", "cross-validation"]


class Test(NamedTuple):
    """One section of the report. ``models`` are those of the folds, if they are to be printed."""

    protocol: Protocol
    data: Source
    result: Evaluation
    seconds: float
    models: Sequence[Model] = ()


class Run(NamedTuple):
    """The model of all training data, and its tests. A loaded model's ``data`` is the test's."""

    model: Model
    data: Source
    seconds: float
    tests: list[Test]


def run(java_name: str, options: argparse.Namespace) -> Run:
    """Read the files, train or load the model, and test it."""
    learner = options.learner
    if options.load:
        model = _load(java_name, options.load)
        test = _test_on_file(model, options)
        return Run(model, test.data, 0, [test])
    if can_stream(options.train, options) and not _needs_training_rows(options):
        with streamed(options.train, options) as (frame, target):
            return _train_and_test(learner, frame, target, options)
    data = read_data(options.train, options, options.target, among=[options.test])
    data = learner.prepare(data)
    if options.test or options.percentage or not (options.no_cv and options.no_training_error):
        check_class_count(data.target)
    return _train_and_test(learner, data, None, options)


def _train_and_test(
    learner: Learner[Model], data: Source, target: str | None, options: argparse.Namespace
) -> Run:
    protocols = _protocols(options)
    progress.announce("Training")
    start = time.perf_counter()
    with first_of(1 + options.folds if "cross-validation" in protocols else 1):
        model = learner.fit(data, target)
    seconds = time.perf_counter() - start
    for notice in model.notices():
        warnings.warn(notice, DataNotice, 2)
    tests = []
    for protocol in protocols:
        if protocol == "training data":
            tests.append(_timed(protocol, data, lambda: evaluate(model, data)))
        elif protocol == "test data":
            tests.append(_test_on_file(model, options))
        else:
            tests.append(_test_on_splits(protocol, learner, data, options))
    return Run(model, data, seconds, tests)


def prints_predictions(options: argparse.Namespace) -> bool:
    """Tell whether predictions take the place of the report."""
    return bool(options.echo or options.output)


def _needs_training_rows(options: argparse.Namespace) -> bool:
    """Tell whether anything depends on the training rows one by one, or on their order."""
    if options.explain or type(options.learner).fit_lazily is Learner.fit_lazily:
        return True
    if find_release(options.weka_version).pivot or options.percentage is not None:
        return True
    return not options.test and (prints_predictions(options) or not options.no_cv)


def _protocols(options: argparse.Namespace) -> list[Protocol]:
    held_out: list[Protocol]
    if options.test:
        held_out = ["test data"]
    elif options.percentage is not None:
        held_out = ["test split"]
    else:
        held_out = [] if options.no_cv else ["cross-validation"]
    if prints_predictions(options):
        return held_out or ["training data"]
    if options.no_training_error:
        if options.no_cv and held_out:
            warnings.warn("as in Weka, -no-cv with -v skips even the split", DataNotice, 2)
        return [] if options.no_cv else held_out
    return ["training data", *held_out]


def load_classifier(path: str) -> Model:
    """Load a model file, and refuse one that holds a filter."""
    model = load_model(path)
    if not isinstance(model, Model):
        raise DataError(f"{path} holds a filter, not a classifier")
    return model


def _load(java_name: str, path: str) -> Model:
    model = load_classifier(path)
    if model.learner.java_name != java_name:
        found = model.learner.name
        raise DataError(f"{path} holds a {found} model; run 'pyweka-oner {found} -l {path}'")
    # Weka's files hold no priors, and a report should not depend on the model's format.
    return replace(model, priors=None)


def _test_on_file(model: Model, options: argparse.Namespace) -> Test:
    target = model.target
    if options.train:
        # These chose the training file's columns, which the test file's now follow by name.
        chosen = dict.fromkeys(("ignore", "nominal", "date", "target"))
        options = argparse.Namespace(**vars(options) | chosen)
    if can_stream(options.test, options) and not (prints_predictions(options) or options.explain):
        with streamed(options.test, options) as (frame, _):
            if target.name not in frame.columns:
                raise _lacks_class(options.test, target.name)
            return _timed("test data", frame, lambda: evaluate(model, frame))
    named = None if options.target == target.name else options.target
    data = read_data(options.test, options, named, model, [options.train])
    if target.name not in data.positions and prints_predictions(options):
        warnings.warn(f"{options.test} has no {target.name!r} to compare with", DataNotice, 2)
        unknown = np.full(len(data), MISSING if target.has_labels else np.nan)
        data = replace(
            data, attributes=[*data.attributes, target], columns=[*data.columns, unknown]
        )
    elif target.name not in data.positions:
        raise _lacks_class(options.test, target.name)
    elif named and data.target.name != target.name:
        raise DataError(f"-c names {data.target.name!r}, but the model predicts {target.name!r}")
    try:
        return _timed("test data", data, lambda: evaluate(model, data))
    except DataError as error:
        raise DataError(f"{options.test}: {error}") from None


def _lacks_class(path: str, name: str) -> DataError:
    return DataError(
        f"{path} lacks the class {name!r}, which a report needs; to predict without it, "
        "add -p 0 or use 'pyweka-oner predict'"
    )


def _test_on_splits(
    protocol: Protocol, learner: Learner[Model], data: Dataset, options: argparse.Namespace
) -> Test:
    kept: list[Model] = []

    def test() -> Evaluation:
        if protocol == "test split":
            in_order = options.preserve_order
            splits = percentage_splits(
                len(data), options.percentage, options.seed, preserve_order=in_order
            )
        else:
            splits = cross_validation_splits(data, options.folds, options.seed)
        models = progress.track(learner.fit_splits(data, splits), "Testing fold", len(splits))
        if options.split_models:
            kept.extend(models)
        return evaluate_splits(kept or models, data, splits)

    return _timed(protocol, data, test)._replace(models=kept)


def _timed(protocol: Protocol, data: Source, test: Callable[[], Evaluation]) -> Test:
    progress.announce(f"Testing: {protocol}")
    start = time.perf_counter()
    result = test()
    if protocol == "training data":
        result = replace(result, title="Error on training data")
    return Test(protocol, data, result, time.perf_counter() - start)
