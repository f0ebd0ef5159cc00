"""A recording as JSON. Whatever is read is checked, as the file may be damaged or hostile."""

import hashlib
import json
import re
from dataclasses import asdict, replace
from typing import Any, NamedTuple

import numpy as np

from pyweka_oner.errors import DataError
from pyweka_oner.harness.answers import CHECKS, Answer, Versions
from pyweka_oner.harness.cases import Plan
from pyweka_oner.harness.known import Known
from pyweka_oner.io.files import FilePath, read_bytes, write_text
from pyweka_oner.schemes.oner.releases import find_release

FORMAT, _FIRST_FORMAT = "pyweka-oner recording 2", "pyweka-oner recording 1"
#: The limit on a recording's text, and on each of its tables once written out.
MAX_BYTES = 256 << 20

# A shape is a type, a union of types, [shape] for a list, or {key: shape} for an object.
_COLUMN = str | int
_READING = {
    **dict.fromkeys(["encoding", "separator", "decimal", "date_format", "sheet"], str),
    **{name: [_COLUMN] for name in ("ignore", "nominal", "numeric", "dates", "missing")},
    "target": _COLUMN,
    "header": bool,
}
_PLAN = {
    **{name: [str] for name in ("learners", "filters")},
    **{name: [int] for name in ("bucket_sizes", "seeds", "folds")},
    "percentage": int | float,
    "reading": _READING,
    "classes": dict,
}
_FILE = {"name": str, "folder": str | None, "sha256": str, "answers": dict}
_RECORDING = {
    **dict.fromkeys(["format", "weka", "java", "checksum"], str),
    "time_zone": [str],
    "plan": _PLAN,
    "files": [_FILE],
}
_ANSWER = {
    "facts": dict.fromkeys(CHECKS, dict),
    "refusal": str | None,
    "known": [str],
    "spoilt_columns": [str],
}


class RecordedFile(NamedTuple):
    """A file, in a folder relative to the recording or else bundled, and Weka's answers on it."""

    name: str
    folder: str | None
    sha256: str
    answers: dict[str, Answer]


class Contents(NamedTuple):
    """All that a recording holds. Tables in its answers stay packed until they are `unpacked`."""

    versions: Versions
    time_zone: tuple[str, ...]
    plan: Plan
    files: list[RecordedFile]


def write_recording(path: FilePath, contents: Contents) -> None:
    """Write a recording, gzipped if the name ends in ``.gz``."""
    document = {
        "format": FORMAT,
        **contents.versions._asdict(),
        "time_zone": contents.time_zone,
        "plan": asdict(contents.plan),
        "files": [file._asdict() for file in contents.files],
    }
    body = json.dumps(document, separators=(",", ":"), default=_packed).removesuffix("}")
    text = body + _seal(body.encode()) + "\n"
    if len(text) > MAX_BYTES:
        raise DataError(
            f"cannot write {path}: a recording holds at most {MAX_BYTES >> 20} MiB; "
            "record fewer files or runs"
        )
    write_text(path, text)


def read_recording(path: FilePath) -> Contents:
    """Read a recording of any version."""
    text = read_bytes(path, limit=MAX_BYTES)
    try:
        return _contents(json.loads(text), text)
    except DataError as error:
        problem = str(error)
    except KeyError as error:
        problem = f"it lacks {error}"
    except ValueError, TypeError, OverflowError, RecursionError:
        problem = "it is damaged, or of another kind"
    raise DataError(f"{path} is not a recording made by 'conform --record': {problem}")


def unpacked(answer: Answer) -> Answer:
    """Write out the tables of a recorded answer."""
    whole = replace(answer, facts={})
    for check, places in answer.facts.items():
        for place, value in places.items():
            is_packed = isinstance(value, dict)
            whole.add(check, place, value["distinct rows"][value["picks"]] if is_packed else value)
    return whole


def _packed(value: Any) -> object:
    """Write each distinct row of a table once: most distributions are alike."""
    if isinstance(value, Answer):
        return vars(unpacked(value))
    if value.ndim != 2 or not value.size:
        return value.tolist()
    distinct, picks = np.unique(value.view(np.int64), axis=0, return_inverse=True)
    return {"distinct rows": distinct.view(value.dtype).tolist(), "picks": picks.ravel().tolist()}


def _seal(body: bytes) -> str:
    """Return the last field, without which a damaged number would pass for a difference."""
    return f',"checksum":"{hashlib.sha256(body).hexdigest()}"}}'


