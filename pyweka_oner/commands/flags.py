"""The flags that every classifier's command takes, and the combinations that Weka refuses."""

import argparse
from collections.abc import Sequence

from pyweka_oner.commands.arguments import (
    Parser,
    add_flag,
    add_reading_options,
    add_scheme_help,
    add_version_option,
    purpose_of,
)
from pyweka_oner.errors import DataError
from pyweka_oner.protocols.learner import Learner
from pyweka_oner.protocols.model import Model
from pyweka_oner.protocols.scheme import BASE_FLAG, take_options, takes_base
from pyweka_oner.schemes.oner.releases import CURRENT_VERSION, find_release

_DESCRIPTION = """\
{purpose}
The command tests the model, and prints Weka's report.
Flags with one dash are Weka's. Without -T or -split-percentage the test is a cross-validation.

examples:
  pyweka-oner {name} -t diabetes{settings}
  pyweka-oner {name} -t diabetes -c class --ignore preg -d model.json{settings}
  pyweka-oner {name} -l model.json -T diabetes -p 0"""
# What the examples give to a learner that has these flags, and cannot do without them.
_EXAMPLES = {"-cost-matrix": '"[0 1; 5 0]"'}

# Flag, name, help; then, unless it is a switch: value, type, default.
_GROUPS = {
    "data": (
        ("-t", "train", "training data", "FILE"),
        ("-T", "test", "test data; columns and labels are matched by name", "FILE"),
        ("-c", "target", "the class: a name, a number from 1, first or last (default)", "COLUMN"),
        ("-d", "save", "save the model: Weka's format, or JSON if the name ends .json", "FILE"),
        ("-l", "load", "load a model instead of training one", "FILE"),
    ),
    "testing": (
        ("-x", "folds", "number of folds (default: 10)", "N", int, 10),
        ("-s", "seed", "seed of the folds or split (default: 1)", "N", int, 1),
        ("-no-cv", "no_cv", "do not cross-validate"),
        ("-split-percentage", "percentage", "train on this share, test on the rest", "P", float),
        ("-preserve-order", "preserve_order", "do not shuffle before that split"),
        ("-m", "costs", "report costs, from a Weka cost matrix", "FILE"),
        ("-force-batch-training", "batch_training", argparse.SUPPRESS),
        ("-i", "old_per_class", argparse.SUPPRESS),
    ),
    "report": (
        ("-v", "no_training_error", "leave out the error on the training data"),
        ("-o", "no_model", "leave out the model"),
        ("-do-not-output-per-class-statistics", "no_per_class", "leave out accuracy by class"),
        ("-no-predictions", "no_curves", "leave out the ROC and PRC areas"),
        ("-k", "information", "add information-theoretic figures"),
        ("-toggle", "toggle", "show or hide figures, such as Coverage,Kappa", "NAMES"),
        ("-output-models-for-training-splits", "split_models", "add the model of each fold"),
        ("-threshold-file", "threshold_file", "save the ROC curve as .arff or .csv", "FILE"),
        (
            "-threshold-label",
            "threshold_label",
            "the class of that curve (default: first)",
            "LABEL",
        ),
    ),
    "instead of the report": (
        (
            "-p",
            "echo",
            "predictions, with these attributes (such as 1-3,last; 0 for none)",
            "RANGE",
        ),
        ("-distribution", "distribution", "with -p: the probability of every class"),
        ("-classifications", "output", "predictions as PlainText, CSV or Null: 'CSV -p 1'", "SPEC"),
        ("-r", "margins", "the cumulative distribution of margins"),
    ),
}

_REFUSED = {
    "-z": "it prints Java source; use --json, or model.to_sql() in Python",
    "-xml": "it reads Java objects; give the flags on the command line",
    "-continue-iterating": "neither learner is iterative; train again with -t",
    "-clean-up": "neither learner is iterative; leave it out",
}
_CONFLICTS = {
    "-T": ("-split-percentage", "-no-cv", "-output-models-for-training-splits"),
    "-split-percentage": ("-x",),
    "-l": ("-t", "-x", "-k"),
    "-threshold-file": ("-p", "-classifications", "-no-predictions"),
    "-classifications": ("-distribution", "-no-predictions"),
    "-p": ("-no-predictions",),
}
_NEEDS = {"-l": "-T", "-preserve-order": "-split-percentage", "-distribution": "-p"}


