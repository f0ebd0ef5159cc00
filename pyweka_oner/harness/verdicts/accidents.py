"""Recognise the known differences that Weka cannot be steered round.

Each is known by the run's command, by the data, and by what one side says in refusing. Whatever
it keeps from being compared is owned up to, so that the file is only partly checked.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pyweka_oner.core.data import Dataset
from pyweka_oner.harness.answers import Answer
from pyweka_oner.harness.known import Known
from pyweka_oner.harness.subjects.subject import Trial
from pyweka_oner.harness.verdicts.results import Result


def _always(data: Dataset) -> bool:
    return True


def _has(kind: str) -> Callable[[Dataset], bool]:
    return lambda data: any(attribute.kind == kind for attribute in data.attributes)


def _has_unlabelled_rows(data: Dataset) -> bool:
    return not data.is_labelled.all()


def _has_date_class(data: Dataset) -> bool:
    return data.target.kind == "date"


def _has_weights(data: Dataset) -> bool:
    return data.weights is not None


def _exceeds(limit: float) -> Callable[[Dataset], bool]:
    return lambda data: any((np.abs(data.values(name)) > limit).any() for name in data.positions)


_has_long_digits = _exceeds(2**53)


def _seeds_resampling_by_long_digits(data: Dataset) -> bool:
    return _has_weights(data) and _has_long_digits(data)


def _has_weighted_strings(data: Dataset) -> bool:
    return any(each.kind == "string" and each.weight != 1 for each in data.attributes)


class _Sign(NamedTuple):
    """A known difference, a pattern in the run's name, one in a message, and a test of the data."""

    known: Known
    run: str
    message: str = ""
    data: Callable[[Dataset], bool] = _always

    def shows(self, trial: Trial, message: str | None = "") -> bool:
        named = re.search(self.run, str(trial.run))
        said = message is not None and re.search(self.message, message)
        return bool(named and said and self.data(trial.data))


_DELETED_LABELS = r"RemoveWithValues [^\"]*-H -F"
_RESAMPLERS = "FilteredClassifier|CostSensitiveClassifier.* -M"
_WEKA_FAILS = [
    _Sign(Known.ALL_MISSING_COLUMN, r".OneR", "Only missing values in the training data"),
    _Sign(Known.ENDLESS_TUNING, "CVParameterSelection", "would never end"),
    _Sign(Known.EQUAL_WEIGHTS, _RESAMPLERS, "weights are not", _has_weights),
    _Sign(Known.SELECTION_ABORTS, "InfoGain", "missing class values", _has_unlabelled_rows),
    _Sign(Known.SELECTION_ABORTS, "InfoGain|Cfs", "duplicate bin range"),
    _Sign(Known.SELECTION_ABORTS, r"Ranker -P \S*,", r"out of bounds|-1$"),
    _Sign(Known.FILTER_ABORTS, r"unsupervised\S*Discretize -D", "Class attribute not set"),
    _Sign(Known.FILTER_ABORTS, "StringToNominal", "No value given for -V"),
    _Sign(Known.FILTER_ABORTS, "RemoveDuplicates", "unary class"),
    _Sign(
        Known.FILTER_ABORTS,
        "RemoveUseless|Remove -V",
        "(?i)string indices|out of bounds",
        _has("string"),
    ),
    _Sign(Known.FILTER_ABORTS, _DELETED_LABELS, "out of bounds"),
]
_WE_REFUSE = [
    _Sign(Known.SCALED_DATES, "Normalize|Standardize", "modified the class", _has_date_class),
    _Sign(Known.INFINITE_VARIANCE, "Cfs", "variance is not finite", _exceeds(1e150)),
]
# Where both answer: a pattern of the places that cannot be compared.
_SPOILT_PLACES = [
    (_Sign(Known.FILTER_ABORTS, rf"^(?!\w+ -F).*{_DELETED_LABELS}.*batches"), "later batch"),
    (_Sign(Known.FILTER_ABORTS, rf"^\w+ -F.*{_DELETED_LABELS}"), ""),
    (_Sign(Known.STRING_WEIGHT, "with ", data=_has_weighted_strings), "attributes|command line"),
    (
        _Sign(Known.SCALED_DATES, r"^\S*(Normalize|Standardize)", data=_has("date")),
        "attributes|command",
    ),
    (_Sign(Known.SCALED_DATES, r" \S*(Normalize|Standardize)", data=_has("date")), ""),
    # These wrappers seed their draws with the text of a row.
    (_Sign(Known.DIGITS, r"FilteredClassifier.* -S .* -S ", data=_has_long_digits), ""),
    (_Sign(Known.DIGITS, _RESAMPLERS, data=_seeds_resampling_by_long_digits), ""),
    (_Sign(Known.FILTER_OUTPUT, "MultiFilter -output-debug-info"), "command line"),
]


