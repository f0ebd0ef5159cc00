"""What a filter supplies, and the treatment of first and later batches that follows from it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple

import numpy as np

from pyweka_oner.arrays import Integers
from pyweka_oner.core.attribute import MISSING, Attribute
from pyweka_oner.core.columns import Column
from pyweka_oner.core.data import Dataset, Header
from pyweka_oner.core.matching import as_stored
from pyweka_oner.errors import DataError
from pyweka_oner.io.sources import Source, new_data, training_data
from pyweka_oner.protocols.capabilities import (
    Capabilities,
    check_class,
    check_no_attribute_weights,
    check_no_row_weights,
    check_no_strings,
    with_whole_numbers_as_labels,
)
from pyweka_oner.protocols.options import switch
from pyweka_oner.protocols.scheme import Scheme

#: What most filters take.
ANY_DATA = Capabilities(numeric_class=True, strings=True, row_weights=True, attribute_weights=True)


class LaterBatch(NamedTuple):
    """Filtered rows, and the position that each had before; None if all were kept."""

    data: Dataset
    kept: Integers | None = None


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class FittedFilter:
    """A filter that has seen its first batch. Unless a subclass says more, later rows pass.

    Attributes
    ----------
    filter
        The settings that made it.
    header
        Of the first batch, before it was filtered.
    has_class
        Whether the class of ``header`` counted as one.
    """

    filter: Filter
    header: Header
    has_class: bool = True

    def convert(self, data: Dataset) -> LaterBatch:
        """Filter rows that have the columns of ``header``, perhaps with further labels."""
        return LaterBatch(data)

    @property
    def keeps_class(self) -> bool:
        """Whether the output has a class. If not, its last column stands in for one."""
        return self.has_class

    @property
    def inputs(self) -> Sequence[Attribute]:
        """The attributes that a later batch must have: by default, all but the class."""
        target = self.header.target if self.has_class else None
        return [attribute for attribute in self.header.attributes if attribute is not target]

    def narrowed(self, wanted: Sequence[Attribute]) -> FittedFilter:
        """Return a filter that gives at least these columns, and may need fewer `inputs`."""
        return self

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.filter.to_weka()}>"

    def apply(self, data: Source) -> Dataset:
        """Filter a later batch with what was learnt from the first.

        Parameters
        ----------
        data
            A data set, file or frame. Columns and labels are matched by name. If it lacks
            the class, every row's class is missing.

        Returns
        -------
        Dataset

        Examples
        --------
        >>> import pyweka_oner as pw
        >>> iris = pw.load_dataset("iris")
        >>> pw.filters.Remove(attributes="1-2").fit(iris).apply(iris.take([0])).values(0)
        array([1.4])
        """
        batch = new_data(data, self.inputs, self.header, with_class=self.has_class)
        return self.later_batch(batch).data

    def later_batch(self, data: Dataset) -> LaterBatch:
        """Match the columns of a later batch to the first's, and filter it."""
        filtered, kept = self.convert(self._matched(data))
        return LaterBatch(self.filter.sign(filtered), kept)

    def _matched(self, data: Dataset) -> Dataset:
        header = self.header
        if data.header == header:
            return data
        needed = {attribute.name for attribute in self.inputs}
        pairs = [_column(data, wanted, wanted.name in needed) for wanted in header.attributes]
        attributes, columns = zip(*pairs, strict=True)
        return replace(
            data,
            attributes=attributes,
            columns=columns,
            target_index=header.target_index,
            relation=header.relation,
        )


def _column(data: Dataset, wanted: Attribute, needed: bool) -> tuple[Attribute, Column]:
    position = data.positions.get(wanted.name)
    if position is None and not needed:
        return wanted, np.full(len(data), MISSING if wanted.has_labels else np.nan, wanted.dtype)
    # Strings are free text, with no labels to match.
    if position is not None and data.attributes[position].kind == wanted.kind == "string":
        return data.attributes[position], data.columns[position]
    return as_stored(data, wanted)


class FirstBatch(NamedTuple):
    """The filtered training rows, and the filter that has learnt from them."""

    data: Dataset
    fitted: FittedFilter


