"""What one saved result says. Whatever it leaves unsaid is None, or empty."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pyweka_oner.harness.printouts.lines import Line

Test = Literal["training", "folds", "split", "training split", "test set"]


@dataclass
class Section:
    """One evaluation. ``table`` and ``listing`` start with their headings."""

    title: str = ""
    test: Test | None = None
    figures: dict[str, Line] = field(default_factory=dict)
    table: list[Line] = field(default_factory=list)
    matrix: list[Line] = field(default_factory=list)
    listing: list[Line] = field(default_factory=list)
    margins: list[Line] = field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        """Whether there is nothing but a title."""
        return not (self.figures or self.table or self.matrix or self.listing or self.margins)


class PartModel(NamedTuple):
    """The model of a fold, or of the training split."""

    heading: Line
    lines: list[Line]


@dataclass
class Printout:
    """One classifier's result.

    Attributes
    ----------
    name, options
        The classifier, without its package, and the words that follow it.
    sizes, test_sizes
        The lines that count the instances and attributes of the training and test data.
    is_wekas_own
        Whether it has the marks of the command line or the Explorer, which a program's lacks.
    preamble, unread
        The lines with numbers that are not Weka's: before the result, and within it.
    """

    start: int
    name: str | None = None
    options: str | None = None
    relation: str | None = None
    attributes: list[str] = field(default_factory=list)
    sizes: list[Line] = field(default_factory=list)
    test_sizes: list[Line] = field(default_factory=list)
    test: Test | None = None
    folds: int | None = None
    seed: int | None = None
    percentage: float | None = None
    costs: list[Line] = field(default_factory=list)
    is_wekas_own: bool = False
    has_model_heading: bool = False
    model: list[Line] = field(default_factory=list)
    part_models: list[PartModel] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    preamble: list[Line] = field(default_factory=list)
    unread: list[Line] = field(default_factory=list)

    @property
    def labels(self) -> list[str]:
        """The labels of the class, if a confusion matrix shows them."""
        matrix = next((section.matrix for section in self.sections if section.matrix), [])
        return [line.groups[2] for line in matrix]
