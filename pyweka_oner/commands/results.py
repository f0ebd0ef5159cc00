"""What a classifier's command prints: Weka's report, the margins, or JSON."""

import argparse
import warnings
from collections.abc import Iterator

from pyweka_oner import progress
from pyweka_oner.commands.runs import Run
from pyweka_oner.errors import DataError, DataNotice
from pyweka_oner.evaluation.matrices import cost_matrix_text, margins_text
from pyweka_oner.evaluation.report import DEFAULT_METRICS, METRICS, ReportStyle, report_text
from pyweka_oner.evaluation.row_errors import cumulative_margins
from pyweka_oner.java.numbers import rounded
lazy from pyweka_oner.commands.summary import json_text
lazy from pyweka_oner.io.costs import read_costs


def results_text(
    options: argparse.Namespace,
    outcome: Run,
    style: ReportStyle,
    output: argparse.Namespace | None = None,
) -> str:
    """Return the results. ``output`` tells which predictions JSON is to hold."""
    progress.announce("Writing the results")
    explanation = outcome.model.explain(outcome.data) if options.explain else None
    if options.json:
        return json_text(outcome, style, output, explanation) + "\n"
    text = _margins(outcome) if options.margins else "".join(_report(options, outcome, style))
    if explanation:
        text += f"\n=== Each attribute's rule, the model's first ===\n\n{explanation}"
    return text + "\n"


def report_style(options: argparse.Namespace, outcome: Run) -> ReportStyle:
    """Return what the flags ask the report to show, or refuse those that need labels."""
    target = outcome.tests[-1].result.target if outcome.tests else outcome.model.target
    for flag in ("-m", "-r", "-threshold-file", "-threshold-label"):
        if flag in options.typed and not target.has_labels:
            raise DataError(f"{flag} needs a nominal class, and {target.name!r} is {target.kind}")
    costs = None
    if options.costs:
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
