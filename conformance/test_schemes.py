"""Every registered learner and filter, with random options, on real and on generated data."""

import random

import pytest

import pyweka_oner as pw
from conformance.record_schemes import SCHEMES, plan_for
from pyweka_oner.harness.cases import find_files
from pyweka_oner.harness.check import check_file
from pyweka_oner.harness.generated.options import Chooser
from pyweka_oner.harness.generated.scope import Scope
from pyweka_oner.harness.generated.search import search
from pyweka_oner.harness.oracles.live import LiveWeka
from pyweka_oner.schemes.oner.releases import CURRENT_VERSION

LARGEST_BYTES = 40_000


@pytest.fixture
def oracle(weka):
    if weka.version != CURRENT_VERSION:
        pytest.skip("filters and meta-classifiers follow only the current Weka")
    return LiveWeka(weka)


def check(cls, path, seed, oracle):
    chooser = Chooser(random.Random(seed).choice, len(pw.read(path).target.labels) or 2)
    for scheme in filter(None, (chooser.scheme(cls) for _ in range(5))):
        result = check_file(path, plan_for(scheme), oracle)
        assert result.status not in ("failed", "error"), f"{path}\n{result.explain()}"
        if result.compared:  # Both sides refuse many random options.
            return 1
    return 0


def each_on_some(cls, paths, count, oracle):
    """``--cases`` widens the choice, until it takes in all the files."""
    small = [path for path in paths if count >= len(paths) or path.stat().st_size < LARGEST_BYTES]
    chosen = random.Random(cls.java_name).sample(small, min(count, len(small)))
    return sum(check(cls, path, f"{cls.java_name} {path.name}", oracle) for path in chosen)


@pytest.mark.parametrize("cls", SCHEMES, ids=lambda cls: cls.java_name)
def test_bundled(cls, oracle, pytestconfig):
    count = pytestconfig.getoption("--cases") // 1000
    assert each_on_some(cls, find_files([]), max(count + 1, 2), oracle)


@pytest.mark.parametrize("cls", SCHEMES, ids=lambda cls: cls.java_name)
def test_uci(cls, oracle, shared, pytestconfig):
    count = pytestconfig.getoption("--cases") // 1000
    assert each_on_some(cls, find_files([shared / "uci"]), max(count, 2), oracle)


def test_generated(oracle, pytestconfig):
    count = pytestconfig.getoption("--cases") // 6
    found = search(count, 1, oracle, Scope(SCHEMES))
    assert found.failure is None, f"{found.results[-1].explain()}\n{found.failure.text}"
    assert sum(result.compared for result in found.results) > 0.6 * count


@pytest.mark.parametrize(
    ("command", "attributes", "rows", "known"),
    [
        ("Normalize", "d date yyyy", "2001,a 2002,b 2004,a", "scaled-dates"),
        ("AllFilter", "s string {2}", "x,a y,b", "string-weight"),
        ("Remove -R first-last", "x real", "1,a 2,b", "filter-output"),
        ("unsupervised.attribute.Discretize -D", "x real", "1,a 2,b 3,a", "filter-aborts"),
        ("RemoveWithValues -L 1 -H -F", "x real", "1,a 2,b 3,a 4,b", "filter-aborts"),
        (
            "AttributeSelection -E InfoGainAttributeEval",
            "x real",
            "1,a 2,b 3,?",
            "selection-aborts",
        ),
        (
            "Bagging -W OneR",
            "x real\n@attribute y real",
            "1,1,a 2,?,b 3,?,a 4,?,b",
            "all-missing-column",
        ),
        (
            "CVParameterSelection -X 2 -P 'B 3 3 2' -W OneR",
            "x real",
            "1,a 2,b " * 4,
            "endless-tuning",
        ),
        (
            "FilteredClassifier -F AllFilter -W OneR",
            "x real",
            "1,a,{2} 2,b,{2} " * 3,
            "equal-weights",
        ),
    ],
)
def test_what_a_known_difference_hides_is_owned_up_to(
    command, attributes, rows, known, oracle, tmp_path
):
    header = f"@relation r\n@attribute {attributes}\n@attribute c {{a,b}}\n@data\n"
    (path := tmp_path / "data.arff").write_text(header + rows.replace(" ", "\n"))
    result = check_file(path, plan_for(pw.from_weka(command.replace("'", '"'))), oracle)
    assert (result.differences, known in result.known) == ([], True), result.explain()
    assert result.fails(strict=True)


@pytest.mark.parametrize(
    ("command", "rows"),
    [
        ("Bagging -O -output-out-of-bag-complexity-statistics -W ZeroR", "0,1 0,2 0,4 0,9"),
        ("Bagging -O -W ZeroR", "0,1e308 0,1e308 0,-1e308 0,1e308 0,-1e308 0,-1e308"),
        ("unsupervised.attribute.Discretize -B 2 -precision -1", "0,1 200,2 400,3"),
        ("Normalize -S -1 -T -0.0", "{0,1} {0,2,1,3} {0,5}"),
    ],
)
def test_rare_case_from_a_long_search(command, rows, oracle, tmp_path):
    header = "@relation r\n@attribute x real\n@attribute y real\n@data\n"
    (path := tmp_path / "data.arff").write_text(header + rows.replace(" ", "\n"))
    result = check_file(path, plan_for(pw.from_weka(command)), oracle)
    assert result.status in ("identical", "known"), result.explain()


@pytest.mark.parametrize(
    "command",
    [
        "Bagging -I 0 -W OneR",
        "AdaBoostM1 -I 0 -W OneR",
        "AdaBoostM1 -I 2 -W ZeroR",
        "AdaBoostM1 -I 1 -Q -W ZeroR",
        "Bagging -I 0 -W CVParameterSelection -- -X 2 -W ZeroR",
        "Bagging -I 0 -W FilteredClassifier -- -F AllFilter -W OneR",
        "Bagging -I 0 -W AttributeSelectedClassifier -- -W OneR",
    ],
)
def test_wrappers_on_rows_without_a_class(command, oracle, tmp_path):
    text = "@relation r\n@attribute x real\n@attribute c {a,b}\n@data\n" + "1,?\n" * 4
    (path := tmp_path / "data.arff").write_text(text)
    result = check_file(path, plan_for(pw.from_weka(command)), oracle)
    assert (result.differences, result.compared + result.refused) == ([], 3), result.explain()
