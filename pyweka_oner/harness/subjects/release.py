"""A second Weka as the subject, to compare two releases."""

from pyweka_oner.harness.answers import Answer, Oracle
from pyweka_oner.harness.cases import Input
from pyweka_oner.harness.known import Known
from pyweka_oner.harness.subjects.subject import Subject, Trial
from pyweka_oner.schemes.oner.releases import CURRENT_VERSION


class OtherWeka(Subject):
    """Another oracle, live or recorded, which is asked the same questions."""

    silence = "unchecked"

    def __init__(self, oracle: Oracle) -> None:
        self._oracle, self.name = oracle, str(oracle.versions)
        self.is_older_weka = oracle.versions.weka != CURRENT_VERSION

    def sides(self, release: str) -> tuple[str, str]:
        return f"Weka {release}", f"Weka {self._oracle.versions.weka}"

    def reading(self, given: Input) -> Answer:
        return self._oracle.ask(given, None)

    def answer(self, trial: Trial) -> Answer:
        answer = self._oracle.ask(trial.given, trial.run)
        # Steering must not hide that one release aborts where the other goes on.
        ours, theirs = (Known.ALL_MISSING_COLUMN in each.known for each in (answer, trial.weka))
        if ours != theirs and answer.facts and trial.weka.facts:
            for side, aborts in (answer, ours), (trial.weka, theirs):
                side.add("data", "a numeric column without values", "aborts" if aborts else "skips")
        return answer
