"""``pyweka-oner conform``: check the answers against real Weka."""

import argparse
import hashlib
import shlex
import time
from contextlib import ExitStack
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from pyweka_oner import progress
from pyweka_oner.cli import terminal
from pyweka_oner.cli.conform_options import Source, parse_options, plan_of
from pyweka_oner.commands.destinations import Output, starts_like, writing
from pyweka_oner.errors import DataError
from pyweka_oner.harness.answers import Oracle
from pyweka_oner.harness.cases import Plan, Run, find_files, shortened
from pyweka_oner.harness.check import check_file
from pyweka_oner.harness.generated.scope import DEFAULT_LEARNERS, Scope, named_schemes
from pyweka_oner.harness.generated.search import search
from pyweka_oner.harness.oracles.process import weka_process
from pyweka_oner.harness.oracles.recording import Recorder, Recording
from pyweka_oner.harness.printouts.checking import check_printout
from pyweka_oner.harness.reports.page import page_text
from pyweka_oner.harness.reports.summary import junit_text, result_text, totals_text
from pyweka_oner.harness.subjects.given import as_subject, import_object, instance
from pyweka_oner.harness.subjects.ours import THIS_PACKAGE
from pyweka_oner.harness.subjects.release import OtherWeka
from pyweka_oner.harness.subjects.subject import Subject
from pyweka_oner.harness.verdicts.results import Result, verdict
from pyweka_oner.io.bundled import file_or_bundled
from pyweka_oner.io.files import write_text
from pyweka_oner.protocols.filter import Filter
from pyweka_oner.protocols.scheme import Scheme


class _Sides(NamedTuple):
    subject: Subject
    oracle: Oracle

    def __str__(self) -> str:
        recorded = "a recording of " * isinstance(self.oracle, Recording)
        return f"{self.subject.name} with {recorded}{self.oracle.versions}"


def main(arguments: list[str]) -> int:
    """Run the command and return its exit status."""
    options = parse_options(arguments)
    outputs = [
        Output("--record", options.record, starts_like(rb'{"format":"pyweka-oner recording')),
        Output("--junit", options.junit, starts_like(rb"<\?xml[^>]*>\s*<testsuites")),
        Output("--html", options.html, starts_like(rb"<!doctype html>")),
    ]
    inputs = [*options.paths, options.printout, *chain.from_iterable(options.sources)]
    with writing(outputs, inputs), ExitStack() as running:
        if options.printout:
            results, title = _check_printout(options)
        elif options.generate is not None:
            results, title = _check_generated(options, running)
        else:
            results, title = _check_files(options, running)
        terminal.write(totals_text(results, options.strict))
        for path, to_text in (options.junit, junit_text), (options.html, page_text):
            if path:
                write_text(path, to_text(results, title, options.strict))
    return verdict(results, options.strict).exit_status


def _check_printout(options: argparse.Namespace) -> tuple[list[Result], str]:
    paths = [Path(file_or_bundled(path)) for path in options.paths]
    results = check_printout(Path(options.printout), paths, plan_of(options, Plan()))
    terminal.write("".join(map(result_text, results)))
    return results, f"Comparing pyweka-oner with the printout {options.printout}"


def _check_files(options: argparse.Namespace, running: ExitStack) -> tuple[list[Result], str]:
    replays = [source.recording for source in options.sources if source.recording]
    recordings = {path: Recording(path) for path in replays}
    first = recordings[replays[0]] if replays else None
    subject, plan = _subject_and_plan(options, first.plan if first else Plan())
    files = first.paths if first and not options.paths else find_files(options.paths)
    for pattern, _ in options.classes:
        if pattern and not any(file.absolute().match(pattern) for file in files):
            raise DataError(f"-c: no file matches {pattern}")
    sides = _start(options, subject, recordings, running)
    recorder = Recorder(sides.oracle) if options.record else None
    terminal.write(f"Comparing {sides}\n\n")

    bundled = set(find_files([])) - set(map(Path, options.paths))
    names = {path: path.name if path in bundled else str(path) for path in files}
    width = min(max(map(len, names.values()), default=0), 60)
    results = []
    for path in progress.track(files, "Comparing files", len(files)):
        results.append(check_file(path, plan, recorder or sides.oracle, names[path], sides.subject))
        terminal.write(result_text(results[-1], width))
    if recorder:
        recorder.save(options.record, plan)
    if first and first.time_zone != time.tzname and any(each.differences for each in results):
        terminal.note(f"dates were recorded in the time zone {first.time_zone[0]}; set TZ")
    return results, f"Comparing {sides}"


