"""Each known difference, showing what Weka does and what this package does."""

import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from os import pathsep
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import pyweka_oner as pw
from conformance.selection_cases import (
    CFS,
    GAIN,
    META,
    RANKER,
    RULES,
    SUPERVISED,
    ours,
    theirs,
    written,
)
from pyweka_oner import cli
from pyweka_oner.commands.classify import run_classifier
from pyweka_oner.harness.cases import Plan
from pyweka_oner.harness.check import check_file
from pyweka_oner.harness.known import Known
from pyweka_oner.harness.oracles.live import LiveWeka
from pyweka_oner.io.bundled import dataset_path
from pyweka_oner.java.options import join_options
from pyweka_oner.schemes.meta import adaboost
from pyweka_oner.schemes.selection import entropy

EDGE = Path(__file__).parents[1] / "tests" / "edge"
ONER = "weka.classifiers.rules.OneR"

pytestmark = pytest.mark.filterwarnings("ignore::pyweka_oner.DataNotice")


@pytest.fixture
def arff(tmp_path):
    def write(rows, name="data", labels="a,b"):
        header = f"@relation r\n@attribute x numeric\n@attribute c {{{labels}}}\n@data\n"
        (path := tmp_path / f"{name}.arff").write_text(header + rows.replace(" ", "\n") + "\n")
        return path

    return write


def train(weka, path, *flags):
    return "".join(weka.run_main(ONER, ["-t", path, "-B", "1", *(flags or ["-no-cv"])]))


def fit(path):
    return pw.OneR(min_bucket_size=1).fit(path)


def met(weka, path):
    result = check_file(path, Plan(bucket_sizes=[1], folds=[2]), LiveWeka(weka))
    assert not result.differences, result.explain()
    return result.known


def test_all_missing_column(weka):
    path = EDGE / "all_missing_numeric_column.arff"
    if weka.release < (3, 9, 7):
        assert str(fit(path)) in train(weka, path)
        assert not met(weka, path)
    else:
        assert "Only missing values in the training data!" in train(weka, path)
        assert len(fit(path).scores) == 1
        assert met(weka, path) == {Known.ALL_MISSING_COLUMN}


def test_infinity_beside_missing(weka, arff):
    path = arff("1,a 1,a Infinity,b Infinity,b ?,a ?,a ?,a")
    assert "\t?\t" not in train(weka, path)
    # Ours is Weka's rule for the known values, and a branch for the others.
    rule = "x:\n\t< Infinity\t-> a\n\t>= Infinity\t-> b\n"
    assert rule in train(weka, arff("1,a 1,a Infinity,b Infinity,b", "known"))
    assert str(fit(path)) == f"{rule}\t?\t-> a\n(7/7 instances correct)\n"
    assert met(weka, path) == {Known.INFINITY_BESIDE_MISSING}


def test_unlabelled_in_curves(weka, arff):
    path = arff("1,a 1,a 2,b 2,b 1,? 1,?")
    data, classifier = weka.load(path), weka.java(ONER)()
    classifier.setMinBucketSize(1)
    classifier.buildClassifier(data)
    evaluation = weka.java("weka.classifiers.Evaluation")(data)
    evaluation.evaluateModel(classifier, data)
    assert (evaluation.pctCorrect(), evaluation.areaUnderROC(0)) == (100, 0.75)
    assert pw.evaluate(fit(path), path).per_class["a"].roc_area == 1
    assert met(weka, path) == {Known.UNLABELLED_IN_CURVES}


def test_unlabelled_rows_that_spoil_only_one_of_two_equal_tables(weka, arff):
    rows = [f"0,{c.lower()}" + ",{1000}" * c.isupper() for c in "aaaaaaaaaAbbaaaAbbbbbbbBabB?a"]
    plan = Plan(learners=["ZeroR"], seeds=[-992], folds=[2])
    result = check_file(arff(" ".join(rows)), plan, LiveWeka(weka))
    assert not result.differences, result.explain()
    assert result.known == {Known.UNLABELLED_IN_CURVES}


