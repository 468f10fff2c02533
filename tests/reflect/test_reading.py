import time
from datetime import UTC, datetime
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from reflect.reading import NOW, events, summary
from slsm_reflect.events import Level
from slsm_reflect.limits import MAX_EVENT_LINES
from slsm_reflect.logs.formats import FORMATS
from slsm_reflect.logs.headers import read_header
from slsm_reflect.logs.reader import Reader
from slsm_reflect.problems.cause import cause_of
from slsm_reflect.problems.shapes import Shaper
from slsm_reflect.rules import NO_RULES, Rules

LOGS = yaml.safe_load(Path(__file__).with_name("logs.yaml").read_text())
ROUTINE = [
    "2026-01-05 10:00:00,001 INFO order 7 failed over\n",
    "2026-01-05 10:00:02,001 INFO order 7 is paid\n",
    "2026-01-05 10:00:03,001 ERROR order 7 is lost\n",
    "2026-01-05 10:00:03,001 ERROR   at pay (/srv/a.js:1:2)\n",
    "2026-01-05 10:00:04,001 WARN order 7 is late\n",
    '{"level":30,"time":1767607200000,"msg":"no error"}\n',
]
mixed_logs = st.lists(st.sampled_from([case["log"] for case in LOGS.values()] + ROUTINE * 4), max_size=12).map("".join)


def untimed(found):
    return [event._replace(time=0) for event in found]


@pytest.mark.parametrize("name", LOGS)
def test_each_error_is_one_event_with_its_root_cause(name):
    assert summary(LOGS[name]["log"]) == LOGS[name]["errors"]


@pytest.mark.parametrize("listed", FORMATS, ids=lambda listed: listed.name)
def test_each_format_reads_its_samples(listed):
    assert listed.samples
    for line, expected in listed.samples.items():
        header = read_header(line, ())
        assert listed.regex.match(line)
        assert (header.level, line[header.start : header.end]) == expected


@pytest.mark.parametrize(
    "line",
    [
        "2026-01-05T12:00:00.5+02:00 ERROR down",
        "2026/01/05 05:00:00 [error] 1#1: down",
        "[05/Jan/2026:11:00:00 +0100] ERROR down",
        "[Mon Jan 05 05:00:00.1 2026] [core:error] [pid 7] down",
        "Jan 5, 2026 5:00:00 AM SEVERE: down",
        "05.01.2026 05:00:00 ERROR down",
        '{"level":"error","ts":1767607200.5,"msg":"down"}',
        '{"level":50,"time":1767607200000,"msg":"down"}',
    ],
)
def test_the_time_comes_from_the_line_and_is_local_without_a_zone(line, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "EST5")
        time.tzset()
        [event] = events(line)
    time.tzset()
    assert datetime.fromtimestamp(event.time, UTC) == datetime(2026, 1, 5, 10, tzinfo=UTC)


def test_a_date_with_no_year_is_never_in_the_future():
    found = events("Dec 30 12:00:00 web shop: error: down\nJan  2 12:00:00 web shop: error: down\n")
    assert [datetime.fromtimestamp(event.time).year for event in found] == [2026, 2027]


def test_a_users_format_and_ignore_rule_apply():
    rules = Rules(formats=(r"\w+~(?P<level>\w+)~(?P<message>.*)",), ignore=("favicon",))
    found = events("a~e~ledger is closed\nb~e~no favicon\nc~i~error count is 2\n", rules=rules)
    assert [event.message for event in found] == ["ledger is closed"]


def test_an_endless_stack_keeps_both_its_ends():
    frames = '  File "a.py", line 1, in f\n' * 5000
    [event] = events(f"Traceback (most recent call last):\n{frames}RecursionError: too deep\n")
    assert (event.end_line, event.message.count("\n") + 1) == (5002, MAX_EVENT_LINES)
    assert cause_of(event.message) == "RecursionError: too deep"


@pytest.mark.parametrize("depth", [50, 100_000])
def test_deep_json_hides_no_later_error(depth):
    nested = '{"level":"info","a":' + '{"a":' * depth + "1" + "}" * (depth + 1)
    assert summary(f"{nested}\nERROR down\n") == [[2, 2, "down"]]


@settings(max_examples=200)
@given(mixed_logs, st.integers(1, 400))
def test_where_the_blocks_end_changes_no_event(text, size):
    data, reader, found = text.encode(), Reader(NO_RULES, Level.ERROR), []
    offset, line = 0, 1
    for end in [*range(size, len(data), size), len(data)]:
        reading = reader.read(data[offset:end], first_line=line, now=NOW, final=end == len(data))
        found, offset, line = found + reading.events, offset + reading.consumed, line + reading.lines
    assert untimed(found) == untimed(events(text))


@settings(max_examples=200)
@given(mixed_logs)
def test_skipping_quiet_lines_changes_no_event(text):
    padded = ROUTINE[1] * 400 + text
    assert untimed(events(padded)) == untimed(each for each in events(padded, Level.DEBUG) if each.level >= Level.ERROR)


@given(st.lists(st.tuples(st.sampled_from([3, 9, 300]), mixed_logs), max_size=3))
def test_a_storm_reads_as_its_lines_do_one_by_one(stretches):
    storm = "2026-01-05 12:00:{:02},120 {} shop.pay: order {} failed \n".format
    text = "".join(
        "".join(storm(n % 60, "ERROR" if n % 50 < 49 else "INFO", n) for n in range(count)) + rest
        for count, rest in stretches
    )
    never_in_bulk = Rules(formats=(r"(?P<time>\S+ \S+) (?P<level>[A-Z]+) shop\.pay: (?P<message>.*)",))
    assert untimed(events(text)) == untimed(events(text, rules=never_in_bulk))


@settings(max_examples=200)
@given(mixed_logs, st.lists(st.tuples(st.integers(0, 2000), st.binary(max_size=4)), max_size=9))
def test_no_damage_to_a_log_crashes_the_analysis(text, damage):
    data = bytearray(text.encode())
    for place, noise in damage:
        data[place : place + 2] = noise
    for event in events(bytes(data), Level.DEBUG):
        assert 1 <= event.line <= event.end_line <= data.count(b"\n") + 1
        assert "\n" not in Shaper(NO_RULES).shape_of(cause_of(event.message)).template
