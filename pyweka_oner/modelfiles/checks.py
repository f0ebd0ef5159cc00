"""What a model file must satisfy, whatever its format."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from pyweka_oner.core.attribute import Attribute, first_repeated
from pyweka_oner.errors import DataError
from pyweka_oner.protocols.model import Model
from pyweka_oner.schemes.oner.model import OneRModel
from pyweka_oner.schemes.zeror import ZeroRModel

#: The most that a model file may hold, once unpacked: several million labels or cuts.
MAX_BYTES = 128 << 20


def check_size(size: int) -> None:
    """Refuse a model beyond the limit."""
    if size > MAX_BYTES:
        raise DataError(f"it holds more than the limit of {MAX_BYTES >> 20} MiB for a model")


def unpacked(content: bytes) -> bytes:
    """Undo gzip, if it was used. Weka does not always use it when a name ends in ``.gz``."""
    if not content.startswith(b"\x1f\x8b"):
        return content
    with reporting_damage():
        unpacker = zlib.decompressobj(wbits=31)
        content = unpacker.decompress(content, MAX_BYTES + 1)
    check_size(len(content))
    require(unpacker.eof, "it is cut short")
    return content


def require(condition: object, problem: str) -> None:
    """Report damage unless the condition holds."""
    if not condition:
        raise DataError(f"the file is damaged: {problem}")


@contextmanager
def reporting_damage() -> Iterator[None]:
    """Turn whatever a parser raises on malformed input into DataError."""
    try:
        yield
    except DataError:
        raise
    except Exception as error:
        problems = {
            EOFError: "it is cut short",
            RecursionError: "it is nested too deeply",
            KeyError: f"{error!s:.200} was not found",
        }
        problem = problems.get(type(error), f"{error!s:.200}")
        raise DataError(f"the file is damaged: {problem}") from error


def stored_attributes(model: Model) -> list[Attribute]:
    """Return the header's attributes or, without a header, those that the model uses.

    The values of a string attribute are training data, and are left out unless needed.
    """
    return [
        replace(attribute, labels=(), originals=None)
        if attribute.kind == "string" and attribute not in model.inputs
        else attribute
        for attribute in model.known_columns.attributes
    ]


def checked(model: Model) -> Model:
    """Return a loaded model if its parts fit together, so that using it cannot fail."""
    target = model.target
    require(target.kind != "string", "the class is a string attribute")
    attributes = model.known_columns.attributes
    require(first_repeated([item.name for item in attributes]) is None, "a name is used twice")
    if model.header:
        place = model.header.target_index
        require(0 <= place < len(attributes), "the header has no class")
        require(attributes[place] == target, "the header's class is not the model's")
    if model.priors:
        size = len(target.labels) if target.has_labels else 1
        require(len(model.priors.totals) == size, "the priors do not fit the class")
    if isinstance(model, ZeroRModel):
        _check_zeror(model)
    elif isinstance(model, OneRModel):
        _check_oner(model)
    return model


def _check_zeror(model: ZeroRModel) -> None:
    size = None if model.distribution is None else len(model.distribution)
    require(size == (len(model.target.labels) or None), "the probabilities do not fit the class")
    if model.target.has_labels:
        require(model.value in range(size or 0), "the predicted class has no label")


def _check_oner(model: OneRModel) -> None:
    require(model.target.has_labels, "OneR's class has no labels")
    if model.rule is None:
        assert model.fallback
        _check_zeror(model.fallback)
        return
    rule, attribute = model.rule, model.rule.attribute
    if attribute.kind == "nominal":
        fitting = len(rule.classes) == len(attribute.labels) and not len(rule.cuts)
    else:
        fitting = len(rule.classes) == len(rule.cuts) + 1
    require(fitting, "the rule has the wrong number of branches")
    require(np.array_equal(rule.cuts, np.sort(rule.cuts), equal_nan=True), "the cuts do not ascend")
    classes = rule.branch_classes
    known = (classes >= 0) & (classes < len(model.target.labels))
    require(known.all(), "a predicted class has no label")
    require(0 <= rule.correct <= model.total, "the rule's score is impossible")
    require(model.position >= 0, "the rule's attribute has no position")
    if model.header:
        found = list(model.header.attributes[model.position :][:1])
        require(found == [attribute], "the header lacks the rule's attribute")
