from html.parser import HTMLParser
from xml.etree import ElementTree

from pyweka_oner.harness.reports.page import page_text
from pyweka_oner.harness.reports.summary import junit_text, result_text, totals, totals_text
from pyweka_oner.harness.verdicts.comparison import Difference
from pyweka_oner.harness.verdicts.results import Result

HOSTILE = '"><script>alert(1)</script>&amp;]]>\x1b[2J\0'
SHOWN = '"><script>alert(1)</script>&amp;]]>\\x1b[2J\\x00'


def results(text):
    difference = Difference(text, "rule", text, text, "b", (f"same\n{text}", "same\nb"))
    return [
        Result("same", compared=2),
        Result("known", compared=1, known={"digits"}),
        Result("partly", compared=1, unchecked=[text]),
        Result("refused", refused=4, notes=[text]),
        Result(text, compared=1, differences=[difference]),
    ]


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, attributes))

    def handle_data(self, text):
        self.texts.append(text)


def test_refused_file_is_not_counted_as_compared():
    assert {name: count for name, count, _ in totals(results("x"))} == {
        "Compared": 4,
        "Partly checked": 1,
        "Identical": 1,
        "With known differences": 1,
        "Failed": 1,
        "Refused, not compared": 1,
        "Met digits": 1,
    }


def test_users_text_cannot_change_the_page():
    hostile = Page(page_text(results(HOSTILE), HOSTILE))
    assert hostile.tags == Page(page_text(results("x"), "x")).tags
    assert SHOWN in hostile.texts


def test_page_marks_the_lines_that_differ():
    page = page_text(results("x"), "Weka")
    assert '<tr><td>same</td><td>same</td></tr><tr class="changed"><td>x</td><td>b</td>' in page


def test_terminal_gets_no_control_characters():
    assert result_text(results(HOSTILE)[-1]).startswith(f"{SHOWN}  FAILED\n")


def test_junit():
    suite = ElementTree.fromstring(junit_text(results(HOSTILE), "Weka"))[0]
    assert [suite.get(name) for name in ("tests", "failures", "skipped")] == ["5", "1", "2"]
    assert suite.find("*[failure]").get("name") == SHOWN


def test_junit_fails_when_nothing_was_compared():
    suite = ElementTree.fromstring(junit_text([Result("refused")], "Weka"))[0]
    assert suite.get("errors") == "1"


def test_the_headline_counts_as_the_table_does():
    some = [*results("x")[:3], Result("unread", unchecked=["we refuse the file"])]
    assert "1 of 4 only partly checked and 1 of 4 not checked." in totals_text(some)


def test_partly_checked_is_in_every_headline_and_fails_if_strict():
    some = results("x")[:3]
    for text in totals_text(some), page_text(some, ""):
        assert "1 of 3 only partly checked" in text
    for strict, outcome in (False, "skipped"), (True, "failure"):
        suite = ElementTree.fromstring(junit_text(some, "", strict))[0]
        assert suite.find(f"*/{outcome}").get("message") == "partly checked"
