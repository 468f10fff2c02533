"""Warnings, silences, and services' starts and stops as evidence."""

import pytest

from slsm_reflect.events import Level
from slsm_reflect.logs.reader import Reader
from slsm_reflect.rules import NO_RULES
from slsm_reflect.signs.kinds import Run
from slsm_reflect.signs.silence import patience_after

REFUSED = "ERROR dial tcp 10.0.0.7:5432: connect: connection refused"


def test_a_burst_of_warnings_leads_an_episode_and_only_then_is_proposed(slsm, stack):
    stack.routine("api")
    stack.log("api", "WARNING the cache is cold", 1200, 0, every=20)
    stack.log("api", "WARNING the pool has no free slot", 400, 370)
    assert stack.causes() == stack.decisions() == ["The pool has no free slot"]
    assert "30 warnings in 1 service" in slsm.run("timeline").stdout


def test_a_warning_with_no_words_on_its_line_is_not_proposed(stack):
    stack.routine("api")
    stack.log("api", "WARN  shop.Security - ", 400, 370)
    assert stack.causes() == stack.decisions() == []


def test_a_quiet_record_is_no_warning_for_being_worded_like_one():
    record = '{{"url":"/items?limit=20","level":{},"time":{},"msg":"request completed"}}\n'.format
    block = "".join(record(30 if number % 50 else 40, 1767607200000 + number) for number in range(100)).encode()
    reader = Reader(NO_RULES, Level.ERROR, finds_signs=True)
    signs = reader.signs_in(block, reader.read(block, first_line=1, now=2e9, final=True), 1, 2e9)
    assert [event.line for _, event in signs.lines] == [1, 51]


def test_warnings_at_a_start_make_no_episode(stack):
    stack.routine("api")
    stack.log("api", "WARNING the pool has no free slot", 1200, 1170)
    assert stack.causes() == stack.decisions() == []


def test_a_log_that_stops_while_another_goes_on_went_silent(stack):
    stack.routine("db")
    stack.routine("web", end=400)
    stack.routine("web", start=340)
    assert stack.causes() == stack.decisions() == ["web went silent"]


def test_a_slow_log_that_comes_back_late_went_silent_with_the_rest(stack):
    stack.routine("db")
    for service, stop, back in (("jobs", 712, 300), ("web", 700, 280)):
        stack.log(service, f"INFO {service} is at work", 1196, stop - 1, every=4)
        stack.log(service, f"INFO {service} is at work", back, 0, every=4)
    assert len(stack.causes()) == 1


def test_logs_that_pause_together_with_no_daemon_to_see_it_were_asleep(stack):
    stack.routine("web", "db", end=600)
    stack.routine("web", "db", start=100)
    assert stack.causes() == []


@pytest.mark.parametrize(("pause", "patience"), [(2, 24), (60, 720)])
def test_a_pause_is_judged_against_the_logs_own(pause, patience):
    runs = [Run(time, time, 1) for time in range(0, 3600, pause)]
    assert patience_after(runs) == pytest.approx(patience, rel=0.05)


def test_what_keeps_a_service_from_coming_up_beats_the_refusals_that_its_restart_brings(stack):
    stack.routine("api")
    stack.log("db", "INFO received SIGTERM, shutting down", 401)
    stack.log("api", REFUSED, 400, 360)
    stack.log("db", "ERROR unknown setting 'max_conections'", 396)
    assert stack.causes() == ["Unknown setting 'max_conections'"]


def test_a_stop_is_the_cause_where_the_errors_only_say_that_some_server_failed(stack):
    stack.routine("web")
    stack.log("api", "INFO received SIGTERM, shutting down", 401)
    stack.log("web", "ERROR no server available for backend shop", 400, 360)
    assert stack.causes() == ["Received SIGTERM, shutting down"]


def test_a_service_that_starts_as_the_refusals_end_is_the_one_that_was_away(stack):
    stack.routine("api")
    stack.log("db", "ERROR unknown setting 'max_conections'", 400)
    stack.log("api", REFUSED, 399, 360)
    stack.log("db", "INFO ready to accept connections", 359)
    assert stack.causes() == stack.decisions() == ["Unknown setting 'max_conections'"]


def test_a_stated_minimum_holds_for_the_error_that_starts_an_outage(home, stack):
    home.config.write_text("min_count: 3")
    stack.routine("api")
    stack.log("db", "ERROR unknown setting 'max_conections'", 400)
    stack.log("api", REFUSED, 399, 360)
    stack.log("db", "INFO ready to accept connections", 359)
    assert stack.causes() == ["Unknown setting 'max_conections'"]
    assert ["refused" in title for title in stack.decisions()] == [True]


