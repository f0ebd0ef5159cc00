"""The Experimenter and attribute ranking, as whole processes."""

import csv

import numpy as np
import pytest

import pyweka_oner as pw


def weka_accepts(path):
    """Weka stops a whole experiment at a numeric class, or a numeric column without values."""
    data = pw.read(path)
    numeric = [data.values(item.name) for item in data.attributes if not item.has_labels]
    return data.target.has_labels and all((~np.isnan(column)).sum() > 1 for column in numeric)


def percent_correct(path):
    with path.open(newline="") as stream:
        heading, *rows = csv.reader(stream)
    # Counted from the right, as Weka does not quote the commas in a relation's name for CSV.
    column = [name.lower() for name in heading].index("percent_correct") - len(heading)
    return [float(row[column]) for row in rows]


@pytest.mark.parametrize(("output", "target"), [("--csv", 5), ("--results", 3)])
def test_experiment_on_uci(race, weka_process, our_process, shared, tmp_path, output, target):
    """OneR alone, as Weka's command line takes one learner. --results takes every measure."""
    paths = list(filter(weka_accepts, sorted((shared / "uci").glob("*.arff"))))
    ours, theirs = tmp_path / "ours.csv", tmp_path / "weka.csv"
    weka_arguments = [
        *(word for path in paths for word in ("-T", path)),
        *("-r", "-D", f"weka.experiment.CSVResultListener -O {theirs.as_posix()}"),
        *("-P", "weka.experiment.CrossValidationResultProducer", "--"),
        *("-W", "weka.experiment.ClassifierSplitEvaluator", "--"),
        *("-no-size", "-W", "weka.classifiers.rules.OneR"),
    ]
    race(
        lambda: our_process("experiment", *paths, "--learners", "OneR", output, ours),
        lambda: weka_process("weka.experiment.Experiment", *weka_arguments),
        target=target,
    )
    assert percent_correct(ours) == percent_correct(theirs)
    assert len(percent_correct(ours)) == 100 * len(paths) > 0


def test_ranking_100k_mixed(race, weka_process, our_process, arff_file):
    path = arff_file("mixed", 100_000)
    ours, theirs = race(
        lambda: our_process("OneRAttributeEval", "-i", path),
        lambda: weka_process("weka.attributeSelection.OneRAttributeEval", "-i", path),
        target=10,
    )
    assert ours == theirs
