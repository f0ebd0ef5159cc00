import datetime as dt
import enum
import subprocess
import sys
import time
import tracemalloc
from collections import namedtuple
from dataclasses import replace
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pyweka_oner as pw
from pyweka_oner import fastpaths

LIBRARIES = ["pandas", "polars", "pyarrow"]
MAKERS = [pd.DataFrame, pl.DataFrame, pa.table, dict]
# What Weka 3.9.7 prints for weather.nominal.
OUTLOOK = (
    "outlook:\n\tsunny\t-> no\n\tovercast\t-> yes\n\trainy\t-> yes\n(10/14 instances correct)\n"
)
Colour = enum.Enum("Colour", "RED BLUE")


def seen(column):
    """Return the kind, the labels and the cells of a column, with None for missing."""
    data = pw.from_frame({"x": column})
    attribute, values = data.target, data.target_values
    cells = np.array([*attribute.labels, None])[values] if attribute.has_labels else values
    return attribute.kind, attribute.labels, [None if x != x else x for x in cells.tolist()]


@pytest.mark.parametrize("library", LIBRARIES)
@pytest.mark.parametrize("name", ["labor", "soybean", "cpu"])
def test_round_trip(name, library):
    data = pw.load_dataset(name)
    back = pw.from_frame(pw.to_frame(data, library))
    assert back.attributes == data.attributes
    for found, expected in zip(back.columns, data.columns, strict=True):
        np.testing.assert_array_equal(found, expected)


@pytest.mark.parametrize("library", LIBRARIES)
def test_wekas_rule_and_figures(library):
    assert str(pw.OneR().fit(pw.to_frame(pw.load_dataset("weather.nominal"), library))) == OUTLOOK
    iris = pw.to_frame(pw.load_dataset("iris"), library)
    assert pw.cross_validate(pw.OneR(), iris).correct == 138
    assert pw.percentage_split(pw.OneR(), iris).correct == 49
    assert pw.evaluate(pw.OneR().fit(iris), iris).correct == 144


@pytest.mark.parametrize(
    "column",
    [
        ["b", None, "a", "b"],
        ["b", float("nan"), "a", "b"],
        [b"b", pd.NaT, b"a", b"b"],
        np.array(["b", pd.NA, "a", "b"], object),
        np.array(["b", None, "a", "b"], np.dtypes.StringDType(na_object=None)),
        np.ma.array(["b", "z", "a", "b"], mask=[0, 1, 0, 0]),
        pd.Series(["b", None, "a", "b"], index=[3, 3, 1, 0]),
        pd.array(["b", None, "a", "b"], "string[python]"),
        pd.array(["b", None, "a", "b"], pd.ArrowDtype(pa.string())),
        pd.Categorical(["b", None, "a", "b"], ["b", "a"]),
        pl.Series(["b", None, "a", "b"]),
        pl.Series(["z", "a", "b", None, "a", "b"], dtype=pl.Categorical)[2:],
        pl.Series(["b", None, "a", "b"], dtype=pl.Enum(["b", "a"])),
        pl.Series(["b", None, "a", "b"], dtype=pl.Object),
        pa.array(["z", "b", None, "a", "b"], pa.string_view())[1:],
        pa.chunked_array([["b"], [], [None, "a", "b"]], pa.string()),
        pa.chunked_array(
            [pa.array(part).dictionary_encode() for part in (["b", None], ["a", "b"])]
        ),
        pa.DictionaryArray.from_arrays([0, 1, 2, 3], ["b", None, "a", "b"]),
    ],
)
@pytest.mark.parametrize("fast", [False, True])
def test_labels(column, fast):
    with fastpaths.forced(fast):
        assert seen(column) == ("nominal", ("b", "a"), ["b", None, "a", "b"])


