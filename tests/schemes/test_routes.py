"""Every shortcut gives the model of the plain route, which other tests hold against Weka."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import pyweka_oner as pw
from pyweka_oner import fastpaths
from pyweka_oner.core.columns import SparseColumn
from pyweka_oner.core.folds import cross_validation_splits
from pyweka_oner.schemes.oner import blocks, counts, training_sets
from pyweka_oner.schemes.oner.merits import column_merits

seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)
SPECIAL = [0.0, -0.0, 1.0, 1.0000000000000002, -1.0, 2.5, np.nan]


@st.composite
def datasets(draw):
    size, class_count = draw(st.integers(4, 40)), draw(st.integers(2, 5))

    def column(cells):
        return np.array(draw(st.lists(cells, min_size=size, max_size=size)))

    def nominal(name, count):
        attribute = pw.Attribute(name, "nominal", tuple(map(str, range(count))))
        return attribute, column(st.integers(-1, min(count - 1, 4)))

    wide = st.sampled_from(SPECIAL) | st.floats()
    pairs = [
        (pw.Attribute("narrow"), column(st.sampled_from(SPECIAL))),
        (pw.Attribute("wide"), column(wide)),
        nominal("few", 3),
        (pw.Attribute("whole"), column(st.integers(-3, 9).map(float))),
        nominal("many", 200),
    ]
    chosen = draw(st.lists(st.sampled_from(range(5)), min_size=1, unique=True))
    attributes, columns = zip(
        *(pairs[i] for i in chosen), nominal("class", class_count), strict=True
    )
    return pw.Dataset(attributes, columns)


learners = st.builds(
    pw.OneR,
    min_bucket_size=st.integers(1, 4),
    weka_version=st.sampled_from(["3.9.7", "3.9.7", "3.6.0", "3.6.9"]),
)


def sparse(data):
    def stored(values):
        rows = np.flatnonzero(values != 0)
        return SparseColumn(rows, values[rows], len(values))

    return replace(data, columns=list(map(stored, data.columns)))


def described(train, data, priors=True):
    """The text, scores and predictions of each model, as far as the first refusal."""
    found = []
    try:
        for model in train():
            found.append((str(model), model.scores, priors and model.priors.totals.tolist()))
            found.append(model.predict(data).tolist())
    except pw.DataError as error:
        found.append(str(error))
    return found


@seeded
@given(datasets(), learners, st.booleans(), st.booleans())
def test_fast_sparse_and_threaded_fits(data, learner, as_sparse, fast):
    with fastpaths.forced(False):
        plain = described(lambda: [learner.fit(data)], data)
    with fastpaths.forced(fast), pw.limit_threads(3):
        assert described(lambda: [learner.fit(sparse(data) if as_sparse else data)], data) == plain


@seeded
@given(datasets(), learners, st.integers(2, 4), st.booleans(), st.booleans())
def test_subtracting_a_fold_equals_training_without_it(data, learner, folds, as_sparse, fast):
    splits = cross_validation_splits(data, folds, seed=1)
    with fastpaths.forced(False):
        plain = described(lambda: (learner.fit(data.take(r)) for r in splits.training_rows()), data)
    with fastpaths.forced(fast):
        assert (
            described(lambda: learner.fit_splits(sparse(data) if as_sparse else data, splits), data)
            == plain
        )


@seeded
@given(datasets(), learners, st.data(), st.booleans())
def test_counting_a_sample_equals_training_on_it(data, learner, draws, fast):
    rows = st.lists(st.integers(0, len(data) - 1), max_size=50)
    samples = [np.array(sample, int) for sample in draws.draw(st.lists(rows, max_size=4))]
    with fastpaths.forced(False):
        plain = described(lambda: (learner.build(data.take(r)) for r in samples), data, False)
    with fastpaths.forced(fast):
        assert described(lambda: learner.sample_fits(data)(samples), data, False) == plain


@seeded
@given(datasets(), st.integers(1, 4), st.sampled_from([None, 2, 4]), st.booleans(), st.booleans())
def test_merits_from_counts_equal_those_of_models(data, size, folds, as_sparse, fast):
    learner, columns = pw.OneR(min_bucket_size=size), range(len(data.attributes) - 1)

    def merit(pair):
        try:
            if folds:
                result = pw.cross_validate(learner, pair, folds)
            else:
                result = pw.evaluate(learner.fit(pair), pair)
        except pw.DataError:
            return np.nan
        return (1 - result.incorrect / result.total) * 100

    assume(np.count_nonzero(data.target_values >= 0) > len(data) / 2 + 1)
    with fastpaths.forced(False):
        plain = [merit(data.select([column])) for column in columns]
    with fastpaths.forced(fast):
        merits = column_merits(learner, sparse(data) if as_sparse else data, columns, folds, 1)
    np.testing.assert_array_equal(merits, plain)


@pytest.mark.parametrize("name", ["labor", "glass"])
def test_the_size_of_blocks_changes_nothing(name, monkeypatch):
    data = pw.load_dataset(name)
    splits = cross_validation_splits(data, 10, seed=1)
    samples = list(splits.training_rows())

    def everything():
        return [
            described(lambda: pw.OneR().fit_splits(data, splits), data),
            described(lambda: pw.OneR().sample_fits(data)(samples), data, False),
            pw.rank_attributes(data).merits,
        ]

    in_one_block = everything()
    monkeypatch.setattr(blocks, "MOST_VALUES", 3 * len(data))
    monkeypatch.setattr(training_sets, "COUNTS_PER_CALL", 3 * len(data))
    assert everything() == in_one_block


@pytest.mark.parametrize(("lower", "higher"), [(0.3, 0.1 + 0.2), (-0.0, 5e-324), (-5e-324, 0.0)])
def test_sorting_by_keys_tells_apart_values_that_differ_in_the_last_bit(lower, higher, monkeypatch):
    monkeypatch.setattr(counts, "_VALUES_FOR_KEYS", 0)
    target = pw.Attribute("class", "nominal", tuple("abcd"))
    columns = [np.zeros(4), np.array([higher, -np.nan, lower, -7]), np.arange(4)]
    data = pw.Dataset([pw.Attribute("constant"), pw.Attribute("x"), target], columns)
    model = pw.OneR(min_bucket_size=1).fit(data)
    assert [branch.label for branch in model.branches] == list("dcab")


@pytest.mark.parametrize(("class_count", "folds"), [(2, 2), (3, 10), (40, 10), (3, 600)])
def test_packed_sort_of_values_of_every_magnitude(class_count, folds):
    random = np.random.default_rng(class_count)
    distinct = random.integers(-(1 << 63), 1 << 63, 200).view(np.float64)
    extremes = [np.inf, -np.inf, 5e-324, -5e-324, np.finfo(float).max, np.nan, 0.0]
    values = random.choice([*distinct[np.isfinite(distinct)], *extremes], 600)
    target = pw.Attribute("class", "nominal", tuple(map(str, range(class_count))))
    data = pw.Dataset([pw.Attribute("x"), target], [values, random.integers(0, class_count, 600)])
    splits = cross_validation_splits(data, folds, seed=1)
    found = []
    for fast in (False, True):
        with fastpaths.forced(fast):
            found.append(
                described(lambda: pw.OneR(min_bucket_size=1).fit_splits(data, splits), data)
            )
    assert found[0] == found[1]
    assert len(found[0]) == 2 * folds


@seeded
@given(datasets(), st.lists(st.integers(0, 3)))
def test_taking_rows_of_sparse_data(data, rows):
    dense, taken = data.take(rows), sparse(data).take(rows)
    for index in range(len(data.attributes)):
        np.testing.assert_array_equal(taken.values(index), dense.values(index))
