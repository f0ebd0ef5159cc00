"""``python -m conformance.record_schemes`` records Weka on every registered scheme."""

import random
from pathlib import Path

from pyweka_oner.harness.cases import Plan, find_files
from pyweka_oner.harness.check import check_file
from pyweka_oner.harness.generated.options import Chooser
from pyweka_oner.harness.oracles.process import weka_process
from pyweka_oner.harness.oracles.recording import Recorder
from pyweka_oner.protocols.registry import all_schemes

SCHEMES = [*all_schemes("classifier"), *all_schemes("filter")]
RECORDING = Path(__file__).parent / "recordings" / "schemes.json.gz"
FILES = find_files(["labor", "weather.numeric"])


def plan_for(*schemes):
    learners = [scheme.to_weka() for scheme in schemes if scheme.role == "classifier"]
    filters = [scheme.to_weka() for scheme in schemes if scheme.role == "filter"]
    return Plan(learners=learners, filters=filters, seeds=[1], folds=[3])


def usable_settings(cls, oracle):
    """Draw options until two sets are found that Weka does not refuse."""
    chooser, found = Chooser(random.Random(cls.java_name).choice, class_count=2), {}
    for scheme in filter(None, (chooser.scheme(cls) for _ in range(30))):
        if len(found) < 2 and check_file(FILES[0], plan_for(scheme), oracle).compared:
            found[scheme.to_weka()] = scheme
    return found.values()


if __name__ == "__main__":
    with weka_process() as weka:
        plan = plan_for(*(scheme for cls in SCHEMES for scheme in usable_settings(cls, weka)))
        recorder = Recorder(weka)
        for path in FILES:
            check_file(path, plan, recorder)
        recorder.save(RECORDING, plan)
