"""Every format reads right in a small log, and just the same in a large one, where most lines are passed over."""

import re
import sys
import time
from pathlib import Path
from unittest import mock

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from reflect.reading import KINDS, NOW, events, in_batches, line_by_line, log_of
from slsm_reflect.diagnosis.cause import cause_of
from slsm_reflect.events import Level
from slsm_reflect.logs.access import ACCESS_FORMATS
from slsm_reflect.logs.automata import any_of, compiled
from slsm_reflect.logs.formats import FORMATS
from slsm_reflect.logs.frames import KnownFrames
from slsm_reflect.logs.headers import read_header
from slsm_reflect.logs.lines import LineParser
from slsm_reflect.logs.reader import Reader
from slsm_reflect.logs.records import Record
from slsm_reflect.logs.stamps import LOCAL
from slsm_reflect.output.reader import ReportReader
from slsm_reflect.rules import NO_RULES, Rules
from slsm_reflect.runtimes import RUNTIMES

TEN_O_CLOCK = 1_767_607_200
CASES = yaml.safe_load(Path(__file__).with_name("formats.yaml").read_text())
LOGS = yaml.safe_load(Path(__file__).with_name("logs.yaml").read_text())
SAMPLES = [
    *(case[part] + "\n" for case in CASES.values() for part in ("quiet", "error")),
    *(case["log"] for case in LOGS.values()),
    *(sample + "\n" for entry in (*FORMATS, *RUNTIMES) for sample in entry.samples),
    *(entry.sample.replace("502", status) + "\n" for entry in ACCESS_FORMATS for status in ("200", "502")),
    *(log_of(case) for cases in KINDS.values() for case in cases),
]


@pytest.fixture(autouse=True)
def in_utc(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "UTC")
        time.tzset()
        yield
    time.tzset()


@pytest.fixture
def parsed(monkeypatch):
    """The lines that were not passed over."""
    lines, parse = [], LineParser.parse
    monkeypatch.setattr(LineParser, "parse", lambda parser, raw: lines.append(raw) or parse(parser, raw))
    return lines


def many(quiet, count):
    return "".join(re.sub(r"\b7\b", str(number), quiet) + "\n" for number in range(count))


def trained(texts, lowest=Level.ERROR, rules=NO_RULES):
    reader = Reader(rules, lowest)
    for text in texts:
        reader.read(text.encode(), first_line=1, now=NOW, final=True)
    return reader


@pytest.mark.parametrize("name", CASES)
def test_the_error_is_read_with_its_time_and_service(name):
    case = CASES[name]
    [event] = events(f"{case['quiet']}\n{case['error']}\n{case['quiet']}\n")
    first = case["quiet"].count("\n") + 2
    assert (event.line, event.end_line) == (first, first + case["error"].count("\n"))
    if "request" in case:
        assert event.message.partition("\n")[0] == case["request"]
    else:
        assert cause_of(event.message).lower() == case.get("cause", "ledger is closed").lower()
    assert event.time - TEN_O_CLOCK == pytest.approx(case.get("time", 7.25), abs=1e-4)
    assert (event.service, event.ends_program) == (case.get("service", ""), case.get("ends_program", False))


@pytest.mark.parametrize("name", CASES)
def test_a_large_log_loses_nothing_and_is_mostly_passed_over(name, parsed):
    quiet = many(CASES[name]["quiet"], 500)
    reader = trained([quiet])
    text = quiet + CASES[name]["error"] + "\n" + quiet
    parsed.clear()
    found = reader.read(text.encode(), first_line=1, now=NOW, final=True).events
    is_learnable = name not in ("pretty JSON", "Fluent Bit, in pieces")
    assert len(parsed) < 60 or not is_learnable
    assert len(found) == 1
    assert found == line_by_line(text)


@pytest.fixture(scope="module", params=[Level.ERROR, Level.WARNING])
def learned(request):
    """A reader that has learned the layout of every sample."""
    return trained(["".join(sample * 3 for sample in SAMPLES)] * 12, request.param)


@settings(max_examples=60)
@given(st.lists(st.sampled_from(SAMPLES), max_size=25), st.lists(st.tuples(st.integers(0), st.sampled_from("0135"))))
def test_passing_over_quiet_lines_changes_no_event(learned, samples, digits):
    text = list("".join(samples))
    places = [place for place, character in enumerate(text) if character.isdigit()]
    for place, digit in digits if places else ():
        text[places[place % len(places)]] = digit
    log = "INFO" + " padding" * 2100 + "\n" + "".join(text)
    assert learned.read(log.encode(), first_line=1, now=NOW, final=True).events == line_by_line(log, learned.lowest)


@settings(max_examples=60)
@given(st.lists(st.sampled_from(SAMPLES), max_size=12).map("".join), st.integers(1, 400))
def test_where_the_blocks_end_changes_no_event(text, size):
    def untimed(found):  # one that states no time takes none from an earlier batch
        return [event._replace(time=0) for event in found]

    assert untimed(in_batches(text, size)) == untimed(events(text))


