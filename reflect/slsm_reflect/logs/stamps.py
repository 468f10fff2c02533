"""Timestamps as logs write them."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from typing import NamedTuple

from slsm_reflect.compiling import lazy

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_ZONE_HOURS = {
    "Z": 0, "UTC": 0, "GMT": 0, "BST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "MSK": 3, "JST": 9, "KST": 9,
    "AEST": 10, "AEDT": 11, "EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
}  # fmt: skip
_MONTH = f"(?i:(?:{'|'.join(_MONTHS)})[a-z]{{0,6}})"
_DATE = rf"""(?: \d{{4}}[-/.]\d\d?[-/.]\d\d? | \d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)? | \d{{8}} | \d{{6}} | \d\d[-.]\d\d
               | (?:[A-Z][a-z]{{2}},?\ )?
                 (?: \d\d?[-/\ ]{_MONTH}[-/\ ]\d{{4}} | \d{{4}}[-/\ ]{_MONTH}[-/\ ]\d\d?
                   | {_MONTH}\ {{1,2}}\d\d?(?:,?\ \d{{4}})? ) )"""
_ZONE = r"(?: Z\b | \ ?[+-]\d\d(?::?\d\d)?\b | \ (?:UTC|GMT|MSK|[A-Z]{1,2}[SDE]T)\b )"

_AFTER_SECONDS = rf"(?:[.,:]\d{{1,9}})? (?:\ ?[AP]M)? {_ZONE}?"

STAMP = rf"""(?: (?:[A-Z][a-z]{{2}}\ )?{_MONTH}\ [\ \d]?\d\ [\d:]{{8}} {_AFTER_SECONDS} \ \d{{4}} (?=[\]:\ ]|$)  # ctime
               | (?: {_DATE} (?:[T\ \t_:,|-]|,\ |\ -\ |\ \ ) \d\d?[:.]\d\d?[:.]\d\d? | \d{{6}}\ \d{{6}}
                   | \d{{8}}T\d{{6}} | \d\d?:\d\d:\d\d | \d\d?:\d\d(?=[AP]M) ) {_AFTER_SECONDS}
               | \d{{10}} (?: \.\d{{3,9}} | (?:\d{{3}})? (?=\]|:\ |\ \[?[A-Z]{{4}}) ) ) (?!\d)"""

# After the seconds. In "2026:10:00:47" the last number is the seconds themselves.
FRACTION = lazy(r"(?<=[:.]\d\d[:.]\d\d) (?: [.,] | :(?=\d{3}) ) (?P<digits>\d++) (?![:.]\d)")
_PARTS = lazy(
    rf"""(?P<date>.*?) (?: (?<!\d)(?P<hour>\d\d?)[:.](?P<minute>\d\d?)(?:[:.](?P<second>\d\d?))? | (?P<packed>\d{{6}}) )
         (?:[.,:]\d{{1,9}})? (?:\ ?(?P<half>[AP])M)? (?P<zone>{_ZONE})? (?:\ (?P<year>\d{{4}}))? $"""
)
_SECOND = lazy(r"(?<=\d:\d\d:) (?!00) [0-5]\d (?![:.]?\d)")
_DATE_FIRST = lazy(rf"{_DATE} (?=[T\ \t_:,|-])")
_NUMBER = lazy(r"\d+")
_EPOCH = lazy(r"\d{9,19} (?:\.\d+)?")
_HOUR, _DAY = 3600, 86400
_SLACK_SECONDS = 300  # by which a stamp may be ahead of the present
_MAX_STAMP_CHARS = 60
_MAX_REMEMBERED = 10_000


class Dating(NamedTuple):
    """What a log's stamps leave unsaid."""

    zone: tzinfo | None = None  # of those that name none; None is this machine's
    order: str = ""  # of a date such as 01/02/03: "dmy", "mdy" or "ymd"; or empty, for the commonest


LOCAL = Dating()


