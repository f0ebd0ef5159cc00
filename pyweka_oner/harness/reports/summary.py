"""Results as text, and as JUnit XML."""

import re
from collections import Counter
from collections.abc import Sequence
from xml.etree import ElementTree

from pyweka_oner.harness.known import describe
from pyweka_oner.harness.results import Result, succeeded

# Control characters would act on a terminal, and XML cannot hold them.
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_VERDICTS = {
    "identical": "identical",
    "known": "identical but for",
    "refused": "refused",
    "failed": "FAILED",
}


def printable(text: str) -> str:
    """Spell out the characters that cannot be shown."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def result_text(result: Result, width: int = 0) -> str:
    """Return a file's verdict, and then any differences and notes."""
    verdict = _VERDICTS[result.status]
    if result.known and not result.differences:
        verdict += f"{':' if result.status == 'refused' else ''} {', '.join(sorted(result.known))}"
    details = "".join(f"  {line}\n" for line in result.explain().splitlines())
    return printable(f"{result.name:{width}}  {verdict}\n{details}")


def totals(results: Sequence[Result]) -> list[tuple[str, int, str]]:
    """Return the rows of the closing table: a name, a number of cases and a remark."""
    statuses = Counter(result.status for result in results)
    known = Counter(name for result in results for name in result.known)
    runs = sum(result.compared for result in results)
    refused = sum(result.refused for result in results)
    remark = f"runs: {runs:,}" + (f", and {refused:,} that both sides refuse" if refused else "")
    return [
        ("Compared", len(results) - statuses["refused"], remark),
        ("Identical", statuses["identical"], ""),
        ("With known differences", statuses["known"], ""),
        ("Failed", statuses["failed"], ""),
        ("Refused, not compared", statuses["refused"], ""),
        *((f"Met {name}", known[name], describe(name)) for name in sorted(known)),
    ]


def verdict_text(results: Sequence[Result]) -> str:
    """Return the overall verdict."""
    if succeeded(results):
        return "No unexplained difference."
    if any(result.differences for result in results):
        return "FAILED: there are unexplained differences."
    return "FAILED: nothing could be compared."


def totals_text(results: Sequence[Result]) -> str:
    """Return the closing table and the verdict."""
    rows = totals(results)
    width = max(len(name) for name, _, _ in rows)
    lines = [f"{name:{width}} {count:7,}  {remark}".rstrip() for name, count, remark in rows]
    return "\n".join(["", *lines, "", verdict_text(results), ""])


def junit_text(results: Sequence[Result], against: str) -> str:
    """Return a test suite with one test for each file; a refused file is a skipped test."""
    suite = ElementTree.Element("testsuite", name=printable(f"pyweka-oner against {against}"))
    for result in results:
        case = ElementTree.SubElement(
            suite, "testcase", classname="conform", name=printable(result.name)
        )
        tag = {"failed": "failure", "refused": "skipped"}.get(result.status, "system-out")
        outcome = ElementTree.SubElement(case, tag)
        outcome.text = result_text(result)
        if result.differences:
            outcome.set("message", printable(str(result.differences[0])))
    if not succeeded(results) and suite.find("*/failure") is None:
        case = ElementTree.SubElement(suite, "testcase", classname="conform", name="any comparison")
        ElementTree.SubElement(case, "failure", message=verdict_text(results))
    for name, path in ("tests", "testcase"), ("failures", "*/failure"), ("skipped", "*/skipped"):
        suite.set(name, str(len(suite.findall(path))))
    root = ElementTree.Element("testsuites")
    root.append(suite)
    ElementTree.indent(root)
    return ElementTree.tostring(root, "utf-8", xml_declaration=True).decode() + "\n"
