"""Compare a listing of predictions, in any of Weka's text layouts."""

import re
from collections.abc import Iterator, Sequence

from pyweka_oner.evaluation.listing import PredictionStyle, predictions_text
from pyweka_oner.harness.printouts.lines import Line, single_spaced
from pyweka_oner.harness.printouts.reruns import Rerun
from pyweka_oner.java.quoting import quote

_OLDER_WIDTH = 10


def wrong_rows(printed: Sequence[Line], rerun: Rerun) -> Iterator[tuple[Line, str | None]]:
    """Yield each row that differs, with ours. A listing may stop early."""
    if not printed:
        return
    heading, *rows = printed
    attempts = []
    for text in _texts(heading.text, rows, rerun):
        ours: list[str | None] = [*single_spaced(text).splitlines()[1:], *[None] * len(rows)]
        pairs = zip(rows, ours, strict=False)
        attempts.append([pair for pair in pairs if _cells(pair[0].text) != _cells(pair[1] or "")])
        if not attempts[-1]:
            return
    yield from min(attempts, key=len)


def _texts(heading: str, rows: Sequence[Line], rerun: Rerun) -> Iterator[str]:
    """Yield our listing in each layout that the heading allows."""
    names = {single_spaced(name): at for name, at in rerun.tested.positions.items()}
    nominal = rerun.data.target.has_labels
    echoed = re.split("prediction|distribution" if nominal else "error", heading, maxsplit=1)[-1]
    echoed = echoed.strip(" ,").removeprefix("(").removesuffix(")")
    words = echoed.split(",") if "," in echoed or echoed in names else echoed.split()
    echo = [names[name] for name in words if name in names] or None
    fractions = re.findall(r"\.(\d+)", " ".join(row.text.partition(" (")[0] for row in rows))
    for decimals in dict.fromkeys([3, max(map(len, fractions), default=0)]):
        style = PredictionStyle(None, echo, "distribution" in heading, decimals)
        yield (text := predictions_text(rerun.predictions, rerun.tested, style))
        yield _with_labels_cut(text, rerun.data.target.labels)


def _with_labels_cut(text: str, labels: Sequence[str]) -> str:
    """Weka 3.6 cuts a label to the width of its column."""
    for number, label in enumerate(labels, 1):
        for cell in f"{number}:{quote(label)}", f"{number}:{label}":
            text = text.replace(f" {cell} ", f" {cell[:_OLDER_WIDTH]} ")
    return text


def _cells(row: str) -> list[str]:
    """The layouts differ only in what stands between the cells."""
    return re.findall(r"[^\s,()]+", row)
