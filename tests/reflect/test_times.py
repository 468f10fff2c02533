"""What a log's stamps leave unsaid: their zone, the order of day and month, and the day itself."""

from datetime import UTC, datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest

from reflect.reading import NOW, events
from slsm_reflect.decoding import text_of
from slsm_reflect.events import Level
from slsm_reflect.logs.reader import Reader
from slsm_reflect.logs.stamps import Dating
from slsm_reflect.rules import NO_RULES

INDIA, BERLIN = timezone(timedelta(hours=5.5)), ZoneInfo("Europe/Berlin")


def read(stamp, dating, now=NOW):
    time = Reader(NO_RULES, Level.ERROR).time_of(f"{stamp} INFO kiln lit".encode(), now, dating)
    return datetime.fromtimestamp(time, UTC).strftime("%Y-%m-%d %H:%M")


@pytest.mark.parametrize(
    ("stamp", "dating", "expected"),
    [
        ("2026-03-02 10:00:00", Dating(INDIA), "2026-03-02 04:30"),
        ("2026-03-02T10:00:00Z", Dating(INDIA), "2026-03-02 10:00"),
        ("2026-07-02 10:00:00", Dating(BERLIN), "2026-07-02 08:00"),
        ("03/11/2025 10:00:00", Dating(UTC), "2025-03-11 10:00"),
        ("03/11/2025 10:00:00", Dating(UTC, "dmy"), "2025-11-03 10:00"),
        ("03.11.2025 10:00:00", Dating(UTC, "mdy"), "2025-03-11 10:00"),
        ("03/11/25 10:00:00", Dating(UTC, "dmy"), "2025-11-03 10:00"),
        ("30/11/25 10:00:00", Dating(UTC), "2025-11-30 10:00"),
        ("2025-03-11 10:00:00", Dating(UTC, "dmy"), "2025-03-11 10:00"),
        ("07:00:00", Dating(UTC), "2027-01-15 07:00"),
        ("23:00:00", Dating(UTC), "2027-01-14 23:00"),
    ],
)
def test_a_stamp_is_read_by_its_logs_clock(stamp, dating, expected):
    assert read(stamp, dating) == expected


def test_an_hour_that_comes_twice_is_the_one_that_is_going_on():
    first = datetime(2026, 10, 25, 0, 30, tzinfo=UTC).timestamp()
    assert read("2026-10-25 02:30:00", Dating(BERLIN), first) == "2026-10-25 00:30"
    assert read("2026-10-25 02:30:00", Dating(BERLIN), first + 3600) == "2026-10-25 01:30"


def test_an_hour_that_comes_twice_is_the_second_once_the_clock_is_known_to_have_been_set_back():
    change = datetime(2026, 10, 25, 1, tzinfo=UTC).timestamp()
    for now in (change + 1800, change + 86400):
        assert read("2026-10-25 02:30:00", Dating(BERLIN, set_back=0), now) == "2026-10-25 00:30"
        assert read("2026-10-25 02:30:00", Dating(BERLIN, set_back=change), now) == "2026-10-25 01:30"


def test_one_reader_serves_logs_with_different_clocks():
    reader, block = Reader(NO_RULES, Level.ERROR), b"2026-03-02 10:00:00 ERROR kiln jammed\n" * 9

    def times():
        return {event.time for event in reader.read(block, first_line=1, now=NOW, final=True).events}

    with reader.dated(Dating(INDIA)):
        assert times() == {datetime(2026, 3, 2, 10, tzinfo=INDIA).timestamp()}
    assert times() == {datetime(2026, 3, 2, 10).timestamp()}


def test_escape_codes_that_gh_spelled_out_are_colours_and_a_regex_is_not():
    text = "^[[1m^[[31mERROR^[(B^[[m no match for ^[[:alpha:]]+ or ^[[a-z]^[[0m\n"
    assert [event.message for event in events(text)] == ["no match for ^[[:alpha:]]+ or ^[[a-z]"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-32"])
def test_piped_bytes_become_the_text_that_was_meant(encoding):
    assert text_of("ungültige Größe: 5 €".encode(encoding)) == "ungültige Größe: 5 €"


def test_a_stray_byte_leaves_the_rest_utf_8():
    assert text_of("Größe ".encode() + b"\xff") == "Größe ÿ"
