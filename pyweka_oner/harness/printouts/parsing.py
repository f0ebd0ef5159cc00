"""Take apart a saved Weka result: command line or Explorer, in any release's layout."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from pyweka_oner.errors import DataError

Test = Literal["training", "folds", "split", "training split", "test set"]

_TESTS: dict[str, Test] = {
    "Error on training data": "training",
    "Evaluation on training set": "training",
    "Stratified cross-validation": "folds",
    "Cross-validation": "folds",
    "Error on test split": "split",
    "Evaluation on test split": "split",
    "Error on training split": "training split",
    "Error on test data": "test set",
    "Evaluation on test set": "test set",
}
_TITLE = re.compile(rf"=== ({'|'.join(_TESTS)}) ===")
_RULE = re.compile(r"^.+:\n(?:.*-> .*\n)+\(\d+/\d+ instances correct\)|^ZeroR predicts .*", re.M)
_FALLBACK = r"^OneR\n====\n.*\n"
# The parts of a result, in order; and the model of a fold, which may stand among them.
_STAGES = ("run", "options", "heading", "fallback", "model", "title")
_PART = re.compile(
    rf"(?P<fold>^=== Classifier model (?:\(training |for ).*\n(?:{_FALLBACK})?(?:{_RULE.pattern}))"
    r"|(?P<run>^=== Run information ===)|(?P<options>^Options: -)"
    r"|(?P<heading>^=== Classifier model \(full)"
    rf"|(?P<fallback>{_FALLBACK})|(?P<model>{_RULE.pattern})|(?P<title>{_TITLE.pattern})",
    re.MULTILINE,
)
_NUMBER = r"(?:-?\d+(?:[.,]\d+)?|NaN|-?Infinity|\?)"
_FIGURE = re.compile(rf"(?m)^([A-Z].*?[a-z)]|Class complexity \| order 0) +({_NUMBER}(?: .*)?)$")
_HEADING = re.compile(r"[A-Z]+ (?:Rate|Area)|\S+")


@dataclass(frozen=True)
class Section:
    """One evaluation. Numbers stay text, with a decimal point.

    ``class_table`` has the cells of each class and then of any weighted average, by heading.
    """

    title: str
    test: Test
    figures: dict[str, str]
    class_table: list[dict[str, str]]
    matrix: list[str]


@dataclass(frozen=True)
class Printout:
    """What a result says. Whatever it leaves unsaid is None, or empty."""

    learner: str | None
    bucket_size: int | None
    folds: int | None
    percentage: float | None
    attributes: list[str]
    model: str | None
    sections: list[Section]


def parse_printouts(text: str) -> list[Printout]:
    """Parse each result in a file, where one may follow another."""
    text = single_spaced(text)
    printouts = [_parse(text[start:end]) for start, end in pairwise([*_starts(text), len(text)])]
    if not all(printout.model or printout.sections for printout in printouts):
        raise DataError("found neither a model nor an evaluation of OneR or ZeroR")
    return printouts


def single_spaced(text: str) -> str:
    """Drop the blank lines and alignment, which copying and pasting disturb."""
    return "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())


def _starts(text: str) -> list[int]:
    """Find where results begin: at a part that cannot follow those before it."""
    starts, stage = [0], -1
    titles: set[str] = set()
    for part in _PART.finditer(text):
        if part.lastgroup == "fold":
            continue
        previous, stage = stage, _STAGES.index(str(part.lastgroup))
        if (part[0] in titles) if part.lastgroup == "title" else stage <= previous:
            starts.append(part.start())
            titles.clear()
        titles.add(part[0])
    return starts


def _parse(text: str) -> Printout:
    head, *rest = _TITLE.split(text)
    model = _RULE.search(re.split(r"=== Classifier model (?:\(training |for )", head)[0])
    learner = _find(r"^Scheme: ?(?:\S*\.)?(\w+)", head)
    if learner not in (None, "OneR", "ZeroR"):
        raise DataError(f"this is a result of {learner}, not of OneR or ZeroR")
    if not learner and model:
        is_zeror = model[0].startswith("ZeroR predicts") and "ZeroR model is used" not in head
        learner = "ZeroR" if is_zeror else "OneR"
    size = _find(r"^(?:Scheme|Options):.*-B (-?\d+)", head)
    folds = _find(r"^Test mode: ?(\d+)-fold", head)
    percentage = _find(r"^Test mode: ?split (\d+(?:[.,]\d+)?) ?%", head)
    attributes = _find(r"^Attributes: ?\d+\n((?:.*\n)*?)Test mode:", head) or ""
    return Printout(
        learner=learner,
        bucket_size=int(size) if size else None,
        folds=int(folds) if folds else None,
        percentage=float(_with_points(percentage)) if percentage else None,
        attributes=attributes.splitlines(),
        model=model[0] if model else None,
        sections=[_section(*part) for part in zip(rest[::2], rest[1::2], strict=True)],
    )


def _section(title: str, text: str) -> Section:
    text, _, matrix = text.partition("=== Confusion Matrix ===")
    summary, _, table = text.partition("=== Detailed Accuracy By Class ===")
    header, *lines = table.strip().split("\n")
    headings = _HEADING.findall(header)[:-1]
    cells = rf"(?:Weighted Avg\. )?((?:{_NUMBER}(?: |$)){{{len(headings)}}})"
    rows = [_with_points(row[1]).split() for line in lines if (row := re.match(cells, line))]
    return Section(
        title=title,
        test=_TESTS[title],
        figures=summary_figures(summary),
        class_table=[dict(zip(headings, row, strict=True)) for row in rows],
        matrix=matrix_rows(matrix),
    )


def summary_figures(text: str) -> dict[str, str]:
    """Return what follows each figure's name in a single-spaced summary."""
    return {name: _with_points(value) for name, value in _FIGURE.findall(text)}


def matrix_rows(text: str) -> list[str]:
    """Return the rows of a single-spaced confusion matrix."""
    rows = re.findall(r"(?m)^([-\d., ]+)(\| [a-z]+ =.*)$", text)
    return [_with_points(counts) + label for counts, label in rows]


def _find(pattern: str, text: str) -> str | None:
    match = re.search(pattern, text, re.MULTILINE)
    return match[1] if match else None


def _with_points(text: str) -> str:
    return text.replace(",", ".")
