"""Read the OneR and ZeroR objects of Weka 3.6 to 3.9."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from pyweka_oner.core.data import Header
from pyweka_oner.core.rule import Rule
from pyweka_oner.modelfiles.java_reading import array_of, typed
from pyweka_oner.modelfiles.weka_headers import Reader, trained
from pyweka_oner.modelfiles.weka_options import settings_of
from pyweka_oner.protocols.model import Model
from pyweka_oner.schemes.oner.model import OneRModel
from pyweka_oner.schemes.zeror import ZeroRModel


def read_oner(reader: Reader, oner: Any, header: Header | None) -> OneRModel:
    """Return the model in a OneR object that was trained on data with this header."""
    learner = settings_of(reader, oner)
    if getattr(oner, "m_ZeroR", None) is not None:
        zeror = read_zeror(reader, oner.m_ZeroR, header)
        return OneRModel(learner=learner, target=zeror.target, header=zeror.header, fallback=zeror)
    rule = trained(oner.m_rule)
    attribute, missing = reader.attribute(rule.m_attr), typed(rule.m_missingValueClass, int)
    if header and attribute.kind == "string":  # A header need not keep the strings.
        named = (attribute if a.name == attribute.name else a for a in header.attributes)
        header = replace(header, attributes=tuple(named))
    return OneRModel(
        learner=learner,
        target=reader.attribute(rule.m_class),
        header=_with_class(header, rule.m_class),
        rule=Rule(
            attribute,
            array_of(rule.m_classifications, np.int32),
            np.empty(0) if rule.m_breakpoints is None else array_of(rule.m_breakpoints, np.float64),
            None if missing == -1 else missing,
            typed(rule.m_correct, int),
        ),
        position=typed(rule.m_attr.m_Index, int),
        total=typed(rule.m_numInst, int),
    )


def read_zeror(reader: Reader, zeror: Any, header: Header | None) -> ZeroRModel:
    """Return the model in a ZeroR object that was trained on data with this header."""
    target, value = reader.attribute(trained(zeror.m_Class)), typed(zeror.m_ClassValue, float)
    return ZeroRModel(
        learner=settings_of(reader, zeror),
        target=target,
        header=_with_class(header, zeror.m_Class),
        value=int(value) if target.has_labels and value.is_integer() else value,
        distribution=None if zeror.m_Counts is None else array_of(zeror.m_Counts, np.float64),
    )


def _with_class(header: Header | None, target: Any) -> Header | None:
    """Complete a header that was saved without a class."""
    if header and header.target_index == -1:
        return replace(header, target_index=typed(target.m_Index, int))
    return header


#: The function that reads each Java class.
RULE_READERS: dict[str, Callable[[Reader, Any, Header | None], Model]] = {
    "weka.classifiers.rules.OneR": read_oner,
    "weka.classifiers.rules.ZeroR": read_zeror,
}
