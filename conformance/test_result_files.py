"""Result files: ours in Weka's tester, and Weka's in our table."""

import re

import pytest

import pyweka_oner as pw
from pyweka_oner.bridge import JavaLearner
from pyweka_oner.experiments.entrants import SERIAL_VERSIONS
from pyweka_oner.experiments.measures import RMSE
from pyweka_oner.io.bundled import dataset_path
from pyweka_oner.protocols.registry import all_schemes

FILES = [dataset_path(name) for name in ("iris", "labor", "credit-g", "glass")]
CELLS = re.compile(r"(\d+\.\d+) *\( *(\d+\.\d+)\) *([v*]?)")
J48 = "weka.classifiers.trees.J48"


@pytest.mark.parametrize(
    ("design", "keys"), [({"runs": 4}, "-F 3 -G 4-6"), ({"split": 66}, "-G 3-5")], ids=str
)
def test_wekas_tester_prints_our_table(weka, tmp_path, design, keys):
    result = pw.experiment(FILES, ["OneR", "ZeroR", "OneR -B 1", "OneR"], measures="all", **design)
    result.write_results(path := tmp_path / "results.arff")
    for measure in ("Percent_correct", "Kappa_statistic", "Area_under_ROC", RMSE):
        column = weka.load(path).attribute(measure).index() + 1
        flags = ["-t", path, *f"-D 1 -R 2 {keys} -c {column} -b 1 -V".split()]
        printed, complaints = weka.run_main("weka.experiment.PairedCorrectedTTester", flags)
        assert complaints == ""
        assert CELLS.findall(printed) == CELLS.findall(str(result.only(measure)))
        assert len(CELLS.findall(printed)) == 16


@pytest.mark.parametrize(("listener", "name"), [("Instances", "r.arff"), ("CSV", "r.csv")])
def test_an_included_learner_equals_the_same_run_here(weka, tmp_path, listener, name):
    path = tmp_path / name
    weka.run_main(
        "weka.experiment.Experiment",
        [
            *(word for file in FILES[:2] for word in ("-T", file)),
            *("-r", "-D", f"weka.experiment.{listener}ResultListener -O {path.as_posix()}"),
            *("-P", "weka.experiment.RandomSplitResultProducer", "--"),
            *("-W", "weka.experiment.ClassifierSplitEvaluator", "--", "-W", J48),
        ],
    )
    settings = {"split": 66, "measures": ["Percent_correct", "F_measure", "measureNumLeaves"]}
    included = pw.experiment(FILES[:2], ["ZeroR", "OneR"], include=path, **settings)
    assert str(included) == str(pw.experiment(FILES[:2], ["ZeroR", "OneR", J48], **settings))


def test_every_learner_has_wekas_version_id(weka):
    names = [learner.java_name for learner in all_schemes("classifier")]
    assert {name: JavaLearner(name).serial_version for name in names} == SERIAL_VERSIONS
