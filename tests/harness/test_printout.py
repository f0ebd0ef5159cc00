"""The files in printouts/ are Weka's own output; the second was made in a German locale."""

from pathlib import Path

import pytest

from pyweka_oner import DataError
from pyweka_oner.harness.cases import Input, Plan, Run
from pyweka_oner.harness.printouts.checking import check_printout
from tests.harness.recorded import data_file, recording

FOLDER = Path(__file__).parent / "printouts"
ONER, ZEROR = "weka.classifiers.rules.OneR", "weka.classifiers.rules.ZeroR"
OLD_SPLIT = (FOLDER / "3.6.14-weather-split.txt").read_text()
GERMAN = (FOLDER / "3.9.7-iris-german.txt").read_text()
# What these releases give for iris.
OLDER = {
    "3.6.0": ("petallength", 2.45, 4.85, 143, "0 44 6", "0 3 47"),
    "3.6.8": ("petalwidth", 0.8, 1.65, 144, "0 43 7", "0 3 47"),
    "3.6.9": ("petallength", 2.45, 4.85, 143, "0 44 6", "0 4 46"),
}
OLDER_TEXT = """{0}:
 < {1} -> Iris-setosa
 < {2} -> Iris-versicolor
 >= {2} -> Iris-virginica
({3}/150 instances correct)
=== Stratified cross-validation ===
Total Number of Instances 150
=== Confusion Matrix ===
 50 0 0 | a = Iris-setosa
 {4} | b = Iris-versicolor
 {5} | c = Iris-virginica
"""


@pytest.fixture
def check(tmp_path):
    def check(text, *names, **plan):
        (path := tmp_path / "result.txt").write_bytes(text.encode())
        return check_printout(path, list(map(data_file, names)), Plan(**plan))

    return check


def printed(name, run):
    given = Input(data_file(name))
    recording().ask(given, None)
    return recording().ask(given, run).facts["report"]["command line"]


def as_explorer(text, scheme, mode):
    """Put the model and the last evaluation under the Explorer's headings."""
    model = text[text.index("=== Classifier model") : text.index("Time taken")]
    title = "Evaluation on test split" if "split" in mode else "Stratified cross-validation"
    return (
        f"=== Run information ===\n\nScheme:       weka.classifiers.rules.{scheme}\n"
        "Relation:     data\nInstances:    150\nAttributes:   5\n  [list of attributes omitted]\n"
        f"Test mode:    {mode}\n\n{model}=== {title} ===\n=== Summary ===\n\n"
        + text[text.rindex("Correctly Classified") :]
    )


@pytest.mark.parametrize(
    ("name", "run"),
    [
        ("soybean.arff", Run(f"{ONER} -B 6", "folds", 10)),
        ("glass.arff", Run(f"{ONER} -B 1", "split", 66)),
        ("vote.arff", Run(ZEROR, "folds", 10)),
        ("cpu.arff", Run(ZEROR, "folds", 10)),
        ("class_only.arff", Run(f"{ONER} -B 6", "training")),
    ],
    ids=str,
)
def test_command_line(name, run, check):
    (result,) = check(printed(name, run), name, percentage=10)
    assert result.status == "identical", result.explain()
    assert set(result.checked) == {"rule", "figures"}
    assert len(result.notes) == 1


def test_old_layout_with_the_model_of_the_training_split(check):
    assert check(OLD_SPLIT, "weather.numeric.arff")[0].status == "identical"


def test_decimal_commas_crlf_and_byte_order_mark(check):
    assert "1,000" in GERMAN
    assert check("\ufeff" + GERMAN.replace("\n", "\r\n"), "iris.arff")[0].status == "identical"


def test_explorer_buffers_give_their_own_options(check):
    folds = printed("iris.arff", Run(f"{ONER} -B 1", "folds", 2))
    split = printed("iris.arff", Run(ZEROR, "split", 66))
    text = as_explorer(folds, "OneR -B 1", "2-fold cross-validation")
    text += as_explorer(split, "ZeroR ", "split 66,0% train, remainder test")
    assert [result.status for result in check(text, "iris.arff")] == ["identical"] * 2


@pytest.mark.parametrize("version", OLDER)
def test_older_release_is_named(version, check):
    (result,) = check(OLDER_TEXT.format(*OLDER[version]), "iris.arff")
    assert result.status == "identical"
    assert f"--weka-version {version}:" in result.explain()


@pytest.mark.parametrize(
    ("old", "new", "place"),
    [
        ("< 0.8", "< 0.81", "rule: text, line 2"),
        ("0.94  ", "0.95  ", "figures: Kappa statistic"),
        ("1,000    0,000", "1,000    0,001", "figures: FP Rate, class 'Iris-setosa'"),
        (" 50  0  0 |", " 49  1  0 |", "figures: matrix, line 1"),
    ],
)
def test_altered_printout_fails(old, new, place, check):
    assert old in GERMAN
    (result,) = check(GERMAN.replace(old, new, 1), "iris.arff")
    assert place in result.differences[0].where
    assert "no older release" in result.explain()


def test_other_data_fails(check):
    assert check(GERMAN, "glass.arff")[0].status == "failed"


def test_section_without_figures_fails(check):
    assert check("=== Stratified cross-validation ===\n", "iris.arff")[0].status == "failed"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "neither a model nor an evaluation"),
        ("Scheme: weka.classifiers.trees.J48 -C 0.25\n" + GERMAN, "a result of J48"),
        (GERMAN.replace("on training data ===", "on test data ==="), "give its file"),
    ],
    ids=["empty", "J48", "test set"],
)
def test_unusable_printout(text, message, check):
    with pytest.raises(DataError, match=message):
        check(text, "iris.arff")


def test_every_result_in_a_file_is_checked(check):
    oner, zeror = (
        printed("iris.arff", Run(learner, "folds", 10)) for learner in (f"{ONER} -B 6", ZEROR)
    )
    results = check(oner + zeror + oner.replace("1.75", "9.99"), "iris.arff")
    assert [bool(result.differences) for result in results] == [False, False, True]


def test_what_the_text_leaves_unsaid_is_tried(check):
    text = printed("iris.arff", Run(ZEROR, "folds", 2))
    (result,) = check(text[text.index("=== Error") :], "iris.arff", folds=[10, 2])
    assert (result.differences, result.notes[-1]) == ([], "as ZeroR")
