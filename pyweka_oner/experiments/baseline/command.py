"""Write the options of `read` as the command line that means the same."""

import os
import re
import shlex
from collections.abc import Mapping
from typing import Any

from pyweka_oner.io.files import FilePath
from pyweka_oner.io.options import as_markers, as_tuple

_COLUMN_FLAGS = {
    "target": "-c",
    "ignore": "--ignore",
    "nominal": "--nominal",
    "numeric": "--numeric",
    "dates": "--date",
}
_TEXT_OPTIONS = ("date_format", "encoding", "separator", "decimal", "sheet")
_NOT_A_NAME = re.compile(r'\d+(-\d+)?|first|last|[-"].*|.*,.*', re.DOTALL)


def command_line(learner: str, path: FilePath, options: Mapping[str, Any], *flags: str) -> str:
    """Return the command, quoted for a POSIX shell.

    >>> print(command_line("OneR", "my.csv", {"target": 0, "ignore": ["id", "2024"]}))
    pyweka-oner OneR -t my.csv -c 1 --ignore 'id,"2024"'
    """
    words = ["pyweka-oner", learner, "-t", os.fspath(path)]
    for option, flag in _COLUMN_FLAGS.items():
        if columns := as_tuple(options.get(option)):
            words += [flag, ",".join(map(_column, columns))]
    for option in _TEXT_OPTIONS:
        if options.get(option) not in (None, "utf-8"):
            words += [f"--{option.replace('_', '-')}", options[option]]
    # Without "=", a marker such as -- would be taken for a flag.
    words += [f"--missing={marker}" for marker in as_markers(options.get("missing"))]
    words += [] if options.get("header", True) else ["--no-header"]
    return shlex.join([*words, *flags])


def _column(column: str | int) -> str:
    if not isinstance(column, str):
        return "last" if column == -1 else str(column + 1)
    return '"' + column.replace('"', '""') + '"' if _NOT_A_NAME.fullmatch(column) else column
