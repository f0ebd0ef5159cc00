"""Weka's result files, as ``InstancesResultListener`` and ``CSVResultListener`` write them."""

import re
import time
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from pyweka_oner.arrays import Floats
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.distinct import describe_numbers
from pyweka_oner.errors import DataError
from pyweka_oner.evaluation.listing import number_text
from pyweka_oner.experiments.measures import (
    FOR_LABELS,
    FOR_NUMBERS,
    MEASURES,
    PERCENT_CORRECT,
    TEST_ROWS,
    TRAINING_ROWS,
    is_models_own,
)
from pyweka_oner.experiments.scores import Scores
from pyweka_oner.io.arff.reader import parse_arff, read_arff
from pyweka_oner.io.arff.weka_text import PLACES
from pyweka_oner.io.files import FilePath, extension, read_bytes, write_text
from pyweka_oner.java.numbers import java_double, rounded
from pyweka_oner.java.quoting import quote

_DATASET, _RUN, _FOLD = "Key_Dataset", "Key_Run", "Key_Fold"
_SCHEME_KEYS = ("Key_Scheme", "Key_Scheme_options", "Key_Scheme_version_ID")
_SUMMARY = "Summary"
# These describe a Java process, so ours are missing. They keep the later columns in place.
_TIMES_AND_SIZES = (
    *("Elapsed_Time_training", "Elapsed_Time_testing"),
    *("UserCPU_Time_training", "UserCPU_Time_testing"),
    *("UserCPU_Time_millis_training", "UserCPU_Time_millis_testing"),
    *("Serialized_Model_Size", "Serialized_Train_Set_Size", "Serialized_Test_Set_Size"),
)
#: How a result file starts, in either format.
FILE_START = rb"@relation InstanceResultListener|Key_Dataset,"


class SchemeKey(NamedTuple):
    """How a result file names a learner: its Java class, options and ``serialVersionUID``."""

    java_name: str
    options: str = ""
    version: str = "0"

    @property
    def command(self) -> str:
        """The text that `from_weka` takes."""
        return f"{self.java_name} {self.options}".rstrip()


class Entry(NamedTuple):
    """The rows of one learner on one data set, in the order of their runs and folds.

    ``dataset`` is the relation name with Weka's backslashes. ``numbers`` holds the run and fold
    of each row; the one split of a run is its fold 1.
    """

    dataset: str
    scheme: SchemeKey
    numbers: Sequence[tuple[int, int]]
    scores: Scores


def is_arff(path: FilePath) -> bool:
    """Tell a result file in ARFF from one in CSV, and refuse any other name."""
    if extension(path) not in (".arff", ".csv"):
        raise DataError(f"the name of a result file must end in .arff or .csv, unlike {path}")
    return extension(path) == ".arff"


def read_results(path: FilePath) -> list[Entry]:
    """Read the file. Times, sizes in bytes and columns that are not Weka's are left out."""
    table = read_arff(path) if is_arff(path) else _read_csv(path)
    _check_columns(table.positions, path)
    positions = {name.lower(): position for name, position in table.positions.items()}

    def key(name: str, default: str) -> list[str]:
        position = positions.get(name.lower())
        return [default] * len(table) if position is None else _texts(table, position)

    try:
        numbers = list(zip(map(int, key(_RUN, "")), map(int, key(_FOLD, "1")), strict=True))
    except ValueError:
        raise DataError(f"{path}: every run and fold needs a whole number") from None
    schemes = map(SchemeKey, *(key(name, "") for name in _SCHEME_KEYS), strict=True)
    groups: dict[tuple[str, SchemeKey], list[int]] = {}
    for row, group in enumerate(zip(key(_DATASET, ""), schemes, strict=True)):
        groups.setdefault(group, []).append(row)

    names = [*MEASURES, *filter(is_models_own, table.positions)]
    found = {name: positions[name.lower()] for name in names if name.lower() in positions}
    columns = {name: _numbers(table, position, path) for name, position in found.items()}
    rounding = 0.501 * 10**-PLACES if is_arff(path) else 0.0
    entries = []
    for (dataset, scheme), rows in groups.items():
        rows.sort(key=numbers.__getitem__)
        scores = Scores({name: column[rows] for name, column in columns.items()}, rounding)
        entries.append(Entry(dataset, scheme, [numbers[row] for row in rows], scores))
    return entries


