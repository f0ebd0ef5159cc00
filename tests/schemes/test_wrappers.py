import gzip
import json
from dataclasses import replace

import numpy as np
import pytest

import pyweka_oner as pw
from conformance.wrappers import RECORDING, WrapperCase
from pyweka_oner import fastpaths
from pyweka_oner.schemes.meta.committee import group_alike

IRIS = pw.load_dataset("iris")
COSTS = [[0, 1, 2], [3, 0, 1], [1, 5, 0]]


def test_command_lines_recorded_from_weka(tmp_path):
    answers = json.loads(gzip.decompress(RECORDING.read_bytes()))["answers"]
    assert sum(answer is not None for _, answer in answers) > 40
    for seed, (identity, answer) in enumerate(answers):
        case = WrapperCase(seed, tmp_path)
        assert case.identity() == identity, "record again: python -m conformance.wrappers"
        assert case.ours(case.flags) == answer, identity


def test_compiled_and_interpreted_draws_agree():
    texts = set()
    for fast in (False, True):
        with fastpaths.forced(fast):
            texts.add(str(pw.meta.AdaBoostM1(pw.OneR()).fit(IRIS)))
    assert len(texts) == 1


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("Bagging", r"REPTree by default, which is not built here; .* \(-W\)"),
        ("AdaBoostM1", "DecisionStump by default"),
        ("Bagging -P 101 -W OneR", r"\(-P\) must be from 0 to 100, not 101"),
        ("Bagging -I -1 -W OneR", r"\(-I\) must be 0 or more"),
        ("Bagging -P 0 -W OneR", "Not enough training instances"),
        ("Bagging -represent-copies-using-weights -W OneR", "OneR cannot use weights"),
        ("Bagging -B 3 -W OneR", "unknown options: -B 3"),
        ('CVParameterSelection -P "B 1 10 3" -W OneR', "not '5.5'; a final R"),
        ('CVParameterSelection -P "B 9 A 3" -W OneR', "A is only 5 here"),
        ('CVParameterSelection -P "B 9 8 3" -W OneR', "less than lower bound"),
        ('CVParameterSelection -P "B 1 9 0" -W OneR', "-P needs an option, two bounds"),
        ('CVParameterSelection -P "B 1 9 1e6" -W OneR', "at most 100,000 settings"),
        ('CVParameterSelection -P "B 1 9 3"', "ZeroR cannot take -B 1"),
        ("CVParameterSelection -X 151", r"more folds than instances.*\(-X\)"),
        ("CostSensitiveClassifier", r"cost file doesn't exist: iris\.cost"),
        ('CostSensitiveClassifier -cost-matrix "[0 1; 1 0]"', "2 rows, but .* 3 labels"),
        ('CostSensitiveClassifier -cost-matrix "[0 a1; 1 0]"', "expressions are not supported"),
        ('CostSensitiveClassifier -cost-matrix "[0 1 2; 1 0]"', "needs a square matrix"),
        ('CostSensitiveClassifier -cost-matrix "[0 0 0; 0 0 0; 0 0 0]"', "cost 0 in all"),
        ('CostSensitiveClassifier -cost-matrix "[2 1 1; 1 0 1; 1 1 0]"', "Neg. weights"),
        ("CostSensitiveClassifier -C costs -N .", "in one way"),
    ],
)
def test_refusals_name_the_cause(command, message):
    with pytest.raises(pw.DataError, match=message):
        pw.from_weka(command).fit(IRIS)


@pytest.mark.parametrize("weight", [0, -1, np.inf, np.nan])
@pytest.mark.parametrize("wrapper", [pw.meta.Bagging, pw.meta.AdaBoostM1])
def test_rows_cannot_be_drawn_by_such_weights(wrapper, weight):
    weights = np.where(np.arange(150) == 7, weight, float(weight != 0))
    with pytest.raises(pw.DataError, match="cannot draw rows by weight"):
        wrapper(pw.OneR()).fit(replace(IRIS, weights=weights))


def test_older_releases_are_refused():
    with pytest.raises(pw.DataError, match=r"not as in 3\.6\.0"):
        pw.meta.Bagging(pw.OneR()).for_release("3.6.0")


def test_costs_come_alike_from_every_source(tmp_path, monkeypatch):
    (tmp_path / "iris.cost").write_text("3 3\n0 1 2\n3 0 1\n1 5 0\n")
    sources = [
        {"costs": COSTS},
        {"costs": np.array(COSTS)},
        {"costs": "[0 1 2; 3 0 1; 1 5 0]"},
        {"cost_file": tmp_path / "iris.cost"},
        {"cost_folder": tmp_path},
        {},
    ]
    monkeypatch.chdir(tmp_path)
    for source in sources:
        model = pw.meta.CostSensitiveClassifier(pw.OneR(), **source).fit(IRIS)
        assert model.costs.tolist() == COSTS


def test_a_short_row_of_costs_is_completed_with_a_notice():
    with pytest.warns(pw.DataNotice, match="leaves out"):
        assert pw.meta.CostSensitiveClassifier(costs="[0; 2]").costs == ((0, 1), (2, 0))


def test_a_model_needs_only_the_columns_of_its_members():
    model = pw.meta.Bagging(pw.OneR()).fit(IRIS)
    petals = {"petallength": [1.0, 6.0], "petalwidth": [0.2, 2.3]}
    assert model.predict(petals).tolist() == ["Iris-setosa", "Iris-virginica"]


def test_sql_is_that_of_the_base_unless_the_wrapper_changes_its_answers():
    model = pw.meta.CostSensitiveClassifier(pw.OneR(), costs=COSTS).fit(IRIS)
    assert model.to_sql() == model.base.to_sql()
    cheapest = replace(model.learner, minimize_expected_cost=True).fit(IRIS)
    with pytest.raises(pw.DataError, match="cannot be written as SQL"):
        cheapest.to_sql()


def test_rows_stay_apart_however_many_members_answer():
    answers = np.random.default_rng(1).integers(-1, 3, (100, 40))
    answers[1:, 20:] = answers[1:, :20]
    examples, groups = group_alike(list(answers), 40)
    assert (answers[:, examples[groups]] == answers).all()
    assert len(examples) == np.unique(answers, axis=1).shape[1]
