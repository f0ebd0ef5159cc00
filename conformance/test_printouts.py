"""Whatever live Weka prints of OneR and ZeroR, ``conform --printout`` reproduces."""

import pytest

import pyweka_oner as pw
from pyweka_oner.harness.cases import Plan
from pyweka_oner.harness.oracles.weka_runs import has_current_layout
from pyweka_oner.harness.printouts.checking import Checker, check_printout
from pyweka_oner.io.bundled import dataset_path
from tests.harness.printouts.recipes import assert_recipes_reproduce

ONER, ZEROR = "weka.classifiers.rules.OneR", "weka.classifiers.rules.ZeroR"
COLUMNS = "weka.filters.unsupervised.attribute"
SUPERVISED = "weka.filters.supervised.attribute"
OUTPUT = "weka.classifiers.evaluation.output.prediction"


@pytest.fixture
def current(weka):
    if not has_current_layout(weka):
        pytest.skip("needs the flags of 3.8.2 and later")
    return weka


def checked(text, *paths, **plan):
    results = Checker(paths, Plan(**plan)).check(text, "result")
    assert {each.status for each in results} == {"identical"}, [each.explain() for each in results]
    return results


def crossvalidated(weka, classifier, data):
    """Return what a program, or python-weka-wrapper3, prints."""
    classifier.buildClassifier(data)
    evaluation = weka.java("weka.classifiers.Evaluation")(data)
    evaluation.crossValidateModel(classifier, data, 10, weka.java("java.util.Random")(1), [])
    parts = evaluation.toSummaryString, evaluation.toClassDetailsString, evaluation.toMatrixString
    return "\n".join(str(part()) for part in (classifier.toString, *parts))


@pytest.mark.parametrize(
    ("learner", "name", "flags"),
    [
        (ONER, "iris", "-B 3"),
        (ONER, "iris", "-p 1-2 -distribution"),
        (ONER, "iris", "-split-percentage 70 -preserve-order"),
        (ONER, "soybean", "-k"),
        (ONER, "glass", "-s 42 -p last"),
        (ONER, "vote", "-c 2"),
        (ONER, "diabetes", "-split-percentage 80"),
        (ONER, "segment-challenge", "-T"),
        (ZEROR, "iris", "-no-cv"),
        (ZEROR, "glass", "-r"),
        (ZEROR, "cpu", ""),
        (ZEROR, "cpu", "-p 1"),
    ],
)
def test_command_line(learner, name, flags, weka):
    files = [dataset_path(name), *([dataset_path("segment-test")] * (flags == "-T"))]
    per_class = ["-i"] if weka.release < (3, 7) else []
    text, _ = weka.run_main(learner, ["-t", files[0], *per_class, *flags.split(), *files[1:]])
    (result,) = Checker(files, Plan()).check(text, "result")
    assert result.status == ("known" if name == "vote" else "identical"), result.explain()


@pytest.mark.parametrize(
    "flags",
    [
        ["-output-models-for-training-splits", "-s", "42"],
        ["-output-models-for-training-splits", "-split-percentage", "30"],
        ["-no-predictions", "-toggle", "Coverage,Region size,TP rate"],
        ["-classifications", f"{OUTPUT}.CSV -p 1,3 -distribution"],
        ["-classifications", f"{OUTPUT}.CSV -use-tab -p 1,3"],
    ],
    ids=" ".join,
)
def test_later_flags(flags, current):
    glass = dataset_path("glass")
    assert len(checked(current.run_main(ONER, ["-t", glass, *flags])[0] * 2, glass)) == 2


@pytest.mark.parametrize(
    "command",
    [
        "OneR",
        "Bagging -I 3 -W OneR",
        "AdaBoostM1 -I 3 -W OneR",
        'CVParameterSelection -P "B 1 5 3" -X 2 -W OneR',
        'CostSensitiveClassifier -cost-matrix "[0 1; 5 0]" -W OneR',
        "FilteredClassifier -W OneR",
        "AttributeSelectedClassifier -W OneR",
    ],
)
def test_through_the_api(command, current):
    learner, path = pw.from_weka(command), dataset_path("diabetes")
    classifier = current.java(learner.java_name)()
    classifier.setOptions(learner.options())
    text = crossvalidated(current, classifier, current.load(path))
    assert len(checked(text, path, learners=[command])) == 1


