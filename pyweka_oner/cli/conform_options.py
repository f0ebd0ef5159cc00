"""The options of ``pyweka-oner conform``, and the plan that they describe."""

import argparse
from dataclasses import replace
from typing import NamedTuple

from pyweka_oner.commands.arguments import (
    Parser,
    add_reading_options,
    column_key,
    given_reading_options,
)
from pyweka_oner.harness.cases import DATA_EXTENSIONS, Plan
from pyweka_oner.harness.generated.scope import TRAITS
from pyweka_oner.io.files import extension

_DESCRIPTION = """\
Run learners and filters here and in real Weka, and compare their answers exactly.
Exit status: 0 no unexplained difference, 1 a difference, 2 the comparison could not be made.

examples, which need Java:
  pyweka-oner conform                                 # OneR and ZeroR on the bundled data sets
  pyweka-oner conform iris --record weka.json.gz      # or your files and folders
  pyweka-oner conform --replay weka.json.gz           # the same again, without Java
  pyweka-oner conform iris --learner "Bagging -I 5 -W OneR -- -B 3"
  pyweka-oner conform --generate 500 --learner all --filter all

with files of your own:
  PATH --subject MODULE:NAME --learner OneR -B 6      your implementation beside Weka's
  PATH --weka-jar OLD --weka-jar NEW                  two releases of Weka
  PATH --printout FILE                                a result that Weka printed"""
_PLAN_OPTIONS = ("learners", "filters", "bucket_sizes", "seeds", "folds", "percentage")


class Source(NamedTuple):
    """A Weka to compare with: a recording, or a jar, which by default is the wrapper's."""

    recording: str | None = None
    jar: str | None = None


def parse_options(arguments: list[str]) -> argparse.Namespace:
    """Parse a command line, and refuse options that do not go together."""
    parser = _parser()
    options = parser.parse_intermixed_args(arguments)
    if problem := _conflict(options):
        parser.error(problem)
    return options


def plan_of(options: argparse.Namespace, defaults: Plan) -> Plan:
    """Return the defaults with whatever the command line says."""
    chosen = {name: value for name in _PLAN_OPTIONS if (value := vars(options)[name]) is not None}
    if options.learners or options.filters:
        chosen = {"learners": [], "filters": []} | chosen
    classes = dict(options.classes)
    given = given_reading_options(options) | {
        "ignore": options.ignore,
        "target": classes.pop(None, None),
        "encoding": None if options.encoding == "utf-8" else options.encoding,
    }
    reading = {name: value for name, value in given.items() if value is not None}
    return replace(
        defaults, **chosen, reading=defaults.reading | reading, classes=defaults.classes | classes
    )


def _parser() -> Parser:
    parser = Parser("conform", _DESCRIPTION, usage="%(prog)s [options] [PATH ...]")
    parser.add_argument("paths", nargs="*", metavar="PATH", help="data files, or folders of them")
    parser.set_defaults(classes=[], sources=[], without=[])

    add = parser.add_argument_group("what to run", "A LIST is separated by commas.").add_argument
    add(
        "-c",
        "--class",
        dest="classes",
        type=_class,
        action="append",
        metavar="[FILE=]COLUMN",
        help="the class of every file, or of those that match FILE (default: last)",
    )
    for role, meaning in ("learner", " (default: OneR and ZeroR)"), ("filter", ""):
        meaning = f"a Weka {role} and its options; may be repeated{meaning}"
        add(f"--{role}", dest=f"{role}s", action="append", metavar="COMMAND", help=meaning)
    add("--subject", metavar="MODULE:NAME", help="test this object, which has fit and predict")
    add("-B", "--bucket-sizes", type=_numbers, metavar="LIST", help="of OneR (default: 6,1,3)")
    add("-s", "--seeds", type=_numbers, metavar="LIST", help="(default: 1,42)")
    add("-x", "--folds", type=_numbers, metavar="LIST", help="(default: 10)")
    add("--split", dest="percentage", type=float, metavar="PERCENT", help="(default: 66)")

    two = "Two jars or recordings are compared with each other."
    add = parser.add_argument_group("what to compare with", two).add_argument
    add(
        "--weka-jar",
        dest="sources",
        type=lambda path: Source(jar=path),
        action="append",
        metavar="JAR",
        help="your own Weka, not python-weka-wrapper3's",
    )
    add(
        "--replay",
        dest="sources",
        type=Source,
        action="append",
        metavar="FILE",
        help="saved answers, by default for all that was recorded",
    )
    add("--record", metavar="FILE", help="also save Weka's answers, such as to weka.json.gz")
    add("--printout", metavar="FILE", help="a saved Weka result for the data in PATH")

    bare = "A bare name such as Bagging, or 'all', gets random options."
    add = parser.add_argument_group("generated cases", bare).add_argument
    add("--generate", type=int, metavar="N", help="compare N hostile cases instead of files")
    add("--seed", type=int, metavar="S", help="which cases to generate (default: 1)")
    add("--without", type=_traits, action="extend", metavar="LIST", help=", ".join(TRAITS))

    add = parser.add_argument_group("reports").add_argument
    add("--strict", action="store_true", help="fail whatever is only partly checked")
    add("--junit", metavar="FILE", help="write JUnit XML")
    add("--html", metavar="FILE", help="write a web page")
    add_reading_options(parser)
    return parser


def _class(text: str) -> tuple[str | None, str | int]:
    pattern, _, column = text.partition("=")
    if column and (extension(pattern) in DATA_EXTENSIONS or "*" in pattern):
        return pattern, column_key(column)
    return None, column_key(text)


def _numbers(text: str) -> list[int]:
    try:
        return list(dict.fromkeys(map(int, text.split(","))))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a list such as 1,6") from None


def _traits(text: str) -> list[str]:
    if not set(text.split(",")) <= set(TRAITS):
        raise argparse.ArgumentTypeError(f"choose from {', '.join(TRAITS)}")
    return text.split(",")


def _conflict(options: argparse.Namespace) -> str | None:
    given = {name for name, value in vars(options).items() if value not in (None, [])}
    given |= {"replay"} if any(source.recording for source in options.sources) else set()
    modes = [f"--{name}" for name in ("record", "replay", "printout", "generate") if name in given]
    if len(modes) > 1:
        return f"{' and '.join(modes)} cannot be combined"
    if len(options.sources) > 2:
        return "give at most two jars or recordings"
    if options.sources[1:] and given & {"record", "subject"}:
        return "two Wekas are compared with each other, so take neither --record nor --subject"
    if "printout" in given and given & {"sources", "subject"}:
        return "--printout runs only this package, so it takes no --weka-jar or --subject"
    if "bucket_sizes" in given and "generate" not in given and not _has_bare_oner(options):
        return "-B belongs to --learner OneR; put other options inside the learner's quotes"
    if "generate" not in given:
        if "all" in [*(options.learners or ()), *(options.filters or ())] or "without" in given:
            return "'all' and --without belong to --generate"
        if "seed" in given:
            return "--seed belongs to --generate; the seeds of the folds are --seeds"
    elif given & {"paths", "classes", "seeds", "folds", "percentage"} or _has_reading(options):
        return "--generate chooses its own data and tests"
    return None


def _has_bare_oner(options: argparse.Namespace) -> bool:
    default = [] if options.filters else ["OneR"]
    return any(text.rpartition(".")[2].lower() == "oner" for text in options.learners or default)


def _has_reading(options: argparse.Namespace) -> bool:
    return bool(plan_of(options, Plan()).reading)
