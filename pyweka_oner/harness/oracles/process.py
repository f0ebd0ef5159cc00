"""Live Weka in a process of its own.

A process has room for one JVM, and dies with it. This way there can be two Wekas, or one beside
the caller's own Java, and a JVM that aborts is an error rather than the end of the program.
"""

import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from pyweka_oner.bridge.jvm import WekaUnavailableError, start_weka
from pyweka_oner.errors import DataError
from pyweka_oner.harness.answers import Answer, NoAnswerError, Versions
from pyweka_oner.harness.cases import Input, Run
from pyweka_oner.harness.oracles.live import LiveWeka
from pyweka_oner.io.files import FilePath
from pyweka_oner.schemes.oner.releases import find_release


class WekaProcess:
    """An oracle that passes each question to the process that `weka_process` started."""

    def __init__(self, process: subprocess.Popen[bytes], log: Path) -> None:
        self._process, self._log = process, log
        try:
            self.versions: Versions = self._exchange(None)
        except NoAnswerError as error:
            raise WekaUnavailableError(str(error)) from None

    @property
    def is_running(self) -> bool:
        """Whether it can still answer."""
        return self._process.poll() is None

    def ask(self, given: Input, run: Run | None) -> Answer:
        """Return Weka's answer for a run or, with None, its reading of the file."""
        return self._exchange((replace(given, path=given.path.absolute()), run))

    def _exchange(self, question: tuple[Input, Run | None] | None) -> Any:
        assert self._process.stdin
        assert self._process.stdout
        try:
            if question:
                pickle.dump(question, self._process.stdin)
                self._process.stdin.flush()
            reply = pickle.load(self._process.stdout)
        except OSError, EOFError, pickle.UnpicklingError:
            said = " ".join(self._log.read_text(errors="replace").split())[-300:]
            raise NoAnswerError(f"Weka's process ended: {said or 'it was killed'}") from None
        except BaseException:
            self._process.kill()  # Its late reply would be taken for that to the next question.
            self._process.wait()
            raise
        if isinstance(reply, Exception):
            raise reply
        return reply


@contextmanager
def weka_process(jar: FilePath | None = None) -> Iterator[WekaProcess]:
    """Start Weka, by default python-weka-wrapper3's. Afterwards, stop it and remove its files."""
    with tempfile.TemporaryDirectory(prefix="pyweka-oner-") as folder:
        environment = os.environ | {
            "PYTHONPATH": os.pathsep.join(sys.path),
            "TMPDIR": folder,
            # Each thread of the JVM or of OpenBLAS would reserve much address space.
            "MALLOC_ARENA_MAX": "2",
            "OPENBLAS_NUM_THREADS": "1",
        }
        command = [sys.executable, "-P", "-m", __name__, *([str(jar)] if jar else [])]
        log, pipe = Path(folder, "log"), subprocess.PIPE
        with log.open("wb") as errors:
            process = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=errors, env=environment
            )
        try:
            yield WekaProcess(process, log)
        finally:
            process.kill()
            with suppress(OSError), process:  # Closes the pipes, and waits.
                pass


def _serve(jar: str | None = None) -> None:
    """Answer the questions on standard input, until it closes."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # The JVM writes its last words to standard output.

    def send(reply: object) -> None:
        pickle.dump(reply, replies)
        replies.flush()

    try:
        oracle = LiveWeka(start_weka(jar))
        find_release(oracle.versions.weka)
    except DataError as error:
        return send(error)
    send(oracle.versions)
    while True:
        try:
            send(oracle.ask(*pickle.load(sys.stdin.buffer)))
        except (NoAnswerError, MemoryError) as error:
            send(error)
        except EOFError:
            return None


if __name__ == "__main__":
    _serve(*sys.argv[1:])
