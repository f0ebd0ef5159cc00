"""A rule as Weka prints it, and as a table for notebooks."""

from collections.abc import Mapping

from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.rule import Rule
from pyweka_oner.java.numbers import java_double, rounded
lazy from pyweka_oner.java.dates import DEFAULT_PATTERN, DateFormat
lazy from pyweka_oner.text.html import html_block, html_folded, html_table


def rule_text(rule: Rule, target: Attribute, total: int) -> str:
    """Return the text of ``OneR.toString``."""
    branches = zip(conditions(rule), rule.branch_classes.tolist(), strict=True)
    lines = "".join(f"\t{condition}\t-> {target.labels[code]}\n" for condition, code in branches)
    return f"{rule.attribute.name}:\n{lines}({rule.correct}/{total} instances correct)\n"


def conditions(rule: Rule) -> list[str]:
    """Return the condition of each branch."""
    if rule.attribute.kind == "nominal":
        known = list(rule.attribute.labels)
    elif cuts := [java_double(cut) for cut in rule.cuts.tolist()]:
        known = [*(f"< {cut}" for cut in cuts), f">= {cuts[-1]}"]
    else:
        known = ["not ?"]
    return known if rule.missing_class is None else [*known, "?"]


def readable_conditions(rule: Rule) -> list[str]:
    """Return Weka's conditions, but with dates where it prints milliseconds."""
    texts = conditions(rule)
    if rule.attribute.kind == "date" and len(rule.cuts):
        pattern = DEFAULT_PATTERN + (".SSS" if (rule.cuts % 1000).any() else "")
        dates = list(map(DateFormat(pattern).format, rule.cuts.tolist()))
        texts[: len(dates) + 1] = [*(f"< {date}" for date in dates), f">= {dates[-1]}"]
    return texts


def rule_html(rule: Rule, target: Attribute, total: int, scores: Mapping[str, int]) -> str:
    """Return the rule, with the score of every attribute folded away beneath it."""
    labels = [target.labels[code] for code in rule.branch_classes.tolist()]
    branches = html_table(
        f"OneR: {rule.correct}/{total} training rows correct",
        (rule.attribute.name, target.name),
        list(zip(readable_conditions(rule), labels, strict=True)),
    )
    if not scores:
        return html_block(branches)
    ranked = sorted(scores.items(), key=lambda item: -item[1])
    ranking = html_table(
        "Of equal scores, the earlier attribute wins",
        ("attribute", "rows correct", "share"),
        [(name, str(score), f"{rounded(100 * score / total, 1)}%") for name, score in ranked],
    )
    return html_block(branches, html_folded("Every attribute", ranking))
