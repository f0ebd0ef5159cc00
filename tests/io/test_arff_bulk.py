"""The bulk reader gives exactly what the general reader gives."""

import gzip
import itertools
import random
import threading

import pytest

from pyweka_oner import DataError, fastpaths, limit_threads
from pyweka_oner.io import files
from pyweka_oner.io.arff import bulk as arff_bulk
from pyweka_oner.io.arff import reader as arff
from pyweka_oner.io.arff.rows import RowReader
from tests.io.arff_samples import contents, outcome, sample

NUMBERS = b"@relation r\n@attribute x numeric\n@data\n"
MIXED = b"@relation r\n@attribute x real\n@attribute d date\n@attribute c {a,'it\\'s'}\n@data\n"


def general(content):
    with fastpaths.forced(False):
        return outcome(content)


def bulk(content):
    with fastpaths.forced(True):
        return outcome(content)


@pytest.fixture(params=[True, False], ids=["arrow", "numpy"])
def _long_number_parser(request, monkeypatch):
    monkeypatch.setattr(arff_bulk, "is_large", lambda *_: request.param)


@pytest.mark.usefixtures("_long_number_parser")
def test_awkward_files():
    for seed in range(1500):
        assert bulk(sample(seed)) == general(sample(seed)), sample(seed)


@pytest.mark.parametrize("threads", [1, 3])
def test_blocks_and_threads_change_nothing(threads, monkeypatch):
    expected = [general(sample(seed)) for seed in range(300)]
    monkeypatch.setattr(arff, "BLOCK_BYTES", 10)
    with limit_threads(threads):
        assert [bulk(sample(seed)) for seed in range(300)] == expected


@pytest.mark.usefixtures("_long_number_parser")
def test_every_short_spelling_of_a_number():
    spellings = map(bytes, itertools.product(b"1.-+e_d", repeat=3))
    for text in [*spellings, b"inf", b"nan", b"nan(1)", b"0x10", b"'1\\0'", b"'1\0'", b"\xd9\xa1"]:
        assert bulk(NUMBERS + text) == general(NUMBERS + text), text


@pytest.mark.usefixtures("_long_number_parser")
def test_decimals_of_every_length():
    rng = random.Random(1)
    rows = [f"{rng.gauss(0, 10 ** (n % 17)):.{n % 19}f}" for n in range(20_000)]
    content = NUMBERS + "\n".join(rows).encode()
    (_, _, [values], _), _ = bulk(content)
    assert values == [float(row).hex() for row in rows]


@pytest.mark.parametrize(
    "row",
    [
        b"-1.5,2020-02-29T10:00:00,a\n",
        b"1e-3\t?\t'a'\r\n",
        b'?, "2020-02-29T10:00:00", ?, {2}\n',
        b"0.1234567890123456789 ? 'it\\'s' % it's a note\n",
        b"{0 1, 2 a} {0.5}\n",
    ],
)
def test_ordinary_rows_never_reach_the_general_reader(row, monkeypatch):
    expected = general(MIXED + row * 3)
    monkeypatch.delattr(RowReader, "read")
    monkeypatch.delattr(RowReader, "value")
    assert not isinstance(expected, str)
    assert bulk(MIXED + row * 3) == expected


def test_many_labels_are_all_found_in_the_table(monkeypatch):
    labels = [f"a rather long label {number}" for number in range(20_000)]
    quoted = [f"'{label}'" for label in labels]
    text = f"@relation r\n@attribute c {{{','.join(quoted)}}}\n@data\n" + "\n".join(quoted)
    monkeypatch.delattr(RowReader, "value")
    data = arff.parse_arff(text.encode(), source="labels")
    assert data.values(0).tolist() == list(range(len(labels)))


@pytest.mark.parametrize("rows", [b"1 2\n3\n4 5 6\n", b"1 2 3\n4\n", b"1\n2 3 4\n"])
def test_rows_that_are_only_right_on_average(rows):
    content = b"@relation r\n@attribute x real\n@attribute y real\n@data\n" + rows
    assert bulk(content) == general(content)
    assert "values in the row" in bulk(content)


def test_strings_are_read_in_bulk_and_numbered_in_order_by_any_threads(monkeypatch):
    header = b"@relation r\n@attribute a string\n@attribute b string\n@data\n"
    rows = (b"'n %d',%s\n" % (n * n % 97, (b"?", b"''", rb"'it\'s\\'")[n % 3]) for n in range(500))
    content = header + b"".join(rows)
    expected = general(content)
    monkeypatch.delattr(RowReader, "read")
    monkeypatch.delattr(RowReader, "value")
    monkeypatch.setattr(arff, "BLOCK_BYTES", 100)
    with limit_threads(3):
        assert bulk(content) == expected


def test_more_sparse_columns_than_16_bits_can_count():
    header = b"@relation r\n" + b"".join(b"@attribute w%d real\n" % n for n in range(70_000))
    data = arff.parse_arff(header + b"@data\n{1 1,65537 2}\n{0 3,1 4,65536 5}", source="wide")
    found = [data.values(f"w{n}").tolist() for n in (0, 1, 65536, 65537)]
    assert found == [[0, 3], [1, 4], [0, 5], [2, 0]]


@pytest.fixture
def _small_blocks_in_threads(monkeypatch):
    monkeypatch.setattr(arff, "BLOCK_BYTES", 40)
    with fastpaths.forced(True), limit_threads(3):
        yield


def in_two_parts(content):
    """Pack a file so that its end understates its size."""
    return gzip.compress(content[:-1]) + gzip.compress(content[-1:])


@pytest.mark.usefixtures("_small_blocks_in_threads")
@pytest.mark.parametrize(
    ("name", "pack"), [("x", bytes), ("x.gz", gzip.compress), ("x.gz", in_two_parts)]
)
def test_a_file_read_in_pieces_is_as_one_in_memory(name, pack, tmp_path):
    path = tmp_path / name
    for content in [*map(sample, range(100)), b"", NUMBERS + b"1\r\n" * 3000 + b"x"]:
        path.write_bytes(pack(content))
        expected = general(content)
        try:
            assert contents(arff.read_arff(path)) == expected[0]
        except DataError as error:
            assert str(error).replace(str(path), "sample") == expected  # noqa: PT017


@pytest.mark.usefixtures("_small_blocks_in_threads")
@pytest.mark.parametrize("start", [NUMBERS, NUMBERS + b"x\n", b"no header\n"])
def test_damage_to_a_gzip_file_is_reported_before_any_other_fault(start, tmp_path):
    (path := tmp_path / "x.gz").write_bytes(gzip.compress(start + b"1\n" * 20_000)[:-9])
    with pytest.raises(DataError, match=r"^cannot read .*cut short"):
        arff.read_arff(path)


@pytest.mark.parametrize(("name", "pack"), [("x", bytes), ("x.gz", gzip.compress)])
def test_the_limit_holds_for_a_file_read_in_pieces(name, pack, tmp_path, monkeypatch):
    (path := tmp_path / name).write_bytes(pack(NUMBERS + b"1\n" * (1 << 19)))
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 1 << 20)
    with pytest.raises(DataError, match="limit of 1 MiB"):
        arff.read_arff(path)


@pytest.mark.usefixtures("_small_blocks_in_threads")
def test_a_fault_leaves_no_threads_behind():
    before = threading.active_count()
    with pytest.raises(DataError, match="line 4") as kept:
        arff.parse_arff(NUMBERS + b"x\n" * 1000, source="sample")
    assert threading.active_count() <= before, kept
