"""Results as text, and as JUnit XML."""

import re
from collections import Counter
from collections.abc import Sequence
from xml.etree import ElementTree

from pyweka_oner.harness.known import describe
from pyweka_oner.harness.verdicts.results import Result, verdict

# Control characters would act on a terminal, and XML cannot hold them.
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_VERDICTS = {
    "identical": "identical",
    "known": "identical but for",
    "partly": "partly checked",
    "refused": "refused",
    "skipped": "skipped",
    "error": "ERROR",
    "failed": "FAILED",
}


def printable(text: str) -> str:
    """Spell out the characters that cannot be shown."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def status_text(result: Result) -> str:
    """Return a file's verdict in a few words."""
    words = _VERDICTS[result.status]
    if not result.known or result.status in ("failed", "error"):
        return words
    return f"{words}{'' if result.status == 'known' else ':'} {', '.join(sorted(result.known))}"


def result_text(result: Result, width: int = 0) -> str:
    """Return a file's verdict, and then any differences and notes."""
    details = "".join(f"  {line}\n" for line in result.explain().splitlines())
    return printable(f"{result.name:{width}}  {status_text(result)}\n{details}")


def totals(results: Sequence[Result]) -> list[tuple[str, int, str]]:
    """Return the rows of the closing table: a name, a number of cases and a remark."""
    statuses = Counter(result.status for result in results)
    known = Counter(name for result in results for name in result.known)
    runs = sum(result.compared for result in results)
    refused = sum(result.refused for result in results)
    remark = f"runs: {runs:,}" + (f", and {refused:,} refused" if refused else "")
    left_out = statuses["refused"] + statuses["skipped"] + statuses["error"]
    return [
        ("Compared", len(results) - left_out, remark),
        ("Identical", statuses["identical"], ""),
        ("With known differences", statuses["known"], ""),
        ("Partly checked", statuses["partly"], ""),
        ("Failed", statuses["failed"], ""),
        ("Refused, not compared", statuses["refused"], ""),
        *([("Skipped", statuses["skipped"], "other classifiers")] if statuses["skipped"] else []),
        *([("Errors", statuses["error"], "")] if statuses["error"] else []),
        *((f"Met {name}", known[name], describe(name)) for name in sorted(known)),
    ]


def totals_text(results: Sequence[Result], strict: bool = False) -> str:
    """Return the closing table and the verdict."""
    rows = totals(results)
    width = max(len(name) for name, _, _ in rows)
    lines = [f"{name:{width}} {count:7,}  {remark}".rstrip() for name, count, remark in rows]
    return "\n".join(["", *lines, "", verdict(results, strict).text, ""])


def junit_text(results: Sequence[Result], title: str, strict: bool = False) -> str:
    """Return a test suite with a test for each file. Only one that was wholly checked passes."""
    suite = ElementTree.Element("testsuite", name=printable(title))
    for result in results:
        outcome = _add_test(suite, printable(result.name), _junit_tag(result, strict))
        outcome.text = result_text(result)
        if outcome.tag != "system-out":
            cause = result.differences[0] if result.differences else status_text(result)
            outcome.set("message", printable(str(cause)))
    if not any(result.compared or result.differences or result.error for result in results):
        _add_test(suite, "any comparison", "error").set("message", verdict(results).text)
    counted = {"tests": "*", "failures": "*/failure", "errors": "*/error", "skipped": "*/skipped"}
    for name, path in counted.items():
        suite.set(name, str(len(suite.findall(path))))
    root = ElementTree.Element("testsuites")
    root.append(suite)
    ElementTree.indent(root)
    return ElementTree.tostring(root, "utf-8", xml_declaration=True).decode() + "\n"


def _add_test(suite: ElementTree.Element, name: str, outcome: str) -> ElementTree.Element:
    case = ElementTree.SubElement(suite, "testcase", classname="conform", name=name)
    return ElementTree.SubElement(case, outcome)


def _junit_tag(result: Result, strict: bool) -> str:
    if result.fails(strict):
        return "failure"
    tags = {"error": "error", "refused": "skipped", "skipped": "skipped", "partly": "skipped"}
    return tags.get(result.status, "system-out")