@pytest.mark.parametrize(
    "column",
    [
        [2, None, 1.0],
        [Decimal(2), pd.NA, np.int8(1)],
        np.array([2, np.nan, 1], np.float16),
        np.array([2, np.nan, 1], ">f8"),
        np.ma.array([2, 7, 1], mask=[0, 1, 0]),
        pd.array([2, None, 1], "UInt8"),
        pd.array([2, None, 1], "Float32"),
        pd.arrays.SparseArray([2, np.nan, 1]),
        pl.Series([2, None, 1], dtype=pl.Int128),
        pl.Series([2, None, 1], dtype=pl.Decimal(5, 2)),
        pl.Series([2, np.nan, 1], dtype=pl.Float64),
        pa.array([*range(11), 2, None, 1])[11:],
        pa.chunked_array([[2.0], [None, 1.0]]),
    ],
)
def test_numbers(column):
    assert seen(column) == ("numeric", (), [2, None, 1])


@pytest.mark.parametrize("make", [list, pd.array, pl.Series, pa.array])
def test_booleans_go_by_appearance(make):
    assert seen(make([True, None, False])) == (
        "nominal",
        ("True", "False"),
        ["True", None, "False"],
    )


@pytest.mark.parametrize(
    "column",
    [
        [None, None],
        pd.Series([None, None], dtype="str"),
        pd.Categorical([None, None]),
        pl.Series([None, None]),
        pl.Series([None, None], dtype=pl.Categorical),
        pa.array([None, None]),
        pa.array([None, None], pa.bool_()),
        np.array(["NaT", "NaT"], "M8[s]"),
    ],
)
def test_all_missing_column(column):
    assert seen(column)[2] == [None, None]
    model = pw.OneR().fit({"empty": column, "x": ["u", "v"], "y": ["a", "b"]})
    assert model.attribute.name == "x"
    assert model.predict({"x": column}).tolist() == ["a", "a"]


@pytest.mark.parametrize("count", [3, 127, 128, 129, 200, 256, 40_000])
def test_enum_codes_of_any_width(count):
    labels = [f"v{number}" for number in range(count)]
    cells = [labels[-1], None, labels[0]]
    assert seen(pl.Series(cells, dtype=pl.Enum(labels))) == ("nominal", tuple(labels), cells)


@pytest.mark.parametrize("late", [[], ["late"]])
def test_long_array_of_text(late):
    cells = ["b", "a"] * 600 + late
    assert seen(np.array(cells)) == ("nominal", ("b", "a", *late), cells)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.tuples(st.none() | st.integers(-3, 3), st.sampled_from("abc")), min_size=1))
def test_nulls_learn_as_nan_does(rows):
    x, y = map(list, zip(*[(0, "c"), (1, "b"), *rows], strict=True))
    expected = str(pw.OneR(min_bucket_size=2).fit({"x": np.array(x, float), "y": y}))
    for fast in (False, True):
        with fastpaths.forced(fast):
            assert str(pw.OneR(min_bucket_size=2).fit(pa.table({"x": x, "y": y}))) == expected


@pytest.fixture
def berlin(monkeypatch):
    if not hasattr(time, "tzset"):
        pytest.skip("cannot change the time zone here")
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.usefixtures("berlin")
@pytest.mark.parametrize("make", [list, pd.Series, pl.Series, pa.array])
def test_datetimes(make):
    noon_in_utc = 1_593_604_800_000  # 1 July 2020.
    naive, zoned = dt.datetime(2020, 7, 1, 14), dt.datetime(2020, 7, 1, 12, tzinfo=dt.UTC)
    assert (
        seen(make([naive, None])) == seen(make([zoned, None])) == ("date", (), [noon_in_utc, None])
    )
    assert seen(make([naive.date()]))[2] == [noon_in_utc - 14 * 3_600_000]


@pytest.mark.usefixtures("berlin")
@pytest.mark.parametrize("library", LIBRARIES)
@pytest.mark.parametrize("instant", [1_593_604_800_123, 1_603_585_800_000, -15e12])
def test_dates_survive_a_round_trip(library, instant):
    """The second falls in the hour that occurs twice, the third in the Julian calendar."""
    data = pw.Dataset([pw.Attribute("when", "date")], [np.array([instant, np.nan])])
    np.testing.assert_array_equal(
        pw.from_frame(pw.to_frame(data, library)).values(0), data.values(0)
    )


