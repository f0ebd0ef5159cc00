"""Compare this package with Weka on one file."""

import traceback
import warnings
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from pyweka_oner import progress
from pyweka_oner.core.data import Dataset, listed
from pyweka_oner.errors import DataError, DataNotice
from pyweka_oner.harness.answers import Answer, Oracle
from pyweka_oner.harness.cases import Plan, Run
from pyweka_oner.harness.known import Known
from pyweka_oner.harness.reading.agreement import agree_on_data
from pyweka_oner.harness.subjects.ours import command_arguments, run_answer
from pyweka_oner.harness.verdicts.comparison import Difference, differences
from pyweka_oner.harness.verdicts.results import Result


def check_file(
    path: Path, plan: Plan, oracle: Oracle, name: str | None = None, version: str | None = None
) -> Result:
    """Make every run of the plan on both sides, behaving as the oracle's release by default."""
    return check_runs(path, plan.reading_of(path), plan.runs(), oracle, name or str(path), version)


def check_runs(
    path: Path,
    reading: dict[str, Any],
    runs: Iterable[Run],
    oracle: Oracle,
    name: str,
    version: str | None = None,
) -> Result:
    """Make these runs on both sides. Whatever goes wrong is a failure of this file alone."""
    result = Result(name)
    try:
        with warnings.catch_warnings(action="ignore", category=DataNotice):
            _check(path, reading, runs, oracle, version or oracle.versions.weka, result)
    except DataError as error:
        result.differences.append(Difference("", "data", str(error)))
    except Exception:  # noqa: BLE001  A crash is a finding too.
        result.differences.append(Difference("", "data", f"crashed: {traceback.format_exc()}"))
    return result


def _check(
    path: Path,
    reading: dict[str, Any],
    runs: Iterable[Run],
    oracle: Oracle,
    version: str,
    result: Result,
) -> None:
    agreed = agree_on_data(path, reading, oracle, result)
    if agreed is None:
        return
    given, data, spoilt_columns = agreed
    status = progress.current_status()
    for run in runs:
        progress.announce(status)  # Our command line announces steps of its own.
        spoilt = spoilt_columns if run.learner == "OneR" else []
        theirs = oracle.ask(replace(given, spoilt=tuple(spoilt)), run, data)
        if spoilt:
            result.known.add(Known.INFINITY_BESIDE_MISSING)
            result.note(f"OneR was compared without {listed(spoilt)}")
        has_command = "command line" in theirs.facts.get("report", {})
        command = command_arguments(path, reading) if has_command else None
        kept = data.drop(*spoilt) if spoilt else data
        _judge(run, theirs, run_answer(kept, run, version, command), kept, result)


def _judge(run: Run, theirs: Answer, ours: Answer, data: Dataset, result: Result) -> None:
    refusals = [side.refusal for side in (theirs, ours)]
    if None not in refusals:
        result.refused += 1
        result.note(f"both refuse: {ours.refusal}")
    elif refusals != [None, None]:
        weka, mine = ("a result" if text is None else f"refused: {text}" for text in refusals)
        result.differences.append(Difference(str(run), "rule", "", weka, mine))
    else:
        result.compared += 1
        result.checked.update(theirs.facts.keys())
        result.known.update(theirs.known)
        result.differences += differences(str(run), theirs, ours, data)
