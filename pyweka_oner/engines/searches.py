"""Search a list in SQL, where a CASE would be too long.

DuckDB and Spark need milliseconds and kilobytes to plan each branch of a CASE.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

#: A rule with more cuts or labels than this is searched.
MOST_BRANCHES = 256


@dataclass(frozen=True, kw_only=True)
class Lists:
    """How an engine handles lists.

    Attributes
    ----------
    array
        A list of expressions.
    parsed, types
        A list of one of the ``types``, from text that has commas between the items.
    item
        The item of a list at a position from 1, or null past its end.
    fold
        Starting from zero, replace ``_low_`` with an expression for each ``_step_``.
    position
        The position from 1 of a text among many, or null; empty if IN is as quick.
    """

    array: str
    parsed: str
    types: dict[str, str]
    item: str
    fold: str
    position: str = ""

    def interval(
        self, value: str, cuts: Sequence[str], kind: Literal["double", "local time", "instant"]
    ) -> str:
        """Return the interval of a known value, counting from 1, by bisection."""
        items = self.parsed.format(text=",".join(cuts), type=self.types[kind])
        cut = self.item.format(items=items, position="_low_ + _step_")
        steps = ", ".join(str(1 << bit) for bit in reversed(range(len(cuts).bit_length())))
        advance = f"CASE WHEN {value} >= {cut} THEN _low_ + _step_ ELSE _low_ END"
        return self.fold.format(steps=self.array.format(steps), expression=advance) + " + 1"

    def outcome(self, position: str, classes: Iterable[int], outcomes: Sequence[str]) -> str:
        """Return the outcome of the class at a position."""
        items = self.parsed.format(text=",".join(map(str, classes)), type="INTEGER")
        code = self.item.format(items=items, position=position)
        return self.item.format(
            items=self.array.format(", ".join(outcomes)), position=f"{code} + 1"
        )


DUCKDB_LISTS = Lists(
    array="[{}]",
    parsed="CAST('[{text}]' AS {type}[])",
    types={"double": "DOUBLE", "local time": "TIMESTAMP", "instant": "TIMESTAMPTZ"},
    item="list_extract({items}, {position})",
    fold="list_reduce({steps}, lambda _low_, _step_: {expression}, 0)",
    position="enum_code(TRY_CAST({text} AS ENUM({texts}))) + 1",
)
SPARK_LISTS = Lists(
    array="array({})",
    parsed="CAST(split('{text}', ',') AS ARRAY<{type}>)",
    types={"double": "DOUBLE", "local time": "TIMESTAMP_NTZ", "instant": "TIMESTAMP_LTZ"},
    item="try_element_at({items}, {position})",
    fold="aggregate({steps}, 0, (_low_, _step_) -> {expression})",
)
