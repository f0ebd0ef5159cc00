"""The ``pyweka-oner`` command: choose a subcommand, and turn failures into exit statuses."""

import atexit
import gc
import importlib
import io
import os
import sys
import warnings
from collections.abc import Sequence
lazy import textwrap

from pyweka_oner.cli import terminal
from pyweka_oner.cli.endings import BAD_INPUT, BROKEN_PIPE, as_process, explain, skip_teardown
from pyweka_oner.errors import DataError, DataNotice, MissingDependencyError
from pyweka_oner.io.files import all_or_none
from pyweka_oner.protocols.registry import all_schemes, find_scheme, matching_names, shortest_name
from pyweka_oner.version import __version__

_HELP = """\
Weka's OneR and ZeroR, with the same answers and no Java.

usage: pyweka-oner COMMAND [options]

commands:
  baseline     start here: what a real model must beat on a table, and the rule that does it
  OneR         learn and test a rule on one attribute; takes Weka's flags
  ZeroR        predict the commonest class, or the mean; takes Weka's flags
  predict      write a file's rows with a saved model's predictions
  experiment   compare learners over repeated runs, as Weka's Experimenter does
  holte        repeat Holte's 1993 study
  conform      check the answers against real Weka

Each of these classes of Weka's is a command too, and takes Weka's flags:
{schemes}

examples:
  pyweka-oner baseline credit-g -d model.json
  pyweka-oner predict model.json credit-g -o scored.csv
  pyweka-oner OneR -t weather.nominal --explain
  pyweka-oner Bagging --help

A bare name such as iris is a bundled data set. Full Java names work too.
Exit status: 0 success, 1 a difference from Weka, 2 bad input or usage.
"""

# The module of each command has main(arguments) -> exit status.
_COMMANDS = ("baseline", "predict", "experiment", "holte", "conform")
# For each role of a scheme: function(java_name, arguments) -> what Weka prints.
_SCHEME_COMMANDS = {
    "classifier": ("classify", "run_classifier"),
    "filter": ("filtering", "run_filter"),
    "evaluator": ("selecting", "run_evaluator"),
}


def run() -> None:
    """Run as a program."""
    # Nothing here multiplies matrices, and starting OpenBLAS's threads delays every command.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    statuses: list[int] = []
    if "conform" not in sys.argv[1:2]:  # Which may run anyone's code.
        atexit.register(skip_teardown, statuses)  # The first handler is the last to run.
        # Numba would load SciPy's BLAS, only to see whether it is there.
        sys.modules.setdefault("scipy.linalg.cython_blas", None)  # type: ignore[arg-type]
    # Imports make many objects and no garbage; searching them takes a fifth of a short run.
    gc.set_threshold(200_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    statuses.append(as_process(lambda: main(sys.argv[1:])))
    sys.exit(statuses[0])


def main(arguments: Sequence[str]) -> int:
    """Run a command and return its exit status."""
    try:
        with warnings.catch_warnings(action="default", category=DataNotice), terminal.progress():
            warnings.showwarning = lambda message, *_, **__: terminal.note(str(message))
            return _dispatch(*arguments) if arguments else _show(_help())
    except BrokenPipeError:
        return BROKEN_PIPE
    except (DataError, MissingDependencyError, MemoryError, OSError) as error:
        terminal.note(explain(error))
        return BAD_INPUT


def _dispatch(command: str, *arguments: str) -> int:
    if command in ("-h", "-help", "--help", "help"):
        return _show(_help())
    if command == "--version":
        return _show(f"pyweka-oner {__version__}\n")
    if (module := command.rpartition(".")[2].lower()) in _COMMANDS:
        return importlib.import_module(f"{__name__}.{module}").main(list(arguments))
    if not matching_names(command):
        if command.startswith("weka."):
            raise DataError(
                f"{command} is not built here; in Python, pyweka_oner.bridge runs any class "
                "of real Weka"
            )
        raise DataError(f"{command!r} is not a command; see 'pyweka-oner --help'")
    scheme = find_scheme(command)
    if scheme.role not in _SCHEME_COMMANDS:
        raise DataError(f"{command} is a {scheme.role}, which is an option of other commands")
    module, function = _SCHEME_COMMANDS[scheme.role]
    run_scheme = getattr(importlib.import_module(f"pyweka_oner.commands.{module}"), function)
    with all_or_none():  # What is printed is an output too.
        text = run_scheme(scheme.java_name, arguments)
        try:
            return _show(text)
        except BrokenPipeError:  # The reader has seen enough, and still wants the files.
            return BROKEN_PIPE


def _help() -> str:
    groups = {
        "classifiers": all_schemes("classifier"),
        "filters": all_schemes("filter"),
        "evaluators": all_schemes("evaluator"),
    }
    lines = []
    for title, classes in groups.items():
        names = ", ".join(sorted(shortest_name(cls.java_name) for cls in classes))
        lines += textwrap.wrap(
            names, 100, initial_indent=f"  {title:13}", subsequent_indent=" " * 15
        )
    return _HELP.format(schemes="\n".join(lines))


def _show(text: str) -> int:
    terminal.write(text)
    return 0
