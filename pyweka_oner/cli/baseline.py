"""``pyweka-oner baseline``."""

from pyweka_oner import progress
from pyweka_oner.cli import terminal
from pyweka_oner.commands.arguments import (
    Parser,
    add_flag,
    add_reading_options,
    column_key,
    column_keys,
    given_reading_options,
)
from pyweka_oner.commands.destinations import model_output, writing
from pyweka_oner.experiments.baseline.running import baseline
lazy from pyweka_oner.modelfiles import save_model

_DESCRIPTION = """\
Show what a real model must beat: ZeroR and OneR in 10 folds, the rule, and the best attributes.

The table is tidied first, and the output says how:
  Identifiers are left out: labels with more different values than half their rows, and whole
  numbers that do so under a name such as customer_id, or that count the rows.
  Dates are read as dates, where their format is certain.
  A class of at most 20 whole numbers is taken as labels. Other numbers get ZeroR's errors.

examples:
  pyweka-oner baseline iris
  pyweka-oner baseline credit-g -c class --ignore credit_amount -d model.json"""


def main(arguments: list[str]) -> int:
    """Print the baseline of one file, and save its model if asked."""
    options = _parser().parse_args(arguments)
    with writing([model_output(options.save)], [options.file]):
        progress.announce(f"Reading {options.file}")
        found = baseline(
            options.file,
            None if options.target in (None, "last") else column_key(options.target),
            keep=options.keep,
            ignore=options.ignore,
            encoding=options.encoding,
            **given_reading_options(options),
        )
        if options.save:
            save_model(found.model, options.save)
        terminal.write(str(found))
    return 0


def _parser() -> Parser:
    parser = Parser("baseline", _DESCRIPTION, usage="%(prog)s FILE [-c COLUMN] [options]")
    parser.add_argument("file", metavar="FILE", help="the data")
    meaning = "the class: a name, a number from 1, first or last (default)"
    add_flag(parser, "-c", "target", meaning, "COLUMN")
    add_flag(parser, "-d", "save", "save the model for predict, such as to model.json", "FILE")
    parser.add_argument(
        "--keep", type=column_keys, action="extend", metavar="NAMES", help="do not tidy these"
    )
    add_reading_options(parser)
    return parser
