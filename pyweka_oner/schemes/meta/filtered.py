"""FilteredClassifier: a base that sees every row through a filter fitted on the training rows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from typing import ClassVar

import numpy as np

from pyweka_oner.arrays import Integers
from pyweka_oner.core.attribute import MISSING, Attribute
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.distributions import Distributions
from pyweka_oner.errors import DataError
from pyweka_oner.io.arff.weka_text import header_text
from pyweka_oner.java.random import JavaRandom
from pyweka_oner.protocols.capabilities import Capabilities
from pyweka_oner.protocols.filter import ANY_DATA, Filter, FirstBatch, FittedFilter
from pyweka_oner.protocols.options import option
from pyweka_oner.protocols.ranges import contracted_range
from pyweka_oner.protocols.scheme import scheme_value, specification
from pyweka_oner.schemes.filters.choosing import Reorder
from pyweka_oner.schemes.filters.supervised_discretize import SupervisedDiscretize
from pyweka_oner.schemes.meta.resampling import columns_by_weight, seeded_by_data, without_weights
from pyweka_oner.schemes.meta.wrapper import WrappedModel, Wrapper


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class FilteredModel(WrappedModel):
    """The fitted ``filter``, and the ``base`` model, whose header is that of the filtered rows."""

    filter: FittedFilter

    def __post_init__(self) -> None:
        self._show(base=self.base.learner, filter=self.filter.filter)

    @cached_property
    def _needed(self) -> FittedFilter:
        return self.filter.narrowed(self.base.inputs)

    @property
    def inputs(self) -> Sequence[Attribute]:
        return self._needed.inputs

    def distributions(self, data: Dataset, rows: Integers | slice = slice(None)) -> Distributions:
        batch = self._inputs_of(data).take(np.arange(len(data))[rows])
        filtered, kept = self._needed.later_batch(batch)
        answers = self.base.distributions(filtered)
        if kept is None:
            return answers
        # A row that the filter removes gets a further answer, which leaves it unclassified.
        table = answers.full_table(len(self.target.labels))
        nothing = np.full(table.shape[1], 0 if self.target.has_labels else np.nan)
        outcomes = np.full(len(batch), len(table))
        outcomes[kept] = answers.outcomes
        chosen = None
        if answers.chosen is not None:
            chosen = np.full(len(batch), MISSING)
            chosen[kept] = answers.chosen
        return Distributions(np.vstack((table, nothing)), outcomes, chosen)

    def _inputs_of(self, data: Dataset) -> Dataset:
        """Drop needless columns and, as ``Evaluation`` does, hide the class from the filter."""
        names = {attribute.name for attribute in self.inputs}
        data = data.select(names) if names <= data.positions.keys() else data
        if (position := data.positions.get(self.target.name)) is None:
            return data
        unknown = MISSING if self.target.has_labels else np.nan
        return data.with_column(position, self.target, np.full(len(data), unknown))

    def __str__(self) -> str:
        return (
            f"FilteredClassifier using {specification(self.base.learner)} on data filtered through "
            f"{specification(self.filter.filter)}\n\n"
            f"Filtered Header\n{header_text(self.base.known_columns)}\n\n"
            f"Classifier Model\n{self.base}"
        )


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class DrawnColumnsModel(FilteredModel):
    """A ``base`` that could not use attribute weights, behind the columns drawn by them."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "learner", self.base.learner)

    def __str__(self) -> str:
        return str(self.base)


@dataclass(frozen=True, kw_only=True)
class FilteredClassifier(Wrapper[FilteredModel]):
    """Filter the training rows, learn from the result, and filter new rows alike.

    The filter is fitted again in each fold, so that it never sees the test rows.

    Parameters
    ----------
    base
        The learner to wrap.
    filter
        One from ``pyweka_oner.filters``, or its Weka command.
    seed
        With the training rows, it replaces the seeds of the filter and the base.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> learner = pw.meta.FilteredClassifier(pw.OneR(), filter=pw.filters.Remove(attributes="4"))
    >>> learner.fit(pw.load_dataset("iris")).base
    <OneRModel: petallength -> class, 3 branches, 143/150 correct>
    """

    java_name = "weka.classifiers.meta.FilteredClassifier"
    default_base = "weka.classifiers.trees.J48"
    randomizable = True
    unsupported: ClassVar = {
        "-doNotCheckForModifiedClassAttribute": "predictions of a changed class would be scored "
        "against the original one; apply that filter to the data first"
    }

    filter: Filter = option(
        "-F", SupervisedDiscretize(), "SPEC", "the filter", value=scheme_value("filter")
    )
    seed: int = option("-S", 1, "N", "seed of the filter, the base and any sample")

    def __post_init__(self) -> None:
        super().__post_init__()
        self._share_batch_size()

    @property
    def capabilities(self) -> Capabilities:
        # The filter, and then the base, refuse other attributes when they meet them.
        numeric = self.base.capabilities.numeric_class and self.filter.capabilities.numeric_class
        return replace(ANY_DATA, numeric_class=numeric)

    def build(self, data: Dataset) -> FilteredModel:
        # Seeding writes out a whole row, and most pipelines draw nothing.
        generator = cache(partial(seeded_by_data, data, self.seed))
        filter, base, sample = self.filter, self.base, data
        if sample.weights is not None and not filter.capabilities.row_weights:
            sample = without_weights(sample, generator())
        if filter.randomizable:
            filter = filter.with_seed(generator().next_int())
        sample, fitted = filter.first_batch(sample)
        if not fitted.keeps_class or sample.target != data.target:
            raise DataError(
                f"Cannot proceed: {filter.to_weka()} has modified the class attribute "
                f"{data.target.name!r}! Apply that filter to the data first"
            )
        if sample.weights is not None and not base.capabilities.row_weights:
            sample = without_weights(sample, generator())
        given, drawn = sample, None
        if _attribute_weights_differ(sample) and not base.capabilities.attribute_weights:
            given, drawn = _drawn_columns(sample, generator())
        if base.randomizable:
            base = base.with_seed(generator().next_int())
        model = base.build(base.prepare(given))
        if drawn:
            model = DrawnColumnsModel(
                learner=base, target=sample.target, header=sample.header, base=model, filter=drawn
            )
        return FilteredModel(
            learner=self,
            target=data.target,
            header=data.header,
            base=model,
            filter=fitted,
        )


def _attribute_weights_differ(data: Dataset) -> bool:
    return len({item.weight for item in data.attributes if item is not data.target}) > 1


def _drawn_columns(data: Dataset, generator: JavaRandom) -> FirstBatch:
    """Repeat heavy columns and drop light ones, as ``resampleAttributes`` does."""
    positions = [*columns_by_weight(data, generator), data.target_index]
    drawn, fitted = Reorder(attributes=contracted_range(positions)).first_batch(data)
    attributes = [replace(attribute, weight=1.0) for attribute in drawn.attributes]
    return FirstBatch(replace(drawn, attributes=attributes), fitted)
