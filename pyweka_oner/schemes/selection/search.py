"""What a search supplies, and the selection that it ends in."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from pyweka_oner.core.data import Dataset, Header, listed
from pyweka_oner.errors import DataError
from pyweka_oner.io.sources import Source, training_data
from pyweka_oner.protocols.options import TEXT, option
from pyweka_oner.protocols.scheme import Scheme
from pyweka_oner.schemes.selection.evaluator import Evaluator


@dataclass(frozen=True, eq=False, repr=False)
class Selection(ABC):
    """The attributes that a search chose. Printing it gives Weka's text.

    Attributes
    ----------
    positions
        Of the chosen attributes, without the class.
    """

    header: Header
    evaluator: Evaluator
    positions: list[int]

    @property
    def names(self) -> list[str]:
        """The names of the chosen attributes."""
        return [self.header.attributes[position].name for position in self.positions]

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {listed(self.names)}>"

    def _report(self, search: str, before: str = "", after: str = "") -> str:
        """Put the texts of a search, and those around its list of numbers, into the report."""
        numbers = ",".join(str(position + 1) for position in self.positions)
        return (
            f"\n\n=== Attribute Selection on all input data ===\n\nSearch Method:\n{search}\n"
            f"{self.evaluator.text(self.header)}\n{before}Selected attributes: "
            + (f"{numbers} : {len(self.positions)}\n{after}" if numbers else "")
        )


@dataclass(frozen=True, kw_only=True)
class Search[S: Selection](Scheme, ABC):
    """The settings of a way to choose attributes with an evaluator."""

    role: ClassVar[str] = "search"
    #: The kind of evaluator that it works with.
    takes: ClassVar[type[Evaluator]]

    #: Weka's list is not always the range that was searched, so it is kept apart.
    listed_start: str | None = option("--listed-start", None, "RANGE", "", value=TEXT)

    @abstractmethod
    def select_each(self, evaluator: Evaluator, samples: Iterable[Dataset]) -> list[S]:
        """Choose among the attributes of each sample of prepared rows."""

    @abstractmethod
    def stability_text(self, folds: Sequence[S]) -> str:
        """Return Weka's table of how the attributes fared in the selections of some folds."""

    @abstractmethod
    def start_text(self, header: Header) -> str | None:
        """Return the attributes of ``-P`` as Weka lists them, if it lists any."""

    def after_search(self, header: Header) -> Self:
        """Return the same settings, whose `options` are those that Weka shows after a search."""
        return replace(self, listed_start=self.start_text(header))

    def as_given(self) -> Self:
        return replace(self, listed_start=None)

    def options(self) -> list[str]:
        words = super().options()
        if self.listed_start is None:
            return words
        return ["-P", self.listed_start, *(words[2:] if words[0] == "-P" else words)]

    def select(self, evaluator: Evaluator, data: Source, target: str | int | None = None) -> S:
        """Choose attributes.

        Parameters
        ----------
        evaluator
            The measure of merit.
        data, target
            A data set, file or frame, and its class.

        Returns
        -------
        Ranking or Subset

        Examples
        --------
        >>> import pyweka_oner as pw
        >>> from pyweka_oner.selection import BestFirst, CfsSubsetEval
        >>> BestFirst().select(CfsSubsetEval(), pw.load_dataset("iris"))
        <Subset: 'petallength', 'petalwidth'>
        """
        self.check(evaluator)
        return self.select_each(evaluator, [evaluator.prepare(training_data(data, target))])[0]

    def check(self, evaluator: Evaluator) -> None:
        """Refuse an evaluator of the wrong kind."""
        if not isinstance(evaluator, self.takes):
            raise DataError(
                f"{self.name} cannot search with {getattr(evaluator, 'name', evaluator)!r}: "
                "evaluators of single attributes must use Ranker, and those of subsets BestFirst"
            )


def start_set_text(positions: Sequence[int], header: Header) -> str:
    """List positions as ``startSetToString`` does, in Ranker and BestFirst alike.

    It means to leave out the class, but drops the entry whose place in the list is the class's.
    """
    entries = [f"{position + 1}," for position in positions]
    entries[-1] = entries[-1].removesuffix(",")
    del entries[header.target_index : header.target_index + 1]
    return "".join(entries)


def numbered(header: Header, position: int) -> str:
    """Return an attribute's number and name, as the report's tables end in them."""
    return f"{position + 1:{number_width(header)}} {header.attributes[position].name}"


def number_width(header: Header) -> int:
    """Return the room for an attribute's number."""
    # Weka takes the natural logarithm, which leaves room to spare.
    return int(math.log(len(header.attributes)) + 1)
