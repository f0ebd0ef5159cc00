"""Every registered learner and filter against a recording, and faults in them."""

import dataclasses
from functools import cache

import numpy as np
import pytest

import pyweka_oner as pw
from conformance.record_schemes import RECORDING, SCHEMES
from pyweka_oner.harness.check import check_runs
from pyweka_oner.harness.generated.options import Chooser
from pyweka_oner.harness.oracles.recording import Recording
from pyweka_oner.harness.subjects.given import as_subject
from pyweka_oner.harness.subjects.ours import THIS_PACKAGE
from tests.harness.recorded import Tampered

PATHS = ("FILE", "FOLDER")


@cache
def recording():
    return Recording(RECORDING)


def runs_of(cls):
    return [run for run in recording().plan.runs() if run.java_name == cls.java_name]


def replay(runs, oracle=None, subject=THIS_PACKAGE, file=0):
    return check_runs(recording().paths[file], {}, runs, oracle or recording(), "", subject)


@pytest.mark.parametrize("cls", SCHEMES, ids=lambda cls: cls.java_name)
def test_scheme_gives_wekas_answers(cls):
    results = [replay(runs_of(cls), file=file) for file in (0, 1)]
    assert [result.explain() for result in results if result.differences or result.error] == []
    assert results[0].compared, "record it: python -m conformance.record_schemes"


def test_random_options_reach_every_flag():
    choose = np.random.default_rng(1).integers
    chooser = Chooser(lambda choices: choices[choose(len(choices))], class_count=2)
    for cls in SCHEMES:
        drawn = list(filter(None, (chooser.scheme(cls) for _ in range(40))))
        for name, flag in cls.flags().items():
            if flag.help and name != "check_capabilities" and flag.placeholder not in PATHS:
                assert any(getattr(each, name) != flag.default for each in drawn), (cls, name)


def test_a_wrong_filter_is_caught():
    class Sample(pw.filters.Standardize):
        def learn(self, data, has_class):
            return super().learn(data.take(np.arange(1, len(data))), has_class)

    runs = runs_of(Sample)[:3]
    settings = dataclasses.asdict(pw.from_weka(runs[0].command))
    assert not replay(runs, subject=as_subject(pw.filters.Standardize(**settings))).differences
    wrong = replay(runs, subject=as_subject(Sample(**settings)))
    assert "filtered: column 'duration', row 1" in wrong.differences[0].where


@pytest.mark.parametrize(
    ("cls", "error", "status"),
    [
        (pw.meta.AdaBoostM1, 4e-16, "known"),
        (pw.meta.AdaBoostM1, 1e-13, "failed"),
        (pw.meta.Bagging, 4e-16, "failed"),
    ],
)
def test_only_boosting_may_differ_in_the_last_bits(cls, error, status):
    def nudge(answer, given, run):
        if run:
            answer.facts["predictions"]["distribution"] *= 1 + error

    result = replay(runs_of(cls)[:1], Tampered(nudge, recording()))
    assert result.status == status
    assert ("boosting-digits" in result.known) == (status == "known")
