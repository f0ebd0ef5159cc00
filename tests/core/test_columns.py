"""A sparse file's columns, which are stored end to end, behave like any others."""

import pickle
from dataclasses import replace

import numpy as np
import pytest

import pyweka_oner as pw
from pyweka_oner.core.columns import SparseColumn
from pyweka_oner.io.arff.reader import parse_arff

CONTENT = b"""@relation shop
@attribute size numeric
@attribute cost numeric
@attribute note string
@attribute buy {yes,no,later}
@data
{1 2.5,2 first,3 later}
{0 ?,2 second,3 ?}
{1 4,2 first}
"""


@pytest.fixture
def data():
    return parse_arff(CONTENT, source="shop.arff")


def cells(columns):
    return [str(column.dense().tolist()) for column in columns]


def test_columns_are_a_sequence(data):
    expected = ["[0.0, nan, 0.0]", "[2.5, 0.0, 4.0]", "[0, 1, 0]", "[2, -1, 0]"]
    assert cells(data.columns) == expected
    assert cells(data.columns[1:-1]) == expected[1:-1]
    assert cells([data.columns[-1]]) == expected[-1:]
    assert cells(pickle.loads(pickle.dumps(data)).columns) == expected
    assert cells(data.with_target(0).drop("note").columns) == [*expected[:2], expected[3]]


def test_stored_numbers_are_read_only(data):
    with pytest.raises(ValueError, match="read-only"):
        data.columns[1].values[0] = 1


def test_codes_are_checked_against_other_attributes(data):
    fewer = pw.Attribute("buy", "nominal", ("yes", "no"))
    with pytest.raises(pw.DataError, match="codes that have no label"):
        replace(data, attributes=[*data.attributes[:-1], fewer])


def test_a_sparse_column_is_pickled_as_when_it_was_a_dataclass():
    column = SparseColumn.__new__(SparseColumn)
    column.__setstate__([np.array([1]), np.array([2.5]), 3])
    assert cells([column, pickle.loads(pickle.dumps(column))]) == ["[0.0, 2.5, 0.0]"] * 2
