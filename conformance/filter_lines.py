"""Seeded random filter commands on seeded random data.

``python -m conformance.filter_lines`` records real Weka's answers to the first few hundred.
"""

import gzip
import hashlib
import json
import random
import re
import tempfile
import warnings
from pathlib import Path

from pyweka_oner import DataError, DataNotice
from pyweka_oner.bridge.jvm import start_weka
from pyweka_oner.commands.filtering import run_filter
from pyweka_oner.java.options import join_options

RECORDING = Path(__file__).parent / "recordings" / "filters.json.gz"
LABELS = ["yes", "no", "'c d'", "'it\\'s'", "é", "'50\\%'", "0", "''"]
COLUMNS, ROWS = "weka.filters.unsupervised.attribute.", "weka.filters.unsupervised.instance."
BY_CLASS, MULTI = "weka.filters.supervised.instance.", "weka.filters.MultiFilter"
RANGES = ["1", "2", "last", "first-last", "1,3", "3-1", "2-last", "last,1-2", "2,2", "1-2,4-last"]
SEEDS = [0, 1, 7, -3, 2**31 - 1]
SWITCH = [None]

#: Each filter's flags, and the values to try.
FOLDS = {"-S": SEEDS, "-V": SWITCH, "-N": [1, 2, 3, 5, 7], "-F": [1, 2, 3]}
SAMPLE = {"-S": SEEDS, "-Z": [0, 10, 33.3, 50, 100, 250], "-no-replacement": SWITCH, "-V": SWITCH}
RANGE = {"-R": RANGES, "-V": SWITCH}
UNSET = {"-unset-class-temporarily": SWITCH}
SPREAD = {"-spread-attribute-weight": SWITCH}
FLAGS = {
    COLUMNS + "Remove": RANGE,
    COLUMNS + "Reorder": {"-R": RANGES},
    COLUMNS + "NumericToNominal": RANGE,
    COLUMNS + "StringToNominal": {"-R": RANGES, "-V": ["true"]},
    COLUMNS + "NumericToBinary": RANGE | UNSET,
    COLUMNS + "NominalToBinary": RANGE | SPREAD | {"-N": SWITCH, "-A": SWITCH},
    COLUMNS + "ReplaceMissingValues": UNSET,
    COLUMNS + "Normalize": UNSET | {"-S": [2, -1, 0.001, 0], "-T": [-1, 0.5, -1e-4]},
    COLUMNS + "Standardize": UNSET,
    COLUMNS + "RemoveUseless": {"-M": [0, 10, 25.9, 50, 100]},
    COLUMNS + "Discretize": RANGE
    | UNSET
    | SPREAD
    | dict.fromkeys(["-D", "-Y", "-F"], SWITCH)
    | {"-B": [1, 2, 3, 5, 25], "-M": [1, 2.5, 10, 0], "-precision": [0, 2, 12]},
    ROWS + "Randomize": {"-S": SEEDS},
    ROWS + "RemovePercentage": {"-P": [0, 10, 25, 66.6, 100, 101], "-V": SWITCH},
    ROWS + "RemoveFolds": FOLDS,
    ROWS + "Resample": SAMPLE,
    ROWS + "RemoveWithValues": dict.fromkeys(["-V", "-M", "-H", "-F"], SWITCH)
    | {"-C": [1, 2, 3, "first", "last"], "-S": [-1, 0.5, 3], "-L": ["1", "2,1", "last", "1-2"]},
    ROWS + "RemoveDuplicates": {},
    BY_CLASS + "Resample": SAMPLE | {"-B": [0.3, 1]},
    BY_CLASS + "StratifiedRemoveFolds": FOLDS,
    "weka.filters.AllFilter": {},
    MULTI: {"-S": SEEDS},
}


#: Stands for an answer that a known difference keeps Weka from giving.
NO_ANSWER = "no answer"
_KNOWN_ABORTS = re.compile(
    r"Discretize: Class attribute not set|RemoveDuplicates: Cannot handle [\w -]+ class"
)


def random_filter(chooser, name=None):
    """Return a filter's Java name and random options, which Weka may well refuse."""
    name = name or chooser.choice(list(FLAGS))
    flags = [[flag, chooser.choice(values)] for flag, values in FLAGS[name].items()]
    flags = [flag for flag in flags if chooser.random() < 0.4]
    general = (["-output-debug-info"], ["-do-not-check-capabilities"])
    # Two known differences: MultiFilter's debugging lines, and RemoveWithValues -H -F.
    flags += [flag for flag in general[name == MULTI :] if chooser.random() < 0.04]
    if ["-H", None] in flags:
        flags = [flag for flag in flags if flag[0] != "-F"]
    if name == MULTI:
        members = [random_filter(chooser) for _ in range(chooser.randint(0, 4))]
        flags += [["-F", join_options(member)] for member in members]
    chooser.shuffle(flags)
    return [name, *(str(word) for flag in flags for word in flag if word is not None)]


def theirs(weka, command):
    """Return what Weka writes for each batch, or None for a refusal."""
    printed, errors = weka.run_main(command[0], command[1:])
    outcome = _outcome(command, printed)
    if _KNOWN_ABORTS.search(errors):
        return NO_ANSWER
    if "Exception" in errors or "options:" in errors:
        return None
    return outcome if all("@attribute" in text for text in outcome[1:] or outcome) else NO_ANSWER


