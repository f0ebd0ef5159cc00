"""``java.util.Random``, and the shuffle that Weka builds on it."""

import operator

import numpy as np

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.errors import DataError
from pyweka_oner.fastpaths import compiled_when_large, loop_helper

_MULTIPLIER = 0x5DEECE66D
_INCREMENT = 11
_MASK = (1 << 48) - 1
#: A rejected draw wastes those made after it, so they are made in short runs.
_DRAWS_AT_ONCE = 8192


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

    def next_doubles(self, count: int) -> Floats:
        """Draw what so many calls of `next_double` would."""
        states = self._next_states(2 * count)
        return ((states[::2] >> 22 << 27) + (states[1::2] >> 21)) / (1 << 53)

    def next_int(self, bound: int | None = None) -> int:
        """Draw a whole number below the ``bound`` or, without one, any signed 32-bit number.

        >>> JavaRandom(42).next_int(), JavaRandom(42).next_int(10)
        (-1170105035, 0)
        """
        if bound is not None:
            return int(self.next_ints(np.array([bound]))[0])
        self._state = _advance(self._state)
        return wrapped(self._state >> 16)

    def next_ints(self, bounds: Integers) -> Integers:
        """Draw what a call of `next_int` with each of these positive bounds would.

        >>> JavaRandom(42).next_ints(np.full(5, 10)).tolist()
        [0, 3, 8, 4, 0]
        """
        bounds = np.asarray(bounds, np.int64)
        numbers = np.empty(len(bounds), np.int64)
        done = 0
        while done < len(bounds):
            limits = bounds[done : done + _DRAWS_AT_ONCE]
            states = self._next_states(len(limits))
            draws = states >> 17
            remainders = draws % limits
            # Random.nextInt takes the high bits for a power of two. Otherwise it draws again
            # if the draw lies in the last, incomplete run of remainders.
            drawn = np.where(limits & (limits - 1), remainders, limits * draws >> 31)
            numbers[done : done + len(limits)] = drawn
            rejected = np.flatnonzero(draws - remainders + limits > 1 << 31)
            if len(rejected):
                self._state = int(states[rejected[0]])
            done += int(rejected[0]) if len(rejected) else len(limits)
        return numbers

    def shuffle(self, rows: Integers) -> None:
        """Shuffle in place, as ``Instances.randomize`` does."""
        self._state = _shuffle.for_steps(len(rows))(rows, self._state)

    def _next_states(self, count: int) -> Integers:
        """Advance so many times at once: k steps are again one product and one sum."""
        # Arrays wrap round at 64 bits, which leaves the 48 that count intact.
        powers = np.full(count + 1, _MULTIPLIER, np.int64)
        powers[0] = 1
        np.cumprod(powers, out=powers)
        states: Integers = (powers[1:] * self._state + _INCREMENT * powers[:-1].cumsum()) & _MASK
        if count:
            self._state = int(states[-1])
        return states


def string_hash(text: str) -> int:
    """Return Java's ``String.hashCode``, from which Weka makes seeds.

    >>> string_hash("hello"), string_hash("polygenelubricants")
    (99162322, -2147483648)
    """
    code = 0
    for unit in np.frombuffer(text.encode("utf-16-le", "surrogatepass"), "<u2").tolist():
        code = wrapped(31 * code + unit)
    return code


def wrapped(number: int) -> int:
    """Return what is left of a number in a Java ``int``."""
    return (number + (1 << 31)) % (1 << 32) - (1 << 31)


@loop_helper
def _advance(state: int) -> int:
    return (state * _MULTIPLIER + _INCREMENT) & _MASK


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
