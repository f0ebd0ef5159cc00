"""Have Weka make schemes, and divide data for them."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.bridge.jvm import Weka
from pyweka_oner.harness.answers import NoAnswerError
from pyweka_oner.harness.cases import Run
from pyweka_oner.harness.oracles import weka_data


def new_scheme(weka: Weka, run: Run) -> Any:
    """Return an untrained classifier or filter with the run's options."""
    try:
        scheme = weka.java(run.java_name)()
    except TypeError:
        raise NoAnswerError(f"Weka {weka.version} has no {run.java_name}") from None
    scheme.setOptions(run.options)
    return scheme


def distributions(classifier: Any, run: Run, test: Any) -> Floats:
    """Return the class probabilities of each row."""
    # A batch is quicker, but would show a filter the class, and fail if that removes a row.
    if hasattr(classifier, "distributionsForInstances") and "weka.filters." not in run.command:
        rows = classifier.distributionsForInstances(test)
    else:
        rows = []
        for row in map(test.instance, range(test.numInstances())):
            (unlabelled := row.copy()).setClassMissing()
            rows.append(classifier.distributionForInstance(unlabelled))
    return np.array(rows if len(rows) else [], np.float64).reshape(-1, test.numClasses())


def splits(weka: Weka, run: Run, data: Any) -> Iterator[tuple[Any, Any]]:
    """Yield each training set and test set, by the steps of Weka's ``Evaluation``."""
    if run.test == "training":
        yield data, data
        return
    instances, random = weka.java("weka.core.Instances"), weka.java("java.util.Random")(run.seed)
    data, size = instances(data), data.numInstances()
    data.randomize(random)
    if run.test == "split":
        cut = int(weka.java("java.lang.Math").round(size * float(run.size) / 100))
        yield instances(data, 0, cut), instances(data, cut, size - cut)
        return
    folds = int(run.size)
    if data.classAttribute().isNominal():
        data.stratify(folds)
    for fold in range(folds):
        yield data.trainCV(folds, fold, random), data.testCV(folds, fold)


def numbered(weka: Weka, data: Any) -> Any:
    """Return a twin of the data, with the same classes and each row's number.

    Weka divides the twin as it divides the data, which shows where each row went.
    """
    kind, classes = "numeric", ["?"] * data.numInstances()
    if data.classAttribute().isNominal():
        kind = "{" + ",".join(map(str, range(data.numClasses()))) + "}"
        codes = weka_data.column(data, data.classIndex()).tolist()
        classes = [f"{code:.0f}".replace("nan", "?") for code in codes]
    rows = "".join(f"{number},{code}\n" for number, code in enumerate(classes))
    text = f"@relation twin\n@attribute row numeric\n@attribute class {kind}\n@data\n{rows}"
    twin = weka.java("weka.core.Instances")(weka.java("java.io.StringReader")(text))
    twin.setClassIndex(1)
    return twin


def row_numbers(twin: Any) -> Integers:
    """Return the numbers in some rows of a `numbered` twin."""
    return weka_data.column(twin, 0).astype(np.int64)
