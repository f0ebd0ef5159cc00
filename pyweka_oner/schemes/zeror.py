"""ZeroR: one prediction for every row."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.data import Dataset, Header
from pyweka_oner.core.distributions import Distributions
from pyweka_oner.core.priors import Priors, priors_of, priors_of_splits
from pyweka_oner.core.rule import Lookup
from pyweka_oner.core.splits import Splits
from pyweka_oner.errors import DataError
from pyweka_oner.java.arithmetic import SMALL
from pyweka_oner.java.numbers import java_double, rounded
from pyweka_oner.protocols.capabilities import Capabilities
from pyweka_oner.protocols.learner import Learner
from pyweka_oner.protocols.model import Model
lazy from pyweka_oner.engines.describing import describe
lazy from pyweka_oner.engines.frames import LazyTable
lazy from pyweka_oner.text.html import html_block, html_table


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class ZeroRModel(Model):
    """One prediction for every row.

    Attributes
    ----------
    value
        The code of the commonest class, or the mean of a numeric class.
    distribution
        The class probabilities; None for a numeric class.
    """

    reads_only_inputs = True

    value: float
    distribution: Floats | None

    @property
    def inputs(self) -> Sequence[Attribute]:
        return ()

    def distributions(self, data: Dataset, rows: Integers | slice = slice(None)) -> Distributions:
        distribution = np.array([self.value]) if self.distribution is None else self.distribution
        return Distributions.constant(distribution, data.count(rows))

    def classify(self, data: Dataset, rows: Integers | slice = slice(None)) -> Any:
        # ZeroR.classifyInstance keeps the class that led before the counts were divided.
        return np.full(data.count(rows), self.value, np.intp if self.target.has_labels else float)

    def lookup(self) -> Lookup:
        return Lookup(self.target, constant=self.value)

    def describe(self) -> dict[str, Any]:
        prediction = self._prediction if self.target.has_labels else self.value
        return super().describe() | {"prediction": prediction, "distribution": self.distribution}

    @property
    def _prediction(self) -> str:
        target = self.target
        return target.labels[int(self.value)] if target.has_labels else java_double(self.value)

    def __str__(self) -> str:
        return f"ZeroR predicts class value: {self._prediction}"

    def __repr__(self) -> str:
        return f"<ZeroRModel: {self.target.name} -> {self._prediction}>"

    def _repr_html_(self) -> str:
        if self.distribution is None:
            heading, rows = ("attribute", "mean"), [(self.target.name, self._prediction)]
        else:
            shares = [rounded(share, 4) for share in self.distribution.tolist()]
            heading = (self.target.name, "probability")
            rows = list(zip(self.target.labels, shares, strict=True))
        return html_block(html_table(f"ZeroR predicts {self._prediction}", heading, rows))


@dataclass(frozen=True, kw_only=True)
class ZeroR(Learner[ZeroRModel]):
    """Predict the commonest class, or the mean.

    Parameters
    ----------
    check_capabilities
        False is Weka's ``-do-not-check-capabilities``: attribute weights are then ignored,
        and a class may have one label.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> print(pw.ZeroR().fit(pw.load_dataset("cpu")))
    ZeroR predicts class value: 105.622009569378
    """

    java_name = "weka.classifiers.rules.ZeroR"

    @property
    def capabilities(self) -> Capabilities:
        return Capabilities(numeric_class=True, strings=True, row_weights=True)

    def build(self, data: Dataset) -> ZeroRModel:
        return self.from_priors(priors_of(data), data.header)

    def fit_splits(self, data: Dataset, splits: Splits) -> Iterator[ZeroRModel]:
        return (self.from_priors(priors, data.header) for priors in priors_of_splits(data, splits))

    def fit_lazily(
        self, frame: Any, target: str | int | None, labels: Sequence[Any] | None
    ) -> ZeroRModel:
        header, priors = describe(LazyTable(frame), target, labels, self.prepare, class_only=True)
        return self.from_priors(priors, header)

    def from_priors(self, priors: Priors, header: Header) -> ZeroRModel:
        """Make the model that ``ZeroR.buildClassifier`` makes from these sums."""
        target, (totals, weight) = header.target, priors
        if not target.has_labels:
            value, distribution = float(totals[0]) / (weight if weight > SMALL else 1), None
        elif weight == 0 or weight != weight:
            raise DataError(f"ZeroR: the row weights leave the classes a total of {weight:g}")
        else:
            with np.errstate(all="ignore"):
                value, distribution = int(totals.argmax()), totals / weight
            distribution.flags.writeable = False
        return ZeroRModel(
            learner=self,
            target=target,
            header=header,
            priors=priors,
            value=value,
            distribution=distribution,
        )
