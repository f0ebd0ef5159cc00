"""Turn datetimes into Weka's dates, which count milliseconds from 1970 in UTC, and back."""

import datetime
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.arrays import Floats
from pyweka_oner.java.calendar import DAY, day_number, epoch_to_local, local_to_epoch

# Before this day Java's calendar is Julian, while NumPy's stays Gregorian.
_CALENDAR_CHANGE = np.datetime64("1582-10-15", "ms")


def to_instants(times: NDArray[Any], zone: str | None = None, *, in_utc: bool = False) -> Floats:
    """Return dates for times in UTC or, like text in an ARFF file, on a zone's clock."""
    times = times.astype("M8[ms]")
    counts = np.where(np.isnat(times), np.nan, times.view(np.int64))
    if in_utc:
        return counts
    if (early := times < _CALENDAR_CHANGE).any():
        days, months = times[early].astype("M8[D]"), times[early].astype("M8[M]")
        year, month = np.divmod(months.view(np.int64), 12)
        julian = day_number(year + 1970, month + 1, (days - months).view(np.int64) + 1)
        counts[early] += (julian - days.view(np.int64)) * DAY
    return local_to_epoch(counts, zone)


def objects_to_instants(items: list[Any], zone: str | None) -> Floats:
    """Return dates for date and datetime objects, each with or without a time zone."""
    zoned = np.array([getattr(item, "tzinfo", None) is not None for item in items], bool)
    naive = [
        item.astimezone(datetime.UTC).replace(tzinfo=None) if has_zone else item
        for item, has_zone in zip(items, zoned, strict=True)
    ]
    times = np.array(naive, "M8[ms]")
    return np.where(zoned, to_instants(times, in_utc=True), to_instants(times, zone))


def local_cuts(cuts: Floats, zone: str | None) -> Floats:
    """Return the first time on a zone's clock that is not below each cut between dates."""
    # A cut in an hour that the clock repeats may have no time of its own, so bisect.
    below = np.floor(cuts) - 16 * DAY
    for step in 2.0 ** np.arange(32, -1, -1):
        below += step * (to_instants((below + step).astype("M8[ms]"), zone) < cuts)
    return below + 1


def from_instants(instants: Floats) -> tuple[NDArray[Any], str | None]:
    """Return times on the machine's clock or, if that would change a date, in UTC; and the zone."""
    local = epoch_to_local(instants).astype("M8[ms]")
    if np.array_equal(to_instants(local), instants, equal_nan=True):
        return local, None
    return instants.astype("M8[ms]"), "UTC"
