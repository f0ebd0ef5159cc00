"""The ZeroR learner."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pyweka_oner.data import Dataset
from pyweka_oner.io.sources import Source, lazy_engine, training_data, with_class_labels
from pyweka_oner.learn import capabilities
from pyweka_oner.learn.models import ZeroRModel
from pyweka_oner.learn.priors import priors_of_splits
from pyweka_oner.learn.splits import Splits


@dataclass(frozen=True, kw_only=True)
class ZeroR:
    """The commonest class, or the mean, exactly as ``weka.classifiers.rules.ZeroR`` finds it.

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

    check_capabilities: bool = True

    def fit(
        self,
        data: Source,
        target: str | int | None = None,
        *,
        labels: Sequence[object] | None = None,
    ) -> ZeroRModel:
        """Learn a model from a data set, a file, or a frame, which may be lazy.

        ``target`` names the class. ``labels`` declares its labels, the first of which wins a tie.
        """
        if lazy_engine(data):
            from pyweka_oner.engines.learning import fit_zeror

            return fit_zeror(self, data, target, labels)
        data = self.prepare(with_class_labels(training_data(data, target, read_once=True), labels))
        return next(self.fit_splits(data, Splits.whole(len(data))))

    def prepare(self, data: Source, target: str | int | None = None) -> Dataset:
        """Return the data as this learner sees it, or refuse it."""
        dataset = training_data(data, target)
        strictly = self.check_capabilities
        capabilities.check_class("ZeroR", dataset.target, numeric=True, strictly=strictly)
        if strictly:
            capabilities.check_no_attribute_weights("ZeroR", dataset)
        return dataset

    def fit_splits(self, data: Dataset, splits: Splits) -> Iterator[ZeroRModel]:
        """Yield a model for the training rows of each split of prepared data."""
        for priors in priors_of_splits(data, splits):
            yield ZeroRModel.from_priors(priors, data.header)
