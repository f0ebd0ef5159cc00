"""Keep Weka's answers in a JSON file, and give them again without Java."""

import hashlib
import json
import os
import time
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.core.data import Dataset
from pyweka_oner.errors import DataError
from pyweka_oner.harness.answers import Answer, Oracle, Versions
from pyweka_oner.harness.cases import Input, Plan, Run, find_files
from pyweka_oner.io.bundled import dataset_path
from pyweka_oner.io.files import FilePath, read_bytes, write_text

FORMAT = "pyweka-oner recording 1"


class Recorder:
    """An oracle that remembers what another one says."""

    def __init__(self, oracle: Oracle) -> None:
        self._oracle = oracle
        self._files: dict[Path, dict[str, Any]] = {}
        self.versions = oracle.versions

    def ask(self, given: Input, run: Run | None, ours: Dataset | None) -> Answer:
        """Pass the question on."""
        if given.path not in self._files:
            self._files[given.path] = {"sha256": _digest(given.path), "answers": {}}
        answer = self._oracle.ask(given, run, ours)
        self._files[given.path]["answers"][_question(given, run)] = vars(answer)
        return answer

    def save(self, path: FilePath, plan: Plan) -> None:
        """Write the recording, gzipped if the name ends in ``.gz``."""
        folder, bundled = Path(path).resolve().parent, {file.resolve() for file in find_files([])}
        files = [
            {
                "name": file.name,
                "folder": None if file.resolve() in bundled else _relative(file.parent, folder),
                **entry,
            }
            for file, entry in self._files.items()
        ]
        header = {"format": FORMAT, **self.versions._asdict(), "time_zone": time.tzname}
        content = {**header, "plan": asdict(plan), "files": files}
        text = json.dumps(content, separators=(",", ":"), default=_packed)
        write_text(path, text + "\n")


class Recording:
    """An oracle that reads a recording. It knows a file by its name and its contents.

    Attributes
    ----------
    plan, paths
        What was recorded. Paths are relative to the recording, so the two can move together.
    """

    def __init__(self, path: FilePath) -> None:
        text = read_bytes(path)
        try:
            content = json.loads(text, object_hook=_unpacked)
            if content["format"] != FORMAT:
                raise ValueError
            self.versions = Versions(content["weka"], content["java"])
            self.time_zone = tuple(content["time_zone"])
            self.plan = Plan(**content["plan"])
            self.paths = [_recorded_path(file, Path(path).parent) for file in content["files"]]
            self._answers = {
                (file["name"], file["sha256"]): dict(_parsed(file["answers"].items()))
                for file in content["files"]
            }
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise DataError(f"{path} is not a recording made by 'conform --record'") from None
        self._current: dict[str, Answer] = {}

    def ask(self, given: Input, run: Run | None, ours: Dataset | None) -> Answer:
        """Look the answer up."""
        if run is None:  # The runs on a file follow its reading.
            self._current = self._answers_for(given.path)
        question = _question(given, run)
        if question not in self._current:
            raise DataError(f"the recording has no answer for '{question}'; record it again")
        return self._current[question]

    def _answers_for(self, path: Path) -> dict[str, Answer]:
        if answers := self._answers.get((path.name, _digest(path))):
            return answers
        if any(name == path.name for name, _ in self._answers):
            raise DataError("the file has changed since it was recorded; record it again")
        raise DataError("the file is not in the recording; record it again")


def _question(given: Input, run: Run | None) -> str:
    return f"{run or 'read'} {given.adaptations}".rstrip()


def _digest(path: Path) -> str:
    return hashlib.sha256(read_bytes(path)).hexdigest()


def _packed(array: NDArray[Any]) -> object:
    """Write each distinct row of a table once: most distributions are alike."""
    if array.ndim != 2:
        return array.tolist()
    distinct, picks = np.unique(array.view(np.int64), axis=0, return_inverse=True)
    return {"distinct rows": distinct.view(array.dtype).tolist(), "picks": picks.ravel().tolist()}


def _unpacked(entry: dict[str, Any]) -> object:
    if "distinct rows" not in entry:
        return entry
    return np.array(entry["distinct rows"], np.float64)[entry["picks"]]


def _relative(folder: Path, start: Path) -> str:
    try:
        return Path(os.path.relpath(folder.resolve(), start)).as_posix()
    except ValueError:  # On another Windows drive.
        return folder.resolve().as_posix()


def _recorded_path(file: dict[str, Any], start: Path) -> Path:
    if file["folder"] is None:
        return dataset_path(Path(file["name"]).stem)
    return Path(os.path.relpath(start.resolve() / file["folder"] / file["name"]))


def _parsed(answers: Iterable[tuple[str, dict[str, Any]]]) -> Iterable[tuple[str, Answer]]:
    for question, fields in answers:
        answer = Answer(**fields)
        if answer.refusal is None and not any(answer.facts.values()):
            raise ValueError  # Anything would match it.
        yield question, answer
