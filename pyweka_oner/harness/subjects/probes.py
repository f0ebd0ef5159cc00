"""Tiny data sets that each show one of Weka's behaviours, to explain why a subject differs."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pyweka_oner.arrays import Floats
from pyweka_oner.core.attribute import MISSING, Attribute
from pyweka_oner.core.data import Dataset
from pyweka_oner.harness.cases import Run
from pyweka_oner.harness.subjects.subject import Trial
from pyweka_oner.protocols.scheme import from_weka

# Neither order is alphabetical, so that a subject which sorts shows up.
_CLASS, _NAMES = Attribute("class", "nominal", ("m", "z", "a")), ("n", "y", "b")
_LABELS = ("p", "q", "r", "s")


class Probe(NamedTuple):
    """A behaviour, training rows, and test rows with the class that Weka predicts for each.

    A row has a character for each attribute, a label or a digit or ``?``, and then its class.
    """

    behaviour: str
    training: str
    test: str

    @property
    def needs(self) -> set[str]:
        """What data must have for this behaviour to matter."""
        return _traits(table(self.training)) | _traits(table(self.test)) & {"missing"}


def probes_of(run: Run) -> list[Probe]:
    """Return the probes of a run's scheme, the most basic first."""
    if run.java_name == "weka.classifiers.rules.ZeroR":
        tie = "tie order: of equally common classes, the first declared wins"
        return [Probe(tie, "pz pm pa", "pm"), Probe(tie, "1z 1m 1a", "1m")]
    if run.java_name == "weka.classifiers.rules.OneR":
        return _NOMINAL_PROBES + _numeric_probes(max(from_weka(run.command).min_bucket_size, 1))
    return []


_NOMINAL_PROBES = [
    Probe(
        "the rule: each label predicts its commonest class, and the most accurate attribute wins",
        "ppm qpm ppm qpz pqz qqz pra qra",
        "qpm pqz qra",
    ),
    Probe(
        "tie order: of equally common classes, the first declared wins",
        "pz pm pa qz qz ra rz",
        "pm rz",
    ),
    Probe("tie order: of equally good attributes, the first wins", "pppm qqqz rrra", "pqrm"),
    Probe(
        "default class: a label without training rows predicts the first declared class",
        "qz qz qz pa pm pm",
        "sm",
    ),
    Probe("unused labels: a declared class may have no training rows", "pm pm qa", "pm qa"),
    Probe("default class: it is the first declared, even if no row has it", "qz qz pa", "sm"),
    Probe("missing values: they form a branch of their own", "pm pm pm qz qz ?a", "?a"),
    Probe(
        "tie order: of equally common classes among missing values, the first declared wins",
        "pz pz ?z ?m ?a",
        "?m",
    ),
    Probe(
        "missing values: their branch counts towards the attribute's score",
        "ppm ppm ?qz ?qz ?pz",
        "pqm",
    ),
    Probe(
        "missing values: if training had none, they predict the first declared class",
        "qz qz qz ra ra pm",
        "?m",
    ),
]


def _numeric_probes(size: int) -> list[Probe]:
    plenty = "1m 2m 6z 7z " * 3 * size
    return [
        Probe("bucket rule: numbers are cut midway between neighbours", plenty, "0m 3m 5z 9z"),
        Probe("bucket rule: a value on a cut belongs to the interval above", plenty, "4z"),
        Probe(
            f"bucket rule: an interval needs {size} rows of its commonest class, and no more",
            "1m 3m 4z 5m " * size + "2z " * (size - 1),
            "2m 4z" if size > 1 else "4z",
        ),
        Probe(
            "bucket rule: only rows of its commonest class fill an interval",
            "1m " * (size - 1) + "1a " * (size > 1) + "2z " * 3 * size,
            "1z",
        ),
        Probe(
            "bucket rule: a full interval goes on while the next value has the same class",
            "1m 3z " * size + "2m",
            "2m",
        ),
        Probe(
            "bucket rule: rows of equal value stay together",
            "1m " * size + "1z " * (size + 1) + "2a " * 3 * size,
            "1z 2a",
        ),
        Probe(
            "tie order: of equally common classes in an interval, the first declared wins",
            "1z 1m 1a 5z 5z " * size,
            "1m",
        ),
        Probe("tie order: of equally good numbers, the first wins", "111m 555z " * size, "155m"),
        Probe("missing values: among numbers, they form a branch", plenty + "?a", "?a 2m 7z"),
        Probe(
            "tie order: of equally common classes among missing numbers, the first declared wins",
            plenty + "?z ?m ?a",
            "?m",
        ),
    ]


def lacking_behaviours(
    predict: Callable[[Dataset, Dataset], Floats], trial: Trial, *, raised: bool
) -> list[str]:
    """Return the behaviours that could matter to the trial's data, and that ``predict`` lacks.

    ``predict`` trains on one data set, and returns class codes for the rows of another. The
    likeliest come first: those whose probes fail as the trial did, by raising or by answering.
    """
    probes, wrong, raising = probes_of(trial.run), [], []
    for probe in probes:
        training = table(probe.training)
        test = table(probe.test, like=training)
        try:
            if not np.array_equal(predict(training, test), test.target_values):
                wrong.append(probe)
        except Exception:  # noqa: BLE001  To raise where Weka answers is to lack the behaviour.
            raising.append(probe)
    if len(raising) == len(probes) or (raised and not raising):  # Something else is amiss.
        return []
    failed, traits = raising + wrong if raised else wrong + raising, _traits(trial.data)
    return list(dict.fromkeys(probe.behaviour for probe in failed if probe.needs <= traits))


def table(rows: str, like: Dataset | None = None) -> Dataset:
    """Make a data set of a probe's rows."""
    *features, classes = zip(*rows.split(), strict=True)
    attributes = [
        Attribute(name) if any(map(str.isdigit, cells)) else Attribute(name, "nominal", _LABELS)
        for name, cells in zip(_NAMES, features, strict=False)
    ]
    attributes = list(like.attributes) if like else [*attributes, _CLASS]
    return Dataset(attributes, list(map(_column, attributes, [*features, classes], strict=True)))


def _column(attribute: Attribute, cells: tuple[str, ...]) -> Floats:
    if attribute.has_labels:
        return np.array([attribute.codes.get(cell, MISSING) for cell in cells])
    return np.array([float(cell.replace("?", "nan")) for cell in cells])


def _traits(data: Dataset) -> set[str]:
    traits = set()
    for index, attribute in enumerate(data.attributes):
        if index != data.target_index:
            traits.add("labels" if attribute.has_labels else "numbers")
            traits |= {"missing"} if attribute.is_missing(data.values(index)).any() else set()
    return traits
