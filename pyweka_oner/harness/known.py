"""The closed list of differences from Weka. docs/differences.md describes each.

Naming one never switches a comparison off by itself. Each is recognised from the file and from
what Weka does with it; Weka is then asked again in a way that avoids its accident, and that
answer must equal ours exactly.
"""

from enum import StrEnum


class Known(StrEnum):
    """An accident of Weka's that this package does not copy."""

    ALL_MISSING_COLUMN = "all-missing-column"
    INFINITY_BESIDE_MISSING = "infinity-beside-missing"
    UNLABELLED_IN_CURVES = "unlabelled-in-curves"
    EXIT_STATUS = "exit-status"
    BAD_ROW = "bad-row"
    CSV_BUFFER = "csv-buffer"
    MATCHING_BY_NAME = "matching-by-name"
    ENCODING = "encoding"
    CSV_DIALECT = "csv-dialect"
    WHOLE_NUMBER_CLASS = "whole-number-class"
    DIGITS = "digits"
    BOOSTING_DIGITS = "boosting-digits"
    EQUAL_WEIGHTS = "equal-weights"
    CSV_PREDICTIONS = "csv-predictions"
    ENDLESS_TUNING = "endless-tuning"
    SELECTION_ABORTS = "selection-aborts"
    GAIN_DIGITS = "gain-digits"
    INFINITE_VARIANCE = "infinite-variance"
    CLASS_SEEN_BY_FILTER = "class-seen-by-filter"
    SCALED_DATES = "scaled-dates"
    STRING_WEIGHT = "string-weight"
    FILTER_OUTPUT = "filter-output"
    FILTER_ABORTS = "filter-aborts"


#: What Weka does, and what this package does.
BEHAVIOURS = {
    Known.ALL_MISSING_COLUMN: ("aborts on a numeric column without values", "skip the column"),
    Known.INFINITY_BESIDE_MISSING: ("loses the missing branch beside Infinity", "keep it"),
    Known.UNLABELLED_IN_CURVES: ("counts unlabelled rows in ROC and PRC", "leave them out"),
    Known.EXIT_STATUS: ("exits with 0 after a failure", "exit with 2"),
    Known.BAD_ROW: ("silently drops bad rows or values", "read or refuse the whole file"),
    Known.CSV_BUFFER: ("stops at a label that the first 100 rows of a CSV file lack", "read on"),
    Known.MATCHING_BY_NAME: ("refuses test data in another order", "match it by name"),
    Known.ENCODING: ("refuses a byte-order mark and garbles other encodings", "read or refuse"),
    Known.CSV_DIALECT: ("refuses or misreads this kind of CSV", "read it"),
    Known.WHOLE_NUMBER_CLASS: ("refuses a CSV class of whole numbers", "take them as labels"),
    Known.DIGITS: ("prints extra digits before Java 19", "print the shortest"),
    Known.BOOSTING_DIGITS: ("boosts with Java's logarithm and exponential", "use Python's"),
    Known.EQUAL_WEIGHTS: ("hands equal weights to a base that refuses them", "drop them"),
    Known.CSV_PREDICTIONS: ("leaves commas and formulas bare in CSV predictions", "quote them"),
    Known.ENDLESS_TUNING: ("never ends tuning between equal bounds", "try the one value"),
    Known.SELECTION_ABORTS: ("aborts a selection on unlabelled rows or close cuts", "go on"),
    Known.GAIN_DIGITS: ("takes information gain with Java's logarithm", "use Python's"),
    Known.INFINITE_VARIANCE: ("selects by correlations that are NaN", "refuse"),
    Known.CLASS_SEEN_BY_FILTER: ("shows a filter the class when it lists predictions", "hide it"),
    Known.SCALED_DATES: ("prints scaled dates as days in 1970", "make them numeric"),
    Known.STRING_WEIGHT: ("drops the weight of a string attribute", "keep it"),
    Known.FILTER_OUTPUT: ("writes broken ARFF, or none", "write it whole or refuse"),
    Known.FILTER_ABORTS: ("aborts a filter on valid data", "go on"),
}


def describe(name: str) -> str:
    """Say in one sentence what each side does."""
    theirs, ours = BEHAVIOURS[Known(name)]
    return f"Weka {theirs}; we {ours}"
