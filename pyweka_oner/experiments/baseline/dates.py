"""Find the columns of labels that are dates, and the one pattern that reads them."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import filterfalse

import numpy as np

from pyweka_oner.arrays import Floats
from pyweka_oner.core.attribute import Attribute
from pyweka_oner.core.data import Dataset
from pyweka_oner.core.dates import read_dates
from pyweka_oner.core.reading import Reading
from pyweka_oner.core.spellings import is_marker
from pyweka_oner.errors import DataError

#: A Java pattern. None is ISO 8601, in whichever of its forms a column has.
Pattern = str | None

_DATE = re.compile(
    r"(?P<start>\d{1,4})(?P<gap>[-/. ])(?P<middle>\d\d?|[A-Za-z]{3,9})(?P=gap)(?P<end>\d{1,4})"
    r"(?P<time> \d\d?:\d\d(?P<seconds>:\d\d)?(?P<half> [AP]M)?)?"
)


def as_dates(attribute: Attribute) -> dict[Pattern, tuple[Attribute, Floats]]:
    """For each pattern that reads every label, return a date attribute and each label's date."""
    texts = list(filterfalse(is_marker, attribute.labels))
    found = {}
    for pattern in _likely_patterns(texts[0].strip()) if texts else ():
        with suppress(DataError):
            spelt, dates = read_dates(attribute.labels, pattern)
            found[pattern] = Attribute(attribute.name, "date", date_format=spelt), dates
    return found


def with_dates(data: Dataset, dated: list[tuple[Attribute, Floats]]) -> Dataset:
    """Replace columns of labels with what `as_dates` made of them."""
    attributes, columns = list(data.attributes), list(data.columns)
    for attribute, dates in dated:
        position = data.index(attribute.name)
        attributes[position] = attribute
        columns[position] = np.append(dates, np.nan)[data.values(position)]
    deduced = data.reading.deduced - {attribute.name for attribute, _ in dated}
    reading = Reading.of(attributes, columns, replace(data.reading, deduced=deduced))
    return replace(data, attributes=attributes, columns=columns, reading=reading)


def _likely_patterns(text: str) -> list[Pattern]:
    if re.match(r"\d{4}-\d\d-\d\d", text):
        return [None]
    if not (parts := _DATE.fullmatch(text)):
        return []
    month, year = "MM" if parts["middle"].isdigit() else "MMM", "y" * len(parts["end"])
    if len(parts["start"]) == 4:
        orders = [("yyyy", month, "dd")]
    elif month == "MMM":
        orders = [("dd", month, year)]
    elif year == "yyyy" or (year, parts["gap"]) == ("yy", "/"):  # 1.2.10 is rather a version.
        orders = [("dd", month, year), (month, "dd", year)]
    else:
        return []
    time = f" HH:mm{':ss' if parts['seconds'] else ''}" if parts["time"] else ""
    if parts["half"]:
        time = f"{time.replace('H', 'h')} a"
    return [parts["gap"].join(order) + time for order in orders]
