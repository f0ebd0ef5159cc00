import gzip
import json
from pathlib import Path

import pytest

from conformance.command_lines import RECORDING, Case
from pyweka_oner import DataError, DataNotice
from pyweka_oner.commands.classify import run_classifier
from pyweka_oner.io.bundled import dataset_path

IRIS = str(dataset_path("iris"))


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_command_lines_recorded_from_weka(tmp_path):
    answers = json.loads(gzip.decompress(RECORDING.read_bytes()))["answers"]
    assert sum(answer is not None for _, answer in answers) > 100
    for seed, (identity, answer) in enumerate(answers):
        case = Case(seed, tmp_path)
        assert case.identity() == identity, "record again: python -m conformance.command_lines"
        assert case.ours(case.flags) == answer, identity


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("-z Rule", "-z is not supported.*--json"),
        ("-xml options.xml", "-xml is not supported"),
        ("-continue-iterating", "-continue-iterating is not supported"),
        ("-i", "-i is not supported"),
        ("-test x.arff", "unknown options: -test x.arff"),
        ("-B 2 -B 3", "-B is given twice"),
        ("-x ten", "-x needs a whole number, not 'ten'"),
        ("-c 9", "no attribute at that position: the data has 5"),
        ("-c petal", "no attribute 'petal'.*'petallength'"),
        ("-p 2-9", "the position 9 is out of range: there are 5 attributes"),
        ("-p 2-", "-p needs positions from 1"),
        ("-classifications XML", "XML is not supported"),
        ("-threshold-file curve.xlsx", "must end in .arff or .csv"),
        ("-T absent.arff", "cannot read absent.arff"),
        ("--weka-version 3.6", "ambiguous"),
        ("-x 151 -d unwritten.model", "more folds than instances"),
    ],
)
def test_mistakes_are_named_and_write_nothing(flags, message, tmp_path):
    with pytest.raises(DataError, match=message):
        run_classifier("OneR", ["-t", IRIS, *flags.split()])
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[0 5; 1 0]", "line 1: costs must be numbers"),
        ("2 2\n0 1\n1 0", "'3 3'"),
        ("0 3 1", "line 1"),
    ],
)
def test_bad_cost_files(text, message):
    Path("costs").write_text(text)
    with pytest.raises(DataError, match=message):
        run_classifier("OneR", ["-t", IRIS, "-m", "costs"])


@pytest.mark.parametrize(
    "flags",
    [
        ["-t", "data.csv", "-no-cv", "-threshold-file", "./data.csv"],
        ["-t", "data.csv", "-no-cv", "-threshold-file", "out.csv", "-d", "out.csv"],
        ["-l", "saved.model", "-T", "data.csv", "-classifications", "CSV -file saved.model"],
    ],
)
def test_no_file_of_a_command_overwrites_another(flags):
    Path("data.csv").write_text("x,y\nu,a\nv,b\n")
    with pytest.raises(DataError, match="would be overwritten"):
        run_classifier("OneR", flags)


def test_columns_chosen_for_training_follow_into_the_test_file_by_name():
    Path("train.csv").write_text("id,note,x,y\n1,p,u,0\n2,q,v,1\n")
    Path("test.csv").write_text("y,x\n1,v\n0,u\n")
    flags = "-t train.csv -T test.csv --ignore 1-2 --nominal 4 --json"
    assert json.loads(run_classifier("OneR", flags.split()))["test_data"]["correct"] == 2


def test_json():
    summary = json.loads(run_classifier("OneR", ["-t", IRIS, "--json"]))
    model, folds = summary["model"], summary["cross_validation"]
    assert (model["attribute"], model["cuts"], model["correct"]) == ("petalwidth", [0.8, 1.75], 144)
    assert (summary["training_data"]["percent_correct"], folds["percent_correct"]) == (96, 92)
    assert folds["confusion_matrix"] == [[50, 0, 0], [0, 44, 6], [0, 6, 44]]


