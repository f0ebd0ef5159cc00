import datetime as dt
import tracemalloc

import pytest

import pyweka_oner as pw
from pyweka_oner import fastpaths

WEATHER = pw.load_dataset("weather.nominal")


def errors(explanation):
    return {
        rule.attribute: ([f"{b.errors}/{b.rows}" for b in rule.branches], rule.errors, rule.rows)
        for rule in explanation.rules
    }


def test_the_table_of_witten_and_frank():
    assert list(errors(pw.OneR().fit(WEATHER).explain(WEATHER)).items()) == [
        ("outlook", (["2/5", "0/4", "2/5"], 4, 14)),
        ("humidity", (["3/7", "1/7"], 4, 14)),
        ("temperature", (["2/4", "2/6", "1/4"], 5, 14)),
        ("windy", (["3/6", "2/8"], 5, 14)),
    ]


@pytest.mark.parametrize("library", ["pandas", "polars", "pyarrow"])
def test_as_a_frame(library):
    frame = pw.OneR().fit(WEATHER).explain(WEATHER).to_frame(library)
    assert frame.shape == (10, 7)
    assert pw.from_frame(frame).values("rows")[:3].tolist() == [5, 4, 5]


@pytest.mark.parametrize("name", ["labor", "iris", "vote"])
def test_errors_agree_with_the_scores_of_training(name):
    data = pw.load_dataset(name)
    model = pw.OneR().fit(data)
    correct = {rule.attribute: rule.rows - rule.errors for rule in model.explain(data).rules}
    assert correct == model.scores


def test_other_rows_meet_the_models_own_rule():
    model = pw.OneR().fit({"x": ["u", "v"], "z": [1.0, 1.0], "y": ["a", "b"]})
    rows = {"y": ["b", "c", "a", None], "x": ["u", "w", None, "v"], "z": [float("nan")] * 4}
    (rule,) = model.explain(rows).rules
    assert rule.branches == (
        ("u", "a", 1, 1),
        ("v", "b", 0, 0),
        ("(unseen label)", "a", 1, 1),
        ("?", "a", 0, 1),
    )


def test_dates_read_as_dates():
    rows = {"day": [dt.date(2020, 1, 1), dt.date(2020, 1, 3)], "y": ["a", "b"]}
    assert "< 2020-01-02T00:00:00 -> a" in str(pw.OneR(min_bucket_size=1).fit(rows).explain(rows))


def test_a_long_rule_is_pooled_in_the_text_only():
    rows = {"x": [f"v{n}" for n in range(100)], "y": ["a", "b"] * 50}
    explanation = pw.OneR().fit(rows).explain(rows)
    assert len(explanation.rules[0].branches) == 100
    assert str(explanation).splitlines()[10].split() == ["...", "89", "more", "0/89"]


def test_other_models_refuse():
    with pytest.raises(pw.DataError, match="only OneR"):
        pw.ZeroR().fit(WEATHER).explain(WEATHER)


@pytest.mark.parametrize("learner", [pw.OneR(), pw.meta.Bagging(pw.OneR())])
def test_predicting_notices_mostly_unseen_labels(learner):
    def rows(start):
        return {"id": [f"n{n}" for n in range(start, start + 20)], "y": ["a", "b"] * 10}

    model = learner.fit(rows(0))
    for use in (model.predict, model.predict_proba, lambda data: pw.evaluate(model, data)):
        use(rows(10))
        for new in (rows(11), pw.from_frame(rows(11))):
            with pytest.warns(pw.DataNotice, match="in 11 of 20 rows, 'id' has a label"):
                use(new)
    model.predict({"id": ["new"]})
    pw.cross_validate(learner, rows(0))


def test_sparse_columns_are_never_all_dense_at_once(tmp_path):
    words = "".join(f"@attribute word{at} real\n" for at in range(100))
    rows = "{0 1,100 b}\n" * 10 + "{}\n" * 30_000
    (path := tmp_path / "words.arff").write_text(
        f"@relation r\n{words}@attribute c {{a,b}}\n@data\n{rows}"
    )
    model = pw.OneR().fit(data := pw.read(path))
    with fastpaths.forced(False):
        tracemalloc.start()
        rules = model.explain(data).rules
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert [rule.errors for rule in rules] == [0] + [10] * 99
    assert peak < 8 * 100 * len(data) / 4
