"""Samples drawn by weight, as ``Instances.resampleWithWeights`` draws them."""

from dataclasses import replace

import numpy as np

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.data import Dataset
from pyweka_oner.errors import DataError
from pyweka_oner.fastpaths import compiled_when_large
from pyweka_oner.io.arff.weka_text import rows_text
from pyweka_oner.java.arithmetic import ordered_sum
from pyweka_oner.java.random import JavaRandom, string_hash


class WeightedDraws:
    """Draws rows in proportion to their weights, by Walker's alias method.

    Each row owns a slot of length 1. It keeps the part below its height, and the rest of the
    slot belongs to a heavier row, its alias. A draw is a random point on the row of slots.

    >>> WeightedDraws(np.array([1.0, 2, 3, 4])).sample(JavaRandom(1), 4).tolist()
    [2, 1, 3, 1]
    """

    def __init__(self, weights: Floats) -> None:
        size, total = len(weights), ordered_sum(weights)
        if size and not (0 < total < np.inf and weights.min() >= 0):
            raise DataError(
                "cannot draw rows by weight: the weights must not be negative, and their "
                f"total must be a number above 0, not {total:g}"
            )
        heights = size * (weights / total)
        light, heavy = np.flatnonzero(heights < 1), np.flatnonzero(heights >= 1)
        self._aliases = np.zeros(size, np.intp)
        if len(light) and len(heavy):
            queue = np.concatenate((light, heavy[::-1]))
            _fill_slots.for_steps(size // 2)(queue, len(light), heights, self._aliases)
        self._limits = heights + np.arange(size)

    def sample(self, generator: JavaRandom, size: int) -> Integers:
        """Return so many rows, in the order drawn."""
        points = len(self._limits) * generator.next_doubles(size)
        slots = points.astype(np.intp)
        return np.where(points < self._limits[slots], slots, self._aliases[slots])


def seeded_by_data(data: Dataset, seed: int) -> JavaRandom:
    """Return ``Instances.getRandomNumberGenerator``, whose seed is the text of one row.

    >>> import pyweka_oner as pw
    >>> seeded_by_data(pw.load_dataset("iris"), 1).next_int()
    796665381
    """
    if not len(data):
        return JavaRandom(seed)
    row = replace(data, weights=None).take([JavaRandom(seed).next_int(len(data))])
    return JavaRandom(string_hash("".join(rows_text(row)).removesuffix("\n")) + seed)


def without_weights(data: Dataset, generator: JavaRandom) -> Dataset:
    """Return the data for a scheme that cannot use weights: a sample by weight, if they differ.

    Weka leaves equal weights as they are, and the scheme then refuses them.
    """
    plain = replace(data, weights=None)
    if data.weights is None or (data.weights == data.weights[0]).all():
        return plain
    return plain.take(WeightedDraws(data.weights).sample(generator, len(data)))


def columns_by_weight(data: Dataset, generator: JavaRandom) -> list[int]:
    """Return as many ascending positions as there are attributes but the class, drawn by weight."""
    positions = np.delete(np.arange(len(data.attributes)), data.target_index)
    draws = WeightedDraws(np.array([attribute.weight for attribute in data.attributes])[positions])
    return sorted(positions[draws.sample(generator, len(positions))].tolist())


@compiled_when_large
def _fill_slots(queue: Integers, donor: int, heights: Floats, aliases: Integers) -> None:
    """Let the heavy rows, from ``queue[donor]`` on, fill the slots of the rows before them."""
    for row in queue[:-1]:
        heavy = aliases[row] = queue[donor]
        heights[heavy] += heights[row] - 1
        if heights[heavy] < 1:
            donor += 1
            if donor == len(queue):
                break
