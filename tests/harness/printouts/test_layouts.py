"""Printouts as people keep them."""

import re
import textwrap

import pytest

from pyweka_oner import DataError, cli
from pyweka_oner.harness.cases import Input, Plan, Run
from pyweka_oner.harness.printouts.checking import check_printout
from pyweka_oner.io.bundled import dataset_path
from tests.harness.printouts.saved import FOLDER, IRIS, WEATHER, statuses, text_of
from tests.harness.recorded import data_file, recording

ONER, ZEROR = "weka.classifiers.rules.OneR", "weka.classifiers.rules.ZeroR"
GERMAN, PROGRAM = text_of("3.9.7-iris-german"), text_of("3.9.7-weather-program")
# What the program prints of OneR: the rule, and then the evaluation.
RULE, EVALUATION = PROGRAM[PROGRAM.index("outlook:") : PROGRAM.index("Naive")].split("Results")
J48 = PROGRAM[PROGRAM.index("Correctly") : PROGRAM.index("outlook:")]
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
    def check(text, *paths, **plan):
        (path := tmp_path / "result.txt").write_bytes(text.encode())
        return check_printout(path, paths, Plan(**plan))

    return check


def printed(name, run):
    given = Input(data_file(name))
    recording().ask(given, None)
    return recording().ask(given, run).facts["report"]["command line"]


@pytest.mark.parametrize(
    ("name", "run"),
    [
        ("soybean.arff", Run(f"{ONER} -B 6", "folds", 10)),
        ("glass.arff", Run(f"{ONER} -B 1", "split", 66)),
        ("cpu.arff", Run(ZEROR, "folds", 10)),
        ("class_only.arff", Run(f"{ONER} -B 6", "training")),
    ],
    ids=str,
)
def test_command_line(name, run, check):
    (result,) = check(printed(name, run), data_file(name), percentage=10)
    assert result.status == "identical", result.explain()
    assert set(result.checked) == {"rule", "figures"}


def test_decimal_commas_crlf_and_byte_order_mark(check):
    assert "1,000" in GERMAN
    assert statuses(check("\ufeff" + GERMAN.replace("\n", "\r\n"), IRIS)) == "i"


@pytest.mark.parametrize("version", OLDER)
def test_older_release_is_named(version, check):
    (result,) = check(OLDER_TEXT.format(*OLDER[version]), IRIS)
    assert result.status == "identical"
    assert f"--weka-version {version}:" in result.explain()


def test_false_figures_without_headings_fail(check):
    (result,) = check(text_of("false"), IRIS)
    assert (result.differences[0].weka, result.differences[0].ours) == (
        "Correctly Classified Instances 149 99.3333 %",
        "Correctly Classified Instances 50 33.3333 %",
    )


@pytest.mark.parametrize(
    "set_off",
    [
        lambda text: f"```text\n{text}```\n",
        lambda text: f"```r\nset.seed(1)\n```\n```\n{textwrap.indent(text, '## ')}```\n",
        lambda text: textwrap.indent(text, "## "),
        lambda text: textwrap.indent(text, "#> "),
        lambda text: textwrap.indent(text, "> "),
        lambda text: textwrap.indent(text, "    "),
    ],
    ids=["fence", "knitr", "hashes", "reprex", "quotation", "indented"],
)
def test_inside_a_document(set_off, check):
    document = (
        f"# Week 3\n\n### J48\n\n{set_off(J48)}\n### OneR\n\n{set_off(RULE)}\n"
        f"With 10 folds it is far worse than J48 was.\n\n{set_off(EVALUATION)}\nThat is 43%.\n"
    )
    assert statuses(check(document, WEATHER)) == "si"
    assert statuses(check(document.replace("42.8571", "42.8572"), WEATHER)) == "sf"


def test_a_rule_cut_short_in_a_block_of_its_own_is_not_prose(check):
    rule = RULE.partition("(")[0].replace("rainy\t-> yes", "rainy\t-> no")
    assert statuses(check(f"```\n{rule}```\nThen:\n```\n{EVALUATION}```\n", WEATHER)) == "f"
    assert statuses(check(f"Steps:\n\nRules -> OneR, 1\n```\n{RULE}```\n", WEATHER)) == "i"


def test_branches_in_rs_order(check):
    name, *branches, score = RULE.strip().splitlines()
    text = "\n".join([name, *sorted(branches), score])
    assert sorted(branches) != branches
    assert statuses(check(text, WEATHER)) == "i"
    assert statuses(check(text.replace("rainy\t-> yes", "rainy\t-> no"), WEATHER)) == "f"


