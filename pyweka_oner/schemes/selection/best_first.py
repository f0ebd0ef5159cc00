"""BestFirst, which climbs from subset to subset and can go back, and its text."""

import heapq
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import ClassVar, NamedTuple, cast

import numpy as np

from pyweka_oner.core.data import Dataset, Header
from pyweka_oner.errors import DataError
from pyweka_oner.java.numbers import aligned
from pyweka_oner.protocols.options import option
from pyweka_oner.protocols.ranges import range_option, selection
from pyweka_oner.schemes.selection.evaluator import (
    Evaluator,
    Members,
    SubsetEvaluator,
    SubsetMerits,
)
from pyweka_oner.schemes.selection.search import Search, Selection, numbered, start_set_text

BACKWARD, FORWARD, BOTH_WAYS = range(3)
_DIRECTIONS = ("backward", "forward", "bi-directional")
#: What a further attribute must add to the merit.
_LEAST_GAIN = 1e-5


@dataclass(frozen=True, eq=False, repr=False)
class Subset(Selection):
    """The attributes that do best together. Printing it gives Weka's text.

    Attributes
    ----------
    positions
        Of the chosen attributes, ascending.
    merit
        Of the best subset found, before the evaluator added to it.
    evaluated
        How many subsets were tried.
    """

    search: BestFirst
    merit: float
    evaluated: int

    def __str__(self) -> str:
        start = self.search.start_text(self.header)
        search = (
            f"\tBest first.\n\tStart set: {'no attributes' if start is None else start}\n"
            f"\tSearch direction: {_DIRECTIONS[self.search.direction]}\n"
            f"\tStale search after {self.search.patience} node expansions\n"
            f"\tTotal number of subsets evaluated: {self.evaluated}\n"
            f"\tMerit of best subset found: {aligned(self.merit, 8, 3)}\n"
        )
        return self._report(search, after="".join(f"{'':21}{name}\n" for name in self.names))


class _Node(NamedTuple):
    """A subset, with a bit for each attribute."""

    merit: float
    bits: int


@dataclass(frozen=True, kw_only=True)
class BestFirst(Search[Subset]):
    """Add or remove one attribute at a time, always from the best subset not yet tried.

    Parameters
    ----------
    start
        The first subset, as positions from 1. By default it is empty or, going backward, full.
    direction
        0 removes attributes, 1 adds them and 2 does both.
    patience
        Stop after so many subsets in a row have led to no better one.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> BestFirst(direction=0).select(pw.selection.CfsSubsetEval(), pw.load_dataset("iris")).names
    ['petallength', 'petalwidth']
    """

    java_name = "weka.attributeSelection.BestFirst"
    takes = SubsetEvaluator
    unsupported: ClassVar = {"-S": "the size of Weka's cache changes no selection; leave it out"}

    start: str = range_option("-P", "", "start from these attributes")
    direction: int = option("-D", FORWARD, "0|1|2", "go backward, forward or both ways")
    patience: int = option("-N", 5, "COUNT", "stop after so many subsets without progress")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.direction not in (BACKWARD, FORWARD, BOTH_WAYS):
            raise DataError(f"direction (-D) must be 0, 1 or 2, not {self.direction}")
        if self.patience < 1:
            raise DataError(f"patience (-N) must be above 0, not {self.patience}")

    def select_each(self, evaluator: Evaluator, samples: Iterable[Dataset]) -> list[Subset]:
        subsets = []
        for sample in samples:
            merits = cast(SubsetEvaluator, evaluator).subset_merits(sample)
            best, evaluated = self._climb(merits, sample.header)
            chosen = np.flatnonzero(merits.completed(_members(best.bits, sample.header))).tolist()
            subsets.append(Subset(sample.header, evaluator, chosen, self, best.merit, evaluated))
        return subsets

    def stability_text(self, folds: Sequence[Subset]) -> str:
        header = folds[0].header
        times = Counter(position for fold in folds for position in fold.positions)
        return "number of folds (%)  attribute\n" + "".join(
            f"{times[at]:12}({aligned(times[at] / len(folds) * 100, 3, 0)} %)  "
            f"{numbered(header, at)}\n"
            for at in _candidates(header)
        )

    def start_text(self, header: Header) -> str | None:
        if self.start:
            return start_set_text(self._start(header), header)
        # Weka's list has room for the class too, and that entry stays at the first position.
        full = [*_candidates(header), 0]
        return start_set_text(full, header) if self.direction == BACKWARD else None

    def _start(self, header: Header) -> list[int]:
        if self.start or self.direction != BACKWARD:
            return selection(self.start, len(header.attributes))
        return _candidates(header)

    def _climb(self, merits: SubsetMerits, header: Header) -> tuple[_Node, int]:
        """Return the best subset, and how many Weka evaluates on the way."""
        start = self._start(header)
        bits = sum(1 << position for position in set(start) - {header.target_index})
        best = _Node(merits.merit(_members(bits, header)), bits)
        # Weka takes the length of the list for the size of the first subset.
        best_size, queue, stale = len(start), [best], 0
        tally = _Tally(len(header.attributes), bits)
        while queue and stale < self.patience:
            head, stale = queue.pop(0), stale + 1
            steps = self._steps(head.bits, merits, header)
            for step in steps:
                if step.bits > head.bits:
                    is_better = step.merit - best.merit > _LEAST_GAIN
                else:
                    is_better = (step.merit, -step.bits.bit_count()) > (best.merit, -best_size)
                if is_better:
                    best, best_size, stale = step, step.bits.bit_count(), 0
            tally.add(steps)
            queue = heapq.nlargest(self.patience, queue + steps, key=attrgetter("merit"))
        return best, tally.count + (self.start_text(header) is not None)

    def _steps(self, bits: int, merits: SubsetMerits, header: Header) -> list[_Node]:
        """Return the subsets one step away: the larger ones and then the smaller."""
        members = _members(bits, header)
        others = ~members
        others[header.target_index] = False
        steps: list[_Node] = []
        for changed in ([members], [others], [others, members])[self.direction]:
            positions = np.flatnonzero(changed)
            subsets = [bits ^ (1 << position) for position in positions.tolist()]
            steps += map(
                _Node, merits.merits_of_steps(members, positions).tolist(), subsets, strict=True
            )
        return steps


class _Tally:
    """Counts the subsets that Weka evaluates: those not in its cache, which it empties if full."""

    def __init__(self, capacity: int, first: int) -> None:
        self.count = self._added = 0
        self._capacity, self._cache = capacity, {first}

    def add(self, nodes: Iterable[_Node]) -> None:
        for _, bits in nodes:
            if bits not in self._cache:
                if self._added > self._capacity:
                    self._cache, self._added = set(), 0
                self._cache.add(bits)
                self._added += 1
                self.count += 1


def _candidates(header: Header) -> list[int]:
    return [at for at in range(len(header.attributes)) if at != header.target_index]


def _members(bits: int, header: Header) -> Members:
    count = len(header.attributes)
    packed = np.frombuffer(bits.to_bytes(count // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=count, bitorder="little").astype(bool)
