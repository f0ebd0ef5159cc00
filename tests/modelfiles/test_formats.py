import gzip
import json
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import pyweka_oner as pw
from pyweka_oner.modelfiles.json_header import with_labels_of

FIXTURES = Path(__file__).parent / "fixtures"
WEKA_FILES = sorted(path.name for path in FIXTURES.glob("*.model*"))


def reloaded(model, path):
    pw.save_model(model, path)
    return pw.load_model(path)


def test_fixtures_are_present():
    assert len(WEKA_FILES) == 8


@pytest.mark.parametrize("name", WEKA_FILES)
def test_weka_file_gives_what_weka_printed(name):
    model = pw.load_model(FIXTURES / name)
    data = pw.read(FIXTURES / f"{name.split('-')[0]}.arff")
    printed = (FIXTURES / f"{name.split('.model')[0]}.txt").read_text("utf-8")
    assert f"\n{model}\n" in printed
    assert model.priors is None
    assert model.header.relation == data.relation
    assert [(a.name, a.kind) for a in model.header.attributes] == [
        (a.name, a.kind) for a in data.attributes
    ]
    if data.target.has_labels:
        assert model.header == data.header
        predicted = re.findall(r"^ +\d+ +\d+:\w+ +\d+:(\w+)", printed, re.MULTILINE)
        assert model.predict(data).tolist() == predicted


@pytest.mark.parametrize("suffix", [".model", ".model.gz", ".json", ".JSON.gz", ""])
@pytest.mark.parametrize("name", ["shop", "dates", "class_only"])
@pytest.mark.parametrize("learner", [pw.OneR(min_bucket_size=1), pw.ZeroR()], ids=["1", "0"])
def test_round_trip(learner, name, suffix, tmp_path):
    data = pw.read(FIXTURES / f"{name}.arff")
    model = learner.fit(data)
    for saved in (model, replace(model, header=None)):
        loaded = reloaded(saved, tmp_path / f"model{suffix}")
        header = saved.header and (
            with_labels_of(saved.header, saved.inputs) if "json" in suffix.lower() else saved.header
        )
        assert (str(loaded), loaded.header) == (str(model), header)
        assert np.array_equal(loaded.predict_proba(data), model.predict_proba(data))
        assert getattr(loaded, "position", 0) == getattr(model, "position", 0)


@pytest.mark.parametrize("suffix", [".model", ".json"])
@pytest.mark.parametrize(
    "values", [[-np.inf, np.inf], [-np.inf, 0, np.inf], [5e-324, 1.5e-323], [0.1, 0.2, 1e300]]
)
def test_cuts_stay_exact(values, suffix, tmp_path):
    model = pw.OneR(min_bucket_size=1).fit({"x": values, "c": list("abc"[: len(values)])})
    assert len(model.cuts) == len(values) - 1
    np.testing.assert_array_equal(reloaded(model, tmp_path / f"m{suffix}").cuts, model.cuts)
    if suffix == ".json":
        json.loads((tmp_path / "m.json").read_bytes(), parse_constant=pytest.fail)


@pytest.mark.parametrize("suffix", [".model", ".json"])
def test_any_text_survives(suffix, tmp_path):
    labels = ("", "\0", "한", "😀", "\ud83d", '"\\\n', "x" * 201, "é" * 70_000)
    data = pw.Dataset([pw.Attribute("n" * 70_000, "nominal", labels)], [np.arange(8)])
    assert reloaded(pw.ZeroR().fit(data), tmp_path / f"m{suffix}").header == data.header


@pytest.mark.parametrize("suffix", [".model", ".json"])
def test_string_values_are_not_saved(suffix, tmp_path):
    model = pw.ZeroR().fit(FIXTURES / "prices.arff")
    assert reloaded(model, tmp_path / f"m{suffix}").value == model.value
    assert b"secret" not in (tmp_path / f"m{suffix}").read_bytes()


def test_json_keeps_priors_and_scores(tmp_path):
    data = pw.load_dataset("labor")
    model = pw.OneR().fit(data)
    loaded = reloaded(model, tmp_path / "m.json")
    assert loaded.scores == model.scores
    assert str(pw.evaluate(loaded, data)) == str(pw.evaluate(model, data))


@pytest.mark.parametrize("classes", [[True, False], np.array([7, 3], np.uint8), [2**52 + 1, -1]])
def test_json_keeps_label_types(classes, tmp_path):
    frame = {"x": [1.0, 2.0], "c": classes}
    predicted = reloaded(pw.OneR(min_bucket_size=1).fit(frame), tmp_path / "m.json").predict(frame)
    assert predicted.dtype == np.asarray(classes).dtype
    assert predicted.tolist() == list(classes)


def test_version_1_stays_readable():
    oner = pw.load_model(FIXTURES / "version-1-oner.json")
    assert oner.cuts.tolist() == [(0.1 + 0.2) / 2, (0.2 + 0.7) / 2, np.inf]
    predicted = oner.predict({"size": [0.1, 0.2, 0.7, np.inf, None]})
    assert (predicted.tolist(), predicted.dtype) == ([1, 2, 1, 3, 2], np.int16)
    assert oner.scores == {"paid": 3, "size": 5}
    assert oner.priors.totals.tolist() == [3, 3, 2]
    assert oner.header.reading.deduced == {item.name for item in oner.header.attributes}
    zeror = pw.load_model(FIXTURES / "version-1-zeror.json")
    assert zeror.header == pw.read(FIXTURES / "dates.arff").header
    assert (zeror.value, zeror.distribution.tolist()) == (0, [0.5, 0.5])


@pytest.mark.parametrize("source", ["shop-3.9.7.model", "version-1-oner.json"])
@pytest.mark.parametrize(("name", "pack"), [("m.gz", bytes), ("m.txt", gzip.compress)])
def test_content_decides_the_format(source, name, pack, tmp_path):
    (tmp_path / name).write_bytes(pack((FIXTURES / source).read_bytes()))
    assert str(pw.load_model(tmp_path / name)) == str(pw.load_model(FIXTURES / source))


def test_refused_saves_leave_no_file(tmp_path):
    model = pw.load_model(FIXTURES / "shop-3.9.7.model")
    for item, name, message in [
        (model, "m.xml", "XML files hold a learner's options"),
        (pw.OneR(), "m.model", "needs the model that fit"),
        (replace(model, total=2**31), "m.model", "save as .json"),
    ]:
        with pytest.raises(pw.DataError, match=message):
            pw.save_model(item, tmp_path / name)
    assert not list(tmp_path.iterdir())
