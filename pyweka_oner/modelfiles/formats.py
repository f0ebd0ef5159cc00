"""Choose a model file's format: by content when loading, by name when saving."""

import codecs
from pathlib import Path
from typing import Any

from pyweka_oner.errors import DataError
from pyweka_oner.io.files import FilePath, extension, replacing
from pyweka_oner.modelfiles import checks
from pyweka_oner.modelfiles.java_writing import STREAM_START
from pyweka_oner.protocols.filter import FittedFilter
from pyweka_oner.protocols.model import Model
lazy from pyweka_oner.modelfiles.json_format import from_json, to_json
lazy from pyweka_oner.modelfiles.weka_reading import from_weka
lazy from pyweka_oner.modelfiles.weka_writing import to_weka

_NO_RULE_IN_XML = "Weka's XML files hold a learner's options but no model; use .model or .json"


def load_model(path: FilePath) -> Any:
    """Read a model saved by Weka or by ``save_model``, gzipped or not. No code in it is run.

    Parameters
    ----------
    path
        A Weka ``.model`` file or a JSON one; its content decides.

    Returns
    -------
    Model or FittedFilter
        Whichever subclass the file holds, such as `OneRModel`. A model in Weka's format has no
        ``priors``, and no ``header`` unless one was saved with it.

    Raises
    ------
    DataError
        If the file is damaged, or holds anything else.

    Examples
    --------
    >>> import tempfile, pyweka_oner as pw
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     pw.save_model(pw.OneR().fit(pw.load_dataset("iris")), f"{folder}/iris.model")
    ...     pw.load_model(f"{folder}/iris.model")
    <OneRModel: petalwidth -> class, 3 branches, 144/150 correct>
    """
    try:
        with Path(path).open("rb") as stream:
            content = stream.read(checks.MAX_BYTES + 1)
        checks.check_size(len(content))
        return _decode(checks.unpacked(content))
    except OSError as error:
        raise DataError(f"cannot read {path}: {error.strerror or error}") from error
    except DataError as error:
        raise DataError(f"cannot load {path}: {error}") from error.__cause__


def save_model(model: Model | FittedFilter, path: FilePath) -> None:
    """Write a model as JSON if the name ends in ``.json``, or else in Weka's format.

    Parameters
    ----------
    model
        A model or a fitted filter. Weka's format takes only OneR and ZeroR.
    path
        A further ``.gz`` compresses the file. Only JSON keeps the priors, the attributes'
        scores and labels that are numbers or booleans.

    Examples
    --------
    >>> import tempfile, pyweka_oner as pw
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     pw.save_model(pw.OneR().fit(pw.load_dataset("iris")), f"{folder}/iris.json")
    ...     pw.load_model(f"{folder}/iris.json").scores["petalwidth"]
    144
    """
    if not isinstance(model, Model | FittedFilter):
        raise DataError(f"save_model needs the model that fit() returns, not {model!r}")
    try:
        content = _encode(model, extension(path))
        checks.check_size(len(content))
    except DataError as error:
        raise DataError(f"cannot save {path}: {error}") from None
    with replacing(path) as stream:
        stream.write(content)


def _decode(content: bytes) -> Model | FittedFilter:
    if content.startswith(STREAM_START):
        return from_weka(content)
    start = content.removeprefix(codecs.BOM_UTF8).lstrip()
    if start.startswith(b"{"):
        return from_json(content)
    if start.startswith(b"<?xml"):
        raise DataError(_NO_RULE_IN_XML)
    raise DataError("it is neither a Weka model nor a JSON one" if content else "it is empty")


def _encode(model: Model | FittedFilter, suffix: str) -> bytes:
    if suffix == ".xml":
        raise DataError(_NO_RULE_IN_XML)
    if suffix == ".json":
        return to_json(model)
    if isinstance(model, FittedFilter):
        raise DataError("a filter cannot be stored in Weka's format; use .json")
    return to_weka(model)
