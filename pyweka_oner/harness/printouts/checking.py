"""Check a saved Weka result against its data, and find the release that gives it."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

import numpy as np

from pyweka_oner.core.data import Dataset
from pyweka_oner.core.folds import percentage_splits
from pyweka_oner.errors import DataError
from pyweka_oner.evaluation.matrices import matrix_text
from pyweka_oner.evaluation.methods import evaluate, percentage_split
from pyweka_oner.evaluation.report import METRICS, ReportStyle, summary_text
from pyweka_oner.evaluation.result import Evaluation
from pyweka_oner.harness.cases import Plan, Run
from pyweka_oner.harness.known import Known
from pyweka_oner.harness.printouts.parsing import (
    Printout,
    Section,
    matrix_rows,
    parse_printouts,
    single_spaced,
    summary_figures,
)
from pyweka_oner.harness.subjects import ours
from pyweka_oner.harness.verdicts.comparison import Difference, compare_texts
from pyweka_oner.harness.verdicts.results import Result
from pyweka_oner.io.files import read_bytes
from pyweka_oner.io.reading import read
from pyweka_oner.java.numbers import fixed, rounded
from pyweka_oner.protocols.learner import Learner
from pyweka_oner.protocols.model import Model
from pyweka_oner.protocols.scheme import from_weka
from pyweka_oner.schemes.oner.releases import CURRENT_VERSION

#: One release for each way of learning numeric rules, and the others that share it.
RELEASES = {
    CURRENT_VERSION: "3.6.10 and later, 3.7.10 and later",
    "3.6.9": "3.6.9, 3.7.8 and 3.7.9",
    "3.6.8": "3.6.6 to 3.6.8, 3.7.5 to 3.7.7",
    "3.6.0": "up to 3.6.5, 3.7.0 to 3.7.4",
}
_HEADINGS = ("TP Rate", "FP Rate", "Precision", "Recall", "F-Measure", "MCC")
_AREAS = ("ROC Area", "PRC Area")


def check_printout(path: Path, data_paths: list[Path], plan: Plan) -> list[Result]:
    """Check each result in the file. ``plan`` supplies what the text does not say."""
    if len(data_paths) not in (1, 2):
        raise DataError("a printout needs its training file, and then any test file")
    try:
        printouts = parse_printouts(read_bytes(path).decode("utf-8-sig"))
    except UnicodeError:
        raise DataError(f"{path} is not UTF-8 text; save it as that") from None
    except DataError as error:
        raise DataError(f"{path}: {error}") from None
    results = []
    for number, printout in enumerate(printouts, 1):
        data = _as_printed(read(data_paths[0], **plan.reading), printout, plan)
        test = read(data_paths[1], like=data, **plan.reading) if data_paths[1:] else None
        name = f"{path}, result {number}" if printouts[1:] else str(path)
        results.append(_try_releases(_Reproduction(printout, data, test, plan), name))
    return results


def _as_printed(data: Dataset, printout: Printout, plan: Plan) -> Dataset:
    """Take the class from the confusion matrix, and the attributes from the Explorer's list."""
    matrices = [section.matrix for section in printout.sections if section.matrix]
    if matrices and "target" not in plan.reading:
        labels = [row.partition(" =")[2].strip() for row in matrices[0]]
        for index, attribute in enumerate(data.attributes):
            if [single_spaced(label) for label in attribute.labels] == labels:
                data = data.with_target(index)
    names = {single_spaced(name): name for name in data.positions}
    if printout.attributes and set(printout.attributes) <= set(names):
        return data.select(names[name] for name in printout.attributes)
    return data


def _try_releases(reproduction: "_Reproduction", name: str) -> Result:
    """Try each release, with every choice for what the text leaves unsaid."""
    attempts: list[Result] = []
    for version, releases in RELEASES.items():
        for choice, flags in _choices(reproduction):
            result = replace(choice, version=version).check(name)
            if not result.differences:
                result.notes.insert(0, f"reproduced by --weka-version {version}: Weka {releases}")
                result.notes += [f"as {flags}"] if attempts and flags else []
                return result
            attempts.append(result)
    attempts[0].notes.insert(
        0,
        "no older release reproduces it either; the text does not hold the seed or class, "
        "nor a command line's folds: give them with --seeds, -c and --folds",
    )
    return attempts[0]


def _choices(first: "_Reproduction") -> Iterator[tuple["_Reproduction", str]]:
    """Yield each choice, and the flags in which it differs from the first."""
    printout, plan = first.printout, first.plan
    tests = {section.test for section in printout.sections}
    learners = [name for name in plan.learners if name == "ZeroR" or first.data.target.has_labels]
    for learner, seed, folds, in_order in product(
        [printout.learner] if printout.learner else learners or plan.learners,
        plan.seeds if tests & {"folds", "split"} else plan.seeds[:1],
        plan.folds if "folds" in tests and not printout.folds else plan.folds[:1],
        (False, True) if "split" in tests else (False,),
    ):
        flags = [] if printout.learner else [learner]
        flags += [f"-s {seed}"] * (seed != plan.seeds[0]) + [f"-x {folds}"] * (
            folds != plan.folds[0]
        )
        flags += ["-preserve-order"] * in_order
        chosen = replace(plan, learners=[learner], seeds=[seed], folds=[folds])
        yield replace(first, plan=chosen, preserve_order=in_order), " ".join(flags)


