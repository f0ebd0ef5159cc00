"""AdaBoostM1: a vote of models that each attend to the rows that the ones before got wrong."""

import math
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.distributions import Distributions
from pyweka_oner.errors import DataError
from pyweka_oner.fastpaths import first_of
from pyweka_oner.java.arithmetic import SMALL, divide, ordered_sum, ordered_sums
from pyweka_oner.java.numbers import java_double, round_half_up
from pyweka_oner.java.random import JavaRandom
from pyweka_oner.java.sorting import quicksort_order
from pyweka_oner.protocols.capabilities import Capabilities
from pyweka_oner.protocols.model import Model
from pyweka_oner.protocols.options import option, switch
from pyweka_oner.schemes.meta.committee import Committee, group_alike
from pyweka_oner.schemes.meta.resampling import WeightedDraws
from pyweka_oner.schemes.meta.training import SamplingWrapper, Trainer
from pyweka_oner.schemes.zeror import ZeroR, ZeroRModel

#: How many samples are drawn, at most, to find a member that makes an error.
_ATTEMPTS = 10


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class AdaBoostM1Model(Committee):
    """The members and the weight of each one's vote or, without members, a ZeroR ``fallback``."""

    votes: tuple[float, ...] = ()
    fallback: ZeroRModel | None = None

    def distributions(self, data: Dataset, rows: Integers | slice = slice(None)) -> Distributions:
        if self.fallback or len(self.members) == 1:
            return (self.fallback or self.members[0]).distributions(data, rows)
        # Java turns the NaN of an unclassified row into the class 0.
        choices = [np.maximum(member.classify(data, rows), 0) for member in self.members]
        examples, groups = group_alike(choices, data.count(rows))
        scores = np.zeros((len(examples), len(self.target.labels)))
        for chosen, vote in zip(choices, self.votes, strict=True):
            scores[np.arange(len(examples)), chosen[examples]] += vote
        gaps, places = np.unique(scores - scores.max(axis=1, keepdims=True), return_inverse=True)
        # The last bit of NumPy's exp depends on the processor.
        shares = np.array(list(map(math.exp, gaps.tolist())))[places].reshape(scores.shape)
        return Distributions(shares / ordered_sums(shares)[:, None], groups)

    def __str__(self) -> str:
        if self.fallback:
            warning = "Warning: No model could be built, hence ZeroR model is used:"
            return f"AdaBoostM1\n==========\n\n{warning}\n\n{self.fallback}"
        if len(self.members) == 1:
            return f"AdaBoostM1: No boosting possible, one classifier used!\n{self.members[0]}\n"
        members = "".join(
            f"{member}\n\nWeight: {java_double(round_half_up(vote * 100) / 100)}\n\n"
            for member, vote in zip(self.members, self.votes, strict=True)
        )
        return (
            f"AdaBoostM1: Base classifiers and their weights: \n\n{members}"
            f"Number of performed Iterations: {len(self.members)}\n"
        )


class _Round(NamedTuple):
    """A member, the training rows that it does not get right, and its weighted error rate."""

    member: Model
    missed: NDArray[np.bool_]
    error: float


@dataclass(frozen=True, kw_only=True)
class AdaBoostM1(SamplingWrapper[AdaBoostM1Model]):
    """Boost a classifier by weighting the rows that it gets wrong.

    Parameters
    ----------
    base
        The learner of each member.
    resample
        Whether to draw samples by weight even for a base that can use weights.
    weight_percentage
        Below 100, each member learns only from the heaviest rows, with this share of the weight.
    seed, iterations
        Boosting ends early at a member that makes no error, or errs on half of the weight.
    resume
        Weka takes this. It changes no result.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> pw.meta.AdaBoostM1(pw.OneR()).fit(pw.load_dataset("iris"))
    <AdaBoostM1Model: 10 members predict class>
    """

    java_name = "weka.classifiers.meta.AdaBoostM1"
    default_base = "weka.classifiers.trees.DecisionStump"

    resample: bool = switch("-Q", "draw samples even for a base that can use weights")
    weight_percentage: int = option("-P", 100, "PERCENT", "share of the weight to train on")
    resume: bool = switch("-resume", "")
    seed: int = option("-S", 1, "N", "seed of the samples")
    iterations: int = option("-I", 10, "N", "most members")

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check_range("iterations", 0)

    @property
    def capabilities(self) -> Capabilities:
        return replace(super().capabilities, numeric_class=False)

    @property
    def _draws_samples(self) -> bool:
        return self.resample or not self.base.capabilities.row_weights

    def train(self, trainer: Trainer, rows: Integers) -> AdaBoostM1Model:
        data, rows = trainer.data, trainer.labelled(rows)
        known: dict[str, Any] = {"learner": self, "target": data.target, "header": data.header}
        if not self.iterations or len(data.attributes) == 1:
            return AdaBoostM1Model(**known, members=(), fallback=ZeroR().build(data.take(rows)))
        weights, generator = trainer.weights[rows], JavaRandom(self.seed)
        members: list[Model] = []
        votes = []
        with np.errstate(all="ignore"):
            if self._draws_samples:
                weights = weights / ordered_sum(weights)
            for _ in range(self.iterations):
                # Boosting that gets past its first round seldom stops early.
                with first_of(self.iterations if members else 1):
                    member, missed, error = self._round(trainer, rows, weights, generator)
                if np.isnan(error) and self.iterations > 1:
                    raise DataError("AdaBoostM1 cannot weight its members: no row has any weight")
                if error < SMALL or 0.5 - error < SMALL:
                    break
                factor = (1 - error) / error
                members.append(member)
                votes.append(math.log(factor))
                raised = np.where(missed, weights * factor, weights)
                weights = raised * ordered_sum(weights) / ordered_sum(raised)
        # The member that ends the boosting is kept only if there is no other.
        return AdaBoostM1Model(**known, members=(*members,) or (member,), votes=(*votes,) or (0.0,))

    def _round(
        self, trainer: Trainer, rows: Integers, weights: Floats, generator: JavaRandom
    ) -> _Round:
        def tested(member: Model) -> _Round:
            predicted = member.classify(trainer.data, rows)
            missed = predicted != trainer.data.target_values[rows]
            wrong = ordered_sum(weights[missed & (predicted >= 0)])
            return _Round(member, missed, divide(wrong, ordered_sum(weights)))

        heaviest = self._heaviest(weights)
        if not self._draws_samples:
            seed = generator.next_int()
            return tested(trainer.on_weighted(rows[heaviest], weights[heaviest], seed))
        pool, draws = rows[heaviest], WeightedDraws(weights[heaviest])
        for _ in range(_ATTEMPTS):
            attempt = tested(next(trainer.on_samples([pool[draws.sample(generator, len(pool))]])))
            if attempt.error >= SMALL:
                break
        return attempt

    def _heaviest(self, weights: Floats) -> Integers | slice:
        """Choose rows as ``selectWeightQuantile`` does, which never parts equal weights."""
        if self.weight_percentage >= 100:
            return slice(None)
        order = quicksort_order(weights)[::-1]
        descending = weights[order]
        enough = descending.cumsum() > ordered_sum(weights) * (self.weight_percentage / 100)
        ends = np.flatnonzero(enough[:-1] & (descending[:-1] != descending[1:]))
        return order[: ends[0] + 1] if len(ends) else order
