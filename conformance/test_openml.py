"""OpenML's accuracies of Weka's ZeroR and OneR on 44 UCI tasks."""

import csv
import re

import pyweka_oner as pw
from tests.test_published import OPENML, ROOT, openml_accuracies


def test_all_tasks_to_six_digits(shared):
    with (shared / "openml.csv").open(newline="") as stream:
        rows = list(csv.DictReader(stream))
    published = {int(row["task"]): (float(row["ZeroR"]), float(row["OneR"])) for row in rows}
    ours = {
        int(row["task"]): openml_accuracies(pw.read(shared / "uci" / row["file"])) for row in rows
    }
    assert ours == published
    assert len(ours) == 44
    page = (ROOT / "docs" / "published.md").read_text(encoding="utf-8")
    assert all(re.search("{task} +{ZeroR} +{OneR}\\s".format(**row), page) for row in rows)
    assert all(published[task] == tuple(figures) for task, *figures in OPENML.values())
