import os
import signal
import subprocess
import sys
import time

import pytest

import pyweka_oner as pw
from pyweka_oner import progress
from pyweka_oner.cli import main, terminal
from pyweka_oner.io.bundled import dataset_path

IRIS = str(dataset_path("iris"))
COMMAND = [sys.executable, "-m", "pyweka_oner"]


@pytest.mark.parametrize("name", ["OneR", "oner", "weka.classifiers.rules.OneR"])
def test_names_of_a_command(name, capsys):
    assert main([name, "-t", IRIS]) == 0
    out, err = capsys.readouterr()
    assert "Correctly Classified Instances         138               92      %\n" in out
    assert err == ""


@pytest.mark.parametrize(
    "arguments",
    [["J48"], ["OneR"], ["ZeroR", "-t", "absent.arff"], ["ZeroR", "-t", IRIS, "-B", "1"]],
)
def test_a_failure_is_one_line_and_status_2(arguments, capsys):
    assert main(arguments) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert err.startswith("pyweka-oner: ")


def test_a_notice_is_one_line(tmp_path, capsys):
    (tmp_path / "data.csv").write_text("x,y\nu,0\nv,1\n")
    assert main(["OneR", "-t", str(tmp_path / "data.csv"), "-x", "2"]) == 0
    assert capsys.readouterr().err == (
        "pyweka-oner: the class 'y' holds whole numbers, which are taken as the labels '0', '1'\n"
    )


def test_version_and_help(capsys):
    assert (main(["--version"]), main([])) == (0, 0)
    assert capsys.readouterr().out.startswith(f"pyweka-oner {pw.__version__}\nWeka's OneR")


@pytest.mark.parametrize(("name", "release"), [("iris", "3.9.7"), ("ionosphere", "3.6.0")])
def test_small_work_imports_nothing_heavy(name, release):
    arguments = ["OneR", "-t", str(dataset_path(name)), "--weka-version", release]
    script = (
        "import sys; from pyweka_oner.cli import main; import pyweka_oner as pw;"
        f"[getattr(pw, name) for name in pw.__all__]; assert not main({arguments!r});"
        "sys.exit(' '.join(sys.modules))"
    )
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert "numpy" in modules.split()
    heavy = {"numba", "pyarrow", "pandas", "sklearn", "scipy", "matplotlib", "jpype"}
    assert not heavy & set(modules.split())


@pytest.mark.parametrize("model", ["iris.json", "iris.model"])
def test_scoring_a_small_file_loads_neither_arrow_nor_the_wrappers(model, tmp_path):
    pw.save_model(pw.OneR().fit(pw.load_dataset("iris")), tmp_path / model)
    script = (
        "import sys; from pyweka_oner.cli import main;"
        f"assert not main(['predict', {str(tmp_path / model)!r}, 'iris']);"
        "sys.exit(' '.join(sys.modules))"
    )
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert "pyweka_oner.io.rows" in modules.split()
    assert not {"pyarrow", "pyweka_oner.schemes.meta"} & set(modules.split())


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "OneR", "-t", IRIS], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(os.name != "posix", reason="needs a named pipe")
def test_ctrl_c_ends_quietly(tmp_path):
    path = tmp_path / "endless.arff"
    os.mkfifo(path)
    process = subprocess.Popen(
        [*COMMAND, "OneR", "-t", path],
        stderr=subprocess.PIPE,
        # A background job inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    with path.open("w"):  # Returns once the command is reading.
        process.send_signal(signal.SIGINT)
    assert (process.communicate()[1], process.returncode) == (b"", 130)


def test_progress_is_shown_on_a_terminal_and_then_wiped(monkeypatch, capsys):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(terminal, "_QUIET_SECONDS", 0)
    shown = ""
    with terminal.progress():
        next(progress.track("abc", "Testing fold", 3))
        for _ in range(1000):
            if "Testing fold: 1 of 3" in (shown := shown + capsys.readouterr().err):
                break
            time.sleep(0.01)
    assert "Testing fold: 1 of 3" in shown
    assert capsys.readouterr().err.endswith("  \r")


def test_a_label_that_the_output_cannot_encode(tmp_path):
    (tmp_path / "data.csv").write_text("x,y\nu,東\nv,b\n", encoding="utf-8")
    command = [*COMMAND, "ZeroR", "-t", tmp_path / "data.csv", "-no-cv"]
    output = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert rb"class value: \u6771" in output


@pytest.mark.skipif(os.name != "posix", reason="needs /dev/stdout")
def test_writing_to_dev_stdout_keeps_the_log_that_it_appends_to(tmp_path):
    log = tmp_path / "log"
    log.write_text("earlier\n")
    with log.open("a") as stream:
        flags = ["-t", IRIS, "-classifications", "CSV -file /dev/stdout -suppress"]
        subprocess.run([*COMMAND, "OneR", *flags], stdout=stream, check=True)
    assert log.read_text().startswith("earlier\ninst#,actual")
