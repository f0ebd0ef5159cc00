"""CVParameterSelection: the options of a base that do best in a cross-validation."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from pyweka_oner.arrays import Integers
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.folds import check_folds, cross_validation_splits
from pyweka_oner.core.rule import Lookup
from pyweka_oner.core.splits import Splits
from pyweka_oner.errors import DataError
from pyweka_oner.evaluation.methods import evaluate_splits
from pyweka_oner.java.arithmetic import divide
from pyweka_oner.java.numbers import java_double, rounded
from pyweka_oner.java.options import join_options, without_flags
from pyweka_oner.java.parsing import parse_double
from pyweka_oner.java.random import JavaRandom
from pyweka_oner.protocols.capabilities import Capabilities
from pyweka_oner.protocols.learner import Learner
from pyweka_oner.protocols.model import Model
from pyweka_oner.protocols.options import Value, option
from pyweka_oner.schemes.meta.wrapper import WrappedModel, Wrapper

#: Each is a whole cross-validation.
MAX_CANDIDATES = 100_000


class Parameter(NamedTuple):
    """An option to tune, and its values. The ``upper`` bound may be the letter A or I."""

    name: str
    lower: float
    upper: float | str
    steps: float
    rounds: bool

    @classmethod
    def parse(cls, text: str) -> Parameter:
        """Read the text of ``-P``, or raise ValueError."""
        name, lower, upper, steps, *rest = str.split(text)
        bound = upper if upper in ("A", "I") else _finite(upper)
        if rest not in ([], ["R"]) or _finite(steps) < 1:
            raise ValueError
        if isinstance(bound, float) and bound < _finite(lower):
            raise DataError(f"CVParameter {name}: Upper bound is less than lower bound")
        return cls(name, _finite(lower), bound, _finite(steps), bool(rest))

    def __str__(self) -> str:
        upper = self.upper if isinstance(self.upper, str) else java_double(self.upper)
        text = f"{self.name} {java_double(self.lower)} {upper} {java_double(self.steps)}"
        return f"{text} R" if self.rounds else text

    def bounded(self, attribute_count: int, training_size: int) -> float:
        """Return the upper bound, as a whole number where it was a letter."""
        if isinstance(self.upper, str):
            return attribute_count if self.upper == "A" else training_size
        return self.upper

    def values(self, upper: float) -> Iterator[str]:
        """Yield the text of each value. As in Weka, rounding errors can skip the last."""
        value, previous = self.lower, -math.inf
        increment = divide(upper - self.lower, self.steps - 1)
        while previous < value <= upper:
            is_whole = self.rounds or value.is_integer()
            yield rounded(np.rint(value), 4) if is_whole else java_double(value)
            previous, value = value, value + increment


def _finite(text: str) -> float:
    if not math.isfinite(number := parse_double(text)):
        raise ValueError
    return number


def _normal_form(text: str) -> str:
    return str(Parameter.parse(text))


_PARAMETER = Value(
    "an option, two bounds and a number of steps, such as 'B 1 10 10'",
    _normal_form,
    str,
    _normal_form,
)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class CVParameterSelectionModel(WrappedModel):
    """The ``base`` model, whose ``learner`` has the best options.

    Attributes
    ----------
    best_options
        Those options as Weka lists them, the tuned ones first.
    attribute_count, training_size
        What the upper bounds A and I stood for.
    """

    learner: CVParameterSelection
    best_options: tuple[str, ...]
    attribute_count: int
    training_size: int

    def lookup(self) -> Lookup:
        return self.base.lookup()

    def __str__(self) -> str:
        lines = [
            "Cross-validated Parameter selection.",
            f"Classifier: {self.base.learner.java_name}",
        ]
        for parameter in map(Parameter.parse, self.learner.parameters):
            upper = parameter.bounded(self.attribute_count, self.training_size)
            lines.append(
                f"Cross-validation Parameter: '-{parameter.name}' ranged from "
                f"{java_double(parameter.lower)} to "
                f"{upper if isinstance(upper, int) else java_double(upper)} "
                f"with {java_double(parameter.steps)} steps"
            )
        lines.append(f"Classifier Options: {join_options(self.best_options)}")
        return "\n".join([*lines, "", str(self.base)])


class _InnerFolds(Splits):
    """Folds whose training sets are each shuffled by a fresh generator."""

    def training_rows(self) -> Iterator[Integers]:
        for rows in super().training_rows():
            JavaRandom(1).shuffle(rows)
            yield rows


@dataclass(frozen=True, kw_only=True)
class CVParameterSelection(Wrapper[CVParameterSelectionModel]):
    """Tune the options of a classifier by cross-validation.

    Parameters
    ----------
    base
        The learner to tune, by default ZeroR.
    parameters
        For each option: its flag without the dash, the lower and upper bound, the number of
        steps, and perhaps R to round the values. The upper bound A is the number of attributes,
        and I that of the rows in the first training set.
    folds, seed
        Of the cross-validation. The lowest error rate wins, and of equals the first.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> learner = pw.meta.CVParameterSelection(pw.OneR(), parameters=["B 1 20 20"])
    >>> learner.fit(pw.load_dataset("diabetes")).base.learner.min_bucket_size
    16
    """

    java_name = "weka.classifiers.meta.CVParameterSelection"
    default_base = "weka.classifiers.rules.ZeroR"
    randomizable = True

    parameters: Sequence[str] = option(
        "-P", (), "RANGE", "an option to tune, such as 'B 1 10 10'", value=_PARAMETER, repeated=True
    )
    folds: int = option("-X", 10, "N", "number of folds for tuning")
    seed: int = option("-S", 1, "N", "seed of those folds")

    def __post_init__(self) -> None:
        super().__post_init__()
        check_folds(self.folds, "folds= (-X)")
        if math.prod(Parameter.parse(text).steps for text in self.parameters) > MAX_CANDIDATES:
            raise DataError(
                f"{self.name} tries at most {MAX_CANDIDATES:,} settings; use fewer steps"
            )

    @property
    def capabilities(self) -> Capabilities:
        return replace(
            self.base.capabilities,
            row_weights=False,
            attribute_weights=False,
            fewest_rows=self.folds,
        )

    def build(self, data: Dataset) -> CVParameterSelectionModel:
        data = self.base.prepare(data.labelled())
        folds = cross_validation_splits(data, self.folds, self.seed, "folds= (-X)")
        sizes = len(data.attributes), len(data) - len(folds.test_rows(0))
        tuned = []
        if self.parameters:
            tuned = self._best(data, _InnerFolds(folds.order, folds.bounds), self._choices(*sizes))
        base = self._with(tuned).build(data)
        fixed = without_flags(tuned[::2], self.base.options())
        return CVParameterSelectionModel(
            learner=self,
            target=data.target,
            header=data.header,
            base=base,
            best_options=(*tuned, *fixed),
            attribute_count=sizes[0],
            training_size=sizes[1],
        )

    def _choices(self, attribute_count: int, training_size: int) -> Iterator[list[str]]:
        """Yield the words of each combination of values. The last option changes fastest."""
        choices = []
        for parameter in map(Parameter.parse, self.parameters):
            upper = parameter.bounded(attribute_count, training_size)
            if upper < parameter.lower:
                raise DataError(f"CVParameter {parameter}: {parameter.upper} is only {upper} here")
            choices.append([(f"-{parameter.name}", value) for value in parameter.values(upper)])
        for pairs in itertools.product(*choices):
            yield list(itertools.chain(*pairs))

    def _best(self, data: Dataset, folds: Splits, choices: Iterator[list[str]]) -> list[str]:
        def error_rate(words: list[str]) -> float:
            return evaluate_splits(
                self._with(words).fit_splits(data, folds), data, folds
            ).error_rate

        return min(choices, key=error_rate)

    def _with(self, words: Sequence[str]) -> Learner[Model]:
        """Return the base with these options changed."""
        try:
            return self.base.with_options(words)
        except DataError as error:
            hint = "; a final R, as in 'B 1 10 3 R', rounds the values"
            raise DataError(f"{self.name}: {error}{hint * ('whole' in str(error))}") from None
