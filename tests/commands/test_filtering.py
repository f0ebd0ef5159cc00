import gzip
import io
import json
import shutil
import sys
from pathlib import Path

import pytest

import pyweka_oner as pw
from conformance.filter_lines import NO_ANSWER, RECORDING, Case, ours
from pyweka_oner import fastpaths
from pyweka_oner.commands.filtering import run_filter

IRIS = Path(__file__).parents[2] / "datasets" / "iris.arff"


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(IRIS, tmp_path)


def run(command):
    name, *arguments = command.split()
    return run_filter(name, arguments)


@pytest.mark.parametrize("as_if_large", [False, True])
def test_commands_recorded_from_weka(tmp_path, as_if_large):
    answers = json.loads(gzip.decompress(RECORDING.read_bytes()))["answers"]
    assert sum(isinstance(answer, list) for _, answer in answers) > 300
    for seed, (identity, answer) in enumerate(answers):
        case = Case(seed, tmp_path)
        assert case.identity() == identity, "record again: python -m conformance.filter_lines"
        if answer != NO_ANSWER:
            with fastpaths.forced(as_if_large):
                assert ours(case.command) == answer, identity


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(IRIS.read_bytes())))
    assert run("Normalize") == run("Normalize -i iris.arff")


@pytest.mark.parametrize("name", ["iris.csv", "iris.parquet"])
def test_other_formats_and_our_options(name):
    frame = pw.to_frame(pw.read(IRIS)).assign(note="x")
    frame.to_csv(name, index=False) if name.endswith("csv") else frame.to_parquet(name)
    printed = run(f"Standardize -i {name} --ignore note -c petalwidth")
    assert printed == run("Standardize -i iris.arff -c 4")


def test_only_an_earlier_output_is_replaced():
    for _ in range(2):
        assert run("Normalize -i iris.arff -o out.arff") == ""
    assert Path("out.arff").read_text() == run("Normalize -i iris.arff")
    with pytest.raises(pw.DataError, match="would overwrite a data set"):
        run("Normalize -i out.arff -o iris.arff")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("Normalize -z Name", "-z is not supported"),
        ("unsupervised.attribute.Discretize -O", "-O is not supported"),
        ("Normalize -Q", "unknown options: -Q"),
        ("Normalize -b", "-b needs -r"),
        ("Normalize -s second.arff", "-s needs -b"),
        ("Normalize -b -r iris.arff -s iris.arff", "named twice"),
        ("Normalize -b -r absent.arff", "cannot read absent.arff"),
        ("StratifiedRemoveFolds", "needs a class; name it with -c"),
        ("StratifiedRemoveFolds -c 0", "needs a class"),
        ("Remove -R 0", "-R needs positions from 1"),
    ],
)
def test_a_refusal_writes_nothing(command, message):
    with pytest.raises(pw.DataError, match=message):
        run(f"{command} -i iris.arff -o out.arff")
    assert [path.name for path in Path().iterdir()] == ["iris.arff"]
