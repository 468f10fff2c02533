"""What all the logs said around a moment."""

import gzip

import pytest

from slsm_memory.times import iso

LOCK = "session holds the lock <b>, token="


@pytest.fixture
def locked(slsm, stack):
    """The id of the error that a lock brings ten seconds later."""
    stack.routine("api", "db")
    stack.log("db", f"INFO {LOCK}Zq8vT3kLm9Xw", 610)
    stack.log("api", "ERROR statement was cancelled", 600, 580)
    stack.read()
    return slsm.json("review")["proposals"][0]["id"]


def news(reply):
    return {(line["service"], line["text"]) for line in reply["lines"] if line["isNew"]}


def test_the_logs_are_merged_and_redacted_with_the_new_lines_marked(slsm, stack, locked):
    reply = slsm.json("timeline", "--around", locked)
    assert news(reply) == {("db", f"{LOCK}<redacted>"), ("api", "statement was cancelled")}
    times = [line["at"] for line in reply["lines"]]
    assert (times, len(times), reply["missing"]) == (sorted(times), 141, [])
    assert slsm.json("timeline", "--around", iso(stack.now - 600)) == reply


@pytest.mark.parametrize(
    "dump",
    [
        ["password:", "  swordfish"],
        ["- name: DB_PASSWORD", "  value: swordfish"],
        ["path: 'redis-cli',", "spawnargs: [", *["  '-n',", "  '2',"] * 5, "  '-a',", "  'swordfish'", "]"],
    ],
)
@pytest.mark.parametrize("limit", [1, 100], ids=["shown alone", "shown with its name"])
def test_a_secret_is_redacted_whose_name_is_in_an_earlier_record(slsm, stack, dump, limit):
    for ago, line in enumerate(reversed(dump), 600):
        stack.log("api", line, ago)
    stack.read()
    moment = stack.now - 600 - next(ago for ago, line in enumerate(reversed(dump)) if "swordfish" in line)
    said = str(slsm.json("timeline", "--around", iso(moment), "--limit", limit)["lines"])
    assert "swordfish" not in said
    assert "<redacted>" in said or limit == 1


def test_few_lines_still_hold_the_new_ones(slsm, locked):
    assert len(news(slsm.json("timeline", "--around", locked, "--limit", 2))) == 2
    assert slsm.run("timeline", "--around", locked, "--new").stdout.count("\n+ ") == 2


def test_a_rotated_log_is_read_and_one_that_is_gone_is_named(slsm, stack, locked):
    log = stack.folder / "db.log"
    log.with_name("db.log.1.gz").write_bytes(gzip.compress(log.read_bytes()))
    log.write_text("")
    (stack.folder / "api.log").unlink()
    reply = slsm.json("timeline", "--around", locked)
    assert news(reply) == {("db", f"{LOCK}<redacted>")}
    [missing] = reply["missing"]
    assert (missing["source"], "rotated away" in missing["why"]) == (str(stack.folder / "api.log"), True)


def test_review_and_the_page_show_the_new_lines(slsm, locked):
    assert [line["service"] for line in slsm.json("review", "show", locked)["newLines"]] == ["db", "api"]
    assert LOCK in slsm.run("review", "show", locked).stdout
    assert "db   session holds the lock &lt;b&gt;" in slsm.run("report", "--format", "html").stdout


def test_a_moment_that_means_nothing_is_refused(slsm):
    assert "p-99 has occurred in no log" in slsm.json("timeline", "--around", "p-99", code=1)["error"]
    assert "--around" in slsm.json("timeline", "--new", code=2)["error"]
