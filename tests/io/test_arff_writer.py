import gzip

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyweka_oner import Attribute, DataError, Dataset, load_dataset, write_arff
from pyweka_oner.core.columns import SparseColumn
from pyweka_oner.io.arff import lines
from pyweka_oner.io.arff.reader import parse_arff, read_arff
from pyweka_oner.io.arff.writer import arff_text
from tests.io.arff_samples import contents, sample


def reread(data):
    return parse_arff(arff_text(data).encode(), source="written")


def test_awkward_files_round_trip():
    for seed in range(0, 1000, 2):
        data = parse_arff(sample(seed), source="sample")
        assert contents(reread(data)) == contents(data), sample(seed)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text(), min_size=1, unique=True), st.lists(st.floats(), min_size=1))
def test_any_text_and_any_double_round_trip(labels, numbers):
    attributes = [Attribute(labels[0], "nominal", labels), Attribute(f"{labels[0]}2")]
    columns = [np.arange(len(numbers)) % len(labels), np.array(numbers)]
    data = Dataset(attributes, columns, relation=labels[-1])
    assert contents(reread(data)) == contents(data)


def test_sparse_stays_sparse_and_keeps_a_negative_zero():
    column = SparseColumn(np.array([1, 2]), np.array([2.5, -0.0]), 3)
    data = Dataset([Attribute("x")], [column], weights=np.array([1, 3, 1]))
    assert arff_text(data).endswith("@data\n{}\n{0 2.5},{3}\n-0\n")


def test_a_pattern_too_coarse_for_its_dates_is_replaced():
    data = Dataset([Attribute("when", "date", date_format="yyyy")], [np.array([1234567890123.0])])
    assert reread(data).values(0).tolist() == [1234567890123]


@pytest.mark.parametrize(
    "data",
    [
        Dataset([Attribute("when", "date")], [np.array([0.5])]),
        Dataset([Attribute("when", "date")], [np.array([np.inf])]),
        Dataset([Attribute("\ud800")], [np.array([1.0])]),
    ],
)
def test_what_cannot_be_written_leaves_no_file(data, tmp_path):
    with pytest.raises(DataError):
        write_arff(data, tmp_path / "out.arff")
    assert not list(tmp_path.iterdir())


def test_gzip(tmp_path):
    data, path = load_dataset("labor"), tmp_path / "labor.arff.gz"
    write_arff(data, path)
    assert gzip.decompress(path.read_bytes()).decode() == arff_text(data)
    assert contents(read_arff(path)) == contents(data)


def test_sparse_rows_are_written_a_block_at_a_time(monkeypatch):
    monkeypatch.setattr(lines, "_CELLS_AT_ONCE", 4)
    monkeypatch.setattr(lines, "_FEWEST_OF_A_COLUMN", 1)
    rows = "{0 1.5}\n{}\n2.5,a\n{1 b},{3.5}\n{0 ?,1 b}\n" * 5
    text = f"@relation r\n@attribute x real\n@attribute c {{a,b}}\n@data\n{rows}"
    assert arff_text(parse_arff(text.encode(), source="")).endswith(f"\n{rows}")
