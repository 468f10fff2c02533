import re
import time
from datetime import UTC, datetime
from pathlib import Path
from unittest import mock

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from reflect.reading import KINDS, events, log_of, summary
from slsm_reflect.columns import Columns
from slsm_reflect.diagnosis.cause import cause_of
from slsm_reflect.diagnosis.shapes import Shaper
from slsm_reflect.events import Level
from slsm_reflect.limits import MAX_EVENT_LINES
from slsm_reflect.logs import verdicts
from slsm_reflect.logs.lines import LineParser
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


@pytest.mark.parametrize("name", LOGS)
def test_each_error_is_one_event_with_its_root_cause(name):
    assert summary(LOGS[name]["log"]) == LOGS[name]["errors"]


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
    assert datetime.fromtimestamp(int(event.time), UTC) == datetime(2026, 1, 5, 10, tzinfo=UTC)


def test_a_date_with_no_year_is_never_in_the_future():
    found = events("Dec 30 12:00:00 web shop: error: down\nJan  2 12:00:00 web shop: error: down\n")
    assert [datetime.fromtimestamp(event.time).year for event in found] == [2026, 2027]


def test_a_users_format_applies():
    rules = Rules(formats=(r"\w+~(?P<level>\w+)~(?P<message>.*)",))
    found = events("a~e~ledger is closed\nc~i~error count is 2\n", rules=rules)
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


@given(st.lists(st.tuples(st.sampled_from([3, 9, 300]), mixed_logs), max_size=3), st.sampled_from([7, 23, 1000]))
def test_a_storm_reads_as_its_lines_do_one_by_one(stretches, apart):
    def line(n):
        level, end = "ERROR" if n % 50 < 49 else "INFO", " " if (n + 1) % apart else ":"
        return f"2026-01-05 12:00:{n % 60:02},120 {level} [worker-{n // 2}] shop.pay: order {n} failed{end}\n"

    text = "".join("".join(map(line, range(count))) + rest for count, rest in stretches)
    in_bulk = events(text)
    with mock.patch.object(LineParser, "parse_run", return_value=(Columns.of([]), 0)):
        assert in_bulk == events(text)


@pytest.mark.parametrize("number", ["0000", "5000", "40400", "1234567"])
def test_the_digits_of_a_long_number_never_decide_a_lines_level(number):
    lines = {line for cases in KINDS.values() for case in cases for line in log_of(case).splitlines() if line}
    texts = [re.sub(r"\d+", number, line) for line in lines]
    assert [text for text in texts if verdicts.judge(text) != verdicts._judged(text)] == []


@settings(max_examples=200)
@given(mixed_logs, st.lists(st.tuples(st.integers(0, 2000), st.binary(max_size=4)), max_size=9))
def test_no_damage_to_a_log_crashes_the_analysis(text, damage):
    data = bytearray(text.encode())
    for place, noise in damage:
        data[place : place + 2] = noise
    for event in events(bytes(data), Level.DEBUG):
        assert 1 <= event.line <= event.end_line <= data.count(b"\n") + 1
        assert "\n" not in Shaper(NO_RULES).shape_of(cause_of(event.message)).template


@pytest.mark.parametrize("zone", ["Europe/Berlin", "America/Argentina/Buenos_Aires", "Etc/GMT+3"])
def test_the_zone_in_a_stamp_of_php_is_no_part_of_the_message(zone):
    found = events(f"[05-Jan-2026 10:00:07 {zone}] Import failed: the ledger is closed\n")
    assert [event.message for event in found] == ["Import failed: the ledger is closed"]
