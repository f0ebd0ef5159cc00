"""Tell whether two refusals have the same cause, from their words."""

import re

from pyweka_oner.core.data import Dataset

# What Weka says, and what we say of the same cause. "{0}" stands for Weka's own words.
_CAUSES = {
    r"Cannot handle [\w -]+": "{0}",
    r"Not enough training instances": "{0}|more folds than instances",
    r"Can't normalize array": "Not enough training|weight",
    r"Class attribute not set": "needs a class",
    r"Index is too large|Invalid range list": "out of range",
    r"No attributes!": "no attributes",
    r"Can only handle numeric or nominal": "cannot examine",
    r"duplicate bin range": "two bins",
    r"A NaN value was generated": "infinity",
    r"Illegal options": "cannot take|given twice",
    r"Cannot duplicate class": "repeat the class",
    r"Class index is negative|has modified the class": "modified the class|no attributes",
    r"Some (instance|attribute) weights are not equal to 1": "{0}",
    r"more folds than instances": "folds",
    r"Only missing values in the training data|No attributes found": "no attribute|missing",
    r"names are not unique": "are named",
    r"duplicate labels": "twice",
    r"nominal value not declared": "declared labels",
    r"number expected": "not a number",
    r"unparseable date": "not a date",
    r"premature end of line": "has no value|@attribute|labels",
    r"} expected at end of enumeration": "labels",
    r"keyword (@\w+) expected|end of line expected|no valid attribute type": "@|attribute",
    r"wrong number of values": "cells",
}
_FAULT_OF_OPTIONS = re.compile("too few for|cannot take|given twice|out of range|needs a class")


def same_cause(weka: str, ours: str) -> bool | None:
    """Compare two messages. None means that Weka's names no cause known here."""
    if weka == ours:
        return True
    for theirs, mine in _CAUSES.items():
        if said := re.search(theirs, weka):
            return bool(re.search(mine.format(re.escape(said[0])), ours) or said[0] in ours)
    return None


def is_another_fault(ours: str, data: Dataset) -> bool | None:
    """Tell whether our message names a fault that the data has: of two, either may be met first.

    None means that it names a known fault that lies in the options, which is not looked into.
    """
    if _FAULT_OF_OPTIONS.search(ours):
        return None
    target = data.target
    faults = {
        f"Cannot handle {target.kind} class": target.kind != "nominal",
        "Cannot handle unary class": len(target.labels) == 1,
        "Cannot handle string attributes": any(each.kind == "string" for each in data.attributes),
        "instance weights are not equal to 1": data.weights is not None,
        "attribute weights are not equal to 1": any(each.weight != 1 for each in data.attributes),
        "Not enough training instances": target.is_missing(data.target_values).all(),
    }
    return any(words in ours for words, present in faults.items() if present)
