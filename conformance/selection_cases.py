"""Seeded random commands of the evaluators, the supervised filters and their two wrappers.

``python -m conformance.selection_cases`` records real Weka's answers to the first of them.
"""

import gzip
import hashlib
import json
import random
import tempfile
import warnings
from pathlib import Path

from pyweka_oner import DataError, DataNotice, write_arff
from pyweka_oner.bridge.jvm import start_weka
from pyweka_oner.commands.classify import run_classifier
from pyweka_oner.commands.filtering import run_filter
from pyweka_oner.commands.selecting import run_evaluator
from pyweka_oner.harness.answers import mask_timings
from pyweka_oner.java.options import join_options

RECORDING = Path(__file__).parent / "recordings" / "selection.json.gz"
SELECTION = "weka.attributeSelection."
SUPERVISED = "weka.filters.supervised.attribute."
META = "weka.classifiers.meta."
RULES = "weka.classifiers.rules."
GAIN, RANKER = f"{SELECTION}InfoGainAttributeEval", f"{SELECTION}Ranker"
CFS = [f"{SELECTION}CfsSubsetEval", "-s", f"{SELECTION}BestFirst"]
OTHER_FILTERS = [
    f"weka.filters.{spec}"
    for spec in (
        "unsupervised.attribute.Remove -R 2",
        "unsupervised.attribute.Discretize -B 3",
        "unsupervised.attribute.NominalToBinary",
        "unsupervised.attribute.NumericToNominal",
        "unsupervised.attribute.ReplaceMissingValues",
        "unsupervised.attribute.Standardize",
        "unsupervised.instance.Randomize",
        "unsupervised.instance.RemovePercentage -P 20",
        "unsupervised.instance.RemoveWithValues -C first -S 1 -L 1",
        "unsupervised.instance.Resample -Z 80",
        "supervised.instance.Resample -B 1",
        "MultiFilter -F weka.filters.unsupervised.attribute.NominalToBinary "
        "-F weka.filters.supervised.attribute.Discretize",
    )
]


def ours(java_class, *arguments):
    """What we print, timings aside; None for a refusal."""
    kind = java_class.split(".")[1]
    run = {"attributeSelection": run_evaluator, "filters": run_filter}.get(kind, run_classifier)
    try:
        with warnings.catch_warnings(action="ignore", category=DataNotice):
            return mask_timings(run(java_class, list(map(str, arguments))))
    except DataError:
        return None


def theirs(weka, java_class, *arguments):
    """What Weka prints, timings aside; None for a refusal."""
    printed, complaint = weka.run_main(java_class, arguments)
    return (
        None if "Exception" in complaint or "Weka exception" in complaint else mask_timings(printed)
    )


def written(data, folder):
    write_arff(data, path := folder / "data.arff")
    return str(path)


