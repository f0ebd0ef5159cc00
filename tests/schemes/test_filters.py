"""Filters in the library. Whole outputs are compared with Weka's in tests/commands."""

import numpy as np
import pandas as pd
import pytest

import pyweka_oner as pw
from pyweka_oner import filters
from pyweka_oner.io.arff.weka_text import header_text, rows_text
from pyweka_oner.protocols.registry import all_schemes
from pyweka_oner.protocols.relation import filter_history

TRAIN = pd.DataFrame(
    {"size": [1.0, 3.0, None, 5.0], "colour": list("rgbg"), "buy": ["no", "yes", "yes", "no"]}
)
TEST = pd.DataFrame({"buy": ["yes", "no"], "colour": ["new", "b"], "size": [None, 9.0]})
EVERY = [cls() for cls in all_schemes("filter")]


def lines(data):
    return "".join(rows_text(data)).splitlines()


def test_every_filter_is_public():
    assert {getattr(filters, name) for name in filters.__all__} == set(all_schemes("filter"))


@pytest.mark.parametrize("settings", EVERY, ids=lambda settings: type(settings).__name__)
def test_what_the_protocol_promises(settings):
    data = pw.load_dataset("labor")
    first, fitted = settings.first_batch(data)
    later, kept = fitted.later_batch(data)
    assert header_text(later.header) == header_text(first.header)
    assert len(later) == len(data if kept is None else kept)
    assert filter_history(first.relation) == (data.relation, [settings])
    assert pw.from_weka(settings.to_weka()) == settings
    if settings.keeps_rows:
        assert kept is None
        assert lines(later) == lines(first)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        (filters.Remove(attributes="1"), ["new,yes", "b,no"]),
        (filters.Normalize(), ["?,new,yes", "2,b,no"]),
        (filters.ReplaceMissingValues(), ["3,new,yes", "9,b,no"]),
        (filters.NumericToNominal(), ["?,new,yes", "?,b,no"]),
        (filters.NominalToBinary(), ["?,?,?,?,yes", "9,0,0,1,no"]),
        (filters.Resample(percentage=500), ["?,new,yes", "9,b,no"]),
        (filters.RemoveWithValues(attribute="2", labels="3"), ["?,new,yes"]),
    ],
)
def test_later_batches_are_matched_by_name(settings, expected, tmp_path):
    fitted = settings.fit(TRAIN)
    TEST.to_csv(tmp_path / "test.csv", index=False)
    TEST.to_parquet(tmp_path / "test.parquet")
    for source in (TEST, pw.from_frame(TEST), tmp_path / "test.csv", tmp_path / "test.parquet"):
        assert lines(fitted.apply(source)) == expected
    unlabelled = [f"{line.rpartition(',')[0]},?" for line in expected]
    assert lines(fitted.apply(TEST.drop(columns="buy"))) == unlabelled


def test_a_later_batch_needs_only_the_columns_that_are_kept():
    fitted = filters.Remove(attributes="1").fit(TRAIN)
    assert lines(fitted.apply(TEST[["colour"]])) == ["new,?", "b,?"]
    with pytest.raises(pw.DataError, match="needs the attribute 'colour'"):
        fitted.apply(TEST[["size"]])


def test_the_class_is_followed():
    assert filters.Reorder(attributes="last-first").apply(TRAIN).target_index == 0
    assert filters.NominalToBinary().apply(TRAIN, target="colour").target.labels == ("r", "g", "b")
    assert not filters.Remove(attributes="last").fit(TRAIN).keeps_class


def test_a_chain_tells_which_rows_it_kept():
    chain = filters.MultiFilter(filters=["RemoveWithValues -C 1 -S 2", "RemoveWithValues -L 2"])
    assert chain.fit(TRAIN).later_batch(pw.from_frame(TRAIN)).kept.tolist() == [3]


def test_a_class_of_whole_numbers_is_stratified():
    table = pd.DataFrame({"x": range(20), "y": [0] * 10 + [1] * 10})
    assert filters.StratifiedRemoveFolds(folds=5).apply(table).target_values.sum() == 2
    assert filters.SupervisedResample().apply(table).target.labels == ("0", "1")


def test_sparse_columns_stay_sparse(tmp_path):
    (path := tmp_path / "s.arff").write_text(
        "@relation s\n@attribute x real\n@attribute c {a}\n@data\n{}\n{0 4}"
    )
    assert filters.Normalize().apply(path).columns[0].rows.tolist() == [1]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: filters.Remove(attributes=1), "attributes must be positions from 1 as text"),
        (lambda: filters.Remove(attributes="size"), "such as '1,3-5,last', not 'size'"),
        (lambda: filters.Remove(attributes="4"), "position 4 is out of range: there are 3 attr"),
        (lambda: filters.RemoveWithValues(labels="3"), "there are 2 labels of 'buy'"),
        (lambda: filters.Remove(attributes="1-3"), "would leave no attributes"),
        (lambda: filters.Reorder(attributes="3,3"), "cannot repeat the class"),
        (lambda: filters.Discretize(bins=10**9), "from 1 to 1,000,000"),
        (lambda: filters.Discretize(precision=0), "two bins of 'size' would have the label"),
        (lambda: filters.Resample(percentage=1e300), "at most 2,000,000,000 rows"),
        (lambda: filters.Resample(percentage=np.nan), "must be 0 or more"),
        (lambda: filters.MultiFilter(filters=[pw.OneR()]), "must be a Weka filter"),
    ],
)
def test_refusals(make, message):
    with pytest.raises(pw.DataError, match=message):
        make().apply(TRAIN)


def test_filters_that_the_original_name_records_are_not_repeated():
    once = filters.Normalize().apply(TRAIN)
    twice = filters.Randomize().apply(once)
    assert filter_history(twice.relation, once.relation) == (once.relation, [filters.Randomize()])


def test_a_relation_name_with_a_filter_that_is_not_built():
    with pytest.raises(pw.DataError, match=r"no filter '.*attribute\.Add'"):
        filter_history("iris-weka.filters.unsupervised.attribute.Add-Nx-Clast")


def test_indicators_of_an_identifier_are_refused():
    frame = {"id": [f"row {at}" for at in range(23_000)], "class": ["a", "b"] * 11_500}
    with pytest.raises(pw.DataError, match="'id' has 23,000 labels; leave it out"):
        filters.NominalToBinary().apply(frame)
