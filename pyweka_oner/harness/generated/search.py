"""Compare generated cases, and shrink one that fails."""

import contextlib
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

lazy from hypothesis.configuration import set_hypothesis_home_dir

from pyweka_oner import progress
from pyweka_oner.errors import DataError, import_extra
from pyweka_oner.harness.answers import Oracle
from pyweka_oner.harness.check import check_runs
from pyweka_oner.harness.generated.scope import Scope
from pyweka_oner.harness.subjects.ours import THIS_PACKAGE
from pyweka_oner.harness.subjects.subject import Subject
from pyweka_oner.harness.verdicts.results import Result
from pyweka_oner.schemes.oner.releases import CURRENT_VERSION
lazy from pyweka_oner.harness.generated.strategies import Case, cases

# Hypothesis remembers every case of a search, so a long one is made of many short ones.
_CASES_PER_SEARCH = 1000


@dataclass(frozen=True)
class Search:
    """The result of each distinct case, and the smallest failing case, which comes last."""

    results: list[Result]
    failure: Case | None


class _DifferenceFoundError(Exception):
    """Tells Hypothesis to shrink."""


def search(
    count: int, seed: int, oracle: Oracle, scope: Scope, subject: Subject = THIS_PACKAGE
) -> Search:
    """Compare ``count`` distinct cases, stopping at the first that fails."""
    if count < 1:
        raise DataError(f"the number of cases must be at least 1, not {count}")
    hypothesis = import_extra("hypothesis", extra="conformance")
    import_extra("arff", extra="conformance")
    strategy = cases(
        scope, older_weka=oracle.versions.weka != CURRENT_VERSION or subject.is_older_weka
    )
    passed: dict[int, Result] = {}
    failed: list[tuple[Case, Result]] = []

    problems: list[str] = []

    def compare(case: Case) -> None:
        if problems or hash(case) in passed or (len(passed) == count and not failed):
            return
        path.unlink(missing_ok=True)  # Overwriting makes some file systems wait for the disk.
        path.write_bytes(case.text.encode())
        name = f"case {len(passed) + 1}"
        result = check_runs(path, {"target": case.target}, [case.run], oracle, name, subject)
        if result.error:
            problems.append(f"{case.run}: {result.error}")
            return
        if result.differences:
            progress.announce("Shrinking a case that differs")
            failed.append((case, result))
            raise _DifferenceFoundError
        if not failed:
            passed[hash(case)] = replace(result, notes=[])
            progress.announce(f"Comparing generated cases: {len(passed):,} of {count:,}")

    settings = hypothesis.settings(
        max_examples=min(count, _CASES_PER_SEARCH),
        database=None,
        deadline=None,
        derandomize=False,
        phases=["generate", "shrink"],
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )
    # A subject that draws random numbers may not fail twice alike; its last failure stands.
    endings = _DifferenceFoundError, hypothesis.errors.Flaky
    with _scratch_folder() as folder, contextlib.suppress(*endings):
        path, searches = folder / "generated.arff", 0
        while len(passed) < count and not problems:
            searches += 1
            test = settings(hypothesis.given(strategy)(compare))
            hypothesis.seed(f"{seed} {searches}")(test)()
    if problems:
        raise DataError(problems[0])
    if not failed:
        return Search(list(passed.values()), None)
    smallest, result = failed[-1]  # Hypothesis ends by repeating the smallest.
    return Search([*passed.values(), result], smallest)


@contextlib.contextmanager
def _scratch_folder() -> Iterator[Path]:
    """Make a folder for the cases, and for what Hypothesis would leave in the working one."""
    with tempfile.TemporaryDirectory() as folder:
        set_hypothesis_home_dir(folder)
        try:
            yield Path(folder)
        finally:
            set_hypothesis_home_dir(None)
