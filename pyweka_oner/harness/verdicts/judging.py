"""Judge one run from the two answers, and own up to whatever they do not let us compare."""

from dataclasses import replace

from pyweka_oner.core.data import listed
from pyweka_oner.harness.answers import CHECKS, Answer
from pyweka_oner.harness.cases import shortened
from pyweka_oner.harness.subjects.subject import Subject, Trial
from pyweka_oner.harness.verdicts.accidents import comparable, known_refusal, without
from pyweka_oner.harness.verdicts.comparison import Difference, differences
from pyweka_oner.harness.verdicts.refusals import is_another_fault, same_cause
from pyweka_oner.harness.verdicts.results import Result


def judge(subject: Subject, trial: Trial, answer: Answer, result: Result) -> None:
    """Add to the result what a subject's answer shows."""
    if trial.weka.refusal is None and answer.refusal is None:
        found = _judge_facts(subject, trial, answer, result)
    elif _is_explained(trial, trial.weka, answer, result):
        found = []
        result.refused += 1
    else:
        weka, ours = (_outcome(side) for side in (trial.weka, answer))
        check = "filtered" if trial.run.is_filter else "rule"
        found = [Difference(str(trial.run), check, "", weka, ours)]
    result.known.update(trial.weka.known, answer.known)
    result.differences += [replace(each, sides=subject.sides(trial.release)) for each in found]


def _outcome(answer: Answer) -> str:
    return "a result" if answer.refusal is None else f"refused: {answer.refusal}"


def _judge_facts(subject: Subject, trial: Trial, ours: Answer, result: Result) -> list[Difference]:
    weka, ours = comparable(trial, ours, result)
    commands = [_command_of(side) for side in (weka, ours)]
    if any(side.refusal for side in commands) and _is_explained(
        trial, commands[0], commands[1], result
    ):
        weka, ours = without(weka, "^command line$"), without(ours, "^command line$")
    expected = weka if subject.silence == "a difference" else _shared(weka, ours)
    found = list(differences(str(trial.run), expected, ours, trial.data))
    result.compared += bool(expected.facts)
    result.checked.update(expected.facts.keys())
    if not found:
        sides = subject.sides(trial.release)
        _own_up(ours, weka, sides[0], result)
        if subject.silence == "unchecked":
            _own_up(weka, ours, sides[1], result)
    return found


def _command_of(answer: Answer) -> Answer:
    """A command line also trains on all the rows, so it can refuse where the library did not."""
    text = str(answer.facts.get("report", {}).get("command line", ""))
    return Answer(refusal=text.removeprefix("refused: ") if text.startswith("refused: ") else None)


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


def _is_explained(trial: Trial, theirs: Answer, answer: Answer, result: Result) -> bool:
    """Tell whether a refusal by either side is in order, and note why."""
    weka, ours = theirs.refusal, answer.refusal
    same = False if weka is None or ours is None else same_cause(weka, ours)
    data = trial.data.with_target(-1) if trial.run.test == "no class" else trial.data
    other = False if weka is None or ours is None else is_another_fault(ours, data)
    if (not same or answer is trial.weka) and (known := known_refusal(trial, theirs, answer)):
        result.known.add(known)
        result.not_checked(f"{shortened(trial.run.command)} ({known}): {weka or ours}")
    elif same:
        result.note(f"{'Weka refuses' if answer is trial.weka else 'both refuse'}: {ours}")
    elif same is None or other is None:
        result.not_checked(f"whether these refusals have one cause: {weka!r} and {ours!r}")
    elif other:
        result.note(f"the data has two faults: Weka names {weka!r}, and we {ours!r}")
    else:
        return False
    return True
