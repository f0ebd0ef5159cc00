"""``pyweka-oner conform``: check the answers against real Weka."""

import argparse
import hashlib
import time
from dataclasses import replace
from pathlib import Path

from pyweka_oner import progress
from pyweka_oner.bridge.jvm import start_weka
from pyweka_oner.cli import terminal
from pyweka_oner.commands.arguments import Parser, add_reading_options, column_key, csv_options
from pyweka_oner.errors import DataError
from pyweka_oner.harness.answers import Oracle
from pyweka_oner.harness.cases import DATA_EXTENSIONS, LEARNERS, Plan, find_files
from pyweka_oner.harness.check import check_file
from pyweka_oner.harness.generated.search import search
from pyweka_oner.harness.oracles.live import LiveWeka
from pyweka_oner.harness.oracles.recording import Recorder, Recording
from pyweka_oner.harness.printouts.checking import check_printout
from pyweka_oner.harness.reports.page import page_text
from pyweka_oner.harness.reports.summary import junit_text, result_text, totals_text
from pyweka_oner.harness.verdicts.results import Result, verdict
from pyweka_oner.io.files import extension, write_text
from pyweka_oner.schemes.oner.releases import find_release

_DESCRIPTION = """\
Run OneR and ZeroR here and in real Weka, and compare data, folds, attribute scores, cuts,
rules, predictions, figures and reports exactly. Exit status 1 means an unexplained difference.

examples:
  pyweka-oner conform                                the bundled data sets
  pyweka-oner conform data/ --record weka.json.gz    your files, keeping Weka's answers
  pyweka-oner conform --replay weka.json.gz          the same again, without Java
  pyweka-oner conform --printout result.txt iris.arff"""
_PLAN_OPTIONS = ("learners", "bucket_sizes", "seeds", "folds", "percentage")


def main(arguments: list[str]) -> int:
    """Run the command and return its exit status."""
    parser = _parser()
    options = parser.parse_intermixed_args(arguments)
    _check_combination(parser, options)
    if options.printout:
        results, against = _check_printout(options)
    elif options.generate is not None:
        results, against = _check_generated(options)
    else:
        results, against = _check_files(options)
    terminal.write(totals_text(results, options.strict))
    for path, to_text in (options.junit, junit_text), (options.html, page_text):
        if path:
            write_text(path, to_text(results, f"pyweka-oner against {against}", options.strict))
    return verdict(results, options.strict).exit_status


def _parser() -> Parser:
    parser = Parser("conform", _DESCRIPTION, usage="%(prog)s [options] [PATH ...]")
    parser.add_argument("paths", nargs="*", metavar="PATH", help="ARFF or CSV files, or folders")

    add = parser.add_argument_group("what to run", "A LIST is separated by commas.").add_argument
    add("-c", "--class", dest="target", metavar="COLUMN", help="the class (default: last)")
    add("--learner", dest="learners", choices=LEARNERS, action="append", help="(default: both)")
    add("-B", "--bucket-sizes", type=_numbers, metavar="LIST", help="(default: 6,1,3)")
    add("-s", "--seeds", type=_numbers, metavar="LIST", help="(default: 1,42)")
    add("-x", "--folds", type=_numbers, metavar="LIST", help="(default: 10)")
    add("--split", dest="percentage", type=float, metavar="PERCENT", help="(default: 66)")

    add = parser.add_argument_group("what to compare with").add_argument
    add("--weka-jar", metavar="JAR", help="your own Weka, not python-weka-wrapper3's")
    add("--record", metavar="FILE", help="also save Weka's answers, such as to weka.json.gz")
    add("--replay", metavar="FILE", help="saved answers, by default for all that was recorded")
    add("--printout", metavar="FILE", help="a saved Weka result for the data in PATH")
    add("--generate", type=int, metavar="N", help="Weka, on N hostile cases instead of files")
    add("--seed", type=int, metavar="S", help="which cases to generate (default: 1)")

    add = parser.add_argument_group("reports").add_argument
    add("--strict", action="store_true", help="fail whatever is only partly checked")
    add("--junit", metavar="FILE", help="write JUnit XML")
    add("--html", metavar="FILE", help="write a web page")
    add_reading_options(parser)
    return parser


