"""Read and write dates as Weka does: a strict ``SimpleDateFormat`` in an English locale."""

import re
import time
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyweka_oner.errors import DataError
from pyweka_oner.fastpaths import is_large
from pyweka_oner.java import calendar
from pyweka_oner.java.calendar import DAY, HOUR, MINUTE, SECOND, epoch_to_local, local_to_epoch

__all__ = ["DEFAULT_PATTERN", "DateFormat", "epoch_to_local", "local_to_epoch"]

DEFAULT_PATTERN = "yyyy-MM-dd'T'HH:mm:ss"

_FEWEST_FOR_ARRAYS = 500
_LETTERS = "GyMLdDEuaHkKhmsSzZX"
_PIECE = re.compile(r"([A-Za-z])\1*|''|'(?:[^']|'')*'(?!')|[^A-Za-z']+|'")
_MONTHS = "January February March April May June July August September October November December"
_WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
# Each list starts at the value 1.
_NAMES = {"M": _MONTHS.split(), "u": _WEEKDAYS.split(), "G": ["BC", "AD"], "a": ["AM", "PM"]}
# The zone that Java takes each name for, with the name of its summer time after that of winter.
_ZONE_NAMES = {
    "Europe/Lisbon": ("WET", "WEST"),
    "Europe/London": ("GMT", "BST"),
    "Europe/Paris": ("CET", "CEST"),
    "Europe/Bucharest": ("EET", "EEST"),
    "Europe/Minsk": ("MSK",),
    "Asia/Hong_Kong": ("HKT",),
    "Asia/Singapore": ("SGT",),
    "Asia/Tokyo": ("JST",),
    "Asia/Seoul": ("KST",),
    "Australia/Sydney": ("AEST", "AEDT"),
    "Pacific/Auckland": ("NZST", "NZDT"),
    "Pacific/Honolulu": ("HST",),
    "America/Anchorage": ("AKST", "AKDT"),
    "America/Los_Angeles": ("PST", "PDT"),
    "America/Denver": ("MST", "MDT"),
    "America/Chicago": ("CST", "CDT"),
    "America/New_York": ("EST", "EDT"),
}
_SIGN, _HOURS, _MINUTES = "([+-])", "([01][0-9]|2[0-3])", "([0-5][0-9])"
_ISO_ZONES = [f"Z|{_SIGN}{_HOURS}{rest}" for rest in ("()", _MINUTES, f":{_MINUTES}")]
_RFC_ZONE = f"{_SIGN}{_HOURS}{_MINUTES}"
_GMT_ZONE = f"(?i:GMT){_SIGN}([01]?[0-9]|2[0-3]):{_MINUTES}"
_NUMBER = re.compile(r"-?\d+")
_BLANKS = re.compile(r"[ \t]*")


@dataclass(frozen=True)
class _Field:
    letter: str
    width: int

    @property
    def key(self) -> str:
        """The letter under which the value is kept."""
        return {"L": "M", "E": "u", "Z": "z", "X": "z"}.get(self.letter, self.letter)

    @property
    def is_number(self) -> bool:
        return self.width < 3 if self.key == "M" else self.letter in "ydDuHkKhmsS"


