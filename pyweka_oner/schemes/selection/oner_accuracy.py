"""Judge attributes by the accuracy of their rules."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from pyweka_oner.arrays import Floats
from pyweka_oner.core.data import Dataset
from pyweka_oner.io.sources import Source
from pyweka_oner.protocols.capabilities import Capabilities, check_no_strings
from pyweka_oner.protocols.options import Value, option, switch
from pyweka_oner.schemes.oner.learner import OneR
from pyweka_oner.schemes.oner.merits import column_merits
from pyweka_oner.schemes.oner.releases import CURRENT_VERSION, find_release
from pyweka_oner.schemes.selection.evaluator import AttributeEvaluator
from pyweka_oner.schemes.selection.ranker import Ranker, Ranking

# OneRAttributeEval.setFolds turns a smaller number into 2.
_FOLDS = Value("a whole number", lambda text: max(int(text), 2), str, operator.index)


@dataclass(frozen=True, kw_only=True)
class OneRAttributeEval(AttributeEvaluator):
    """Judge each attribute by the percent correct of OneR on it alone.

    Parameters
    ----------
    on_training
        Test on the training rows, without cross-validation.
    seed, folds
        Of the cross-validation, which is the same for every attribute.
    min_bucket_size, weka_version
        As for `OneR`.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> Ranker(count=1).select(OneRAttributeEval(on_training=True), pw.load_dataset("iris")).merits
    {'petalwidth': 96.0}
    """

    java_name = "weka.attributeSelection.OneRAttributeEval"

    on_training: bool = switch("-D", "take merits from the training rows")
    seed: int = option("-S", 1, "SEED", "the seed of -F")
    folds: int = option("-F", 10, "FOLDS", "the folds that give each merit", value=_FOLDS)
    min_bucket_size: int = option("-B", 6, "SIZE", "OneR's minimum bucket size")
    weka_version: str = option("--weka-version", CURRENT_VERSION, "RELEASE", "")

    def __post_init__(self) -> None:
        super().__post_init__()
        find_release(self.weka_version)

    @cached_property
    def _learner(self) -> OneR:
        return OneR(min_bucket_size=self.min_bucket_size, weka_version=self.weka_version)

    @property
    def capabilities(self) -> Capabilities:
        return self._learner.capabilities

    def merits(self, data: Dataset, columns: Sequence[int]) -> Floats:
        if not self.check_capabilities:
            check_no_strings("OneR", data.select(columns))
        folds = None if self.on_training else self.folds
        return column_merits(self._learner, data, columns, folds, self.seed)

    def description(self) -> str:
        test = f"{self.folds} fold cross validation for evaluating"
        return (
            "\tOneR feature evaluator.\n\n"
            f"\tUsing {'training data for evaluation of' if self.on_training else test} "
            f"attributes.\n\tMinimum bucket size for OneR: {self.min_bucket_size}\n"
        )


def oner_evaluator(
    folds: int | None, seed: int, min_bucket_size: int, weka_version: str
) -> OneRAttributeEval:
    """Return the evaluator that the arguments of `rank_attributes` describe."""
    return OneRAttributeEval(
        on_training=folds is None,
        folds=OneRAttributeEval.folds if folds is None else folds,
        seed=seed,
        min_bucket_size=min_bucket_size,
        weka_version=weka_version,
    )


def rank_attributes(
    data: Source,
    target: str | int | None = None,
    *,
    folds: int | None = 10,
    seed: int = 1,
    min_bucket_size: int = 6,
    weka_version: str = CURRENT_VERSION,
) -> Ranking:
    """Rank attributes by the percent correct of OneR on each alone, with Weka's order of ties.

    A numeric attribute with too few values to learn from is left out, with a `DataNotice`.

    Parameters
    ----------
    data, target
        A data set, file or frame, and its class.
    folds, seed
        Weka's ``-F`` and ``-S``: the cross-validation that gives each merit.
        ``folds=None`` is ``-D``, which tests on the training rows.
    min_bucket_size, weka_version
        As for `OneR`.

    Returns
    -------
    Ranking

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> ranking = pw.rank_attributes(pw.load_dataset("iris"))
    >>> {name: round(merit, 3) for name, merit in ranking.merits.items()}
    {'petalwidth': 95.333, 'petallength': 92.667, 'sepallength': 72.0, 'sepalwidth': 55.333}
    """
    return Ranker().select(oner_evaluator(folds, seed, min_bucket_size, weka_version), data, target)
