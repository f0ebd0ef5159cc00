"""``java weka.attributeSelection...``: a command line in, its output back."""

import itertools
from collections.abc import Sequence
from functools import partial

from pyweka_oner.commands.arguments import (
    Once,
    Parser,
    add_flag,
    add_reading_options,
    add_scheme_help,
    add_version_option,
    purpose_of,
    read_data,
)
from pyweka_oner.core.folds import cross_validation_splits
from pyweka_oner.errors import DataError
from pyweka_oner.protocols.registry import find_scheme
from pyweka_oner.protocols.scheme import parse_scheme, take_options
from pyweka_oner.schemes.selection.evaluator import AttributeEvaluator, Evaluator


def run_evaluator(name: str, arguments: Sequence[str]) -> str:
    """Return what Weka prints for these flags. ``name`` is the evaluator's."""
    cls = find_scheme(name, "evaluator")
    settings, _, others = take_options(cls, arguments)
    options = _parser(cls).parse_args(others)
    if "weka_version" in options:
        settings.setdefault("weka_version", options.weka_version)
    evaluator = cls(**settings)
    if options.search is None and not issubclass(cls, AttributeEvaluator):
        raise DataError(f"No search method given; add -s {cls.usual_search}")
    search = parse_scheme(options.search or cls.usual_search, "search")
    search.check(evaluator)
    data = evaluator.prepare(read_data(options.input, options, options.target))
    if options.folds is None:
        return f"{search.select_each(evaluator, [data])[0]}\n"

    splits = cross_validation_splits(data, options.folds, options.seed)
    samples = itertools.chain([data], map(data.take, splits.training_rows()))
    whole, *folds = search.select_each(evaluator, samples)
    stratified = "(stratified), " if data.target.has_labels else ""
    return (
        f"{whole}\n\n=== Attribute selection {options.folds} fold cross-validation {stratified}"
        f"seed: {options.seed} ===\n\n{search.stability_text(folds)}\n"
    )


def _parser(cls: type[Evaluator]) -> Parser:
    search = find_scheme(cls.usual_search, "search")
    lines = "".join(
        f"\n  {flag.name} {flag.placeholder:7} {flag.help}"
        for flag in search.flags().values()
        if flag.help
    )
    parser = Parser(
        cls.__name__,
        f"{purpose_of(cls)}\n\n-s takes {search.__name__} and its options in one argument, "
        f'such as -s "{search.__name__} -N 3":{lines}\n\n'
        f"examples:\n  pyweka-oner {cls.__name__} -i iris -s {search.__name__}",
        usage="%(prog)s -i FILE [options]",
    )
    parser.add_argument(
        "-i", dest="input", action=Once, required=True, metavar="FILE", help="the data"
    )
    add = partial(add_flag, parser)
    add("-c", "target", "the class: a name, a number from 1, first or last (default)", "COLUMN")
    add("-s", "search", "the search and its options", "SEARCH")
    add("-x", "folds", "also select from the training rows of so many folds", "FOLDS", int)
    add("-n", "seed", "the seed of -x (default: 1)", "SEED", int, 1)
    add_scheme_help(parser, cls)
    if "weka_version" in cls.flags():
        add_version_option(parser)
    add_reading_options(parser)
    return parser
