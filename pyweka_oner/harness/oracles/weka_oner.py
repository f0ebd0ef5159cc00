"""Look inside Weka's OneR, and steer it round its two accidents."""

import sys
from typing import Any

import numpy as np

from pyweka_oner.arrays import Floats
from pyweka_oner.bridge.jvm import Weka
from pyweka_oner.harness.answers import Answer
from pyweka_oner.harness.known import Known
from pyweka_oner.harness.oracles import weka_data
from pyweka_oner.schemes.oner.choice import NO_RULE
from pyweka_oner.schemes.oner.releases import find_release

JAVA_NAME = "weka.classifiers.rules.OneR"
ALL_MISSING_MESSAGE = "Only missing values in the training data!"


def train(weka: Weka, oner: Any, data: Any, answer: Answer, place: str) -> list[int]:
    """Train OneR, add its scores and cuts to the answer, and return the columns left out."""
    ranked = _with_spoilt_columns_as_ranks(weka, data)
    dropped = _build(weka, oner, ranked)
    if dropped:
        answer.known.append(Known.ALL_MISSING_COLUMN)
    rule = _field(oner, "m_rule").get(oner)
    if rule is None:
        return dropped
    name = _field(rule, "m_attr").get(rule).name()
    if ranked is not data:
        answer.known.append(Known.INFINITY_BESIDE_MISSING)
        _restore_cuts(weka, oner, rule, data, data.attribute(name))
    labelled = weka_data.labelled(weka, ranked)
    columns = range(data.numAttributes())
    answer.add("scores", place, [_score(weka, oner, labelled, index) for index in columns])
    answer.add("scores", f"{place}, chosen attribute", str(name))
    answer.add("cuts", place, np.array(_field(rule, "m_breakpoints").get(rule) or [], np.float64))
    return dropped


def all_missing_columns(data: Any) -> list[int]:
    """Find the numeric columns that have no value in any labelled row."""
    return [index for index, values in _numeric_columns(data) if np.isnan(values).all()]


def columns_with_infinity_beside_missing(weka: Weka, data: Any) -> list[int]:
    """Find the columns where Weka, sorting a missing value as the largest double, goes wrong."""
    if find_release(weka.version).pivot == "middle":
        return []
    return [
        index
        for index, values in _numeric_columns(data)
        if np.isnan(values).any() and (values >= sys.float_info.max).any()
    ]


def _build(weka: Weka, oner: Any, data: Any) -> list[int]:
    """Train, without the all-missing columns if they make Weka abort."""
    try:
        oner.buildClassifier(data)
    except weka.java("java.lang.Exception") as error:
        if str(error.getMessage()) != ALL_MISSING_MESSAGE:
            raise
        dropped = all_missing_columns(data)
        if len(dropped) == data.numAttributes() - 1:
            raise
        oner.buildClassifier(weka_data.without(weka, data, dropped))
        return dropped
    return []


def _with_spoilt_columns_as_ranks(weka: Weka, data: Any) -> Any:
    """Ranks give the same intervals and scores as the values, and Weka sorts them rightly."""
    spoilt = columns_with_infinity_beside_missing(weka, data)
    ranked = weka.java("weka.core.Instances")(data) if spoilt else data
    for index in spoilt:
        values = weka_data.column(data, index)
        ranks = np.unique(values, return_inverse=True)[1]
        for row in np.flatnonzero(~np.isnan(values)).tolist():
            ranked.instance(row).setValue(index, float(ranks[row]))
    return ranked


def _restore_cuts(weka: Weka, oner: Any, rule: Any, data: Any, attribute: Any) -> None:
    """Give a rule on ranks the cuts that Weka finds among the rows that have a value."""
    if attribute.index() in columns_with_infinity_beside_missing(weka, data):
        known = weka_data.labelled(weka, data)
        known.deleteWithMissing(attribute)
        cuts = _field(rule, "m_breakpoints")
        cuts.set(rule, cuts.get(oner.newRule(attribute, known)))


def _score(weka: Weka, oner: Any, data: Any, index: int) -> int:
    """Return the rows that an attribute's rule gets right."""
    if index == data.classIndex():
        return NO_RULE
    try:
        rule = oner.newRule(data.attribute(index), data)
    except weka.java("java.lang.Exception"):  # It has no values.
        return NO_RULE
    return int(_field(rule, "m_correct").get(rule))


def _numeric_columns(data: Any) -> list[tuple[int, Floats]]:
    """Return the numeric attributes' values in the labelled rows."""
    labelled = ~np.isnan(weka_data.column(data, data.classIndex()))
    return [
        (index, weka_data.column(data, index)[labelled])
        for index in range(data.numAttributes())
        if index != data.classIndex() and data.attribute(index).isNumeric()
    ]


def _field(owner: Any, name: str) -> Any:
    field = owner.getClass().getDeclaredField(name)
    field.setAccessible(True)
    return field
