"""Timestamps as logs write them. One with no zone is in local time, and fractions of a second are dropped."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo

from slsm_reflect.compiling import lazy

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_ZONE_HOURS = {
    "Z": 0, "UTC": 0, "GMT": 0, "BST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "MSK": 3, "JST": 9, "KST": 9,
    "AEST": 10, "AEDT": 11, "EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
}  # fmt: skip
_MONTH = f"(?i:(?:{'|'.join(_MONTHS)})[a-z]{{0,6}})"
_DATE = rf"""(?: \d{{4}}[-/.]\d\d?[-/.]\d\d? | \d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)? | \d{{8}} | \d{{6}} | \d\d[-.]\d\d
               | (?:[A-Z][a-z]{{2}},?\ )?
                 (?: \d\d?[-/\ ]{_MONTH}[-/\ ]\d{{4}} | {_MONTH}\ {{1,2}}\d\d?(?:,?\ \d{{4}})? ) )"""
_ZONE = r"(?: Z\b | \ ?[+-]\d\d(?::?\d\d)?\b | \ (?:UTC|GMT|MSK|[A-Z]{1,2}[SDE]T)\b )"

STAMP = rf"""(?: (?: {_DATE} (?:[T\ _:-]|,\ |\ -\ |\ \ ) \d\d?[:.]\d\d?[:.]\d\d? | \d{{6}}\ \d{{6}} | \d{{8}}T\d{{6}}
                   | \d\d?:\d\d:\d\d | \d\d?:\d\d(?=[AP]M) )
                 (?:[.,:]\d{{1,9}})? (?:\ ?[AP]M)? {_ZONE}? (?:(?<=[\dA-Z])\ (?:19|20)\d\d(?=[\]:]))? ) (?!\d)"""

FRACTION = lazy(r"(?<=[:.]\d\d[:.]\d\d) [.,:]\d++")
_PARTS = lazy(
    rf"""(?P<date>.*?) (?: (?<!\d)(?P<hour>\d\d?)[:.](?P<minute>\d\d?)(?:[:.](?P<second>\d\d?))? | (?P<packed>\d{{6}}) )
         (?:[.,:]\d{{1,9}})? (?:\ ?(?P<half>[AP])M)? (?P<zone>{_ZONE})? (?:\ (?P<year>\d{{4}}))? $"""
)
_DATE_FIRST = lazy(rf"{_DATE} (?=[T\ _:,-])")
_NUMBER = lazy(r"\d+")
_EPOCH = lazy(r"\d{9,19} (?:\.\d+)?")
_DAY = 86400


def parse_stamp(text: str, now: float) -> float | None:
    if _EPOCH.fullmatch(text):
        return _from_epoch(float(text))
    date = _DATE_FIRST.match(text)
    parts = _PARTS.match(text, date.end() if date else 0)
    if not parts:
        return None
    try:
        readings = [_at(day, parts) for day in _days(f"{date[0]} {parts['year'] or ''}" if date else "", now)]
    except (ValueError, OverflowError, OSError):
        return None
    times = [time for time in readings if time is not None]
    return next((time for time in times if time <= now + _DAY), times[0] if times else None)


def _from_epoch(number: float) -> float:
    while number > 1e11:  # milliseconds, microseconds or nanoseconds
        number /= 1000
    return float(int(number))


def _days(date: str, now: float) -> list[tuple[int, int, int]]:
    """The days that the text may mean, likeliest first. The first that is not in the future wins."""
    today = datetime.fromtimestamp(now)
    digits = _NUMBER.findall(date)
    if not digits:
        return [(today.year, today.month, today.day)]
    if len(digits[0]) > 4:
        digits = [digits[0][:-4], digits[0][-4:-2], digits[0][-2:]]
    numbers = [int(number) for number in digits]
    if month := next((number for number, name in enumerate(_MONTHS, 1) if name in date.lower()), None):
        years = numbers[1:] or range(today.year + 1, today.year - 5, -1)
        return [(year, month, numbers[0]) for year in years]
    if len(numbers) == 2:
        return [(year, numbers[0], numbers[1]) for year in range(today.year + 1, today.year - 5, -1)]
    first, second, third = numbers[:3]
    if len(digits[2]) == 4:
        month_first = [(third, first, second), (third, second, first)]
        return month_first if "/" in date else month_first[::-1]
    return [(first, second, third)] if first > 99 else [(2000 + first, second, third), (2000 + third, first, second)]


def _at(day: tuple[int, int, int], parts: re.Match[str]) -> float | None:
    packed = parts["packed"]
    clock = (packed[:2], packed[2:4], packed[4:]) if packed else parts.group("hour", "minute", "second")
    hour, minute, second = (int(number or 0) for number in clock)
    if parts["half"]:
        hour = hour % 12 + 12 * (parts["half"] == "P")
    try:
        return datetime(*day, hour, minute, min(second, 59), tzinfo=_zone(parts["zone"])).timestamp()
    except ValueError:
        return None


def _zone(text: str | None) -> tzinfo | None:
    text = (text or "").strip().replace(":", "")
    if text[:1] in ("+", "-"):
        offset = timedelta(hours=int(text[1:3]), minutes=int(text[3:] or 0))
        return timezone(-offset if text[0] == "-" else offset)
    if text in _ZONE_HOURS:
        return timezone(timedelta(hours=_ZONE_HOURS[text])) if _ZONE_HOURS[text] else UTC
    return None  # CST and IST each name several zones, and the local one is the best guess
