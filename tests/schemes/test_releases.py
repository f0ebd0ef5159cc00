import gzip
from pathlib import Path

import numpy as np
import pytest

import pyweka_oner as pw
from pyweka_oner import fastpaths
from pyweka_oner.java import sorting
from pyweka_oner.schemes.oner.releases import find_release
from tests.schemes.recorded import RELEASES, check_cross_validated, check_generated


def recorded(name):
    path = Path(__file__).parent / "recordings" / f"{name}.jsonl.gz"
    return gzip.decompress(path.read_bytes()).splitlines()


def column(values, classes, weights=None):
    attributes = [pw.Attribute("x"), pw.Attribute("class", "nominal", ("a", "b"))]
    return pw.Dataset(attributes, [np.array(values, float), np.array(classes)], weights=weights)


@pytest.mark.parametrize("fast", [False, True])
@pytest.mark.parametrize("release", RELEASES)
def test_generated_cases(release, fast):
    lines = recorded("generated")
    assert len(lines) == 1500
    with fastpaths.forced(fast), pw.limit_threads(1):
        check_generated(lines, release)


@pytest.mark.parametrize("release", RELEASES)
def test_bundled_data(release):
    lines = recorded("bundled")
    assert len(lines) == 45
    with fastpaths.forced(True):
        check_cross_validated(
            lines, release, lambda file: pw.load_dataset(file[:-5].replace(".", "-"))
        )


@pytest.mark.parametrize(
    ("version", "like"),
    [
        *[(version, "3.6.0") for version in ("3.4.5", "3.4", "3.5.8", "3.6.5", "3.7.4", "3-6-1")],
        *[(version, "3.6.8") for version in ("3.6.6", "3.7.5", "3.7.7")],
        *[(version, "3.6.9") for version in ("3.7.8", "3.7.9")],
        *[(version, "3.6.14") for version in ("3.6.10", "3.7.10")],
        *[(version, "3.9.7") for version in ("3.8", "3.8.6", "3.9")],
    ],
)
def test_releases_that_behave_alike(version, like):
    assert find_release(version) == find_release(like)


@pytest.mark.parametrize(
    ("version", "message"),
    [
        ("3.6", "ambiguous.*3.6.0 to 3.6.5, 3.6.6 to 3.6.8, 3.6.9, 3.6.10 to 3.6.15$"),
        (3.7, "ambiguous"),
        *[(text, "not known.*3.4.5 to 3.4.19") for text in ("3.4.4", "3.6.16", "4.0", "", None)],
        (["3.6.0"], "not known"),
    ],
)
def test_other_versions_get_the_choices(version, message):
    with pytest.raises(pw.DataError, match=message):
        pw.OneR(weka_version=version)


@pytest.mark.parametrize("release", RELEASES)
def test_older_releases_count_a_weighted_row_once(release):
    data = column([1, 1, 1], [0, 0, 1], weights=np.array([1, 1, 9.0]))
    expected = "x:\n\tnot ?\t-> a\n(2/3 instances correct)\n"
    assert str(pw.OneR(weka_version=release).fit(data)) == expected


def rise_and_fall(half):
    """Each value twice; the class is whether it is in the upper half, but for the very first."""
    values = np.concatenate([np.arange(half), np.arange(half)[::-1]])
    classes = (values >= half // 2).astype(int)
    classes[0] = 1
    return values, classes


@pytest.mark.parametrize("release", RELEASES)
def test_values_that_overflow_the_stack_of_old_weka(release):
    values, classes = rise_and_fall(20_000)
    model = pw.OneR(weka_version=release).fit(column(values, classes))
    assert (model.cuts.tolist(), model.correct) == ([9999.5], 39_999)


def test_quadratic_sorting_is_refused_only_where_the_order_of_ties_matters(monkeypatch):
    monkeypatch.setattr(sorting, "MAX_EXTRA_STEPS", 1000)
    learner = pw.OneR(weka_version="3.6.0")
    values, classes = rise_and_fall(2000)
    with pytest.raises(pw.DataError, match=r"attribute 'x'.*limit of 1,000 extra steps"):
        learner.fit(column(values, np.arange(4000) % 2))
    classes[0] = 0
    assert learner.fit(column(values, classes)).correct == 4000
