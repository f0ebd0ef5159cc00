"""Keep the columns that an evaluator and a search choose."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

from pyweka_oner.core.data import Dataset
from pyweka_oner.protocols.capabilities import Capabilities
from pyweka_oner.protocols.filter import ANY_DATA
from pyweka_oner.protocols.options import option
from pyweka_oner.protocols.registry import find_scheme
from pyweka_oner.protocols.scheme import scheme_value
from pyweka_oner.schemes.filters.columns import ColumnFilter, FittedColumns, Output
from pyweka_oner.schemes.selection.cfs import CfsSubsetEval
from pyweka_oner.schemes.selection.evaluator import Evaluator
from pyweka_oner.schemes.selection.search import Search


@dataclass(frozen=True, kw_only=True)
class AttributeSelection(ColumnFilter):
    """Keep the attributes that best predict the class, and put the class last.

    Parameters
    ----------
    evaluator
        One from ``pyweka_oner.selection``, or its Weka command.
    search
        Likewise. By default it is Ranker or BestFirst, whichever suits the evaluator.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> best = AttributeSelection(evaluator="InfoGainAttributeEval", search="Ranker -N 2")
    >>> list(best.apply(pw.load_dataset("iris")).positions)
    ['petallength', 'petalwidth', 'class']
    """

    java_name = "weka.filters.supervised.attribute.AttributeSelection"

    evaluator: Evaluator = option(
        "-E", CfsSubsetEval(), "SPEC", "the evaluator", value=scheme_value("evaluator")
    )
    search: Search[Any] = option(
        "-S",
        cast(Any, None),
        "SPEC",
        "the search (default: Ranker or BestFirst, to suit the evaluator)",
        value=scheme_value("search"),
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.search is None:
            object.__setattr__(self, "search", find_scheme(self.evaluator.usual_search)())
        self.search.check(self.evaluator)

    @property
    def capabilities(self) -> Capabilities:
        # Like Weka's, this filter asks for weights, and leaves it to the evaluator to refuse them.
        return replace(ANY_DATA, numeric_class=self.evaluator.capabilities.numeric_class)

    def learn(self, data: Dataset, has_class: bool) -> FittedColumns:
        # Without a class, the last column stands in for one.
        chosen = self.search.select(self.evaluator, data).positions
        return self.keeping(data, has_class, [*chosen, data.target_index])

    def keeping(self, data: Dataset, has_class: bool, positions: Sequence[int]) -> FittedColumns:
        outputs = tuple(map(Output, positions))
        return FittedSelection(filter=self, header=data.header, outputs=outputs)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class FittedSelection(FittedColumns):
    """The chosen columns and the class. The ``filter`` is as Weka shows it after its search."""

    filter: AttributeSelection

    def __post_init__(self) -> None:
        search = self.filter.search.after_search(self.header)
        object.__setattr__(self, "filter", replace(self.filter, search=search))
