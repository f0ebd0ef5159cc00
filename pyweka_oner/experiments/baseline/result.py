"""A baseline, as one screen of text and as tables for notebooks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from pyweka_oner.core.data import Dataset
from pyweka_oner.evaluation.result import Evaluation
from pyweka_oner.java.numbers import rounded
from pyweka_oner.protocols.model import Model
from pyweka_oner.schemes.oner.explanation import RuleErrors, branch_lines
from pyweka_oner.text.html import html_block, html_paragraph, html_table
from pyweka_oner.text.tables import table_text

_ALPHA = 0.05
_BEST_FEW = 5

#: A sentence, or the rows of a table under its heading.
_Part = str | list[Sequence[str]]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Baseline:
    """What `baseline` found. Print it for one screen.

    Attributes
    ----------
    data, notes
        The tidied data, and a sentence for each thing that was done to it.
    model
        OneR on all rows, or ZeroR if the class is numeric or no attribute is left.
    zero_r, one_r
        The cross-validations in so many ``folds``. Without a rule, the second is None.
    p_value
        Of the corrected paired t-test between their accuracies in each fold.
    merits
        The cross-validated percent correct of each attribute alone, best first.
    rule
        The model's branches, with their errors and rows.
    command
        The command that gives the same model, if the data came from a file.
    """

    data: Dataset
    notes: tuple[str, ...]
    model: Model
    folds: int
    zero_r: Evaluation
    one_r: Evaluation | None = None
    p_value: float | None = None
    merits: dict[str, float]
    rule: RuleErrors | None = None
    command: str | None

    def _parts(self) -> Iterator[_Part]:
        data = self.data
        summary = f"Predicting {data.target.name!r} in {len(data):,} rows of {data.relation}."
        yield "\n".join([summary, *self.notes])
        if data.target.has_labels:
            yield from self._accuracies()
        else:
            yield from self._errors()
        if self.rule:
            lines = ((text, f"{wrong}/{rows}") for text, wrong, rows in branch_lines(self.rule))
            yield [(f"The rule on {self.rule.attribute}", "errors/rows"), *lines]
            best = islice(self.merits.items(), _BEST_FEW)
            yield [("Best attributes, each alone", "correct"), *((n, _share(m)) for n, m in best)]
        if self.command:
            yield f"The same model, with Weka's report:\n{self.command}"

    def _accuracies(self) -> Iterator[_Part]:
        results = {"ZeroR: the commonest class": self.zero_r, "OneR: one attribute": self.one_r}
        shares = {name: result.percent_correct for name, result in results.items() if result}
        rows = [(name, _share(share)) for name, share in shares.items()]
        yield [(f"Cross-validated in {self.folds} folds", "correct"), *rows]
        # In small folds ZeroR scores below a constant guess, which is then the one to beat.
        sizes = self.zero_r.confusion_matrix.sum(axis=1)
        best, constant = max(shares.values()), 100 * sizes.max() / sizes.sum()
        reason = ", the share of the commonest class" if round(constant, 1) > round(best, 1) else ""
        yield f"A real model must beat {_share(max(best, constant))}{reason}. {self._verdict()}"

    def _verdict(self) -> str:
        if self.one_r is None or self.p_value is None:
            return "No attribute is left for OneR."
        if self.one_r.correct <= self.zero_r.correct:
            return "OneR gains nothing over ZeroR."
        p = "p < 0.001" if self.p_value < 0.001 else f"p = {self.p_value:.3f}"
        return f"OneR's gain is {'' if self.p_value <= _ALPHA else 'not '}significant ({p})."

    def _errors(self) -> Iterator[_Part]:
        yield [
            (f"Cross-validated in {self.folds} folds", "ZeroR"),
            ("Mean absolute error", rounded(self.zero_r.mean_absolute_error, 4)),
            ("Root mean squared error", rounded(self.zero_r.root_mean_squared_error, 4)),
        ]
        yield (
            "A real model must have smaller errors than these, which come of predicting the mean.\n"
            "OneR needs a class of labels: choose one with -c, or declare it with --nominal."
        )

    def __str__(self) -> str:
        return "\n".join(f"{p}\n" if isinstance(p, str) else table_text(p) for p in self._parts())

    def __repr__(self) -> str:
        return f"<Baseline: ZeroR {self.zero_r!r}, OneR {self.one_r!r}>"

    def _repr_html_(self) -> str:
        def html(part: _Part) -> str:
            return (
                html_paragraph(part) if isinstance(part, str) else html_table("", part[0], part[1:])
            )

        return html_block(*map(html, self._parts()))


def _share(percent: float) -> str:
    return f"{percent:.1f}%"
