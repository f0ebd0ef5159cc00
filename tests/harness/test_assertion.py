import pytest

import pyweka_oner as pw
from pyweka_oner.harness import assert_matches_weka
from tests.harness.recorded import RECORDING, data_file


def test_match():
    result = assert_matches_weka(data_file("iris.arff"), pw.OneR(), recording=RECORDING)
    assert (result.status, result.compared) == ("identical", 3)


def test_failure_shows_the_run_the_place_and_both_values():
    expected = r"OneR -B 6 -no-cv: scores: all rows, attribute '\w+'\n +Weka: \d+\n +yours: \d+"
    with pytest.raises(AssertionError, match=expected):
        assert_matches_weka(
            data_file("iris.arff"), pw.OneR(weka_version="3.6.0"), recording=RECORDING
        )


def test_refusal_by_both_is_no_match():
    with pytest.raises(AssertionError, match="both refuse: OneR: Cannot handle numeric class"):
        assert_matches_weka(data_file("cpu.arff"), pw.OneR(), recording=RECORDING)


def test_model_is_not_a_learner():
    with pytest.raises(pw.DataError, match="must be a learner"):
        assert_matches_weka("iris.arff", pw.OneR().fit(pw.load_dataset("iris")))
