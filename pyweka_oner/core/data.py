"""Data sets: Weka's view of a table, held as one array for each column."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.attribute import MISSING, Attribute, first_repeated
from pyweka_oner.core.columns import (
    Column,
    SparseColumn,
    checked_columns,
    dense,
    read_only,
    take_rows,
    take_sparse_rows,
)
from pyweka_oner.core.reading import Reading
from pyweka_oner.errors import DataError
lazy from pyweka_oner.java.dates import DEFAULT_PATTERN, DateFormat
lazy from pyweka_oner.text.html import html_block, html_table

_ROWS_IN_NOTEBOOK = 10


@dataclass(frozen=True)
class Header:
    """A data set without its rows."""

    attributes: Sequence[Attribute]
    target_index: int
    relation: str
    reading: Reading = field(default=Reading(), compare=False, repr=False)

    @property
    def target(self) -> Attribute:
        """The class attribute."""
        return self.attributes[self.target_index]


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """An immutable table with one class column.

    Parameters
    ----------
    attributes, columns
        One array, or sparse column, for each attribute. Arrays of the right type are
        shared, not copied.
    target_index
        The position of the class, by default the last.
    weights
        The weight of each row, or None where all are 1.
    relation
        The table's name.
    reading
        How the table was read, which a model applies to new data.
    sparse_rows
        Which rows an ARFF file wrote without their zeros, if any. They are written so again.

    Examples
    --------
    >>> size = Attribute("size")
    >>> buy = Attribute("buy", "nominal", ("yes", "no"))
    >>> Dataset([size, buy], [np.array([1.5, np.nan]), np.array([0, 1])], relation="shop")
    <Dataset 'shop': 2 rows, 2 attributes, class 'buy'>
    """

    attributes: Sequence[Attribute]
    columns: Sequence[Column]
    target_index: int = -1
    weights: Floats | None = None
    relation: str = "data"
    reading: Reading = field(default=Reading())
    sparse_rows: NDArray[np.bool_] | None = None

    def __post_init__(self) -> None:
        attributes = tuple(self.attributes)
        if not attributes:
            raise DataError("the data has no attributes")
        object.__setattr__(self, "attributes", attributes)
        if (name := first_repeated([attribute.name for attribute in attributes])) is not None:
            raise DataError(f"two attributes are named {name!r}; names must be unique")
        object.__setattr__(self, "columns", checked_columns(attributes, self.columns))
        object.__setattr__(self, "target_index", self.index(self.target_index))
        if self.weights is not None:
            if len(self.weights) != len(self):
                raise DataError(f"{len(self)} rows need as many weights, not {len(self.weights)}")
            weights = read_only(self.weights, np.dtype(np.float64))
            object.__setattr__(self, "weights", weights if (weights != 1).any() else None)

    def __len__(self) -> int:
        return len(self.columns[0])

    def __repr__(self) -> str:
        return (
            f"<Dataset {self.relation!r}: {len(self)} rows, "
            f"{len(self.attributes)} attributes, class {self.target.name!r}>"
        )

    def _repr_html_(self) -> str:
        first = self.take(np.arange(min(len(self), _ROWS_IN_NOTEBOOK)))
        columns = [_texts(item, first.values(at)) for at, item in enumerate(self.attributes)]
        rest = [["…"] * len(columns)] if len(first) < len(self) else []
        rows = [*zip(*columns, strict=True), *rest]
        return html_block(html_table(repr(self)[1:-1], list(self.positions), rows))

    @property
    def target(self) -> Attribute:
        """The class attribute."""
        return self.attributes[self.target_index]

    @cached_property
    def header(self) -> Header:
        """The attributes, class position and name, without the rows."""
        # Rows to be scored may have no class, and are not thereby of the class "None".
        reading = replace(self.reading, marked_gaps=self.reading.marked_gaps - {self.target.name})
        return Header(self.attributes, self.target_index, self.relation, reading)

    @cached_property
    def target_values(self) -> NDArray[Any]:
        """The class of each row: label codes, or numbers."""
        return self.values(self.target_index)

    @cached_property
    def is_labelled(self) -> NDArray[np.bool_]:
        """Whether the class of each row is known."""
        return ~self.target.is_missing(self.target_values)

    @property
    def row_weights(self) -> Floats:
        """The weight of each row, even where all are 1."""
        return np.ones(len(self)) if self.weights is None else self.weights

    @cached_property
    def positions(self) -> dict[str, int]:
        """The position of each attribute, by name."""
        return {attribute.name: index for index, attribute in enumerate(self.attributes)}

    def index(self, attribute: str | int) -> int:
        """Return the position of an attribute given by name or by position."""
        count = len(self.attributes)
        if type(attribute) is int and -count <= attribute < count:  # This needs no table of names.
            return attribute % count
        return find_position(self.positions, attribute)

    def values(self, attribute: str | int) -> NDArray[Any]:
        """Return a column as a dense array.

        Parameters
        ----------
        attribute
            A name, or a position from 0.

        Returns
        -------
        ndarray
            Doubles with NaN for a missing one, or positions in the labels with -1.
        """
        return dense(self.columns[self.index(attribute)])

    def count(self, rows: Integers | slice) -> int:
        """Return how many rows these positions, or this slice, stand for."""
        return len(range(len(self))[rows]) if isinstance(rows, slice) else len(rows)

    def with_target(self, attribute: str | int) -> Dataset:
        """Return the same table with another class.

        Parameters
        ----------
        attribute
            A name, or a position from 0.

        Returns
        -------
        Dataset
        """
        index = self.index(attribute)
        return self if index == self.target_index else replace(self, target_index=index)

    def labelled(self) -> Dataset:
        """Return the rows whose class is known."""
        return self if self.is_labelled.all() else self.take(self.is_labelled)

    def with_column(self, index: int, attribute: Attribute, column: Column) -> Dataset:
        """Return the same table with one column replaced."""
        attributes, columns = list(self.attributes), list(self.columns)
        attributes[index], columns[index] = attribute, column
        return replace(self, attributes=attributes, columns=columns)

    def without_values(self, name: str) -> Dataset:
        """Return the same table with every value of this column missing, if it has the column."""
        if (index := self.positions.get(name)) is None:
            return self
        attribute = self.attributes[index]
        gaps = np.full(len(self), MISSING if attribute.has_labels else np.nan, attribute.dtype)
        return self.with_column(index, attribute, gaps)

    def select(self, attributes: Iterable[str | int]) -> Dataset:
        """Return these attributes and the class, in their present order.

        Parameters
        ----------
        attributes
            Names, or positions from 0.

        Returns
        -------
        Dataset
        """
        attributes = [attributes] if isinstance(attributes, str) else attributes
        kept = sorted({self.target_index, *map(self.index, attributes)})
        return replace(
            self,
            attributes=[self.attributes[index] for index in kept],
            columns=[self.columns[index] for index in kept],
            target_index=kept.index(self.target_index),
        )

    def drop(self, *attributes: str | int) -> Dataset:
        """Return the table without these attributes.

        Parameters
        ----------
        attributes
            Names, or positions from 0; not the class.

        Returns
        -------
        Dataset
        """
        dropped = set(map(self.index, attributes))
        if self.target_index in dropped:
            raise DataError(f"cannot drop the class {self.target.name!r}; choose another class")
        return self.select(set(range(len(self.attributes))) - dropped)

    def take(self, rows: Sequence[int] | NDArray[Any]) -> Dataset:
        """Return some of the rows, in the order given.

        Parameters
        ----------
        rows
            Positions from 0, which may repeat, or a mask.

        Returns
        -------
        Dataset
        """
        chosen = np.atleast_1d(np.arange(len(self))[rows])
        sparse = [column for column in self.columns if isinstance(column, SparseColumn)]
        taken = iter(take_sparse_rows(sparse, chosen))
        return replace(
            self,
            columns=[
                next(taken) if isinstance(column, SparseColumn) else take_rows(column, chosen)
                for column in self.columns
            ],
            weights=None if self.weights is None else self.weights[chosen],
            sparse_rows=None if self.sparse_rows is None else self.sparse_rows[chosen],
        )


def _texts(attribute: Attribute, values: NDArray[Any]) -> list[str]:
    def text(value: Any) -> str:
        if attribute.kind == "date":
            return DateFormat(attribute.date_format or DEFAULT_PATTERN).format(value)
        return attribute.labels[value] if attribute.has_labels else f"{value:.15g}"

    cells = zip(values.tolist(), attribute.is_missing(values), strict=True)
    return ["?" if is_missing else text(value) for value, is_missing in cells]


def find_position(positions: Mapping[str, int], attribute: str | int) -> int:
    """Look up an attribute by name, or check its position, which may count from the end."""
    if isinstance(attribute, str) and attribute in positions:
        return positions[attribute]
    if not isinstance(attribute, int | np.integer):
        raise DataError(f"there is no attribute {attribute!r}; the data has {listed(positions)}")
    if not -len(positions) <= attribute < len(positions):
        raise DataError(f"there is no attribute at that position: the data has {len(positions)}")
    return int(attribute) % len(positions)


def find_names(names: Sequence[str], attributes: Iterable[str | int]) -> list[str]:
    """Return the names of attributes given by name or by position."""
    positions = {name: position for position, name in enumerate(names)}
    return [names[find_position(positions, attribute)] for attribute in attributes]


def listed(names: Iterable[str], most: int = 8) -> str:
    """List names for a message, shortening a long list."""
    names = list(names)
    rest = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(map(repr, names[:most])) + rest
