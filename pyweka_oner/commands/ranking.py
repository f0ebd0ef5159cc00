"""``java weka.attributeSelection.OneRAttributeEval``: a command line in, its output back."""

import argparse
import sys
from collections.abc import Sequence
from functools import partial

from pyweka_oner.commands.arguments import (
    Once,
    Parser,
    add_flag,
    add_reading_options,
    add_version_option,
    read_data,
    split_words,
)
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.folds import cross_validation_splits
from pyweka_oner.errors import DataError
from pyweka_oner.schemes.oner.learner import OneR
from pyweka_oner.schemes.selection.ranking import Evaluator, rank
from pyweka_oner.schemes.selection.report import ranking_text, stability_text

_DESCRIPTION = """\
Rank attributes by the accuracy of OneR on each alone, as Weka does with Ranker.

-s takes Ranker and its options in one argument, such as -s "Ranker -N 5":
  -N COUNT   list only the best COUNT attributes
  -T MERIT   list only those above this merit
  -P RANGE   do not rank these attributes, such as 1,3,5-7"""


def run_ranking(arguments: Sequence[str]) -> str:
    """Return what Weka prints for these flags."""
    options = _parser().parse_args(arguments)
    ranker = _parse_ranker(options.search)
    learner = OneR(min_bucket_size=options.bucket_size, weka_version=options.weka_version)
    # OneRAttributeEval.setFolds turns a smaller number into 2.
    folds = None if options.on_training else max(options.folds, 2)
    evaluator = Evaluator(learner, folds, options.seed)
    data = read_data(options.input, options, options.target)
    ignored = _positions(ranker.ignored, len(data.attributes)) if ranker.ignored else []
    data = _prepared(learner, data, ignored if options.unchecked else [])

    splits = None
    if options.outer_folds is not None:
        splits = cross_validation_splits(data, options.outer_folds, options.outer_seed)
    ranking, stability = rank(data, evaluator, ignored, splits)
    # The lowest double is how Weka writes "no threshold".
    threshold = None if ranker.threshold == -sys.float_info.max else ranker.threshold
    text = ranking_text(ranking, ranker.count, threshold)
    if splits:
        text += stability_text(data.header, stability, options.outer_folds, options.outer_seed)
    return text + "\n"


def _parser() -> Parser:
    parser = Parser("OneRAttributeEval", _DESCRIPTION, usage="%(prog)s -i FILE [options]")
    parser.add_argument(
        "-i", dest="input", action=Once, required=True, metavar="FILE", help="the data"
    )
    add = partial(add_flag, parser)
    add("-c", "target", "the class: a name, a number from 1, first or last (default)", "COLUMN")
    add("-s", "search", "Ranker and its options", "SEARCH", str, "Ranker")
    add("-x", "outer_folds", "also rank the training rows of so many folds", "FOLDS", int)
    add("-n", "outer_seed", "the seed of -x (default: 1)", "SEED", int, 1)
    add("-F", "folds", "the folds that give each merit (default: 10)", "FOLDS", int, 10)
    add("-S", "seed", "the seed of -F (default: 1)", "SEED", int, 1)
    add("-D", "on_training", "take merits from the training rows instead")
    add("-B", "bucket_size", "OneR's minimum bucket size (default: 6)", "SIZE", int, 6)
    add("-do-not-check-capabilities", "unchecked", "let -P cover attributes that OneR refuses")
    add_version_option(parser)
    add_reading_options(parser)
    return parser


def _parse_ranker(spec: str) -> argparse.Namespace:
    name, *words = split_words(spec) or [""]
    if name.rpartition(".")[2] != "Ranker":
        raise DataError(f"-s {name!r} is not supported: attribute evaluators must use Ranker")
    parser = Parser("OneRAttributeEval", _DESCRIPTION, usage='%(prog)s -s "Ranker [options]"')
    add_flag(parser, "-N", "count", argparse.SUPPRESS, "COUNT", int, -1)
    add_flag(parser, "-T", "threshold", argparse.SUPPRESS, "MERIT", float)
    add_flag(parser, "-P", "ignored", argparse.SUPPRESS, "RANGE")
    # Left on its own, a threshold such as -1.0E5 would be taken for a flag.
    if "-T" in words[:-1]:
        place = words.index("-T")
        words[place : place + 2] = [f"-T={words[place + 1]}"]
    return parser.parse_args(words)


def _positions(text: str, count: int) -> list[int]:
    """Return the positions in a range, in the order typed, which Ranker echoes."""
    from pyweka_oner.commands.outputs import parse_range

    return list(dict.fromkeys(p for part in text.split(",") for p in parse_range(part, count)))


def _prepared(learner: OneR, data: Dataset, unchecked: Sequence[int]) -> Dataset:
    """Return the data as OneR sees it, without letting it object to the ``unchecked`` columns."""
    checked = learner.prepare(data.select(set(range(len(data.attributes))) - set(unchecked)))
    return data.with_column(data.target_index, checked.target, checked.target_values)