@pytest.mark.parametrize("make", MAKERS)
@pytest.mark.parametrize("labels", [np.array([7, -3], "i1"), np.array([10**9, 3]), [True, False]])
def test_predictions_have_the_callers_type(make, labels):
    frame = make({"x": ["u", "v"], "y": labels})
    predicted = pw.OneR().fit(frame).predict(frame)
    assert (predicted.tolist(), predicted.dtype) == (list(labels), np.asarray(labels).dtype)


@pytest.mark.parametrize(
    "labels",
    [
        [Colour.BLUE, Colour.RED],
        pd.Categorical([2**60 + 1, 2**60]),
        pd.cut([1, 9], 2),
        pd.Categorical(pd.to_datetime(["2020-01-01", "2019-01-01"])),
        pd.period_range("2020-01", periods=2, freq="M"),
    ],
)
def test_objects_as_labels(labels):
    frame = pd.DataFrame({"x": labels, "y": labels})
    model = pw.OneR().fit(frame)
    assert model.predict(frame[::-1]).tolist() == list(labels)[::-1]
    assert {branch.value for branch in model.branches} == set(labels)


def test_integer_class():
    frame = pd.DataFrame({"x": ["u", "u", "v"], "y": pd.array([5, 2, None], "Int32")})
    model = pw.OneR().fit(frame)
    assert model.target.labels == ("2", "5")
    assert pw.ZeroR().fit(frame).value == 3.5
    predicted = pw.evaluate(model, {"x": ["u", "u"], "y": [2, 99]}).predicted
    assert (predicted.tolist(), predicted.dtype.kind) == ([2, 2], "i")
    with pytest.warns(pw.DataNotice, match="whole numbers"):
        assert pw.OneR().fit(frame.astype({"y": float})).predict(frame).dtype == float


@pytest.mark.parametrize("make", MAKERS)
def test_doubles_are_shared(make):
    frame = make({"x": np.arange(5.0), "y": list("aabbb")})
    assert np.shares_memory(pw.from_frame(frame).values("x"), np.asarray(frame["x"]))


