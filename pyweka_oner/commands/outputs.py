"""What ``-p``, ``-classifications`` and ``-threshold-file`` ask for."""

import argparse
from pathlib import Path

from pyweka_oner.commands.arguments import Parser, add_flag, split_words
from pyweka_oner.core.data import Dataset
from pyweka_oner.errors import DataError
from pyweka_oner.evaluation.curves import threshold_curves
from pyweka_oner.evaluation.listing import PredictionStyle, number_text, predictions_text
from pyweka_oner.evaluation.predictions import Predictions
from pyweka_oner.io.files import extension
from pyweka_oner.java.numbers import MOST_PLACES
from pyweka_oner.java.quoting import quote
from pyweka_oner.protocols.ranges import RANGE, selection

#: How a threshold file begins, in either format.
THRESHOLD_START = rb"@relation ThresholdCurve|'True Positives'"


def parse_output(options: argparse.Namespace) -> argparse.Namespace:
    """Return the settings of ``-classifications``, or those that ``-p`` stands for."""
    if options.output:
        java_name, *words = split_words(options.output) or [""]
    else:
        java_name, words = "PlainText", [] if options.echo == "0" else ["-p", options.echo]
        words += ["-distribution"] if options.distribution else []
    kind = java_name.rpartition(".")[2]
    if kind not in ("PlainText", "CSV", "Null"):
        raise DataError(
            f"-classifications {java_name} is not supported; use PlainText, CSV, Null or --json"
        )
    parser = Parser(f"OneR -classifications {kind}", "How predictions are printed.")
    add_flag(parser, "-p", "echo", "attributes to print beside each prediction", "RANGE")
    add_flag(parser, "-distribution", "distribution", "print the probability of every class")
    add_flag(parser, "-decimals", "decimals", "decimal places (default: 3)", "N", int, 3)
    add_flag(parser, "-file", "file", "also write the predictions to this file", "FILE")
    add_flag(parser, "-suppress", "suppress", "with -file: do not print them")
    if kind == "CSV":
        add_flag(parser, "-use-tab", "use_tab", "separate with tabs")
    output = parser.parse_args(words, argparse.Namespace(kind=kind))
    if not 0 <= output.decimals <= MOST_PLACES:
        raise DataError(f"-decimals must be from 0 to {MOST_PLACES}, not {output.decimals}")
    if output.file and Path(output.file).is_dir():  # Weka takes a folder to mean no file.
        output.file = None
    return output


def output_text(output: argparse.Namespace, rows: Predictions, data: Dataset) -> str:
    """Return the predictions as the settings ask. ``data`` is what was tested."""
    if output.kind == "Null":
        return ""
    echo = echoed_columns(output, data, rows.target.name) if output.echo else None
    separator = None if output.kind == "PlainText" else "\t" if output.use_tab else ","
    style = PredictionStyle(separator, echo, output.distribution, output.decimals)
    return predictions_text(rows, data, style)


def echoed_columns(output: argparse.Namespace, data: Dataset, target: str) -> list[int]:
    """Return the positions that ``-p`` asks for, without the class."""
    try:
        text = RANGE.parse(output.echo or "")
    except ValueError:
        raise DataError(f"-p needs {RANGE.noun}, not {output.echo!r}") from None
    chosen = sorted(set(selection(text, len(data.attributes))))
    return [index for index in chosen if data.attributes[index].name != target]


def threshold_text(rows: Predictions, label: int, path: str) -> str:
    """Return one class's threshold file, in the format that its name asks for."""
    if not len(rows):
        raise DataError("-threshold-file needs at least one labelled test row")
    table = next(threshold_curves(rows, [label])).table()
    names = [quote(name) for name in table]
    lines = [",".join(map(number_text, point)) for point in zip(*table.values(), strict=True)]
    match extension(path):
        case ".arff":
            declarations = [f"@attribute {name} numeric" for name in names]
            return "\n".join(
                ["@relation ThresholdCurve", "", *declarations, "", "@data", *lines, ""]
            )
        case ".csv":
            return "\n".join([",".join(names), *lines, ""])
    raise DataError(f"the name of the threshold file must end in .arff or .csv, unlike {path}")
