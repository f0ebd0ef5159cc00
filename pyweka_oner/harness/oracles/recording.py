"""Keep Weka's answers in a file, and give them again without Java."""

import hashlib
import os
import time
from pathlib import Path

from pyweka_oner.errors import DataError
from pyweka_oner.harness.answers import Answer, NoAnswerError, Oracle
from pyweka_oner.harness.cases import Input, Plan, Run, find_files
from pyweka_oner.harness.oracles.recording_format import (
    Contents,
    RecordedFile,
    read_recording,
    unpacked,
    write_recording,
)
from pyweka_oner.io.bundled import dataset_path
from pyweka_oner.io.files import FilePath, read_bytes


class Recorder:
    """An oracle that remembers what another one says."""

    def __init__(self, oracle: Oracle) -> None:
        self._oracle = oracle
        self._answers: dict[Path, dict[str, Answer]] = {}
        self._digests: dict[Path, str] = {}
        self.versions = oracle.versions

    def ask(self, given: Input, run: Run | None) -> Answer:
        """Pass the question on."""
        if given.path not in self._digests:
            self._digests[given.path] = _digest(given.path)
        answer = self._oracle.ask(given, run)
        self._answers.setdefault(given.path, {})[_question(given, run)] = answer
        return answer

    def save(self, path: FilePath, plan: Plan, *, add: bool = False) -> None:
        """Write the recording, gzipped if the name ends in ``.gz``.

        With ``add``, keep the other answers of the same Weka that the file already holds.
        """
        files: dict[tuple[str, str], RecordedFile] = {}
        if add and Path(path).exists() and (old := read_recording(path)).versions == self.versions:
            files = {(file.name, file.sha256): file for file in old.files}
        copies = []
        for file, answers in self._answers.items():
            new = RecordedFile(file.name, _folder(file, Path(path)), self._digests[file], answers)
            if earlier := files.pop((new.name, new.sha256), None):
                new = new._replace(answers=earlier.answers | answers)
            copies.append(new)
        contents = Contents(self.versions, time.tzname, plan, [*files.values(), *copies])
        write_recording(path, contents)


class Recording:
    """An oracle that reads a recording. It knows a file by its name and its contents.

    Attributes
    ----------
    plan, paths
        What was recorded. Paths are relative to the recording, so the two can move together.
    """

    def __init__(self, path: FilePath) -> None:
        self.versions, self.time_zone, self.plan, files = read_recording(path)
        self.paths = [_recorded_path(file, Path(path).parent) for file in files]
        self._answers: dict[tuple[str, str], dict[str, Answer]] = {}
        for file in files:
            self._answers.setdefault((file.name, file.sha256), {}).update(file.answers)
        self._current: dict[str, Answer] = {}

    def ask(self, given: Input, run: Run | None) -> Answer:
        """Look the answer up."""
        if run is None:  # The runs on a file follow its reading.
            self._current = self._answers_for(given.path)
        question = _question(given, run)
        if question not in self._current:
            raise NoAnswerError(f"the recording has no answer for '{question}'; record it again")
        return unpacked(self._current[question])

    def _answers_for(self, path: Path) -> dict[str, Answer]:
        if answers := self._answers.get((path.name, _digest(path))):
            return answers
        if any(name == path.name for name, _ in self._answers):
            raise NoAnswerError("the data has changed since it was recorded; record it again")
        raise NoAnswerError("the data is not in the recording; record it again")


def _question(given: Input, run: Run | None) -> str:
    return f"{run or 'read'} {given.adaptations}".rstrip()


def _digest(path: Path) -> str:
    """Hash a file, or the files of a Parquet folder."""
    digest = hashlib.sha256()
    try:
        for file in sorted(filter(Path.is_file, path.rglob("*"))) if path.is_dir() else [path]:
            digest.update(b"" if file == path else file.relative_to(path).as_posix().encode())
            digest.update(read_bytes(file))
    except DataError as error:
        raise NoAnswerError(error) from None
    return digest.hexdigest()


def _folder(file: Path, recording: Path) -> str | None:
    if file.resolve() in {bundled.resolve() for bundled in find_files([])}:
        return None
    if not file.exists():  # The copy of a frame, which only its own test can make again.
        return "."
    try:
        return Path(os.path.relpath(file.parent.resolve(), recording.resolve().parent)).as_posix()
    except ValueError:  # On another Windows drive.
        return file.parent.resolve().as_posix()


def _recorded_path(file: RecordedFile, start: Path) -> Path:
    if file.folder is None:
        return dataset_path(Path(file.name).stem)
    return Path(os.path.relpath(start.resolve() / file.folder / file.name))