def test_exit_status(weka, capsys):
    java = Path(str(weka.java("java.lang.System").getProperty("java.home")), "bin", "java")
    options = [f"-DWEKA_HOME={weka.scratch}", "-cp", pathsep.join(map(str, weka.jars))]
    flags = ["-t", str(EDGE / "string_attribute.arff")]
    process = subprocess.run([java, *options, ONER, *flags], capture_output=True, text=True)
    assert (process.returncode, "Cannot handle string attributes" in process.stderr) == (0, True)
    assert cli.main(["OneR", *flags]) == 2
    assert "Cannot handle string attributes" in capsys.readouterr().err


def test_bad_row(weka, arff):
    path = arff("1,a 2,b,surplus")
    assert weka.load(path).numInstances() == 2
    with pytest.raises(pw.DataError, match="line 6: surplus value"):
        pw.read(path)
    assert met(weka, path) == {Known.BAD_ROW}


def test_csv_buffer(weka):
    path = EDGE / "late_label_after_100_rows.csv"
    assert "Exception" in train(weka, path)
    assert len(pw.read(path)) == weka.load(path).numInstances() == 101
    assert met(weka, path) == {Known.CSV_BUFFER}


def test_matching_by_name(weka, arff):
    training, test = arff("1,a 2,b"), arff("1,a 2,b", "test", labels="b,a")
    assert "not compatible" in train(weka, training, "-T", test)
    assert pw.evaluate(fit(training), test).accuracy == 1


def test_a_gap_where_training_wrote_na(weka, tmp_path):
    training, test = tmp_path / "train.csv", tmp_path / "test.csv"
    training.write_text("job,c\nfixed,no\nNA,yes\n")
    test.write_text("job,c\nfixed,no\nNA,yes\n?,yes\n")
    printed = train(weka, training, "-T", test, "-v")
    assert "Incorrectly Classified Instances 1 " in " ".join(printed.split())
    assert pw.evaluate(fit(training), test).accuracy == 1


def test_encoding(weka):
    marked, latin = EDGE / "utf8_bom.arff", EDGE / "accents_latin1.arff"
    with pytest.raises(weka.java("java.io.IOException")):
        weka.load(marked)
    assert len(pw.read(marked)) == 4
    assert "Orl\ufffdans" in str(weka.load(latin))
    with pytest.raises(pw.DataError, match="--encoding"):
        pw.read(latin)
    assert met(weka, marked) == met(weka, latin) == {Known.ENCODING}


def test_csv_dialect(weka):
    path = EDGE / "semicolon_separated.csv"
    assert weka.load(path).numAttributes() == 1
    assert list(pw.read(path).positions) == ["size", "buy"]
    assert met(weka, path) == {Known.CSV_DIALECT}


def test_whole_number_class(weka):
    path = EDGE / "numeric_looking_class.csv"
    assert "Cannot handle numeric class" in train(weka, path)
    with pytest.warns(pw.DataNotice, match="whole numbers"):
        assert fit(path).target.labels == ("0", "1")
    assert met(weka, path) == {Known.WHOLE_NUMBER_CLASS}


def test_digits(weka, arff):
    path, old_java = arff("0,a 4e23,b"), weka.java_release < 19
    assert ("< 1.9999999999999998E23" if old_java else "< 2.0E23") in train(weka, path)
    assert "< 2.0E23" in str(fit(path))
    assert met(weka, path) == ({Known.DIGITS} if old_java else set())


@pytest.fixture
def wrapper(weka):
    if weka.release < (3, 9, 7):
        pytest.skip("the wrappers are those of Weka 3.9.7")

    def make(name, *options):
        classifiers = weka.java("weka.classifiers.AbstractClassifier")
        return classifiers.forName(f"weka.classifiers.meta.{name}", list(options))

    return make


def distributions(classifier, instances):
    classifier.buildClassifier(instances)
    return np.array([classifier.distributionForInstance(row)[:] for row in instances])