def _contents(document: Any, text: bytes) -> Contents:
    _require(isinstance(document, dict), "it is of another kind")
    _require(document["format"] in (FORMAT, _FIRST_FORMAT), "its format is unknown to this release")
    if document["format"] == FORMAT:
        body = text.rpartition(b',"checksum":')[0]
        _require(text.rstrip().endswith(_seal(body).encode()), "it has been edited or damaged")
    _check_shape(document, _RECORDING, "the recording")
    find_release(document["weka"])
    plan = Plan(**document["plan"])
    _check_shape(list(plan.classes.values()), [_COLUMN], "classes")
    _require(all(plan.classes) and len(document["time_zone"]) == 2, "its settings are damaged")
    files = [RecordedFile(**file) for file in document["files"]]
    for file in files:
        _require("\0" not in f"{file.folder}{file.name}", "a file's name is damaged")
        for question, fields in file.answers.items():
            file.answers[question] = _answer(question, fields)
    if document["format"] == _FIRST_FORMAT:
        files = [file._replace(answers=_upgraded(file.answers)) for file in files]
    versions = Versions(document["weka"], document["java"])
    return Contents(versions, tuple(document["time_zone"]), plan, files)


def _answer(question: str, fields: Any) -> Answer:
    _check_shape(fields, _ANSWER, question)
    answer = Answer(**fields)
    _require(set(answer.known) <= set(Known), f"{question} names an unknown difference")
    if answer.refusal is None and question.split()[:1] == ["read"]:
        data = answer.facts["data"]
        _check_shape([data["attributes"], data["relation"]], [str], question)
    # Anything would match an empty answer.
    says = any(answer.facts.values()) or answer.refusal is not None or answer.spoilt_columns
    _require(bool(says), f"{question} has no answer")
    for places in answer.facts.values():
        places.update({place: _fact(value) for place, value in places.items()})
    return answer


def _fact(value: Any) -> Any:
    if isinstance(value, str):
        return value
    if not isinstance(value, dict):
        return _numbers(value)
    rows, picks = _numbers(value["distinct rows"]), _numbers(value["picks"], int)
    if not picks.size:
        return np.empty(0)
    in_range = picks.ndim == 1 and rows.ndim == 2 and 0 <= picks.min() <= picks.max() < len(rows)
    _require(bool(in_range), "a table is damaged")
    _require(rows[0].nbytes * len(picks) <= MAX_BYTES, f"a table exceeds {MAX_BYTES >> 20} MiB")
    return {"distinct rows": rows, "picks": picks}


def _numbers(value: Any, kind: type = float) -> Any:
    # As objects first, since NumPy would pad every number to the width of any text among them.
    cells = np.array(value, object)
    _require(cells.ndim <= 2 and set(map(type, cells.flat)) <= {int, kind}, "a number is damaged")
    return cells.astype(kind)


def _upgraded(answers: dict[str, Answer]) -> dict[str, Answer]:
    """Restate the answers of version 1 as those of version 2."""
    upgraded = {}
    spoilt = [*answer.spoilt_columns for answer in answers.values()]
    for question, answer in answers.items():
        question = question.replace("our_reading=True", "clean_copy=True")
        known = [Known.CSV_BUFFER if name == Known.BAD_ROW else name for name in answer.known]
        upgraded[question] = replace(answer, known=known, spoilt_columns=[])
        # OneR was not steered round such columns, but asked without them.
        whole = re.sub(r" spoilt=\(.*\)", "", question)
        if whole != question:
            upgraded[whole] = Answer(spoilt_columns=list(dict.fromkeys(spoilt)))
    return upgraded


def _check_shape(value: Any, shape: Any, name: str) -> None:
    kind = type(shape) if isinstance(shape, list | dict) else shape
    is_stray_boolean = isinstance(value, bool) and kind is not bool
    _require(isinstance(value, kind) and not is_stray_boolean, f"{name} is of the wrong type")
    if isinstance(shape, list):
        for item in value:
            _check_shape(item, shape[0], f"an item of {name}")
    elif isinstance(shape, dict):
        for key, item in value.items():
            _require(key in shape, f"{name} has the unknown field {key!r}")
            _check_shape(item, shape[key], repr(key))


def _require(condition: bool, problem: str) -> None:
    if not condition:
        raise DataError(problem)
