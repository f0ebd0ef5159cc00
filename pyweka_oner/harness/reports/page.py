"""Results as one self-contained web page. It is built as a tree, so all text is escaped."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from xml.etree.ElementTree import Element, tostring

from pyweka_oner.harness.answers import CHECKS
from pyweka_oner.harness.reports.summary import printable, status_text, totals
from pyweka_oner.harness.verdicts.comparison import Difference
from pyweka_oner.harness.verdicts.results import Result, verdict

_MOST_FILES, _MOST_DIFFERENCES, _LINES_BEFORE, _LINES_AFTER = 1000, 24, 6, 30
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_STYLE = """
:root { color-scheme: light dark; --good: #2da44e33; --bad: #e5484d44; --line: #8885 }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 96rem; margin: 2rem auto; padding: 0 1rem }
h1, h2, summary, td, th { overflow-wrap: break-word }
table { border-collapse: collapse; margin: 1rem 0 }
td, th { border-bottom: 1px solid var(--line); padding: .25rem .6rem; text-align: left }
tbody th { font-weight: normal }
summary { cursor: pointer; margin: .3rem 0 }
.wide { overflow-x: auto }
.wide tbody th, .remarks { overflow-wrap: anywhere; min-width: 12rem }
.count { text-align: right }
.good, .bad, .none { text-align: center }
.good, .passed { background: var(--good) }
.bad, .failed, .changed { background: var(--bad) }
.passed, .failed { padding: .6rem 1rem; font-weight: bold }
.diff { width: 100%; table-layout: fixed; margin-top: 0 }
.diff td { font: 13px ui-monospace, monospace; white-space: pre-wrap; border: 0; padding: 0 .6rem }
"""


def page_text(results: Sequence[Result], title: str, strict: bool = False) -> str:
    """Return the totals, a grid of files by checks, and each difference side by side."""
    exit_status, headline = verdict(results, strict)
    shown = sorted(results, key=lambda result: not result.fails(strict=True))[:_MOST_FILES]
    head = _tag(
        "head",
        _tag("meta", charset="utf-8"),
        Element("meta", {"http-equiv": "Content-Security-Policy", "content": _POLICY}),
        _tag("meta", name="viewport", content="width=device-width"),
        _tag("title", title),
        _tag("style", _STYLE),
    )
    body = _tag(
        "body",
        _tag("h1", title),
        _tag("p", headline, style="failed" if exit_status else "passed"),
        _tag("table", *(_total(*row) for row in totals(results))),
        _tag("h2", "Checks" if len(shown) == len(results) else f"The first {len(shown):,} cases"),
        _tag("div", _grid(shown), style="wide"),
        *(_details(number, result) for number, result in enumerate(shown) if result.differences),
    )
    return f"<!doctype html>\n{tostring(_tag('html', head, body, lang='en'), 'unicode', 'html')}\n"


def _tag(tag: str, /, *content: Element | str, style: str = "", **attributes: str) -> Element:
    element = Element(tag, attributes | ({"class": style} if style else {}))
    element.text = printable("".join(part for part in content if isinstance(part, str)))
    element.extend(part for part in content if not isinstance(part, str))
    return element


def _total(name: str, count: int, remark: str) -> Element:
    return _tag("tr", _tag("th", name), _tag("td", f"{count:,}", style="count"), _tag("td", remark))


def _grid(results: Sequence[Result]) -> Element:
    headings = (_tag("th", text, scope="col") for text in ("file", "verdict", *CHECKS, "remarks"))
    rows = [
        _tag(
            "tr",
            _tag("th", result.name, scope="row"),
            _tag("td", status_text(result)),
            *(_cell(number, result, check) for check in CHECKS),
            _tag("td", "; ".join(result.remarks()), style="remarks"),
        )
        for number, result in enumerate(results)
    ]
    return _tag("table", _tag("thead", _tag("tr", *headings)), _tag("tbody", *rows))


def _cell(number: int, result: Result, check: str) -> Element:
    if any(difference.check == check for difference in result.differences):
        return _tag("td", _tag("a", "differs", href=f"#file-{number}"), style="bad")
    if result.checked[check]:
        return _tag("td", "same", style="good", title=f"compared {result.checked[check]} times")
    return _tag("td", "\N{EN DASH}", style="none", title="not compared")


def _details(number: int, result: Result) -> Element:
    section = _tag("section", _tag("h2", result.name), id=f"file-{number}")
    for difference in result.differences[:_MOST_DIFFERENCES]:
        heading = _tag("tr", *(_tag("th", side) for side in difference.sides))
        table = _tag("table", heading, *_side_by_side(difference), style="diff")
        section.append(details := _tag("details", _tag("summary", difference.where), table))
        if difference is result.differences[0]:
            details.set("open", "")
    if (more := len(result.differences) - _MOST_DIFFERENCES) > 0:
        section.append(_tag("p", f"and {more:,} more"))
    return section


def _side_by_side(difference: Difference) -> Iterator[Element]:
    texts = difference.texts or (difference.weka, difference.ours)
    pairs = list(zip_longest(*(text.split("\n") for text in texts), fillvalue=""))
    first = next((at for at, (weka, ours) in enumerate(pairs) if weka != ours), 0)
    for weka, ours in pairs[max(first - _LINES_BEFORE, 0) : first + _LINES_AFTER]:
        cells = _tag("td", weka or " "), _tag("td", ours or " ")
        yield _tag("tr", *cells, style="" if weka == ours else "changed")
