"""Weka's Experimenter: several learners, on the same splits of several data sets."""

import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from numbers import Real
from typing import Any

from pyweka_oner import progress
from pyweka_oner.core.data import Dataset
from pyweka_oner.errors import DataError, DataNotice
from pyweka_oner.experiments import entrants
from pyweka_oner.experiments.including import Included, check_pairing, read_included
from pyweka_oner.experiments.measures import (
    ALL,
    FOR_LABELS,
    FOR_NUMBERS,
    PERCENT_CORRECT,
    RMSE,
    is_models_own,
    spelled,
)
from pyweka_oner.experiments.resultfiles import SchemeKey
from pyweka_oner.experiments.results import ALWAYS_TAKEN, Experiment
from pyweka_oner.experiments.runs import Design
from pyweka_oner.experiments.scores import Scorer, Scores, chosen_measures, positive_label, scorer
from pyweka_oner.fastpaths import first_of
from pyweka_oner.io.files import FilePath
from pyweka_oner.io.sources import Source, training_data
from pyweka_oner.java.quoting import ESCAPES
from pyweka_oner.protocols import capabilities
from pyweka_oner.protocols.learner import Learner
from pyweka_oner.protocols.model import Model

DEFAULT_LEARNERS = ("OneR", "ZeroR")


def experiment(
    datasets: Source | Iterable[Source] | Mapping[str, Source],
    learners: Iterable[Any] | Mapping[str, Any] | None = None,
    *,
    runs: int = 10,
    folds: int | None = None,
    split: float | None = None,
    alpha: float = 0.05,
    target: str | int | None = None,
    measures: str | Iterable[str] = (),
    positive: str | None = None,
    include: FilePath | Iterable[FilePath] = (),
) -> Experiment:
    """Compare learners over repeated runs, as Weka's Experimenter does.

    Where a learner refuses a data set, a `DataNotice` says why and the rest goes on.

    Parameters
    ----------
    datasets
        A data set, file, folder or frame; a list of them; or a dictionary that names them.
    learners
        A list, or a dictionary that names them, of learners, Weka commands and scikit-learn
        classifiers. The first is the one that the others are tested against. By default
        OneR and ZeroR.
    runs
        The number of repetitions, whose seeds are 1, 2, ...
    folds, split
        Each run is a cross-validation in ``folds``, by default 10, or else trains on a
        random ``split`` percent of each class.
    alpha
        The significance level of the corrected paired t-test.
    target
        The class of every data set. By default the last column.
    measures
        Names of columns in Weka's results, or ``"all"``. By default ``Percent_correct`` or,
        for a numeric class, ``Root_mean_squared_error``.
    positive
        The label that two-class measures such as ``F_measure`` are about. By default the first.
    include
        Result files of Weka's Experimenter, whose learners join ours.

    Returns
    -------
    Experiment

    Raises
    ------
    DataError
        If a setting is unusable, an included file does not pair with the folds, or no
        learner could run on any data set.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> result = pw.experiment(pw.load_dataset("iris"), [pw.OneR(), pw.ZeroR()])
    >>> cell = result["iris", "OneR -B 6"]
    >>> round(cell.mean, 2), round(cell.std, 2)
    (92.53, 5.47)
    """
    plan = Plan(Design(runs, folds, split), alpha, spelled(measures), positive)
    return run_experiment(
        datasets,
        DEFAULT_LEARNERS if learners is None else learners,
        entrants.as_list(include),
        plan,
        partial(training_data, target=target),
    )


@dataclass(frozen=True)
class Plan:
    """How to test, and the measures to show. With ``takes_all``, the others are taken too."""

    design: Design
    alpha: float
    measures: tuple[str, ...]
    positive: str | None
    takes_all: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.alpha, Real) or not 0 < self.alpha < 1:
            raise DataError(f"alpha= (--alpha) must lie between 0 and 1, not {self.alpha!r}")

    def shown_for(self, data: Dataset) -> tuple[str, ...]:
        """Return the measures that suit this data's class, or refuse it."""
        offered = FOR_LABELS if data.target.has_labels else FOR_NUMBERS
        named = self.measures or (PERCENT_CORRECT if data.target.has_labels else RMSE,)
        if shown := tuple(n for n in named if n in offered or n == ALL or is_models_own(n)):
            return shown
        kind = "nominal" if data.target.has_labels else "numeric"
        raise DataError(f"{named[0]} does not suit the {kind} class {data.target.name!r}")

    def taken_for(self, data: Dataset) -> tuple[str, ...]:
        """Return the measures to take on this data."""
        return (*ALWAYS_TAKEN, *self.shown_for(data), *[ALL] * self.takes_all)