def known_refusal(trial: Trial, weka: Answer, ours: Answer) -> Known | None:
    """Name the known difference for which one side refuses."""
    signs = [sign for sign in _WEKA_FAILS if sign.shows(trial, weka.refusal)]
    signs += [sign for sign in _WE_REFUSE if sign.shows(trial, ours.refusal)]
    if ours.refusal is not None and weka.facts.get("filtered", {}).get("attributes") == "":
        return Known.FILTER_OUTPUT
    return signs[0].known if signs else None


def comparable(trial: Trial, ours: Answer, result: Result) -> tuple[Answer, Answer]:
    """Return Weka's answer and ours, without what a known difference spoils."""
    weka = trial.weka
    for sign, places in _SPOILT_PLACES:
        if sign.shows(trial):
            weka, ours = without(weka, places), without(ours, places)
            result.known.add(sign.known)
            result.not_checked(f"{trial.run}: {places.replace('|', ', ') or 'all'} ({sign.known})")
    if "AdaBoostM1" in trial.run.command:
        return _within_rounding(weka, ours, result)
    return weka, ours


def _within_rounding(weka: Answer, ours: Answer, result: Result) -> tuple[Answer, Answer]:
    """Let probabilities differ by 1e-14 and, only if they do, the figures made of them by 1e-12."""
    if not _adopt(weka, ours := without(ours, None), "predictions", 1e-14, 0):
        return weka, ours
    result.known.add(Known.BOOSTING_DIGITS)
    _adopt(weka, ours, "figures", 1e-12, 1e-12)
    theirs, mine = weka.facts.get("figures", {}), ours.facts.get("figures", {})
    areas = [place for place in theirs.keys() & mine.keys() if place.endswith("area")]
    if all(np.array_equal(theirs[place], mine[place], equal_nan=True) for place in areas):
        return weka, ours
    result.not_checked("the areas under curves and the report, where last bits decide a tie")
    places = "area$|^evaluation$|^command line$"
    return without(weka, places), without(ours, places)


def _adopt(weka: Answer, ours: Answer, check: str, relative: float, absolute: float) -> bool:
    """Replace our numbers by Weka's where they are this close; tell whether any changed."""
    changed = False
    for place, expected in weka.facts.get(check, {}).items():
        actual = ours.facts.get(check, {}).get(place)
        if actual is None or isinstance(expected, str) or np.shape(actual) != np.shape(expected):
            continue
        if np.allclose(actual, expected, relative, absolute, equal_nan=True):
            changed |= not np.array_equal(actual, expected, equal_nan=True)
            ours.add(check, place, expected)
    return changed


def without(answer: Answer, places: str | None) -> Answer:
    """Copy an answer, leaving out the places in which a pattern is found."""
    kept = replace(answer, facts={})
    for check, facts in answer.facts.items():
        for place, value in facts.items():
            if places is None or not re.search(places, place):
                kept.add(check, place, value)
    return kept
