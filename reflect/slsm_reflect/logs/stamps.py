"""Timestamps as logs write them."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo

from slsm_reflect.compiling import lazy
from slsm_reflect.tuples import NamedTuple

_MONTHS = (  # how their names start
    "jan ene gen sty oca янв 一", "feb fév fev lut şub фев 二", "mar mär mrz mrt maa мар 三",
    "apr avr abr kwi nis апр 四", "may mai mag mei maj май мая 五", "jun juin giu cze haz июн 六",
    "jul juil lug lip tem июл 七", "aug aoû ago sie ağu авг 八", "sep set wrz eyl сен 九",
    "oct okt ott out paź eki окт 十", "nov lis kas ноя 十一", "dec dez déc dic gru ara дек 十二",
)  # fmt: skip
_MONTH_NUMBERS = {name: number for number, names in enumerate(_MONTHS, 1) for name in names.split()}
_ZONE_HOURS = {
    "Z": 0, "UTC": 0, "GMT": 0, "BST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "MSK": 3, "JST": 9, "KST": 9,
    "AEST": 10, "AEDT": 11, "EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
}  # fmt: skip
_NAME = r"(?: [^\W\d_][^\W\dA-Z_]{1,9}+\.? | [A-Z]{3} | \d\d?月 )"  # of a month, in any language
_WIDE = r"[^\x00-\xff]"  # such as 年 or 时; a set that named them would take six times as long to compile
_IN_DATE = rf"(?:[-/.]|{_WIDE})"
_WEEKDAY = r"(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*+,?\ )?"
_DATE = rf"""{_WEEKDAY} (?: \d{{4}} (?:{_IN_DATE}\ ?\d\d?{_IN_DATE}\ ?\d\d?(?:\.|{_WIDE}(?=[\s,]))?
                                | [-/\ ]{_NAME}[-/\ ]\d\d? | \d{{4}} )
    | \d\d?[-/.]\ ?\d\d?[-/.](?:\ ?\d{{4}}|\d\d) | \d{{6}} | \d\d[-/.]\d\d\.?
    | \d\d?\.?[-/\ ]?(?:de\ )? {_NAME} (?: ,?[-/\ ]?(?:de\ )?\d{{4}} | [-/]\d\d )?
    | {_NAME} [-/\ ]\ ?\d\d?(?:st|nd|rd|th)? (?:,?[-/\ ]\d{{4}})? )"""
_BETWEEN = r"(?: ,?\ (?:[-|@]\ |at\ |\ )? | [T\t_,|-] | ::? | \]\ ?\[ )"
_HALF = r"(?: [AaPp]\.?\ ?[Mm]\b\.? | 上午 | 下午 | 午前 | 午後 | 오전 | 오후 )"
_AFTERNOON = ("p", "P", "下午", "午後", "오후")
_ZONE = r"""(?: Z\b | \ (?:UTC|GMT) (?:[+-]\d\d?(?::?\d\d)?)? \b | \ ?[+-]\d\d(?::?\d\d)?\b
              | \ (?!GET|POST|TEST)(?:MSK|[A-Z]{1,2}[SDE]T)\b )"""
_AFTER_SECONDS = rf"(?:[.,:]\d{{1,9}})? (?:\s?{_HALF})? (?:{_ZONE} (?:(?<=GMT.....)\ \([^)]++\))?)?"

STAMP = lazy(
    rf"""(?: {_WEEKDAY} {_NAME}\ [\ \d]?\d\ [\d:]{{8}} {_AFTER_SECONDS} \ \d{{4}} (?=[\]:\ ]|$)  # ctime
           | {_DATE} {_BETWEEN} (?:{_HALF}\ ?)?
             (?: \d\d?(?:[:.]|{_WIDE})\d\d?(?:[:.]|{_WIDE})\d\d?秒? | (?<=[T_\ ])\d\d-\d\d-\d\d
               | (?<=\d{{6}}[\ T_-])\d{{6}}
               | \d\d?:\d\d(?![:.]\d) )
             {_AFTER_SECONDS}
           | (?: \d\d?:\d\d:\d\d | \d\d?:\d\d(?=[AP]M) ) {_AFTER_SECONDS}
             (?: ,?\ (?:-\ )? (?: \d{{1,4}}[-/.]\d\d?[-/.]\d{{2,4}} (?!\.\d)
                                 | (?:\d\d?\ {_NAME}|{_NAME}\ \d\d?),?\ \d{{4}} ) )?
           | \d{{14}} | \d{{10}} (?: \.\d{{3,9}} | (?:\d{{3}})? (?=\]|:\ |\ \[?[A-Z]{{4}}) ) ) (?!\d)"""
)

# After the seconds. In "2026:10:00:47" the last number is the seconds themselves.
FRACTION = lazy(r"(?<=[:.]\d\d[:.]\d\d) (?: [.,] | :(?=\d{3}) ) (?P<digits>\d++) (?![:.]\d)")
_CLOCK = lazy(
    rf"""(?: (?P<early>{_HALF})\ ? )?
         (?: (?<!\d)(?P<hour>\d\d?)(?:[-:.]|{_WIDE})(?P<minute>\d\d?)(?:(?:[-:.]|{_WIDE})(?P<second>\d\d?))?
           | (?P<packed>\d{{6}}) )
         (?:[.,:]\d{{1,9}})? (?:\s?(?P<half>{_HALF}))? (?P<zone>{_ZONE})?"""
)
_SECOND = lazy(r"(?<=\d:\d\d:) (?!00) [0-5]\d (?![:.]?\d)")
_DATE_FIRST = lazy(rf"{_DATE} (?=[T\ \t_:,|\]-]|$) | \d{{8}} (?=\d{{6}}$) | \d{{4}} (?=\ \d\d:)")
_NUMBER = lazy(r"\d++")
_WORD = lazy(r"\d\d?月(?![\d\ ]++日) | [^\W\d]++")
_EPOCH = lazy(r"(?!\d{14}$) \d{9,19} (?:\.\d+)?")
_HOUR, _DAY = 3600, 86400
_SLACK_SECONDS = 300  # by which a stamp may be ahead of the present
_MAX_STAMP_CHARS = 60
_MAX_REMEMBERED = 10_000


class Dating(NamedTuple):
    """What a log's stamps leave unsaid."""

    zone: tzinfo | None = None  # of those that name none; None is this machine's
    order: str = ""  # of a date such as 01/02/03: "dmy", "mdy" or "ymd"; or empty, for the commonest
    # When daylight saving last ended, as far as the log has come, or 0. None if its order does not show that.
    set_back: float | None = None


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
    parts = _CLOCK.search(text, date.end()) if date else _CLOCK.match(text)
    if not parts:
        return None
    try:
        zone = _zone(parts["zone"]) or dating.zone
        today = datetime.fromtimestamp(now + _SLACK_SECONDS, zone)
        written = f"{date[0] if date else ''} {text[parts.end() :].partition('(')[0]}"
        days = _days(written, today, dating.order)
        readings = [_at(day, parts, zone, now, dating.set_back) for day in days]
    except (ValueError, IndexError, OverflowError, OSError):
        return None
    times = [time for time in readings if time is not None]
    latest = now + (_DAY if written.strip() else _SLACK_SECONDS)  # the log's zone may not be known yet
    return next((time for time in times if time <= latest), times[0] if times else None)


