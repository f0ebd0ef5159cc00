"""Have both sides read a file, and reach the data on which the learners can be compared."""

import codecs
import re
import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any

from pyweka_oner.core.data import Dataset
from pyweka_oner.errors import DataError, DataNotice
from pyweka_oner.harness.answers import Answer, Oracle
from pyweka_oner.harness.cases import GENERAL_OPTIONS, Input
from pyweka_oner.harness.known import Known
from pyweka_oner.harness.reading import second_opinion
from pyweka_oner.harness.subjects.ours import data_answer
from pyweka_oner.harness.verdicts.comparison import Difference, differences
from pyweka_oner.harness.verdicts.results import Result
from pyweka_oner.io.files import read_bytes
from pyweka_oner.io.reading import read


def agree_on_data(
    path: Path, options: dict[str, Any], oracle: Oracle, result: Result
) -> tuple[Input, Dataset, list[str]] | None:
    """Return Weka's input, the data and its spoilt columns; or None, with why in ``result``."""
    given = Input(path, options.get("target"), tuple(options.get("ignore", ())))
    encoding = options.get("encoding")
    if encoding or read_bytes(path).startswith(codecs.BOM_UTF8):
        given = replace(given, encoding=encoding or "utf-8")
        result.known.add(Known.ENCODING)
    theirs = oracle.ask(given, None, None)
    try:
        with warnings.catch_warnings(record=True, action="always", category=DataNotice) as notices:
            ours = read(path, **options)
    except DataError as error:
        _judge_refusal(given, theirs, str(error).replace(str(path), path.name), result)
        return None

    found = _first_difference(theirs, ours)
    if found and given.is_csv and _weka_misreads(given, theirs, ours, options, notices, result):
        result.known.add(Known.CSV_DIALECT)
        if theirs.refusal is None:
            result.note(
                f"Weka reads this file otherwise ({found.place}), so can give other results"
            )
        given = Input(path, ours.target.name, our_reading=True)
        theirs = oracle.ask(given, None, ours)
        found = _first_difference(theirs, ours)
    else:
        result.checked["data"] += 1
    if found or given.our_reading:
        result.notes += [str(notice.message).removeprefix(f"{path}: ") for notice in notices]
    if found:
        result.differences.append(found)
        return None
    return given, ours, theirs.spoilt_columns


def _first_difference(theirs: Answer, ours: Dataset) -> Difference | None:
    if theirs.refusal is not None:
        return Difference("", "data", "", f"refuses: {theirs.refusal}", "read the file")
    return next(differences("", theirs, data_answer(ours), ours), None)


def _weka_misreads(
    given: Input,
    theirs: Answer,
    ours: Dataset,
    options: dict[str, Any],
    notices: list[warnings.WarningMessage],
    result: Result,
) -> bool:
    """Decide against Weka's reading of a CSV file only if a second reader bears ours out."""
    if not set(options) <= GENERAL_OPTIONS:
        result.note("Weka was given our reading, as it does not take our CSV options")
        return True
    plain = second_opinion.read_csv_plainly(given.path, given.encoding or "utf-8")
    if plain is not None and set(ours.positions) <= set(plain.positions):
        plain = plain.with_target(ours.target.name)
        with_ignored = plain.select(ours.positions) if given.ignore else plain
        if not _first_difference(data_answer(replace(with_ignored, relation=ours.relation)), ours):
            return True
    # Titles and totals are beyond both, and our reader says which it left out.
    if notices and (plain is None if theirs.refusal else _names_of_kind(theirs, "string")):
        result.note("Weka's OneR cannot use this file, so it was given our reading, unchecked")
        return True
    return False


def _judge_refusal(given: Input, theirs: Answer, ours: str, result: Result) -> None:
    if theirs.refusal is not None:
        result.note(f"both refuse: {ours}")
    elif "relational" in ours and _names_of_kind(theirs, "relational"):
        result.note(f"not compared: {ours}")
    elif known := _fault_that_weka_passes_over(given, theirs, ours):
        result.known.add(known)
        result.note(f"we refuse what Weka misreads: {ours}")
    else:
        result.checked["data"] += 1
        result.differences.append(Difference("", "data", "", "reads the file", f"refuse: {ours}"))


def _fault_that_weka_passes_over(given: Input, theirs: Answer, message: str) -> Known | None:
    """Confirm from the file, or from Weka's reading, the fault that our message names."""
    facts = theirs.facts["data"]
    if "--encoding" in message and "\ufffd" in facts["relation"] + facts["attributes"]:
        return Known.ENCODING
    if given.is_csv:
        # Weka makes a string attribute of numbers with stray text, and OneR then refuses that.
        named = any(f"column {name}: " in message for name in _names_of_kind(theirs, "string"))
        return Known.CSV_DIALECT if named else None
    line = re.search(r", line (\d+): ", message)
    count = len(facts["attributes"].split("\n")) + len(given.ignore)
    bad = line and second_opinion.is_bad_arff_row(given.path, int(line[1]), count)
    return Known.BAD_ROW if bad else None


def _names_of_kind(theirs: Answer, kind: str) -> list[str]:
    """Return the names, in quotes, of Weka's attributes of one kind."""
    declaration = rf"(?m)^({second_opinion.QUOTED}) {kind}\b"
    return re.findall(declaration, theirs.facts["data"]["attributes"])
