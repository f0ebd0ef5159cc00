"""Seeded random command lines on seeded random data.

``python -m conformance.command_lines`` records real Weka's answers to the first few hundred.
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
from pyweka_oner.commands.classify import run_classifier
from pyweka_oner.evaluation.report import METRICS

LABELS = ["yes", "no", "'c d'", "'it\\'s'", "a-label-that-overflows", "é", "😀", "'50\\%'"]
OUTPUTS = "weka.classifiers.evaluation.output.prediction."
RECORDING = Path(__file__).parent / "recordings" / "command-lines.json.gz"


class Case:
    """Two data files, a cost matrix and a command line that Weka may well refuse."""

    def __init__(self, seed, folder):
        self.random, self.folder = random.Random(seed), folder
        self.learner = self.random.choice(["OneR", "ZeroR"])
        many = self.chance(0.1)
        self.classes = [f"c{i}" for i in range(30)] if many else self.some(LABELS, 2, 5)
        self.weights = self.random.choice([[2, 3], [0.25, 0.1, 1, 7.75, 0], [500, 0.3]])
        self.weighted = self.chance(0.4 if self.learner == "ZeroR" else 0.1)
        # Unlabelled rows change Weka's ROC and PRC areas, a known difference, so such
        # data is run without them.
        self.unlabelled = self.chance(0.25)
        for name in ("train.arff", "test.arff"):
            (folder / name).write_text(self.arff(), encoding="utf-8")
        self.flags = self.command()

    def chance(self, probability):
        return self.random.random() < probability

    def some(self, items, fewest, most):
        return self.random.sample(items, self.random.randint(fewest, most))

    def arff(self):
        pick = self.random.choice
        lines = [
            "@relation r\n@attribute 'x y' numeric\n@attribute n {u,'v w',z}",
            "@attribute d date 'yyyy-MM-dd HH:mm'\n@attribute c {" + ",".join(self.classes) + "}",
            "@data",
        ]
        for row in range(pick([12, 25, 60, 250])):
            number = pick([self.random.gauss(0, 3), self.random.randint(-3, 3) / 16, 1e7 / 3])
            day = f"'2020-01-{self.random.randint(10, 28)} 08:30'"
            cells = [repr(number), pick(["u", "'v w'", "z"]), day]
            # An entirely missing numeric column is a known difference too.
            cells = ["?" if row % 4 == 3 and self.chance(0.4) else cell for cell in cells]
            label = pick(self.classes[: pick([2, len(self.classes)])])
            cells.append("?" if self.unlabelled and self.chance(0.15) else label)
            lines.append(",".join(cells + [f"{{{pick(self.weights)}}}"] * self.weighted))
        return "\n".join(lines) + "\n"

    def costs(self):
        size, pick = len(self.classes), self.random.choice
        values = pick([[0, 1, 5], [0, 0.5, -2, 1000], [0, 0.001, 99.999]])
        rows = [" ".join(str(pick(values)) for _ in range(size)) for _ in range(size)]
        text = pick(["\n".join(["% costs", f"{size} {size}", *rows]), "0 1 5\n1 0 2.5\n"])
        (self.folder / "costs").write_text(text)
        return "costs"

    def classifications(self):
        pick = self.random.choice
        kind = pick(["PlainText", "CSV", "CSV", "Null"])
        options = [f"-p {pick(['1', '2-3', 'first-last', '4'])}", "-distribution", "-suppress"]
        options += [f"-decimals {pick([0, 1, 6, 12])}", "-file out.txt"]
        options += ["-use-tab"] * (kind == "CSV")
        return " ".join([pick([OUTPUTS, ""]) + kind, *self.some(options, 0, 4)])

    def command(self):
        pick, number = self.random.choice, self.random.randint
        label = pick(self.classes).strip("'").replace("\\", "")
        choices = [
            (0.25, "-T", "test.arff"),
            (0.25, "-x", number(1, 12)),
            (0.3, "-s", number(-5, 10**9)),
            (0.15, "-no-cv"),
            (0.2, "-split-percentage", pick([10, 33.3, 50, 66, 99.9])),
            (0.03, "-preserve-order"),
            (0.3 if self.learner == "ZeroR" else 0.05, "-c", pick([1, "first", 3, "last"])),
            (0.4 if self.learner == "OneR" else 0.02, "-B", number(-1, 8)),
            (0.2, "-v"),
            (0.2, "-o"),
            (0.3, "-k"),
            (0.2, "-m", self.costs()),
            (0.08, "-r"),
            (0.12, "-p", pick(["0", "1-3", "last,2", "3-1", "5"])),
            (0.04, "-distribution"),
            (0.15, "-classifications", self.classifications()),
            (0.1, "-do-not-output-per-class-statistics"),
            (0.12, "-output-models-for-training-splits"),
            (
                0.25,
                "-toggle",
                ",".join(self.some([*METRICS, *["coverage", "Region size"] * 4], 1, 8)),
            ),
            (0.15, "-threshold-file", pick(["out.arff", "out.csv"])),
            (0.1, "-threshold-label", label),
            (0.05, "-no-predictions"),
            (0.8 if self.weighted else 0.05, "-do-not-check-capabilities"),
            (0.05, "-num-decimal-places", 4),
            (0.05, "-batch-size", 7),
            (0.05, "-output-debug-info"),
            (0.05, "-force-batch-training"),
        ]
        chosen = [flag for probability, *flag in choices if self.chance(probability)]
        if self.unlabelled and not {"-p", "-classifications", "-no-predictions"} & {
            flag for flag, *_ in chosen
        }:
            chosen.append(["-no-predictions"])
        self.random.shuffle(chosen)
        return [str(word) for flag in [["-t", "train.arff"], *chosen] for word in flag]

    def arguments(self, flags):
        files = r"\b((train|test)\.arff|costs|out\.\w+|saved\.model)\b"
        return [re.sub(files, lambda name: (self.folder / name[0]).as_posix(), w) for w in flags]

    def outcome(self, printed):
        """What was printed, timings aside, and written; None for a refusal."""
        files = {path.name: path.read_text(encoding="utf-8") for path in self.folder.glob("out.*")}
        for name in files:
            (self.folder / name).unlink()
        return [re.sub(r": [\d.]+ seconds\n", ": _ seconds\n", printed), files] if printed else None

    def theirs(self, weka, flags):
        java_class = f"weka.classifiers.rules.{self.learner}"
        return self.outcome(weka.run_main(java_class, self.arguments(flags))[0])

    def ours(self, flags):
        try:
            with warnings.catch_warnings(action="ignore", category=DataNotice):
                return self.outcome(run_classifier(self.learner, self.arguments(flags)))
        except DataError:
            return self.outcome("")

    def identity(self):
        """The command, and a hash of the files that it reads."""
        files = ("train.arff", "test.arff", "costs")
        text = "".join((self.folder / name).read_text(encoding="utf-8") for name in files)
        return [self.learner, *self.flags, hashlib.sha256(text.encode()).hexdigest()]


if __name__ == "__main__":
    weka = start_weka()
    with tempfile.TemporaryDirectory() as folder:
        cases = (Case(seed, Path(folder)) for seed in range(300))
        answers = [[case.identity(), case.theirs(weka, case.flags)] for case in cases]
    recording = {"weka": weka.version, "java": weka.java_version, "answers": answers}
    RECORDING.write_bytes(gzip.compress(json.dumps(recording).encode(), mtime=0))