class DateFormat:
    """A Java date pattern. One that cannot be used raises DataError.

    Dates are milliseconds since 1970 in UTC. Text without a zone is in the machine's.

    >>> dates = DateFormat("d MMM yyyy HH:mm Z")
    >>> dates.parse("2 Jan 1970 01:00 +0100")
    86400000.0
    """

    def __init__(self, pattern: str = DEFAULT_PATTERN) -> None:
        self.pattern = pattern
        pieces = [_piece(match, pattern) for match in _PIECE.finditer(pattern)]
        self._pieces = pieces
        # Only its width can end a number that another number follows directly.
        is_number = [isinstance(piece, _Field) and piece.is_number for piece in pieces]
        self._abutting = [*is_number[1:], False][: len(pieces)]

    def parse(self, text: str, *, whole: bool = False) -> float:
        """Return the date, or raise ValueError. Unless ``whole``, trailing text is ignored."""
        try:
            fields, end = self._scan(text)
            if end and not (whole and text[end:].strip()):
                return float(_instant(fields))
        except ValueError, OverflowError:
            pass
        raise ValueError(f"{text!r} is not a date in the format {self.pattern!r}")

    def format(self, milliseconds: float) -> str:
        """Write a date."""
        offset, zone = calendar.zone_at(int(milliseconds))
        fields = _fields(int(milliseconds) + offset) | {"z": offset}
        return "".join(
            piece if isinstance(piece, str) else _field_text(piece, fields[piece.key], zone)
            for piece in self._pieces
        )

    def format_all(self, milliseconds: NDArray[np.float64]) -> list[str]:
        """Write many dates, spelling each distinct value of a field once."""
        keys = {piece.key for piece in self._pieces if isinstance(piece, _Field)}
        is_many = is_large(len(milliseconds), _FEWEST_FOR_ARRAYS)
        if not (is_many and keys and "z" not in keys and (np.abs(milliseconds) < 2**52).all()):
            return list(map(self.format, milliseconds.tolist()))
        fields = _fields(epoch_to_local(np.trunc(milliseconds)).astype(np.int64))
        columns = []
        for piece in self._pieces:
            if isinstance(piece, str):
                columns.append([piece] * len(milliseconds))
            else:
                distinct, which = np.unique(fields[piece.key], return_inverse=True)
                texts = [_field_text(piece, value, "") for value in distinct.tolist()]
                columns.append(np.array(texts, object)[which].tolist())
        return list(map("".join, zip(*columns, strict=True)))

    @property
    def fixed_width(self) -> int:
        """The length of a date for `parse_fixed`, or 0 if the pattern does not suit it."""
        fields = [piece for piece in self._pieces if isinstance(piece, _Field)]
        literals = "".join(piece for piece in self._pieces if isinstance(piece, str))
        suits = (
            all(f.is_number and f.key in "yMdHmsS" and f.width <= 4 for f in fields)
            and all(field.width == 4 for field in fields if field.key == "y")
            and len({field.key for field in fields}) == len(fields) > 0
            and literals.isascii()
            and not re.search(r"[0-9\\]", literals)
        )
        return len(literals) + sum(field.width for field in fields) if suits else 0

    def parse_fixed(self, characters: NDArray[np.uint8]) -> NDArray[np.float64]:
        """Read many dates, one from each column of bytes. NaN marks those left to `parse`."""
        rows = iter(characters)
        valid = np.ones(characters.shape[1], np.bool_)
        fields: dict[str, Any] = {}
        for piece in self._pieces:
            if isinstance(piece, str):
                for byte in piece.encode():
                    valid &= next(rows) == byte
                continue
            fields[piece.key] = np.zeros(len(valid), np.int64)
            for _ in range(piece.width):
                digits = next(rows) - np.uint8(ord("0"))
                valid &= digits < 10
                fields[piece.key] = fields[piece.key] * 10 + digits
        local = _local_time(fields)
        actual = _fields(local)
        for key, values in fields.items():
            valid &= actual[key] == values
        instants = local_to_epoch(np.where(valid, local, np.nan))
        return np.where(epoch_to_local(instants) == local, instants, np.nan)

    def _scan(self, text: str) -> tuple[dict[str, Any], int]:
        fields: dict[str, Any] = {}
        at = 0
        for piece, abutting in zip(self._pieces, self._abutting, strict=True):
            if isinstance(piece, str):
                if not text.startswith(piece, at):
                    raise ValueError
                at += len(piece)
                continue
            end = at + piece.width if abutting else len(text)
            if piece.key == "z" or piece.is_number:
                at = _matched(_BLANKS.match(text, at)).end()
            if piece.is_number:
                digits = _matched(_NUMBER.match(text, at, end))[0]
                fields[piece.key], at = int(digits), at + len(digits)
                if piece.key == "y":
                    fields["short year"] = piece.width <= 2 == len(digits) and digits.isdecimal()
            elif piece.key == "z":
                fields["z"], at = _scan_zone(piece, text, at)
            else:
                fields[piece.key], at = _scan_name(_NAMES[piece.key], text, at)
        return fields, at


def _piece(match: re.Match[str], pattern: str) -> _Field | str:
    text, letter = match[0], match[1]
    if text == "'":
        raise DataError(f"the date format {pattern!r} has an unclosed quote")
    if not letter:
        return (text[1:-1] if text[0] == "'" and text != "''" else text).replace("''", "'")
    if letter not in _LETTERS or (letter == "X" and len(text) > 3):
        raise DataError(
            f"the date format {pattern!r} uses {text!r}, which is not supported; write dates "
            f"as in {DEFAULT_PATTERN}, with the letters {_LETTERS} and other text in quotes"
        )
    return _Field(letter, len(text))


def _matched(match: re.Match[str] | None) -> re.Match[str]:
    if match is None:
        raise ValueError
    return match


def _scan_name(names: list[str], text: str, at: int) -> tuple[int, int]:
    for value, name in enumerate(names, 1):
        for spelling in (name, name[:3]):
            if text[at : at + len(spelling)].lower() == spelling.lower():
                return value, at + len(spelling)
    raise ValueError


