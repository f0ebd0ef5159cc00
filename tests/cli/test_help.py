import re
import shlex

import pytest

from pyweka_oner.cli import main
from pyweka_oner.protocols.registry import all_schemes, shortest_name

SCHEMES = [shortest_name(cls.java_name) for cls in all_schemes() if cls.role != "search"]
COMMANDS = ["baseline", "predict", "experiment", *SCHEMES]


def run(words):
    try:
        return main(words)
    except SystemExit as stop:
        return stop.code


def help_of(capsys, *command):
    assert run([*command, "--help"]) == 0
    return capsys.readouterr().out


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_examples_run_in_an_empty_folder(command, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"^  pyweka-oner (.*)", help_of(capsys, *command.split()), re.MULTILINE)
    assert examples
    for example in (line for line in examples if "# needs Java" not in line):
        assert run(shlex.split(example, comments=True)) == 0, (example, capsys.readouterr().err)


def test_the_top_help_names_every_command(capsys):
    words = re.findall(r"[\w.]+", help_of(capsys))
    assert [name for name in (*COMMANDS, "holte", "conform") if name not in words] == []


@pytest.mark.parametrize("command", ["OneR -t", "baseline", "Normalize -i", "OneRAttributeEval -i"])
def test_class_has_one_long_spelling(command, capsys):
    def output(*flags):
        status = run([*command.split(), "weather.nominal", *flags])
        return status, re.sub("Time taken.*", "", capsys.readouterr().out)

    assert output("--class", "windy") == output("-c", "windy")
    assert [output("--class", name)[0] for name in ("windy", "absent")] == [0, 2]
    assert output("--class", "windy", "-c", "play")[0] == 2