def test_all_missing_column_in_a_sample(weka, wrapper):
    path, boost = dataset_path("labor"), ["AdaBoostM1", "-Q", "-I", "50", "-W"]
    with pytest.raises(weka.java("java.lang.Exception"), match="Only missing values"):
        distributions(wrapper(*boost, ONER), weka.load(path))
    # RemoveUseless takes such a column out of each sample.
    useful = ["weka.classifiers.meta.FilteredClassifier", "--", "-F", "RemoveUseless", "-W", ONER]
    theirs = distributions(wrapper(*boost, *useful), weka.load(path))
    ours = pw.meta.AdaBoostM1(pw.OneR(), iterations=50).fit(path).predict_proba(path)
    np.testing.assert_allclose(ours, theirs, rtol=1e-14)


def test_boosting_digits(weka, wrapper, monkeypatch):
    path, learner = dataset_path("diabetes"), pw.meta.AdaBoostM1(pw.OneR(), iterations=40)
    theirs = distributions(wrapper("AdaBoostM1", "-I", "40", "-W", ONER), weka.load(path))
    np.testing.assert_allclose(learner.fit(path).predict_proba(path), theirs, rtol=1e-14)
    # With Java's two functions, nothing else differs.
    monkeypatch.setattr(adaboost, "math", weka.java("java.lang.Math"))
    np.testing.assert_array_equal(learner.fit(path).predict_proba(path), theirs)


@pytest.mark.parametrize(
    "words",
    [
        ["CostSensitiveClassifier", "-M", "-cost-matrix", "[0 1; 2 0]"],
        ["FilteredClassifier", "-F", "weka.filters.AllFilter"],
    ],
    ids=lambda words: words[0],
)
def test_equal_weights(weka, wrapper, arff, words):
    plain, weighted = arff("1,a 2,a 3,b", "plain"), arff("1,a,{2} 2,a,{2} 3,b,{2}")
    theirs = wrapper(*words, "-W", ONER)
    with pytest.raises(weka.java("java.lang.Exception"), match="weights are not equal to 1"):
        theirs.buildClassifier(weka.load(weighted))
    theirs.buildClassifier(weka.load(plain))
    assert str(pw.from_weka(join_options([*words, "-W", ONER])).fit(weighted)) == str(theirs)


def test_csv_predictions(weka, tmp_path):
    header = "@relation r\n@attribute =x {=1+1,-1}\n@attribute c {'a,b',c}\n@data\n"
    (path := tmp_path / "data.arff").write_text(f"{header}=1+1,'a,b'\n-1,c\n")
    output = "weka.classifiers.evaluation.output.prediction.CSV -p 1"
    flags = ["-t", str(path), "-no-cv", "-classifications", output]
    theirs = weka.run_main(ONER, flags)[0]
    assert "prediction,=x\n1,1:'a,b',1:a,b,,1,=1+1\n2,2:c,2:c,,1,-1\n" in theirs
    quoted = theirs.replace("=x", "'=x'").replace("1:a,b", "1:'a,b'").replace("=1+1", "'=1+1'")
    assert run_classifier("OneR", flags) == quoted


def test_endless_tuning(weka, wrapper):
    path = dataset_path("weather.numeric")
    theirs = wrapper("CVParameterSelection", "-output-debug-info", "-P", "B 3 3 2", "-W", ONER)
    instances, threads = weka.load(path), []

    def tune():
        threads.append(weka.java("java.lang.Thread").currentThread())
        with pytest.raises(weka.java("java.lang.InterruptedException")):
            theirs.buildClassifier(instances)

    with weka.captured() as (_, log), ThreadPoolExecutor() as pool:
        tuning = pool.submit(tune)
        while str(log).count("-B 3") < 100 and not tuning.done():
            time.sleep(0.01)
        threads[0].interrupt()
        tuning.result()
    ours = pw.meta.CVParameterSelection(pw.OneR(), parameters="B 3 3 2").fit(path)
    assert ours.best_options == ("-B", "3")


def java_gains(weka, path, *options):
    evaluator, instances = weka.java(GAIN)(), weka.load(path)
    evaluator.setOptions(list(options))
    evaluator.buildEvaluator(instances)
    return [evaluator.evaluateAttribute(at) for at in range(instances.numAttributes() - 1)]


