"""What a log repeats is read once, and gives the same events as if it were read each time."""

import json

import pytest

from reflect.reading import events, line_by_line
from slsm_reflect.logs.joining import Joiner
from slsm_reflect.logs.lines import LineParser
from slsm_reflect.logs.records import Record
from slsm_reflect.rules import Rules
from slsm_reflect.runtimes import RUNTIMES

LARGE = "2026-01-05 09:00:00,000 INFO" + " padding" * 2100 + "\n"
TRACES = [sample for runtime in RUNTIMES for sample in runtime.samples]
JVM = "java.lang.IllegalStateException: closed" + "".join(f"\n\tat shop.Pool.get{n}(Pool.java:{n})" for n in range(30))


def clock(second):
    return f"10:{second // 60 % 60:02}:{second % 60:02}"


WRAPPERS = {
    "none": lambda text, second, pid=7: text,
    "syslog": lambda text, second, pid=7: f"Jan  5 {clock(second)} web shop[{pid}]: " + text.replace("\t", "#011"),
    "CRI": lambda text, second, pid=7: f"2026-01-05T{clock(second)}.{second + 1}Z stderr F {text}",
    "Compose": lambda text, second, pid=7: f"web-{pid}  | {text}",
    "Docker": lambda text, second, pid=7: json.dumps(
        {"log": text + "\n", "stream": "stderr", "time": f"2026-01-05T{clock(second)}.5Z"}
    ),
}


def wrapped(wrapper, text, second=0, pid=7):
    return "".join(WRAPPERS[wrapper](line, second + n, pid) + "\n" for n, line in enumerate(text.split("\n")))


@pytest.fixture
def calls(monkeypatch):
    """Counts the calls of a method."""

    def of(owner, name):
        seen, method = [], getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *args: seen.append(args) or method(*args))
        return seen

    return of


@pytest.mark.parametrize("wrapper", WRAPPERS)
def test_every_runtimes_trace_reads_alike_each_time(wrapper):
    log = LARGE + "".join(wrapped(wrapper, f"{trace}\nall is well", 7 * n) for n, trace in enumerate(TRACES * 3))
    assert len(events(log)) > 2 * len(TRACES)
    assert events(log) == line_by_line(log)


@pytest.mark.parametrize("wrapper", WRAPPERS)
def test_known_frames_are_taken_in_one_step(wrapper, calls):
    taken = calls(Record, "take")
    log = LARGE + "".join(wrapped(wrapper, JVM, 40 * n) for n in range(20))
    assert [event.message for event in events(log)] == [JVM] * 20
    assert len(taken) < 150


def test_a_frame_of_another_stream_is_not_taken_with_the_run():
    frame = JVM.rpartition("\n")[2]
    log = LARGE + wrapped("syslog", JVM, pid=8) + "\n" * 60 + wrapped("syslog", JVM) * 2
    log += wrapped("syslog", f"{frame}\n{frame}", pid=8)
    assert [event.message for event in events(log)] == [JVM] * 3


def test_a_frame_that_holds_a_time_keeps_its_own():
    traces = [JVM.replace("Pool.java:9", f"job of {clock(n)}") for n in range(3)]
    log = LARGE + "".join(wrapped("Docker", trace) for trace in traces)
    assert [event.message for event in events(log)] == traces


def test_a_run_of_frames_ends_at_the_time_of_its_last():
    """A line with a time of its own continues an error only if it comes soon after the line before."""
    error = (
        f"2026-01-05 10:00:00,000 ERROR no pool\n{JVM}\n2026-01-05 10:00:31,000 ERROR Caused by: java.io.IOException"
    )
    log = LARGE + wrapped("CRI", error) * 3
    assert [event.end_line - event.line for event in events(log)] == [32] * 3


@pytest.mark.parametrize(
    "record",
    [
        '{{"level":"error","time":"2026-01-05T{clock}Z","msg":"no table","job":{job}}}',
        '{{"level":50,"time":17676072{second:02}000,"msg":"no table","job":{job}}}',
        "time=2026-01-05T{clock}Z level=error msg=closed job={job}",
    ],
)
def test_a_record_that_comes_again_is_read_once_and_has_its_own_time(record, calls):
    log = "".join(record.format(clock=clock(n), second=n, job=1 + n // 30) + "\n" for n in range(60))
    expected, read = line_by_line(log), calls(LineParser, "_of_fields")
    assert events(log) == expected
    assert (len({event.time for event in expected}), len(read)) == (60, 2)


def test_a_time_that_is_part_of_the_message_is_not_recalled():
    rules = Rules(formats=(r"(?P<level>\d)~(?P<message>late at (?P<time>\S+))",))
    messages = [f"late at 2026-01-05T{clock(n)}Z" for n in range(2)]
    assert [event.message for event in events("".join(f"3~{each}\n" for each in messages), rules=rules)] == messages


@pytest.mark.parametrize("later", [(1767607201000, 1767607200000), (1767607201000, 9767607200000)])
@pytest.mark.parametrize("first", [1767607200000, 1767607201000])
def test_another_number_is_never_taken_for_the_time(first, later):
    record = '{{"level":50,"v":{},"time":{},"msg":"late"}}\n'.format
    log = record(first, 1767607200000) + record(*later)
    assert events(log) == line_by_line(log)


@pytest.mark.parametrize(
    ("start", "end", "found"),
    [("DEBUG", "error", 0), ("ERROR", "done", 1), ("DEBUG", "\\r2026-01-05 10:00:01,000 ERROR closed", 1)],
)
def test_a_line_in_pieces_is_as_loud_as_it_would_be_whole(start, end, found):
    piece = '{{"log":"{}","stream":"stderr","time":"2026-01-05T10:00:00Z"}}\n'.format
    log = piece(f"2026-01-05 10:00:00,000 {start} cart " + "x " * 8000) + piece(f"{end}\\n")
    assert [event.message[-4:] for event in events(log)] == [end[-4:]] * found


def test_a_last_piece_that_looks_like_a_wrapped_line_still_ends_its_own():
    piece = "2026-01-05T10:00:00.5Z stderr {} {}\n".format
    log = piece("P", "2026-01-05 10:00:00,000 ERROR no such row: ") + piece("F", "web-1  | 7")
    assert [(event.end_line, event.message) for event in events(log)] == [(2, "no such row: web-1  | 7")]


@pytest.mark.parametrize(
    ("quiet", "first", "second"),
    [
        ("2026-01-05 10:00:00,000 INFO spawned: 'web' with pid 7", "2026-01-05 10:00:00,000 INFO exited: web (exit status 1; not expected)", "2026-01-05 10:00:00,000 INFO gave up: web entered FATAL state"),
        ("web.service: Consumed 7s CPU time.", "web.service: Main process exited, code=exited, status=1/FAILURE", "web.service: Failed with result 'exit-code'."),
    ],
)  # fmt: skip
def test_lines_that_only_name_what_died_are_passed_over(quiet, first, second, calls):
    between = f"{quiet}\n" * 30
    log = LARGE + f"{second}\n{between * 2}{first}\n{between}{second}\n{between * 2}" * 80
    expected, taken = line_by_line(log), calls(Joiner, "feed")
    assert events(log) == expected
    assert sum(event.end_line > event.line for event in expected) == 80
    assert len(taken) < 2000
