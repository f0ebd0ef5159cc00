"""The argument parser, and the options that every command shares."""

import argparse
import re
from collections.abc import Sequence
from typing import Any, NoReturn
lazy import shlex

from pyweka_oner import progress
from pyweka_oner.errors import DataError
from pyweka_oner.io.files import FilePath
from pyweka_oner.io.reading import read, takes_option
from pyweka_oner.protocols.scheme import Scheme
from pyweka_oner.schemes.oner.releases import CURRENT_VERSION
lazy from pyweka_oner.core.data import Dataset, Header
lazy from pyweka_oner.protocols.model import Model

_QUOTED = '"(?:[^"]|"")*"'


class Parser(argparse.ArgumentParser):
    """A parser that takes flags only as they are spelt, and reports mistakes as DataError."""

    def __init__(self, command: str, description: str, **settings: Any) -> None:
        super().__init__(
            prog=f"pyweka-oner {command}",
            description=description,
            formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, 2, 30, 100),
            add_help=False,
            **settings,
        )
        self.add_argument("-h", "-help", "--help", action="help", help="show this page")

    def error(self, message: str) -> NoReturn:
        raise DataError(f"{message}; see '{self.prog} --help'")

    def _get_option_tuples(self, option_string: str) -> list[Any]:
        # Otherwise a mistyped "-test" would mean "-t est".
        return []


class Once(argparse.Action):
    """Store one of Weka's flags, none of which may be repeated, and note it in ``typed``."""

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        options: argparse.Namespace,
        value: Any,
        flag: str | None = None,
    ) -> None:
        typed, flag = vars(options).setdefault("typed", {}), self.option_strings[0]
        if flag in typed:
            parser.error(f"{flag} is given twice")
        typed[flag] = [] if self.nargs == 0 else [value]
        try:
            setattr(options, self.dest, True if self.nargs == 0 else (self.const or str)(value))
        except ValueError:
            kind = "a whole number" if self.const is int else "a number"
            parser.error(f"{flag} needs {kind}, not {value!r}")


def add_flag(
    group: argparse._ActionsContainer,
    flag: str,
    name: str,
    meaning: str,
    value: str | None = None,
    kind: type = str,
    default: object = None,
) -> None:
    """Add one of Weka's flags: a switch, unless it takes a ``value``."""
    takes: dict[str, Any] = {"metavar": value, "const": kind} if value else {"nargs": 0}
    spellings = [flag, "--class"] if flag == "-c" else [flag]
    group.add_argument(*spellings, dest=name, action=Once, help=meaning, default=default, **takes)


def add_scheme_help(group: argparse._ActionsContainer, cls: type[Scheme]) -> None:
    """List a scheme's flags in the help. `take_options` parses them, so the parser meets none."""
    for flag in cls.flags().values():
        if not flag.help:
            continue
        meaning = flag.help
        if flag.value and flag.default not in (None, (), ""):
            meaning += f" (default: {flag.value.write(flag.default)})"
        add_flag(group, flag.name, flag.name, meaning.replace("%", "%%"), flag.placeholder)


def purpose_of(cls: type[Scheme]) -> str:
    """Return the first line of a scheme's docstring."""
    return (cls.__doc__ or "").partition("\n")[0]


def split_words(text: str) -> list[str]:
    """Split a nested command, such as "OneR -B 6", keeping the backslashes of Windows paths."""
    words = shlex.shlex(text, posix=True)
    words.whitespace_split, words.commenters, words.escape = True, "", ""
    try:
        return list(words)
    except ValueError:
        raise DataError(f"a quote is not closed in {text!r}") from None


def add_version_option(parser: argparse._ActionsContainer) -> None:
    """Add ``--weka-version``."""
    parser.add_argument(
        "--weka-version",
        default=CURRENT_VERSION,
        metavar="RELEASE",
        help="learn rules as this release did, such as 3.6.0 (default: %(default)s)",
    )


def add_reading_options(parser: Parser) -> None:
    """Add the options that ``read_data`` obeys."""
    add = parser.add_argument_group(
        "reading data",
        "A FILE is ARFF, CSV, Excel or Parquet, - for ARFF on standard input, or the name of a\n"
        "bundled data set, such as iris.\n"
        "COLUMNS are names, numbers from 1 or ranges such as 2-4, separated by commas.\n"
        "A name that holds a comma, or looks like a number, goes in double quotes: '\"2024\"'.",
    ).add_argument
    columns: dict[str, Any] = {"metavar": "COLUMNS", "type": column_keys, "action": "extend"}
    add("--ignore", help="leave these columns out", **columns)
    add("--nominal", help="read these columns as labels", **columns)
    add("--numeric", help="read these columns as numbers, and text in them as missing", **columns)
    add("--missing", action="append", metavar="VALUE", help="such as NA or -999; may be repeated")
    add("--encoding", default="utf-8", metavar="NAME", help="such as cp1252 (default: utf-8)")
    add("--separator", metavar="CHAR", help="CSV: between cells; or 'tab'")
    add("--decimal", metavar="CHAR", help="CSV: the decimal mark")
    add("--no-header", action="store_true", help="CSV: the first row is data")
    add("--date", help="read these columns as dates", **columns)
    add("--date-format", metavar="PATTERN", help="their Java pattern, such as dd/MM/yyyy")
    add("--sheet", metavar="NAME", help="Excel: the sheet, which is read as CSV is")


def read_data(
    path: FilePath,
    options: argparse.Namespace,
    target: str | None = None,
    like: Model | Header | None = None,
    among: Sequence[FilePath | None] = (),
) -> Dataset:
    """Read a file. ``target`` is what ``-c`` takes: first, last, a number from 1, or a name.

    ``among`` are all the command's files: an option that suits only some is for those.
    """
    progress.announce(f"Reading {path}")
    given = {
        name: value
        for name, value in given_reading_options(options).items()
        if takes_option(path, name)
        or not any(takes_option(other, name) for other in among if other)
    }
    return read(
        path,
        target=None if target in (None, "last") else column_key(target),
        like=like,
        encoding=options.encoding,
        ignore=options.ignore or (),
        **given,
    )


def given_reading_options(options: argparse.Namespace) -> dict[str, Any]:
    """Return the arguments of ``read`` that were given, but for target, encoding and ignore."""
    given = {
        "separator": options.separator,
        "decimal": options.decimal,
        "nominal": options.nominal,
        "numeric": options.numeric,
        "missing": options.missing,
        "sheet": options.sheet,
        "dates": options.date,
        "date_format": options.date_format,
        "header": False if options.no_header else None,
    }
    return {name: value for name, value in given.items() if value is not None}


def column_key(text: str) -> str | int:
    """Turn first, last or a number from 1 into a position; anything else is a name."""
    if re.fullmatch(_QUOTED, text):
        return text[1:-1].replace('""', '"')
    if text.isdecimal() and int(text) > 0:
        return int(text) - 1
    return {"first": 0, "last": -1}.get(text, text)


def column_keys(text: str) -> list[str | int]:
    """Split a list of columns into names and positions."""
    columns: list[str | int] = []
    for item in re.findall(f"(?:^|,)({_QUOTED}(?=,|$)|[^,]*)", text):
        span = re.fullmatch(r"([1-9]\d{0,5})-([1-9]\d{0,5})", item)
        ends = sorted(map(int, span.groups())) if span else None
        columns += range(ends[0] - 1, ends[1]) if ends else [column_key(item)]
    return columns
