"""Run a classifier's command that saves a file or lists predictions."""

import argparse
import warnings

from pyweka_oner.arrays import Floats
from pyweka_oner.commands import outputs
from pyweka_oner.commands.destinations import (
    Output,
    files_among,
    model_output,
    starts_like,
    writing,
)
from pyweka_oner.commands.results import report_style, results_text
from pyweka_oner.commands.runs import Run, Test, prints_predictions, run
from pyweka_oner.core.data import listed
from pyweka_oner.errors import DataError, DataNotice
from pyweka_oner.evaluation.matrices import cost_matrix_text
from pyweka_oner.io.files import write_text
lazy from pyweka_oner.modelfiles import save_model


def run_and_save(java_name: str, options: argparse.Namespace) -> str:
    """Return what is to be printed. No file is written unless all the work succeeds."""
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
        outcome = run(java_name, options)
        style, files = report_style(options, outcome), _threshold_file(options, outcome)
        if output:
            costs = None if options.margins else style.costs
            text, files = _predictions(output, outcome.tests[-1], costs)
        if options.json or not output:
            text = results_text(options, outcome, style, output)
        if options.save:
            save_model(outcome.model, options.save)
        for path, contents in files.items():
            write_text(path, contents)
    return text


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


def _predictions(
    output: argparse.Namespace, test: Test, costs: Floats | None
) -> tuple[str, dict[str, str]]:
    """Return the text to print, and the contents of any file to write."""
    table = outputs.output_text(output, test.result.predictions, test.data)
    files = {output.file: table + "\n"} if output.file else {}
    start = "" if costs is None else f"\n{cost_matrix_text(costs)}"
    where = "under" if test.protocol == "cross-validation" else "on"
    shown = "" if files and output.suppress else table
    return f"{start}\n\n=== Predictions {where} {test.protocol} ===\n\n{shown}\n", files
