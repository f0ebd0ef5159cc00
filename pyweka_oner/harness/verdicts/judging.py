"""Judge one run from the two answers, and own up to whatever they do not let us compare."""

from dataclasses import replace

from pyweka_oner.core.data import listed
from pyweka_oner.harness.answers import CHECKS, Answer
from pyweka_oner.harness.cases import shortened
from pyweka_oner.harness.subjects.subject import Subject, Trial
from pyweka_oner.harness.verdicts.comparison import Difference, differences
from pyweka_oner.harness.verdicts.refusals import is_another_fault, same_cause
from pyweka_oner.harness.verdicts.results import Result


def judge(subject: Subject, trial: Trial, answer: Answer, result: Result) -> None:
    """Add to the result what a subject's answer shows."""
    sides = subject.sides(trial.release)
    if trial.weka.refusal is None and answer.refusal is None:
        found = _judge_facts(subject, trial, answer, result)
    else:
        found = _judge_refusal(trial, answer, result)
    result.known.update(trial.weka.known, answer.known)
    result.differences += [replace(difference, sides=sides) for difference in found]


def _judge_facts(
    subject: Subject, trial: Trial, answer: Answer, result: Result
) -> list[Difference]:
    expected = trial.weka if subject.silence == "a difference" else _shared(trial.weka, answer)
    found = list(differences(str(trial.run), expected, answer, trial.data))
    result.compared += bool(expected.facts)
    result.checked.update(expected.facts.keys())
    if not found:
        sides = subject.sides(trial.release)
        _own_up(answer, trial.weka, sides[0], result)
        if subject.silence == "unchecked":
            _own_up(trial.weka, answer, sides[1], result)
    return found


def _shared(weka: Answer, other: Answer) -> Answer:
    """Return Weka's facts at the places that the other answer has too."""
    shared = Answer()
    for check, places in weka.facts.items():
        for place in places:
            if place in other.facts.get(check, {}):
                shared.add(check, place, places[place])
    return shared


def _own_up(stated: Answer, silent: Answer, name: str, result: Result) -> None:
    for check in CHECKS:
        given = silent.facts.get(check, {})
        if places := [place for place in stated.facts.get(check, {}) if place not in given]:
            result.not_checked(f"{check}: {name} has nothing comparable for {listed(places, 2)}")


def _judge_refusal(trial: Trial, answer: Answer, result: Result) -> list[Difference]:
    weka, ours = trial.weka.refusal, answer.refusal
    scheme = shortened(trial.run.command)
    if weka is not None and trial.weka.known and weka != ours:
        result.refused += 1
        result.not_checked(f"{scheme}, where Weka fails: {weka}")
        return []
    if weka is not None and ours is not None:
        same = same_cause(weka, ours)
        if same is not False or is_another_fault(ours, trial.data):
            result.refused += 1
            if same is None:
                result.not_checked(f"whether these refusals have one cause: {weka!r} and {ours!r}")
            elif same:
                result.note(f"{'Weka refuses' if answer is trial.weka else 'both refuse'}: {ours}")
            else:
                result.note(f"the data has two faults: Weka names {weka!r}, and we {ours!r}")
            return []
    shown = ["a result" if text is None else f"refused: {text}" for text in (weka, ours)]
    check = "filtered" if trial.run.is_filter else "rule"
    return [Difference(str(trial.run), check, "", shown[0], shown[1])]
