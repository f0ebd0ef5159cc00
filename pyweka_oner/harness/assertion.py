"""The harness as one assertion, for users' own test suites."""

import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from pyweka_oner.bridge.jvm import start_weka
from pyweka_oner.errors import DataError
from pyweka_oner.harness.cases import DATA_EXTENSIONS, Plan
from pyweka_oner.harness.check import check_file
from pyweka_oner.harness.oracles.live import LiveWeka
from pyweka_oner.harness.oracles.recording import Recording
from pyweka_oner.harness.reports.summary import result_text
from pyweka_oner.harness.verdicts.results import Result, verdict
from pyweka_oner.io.files import FilePath, extension
from pyweka_oner.io.reading import read
from pyweka_oner.io.sources import Source
from pyweka_oner.io.writing import write_arff
from pyweka_oner.protocols.learner import Learner
from pyweka_oner.protocols.model import Model
from pyweka_oner.schemes.oner.learner import OneR
from pyweka_oner.schemes.oner.releases import CURRENT_VERSION


def assert_matches_weka(
    data: Source,
    learner: Learner[Model],
    *,
    target: str | int | None = None,
    seeds: int | Sequence[int] = 1,
    folds: int = 10,
    weka_jar: FilePath | None = None,
    recording: FilePath | None = None,
) -> Result:
    """Fail unless the learner gives real Weka's models, predictions and figures on this data.

    Parameters
    ----------
    data
        An ARFF or CSV file, which Weka reads for itself; or other data, which it gets as ARFF.
    learner
        ``OneR(...)`` or ``ZeroR()``. Without a ``weka_version``, OneR follows the Weka's.
    target, seeds, folds
        The class, and the cross-validations to compare besides a 66% split.
    weka_jar
        The Weka to run, by default that of python-weka-wrapper3.
    recording
        A file from ``pyweka-oner conform --record``, to use instead of running Weka.

    Returns
    -------
    Result
        Its ``known`` names the known differences that were met.

    Raises
    ------
    AssertionError
        At an unexplained difference, or if nothing could be compared.

    Examples
    --------
    >>> import pyweka_oner as pw
    >>> assert_matches_weka("iris.arff", pw.OneR(min_bucket_size=3))  # doctest: +SKIP
    """
    __tracebackhide__ = True
    if not isinstance(learner, Learner) or not learner.check_capabilities:
        raise DataError(f"the learner must be OneR() or ZeroR(), with its checks on: {learner!r}")
    oracle = Recording(recording) if recording else LiveWeka(start_weka(weka_jar))
    oner = learner if isinstance(learner, OneR) else OneR()
    version = None if oner.weka_version == CURRENT_VERSION else oner.weka_version
    with tempfile.TemporaryDirectory() as folder:
        if isinstance(data, str | os.PathLike) and extension(data) in DATA_EXTENSIONS:
            path, name = Path(data), str(data)
            if isinstance(target, int) and target < -1:  # A command line cannot count backwards.
                target = read(path, target=target).target.name
        else:
            dataset = learner.prepare(data, target)
            path, name, target = Path(folder, "data.arff"), dataset.relation, dataset.target_index
            write_arff(dataset, path)
        plan = Plan(
            learners=[type(learner).__name__],
            bucket_sizes=[oner.min_bucket_size],
            seeds=np.atleast_1d(seeds).tolist(),
            folds=[folds],
            reading={} if target is None else {"target": target},
        )
        result = check_file(path, plan, oracle, name, version)
    if verdict([result]).exit_status:
        raise AssertionError(f"{learner!r} does not match {oracle.versions}\n{result_text(result)}")
    return result