class Commands:
    """Random command lines for data with so many attributes."""

    def __init__(self, seed, width, *, unlabelled=False):
        self.random, self.width, self.unlabelled = random.Random(seed), width, unlabelled

    def some(self, *choices):
        """Each choice is a probability and some words."""
        chosen = [words for chance, *words in choices if self.random.random() < chance]
        return [str(word) for words in chosen for word in words]

    def positions(self):
        first, second = self.random.sample(range(1, self.width + 1), 2)
        return self.random.choice([f"{first}", f"{first},{second}", f"{first}-{second}", "last"])

    def selection(self):
        """An evaluator and a search that suits it, each as its words."""
        pick, number = self.random.choice, self.random.randint
        name = pick(["CfsSubsetEval"] * 3 + ["InfoGainAttributeEval"] * 2 + ["OneRAttributeEval"])
        options = {
            "CfsSubsetEval": [(0.3, "-M"), (0.3, "-L"), (0.1, "-Z")],
            # Weka aborts on unlabelled rows without -B, a known difference.
            "InfoGainAttributeEval": [(0.3, "-M"), (1 if self.unlabelled else 0.2, "-B")],
            "OneRAttributeEval": [(0.3, "-D"), (0.7, "-F", number(1, 4)), (0.3, "-B", 2)],
        }[name]
        if name == "CfsSubsetEval":
            # Weka needs minutes to search backward through hundreds of attributes.
            direction = (0.6, "-D", number(0 if self.width < 80 else 1, 2))
            search = ["BestFirst", direction, (0.4, "-N", number(1, 9))]
        else:
            search = ["Ranker", (0.3, "-T", pick([0, 0.1, 50])), (0.4, "-N", number(0, 6))]
        return (
            [SELECTION + name, *self.some(*options)],
            [SELECTION + search[0], *self.some(*search[1:], (0.3, "-P", self.positions()))],
        )

    def selection_flags(self):
        evaluator, search = map(join_options, self.selection())
        return ["-E", evaluator, "-S", search]

    def discretize(self):
        flags = [(0.3, "-D"), (0.2, "-Y"), (0.4, "-E"), (0.1, "-V"), (0.3, "-R", self.positions())]
        flags += [(0.2, "-precision", self.random.randint(2, 9))]
        return [f"{SUPERVISED}Discretize", *self.some(*flags)]

    def filter(self):
        if self.random.random() < 0.5:
            return self.discretize()
        return [f"{SUPERVISED}AttributeSelection", *self.selection_flags()]

    def wrapper(self, depth=0):
        pick = self.random.choice
        words = [f"{META}AttributeSelectedClassifier", *self.selection_flags()]
        if self.random.random() < 0.6:
            spec = pick([join_options(self.filter()), pick(OTHER_FILTERS)])
            words = [f"{META}FilteredClassifier", *self.some((0.8, "-F", spec), (0.3, "-S", 7))]
        base = pick([[f"{RULES}OneR"], [f"{RULES}OneR", "-B", "2"], [f"{RULES}ZeroR"]])
        if depth or self.random.random() < 0.6:
            return around(words, base)
        other = pick([[f"{META}Bagging", "-I", "3", "-print"], [f"{META}AdaBoostM1", "-I", "3"]])
        inside, outside = around(words, around(other, base)), around(other, around(words, base))
        return pick([inside, outside, around(words, self.wrapper(1))])

    def command(self, path, target="last"):
        """A Java class and its arguments."""
        number, kind = self.random.randint, self.random.random()
        if kind < 0.35:
            (name, *options), search = self.selection()
            folds = self.some((0.3, "-x", number(2, 4), "-n", number(0, 9)))
            return [name, "-i", path, "-c", target, "-s", join_options(search), *options, *folds]
        if kind < 0.6:
            words = self.filter()
            spread = self.some((0.5 * ("-D" in words), "-spread-attribute-weight"))
            return [*words, *spread, "-i", path, "-c", target]
        name, *options = self.wrapper()
        # Unlabelled rows change Weka's ROC and PRC areas, a known difference.
        flags = self.some((self.unlabelled, "-no-predictions"), (0.1, "-p", 0, "-distribution"))
        return [name, "-t", path, "-c", target, "-x", str(number(2, 4)), *flags, *options]


def around(wrapper, base):
    """Put a classifier inside a wrapper."""
    return [*wrapper, "-W", base[0], "--", *base[1:]] if base[1:] else [*wrapper, "-W", base[0]]


def write_case(seed, path):
    """Write small data full of ties, copies and gaps, and return a command for it."""
    draw = random.Random(seed)
    pick = draw.choice
    classes = [draw.randrange(pick([2, 3])) for _ in range(pick([30, 60, 150]))]
    columns = []
    for _ in range(draw.randint(2, 12)):
        noise, gaps = pick([0.2, 0.5, 1, 5]), pick([0, 0, 0.05, 0.3])
        values = [draw.gauss(label, noise) for label in classes]
        kind, places = pick(["numeric", "{a,b,'c d',e}"]), pick([0, 1, 3])
        cells = [
            str(round(value, places))
            if kind == "numeric"
            else ["a", "b", "'c d'"][round(value) % 3]
            for value in values
        ]
        column = kind, ["?" if draw.random() < gaps else cell for cell in cells]
        columns.append(pick(columns) if columns and draw.random() < 0.15 else column)
    unlabelled, weights = draw.random() < 0.15, pick([[1]] * 10 + [[1, 2, 3], [0.1, 0.7, 2.3]])
    labels = ["?" if unlabelled and draw.random() < 0.1 else "xyz"[label] for label in classes]
    numbers = [label if label == "?" else f"{draw.gauss(ord(label), 1):.1f}" for label in labels]
    target = pick([len(columns), draw.randint(0, len(columns))])
    columns.insert(target, pick([("{x,unused,y,z}", labels)] * 8 + [("numeric", numbers)]))
    lines = ["@relation r", *(f"@attribute a{at} {kind}" for at, (kind, _) in enumerate(columns))]
    rows = zip(*(cells for _, cells in columns), strict=True)
    lines += ["@data", *(f"{','.join(row)},{{{pick(weights)}}}" for row in rows)]
    path.write_text("\n".join(lines) + "\n")
    return Commands(seed, len(columns), unlabelled=unlabelled).command(str(path), str(target + 1))


def identity(command, path):
    """The command, with a hash of its file in place of the name."""
    digest = hashlib.sha256(path.read_text().encode()).hexdigest()
    return [digest if word == str(path) else word for word in command]


if __name__ == "__main__":
    weka, answers = start_weka(), []
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(200):
            command = write_case(seed, path := Path(folder, "case.arff"))
            answers.append([identity(command, path), theirs(weka, *command)])
    recording = {"weka": weka.version, "java": weka.java_version, "answers": answers}
    RECORDING.write_bytes(gzip.compress(json.dumps(recording).encode(), mtime=0))
