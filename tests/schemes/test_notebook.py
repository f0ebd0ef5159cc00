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
