"""Every filter, meta-classifier and evaluator, as a command and in the library, small and large."""

import pytest

import pyweka_oner as pw
from pyweka_oner.java.options import join_options
from pyweka_oner.protocols.registry import SCHEMES
from tests.benchmarks.test_reading import assert_same

ONER = "weka.classifiers.rules.OneR"
SELECTION = "weka.attributeSelection."
COLUMNS = "weka.filters.unsupervised.attribute."
SMALL = ("credit-g",)

FILTERS = [name for name in SCHEMES if name.startswith("weka.filters.")]
# Options, and the shape of the large data, where the defaults would leave a filter nothing to do.
FILTER_OPTIONS = {
    "Remove": ["-R", "2,4"],
    "Reorder": ["-R", "2-last,1"],
    "StringToNominal": ["-R", "first"],
    "RemoveWithValues": ["-C", "2", "-S", "20"],
    "MultiFilter": ["-F", f"{COLUMNS}ReplaceMissingValues", "-F", f"{COLUMNS}Normalize"],
}
FILTER_SHAPES = {
    "NumericToNominal": "few values",
    "StringToNominal": "strings",
    "ReplaceMissingValues": "half missing",
    "MultiFilter": "half missing",
}
WRAPPERS = {
    "Bagging": [],
    "AdaBoostM1": [],
    "CVParameterSelection": ["-P", "B 3 6 2", "-X", "3"],
    "CostSensitiveClassifier": ["-cost-matrix", "[0 5; 1 0]"],
    "FilteredClassifier": [],
    "AttributeSelectedClassifier": [],
}
EVALUATORS = {
    "OneRAttributeEval": "Ranker",
    "InfoGainAttributeEval": "Ranker",
    "CfsSubsetEval": "BestFirst",
}

small_and_large = pytest.mark.parametrize("large", [False, True], ids=["small", "large"])


def filter_case(name, large):
    """Return the title of the work, the case, the command's words and the shape of the data."""
    short = name.rpartition(".")[2]
    case = f"supervised {short}" if ".supervised." in name else short
    words = [name, *FILTER_OPTIONS.get(short, ())]
    if large:
        return "Filters, 100,000 rows", case, words, (FILTER_SHAPES.get(short, "mixed"), 100_000)
    return "Filters, credit-g", case, words, SMALL


@pytest.mark.parametrize("name", FILTERS)
@small_and_large
def test_filter_command(race_command, arff_file, name, large):
    work, case, words, shape = filter_case(name, large)
    files = "-c", "last", "-i", arff_file(*shape)
    race_command(work, *words, *files, case=case, target=2 if large else None)


@pytest.mark.parametrize("name", FILTERS)
@small_and_large
def test_filter(race, weka, weka_scheme, both, name, large):
    work, case, words, shape = filter_case(name, large)
    data, instances = both(*shape)
    scheme = pw.from_weka(join_options(words))

    def theirs():
        rival = weka_scheme(*words)
        rival.setInputFormat(instances)
        return weka.java("weka.filters.Filter").useFilter(instances, rival)

    assert_same(*race(work, lambda: scheme.apply(data), theirs, case=case))


def wrapper_words(name):
    return [f"weka.classifiers.meta.{name}", *WRAPPERS[name], "-W", ONER]


@pytest.mark.parametrize("name", WRAPPERS)
@small_and_large
def test_wrapper_command(race_command, arff_file, name, large):
    scheme, *options = wrapper_words(name)
    path = arff_file("2 classes", 20_000) if large else arff_file(*SMALL)
    if large and name in ("Bagging", "AdaBoostM1"):
        race_command(f"`{name}`, 20,000 rows", scheme, "-t", path, *options, target=5)
    else:
        work = "Other meta-classifiers, 20,000 rows" if large else "Meta-classifiers, credit-g"
        race_command(work, scheme, "-t", path, *options, case=name)


@pytest.mark.parametrize("name", WRAPPERS)
@small_and_large
def test_wrapper(race_folds, both, name, large):
    data = both("2 classes", 5000) if large else both(*SMALL)
    case = f"{name}, {'5,000 rows' if large else 'credit-g'}"
    ours, theirs = race_folds("Meta-classifiers", wrapper_words(name), *data, case=case)
    # AdaBoostM1's probabilities depend on the last bit of a logarithm.
    assert ours == (pytest.approx(theirs, rel=1e-12) if name == "AdaBoostM1" else theirs)


@pytest.mark.parametrize(("rows", "columns", "target"), [(100, 2000, 5), (100_000, 20, 10)])
def test_ranking_command(race_command, arff_file, rows, columns, target):
    path = arff_file("continuous" if rows < columns else "mixed", rows, columns)
    work = f"`OneRAttributeEval`, {rows:,} by {columns:,}"
    race_command(work, f"{SELECTION}OneRAttributeEval", "-i", path, target=target)


@pytest.mark.parametrize("name", list(EVALUATORS)[1:])
@pytest.mark.parametrize(
    ("case", "shape"),
    [
        ("credit-g", SMALL),
        ("100 by 2,000", ("continuous", 100, 2000)),
        ("100,000 rows", ("mixed", 100_000)),
    ],
)
def test_evaluator_command(race_command, arff_file, name, case, shape):
    words = SELECTION + name, "-i", arff_file(*shape), "-s", SELECTION + EVALUATORS[name]
    race_command("Other evaluators", *words, case=f"{name}, {case}")


@pytest.mark.parametrize("name", EVALUATORS)
@small_and_large
def test_evaluator(race, weka, weka_scheme, both, name, large):
    data, instances = both("mixed", 30_000) if large else both(*SMALL)
    evaluator, search = pw.from_weka(name), pw.from_weka(EVALUATORS[name])

    def theirs():
        selection = weka.java(f"{SELECTION}AttributeSelection")()
        selection.setEvaluator(weka_scheme(SELECTION + name))
        selection.setSearch(weka_scheme(SELECTION + EVALUATORS[name]))
        selection.SelectAttributes(instances)
        return list(selection.selectedAttributes())[:-1]

    case = f"{name}, {'30,000 rows' if large else 'credit-g'}"
    ours, chosen = race(
        "Evaluators", lambda: search.select(evaluator, data).positions, theirs, case=case
    )
    assert list(ours) == chosen
