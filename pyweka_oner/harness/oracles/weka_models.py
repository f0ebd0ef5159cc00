"""Have Weka divide data and train on it, and look inside the models."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyweka_oner.arrays import Floats, Integers
from pyweka_oner.bridge.jvm import Weka
from pyweka_oner.harness.cases import Run
from pyweka_oner.harness.oracles import weka_data
from pyweka_oner.schemes.oner.choice import NO_RULE

ALL_MISSING_MESSAGE = "Only missing values in the training data!"


@dataclass(frozen=True)
class Trained:
    """A classifier, and the all-missing columns that had to be taken from its data."""

    weka: Weka
    classifier: Any
    training: Any
    dropped: list[int]

    def adapt(self, data: Any) -> Any:
        """Give other data the columns of the training data."""
        return weka_data.without(self.weka, data, self.dropped)

    @property
    def rule(self) -> Any | None:
        """OneR's private rule; None for ZeroR, also as OneR's fallback."""
        is_oner = str(self.classifier.getClass().getSimpleName()) == "OneR"
        return _field(self.classifier, "m_rule") if is_oner else None

    @property
    def attribute_name(self) -> str:
        """The name of the rule's attribute."""
        return str(_field(self.rule, "m_attr").name())

    @property
    def cuts(self) -> Floats:
        """The rule's breakpoints."""
        return np.array(_field(self.rule, "m_breakpoints") or [], np.float64)

    @property
    def printed_numbers(self) -> list[float]:
        """The doubles in the model's text."""
        if self.rule is not None:
            return self.cuts.tolist()
        numeric = self.training.classAttribute().isNumeric()
        return [float(_field(self.classifier, "m_ClassValue"))] if numeric else []

    def scores(self) -> list[int]:
        """Return the rows that each attribute's rule gets right."""
        data = weka_data.labelled(self.weka, self.training)
        scores = [self._score(data, index) for index in range(data.numAttributes())]
        for index in self.dropped:
            scores.insert(index, NO_RULE)
        return scores

    def distributions(self, test: Any) -> Floats:
        """Return the class probabilities of each row."""
        if hasattr(self.classifier, "distributionsForInstances"):
            rows = self.classifier.distributionsForInstances(test)
        else:
            each = map(test.instance, range(test.numInstances()))
            rows = [self.classifier.distributionForInstance(row) for row in each]
        return np.array(rows if len(rows) else [], np.float64).reshape(-1, test.numClasses())

    def _score(self, data: Any, index: int) -> int:
        if index == data.classIndex():
            return NO_RULE
        try:
            return int(_field(self.classifier.newRule(data.attribute(index), data), "m_correct"))
        except self.weka.java("java.lang.Exception"):  # Up to 3.9.6, Weka skips such a column.
            return NO_RULE


def train(weka: Weka, run: Run, data: Any) -> Trained:
    """Train the run's learner, without the all-missing columns if they make Weka abort."""
    classifier = weka.java(f"weka.classifiers.rules.{run.learner}")()
    if run.bucket_size is not None:
        classifier.setMinBucketSize(run.bucket_size)
    try:
        classifier.buildClassifier(data)
    except weka.java("java.lang.Exception") as error:
        if str(error.getMessage()) != ALL_MISSING_MESSAGE:
            raise
        dropped = weka_data.all_missing_columns(weka, data)
        if len(dropped) == data.numAttributes() - 1:
            raise
        data = weka_data.without(weka, data, dropped)
        classifier.buildClassifier(data)
        return Trained(weka, classifier, data, dropped)
    return Trained(weka, classifier, data, [])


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


def _field(owner: Any, name: str) -> Any:
    field = owner.getClass().getDeclaredField(name)
    field.setAccessible(True)
    return field.get(owner)
