"""Find the run that gives a printout, among those that its text leaves open."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from itertools import product

from pyweka_oner.core.data import Dataset
from pyweka_oner.errors import DataError
from pyweka_oner.harness.cases import Plan
from pyweka_oner.harness.printouts.attempts import CANNOT_RUN, Attempt
from pyweka_oner.harness.printouts.learners import RELEASES, possible_learners, releases_of
from pyweka_oner.harness.printouts.preparing import (
    Prepared,
    as_in_r,
    possible_classes,
    replays,
    with_attributes,
)
from pyweka_oner.harness.printouts.printout import Printout, Test
from pyweka_oner.harness.printouts.reruns import Rerun
from pyweka_oner.harness.verdicts.comparison import Difference
from pyweka_oner.protocols.relation import filter_history

_COUNTS = ("Total Number of Instances", "Ignored Class Unknown Instances")


class Search:
    """The search on one training set and any test set. Its results share their reruns."""

    def __init__(self, data: Dataset, test: Dataset | None, plan: Plan) -> None:
        self.raw, self.plan = Prepared(data, test), plan
        self._shared: Callable[[Rerun], Rerun] = cache(lambda rerun: rerun)
        self._preparations = cache(self._prepare)

    def closest(self, printout: Printout) -> tuple[Attempt, list[Difference]]:
        """Return the first attempt that reproduces a result, or else the one that comes closest."""
        failures: list[tuple[bool, int, int, Attempt]] = []
        for attempt in self._attempts(printout):
            if not (found := attempt.differences(thorough=False)):
                return attempt, []
            # Comparing stops at a wrong model, so few differences are then no sign of closeness.
            has_stopped = found[0].run in ("data", "model", CANNOT_RUN)
            failures.append((has_stopped, len(found), len(failures), attempt))
        closest = min(failures)[-1]
        return closest, closest.differences(thorough=True)

    def _attempts(self, printout: Printout) -> Iterator[Attempt]:
        """Yield the likeliest first."""
        learners = list(map(releases_of, possible_learners(printout, self.plan)))
        described = printout.relation, tuple(printout.attributes), tuple(printout.labels)
        preparations = self._preparations(*described, printout.is_wekas_own)
        for version, prepared, releases in product(RELEASES, preparations, learners):
            if version in releases:
                percentage = printout.percentage or self._percentage(printout, prepared.data)
                for test, folds, seed, in_order, pooled in self._settings(printout):
                    main = Rerun(releases[version], prepared, test, 0, seed, in_order, pooled)
                    yield Attempt(printout, version, main, folds, percentage, self._shared)

    def _settings(self, printout: Printout) -> Iterator[tuple[Test, int, int, bool, bool]]:
        """Yield a test for the parts that name none, folds, seed, order, and the kind of priors."""
        named = {section.test for section in printout.sections}
        for part in printout.part_models:
            named.add("folds" if part.heading.kind == "fold" else "split")
        unnamed: list[Test] = [printout.test or "training"]
        if None in named and not printout.test:
            unnamed = ["training", "folds", "split"]
            unnamed = unnamed if self.raw.test is None else ["test set", *unnamed]
        folds = [printout.folds] if printout.folds is not None else self.plan.folds
        seeds = [printout.seed] if printout.seed is not None else self.plan.seeds
        for test in unnamed:
            tests = {each or test for each in named}
            has_split = bool(tests & {"split", "training split"})
            yield from product(
                [test],
                folds if "folds" in tests else folds[:1],
                seeds if has_split or "folds" in tests else seeds[:1],
                (False, True) if has_split else (False,),
                (False,) if printout.is_wekas_own or tests <= {"training"} else (False, True),
            )

    def _percentage(self, printout: Printout, data: Dataset) -> float:
        """The command line does not print it, but the number of test rows implies one."""
        for section in printout.sections:
            counts = [line.groups[1] for name, line in section.figures.items() if name in _COUNTS]
            tested = sum(map(int, filter(str.isdecimal, counts))) or len(section.listing[1:])
            if section.test in ("split", None) and data.weights is None and 0 < tested < len(data):
                size, trained = len(data), len(data) - tested
                likely = (self.plan.percentage, *range(5, 100, 5), *range(1, 100))
                fitting = (each for each in likely if int(size * each / 100 + 0.5) == trained)
                return next(fitting, 100 * trained / size)
        return self.plan.percentage

    def _prepare(
        self, relation: str | None, names: tuple[str, ...], labels: tuple[str, ...], is_wekas: bool
    ) -> list[Prepared]:
        """Return the data after any filters, and as it is; each with every possible class."""
        raw, given = self.raw, "target" in self.plan.reading
        target = raw.data.target.name if given else possible_classes(raw.data, labels)[0]
        tables = [with_attributes(raw, names)]
        try:
            if filters := filter_history(relation or "", raw.data.relation).filters:
                tables[:0] = replays(raw, filters, target)
        except DataError as error:
            # The file may be the filtered data under another name.
            if not names or len(names) != len(tables[0].data.attributes):
                raise DataError(f"its filters cannot be replayed: {error}") from None
            tables[0] = replace(tables[0], remark=f"without its filters, as {error}")
        if not is_wekas:
            tables += as_in_r(raw)
        return [
            replace(table, data=table.data.with_target(name))
            for table in tables
            for name in (
                [target]
                if given and target in table.data.positions
                else possible_classes(table.data, labels)
            )
        ]
