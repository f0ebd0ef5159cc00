"""Recognise the classifier that a line names."""

import re

from pyweka_oner.harness.printouts.lines import Line
from pyweka_oner.protocols.registry import SCHEMES

OURS = tuple(name.rpartition(".")[2] for name in SCHEMES if name.startswith("weka.classifiers."))
# The common ones, and how their models begin. Any other needs its package, or Weka's headings.
_OTHERS = (
    r"J48|Naive ?Bayes\w*|Bayes ?Net(?:work)?|IB[k1]|KStar|LWL|Random ?(?:Forest|Tree)|REPTree|LMT"
    r"|M5P?|Id3|Decision ?(?:Stump|Table)|JRip|JRIP|PART|SMO(?:reg)?|LibSVM|(?:Simple)?Logistic"
    r"|(?:Simple)?Linear ?Regression|Multilayer ?Perceptron|Vote|Stacking|LogitBoost|MultiScheme"
)
_NAME = re.compile(rf"\bweka\.classifiers\.(?:[a-z]\w*\.)*(\w+)|\b({'|'.join(OURS)}|{_OTHERS})\b")
_FIRST_LINES = {"Cross-validated Parameter selection.": "CVParameterSelection"}
_LONGEST_CAPTION = 7


def leading_name(line: Line) -> str | None:
    """Return the classifier with whose name a line starts, as most models do."""
    match = _NAME.match(_FIRST_LINES.get(line.text, line.text))
    return match[1] or match[2] if match else None


def caption_name(line: Line) -> str | None:
    """Return the one classifier that a few words name, such as "Results of J48"."""
    names = {match[1] or match[2] for match in _NAME.finditer(line.text)}
    is_sentence = len(line.text.split()) > _LONGEST_CAPTION or line.text.endswith(".")
    return names.pop() if len(names) == 1 and not is_sentence else None


def shows_our_learner(text: str) -> bool:
    """Tell whether a line names OneR or ZeroR, or ends a rule."""
    return bool(re.search(r"\b(?:OneR|ZeroR)\b|instances correct\)", text))


def has_number(line: Line) -> bool:
    """Tell whether a line has a digit, other than in a name such as J48."""
    return bool(re.search(r"\d", _NAME.sub("", line.text)))