def parse_flags(cls: type[Learner[Model]], arguments: Sequence[str]) -> argparse.Namespace:
    """Parse and check a command line.

    ``typed`` maps each of Weka's general flags to its words, and ``learner_words`` holds the
    learner's own. Unless a model is loaded, ``learner`` is what those describe.
    """
    parser = _parser(cls)
    settings, learner_words, others = take_options(cls, arguments)
    options, unknown = parser.parse_known_args(others, argparse.Namespace(typed={}))
    options.learner_words = learner_words
    options.weka_version = settings.get("weka_version", options.weka_version)
    if find_release(options.weka_version) != find_release(CURRENT_VERSION):
        _allow_older_flags(options)
    for word in unknown:
        if word in _REFUSED:
            raise DataError(f"{word} is not supported: {_REFUSED[word]}")
    if unknown:
        parser.error(f"unknown options: {' '.join(unknown)}")
    if problem := _problem(options):
        parser.error(problem)
    options.learner = None if options.load else cls(**settings).for_release(options.weka_version)
    return options


def _allow_older_flags(options: argparse.Namespace) -> None:
    """Drop ``-i``, whose table is now always printed, and a ``-no-cv`` beside another test."""
    options.typed.pop("-i", None)
    if options.test or options.percentage is not None:
        options.typed.pop("-no-cv", None)
        options.no_cv = False


def _parser(cls: type[Learner[Model]]) -> Parser:
    name = cls.java_name.rpartition(".")[2]
    flags = {flag.name for flag in cls.flags().values()}
    settings = "".join(f" {flag} {value}" for flag, value in _EXAMPLES.items() if flag in flags)
    settings += f" {BASE_FLAG} OneR" if takes_base(cls) else ""
    parser = Parser(
        name,
        _DESCRIPTION.format(name=name, purpose=purpose_of(cls), settings=settings),
        usage="%(prog)s (-t FILE | -l FILE -T FILE) [options]",
    )
    parser.add_argument("-synopsis", "-info", action="help", help=argparse.SUPPRESS)
    parser.add_argument("--json", action="store_true", help="print the model and figures as JSON")
    parser.add_argument(
        "--explain", action="store_true", help="OneR: add each attribute's rule and its errors"
    )
    learning = parser.add_argument_group("learning")
    add_scheme_help(learning, cls)
    add_version_option(learning)
    for title, members in _GROUPS.items():
        group = parser.add_argument_group(title)
        for flag in members:
            add_flag(group, *flag)
    add_reading_options(parser)
    return parser


def _problem(options: argparse.Namespace) -> str | None:
    typed = options.typed
    if not (options.train or options.load):
        return "give training data with -t, or a model with -l"
    if "-i" in typed:
        return "-i is not supported: Weka dropped it; leave it out, or give --weka-version"
    if options.explain and not options.json and (options.echo or options.output or options.margins):
        return "--explain adds to the report, which -p, -classifications and -r replace"
    if options.load and options.learner_words:
        return f"-l cannot be combined with {options.learner_words[0]}"
    for flag in typed:
        if flag in _NEEDS and _NEEDS[flag] not in typed:
            return f"{flag} needs {_NEEDS[flag]}"
        for other in _CONFLICTS.get(flag, ()):
            if other in typed:
                return f"{flag} cannot be combined with {other}"
    if options.no_cv and options.percentage is None:
        if options.split_models:
            return "-output-models-for-training-splits needs a cross-validation or a split"
        if options.no_training_error and (options.margins or options.threshold_file):
            return "-no-cv and -v leave nothing for -r or -threshold-file to describe"
    return None
