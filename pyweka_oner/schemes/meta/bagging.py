"""Bagging: the average of models that each learn from a random sample of the rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from pyweka_oner.arrays import Integers
from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.distributions import Distributions
from pyweka_oner.core.priors import priors_of
from pyweka_oner.errors import DataError
from pyweka_oner.evaluation.figures import Figures
from pyweka_oner.evaluation.predictions import in_row_order
from pyweka_oner.evaluation.report import ReportStyle, summary_text
from pyweka_oner.java.arithmetic import SMALL, ordered_sums
from pyweka_oner.java.random import JavaRandom, wrapped
from pyweka_oner.protocols.model import Model
from pyweka_oner.protocols.options import option, switch
from pyweka_oner.protocols.scheme import specification
from pyweka_oner.schemes.meta.committee import Committee, group_alike
from pyweka_oner.schemes.meta.resampling import WeightedDraws
from pyweka_oner.schemes.meta.training import SamplingWrapper, Trainer

# For a numeric class Weka prints these figures without computing them.
_NO_COMPLEXITY = """\
Class complexity | order 0               0      bits      0      bits/instance
Class complexity | scheme                0      bits      0      bits/instance
Complexity improvement     (Sf)          0      bits      0      bits/instance
"""


class OutOfBag(NamedTuple):
    """The test of each training row by the members that did not draw it.

    ``error`` is the error rate or, for a numeric class, the mean absolute error.
    """

    error: float
    summary: str

    @classmethod
    def of(cls, result: Figures, *, complexity: bool) -> OutOfBag:
        """Keep what Weka shows of the test's figures."""
        error = result.error_rate if result.target.has_labels else result.mean_absolute_error
        summary = summary_text(result, ReportStyle(information=complexity))
        if complexity and not result.target.has_labels:
            summary = summary.replace("Mean absolute", f"{_NO_COMPLEXITY}Mean absolute", 1)
        return cls(error, summary)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class BaggingModel(Committee):
    """The members, one for each bag, and their ``out_of_bag`` test if that was asked for."""

    learner: Bagging
    out_of_bag: OutOfBag | None = None

    def distributions(self, data: Dataset, rows: Integers | slice = slice(None)) -> Distributions:
        answers = [member.distributions(data, rows) for member in self.members]
        return _average(answers, self.target, data.count(rows))

    def measures(self) -> dict[str, float]:
        return {"measureOutOfBagError": self.out_of_bag.error if self.out_of_bag else -1.0}

    def __str__(self) -> str:
        bagging = self.learner
        text = f"Bagging with {bagging.iterations} iterations and base learner\n\n"
        text += specification(bagging.base)
        if bagging.print_members:
            text += "All the base classifiers: \n\n"
            text += "".join(f"{member}\n\n" for member in self.members)
        if self.out_of_bag:
            text += f"\n\n*** Out-of-bag estimates ***\n\n{self.out_of_bag.summary}"
        return text


