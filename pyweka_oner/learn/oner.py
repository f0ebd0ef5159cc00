"""The OneR learner."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from numbers import Integral

from pyweka_oner.data import Dataset, Header
from pyweka_oner.errors import DataError
from pyweka_oner.io.sources import Source, lazy_engine, training_data, with_class_labels
from pyweka_oner.learn import capabilities
from pyweka_oner.learn.models import OneRModel, ZeroRModel
from pyweka_oner.learn.priors import Priors, priors_of_splits
from pyweka_oner.learn.releases import CURRENT_VERSION, find_release
from pyweka_oner.learn.selection import Choice, choose_rules
from pyweka_oner.learn.splits import Splits
from pyweka_oner.learn.table import CountTable


@dataclass(frozen=True, kw_only=True)
class OneR:
    """Holte's one-attribute rule, exactly as ``weka.classifiers.rules.OneR`` learns it.

    Parameters
    ----------
    min_bucket_size
        Weka's ``-B``: the rows of its majority class that an interval needs.
    weka_version
        The release whose rules to reproduce, from 3.4.5 on.
    check_capabilities
        False is Weka's ``-do-not-check-capabilities``: weights are then ignored, a class
        may have one label, and strings count as numbers in order of appearance.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> iris = pw.load_dataset("iris")
    >>> pw.OneR().fit(iris)
    <OneRModel: petalwidth -> class, 3 branches, 144/150 correct>
    >>> pw.OneR(weka_version="3.6.0").fit(iris)
    <OneRModel: petallength -> class, 3 branches, 143/150 correct>
    """

    min_bucket_size: int = 6
    weka_version: str = CURRENT_VERSION
    check_capabilities: bool = True

    def __post_init__(self) -> None:
        if not isinstance(self.min_bucket_size, Integral):
            raise DataError(f"min_bucket_size must be a whole number, not {self.min_bucket_size!r}")
        object.__setattr__(self, "min_bucket_size", int(self.min_bucket_size))
        object.__setattr__(self, "weka_version", str(self.weka_version))
        find_release(self.weka_version)

    def fit(
        self,
        data: Source,
        target: str | int | None = None,
        *,
        labels: Sequence[object] | None = None,
    ) -> OneRModel:
        """Learn a model from a data set, a file, or a frame, which may be lazy.

        ``target`` names the class. ``labels`` declares its labels, the first of which wins a tie.
        """
        if lazy_engine(data):
            from pyweka_oner.engines.learning import fit_oner

            return fit_oner(self, data, target, labels)
        data = self.prepare(with_class_labels(training_data(data, target, read_once=True), labels))
        return next(self.fit_splits(data, Splits.whole(len(data))))

    def prepare(self, data: Source, target: str | int | None = None) -> Dataset:
        """Return the data as this learner sees it, or refuse it."""
        dataset = capabilities.with_whole_numbers_as_labels(training_data(data, target))
        capabilities.check_size(dataset)
        strictly = self.check_capabilities
        capabilities.check_class("OneR", dataset.target, numeric=False, strictly=strictly)
        if strictly:
            capabilities.check_no_strings(dataset)
        if strictly and find_release(self.weka_version).refuses_weights:
            capabilities.check_no_row_weights(dataset)
            capabilities.check_no_attribute_weights("OneR", dataset)
        return dataset

    def fit_splits(
        self, data: Dataset, splits: Splits, table: CountTable | None = None
    ) -> Iterator[OneRModel]:
        """Yield a model for the training rows of each split of prepared data.

        Calls that pass the same shared ``table`` of this data sort a short column only once.
        """
        table = table or CountTable(data)
        capabilities.check_labelled_rows(len(table.data))
        all_priors = priors_of_splits(data, splits)
        if len(data.attributes) == 1:
            for total in table.cells(splits).training_sizes():
                capabilities.check_labelled_rows(total)
            return (self.make_model(data.header, priors, None) for priors in all_priors)
        release = find_release(self.weka_version)
        choices = choose_rules(table, splits, release, self.min_bucket_size)
        return (
            self.make_model(data.header, priors, choice)
            for choice, priors in zip(choices, all_priors, strict=True)
        )

    def make_model(self, header: Header, priors: Priors, choice: Choice | None) -> OneRModel:
        """Wrap the chosen rule as a model; with no attribute to choose, fall back on ZeroR."""
        rule, position, scores, total = choice or (None, 0, None, 0)
        return OneRModel(
            target=header.target,
            header=header,
            priors=priors,
            rule=rule,
            fallback=None if choice else ZeroRModel.from_priors(priors, header),
            min_bucket_size=self.min_bucket_size,
            position=position,
            total=total,
            attribute_scores=scores,
        )
