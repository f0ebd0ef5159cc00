"""What every engine must do. Subclasses give `lazy`, from an Arrow table, and `collect`."""

import datetime
import time
from decimal import Decimal

import numpy as np
import pyarrow as pa
import pytest

import pyweka_oner as pw
from pyweka_oner.engines import frames
from pyweka_oner.io.parquet import with_sorted_labels

ODD_LABELS = ["a", "A", "a ", "", "é", "O'Brien", "back\\", '"', "${x}", "😀", "--;", "n\nl", "\0"]
ODD_NAMES = ["a.b", "^.*$", "*", 'it\'s "x" `y`', "c1", "size", "select"]
# In New York, the clocks skipped an hour at the first and repeated one at the second.
SPRING, AUTUMN = np.array(["2021-03-14T02:00", "2021-11-07T01:00"], "M8[us]")

#: For each type of column, some values in ascending order.
VALUES = {
    "double": pa.array([-np.inf, -1e308, -0.0, 0.0, 5e-324, 0.1, 0.2, 1.7e308, np.inf, np.nan]),
    "neighbours": pa.array(1 + np.arange(12) * 2.0**-52),
    "float32": pa.array(np.arange(12, dtype=np.float32) / 10),
    "huge": pa.array(2**54 + np.arange(20)),
    "decimal": pa.array([Decimal(f"9007199254.7409{n}1") for n in range(900, 930)]),
    "text": pa.array(ODD_LABELS),
    "boolean": pa.array([False, True]),
    "date": pa.array([datetime.date(1960 + 5 * n, 3, 1) for n in range(12)]),
    "instant": pa.array(np.arange(-6, 9) * 700, pa.timestamp("us", "UTC")),
    "local": pa.array(np.add.outer([SPRING, AUTUMN], np.arange(-2, 6) * 1_500_000_000).ravel()),
}


#: Labels of a file, and SQL for values that stand for the second of them.
STORED_LABELS = [
    (("FALSE", "TRUE"), ["TRUE", "'TRUE'", "'true'"]),
    (("False", "True"), ["TRUE", "'TRUE'"]),
    (("no", "yes"), ["TRUE", "'yes'"]),
    ((False, True), ["TRUE", "'Yes'", "1", "CAST(1 AS DOUBLE PRECISION)"]),
    (("1", "2"), ["2", "'2'", "CAST(2 AS DOUBLE PRECISION)", "CAST(2 AS DECIMAL(5, 2))"]),
    (("more", "0.50"), ["'0.50'", "CAST(0.5 AS REAL)"]),
    (("1", "01"), ["'01'"]),
]


def table_of(values, seed=0, rows=150, classes=("yes", "no", "maybe")):
    """Draw rows, with nulls, whose class mostly follows the value."""
    generator = np.random.default_rng(seed)
    picks = generator.integers(len(values), size=rows)
    codes = np.where(generator.random(rows) < 0.7, picks, generator.permutation(picks))
    return pa.table(
        {
            "x": values.take(pa.array(picks, mask=generator.random(rows) < 0.1)),
            "class": pa.array(classes).take(
                pa.array(codes % len(classes), mask=generator.random(rows) < 0.1)
            ),
        }
    )


def in_memory(table):
    return with_sorted_labels(pw.from_frame(table))


def assert_same_model(found, expected):
    assert str(found) == str(expected)
    assert found.header.attributes == expected.header.attributes
    assert found.priors.totals.tolist() == expected.priors.totals.tolist()
    assert getattr(found, "scores", None) == getattr(expected, "scores", None)