@dataclass(frozen=True, kw_only=True)
class Bagging(SamplingWrapper[BaggingModel]):
    """Average the models of many random samples.

    Parameters
    ----------
    base
        The learner of each member.
    bag_percentage
        The size of each sample, which is drawn with replacement.
    out_of_bag, out_of_bag_complexity
        Whether to test each row on the members that did not draw it, and whether that test
        shows the information-theoretic figures.
    copies_as_weights
        Whether a row that is drawn twice is given once, with the weight 2.
    print_members
        Whether the model's text shows each member.
    seed, iterations
        Member j, from 0, draws its sample with the seed ``seed + j``.
    store_out_of_bag, slots
        Weka takes these. They change no result.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> pw.cross_validate(pw.meta.Bagging(pw.OneR()), pw.load_dataset("iris"))
    <Evaluation: 142/150 correct>
    """

    java_name = "weka.classifiers.meta.Bagging"
    default_base = "weka.classifiers.trees.REPTree"

    bag_percentage: int = option("-P", 100, "PERCENT", "size of each bag")
    out_of_bag: bool = switch("-O", "test each row on the members that did not draw it")
    store_out_of_bag: bool = switch("-store-out-of-bag-predictions", "")
    out_of_bag_complexity: bool = switch(
        "-output-out-of-bag-complexity-statistics", "add information-theoretic figures to -O"
    )
    copies_as_weights: bool = switch(
        "-represent-copies-using-weights", "give a repeated row once, with a weight"
    )
    print_members: bool = switch("-print", "print every member")
    seed: int = option("-S", 1, "N", "seed of the bags")
    slots: int = option("-num-slots", 1, "N", "")
    iterations: int = option("-I", 10, "N", "number of members")

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check_range("bag_percentage", 0, 100)
        self._check_range("slots", 0)
        self._check_range("iterations", 0)
        if self.copies_as_weights and not self.base.capabilities.row_weights:
            raise DataError(
                f"{self.base.name} cannot use weights; leave out copies_as_weights= "
                "(-represent-copies-using-weights)"
            )
        self._share_batch_size()

    def train(self, trainer: Trainer, rows: Integers) -> BaggingModel:
        data, draws = trainer.data, WeightedDraws(trainer.weights[rows])
        members = tuple(self._members(trainer, rows, self._bags(draws, len(rows))))
        model = BaggingModel(learner=self, target=data.target, header=data.header, members=members)
        if not self.out_of_bag:
            return model
        result = _test_out_of_bag(members, self._bags(draws, len(rows)), data.take(rows))
        return replace(model, out_of_bag=OutOfBag.of(result, complexity=self.out_of_bag_complexity))

    def _bags(self, draws: WeightedDraws, row_count: int) -> Iterator[Integers]:
        size = int(row_count * (self.bag_percentage / 100))
        for member in range(self.iterations):
            yield draws.sample(JavaRandom(wrapped(self.seed + member)), size)

    def _members(
        self, trainer: Trainer, rows: Integers, bags: Iterator[Integers]
    ) -> Iterator[Model]:
        if not (self.copies_as_weights or self.base.randomizable):
            yield from trainer.on_samples(rows[bag] for bag in bags)
            return
        seeds = JavaRandom(self.seed)
        for bag in bags:
            if self.copies_as_weights:
                drawn, copies = np.unique(bag, return_counts=True)
                yield trainer.on_weighted(rows[drawn], copies.astype(float), seeds.next_int())
            else:
                yield trainer.on_weighted(rows[bag], None, seeds.next_int())


def _average(answers: Sequence[Distributions], target: Attribute, size: int) -> Distributions:
    """Average the members' answers for so many rows. The outcome -1 means no answer."""
    examples, groups = group_alike([answer.outcomes for answer in answers], size)
    totals = np.zeros((len(examples), len(target.labels) or 1))
    voters = np.zeros((len(examples), 1))
    with np.errstate(all="ignore"):
        for table, outcomes, _ in answers:
            voting = np.flatnonzero(outcomes[examples] >= 0)
            votes = outcomes[examples[voting]]
            if table is None:
                totals[voting, votes] += 1
            elif target.has_labels:
                totals[voting] += table[votes]
            else:
                known = ~np.isnan(table[votes])
                totals[voting] += np.where(known, table[votes], 0)
                voters[voting] += known
        if not target.has_labels:
            return Distributions(totals / voters, groups)
        sums = ordered_sums(totals)[:, None]
        return Distributions(totals / np.where(sums < SMALL, 1, sums), groups)


def _test_out_of_bag(members: Sequence[Model], bags: Iterator[Integers], data: Dataset) -> Figures:
    target, answers, voted = data.target, [], np.zeros(len(data), bool)
    for member, bag in zip(members, bags, strict=True):
        table, outcomes, _ = answer = member.distributions(data)
        drawn = np.bincount(bag, minlength=len(data)) > 0
        answers.append(Distributions(table, np.where(drawn, -1, outcomes)))
        voted |= ~drawn & ~target.is_missing(answer.predictions(target))
    average = _average(answers, target, len(data))
    predictions = in_row_order(target, data.target_values, data.weights, average, priors_of(data))
    return Figures(predictions.pick(voted))
