"""A naive look at a line of ARFF, for when we refuse what Weka reads."""

import re
from pathlib import Path

from pyweka_oner.io.files import read_bytes

QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""


def is_bad_row(path: Path, line_number: int) -> bool:
    """Tell whether a line has an unclosed quote, or more values than there are attributes."""
    lines = read_bytes(path).splitlines()
    if not 0 < line_number <= len(lines):
        return False
    attribute_count = sum(line.lstrip().lower().startswith(b"@attribute") for line in lines)
    line = re.sub(f"{QUOTED}|%.*", _mask, lines[line_number - 1].decode(errors="replace"))
    if "'" in line or '"' in line:
        return True
    if line.lstrip().startswith("@"):
        return False
    if line.lstrip().startswith("{"):  # A sparse row ends at its brace.
        line, attribute_count = line.partition("}")[2], 0
    values = re.findall(r"[^\s,]+", re.sub(r"\{[^{}]*\}[\s,]*$", "", line))
    return len(values) > attribute_count


def _mask(match: re.Match[str]) -> str:
    return "" if match[0].startswith("%") else " quoted "
