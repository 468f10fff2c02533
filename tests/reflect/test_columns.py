from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reflect.reading import events, line_by_line
from slsm_reflect.columns import Columns, in_turn, outline_of
from slsm_reflect.events import Event, Level
from slsm_reflect.logs.lines import LineParser

some_events = st.lists(st.builds(Event, time=st.floats(0, 2e9), level=st.sampled_from(Level)), max_size=5)


@given(st.lists(st.tuples(some_events, st.booleans()), max_size=4), st.data())
def test_events_in_columns_are_the_same_events(pieces, data):
    rows = [event for piece, _ in pieces for event in piece]
    joined = Columns.of(in_turn(Columns.of(piece) if is_run else piece for piece, is_run in pieces))
    places = data.draw(st.lists(st.sampled_from(range(len(rows))))) if rows else []
    assert list(joined) == [joined[at] for at in range(len(joined))] == rows
    assert list(joined.at(places)) == [rows[at] for at in places]
    assert [like.outline for like in joined.likenesses] == [outline_of(event.message) for event in rows]


def test_a_storm_goes_on_past_a_line_whose_date_does_not_exist():
    line = "2026-01-{:02} 10:00:01,{:03} ERROR  ordér {} failed \n".format
    log = "".join(line(99 if number == 500 else 5, number, number) for number in range(1000))
    found = events(log)
    assert [event.message for event in found] == [f"ordér {number} failed" for number in range(1000)]
    assert all(event.time > 1.7e9 for event in found)
    assert found[501:] == line_by_line(log)[501:]


@pytest.mark.parametrize("odd", ["could not serve the order:", "File not found"])
def test_a_storm_stays_in_bulk_although_some_of_its_lines_look_unfinished(odd):
    line = "2026-01-05 10:00:01,120 ERROR [worker-{}] {}\n".format
    log = "".join(line(number, f"order {number} failed" if number % 40 else odd) for number in range(8000))
    with (
        mock.patch.object(LineParser, "parse", autospec=True, side_effect=LineParser.parse) as one_by_one,
        mock.patch.object(LineParser, "parse_run", autospec=True, side_effect=LineParser.parse_run) as in_bulk,
    ):
        assert len(events(log)) == 8000
    assert one_by_one.call_count < 800
    assert sum(len(call.args[1]) for call in in_bulk.call_args_list) < 5 * len(log)