def run_experiment(
    datasets: Any,
    learners: Any,
    include: Sequence[FilePath],
    plan: Plan,
    read: Callable[[Source], Dataset],
) -> Experiment:
    """Run an experiment, holding one data set at a time, as ``read`` gives it."""
    from_files = read_included(include, plan.design)
    datasets = entrants.named_datasets(datasets, but_not=include)
    learners = entrants.named_learners(learners)
    if not datasets or not learners:
        raise DataError("an experiment needs at least one data set and one learner")
    included: dict[str, Included] = {}
    for each in from_files:
        name = entrants.short_name(each.scheme.command)
        included[entrants.unused(name, {*learners, *included})] = each

    relations = {name: name for name in datasets}
    shown: list[str] = []
    outcomes: dict[tuple[str, str], Scores | str] = {}
    for number, (name, source) in enumerate(datasets.items(), 1):
        try:
            data = _accepted(read(source), learners.values(), plan)
        except DataError as error:
            outcomes |= {(name, learner): str(error) for learner in (*learners, *included)}
            continue
        relations[name] = data.relation.translate(ESCAPES)
        # Files come first, so that one that does not pair is refused before any training.
        paired = _paired(included, name, data, plan)
        found = _trained(learners, data, plan, f"{number} of {len(datasets)}: {name}") | paired
        outcomes |= {(name, learner): outcome for learner, outcome in found.items()}
        if any(isinstance(outcome, Scores) for outcome in found.values()):
            shown += plan.shown_for(data)

    scores = {pair: found for pair, found in outcomes.items() if isinstance(found, Scores)}
    refusals = {pair: found for pair, found in outcomes.items() if isinstance(found, str)}
    if not scores:
        raise DataError("\n".join(_explained(refusals)))
    for reason in _explained(refusals):
        warnings.warn(reason, DataNotice, stacklevel=3)
    return Experiment(
        measures=_found(plan.measures or shown, scores.values()),
        design=plan.design,
        alpha=plan.alpha,
        scores=scores,
        refusals=refusals,
        relations=_distinct_relations(relations),
        schemes=_distinct_schemes(learners, included),
    )


def _accepted(data: Dataset, learners: Iterable[Learner[Model]], plan: Plan) -> Dataset:
    """Settle the kind of the class for all learners alike, and refuse what suits none."""
    wants_numbers = plan.measures and all(name in FOR_NUMBERS for name in plan.measures)
    if not (wants_numbers and all(each.capabilities.numeric_class for each in learners)):
        data = capabilities.with_whole_numbers_as_labels(data)
    capabilities.check_class("Experiment", data.target, numeric=True, strictly=False)
    chosen_measures(data, plan.taken_for(data))
    positive_label(data, plan.positive)
    return data


def _paired(
    included: Mapping[str, Included], name: str, data: Dataset, plan: Plan
) -> dict[str, Scores | str]:
    """Return each included learner's scores on one data set, or why it has none."""
    found, suited = {}, chosen_measures(data, plan.taken_for(data))
    for learner, each in included.items():
        found[learner] = scores = each.find(data.relation.translate(ESCAPES), name)
        if isinstance(scores, Scores):
            runs = (plan.design.splits(data, run) for run in range(1, plan.design.runs + 1))
            check_pairing(each.path, scores, data, runs, positive_label(data, plan.positive))
            found[learner] = scores.keeping(suited)
    return found


def _trained(
    learners: Mapping[str, Learner[Model]], data: Dataset, plan: Plan, title: str
) -> dict[str, Scores | str]:
    """Return each learner's scores on one data set, or its reason for refusing."""
    design, measures = plan.design, plan.taken_for(data)
    scorers: dict[str, Scorer] = {}
    folds: dict[str, list[dict[str, float]]] = {name: [] for name in learners}
    refusals: dict[str, str] = {}
    for run in range(1, design.runs + 1):
        splits = cache(partial(design.splits, data, run))
        for name, learner in learners.items():
            if name in refusals:
                continue
            progress.announce(f"{title}, run {run} of {design.runs}, {name}")
            try:
                if name not in scorers:
                    scorers[name] = scorer(learner, data, measures, plan.positive)
                with first_of(design.runs - run + 1):
                    folds[name] += scorers[name](splits())
            except DataError as error:
                refusals[name] = str(error)
    return {name: refusals.get(name) or Scores.from_folds(folds[name]) for name in learners}


def _found(names: Sequence[str], all_scores: Iterable[Scores]) -> tuple[str, ...]:
    """Spell out `ALL`, and leave out with a notice any measure that nothing had."""
    taken = dict.fromkeys(name for scores in all_scores for name in scores.columns)
    wanted = dict.fromkeys(each for name in names for each in (taken if name == ALL else [name]))
    found = tuple(name for name in wanted if name in taken)
    if absent := [name for name in wanted if name not in taken]:
        message = f"no learner has {', '.join(absent)} on this data"
        if not found:
            raise DataError(message)
        warnings.warn(message, DataNotice, stacklevel=4)
    return found


def _distinct_relations(relations: Mapping[str, str]) -> dict[str, str]:
    """Weka's tester would pool data sets of one relation name, so these go by our names."""
    shared = [name for name, count in Counter(relations.values()).items() if count > 1]
    distinct: dict[str, str] = {}
    for name, relation in relations.items():
        distinct[name] = entrants.unused(
            name if relation in shared else relation, distinct.values()
        )
    return distinct


def _distinct_schemes(
    learners: Mapping[str, Learner[Model]], included: Mapping[str, Included]
) -> dict[str, SchemeKey]:
    """It would also pool learners of one key, so the version of a namesake gets a number."""
    keys = {name: entrants.scheme_key(name, learner) for name, learner in learners.items()}
    keys |= {name: each.scheme for name, each in included.items()}
    distinct: dict[str, SchemeKey] = {}
    for name, key in keys.items():
        versions = [other.version for other in distinct.values() if other.command == key.command]
        distinct[name] = key._replace(version=entrants.unused(key.version, versions))
    return distinct


def _explained(refusals: Mapping[tuple[str, str], str]) -> Iterator[str]:
    """Give each reason once for each data set, with the learners that it stopped."""
    stopped: dict[tuple[str, str], list[str]] = {}
    for (dataset, learner), reason in refusals.items():
        stopped.setdefault((dataset, reason), []).append(learner)
    for (dataset, reason), learners in stopped.items():
        yield f"no result on {dataset} for {', '.join(learners)}: {reason}"