def _check_columns(names: Iterable[str], path: FilePath) -> None:
    """Refuse a file that Weka's tester could not use. It finds columns whatever their case."""
    present = {name.lower() for name in names}
    for name in (_DATASET, _RUN, _SCHEME_KEYS[0], TRAINING_ROWS, TEST_ROWS):
        if name.lower() not in present:
            raise DataError(f"{path} is not a result file of Weka's Experimenter: it has no {name}")


def _read_csv(path: FilePath) -> Dataset:
    """Weka's CSV has the rows of ARFF, quotes and all, so only the heading has to change."""
    heading, _, rows = read_bytes(path).partition(b"\n")
    names = heading.decode("utf-8-sig", "replace").strip().split(",")
    _check_columns(names, path)
    kinds = ("string" if re.match("(?i)key_|summary$", name) else "numeric" for name in names)
    lines = [
        "@relation results",
        *map("@attribute {} {}".format, map(quote, names), kinds, strict=True),
    ]
    try:
        return parse_arff("\n".join([*lines, "@data\n"]).encode() + rows, source=str(path))
    except DataError as error:
        renumbered = re.sub(r"(?<=, line )\d+", lambda n: str(int(n[0]) - len(lines)), str(error))
        raise DataError(renumbered) from None


def _texts(table: Dataset, position: int) -> list[str]:
    attribute, values = table.attributes[position], table.values(position)
    if attribute.has_labels:
        return [label or "" for label in attribute.decode(values)]
    return [rounded(value, PLACES) for value in values.tolist()]


def _numbers(table: Dataset, position: int, path: FilePath) -> Floats:
    attribute, values = table.attributes[position], table.values(position)
    if not attribute.has_labels:
        return values
    if attribute.labels:
        raise DataError(f"{path}: {attribute.name} holds text in place of numbers")
    return np.full(len(values), np.nan)  # Weka declares a column without values as string.


def write_results(path: FilePath, entries: Sequence[Entry], *, has_folds: bool) -> None:
    """Write every column in Weka's order. A figure that was not measured is missing."""
    key_names = [_DATASET, _RUN, *[_FOLD] * has_folds, *_SCHEME_KEYS]
    keys = [
        [entry.dataset, *map(str, numbers[: 1 + has_folds]), *entry.scheme]
        for entry in entries
        for numbers in entry.numbers
    ]
    now = float(time.strftime("%Y%m%d.%H%M", time.gmtime()))
    figures = {"Date_time": np.full(len(keys), now)} | {
        name: np.concatenate([entry.scores[name] for entry in entries])
        for name in _layout([entry.scores for entry in entries])
    }
    spell_key, spell = (quote, number_text) if is_arff(path) else (_csv_key, java_double)
    cells = [list(map(cache(spell_key), column)) for column in zip(*keys, strict=True)]
    heading = ",".join([*key_names, *figures])
    if is_arff(path):
        kinds = [f"{{{','.join(dict.fromkeys(column))}}}" for column in cells]
        kinds += ["string" if name == _SUMMARY else "numeric" for name in figures]
        declarations = map("@attribute {} {}\n".format, [*key_names, *figures], kinds, strict=True)
        heading = f"@relation InstanceResultListener\n\n{''.join(declarations)}\n@data\n"
    for name, column in figures.items():
        cells.append(["?"] * len(keys) if name == _SUMMARY else describe_numbers(column, spell))
    write_text(path, "\n".join([heading, *map(",".join, zip(*cells, strict=True)), ""]))


def _layout(all_scores: Iterable[Scores]) -> list[str]:
    """Weka has one kind of class in a file. With both, what only numbers have comes last."""
    measured = dict.fromkeys(name for scores in all_scores for name in scores.columns)
    *figures, coverage, region_size = FOR_LABELS if PERCENT_CORRECT in measured else FOR_NUMBERS
    fixed = [*figures, *_TIMES_AND_SIZES, coverage, region_size, _SUMMARY]
    return list(dict.fromkeys([*fixed, *measured]))


def _csv_key(text: str) -> str:
    """Quote as Weka does, but so that no piece of a name becomes a spreadsheet's formula."""
    if re.fullmatch(r"-?\d+", text):
        return text
    quoted = f"'{text}'" if quote(text) == text and re.search(r"(^|;)[-+=@]", text) else quote(text)
    # A spreadsheet splits inside single quotes. Weka reads a needless backslash as nothing.
    return re.sub(r"([,;] *)(?=[-+=@])", r"\1\\", quoted)
