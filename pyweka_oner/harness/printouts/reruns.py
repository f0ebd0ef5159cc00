"""Train and test again, with one choice for everything that a printout may leave unsaid."""

from dataclasses import dataclass
from functools import cached_property

from pyweka_oner.core.data import Dataset
from pyweka_oner.core.folds import cross_validation_splits, percentage_splits
from pyweka_oner.core.splits import Splits
from pyweka_oner.errors import DataError
from pyweka_oner.evaluation.methods import evaluate, evaluate_splits
from pyweka_oner.evaluation.predictions import Predictions
from pyweka_oner.harness.printouts.preparing import Prepared
from pyweka_oner.harness.printouts.printout import Test
from pyweka_oner.harness.printouts.weka_figures import OlderFigures, WekaFigures
from pyweka_oner.protocols.learner import Learner
from pyweka_oner.protocols.model import Model


@dataclass(frozen=True)
class Rerun:
    """One learner in one test. ``size`` is the number of folds, or the percentage.

    With ``pooled_priors``, the relative errors compare with all the data, as in a Java program
    that makes one ``new Evaluation(data)``.
    """

    learner: Learner[Model]
    prepared: Prepared
    test: Test
    size: float = 0
    seed: int = 1
    in_order: bool = False
    pooled_priors: bool = False

    @cached_property
    def data(self) -> Dataset:
        """The training data as the learner sees it."""
        return self.learner.prepare(self.prepared.data)

    @cached_property
    def splits(self) -> Splits:
        """The folds, or the split."""
        if self.test == "folds":
            return cross_validation_splits(self.data, int(self.size), self.seed)
        return percentage_splits(len(self.data), self.size, self.seed, preserve_order=self.in_order)

    @cached_property
    def models(self) -> list[Model]:
        """The model of each fold, or the only one."""
        if self.test in ("training", "test set"):
            return [self.learner.fit(self.data)]
        return list(self.learner.fit_splits(self.data, self.splits))

    @cached_property
    def tested(self) -> Dataset:
        """The data among whose rows are those that are tested."""
        if self.test == "training split":
            return self.data.take(next(self.splits.training_rows()))
        if self.test != "test set":
            return self.data
        if self.prepared.test is None:
            raise DataError("the printout has a test set: give its file after the training file")
        return self.prepared.test

    @cached_property
    def predictions(self) -> Predictions:
        """What the models say of the test rows."""
        priors = self.tested if self.pooled_priors else None
        if self.test in ("folds", "split"):
            return evaluate_splits(self.models, self.data, self.splits, priors).predictions
        return evaluate(self.models[0], self.tested, priors=priors).predictions

    @cached_property
    def figures(self) -> WekaFigures:
        """The figures of the predictions."""
        return WekaFigures(self.predictions)

    @cached_property
    def older_figures(self) -> OlderFigures:
        """The same, as older releases define them."""
        return OlderFigures(self.predictions)

    @property
    def flags(self) -> list[str]:
        """The options that make the command line do this test, but for naming a test set."""
        if self.test in ("training", "test set"):
            return ["-no-cv"] * (self.test == "training")
        flag = "-x" if self.test == "folds" else "-split-percentage"
        order = ["-preserve-order"] if self.in_order else ["-s", str(self.seed)]
        return [flag, f"{self.size:.15g}", *order]
