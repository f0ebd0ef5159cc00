"""Filters that draw rows at random, with Weka's own draws."""

import warnings
from dataclasses import dataclass, replace

import numpy as np

from pyweka_oner.arrays import Integers
from pyweka_oner.core.data import Dataset
from pyweka_oner.errors import DataError, DataNotice
from pyweka_oner.fastpaths import compiled_when_large
from pyweka_oner.java.random import JavaRandom
from pyweka_oner.protocols.capabilities import MAX_ROWS, Capabilities
from pyweka_oner.protocols.options import option, switch
from pyweka_oner.schemes.filters.rows import CountingFilter, RowFilter


@dataclass(frozen=True, kw_only=True)
class Randomize(RowFilter):
    """Shuffle the rows.

    Parameters
    ----------
    seed
        Of Java's generator.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> len(Randomize(seed=1).apply(pw.load_dataset("iris")))
    150
    """

    java_name = "weka.filters.unsupervised.instance.Randomize"
    randomizable = True

    seed: int = option("-S", 42, "N", "the seed")

    def choose(self, data: Dataset) -> Integers:
        order = np.arange(len(data))
        JavaRandom(self.seed).shuffle(order)
        return order


@dataclass(frozen=True, kw_only=True)
class _Sampler(CountingFilter):
    randomizable = True

    seed: int = option("-S", 1, "N", "the seed")
    percentage: float = option("-Z", 100.0, "PERCENT", "the size of the sample")
    replacement: bool = switch("-no-replacement", "draw no row twice", default=True)
    invert: bool = switch("-V", "with -no-replacement: keep the rows not drawn")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.invert and self.replacement:
            raise DataError("invert= (-V) needs replacement=False (-no-replacement)")
        if not self.percentage >= 0:
            raise DataError(f"percentage= (-Z) must be 0 or more, not {self.percentage:g}")
        if self.percentage > 100 and not self.replacement:
            raise DataError("without replacement, percentage= (-Z) must be at most 100")

    def _draw(self, rows: Integers, size: float, generator: JavaRandom) -> Integers:
        if not size <= MAX_ROWS:
            raise DataError(f"a sample has at most {MAX_ROWS:,} rows; lower percentage= (-Z)")
        count = max(int(size), 0)
        if self.replacement:
            return rows[generator.next_ints(np.full(count, len(rows)))]
        if count > len(rows):
            message = f"only {len(rows)} rows are there to draw {count} from without replacement"
            warnings.warn(message, DataNotice, stacklevel=2)
        undrawn = max(len(rows) - count, 0)
        draws = generator.next_ints(np.arange(len(rows), undrawn, -1))
        _move_to_end.for_steps(len(draws))(rows, draws)
        return rows[:undrawn] if self.invert else rows[undrawn:]


@compiled_when_large
def _move_to_end(rows: Integers, draws: Integers) -> None:
    for done in range(len(draws)):
        last, drawn = len(rows) - 1 - done, draws[done]
        rows[last], rows[drawn] = rows[drawn], rows[last]


@dataclass(frozen=True, kw_only=True)
class Resample(_Sampler):
    """Draw a random sample of the rows.

    Parameters
    ----------
    seed, percentage
        The seed, and the size of the sample in percent of the rows.
    replacement
        Whether a row can be drawn twice.
    invert
        Without replacement: keep the rows that are not drawn.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> len(Resample(percentage=20, replacement=False).apply(pw.load_dataset("iris")))
    30
    """

    java_name = "weka.filters.unsupervised.instance.Resample"

    def choose(self, data: Dataset) -> Integers:
        size = len(data) * self.percentage / 100
        return self._draw(np.arange(len(data)), size, JavaRandom(self.seed))


@dataclass(frozen=True, kw_only=True)
class SupervisedResample(_Sampler):
    """Draw a random sample of each class.

    Parameters
    ----------
    bias
        0 keeps the shares of the classes, and 1 makes them equal.
    seed, percentage, replacement, invert
        As for `Resample`.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> np.bincount(SupervisedResample(bias=1).apply(pw.load_dataset("diabetes")).target_values)
    array([384, 384])
    """

    java_name = "weka.filters.supervised.instance.Resample"
    supervised = needs_labels = True

    bias: float = option("-B", 0.0, "SHARE", "0 keeps the shares of the classes; 1 evens them")

    @property
    def capabilities(self) -> Capabilities:
        return replace(super().capabilities, numeric_class=False)

    def choose(self, data: Dataset) -> Integers:
        # Where Weka admits a missing class, it counts as the first.
        classes = np.maximum(data.target_values, 0)
        occurring = np.flatnonzero(np.bincount(classes))
        generator, samples = JavaRandom(self.seed), [np.arange(0)]
        for code in occurring.tolist():
            rows = np.flatnonzero(classes == code)
            share = (1 - self.bias) * len(rows) + self.bias * len(data) / len(occurring)
            samples.append(self._draw(rows, self.percentage / 100 * share, generator))
        return np.concatenate(samples)
