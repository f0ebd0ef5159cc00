"""Check the OneR and ZeroR columns of the tester's table: counts, means, deviations and marks."""

import math
import re
from collections.abc import Iterator
from itertools import product

from pyweka_oner.errors import DataError
from pyweka_oner.experiments.comparison import compare, figure_text
from pyweka_oner.experiments.measures import TEST_ROWS, TRAINING_ROWS
from pyweka_oner.experiments.runs import Design
from pyweka_oner.experiments.scores import Scores
from pyweka_oner.harness.cases import Plan
from pyweka_oner.harness.printouts.comparing import unchecked
from pyweka_oner.harness.printouts.experiments import Experiments, SplitInOrder, Task, as_saved
from pyweka_oner.harness.printouts.learners import RELEASES, is_ours, release_note, releases_of
from pyweka_oner.harness.printouts.lines import with_points
from pyweka_oner.harness.printouts.tester_tables import PrintedCell, Row, Table
from pyweka_oner.harness.verdicts.comparison import Difference
from pyweka_oner.harness.verdicts.results import Result
from pyweka_oner.protocols.scheme import from_weka
from pyweka_oner.schemes.oner.releases import CURRENT_VERSION

_MOST_RUNS = 1_000


def check_table(table: Table, experiments: Experiments, name: str) -> list[Result]:
    """Return a verdict on our columns together, and list each other learner as skipped."""
    name = f"{name}, table at line {table.start}"
    others = {n: key for n, key in table.key.items() if not is_ours(*key)}
    skipped = [Result(f"{name}: ({n}) {key[0]}", skipped=True) for n, key in others.items()]
    ours = [at for at, number in enumerate(table.columns) if number not in others]
    if not ours and (table.columns or (others and len(others) == len(table.key))):
        return skipped
    result = Result(name, differences=list(_inconsistencies(table)), compared=1)
    if not result.differences:
        try:
            _check_rows(table, ours, experiments, result)
        except DataError as error:
            result.differences.append(unchecked("the table", str(error)))
    if ours and ours[0] != 0:
        result.not_checked("the marks, which need the folds of the base learner")
    return [result, *skipped]


def _inconsistencies(table: Table) -> Iterator[Difference]:
    """Check all that follows from the table alone."""
    for line in table.unread:
        yield unchecked(line, "the tester prints no such line in a plain-text table")
    is_keyed = len(set(table.columns) & set(table.key)) == len(table.columns)
    if not (table.rows and is_keyed):
        yield unchecked("the table", "it needs its rows in plain text, and its key")
    for fact, count in ("Datasets", len(table.rows)), ("Resultsets", len(table.key)):
        if table.facts.get(fact, str(count)) != str(count):
            yield Difference("heading", "", fact, table.facts[fact], str(count))
    for column, printed in enumerate(table.tallies, 1):
        marks = [row.cells[column].mark for row in table.rows if row.cells[column:]]
        tally = "({}/{}/{})".format(*map(marks.count, ("v", "", "*")))
        if printed != tally:
            yield Difference("tally", "", f"column {column + 1}", printed, tally)


def _check_rows(table: Table, ours: list[int], experiments: Experiments, result: Result) -> None:
    """One release and one design must give every row."""
    failures = []
    size = max(row.size for row in table.rows)
    commands = {column: " ".join(table.key[table.columns[column]]) for column in ours}
    releases = {column: releases_of(from_weka(text)) for column, text in commands.items()}
    designs = _designs(size, experiments.plan)
    for version, design, is_older in product(RELEASES, designs, (False, True)):
        learners = {at: each.get(version, each[CURRENT_VERSION]) for at, each in releases.items()}
        runs, found = tuple(range(1, design.runs + 1)), []
        measures = (_measure(table), TRAINING_ROWS, TEST_ROWS)
        for row in table.rows:
            candidates = [
                {
                    at: experiments.scores(Task(learner, data, design, runs, measures, is_older))
                    for at, learner in learners.items()
                }
                for data in experiments.data_named(row.dataset)
            ]
            # A table made from an ARFF file rests on figures with six decimals.
            candidates += [{at: as_saved(each[at]) for at in each} for each in candidates]
            attempts = [list(_row_differences(table, row, each)) for each in candidates]
            found += sorted(attempts, key=len)[0]
        if not found:
            result.checked["figures"] = len(table.rows) * len(ours)
            result.notes += [release_note(version), f"as {design}"]
            return
        failures.append(found)
    result.differences = min(failures, key=len)


def _designs(size: int, plan: Plan) -> list[Design]:
    """The table gives runs times folds, less any tests whose figure is undefined."""
    designs = [Design(math.ceil(size / folds) or 1, folds) for folds in plan.folds]
    designs += [kind(size or 1, split=plan.percentage) for kind in (Design, SplitInOrder)]
    designs += [Design(10, folds) for folds in plan.folds]
    return [design for design in dict.fromkeys(designs) if design.runs <= _MOST_RUNS]


def _measure(table: Table) -> str:
    return table.facts.get("Analysing", "Percent_correct")


def _row_differences(table: Table, row: Row, scores: dict[int, Scores]) -> Iterator[Difference]:
    level = re.match(r"0\.\d+", with_points(table.facts.get("Confidence", "")))
    alpha, place = float(level[0]) if level else 0.05, f"line {row.line.number}"
    for column, own in scores.items():
        if _measure(table) not in own.columns:
            raise DataError(f"{_measure(table)} is not a measure that can be reproduced")
        printed = row.cells[column]
        cell, size = compare(own, scores.get(0) if column else None, _measure(table), alpha)
        ours = PrintedCell(
            _like(printed.mean, cell.mean),
            _like(printed.std, cell.std),
            cell.mark if 0 in scores else printed.mark,
        )
        if printed != ours:
            texts = [" ".join(filter(None, each)) for each in (printed, ours)]
            where = f"column {column + 1}, {place}"
            yield Difference(row.dataset, "figures", where, texts[0], texts[1])
    # The count is that of the last learner. Another's may have lost other tests than ours.
    if row.size != size and (column == len(row.cells) - 1 or size == len(own)):
        yield Difference(row.dataset, "figures", f"count, {place}", str(row.size), str(size))


def _like(printed: str, value: float) -> str:
    """Write a value with as many decimals as were printed."""
    if not printed or math.isnan(value):
        return printed and "NaN"
    return figure_text(value, len(printed.partition(".")[2]))