@dataclass(frozen=True, kw_only=True)
class Filter(Scheme, ABC):
    """The settings of a filter. A subclass supplies its ``java_name``, fields and `build`.

    Parameters
    ----------
    check_capabilities
        False is Weka's ``-do-not-check-capabilities``.
    debug
        Weka takes this for every filter. It changes only the relation name.
    """

    role: ClassVar[str] = "filter"
    #: Whether it needs a class.
    supervised: ClassVar[bool] = False
    #: Whether every row needs its class, except on the command line.
    needs_labels: ClassVar[bool] = False

    debug: bool = switch("-output-debug-info", "")
    check_capabilities: bool = switch(
        "-do-not-check-capabilities", "filter data that Weka refuses", default=True
    )

    @property
    def capabilities(self) -> Capabilities:
        """The data that this filter takes."""
        return ANY_DATA

    @property
    def keeps_rows(self) -> bool:
        """Whether every row of every batch comes out, in order."""
        return False

    @property
    def members(self) -> tuple[Filter, ...]:
        """The filters that this one applies, each of which also signs the relation name."""
        return ()

    @abstractmethod
    def build(self, data: Dataset, has_class: bool) -> FirstBatch:
        """Learn from accepted data, and filter it. The relation keeps its name."""

    def apply(self, data: Source, target: str | int | None = None) -> Dataset:
        """Filter a data set, as Weka's Explorer does.

        Parameters
        ----------
        data
            A data set, a file or a frame.
        target
            The name or position of the class, by default the last column.

        Returns
        -------
        Dataset

        Examples
        --------
        >>> import pyweka_oner as pw
        >>> pw.filters.Remove(attributes="1-2").apply(pw.load_dataset("iris")).relation
        'iris-weka.filters.unsupervised.attribute.Remove-R1-2'
        """
        return self.first_batch(training_data(data, target)).data

    def fit(self, data: Source, target: str | int | None = None) -> FittedFilter:
        """Learn from a first batch how to filter later ones.

        Parameters
        ----------
        data
            A data set, a file or a frame.
        target
            The name or position of the class, by default the last column.

        Returns
        -------
        FittedFilter

        Examples
        --------
        >>> import pyweka_oner as pw
        >>> fitted = pw.filters.Remove(attributes="1").fit(pw.load_dataset("iris"))
        >>> fitted.filter.attributes
        '1'
        """
        return self.first_batch(training_data(data, target)).fitted

    def first_batch(
        self, data: Dataset, *, has_class: bool = True, check_rows: bool = True
    ) -> FirstBatch:
        """Check the data, learn from it and filter it.

        Weka's command line has no class unless it is given one, and checks no rows.
        """
        filtered, fitted = self.build(self._accepted(data, has_class, check_rows), has_class)
        return FirstBatch(fitted.filter.sign(filtered), fitted)

    def sign(self, data: Dataset) -> Dataset:
        """Add this filter to the relation name, as ``Filter.setOutputFormat`` does."""
        options = "".join(word.strip() for word in self.options())
        return replace(data, relation=f"{data.relation}-{self.java_name}{options}")

    def _accepted(self, data: Dataset, has_class: bool, check_rows: bool) -> Dataset:
        takes = self.capabilities
        if self.supervised and not has_class:
            raise DataError(f"{self.name} needs a class; name it with -c, such as -c last")
        if has_class and not takes.numeric_class:
            data = with_whole_numbers_as_labels(data)
            check_class(self.name, data.target, numeric=False, strictly=self.check_capabilities)
        if self.check_capabilities:
            if not takes.strings:
                check_no_strings(self.name, data)
            if not takes.attribute_weights:
                check_no_attribute_weights(self.name, data)
            if check_rows and not takes.row_weights:
                check_no_row_weights(self.name, data)
            if check_rows and self.needs_labels:
                _check_labels(self.name, data)
        return data


def _check_labels(name: str, data: Dataset) -> None:
    if not data.is_labelled.all():
        raise DataError(
            f"{name}: Cannot handle missing class values! Row "
            f"{data.is_labelled.argmin() + 1} has no {data.target.name!r}"
        )