def ours(command):
    try:
        with warnings.catch_warnings(action="ignore", category=DataNotice):
            return _outcome(command, run_filter(command[0], command[1:]))
    except DataError:
        return None


def _outcome(command, printed):
    paths = [Path(word) for word in command if word.endswith(".out")]
    texts = [path.read_text(encoding="utf-8") for path in paths if path.exists()]
    for path in paths:
        path.unlink(missing_ok=True)
    return [printed, *texts]


class Case:
    """Two batches of data, and a command for one or both."""

    def __init__(self, seed, folder):
        self.random = random.Random(seed)
        pick = self.random.choice
        self.filter = random_filter(self.random, list(FLAGS)[seed % len(FLAGS)])
        kinds = ["numeric"] * 4 + ["nominal"] * 3 + ["string", "date"]
        if re.search("Normalize|Standardize", str(self.filter)):
            kinds.remove("date")  # A known difference.
        self.kinds = [pick(kinds) for _ in range(self.random.randint(3, 5))]
        self.kinds.append(pick(["nominal"] * 8 + kinds))
        self.labels = [self.random.sample(LABELS, pick([1, 2, 2, 3, 5])) for _ in self.kinds]
        self.styles = [pick([*range(6)] * 3 + [6]) for _ in self.kinds]
        self.missing = [pick([0, 0, 0, 0.1, 0.3, 0.3, 1]) for _ in self.kinds]
        self.weights = pick([[1], [1], [1], [2, 3], [0.25, 0.1, 1, 7.7, 0, 1 / 3]])
        self.sparse = pick([0, 0, 0, 0, 1, 1, 0.5])
        header = self.header()
        self.texts = [header + self.rows(pick([1, 7, 12, 25, 90])), header + self.rows(9)]
        for name, text in zip(("first.arff", "second.arff"), self.texts, strict=True):
            (folder / name).write_text(text, encoding="utf-8")
        self.flags = ["-i", "first.arff"]
        if self.chance(0.9 if BY_CLASS in self.filter[0] else 0.6):
            self.flags += ["-c", pick(["last", "last", "last", "first", "2"])]
        if self.chance(0.3):
            self.flags += ["-decimal", str(pick([0, 1, 3, 10, 17, 30]))]
        loses_rows = "RemoveUseless" in str(self.filter) and "string" in self.kinds  # Also known.
        if self.chance(0.4) and not loses_rows:
            self.flags += ["-b", "-o", "first.out", "-r", "second.arff", "-s", "second.out"]
        files = (str(folder / w) if w.endswith((".arff", ".out")) else w for w in self.flags)
        self.command = [*self.filter, *files]

    def chance(self, probability):
        return self.random.random() < probability

    def header(self):
        lines = ["@relation " + self.random.choice(["r", "'my data-1'"])]
        for at, kind in enumerate(self.kinds):
            types = {"nominal": f"{{{','.join(self.labels[at])}}}", "date": "date 'yyyy-MM-dd HH'"}
            weight = " {2.5}" if kind != "string" and self.chance(0.1) else ""
            lines.append(f"@attribute 'a{' ' * (at % 2)}{at}' {types.get(kind, kind)}{weight}")
        return "\n".join([*lines, "@data", ""])

    def rows(self, count):
        lines = []
        for _ in range(count):
            cells = list(map(self.cell, range(len(self.kinds))))
            line = ",".join(cells)
            if self.chance(self.sparse):
                line = "{" + ",".join(f"{at} {cell}" for at, cell in enumerate(cells)) + "}"
            lines.append(f"{line},{{{self.random.choice(self.weights)}}}\n")
        return "".join(lines)

    def cell(self, at):
        pick, number = self.random.choice, self.random.randint
        if self.chance(self.missing[at]):
            return "?"
        if self.kinds[at] == "date":
            return f"'2020-01-{number(10, 14)} 08'"
        if self.kinds[at] != "numeric":
            return pick(self.labels[at] if self.kinds[at] == "nominal" else LABELS)
        few = pick([0.0, -0.0, 1, 1e-7, -1e-7, 2.0000005, 1e10 / 3])
        numbers = [self.random.gauss(0, 3), number(-3, 3) / 16, number(0, 4), number(0, 40) / 10]
        extreme = pick([1, 2, 3, "Infinity", "-Infinity" if at % 2 else 4])
        return str([*numbers, few, 5, extreme][self.styles[at]])

    def identity(self):
        """The command, and a hash of the files that it reads."""
        return [*self.filter, *self.flags, hashlib.sha256("".join(self.texts).encode()).hexdigest()]


if __name__ == "__main__":
    weka = start_weka()
    with tempfile.TemporaryDirectory() as folder:
        cases = (Case(seed, Path(folder)) for seed in range(400))
        answers = [[case.identity(), theirs(weka, case.command)] for case in cases]
    recording = {"weka": weka.version, "java": weka.java_version, "answers": answers}
    RECORDING.write_bytes(gzip.compress(json.dumps(recording).encode(), mtime=0))