def gains(data, **settings):
    evaluator = pw.selection.InfoGainAttributeEval(**settings)
    return pw.selection.Ranker().select(evaluator, data).scores[:-1].tolist()


def test_selection_aborts_on_unlabelled_rows(weka, tmp_path):
    vote = pw.load_dataset("vote")
    classes = np.where(np.arange(len(vote)) % 9, vote.target_values, -1)
    path = written(vote.with_column(vote.target_index, vote.target, classes), tmp_path)
    assert "missing class values" in weka.run_main(GAIN, ["-i", path])[1]
    assert gains(path) == pytest.approx(java_gains(weka, path, "-B"), abs=1e-14, rel=0)


def test_selection_aborts_on_close_cuts(weka, tmp_path):
    data = pw.load_dataset("glass")
    expected = [theirs(weka, *name, "-i", dataset_path("glass")) for name in ([GAIN], CFS)]
    path = tmp_path / "small.arff"
    header, rows = dataset_path("glass").read_text().lower().split("@data")
    rows = [row.split(",") for row in rows.splitlines() if row.strip() and row[0] != "%"]
    # A power of two changes no cut's place among the values.
    lines = [",".join([*(repr(float(x) / 2**40) for x in row[:-1]), row[-1]]) for row in rows]
    path.write_text("\n".join([header, "@data", *lines]))
    assert len(lines) == len(data)
    for name, printed in zip(([GAIN], CFS), expected, strict=True):
        assert "duplicate bin range" in weka.run_main(name[0], [*name[1:], "-i", path])[1]
        assert ours(*name, "-i", path).lower() == printed.lower()


def test_selection_aborts_on_a_repeated_position(weka):
    command = [GAIN, "-i", dataset_path("iris"), "-s"]
    assert theirs(weka, *command, f"{RANKER} -P 1,1") is None
    assert ours(*command, f"{RANKER} -P 1,1") == theirs(weka, *command, f"{RANKER} -P 1")


def test_gain_digits(weka, monkeypatch):
    path = dataset_path("soybean")
    expected = java_gains(weka, path)
    assert gains(path) == pytest.approx(expected, abs=1e-14, rel=0)
    monkeypatch.setattr(entropy, "math", SimpleNamespace(log=weka.java("java.lang.Math").log))
    assert gains(path) == expected


def test_infinite_variance(weka):
    path = EDGE / "infinity_with_missing.arff"
    assert "Selected attributes: 2 : 1" in theirs(weka, *CFS, "-i", path, "-c", "1")
    with pytest.raises(pw.DataError, match="'size' has no correlation"):
        pw.selection.BestFirst().select(pw.selection.CfsSubsetEval(), path, 0)


def test_infinity_beside_missing_in_supervised_discretize(weka, tmp_path):
    path = EDGE / "infinity_with_missing.arff"
    command = [f"{SUPERVISED}Discretize", "-c", "last", "-i"]
    assert "'All\\'" in theirs(weka, *command, path)
    data = pw.read(path)
    known = written(data.take(~np.isnan(data.values(0))), tmp_path)
    header = ours(*command, path).partition("@data")[0]
    assert header == theirs(weka, *command, known).partition("@data")[0]
    assert np.inf in pw.filters.SupervisedDiscretize().fit(data).cuts[0]


def test_class_seen_by_filter(weka):
    path, without_yes = dataset_path("weather.nominal"), "RemoveWithValues -C last -L 1"
    command = [f"{META}FilteredClassifier", "-t", path, "-T", path, "-W", f"{RULES}ZeroR"]
    command += ["-F", f"weka.filters.unsupervised.instance.{without_yes}"]
    assert "UnClassified" not in theirs(weka, *command)
    assert ours(*command) == theirs(weka, *command)
    assert theirs(weka, *command, "-p", "0").count("1:yes          ?") == 9
    assert ours(*command, "-p", "0").count("1:yes       2:no") == 9
