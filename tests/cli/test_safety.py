"""No command destroys a file, and none ends in a traceback."""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pyarrow.parquet
import pytest

import pyweka_oner as pw
from pyweka_oner.cli import main
from pyweka_oner.io.bundled import dataset_path
from pyweka_oner.io.files import all_or_none, write_text

COMMAND = [sys.executable, "-m", "pyweka_oner"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs links, signals and descriptors")


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    iris = pw.load_dataset("iris")
    for name in ("a.arff", "b.arff", "arff.bak"):
        shutil.copy(dataset_path("iris"), name)
    for name in ("a1.csv", "a2.csv", "d.txt"):
        pw.to_frame(iris).to_csv(name, index=False)
    Path("s.parquet").mkdir()
    pyarrow.parquet.write_table(pw.to_frame(iris, "pyarrow"), "s.parquet/part-0.parquet")
    for name in ("old.model", "locked.model"):
        pw.save_model(pw.ZeroR().fit(iris), name)
    Path("locked.model").chmod(0o444)


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("experiment --csv a1.csv a2.csv", "data set"),
        ("experiment a.arff --results b.arff", "data set"),
        ("conform d.txt --html d.txt", "named twice"),
        ("OneR -t s.parquet -d s.parquet/part-0.parquet", "inside the input"),
        ("OneR -t s.parquet -d s.parquet/new.model", "inside the input"),
        ("OneR -t a.arff -d locked.model", "write-protected"),
        ("OneR -t a.arff -d arff.bak", "data set"),
        ("OneR -t a.arff -d d.txt", "data set"),
        ("OneR -t a.arff -threshold-file b.arff", "data set"),
        ("OneR -t a.arff -d old.model -threshold-file nodir/x.csv", "no such folder"),
        ("OneR -t a.arff -d old.model -threshold-file /dev/full/x.csv", "no such folder"),
        ("Normalize -i a.arff -o b.arff", "data set"),
        ("Normalize -i a.arff -o ./a.arff", "named twice"),
    ],
)
def test_nothing_is_replaced(command, cause, capsys):
    before = contents()
    assert main(command.split()) == 2
    assert cause in capsys.readouterr().err
    assert contents() == before


@pytest.mark.parametrize(
    "command",
    [
        "OneR -t a.arff -d m.json.gz -threshold-file t.csv",
        "OneR -t a.arff -d old.model -threshold-file t.arff",
        "experiment a.arff --runs 1 --csv r.csv --results r.arff",
        "Normalize -i a.arff -o n.arff",
    ],
)
def test_an_earlier_output_is_replaced(command):
    assert [main(command.split()), main(command.split())] == [0, 0]


def test_a_late_failure_undoes_every_output():
    def write_three():
        with all_or_none():
            for name in ("old.model", "new", "last"):
                write_text(name, "new")
            Path("last").mkdir()

    before = contents()
    with pytest.raises(OSError, match="last"):
        write_three()
    assert contents() == before


@posix
@pytest.mark.parametrize(
    "name", ["loop.arff", "loop.parquet", "x" * 300 + ".arff", "\udce9.parquet"]
)
@pytest.mark.parametrize(
    "command", ["OneR -t {}", "OneR -t a.arff -d {}/m", "experiment {}", "OneR -l {} -T a.arff"]
)
def test_an_unusable_name_gives_one_message(command, name, capfd):
    if name.startswith("loop"):
        Path(name).symlink_to(name)
    assert main(command.format(name).split()) == 2
    assert capfd.readouterr().err.count("pyweka-oner: ") == 1


@posix
@pytest.mark.parametrize("source", ["a.arff", "a1.csv", "s.parquet/part-0.parquet"])
def test_a_latin_1_file_name(source, capfd):
    name = "caf\udce9" + Path(source).suffix
    shutil.copy(source, name)
    status = main(["OneR", "-t", name, "-no-cv", "-d", "m.json"])
    out, err = capfd.readouterr()
    assert ("144/150" in out) if status == 0 else (status == 2 and "cannot read" in err)


@posix
def test_a_latin_1_file_name_becomes_a_relation():
    shutil.copy("a1.csv", "caf\udce9.csv")
    assert main(["AllFilter", "-i", "caf\udce9.csv", "-o", "new.arff"]) == 0
    assert pw.read("new.arff").relation == "caf?-weka.filters.AllFilter"


@posix
def test_a_closed_standard_error_leaves_json_clean():
    Path("codes.csv").write_text("x,y\n1,0\n2,1\n")
    command = [*COMMAND, "OneR", "-t", "codes.csv", "-no-cv", "--json"]
    assert subprocess.check_output(command, preexec_fn=lambda: os.close(2)).startswith(b"{")


