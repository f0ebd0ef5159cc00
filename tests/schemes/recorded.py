"""Compare OneR with the recordings of older releases."""

import json

import pytest

import pyweka_oner as pw
from pyweka_oner.io.arff.reader import parse_arff

RELEASES = ["3.6.0", "3.6.8", "3.6.9", "3.6.14"]


def check_generated(lines, release):
    for case in map(json.loads, lines):
        data, weka = parse_arff(case["arff"].encode(), source="case"), case["weka"][release]
        learner = pw.OneR(min_bucket_size=case["min_bucket_size"], weka_version=release)
        if "error" in weka:
            with pytest.raises(pw.DataError) as refusal:
                learner.fit(data)
            assert weka["error"].split("Exception: ")[1].split("OneR: ")[-1] in str(refusal.value)
        else:
            model = learner.fit(data)
            assert {"model": str(model), "predictions": model.classify(data).tolist()} == weka, case


def check_cross_validated(lines, release, load):
    for case in map(json.loads, lines):
        data = load(case["file"])
        learner = pw.OneR(min_bucket_size=case["min_bucket_size"], weka_version=release)
        matrix = pw.cross_validate(learner, data).confusion_matrix.tolist()
        ours = {"model": str(learner.fit(data)), "cv_confusion": matrix}
        assert ours == case["weka"][release], (case["file"], learner)
