"""Check a saved Weka result against its data. What cannot be checked fails."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from pyweka_oner.core.data import listed
from pyweka_oner.errors import DataError
from pyweka_oner.experiments.resultfiles import FILE_START
from pyweka_oner.harness.cases import Plan, shortened
from pyweka_oner.harness.known import Known
from pyweka_oner.harness.printouts.attempts import Attempt
from pyweka_oner.harness.printouts.comparing import has_extra_digits, unchecked
from pyweka_oner.harness.printouts.experiments import Experiments
from pyweka_oner.harness.printouts.learners import other_classifier, release_note
from pyweka_oner.harness.printouts.lines import read_lines
from pyweka_oner.harness.printouts.names import shows_our_learner
from pyweka_oner.harness.printouts.parsing import parse_printouts
from pyweka_oner.harness.printouts.printout import Printout
from pyweka_oner.harness.printouts.recipes import recipe_text
from pyweka_oner.harness.printouts.result_files import check_result_file
from pyweka_oner.harness.printouts.search import Search
from pyweka_oner.harness.printouts.tester_checks import check_table
from pyweka_oner.harness.printouts.tester_tables import take_tables
from pyweka_oner.harness.verdicts.results import Result
from pyweka_oner.io.files import read_bytes
from pyweka_oner.io.reading import read

# Such as "Accuracy: 99.0" or "correct = 93%", unlike a count or a date.
_STATED_FIGURE = re.compile(r"[:=] ?-?\d+(?:[.,]\d+ ?%?| ?%)$")
_ADVICE = (
    "no older release reproduces it either; what the text leaves unsaid can be given with "
    "--seeds, --folds, --split, -c, -B and --learner"
)


def check_printout(path: Path, data_paths: Sequence[Path], plan: Plan) -> list[Result]:
    """Check each result in the file. ``plan`` supplies what the text does not say."""
    if not data_paths:
        raise DataError("a printout needs its training file, and then any test file")
    checker, contents = Checker(data_paths, plan), read_bytes(path)
    if re.search(rb"(?im)^(?:%s)" % FILE_START, contents):
        return check_result_file(path, checker.experiments)
    try:
        return checker.check(contents.decode("utf-8-sig"), str(path))
    except UnicodeError:
        raise DataError(f"{path} is not UTF-8 text; save it as that") from None


class Checker:
    """Checks texts against the same data files, which it reads once."""

    def __init__(self, paths: Sequence[Path], plan: Plan) -> None:
        self.paths, self.plan = paths, plan
        self.experiments = Experiments(paths, plan)

    def check(self, text: str, name: str) -> list[Result]:
        """Return a verdict on each of the tester's tables in a text, and on each other result."""
        tables, lines = take_tables(read_lines(text))
        printouts = parse_printouts(lines)
        if not (tables or printouts):
            raise DataError(f"{name}: found neither a model nor an evaluation of OneR or ZeroR")
        results = [each for table in tables for each in check_table(table, self.experiments, name)]
        for printout in printouts:
            place = f"{name}, line {printout.start}" if printouts[1:] else name
            results.append(self._check(printout, place))
        return results

    @cached_property
    def _search(self) -> Search:
        if len(self.paths) > 2:
            raise DataError("a printout needs its training file, and then any test file")
        training, *others = self.paths
        data = read(training, **self.plan.reading_of(training))
        tests = [read(path, like=data, **self.plan.reading_of(path)) for path in others]
        return Search(data, tests[0] if tests else None, self.plan)

    def _check(self, printout: Printout, name: str) -> Result:
        if other := other_classifier(printout):
            loose = printout.preamble + printout.unread
            ours = [line for line in loose if shows_our_learner(line.text)]
            strays = [unchecked(line, f"it stands in a result of {other}") for line in ours]
            return Result(name, differences=strays, skipped=True, notes=[f"a result of {other}"])
        search, result = self._search, Result(name, compared=1)
        if search.raw.test is None and any(each.test == "test set" for each in printout.sections):
            raise DataError("the printout has a test set: give its file after the training file")
        try:
            attempt, result.differences = search.closest(printout)
        except DataError as error:
            return replace(result, differences=[unchecked("the result", str(error))])
        result.checked.update(rule=bool(printout.model), figures=len(printout.sections))
        result.checked = +result.checked
        if result.differences:
            result.notes += [f"closest: {_run_text(attempt)}", _ADVICE]
        else:
            self._describe(attempt, result)
        if printout.unread:
            lines = listed((line.text for line in printout.unread), 3)
            what = f"{lines}, from line {printout.unread[0].number}"
            result.differences.append(unchecked(what, "Weka prints no such line in a result"))
        for line in printout.preamble:
            if _STATED_FIGURE.search(line.text):
                result.differences.append(unchecked(line, "Weka prints no such line in a result"))
            else:
                result.not_checked(f"{line}, which stands before the result")
        return result

    def _describe(self, attempt: Attempt, result: Result) -> None:
        result.notes += [release_note(attempt.version), f"as {_run_text(attempt)}"]
        if has_extra_digits(attempt.printout.model):
            result.known.add(Known.DIGITS)
        for section in attempt.printout.sections:
            figures = attempt.rerun(section.test).figures
            if section.table and figures.has_other_areas:
                result.known.add(Known.UNLABELLED_IN_CURVES)
        if attempt.main.prepared.steps:
            last = attempt.rerun(attempt.tests[-1] if attempt.tests else "training")
            reading = self.plan.reading_of(self.paths[0])
            result.notes.append(recipe_text(last, attempt.version, self.paths, reading))


def _run_text(attempt: Attempt) -> str:
    main = attempt.main
    flags = attempt.rerun(attempt.tests[-1]).flags if attempt.tests else []
    command = " ".join([shortened(main.learner.to_weka()), *flags])
    remarks = [f"class {main.prepared.data.target.name!r}", main.prepared.remark]
    remarks += ["on the test set"] * ("test set" in attempt.tests)
    remarks += ["with priors from all the data"] * main.pooled_priors
    return ", ".join([command, *filter(None, remarks)])
