"""Read ARFF rows one value at a time. This reader decides what every row means."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.attribute import MISSING, Attribute
from pyweka_oner.core.data import listed
from pyweka_oner.io.arff.tokens import CLOSE, MISSING_MARK, OPEN, Block, Lines, shown, text_of
from pyweka_oner.java.parsing import parse_double
lazy from pyweka_oner.java.dates import DateFormat

# A row's columns, their values, and the tokens that follow.
type _Row = tuple[Sequence[int], list[float], list[bytes]]


class DenseRows(NamedTuple):
    """Consecutive rows: ``values[column, row]`` is a number or a label's code."""

    values: Floats
    weights: Floats


class SparseRows(NamedTuple):
    """Consecutive rows, as the ``columns`` and ``values`` of ``counts[row]`` cells each."""

    counts: Integers
    columns: Integers
    values: Floats
    weights: Floats
    #: Which of them were written as sparse rows.
    braced: NDArray[np.bool_]


type Rows = DenseRows | SparseRows


class RowReader:
    """Turn tokens into numbers and codes, collecting the labels of string attributes."""

    def __init__(self, attributes: Sequence[Attribute]) -> None:
        self.attributes = attributes
        #: The attributes, by column, that are not numeric. Of a wide file these are often few.
        self.not_numeric = {
            column: item for column, item in enumerate(attributes) if item.kind != "numeric"
        }
        #: For each string column, the codes given so far.
        self.strings: dict[int, dict[str, int]] = {
            column: {} for column, item in self.not_numeric.items() if item.kind == "string"
        }
        patterns = {item.date_format for item in self.not_numeric.values()}
        self.dates = {pattern: DateFormat(pattern) for pattern in patterns if pattern is not None}

    def read(self, block: Block) -> Rows:
        """Read every row; one sparse row makes them all sparse."""
        lines = Lines([block])
        width = len(self.attributes)
        counts, weights, braced = [], [], []
        values: list[float] = []
        columns: list[int] = []
        try:
            for tokens in lines:
                braced.append(tokens[0] == OPEN)
                split = self._sparse_row if braced[-1] else self._dense_row
                places, cells, rest = split(tokens)
                weights.append(self._weight(rest) if rest else 1.0)
                counts.append(len(cells))
                columns += places
                values += cells
        except ValueError as error:
            raise lines.error(f"{error}{self._count_advice(tokens)}") from None
        numbers, weighed = np.array(values, np.float64), np.array(weights, np.float64)
        if any(braced):
            return SparseRows(
                np.array(counts), np.array(columns, np.intp), numbers, weighed, np.array(braced)
            )
        return DenseRows(numbers.reshape(-1, width).T, weighed)

    def value(self, column: int, token: bytes) -> float:
        """Return the number or code that a token stands for, or raise ValueError."""
        attribute = self.attributes[column]
        if attribute.kind == "numeric" and token.removeprefix(b"-").replace(b".", b"", 1).isdigit():
            return float(token)  # Java and Python agree on such plain numbers.
        if token == MISSING_MARK:
            return MISSING if attribute.has_labels else math.nan
        try:
            text = text_of(token)
            if attribute.kind == "numeric":
                return parse_double(text)
            if attribute.kind == "nominal":
                return attribute.codes[text]
            if attribute.date_format is not None:
                return self.dates[attribute.date_format].parse(text)
            codes = self.strings[column]
            return codes.setdefault(text, len(codes))
        except KeyError:
            cause = f"{text[:60]!r} is not among the declared labels {listed(attribute.labels)}"
        except ValueError as error:
            cause = str(error) if len(token) < 200 else f"cannot read {shown(token)}"
        if "SSSS" in (attribute.date_format or ""):
            cause += "; S counts milliseconds, so cut the fractions of a second to three digits"
        raise ValueError(f"attribute {attribute.name!r}: {cause}")

    def _dense_row(self, tokens: list[bytes]) -> _Row:
        columns = range(len(self.attributes))
        values = list(map(self.value, columns, tokens, strict=False))
        if len(values) < len(columns):
            raise ValueError(f"attribute {self.attributes[len(values)].name!r} has no value")
        return columns, values, tokens[len(columns) :]

    def _sparse_row(self, tokens: list[bytes]) -> _Row:
        if CLOSE not in tokens:
            text_of(tokens[-1])  # An unclosed quote may have swallowed the brace.
            raise ValueError("a sparse row must end with } on the same line")
        end = tokens.index(CLOSE)
        if end % 2 == 0:
            raise ValueError("a sparse row holds pairs of an index and a value")
        columns: list[int] = []
        is_index = re.compile(r"[+-]?0*\d{1,10}").fullmatch
        for token in tokens[1:end:2]:
            index = text_of(token)
            column = int(index) if is_index(index) else -1
            if not 0 <= column < len(self.attributes):
                last = len(self.attributes) - 1
                raise ValueError(f"{shown(token)} is not an attribute's index, from 0 to {last}")
            if columns and column <= columns[-1]:
                raise ValueError(f"index {column} follows {columns[-1]}; indices must ascend")
            columns.append(column)
        # SparseInstance stores no zero, so -0 loses its sign.
        values = [value + 0.0 for value in map(self.value, columns, tokens[2:end:2], strict=False)]
        return columns, values, tokens[end + 1 :]

    def _weight(self, tokens: list[bytes]) -> float:
        if tokens[0] != OPEN:
            last = self.attributes[-1].name
            raise ValueError(f"surplus value {shown(tokens[0])} after the last attribute, {last!r}")
        if tokens[2:] != [CLOSE]:
            raise ValueError("a row's weight is one number in braces, last on the line")
        try:
            weight = parse_double(text_of(tokens[1]))
        except ValueError:
            raise ValueError(f"the row's weight {shown(tokens[1])} is not a number") from None
        return 1.0 if math.isnan(weight) else weight

    def _count_advice(self, tokens: list[bytes]) -> str:
        count, width = len(tokens), len(self.attributes)
        if count == width or OPEN in tokens:
            return ""
        if count < width:
            advice = "separate values with commas, and write ? for a missing one"
        else:
            advice = "put quotes around values with spaces or commas"
        return f" (values in the row: {count}, attributes: {width}; {advice})"
