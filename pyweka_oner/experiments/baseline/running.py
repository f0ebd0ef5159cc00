"""Read, tidy and cross-validate a table."""

import os
from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np

from pyweka_oner import progress
from pyweka_oner.arrays import Floats
from pyweka_oner.core.data import Dataset, listed
from pyweka_oner.errors import DataError
from pyweka_oner.evaluation.methods import cross_validate
from pyweka_oner.evaluation.result import Evaluation
from pyweka_oner.experiments.baseline.command import command_line
from pyweka_oner.experiments.baseline.result import Baseline
from pyweka_oner.experiments.baseline.tidying import Tidying
from pyweka_oner.experiments.significance import corrected_p_value
from pyweka_oner.fastpaths import first_of
from pyweka_oner.io.options import Columns, as_tuple
from pyweka_oner.io.reading import read
from pyweka_oner.io.sources import Source, training_data
from pyweka_oner.protocols.capabilities import check_labelled_rows
from pyweka_oner.schemes.oner.explanation import rule_errors
from pyweka_oner.schemes.oner.learner import OneR
from pyweka_oner.schemes.selection.oner_accuracy import OneRAttributeEval
from pyweka_oner.schemes.zeror import ZeroR

_FOLDS = 10


def baseline(
    data: Source, target: str | int | None = None, *, keep: Columns = (), **options: Any
) -> Baseline:
    """Find what a real model must beat: ZeroR and OneR, cross-validated on tidied data.

    Identifiers are left out, dates are read as dates, and a class of at most 20 whole numbers
    is taken as labels. The result says what was done.

    Parameters
    ----------
    data, target
        A data set, file or frame, and its class: by default the last column.
    keep
        The names of columns to leave as they are.
    **options
        For a file, the options of `read`.

    Returns
    -------
    Baseline

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> found = pw.baseline("iris")
    >>> round(found.zero_r.accuracy, 2), found.one_r.accuracy, found.command
    (0.33, 0.92, 'pyweka-oner OneR -t iris')
    """
    is_file = isinstance(data, str | os.PathLike)
    if options and not is_file:
        raise DataError(f"only a file takes {listed(options)}; convert a frame with from_frame")
    rows = read(data, target=target, **options) if is_file else training_data(data, target)
    check_labelled_rows(int(rows.is_labelled.sum()), "baseline")
    tidying = Tidying(rows, {"target": target, **options}, _kept(rows, keep, options))
    tidying.settle_class()
    if tidying.data.target.has_labels:
        tidying.read_dates()
        tidying.leave_out_identifiers()

    rows, folds = tidying.data, min(_FOLDS, len(rows))
    progress.announce("Cross-validating")
    found = Baseline(
        data=rows,
        notes=tuple(tidying.notes),
        model=ZeroR().fit(rows),
        folds=folds,
        zero_r=cross_validate(ZeroR(), rows, folds),
        merits={},
        command=None,
    )
    if rows.target.has_labels and len(rows.attributes) > 1:
        found = _with_rule(found)
    if not is_file:
        return found
    flags = ["-x", str(folds)] if folds < _FOLDS else []
    command = command_line(found.model.learner.name, data, tidying.options, *flags)
    return replace(found, command=command)


def _kept(data: Dataset, keep: Columns, options: dict[str, Any]) -> Collection[str]:
    """Return the columns to leave alone: those named, and those that were given a kind."""
    kept = {data.attributes[data.index(column)].name for column in as_tuple(keep)}
    chosen = {*as_tuple(options.get("nominal")), *as_tuple(options.get("numeric"))}
    if chosen and data.reading.deduced:  # Which finds those that were given by position.
        chosen |= data.positions.keys() - data.reading.deduced
    return kept | chosen


def _with_rule(found: Baseline) -> Baseline:
    data, folds = OneR().prepare(found.data), found.folds
    with first_of(1 + 2 * folds):
        model = OneR().fit(data)
    one_r = cross_validate(OneR(), data, folds)
    columns = [at for at in range(len(data.attributes)) if at != data.target_index]
    merits = OneRAttributeEval(folds=folds).merits(data, columns)
    best_first = [at for at in np.argsort(-merits, kind="stable") if not np.isnan(merits[at])]
    differences = _fold_accuracies(one_r) - _fold_accuracies(found.zero_r)
    return replace(
        found,
        model=model,
        one_r=one_r,
        p_value=corrected_p_value(differences, 1 / (folds - 1)),
        merits={data.attributes[columns[at]].name: float(merits[at]) for at in best_first},
        rule=rule_errors(model.rule, data) if model.rule else None,
    )


def _fold_accuracies(result: Evaluation) -> Floats:
    rows = result.predictions.labelled
    sizes, correct = np.bincount(rows.folds), np.bincount(rows.folds, rows.actual == rows.predicted)
    return correct[sizes > 0] / sizes[sizes > 0]
