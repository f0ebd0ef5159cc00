"""The schemes in docs/development.md get all that the page promises."""

import re
import sys
from dataclasses import dataclass, make_dataclass
from pathlib import Path

import numpy as np
import pytest

import pyweka_oner as pw
from pyweka_oner.cli import main
from pyweka_oner.protocols import registry

PAGE = Path(__file__).parents[1] / "docs" / "development.md"


@pytest.fixture(scope="module", autouse=True)
def _registered(tmp_path_factory):
    folder = tmp_path_factory.mktemp("example")
    (folder / "shares.py").write_text(
        "".join(re.findall(r"```py\n(.*?)```", PAGE.read_text(), re.S))
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        patch.setitem(registry.SCHEMES, "example.Shares", "shares:Shares")
        patch.setitem(registry.SCHEMES, "example.Centre", "shares:Centre")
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


def test_the_class_may_come_first():
    columns = {"play": ["no", "yes"] * 4, "sky": ["sun", "sun", "rain", "rain"] * 2}
    model = pw.from_weka("Shares").fit(columns, target="play")
    assert model.predict_proba({"sky": ["sun"]}).tolist() == [[0.5, 0.5]]


def test_the_filter_in_a_wrapper_and_in_json(tmp_path):
    learner = pw.from_weka("FilteredClassifier -F Centre -W OneR -- -B 1")
    pw.save_model(learner.fit({"x": [10.0, 20.0], "y": ["low", "high"]}), tmp_path / "centre.json")
    model = pw.load_model(tmp_path / "centre.json")
    assert model.base.cuts.tolist() == [0]
    assert model.predict({"x": [14, 16]}).tolist() == ["low", "high"]


@dataclass(frozen=True, eq=False, kw_only=True)
class PeekingModel(pw.Model):
    def distributions(self, data, rows=slice(None)):
        return pw.Distributions.certain(data.target_values[rows].clip(min=0))

    def __str__(self):
        return "Peeking"


@dataclass(frozen=True, kw_only=True)
class Peeking(pw.Learner):
    java_name = "example.Peeking"
    window: int = pw.option("-W", 0, "N", "a flag that wrappers have too")

    def build(self, data):
        return PeekingModel(learner=self, target=data.target, header=data.header)


def test_an_evaluation_hides_the_class():
    iris = pw.load_dataset("iris")
    for learner in (Peeking(), pw.meta.Bagging(Peeking())):
        assert pw.cross_validate(learner, iris).correct == 50
        assert pw.evaluate(learner.fit(iris), iris).correct == 50


def test_a_models_own_choice_stands_behind_a_filter_of_rows(monkeypatch):
    def second(self, data, rows=slice(None)):
        size = data.count(rows)
        return pw.Distributions.constant(np.array([0.9, 0.1]), size)._replace(chosen=[1] * size)

    monkeypatch.setattr(PeekingModel, "distributions", second)
    learner = pw.meta.FilteredClassifier(Peeking(), filter="RemoveWithValues -C 1 -S 2")
    model = learner.fit({"x": [3.0, 4.0], "y": ["a", "b"]})
    assert model.predict({"x": [3.0, 1.0]}).tolist() == ["b", None]


def test_w_need_not_name_a_classifier():
    assert Peeking().with_options(["-W", "5"]).window == 5


@pytest.mark.parametrize("kind", [np.ndarray, list[float], tuple[int, float]])
def test_a_model_that_would_not_load_is_not_saved(tmp_path, kind):
    stored = make_dataclass("Stored", [("odd", kind)], bases=(PeekingModel,), frozen=True)
    model = stored(learner=pw.ZeroR(), target=pw.Attribute("y"), odd=(1, 0.5))
    with pytest.raises(pw.DataError, match="field 'odd' has a type"):
        pw.save_model(model, tmp_path / "odd.json")


def test_slips_of_an_author():
    with pytest.raises(pw.DataError, match="line of zeros"):
        pw.Distributions.certain(np.array([0, -1]))
    with pytest.raises(TypeError, match="switch"):
        pw.option("-D", True, "N", "")
    numbers = pw.Distributions.per_row(np.array([1.5, 2.5])).predictions(pw.Attribute("y"))
    assert numbers.tolist() == [1.5, 2.5]


def test_an_experiment():
    result = pw.experiment(pw.load_dataset("weather.nominal"), ["ZeroR", "Shares"], runs=1)
    assert len(result.folds) == 20


def test_the_registry_and_the_classes_agree():
    assert [cls.java_name for cls in registry.all_schemes()] == list(registry.SCHEMES)
