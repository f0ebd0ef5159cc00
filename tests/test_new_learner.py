"""The learner in docs/development.md gets all that the page promises."""

import re
import sys
from pathlib import Path

import pytest

import pyweka_oner as pw
from pyweka_oner.cli import main
from pyweka_oner.protocols import registry

PAGE = Path(__file__).parents[1] / "docs" / "development.md"


@pytest.fixture(scope="module", autouse=True)
def _registered(tmp_path_factory):
    folder = tmp_path_factory.mktemp("example")
    (folder / "shares.py").write_text(re.search(r"```py\n(.*?)```", PAGE.read_text(), re.S)[1])
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        patch.setitem(registry.SCHEMES, "example.Shares", "shares:Shares")
        yield
    del sys.modules["shares"]


def test_the_command_and_its_help(capsys):
    assert main(["Shares", "-t", "weather.nominal", "-A", "2"]) == 0
    assert "Options: -A 2" in capsys.readouterr().out
    with pytest.raises(SystemExit):
        main(["Shares", "--help"])
    assert "each class starts with (default: 1.0)" in capsys.readouterr().out


def test_evaluation_and_json(tmp_path):
    weather, learner = pw.load_dataset("weather.nominal"), pw.from_weka("Shares -A 2")
    assert learner.to_weka() == "example.Shares -A 2.0"
    pw.save_model(learner.fit(weather), tmp_path / "shares.json")
    result = pw.evaluate(pw.load_model(tmp_path / "shares.json"), weather)
    # Sunny and rainy each have 2 rows off by 5/9 and 3 off by 4/9; overcast has 4 off by 2/8.
    assert result.mean_absolute_error == pytest.approx((2 * 22 / 9 + 1) / 14)


def test_an_experiment():
    result = pw.experiment(pw.load_dataset("weather.nominal"), ["ZeroR", "Shares"], runs=1)
    assert len(result.folds) == 20


def test_the_registry_and_the_classes_agree():
    assert [cls.java_name for cls in registry.all_schemes()] == list(registry.SCHEMES)