def test_json_has_null_for_an_undefined_figure():
    text = run_classifier("ZeroR", ["-t", IRIS, "--json", "-p", "0", "-no-cv"])
    section = json.loads(text, parse_constant=pytest.fail)["training_data"]
    assert section["per_class"]["Iris-virginica"]["precision"] is None
    assert set(section["predictions"]["predicted"]) == {"Iris-setosa"}


@pytest.mark.parametrize("model", ["saved.model", "saved.json"])
def test_predicting_a_csv_file_that_has_no_class_column(model):
    Path("train.csv").write_text("id;size;buy\n1;S;0\n2;2;1\n3;L;0\n")
    Path("new.csv").write_text("size\n2\n2\n")
    with pytest.warns(DataNotice):
        run_classifier("OneR", ["-t", "train.csv", "--ignore", "id", "-no-cv", "-d", model])
    flags = ["-l", model, "-T", "new.csv", "-c", "buy", "-classifications", "CSV"]
    with pytest.warns(DataNotice, match="new.csv has no 'buy'"):
        text = run_classifier("OneR", flags)
    assert text.endswith("1,1:?,2:1,,1\n2,1:?,2:1,,1\n\n")


def test_training_on_arff_and_testing_on_csv_with_options():
    Path("test.csv").write_text("class|petalwidth\nIris-virginica|2,1\nIris-setosa|0,2\n")
    flags = ["-t", IRIS, "-T", "test.csv", "--separator", "|", "--decimal", ",", "--json"]
    assert json.loads(run_classifier("OneR", flags))["test_data"]["correct"] == 2


def test_json_keeps_the_columns_that_p_asks_for():
    flags = "-t weather.numeric -no-cv -p 1-2,last -distribution --json"
    rows = json.loads(run_classifier("OneR", flags.split()))["training_data"]["predictions"]
    assert {name: values[:3] for name, values in rows["attributes"].items()} == {
        "outlook": ["sunny", "sunny", "overcast"],
        "temperature": [85, 80, 83],
    }
    assert rows["probabilities"]["yes"][:3] == [0, 0, 1]


def test_explain_follows_the_report():
    flags = ["-t", "weather.nominal", "-d", "saved.model", "--explain"]
    for words in (flags, ["-l", "saved.model", "-T", "weather.nominal", "--explain"]):
        table = run_classifier("OneR", words).rpartition("===")[2]
        assert "outlook sunny -> no 2/5 4/14" in " ".join(table.split())
    first = json.loads(run_classifier("OneR", [*flags, "--json"]))["explanation"][0]
    assert first["branches"][0] == {"condition": "sunny", "label": "no", "errors": 2, "rows": 5}


def test_a_rule_that_memorises_its_rows_is_noticed():
    Path("data.csv").write_text("id,y\n" + "".join(f"n{n},{'ab'[n % 2]}\n" for n in range(20)))
    with pytest.warns(DataNotice, match="'id' has 20 branches for 20 rows") as notices:
        run_classifier("OneR", ["-t", "data.csv"])
    assert len(notices) == 1


@pytest.mark.parametrize(
    ("flags", "section", "correct"),
    [  # As printed by Weka 3.6.14.
        ("-T weather.nominal -no-cv -v -i", "test_data", 10),
        ("-split-percentage 50 -no-cv -v", "test_split", 3),
    ],
)
def test_flags_of_older_releases(flags, section, correct):
    words = f"-t weather.nominal {flags} --weka-version 3.6.14 --json".split()
    assert json.loads(run_classifier("OneR", words))[section]["correct"] == correct


def test_names_in_double_quotes_are_not_positions_or_lists():
    Path("data.csv").write_text('"a,b",1,x,last,z\np,p,u,yes,r\nq,q,v,no,s\n')
    flags = ["-t", "data.csv", "-no-cv", "--ignore", '"a,b","1",5', "--class", '"last"', "--json"]
    model = json.loads(run_classifier("OneR", flags))["model"]
    assert (model["class"], list(model["scores"])) == ("last", ["x"])