def test_after_a_stop_an_error_without_a_reason_does_not_beat_the_refusals(stack):
    stack.routine("api")
    stack.log("db", "INFO received SIGTERM, shutting down", 401)
    stack.log("mail", "ERROR the user could not be looked up", 400, 360)
    stack.log("api", REFUSED, 399, 360)
    assert "refused" in stack.causes()[0]


def test_a_late_error_without_a_reason_belongs_to_the_outage_that_it_ends_with(stack):
    stack.routine("api")
    stack.log("api", REFUSED, 400, 355)
    stack.log("mail", "ERROR the user could not be looked up", 380, 355)
    assert len(stack.causes()) == 1


def test_timeouts_that_outlast_a_burst_of_warnings_are_the_same_outage(stack):
    stack.routine("api")
    stack.log("db", "WARNING the pool has no free slot", 400, 375)
    stack.log("api", "ERROR context deadline exceeded", 380, 340)
    assert stack.causes() == ["The pool has no free slot"]


def test_unrelated_faults_that_overlap_are_two(stack):
    stack.routine("api")
    stack.log("api", REFUSED, 400, 355)
    stack.log("api", "ERROR template invoice names an unknown field", 380, 335)
    assert len(stack.causes()) == 2


NO_SPACE = "ERROR writing the archive failed: No space left on device"
DENIED = "ERROR EACCES: permission denied, open '/srv/receipts/7.pdf'"
BUG = "ERROR TypeError: Cannot read properties of undefined (reading 'rows')"


def causes_of_both(stack, first, second, later=3):
    stack.routine("web")
    stack.log(*first, 400, 360)
    stack.log(*second, 400 - later, 360)
    stack.log("web", "ERROR upstream prematurely closed connection", 399, 360)
    return stack.causes()


@pytest.mark.parametrize(
    ("first", "second", "later"),
    [
        (("api", REFUSED), ("backup", NO_SPACE), 0),
        (("backup", NO_SPACE), ("api", REFUSED), 3),
        (("backup", NO_SPACE), ("api", REFUSED), 12),
        (("api", BUG), ("pay", DENIED), 7),
        (("api", DENIED), ("api", 'ERROR column "tier" does not exist'), 3),
        (("api", REFUSED), ("worker", "ERROR connect ECONNREFUSED 10.0.0.8:6379"), 3),
    ],
)
def test_faults_that_share_nothing_but_their_time_are_two(stack, first, second, later):
    assert len(causes_of_both(stack, first, second, later)) == len(stack.decisions()) == 2


@pytest.mark.parametrize(
    ("first", "second"),
    [
        pytest.param(("api", REFUSED), ("api", BUG), id="a bug in the same service"),
        pytest.param(("postgres", NO_SPACE), ("api", REFUSED), id="the server of that port"),
        pytest.param(("ledger", DENIED), ("api", "ERROR cannot connect to the ledger"), id="a service that is named"),
        pytest.param(("pay", DENIED), ("nginx", REFUSED), id="a proxy's refusal"),
        pytest.param(("pay", DENIED.replace("ERROR", "FATAL")), ("api", REFUSED), id="a crash"),
        pytest.param(("pay", DENIED), ("api", "ERROR CheckoutError: no receipt was made"), id="no reason"),
        pytest.param(("api", REFUSED), ("worker", "ERROR the database system is starting up"), id="one server"),
    ],
)
def test_what_may_be_a_symptom_stays_with_its_cause(stack, first, second):
    assert len(causes_of_both(stack, first, second)) == 1


SLOW_CACHE = "ERROR read tcp 10.0.0.8:6379: i/o timeout"
SLOW_HOST = "ERROR HTTPSConnectionPool(host='rates.example.com', port=443): Read timed out."
DEADLINE = "ERROR context deadline exceeded"