@dataclass(frozen=True)
class _Reproduction:
    printout: Printout
    data: Dataset
    test: Dataset | None
    plan: Plan
    version: str = CURRENT_VERSION
    preserve_order: bool = False

    def check(self, name: str) -> Result:
        result = Result(name, compared=1)
        if self.printout.model:
            self._check_model(self.printout.model, result)
        else:
            result.note("not checked: the model, which was not found in the text")
        for section in self.printout.sections:
            evaluation = self._evaluate(section)
            result.checked["figures"] += 1
            result.differences += list(_section_differences(section, evaluation, result))[:1]
        return result

    @property
    def _run(self) -> Run:
        name, size = self.printout.learner or self.plan.learners[0], self.printout.bucket_size
        sizes = self.plan.bucket_sizes if size is None else [size]
        return next(replace(self.plan, learners=[name], bucket_sizes=sizes).runs())

    @property
    def _learner(self) -> Learner[Model]:
        return from_weka(self._run.command).for_release(self.version)

    def _check_model(self, printed: str, result: Result) -> None:
        # Before 3.7 the command line printed the model of the training split.
        on_split = any(section.test == "training split" for section in self.printout.sections)
        model = self._learner.fit(self._training_split() if on_split else self.data)
        text = single_spaced(str(getattr(model, "fallback", None) or model))
        if printed != text and _by_value(printed) == _by_value(text):
            result.known.add(Known.DIGITS)
        elif found := compare_texts("model", "rule", "text", printed, text):
            result.differences.append(found)
        result.checked["rule"] += 1

    def _evaluate(self, section: Section) -> Evaluation:
        if section.test == "test set":
            if self.test is None:
                raise DataError(
                    "the printout has a test set: give its file after the training file"
                )
            return evaluate(self._learner.fit(self.data), self.test)
        if section.test == "training split":
            return ours.evaluation(self._learner, self._training_split(), self._run)
        seed, in_order = self.plan.seeds[0], self.preserve_order
        if section.test == "split":
            size = self._percentage()
            return percentage_split(self._learner, self.data, size, seed, preserve_order=in_order)
        folds = self.printout.folds or self.plan.folds[0]
        run = replace(self._run, test=section.test, size=folds, seed=seed)
        return ours.evaluation(self._learner, self.data, run)

    def _percentage(self) -> float:
        """The command line does not print it, but the number of test rows implies one."""
        tests = [section.figures for section in self.printout.sections if section.test == "split"]
        if self.printout.percentage or not tests or self.data.weights is not None:
            return self.printout.percentage or self.plan.percentage
        counts = ("Total Number of Instances", "Ignored Class Unknown Instances")
        tested = sum(int(count) for name in counts if (count := tests[0].get(name, "")).isdecimal())
        size = len(self.data)
        return 100 * (size - tested) / size if 0 < tested < size else self.plan.percentage

    def _training_split(self) -> Dataset:
        data, seed = self._learner.prepare(self.data), self.plan.seeds[0]
        splits = percentage_splits(
            len(data), self._percentage(), seed, preserve_order=self.preserve_order
        )
        return data.take(next(splits.training_rows()))


def _by_value(model: str) -> str:
    """Respell each cut or mean in scientific notation, whose digits depend on Java's release."""
    number = r"(?m)(?:(?<=^< )|(?<=^>= )|(?<=class value: ))-?\d\.\d+E-?\d+"
    return re.sub(number, lambda match: repr(float(match[0])), model)


def _section_differences(
    section: Section, evaluation: Evaluation, result: Result
) -> Iterator[Difference]:
    summary = summary_text(evaluation, ReportStyle(metrics=METRICS))
    figures = summary_figures(single_spaced(summary))
    if not figures.keys() & section.figures.keys():
        yield Difference(section.title, "figures", "summary", "no figure found", "present")
    for name, printed in section.figures.items():
        if name not in figures:
            result.note(f"not checked: {name}")
        elif printed != figures[name]:
            yield Difference(section.title, "figures", name, printed, figures[name])
    if not (section.matrix or section.class_table):
        return
    if not evaluation.target.has_labels:
        yield Difference(section.title, "figures", "class", "nominal", evaluation.target.kind)
        return
    text = matrix_text(evaluation.confusion_matrix, evaluation.target.labels)
    matrices = "\n".join(section.matrix), "\n".join(matrix_rows(single_spaced(text)))
    if section.matrix and (found := compare_texts(section.title, "figures", "matrix", *matrices)):
        yield found
    yield from _table_differences(section, evaluation, result)


def _table_differences(
    section: Section, evaluation: Evaluation, result: Result
) -> Iterator[Difference]:
    names = [*(f"class {label!r}" for label in evaluation.per_class), "weighted average"]
    rows = [*evaluation.per_class.values(), evaluation.weighted_average]
    # Older releases take an undefined figure for zero, also in the average.
    zeroed = list(np.nan_to_num(rows[:-1]))
    zeroed.append(evaluation.confusion_matrix.sum(axis=1) @ zeroed / (evaluation.total or 1))
    for name, cells, row, older in zip(names, section.class_table, rows, zeroed, strict=False):
        for heading, value, zero in zip((*_HEADINGS, *_AREAS), row, older, strict=True):
            printed = cells.get(heading)
            if printed is None or _is_printed_as(value, printed) or _is_printed_as(zero, printed):
                continue
            if heading in _AREAS and evaluation.unlabelled:
                result.known.add(Known.UNLABELLED_IN_CURVES)
            else:
                place = f"{heading}, {name}"
                yield Difference(section.title, "figures", place, printed, fixed(value, 3))


def _is_printed_as(value: float, printed: str) -> bool:
    if math.isnan(value):
        return printed in ("?", "NaN")
    return printed in (fixed(value, 3), rounded(value, 3))
