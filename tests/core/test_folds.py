import numpy as np
import pytest

import pyweka_oner as pw
from pyweka_oner import fastpaths
from pyweka_oner.core.folds import cross_validation_splits, percentage_splits

TEN = pw.Dataset([pw.Attribute("class", "nominal", ("a", "b"))], [np.array([0] * 6 + [1] * 4)])


@pytest.mark.parametrize("fast", [False, True])
def test_the_folds_of_weka(fast):
    with fastpaths.forced(fast):
        splits = cross_validation_splits(TEN, 3, seed=1)
        tested = [splits.test_rows(fold).tolist() for fold in range(3)]
        assert tested == [[6, 8, 0, 5], [9, 4, 3], [7, 2, 1]]
        for _ in range(2):
            first, second, _ = (rows.tolist() for rows in splits.training_rows())
            assert (first, second) == ([3, 7, 4, 9, 1, 2], [8, 2, 6, 5, 1, 7, 0])


@pytest.mark.parametrize(
    ("preserve_order", "tested"), [(False, [2, 0, 3, 1, 5]), (True, [5, 6, 7, 8, 9])]
)
def test_a_split_rounds_a_half_up(preserve_order, tested):
    splits = percentage_splits(10, 45, seed=1, preserve_order=preserve_order)
    assert splits.tested.tolist() == tested


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pw.cross_validate(pw.ZeroR(), TEN, folds=1), "greater than 1"),
        (lambda: pw.cross_validate(pw.ZeroR(), TEN, folds=2.5), "greater than 1"),
        (lambda: pw.cross_validate(pw.ZeroR(), TEN, folds=11), "more folds than instances"),
        (lambda: pw.cross_validate(pw.ZeroR(), TEN, seed=0.5), "seed must be a whole number"),
        (lambda: pw.cross_validate(pw.OneR, TEN), r"such as OneR\(\)"),
        (lambda: pw.percentage_split(pw.ZeroR(), TEN, 100), ">0 and <100"),
        (lambda: pw.evaluate(pw.OneR(), TEN), r"model that fit\(\) returns"),
    ],
)
def test_mistakes(call, message):
    with pytest.raises(pw.DataError, match=message):
        call()
