"""The OneR learner."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import Any

from pyweka_oner.arrays import Integers
from pyweka_oner.core.data import Dataset, Header
from pyweka_oner.core.priors import Priors, priors_of_splits
from pyweka_oner.core.rule import Rule
from pyweka_oner.core.splits import Splits
from pyweka_oner.errors import DataError
from pyweka_oner.fastpaths import expect
from pyweka_oner.protocols.capabilities import Capabilities, check_labelled_rows
from pyweka_oner.protocols.learner import Learner
from pyweka_oner.protocols.options import option
from pyweka_oner.schemes.oner.choice import Choice, choose_rules
from pyweka_oner.schemes.oner.model import OneRModel
from pyweka_oner.schemes.oner.releases import CURRENT_VERSION, Release, find_release
from pyweka_oner.schemes.oner.training_sets import Folds, LabelledRows, SortedRows
from pyweka_oner.schemes.zeror import ZeroR
lazy from pyweka_oner.engines.describing import describe
lazy from pyweka_oner.engines.frames import LazyTable
lazy from pyweka_oner.schemes.oner.lazy import choose_lazily
lazy from pyweka_oner.schemes.oner.older import older_rules


@dataclass(frozen=True, kw_only=True)
class OneR(Learner[OneRModel]):
    """Learn the best rule on a single attribute.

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

    java_name = "weka.classifiers.rules.OneR"

    min_bucket_size: int = option(
        "-B", 6, "SIZE", "rows of its majority class that an interval needs"
    )
    weka_version: str = option("--weka-version", CURRENT_VERSION, "RELEASE", "")

    def __post_init__(self) -> None:
        super().__post_init__()
        find_release(self.weka_version)

    @property
    def capabilities(self) -> Capabilities:
        ignores_weights = not find_release(self.weka_version).refuses_weights
        return Capabilities(
            row_weights=ignores_weights, attribute_weights=ignores_weights, fewest_rows=1
        )

    def build(self, data: Dataset) -> OneRModel:
        return next(self.fit_splits(data, Splits.whole(len(data))))

    def fit_lazily(
        self, frame: Any, target: str | int | None, labels: Sequence[Any] | None
    ) -> OneRModel:
        if find_release(self.weka_version).pivot:
            raise DataError(
                f"the rules of Weka {self.weka_version} depend on the order of the rows, which a "
                "lazy frame does not have; use 3.6.10 or later, or load the data into memory"
            )
        table = LazyTable(frame)
        header, priors = describe(table, target, labels, self.prepare, class_only=False)
        choice = choose_lazily(table, header, priors, self.min_bucket_size)
        return self.make_model(header, priors, choice)

    def fit_splits(self, data: Dataset, splits: Splits) -> Iterator[OneRModel]:
        rows = LabelledRows(data)
        check_labelled_rows(len(rows.data))
        release = find_release(self.weka_version)
        counted, by_row = _inputs(data, release)
        sets, all_priors = Folds(rows, counted, splits), priors_of_splits(data, splits)
        if len(data.attributes) == 1:
            check_labelled_rows(min(sets.sizes))
            return (self.make_model(data.header, priors, None) for priors in all_priors)
        rivals: Iterable[dict[int, Rule]] = repeat({})
        if by_row:
            # Older releases sort again for each split, in about five steps a value.
            expect(len(data) * len(by_row) * len(splits) * 5)
            rivals = (
                older_rules(rows.data, by_row, rows.renumber(order), release, self.min_bucket_size)
                for order in splits.training_rows()
            )
        choices = choose_rules(sets, self.min_bucket_size, rivals)
        return (
            self.make_model(data.header, priors, choice)
            for choice, priors in zip(choices, all_priors, strict=True)
        )

    def sample_fits(self, data: Dataset) -> Callable[[Iterable[Integers]], Iterator[OneRModel]]:
        counted, by_row = _inputs(data, find_release(self.weka_version))
        rows = LabelledRows(data)
        if by_row or not SortedRows.suits(rows.data, counted):
            return super().sample_fits(data)
        source = SortedRows(rows, counted)

        def fit(samples: Iterable[Integers]) -> Iterator[OneRModel]:
            for sets in source.in_groups(samples):
                for choice in choose_rules(sets, self.min_bucket_size, repeat({})):
                    yield self.make_model(data.header, None, choice)

        return fit

    def make_model(self, header: Header, priors: Priors | None, choice: Choice | None) -> OneRModel:
        """Wrap the chosen rule as a model; with no attribute to choose, fall back on ZeroR."""
        rule, position, scores, total = choice or (None, 0, None, 0)
        return OneRModel(
            learner=self,
            target=header.target,
            header=header,
            priors=priors,
            rule=rule,
            fallback=ZeroR().from_priors(priors, header) if priors and not choice else None,
            position=position,
            total=total,
            attribute_scores=scores,
        )


def _inputs(data: Dataset, release: Release) -> tuple[list[int], list[int]]:
    """Return the columns whose rules follow from counts, and those that need the rows in order."""
    counted: list[int] = []
    by_row: list[int] = []
    for column, attribute in enumerate(data.attributes):
        if column != data.target_index:
            (by_row if release.pivot and attribute.kind != "nominal" else counted).append(column)
    return counted, by_row
