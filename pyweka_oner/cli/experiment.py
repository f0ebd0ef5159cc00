"""``pyweka-oner experiment``."""

import argparse
import textwrap
from typing import Any

from pyweka_oner.cli import terminal
from pyweka_oner.cli.pictures import picture_output, save_picture
from pyweka_oner.commands.arguments import (
    Parser,
    add_reading_options,
    add_version_option,
    read_data,
)
from pyweka_oner.commands.destinations import Output, files_among, starts_like, writing
from pyweka_oner.experiments.entrants import learner_from, named_datasets
from pyweka_oner.experiments.measures import ALL, MEASURES, spelled
from pyweka_oner.experiments.resultfiles import FILE_START, is_arff
from pyweka_oner.experiments.results import check_decimals
from pyweka_oner.experiments.running import DEFAULT_LEARNERS, Plan, run_experiment
from pyweka_oner.experiments.runs import Design
from pyweka_oner.java.options import split_options
from pyweka_oner.text.tables import STYLES
lazy from pyweka_oner.plotting.comparisons import check_panels

_DESCRIPTION = """\
Compare learners over repeated runs, as Weka's Experimenter does. Each is tested against
the first with the corrected paired t-test.

If a learner refuses a file, the rest goes on, a message says why, and the exit status is 2.

examples:
  pyweka-oner experiment iris glass --learners ZeroR "OneR -B 3" OneR
  pyweka-oner experiment iris --measure Kappa_statistic Area_under_ROC --results out.arff
  pyweka-oner experiment iris --learners OneR weka.classifiers.trees.J48   # needs Java"""


def main(arguments: list[str]) -> int:
    """Run an experiment and print a table for each measure."""
    options = _parser().parse_intermixed_args(arguments)
    plan = Plan(
        Design(options.runs, options.folds, options.split),
        options.alpha,
        spelled(options.measures),
        options.positive,
        takes_all=bool(options.results),
    )
    _check_presentation(options, plan)
    outputs = [
        Output("--csv", options.csv, starts_like(b"dataset,learner,run,fold,")),
        Output("--results", options.results, starts_like(FILE_START)),
        picture_output(options.plot),
    ]
    commands = options.learners or DEFAULT_LEARNERS
    named = files_among(word for command in commands for word in split_options(command))
    with writing(outputs, [*options.files, *options.include, *named]):
        result = run_experiment(
            named_datasets(options.files, but_not=[options.csv, options.results, *options.include]),
            [learner_from(command).for_release(options.weka_version) for command in commands],
            options.include,
            plan,
            lambda path: read_data(path, options, options.target),
        )
        # The table comes first, so that a file that cannot be written does not lose it.
        terminal.write(result.table(options.format, decimals=options.decimals))
        if options.csv:
            result.write_csv(options.csv)
        if options.results:
            result.write_results(options.results)
        if options.plot:
            save_picture(result, options.plot)
    return 2 if result.refusals else 0


def _check_presentation(options: argparse.Namespace, plan: Plan) -> None:
    """Refuse now what would otherwise fail only after all the work."""
    check_decimals(options.decimals)
    if options.results:
        is_arff(options.results)
    if options.plot:
        check_panels(len(MEASURES if ALL in plan.measures else plan.measures))


def _parser() -> Parser:
    usage = "%(prog)s FILE... [options]"
    parser = Parser("experiment", _DESCRIPTION, usage=usage, epilog=_list_of_measures())
    several: dict[str, Any] = {"nargs": "+", "action": "extend", "default": []}
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="ARFF, CSV or Parquet, or a folder of them")
    add(
        "--learners",
        metavar="LEARNER",
        help='each with its flags, such as "OneR -B 3" (default: OneR ZeroR)',
        **several,
    )
    add(
        "--include",
        action="append",
        default=[],
        metavar="FILE",
        help="add the learners in a result file of Weka's; may be repeated",
    )
    add(
        "--measure",
        dest="measures",
        metavar="NAME",
        help="see below (default: Percent_correct, or Root_mean_squared_error)",
        **several,
    )
    add("--positive", metavar="LABEL", help="for measures of one class (default: the first)")
    add("--runs", type=int, default=10, metavar="N", help="repetitions (default: 10)")
    add("--folds", type=int, metavar="N", help="cross-validate in each run (default: 10)")
    add("--split", type=float, metavar="PERCENT", help="or train on so much, such as 66")
    add("--alpha", type=float, default=0.05, help="the significance level (default: 0.05)")
    add(
        "-c",
        "--class",
        dest="target",
        metavar="COLUMN",
        help="a name, a number from 1, first or last",
    )
    add("--target", help=argparse.SUPPRESS)
    add("--format", choices=STYLES, default="text", help="of the table (default: text)")
    add("--decimals", type=int, default=2, metavar="N", help="in the table (default: 2)")
    add("--csv", metavar="FILE", help="also write every fold's result as ordinary CSV")
    add("--results", metavar="FILE", help="also write Weka's result file, .arff or .csv")
    add("--plot", metavar="FILE", help="also draw a .png, .svg or .pdf")
    add_version_option(parser)
    add_reading_options(parser)
    return parser


def _list_of_measures() -> str:
    names = f"{', '.join(MEASURES)}, a model's own such as measureOutOfBagError, or {ALL}"
    return "measures:\n" + textwrap.fill(names, 100, initial_indent="  ", subsequent_indent="  ")
