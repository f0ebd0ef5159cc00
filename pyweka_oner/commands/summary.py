"""The results of a command as JSON, for scripts."""

import argparse
import json
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.commands.outputs import echoed_columns
from pyweka_oner.commands.runs import Run
from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.data import Dataset
from pyweka_oner.evaluation.predictions import Predictions
from pyweka_oner.evaluation.report import ReportStyle
from pyweka_oner.evaluation.result import Evaluation
from pyweka_oner.java.numbers import java_double

_COUNTS = ("total", "unlabelled")
_NOMINAL = ("correct", "incorrect", "accuracy", "percent_correct", "kappa")
_ERRORS = (
    "mean_absolute_error",
    "root_mean_squared_error",
    "relative_absolute_error",
    "root_relative_squared_error",
)


def json_text(
    outcome: Run, style: ReportStyle, output: argparse.Namespace | None, explanation: Any
) -> str:
    """Return the model and every test. NaN becomes null, and an infinity a string."""
    summary = {"model": outcome.model.describe()}
    if explanation:
        summary["explanation"] = explanation.describe()
    for test in outcome.tests:
        section = _figures(test.result, style)
        if test.models:
            section["models"] = [model.describe() for model in test.models]
        if output:
            section["predictions"] = _predictions(test.result.predictions, test.data, output)
        summary[test.protocol.replace(" ", "_").replace("-", "_")] = section
    return _indented(summary, "\n")


def _indented(value: Any, newline: str) -> str:
    """Lay JSON out with a line for each key, but keep each array of values on one line."""
    inner = f"{newline}  "
    if isinstance(value, dict) and value:
        items = [f"{json.dumps(key)}: {_indented(item, inner)}" for key, item in value.items()]
        return "{" + inner + f",{inner}".join(items) + newline + "}"
    if (
        isinstance(value, list | np.ndarray)
        and len(value)
        and isinstance(value[0], dict | np.ndarray)
    ):
        return (
            "[" + inner + f",{inner}".join(_indented(item, inner) for item in value) + newline + "]"
        )
    return json.dumps(_finite(value), allow_nan=False)


def _figures(result: Evaluation, style: ReportStyle) -> dict[str, Any]:
    nominal = result.target.has_labels
    names = (*_COUNTS, *(_NOMINAL if nominal else ["correlation_coefficient"]), *_ERRORS)
    figures = {name: getattr(result, name) for name in names}
    if nominal:
        figures["labels"] = result.target.labels
        figures["confusion_matrix"] = result.confusion_matrix
        figures["per_class"] = {label: row._asdict() for label, row in result.per_class.items()}
        figures["weighted_average"] = result.weighted_average._asdict()
        if style.information:
            figures["information"] = result.information._asdict()
        if style.costs is not None:
            figures["total_cost"] = result.total_cost(style.costs)
    return figures


def _predictions(rows: Predictions, data: Dataset, output: argparse.Namespace) -> dict[str, Any]:
    columns: dict[str, Any] = {
        "row": rows.rows + 1,
        "fold": rows.folds + 1,
        "actual": _decoded(rows.target, rows.actual),
        "predicted": _decoded(rows.target, rows.predicted),
    }
    if output.distribution and rows.target.has_labels:
        columns["probabilities"] = dict(zip(rows.target.labels, rows.probabilities.T, strict=True))
    if echo := echoed_columns(output, data, rows.target.name):
        columns["attributes"] = {
            data.attributes[at].name: _decoded(data.attributes[at], data.values(at)[rows.rows])
            for at in echo
        }
    return columns


def _decoded(attribute: Attribute, values: NDArray[Any]) -> NDArray[Any]:
    if not attribute.has_labels:
        return values
    return np.array([*attribute.labels, None], dtype=object)[values.astype(np.intp)]


def _finite(value: Any) -> Any:
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else java_double(value)
    if not isinstance(value, np.ndarray):
        return value
    if value.dtype.kind != "f" or np.isfinite(value).all():
        return value.tolist()
    return list(map(_finite, value.tolist()))
