"""Make a subject of whatever the user gives."""

import pkgutil
import sys
from pathlib import Path
from typing import Any

from pyweka_oner.errors import DataError
from pyweka_oner.harness.subjects.estimator import Estimator
from pyweka_oner.harness.subjects.ours import GivenScheme
from pyweka_oner.harness.subjects.subject import Subject
from pyweka_oner.protocols.filter import Filter
from pyweka_oner.protocols.learner import Learner


def import_object(name: str) -> Any:
    """Import ``module:Name``, looking in the working folder too, as ``python -m`` does."""
    if str(Path.cwd()) not in sys.path:
        sys.path.insert(0, str(Path.cwd()))
    try:
        return pkgutil.resolve_name(name)
    except Exception as error:  # Importing runs the user's code, which can raise anything.
        raise DataError(f"cannot import {name}, which should be module:Name: {error}") from error


def instance(given: Any) -> Any:
    """Call a class or a function without arguments; return any other object as it is."""
    if not isinstance(given, type) and (hasattr(given, "fit") or not callable(given)):
        return given
    try:
        return given()
    except Exception as error:
        raise DataError(f"cannot call {given!r} without arguments: {error}") from error


def as_subject(given: Any) -> Subject:
    """Wrap one of our learners or filters, or anything with ``fit`` and ``predict``."""
    if isinstance(given, Learner | Filter):
        return GivenScheme(given)
    if hasattr(given, "fit") and hasattr(given, "predict"):
        return Estimator(given)
    raise DataError(
        f"the subject must be a learner such as OneR(), or have fit(X, y) and predict(X): {given!r}"
    )
