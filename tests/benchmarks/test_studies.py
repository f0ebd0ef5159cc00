"""The Experimenter and the harness."""

import csv

import numpy as np
import pytest

import pyweka_oner as pw
from tests.benchmarks.report import COMMANDS


def weka_accepts(path):
    """Weka stops a whole experiment at a numeric class, or a numeric column without values."""
    data = pw.read(path)
    numeric = [data.values(item.name) for item in data.attributes if not item.has_labels]
    return data.target.has_labels and all((~np.isnan(column)).sum() > 1 for column in numeric)


def percent_correct(lines):
    heading, *rows = csv.reader(lines)
    # Counted from the right, as Weka does not quote the commas in a relation's name for CSV.
    column = [name.lower() for name in heading].index("percent_correct") - len(heading)
    return [float(row[column]) for row in rows]


@pytest.fixture(scope="module")
def their_results(tmp_path_factory):
    return tmp_path_factory.mktemp("experiment") / "weka.csv"


@pytest.mark.parametrize(
    ("case", "output", "target"), [("one measure", "--csv", 5), ("all measures", "--results", 3)]
)
def test_experiment(race_processes, uci_files, their_results, tmp_path, case, output, target):
    """OneR alone, as Weka's command line takes one learner."""
    paths, ours = list(filter(weka_accepts, uci_files)), tmp_path / "ours.csv"
    their_words = [
        "weka.experiment.Experiment",
        *(word for path in paths for word in ("-T", path)),
        *("-r", "-D", f"weka.experiment.CSVResultListener -O {their_results.as_posix()}"),
        *("-P", "weka.experiment.CrossValidationResultProducer", "--"),
        *("-W", "weka.experiment.ClassifierSplitEvaluator", "--"),
        *("-no-size", "-W", "weka.classifiers.rules.OneR"),
    ]
    our_words = "experiment", *paths, "--learners", "OneR", output, ours
    race_processes("`experiment`, UCI files", our_words, their_words, case=case, target=target)
    found, expected = (
        percent_correct(path.read_text().splitlines()) for path in (ours, their_results)
    )
    assert found == expected
    assert len(found) == 100 * len(paths) > 0


@pytest.mark.parametrize(
    ("case", "shape"), [("iris", ("iris",)), ("12,000 rows", ("mixed", 12_000))]
)
def test_all_measures(race, weka, weka_scheme, both, case, shape):
    data, instances = both(*shape)

    def theirs():
        producer = weka.java("weka.experiment.CrossValidationResultProducer")()
        producer.getSplitEvaluator().setClassifier(weka_scheme("weka.classifiers.rules.OneR"))
        producer.getSplitEvaluator().setNoSizeDetermination(True)
        producer.setInstances(instances)
        producer.setResultListener(weka_scheme("weka.experiment.CSVResultListener", "-O", "-"))
        with weka.captured() as (output, _):
            producer.preProcess()
            for run in range(1, 4):
                producer.doRun(run)
            producer.postProcess()
        return str(output.toString()).splitlines()

    def ours():
        return pw.experiment([data], [pw.OneR()], runs=3, measures="all")

    experiment, lines = race("All measures", ours, theirs, case=case)
    assert experiment.to_frame()["percent_correct"].tolist() == percent_correct(lines)


@pytest.mark.parametrize(
    ("case", "shape"), [("iris", ("iris",)), ("12,000 rows", ("mixed", 12_000))]
)
def test_conform(record, timed, our_process, arff_file, case, shape):
    """The harness runs Weka, so it has no rival. Its exit status says that nothing differed."""
    words = "conform", arff_file(*shape), "-B", "6", "-s", "1"
    record(COMMANDS, "`conform`", case, timed(lambda: our_process(*words))[0], None)
