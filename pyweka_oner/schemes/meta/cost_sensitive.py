"""CostSensitiveClassifier: a base that heeds the cost of each kind of error."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, cast

import numpy as np

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.distributions import Distributions
from pyweka_oner.core.rule import Lookup
from pyweka_oner.errors import DataError
from pyweka_oner.evaluation.matrices import cost_matrix_text
from pyweka_oner.io.costs import costs_text, parse_costs, read_costs, square_costs
from pyweka_oner.java.arithmetic import SMALL, ordered_sum, ordered_sums
from pyweka_oner.java.random import JavaRandom
from pyweka_oner.protocols.capabilities import Capabilities
from pyweka_oner.protocols.model import Model
from pyweka_oner.protocols.options import Value, option, switch
from pyweka_oner.protocols.scheme import specification
from pyweka_oner.schemes.meta.resampling import WeightedDraws, seeded_by_data
from pyweka_oner.schemes.meta.training import SamplingWrapper, Trainer
from pyweka_oner.schemes.meta.wrapper import WrappedModel

_MATRIX = Value("a square matrix, such as [0 5; 1 0]", parse_costs, costs_text, square_costs)
_PATH = Value("a path", str, str, os.fspath)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class CostSensitiveModel(WrappedModel):
    """The ``base`` model, and the ``costs``: a row for each actual class."""

    learner: CostSensitiveClassifier
    costs: Floats

    def distributions(self, data: Dataset, rows: Integers | slice = slice(None)) -> Distributions:
        answers = self.base.distributions(data, rows)
        if not self.learner.minimize_expected_cost:
            return answers
        table = answers.full_table(len(self.costs))
        expected = np.zeros_like(table)
        with np.errstate(all="ignore"):
            for actual, costs in enumerate(self.costs):
                expected += table[:, actual, None] * costs
        return Distributions.certain(expected.argmin(axis=1)[answers.outcomes])

    def lookup(self) -> Lookup:
        return super().lookup() if self.learner.minimize_expected_cost else self.base.lookup()

    def __str__(self) -> str:
        method = "reweighted training instances"
        if self.learner.minimize_expected_cost:
            method = "minimized expected misclasification cost"  # Weka's spelling.
        return (
            f"CostSensitiveClassifier using {method}\n\n{specification(self.base.learner)}\n\n"
            f"Classifier Model\n{self.base}\n\n{cost_matrix_text(self.costs, 'Cost Matrix')}"
        )


@dataclass(frozen=True, kw_only=True)
class CostSensitiveClassifier(SamplingWrapper[CostSensitiveModel]):
    """Make a classifier heed the cost of its errors.

    Parameters
    ----------
    base
        The learner to wrap, by default ZeroR.
    costs
        A row for each actual class and a column for each predicted one, in label order.
    cost_file
        Without ``costs``, a Weka cost matrix file.
    cost_folder
        Without either, the folder of a file named after the relation, with the ending
        ``.cost``; by default the working directory.
    minimize_expected_cost
        Whether to predict the class of least expected cost, rather than to reweight the rows.
    seed
        Of the sample that stands in for weights, if the base cannot use them.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> learner = pw.meta.CostSensitiveClassifier(pw.ZeroR(), costs=[[0, 1], [5, 0]])
    >>> learner.fit(pw.load_dataset("credit-g")).base
    <ZeroRModel: class -> bad>
    """

    java_name = "weka.classifiers.meta.CostSensitiveClassifier"
    default_base = "weka.classifiers.rules.ZeroR"

    costs: Sequence[Sequence[float]] | Floats | None = option(
        "-cost-matrix", cast(Any, None), "MATRIX", "the costs, such as '[0 5; 1 0]'", value=_MATRIX
    )
    cost_file: str | None = option("-C", None, "FILE", "read the costs from a file", value=_PATH)
    cost_folder: str | None = option(
        "-N", None, "FOLDER", "read the costs from RELATION.cost in this folder", value=_PATH
    )
    minimize_expected_cost: bool = switch("-M", "predict the cheapest class; do not reweight")
    seed: int = option("-S", 1, "N", "seed of the sample")

    def __post_init__(self) -> None:
        super().__post_init__()
        if sum(given is not None for given in (self.costs, self.cost_file, self.cost_folder)) > 1:
            raise DataError(
                "give the costs in one way: costs= (-cost-matrix), cost_file= (-C) or "
                "cost_folder= (-N)"
            )
        self._share_batch_size()

    @property
    def capabilities(self) -> Capabilities:
        return replace(super().capabilities, numeric_class=False)

    def options(self) -> list[str]:
        unnamed = self.costs is None and self.cost_file is None and self.cost_folder is None
        return ["-N", str(Path.cwd())] * unnamed + super().options()

    def train(self, trainer: Trainer, rows: Integers) -> CostSensitiveModel:
        data, rows = trainer.data, trainer.labelled(rows)
        costs = self._costs_for(data)
        # Having looked the costs up, Weka lists them among its options.
        learner = (
            self if self.cost_file else replace(self, costs=square_costs(costs), cost_folder=None)
        )
        return CostSensitiveModel(
            learner=learner,
            target=data.target,
            header=data.header,
            base=self._train_base(trainer, rows, costs),
            costs=costs,
        )

    def _costs_for(self, data: Dataset) -> Floats:
        class_count = len(data.target.labels)
        if self.costs is None:
            path = self.cost_file or Path(self.cost_folder or "", f"{data.relation}.cost")
            if not (self.cost_file or Path(path).exists()):
                raise DataError(
                    f"On-demand cost file doesn't exist: {path}; give the costs with "
                    "costs= (-cost-matrix) or cost_file= (-C)"
                )
            return read_costs(path, class_count)
        if len(self.costs) != class_count:
            raise DataError(
                f"the cost matrix has {len(self.costs)} rows, but the class "
                f"{data.target.name!r} has {class_count} labels"
            )
        return np.array(self.costs)

    def _train_base(self, trainer: Trainer, rows: Integers, costs: Floats) -> Model:
        data, weights = trainer.data, trainer.weights[rows]
        if not self.minimize_expected_cost:
            weights = _reweighted(weights, data.target_values[rows], costs)
        if self.base.capabilities.row_weights:
            return trainer.on_weighted(rows, weights)
        if not self.minimize_expected_cost:
            rows = rows[WeightedDraws(weights).sample(JavaRandom(self.seed), len(rows))]
        elif (weights != weights[:1]).any():
            generator = seeded_by_data(data.take(rows), self.seed)
            rows = rows[WeightedDraws(weights).sample(generator, len(rows))]
        return next(trainer.on_samples([rows]))


def _reweighted(weights: Floats, classes: Integers, costs: Floats) -> Floats:
    """Weight each class by the sum of its costs, as ``CostMatrix.applyCostMatrix`` does."""
    if (np.abs(costs.diagonal()) >= SMALL).any():
        costs = costs - costs.diagonal()
    if (costs < -SMALL).any():
        raise DataError(
            "Neg. weights in misclassification cost matrix! To reweight the rows, no cost may lie "
            "below the diagonal cell of its column; or use minimize_expected_cost= (-M)"
        )
    class_costs = ordered_sums(costs)
    class_weights = np.bincount(classes, weights, len(costs))
    total_cost = ordered_sum(class_costs * class_weights)
    if len(weights) and not 0 < total_cost < np.inf:
        raise DataError(
            f"the errors on the training rows cost {total_cost:g} in all, which cannot weight them"
        )
    with np.errstate(all="ignore"):
        return weights * (class_costs * ordered_sum(class_weights) / total_cost)[classes]
