"""``java.util.Random``, and the shuffle that Weka builds on it."""

import operator

from pyweka_oner.arrays import Integers
from pyweka_oner.errors import DataError
from pyweka_oner.fastpaths import compiled_when_large, loop_helper

_MULTIPLIER = 0x5DEECE66D
_MASK = (1 << 48) - 1


class JavaRandom:
    """The generator that ``new Random(seed)`` makes.

    >>> JavaRandom(42).next_double()
    0.7275636800328681
    """

    def __init__(self, seed: int) -> None:
        try:
            self._state = (operator.index(seed) ^ _MULTIPLIER) & _MASK
        except TypeError:
            raise DataError(f"the seed must be a whole number, not {seed!r}") from None

    def next_double(self) -> float:
        """Draw a number from 0 up to 1."""
        first = _advance(self._state)
        self._state = _advance(first)
        return ((first >> 22 << 27) + (self._state >> 21)) / (1 << 53)

    def shuffle(self, rows: Integers) -> None:
        """Shuffle in place, as ``Instances.randomize`` does."""
        self._state = _shuffle.for_steps(len(rows))(rows, self._state)


@loop_helper
def _advance(state: int) -> int:
    return (state * _MULTIPLIER + 11) & _MASK


@compiled_when_large
def _shuffle(rows: Integers, state: int) -> int:
    position = len(rows) - 1
    while position > 0:
        state = _advance(state)
        draw = state >> 17
        bound = position + 1
        # Random.nextInt takes the high bits for a power of two. Otherwise it draws again
        # if the draw lies in the last, incomplete run of remainders.
        if bound & position == 0:
            other = bound * draw >> 31
        else:
            other = draw % bound
            if draw - other + position >= 1 << 31:
                continue
        rows[position], rows[other] = rows[other], rows[position]
        position -= 1
    return state
