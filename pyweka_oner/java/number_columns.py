"""Print a whole column of numbers as `rounded` prints one."""

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.fastpaths import is_large
from pyweka_oner.java.numbers import rounded

#: A double holds this many decimal digits exactly.
_EXACT_DIGITS = 15
#: As in 0.00012345678901234567; a smaller number gets an exponent.
_MOST_PLACES_IN_REPR = 20
_SHORTEST_COLUMN = 60


def rounded_column(values: Floats, places: int) -> list[str]:
    """Return `rounded` for each value.

    >>> rounded_column(np.array([0.0625, -1e-9, 92.0, np.nan] * 20), 3)[:4]
    ['0.063', '-0', '92', 'NaN']
    """
    if not is_large(len(values), _SHORTEST_COLUMN):
        return [rounded(value, places) for value in values.tolist()]
    # With fewer decimals, more digits fit: so try first whether a few say all there is.
    with np.errstate(all="ignore"):
        sizes = np.abs(values)
        for decimals in sorted({0, min(places, 6), min(places, _EXACT_DIGITS)}):
            scaled = sizes * 10.0**decimals
            units = np.rint(scaled)
            is_exact = units / 10.0**decimals == sizes
            if (is_exact | np.isnan(values)).all():
                break
        # The product is itself rounded, so it cannot settle a value that lies next to a tie.
        is_clear = 0.5 - np.abs(scaled - units) > np.spacing(scaled)
        settled = (units < 10**_EXACT_DIGITS) & (is_exact | (is_clear & (decimals == places)))
    texts = _spelled(np.where(settled, units, 0).astype(np.int64), np.signbit(values), decimals)
    rows = np.flatnonzero(~settled)
    for row, text in zip(rows.tolist(), _one_by_one(values[rows], places), strict=True):
        texts[row] = text
    return texts


def _one_by_one(values: Floats, places: int) -> list[str]:
    if places < _MOST_PLACES_IN_REPR:
        return [rounded(value, places) for value in values.tolist()]
    # Nothing is rounded, so Python's text stands for a fraction that has no exponent.
    texts = list(map(repr, values.tolist()))
    is_plain = (np.abs(values) >= 1e-4) & (np.abs(values) > np.abs(np.trunc(values)))
    for row in np.flatnonzero(~is_plain).tolist():
        texts[row] = rounded(values[row], places)
    return texts


def _spelled(units: Integers, negative: NDArray[np.bool_], decimals: int) -> list[str]:
    """Write ``units / 10**decimals`` from its last character to its first; 0 stands for none."""
    characters = [np.full(len(units), ord("\n"), np.uint8)]
    has_fraction = np.zeros(len(units), np.bool_)
    for place in range(max(len(str(units.max(initial=0))), decimals + 1)):
        higher = units // 10
        digits = (units - 10 * higher).astype(np.uint8)
        if place < decimals:
            has_fraction |= digits > 0
            characters.append((digits + ord("0")) * has_fraction)
        elif place == decimals:
            characters += [has_fraction * np.uint8(ord(".")), digits + ord("0")]
        else:
            characters.append((digits + ord("0")) * (units > 0))
        units = higher
    characters.append(negative * np.uint8(ord("-")))
    text = np.stack(characters[::-1], axis=1).tobytes().translate(None, b"\0")
    return text.decode().split("\n")[:-1]
