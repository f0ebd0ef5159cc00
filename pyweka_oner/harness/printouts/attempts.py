"""Check every part of a result against one guess at how it was made."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from pyweka_oner.errors import DataError
from pyweka_oner.harness.printouts.comparing import (
    model_difference,
    section_differences,
    size_differences,
    unchecked,
)
from pyweka_oner.harness.printouts.lines import single_spaced
from pyweka_oner.harness.printouts.printout import PartModel, Printout, Test
from pyweka_oner.harness.printouts.reruns import Rerun
from pyweka_oner.harness.verdicts.comparison import Difference, compare_texts

CANNOT_RUN = "the run"


@dataclass(frozen=True)
class Attempt:
    """A guess. ``main`` has the test of the parts that do not name theirs.

    ``shared`` returns an earlier rerun that equals a new one, so that nothing is trained twice.
    """

    printout: Printout
    version: str
    main: Rerun
    folds: int
    percentage: float
    shared: Callable[[Rerun], Rerun]

    def rerun(self, test: Test | None) -> Rerun:
        """Return the rerun of one test, with only the settings that matter to it."""
        main, test = self.main, test or self.main.test
        if test in ("training", "test set"):
            pooled = main.pooled_priors and test == "test set"
            return self.shared(Rerun(main.learner, main.prepared, test, pooled_priors=pooled))
        if test == "folds":
            return self.shared(replace(main, test=test, size=self.folds, in_order=False))
        return self.shared(replace(main, test=test, size=self.percentage))

    @property
    def tests(self) -> list[Test]:
        """The test of each evaluation."""
        return [section.test or self.main.test for section in self.printout.sections]

    def differences(self, thorough: bool) -> list[Difference]:
        """Compare everything or, unless ``thorough``, stop if the data or the model is wrong."""
        try:
            found = [*self._of_data(), *self._of_model()]
            if found and not thorough:
                return found
            for part in self.printout.part_models:
                found += self._of_part_model(part)
            for section in self.printout.sections:
                found += section_differences(section, self.rerun(section.test), self.printout.costs)
        except DataError as error:
            return [replace(unchecked("the result", str(error)), run=CANNOT_RUN)]
        return found

    def _of_data(self) -> Iterator[Difference]:
        printout, data = self.printout, self.main.prepared.data
        yield from size_differences(printout.sizes, data)
        if printout.test_sizes:
            yield from size_differences(printout.test_sizes, self.rerun("test set").tested)
        names = "\n".join(printout.attributes), single_spaced("\n".join(data.positions))
        if printout.attributes and (found := compare_texts("data", "", "attributes", *names)):
            yield found

    def _of_model(self) -> list[Difference]:
        if not self.printout.model:
            return []
        # Weka 3.6 prints the model of the training split in place of the whole, as programs do.
        tests: list[Test] = ["training"]
        if {"split", "training split"} & set(self.tests) and not self.printout.has_model_heading:
            tests.insert(0, "split")
        texts = [str(self.rerun(test).models[0]) for test in tests]
        found = [model_difference("model", self.printout.model, text) for text in texts]
        return [] if None in found else list(filter(None, found))[:1]

    def _of_part_model(self, part: PartModel) -> Iterator[Difference]:
        heading, (number,) = part.heading, part.heading.groups
        if heading.kind == "fold":
            models = self.rerun("folds").models[int(number) - 1 : int(number)]
            headings = [each.heading.groups for each in self.printout.part_models]
            is_in_place = headings.count(heading.groups) == 1
        else:
            models = self.rerun("split").models
            is_in_place = number in ("", str(len(self.rerun("training split").tested)))
        if not (models and is_in_place):
            yield unchecked(heading, "this run has no such model")
        elif found := model_difference(heading.text.strip("= "), part.lines, str(models[0])):
            yield found
