"""Count the rows that have each (value, stratum), in many columns at once.

Each function suits one kind of column. All give the same: `Counts` of the columns end to end,
and their bounds. Column ``i`` has the counts from ``bounds[i]`` up to ``bounds[i + 1]``.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.fastpaths import compiled_when_large, is_large
from pyweka_oner.schemes.oner.strata import Strata

_VALUES_FOR_KEYS = 1000
_MAGNITUDE = (1 << 63) - 1


class Counts(NamedTuple):
    """``sizes[i]`` rows have the value ``values[i]`` and lie in the stratum ``strata[i]``.

    A column's counts ascend by value, with missing values (NaN) last, and then by stratum. The
    value of a label is its code. A pair may be listed several times, and a size may be zero.
    """

    values: Floats
    strata: Integers
    sizes: Integers

    def pick(self, chosen: slice | NDArray[Any]) -> Counts:
        """Return some of the counts."""
        return Counts(self.values[chosen], self.strata[chosen], self.sizes[chosen])


def count_numbers(columns: Floats, strata: Strata) -> tuple[Counts, Integers]:
    """Sort each row of ``columns``, a column of the data, and list its values one by one."""
    columns = columns + 0.0  # Zero and NaN each have several patterns of bits; leave one.
    np.putmask(columns, np.isnan(columns), np.nan)
    values = np.sort(columns)
    if is_large(columns.size, _VALUES_FOR_KEYS):
        in_order, doubtful = _strata_from_keys(columns, values, strata)
        if len(doubtful):
            in_order[doubtful] = _strata_by_value(columns[doubtful], strata)
    else:
        in_order = _strata_by_value(columns, strata)
    counts = Counts(values.ravel(), in_order.ravel(), np.ones(values.size, np.int32))
    return counts, np.arange(0, values.size + 1, values.shape[1])


def _strata_by_value(columns: Floats, strata: Strata) -> Integers:
    return strata.of_row[np.lexsort((strata.of_row[None].repeat(len(columns), 0), columns))]


def _strata_from_keys(
    columns: Floats, ascending: Floats, strata: Strata
) -> tuple[Integers, Integers]:
    """Do `_strata_by_value` ten times as fast, and list the columns where it may be wrong.

    The bits of a positive double ascend with its value. So overwrite the lowest bits with the
    stratum and sort the result, which errs only if two values differ in no other bit.
    """
    lowest = (1 << (strata.size - 1).bit_length()) - 1
    keys = columns.view(np.int64) >> 63
    keys &= _MAGNITUDE
    keys ^= columns.view(np.int64)  # The bits of a negative double descend, so flip them.
    keys &= ~lowest
    keys |= strata.of_row
    keys.sort()
    keys &= lowest
    bits = ascending.view(np.int64)
    changes = bits[:, 1:] ^ bits[:, :-1]
    return keys, np.flatnonzero(((changes > 0) & (changes <= lowest)).any(axis=1))


def count_labels(columns: Integers, label_count: int, strata: Strata) -> tuple[Counts, Integers]:
    """Count each row of ``columns`` in a table with a place for every label and stratum."""
    # The code of a missing label is -1, so its places wrap round to the end.
    width = label_count + 1
    places = width * strata.size
    firsts = np.arange(0, len(columns) * places + 1, places)
    if _tabulate.repays(columns.size // 100):
        table = np.zeros(firsts[-1], np.int32)
        _tabulate.compiled(columns.ravel(), strata.of_row, strata.size, places, table)
    else:
        keys = columns * np.int64(strata.size) + strata.of_row + firsts[:-1, None]
        keys[columns < 0] += places
        table = np.bincount(keys.ravel(), minlength=firsts[-1]).astype(np.int32)
    used = (table > 0).nonzero()[0]
    lines = used // strata.size
    codes = lines - lines // width * width
    values = np.where(codes < label_count, codes, np.nan)
    return Counts(values, used - lines * strata.size, table[used]), used.searchsorted(firsts)


@compiled_when_large
def _tabulate(
    codes: Integers, strata: Integers, stratum_count: int, places: int, table: Integers
) -> None:
    for column in range(len(codes) // len(strata)):
        own_codes = codes[column * len(strata) :]
        own_table = table[column * places : (column + 1) * places]
        for row in range(len(strata)):
            own_table[own_codes[row] * stratum_count + strata[row]] += 1


def count_sparse(
    rows: Sequence[Integers], values: Sequence[Floats], strata: Strata
) -> tuple[Counts, Integers]:
    """List each column's stored values one by one, and its zeros a stratum at a time."""
    columns = np.arange(len(rows)).repeat([len(stored) for stored in rows])
    stored = strata.of_row[np.concatenate(rows)]
    zeros = np.tile(np.bincount(strata.of_row, minlength=strata.size), len(rows))
    zeros -= np.bincount(columns * strata.size + stored, minlength=len(zeros))
    zero_columns, zero_strata = np.divmod(np.arange(len(zeros)), strata.size)
    columns = np.concatenate((columns, zero_columns))
    counts = Counts(
        np.concatenate((*values, np.zeros(len(zeros)))),
        np.concatenate((stored, zero_strata)),
        np.concatenate((np.ones(len(stored), np.int32), zeros), dtype=np.int32),
    )
    order = np.lexsort((counts.strata, counts.values, columns))
    return counts.pick(order), columns[order].searchsorted(np.arange(len(rows) + 1))
