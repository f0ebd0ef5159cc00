"""The project's recording of Weka; docs/conformance.md has the command that makes it."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from pyweka_oner.harness.check import check_file
from pyweka_oner.harness.oracles.recording import Recording
from pyweka_oner.harness.subjects.ours import THIS_PACKAGE

ROOT = Path(__file__).parents[2]
RECORDING = ROOT / "conformance" / "recordings" / "weka-3.9.7.json.gz"
FOLDERS = [ROOT / "datasets", ROOT / "tests" / "edge", ROOT / "conformance" / "cases"]


@cache
def recording():
    return Recording(RECORDING)


def data_file(name):
    return next(folder / name for folder in FOLDERS if (folder / name).exists())


def replay(name, oracle=None, subject=THIS_PACKAGE, **changes):
    plan = replace(recording().plan, **changes)
    return check_file(data_file(name), plan, oracle or recording(), subject=subject)


class Tampered:
    """The recording, with ``change(answer, given, run)`` applied to a copy of each answer."""

    def __init__(self, change, original=None):
        self.change, self.original = change, original or recording()
        self.versions = self.original.versions

    def ask(self, given, run):
        answer = self.original.ask(given, run)
        facts = {check: dict(places) for check, places in answer.facts.items()}
        self.change(answer := replace(answer, facts=facts), given, run)
        return answer
