"""Expected values are those of a strict SimpleDateFormat on Java 17, in New York."""

import time

import numpy as np
import pytest

from pyweka_oner import DataError
from pyweka_oner.java.dates import DEFAULT_PATTERN, DateFormat, epoch_to_local, local_to_epoch

WRITTEN = [
    (DEFAULT_PATTERN, "2021-07-01T12:00:00", 1625155200000),
    (DEFAULT_PATTERN, "2021-11-07T01:30:00", 1636266600000),
    (DEFAULT_PATTERN, "1850-07-01T00:00:00", -3771169200000),
    (DEFAULT_PATTERN, "9999-07-01T00:00:00", 253386417600000),
    ("yyyy-MM-dd", "1582-10-04", -12219361200000),
    ("yyyy-MM-dd", "1500-02-29", -14825876400000),
    ("yyyyMMddHHmm", "202002291305", 1582999500000),
    ("dd/MM/yy", "01/02/03", 1044075600000),
    ("EEE, d MMMM yyyy h:mm a", "Sat, 29 February 2020 12:05 AM", 1582952700000),
    ("yyyy-DDD HH z", "2020-200 10 EDT", 1595080800000),
    ("yyyy-MM-dd HH:mm:ss.SSSXXX", "2020-01-01 00:00:00.250-05:00", 1577854800250),
    ("G yyyy", "BC 0044", -63524286000000),
]
ONLY_READ = [
    ("yyyy z", "2020 PST", 1577865600000),
    (DEFAULT_PATTERN, "2021-7-1T1:2:3+09:00", 1625115723000),
    ("yyyy Z", "2020 GMT+5:30", 1577817000000),
    ("d MMM yyyy", "1 JANUARY 2020", 1577854800000),
]
REFUSED = [
    (DEFAULT_PATTERN, "2021-03-14T02:30:00"),
    (DEFAULT_PATTERN, "2021-01-01T24:00:00"),
    (DEFAULT_PATTERN, "2021-01-01"),
    ("yyyy-MM-dd", "2021-02-29"),
    ("yyyy-MM-dd", "1582-10-10"),
    ("yyyy-MM-dd", "0000-01-01"),
    ("EEE yyyy-MM-dd", "Mon 2020-02-29"),
    ("yyyy", "9" * 400),
]


@pytest.fixture(autouse=True)
def _new_york():
    if not hasattr(time, "tzset"):
        pytest.skip("this system cannot change its time zone")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "America/New_York")
        time.tzset()
        yield
    time.tzset()


def parse_fixed(dates, text):
    return dates.parse_fixed(np.frombuffer(text.encode(), np.uint8)[:, None])[0]


@pytest.mark.parametrize(("pattern", "text", "instant"), WRITTEN + ONLY_READ)
def test_parse(pattern, text, instant):
    dates = DateFormat(pattern)
    assert dates.parse(text) == instant
    if dates.fixed_width == len(text):
        assert parse_fixed(dates, text) == instant


@pytest.mark.parametrize(("pattern", "text", "instant"), WRITTEN)
def test_format(pattern, text, instant):
    assert DateFormat(pattern).format(instant) == text


@pytest.mark.parametrize(("pattern", "text"), REFUSED)
def test_impossible_dates(pattern, text):
    dates = DateFormat(pattern)
    with pytest.raises(ValueError, match="not a date"):
        dates.parse(text)
    if dates.fixed_width == len(text):
        assert np.isnan(parse_fixed(dates, text))


@pytest.mark.parametrize(
    ("machine", "text", "hours"),
    [
        ("Europe/Moscow", "2012-07-15 12 MSK", 4),
        ("Europe/Moscow", "2024-07-15 12 MSK", 3),
        ("Asia/Shanghai", "2024-07-15 12 CST", 8),
        ("UTC", "2024-07-15 12 CST", -6),
        ("UTC", "1975-01-15 12 SGT", 7.5),
        ("UTC", "1975-01-15 12 AKDT", -9),
    ],
)
def test_a_name_has_its_zones_offset_on_that_date(machine, text, hours, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", machine)
        in_utc = np.datetime64(text[:13], "ms").astype(float)
        assert DateFormat("yyyy-MM-dd HH z").parse(text) == in_utc - hours * 3_600_000


def test_summer_time_before_1970_needs_no_system_clock(monkeypatch):
    monkeypatch.delattr(time, "localtime")  # On Windows it fails for such dates.
    assert DateFormat().parse("1965-07-01T12:00:00") == -142070400000


def test_whole_refuses_trailing_text():
    with pytest.raises(ValueError, match="not a date"):
        DateFormat("yyyy").parse("2020-05", whole=True)


@pytest.mark.parametrize("pattern", ["YYYY-ww", "yyyy-MM-ddTHH", "yyyy 'open", "XXXX"])
def test_unusable_patterns(pattern):
    with pytest.raises(DataError, match="date format"):
        DateFormat(pattern)


def test_local_times_and_instants():
    texts = ["2021-07-01T12:00:00", "2021-11-07T01:30:00", "1850-07-01T00:00:00"]
    local = np.append(np.array(texts, "datetime64[ms]").astype(float), np.nan)
    instants = [*(instant for _, text, instant in WRITTEN if text in texts), np.nan]
    np.testing.assert_array_equal(local_to_epoch(local), instants)
    np.testing.assert_array_equal(epoch_to_local(instants), local)
    assert local_to_epoch([]).shape == (0,)
