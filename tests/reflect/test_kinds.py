"""Logs are read by kinds, so each kind has several unlike samples."""

import time
from datetime import UTC, datetime

import pytest

from reflect.reading import KINDS, NOW, events, log_of
from slsm_reflect.diagnosis.cause import find_cause
from slsm_reflect.events import Level
from slsm_reflect.logs.reader import Reader
from slsm_reflect.rules import NO_RULES

CASES = {f"{kind} {number}": case for kind, cases in KINDS.items() for number, case in enumerate(cases, 1)}


@pytest.fixture(autouse=True)
def in_utc(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "UTC")
        time.tzset()
        yield
    time.tzset()


def moment(event):
    return datetime.fromtimestamp(int(event.time), UTC).replace(tzinfo=None)


@pytest.mark.parametrize("name", CASES)
def test_each_error_is_one_event_and_each_warning_is_a_warning(name):
    case = CASES[name]
    wanted = "".join(line[0] for line in case["log"].splitlines())
    marks = ["."] * len(wanted)
    for event in events(log_of(case), Level.WARNING):
        if event.level is Level.WARNING:
            marks[event.line - 1] = "W"
        else:
            marks[event.line - 1 : event.end_line] = "E" + "+" * (event.end_line - event.line)
    assert "".join(marks) == wanted
    errors = events(log_of(case))
    assert [event.line for event in errors] == [number for number, mark in enumerate(wanted, 1) if mark == "E"]
    for first in errors[:1]:
        cause = find_cause(first.message)
        found = {"at": moment(first), "cause": cause.text, "place": cause.site.place}
        found["died"] = first.ends_program and first.service
        assert {**case, **{key: found[key] for key in found.keys() & case.keys()}} == case


@pytest.mark.parametrize(
    ("quiet", "death"),
    [
        ("2026-03-04 10:00:02,100 INFO spawned: 'shop'", "2026-03-04 10:00:03,100 INFO exited: a (exit status 1; not expected)"),
        ("2026-03-04 10:00:02 UTC [1] LOG:  ready", "2026-03-04 10:00:02 UTC [1] LOG:  process 7 was terminated by signal 9"),
        ("2026-03-04T10:00:01.100Z pid=7 tid=ab1 WARN: slow", "2026-03-04T10:00:01.100Z pid=7 tid=ab1 WARN: KeyError: 1"),
        ("shop-1 exited with code 0", "shop-1 exited with code 1"),
    ],
)  # fmt: skip
def test_a_death_is_not_passed_over_with_the_quiet_lines_around_it(quiet, death):
    log = (f"{quiet}\n" * 900 + f"{death}\n") * 9
    found = Reader(NO_RULES, Level.ERROR).read(log.encode(), first_line=1, now=NOW, final=True).events
    assert [event.line for event in found] == list(range(901, 9000, 901))


@pytest.mark.parametrize(
    "stamp",
    [
        "2026年3月14日 22:00:01",
        "2026年03月14日 22时00分01秒",
        "2026. 3. 14. 오후 10:00:01",
        "2026/3/14 下午10:00:01",
        "14-mars-2026 22:00:01.100",
        "14-Mär-2026 22:00:01",
        "14. März 2026 22:00:01",
        "14 de marzo de 2026, 22:00:01",
        "14 мар. 2026 22:00:01",
        "14-三月-2026 22:00:01.100",
        "3月 14, 2026 10:00:01 午後",
        "mar. 14, 2026 10:00:01 P. M.",
        "14/3/2026, 10:00:01 p. m.",
        "3/14/2026, 10:00:01\u202fPM",
        "3/14/26 10:00:01 pm",
        "14/03/26 22:00:01",
        "26/03/14 22:00:01",
        "Sat Mar 14 2026 23:00:01 GMT+0100 (Central European Standard Time)",
        "Saturday, March 14, 2026 10:00:01 PM",
        "March 14th 2026, 10:00:01 pm",
        "March 14, 2026 at 10:00:01 PM",
        "Sat 14 Mar 2026 10:00:01 PM UTC",
        "Sat Mar 14 23:00:01 CET 2026",
        "Sat 03/14/2026 22:00:01.10",
        "14-Mar-26 22:00:01",
        "14Mar2026 22:00:01.100",
        "14 Mar 22:00:01.100",
        "Mar 14 22:00:01",
        "Mar-14 22:00:01.100",
        "03/14 22:00:01",
        "14/03 22:00:01",
        "14.03. 22:00:01",
        "22:00:01 14/03/2026",
        "22:00:01.100 2026-03-14",
        "10:00:01 PM, Mar 14 2026",
        "2026-03-14_22-00-01",
        "2026-03-14][22:00:01",
        "2026-03-14 | 22:00:01",
        "2026-03-15 01:00:01 UTC+3",
        "20260314-220001",
        "20260314220001",
    ],
)
@pytest.mark.parametrize(
    "layout", ["[{}] ERROR till is jammed", "{} [error] till is jammed", "ERROR {} - till is jammed"]
)
def test_a_date_is_read_in_any_order_and_language(layout, stamp):
    found = events(f"{layout.format(stamp)}\n" * 2)  # the second is read by the first one's layout
    assert [(moment(event), event.message) for event in found] == [
        (datetime(2026, 3, 14, 22, 0, 1), "till is jammed")
    ] * 2


