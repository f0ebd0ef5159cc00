"""Check the OneR and ZeroR entries of an Experimenter's result file, figure by figure."""

import re
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np

from pyweka_oner.errors import DataError
from pyweka_oner.experiments.measures import MEASURES, TRAINING_ROWS, is_models_own
from pyweka_oner.experiments.resultfiles import Entry, read_results
from pyweka_oner.experiments.runs import Design
from pyweka_oner.harness.cases import shortened
from pyweka_oner.harness.printouts.comparing import unchecked
from pyweka_oner.harness.printouts.experiments import Experiments, SplitInOrder, Task, as_saved
from pyweka_oner.harness.printouts.learners import is_ours, release_note, releases_of
from pyweka_oner.harness.verdicts.comparison import Difference
from pyweka_oner.harness.verdicts.results import Result
from pyweka_oner.io.files import read_bytes
from pyweka_oner.protocols.scheme import from_weka

# Java's logarithm decides the last bits of these columns.
_LOGARITHMIC = ("SF_", "KB_")
_NOT_FIGURES = re.compile("(?i)Key_|Date_time|Elapsed_Time_|UserCPU_Time_|Serialized_|Summary")
_LAST_BITS = 1e-13


def check_result_file(path: Path, experiments: Experiments) -> list[Result]:
    """Return a verdict on each learner on each data set."""
    results, unknown = [], _unknown_columns(path)
    for entry in read_results(path):
        name = f"{path}: {shortened(entry.scheme.command)} on {entry.dataset}"
        if not is_ours(entry.scheme.java_name, entry.scheme.options):
            results.append(Result(name, skipped=True))
            continue
        try:
            results.append(_closest(entry, experiments, name))
        except DataError as error:
            results.append(Result(name, compared=1, differences=[unchecked("all", str(error))]))
        results[-1].differences += [unchecked(each, "Weka has no such column") for each in unknown]
    return results


def _unknown_columns(path: Path) -> list[str]:
    text = read_bytes(path).decode("utf-8-sig", "replace")
    names = re.findall(r"(?im)^@attribute\s+(\S+)", text) or text.splitlines()[0].split(",")
    known = {name.lower() for name in MEASURES}
    return [
        name
        for name in names
        if not (name.lower() in known or is_models_own(name) or _NOT_FIGURES.match(name))
    ]


def _closest(entry: Entry, experiments: Experiments, name: str) -> Result:
    failures = []
    for version, task in _tasks(entry, experiments):
        result = _compared(entry, task, experiments, name)
        if not result.differences:
            result.notes += [release_note(version), f"as {task.design}"]
            return result
        failures.append(result)
    return min(failures, key=lambda result: len(result.differences))


def _tasks(entry: Entry, experiments: Experiments) -> Iterator[tuple[str, Task]]:
    runs = tuple(dict.fromkeys(run for run, _ in entry.numbers))
    folds = max(fold for _, fold in entry.numbers)
    releases = releases_of(from_weka(entry.scheme.command)).items()
    datasets = experiments.data_named(entry.dataset)
    for (version, learner), data, is_older in product(releases, datasets, (False, True)):
        if folds > 1:
            designs = [Design(len(runs), folds)]
        else:
            # The file does not record the percentage, but the sizes come close to it.
            share = np.nan_to_num(100 * entry.scores[TRAINING_ROWS].mean() / len(data))
            shares = dict.fromkeys([experiments.plan.percentage, min(max(round(share), 1), 99)])
            designs = [Design(len(runs), split=each) for each in shares]
            designs += [SplitInOrder(len(runs), split=float(share))] if 1 <= share < 100 else []
        for design in designs:
            yield version, Task(learner, data, design, runs, is_older=is_older)


def _compared(entry: Entry, task: Task, experiments: Experiments, name: str) -> Result:
    result, scores = Result(name, compared=len(entry.numbers)), experiments.scores(task)
    numbers = list(product(task.runs, range(1, (task.design.folds or 1) + 1)))
    if numbers != list(entry.numbers):
        result.differences.append(unchecked("all", "a run lacks a fold, or has one twice"))
        return result
    scores = as_saved(scores) if entry.scores.rounding else scores
    for measure, column in entry.scores.columns.items():
        if np.isnan(column).all():
            continue
        result.checked["figures"] += len(column)
        ours = scores[measure]
        wrong = ~((column == ours) | (np.isnan(column) & np.isnan(ours)))
        if wrong.any() and measure.startswith(_LOGARITHMIC) and not entry.scores.rounding:
            result.not_checked("the last bits of SF_ and KB_ columns, which Java's logarithm sets")
            wrong &= ~np.isclose(column, ours, rtol=_LAST_BITS, atol=_LAST_BITS)
        for row in np.flatnonzero(wrong).tolist():
            place = "run {}, fold {}".format(*numbers[row])
            shown = str(column[row]), str(ours[row])
            result.differences.append(Difference(measure, "figures", place, *shown))
    return result
