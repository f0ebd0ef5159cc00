"""The harness on the bundled data, the awkward files and the UCI collection."""

from pathlib import Path

import pytest

from pyweka_oner.harness.cases import Plan, find_files
from pyweka_oner.harness.check import check_file
from pyweka_oner.harness.oracles.live import LiveWeka
from pyweka_oner.harness.oracles.weka_runs import has_current_layout
from pyweka_oner.io.files import write_text

ROOT = Path(__file__).parents[1]
AWKWARD = find_files([ROOT / "tests" / "edge", ROOT / "conformance" / "cases"])
UCI_FILES = 67
LARGE_BYTES = 200_000


def status_of(result, weka):
    """An older Weka has another report and fewer figures, so every file is partly checked."""
    if not has_current_layout(weka):
        result.unchecked = [what for what in result.unchecked if "nothing comparable" not in what]
    return result.status


@pytest.mark.parametrize("path", find_files([]), ids=lambda path: path.name)
def test_bundled(path, weka):
    result = check_file(path, Plan(), LiveWeka(weka))
    assert status_of(result, weka) == "identical", result.explain()


@pytest.mark.parametrize("path", AWKWARD, ids=lambda path: path.name)
def test_edge(path, weka):
    result = check_file(path, Plan(bucket_sizes=[6, 1], folds=[2]), LiveWeka(weka))
    assert not result.differences, result.explain()
    assert result.compared or result.remarks()


@pytest.mark.parametrize("number", range(UCI_FILES))
def test_uci(number, weka, shared):
    paths = find_files([shared / "uci"])
    assert len(paths) == UCI_FILES
    # Every file gets the default bucket size, and the others and the seeds vary between files.
    seeds = [number + 2] if paths[number].stat().st_size > LARGE_BYTES else [1, number + 2]
    plan = Plan(bucket_sizes=[6, (1, 2, 3, 15)[number % 4]], seeds=seeds)
    result = check_file(paths[number], plan, LiveWeka(weka))
    # Weka's command cannot be steered round a column that only some folds lack.
    expected = ["identical", "known", *["partly"] * ("all-missing-column" in result.known)]
    assert status_of(result, weka) in expected, f"{paths[number].name}: {result.explain()}"
    assert result.known <= {"all-missing-column", "unlabelled-in-curves"}


@pytest.mark.parametrize(
    ("name", "reading"),
    [
        ("datasets/vote.arff", {"target": 0}),
        ("datasets/labor.arff", {"target": "pension", "ignore": ["class", 0]}),
        ("datasets/iris.arff", {"target": "petalwidth"}),
        ("tests/edge/string_attribute.arff", {"ignore": ["note"]}),
        ("tests/edge/accents_latin1.arff", {"encoding": "latin-1"}),
        ("tests/edge/numeric_looking_class.csv", {"nominal": [0, "buy"]}),
    ],
    ids=str,
)
def test_reading_options(name, reading, weka):
    plan = Plan(bucket_sizes=[2], folds=[2], reading=reading)
    result = check_file(ROOT / name, plan, LiveWeka(weka))
    assert status_of(result, weka) in ("identical", "known"), result.explain()


RELATIONAL = "@relation r\n@attribute b relational\n@attribute x real\n@end b\n@data\n'1'\n"
ROWS = "".join(f"{number},{'xy'[number % 3 > 0]}\n" for number in range(40))


@pytest.mark.parametrize(
    ("name", "content", "status"),
    [
        ("upper.CSV", f"a,b\n{ROWS}", "identical"),
        ("packed.csv.gz", f"a,b\n{ROWS}", "identical"),
        ("total.csv", f"a,b\n{ROWS}Total,\n", "known"),
        ("title.csv", f"Sales\na,b\n{ROWS}", "known"),
        ("stray.csv", f"a,b\n{ROWS}1.5,x\noops,x\n", "refused"),
        ("bags.arff", RELATIONAL, "refused"),
    ],
    ids=lambda text: text[:14],
)
def test_files_as_users_have_them(name, content, status, weka, tmp_path):
    write_text(tmp_path / name, content)
    result = check_file(tmp_path / name, Plan(bucket_sizes=[1], seeds=[1]), LiveWeka(weka))
    assert status_of(result, weka) == status, result.explain()
