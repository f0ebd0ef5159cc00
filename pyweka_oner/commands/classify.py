"""``java weka.classifiers...``: a command line in, its output back."""

import argparse
import warnings
from collections.abc import Iterator, Sequence

from pyweka_oner import progress
from pyweka_oner.arrays import Floats
from pyweka_oner.commands import outputs
from pyweka_oner.commands.destinations import (
    Output,
    files_among,
    model_output,
    starts_like,
    writing,
)
from pyweka_oner.commands.flags import parse_flags
from pyweka_oner.commands.runs import Run, Test, prints_predictions, run
from pyweka_oner.core.data import listed
from pyweka_oner.errors import DataError, DataNotice
from pyweka_oner.evaluation.matrices import cost_matrix_text, margins_text
from pyweka_oner.evaluation.report import DEFAULT_METRICS, METRICS, ReportStyle, report_text
from pyweka_oner.evaluation.row_errors import cumulative_margins
from pyweka_oner.io.files import write_text
from pyweka_oner.java.numbers import rounded
from pyweka_oner.protocols.registry import find_scheme


def run_classifier(name: str, arguments: Sequence[str]) -> str:
    """Return what Weka prints for these flags, having written any files that they ask for.

    ``name`` is the classifier's. Nothing is written unless all the work succeeds.
    """
    cls = find_scheme(name, "classifier")
    options = parse_flags(cls, arguments)
    output = outputs.parse_output(options) if prints_predictions(options) else None
    inputs = (
        options.train,
        options.test,
        options.costs,
        options.load,
        *files_among(options.learner_words),
    )
    destinations = (
        model_output(options.save),
        Output("-threshold-file", options.threshold_file, starts_like(outputs.THRESHOLD_START)),
        Output("-file", output and output.file, starts_like(rb" *inst#|\n$")),
    )
    with writing(destinations, inputs):
        return _results(options, output, run(cls.java_name, options))


def _results(options: argparse.Namespace, output: argparse.Namespace | None, outcome: Run) -> str:
    progress.announce("Writing the results")
    style, files = _style(options, outcome), _threshold_file(options, outcome)
    if output:
        costs = None if options.margins else style.costs
        text, files = _predictions(output, outcome.tests[-1], costs)
    explanation = outcome.model.explain(outcome.data) if options.explain else None
    if options.json:
        from pyweka_oner.commands.summary import json_text

        text = json_text(outcome, style, output, explanation)
    elif not output:
        text = _margins(outcome) if options.margins else "".join(_report(options, outcome, style))
        if explanation:
            text += f"\n=== Each attribute's rule, the model's first ===\n\n{explanation}"
    if options.save:
        from pyweka_oner.modelfiles import save_model

        save_model(outcome.model, options.save)
    for path, contents in files.items():
        write_text(path, contents)
    return text + "\n"


def _style(options: argparse.Namespace, outcome: Run) -> ReportStyle:
    target = outcome.tests[-1].result.target if outcome.tests else outcome.model.target
    for flag in ("-m", "-r", "-threshold-file", "-threshold-label"):
        if flag in options.typed and not target.has_labels:
            raise DataError(f"{flag} needs a nominal class, and {target.name!r} is {target.kind}")
    costs = None
    if options.costs:
        from pyweka_oner.io.costs import read_costs

        costs = read_costs(options.costs, len(target.labels))
    return ReportStyle(
        metrics=_toggled(options.toggle or ""),
        information=options.information,
        per_class=not options.no_per_class,
        curve_areas=not options.no_curves,
        costs=costs,
    )


def _toggled(names: str) -> frozenset[str]:
    known, metrics = {metric.lower(): metric for metric in METRICS}, DEFAULT_METRICS
    for name in filter(None, map(str.strip, names.split(","))):
        if name.lower() in known:
            metrics ^= {known[name.lower()]}
        else:
            warnings.warn(f"-toggle: {name!r} is not one of {', '.join(METRICS)}", DataNotice, 2)
    return metrics


def _threshold_file(options: argparse.Namespace, outcome: Run) -> dict[str, str]:
    target, label = outcome.model.target, options.threshold_label
    if label is not None and label not in target.codes:
        raise DataError(f"-threshold-label {label!r} is not one of {listed(target.labels)}")
    if not (options.threshold_file and outcome.tests):
        return {}
    if options.margins:
        warnings.warn("as in Weka, -r leaves the threshold file unwritten", DataNotice, 2)
        return {}
    rows, path = outcome.tests[-1].result.predictions.labelled, options.threshold_file
    return {path: outputs.threshold_text(rows, target.codes.get(label, 0), path)}


def _margins(outcome: Run) -> str:
    if not outcome.tests:
        return ""
    result = outcome.tests[-1].result
    return margins_text(cumulative_margins(result.predictions.labelled), result.total)


def _report(options: argparse.Namespace, outcome: Run, style: ReportStyle) -> Iterator[str]:
    if not options.no_model:
        if options.learner_words:
            # Unlike Utils.joinOptions, this line leaves inner quotes as they are.
            words = (f'"{word}"' if " " in word else word for word in options.learner_words)
            yield f"\nOptions: {' '.join(words)} \n"
        yield f"\n=== Classifier model (full training set) ===\n\n{outcome.model}\n"
        yield _time("build model", outcome.seconds)
    if style.costs is not None and (outcome.tests or options.percentage is None):
        yield f"\n{cost_matrix_text(style.costs)}"
    for test in outcome.tests:
        if test.protocol == "cross-validation":
            for fold, model in enumerate(test.models, 1):
                yield f"\n=== Classifier model (training fold {fold}) ===\n\n{model}"
            yield _time("perform cross-validation", test.seconds) + "\n"
        else:
            for model in test.models:
                yield f"\n=== Classifier model (training split) ===\n\n{model}\n"
            yield _time(f"test model on {test.protocol}", test.seconds)
        yield f"\n{report_text(test.result.title, test.result, style)}"


def _time(task: str, seconds: float) -> str:
    return f"\nTime taken to {task}: {rounded(seconds, 2)} seconds\n"


def _predictions(
    output: argparse.Namespace, test: Test, costs: Floats | None
) -> tuple[str, dict[str, str]]:
    """Return the text to print, and the contents of any file to write."""
    table = outputs.output_text(output, test.result.predictions, test.data)
    files = {output.file: table + "\n"} if output.file else {}
    start = "" if costs is None else f"\n{cost_matrix_text(costs)}"
    where = "under" if test.protocol == "cross-validation" else "on"
    shown = "" if files and output.suppress else table
    return f"{start}\n\n=== Predictions {where} {test.protocol} ===\n\n{shown}", files