def test_lines_that_differ_only_in_a_deciding_number_are_told_apart():
    request = '::1 - - [05/Jan/2026:10:00:00 +0000] "GET /a HTTP/1.1" {} 5\n'.format
    for wrapper in ("", "web-1  | "):
        assert [event.line for event in events(wrapper + request(200) + wrapper + request(500))] == [2]
        rules = Rules(formats=(r"(?P<level>\d)~(?P<message>.*)",))
        assert [event.line for event in events(f"{wrapper}6~down\n{wrapper}3~down\n", rules=rules)] == [2]


def test_a_users_format_may_state_its_level_after_a_word_that_looks_like_one():
    rules = Rules(formats=(r"INFO \w+ ~(?P<level>\w+)~(?P<message>.*)",))
    found = events("INFO desk ~low~order 7 is paid\nINFO desk ~i~paid\n" * 900 + "INFO desk ~e~closed\n", rules=rules)
    assert [event.message for event in found] == ["closed"]


@pytest.mark.parametrize("listed", FORMATS, ids=lambda listed: listed.name)
def test_each_format_reads_its_samples(listed):
    assert listed.samples
    for line, expected in listed.samples.items():
        header = read_header(line, ())
        assert listed.header.match(line)
        assert (header.level, header.message or line[header.start :]) == expected


@pytest.mark.parametrize("listed", ACCESS_FORMATS, ids=lambda listed: listed.name)
def test_each_access_log_gives_its_request_and_time(listed):
    [event] = events(f"{listed.sample.replace('502', '200')}\n{listed.sample}\n")
    assert listed.regex.match(listed.sample)
    assert (event.line, event.time, event.message) == (2, TEN_O_CLOCK, f"GET /a → 502\n  {listed.sample}")


@pytest.mark.parametrize("runtime", RUNTIMES, ids=lambda runtime: runtime.name)
def test_each_runtimes_trace_is_one_event(runtime):
    assert runtime.samples or all(syntax.samples for syntax in runtime.frames)
    for trace, ends_program in runtime.samples.items():
        [event] = events(f"2026-01-05 10:00:00 INFO started\n{trace}\n2026-01-05 10:00:09 INFO started\n")
        assert (event.line, event.end_line, event.ends_program) == (2, trace.count("\n") + 2, ends_program)
        assert event.time == TEN_O_CLOCK


@pytest.mark.parametrize(
    ("quiet", "failure"),
    [
        ("[info] - pays order 7", "[info] - pays order 7 *** FAILED ***"),
        (
            "WARNING: Retrying (Retry(total=7, connect=None)) after connection broken",
            "WARNING: Retrying (Retry(total=0, connect=None)) after connection broken\nERROR: No matching distribution",
        ),
    ],
)
def test_a_tools_report_is_not_passed_over_with_the_lines_that_look_like_it(quiet, failure):
    log = f"{quiet}\n" * 2000 + f"{failure}\n" + f"{quiet}\n" * 9
    found = ReportReader(NO_RULES, Level.ERROR).read(log.encode(), first_line=1, now=NOW, final=True).events
    assert [event.line for event in found] == [2001]


def test_an_exception_in_lower_case_belongs_to_the_line_before_only_with_its_frames():
    head, frame = "2026-01-05T10:00:00Z ERROR request failed\n", "    at parse (/srv/pg/parser.js:1:2)\n"
    found = events(f"{head}error: too many clients\n{frame}{head}error: no such remote\n")
    assert [event[:2] for event in found] == [(1, 3), (4, 4), (5, 5)]


@pytest.mark.parametrize("between", [3, 49, 50, 900])
def test_other_streams_are_passed_over_while_a_trace_is_open(between):
    other = "db-1   | 2026-01-05 10:00:01,100 INFO checkpoint 7 done\n"
    log = f"{other * 500}api-1  | Error: no table\n{other * between}api-1  |     at query (/db.js:4:2)\n{other * 99}"
    assert [event[:2] for event in events(log)] == [(501, 502 + between if between < 50 else 501)]
    assert events(log) == line_by_line(log)


@pytest.mark.parametrize("quiet", ["2026-01-05 10:00:01,100 INFO job 7 done", "    at job 7 (/srv/a.js:1:2)"])
def test_what_follows_an_error_is_passed_over_only_if_it_cannot_continue_it(quiet):
    log = f"{many(quiet, 900)}2026-01-05 10:00:07,250 ERROR ledger is closed\n{many(quiet, 3)}"
    assert [event[:2] for event in events(log)] == [(901, 901 if "INFO" in quiet else 904)]


def test_json_over_several_lines_is_never_passed_over_by_its_first():
    quiet = '{"level": "WARN", "message": "slow 7"}\n{\n  "cart": 7\n}'
    warning = '{"level": "WARN", "message": "slow",\n"stacktrace": ["java.io.IOException: read failed"] }\n'
    log = many(quiet, 600) + warning + CASES["pretty JSON"]["error"] + "\n"
    assert [event[:2] for event in events(log)] == [(2403, 2407)]


