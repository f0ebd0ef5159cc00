"""A fast path for counting a long numeric column.

It needs one sort where `count_numbers` needs two. Each row becomes one integer, with its value in
the high bits and its stratum in the low ones. The bits of a positive double ascend with its value,
and real columns use so few of the exponents that subtracting the smallest magnitude frees enough
room, with no loss. Where it does not, the bits that are left over name a band of values, and each
band is sorted on its own.
"""

from itertools import pairwise

import numpy as np

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.attribute import code_type
from pyweka_oner.fastpaths import compiled_when_large, is_large
from pyweka_oner.schemes.oner.counts import Counts
from pyweka_oner.schemes.oner.strata import Strata

_ROWS_FOR_PACKING = 50_000
_MAGNITUDE = (1 << 63) - 1
_SIGN = -(1 << 63)
_INFINITY = 0x7FF0 << 48
_NAN = 0x7FF8 << 48


def packing_repays(size: int) -> bool:
    """Tell whether a column is long enough for this route, which only Numba makes quick."""
    return is_large(size, _ROWS_FOR_PACKING) and _pack.repays(size // 50)


def count_packed(values: Floats, strata: Strata) -> Counts:
    """Count one column."""
    bits = values.view(np.int64)
    low_bits = max(strata.size - 1, 1).bit_length()
    smallest, largest = _magnitude_range.compiled(bits)
    # Zero keeps level 0, the smallest magnitude gets level 1, and NaN the highest level.
    offset = min(smallest, largest) - 1
    missing_level = largest - offset + 1
    keys, bands = np.empty(len(bits), np.int64), np.empty(len(bits), code_type(1 << low_bits))
    _pack.compiled(bits, strata.of_row, offset, missing_level, low_bits, keys, bands)
    edges = [0, len(keys)]
    if missing_level.bit_length() + low_bits > 63:
        order = bands.argsort(kind="stable")
        keys, bands = keys[order], bands[order]
        edges[1:1] = (np.flatnonzero(bands[1:] != bands[:-1]) + 1).tolist()
    # The values overwrite the keys from which they come.
    counts, size = Counts(keys.view(np.float64), *np.empty((2, len(keys)), np.int32)), 0
    for start, stop in pairwise(edges):
        keys[start:stop].sort()
        size += _count_runs.compiled(
            keys[start:stop],
            int(bands[start]),
            offset,
            missing_level,
            low_bits,
            keys[size:],
            counts.strata[size:],
            counts.sizes[size:],
        )
    return counts.pick(slice(size))


@compiled_when_large
def _magnitude_range(bits: Integers) -> tuple[int, int]:
    smallest, largest = _INFINITY, 1
    for row in range(len(bits)):
        magnitude = bits[row] & _MAGNITUDE
        smallest = min(smallest, magnitude if magnitude else _INFINITY)
        largest = max(largest, magnitude if magnitude <= _INFINITY else 1)
    return smallest, largest


@compiled_when_large
def _pack(
    bits: Integers,
    strata: Integers,
    offset: int,
    missing_level: int,
    low_bits: int,
    keys: Integers,
    bands: Integers,
) -> None:
    for row in range(len(bits)):
        magnitude = bits[row] & _MAGNITUDE
        level = max(magnitude - offset, 0)
        level = -level if bits[row] < 0 else level
        level = missing_level if magnitude > _INFINITY else level
        # The band is the nearest multiple, so that what remains fits a signed key.
        bands[row] = band = ((level >> (63 - low_bits)) + 1) >> 1
        keys[row] = ((level - (band << (64 - low_bits))) << low_bits) | strata[row]


@compiled_when_large
def _count_runs(
    keys: Integers,
    band: int,
    offset: int,
    missing_level: int,
    low_bits: int,
    value_bits: Integers,
    strata: Integers,
    sizes: Integers,
) -> int:
    size = run_start = 0
    for row in range(len(keys)):
        key = keys[row]
        if row + 1 == len(keys) or keys[row + 1] != key:
            level = (key >> low_bits) + (band << (64 - low_bits))
            bits = (abs(level) + offset) | (level & _SIGN) if level else 0
            value_bits[size] = _NAN if level == missing_level else bits
            strata[size] = key & ((1 << low_bits) - 1)
            sizes[size] = row + 1 - run_start
            size, run_start = size + 1, row + 1
    return size
