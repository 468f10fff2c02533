"""What `status` says is happening, and what a crowd of stray errors must not hide."""

from itertools import islice, product
from string import ascii_lowercase

from slsm_memory.reports.timeline import Timeline, pages
from slsm_memory.store.database import open_state
from slsm_memory.times import iso


def test_status_has_the_newest_episode_first_and_what_is_over_apart(slsm, stack):
    stack.routine("api", "web")
    stack.log("api", "ERROR the licence has expired", 280, 260)
    stack.log("api", "ERROR dial tcp 10.0.0.7:5432: connect: connection refused", 100, 0)
    stack.log("web", "ERROR upstream timed out", 100, 0)
    stack.log("mail", "ERROR the template names an unknown field", 40, 0)
    stack.log("mail", "ERROR an address has bounced", 180)
    stack.read()
    reply = slsm.json("status")
    assert [each["services"] for each in reply["firing"]] == [["mail"], ["api"], ["web"], ["mail"], ["api"]]
    assert [each["title"] for each in reply["firing"] if each["recovered"]] == ["The licence has expired"]
    text = slsm.run("status").stdout
    assert "With 1 more problem in web" in text
    assert "Upstream" not in text
    assert "Upstream" in slsm.run("status", "--all").stdout


def test_status_shows_the_last_line_of_a_log_without_errors(slsm, stack):
    stack.routine("api", end=598)
    stack.read()
    slsm.json("watch", "add", stack.folder)
    [source] = slsm.json("status")["sources"]
    assert (source["lastLine"], source["lastEvent"]) == (iso(stack.now - 600), None)


def test_a_storm_of_one_off_errors_hides_no_outage(home, stack):
    stack.log("api", "ERROR the licence has expired", 400, 380)
    names = map("".join, product(ascii_lowercase, repeat=2))
    for ago, name in enumerate(islice(names, 100)):
        stack.log("noisy", f"ERROR {name}ka {name}lo {name}mi broke", ago)
    stack.read()
    with open_state(home) as db:
        assert [each.cause.events for each in Timeline(db, most_spans=50).episodes] == [20]


def test_every_outage_is_found_among_more_strays_than_are_read_at_once(home, stack):
    stack.log("web", "ERROR a coupon is not valid", 36_000, 0, every=61)
    starts = range(1000, 36_000, 3000)
    for start in starts:
        stack.log("api", "ERROR the licence has expired", start, start - 20)
    stack.read()
    with open_state(home) as db:
        found = [stack.now - each.start for _, episodes in pages(db, most_spans=100) for each in episodes]
    assert found == list(starts)


def test_a_broken_playbook_hides_neither_what_is_firing_nor_a_mute(slsm, home, stack):
    stack.log("api", "ERROR the licence has expired", 20, 0)
    stack.read()
    slsm.json("mute", "5m")
    home.playbook.write_text("patterns: [")
    reply = slsm.json("status")
    assert [len(reply[key]) for key in ("firing", "mutes", "faults")] == [1, 1, 1]
