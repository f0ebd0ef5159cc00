"""Gather lines that belong together, such as a model or a table."""

import re
from collections import deque
from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import NamedTuple

from pyweka_oner.harness.printouts.lines import NUMBER, Line, opens_rule
from pyweka_oner.harness.printouts.names import OURS, leading_name, shows_our_learner

# As typed in a terminal, or as a program prints it, perhaps after a label.
_COMMAND = re.compile(
    r"(?:.*\b(?:java|pyweka-oner) (?:.*? )??|[A-Za-z ]+: ?)?(weka\.classifiers\.[\w.]+(?: -.*)?)"
)
_NUMBERS = rf"{NUMBER}(?: {NUMBER})*"
#: The rows that follow a line of each kind.
_ROWS = {
    "table": rf"(?:Weighted Avg\. )?{NUMBER} .*|Weighted Avg\. .*",
    "margins": rf"{NUMBER} {NUMBER}",
    "costs": _NUMBERS,
}
_LABELLED_PREDICTION = re.compile(r"\d+[ ,]\d+:.*")


class Block(NamedTuple):
    """Lines of one kind: a `Line`'s, or "model" or "command". Empty for text of no known kind."""

    kind: str
    lines: list[Line]


def blocks(lines: list[Line]) -> Iterator[Block]:
    """Yield every line, in exactly one block."""
    rest = deque(lines)
    while rest:
        if model := _model(rest, under_heading=False):
            yield Block("model", model)
            continue
        line = rest.popleft()
        if line.kind in ("fold", "split"):
            yield Block(line.kind, [line, *_model(rest, under_heading=True)])
        elif line.kind == "heading":
            yield Block(line.kind, [line])
            if model := _model(rest, under_heading=True):
                yield Block("model", model)
        elif line.kind in _ROWS:
            yield Block(line.kind, [line, *_rows(rest, _ROWS[line.kind])])
        elif line.kind == "matrix":
            yield Block(line.kind, [line, *_take(rest, _continues_matrix)])
        elif line.kind == "size" and line.groups[0] == "Attributes":
            yield Block(line.kind, [line, *_attribute_names(rest)])
        elif not (line.kind or line.is_prose) and (command := _COMMAND.fullmatch(line.text)):
            yield Block("command", [line._replace(groups=command.groups())])
        else:
            yield Block(line.kind, [line])


def _model(rest: deque[Line], under_heading: bool) -> list[Line]:
    """Take the model that starts here, if one does."""
    if not rest or rest[0].is_prose:
        return []
    first = rest[0]
    if first.kind in ("zeror", "fallback"):
        return _take(rest, lambda line: line.kind == "fallback") + _take_one(rest, "zeror")
    if len(rest) > 1 and opens_rule(first, rest[1]):
        rule = [rest.popleft(), *_take(rest, lambda line: " ->" in line.text)]
        return rule + _take_one(rest, "score")
    if under_heading or _opens_wrapper(rest):
        return _long_model(rest)
    return []


def _opens_wrapper(rest: deque[Line]) -> bool:
    """A wrapper's text starts with its name and goes on to OneR or ZeroR."""
    is_caption = rest[0].text in OURS or rest[0].text.startswith("weka.")
    if is_caption or leading_name(rest[0]) not in set(OURS) - {"OneR", "ZeroR"}:
        return False
    return any(shows_our_learner(line.text) for line in takewhile(_may_be_in_model, rest))


def _long_model(rest: deque[Line]) -> list[Line]:
    """Take all up to the next part of the result. A model's own figures have a starred title."""
    lines = _take(rest, _may_be_in_model)
    while lines and lines[-1].text.startswith("***"):
        own = _take(rest, lambda line: line.kind == "figure" and "Total Number" not in line.text)
        if not own:
            break
        lines += own + _take_one(rest, "figure")
        lines += _take(rest, lambda line: _may_be_in_model(line) or "Ignored Class" in line.text)
    return lines


def _may_be_in_model(line: Line) -> bool:
    is_other = line.is_prose or _LABELLED_PREDICTION.fullmatch(line.text)
    return line.kind in ("", "score", "zeror", "fallback", "margins") and not is_other


def _continues_matrix(line: Line) -> bool:
    return line.kind == "matrix" and line.groups[1] != "a"


def _attribute_names(rest: deque[Line]) -> list[Line]:
    is_listed = next((line.kind for line in rest if line.kind), "") == "mode"
    return _take(rest, lambda line: is_listed and not line.kind)


def _rows(rest: deque[Line], pattern: str) -> list[Line]:
    def is_row(line: Line) -> bool:
        is_free = line.kind in ("", "margins") and not line.is_prose
        return is_free and bool(re.fullmatch(pattern, line.text))

    return _take(rest, is_row)


def _take(rest: deque[Line], belongs: Callable[[Line], bool]) -> list[Line]:
    taken = []
    while rest and belongs(rest[0]):
        taken.append(rest.popleft())
    return taken


def _take_one(rest: deque[Line], kind: str) -> list[Line]:
    return [rest.popleft()] if rest and rest[0].kind == kind else []