class Clock:
    """Reads stamps, and each minute only once."""

    def __init__(self) -> None:
        self.seconds: dict[str, float | None] = {"": None}
        self._now, self._dating = 0.0, LOCAL

    def set(self, now: float, dating: Dating = LOCAL) -> None:
        """A stamp with no year or no date means something else on another day."""
        if abs(now - self._now) > 60 or dating != self._dating or len(self.seconds) > _MAX_REMEMBERED:
            self._now, self._dating, self.seconds = now, dating, {"": None}

    def time_of(self, stamp: str) -> float | None:
        if stamp in self.seconds:
            return self.seconds[stamp]
        if _EPOCH.fullmatch(stamp):
            return _from_epoch(float(stamp))
        if fraction := FRACTION.search(stamp, 0, _MAX_STAMP_CHARS):
            whole = self.time_of(stamp[: fraction.start()] + stamp[fraction.end() :])
            return whole and whole + int(fraction["digits"]) / 10 ** len(fraction["digits"])
        if second := _SECOND.search(stamp, 0, _MAX_STAMP_CHARS):
            minute = self.time_of(f"{stamp[: second.start()]}00{stamp[second.end() :]}")
            self.seconds[stamp] = minute and minute + int(second[0])
        else:
            self.seconds[stamp] = _to_the_second(stamp[:_MAX_STAMP_CHARS], self._now, self._dating)
        return self.seconds[stamp]


def parse_stamp(text: str, now: float) -> float | None:
    clock = Clock()
    clock.set(now)
    return clock.time_of(text)


def _to_the_second(text: str, now: float, dating: Dating) -> float | None:
    date = _DATE_FIRST.match(text)
    parts = _PARTS.match(text, date.end() if date else 0)
    if not parts:
        return None
    try:
        zone = _zone(parts["zone"]) or dating.zone
        today = datetime.fromtimestamp(now + _SLACK_SECONDS, zone)
        days = _days(f"{date[0]} {parts['year'] or ''}" if date else "", today, dating.order)
        readings = [_at(day, parts, zone, now) for day in days]
    except (ValueError, OverflowError, OSError):
        return None
    times = [time for time in readings if time is not None]
    latest = now + (_DAY if date else _SLACK_SECONDS)  # the log's zone may not be known yet
    return next((time for time in times if time <= latest), times[0] if times else None)


def _from_epoch(number: float) -> float:
    while number > 1e11:  # milliseconds, microseconds or nanoseconds
        number /= 1000
    return number


def _days(date: str, today: datetime, order: str) -> list[tuple[int, int, int]]:
    """The days that the text may mean, likeliest first. The first that is not in the future wins."""
    digits = _NUMBER.findall(date)
    if not digits:
        return [(day.year, day.month, day.day) for day in (today, today - timedelta(days=1))]
    if len(digits[0]) > 4:
        digits, order = [digits[0][:-4], digits[0][-4:-2], digits[0][-2:]], ""
    numbers = [int(number) for number in digits]
    if month := next((number for number, name in enumerate(_MONTHS, 1) if name in date.lower()), None):
        day, *years = numbers[::-1] if numbers[0] > 99 else numbers
        return [(year, month, day) for year in years or range(today.year + 1, today.year - 5, -1)]
    if len(numbers) == 2:
        month, day = numbers[::-1] if numbers[0] > 12 or (order == "dmy" and numbers[1] <= 12) else numbers
        return [(year, month, day) for year in range(today.year + 1, today.year - 5, -1)]
    first, second, third = numbers[:3]
    if first > 99:
        return [(first, second, third)]
    year = third if third > 99 else 2000 + third
    days = {"ymd": (2000 + first, second, third), "mdy": (year, first, second), "dmy": (year, second, first)}
    orders = ["ymd"] * (third <= 99) + (["mdy", "dmy"] if "/" in date or third <= 99 else ["dmy", "mdy"])
    return [days[each] for each in sorted(orders, key=order.__ne__)]


def _at(day: tuple[int, int, int], parts: re.Match[str], zone: tzinfo | None, now: float) -> float | None:
    packed = parts["packed"]
    clock = (packed[:2], packed[2:4], packed[4:]) if packed else parts.group("hour", "minute", "second")
    hour, minute, second = (int(number or 0) for number in clock)
    if parts["half"]:
        hour = hour % 12 + 12 * (parts["half"] == "P")
    try:
        moment = datetime(*day, hour, minute, min(second, 59), tzinfo=zone)
    except ValueError:
        return None
    # When daylight saving ends, an hour comes twice. A line that has only just been written is from the second.
    again = moment.replace(fold=1).timestamp()
    return again if -_SLACK_SECONDS <= now - again < _HOUR else moment.timestamp()


def _zone(text: str | None) -> tzinfo | None:
    text = (text or "").strip().replace(":", "")
    if text[:1] in ("+", "-"):
        offset = timedelta(hours=int(text[1:3]), minutes=int(text[3:] or 0))
        return timezone(-offset if text[0] == "-" else offset)
    if text in _ZONE_HOURS:
        return timezone(timedelta(hours=_ZONE_HOURS[text])) if _ZONE_HOURS[text] else UTC
    return None  # CST and IST each name several zones, and the log's own is the best guess
