"""Compare a subject with Weka on one file."""

import re
import traceback
import warnings
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from pyweka_oner import progress
from pyweka_oner.core.data import listed
from pyweka_oner.errors import DataNotice, MissingDependencyError
from pyweka_oner.harness.answers import NoAnswerError, Oracle
from pyweka_oner.harness.cases import Plan, Run
from pyweka_oner.harness.known import Known
from pyweka_oner.harness.reading.agreement import agree_on_data, first_difference
from pyweka_oner.harness.subjects.ours import THIS_PACKAGE
from pyweka_oner.harness.subjects.subject import Subject, Trial
from pyweka_oner.harness.verdicts.comparison import Difference
from pyweka_oner.harness.verdicts.judging import judge
from pyweka_oner.harness.verdicts.results import Result

# An exception from there is better located by the line that called it.
_IN_ARRAY_LIBRARY = re.compile(r"(?:^|-packages[/\\])(?:numpy|pandas)[/\\]")


def check_file(
    path: Path,
    plan: Plan,
    oracle: Oracle,
    name: str | None = None,
    subject: Subject = THIS_PACKAGE,
) -> Result:
    """Make every run of the plan on both sides."""
    runs = list(plan.runs())
    return check_runs(path, plan.reading_of(path), runs, oracle, name or str(path), subject)


def check_runs(
    path: Path,
    reading: dict[str, Any],
    runs: Iterable[Run],
    oracle: Oracle,
    name: str,
    subject: Subject = THIS_PACKAGE,
) -> Result:
    """Make these runs on both sides. Whatever goes wrong concerns this file alone."""
    result = Result(name)
    try:
        with warnings.catch_warnings(action="ignore", category=DataNotice):
            _check(path, reading, runs, oracle, subject, result)
    except (NoAnswerError, MissingDependencyError) as error:
        result.error = str(error)
    except MemoryError:
        result.error = "there is not enough memory for this data"
    except Exception:  # noqa: BLE001  A crash is a finding too.
        result.differences.append(Difference("", "data", f"crashed: {traceback.format_exc()}"))
    return result


def _check(
    path: Path,
    reading: dict[str, Any],
    runs: Iterable[Run],
    oracle: Oracle,
    subject: Subject,
    result: Result,
) -> None:
    agreed = agree_on_data(path, reading, oracle, result)
    if agreed is None:
        return
    own, is_copy = subject.reading(agreed.given), agreed.given.clean_copy is not None
    if own and (found := first_difference(own, agreed.data, is_copy=is_copy)):
        sides = subject.sides(oracle.versions.weka)[::-1]
        result.differences.append(replace(found, sides=sides))
        return
    status = progress.current_status()
    for run in runs:
        progress.announce(status)  # Our command line announces steps of its own.
        given, data = agreed
        theirs = oracle.ask(given, run)
        if spoilt := theirs.spoilt_columns:
            result.known.add(Known.INFINITY_BESIDE_MISSING)
            result.not_checked(f"{listed(spoilt)}, left out on both sides")
            given, data = replace(given, spoilt=tuple(spoilt)), data.drop(*spoilt)
            theirs = oracle.ask(given, run)
        trial = Trial(run, data, given, reading, oracle.versions.weka, theirs)
        earlier = len(result.differences)
        answered = _try(subject, trial, result)
        # The probes look at predictions, so they cannot explain probabilities.
        places = [each.place for each in result.differences[earlier:]]
        if not (result.lacks or all(place.startswith("distribution") for place in places)):
            result.lacks = subject.diagnose(trial, raised=not answered)


def _try(subject: Subject, trial: Trial, result: Result) -> bool:
    """Judge the subject's answer, and tell whether it gave one."""
    try:
        answer = subject.answer(trial)
    except NoAnswerError, MissingDependencyError, MemoryError:
        raise
    except Exception as error:  # noqa: BLE001
        frames = traceback.extract_tb(error.__traceback__)
        frame = next(each for each in frames[::-1] if not _IN_ARRAY_LIBRARY.search(each.filename))
        crash = f"{type(error).__name__}: {error} ({frame.filename}, line {frame.lineno})"
        weka, sides = trial.weka.refusal or "a result", subject.sides(trial.release)
        check = "filtered" if trial.run.is_filter else "rule"
        result.differences.append(Difference(str(trial.run), check, "", weka, crash, None, sides))
        return False
    judge(subject, trial, answer, result)
    return True
