"""The printouts in this folder. They are real Weka's; making/make.sh writes most of them."""

from pathlib import Path
from typing import NamedTuple

from pyweka_oner.harness.cases import Plan
from pyweka_oner.harness.printouts.checking import Checker
from pyweka_oner.io.bundled import dataset_path

FOLDER = Path(__file__).parent
IRIS, WEATHER = dataset_path("iris"), dataset_path("weather.numeric")


class Saved(NamedTuple):
    """A file, its data, the first letter of each result's status, and other learners' lines."""

    name: str
    paths: list
    statuses: str
    foreign: tuple = ()
    reading: tuple = ()

    @property
    def text(self):
        return (FOLDER / f"{self.name}.txt").read_text()

    def checker(self):
        folds = [10] if "iris" in self.name or self.name.endswith(("program", "tester")) else [2]
        plan = Plan(folds=folds, seeds=[1], bucket_sizes=[6], reading=dict(self.reading))
        return Checker(self.paths, plan)


SAVED = [
    Saved("3.6.14-unlabelled-commands", [FOLDER / "unlabelled.arff"], "ki"),
    Saved("3.6.14-weather-commands", [WEATHER], "iii"),
    Saved("3.6.14-weather-explorer", [WEATHER], "isii", (range(51, 110),)),
    Saved("3.6.14-weather-program", [WEATHER], "sisi", (range(1, 42), range(74, 130))),
    Saved("3.6.14-weather-split", [WEATHER], "i"),
    Saved("3.9.7-iris-filtered", [IRIS], "ii"),
    Saved("3.9.7-iris-german", [IRIS], "i"),
    Saved("3.9.7-temperature-commands", [WEATHER], "ii", reading=(("target", 1),)),
    Saved("3.9.7-twice-commands", [WEATHER, WEATHER], "ii"),
    Saved("3.9.7-unlabelled-commands", [FOLDER / "unlabelled.arff"], "ki"),
    Saved("3.9.7-weather-commands", [WEATHER], "iii"),
    Saved("3.9.7-weather-explorer", [WEATHER], "isii", (range(54, 116),)),
    Saved("3.9.7-weather-program", [WEATHER], "sisi", (range(1, 42), range(74, 130))),
    Saved("3.9.7-weather-wrappers", [WEATHER], "iiiiiis", (range(315, 346),)),
]


def text_of(name):
    return (FOLDER / f"{name}.txt").read_text()


def statuses(results):
    return "".join(result.status[0] for result in results)
