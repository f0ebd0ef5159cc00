import numpy as np
import pytest

import pyweka_oner as pw

X, Y = pw.Attribute("x"), pw.Attribute("y", "nominal", ("a", "b"))


@pytest.mark.parametrize(
    ("attributes", "columns", "message"),
    [
        ([], [], "no attributes"),
        ([X, X], [[1], [1]], "two attributes are named 'x'"),
        ([X, Y], [[1]], "as many columns"),
        ([X, Y], [[1], [0, 1]], "differ in length"),
        ([Y], [[2]], "codes that have no label"),
        ([Y], [[-2]], "codes that have no label"),
        ([Y], [[0.5]], "codes that have no label"),
        ([X], [["a"]], "flat array of numbers"),
    ],
)
def test_inconsistent_parts(attributes, columns, message):
    with pytest.raises(pw.DataError, match=message):
        pw.Dataset(attributes, columns)


def test_each_row_needs_one_weight():
    with pytest.raises(pw.DataError, match="2 rows need as many weights, not 1"):
        pw.Dataset([X], [[1, 2]], weights=[3])


def test_columns_are_shared_and_read_only():
    values = np.array([1.0, 2.0])
    data = pw.Dataset([X, Y], [values, [0, 1]], weights=np.ones(2))
    assert np.shares_memory(data.values("x"), values)
    assert values.flags.writeable
    assert not data.values("x").flags.writeable
    assert data.weights is None


@pytest.mark.parametrize("count", [127, 128, 129, 32_767, 32_768])
def test_the_last_label_at_the_edge_of_an_integer_type(count):
    labels = tuple(map(str, range(count)))
    target = pw.Attribute("y", "nominal", labels)
    data = pw.Dataset([pw.Attribute("x", "nominal", labels), target], [[count - 1] * 2] * 2)
    for learner in (pw.OneR(), pw.ZeroR()):
        assert learner.fit(data).predict(data).tolist() == [labels[-1]] * 2


def test_the_class_follows_its_column():
    data = pw.load_dataset("weather.nominal").with_target("windy").drop("outlook", -1)
    assert [attribute.name for attribute in data.attributes] == ["temperature", "humidity", "windy"]
    assert data.target.name == "windy"
    with pytest.raises(pw.DataError, match="cannot drop the class"):
        data.drop("windy")