def test_data_as_r_hands_it_over(weka, tmp_path):
    """RWeka sorts the labels and drops incomplete rows, which gives 96.98% on vote."""
    head, rows = dataset_path("vote").read_text().split("@data")
    complete = [row for row in rows.splitlines() if "?" not in row]
    (path := tmp_path / "r.arff").write_text("\n".join([head, "@data", *complete]))
    text = crossvalidated(weka, weka.java(ONER)(), weka.load(path))
    assert "96.98" in text
    assert "as in R" in checked(text, dataset_path("vote"))[0].explain()

    weather = dataset_path("weather.nominal")
    in_order = weather.read_text().replace("{yes, no}", "{no, yes}")
    path.write_text(in_order.replace("{sunny, overcast, rainy}", "{overcast, rainy, sunny}"))
    text = crossvalidated(weka, weka.java(ONER)(), weka.load(path))
    assert "with sorted labels" in checked(text, weather)[0].explain()


@pytest.mark.parametrize(
    ("names", "chain"),
    [
        (["diabetes"], [f"{COLUMNS}.Standardize", f"{COLUMNS}.Normalize -S 7"]),
        (
            ["glass"],
            [f"{COLUMNS}.Remove -R 1", f"{SUPERVISED}.Discretize -c last"],
        ),
        (["cpu"], [f"{COLUMNS}.Discretize -B 3", "weka.filters.unsupervised.instance.Randomize"]),
        (["segment-challenge", "segment-test"], [f"{COLUMNS}.Standardize -c last"]),
    ],
    ids=["piped", "supervised", "no class", "batch"],
)
def test_filters_run_on_the_command_line(names, chain, current, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    files = raw = list(map(dataset_path, names))
    for number, (name, *words) in enumerate(map(str.split, chain)):
        outputs = [tmp_path / f"{number}-{batch}.arff" for batch in names]
        words += ["-b", "-r", files[1], "-s", outputs[1]] if files[1:] else []
        current.run_main(name, ["-i", files[0], "-o", outputs[0], *words])
        files = outputs
    text, _ = current.run_main(ONER, ["-t", files[0], *(["-T", files[1]] if files[1:] else [])])
    text = f"Relation: {current.load(files[0]).relationName()}\n{text}"
    (result,) = checked(text, *raw)
    assert_recipes_reproduce(result, text, capsys)


@pytest.mark.parametrize(("listener", "file"), [("Instances", "r.arff"), ("CSV", "r.csv")])
@pytest.mark.parametrize("design", ["CrossValidation -X 3", "RandomSplit -P 80"])
def test_result_files(listener, file, design, weka, tmp_path):
    producer, *settings = design.split()
    files, path = [dataset_path(name) for name in ("glass", "vote")], tmp_path / file
    flags = [
        *(word for each in files for word in ("-T", each)),
        *("-r", "-U", "3", "-D", f"weka.experiment.{listener}ResultListener -O {path.as_posix()}"),
        *("-P", f"weka.experiment.{producer}ResultProducer", "--", *settings),
        *("-W", "weka.experiment.ClassifierSplitEvaluator", "--", "-W", ONER),
    ]
    weka.run_main("weka.experiment.Experiment", flags)
    results = check_printout(path, files, Plan())
    assert [each.differences for each in results] == [[], []]
    assert all(each.checked["figures"] > 100 for each in results)


@pytest.mark.parametrize(
    ("design", "keys"), [({"runs": 3}, "-F 3 -G 4-6 -V"), ({"split": 66}, "-G 3-5")], ids=str
)
def test_the_testers_table(design, keys, weka, tmp_path):
    files = [dataset_path(name) for name in ("iris", "labor", "credit-g")]
    result = pw.experiment(files, ["ZeroR", "OneR", "OneR -B 1"], measures="all", **design)
    result.write_results(path := tmp_path / "results.arff")
    text = ""
    for measure in "Percent_correct", "Kappa_statistic", "Area_under_ROC":
        column = weka.load(path).attribute(measure).index() + 1
        flags = ["-t", path, *f"-D 1 -R 2 {keys} -c {column} -b 2".split()]
        text += weka.run_main("weka.experiment.PairedCorrectedTTester", flags)[0]
    assert len(checked(text, *files)) == 3