@pytest.mark.parametrize("make", MAKERS)
def test_a_fit_never_holds_a_copy_of_the_frame(make):
    rows, width = 20_000, 100
    whole_numbers = {f"x{at}": np.arange(rows) % 7 for at in range(width)}
    frame = make(whole_numbers | {"y": ["a", "b", "a", None] * (rows // 4)})
    with pw.limit_threads(1):
        expected = str(pw.OneR().fit(pw.from_frame(frame)))
        pw.OneR().fit(frame)  # Compiling takes memory too.
        tracemalloc.start()
        try:
            assert str(pw.OneR().fit(frame)) == expected
            assert tracemalloc.get_traced_memory()[1] < rows * width * 8 / 4
        finally:
            tracemalloc.stop()


@pytest.mark.parametrize("texts", ["a b", "ab a", "née  no n", "x" * 40 + " \U0001f600 "])
@pytest.mark.parametrize("dtype", ["U", ">U50"])
def test_a_long_array_of_texts_is_read_like_a_list(texts, dtype):
    items = texts.split(" ")[::-1] * 20_000 + ["z"]
    column = np.array(items, dtype).repeat(2)[::2]
    data, plain = pw.from_frame({"x": column}), pw.from_frame({"x": items})
    assert data.attributes == plain.attributes
    assert np.array_equal(data.values("x"), plain.values("x"))


def test_a_long_array_of_texts_without_width():
    assert pw.from_frame({"x": np.ndarray(20_000, "U0")}).target.labels == ("",)


def test_changing_the_frame_leaves_the_model():
    categories, x = np.array([10, 20]), np.arange(20.0)
    y = pd.Categorical.from_codes([0] * 10 + [1] * 10, pd.Index(categories, copy=False))
    model = pw.OneR().fit(pd.DataFrame({"x": x, "y": y}, copy=False))
    x[:], categories[:] = 0, 0
    assert model.predict({"x": [9.4, 9.5]}).tolist() == [10, 20]


def test_changing_a_written_frame_leaves_the_data():
    data = pw.load_dataset("iris")
    frame = pw.to_frame(data)
    frame.iloc[0] = frame.iloc[149]
    assert (data.values(0)[0], data.target_values[0]) == (5.1, 0)


def test_prediction_needs_only_the_rules_column():
    model = pw.OneR().fit(pw.load_dataset("weather.nominal"))
    frame = pd.DataFrame([[[1], {}, "sunny"], [[2], {}, "foggy"]], columns=["z", "z", "outlook"])
    assert model.predict(frame).tolist() == ["no", "yes"]
    assert model.predict({"outlook": "sunny"}).tolist() == ["no"]
    assert model.predict([{"outlook": "sunny"}, {}]).tolist() == ["no", "yes"]
    assert model.predict([pd.Series({"z": 1, "outlook": "sunny"})]).tolist() == ["no"]
    assert model.predict([namedtuple("Day", "outlook")("sunny")]).tolist() == ["no"]
    assert model.predict(pa.record_batch({"outlook": ["sunny"]})).tolist() == ["no"]
    assert model.predict(frame[:0]).tolist() == model.predict([]).tolist() == []
    assert pw.ZeroR().fit(pw.load_dataset("weather.nominal")).predict(frame).tolist() == ["yes"] * 2


@pytest.mark.parametrize("labels", [("TRUE", "FALSE"), ("true", "false"), ("1", "0")])
def test_booleans_match_a_files_labels(labels):
    model = pw.OneR().fit({"x": labels, "y": ["on", "off"]})
    assert model.predict({"x": [False, True]}).tolist() == ["off", "on"]


@pytest.mark.parametrize("cells", [[0, 1], [0.0, 1.0], ["false", "TRUE"]])
def test_other_spellings_match_booleans(cells):
    model = pw.OneR().fit({"x": [True, False], "y": ["on", "off"]})
    assert model.predict({"x": cells}).tolist() == ["off", "on"]


@pytest.mark.parametrize("cells", [["yes", "no"], ["Y", "N"], ["t", "F"], ["TRUE", "FALSE"]])
def test_booleans_match_a_file_in_both_directions(cells, tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("x,y\n{0},{0}\n{1},{1}\n".format(*cells))
    booleans = {"x": [False, True], "y": [False, True]}
    for data in (booleans, pw.from_frame(booleans)):
        assert pw.OneR().fit(path).predict(data).tolist() == cells[::-1]
        assert pw.evaluate(pw.OneR().fit(path), data).correct == 2
    for data in (path, pw.read(path), {"x": cells, "y": cells}):
        assert pw.OneR().fit(booleans).predict(data).tolist() == [True, False]
        assert pw.evaluate(pw.OneR().fit(booleans), data).correct == 2


@pytest.mark.parametrize(
    ("trained", "tested"),
    [
        (["high", "low"], [True]),
        (["M", "F"], [False]),
        (["yes", "y", "no"], [True]),
        ([True, False], ["yes", "maybe"]),
        ([True, False], [1, 2]),
    ],
)
def test_booleans_are_refused_where_unclear(trained, tested):
    model = pw.OneR().fit({"x": trained, "y": list("abc")[: len(trained)]})
    for data in ({"x": tested}, pw.from_frame({"x": tested})):
        with pytest.raises(pw.DataError, match="booleans match only"):
            model.predict(data)


def test_truth_value_that_training_never_saw():
    for trained, tested in (([True], ["yes", "no", "n"]), (["yes"], [True, False, False])):
        model = pw.OneR().fit({"x": [None, *trained], "y": ["first", "second"]})
        assert model.predict({"x": tested}).tolist() == ["second", "first", "first"]


def test_only_true_and_false_stand_for_other_words_of_truth():
    model = pw.OneR().fit({"x": ["no", "yes"], "y": ["off", "on"]})
    assert model.predict({"x": ["true", "y", "yes"]}).tolist() == ["on", "off", "on"]


@pytest.mark.parametrize("count", [2, 30])
def test_missing_markers_among_numbers_are_refused(count):
    with pytest.raises(pw.DataError, match="numbers as text, beside 'n/a'"):
        pw.from_frame({"x": [*map(str, range(count)), "n/a", "-", "?"]})


def test_many_numbers_as_text_are_labels_with_a_notice():
    cells = [f" {number}.5" for number in range(21)]
    with pytest.warns(pw.DataNotice, match="21 different numbers as text"):
        assert pw.from_frame({"x": cells}).target.labels == tuple(cells)
    for quiet in (cells[:20], pd.Categorical(cells), ["1", "2", "None"]):
        assert pw.from_frame({"x": quiet}).target.kind == "nominal"


def test_numbers_match_labels_only_if_those_are_numbers():
    model = pw.OneR().fit({"x": ["01", "2", "more"], "y": list("abc")})
    assert model.predict({"x": [2, 1]}).tolist() == ["b", "a"]
    with pytest.raises(pw.DataError, match="not their codes"):
        pw.OneR().fit(pw.load_dataset("weather.nominal")).predict([[0, 1, 0, 1]])


def test_arrays_go_by_position():
    model = pw.OneR().fit({"y": ["a"] * 6 + ["b"] * 6, "flat": [0] * 12, "x": range(12)}, "y")
    for rows in ([[9, 1], [0, 9]], np.array([[9, 1], [0, 9]]), [["b", 9, 1], ["a", 0, 9]]):
        assert model.predict(rows).tolist() == ["a", "b"]
    with pytest.raises(pw.DataError, match="has 1 columns"):
        model.predict([[1]])
    with pytest.raises(pw.DataError, match="order of its columns"):
        replace(model, header=None).predict([[9, 1]])
    with pytest.raises(pw.DataError, match="needs the attribute 'x'"):
        model.predict({"X": [1]})
    with pytest.raises(pw.DataError, match="was numeric in training"):
        model.predict({"x": ["one"]})


def test_threads_keep_the_order_of_columns(monkeypatch):
    monkeypatch.setattr("pyweka_oner.io.frames.reader._SECONDS_FOR_THREADS", -1)
    with fastpaths.forced(True), pw.limit_threads(2):
        assert [column[0] for column in pw.from_frame([range(9)]).columns] == list(range(9))


def test_names():
    frame = pd.DataFrame({2: [1], 0: [2], ("a", "b"): [3], "z": [4]})
    targets = [pw.from_frame(frame, target=key).target.name for key in (0, "2", ("a", "b"), 3, -2)]
    assert targets == ["0", "2", "('a', 'b')", "z", "('a', 'b')"]
    assert list(pw.from_frame(np.zeros((1, 2))).positions) == ["x0", "x1"]
    assert list(pw.from_frame(np.zeros(1, [("p", "f8"), ("q", "U1")])).positions) == ["p", "q"]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (pd.DataFrame([[1, 2]], columns=["a", "a"]), "unique"),
        (pd.DataFrame({1: [1], "1": [2]}), "unique"),
        (pa.table([[1], [2]], names=["a", "a"]), "unique"),
        (pd.DataFrame(), "no attributes"),
        ({}, "dict must hold"),
        (pd.DataFrame({"a": [5]}).to_dict(), "to_dict"),
        ({"a": [1], "b": [1, 2]}, "one length"),
        ({"a": [1.5, "n/a"]}, "mixes numbers .* and text"),
        ({"a": ["1", "?"]}, "na_values"),
        ({"a": [*map(str, range(30)), "n/a"]}, "beside 'n/a'"),
        ({"a": [[1], [2]]}, "containers"),
        ({"a": [np.ones(2), np.ones(2)]}, "containers"),
        (pl.DataFrame({"a": [{"b": 1}]}), "containers"),
        (pl.DataFrame({"a": [dt.timedelta(1)]}), "durations"),
        ({"a": np.array([1j])}, "complex"),
        ({"a": [10**400]}, "too large"),
        ({"a": np.zeros((2, 2))}, "several values"),
        ([[1, 2], [3]], "row 2 has 1"),
        ([1, 2], "Reshape"),
        (np.zeros(3), "Reshape"),
        (pd.Series([1, 2]), "Reshape"),
        (None, "cannot use a NoneType"),
    ],
)
def test_refusals(source, message):
    with pytest.raises(pw.DataError, match=message):
        pw.from_frame(source)


def test_refusals_of_arguments():
    iris = pw.load_dataset("iris")
    frame = pw.to_frame(iris)
    with pytest.raises(pw.DataError, match="not its values"):
        pw.OneR().fit(frame, frame["class"])
    with pytest.raises(pw.DataError, match="no attribute 'kind'"):
        pw.OneR().fit(frame, "kind")
    with pytest.raises(pw.DataError, match="one of 'pandas'"):
        pw.to_frame(iris, "excel")
    with pytest.raises(pw.DataError, match="row weights"):
        pw.to_frame(replace(iris, weights=np.full(150, 2.0)))


def test_small_work_loads_no_heavy_library():
    code = """if True:
        import sys, pyweka_oner as pw
        pw.OneR().fit({"x": [1, 2], "y": [True, False]}).predict([[1]]), pw.plot, pw.to_frame
        print(*{"sklearn", "pandas", "matplotlib", "numba", "pyarrow"} & set(sys.modules))
    """
    assert subprocess.check_output([sys.executable, "-c", code]).split() == []


@pytest.mark.parametrize("frame", [dict, pd.DataFrame, pl.DataFrame, pa.table])
def test_reading_options(frame):
    columns = {
        "zip": [2**53 + 1, 7, 7],
        "price": ["$1.50", "ask", "2"],
        "size": ["1.5", "unknown", "3"],
        "age": [30, -999, 40],
        "buy": ["yes", "unknown", "no"],
        "notes": [[1], [2], [3]],
    }
    options = {"nominal": "zip", "numeric": [1], "ignore": -1, "missing": ["unknown", -999]}
    with pytest.warns(pw.DataNotice, match="'ask' in the column 'price' is not a number"):
        data = pw.from_frame(frame(columns), **options)
    assert (data.target.name, data.target.labels) == ("buy", ("yes", "no"))
    assert data.target_values.tolist() == [0, -1, 1]
    assert set(data.attributes[0].labels) == {"7", str(2**53 + 1)}
    numbers = [data.values(name) for name in ("price", "size", "age")]
    np.testing.assert_array_equal(numbers, [[1.5, np.nan, 2], [1.5, np.nan, 3], [30, np.nan, 40]])


def test_options_on_other_types_of_column():
    columns = {
        "mixed": [1.5, "none", 2],
        "day": [dt.date(2024, 1, 2), None, dt.date(2024, 1, 1)],
        "dose": np.array([0.1, 0.2, 0.1], np.float32),
        "paid": [True, None, False],
    }
    data = pw.from_frame(columns, nominal=["day", "dose"], numeric="paid", missing="none")
    labels = [attribute.labels for attribute in data.attributes]
    assert labels == [(), ("2024-01-01", "2024-01-02"), ("0.1", "0.2"), ()]
    np.testing.assert_array_equal(data.values("mixed"), [1.5, np.nan, 2])
    np.testing.assert_array_equal(data.values("paid"), [1, np.nan, 0])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"nominal": "x", "numeric": "x"}, "both nominal and numeric"),
        ({"numeric": "y"}, "nor is any other cell"),
        ({"ignore": ["x", "y"]}, "leaves no columns"),
        ({"ignore": "y", "target": "y"}, "cannot drop the class"),
        ({"nominal": "z"}, "no attribute 'z'"),
        ({"ignore": 2}, "no attribute at that position"),
    ],
)
def test_refused_options(options, message):
    with pytest.raises(pw.DataError, match=message):
        pw.from_frame({"x": [1], "y": ["a"]}, **options)


def test_chunked_dictionaries_that_arrow_cannot_join():
    def chunk(labels):
        return pa.DictionaryArray.from_arrays(pa.array(range(len(labels)), pa.int8()), labels)

    wide = [[f"{letter}{number}" for number in range(100)] for letter in "ab"]
    for first, second in (wide, (["a", None], ["b", "a"])):
        data = pw.from_frame(pa.table({"x": pa.chunked_array([chunk(first), chunk(second)])}))
        assert data.target.decode(data.target_values).tolist() == first + second
