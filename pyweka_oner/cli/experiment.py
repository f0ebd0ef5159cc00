"""``pyweka-oner experiment``."""

from pathlib import Path

from pyweka_oner.cli import terminal
from pyweka_oner.commands.arguments import (
    Parser,
    add_reading_options,
    add_version_option,
    read_data,
)
from pyweka_oner.errors import DataError
from pyweka_oner.experiments.running import run_experiment
from pyweka_oner.experiments.runs import Design
from pyweka_oner.protocols.scheme import parse_scheme
from pyweka_oner.text.tables import STYLES

_DESCRIPTION = """\
Compare the percent correct of learners, as Weka's Experimenter does. Each is tested
against the first with the corrected paired t-test.

If a learner refuses a file, the rest goes on, a message says why, and the exit status is 2.

example:
  pyweka-oner experiment iris.arff glass.arff --learners ZeroR "OneR -B 3" OneR"""


def main(arguments: list[str]) -> int:
    """Run an experiment and print its table."""
    options = _parser().parse_intermixed_args(arguments)
    if options.csv and Path(options.csv).resolve() in [Path(f).resolve() for f in options.files]:
        raise DataError(f"--csv would overwrite the data file {options.csv}")
    specs = options.learners or ("OneR", "ZeroR")
    result = run_experiment(
        options.files,
        [parse_scheme(spec, "classifier").for_release(options.weka_version) for spec in specs],
        Design(options.runs, options.folds, options.split),
        options.alpha,
        lambda path: read_data(path, options, options.target),
    )
    # The table comes first, so that a file that cannot be written does not lose it.
    terminal.write(result.table(options.format))
    if options.csv:
        result.write_csv(options.csv)
    return 2 if result.refusals else 0


def _parser() -> Parser:
    parser = Parser("experiment", _DESCRIPTION, usage="%(prog)s FILE... [options]")
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="ARFF, CSV or Parquet")
    add(
        "--learners",
        nargs="+",
        action="extend",
        metavar="LEARNER",
        help='each with its flags, such as "OneR -B 3" (default: OneR ZeroR)',
    )
    add("--runs", type=int, default=10, metavar="N", help="repetitions (default: 10)")
    add("--folds", type=int, metavar="N", help="cross-validate in each run (default: 10)")
    add("--split", type=float, metavar="PERCENT", help="or train on so much, such as 66")
    add("--alpha", type=float, default=0.05, help="the significance level (default: 0.05)")
    add(
        "-c", "--target", metavar="COLUMN", help="the class: a name, a number from 1, first or last"
    )
    add("--format", choices=STYLES, default="text", help="of the table (default: text)")
    add("--csv", metavar="FILE", help="also write every fold's result")
    add_version_option(parser)
    add_reading_options(parser)
    return parser