def test_a_terminal_is_given_no_escape_sequence(monkeypatch, capsys):
    Path("odd.csv").write_text("x,y\nu,\x1b[2J\nv,b\n")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert main(["ZeroR", "-t", "odd.csv", "-no-cv"]) == 0
    assert "value: \\x1b[2J" in (shown := capsys.readouterr().out)
    assert "\x1b" not in shown


@posix
def test_sigterm_removes_temporary_copies():
    pytest.importorskip("duckdb")
    Path("spill").mkdir()
    os.mkfifo("endless.arff")
    command = [*COMMAND, "OneR", "-t", "s.parquet", "-T", "endless.arff"]
    settings = {"env": os.environ | {"TMPDIR": "spill"}, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, **settings) as process:
        while process.poll() is None:  # Until it is reading the test file.
            try:
                pipe = os.open("endless.arff", os.O_WRONLY | os.O_NONBLOCK)
                break
            except OSError:
                time.sleep(0.02)
        assert list(Path("spill").iterdir())
        process.terminate()
        os.close(pipe)  # Python acts on a signal that comes just before a read only after it.
        assert (process.communicate()[1], process.returncode) == (b"", 128 + signal.SIGTERM)
    assert not list(Path("spill").iterdir())


@pytest.mark.parametrize("command", ["OneR -t", "OneR --json -t", "ZeroR -t", "experiment"])
def test_a_class_of_identifiers_is_refused(command, capsys):
    Path("ids.csv").write_text("x,id\n" + "".join(f"{n % 7},u{n}\n" for n in range(9000)))
    assert main([*command.split(), "ids.csv"]) == 2
    assert "(-c)" in capsys.readouterr().err


def test_advice_for_a_class_of_zeros_and_ones(capsys):
    header = "@relation r\n@attribute x numeric\n@attribute y numeric\n@data\n"
    Path("codes.arff").write_text(f"{header}1,0\n2,1\n3,0\n")
    assert main(["OneR", "-t", "codes.arff"]) == 2
    assert "--nominal" in capsys.readouterr().err
    assert main(["OneR", "-t", "codes.arff", "--nominal", "y", "-no-cv"]) == 0
    with pytest.raises(pw.DataError, match="nominal='y'"):
        _ = pw.cross_validate(pw.ZeroR(), "codes.arff", 3).accuracy


def test_advice_for_a_test_file_without_the_class(capsys):
    Path("new.csv").write_text("petalwidth\n0.2\n")
    assert main(["OneR", "-t", "a.arff", "-T", "new.csv"]) == 2
    assert "-p 0" in capsys.readouterr().err


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a full disk")
@pytest.mark.parametrize(
    "command",
    [
        "OneR -t a.arff -d old.model",
        "baseline a.arff -d old.model",
        "Normalize -b -i a.arff -o new.arff -r b.arff",
    ],
)
def test_results_that_cannot_be_printed_replace_nothing(command):
    before = contents()
    with Path("/dev/full").open("w") as full:
        assert subprocess.call([*COMMAND, *command.split()], stdout=full) == 2
    assert contents() == before


def test_a_closed_pipe_still_leaves_the_model(monkeypatch):
    def closed(_):
        raise BrokenPipeError

    monkeypatch.setattr(sys.stdout, "write", closed)
    assert main(["OneR", "-t", "a.arff", "-d", "old.model"]) == 141
    assert isinstance(pw.load_model("old.model"), pw.OneRModel)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a full disk")
def test_a_picture_on_a_full_disk(capsys):
    pytest.importorskip("matplotlib")
    Path("full.pdf").symlink_to("/dev/full")
    assert main(["experiment", "a.arff", "--runs", "1", "--plot", "full.pdf"]) == 2
    assert "No space left" in capsys.readouterr().err


def test_a_dash_is_standard_output(capsys):
    assert main(["Normalize", "-i", "a.arff", "-o", "-"]) == 0
    assert capsys.readouterr().out.startswith("@relation iris")


def test_a_cost_matrix_is_an_input(capsys):
    for name in ("costs.txt", "iris.cost"):
        Path(name).write_text("3 3\n0 1 1\n1 0 1\n1 1 0\n")
    before, learner = contents(), "CostSensitiveClassifier"
    named = ["experiment", "a.arff", "--learners", f"{learner} -C costs.txt", "--csv", "costs.txt"]
    found = [learner, "-t", "a.arff", "-classifications", "CSV -file iris.cost"]
    assert [main(named), main(found)] == [2, 2]
    assert capsys.readouterr().err.count("cannot write") == 2
    assert contents() == before
