"""Turn saved text into lines, and tell Weka's from those of the document around them."""

import re
from typing import NamedTuple

NUMBER = r"(?:-?\d+(?:[.,]\d+)?|NaN|-?Infinity|\?)"
#: The columns of the accuracy by class, in the order of `ClassFigures`.
COLUMNS = ("TP Rate", "FP Rate", "Precision", "Recall", "F-Measure", "MCC", "ROC Area", "PRC Area")
_FIGURES = (
    r"(?:Correctly |Incorrectly |Un)Classified Instances|Kappa statistic|(?:Total|Average) Cost"
    r"|K&B Relative Info Score|K&B Information Score|Class complexity \| (?:order 0|scheme)"
    r"|Complexity improvement \(Sf\)|Correlation coefficient|(?:Mean|Relative) absolute error"
    r"|Root (?:mean|relative) squared error|Total Number of Instances"
    r"|(?:Coverage of cases|Mean rel\. region size) \(0[.,]95 level\)"
    r"|Ignored Class Unknown Instances"
)
#: The kinds of line that only Weka prints.
_KINDS = {
    "run": r"=== Run information ===",
    "scheme": r"Scheme: ?(.+)",
    "options": r"Options: (-.*)",
    "relation": r"(?:Relation|Dataset): ?(.+)",
    "size": r"(Instances|Attributes): ?(\d+)",
    "mode": r"Test mode: ?(.+)",
    "setting": r"(Folds|Seed): ?(-?\d{1,9})",
    "heading": r"=== Classifier model (?:\(full training set\) )?===",
    "fold": r"=== Classifier model (?:\(training|for) fold (\d+)\)? ===",
    "split": r"=== Classifier model (?:\(|for )training split(?: \((\d+) ?instances)?\)? ===",
    "score": r"\(\d+/\d+ instances correct\)",
    "zeror": r"ZeroR predicts class value:.*",
    "fallback": r"Warning: No model could be built, hence ZeroR model is used:",
    "time": r"Time taken [a-z -]+: ?[\d.,]+ ?seconds",
    "notice": r"NOTE: The behaviour of the -m option has changed .*",
    "costs": r"=== Evaluation Cost Matrix ===|Evaluation cost matrix:",
    "title": r"=== ((?:Error|Evaluation|Re-evaluation) on (?:training|test) (?:data|set|split)"
    r"|(?i:(?:(\d{1,9})[- ]fold )?(?:stratified )?cross[- ]validation))\W* ===",
    "subtitle": r"=== (?:Summary|Detailed Accuracy By Class|Confusion Matrix) ===",
    "predictions": r"=== (Predictions (?:on|under) ?[a-z -]+) ===",
    "listing": r"inst#.*",
    "margins": rf"-1 {NUMBER}",
    "figure": rf"({_FIGURES}) ({NUMBER}(?: .*)?)",
    "table": rf"(?:(?:{'|'.join(COLUMNS)}) )+Class",
    "matrix": r"([-\d., ]+) \| ([a-z]+) = ?(.*)",
    "tester": r"Tester: ?weka\..*|Dataset \(\d+\).*",
}
_PATTERNS = {kind: re.compile(pattern) for kind, pattern in _KINDS.items()}
# A Markdown quotation, or the comment marks that knitr and reprex put before output.
_PREFIX = re.compile(r"\s*(?:> )*\s*(?:##|#>)(?=\s|$)|\s*(?:>(?: |$))+")


class Line(NamedTuple):
    """A line without its prefix and alignment. ``kind`` is empty unless only Weka prints such."""

    number: int
    text: str
    kind: str = ""
    groups: tuple[str, ...] = ()
    is_prose: bool = False

    def __str__(self) -> str:
        return f"line {self.number}, {self.text!r}"


def read_lines(text: str) -> list[Line]:
    """Return the lines that are not blank.

    Where Weka's lines are set off, by a code block, a prefix or indentation, the rest is prose.

    >>> [line.is_prose for line in read_lines("We got:\\n## Kappa statistic   0.88")]
    [True, False]
    """
    lines, margins, fences = [], [], 0
    for number, raw in enumerate(text.splitlines(), 1):
        prefix = match[0] if (match := _PREFIX.match(raw)) else ""
        words = single_spaced(raw.removeprefix(prefix))
        if re.fullmatch(r"(?:```+|~~~+)[^`~]*|</?pre>", words):
            fences += 1
        elif words:
            lines.append(_recognised(number, words))
            block = fences if fences % 2 else 0
            is_indented = not block and raw.startswith(("    ", "\t"))
            margins.append((block, prefix.strip(), is_indented))
    return _with_prose_marked(lines, margins)


def _with_prose_marked(lines: list[Line], margins: list[tuple[int, str, bool]]) -> list[Line]:
    """A line's margin is the number of its code block, its prefix, and whether it is indented."""
    kinds = [
        "rule" if opens_rule(line, after) and after.number == line.number + 1 else line.kind
        for line, after in zip(lines, lines[1:] + lines[-1:], strict=True)
    ]
    indented_blocks = {
        (block, prefix)
        for kind, (block, prefix, is_indented) in zip(kinds, margins, strict=True)
        if is_indented and kind not in ("", "table", "matrix", "listing", "margins")
    }
    output = set()
    for kind, (block, prefix, is_indented) in zip(kinds, margins, strict=True):
        if kind:
            # Weka indents some of its own lines, so those alone are no sign of a code block.
            is_set_off = is_indented and (block, prefix) in indented_blocks
            output |= {(block, prefix, True), (block, prefix, is_set_off)}
    return [
        line._replace(is_prose=margin not in output)
        for line, margin in zip(lines, margins, strict=True)
    ]


def opens_rule(line: Line, following: Line) -> bool:
    """Tell whether two lines are an attribute's name and a first branch."""
    return line.text.endswith(":") and " ->" in following.text


def single_spaced(text: str) -> str:
    """Drop the blank lines and alignment, which copying and pasting disturb."""
    return "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())


def with_points(numbers: str) -> str:
    """Undo the decimal commas of Java's locale."""
    return numbers.replace(",", ".")


def _recognised(number: int, text: str) -> Line:
    for kind, pattern in _PATTERNS.items():
        if match := pattern.fullmatch(text):
            return Line(number, text, kind, match.groups(""))
    return Line(number, text)
