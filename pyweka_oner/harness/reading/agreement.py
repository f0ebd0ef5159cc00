"""Have both sides read a file, and reach the data on which the schemes can be compared.

Weka reads the file itself where it can. Otherwise it is given a clean copy, and our reading
must equal that of a second reader. If that one has no opinion, the file is partly checked.
"""

import codecs
import re
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from pyweka_oner.core.data import Dataset
from pyweka_oner.errors import DataError
from pyweka_oner.harness.answers import Answer, NoAnswerError, Oracle, Table
from pyweka_oner.harness.cases import GENERAL_OPTIONS, Input
from pyweka_oner.harness.known import Known
from pyweka_oner.harness.reading.arff_rows import QUOTED, is_bad_row
from pyweka_oner.harness.reading.plain_cells import NoOpinionError, NotATableError
from pyweka_oner.harness.reading.second_reader import read_plainly
from pyweka_oner.harness.verdicts.comparison import Difference, differences
from pyweka_oner.harness.verdicts.refusals import same_cause
from pyweka_oner.harness.verdicts.results import Result
from pyweka_oner.io.arff.writer import arff_text
from pyweka_oner.io.files import extension, read_bytes
from pyweka_oner.io.reading import read

_WEKAS_FORMATS = (".arff", ".csv", ".tsv")


class Agreed(NamedTuple):
    """What Weka is to be given, and our reading of the same data."""

    given: Input
    data: Dataset


def agree_on_data(
    path: Path, options: dict[str, Any], oracle: Oracle, result: Result
) -> Agreed | None:
    """Return the data, or None with the reason in ``result``."""
    given = _input(path, options, result)
    theirs = oracle.ask(given, None) if extension(path) in _WEKAS_FORMATS else None
    try:
        ours = read(path, **options)
    except DataError as error:
        _judge_refusal(given, options, theirs, str(error).replace(str(path), path.name), result)
        return None

    found = first_difference(theirs, ours) if theirs else None
    if theirs is not None and not (found and _needs_copy(given, options, theirs)):
        result.checked["data"] += 1
    elif not (found := _second_opinion(given, options, theirs, ours, result)):
        _explain_copy(given, theirs, result)
        given = Input(path, ours.target.name, clean_copy=arff_text(ours))
        found = first_difference(oracle.ask(given, None), ours, is_copy=True)
    if found:
        result.differences.append(found)
        return None
    return Agreed(given, ours)


def first_difference(theirs: Answer, ours: Dataset, *, is_copy: bool = False) -> Difference | None:
    """Compare a reading with a data set. A copy may write its dates in another pattern."""
    if theirs.refusal is not None:
        return Difference("", "data", "", f"refuses: {theirs.refusal}", "reads the file")
    answers = [theirs, Answer.of_reading(Table.of(ours))]
    for side, answer in enumerate(answers if is_copy else []):
        declared = re.sub(
            rf"(?m)^({QUOTED}) date .*", r"\1 date", answer.facts["data"]["attributes"]
        )
        answers[side] = Answer({"data": answer.facts["data"] | {"attributes": declared}})
    found = next(differences("", answers[0], answers[1], ours), None)
    if not found and (lost := answers[1].facts["data"].keys() - answers[0].facts["data"].keys()):
        raise NoAnswerError(f"the recording is damaged: Weka's reading lacks its {min(lost)}")
    return found


def _input(path: Path, options: dict[str, Any], result: Result) -> Input:
    encoding = options.get("encoding")
    try:
        is_text = extension(path) not in (".parquet", ".xlsx")
        content = read_bytes(path) if is_text or not path.is_dir() else b""
    except DataError as error:
        raise NoAnswerError(error) from None
    if is_text and (encoding or content.startswith(codecs.BOM_UTF8)):
        encoding = encoding or "utf-8"
        result.known.add(Known.ENCODING)
    return Input(path, options.get("target"), tuple(options.get("ignore", ())), encoding=encoding)