class Contract:
    @pytest.fixture(autouse=True)
    def _small_batches_in_new_york(self, monkeypatch):
        monkeypatch.setattr(frames, "BATCH_ROWS", 7)
        with monkeypatch.context() as zone:
            zone.setenv("TZ", "America/New_York")
            getattr(time, "tzset", int)()
            yield
        getattr(time, "tzset", int)()

    def predictions(self, model, lazy, table):
        numbered = table.append_column("row", pa.array(range(len(table))))
        result = self.collect(model.predict(lazy(numbered)))
        assert result.column_names == [*numbered.column_names, "prediction"]
        return result.sort_by("row")["prediction"].to_pylist()

    @pytest.mark.parametrize("kind", VALUES)
    def test_each_type_of_column(self, lazy, kind):
        table, learner = table_of(VALUES[kind]), pw.OneR(min_bucket_size=2)
        model = learner.fit(in_memory(table))
        assert len(model.branches) > 2
        assert_same_model(learner.fit(lazy(table)), model)
        assert str(pw.evaluate(model, lazy(table))) == str(pw.evaluate(model, table))
        # The skipped hour has no place in the order of local times.
        if kind == "local":
            table = table.filter(table["x"].to_numpy().astype("M8[h]") != SPRING)
        assert self.predictions(model, lazy, table) == model.predict(table).tolist()

    def test_odd_names_and_ties_between_columns(self, lazy):
        table = table_of(VALUES["float32"], classes=ODD_LABELS)
        columns = [table["class"], *[table["x"]] * (len(ODD_NAMES) - 1)]
        table = pa.table(columns, ODD_NAMES)
        model = pw.OneR().fit(lazy(table), target="a.b")
        assert_same_model(model, pw.OneR().fit(in_memory(table), target="a.b"))
        model = pw.OneR(min_bucket_size=1).fit(table.select([3, 0]))
        assert self.predictions(model, lazy, table) == model.predict(table).tolist()

    @pytest.mark.parametrize("classes", [(10, 9, -1), (True, False)])
    def test_class_keeps_its_type(self, lazy, classes):
        table = table_of(VALUES["text"], classes=classes)
        model = pw.OneR().fit(lazy(table))
        assert_same_model(model, pw.OneR().fit(in_memory(table)))
        predicted = self.predictions(model, lazy, table)
        assert predicted == model.predict(table).tolist()
        assert type(predicted[0]) is type(classes[0])
        assert str(pw.evaluate(model, lazy(table))) == str(pw.evaluate(model, table))

    def test_weka_rule_with_labels_given(self, lazy):
        data = pw.load_dataset("weather.nominal")
        table = pa.table({a.name: a.label_values[data.values(a.name)] for a in data.attributes})
        # Two hot days are "yes" and two "no": Weka's order of labels decides.
        table = table.select(["temperature", "play"])
        rule = str(pw.OneR().fit(lazy(table), labels=["yes", "no"]))
        assert "\thot\t-> yes\n" in rule
        assert "\thot\t-> no\n" in str(pw.OneR().fit(lazy(table)))

    @pytest.mark.filterwarnings("ignore:.*training (did not see|never saw)")
    def test_unseen_labels_and_unforeseen_missing_values(self, lazy):
        model = pw.OneR().fit({"x": ["A", "a", "a"], "class": ["no", "yes", "yes"]})
        table = table_of(VALUES["text"], classes=("yes", "zero", "no", "maybe"))
        assert self.predictions(model, lazy, table) == model.predict(table).tolist()
        assert str(pw.evaluate(model, lazy(table))) == str(pw.evaluate(model, in_memory(table)))

    @pytest.mark.parametrize(
        "stored", [([True, False], ["Yes", "n"]), (["Y", "no"], [True, False])]
    )
    def test_booleans_match_other_spellings(self, lazy, stored):
        trained, tested = (pa.table({"x": cells, "class": cells}) for cells in stored)
        model = pw.OneR().fit(trained)
        assert self.predictions(model, lazy, tested) == stored[0]
        assert pw.evaluate(model, lazy(tested)).correct == 2

    @pytest.mark.parametrize(
        "labels",
        [
            [*ODD_LABELS, *(f"v{n}" for n in range(300))],
            [*range(-150, 150), 2**53 + 1, 2**53],
            [-0.0, 1e-7, 1e15, 1e22, *(n / 7 for n in range(1, 300))],
        ],
    )
    def test_many_labels(self, lazy, labels):
        classes = [f"c{n % 7}" for n in range(len(labels) - 1)]
        model = pw.OneR().fit({"x": pa.array(labels[:-1]).dictionary_encode(), "class": classes})
        assert self.predictions(model, lazy, pa.table({"x": labels})) == [*classes, "c0"]

    def test_times_that_are_labels(self, lazy):
        labels = ["8:00", "9:30", "2024-03-30 20:00:00+01:00"]
        model = pw.OneR().fit({"x": labels, "class": ["a", "b", "c"]})
        table = pa.table({"x": ["09:30:00.000000", labels[2], "2025-01-01 20:00:00+01:00"]})
        assert self.predictions(model, lazy, table) == ["b", "c", "a"]
        with pytest.raises(Exception, match="--date"):
            self.predictions(model, lazy, pa.table({"x": ["2024-03-30T19:00:00Z"]}))

    def test_zeror_with_labels(self, lazy):
        table = table_of(VALUES["text"])
        model = pw.ZeroR().fit(lazy(table))
        assert_same_model(model, pw.ZeroR().fit(in_memory(table)))
        assert str(pw.evaluate(model, lazy(table))) == str(pw.evaluate(model, table))
        assert self.predictions(model, lazy, table) == model.predict(table).tolist()

    @pytest.mark.parametrize("values", [pa.array([0.1, 3, 7.5, -40, np.nan]), VALUES["date"]])
    def test_zeror_mean(self, lazy, values):
        table = table_of(values).select(["x"])
        model = pw.ZeroR().fit(table)
        assert pw.ZeroR().fit(lazy(table)).value == pytest.approx(model.value, rel=1e-12)
        found, expected = pw.evaluate(model, lazy(table[:90])), pw.evaluate(model, table[:90])
        assert (found.total, found.unlabelled) == (expected.total, expected.unlabelled)
        for figure in ("mean_absolute_error", "root_mean_squared_error", "relative_absolute_error"):
            assert getattr(found, figure) == pytest.approx(getattr(expected, figure), rel=1e-12)

    def test_columns_without_values(self, lazy):
        table = table_of(VALUES["boolean"])
        for kind in (pa.float64(), pa.string()):
            table = table.add_column(0, str(kind), pa.nulls(len(table), kind))
        assert pw.OneR().fit(lazy(table)).scores == pw.OneR().fit(in_memory(table)).scores

    @pytest.mark.parametrize("kind", ["float64", "timestamp[us]"])
    def test_many_cuts(self, lazy, kind):
        rows = np.arange(40_000)
        table = pa.table({"x": pa.array(rows * 1000).cast(kind), "class": rows * rows % 7})
        model = pw.OneR(min_bucket_size=1).fit(table)
        assert len(model.cuts) > 30_000
        assert self.predictions(model, lazy, table) == model.predict(table).tolist()
