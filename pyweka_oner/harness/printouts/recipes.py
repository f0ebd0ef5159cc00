"""The commands, and the Python, that lead from raw files through filters to a result."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from pyweka_oner.harness.cases import reading_flags
from pyweka_oner.harness.printouts.preparing import Step
from pyweka_oner.harness.printouts.reruns import Rerun
from pyweka_oner.io.arff.weka_text import PLACES
from pyweka_oner.java.numbers import MOST_PLACES
from pyweka_oner.schemes.oner.releases import CURRENT_VERSION


def recipe_text(
    rerun: Rerun, version: str, paths: Sequence[Path], reading: Mapping[str, Any]
) -> str:
    """Return both, each under a title."""
    reading = {name: value for name, value in reading.items() if name != "target"}
    files = list(map(str, paths))
    commands = list(map(shlex.join, _commands(rerun, version, files, reading)))
    if rerun.pooled_priors:
        commands[-1] += "  # but for the relative errors"
    parts = ["commands:", *commands], ["Python:", *_python(rerun, version, files, reading)]
    return "\n".join("\n  ".join(lines) for lines in parts)


def _commands(
    rerun: Rerun, version: str, files: list[str], reading: Mapping[str, Any]
) -> Iterator[list[str]]:
    options = list(reading_flags(reading))
    for number, step in enumerate(rerun.prepared.steps, 1):
        outputs = _step_files(number, len(files))
        words = ["-i", files[0], "-o", outputs[0], *options]
        words += ["-b", "-r", files[1], "-s", outputs[1]] if files[1:] else []
        words += ["-c", str(step.target_index + 1)] if step.target else []
        words += ["-decimal", str(MOST_PLACES)] if step.loses_digits and not step.is_saved else []
        yield ["pyweka-oner", step.filter.java_name, *step.filter.options(), *words]
        files, options = outputs, []
    words = ["-t", files[0], "-c", str(rerun.data.target_index + 1), *rerun.flags]
    words += ["-T", files[1]] if rerun.test == "test set" else []
    words += ["--weka-version", version] if version != CURRENT_VERSION else []
    yield ["pyweka-oner", rerun.learner.java_name, *words, *rerun.learner.options()]


def _step_files(number: int, count: int) -> list[str]:
    return [f"filtered-{number}.arff", f"filtered-{number}-test.arff"][:count]


def _python(
    rerun: Rerun, version: str, files: list[str], reading: Mapping[str, Any]
) -> Iterator[str]:
    options = "".join(f", {name}={value!r}" for name, value in reading.items())
    yield "import pyweka_oner as pw"
    yield f"data = pw.read({files[0]!r}{options})"
    if files[1:]:
        yield f"test = pw.read({files[1]!r}, like=data{options})"
    for number, step in enumerate(rerun.prepared.steps, 1):
        yield from _python_step(step, _step_files(number, len(files)))
    yield f"data = data.with_target({rerun.data.target.name!r})"
    release = f".for_release({version!r})" if version != CURRENT_VERSION else ""
    yield f"learner = pw.from_weka({rerun.learner.to_weka()!r}){release}"
    yield "print(model := learner.fit(data))"
    tested = "test" if rerun.test == "test set" else "data"
    if rerun.test == "folds":
        call = f"cross_validate(learner, data, {rerun.size}, seed={rerun.seed}"
    elif rerun.test == "split":
        order = "preserve_order=True" if rerun.in_order else f"seed={rerun.seed}"
        call = f"percentage_split(learner, data, {rerun.size:.15g}, {order}"
    else:
        call = f"evaluate(model, {tested}"
    priors = f", priors={tested}" if rerun.pooled_priors else ""
    yield f"print(pw.{call}{priors}))"


def _python_step(step: Step, files: list[str]) -> Iterator[str]:
    settings = f"pw.from_weka({step.filter.to_weka()!r})"
    if step.target and not files[1:]:
        yield f"data = {settings}.apply(data, {step.target!r})"
    else:
        given = f"data.with_target({step.target!r})" if step.target else "data, has_class=False"
        yield f"data, fitted = {settings}.first_batch({given})"
    if files[1:]:
        yield "test = fitted.apply(test)"
    if step.is_saved and step.loses_digits:
        for name, file in zip(("data", "test"), files, strict=False):
            yield f"pw.write_arff({name}, {file!r}, decimals={PLACES})"
            yield f"{name} = pw.read({file!r})"
