import datetime as dt
from xml.etree import ElementTree

import pyweka_oner as pw


def tables(model):
    root = ElementTree.fromstring(model._repr_html_())
    return [[[cell.text for cell in row] for row in t.iter("tr")] for t in root.iter("table")]


def test_rule_and_scores():
    rule, scores = tables(pw.OneR().fit(pw.load_dataset("weather.nominal")))
    assert rule == [["outlook", "play"], ["sunny", "no"], ["overcast", "yes"], ["rainy", "yes"]]
    assert scores[1:3] == [["outlook", "10", "71.4%"], ["humidity", "10", "71.4%"]]


def test_zeror_and_the_fallback():
    weather = pw.load_dataset("weather.nominal")
    expected = [[["play", "probability"], ["yes", "0.625"], ["no", "0.375"]]]
    assert tables(pw.ZeroR().fit(weather)) == tables(pw.OneR().fit(weather.select([]))) == expected
    assert tables(pw.ZeroR().fit(pw.load_dataset("cpu")))[0][1] == ["class", "105.622009569378"]


def test_users_text_stays_text():
    frame = {"<b>x": ["<i>", "&"], "</table>": ["<u>", "$1 or $2"]}
    rule, scores = tables(pw.OneR().fit(frame))
    assert rule == [["<b>x", "</table>"], ["<i>", "<u>"], ["&", "$1 or $2"]]
    assert scores[1][0] == "<b>x"
    assert tables(pw.ZeroR().fit(frame))[0][1] == ["<u>", "0.5"]


def test_a_long_rule_is_shortened():
    rule, _ = tables(pw.OneR().fit({"x": [f"v{n}" for n in range(1000)], "y": ["a", "b"] * 500}))
    assert (len(rule), rule[20][0], rule[-1]) == (40, "… 962 more", ["v999", "b"])


def test_dates_are_readable():
    frame = {"day": [dt.date(2020, 1, 1), dt.date(2020, 1, 2), None], "y": ["a", "b", "b"]}
    rule, _ = tables(pw.OneR(min_bucket_size=1).fit(frame))
    assert [row[0] for row in rule[1:]] == ["< 2020-01-01T12:00:00", ">= 2020-01-01T12:00:00", "?"]


def test_a_data_set_shows_its_first_rows():
    (table,) = tables(pw.load_dataset("weather.numeric"))
    assert (len(table), table[1]) == (12, ["sunny", "85", "85", "FALSE", "no"])
    frame = {"day": [dt.date(2020, 1, 2), None], **{f"<{n}>": ["&", None] for n in range(99)}}
    names, first, second = tables(pw.from_frame(frame))[0]
    assert (len(names), names[-2:], set(second)) == (40, ["…", "<98>"], {"?", "…"})
    assert (first[0][:10], first[1]) == ("2020-01-02", "&")


def test_an_evaluation():
    summary, matrix, by_class = tables(pw.cross_validate(pw.OneR(), pw.load_dataset("iris")))
    assert summary[2:5] == [["correct", "138"], ["percent_correct", "92"], ["kappa", "0.88"]]
    assert matrix[2] == ["Iris-versicolor", "0", "44", "6"]
    assert by_class[2][:3] == ["Iris-versicolor", "0.88", "0.06"]
    (errors,) = tables(pw.cross_validate(pw.ZeroR(), pw.load_dataset("cpu")))
    assert ["relative_absolute_error", "100"] in errors


def test_an_explanation():
    weather = pw.load_dataset("weather.nominal")
    (table,) = tables(pw.OneR().fit(weather).explain(weather))
    assert table[1] == ["outlook", "sunny -> no", "2/5", "4/14"]


def test_a_ranking():
    (table,) = tables(pw.rank_attributes(pw.load_dataset("iris")))
    assert table[:2] == [["attribute", "merit"], ["petalwidth", "95.333"]]
