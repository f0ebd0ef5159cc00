"""What an evaluator supplies: the merits of single attributes, or of subsets."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.data import Dataset, Header
from pyweka_oner.protocols.capabilities import (
    Capabilities,
    check_labelled_rows,
    check_no_row_weights,
)
from pyweka_oner.protocols.options import switch
from pyweka_oner.protocols.scheme import Scheme

#: Whether each attribute, by position, is in a subset.
type Members = NDArray[np.bool_]


@dataclass(frozen=True, kw_only=True)
class Evaluator(Scheme, ABC):
    """The settings of a measure of how well attributes predict the class."""

    role: ClassVar[str] = "evaluator"
    #: What Weka's report calls this kind of evaluator.
    kind: ClassVar[str]
    #: The name of the search that goes with it.
    usual_search: ClassVar[str]

    check_capabilities: bool = switch(
        "-do-not-check-capabilities",
        "accept data that Weka refuses, such as strings that Ranker's -P leaves out",
        default=True,
    )

    @property
    def capabilities(self) -> Capabilities:
        """The data that this evaluator takes."""
        return Capabilities()

    @abstractmethod
    def description(self) -> str:
        """Return the lines with which Weka's report describes these settings."""

    def prepare(self, data: Dataset) -> Dataset:
        """Return the data as this evaluator sees it, or refuse it."""
        data = self.capabilities.accept(self.name, data, strictly=self.check_capabilities)
        check_labelled_rows(int(data.is_labelled.sum()), self.name)
        if not self.capabilities.row_weights:
            check_no_row_weights(self.name, data)
        return data

    def text(self, header: Header) -> str:
        """Return the evaluator's section of Weka's report."""
        target = f"{header.target_index + 1} {header.target.name}"
        kind = "nominal" if header.target.has_labels else "numeric"
        return f"{self.kind} (supervised, Class ({kind}): {target}):\n{self.description()}"


@dataclass(frozen=True, kw_only=True)
class AttributeEvaluator(Evaluator):
    """An evaluator that judges each attribute alone."""

    kind = "Attribute Evaluator"
    usual_search = "Ranker"

    @abstractmethod
    def merits(self, data: Dataset, columns: Sequence[int]) -> Floats:
        """Return the merit of these columns of prepared data; NaN where one has too few values."""


class SubsetMerits(ABC):
    """The merits of subsets of the attributes of one data set."""

    @abstractmethod
    def merit(self, members: Members) -> float:
        """Return the merit of a subset."""

    @abstractmethod
    def merits_of_steps(self, members: Members, positions: Integers) -> Floats:
        """Return the merit after adding each of these attributes or, of members, removing each."""

    @abstractmethod
    def completed(self, members: Members) -> Members:
        """Return the subset to keep, given the best that the search found."""


@dataclass(frozen=True, kw_only=True)
class SubsetEvaluator(Evaluator):
    """An evaluator that judges attributes together."""

    kind = "Attribute Subset Evaluator"
    usual_search = "BestFirst"

    @abstractmethod
    def subset_merits(self, data: Dataset) -> SubsetMerits:
        """Return the merits of subsets of prepared data."""
