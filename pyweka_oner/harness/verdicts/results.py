"""What the comparison found."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pyweka_oner.harness.verdicts.comparison import Difference

Status = Literal["failed", "error", "skipped", "refused", "partly", "known", "identical"]


@dataclass
class Result:
    """The outcome for one file.

    Attributes
    ----------
    checked
        How often each check was made.
    compared, refused
        The runs that both sides answered, and those that were refused.
    known
        The known differences that were met.
    unchecked
        What could not be compared, which makes the file "partly checked".
    lacks
        The behaviours of Weka's that a failing subject was found to lack.
    error
        Why the comparison could not be finished. That is neither side's fault.
    skipped
        Whether this is the printout of a classifier that this package lacks.
    """

    name: str
    checked: Counter[str] = field(default_factory=Counter)
    compared: int = 0
    refused: int = 0
    known: set[str] = field(default_factory=set)
    differences: list[Difference] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    lacks: list[str] = field(default_factory=list)
    error: str | None = None
    skipped: bool = False

    @property
    def status(self) -> Status:
        """The verdict. A file is "refused" if no run could be compared, which is no match."""
        if self.differences:
            return "failed"
        if self.error:
            return "error"
        if not self.compared:
            return "skipped" if self.skipped else "refused"
        if self.unchecked:
            return "partly"
        return "known" if self.known else "identical"

    def fails(self, strict: bool = False) -> bool:
        """Tell whether something differs or, if ``strict``, went unchecked."""
        return bool(self.differences or (strict and self.unchecked))

    def note(self, text: str) -> None:
        """Add a note, once."""
        if text not in self.notes:
            self.notes.append(text)

    def not_checked(self, what: str) -> None:
        """Own up to something that could not be compared, once."""
        if what not in self.unchecked:
            self.unchecked.append(what)

    def remarks(self, most: int | None = None) -> list[str]:
        """Return all that there is to say but the differences, with ``most`` lines of a kind."""
        return [
            *([self.error] if self.error else []),
            *(f"most likely lacks: {behaviour}" for behaviour in self.lacks[:1]),
            *(f"also lacks: {behaviour}" for behaviour in self.lacks[1:most]),
            *(f"not checked: {what}" for what in self.unchecked[:most]),
            *self.notes[:most],
        ]

    def explain(self, most: int = 3) -> str:
        """Show the first point of divergence of each of the first few runs that differ."""
        firsts: dict[str, Difference] = {}
        for difference in self.differences:
            firsts.setdefault(difference.run, difference)
        lines = [str(difference) for difference in list(firsts.values())[:most]]
        if len(firsts) > most:
            lines.append(f"runs that also differ: {len(firsts) - most}")
        return "\n".join([*lines, *self.remarks(most)])


class Verdict(NamedTuple):
    """The outcome for all files: the command's exit status, and a headline."""

    exit_status: int
    text: str


def verdict(results: Sequence[Result], strict: bool = False) -> Verdict:
    """Sum up. Only a difference gives status 1; if ``strict``, what went unchecked is one."""
    if any(result.differences for result in results):
        return Verdict(1, "FAILED: there are unexplained differences.")
    if errors := sum(bool(result.error) for result in results):
        return Verdict(2, f"INCOMPLETE: {errors:,} of {len(results):,} could not be checked.")
    if not any(result.compared for result in results):
        return Verdict(2, "INCOMPLETE: nothing could be compared.")
    if lacking := Counter[str](result.status for result in results if result.unchecked):
        share = " and ".join(
            f"{lacking[status]:,} of {len(results):,} {words}"
            for status, words in (("partly", "only partly checked"), ("refused", "not checked"))
            if lacking[status]
        )
        if strict:
            return Verdict(1, f"FAILED: {share}.")
        return Verdict(0, f"No unexplained difference, but {share}.")
    return Verdict(0, "No unexplained difference.")