def _scan_zone(field: _Field, text: str, at: int) -> tuple[int | str, int]:
    """Return an offset or the name of a zone, and where it ends."""
    forms = [_ISO_ZONES[field.width - 1]] if field.letter == "X" else [_RFC_ZONE, _GMT_ZONE]
    for form in forms:
        if match := re.compile(form).match(text, at):
            sign, hours, minutes = match.groups()
            offset = int(hours or 0) * HOUR + int(minutes or 0) * MINUTE
            return -offset if sign == "-" else offset, match.end()
    name = _matched(re.compile("(?i)GMT(?![+-])|(?!GMT)[a-z]+").match(text, at))[0].upper()
    if field.letter == "X":
        raise ValueError
    return 0 if name in ("UTC", "GMT") else name, at + len(name)


def _named_offset(name: str, local: int) -> int:
    """Return the offset that a name such as CET stood for on that date."""
    # Where zones share a name, the machine's own is meant.
    (winter, winter_name), (summer, summer_name) = calendar.seasons()
    # Java has a name for summer time even in a zone that has given it up, such as China's CDT.
    own = (winter_name, summer_name if summer != winter else winter_name.replace("ST", "DT"))
    for zone, names in [(None, own), *_ZONE_NAMES.items()]:
        if name in names:
            standard = calendar.standard_offset(calendar.one_local_to_epoch(local, zone), zone)
            return standard + names.index(name) * (HOUR if zone else summer - winter)
    raise ValueError


def _instant(fields: dict[str, Any]) -> int:
    offset = fields.pop("z", None)
    if fields.pop("short year", False):
        # The century starts 80 years before now.
        now = _fields(int(time.time() * SECOND) + calendar.zone_at(time.time() * SECOND)[0])
        now["y"] -= 80
        fields["y"] = now["y"] + (fields["y"] - now["y"]) % 100
        if _local_time(fields) < _local_time({key: now[key] for key in "yMdHmsS"}):
            fields["y"] += 100
    local: int = _local_time(fields)
    if isinstance(offset, str):
        offset = _named_offset(offset, local)
    instant = calendar.one_local_to_epoch(local) if offset is None else local - offset
    if abs(instant) >= 1 << 63 or not -13 * HOUR <= (offset or 0) <= 14 * HOUR:
        raise ValueError
    # A strict calendar accepts the fields that it would itself give for the instant.
    actual = _fields(instant + calendar.zone_at(instant)[0] if offset is None else local)
    if any(actual[key] != value for key, value in fields.items()):
        raise ValueError
    return instant


def _local_time(fields: dict[str, Any]) -> Any:
    get = fields.get
    year = get("y", 1970) if get("G", 2) == 2 else 1 - get("y", 1970)
    days = calendar.day_number(year, get("M", 1), get("d", 1))
    if "D" in fields and "d" not in fields:
        days = calendar.day_number(year, 1, 1) + fields["D"] - 1
    elif "u" in fields and "d" not in fields:
        days += (fields["u"] - 4 - days) % 7
    hour = get("H", get("k", get("K", get("h", 0) % 12) + 12 * (get("a", 1) - 1)) % 24)
    return days * DAY + hour * HOUR + get("m", 0) * MINUTE + get("s", 0) * SECOND + get("S", 0)


def _fields(local: Any) -> dict[str, Any]:
    days, rest = divmod(local, DAY)
    year, month, day = calendar.year_month_day(days)
    hour = rest // HOUR
    return {
        "G": 1 + (year > 0),
        "y": abs(year) + (year <= 0),
        "M": month,
        "d": day,
        "D": days - calendar.day_number(year, 1, 1) + 1,
        "u": (days + 3) % 7 + 1,
        "a": hour // 12 + 1,
        "H": hour,
        "k": (hour - 1) % 24 + 1,
        "K": hour % 12,
        "h": (hour - 1) % 12 + 1,
        "m": rest // MINUTE % 60,
        "s": rest // SECOND % 60,
        "S": rest % SECOND,
    }


def _field_text(field: _Field, value: int, zone: str) -> str:
    if field.is_number:
        return str(value % 100 if field == _Field("y", 2) else value).zfill(field.width)
    if field.key != "z":
        return _NAMES[field.key][value - 1][: 3 if field.width < 4 else None]
    hours, minutes = divmod(abs(value) // MINUTE, 60)
    start = f"{'-' if value < 0 else '+'}{hours:02}"
    if field.letter == "z":
        return zone if zone.isalpha() else f"GMT{start}:{minutes:02}"
    if field.letter == "Z":
        return f"{start}{minutes:02}"
    return start + ("", f"{minutes:02}", f":{minutes:02}")[field.width - 1] if value else "Z"
