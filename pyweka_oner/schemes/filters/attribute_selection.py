"""Keep the columns that an evaluator and a search choose."""

from dataclasses import dataclass, replace
from typing import Any, cast

from pyweka_oner.core.data import Dataset
from pyweka_oner.protocols.capabilities import Capabilities
from pyweka_oner.protocols.filter import ANY_DATA
from pyweka_oner.protocols.options import option
from pyweka_oner.protocols.registry import find_scheme
from pyweka_oner.protocols.scheme import scheme_value
from pyweka_oner.schemes.filters.columns import ColumnFilter, FittedColumns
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
        searched = replace(self, search=self.search.after_search(data.header))
        return searched.keeping(data, True, [*chosen, data.target_index])
