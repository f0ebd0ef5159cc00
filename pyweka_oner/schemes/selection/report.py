"""Attribute rankings as Weka prints them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from pyweka_oner.java.numbers import aligned

if TYPE_CHECKING:
    from pyweka_oner.core.data import Header
    from pyweka_oner.schemes.selection.ranking import Ranking, Stability


def ranking_text(ranking: Ranking, count: int = -1, threshold: float | None = None) -> str:
    """List the best ``count`` attributes or, if it is negative, those above the ``threshold``."""
    header, merits = ranking.header, ranking.scores.tolist()
    if count >= 0:
        chosen = ranking.positions[:count]
    else:
        chosen = [p for p in ranking.positions if threshold is None or merits[p] > threshold]
    width, places = _merit_format([merits[position] for position in chosen])
    lines = "".join(
        f"{aligned(merits[position], width, places)} {_numbered(header, position)}\n"
        for position in chosen
    )
    numbers = ",".join(str(position + 1) for position in chosen)
    return (
        "\n\n=== Attribute Selection on all input data ===\n\n"
        f"{_search(ranking, threshold)}\n{_evaluator(ranking)}\n"
        f"Ranked attributes:\n{lines}\nSelected attributes: "
        + (f"{numbers} : {len(chosen)}\n" if chosen else "")
    )


def stability_text(header: Header, rows: Sequence[Stability], folds: int, seed: int) -> str:
    """Return the section that ``-x`` adds."""
    lines = "".join(
        f"{aligned(row.merit, 6, 3)} +-{aligned(row.merit_std, 6, 3)}   "
        f"{aligned(row.rank, _number_width(header) + 2, 1)} +-{aligned(row.rank_std, 5, 2)}  "
        f"{_numbered(header, row.position)}\n"
        for row in rows
    )
    return (
        f"\n\n=== Attribute selection {folds} fold cross-validation (stratified), seed: {seed} ==="
        f"\n\naverage merit      average rank  attribute\n{lines}"
    )


def _search(ranking: Ranking, threshold: float | None) -> str:
    text = "Search Method:\n\tAttribute ranking.\n"
    if ignored := ranking.ignored:
        # Ranker.startSetToString drops the entry whose place in the list is the class's position.
        entries = [f"{position + 1}," for position in ignored[:-1]] + [str(ignored[-1] + 1)]
        del entries[ranking.header.target_index : ranking.header.target_index + 1]
        text += f"\tIgnored attributes: {''.join(entries)}\n"
    if threshold is not None:
        text += f"\tThreshold for discarding attributes: {aligned(threshold, 8, 4)}\n"
    return text


def _evaluator(ranking: Ranking) -> str:
    position, folds = ranking.header.target_index, ranking.evaluator.folds
    target = f"{position + 1} {ranking.header.attributes[position].name}"
    test = f"{folds} fold cross validation for evaluating" if folds else None
    return (
        f"Attribute Evaluator (supervised, Class (nominal): {target}):\n"
        "\tOneR feature evaluator.\n\n"
        f"\tUsing {test or 'training data for evaluation of'} attributes.\n"
        f"\tMinimum bucket size for OneR: {ranking.evaluator.learner.min_bucket_size}\n"
    )


def _merit_format(merits: Sequence[float]) -> tuple[int, int]:
    """Return a width and decimals that show three digits of the smallest fractional part."""
    places = max((int(abs(_log10(merit % 1)) + 3) for merit in merits if merit % 1), default=0)
    digits = max((int(_log10(merit)) + 1 if merit >= 1 else 2 for merit in merits), default=0)
    return digits + 1 + places, places


def _log10(value: float) -> float:
    # math.log10 would differ from Weka's quotient at some powers of ten.
    return math.log(value) / math.log(10)


def _numbered(header: Header, position: int) -> str:
    return f"{position + 1:{_number_width(header)}} {header.attributes[position].name}"


def _number_width(header: Header) -> int:
    # Weka takes the natural logarithm, which leaves room to spare.
    return int(math.log(len(header.attributes)) + 1)
