"""What is compared: files, and the runs made on each."""

import codecs
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import Path
from typing import Any, Literal

from pyweka_oner.errors import DataError
from pyweka_oner.io.bundled import dataset_names, dataset_path, file_or_bundled
from pyweka_oner.io.files import FilePath, extension
from pyweka_oner.io.reading import takes_option
from pyweka_oner.java.options import split_options
from pyweka_oner.protocols.registry import find_scheme, matching_names
from pyweka_oner.protocols.scheme import parse_scheme

DATA_EXTENSIONS = (".arff", ".csv", ".tsv", ".parquet", ".xlsx")
#: The options of `pyweka_oner.read` that Weka can follow on the file itself.
GENERAL_OPTIONS = {"target", "ignore", "encoding"}
_READING_FLAGS = {"target": "-c", "dates": "--date", "date_format": "--date-format"}
_PACKAGES = re.compile(r"weka\.(?:classifiers\.\w+|filters|attributeSelection)\.")

LearnerTest = Literal["training", "folds", "split"]
#: With "two batches", the filter learns from two thirds of the rows and is applied to the rest.
FilterTest = Literal["no class", "a class", "two batches"]
FILTER_TESTS: tuple[FilterTest, ...] = ("no class", "a class", "two batches")


@dataclass(frozen=True)
class Run:
    """One scheme, named by its Weka command, tested in one way.

    ``size`` is the number of folds, or the percentage.
    """

    command: str
    test: LearnerTest | FilterTest
    size: float = 0
    seed: int = 1

    @property
    def java_name(self) -> str:
        """The scheme's class."""
        return self.command.partition(" ")[0]

    @property
    def options(self) -> list[str]:
        """The scheme's own options."""
        return split_options(self.command)[1:]

    @property
    def is_filter(self) -> bool:
        """Whether the scheme is a filter rather than a learner."""
        return self.test in FILTER_TESTS

    @property
    def flags(self) -> list[str]:
        """The options that make a learner's command line do this test."""
        if self.test == "training":
            return ["-no-cv"]
        flag = "-x" if self.test == "folds" else "-split-percentage"
        return [flag, f"{self.size:.15g}", "-s", str(self.seed)]

    def __str__(self) -> str:
        test = f"with {self.test}" if self.is_filter else " ".join(self.flags)
        return f"{shortened(self.command)} {test}"


