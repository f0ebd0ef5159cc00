"""Tables as plain text, Markdown, LaTeX and CSV, in each of which a name stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from pyweka_oner.errors import DataError

STYLES = ("text", "markdown", "latex")

_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "#$%&_{}"}
    # A row that began with a bracket or a star would be read as an argument of the \\ before it.
    | {character: f"{{{character}}}" for character in "[]*"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)


def check_style(style: str) -> None:
    """Refuse a style that is not one of `STYLES`."""
    if style not in STYLES:
        raise DataError(f"the style must be one of {', '.join(STYLES)}, not {style!r}")


def table_text(
    rows: Sequence[Sequence[str]], style: str = "text", footer: int = 0, *, left: int = 1
) -> str:
    """Lay out a heading, a body and the last ``footer`` rows. So many columns are set ``left``.

    >>> print(table_text([["Set", "Rows"], ["iris_2", "150"]], "markdown"), end="")
    | Set     | Rows |
    |:--------|-----:|
    | iris\\_2 |  150 |
    """
    cells = [[_escaped(cell, style) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    padded = [
        [
            cell.ljust(widths[at]) if at < left else cell.rjust(widths[at])
            for at, cell in enumerate(row)
        ]
        for row in cells
    ]
    if style == "markdown":
        rule = "|".join(
            f":{'-' * w}-" if at < left else f"-{'-' * w}:" for at, w in enumerate(widths)
        )
        lines = [f"| {' | '.join(row)} |" for row in padded]
        return "\n".join([lines[0], f"|{rule}|", *lines[1:], ""])
    if style == "latex":
        lines, rule = [" & ".join(row) + r" \\" for row in padded], r"\hline"
    else:
        lines, rule = ["  ".join(row).rstrip() for row in padded], "-" * len("  ".join(padded[0]))
    if footer:
        lines.insert(-footer, rule)
    lines.insert(1, rule)
    if style == "latex":
        sides = ("l" * left).ljust(len(widths), "r")
        lines = [rf"\begin{{tabular}}{{{sides}}}", *lines, r"\end{tabular}"]
    return "\n".join([*lines, ""])


def captioned(title: str, table: str, notes: Sequence[str], style: str) -> str:
    """Put a title above a table and notes below it. In LaTeX both are comments."""
    if style == "latex":
        return "".join(f"% {_escaped(line, 'text')}\n" for line in (title, *notes)) + table
    below = "".join(f"{_escaped(line, style)}\n" for line in notes)
    return "\n".join(filter(None, [f"{title}\n", table, below]))


def _escaped(text: str, style: str) -> str:
    """Keep text on one line, and from being read as markup."""
    text = "".join(character if character.isprintable() else " " for character in text)
    if style == "markdown":
        return re.sub(r"[\\`*_\[\]<>|~&$]", r"\\\g<0>", text)
    return text.translate(_LATEX) if style == "latex" else text


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    """Write CSV, with an apostrophe before text that a spreadsheet would run, and NaN empty."""
    stream = io.StringIO()
    csv.writer(stream).writerows(map(_csv_cell, row) for row in rows)
    return stream.getvalue()


def _csv_cell(value: object) -> object:
    if isinstance(value, str):
        return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if value == value else ""
