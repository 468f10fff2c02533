import pytest

from slsm_daemon.service.own_log import plain_line
from slsm_reflect.events import Level
from slsm_reflect.logs.reader import Reader
from slsm_reflect.rules import NO_RULES

TITLES = [
    "ERROR connection refused",
    "FATAL: out of memory",
    "Traceback (most recent call last):\nKeyError: 'sku'",
    "panic: runtime error: index out of range",
    'level=error msg="disk failed" status=500',
    '"GET /pay HTTP/1.1" 502 17',
]


def test_log_text_stays_on_its_line_and_cannot_steer_a_terminal():
    line = plain_line("info", {"event": "proposed", "id": "p-1", "title": "a\n<0>b\x1b[2J", "source": "/\udcff"})
    assert line == r"INFO Proposed p-1: a\n<0>b\x1b[2J (source: /\udcff)"


@pytest.mark.parametrize("header", ["", "10:00:00 ", "Jan  5 10:00:00 host slsm[7]: "], ids=["cat", "tty", "syslog"])
@pytest.mark.parametrize("level", ["info", "warning"])
def test_a_copy_of_the_log_holds_no_error(header, level):
    lines = [header + plain_line(level, {"event": "proposed", "id": "p-1", "title": title}) for title in TITLES]
    text = "".join(f"{line}\n" for line in lines).encode()
    assert Reader(NO_RULES, Level.ERROR).read(text, first_line=1, now=1.8e9, final=True).events == []
