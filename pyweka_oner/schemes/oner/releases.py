"""Which Weka release learns numeric rules in which way."""

import re
from functools import cache
from typing import NamedTuple

from pyweka_oner.errors import DataError
lazy from pyweka_oner.java.sorting import Pivot

CURRENT_VERSION = "3.9.7"


class Release(NamedTuple):
    """What OneR does in a range of releases."""

    #: The sort that precedes row-by-row buckets. None where buckets take whole groups of
    #: equal values, so that the order of rows is irrelevant.
    pivot: "Pivot | None" = None  # noqa: UP037 - Unquoted, it would load the sorts at once.
    #: Each numeric attribute starts from the order that the one before left.
    carries_order: bool = False
    #: Otherwise every row counts once, whatever its weight.
    refuses_weights: bool = False


_SHARED_ORDER = Release("middle", carries_order=True)
_MIDDLE_PIVOT = Release("middle")
_MEDIAN_PIVOT = Release("median of three")
_GROUPS = Release()
_CURRENT = Release(refuses_weights=True)

# Series, first and last patch number, behaviour.
_RELEASES = (
    ("3.4", 5, 19, _SHARED_ORDER),
    ("3.5", 0, 8, _SHARED_ORDER),
    ("3.6", 0, 5, _SHARED_ORDER),
    ("3.6", 6, 8, _MIDDLE_PIVOT),
    ("3.6", 9, 9, _MEDIAN_PIVOT),
    ("3.6", 10, 15, _GROUPS),
    ("3.7", 0, 4, _SHARED_ORDER),
    ("3.7", 5, 7, _MIDDLE_PIVOT),
    ("3.7", 8, 9, _MEDIAN_PIVOT),
    ("3.7", 10, 13, _GROUPS),
    ("3.8", 0, 1, _GROUPS),
    ("3.8", 2, 7, _CURRENT),
    ("3.9", 0, 1, _GROUPS),
    ("3.9", 2, 7, _CURRENT),
)


@cache
def find_release(version: str) -> Release:
    """Return the behaviour of a release, or of the last in a series whose rules never changed."""
    named = re.fullmatch(r"(\d\.\d)(?:\.(\d{1,2}))?", version.strip().replace("-", "."))
    series, patch = named.groups() if named else (None, None)
    found = [
        release
        for name, first, last, release in _RELEASES
        if name == series and (patch is None or first <= int(patch) <= last)
    ]
    if len({(release.pivot, release.carries_order) for release in found}) == 1:
        return found[-1]
    choices = ", ".join(
        f"{name}.{first}" + (f" to {name}.{last}" if last > first else "")
        for name, first, last, _ in _RELEASES
        if name == series or not found
    )
    problem = "is ambiguous, as OneR changed within that series" if found else "is not known"
    raise DataError(f"Weka version {version!r} {problem}; choose one of {choices}")