def test_a_terminal_session_gives_its_own_flags(check):
    text = printed("iris.arff", Run(f"{ONER} -B 1", "folds", 2))
    command = f"$ java -cp weka-3.9.7.jar {ONER} -B 1 -t iris.arff -x 2\n"
    assert statuses(check(command + text, IRIS)) == "i"
    assert statuses(check(text, IRIS)) == "f"


def test_what_the_text_leaves_unsaid_is_tried(check):
    text = printed("iris.arff", Run(f"{ONER} -B 1", "folds", 2))
    (result,) = check(text[text.index("=== Error") :], IRIS, folds=[10, 2])
    assert (result.differences, result.notes[-1]) == ([], "as OneR -B 1 -x 2 -s 1, class 'class'")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (RULE + EVALUATION + "Accuracy: 99.0\n", "Accuracy: 99.0"),
        (f"Accuracy: 99.0\n{RULE}", "Accuracy: 99.0"),
        (RULE + "OneR accuracy: 99.0\n" + EVALUATION, "OneR accuracy: 99.0"),
        (RULE + EVALUATION + "OneR accuracy: 99.0\n", "OneR accuracy: 99.0"),
        (RULE + EVALUATION + "OneR accuracy: 99.0\nJ48\n" + J48, "OneR accuracy: 99.0"),
        (RULE + EVALUATION.replace("Kappa", "Total Cost 8\nKappa"), "Total Cost 8"),
        (RULE + "=== Stratified cross-validation ===\n", "no figure"),
        (f"Relation: weather-weka.filters.unsupervised.attribute.Center\n{RULE}", "Center"),
    ],
    ids=["after", "before", "within", "named", "before another", "costs", "empty", "filter"],
)
def test_what_cannot_be_checked_fails_by_name(text, named, check):
    result = check(text, WEATHER)[0]
    assert result.status == "failed"
    assert re.search(f"not checked: .*{named}", result.explain())


def test_a_number_before_the_result_is_owned_up_to(check):
    assert statuses(check(f"Week 3\n{RULE}", WEATHER)) == "p"


def test_only_what_is_surely_another_classifiers_is_skipped(check):
    assert statuses(check(J48, WEATHER)) == "f"
    assert statuses(check(f"J48\n{J48}{RULE}", WEATHER)) == "si"
    assert statuses(check(f"weka.classifiers.trees.J48 -C 0.25\n{RULE}", WEATHER)) == "i"
    assert statuses(check(f"{RULE}Results of J48\n{J48}", WEATHER)) == "is"


def test_our_figure_in_a_skipped_result_fails(check):
    assert statuses(check(f"J48\n{J48}OneR accuracy: 99.0\n", WEATHER)) == "f"
    assert statuses(check(f"OneR accuracy: 99.0\nJ48\n{J48}{RULE}", WEATHER)) == "fi"


def test_a_table_alone_is_checked_to_its_last_line(check):
    table = EVALUATION.partition("By Class ===")[2].partition("===")[0]
    assert statuses(check(table, WEATHER)) == "i"
    assert statuses(check(table.replace("Avg.    0.429", "Avg.    0.430"), WEATHER)) == "f"


def test_a_column_that_weka_lacks_fails(tmp_path):
    text = (FOLDER / "3.6.14-weather-results.arff").read_text()
    (path := tmp_path / "results.arff").write_text(text.replace("Kappa_statistic", "Merit"))
    assert "not checked: Merit" in check_printout(path, [WEATHER], Plan())[0].explain()


def test_skipping_everything_is_no_success(tmp_path, capsys):
    (path := tmp_path / "result.txt").write_text(f"J48\n{J48}")
    assert cli.main(["conform", "--printout", str(path), "weather.numeric"]) == 2
    assert "skipped\n  a result of J48" in capsys.readouterr().out


def test_other_data_fails(check):
    assert statuses(check(GERMAN, dataset_path("glass"))) == "f"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "neither a model nor an evaluation"),
        (GERMAN.replace("on training data ===", "on test data ==="), "give its file"),
    ],
    ids=["empty", "test set"],
)
def test_unusable_printout(text, message, check):
    with pytest.raises(DataError, match=message):
        check(text, IRIS)


def test_an_experiment_with_the_order_preserved():
    (result,) = check_printout(FOLDER / "3.9.7-weather-in-order.arff", [WEATHER], Plan())
    assert (result.status, result.notes[-1][-8:]) == ("identical", "in order")


def test_result_files_need_their_data_and_skip_other_learners():
    folder, labor = FOLDER.parents[1] / "experiments/results", dataset_path("labor")
    assert statuses(check_printout(folder / "oner.arff", [IRIS, labor], Plan())) == "ii"
    assert statuses(check_printout(folder / "oner.arff", [IRIS], Plan())) == "if"
    assert statuses(check_printout(folder / "j48.csv", [IRIS], Plan())) == "ss"