def _from_epoch(number: float) -> float:
    while number > 1e11:  # milliseconds, microseconds or nanoseconds
        number /= 1000
    return number


def _days(date: str, today: datetime, order: str) -> list[tuple[int, int, int]]:
    """The days that the text may mean, likeliest first. The first that is not in the future wins."""
    month, date = _month_in(date)
    digits = _NUMBER.findall(date)
    if not digits:
        return [(day.year, day.month, day.day) for day in (today, today - timedelta(days=1))]
    if len(digits[0]) > 4:
        digits, order = [digits[0][:-4], digits[0][-4:-2], digits[0][-2:]], "ymd"
    elif not month and len(digits) == 1 and len(digits[0]) == 4:  # as Kubernetes writes the month and day
        digits, order = [digits[0][:2], digits[0][2:]], "mdy"
    numbers, lately = [int(number) for number in digits[:3]], range(today.year + 1, today.year - 5, -1)
    if month:
        day, *years = numbers[1::-1] if numbers[0] > 99 else numbers[:2]
        return [(_in_full(year), month, day) for year in years or lately]
    if len(numbers) == 2:
        is_day_first = numbers[0] > 12 or (order == "dmy" and numbers[1] <= 12)
        month, day = numbers[::-1] if is_day_first else numbers
        return [(year, month, day) for year in lately]
    first, second, third = numbers
    if first > 99:
        return [(first, second, third)]
    year = _in_full(third)
    days = {"ymd": (2000 + first, second, third), "mdy": (year, first, second), "dmy": (year, second, first)}
    orders = ["mdy", "dmy"] if "/" in date else ["dmy", "mdy"]
    if third <= 99:  # either end may be the year, and the later year is likelier
        orders.insert(0 if first >= third else 2, "ymd")
    return [days[each] for each in sorted(orders, key=order.__ne__)]


def _in_full(year: int) -> int:
    return year if year > 99 else 2000 + year


def _month_in(date: str) -> tuple[int | None, str]:
    """The month, if it is named, and the date without it."""
    for word in _WORD.finditer(date):
        name = word[0].lower().removesuffix("月")
        if month := int(name) if name.isdigit() else _MONTH_NUMBERS.get(name[:3]) or _MONTH_NUMBERS.get(name[:4]):
            return month, date.replace(word[0], " ", 1)
    return None, date


def _at(
    day: tuple[int, int, int], parts: re.Match[str], zone: tzinfo | None, now: float, set_back: float | None
) -> float | None:
    packed = parts["packed"]
    clock = (packed[:2], packed[2:4], packed[4:]) if packed else parts.group("hour", "minute", "second")
    hour, minute, second = (int(number or 0) for number in clock)
    if (half := parts["half"] or parts["early"]) and hour <= 12:
        hour = hour % 12 + 12 * half.startswith(_AFTERNOON)
    try:
        moment = datetime(*day, hour, minute, min(second, 59), tzinfo=zone)
    except ValueError:
        return None
    # When daylight saving ends, an hour comes twice. A line that has only just been written is from the second.
    again = moment.replace(fold=1).timestamp()
    if set_back is not None:
        return again if moment.timestamp() < set_back else moment.timestamp()
    return again if -_SLACK_SECONDS <= now - again < _HOUR else moment.timestamp()


def _zone(text: str | None) -> tzinfo | None:
    text = (text or "").strip()
    if digits := "".join(_NUMBER.findall(text)):
        hours, minutes = divmod(int(digits), 100) if len(digits) > 2 else (int(digits), 0)
        return timezone(timedelta(hours=hours, minutes=minutes) * (-1 if "-" in text else 1))
    if text in _ZONE_HOURS:
        return timezone(timedelta(hours=_ZONE_HOURS[text])) if _ZONE_HOURS[text] else UTC
    return None  # CST and IST each name several zones, and the log's own is the best guess
