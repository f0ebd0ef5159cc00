"""Parse a Java object stream into inert records, with javaobj, and read their fields."""

import io
from typing import Any

import numpy as np
from javaobj.v2.api import ObjectTransformer
from javaobj.v2.beans import JavaArray, JavaInstance, JavaString
from javaobj.v2.core import JavaStreamParser
from numpy.typing import NDArray

from pyweka_oner.modelfiles.checks import require
from pyweka_oner.modelfiles.java_writing import (
    NEW_CLASS,
    NEW_LONG_STRING,
    NEW_OBJECT,
    NEW_STRING,
    STREAM_START,
)

_LENGTH_BYTES = {ord(NEW_STRING): 2, ord(NEW_LONG_STRING): 8}
_ARRAY_FORMATS = {ord("B"): "B", ord("C"): "H", ord("I"): "i", ord("D"): "d"}
_MOST_ANCESTORS = 8


def first_class_name(content: bytes) -> str | None:
    """Name the class of a stream's first object, without parsing what may be a large graph."""
    stream, start = io.BytesIO(content), STREAM_START + NEW_OBJECT + NEW_CLASS
    return _read_text(stream, 2) if stream.read(len(start)) == start else None


def parse(content: bytes) -> list[Any]:
    """Return the objects of a stream. A malformed one may raise any exception."""
    return _Parser(io.BytesIO(content)).run()


def class_name(record: Any) -> str:
    """Return the full name of an object's class."""
    return typed(record, JavaInstance).classdesc.name


def items(collection: Any) -> list[Any]:
    """Return the objects in a list or an array."""
    if isinstance(collection, JavaArray):
        return list(collection.data)
    if hasattr(collection, "m_Objects"):  # The FastVector of 3.6 and a Vector have spare room.
        found, size = collection.m_Objects[: collection.m_Size], collection.m_Size
    elif hasattr(collection, "elementData"):
        found, size = collection.elementData[: collection.elementCount], collection.elementCount
    else:  # An ArrayList writes its capacity first.
        (written,) = collection.annotations.values()
        found, size = written[1:], collection.size
    require(len(found) == size, "a list has the wrong length")
    return list(found)


def array_of(array: Any, dtype: type[np.int32 | np.uint16 | np.float64]) -> NDArray[Any]:
    """Return an array of Java's ``int``, ``char`` or ``double``."""
    expected = {np.int32: "[I", np.uint16: "[C", np.float64: "[D"}[dtype]
    require(typed(array, JavaArray).classdesc.name == expected, "an array is of the wrong type")
    values = np.array(array.data, dtype)
    values.flags.writeable = False
    return values


def text_of(string: Any) -> str:
    """Return the text of a ``String``."""
    return typed(string, JavaString).value


def typed[T](value: Any, kind: type[T]) -> T:
    """Return a field's value if it is of this very type."""
    require(type(value) is kind, "a field is of the wrong type")
    return value


class _Parser(JavaStreamParser):  # type: ignore[misc]
    """Decodes strings itself, as javaobj rejects U+D000 to U+D7FF, which is common Korean."""

    def __init__(self, stream: io.BytesIO) -> None:
        super().__init__(stream, [_Shortcuts()])
        self._stream = stream

    def _read_new_string(self, type_code: int) -> Any:
        if type_code not in _LENGTH_BYTES:
            return super()._read_new_string(type_code)
        string = JavaString(self._new_handle(), b"")
        string.value = _read_text(self._stream, _LENGTH_BYTES[type_code])
        self._set_handle(string.handle, string)
        return string


class _Shortcuts(ObjectTransformer):  # type: ignore[misc]
    """Keeps the time spent on parsing in proportion to the size of the stream."""

    def create_instance(self, classdesc: Any) -> None:
        for _ in range(_MOST_ANCESTORS):
            if (classdesc := classdesc.super_class) is None:
                return
        require(False, "a class has too many ancestors")

    def load_array(self, reader: Any, type_code: int, size: int) -> Any:
        item = _ARRAY_FORMATS.get(type_code)
        return item and reader.read(f">{size}{item}")


def _read_text(stream: io.BytesIO, length_bytes: int) -> str:
    length = int.from_bytes(stream.read(length_bytes))
    data = stream.read(length)
    require(len(data) == length, "it is cut short")
    units = data.replace(b"\xc0\x80", b"\0").decode(errors="surrogatepass")
    return units.encode("utf-16-be", "surrogatepass").decode("utf-16-be", "surrogatepass")
