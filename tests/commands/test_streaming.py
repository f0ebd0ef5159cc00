import pyarrow.parquet
import pytest

import pyweka_oner as pw
from pyweka_oner.commands import streaming
from pyweka_oner.commands.classify import run_classifier
from pyweka_oner.harness.answers import mask_timings
from pyweka_oner.io.bundled import dataset_path

pytest.importorskip("duckdb")


@pytest.mark.parametrize(
    ("flags", "streams"),
    [
        ("-no-cv -k", 1),
        ("-no-cv -c 5 --ignore 1,petalwidth", 1),
        ("-T FILE", 2),
        ("-T FILE -p 1", 1),
        ("-no-cv -p 0", 0),
        ("-no-cv --weka-version 3.6.0", 0),
        ("-no-cv -split-percentage 50", 0),
        ("-x 3", 0),
    ],
)
def test_parquet_is_streamed_where_it_can_be(tmp_path, monkeypatch, flags, streams):
    def output(path):
        words = [str(path) if word == "FILE" else word for word in f"-t FILE {flags}".split()]
        return mask_timings(run_classifier("OneR", words))

    path, scans, scan = tmp_path / "iris.parquet", [], streaming.scan_parquet
    pyarrow.parquet.write_table(pw.to_frame(pw.load_dataset("iris"), "pyarrow"), path)
    monkeypatch.setattr(streaming, "scan_parquet", lambda *given: scans.append(1) or scan(*given))
    assert output(path) == output(dataset_path("iris"))
    assert len(scans) == streams
