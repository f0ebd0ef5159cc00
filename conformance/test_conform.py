"""The harness as its users meet it: the command and the assertion."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import pyweka_oner as pw
from pyweka_oner.harness import assert_matches_weka
from pyweka_oner.harness.cases import Plan, Run
from pyweka_oner.harness.check import check_file
from pyweka_oner.harness.generated.scope import Scope
from pyweka_oner.harness.generated.search import search
from pyweka_oner.harness.oracles.live import LiveWeka
from pyweka_oner.harness.oracles.weka_runs import has_current_layout
from pyweka_oner.harness.subjects.given import as_subject
from pyweka_oner.harness.subjects.probes import probes_of, table
from pyweka_oner.io.bundled import dataset_path
from tests.harness.plain_learners import AlphabeticalTies, PlainOneR, ShortOneR

DATASETS = Path(__file__).parents[1] / "datasets"


def conform(*arguments, cwd, **environment):
    command = [sys.executable, "-m", "pyweka_oner", "conform", *map(str, arguments)]
    return subprocess.run(
        command, cwd=cwd, env=os.environ | environment, capture_output=True, text=True
    )


def test_record_then_replay_leaves_nothing_else_behind(weka, pytestconfig, tmp_path):
    jar = pytestconfig.getoption("--weka-jar")
    options = ["--record", "weka.json", *(["--weka-jar", jar.resolve()] if jar else [])]
    folders = dict.fromkeys(["HOME", "WEKA_HOME", "TMPDIR"], str(tmp_path))
    live = conform(DATASETS / "labor.arff", *options, cwd=tmp_path, **folders)
    assert (live.returncode, live.stderr) == (0, "")
    assert f"Weka {weka.version} " in live.stdout
    assert [path.name for path in tmp_path.iterdir()] == ["weka.json"]
    replayed = conform("--replay", "weka.json", cwd=tmp_path)
    assert replayed.returncode == 0
    assert replayed.stdout.partition("Compared")[2] == live.stdout.partition("Compared")[2]


@pytest.mark.usefixtures("weka")
def test_assertion_takes_files_data_sets_and_frames():
    frame = {"buy": ["yes", "no", "no", "yes"] * 5, "size": [0.5 * n for n in range(20)]}
    for data, target in (DATASETS / "vote.arff", None), (pw.load_dataset("iris"), -1), (frame, 0):
        assert assert_matches_weka(data, pw.OneR(min_bucket_size=2), target=target).compared == 3
    with pytest.raises(AssertionError, match="scores: all rows"):
        assert_matches_weka(DATASETS / "iris.arff", pw.OneR(weka_version="3.6.0"))


def test_thousands_separators_are_a_known_difference(weka, tmp_path):
    rows = "".join(f'"{row + 1},354.10",{"ab"[row // 10]}\n' for row in range(20))
    (tmp_path / "excel.csv").write_text(f"amount,buy\n{rows}")
    assert assert_matches_weka(tmp_path / "excel.csv", pw.OneR()).known == {"csv-dialect"}


def test_a_class_counted_from_the_end(weka):
    path = dataset_path("weather.nominal")
    assert assert_matches_weka(path, pw.OneR(), target=-2, seeds=3).compared


@pytest.mark.parametrize("command", ["OneR -B 1", "OneR -B 2", "OneR -B 6", "ZeroR"])
def test_probes_expect_what_weka_predicts(command, weka, tmp_path):
    run = Run(pw.from_weka(command).to_weka(), "training")
    for probe in probes_of(run):
        training = table(probe.training)
        test = table(probe.test, like=training)
        pw.write_arff(training, tmp_path / "training.arff")
        pw.write_arff(test, tmp_path / "test.arff")
        classifier = weka.java(run.java_name)()
        classifier.setOptions(run.options)
        classifier.buildClassifier(weka.load(tmp_path / "training.arff"))
        rows = weka.load(tmp_path / "test.arff")
        predicted = [classifier.classifyInstance(rows.instance(row)) for row in range(len(test))]
        assert predicted == test.target_values.tolist(), probe.behaviour


def test_generated_cases_pass_a_short_oner_and_shrink_its_wrong_tie_break(weka):
    scope = Scope([pw.OneR().to_weka()], ["numbers", "dates", "weights", "class-only"])
    assert search(60, 1, LiveWeka(weka), scope, as_subject(ShortOneR())).failure is None
    found = search(300, 1, LiveWeka(weka), scope, as_subject(AlphabeticalTies()))
    assert len(found.failure.text.partition("@DATA\n")[2].splitlines()) <= 4
    assert found.results[-1].lacks[0].startswith("tie order")


def test_a_frame_with_a_class_of_whole_numbers_reaches_the_subject_as_labels(weka):
    frame = {"size": [0.5 * row for row in range(30)], "buy": [1, 0, 0] * 5 + [1] * 15}
    assert assert_matches_weka(frame, PlainOneR(), weka="OneR").compared == 3


def test_a_classifier_that_we_lack_can_be_the_oracle(weka):
    with pytest.raises(AssertionError, match=r"DecisionStump .*: predictions"):
        assert_matches_weka(
            DATASETS / "contact-lenses.arff", ShortOneR, weka="weka.classifiers.trees.DecisionStump"
        )


@pytest.mark.parametrize(
    ("text", "reading", "status"),
    [
        ('x,y\n"12" pizza",a\n"b",b\n', {}, "refused"),
        ("x:y\n1:a\n2:b\n3:a\n", {"separator": ":"}, "known"),
        ("x;y,z\n1;2,a\n3;4,b\n", {}, "refused"),
    ],
    ids=["an undoubled quote", "given a separator", "in need of a separator"],
)
def test_a_csv_file_that_weka_cannot_judge(text, reading, status, weka, tmp_path):
    (path := tmp_path / "x.csv").write_text(text)
    result = check_file(path, Plan(folds=[2], seeds=[1], reading=reading), LiveWeka(weka))
    assert result.status == status, result.explain()


def test_two_releases_of_weka(weka, tmp_path):
    if not (old := Path("/usr/share/java/weka.jar")).exists() or not has_current_layout(weka):
        pytest.skip("needs Debian's Weka 3.6 and a newer one")
    new = next(jar for jar in weka.jars if jar.name.startswith("weka"))
    files = ["weather.numeric", DATASETS.parent / "tests/edge/instance_weights.arff"]
    done = conform(*files, "-B", "1", "--weka-jar", old, "--weka-jar", new, cwd=tmp_path)
    assert (done.returncode, done.stdout.count("FAILED\n")) == (1, 1)
    assert f"Weka 3.6.14: a result\n    Weka {weka.version}: refused" in done.stdout
