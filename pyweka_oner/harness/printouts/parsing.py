"""Divide saved text into results, and put every line with a number somewhere in one."""

import re

from pyweka_oner.harness.printouts.blocks import Block, blocks
from pyweka_oner.harness.printouts.lines import Line, with_points
from pyweka_oner.harness.printouts.names import OURS, caption_name, has_number, leading_name
from pyweka_oner.harness.printouts.printout import PartModel, Printout, Section, Test

#: The parts of a result come in this order, so an earlier one begins the next result.
_STAGES = {
    "command": 0,
    "run": 1,
    "scheme": 2,
    "options": 2,
    "relation": 3,
    "setting": 3,
    "heading": 4,
    "model": 5,
    **dict.fromkeys(("title", "predictions", "listing", "margins", "figure", "table", "matrix"), 6),
}
_TESTS: dict[str, Test] = {
    "training split": "training split",
    "on training": "training",
    "validation": "folds",
    "split": "split",
    "(?:error|evaluation) on test|test set": "test set",
}
_MODES = (
    r"(?P<folds>\d{1,9})-fold cross-validation|split (?P<percentage>\d+(?:[.,]\d+)?) ?%\D*"
    r"|user supplied test set: ?(?P<size>\d+) ?instances|\D*"
)


def parse_printouts(lines: list[Line]) -> list[Printout]:
    """Return each result, whichever classifier's it is."""
    printouts: list[Printout] = []
    earlier: list[Block] = []
    loose: list[Line] = []
    for block in blocks(lines):
        first = block.lines[0]
        if not block.kind and printouts and (listing := _listing_of(printouts[-1], first)):
            listing.append(first)
        elif not block.kind:
            loose.append(first)
        elif block.kind not in ("subtitle", "notice"):
            name, before, captioned = _split_at_caption(loose)
            if not printouts or _begins_result(block, name, printouts[-1], earlier):
                if printouts:
                    printouts[-1].unread += _with_numbers(before)
                preamble = _with_numbers(captioned if printouts else loose)
                printouts.append(Printout(first.number, name, preamble=preamble))
                earlier = []
            else:
                printouts[-1].unread += _with_numbers(loose)
            _add(block, printouts[-1])
            earlier += [block] * (block.kind in _STAGES)
            loose = []
    if printouts:
        name, before, captioned = _split_at_caption(loose)
        printouts[-1].unread += _with_numbers(loose if name in OURS else before)
    return [each for each in printouts if _says_something(each)]


def _says_something(printout: Printout) -> bool:
    parts = printout.model, printout.sections, printout.part_models, printout.sizes
    return any(parts) or bool(printout.unread and printout.name in OURS)


def _with_numbers(lines: list[Line]) -> list[Line]:
    return [line for line in lines if has_number(line) and not line.is_prose]


def _listing_of(printout: Printout, line: Line) -> list[Line]:
    """Return the listing that this line continues, as it may after the model of a fold."""
    is_row = printout.sections and re.match(r"\d+[ ,]", line.text) and not line.is_prose
    return printout.sections[-1].listing if is_row else []


def _split_at_caption(lines: list[Line]) -> tuple[str | None, list[Line], list[Line]]:
    """Return the classifier named last, the lines before its caption, and the others."""
    name, start = None, len(lines)
    for index in reversed(range(len(lines))):
        if found := caption_name(lines[index]):
            if name and (found in OURS or name in OURS) and found != name:
                break
            name, start = name or found, index
    return name, lines[:start], lines[start:]


def _begins_result(block: Block, caption: str | None, last: Printout, earlier: list[Block]) -> bool:
    if block.kind not in _STAGES:
        return False
    if caption and caption != last.name and (last.model or last.sections):
        return True
    if block.kind == "title":
        return any(each.lines[0].text == block.lines[0].text for each in earlier)
    if _STAGES[block.kind] == _STAGES["title"]:
        return _repeats(block, last.sections)
    # The Explorer describes the data of a re-evaluation under its title.
    if block.kind == "relation" and last.sections and last.sections[-1].is_empty:
        return False
    if block.kind == "setting":
        return bool(last.model or last.sections)
    return any(_STAGES[each.kind] >= _STAGES[block.kind] for each in earlier)


