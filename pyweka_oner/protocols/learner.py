"""What a learner supplies, and the training that follows from it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar

from pyweka_oner.arrays import Integers
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.priors import priors_of, priors_of_splits
from pyweka_oner.core.splits import Splits
from pyweka_oner.errors import DataError
from pyweka_oner.io.sources import Source, lazy_engine, training_data, with_class_labels
from pyweka_oner.protocols.capabilities import Capabilities
from pyweka_oner.protocols.model import Model
from pyweka_oner.protocols.options import option, switch
from pyweka_oner.protocols.scheme import Scheme


@dataclass(frozen=True, kw_only=True)
class Learner[M: Model](Scheme, ABC):
    """The settings of a classifier. A subclass supplies its ``java_name``, fields and `build`.

    Parameters
    ----------
    check_capabilities
        False is Weka's ``-do-not-check-capabilities``.
    debug, decimal_places, batch_size
        Weka takes these for every classifier. They change no result.
    """

    role: ClassVar[str] = "classifier"

    debug: bool = switch("-output-debug-info", "")
    check_capabilities: bool = switch(
        "-do-not-check-capabilities", "train on data that Weka refuses", default=True
    )
    decimal_places: int = option("-num-decimal-places", 2, "N", "", always=False)
    batch_size: str = option("-batch-size", "100", "N", "", always=False)

    @property
    def capabilities(self) -> Capabilities:
        """The data that this learner takes."""
        return Capabilities()

    @abstractmethod
    def build(self, data: Dataset) -> M:
        """Learn a model from data that `prepare` has accepted."""

    def fit(
        self,
        data: Source,
        target: str | int | None = None,
        *,
        labels: Sequence[object] | None = None,
    ) -> M:
        """Learn a model.

        Parameters
        ----------
        data
            A data set, a file, or a frame, which may be lazy.
        target
            The name or position of the class, by default the last column.
        labels
            The labels of the class, in order: the first wins a tie.

        Returns
        -------
        Model

        Examples
        --------
        >>> import pyweka_oner as pw
        >>> pw.ZeroR().fit(pw.load_dataset("weather.nominal"))
        <ZeroRModel: play -> yes>
        """
        if lazy_engine(data):
            return self.fit_lazily(data, target, labels)
        data = self.prepare(with_class_labels(training_data(data, target, read_once=True), labels))
        model = self.build(data)
        return model if model.priors else replace(model, priors=priors_of(data))

    def prepare(self, data: Source, target: str | int | None = None) -> Dataset:
        """Return the data as this learner sees it, or refuse it."""
        dataset = training_data(data, target)
        return self.capabilities.accept(self.name, dataset, strictly=self.check_capabilities)

    def fit_splits(self, data: Dataset, splits: Splits) -> Iterator[M]:
        """Yield a model, with its priors, for the training rows of each split of prepared data."""
        models = self.sample_fits(data)(splits.training_rows())
        for model, priors in zip(models, priors_of_splits(data, splits), strict=True):
            yield replace(model, priors=priors)

    def repeated_fits(self, data: Dataset) -> Callable[[Splits], Iterator[M]]:
        """Return `fit_splits` for many runs on the same data, which may share work between them."""
        return partial(self.fit_splits, data)

    def sample_fits(self, data: Dataset) -> Callable[[Iterable[Integers]], Iterator[M]]:
        """Return a function that yields a model for each sample of prepared data.

        A sample lists rows in training order and may repeat them. All calls of the function may
        share work, such as sorting. The models need no priors.
        """
        return lambda samples: (self.build(data.take(rows)) for rows in samples)

    def fit_lazily(self, frame: Any, target: str | int | None, labels: Sequence[Any] | None) -> M:
        """Learn from a lazy frame without loading it, if this learner can."""
        raise DataError(f"{self.name} cannot learn from a lazy frame; load the rows into memory")