def _needs_copy(given: Input, options: dict[str, Any], theirs: Answer) -> bool:
    """Weka is the judge of ARFF, unless the user changes the kinds of its columns."""
    if not given.declares_kinds:
        return True
    if options.keys() <= GENERAL_OPTIONS:
        return False
    general = {name: options[name] for name in options.keys() & GENERAL_OPTIONS}
    return not first_difference(theirs, read(given.path, **general))


def _second_opinion(
    given: Input, options: dict[str, Any], theirs: Answer | None, ours: Dataset, result: Result
) -> Difference | None:
    """Check our reading of a file that Weka does not read as we do."""
    sides = ("a second reader", "ours")
    try:
        plain = replace(read_plainly(given.path, options), relation=ours.relation)
    except NotATableError as error:
        return Difference("", "data", "", f"refuses, as {error}", "reads the file", sides=sides)
    except NoOpinionError as error:
        if theirs and options.keys() <= GENERAL_OPTIONS and _looks_sound(theirs):
            return first_difference(theirs, ours)
        result.not_checked(f"our reading, as neither Weka nor a second reader follows {error}")
        return None
    result.checked["data"] += 1
    found = first_difference(Answer.of_reading(Table.of(plain)), ours, is_copy=True)
    return found and replace(found, sides=sides)


def _explain_copy(given: Input, theirs: Answer | None, result: Result) -> None:
    if theirs is None or given.declares_kinds:
        result.note("Weka was given a copy as ARFF")
        return
    result.known.add(Known.CSV_DIALECT)
    if _looks_sound(theirs):
        result.note("Weka reads this file otherwise, so on its own it can give other results")


def _looks_sound(theirs: Answer) -> bool:
    """Weka's misreadings end in a refusal, a single column, or a string attribute."""
    if theirs.refusal is not None:
        return False
    return "\n" in theirs.facts["data"]["attributes"] and not _has_kind(theirs, "string")


def _has_kind(theirs: Answer, kind: str) -> bool:
    return bool(re.search(rf"(?m)^({QUOTED}) {kind}\b", theirs.facts["data"]["attributes"]))


def _judge_refusal(
    given: Input, options: dict[str, Any], theirs: Answer | None, ours: str, result: Result
) -> None:
    same = theirs and theirs.refusal is not None and same_cause(theirs.refusal, ours)
    if same:
        result.note(f"both refuse: {ours}")
    elif theirs and (known := _fault_that_weka_passes_over(given, theirs, ours)):
        result.known.add(known)
        result.not_checked(f"we refuse what Weka misreads: {ours}")
    elif theirs and same is not None and _weka_is_right(given, options, theirs):
        weka = "reads the file" if theirs.refusal is None else f"refuses: {theirs.refusal}"
        result.checked["data"] += 1
        result.differences.append(Difference("", "data", "", weka, f"refuses: {ours}"))
    else:
        result.not_checked(f"we refuse the file: {ours}")


def _fault_that_weka_passes_over(given: Input, theirs: Answer, message: str) -> Known | None:
    """Confirm from the file, or from Weka's reading, the fault that our message names."""
    facts = theirs.facts.get("data", {})
    said = theirs.refusal or facts["relation"] + facts["attributes"]
    if "encoding" in message and "\ufffd" in said:
        return Known.ENCODING
    line = re.search(r"\bline (\d+): ", message)
    bad = given.declares_kinds and line and is_bad_row(given.path, int(line[1]))
    return Known.BAD_ROW if bad else None


def _weka_is_right(given: Input, options: dict[str, Any], theirs: Answer) -> bool:
    """Tell whether Weka's reading, or its refusal, is one that we should have matched."""
    if not options.keys() <= GENERAL_OPTIONS:
        return False
    if given.declares_kinds:
        return theirs.refusal is not None or not _has_kind(theirs, "relational")
    try:
        plain = read_plainly(given.path, options)
    except NoOpinionError, NotATableError:
        return False
    relation = theirs.facts.get("data", {}).get("relation", "")
    return not first_difference(theirs, replace(plain, relation=relation))