def test_more_layouts_than_pcre2_takes_at_once_are_matched_in_parts():
    lines = [b"%d %s" % (number, b"x" * 99) for number in range(900)]
    reach = compiled(lines, lambda some: b"(?:%s\n)*+" % any_of(map(re.escape, some)))
    text = b"".join(lines[number * 401 % 900] + b"\n" for number in range(2000))
    assert reach(text + b"unknown\n" + text, 0, 2 * len(text)) == len(text)


@settings(max_examples=40)
@given(st.lists(st.tuples(st.integers(0, 40), st.sampled_from(["", "", "", "", "", *SAMPLES[:30]])), max_size=30))
def test_lone_errors_between_quiet_lines_read_in_bulk_as_they_do_one_by_one(stretches):
    line = "2026-01-05 10:00:01,100 {} [shop.jobs] job 7 is over".format
    log = many(line("INFO"), 600) + "".join(
        many(line("INFO"), quiet) + many(line("ERROR"), 1) + rest for quiet, rest in [(9, "")] * 9 + stretches
    )
    assert events(log) == line_by_line(log)


def test_lone_errors_between_quiet_lines_are_read_in_bulk(parsed):
    line = "2026-01-05 10:00:01,100 {} [shop.jobs] job 7 is over".format
    log = (many(line("INFO"), 49) + many(line("ERROR"), 1)) * 400
    assert [event.line for event in events(log)] == list(range(50, 20_001, 50))
    assert sum(b"ERROR" in raw for raw in parsed) < 40


@pytest.mark.parametrize(("texts", "lines"), [(1, 3), (6, 8), (7, 1)])
def test_a_long_message_is_waited_for_as_long_in_a_large_log(texts, lines):
    quiet = many("cart 7 saved", 2000)
    log = f"{quiet}TypeError: no cart\n{many('in step 7', texts)}    at pay (/srv/a.js:1:2)\n{quiet}"
    assert [event[:2] for event in events(log)] == [(2001, 2000 + lines)]


_AFTER_A_TRACE = [
    "cart 7 saved",
    "",
    "  id: 7,",
    "{",
    "}",
    "GET /cart 200",
    "    at pay (/srv/a.js:1:2)",
    "Caused by: Error: no stock",
    "Traceback (most recent call last):",
    "npm ERR! no cart",
    "ERROR no cart",
    "TypeError: no cart",
    "ActionView::Template::Error (no cart",
    "for you):",
    "2026-01-05 10:00:01 saved",
    "db-1  | saved",
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(_AFTER_A_TRACE[:1] * 12 + _AFTER_A_TRACE), max_size=40))
def test_looking_ahead_ends_a_record_where_waiting_would(lines):
    log = many("x" * 999, 20) + "".join(f"{line}\n" for line in ("TypeError: no cart", *lines))
    assert events(log) == line_by_line(log)


def test_a_stack_that_overflows_is_taken_in_a_few_steps():
    log = "java.lang.StackOverflowError\n" + "\tat a.B.c(B.java:7)\n" * 1024
    with mock.patch.object(KnownFrames, "run_after", autospec=True, side_effect=KnownFrames.run_after) as run_after:
        assert events(log) == line_by_line(log)
    assert 0 < run_after.call_count < 10


def test_the_quiet_lines_after_a_trace_are_not_waited_through():
    log = ("TypeError: no cart\n    at pay (/srv/a.js:1:2)\n" + many("cart 7 saved", 30)) * 100
    with mock.patch.object(Record, "take", autospec=True, side_effect=Record.take) as take:
        assert len(events(log)) == 100
    assert take.call_count < 250


def test_a_line_written_over_a_quiet_one_is_not_passed_over():
    quiet = many("2026-01-05 10:00:01,100 INFO job 7 done", 900)
    log = f"{quiet}2026-01-05 10:00:02,100 INFO 40%\r2026-01-05 10:00:03,100 ERROR ledger is closed\n{quiet}"
    assert [(event.line, event.message) for event in events(log)] == [(901, "ledger is closed")]


def test_a_block_is_freed_once_it_is_read_with_no_help_from_the_collector():
    block, reader = many("2026-01-05 10:00:01,100 ERROR job 7 failed", 3).encode(), ReportReader(NO_RULES, Level.ERROR)
    references = sys.getrefcount(block)
    reader.read(block, first_line=1, now=NOW, final=True)
    assert sys.getrefcount(block) == references


@pytest.mark.parametrize(("number", "levels"), [(17, [Level.ERROR]), (0, [Level.ERROR]), (12, [])])
def test_a_level_of_one_digit_does_not_stand_for_all_numbers(number, levels):
    record = (
        '{"resourceLogs":[{"scopeLogs":[{"logRecords":[{"severityNumber":%d,"body":{"stringValue":"it failed"}}]}]}]}\n'
    )
    assert [event.level for event in events(record % 9 * 900 + record % number)] == levels


@pytest.mark.parametrize("listed", FORMATS, ids=lambda listed: listed.name)
def test_each_format_gives_the_time_that_its_samples_state(listed):
    reader = Reader(NO_RULES, Level.ERROR)
    timed = [sample.partition("\n")[0] for sample in listed.samples if re.search(r"\d\d:\d\d", sample)]
    assert [line for line in timed if not reader.time_of(line.encode(), NOW, LOCAL)] == []