def _check_generated(options: argparse.Namespace, running: ExitStack) -> tuple[list[Result], str]:
    if options.subject or options.bucket_sizes:
        subject, plan = _subject_and_plan(options, Plan())
        schemes = list(dict.fromkeys(run.command for run in plan.runs()))
        # Few implementations take weights, or data with nothing but the class.
        scope = Scope(schemes, options.without + ["weights", "class-only"] * bool(options.subject))
    else:
        learners = options.learners or (() if options.filters else DEFAULT_LEARNERS)
        filters = named_schemes(options.filters or (), "filter")
        subject = THIS_PACKAGE
        scope = Scope([*named_schemes(learners, "classifier"), *filters], options.without)
    sides = _start(options, subject, {}, running)
    terminal.write(f"Comparing {sides}, on generated cases\n")
    seed = 1 if options.seed is None else options.seed
    found = search(options.generate, seed, sides.oracle, scope, sides.subject)
    if case := found.failure:
        path = f"failure-{hashlib.sha256(case.text.encode()).hexdigest()[:8]}.arff"
        terminal.write(f"\n{result_text(found.results[-1])}\n{case.text}\n")
        write_text(path, case.text)
        again = shlex.join([path, "-c", str(case.target + 1), *_repeating(case.run, options)])
        terminal.write(f"The smallest such case is in {path}:\n  pyweka-oner conform {again}\n")
    return found.results, f"Comparing {sides}"


def _repeating(run: Run, options: argparse.Namespace) -> list[str]:
    """Return the options that make a generated run again."""
    words = ["--filter" if run.is_filter else "--learner", shortened(run.command)]
    if run.test in ("folds", "split"):
        words += ["-x" if run.test == "folds" else "--split", f"{run.size:g}", "-s", str(run.seed)]
    words += ["--subject", options.subject] if options.subject else []
    return words + [word for source in options.sources for word in ("--weka-jar", source.jar)]


def _subject_and_plan(options: argparse.Namespace, defaults: Plan) -> tuple[Subject, Plan]:
    """Find any mistake in the schemes before Weka is started."""
    if not options.subject:
        plan = plan_of(options, defaults)
        list(plan.runs())
        return THIS_PACKAGE, plan
    given = instance(import_object(options.subject))
    subject, defaults = as_subject(given), replace(defaults, bucket_sizes=[6])
    if isinstance(given, Scheme) and not options.bucket_sizes:
        own = [given.to_weka()]
        is_filter = given.role == "filter"
        defaults = replace(defaults, learners=own * (not is_filter), filters=own * is_filter)
    plan = plan_of(options, defaults)
    runs = list(plan.runs())
    if len({run.command for run in runs}) > 1 or runs[0].is_filter != isinstance(given, Filter):
        raise DataError("name the one scheme that the subject should match: --learner OneR -B 6")
    return subject, plan


def _start(
    options: argparse.Namespace,
    subject: Subject,
    recordings: dict[str, Recording],
    running: ExitStack,
) -> _Sides:
    progress.announce("Starting Weka")
    first, *second = (
        recordings[recording] if recording else running.enter_context(weka_process(jar))
        for recording, jar in options.sources or [Source()]
    )
    return _Sides(OtherWeka(second[0]) if second else subject, first)
