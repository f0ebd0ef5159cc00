"""Java's calendar: Julian until October 1582, in a named time zone or else the machine's.

An instant counts milliseconds from 1970 in UTC. A local time counts them on the wall clock.
"""

import os
import time
import zoneinfo
from bisect import bisect_left
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pyweka_oner.errors import DataError

SECOND, MINUTE, HOUR, DAY = 1000, 60_000, 3_600_000, 86_400_000

_FIRST_GREGORIAN_DAY = -141_427
_YEAR_1900 = -2_208_988_800_000
_YEAR_2100 = 4_102_444_800_000
# Weekdays, and so the rules of summer time, repeat every 400 years.
_CYCLE = 146_097 * DAY
# A zone is asked for its offsets one period at a time, and only where there is data.
_PERIOD = 256 * DAY
_START = _YEAR_1900 - _PERIOD
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def day_number(year: Any, month: Any, day: Any) -> Any:
    """Count days from 1970, for whole numbers or arrays of them. Year 0 is 1 BC."""
    # Years start in March here, so that the leap day comes last.
    year = year - (month < 3)
    julian = 365 * year + year // 4 + (153 * ((month + 9) % 12) + 2) // 5 + day - 719_471
    correction = year // 400 - year // 100 + 2
    return julian + correction * (julian + correction >= _FIRST_GREGORIAN_DAY)


def year_month_day(days: Any) -> tuple[Any, Any, Any]:
    """Undo `day_number`."""
    centuries = (4 * (days + 719_468) + 3) // 146_097
    julian = days + 719_470 + (centuries - centuries // 4 - 2) * (days >= _FIRST_GREGORIAN_DAY)
    year = (4 * julian + 3) // 1461
    in_year = julian - 1461 * year // 4
    month = (5 * in_year + 2) // 153
    return year + (month > 9), (month + 2) % 12 + 1, in_year - (153 * month + 2) // 5 + 1


def machine_zone() -> str | None:
    """Return the name of the machine's zone in the IANA database, if the system tells it."""
    return _zone_name(os.environ.get("TZ", "/etc/localtime"))


@cache
def _zone_name(setting: str) -> str | None:
    name = setting.removeprefix(":")
    if Path(name).is_symlink():
        name = os.path.realpath(name)
    name = name.rpartition("zoneinfo/")[2]
    with suppress(DataError):
        return named_zone(name).key
    return None


@cache
def named_zone(name: str) -> zoneinfo.ZoneInfo:
    """Look up a zone in the IANA database."""
    try:
        return zoneinfo.ZoneInfo(name)
    except zoneinfo.ZoneInfoNotFoundError, ValueError, OSError:
        raise DataError(
            f"this machine does not know the time zone {name!r}; install the tzdata package"
        ) from None


def zone_at(instant: float, zone: str | None = None) -> tuple[int, str]:
    """Return a zone's offset from UTC, and its short name, at an instant."""
    zone = zone or machine_zone()
    if instant < _YEAR_1900:  # Java then applies today's standard offset.
        return seasons(zone)[0]
    if zone is None:
        with suppress(OSError):  # Windows' own clock knows nothing before 1970.
            clock = time.localtime(_seconds(instant))
            return clock.tm_gmtoff * SECOND, clock.tm_zone
        return -time.timezone * SECOND, time.tzname[0]
    local = _clock(instant, zone)
    return _milliseconds(local.utcoffset()), local.tzname() or ""


def seasons(zone: str | None = None) -> list[tuple[int, str]]:
    """Return this year's offset and short name in winter, and in summer."""
    january = int(day_number(time.gmtime().tm_year, 1, 15)) * DAY
    return sorted([zone_at(january, zone), zone_at(january + 182 * DAY, zone)])


def standard_offset(instant: float, zone: str | None = None) -> int:
    """Return a zone's offset at an instant, without any summer time."""
    zone = zone or machine_zone()
    if zone is None or instant < _YEAR_1900:
        return seasons(zone)[0][0]
    local = _clock(instant, zone)
    return _milliseconds(local.utcoffset()) - max(_milliseconds(local.dst()), 0)


def local_to_epoch(local: ArrayLike, zone: str | None = None) -> NDArray[np.float64]:
    """Turn local times into instants, keeping NaN.

    As in Java, a time that occurs twice is the later one, and a skipped time moves forward.
    """
    local = np.asarray(local, np.float64)
    later = local - _offsets(local + DAY, zone)
    earlier = local - _offsets(local - DAY, zone)
    return np.where(epoch_to_local(later, zone) == local, later, earlier)


def epoch_to_local(instants: ArrayLike, zone: str | None = None) -> NDArray[np.float64]:
    """Turn instants into local times, keeping NaN."""
    instants = np.asarray(instants, np.float64)
    return instants + _offsets(instants, zone)


def one_local_to_epoch(local: int, zone: str | None = None) -> int:
    """Do what `local_to_epoch` does, without the cost of arrays."""
    later = local - zone_at(local + DAY, zone)[0]
    if later + zone_at(later, zone)[0] == local:
        return later
    return local - zone_at(local - DAY, zone)[0]


def _clock(instant: float, zone: str) -> datetime:
    return (_EPOCH + timedelta(0, _seconds(instant))).astimezone(named_zone(zone))


def _seconds(instant: float) -> float:
    return min(instant, _in_first_cycle(instant)) // SECOND


def _milliseconds(offset: timedelta | None) -> int:
    return int(offset.total_seconds()) * SECOND if offset else 0


def _in_first_cycle(instant: Any) -> Any:
    return _YEAR_2100 + (instant - _YEAR_2100) % _CYCLE


def _offsets(instants: NDArray[np.float64], zone: str | None) -> NDArray[np.float64]:
    instants = np.minimum(np.fmax(instants, _YEAR_1900 - 1), 2.0**63)  # fmax replaces NaN.
    if instants.max(initial=0) >= _YEAR_2100 + _CYCLE:
        instants = np.minimum(instants, _in_first_cycle(instants))
    periods = np.flatnonzero(np.bincount(((instants.ravel() - _START) / _PERIOD).astype(np.intp)))
    zone, settings = zone or machine_zone(), (time.tzname, time.timezone, os.environ.get("TZ"))
    changes = [change for period in periods.tolist() for change in _changes(period, zone, settings)]
    starts, offsets = np.array(changes, np.float64).reshape(-1, 2).T
    if (offsets == offsets[:1]).all():
        return np.full_like(instants, offsets[0] if changes else 0)
    return offsets[np.searchsorted(starts, instants, "right") - 1]


@cache
def _changes(period: int, zone: str | None, _settings: object) -> list[tuple[int, int]]:
    """List the offset at the start of a period, and each later one with its first instant."""

    def offset_at(instant: int) -> int:
        return zone_at(instant, zone)[0]

    start = _START + period * _PERIOD
    changes = [(start, offset_at(start))]
    for day in range(start, start + _PERIOD, DAY):
        offset = changes[-1][1]
        if offset_at(day + DAY) != offset:
            seconds = range(day, day + DAY + 1, SECOND)
            first = seconds[bisect_left(seconds, True, key=lambda at: offset_at(at) != offset)]
            changes.append((first, offset_at(first)))
    return changes
