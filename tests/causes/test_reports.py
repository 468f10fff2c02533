from pathlib import Path

import pytest
import yaml

from slsm_reflect.diagnosis.cause import cause_of
from slsm_reflect.diagnosis.faults import Fault
from slsm_reflect.events import Level
from slsm_reflect.logs.reader import Reader
from slsm_reflect.output import ci
from slsm_reflect.output.causes import causes_in
from slsm_reflect.output.reader import ReportReader
from slsm_reflect.output.reports import reports_in
from slsm_reflect.output.tools import TOOLS
from slsm_reflect.rules import NO_RULES

SORTS = {Fault.CODE: "bug", Fault.ASSERTION: "assertion"}
SAMPLES = yaml.load(Path(__file__).with_name("reports.yaml").read_text(), yaml.CSafeLoader)
each_sample = pytest.mark.parametrize("sample", SAMPLES.values(), ids=SAMPLES)

STAMP = "2026-03-02T10:00:01.1234567Z"
DRESSES = {
    "CRLF": "{}\r",
    "colour": "\x1b[1;31m{}\x1b[0m",
    "over a progress bar": "\x1b[2K40%\r{} ",
    "GitHub": STAMP + " {}",
    "gh": "test (3.12)\tRun tests\t" + STAMP + " {}",
    "GitLab": "2026-03-02T10:00:01.123456Z 01O {}",
}


def dressed(output, dress):
    return "".join((dress.format(line) if line or "40%" not in dress else "") + "\n" for line in output.splitlines())


def events(output, rules=NO_RULES, reader=ReportReader):
    return reader(rules, Level.ERROR).read(output.encode(), first_line=1, now=0, final=True).events


def summary(events):
    return [(event.line, event.end_line, cause_of(event.message)) for event in events]


def test_every_tool_has_a_sample():
    outputs = [ci.read_job(sample["output"].split("\n")).lines for sample in SAMPLES.values()]
    seen = {report.tool.name for lines in outputs for report in reports_in(lines) if report.tool}
    assert sorted(seen) == sorted(tool.name for tool in TOOLS)


@each_sample
def test_causes(sample):
    causes = causes_in(sample["output"], NO_RULES)
    assert [
        [cause.line, SORTS.get(cause.diagnosis.fault, "other"), cause.message[:75].rstrip()] for cause in causes
    ] == sample["causes"]
    assert all(cause.start_line <= cause.line <= cause.end_line for cause in causes)


@each_sample
def test_a_log_gives_one_event_for_each_cause(sample):
    found = [event for event in events(sample["output"]) if event.line not in sample.get("strays", [])]
    causes = causes_in(sample["output"], NO_RULES)
    assert sorted(cause_of(event.message) for event in found) == sorted(cause.message for cause in causes)


@each_sample
def test_terminals_and_ci_systems_change_nothing(sample):
    plain = sample["output"]
    for name, dress in DRESSES.items():
        output = "\ufeff" * (name in ("CRLF", "GitHub")) + dressed(plain, dress)
        if len(plain.splitlines()) < 75:  # a longer CI log is ranked by the weights
            assert set(causes_in(output, NO_RULES)) == set(causes_in(plain, NO_RULES)), name
        assert [event[:2] for event in events(output)] == [event[:2] for event in events(plain)], name


@pytest.mark.parametrize("size", [61, 997])
def test_batches_give_what_one_go_does(size):
    log = "".join(f"+ run {name}\n{sample['output']}\n\n\n\n\n" for name, sample in SAMPLES.items()).encode()
    reader, found, offset, line = ReportReader(NO_RULES, Level.ERROR), [], 0, 1
    for end in [*range(size, len(log), size), len(log)]:
        reading = reader.read(log[offset:end], first_line=line, now=0, final=end == len(log), before=log[:offset])
        found, offset, line = found + reading.events, offset + reading.consumed, line + reading.lines
    assert offset == len(log)
    assert summary(found) == summary(events(log.decode()))


def test_a_server_log_is_read_as_ever():
    log = (
        "2026-03-02 10:00:01 ERROR a.c:1:2: error: test_a.py::test_b FAILED\n"
        "2026-03-02 10:00:02 ERROR Creating the injector failed\n"
        "com.google.inject.CreationException: Unable to create injector, see the following errors:\n\n"
        "1) No implementation for shop.Cart was bound.\n"
        "  at shop.Module.configure(Module.java:9)\n"
    )
    assert events(log) == events(log, reader=Reader)


def test_a_report_has_the_time_that_ci_gave_it():
    assert [event.time for event in events(f"{STAMP} a.c:1:2: error: no zoom\n")] == [
        pytest.approx(1772445601.1235, abs=1e-3)
    ]


def test_a_report_that_never_ends_is_not_held_for_ever():
    log = b"=== RUN   TestSlow\n" + (b"x" * 999_999 + b"\n") * 5
    assert ReportReader(NO_RULES, Level.ERROR).read(log, first_line=1, now=0, final=False).consumed == len(log)


def test_reflect_proposes_the_failed_tests_alone(slsm):
    slsm.json("reflect", "-", "--min-count", 1, stdin=SAMPLES["jest"]["output"])
    titles = " ".join(proposal["title"] for proposal in slsm.json("review")["proposals"])
    assert "ENOENT" in titles
    assert "toEqual" in titles
    assert "ECONNREFUSED" not in titles
