"""Recordings of other releases and of the first format, and damaged ones."""

import copy
import gzip
import json
import random

import pytest

from pyweka_oner import DataError
from pyweka_oner.harness.check import check_file
from pyweka_oner.harness.oracles import recording_format
from pyweka_oner.harness.oracles.recording import Recording
from pyweka_oner.harness.subjects.ours import THIS_PACKAGE
from pyweka_oner.harness.subjects.release import OtherWeka
from tests.harness.recorded import RECORDING, Tampered, data_file, replay

FOLDER = RECORDING.parent
FIRST_FORMAT = FOLDER / "version-1.json.gz"


def replay_all(path, subject=THIS_PACKAGE):
    recording = Recording(path)
    plan, paths = recording.plan, recording.paths
    return {path.name: check_file(path, plan, recording, subject=subject) for path in paths}


def test_weka_3_8_6_gives_our_answers():
    assert [each.status for each in replay_all(FOLDER / "weka-3.8.6.json.gz").values()] == [
        "identical"
    ] * 6


def test_weka_3_8_1_gives_our_answers_in_another_layout():
    results = replay_all(FOLDER / "weka-3.8.1.json.gz")
    assert [each.status for each in results.values()] == ["partly"] * 6
    assert {"rule", "predictions", "figures"} <= results["iris.arff"].checked.keys()


def test_first_format():
    """The fixture was written by the first release, and is never made again."""
    assert b'"pyweka-oner recording 1"' in gzip.decompress(FIRST_FORMAT.read_bytes())
    assert {
        name: (each.status, *each.known) for name, each in replay_all(FIRST_FORMAT).items()
    } == {
        "weather.numeric.arff": ("identical",),
        "semicolon_separated.csv": ("known", "csv-dialect"),
        "infinity_with_missing.arff": ("partly", "infinity-beside-missing"),
        "late_label_after_100_rows.csv": ("known", "csv-buffer"),
        "utf8_bom.arff": ("known", "encoding"),
        "undeclared_label.arff": ("refused",),
        "numeric_looking_class.csv": ("known", "whole-number-class"),
    }


@pytest.mark.parametrize(("release", "status"), [("3.8.6", "identical"), ("3.8.1", "partly")])
def test_weka_against_weka(release, status):
    other = OtherWeka(Recording(FOLDER / f"weka-{release}.json.gz"))
    assert replay("glass.arff", subject=other, folds=[10]).status == status


@pytest.mark.parametrize("check", ["data", "rule"])
def test_a_difference_between_two_wekas_names_both(check):
    def change(answer, given, run):
        if check in answer.facts:
            answer.add(check, next(iter(answer.facts[check])), "changed")

    other = OtherWeka(Tampered(change))
    result = replay_all(FOLDER / "weka-3.8.6.json.gz", other)["iris.arff"]
    assert "Weka 3.9.7: 'changed'" in result.explain()
    assert "Weka 3.8.6: " in result.explain()


def test_a_release_that_aborts_differs_from_one_that_goes_on():
    older = OtherWeka(
        Tampered(lambda answer, *_: setattr(answer, "known", []), Recording(RECORDING))
    )
    result = replay("all_missing_numeric_column.arff", subject=older)
    assert (result.differences[0].weka, result.differences[0].ours) == ("'aborts'", "'skips'")


@pytest.fixture(scope="module")
def document():
    document = json.loads(gzip.decompress(FIRST_FORMAT.read_bytes()))
    answers = document["files"][0]["answers"]
    document["files"] = [document["files"][0] | {"answers": dict(list(answers.items())[:2])}]
    return document


def fields(value, path=()):
    items = value.items() if isinstance(value, dict) else enumerate(value[:1])
    for key, item in items:
        yield *path, key
        if isinstance(item, dict | list):
            yield from fields(item, (*path, key))


def test_a_damaged_field_is_refused_or_reported_and_never_crashes(document, tmp_path):
    junk, pick = (
        [None, True, -1, 1e400, 10**400, "x", "", [], {}, [[1], 2], [None]],
        random.Random(1),
    )
    for number, (*way, key) in enumerate(list(fields(document)) * 2):
        part = damaged = copy.deepcopy(document)
        for step in way:
            part = part[step]
        part[key] = pick.choice(junk)
        (path := tmp_path / f"{number}.json").write_text(json.dumps(damaged))
        try:
            recording = Recording(path)
            result = check_file(data_file("weather.numeric.arff"), recording.plan, recording)
        except DataError:
            continue
        assert "Traceback" not in result.explain(), (way, key, part[key])


def test_a_reading_that_lacks_a_column_is_no_match():
    oracle = Tampered(lambda answer, *_: answer.facts.get("data", {}).pop("column 'class'", None))
    assert "damaged: Weka's reading lacks its column 'class'" in replay("iris.arff", oracle).error


def test_a_small_recording_cannot_expand_without_limit(document, tmp_path, monkeypatch):
    bomb = copy.deepcopy(document)
    table = {"distinct rows": [[0] * 15_000], "picks": [0] * 15_000}
    bomb["files"][0]["answers"]["read"]["facts"]["data"]["weights"] = table
    (path := tmp_path / "bomb.json").write_text(json.dumps(bomb))
    with pytest.raises(DataError, match="exceed"):
        Recording(path)
    monkeypatch.setattr(recording_format, "MAX_BYTES", 1 << 20)
    with pytest.raises(DataError, match="limit of 1 MiB"):
        Recording(RECORDING)


def test_a_changed_number_is_damage_and_no_difference(tmp_path):
    text = gzip.decompress(RECORDING.read_bytes())
    (path := tmp_path / "edited.json").write_bytes(text.replace(b'"kappa":0.', b'"kappa":1.', 1))
    with pytest.raises(DataError, match="edited or damaged"):
        Recording(path)
