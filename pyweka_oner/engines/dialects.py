"""How each SQL engine spells names, values and the few functions that a rule needs.

In the templates, ``{x}`` is a column and ``{text}`` is that column as text.
"""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal

from pyweka_oner.core.spellings import LOCAL_TIME, NUMBER, Sort
from pyweka_oner.errors import DataError
from pyweka_oner.java.numbers import java_double

_ENDS_IN_ZONE = ":[0-9.]+ ?(Z|[+-][0-9:]+)$"


@dataclass(frozen=True, kw_only=True)
class Dialect:
    """An engine's spellings.

    Attributes
    ----------
    name, text, double
        Quote a column's name, or write a value.
    as_text, as_double, as_local_time, as_instant
        Convert a column, or for the times also a text in ISO 8601.
    trim, bytewise
        Drop the spaces around a text; compare it byte by byte, whatever its collation.
    number_or_null, time_or_null
        Read a column that may hold any text.
    is_zoned
        Test whether a time has a zone.
    has_type, types
        Test whether a column's type is among ``{types}``; and those of each sort.
    error
        Stop the query with a ``{message}``, in place of an ``{outcome}``.
    typed
        False if a column may hold anything, and booleans and times have no types of their own.
    """

    name: Callable[[str], str]
    text: Callable[[str], str]
    double: Callable[[float], str]
    as_text: str
    as_double: str
    as_local_time: str
    as_instant: str
    trim: str = "TRIM({text})"
    bytewise: str
    number_or_null: str
    time_or_null: str
    is_zoned: str
    has_type: str
    types: Mapping[Sort, str]
    error: str
    typed: bool = True

    def literal(self, value: object) -> str:
        """Write a boolean, a number, or anything else as text."""
        if isinstance(value, bool | int):
            return str(value).upper()
        return self.double(value) if isinstance(value, float) else self.text(str(value))


def _standard_name(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _backticks(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


def _spark_name(name: str) -> str:
    if "${" in name:
        raise DataError(f"Spark would substitute a variable in the name {name!r}; rename it")
    return _backticks(name)


def _standard_text(text: str, null: str = "CHR(0)") -> str:
    quoted = "'" + text.replace("'", "''") + "'"
    return "(" + quoted.replace("\0", f"' || {null} || '") + ")" if "\0" in text else quoted


def _spark_text(text: str) -> str:
    # Spark takes a backslash for an escape, and substitutes ${variables} even within quotes.
    return "'" + re.sub(r"['\\$\0]", lambda match: f"\\u{ord(match[0]):04X}", text) + "'"


def _standard_double(number: float, type_name: str = "DOUBLE PRECISION") -> str:
    text = java_double(number)
    if not math.isfinite(number):
        return f"CAST('{text}' AS {type_name})"
    return text if "E" in text else f"{text}E0"  # Without an exponent it would be a decimal.


def _sqlite_double(number: float) -> str:
    if not math.isfinite(number):
        return "NULL" if math.isnan(number) else f"{math.copysign(9, number)}E999"
    # SQLite may round the shortest digits of a double to its neighbour, but not 19 digits.
    return repr(number) if Decimal(repr(number)) == number else f"{number:.19g}"


def _if_matches(operator: str, pattern: str, type_name: str) -> str:
    pattern = pattern.replace("{", "{{").replace("}", "}}")
    return (
        f"CASE WHEN {{text}} {operator} '^ *({pattern}) *$' THEN CAST({{text}} AS {type_name}) END"
    )


_NUMBER_TYPES = "[a-z]*int|u?integer|float|real|double.*|decimal.*|numeric"

DUCKDB = Dialect(
    name=_standard_name,
    text=_standard_text,
    double=_standard_double,
    as_text="CAST({x} AS VARCHAR)",
    as_double="CAST({x} AS DOUBLE PRECISION)",
    as_local_time="CAST({x} AS TIMESTAMP)",
    as_instant="CAST({x} AS TIMESTAMP WITH TIME ZONE)",
    trim="TRIM({text}, ' ')",
    bytewise='{text} COLLATE "C"',
    number_or_null=_if_matches("~", NUMBER, "DOUBLE PRECISION"),
    time_or_null=_if_matches("~", LOCAL_TIME, "TIMESTAMP"),
    is_zoned=f"{{text}} ~ '.*{_ENDS_IN_ZONE}'",
    has_type="CAST(pg_typeof({x}) AS VARCHAR) ~ '^({types})$'",
    types={
        "booleans": "boolean",
        "numbers": _NUMBER_TYPES,
        "local times": "date|timestamp(_.*| without.*)?",
        "zoned times": "timestamp with time zone|timestamptz_ns",
    },
    error="error({message})",
)
# PostgreSQL has no function that raises an error, but a failed cast quotes its text.
POSTGRESQL = replace(
    DUCKDB, error="CASE WHEN CAST(CONCAT({message}, ': ', {x}) AS BOOLEAN) THEN {outcome} END"
)
SPARK = Dialect(
    name=_spark_name,
    text=_spark_text,
    double=lambda number: _standard_double(number, "DOUBLE"),
    as_text="CAST({x} AS STRING)",
    as_double="CAST({x} AS DOUBLE)",
    as_local_time="CAST({x} AS TIMESTAMP_NTZ)",
    as_instant="CAST({x} AS TIMESTAMP_LTZ)",
    bytewise="CAST(CAST({text} AS BINARY) AS STRING)",
    number_or_null=_if_matches("RLIKE", NUMBER, "DOUBLE"),
    time_or_null=_if_matches("RLIKE", LOCAL_TIME, "TIMESTAMP_NTZ"),
    is_zoned=f"typeof({{x}}) = 'timestamp' OR {{text}} RLIKE '{_ENDS_IN_ZONE}'",
    has_type="typeof({x}) RLIKE '^({types})$'",
    types={
        "booleans": "boolean",
        "numbers": _NUMBER_TYPES,
        "local times": "date|timestamp_ntz",
        "zoned times": "timestamp",
    },
    error="raise_error({message})",
)

# A number equals a text only if the whole text is that number.
_SQLITE_NUMBER = "CASE WHEN CAST({x} AS NUMERIC) = {x} THEN CAST({x} AS REAL) END"
# The result is in UTC if the text has a zone. A bare number would be taken for a Julian day.
_SQLITE_TIME = "CASE WHEN {x} LIKE '____-%' THEN strftime('%Y-%m-%d %H:%M:%f', {x}) END"
SQLITE = Dialect(
    name=_backticks,  # In double quotes, the name of an absent column would silently be text.
    text=lambda text: _standard_text(text, "CHAR(0)"),
    double=_sqlite_double,
    as_text="CAST({x} AS TEXT)",
    as_double=_SQLITE_NUMBER,
    as_local_time=_SQLITE_TIME,
    as_instant=_SQLITE_TIME,
    bytewise="{text} COLLATE BINARY",
    number_or_null=_SQLITE_NUMBER,
    time_or_null=_SQLITE_TIME,
    is_zoned="{text} GLOB '*:*[-+Z]*'",
    has_type="INSTR('{types}', typeof({x}))",
    types={"numbers": "integer|real"},
    # It has no function that raises an error either, but it quotes a malformed JSON path.
    error="json_extract('[]', {message})",
    typed=False,
)
DIALECTS = {"duckdb": DUCKDB, "postgresql": POSTGRESQL, "spark": SPARK, "sqlite": SQLITE}
