"""Wrappers that train their base on samples or reweighted copies of the same rows."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.data import Dataset
from pyweka_oner.protocols.capabilities import Capabilities, check_labelled_rows
from pyweka_oner.protocols.learner import Learner
from pyweka_oner.protocols.model import Model
from pyweka_oner.schemes.meta.wrapper import Wrapper


@dataclass(frozen=True)
class Trainer:
    """Trains a base on rows of one data set. All folds share it, so OneR sorts only once."""

    base: Learner[Model]
    data: Dataset

    @cached_property
    def weights(self) -> Floats:
        """The weight of every row."""
        return self.data.row_weights

    def labelled(self, rows: Integers) -> Integers:
        """Return those of the rows whose class is known."""
        return rows[self.data.is_labelled[rows]]

    def on_samples(self, samples: Iterable[Integers]) -> Iterator[Model]:
        """Yield a model for each sample, in which every row has the weight 1."""
        return self._sample_fits(samples)

    def on_weighted(self, rows: Integers, weights: Floats | None, seed: int | None = None) -> Model:
        """Return a model of weighted rows. A ``seed`` replaces that of the base."""
        base = self.base if seed is None else self.base.with_seed(seed)
        return base.build(base.prepare(replace(self.data.take(rows), weights=weights)))

    @cached_property
    def _sample_fits(self) -> Callable[[Iterable[Integers]], Iterator[Model]]:
        return self.base.sample_fits(self.base.prepare(replace(self.data, weights=None)))


@dataclass(frozen=True, kw_only=True)
class SamplingWrapper[M: Model](Wrapper[M]):
    """A wrapper that takes weighted rows whatever its base. A subclass supplies `train`."""

    randomizable = True

    @property
    def capabilities(self) -> Capabilities:
        return replace(self.base.capabilities, row_weights=True, attribute_weights=False)

    @abstractmethod
    def train(self, trainer: Trainer, rows: Integers) -> M:
        """Learn a model from these rows of the trainer's data."""

    def build(self, data: Dataset) -> M:
        return self._checked_training(Trainer(self.base, data), np.arange(len(data)))

    def sample_fits(self, data: Dataset) -> Callable[[Iterable[Integers]], Iterator[M]]:
        trainer = Trainer(self.base, data)
        return lambda samples: (self._checked_training(trainer, rows) for rows in samples)

    def _checked_training(self, trainer: Trainer, rows: Integers) -> M:
        if self.check_capabilities:
            labelled = len(trainer.labelled(rows))
            check_labelled_rows(labelled, self.name, self.capabilities.fewest_rows)
        return self.train(trainer, rows)
