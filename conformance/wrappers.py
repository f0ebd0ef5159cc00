"""Seeded random meta-classifiers, nested up to three deep, and command lines that run them.

``python -m conformance.wrappers`` records real Weka's answers to the first of them.
"""

import gzip
import json
import tempfile
from pathlib import Path

from conformance.command_lines import Case
from pyweka_oner.bridge.jvm import start_weka

META = "weka.classifiers.meta."
WRAPPERS = ["Bagging", "AdaBoostM1", "CVParameterSelection", "CostSensitiveClassifier"]
RECORDING = Path(__file__).parent / "recordings" / "wrappers.json.gz"
_TUNABLE = {
    "OneR": ["B 1 7 4", "B 2 2 1", "B 1 20 8 R", "B 1 A 3 R", "B 0 I 3 R"],
    "Bagging": ["I 1 3 2", "P 50 100 2"],
    "AdaBoostM1": ["I 0 4 2", "S 1 2 2"],
    "CostSensitiveClassifier": ["S 1 3 3"],
    "CVParameterSelection": ["X 2 3 2"],
}


def random_wrapper(random, class_count, name=None, depth=0):
    """Return the words of a wrapper's command, beginning with its Java name."""
    pick, number = random.choice, random.randint
    name = name or pick(WRAPPERS)
    if depth < 2 and random.random() < 0.3:
        base = random_wrapper(random, class_count, depth=depth + 1)
    elif random.random() < 0.25:
        base = ["weka.classifiers.rules.ZeroR"]
    else:
        base = ["weka.classifiers.rules.OneR", *pick([[], ["-B", number(1, 8)]])]
    tunable = _TUNABLE.get(base[0].rpartition(".")[2], [])
    choices = {
        "Bagging": [
            (1 if depth else 0.6, "-I", pick([0, 1, 2, 2, 3, 3, 4, 4])),
            (0.4, "-P", pick([0, *range(30, 100, 7)])),
            (0.4, "-O"),
            (0.3, "-output-out-of-bag-complexity-statistics"),
            (0.1, "-store-out-of-bag-predictions"),
            (
                0 if base[0].endswith(("OneR", "Selection")) else 0.4,
                "-represent-copies-using-weights",
            ),
            (0.5, "-print"),
        ],
        "AdaBoostM1": [
            (1 if depth else 0.5, "-I", number(0, 5)),
            (0.3, "-P", pick([0, 40, 75, 90, 99, 150])),
            (0.3, "-Q"),
            (0.05, "-resume"),
        ],
        "CVParameterSelection": [
            (0.9, "-X", number(2, 4)),
            *((0.9, "-P", parameter) for parameter in _some_parameters(random, tunable)),
        ],
        "CostSensitiveClassifier": [
            (1, "-cost-matrix", _random_costs(random, class_count)),
            (0.4, "-M"),
        ],
    }[name]
    choices += [(0.5, "-S", pick([number(-5, 99), 2**31 - 1])), (0.05, "-batch-size", 7)]
    own = [word for chance, *words in choices if random.random() < chance for word in words]
    inner = ["--", *base[1:]] if base[1:] else []
    return [str(word) for word in (META + name, *own, "-W", base[0], *inner)]


def _some_parameters(random, tunable):
    by_flag = {parameter[0]: parameter for parameter in random.sample(tunable, len(tunable))}
    return by_flag.values()


def _random_costs(random, size):
    costs = random.choice([[1, 2, 5], [0, 1, 10], [1, 1.5, 2.25, 1000]])
    diagonal = random.choice([[0], [0], [0, -1, 0.5]])
    rows = (
        " ".join(str(random.choice(diagonal if row == at else costs)) for at in range(size))
        for row in range(size)
    )
    return f"[{'; '.join(rows)}]"


class WrapperCase(Case):
    """A random command line of a wrapper, on data from which OneR can learn something."""

    def arff(self):
        header, _, rows = super().arff().partition("@data\n")
        lines = []
        for row in rows.splitlines():
            cells = row.split(",")
            # No number is missing: a sample without any is a known difference.
            cells[0] = "0.5" if cells[0] == "?" else cells[0]
            cells[2] = "'2020-02-01 08:30'" if cells[2] == "?" else cells[2]
            if cells[3] != "?" and self.chance(0.6):
                cells[3] = self.classes[float(cells[0]) > 0.1]
            lines.append(",".join(cells))
        return f"{header}@data\n" + "\n".join(lines) + "\n"

    def command(self):
        flags = super().command()
        # Unchecked, Weka would even boost a date.
        for flag in ["-B", *["-c"] * ("-do-not-check-capabilities" in flags)]:
            if flag in flags:
                del flags[flags.index(flag) : flags.index(flag) + 2]
        self.java_name, *words = random_wrapper(self.random, len(self.classes))
        self.learner = self.java_name.removeprefix(META)
        return flags + words

    def theirs(self, weka, flags):
        return self.outcome(weka.run_main(self.java_name, self.arguments(flags))[0])


if __name__ == "__main__":
    weka = start_weka()
    with tempfile.TemporaryDirectory() as folder:
        cases = (WrapperCase(seed, Path(folder)) for seed in range(100))
        answers = [[case.identity(), case.theirs(weka, case.flags)] for case in cases]
    recording = {"weka": weka.version, "java": weka.java_version, "answers": answers}
    RECORDING.write_bytes(gzip.compress(json.dumps(recording).encode(), mtime=0))