def _repeats(block: Block, sections: list[Section]) -> bool:
    """Tell whether the place of a block in the last section is taken."""
    if not sections:
        return False
    if block.kind == "figure":
        return block.lines[0].groups[0] in sections[-1].figures
    if block.kind in ("predictions", "margins"):
        return not sections[-1].is_empty
    return bool(getattr(sections[-1], block.kind))


def _add(block: Block, printout: Printout) -> None:
    first, *rest = block.lines
    match block.kind:
        case "run" | "time":
            printout.is_wekas_own = True
        case "scheme" | "command":
            _add_command(first.groups[0], printout, is_typed=block.kind == "command")
        case "options":
            printout.options = first.groups[0]
        case "relation":
            printout.relation = printout.relation or first.groups[0]
        case "size":
            (printout.test_sizes if printout.sections else printout.sizes).append(first)
            printout.attributes += [line.text for line in rest if "omitted]" not in line.text]
        case "mode":
            _add_mode(first, printout)
        case "setting":
            setattr(printout, first.groups[0].lower(), int(first.groups[1]))
        case "heading":
            printout.has_model_heading = True
        case "model":
            _add_model(block.lines, printout)
        case "fold" | "split":
            printout.part_models.append(PartModel(first, rest))
        case "costs" if not printout.costs:
            printout.costs = rest
        case "title" | "predictions":
            printout.sections.append(Section(first.groups[0], _test_of(first.groups[0])))
            if block.kind == "title" and first.groups[1]:
                printout.folds = int(first.groups[1])
        case "figure" | "table" | "matrix" | "listing" | "margins":
            printout.sections = printout.sections or [Section()]
            if block.kind == "figure":
                printout.sections[-1].figures[first.groups[0]] = first
            else:
                getattr(printout.sections[-1], block.kind).extend(block.lines)
        case _:
            printout.unread += block.lines


def _add_command(command: str, printout: Printout, is_typed: bool) -> None:
    java_name, _, options = command.partition(" ")
    printout.name, printout.options = java_name.rpartition(".")[2], options
    if is_typed:
        # A program may print a bare class name, whatever its options.
        printout.options = options or None
        general = dict(re.findall(r"(?<!\S)(-[xs]) (-?\d{1,9})\b", options.partition(" -- ")[0]))
        printout.folds = int(general["-x"]) if "-x" in general else None
        printout.seed = int(general["-s"]) if "-s" in general else None


def _add_mode(line: Line, printout: Printout) -> None:
    mode = re.fullmatch(_MODES, line.groups[0])
    printout.test = _test_of(line.groups[0])
    if not mode:
        printout.unread.append(line)
    elif mode["folds"]:
        printout.folds = int(mode["folds"])
    elif mode["percentage"]:
        printout.percentage = float(with_points(mode["percentage"]))
    elif mode["size"]:
        printout.test_sizes.append(line._replace(groups=("Instances", mode["size"])))


def _test_of(title: str) -> Test | None:
    """Weka puts "Predictions on test data" above those of any test."""
    return next((test for words, test in _TESTS.items() if re.search(words, title.lower())), None)


def _add_model(model: list[Line], printout: Printout) -> None:
    """A model outranks a caption. A rule also outranks the command of another classifier."""
    printout.model = model
    is_rule = model[0].kind == "fallback" or (model[1:] and " ->" in model[1].text)
    own = "ZeroR" if model[0].kind == "zeror" else "OneR" if is_rule else None
    if own and printout.name and printout.name not in OURS:
        printout.name, printout.options = own, None
    elif not printout.name or printout.options is None:
        printout.name = own or leading_name(model[0]) or printout.name
