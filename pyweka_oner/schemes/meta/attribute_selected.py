"""AttributeSelectedClassifier: a base that sees only the attributes chosen on its training rows."""

import math
from dataclasses import dataclass, replace
from typing import Any

from pyweka_oner.core.data import Dataset
from pyweka_oner.core.rule import Lookup
from pyweka_oner.errors import DataError
from pyweka_oner.io.arff.weka_text import header_text
from pyweka_oner.java.random import JavaRandom
from pyweka_oner.protocols.capabilities import Capabilities
from pyweka_oner.protocols.filter import ANY_DATA
from pyweka_oner.protocols.options import option
from pyweka_oner.protocols.ranges import contracted_range
from pyweka_oner.protocols.scheme import scheme_value
from pyweka_oner.schemes.filters.choosing import Remove
from pyweka_oner.schemes.meta.resampling import without_weights
from pyweka_oner.schemes.meta.wrapper import WrappedModel, Wrapper
from pyweka_oner.schemes.selection.best_first import BestFirst
from pyweka_oner.schemes.selection.cfs import CfsSubsetEval
from pyweka_oner.schemes.selection.evaluator import Evaluator
from pyweka_oner.schemes.selection.search import Search


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class AttributeSelectedModel(WrappedModel):
    """The ``base`` model, whose header has what was chosen, and the selection's ``report``."""

    learner: AttributeSelectedClassifier
    report: str

    def __post_init__(self) -> None:
        search = self.learner.search.after_search(self.known_columns)
        self._show(base=self.base.learner, search=search)

    def lookup(self) -> Lookup:
        return self.base.lookup()

    def measures(self) -> dict[str, float]:
        # A model holds no timings, so that the same data always gives the same model.
        return {
            "measureNumAttributesSelected": len(self.base.known_columns.attributes) - 1,
            "measureSelectionTime": math.nan,
            "measureTime": math.nan,
        }

    def __str__(self) -> str:
        return (
            f"AttributeSelectedClassifier:\n\n{self.report}\n\n"
            f"Header of reduced data:\n{header_text(self.base.known_columns)}\n\n"
            f"Classifier Model\n{self.base}"
        )


@dataclass(frozen=True, kw_only=True)
class AttributeSelectedClassifier(Wrapper[AttributeSelectedModel]):
    """Choose attributes on the training rows, and learn from those alone.

    They are chosen again in each fold, so that the choice never sees the test rows.

    Parameters
    ----------
    base
        The learner to wrap.
    evaluator, search
        From ``pyweka_oner.selection``, or their Weka commands. An evaluator of single attributes
        needs a Ranker.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> pw.meta.AttributeSelectedClassifier(pw.OneR()).fit(pw.load_dataset("vote")).base
    <OneRModel: physician-fee-freeze -> Class, 3 branches, 416/435 correct>
    """

    java_name = "weka.classifiers.meta.AttributeSelectedClassifier"
    default_base = "weka.classifiers.trees.J48"

    evaluator: Evaluator = option(
        "-E", CfsSubsetEval(), "SPEC", "the evaluator", value=scheme_value("evaluator")
    )
    search: Search[Any] = option(
        "-S", BestFirst(), "SPEC", "the search", value=scheme_value("search")
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        self.search.check(self.evaluator)
        self._share_batch_size()

    @property
    def capabilities(self) -> Capabilities:
        # Like Weka's, this wrapper asks for weights, and leaves it to the evaluator to refuse them.
        parts = (self.base.capabilities, self.evaluator.capabilities)
        strings = self.evaluator.capabilities.strings or not self.evaluator.check_capabilities
        numeric_class = all(part.numeric_class for part in parts)
        return replace(
            ANY_DATA,
            numeric_class=numeric_class,
            strings=strings,
            attribute_weights=False,
            fewest_rows=1,
        )

    def build(self, data: Dataset) -> AttributeSelectedModel:
        sample = self._unweighted(data)
        chosen = self.search.select(self.evaluator, sample)
        keep = Remove(
            invert=True, attributes=contracted_range([*chosen.positions, data.target_index])
        )
        reduced = keep.first_batch(data if self.base.capabilities.row_weights else sample).data
        model = self.base.build(self.base.prepare(reduced))
        return AttributeSelectedModel(
            learner=self,
            target=data.target,
            header=data.header,
            base=model,
            report=str(chosen),
        )

    def _unweighted(self, data: Dataset) -> Dataset:
        if data.weights is not None and self.evaluator.check_capabilities:
            raise DataError(
                f"{self.evaluator.name}: Some instance weights are not equal to 1! To draw a "
                "sample by weight, give the evaluator check_capabilities=False "
                "(-do-not-check-capabilities)"
            )
        generator = JavaRandom(1)
        generator.next_doubles(10)  # AttributeSelectedClassifier.buildClassifier wastes these.
        return without_weights(data, generator)
