import gzip
import shutil
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest

from pyweka_oner import cli
from pyweka_oner.bridge import jvm as bridge
from pyweka_oner.cli import conform
from pyweka_oner.cli.conform_options import parse_options, plan_of
from pyweka_oner.harness.cases import Plan
from tests.harness.recorded import RECORDING, ROOT, data_file, recording


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    Path("data").mkdir()
    for name in "weather.numeric.arff", "semicolon_separated.csv", "undeclared_label.arff":
        shutil.copy(data_file(name), "data")

    def run(*arguments):
        status = cli.main(["conform", *map(str, arguments)])
        output = capsys.readouterr()
        return status, " ".join(output.out.split()), output.err

    return run


@pytest.fixture
def recorded(run, monkeypatch):
    """Record data/, with the project's recording standing in for Weka."""
    monkeypatch.setattr(conform, "weka_process", lambda jar: nullcontext(recording()))
    assert run("data", "-B", "1", "-x", "2", "-s", "1", "--record", "weka.json")[0] == 0
    monkeypatch.delattr(conform, "weka_process")


def test_table_and_reports(run):
    status, out, _ = run("data", "--replay", RECORDING, "--junit", "r.xml", "--html", "r.html")
    assert status == 0
    assert (
        "Identical 1 With known differences 1 Partly checked 0 Failed 0 Refused, not compared 1"
        in out
    )
    assert "Met csv-dialect 1" in out
    assert 'tests="3"' in Path("r.xml").read_text()
    assert "weather.numeric.arff" in Path("r.html").read_text(encoding="utf-8")


@pytest.mark.usefixtures("recorded")
def test_replay_takes_files_and_options_from_the_recording(run):
    Path("moved").mkdir()
    for name in "data", "weka.json":
        shutil.move(name, "moved")
    status, out, _ = run("--replay", "moved/weka.json")
    assert (status, "Compared 2 runs: 12 " in out) == (0, True)


@pytest.mark.usefixtures("recorded")
def test_replay_notices_changed_missing_and_new_files(run):
    with Path("data/weather.numeric.arff").open("a") as file:
        file.write("sunny,1,1,TRUE,no\n")
    Path("data/undeclared_label.arff").unlink()
    status, out, _ = run("--replay", "weka.json")
    assert status == 2
    assert "has changed since it was recorded" in out
    assert "cannot read" in out
    assert "identical but for csv-dialect" in out
    assert "not in the recording" in run(data_file("iris.arff"), "--replay", "weka.json")[1]


@pytest.mark.usefixtures("recorded")
def test_replay_of_a_run_that_was_not_recorded_fails(run):
    status, out, _ = run("--replay", "weka.json", "-B", "2")
    assert (status, "no answer for 'OneR -B 2 -no-cv'" in out) == (2, True)


def test_nothing_compared_fails(run):
    status, out, _ = run("data/undeclared_label.arff", "--replay", RECORDING)
    assert (status, "nothing could be compared" in out) == (2, True)