@dataclass(frozen=True, kw_only=True)
class Plan:
    """The runs to make on every file, and how to read it.

    Attributes
    ----------
    learners, filters
        Weka commands. A bare ``OneR`` stands for one with each of the ``bucket_sizes``.
    reading
        Options of `pyweka_oner.read`.
    classes
        The class of the files that match each pattern, such as ``iris.arff`` or ``2024/*.csv``.
    """

    learners: Sequence[str] = ("OneR", "ZeroR")
    filters: Sequence[str] = ()
    bucket_sizes: Sequence[int] = (6, 1, 3)
    seeds: Sequence[int] = (1, 42)
    folds: Sequence[int] = (10,)
    percentage: float = 66
    reading: dict[str, Any] = field(default_factory=dict)
    classes: dict[str, str | int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        schemes = self.learners or self.filters
        if not (schemes and self.bucket_sizes and self.seeds and self.folds):
            raise DataError("give at least one learner, bucket size, seed and number of folds")
        for number in (*self.bucket_sizes, *self.seeds, *self.folds):
            if not -(2**31) <= number < 2**31:
                raise DataError(f"{number} is too large for Weka, whose options have 32 bits")
        if min(self.folds) < 2:
            raise DataError(f"the number of folds must be at least 2, not {min(self.folds)}")
        try:
            codecs.lookup(self.reading.get("encoding", "utf-8"))
        except LookupError:
            raise DataError(f"there is no encoding {self.reading['encoding']!r}") from None
        if not 0 < self.percentage < 100:
            raise DataError(f"the split must be above 0 and below 100, not {self.percentage:g}")

    def reading_of(self, path: Path) -> dict[str, Any]:
        """The options that apply to a file: those for one format pass over the others."""
        reading = dict(self.reading)
        for pattern, target in self.classes.items():
            if path.absolute().match(pattern):
                reading["target"] = target
        return {name: value for name, value in reading.items() if takes_option(path, name)}

    def learner_commands(self) -> Iterator[str]:
        """Yield each learner's command in full."""
        for text in self.learners:
            scheme = find_scheme(text, "classifier") if matching_names(text) else None
            if scheme and "min_bucket_size" in scheme.flags():
                yield from (scheme(min_bucket_size=size).to_weka() for size in self.bucket_sizes)
            else:
                yield full_command(text, "classifier")

    def runs(self) -> Iterator[Run]:
        """For each learner: the training data, the cross-validations, and a split. Then filters."""
        for command in self.learner_commands():
            run = Run(command, "training")
            yield run
            for folds, seed in product(self.folds, self.seeds):
                yield replace(run, test="folds", size=folds, seed=seed)
            yield replace(run, test="split", size=self.percentage, seed=self.seeds[0])
        for text, test in product(self.filters, FILTER_TESTS):
            yield Run(full_command(text, "filter"), test)


def full_command(text: str, role: str) -> str:
    """Spell out a scheme's name and options. A Java class that we lack must be named in full."""
    if text.startswith("weka.") and not matching_names(text.split()[0]):
        return text
    return parse_scheme(text, role).to_weka()


def shortened(command: str) -> str:
    """Leave the packages out of a command's class names."""
    return _PACKAGES.sub("", command)


@dataclass(frozen=True)
class Input:
    """A file as Weka is to be given it.

    Attributes
    ----------
    target, ignore
        As in `pyweka_oner.read`.
    spoilt
        More columns to leave out, on both sides, because Weka goes wrong on them.
    encoding
        If given, Weka reads a copy in plain UTF-8.
    clean_copy
        ARFF text that Weka reads instead, as it cannot read the file itself.
    """

    path: Path
    target: str | int | None = None
    ignore: tuple[str | int, ...] = ()
    spoilt: tuple[str, ...] = ()
    encoding: str | None = None
    clean_copy: str | None = field(default=None, repr=False)

    @property
    def declares_kinds(self) -> bool:
        """Whether the file itself says which columns are nominal."""
        return extension(self.path) == ".arff"

    @property
    def adaptations(self) -> str:
        """Everything but the path, as text."""
        given = vars(self) | {"path": None, "clean_copy": self.clean_copy is not None}
        return " ".join(
            f"{name}={value!r}" for name, value in given.items() if value or type(value) is int
        )


def reading_flags(reading: Mapping[str, Any]) -> Iterator[str]:
    """Spell the options of `pyweka_oner.read` as the command line takes them."""
    for option, value in reading.items():
        if option == "header":
            yield from [] if value else ["--no-header"]
            continue
        for item in value if isinstance(value, list | tuple) else [value]:
            yield _READING_FLAGS.get(option, f"--{option}")
            yield item if isinstance(item, str) else "last" if item == -1 else str(item + 1)


def find_files(paths: Sequence[FilePath]) -> list[Path]:
    """Expand folders into their data files. No path at all means the bundled data."""
    found: list[Path] = []
    for path in map(
        Path, map(file_or_bundled, paths) if paths else map(dataset_path, dataset_names())
    ):
        try:
            inside = list(_data_in(path)) if _is_folder(path) else [path]
        except OSError as error:
            raise DataError(f"cannot read {error.filename}: {error.strerror}") from None
        if not inside:
            raise DataError(f"{path} holds no data file: none ends in {', '.join(DATA_EXTENSIONS)}")
        found += inside
    return list(dict.fromkeys(found))


def _is_folder(path: Path) -> bool:
    """A folder named like a Parquet file is one table."""
    return path.is_dir() and extension(path) != ".parquet"


def _data_in(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.name.startswith("."):
            continue
        if not _is_folder(path):
            yield from [path] if extension(path) in DATA_EXTENSIONS else []
        elif not path.is_symlink():
            yield from _data_in(path)
