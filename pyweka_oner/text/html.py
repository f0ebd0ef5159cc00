"""Tables for notebooks, in which a name stays text."""

from collections.abc import Sequence
from html import escape

_MOST_ROWS = _MOST_COLUMNS = 40
# Without these classes, Jupyter typesets whatever stands between two dollar signs.
_START = '<div class="tex2jax_ignore mathjax_ignore">'
_CELL_STYLE = 'style="text-align: left"'


def html_block(*parts: str) -> str:
    """Wrap tables for a notebook."""
    return f"{_START}{''.join(parts)}</div>"


def html_folded(summary: str, part: str) -> str:
    """Fold a table away until its summary is clicked."""
    return f"<details><summary>{escape(summary)}</summary>{part}</details>"


def html_paragraph(text: str) -> str:
    """Return text, keeping its line breaks."""
    return f"<p>{'<br/>'.join(map(escape, text.splitlines()))}</p>"


def html_table(caption: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Return a table, leaving out the middle of a long or wide one."""
    if len(rows) > _MOST_ROWS:
        half = _MOST_ROWS // 2 - 1
        gap = [f"… {len(rows) - 2 * half:,} more", *"…" * (len(header) - 1)]
        rows = [*rows[:half], gap, *rows[-half:]]
    body = "".join(_row("td", cells) for cells in rows)
    return (
        f"<table><caption>{escape(caption)}</caption>"
        f"<thead>{_row('th', header)}</thead><tbody>{body}</tbody></table>"
    )


def _row(tag: str, cells: Sequence[str]) -> str:
    if len(cells) > _MOST_COLUMNS:
        cells = [*cells[: _MOST_COLUMNS - 2], "…", cells[-1]]
    return f"<tr>{''.join(f'<{tag} {_CELL_STYLE}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"
