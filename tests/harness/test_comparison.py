import math

import numpy as np
import pytest

import pyweka_oner as pw
from pyweka_oner.harness.answers import CHECKS, Answer, mask_timings
from pyweka_oner.harness.verdicts.comparison import Difference, differences
from pyweka_oner.harness.verdicts.results import Result, verdict
from tests.harness.recorded import Tampered, replay

IRIS = pw.load_dataset("iris")


def compared(check, place, weka, ours):
    answers = Answer({check: {place: weka}}), Answer({check: {place: ours}})
    return [(each.place, each.weka, each.ours) for each in differences("", *answers, IRIS)]


@pytest.mark.parametrize(
    ("check", "place", "weka", "ours", "expected"),
    [
        ("cuts", "x", [1.0], [math.nextafter(1, 2)], ("x, cut 1", "1", "1.0000000000000002")),
        ("cuts", "x", [0.0], [-0.0], ("x, cut 1", "0", "-0")),
        ("cuts", "x", [1.5], [1.5, 2.5], ("x, cut 2", "none", "2.5")),
        ("cuts", "x", [1.5], [], ("x, cut 1", "1.5", "none")),
        ("scores", "x", [1, 2], [1, 3], ("x, attribute 'sepalwidth'", "2", "3")),
        ("figures", "kappa", math.nan, 0.0, ("kappa", "nan", "0")),
        ("figures", "x", [[1, 2]], [[1, 2, 3]], ("x, shape", "(1, 2)", "(1, 3)")),
        ("figures", "x", 1.0, None, ("x", "present", "absent")),
        ("predictions", "x", [[1, 0]], [[1, 1]], ("x, row 1", "1, 0", "1, 1")),
        ("rule", "x", "a\nb", "a\nb ", ("x, line 2", "'b'", "'b '")),
        ("rule", "x", "a\n", "a", ("x, line 2", "''", "no such line")),
    ],
)
def test_smallest_difference_is_located(check, place, weka, ours, expected):
    assert compared(check, place, weka, ours) == [expected]


def test_predictions_are_shown_as_labels():
    assert compared("predictions", "prediction", [0, 0], [0, 2]) == [
        ("prediction, row 2", "'Iris-setosa'", "'Iris-virginica'")
    ]


def test_undefined_equals_undefined():
    assert compared("figures", "x", [math.nan], np.array([-math.nan])) == []


def test_only_timings_are_masked():
    text = "Time taken to build model: {} seconds\nKappa statistic 0.5 seconds"
    assert mask_timings(text.format(0.01)) == text.format("_")


@pytest.mark.parametrize("check", [check for check in CHECKS if check != "filtered"])
def test_each_check_can_fail(check):
    def spoil(answer, given, run):
        for place, value in answer.facts.get(check, {}).items():
            answer.facts[check][place] = f"{value}!" if isinstance(value, str) else np.add(value, 1)

    result = replay("weather.numeric.arff", Tampered(spoil))
    assert {difference.check for difference in result.differences} == {check}


@pytest.mark.parametrize("whole_file", [True, False])
def test_refusal_by_weka_alone_fails(whole_file):
    def refuse(answer, given, run):
        answer.refusal = "no" if (run is None) == whole_file else None

    assert replay("weather.numeric.arff", Tampered(refuse)).status == "failed"


def test_refusal_by_us_alone_fails():
    def accept(answer, given, run):
        answer.refusal = None

    assert replay("string_attribute.arff", Tampered(accept)).status == "failed"


def test_crash_is_a_failure_of_the_file(monkeypatch):
    monkeypatch.setattr(pw.OneR, "fit", lambda *_: 1 / 0)
    assert "ZeroDivisionError" in replay("iris.arff").explain()


SAME, REFUSED = Result("", compared=1), Result("", refused=3)
PARTLY, BROKEN = Result("", compared=1, unchecked=["x"]), Result("", error="cannot read")
FAILED = Result("", compared=1, differences=[Difference("", "rule", "x")])


@pytest.mark.parametrize(
    ("results", "lenient", "strict"),
    [
        ([], 2, 2),
        ([REFUSED], 2, 2),
        ([REFUSED, SAME], 0, 0),
        ([SAME, PARTLY], 0, 1),
        ([SAME, BROKEN], 2, 2),
        ([BROKEN, FAILED], 1, 1),
    ],
)
def test_exit_status(results, lenient, strict):
    assert (verdict(results).exit_status, verdict(results, True).exit_status) == (lenient, strict)


@pytest.mark.parametrize(
    ("ours", "status"),
    [
        ("OneR: Cannot handle numeric class!", "refused"),
        ("OneR: Cannot handle string attributes!", "failed"),
        ("the moon is full", "failed"),
    ],
)
def test_two_refusals_must_have_one_cause(ours, status, monkeypatch):
    def refuse(*_, **__):
        raise pw.DataError(ours)

    monkeypatch.setattr(pw.OneR, "prepare", refuse)
    assert replay("cpu.arff", learners=["OneR"]).status == status


def test_refusals_whose_causes_cannot_be_compared_are_partly_checked():
    def reword(answer, given, run):
        answer.refusal = answer.refusal and "something new"

    assert replay("cpu.arff", Tampered(reword)).status == "partly"


@pytest.mark.parametrize("check", ["folds", "cuts", "predictions", "report"])
def test_what_weka_leaves_unsaid_is_never_called_identical(check):
    result = replay("iris.arff", Tampered(lambda answer, *_: answer.facts.pop(check, None)))
    assert (result.status, result.unchecked[0].split(":")[0]) == ("partly", check)
