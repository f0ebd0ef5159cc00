import gzip

import pytest

from pyweka_oner import DataError
from pyweka_oner.io.files import extension, read_bytes, replacing, stem, write_text


@pytest.mark.parametrize(
    ("path", "parts"),
    [
        ("a.b/Shop.2020.CSV.Gz", ("Shop.2020", ".csv")),
        ("sales.parquet/", ("sales", ".parquet")),
        ("a.b/shop.gz", ("shop", "")),
        (".arff", (".arff", "")),
    ],
)
def test_parts_of_a_name(path, parts):
    assert (stem(path), extension(path)) == parts


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "kept.txt"
    path.write_text("old")

    def interrupted():
        with replacing(path) as stream:
            stream.write(b"half")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"kept.txt": "old"}


def test_writing_keeps_the_permissions_and_follows_a_link(tmp_path):
    path, link = tmp_path / "private", tmp_path / "link"
    path.touch(0o600)
    link.symlink_to(path)
    write_text(link, "é")
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == ("é".encode(), 0o600)


def test_gzip(tmp_path):
    path = tmp_path / "text.GZ"
    write_text(path, "x" * 5000)
    assert gzip.decompress(path.read_bytes()) == read_bytes(path) == b"x" * 5000
    with pytest.raises(DataError, match="limit"):
        read_bytes(path, limit=4999)
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(DataError, match="cut short"):
        read_bytes(path)


def test_a_missing_folder(tmp_path):
    with pytest.raises(DataError, match=r"cannot write .*No such file"):
        write_text(tmp_path / "absent" / "file", "")
