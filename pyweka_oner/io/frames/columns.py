"""Turn one column of a frame, an array or a list into an attribute and its values."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from types import NoneType
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
from narwhals.dependencies import get_pandas, get_pyarrow
from numpy.typing import DTypeLike, NDArray
lazy import pyarrow as pa

from pyweka_oner.core.arrow import to_numpy
from pyweka_oner.core.attribute import MISSING, Attribute
from pyweka_oner.core.columns import Column, DeferredColumn, SparseColumn
from pyweka_oner.core.distinct import by_appearance, distinct_texts, distinct_whole_numbers
from pyweka_oner.errors import DataError
from pyweka_oner.fastpaths import is_large
from pyweka_oner.io.frames.dates import objects_to_instants, to_instants
from pyweka_oner.io.frames.labels import (
    Converted,
    is_missing,
    nominal,
    nominal_by_appearance,
    object_array,
)

_TEXTS_FOR_ARROW = 1000
_TRUTH_VALUES = np.array([False, True])
_KINDS: dict[str, tuple[type, ...]] = {
    "booleans": (bool, np.bool_),
    "durations": (datetime.timedelta, np.timedelta64),
    "numbers": (Real, Decimal),
    "text": (str, bytes),
    "dates": (datetime.date, np.datetime64),
    "complex numbers": (complex, np.complexfloating),
}


def convert_column(
    name: str,
    column: Any,
    *,
    as_labels: bool = False,
    zone: str | None = None,
    missing: Sequence[str] = (),
    deferred: bool = False,
) -> Converted:
    """Convert a column. With ``as_labels``, whole numbers are labels, exact at any size.

    Times without a zone are read in ``zone``, by default the machine's. The ``missing``
    markers may stand among objects of any type. If ``deferred``, any copying of numbers or
    codes waits until they are used.
    """
    converted = _Converter(name, as_labels, zone, missing).any_column(column)
    if isinstance(converted.values, DeferredColumn) and not deferred:
        return converted._replace(values=converted.values.convert())
    return converted


def column_refusal(name: str, contents: str) -> DataError:
    """Return the error for a column that holds neither numbers, labels nor dates."""
    return DataError(
        f"the column {name!r} holds {contents}; turn it into numbers, labels or dates, or leave "
        "it out"
    )


@dataclass(frozen=True)
class _Converter:
    name: str
    as_labels: bool = False
    zone: str | None = None
    missing: Sequence[str] = ()

    def any_column(self, column: Any) -> Converted:
        if isinstance(column, np.ndarray):
            return self.numpy(column)
        if isinstance(column, list | tuple):
            return self.objects(column)
        if isinstance(column, SparseColumn):
            if column.values.dtype.kind not in "biuf":
                raise column_refusal(self.name, f"values of type {column.values.dtype}")
            return Converted(Attribute(self.name), column)
        if (pd := get_pandas()) and isinstance(column, pd.Series | pd.Index):
            return self.pandas(column.array)
        if pd and isinstance(column, pd.api.extensions.ExtensionArray):
            return self.pandas(column)
        if get_pyarrow() and isinstance(column, pa.Array | pa.ChunkedArray):
            return self.arrow(column)
        series = nw.from_native(column, series_only=True, pass_through=True)
        if isinstance(series, nw.Series):
            return self.series(series)
        if hasattr(column, "__array__"):
            return self.numpy(np.asarray(column))
        return self.objects(list(column))

    def series(self, series: nw.Series[Any]) -> Converted:
        if series.implementation.is_pyarrow():  # Its to_arrow() would copy.
            return self.arrow(series.to_native())
        dtype = series.dtype
        if dtype == nw.Object:
            return self.objects(series.to_list())
        if dtype in (nw.Int128, nw.UInt128):  # Arrow has no such types.
            series = series.cast(nw.Float64)
        if isinstance(dtype, nw.Enum) and series.implementation.is_polars():
            # Unlike pandas and Arrow, Polars has no way to make a code without a label.
            deferred = DeferredColumn(lambda: _arrow_codes(series.to_arrow()), len(series))
            return nominal(self.name, object_array(dtype.categories), deferred, declared=True)
        if dtype == nw.Categorical and series.implementation.is_polars():
            # It declares no order: its codes come from a list that all columns share.
            native = series.to_native()
            physical = native.to_physical().to_arrow()
            narrow = physical.type.bit_width < 32  # Then the codes may use the sign bit.
            stored = to_numpy(physical.cast("int32") if narrow else physical, np.int32)
            firsts, codes = by_appearance(stored, int(stored.max(initial=0)) + 1)
            labels = object_array(native.gather(firsts).to_list())
            return nominal(self.name, labels, codes, declared=False)
        return self.arrow(series.to_arrow())

    def pandas(self, array: Any) -> Converted:
        if array.dtype.name == "category":
            return nominal(self.name, _categories(array.categories), array.codes, declared=True)
        if hasattr(array, "__arrow_array__") and array.dtype.name[:6] not in ("period", "interv"):
            return self.arrow(array.__arrow_array__())
        if getattr(array.dtype, "tz", None):
            return self.dates(np.asarray(array.tz_convert(None)), in_utc=True)
        return self.numpy(np.asarray(array))

    def arrow(self, array: Any) -> Converted:
        kind = array.type
        if kind in (pa.string(), pa.large_string(), pa.string_view()):
            array = array.dictionary_encode()  # Numbers the texts by first appearance.
        if isinstance(array, pa.ChunkedArray):
            if pa.types.is_dictionary(kind) and array.num_chunks > 1:
                return self.dictionaries(array.chunks)
            chunks = array.chunks or [pa.nulls(0, array.type)]
            array = chunks[0] if len(chunks) == 1 else array.combine_chunks()
        if pa.types.is_dictionary(array.type):
            values, codes = object_array(array.dictionary.to_pylist()), _arrow_codes(array)
            return nominal(self.name, values, codes, declared=pa.types.is_dictionary(kind))
        if pa.types.is_duration(kind) or pa.types.is_interval(kind):
            raise column_refusal(self.name, "durations")
        if pa.types.is_boolean(kind):
            codes = to_numpy(array.cast(pa.int8()), np.int8)
            return nominal_by_appearance(self.name, _TRUTH_VALUES, codes)
        if pa.types.is_timestamp(kind) or pa.types.is_date(kind):
            in_utc = getattr(kind, "tz", None) is not None
            return self.dates(array.to_numpy(zero_copy_only=False), in_utc=in_utc)
        if pa.types.is_floating(kind) or pa.types.is_integer(kind):
            if not array.null_count:
                return self.numpy(to_numpy(array, kind.to_pandas_dtype()))
            if not (self.as_labels and pa.types.is_integer(kind)):
                doubles = DeferredColumn(
                    lambda: to_numpy(array.cast("float64", safe=False), np.float64), len(array)
                )
                return self.numbers(doubles, kind.to_pandas_dtype())
            encoded = array.dictionary_encode()
            numbers = to_numpy(encoded.dictionary, kind.to_pandas_dtype())
            return nominal(self.name, numbers, _arrow_codes(encoded), declared=False)
        return self.objects(array.to_pylist())

    def dictionaries(self, chunks: list[Any]) -> Converted:
        # Arrow cannot join dictionaries that hold a null, or that together need a wider index.
        positions: dict[Any, int] = {}
        codes, dictionary = [], None
        for chunk in chunks:
            if dictionary is None or not chunk.dictionary.equals(dictionary):
                dictionary = chunk.dictionary
                own = [
                    positions.setdefault(item, len(positions)) for item in dictionary.to_pylist()
                ]
                table = np.array([*own, MISSING], np.int32)
            codes.append(table[_arrow_codes(chunk)])
        return nominal(self.name, object_array(positions), np.concatenate(codes), declared=True)

    def numpy(self, array: NDArray[Any]) -> Converted:
        if array.ndim != 1:
            raise column_refusal(self.name, "several values in each row")
        kind = array.dtype.kind
        if isinstance(array, np.ma.MaskedArray):
            return self.objects(array.tolist())
        if kind == "U" and array.itemsize and is_large(len(array), _TEXTS_FOR_ARROW):
            return nominal(self.name, *distinct_texts(array), declared=False)
        if kind in "OUST":
            return self.objects(array.tolist())
        if kind in "iuf" and self.as_labels and (distinct := distinct_whole_numbers(array)):
            return nominal(self.name, *distinct, declared=False)
        if kind in "iuf":
            doubles = DeferredColumn(lambda: np.ascontiguousarray(array, np.float64), len(array))
            return self.numbers(doubles, array.dtype)
        if kind == "b":
            return nominal_by_appearance(self.name, _TRUTH_VALUES, array.astype(np.int8))
        if kind == "M":
            return self.dates(array, in_utc=False)
        raise column_refusal(self.name, f"values of type {array.dtype}")

    def objects(self, items: Any) -> Converted:
        types = set(map(type, items))
        if float in types and types <= {float, NoneType}:
            return self.numpy(np.array(items, np.float64))
        try:
            distinct = dict.fromkeys(items, MISSING)
        except TypeError:
            raise column_refusal(self.name, "lists or other containers") from None
        known = [item for item in distinct if not is_missing(item)]
        if self.missing and not all(isinstance(item, str) for item in known):
            known = [item for item in known if item not in self.missing]
        distinct.update(zip(known, range(len(known)), strict=True))
        codes = np.fromiter(map(distinct.__getitem__, items), np.int32, len(items))
        kind = self.kind_of(known)
        if kind == "dates":
            instants = np.append(objects_to_instants(known, self.zone), np.nan)[codes]
            local = not any(getattr(item, "tzinfo", None) for item in known)
            return Converted(Attribute(self.name, "date"), instants, local=local)
        if kind != "numbers" or self.as_labels:
            return nominal(self.name, object_array(known), codes, declared=False)
        try:
            numbers = np.array([*known, np.nan], np.float64)
        except OverflowError:
            raise column_refusal(self.name, "a number too large for a double") from None
        whole = all(isinstance(item, int | np.integer) for item in known)
        return self.numbers(numbers[codes], np.int64 if whole else np.float64)

    def numbers(self, values: Column, own_type: DTypeLike) -> Converted:
        # The empty array remembers the type, in case OneR takes these numbers as labels.
        return Converted(Attribute(self.name, originals=np.empty(0, own_type)), values)

    def kind_of(self, known: list[Any]) -> str:
        examples = {
            next(
                (kind for kind, bases in _KINDS.items() if issubclass(cls, bases)), "objects"
            ): item
            for cls, item in dict(zip(map(type, known), known, strict=True)).items()
        }
        if len(examples) > 1 and not self.as_labels:
            mixture = " and ".join(f"{kind} ({item!r})" for kind, item in examples.items())
            raise DataError(
                f"the column {self.name!r} mixes {mixture}; give it one type, "
                "with None for missing values"
            )
        kind = "objects" if len(examples) > 1 else next(iter(examples), "numbers")
        if kind in ("durations", "complex numbers"):
            raise column_refusal(self.name, kind)
        return kind

    def dates(self, times: NDArray[Any], *, in_utc: bool) -> Converted:
        instants = to_instants(times, self.zone, in_utc=in_utc)
        return Converted(Attribute(self.name, "date"), instants, local=not in_utc)


def _categories(index: Any) -> NDArray[Any]:
    plain = isinstance(index.dtype, np.dtype) and index.dtype.kind in "biuf"
    return np.asarray(index) if plain else object_array(index.tolist())


def _arrow_codes(array: Any) -> NDArray[Any]:
    """Return the indices of a dictionary array, with -1 for null."""
    indices, bits = array.indices, array.indices.type.bit_width
    if len(array.dictionary) > 1 << (bits - 1):  # Unsigned, and using the sign bit.
        indices, bits = indices.cast("int64"), 64
    return to_numpy(indices, f"int{bits}")