def _numbers(text: str) -> list[int]:
    try:
        return list(dict.fromkeys(map(int, text.split(","))))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a list such as 1,6") from None


def _check_combination(parser: Parser, options: argparse.Namespace) -> None:
    given = {name for name, value in vars(options).items() if value is not None}
    modes = [f"--{name}" for name in ("record", "replay", "printout", "generate") if name in given]
    if len(modes) > 1:
        parser.error(f"{' and '.join(modes)} cannot be combined")
    if options.weka_jar and (options.replay or options.printout):
        parser.error(f"{modes[0]} does not run Weka, so it takes no --weka-jar")
    if "seed" in given and "generate" not in given:
        parser.error("--seed belongs to --generate; the seeds of the folds are --seeds")
    if "generate" in given and (options.paths or _plan(options, Plan()) != Plan()):
        parser.error("--generate chooses its own data and runs")

    outputs = [path for path in (options.record, options.junit, options.html) if path]
    others = [options.replay, options.printout, options.weka_jar, *outputs]
    taken = [Path(path).resolve() for path in others if path]
    for path in outputs:
        if extension(path) in DATA_EXTENSIONS or taken.count(Path(path).resolve()) > 1:
            parser.error(f"writing {path} could overwrite data; choose another name")
        if not Path(path).absolute().parent.is_dir():
            raise DataError(f"cannot write {path}: there is no such folder")


def _plan(options: argparse.Namespace, defaults: Plan) -> Plan:
    chosen = {name: value for name in _PLAN_OPTIONS if (value := vars(options)[name]) is not None}
    given = csv_options(options) | {
        "ignore": options.ignore,
        "target": options.target and column_key(options.target),
        "encoding": None if options.encoding == "utf-8" else options.encoding,
    }
    reading = {name: value for name, value in given.items() if value is not None}
    return replace(defaults, **chosen, reading=defaults.reading | reading)


def _live(options: argparse.Namespace) -> LiveWeka:
    progress.announce("Starting Weka")
    oracle = LiveWeka(start_weka(options.weka_jar))
    find_release(oracle.versions.weka)
    return oracle


def _check_files(options: argparse.Namespace) -> tuple[list[Result], str]:
    oracle: Oracle
    if options.replay:
        oracle = recording = Recording(options.replay)
        plan, against = _plan(options, recording.plan), f"a recording of {oracle.versions}"
        files = find_files(options.paths) if options.paths else recording.paths
    else:
        plan, files = _plan(options, Plan()), find_files(options.paths)
        oracle = Recorder(_live(options)) if options.record else _live(options)
        against = str(oracle.versions)
    terminal.write(f"Comparing with {against}\n\n")

    bundled = set() if options.paths else set(find_files([]))
    names = {path: path.name if path in bundled else str(path) for path in files}
    width = min(max(map(len, names.values()), default=0), 60)
    results = []
    for path in progress.track(files, "Comparing files", len(files)):
        results.append(check_file(path, plan, oracle, names[path]))
        terminal.write(result_text(results[-1], width))
    if isinstance(oracle, Recorder):
        oracle.save(options.record, plan)
    if options.replay and recording.time_zone != time.tzname and verdict(results).exit_status:
        terminal.note(f"dates were recorded in the time zone {recording.time_zone[0]}; set TZ")
    return results, against


def _check_printout(options: argparse.Namespace) -> tuple[list[Result], str]:
    paths = list(map(Path, options.paths))
    results = check_printout(Path(options.printout), paths, _plan(options, Plan()))
    terminal.write("".join(map(result_text, results)))
    return results, f"the printout {options.printout}"


def _check_generated(options: argparse.Namespace) -> tuple[list[Result], str]:
    oracle = _live(options)
    terminal.write(f"Comparing generated cases with {oracle.versions}\n")
    found = search(options.generate, 1 if options.seed is None else options.seed, oracle)
    if case := found.failure:
        path = f"failure-{hashlib.sha256(case.text.encode()).hexdigest()[:8]}.arff"
        terminal.write(f"\n{result_text(found.results[-1])}\n{case.text}\n")
        write_text(path, case.text)
        again = f"pyweka-oner {case.run} -t {path} -c {case.target + 1}"
        terminal.write(f"The smallest such case is now in {path}. Our side of it:\n  {again}\n")
    return found.results, str(oracle.versions)