@pytest.mark.parametrize(
    "line", ["2026-03-14 22:00 ERROR till is jammed", "[14/03/2026 10:00 PM] Error: till is jammed"]
)
def test_a_date_needs_no_seconds(line):
    assert [moment(event) for event in events(line)] == [datetime(2026, 3, 14, 22)]


@pytest.mark.parametrize(
    ("header", "quiet", "warning", "error"),
    [
        ("[10:00:01] [Server thread/{}]: ", "INFO", "WARN", "ERROR"),
        ("[10:00:01] [Worker #2/{}] [shop/]: ", "INFO", "WARN", "FATAL"),
        ("[2026-03-04 10:00:01,100: {}/MainProcess] ", "INFO", "WARNING", "ERROR"),
        ("[2026-03-04 10:00:01] [main|{}] ", "Info", "Warn", "Error"),
        ("[2026-03-04 10:00:01] [pool-1-{}] ", "INFO", "WARN", "ERROR"),
        ("[41:7:0304/100001.100:{}:till.cc(12)] ", "INFO", "WARNING", "ERROR"),
        ("[{}:shop/till.cc(41)] ", "INFO", "WARNING", "ERROR"),
        ("[{:7}:   Shop] ", "Info", "Warning", "Error"),
        ("[10:00:01] [main/{}]: ", "Info", "Warn", "Error"),
        ("[10:00:01] [{}] ", "VBS", "WRN", "ERR"),
        ("2026-03-04 10:00:01 {} ", "DEBUG2", "WARN", "ERROR"),
        ("2026-03-04T10:00:01.123456789Z    {}    ", "info", "warning", "error"),
        ("[main/{}] ", "INFO", "WARN", "ERROR"),
        ("[shop] [{}] ", "info", "warn", "error"),
        ("2026-03-04 10:00:01,100-shop-{}-", "INFO", "WARNING", "ERROR"),
        ("2026-03-04 10:00:01,100:{}:", "INFO", "WARNING", "ERROR"),
        ("2026-03-04 10:00:01;{};", "Info", "Warning", "Error"),
        ("04.03.2026 10:00:01.100 *{}* [main] ", "INFO", "WARN", "ERROR"),
        ("2026-03-04 10:00:01 ({}) ", "info", "warning", "error"),
        ("2026-03-04 10:00:01 - shop - {} - ", "info", "warning", "error"),
        ("2026-03-04 10:00:01 [shop] {}: ", "info", "warn", "error"),
        ("2026-03-04 10:00:01 level={} ", "info", "warn", "error"),
        ("2026-03-04T10:00:01.123456789Z  {}  shop/till.go:10  ", "info", "warn", "error"),
        ("2026-03-04T10:00:01.123456789Z\t{}\t", "info", "warn", "error"),
        ("2026/03/04 10:00:01 shop/till.go:2:" + "routes.(*Router).Group." * 6 + "open() [{}] ", "I", "W", "E"),
        ("{:>8} 2026-03-04 10:00:01.100 [ main ] ", "INFO", "WARN", "ERROR"),
        ("[shop-back-office]2026/03/04 - 10:00:01.100\t{}\t/srv/till.go:20\t", "info", "warn", "error"),
        ("2026-03-04 10:00:01.100 {} 7 --- [main] o.a.C.[.[/].[dispatcherServlet]  : ", "INFO", "WARN", "ERROR"),
        ("shop 2026/03/04 10:00:01 {} ", "INFO", "WARN", "ERROR"),
        ("[Nest] 41  - 03/04/2026, 10:00:01 AM {:>7} [Till] ", "LOG", "WARN", "ERROR"),
        ("2026-03-04 10:00:01.100 UTC [902] {} ", "LOG", "WARNING", "ERROR"),
        ("2026-03-04 10:00:01.100 | {:8} | shop:open:3 - ", "SUCCESS", "WARNING", "CRITICAL"),
        ("2026-03-04 10:00:01 [{}] ", "NTC", "WAR", "FAT"),
        ("[    41.100] ({}) ", "II", "WW", "EE"),
        ("04-Mar-2026 10:00:01.100 {} [main] ", "信息", "警告", "严重"),
        ("04-Mar-2026 10:00:01.100 {} [main] ", "정보", "경고", "심각"),
        ("04-Mar-2026 10:00:01.100 {} [main] ", "INFORMACIÓN", "ADVERTENCIA", "GRAVE"),
        ("{}: ", "INFORMATION", "WARNUNG", "SCHWERWIEGEND"),
        ("2026-03-04 10:00:01 [{}] ", "Информация", "Предупреждение", "Ошибка"),
        ("2026-03-04 10:00:01 【{}】", "情報", "警告", "エラー"),
        ("2026-03-04 10:00:01 - {} - ", "BİLGİ", "UYARI", "HATA"),
    ],
)
def test_a_level_is_read_however_it_is_spelled_and_wherever_it_stands(header, quiet, warning, error):
    log = f"{header.format(quiet)}login failed\n{header.format(warning)}login failed\n{header.format(error)}till is jammed"
    found = [(min(event.level, Level.ERROR), event.message) for event in events(log, Level.WARNING)]
    assert found == [(Level.WARNING, "login failed"), (Level.ERROR, "till is jammed")]


@pytest.mark.parametrize(
    "line", ["2026/03/04 10:00:01 [notice] 7#7: login failed", "PHP Notice:  login failed", '{"severity":5,"msg":"a"}']
)
def test_a_notice_is_more_than_information_and_less_than_a_warning(line):
    assert [event.level for event in events(line, Level.DEBUG)] == [Level.NOTICE]
