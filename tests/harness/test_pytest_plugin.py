"""A user's suite records Weka with one option, and then runs without it."""

import os
import subprocess
import sys

from tests.harness.recorded import RECORDING, ROOT

# The stand-in for Weka gives the recorded answers on the weather data, whatever the file.
CONFTEST = f"""
import os
from contextlib import nullcontext
from dataclasses import replace
import pyweka_oner as pw
from pyweka_oner.harness.cases import Input
from pyweka_oner.harness.oracles.recording import Recording
from pyweka_oner.harness.testing import assertion
from pyweka_oner.io.bundled import dataset_path

class StandIn(Recording):
    is_running = True

    def ask(self, given, run):
        answer = super().ask(Input(dataset_path("weather.nominal")), run)
        if run is None and given.path.name == "data.arff":
            answer.add("data", "relation", "data")
        return answer

def start(jar):
    assert os.environ["HAS_JAVA"], "there is no Java"
    return nullcontext(StandIn({str(RECORDING)!r}))

assertion.weka_process = start
"""
SUITE = """
import os
import pytest
import pyweka_oner as pw
from pyweka_oner.harness import assert_matches_weka
from pyweka_oner.io.bundled import dataset_path

@pytest.mark.parametrize("size", [6, 1])
def test_file(size):
    assert_matches_weka(dataset_path("weather.nominal"), pw.OneR(min_bucket_size=size))

def test_frame():
    frame = pw.to_frame(pw.load_dataset("weather.nominal")).iloc[int(os.environ["SKIP"]) :]
    assert_matches_weka(frame, pw.OneR())
    assert_matches_weka(frame, pw.ZeroR())
"""


def test_record_with_java_and_replay_without(tmp_path):
    def run(*options, java="", skip="0"):
        plugin = ["-p", "pyweka_oner.harness.testing.pytest_plugin", "-p", "no:cacheprovider"]
        settings = {"HAS_JAVA": java, "SKIP": skip, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        return subprocess.run(
            [sys.executable, "-m", "pytest", "-q", *plugin, *options],
            cwd=tmp_path,
            env=os.environ | settings | {"PYTHONPATH": str(ROOT)},
            capture_output=True,
            text=True,
        ).stdout

    (tmp_path / "conftest.py").write_text(CONFTEST)
    (tmp_path / "test_mine.py").write_text(SUITE)
    assert "3 passed" in run("--weka-mode=record", java="yes")
    assert len(list(tmp_path.glob("weka_recordings/test_mine/*.json.gz"))) == 3
    assert "3 passed" in run()
    changed = run("--weka-mode=replay", skip="1")
    assert "1 failed, 2 passed" in changed
    assert "the data has changed since it was recorded" in changed


def test_the_plugin_is_light():
    code = "import sys, pyweka_oner.harness.testing.pytest_plugin; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).strip() == b"False"