@pytest.mark.parametrize("later", [-3, 3])
@pytest.mark.parametrize(
    ("fault", "vague"),
    [
        (REFUSED, SLOW_CACHE),
        (REFUSED, "ERROR the SMTP server timed out"),
        (REFUSED, "ERROR unexpected reply from 10.0.0.8:11211"),
    ],
)
def test_a_vague_error_that_names_another_server_is_another_outage(slsm, stack, fault, vague, later):
    stack.log("worker", "ERROR the job was abandoned", 398, 360)
    causes_of_both(stack, ("api", fault), ("worker", vague), later)
    episodes = slsm.json("timeline")["episodes"]
    services = [sorted(name for problem in each["problems"] for name in problem["services"]) for each in episodes]
    assert sorted(services) == [["api", "web"], ["worker", "worker"]]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        pytest.param(("api", REFUSED), ("worker", DEADLINE), id="no name"),
        pytest.param(("api", REFUSED), ("api", SLOW_CACHE), id="one service"),
        pytest.param(("api", REFUSED), ("worker", "ERROR psycopg2: the query timed out"), id="one server"),
        pytest.param(("api", REFUSED), ("worker", "ERROR the database timed out"), id="any database"),
        pytest.param(("api", REFUSED), ("worker", SLOW_CACHE.replace(".8:", ".7:")), id="one machine"),
        pytest.param(("api", REFUSED), ("worker", "ERROR read tcp 10.0.0.9:8080: i/o timeout"), id="a service between"),
        pytest.param(("api", REFUSED), ("worker", SLOW_HOST), id="a host, which may be the user's own"),
        pytest.param(("api", REFUSED), ("nginx", SLOW_CACHE), id="a proxy"),
        pytest.param(("api", REFUSED), ("worker", "ERROR a kafka message was not handled"), id="its work"),
        pytest.param(("api", REFUSED), ("worker", "ERROR timed out on the order of ann@example.com"), id="its data"),
        pytest.param(("store", NO_SPACE), ("worker", SLOW_CACHE), id="a fault of no named server"),
        pytest.param(
            ("api", "ERROR dial tcp 10.0.0.7:5432: network is unreachable"), ("worker", SLOW_CACHE), id="the network"
        ),
    ],
)
def test_a_vague_error_stays_with_a_fault_that_may_explain_it(stack, first, second):
    assert len(causes_of_both(stack, first, second)) == 1


def test_a_few_timeouts_of_another_server_are_no_part_of_an_outage(slsm, stack):
    stack.log("worker", SLOW_CACHE, 399, 396)
    causes_of_both(stack, ("api", REFUSED), ("pay", REFUSED))
    [episode] = slsm.json("timeline")["episodes"]
    assert not any("worker" in problem["services"] for problem in episode["problems"])


@pytest.mark.parametrize("vague", [DEADLINE, "ERROR the job was abandoned"])
@pytest.mark.parametrize(
    ("fault_until", "proxy_until", "vague_until", "episodes"),
    [(860, 860, 300, 2), (860, 860, 740, 1), (860, 300, 300, 1), (899, 899, 300, 1)],
    ids=["long after", "in the aftermath", "with the proxy", "a fault that is logged once"],
)
def test_a_vague_error_that_goes_on_alone_is_another_outage(
    stack, vague, fault_until, proxy_until, vague_until, episodes
):
    stack.routine("web", start=3000)
    stack.log("api", REFUSED, 900, fault_until)
    stack.log("web", "ERROR upstream prematurely closed connection", 900, proxy_until)
    stack.log("worker", vague, 898, vague_until)
    assert len(stack.causes()) == episodes


def test_a_refusal_and_a_bug_that_follow_one_stop_are_one(stack):
    stack.log("store", "INFO received SIGTERM, shutting down", 401)
    assert len(causes_of_both(stack, ("api", REFUSED), ("worker", BUG))) == 1


@pytest.mark.parametrize(
    ("fault", "in_words"),
    [("No space left on device", "database or disk is full"), ("Read-only file system", "a readonly database")],
)
def test_one_disk_is_one_decision_however_many_services_meet_it(stack, fault, in_words):
    stack.routine("api")
    stack.log("db", f"ERROR could not extend the table's file: {fault}", 400, 360)
    stack.log("api", f"ERROR saving an upload failed: {fault}", 385, 360)
    stack.log("queue", f"ERROR appending to the journal: {in_words}", 375, 345)
    assert len(stack.causes()) == len(stack.decisions()) == 1


@pytest.mark.parametrize("every", [5, 600])
def test_a_units_death_follows_its_last_words(slsm, stack, every):
    for ago in range(3500, 3500 - 6 * every, -every):
        stack.log("syslog", "web1 nginx[12]: [emerg] bind() to 0.0.0.0:80 failed (98: Address already in use)", ago)
        stack.log(
            "syslog", "web1 systemd[1]: nginx.service: Control process exited, code=exited, status=1/FAILURE", ago
        )
    assert all("bind()" in title for title in stack.causes())
    assert ["bind()" in title for title in stack.decisions()] == [True]
