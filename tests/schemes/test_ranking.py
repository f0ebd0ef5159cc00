"""Texts and orders written out here were recorded from Weka 3.9.7."""

import numpy as np
import pytest

import pyweka_oner as pw
from pyweka_oner import fastpaths
from pyweka_oner.cli import main
from pyweka_oner.commands.selecting import run_evaluator
from pyweka_oner.io.bundled import dataset_path

WEATHER = """

=== Attribute Selection on all input data ===

Search Method:
\tAttribute ranking.

Attribute Evaluator (supervised, Class (nominal): 5 play):
\tOneR feature evaluator.

\tUsing 3 fold cross validation for evaluating attributes.
\tMinimum bucket size for OneR: 2

Ranked attributes:
57.143  2 temperature
57.143  3 humidity
50      4 windy
35.714  1 outlook

Selected attributes: 2,3,4,1 : 4
"""
WEATHER_FOLDS = """

=== Attribute selection 3 fold cross-validation (stratified), seed: 7 ===

average merit      average rank  attribute
64.444 +- 3.143    1.3 +- 0.47   4 windy
71.111 +- 6.285    2.3 +- 0.94   1 outlook
57.407 +- 6.929    3   +- 0.82   2 temperature
54.074 +-10.937    3.3 +- 0.94   3 humidity

"""


def text(name, *flags):
    return run_evaluator("OneRAttributeEval", ["-i", str(dataset_path(name)), *flags])


@pytest.mark.parametrize("fast", [False, True])
def test_text_from_python(fast):
    with fastpaths.forced(fast):
        data = pw.load_dataset("weather.numeric")
        assert str(pw.rank_attributes(data, folds=3, seed=4, min_bucket_size=2)) == WEATHER


def test_command_with_cross_validation(capsys):
    flags = ["-F", "3", "-S", "4", "-B", "2", "-x", "3", "-n", "7"]
    assert main(["OneRAttributeEval", "-i", str(dataset_path("weather.numeric")), *flags]) == 0
    assert capsys.readouterr().out == WEATHER + WEATHER_FOLDS


def test_ranker_options():
    printed = text("labor", "-D", "-s", "weka.attributeSelection.Ranker -P 5,2-3 -T 75")
    assert (
        "\tIgnored attributes: 5,2,3\n\tThreshold for discarding attributes:  75     \n" in printed
    )
    assert "\tUsing training data for evaluation of attributes.\n" in printed
    assert printed.endswith("\nSelected attributes: 7,11,16,13,10 : 5\n\n")
    assert text("vote", "-s", "Ranker -N 3").endswith("\nSelected attributes: 4,3,5 : 3\n\n")


def test_the_options_that_the_explorer_copies_change_nothing():
    assert text("iris", "-s", "Ranker -T -1.7976931348623157E308 -N -1") == text("iris")


def test_widths_follow_the_merits():
    assert "\n76.092    7 anti-satellite-test-ban\n75.8621  13 superfund" in text("vote")
    assert "\n 4.167  2 spectacle-prescrip\n 0      4 tear" in text("contact-lenses", "-c", "first")


@pytest.mark.parametrize("order", [[3, 2, 1], [5, 2, 3, 4, 1], [8, 7, 2, 3, 4, 5, 6, 1]])
def test_order_of_ties(order):
    columns = {str(number): [1.0] * 10 for number in sorted(order)} | {"class": ["a", "b"] * 5}
    assert list(map(int, pw.rank_attributes(columns).merits)) == order


@pytest.mark.parametrize("known", [0, 1])
def test_a_column_with_too_few_values_is_left_out(known):
    iris = pw.load_dataset("iris")
    column = np.where(np.arange(150) < known, 1.0, np.nan)
    with pytest.warns(pw.DataNotice, match="left out.*'sepalwidth'"):
        ranking = pw.rank_attributes(iris.with_column(1, iris.attributes[1], column))
    assert ranking.merits == pw.rank_attributes(iris.drop("sepalwidth")).merits
    assert np.isnan(ranking.scores).tolist() == [False, True, False, False, True]


def test_an_older_release():
    iris, old = pw.load_dataset("iris"), pw.OneR(weka_version="3.6.0")
    for name, merit in pw.rank_attributes(iris, weka_version="3.6.0").merits.items():
        assert merit == pytest.approx(pw.cross_validate(old, iris.select([name])).percent_correct)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["-s", "weka.attributeSelection.BestFirst"], "BestFirst.*must use Ranker"),
        (["-s", "Ranker -Z"], "-Z"),
        (["-s", "Ranker -N two"], "-N needs a whole number"),
        (["-s", "Ranker -P 9"], "there are 5 attributes"),
        (["-F", "151"], r"lower folds= \(-F\)"),
        (["-x", "1"], "greater than 1"),
        (["-c", "1"], "numeric class"),
        (["-T", "test.arff"], "-T"),
    ],
    ids=str,
)
def test_refusals(flags, message):
    with pytest.raises(pw.DataError, match=message):
        text("iris", *flags)
