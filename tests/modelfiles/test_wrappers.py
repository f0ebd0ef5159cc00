import gzip
import random
from pathlib import Path

import pytest

import pyweka_oner as pw
from pyweka_oner.commands.classify import run_classifier
from pyweka_oner.harness.answers import mask_timings

FIXTURES = Path(__file__).parent / "fixtures" / "wrappers"
SHOP = str(FIXTURES.parent / "shop.arff")
NAMES = ["Bagging", "CostSensitiveClassifier", "FilteredClassifier", "AttributeSelectedClassifier"]
CHANGES = 60


@pytest.mark.parametrize("name", NAMES)
def test_a_file_from_weka_gives_what_weka_printed(name):
    flags = ["-l", str(FIXTURES / f"{name}.model.gz"), "-T", SHOP]
    ours = run_classifier(name, flags) + run_classifier(name, [*flags, "-p", "0", "-distribution"])
    assert mask_timings(ours) == mask_timings((FIXTURES / f"{name}.txt").read_text("utf-8"))


@pytest.mark.parametrize("name", NAMES)
def test_a_file_from_weka_can_be_kept_as_json(name, tmp_path):
    model = pw.load_model(FIXTURES / f"{name}.model.gz")
    pw.save_model(model, tmp_path / "model.json")
    kept = pw.load_model(tmp_path / "model.json")
    assert (str(kept), kept.learner) == (str(model), model.learner)
    assert kept.predict_proba(SHOP).tolist() == model.predict_proba(SHOP).tolist()


def test_wekas_format_is_not_written(tmp_path):
    model = pw.load_model(FIXTURES / "Bagging.model.gz")
    with pytest.raises(pw.DataError, match=r"Bagging model cannot be written .* \.json"):
        pw.save_model(model, tmp_path / "bagging.model")
    assert not list(tmp_path.iterdir())


@pytest.mark.filterwarnings("ignore::pyweka_oner.DataNotice")
@pytest.mark.parametrize("name", NAMES)
def test_changed_bytes_give_a_model_or_data_error(name, tmp_path):
    original = gzip.decompress((FIXTURES / f"{name}.model.gz").read_bytes())
    generator, shop, refused = random.Random(name), pw.read(SHOP), 0
    for _ in range(CHANGES):
        at = generator.randrange(len(original))
        patch = generator.choice([generator.randbytes(1), b"\x7f\xff\xff\xff", b"\0", b"\x70"])
        (tmp_path / "m").write_bytes(original[:at] + patch + original[at + len(patch) :])
        try:
            model = pw.load_model(tmp_path / "m")
            assert str(model)
            assert len(model.predict(shop)) == len(shop)
        except pw.DataError:
            refused += 1
    assert 0 < refused < CHANGES
