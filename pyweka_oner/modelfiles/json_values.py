"""Numbers and texts in a JSON model file, checked as they are read."""

import json
import math
from typing import Any

import numpy as np

from pyweka_oner.arrays import Floats
from pyweka_oner.modelfiles.checks import require

type Json = dict[str, Any]

_NOT_FINITE = ("Infinity", "-Infinity", "NaN")


def write_number(number: float) -> float | str:
    """Return a number or, as JSON has only finite ones, its name."""
    return float(number) if math.isfinite(number) else json.dumps(number)


def write_numbers(numbers: Floats) -> list[float | str]:
    """Return an array as a list."""
    return list(map(write_number, numbers.tolist()))


def read_number(value: Any) -> float:
    """Undo `write_number`."""
    require(type(value) in (int, float) or value in _NOT_FINITE, "a number was expected")
    return float(value)


def read_numbers(entry: Json, key: str) -> Floats:
    """Return the list under a key as a read-only array."""
    numbers = np.array(list(map(read_number, get(entry, key, list))), np.float64)
    numbers.flags.writeable = False
    return numbers


def texts(entry: Json, key: str) -> tuple[str, ...]:
    """Return the list of texts under a key."""
    items = tuple(get(entry, key, list))
    require(all(type(item) is str for item in items), f"one of the {key} is not text")
    return items


def get[T](entry: Json, key: str, kind: type[T]) -> T:
    """Return the value under a key, which must be of exactly this type."""
    require(type(entry[key]) is kind, f"{key!r} is of the wrong type")
    return entry[key]
