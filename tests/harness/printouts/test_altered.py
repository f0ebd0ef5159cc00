"""No altered figure passes: each number of each layout is changed in turn."""

import re

import pytest

from pyweka_oner.harness.cases import Plan
from pyweka_oner.harness.printouts.checking import Checker
from pyweka_oner.harness.printouts.result_files import check_result_file
from pyweka_oner.io.bundled import dataset_path
from tests.harness.printouts.saved import FOLDER, IRIS, SAVED, WEATHER, statuses, text_of

NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
# Timings; and settings, which may be changed for others that give the same result.
NOT_FIGURES = re.compile(r"Time taken|NOTE:|Scheme:|Options:|Relation:|Test mode: *split")


def alterations(line):
    """Yield the line with the last digit of one number changed."""
    for match in NUMBER.finditer(line):
        end = match.end()
        yield f"{line[: end - 1]}{(int(line[end - 1]) + 1) % 10}{line[end:]}"


def passing(checker, lines, numbers):
    """Alter the lines with these numbers, counted from 1, and return what still passes."""
    passed, tried = [], 0
    for number in numbers:
        for altered in alterations(lines[number - 1]):
            text = "\n".join([*lines[: number - 1], altered, *lines[number:]])
            passed += [(number, altered)] * ("f" not in statuses(checker.check(text, "")))
            tried += 1
    assert tried
    return passed


@pytest.mark.parametrize("saved", SAVED, ids=lambda saved: saved.name)
def test_printouts(saved):
    checker, lines = saved.checker(), saved.text.splitlines()
    results = checker.check(saved.text, "")
    assert statuses(results) == saved.statuses
    # Results that name their own classifier can stand alone, which is quicker.
    starts = [n for n, line in enumerate(lines) if line.startswith(("=== Run", "Options:"))]
    for start, end in zip([0, *starts], [*starts, len(lines)], strict=True):
        numbers = [
            n - start
            for n, line in enumerate(lines[start:end], start + 1)
            if NUMBER.search(line)
            and not NOT_FIGURES.match(line)
            and not any(n in span for span in saved.foreign)
        ]
        if numbers:
            assert "f" not in statuses(checker.check("\n".join(lines[start:end]), ""))
            assert passing(checker, lines[start:end], numbers) == []


def test_the_testers_table():
    lines = text_of("3.9.7-tester").splitlines()
    checker = Checker([IRIS, WEATHER], Plan())
    assert statuses(checker.check("\n".join(lines), "")) == "is"
    starts = ("Datasets", "Resultsets", "Dataset ", "weather", "iris", "(v/")
    numbers = [n for n, line in enumerate(lines, 1) if line.strip().startswith(starts)]
    passed = "".join(text for _, text in passing(checker, lines, numbers))
    # What passes is J48's: its name, and its four figures.
    assert passed.count("(20)") == 4
    assert "(v/" not in passed
    assert all(figure in passed for figure in ("J49", "65.01", "43.24", "95.01", "5.68"))
    for old, new in ("0.00) *", "0.00)  "), ("34.03)  ", "34.03) v"):
        text = "\n".join(line for line in lines if "(v/" not in line)
        assert statuses(checker.check(text.replace(old, new), "")) == "fs"


@pytest.mark.parametrize(
    ("path", "data"),
    [
        (FOLDER / "3.6.14-weather-results.arff", WEATHER),
        (FOLDER.parents[1] / "experiments/results/zeror-cpu.csv", dataset_path("cpu")),
    ],
    ids=["arff", "csv"],
)
def test_result_files(path, data, tmp_path):
    *start, row = path.read_text().splitlines()
    names = re.findall(r"@attribute (\S+)", "\n".join(start)) or start[0].split(",")
    experiments, copy = Checker([data], Plan()).experiments, tmp_path / path.name
    assert statuses(check_result_file(path, experiments)) == "i"
    cells = row.split(",")
    for index, name in enumerate(names):
        if not re.match("Key_|Date_time|Elapsed|UserCPU|Serialized", name):
            # Of 17 digits, the last may not change the number.
            for cell in alterations(cells[index].partition("E")[0][:14]):
                altered = ",".join([*cells[:index], cell, *cells[index + 1 :]])
                copy.write_text("\n".join([*start, altered, ""]))
                assert statuses(check_result_file(copy, experiments)) == "f", name
