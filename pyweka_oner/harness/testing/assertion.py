"""The harness as one assertion, for users' own test suites."""

import atexit
import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from pyweka_oner.errors import DataError
from pyweka_oner.harness.answers import Oracle
from pyweka_oner.harness.cases import DATA_EXTENSIONS, Plan, full_command
from pyweka_oner.harness.check import check_file
from pyweka_oner.harness.oracles.process import WekaProcess, weka_process
from pyweka_oner.harness.oracles.recording import Recorder, Recording
from pyweka_oner.harness.reports.summary import result_text
from pyweka_oner.harness.subjects.given import as_subject, instance
from pyweka_oner.harness.testing import recording_choice
from pyweka_oner.harness.verdicts.results import Result, verdict
from pyweka_oner.io.files import FilePath, extension
from pyweka_oner.io.sources import Source, training_data
from pyweka_oner.io.writing import write_arff
from pyweka_oner.protocols.capabilities import with_whole_numbers_as_labels
from pyweka_oner.protocols.filter import Filter
from pyweka_oner.protocols.registry import matching_names
from pyweka_oner.protocols.scheme import Scheme, from_weka

# Weka takes a second to start, so each jar's is kept for the next assertion.
_running: dict[FilePath | None, WekaProcess] = {}
_until_exit = ExitStack()
atexit.register(_until_exit.close)


def assert_matches_weka(
    data: Source,
    subject: Any,
    *,
    weka: str | None = None,
    target: str | int | None = None,
    seeds: int | Sequence[int] = 1,
    folds: int = 10,
    strict: bool = False,
    weka_jar: FilePath | None = None,
    recording: FilePath | None = None,
) -> Result:
    """Fail unless the object gives real Weka's answers on this data.

    Parameters
    ----------
    data
        A file, which Weka reads for itself if it can; or other data, which it gets as ARFF.
    subject
        One of our learners or filters, or anything with ``fit(X, y)`` and ``predict(X)``. That
        gets a pandas frame and a Series, with labels as categoricals in declared order.
    weka
        The Weka command to compare with, such as ``"OneR -B 6"``. Our own schemes know theirs.
    target, seeds, folds
        The class, and the cross-validations to compare besides the training data and a 66% split.
    strict
        Whether to fail if anything went unchecked.
    weka_jar
        The Weka to run, by default that of python-weka-wrapper3.
    recording
        A recording to use instead of running Weka. ``pytest --weka-mode=record`` writes it.

    Returns
    -------
    Result
        Its ``known`` names the known differences met, and ``unchecked`` what was not compared.

    Raises
    ------
    AssertionError
        At an unexplained difference, or if the comparison could not be made.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> assert_matches_weka("iris.arff", pw.OneR(min_bucket_size=3))  # doctest: +SKIP
    """
    __tracebackhide__ = True
    given = instance(subject)
    tested = as_subject(given)
    if weka is None and not isinstance(given, Scheme):
        raise DataError(f'say what {tested.name} should match, such as weka="OneR -B 6"')
    role = "filter" if isinstance(given, Filter) else "classifier"
    command = given.to_weka() if weka is None else full_command(weka, role)
    plan = Plan(
        learners=[command] * (role == "classifier"),
        filters=[command] * (role == "filter"),
        seeds=np.atleast_1d(seeds).tolist(),
        folds=[folds],
    )
    mode, file, add = recording_choice.choose(recording)
    oracle: Oracle = Recording(file) if mode == "replay" else _live(weka_jar)
    recorder = Recorder(oracle) if mode == "record" else None
    with _as_file(data, target, command) as (path, name, reading):
        plan = replace(plan, reading=reading)
        result = check_file(path, plan, recorder or oracle, name, tested)
    if recorder:
        file.parent.mkdir(parents=True, exist_ok=True)
        recorder.save(file, plan, add=add)
    if verdict([result], strict).exit_status:
        problem = "does not match" if result.differences else "could not be fully compared with"
        raise AssertionError(f"{tested.name} {problem} {oracle.versions}\n{result_text(result)}")
    return result


def _live(jar: FilePath | None) -> WekaProcess:
    if jar not in _running or not _running[jar].is_running:
        _running[jar] = _until_exit.enter_context(weka_process(jar))
    return _running[jar]


@contextmanager
def _as_file(
    data: Source, target: str | int | None, command: str
) -> Iterator[tuple[Path, str, dict[str, Any]]]:
    """Yield a file that holds the data, a name for it, and the options to read it with."""
    if isinstance(data, str | os.PathLike) and extension(data) in DATA_EXTENSIONS:
        yield Path(data), str(data), {} if target is None else {"target": target}
        return
    dataset = training_data(data, target)
    if not (matching_names(command.split()[0]) and from_weka(command).capabilities.numeric_class):
        dataset = with_whole_numbers_as_labels(dataset)
    with tempfile.TemporaryDirectory() as folder:
        write_arff(dataset, path := Path(folder, "data.arff"))
        yield path, dataset.relation, {"target": dataset.target_index}
