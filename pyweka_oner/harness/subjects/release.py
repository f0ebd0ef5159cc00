"""A second Weka as the subject, to compare two releases."""

from pyweka_oner.harness.answers import Answer, Oracle
from pyweka_oner.harness.cases import Input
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
        return self._oracle.ask(trial.given, trial.run)