def test_printout(run):
    printout = ROOT / "tests/harness/printouts/3.9.7-iris-german.txt"
    assert run("--printout", printout, data_file("iris.arff"))[0] == 0
    assert run("--printout", printout, data_file("iris.arff"), "--folds", "3")[0] == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("empty", "holds no data file"),
        ("--replay data/weather.numeric.arff", "is not a recording"),
        ("--replay cut.json", "is not a recording"),
        ("--record data/weather.numeric.arff", "overwrite a data set"),
        ("--replay cut.json --html cut.json", "named twice"),
        ("--html nowhere/r.html", "no such folder"),
        ("--replay a --record b", "cannot be combined"),
        ("--printout a --weka-jar b", "takes no --weka-jar"),
        ("--replay a --replay b --weka-jar c", "at most two"),
        ("--weka-jar a --weka-jar b --record c", "with each other"),
        ("--learner J48", "no classifier 'J48'"),
        ("--learner ZeroR -B 3", "-B belongs to"),
        ("--learner all", "belong to --generate"),
        ("--generate 5 --without cats", "choose from numbers"),
        ("--subject nowhere:Thing", "cannot import"),
        ("--subject pathlib:Path --learner OneR", "fit(X, y)"),
        ("--subject pyweka_oner:OneR -B 1,2", "the one scheme"),
        ("data -c iris.arff=1", "no file matches"),
        ("--seed 3", "--seeds"),
        ("--generate 5 data", "its own data"),
        ("--printout a", "needs its training file"),
        ("-B six", "not a list"),
        ("--encoding klingon", "no encoding"),
        ("-x 1", "at least 2"),
        ("--split 100", "below 100"),
        ("-s 9999999999", "too large"),
        ("--weka-jar cut.json", "is not a weka.jar"),
    ],
)
def test_bad_usage(arguments, message, run):
    Path("empty").mkdir()
    Path("cut.json").write_bytes(gzip.decompress(RECORDING.read_bytes())[:500])
    status, _, err = run(*arguments.split())
    assert status == 2
    assert message in err


def test_without_the_extra_one_line_says_what_to_install(run, monkeypatch):
    for name in "jpype", "weka":
        Path(f"{name}.py").write_text("raise ImportError")
    monkeypatch.syspath_prepend(Path.cwd())
    status, out, err = run()
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "[conformance] extra" in err


def test_a_jvm_that_aborts_is_no_difference(run, monkeypatch):
    Path("weka/lib").mkdir(parents=True)
    for name in "__init__.py", "lib/weka.jar":
        Path("weka", name).touch()
    Path("jpype.py").write_text("import os; os.write(1, b'insufficient memory'); os._exit(1)")
    monkeypatch.syspath_prepend(Path.cwd())
    assert run() == (2, "", "pyweka-oner: Weka's process ended: insufficient memory\n")


def test_without_java_one_line_says_what_to_install(monkeypatch):
    jpype = pytest.importorskip("jpype")

    def find_no_java(*_, **__):
        raise jpype.JVMNotFoundException

    monkeypatch.setattr(bridge, "_running", [])
    monkeypatch.setattr(bridge, "_bundled_jars", tuple)
    monkeypatch.setattr(jpype, "isJVMStarted", lambda: False)
    monkeypatch.setattr(jpype, "startJVM", find_no_java)
    monkeypatch.setattr(bridge.faulthandler, "disable", lambda: None)
    with pytest.raises(bridge.WekaUnavailableError, match="default-jre-headless"):
        bridge.start_weka()


def test_subject(run):
    Path("mine.py").write_text("from tests.harness.plain_learners import *")
    arguments = [data_file("weather.nominal.arff"), "--replay", RECORDING, "--learner", "OneR"]
    assert run(*arguments, "--subject", "mine:ShortOneR")[0] == 0
    status, out, _ = run(*arguments, "--subject", "mine:AlphabeticalTies", "--html", "r.html")
    assert (status, "most likely lacks: tie order" in out) == (1, True)
    assert "most likely lacks: tie order" in Path("r.html").read_text(encoding="utf-8")


def test_two_recordings_are_compared_with_each_other(run):
    old, new = (RECORDING.with_name(f"weka-3.8.{patch}.json.gz") for patch in (1, 6))
    arguments = ["weather.numeric", "--replay", old, "--replay", new]
    status, out, _ = run(*arguments)
    assert (status, "1 of 1 only partly checked" in out) == (0, True)
    assert out.startswith("Comparing Weka 3.8.6 on Java 17.0.15 with a recording of Weka 3.8.1")
    assert run(*arguments, "--strict")[0] == 1


def test_each_file_can_have_its_own_class():
    options = parse_options(["-c", "a=b", "-c", "iris.arff=1", "-c", "2024/*=late"])
    plan = plan_of(options, Plan())
    targets = [plan.reading_of(Path(name))["target"] for name in ("x/iris.arff", "2024/a.csv", "b")]
    assert targets == [0, "late", "a=b"]
