"""Outages as spans in, episodes and links out. A problem's id here is its template."""

import random

import pytest

from slsm_reflect.diagnosis.diagnose import Diagnosis
from slsm_reflect.episodes.episodes import find_episodes
from slsm_reflect.episodes.flares import Span
from slsm_reflect.episodes.links import Link, find_links
from slsm_reflect.episodes.traits import Remoteness, Traits

HOUR = 3600
REFUSED = "dial tcp <ip>:5432: connect: connection refused"
NO_COLUMN = "Unknown column 'tier' in 'field list'"
DISK_FULL = "write <path>: no space left on device"
GATEWAY = "GET /orders/<id> → 502"
STATUS = "GET /tiers → 500"
UPSTREAM = "upstream timed out while reading response header from upstream"
ICON = "open() <path> failed (2: No such file or directory)"
CRASH = "panic: assignment to entry in nil map"
DEADLINE = "context deadline exceeded"


def traits(problem):
    return Traits(problem, [Diagnosis(problem.replace("<ip>", "10.0.0.1"))], ends_program=problem == CRASH)


def burst(problem, start, seconds=12, events=20, service="api"):
    return [Span(start, start + seconds, problem, service, events)]


def trickle(problem, end, every, start=0, service="web", delay=0):
    """Single errors at random times, the same for the same `every`."""
    chance, time, spans = random.Random(every), start, []
    while (time := time + chance.expovariate(1 / every)) < end:
        spans.append(Span(time + delay, time + delay, problem, service, 1))
    return spans


def outage(cause, start, **options):
    return burst(GATEWAY, start, service="web", **options) + burst(cause, start + 0.4, **options)


def stories(spans):
    return [[part.problem for part in episode.parts] for episode in find_episodes(spans, traits)]


def links(spans):
    return find_links(spans, find_episodes(spans, traits), traits)


@pytest.mark.parametrize(
    ("template", "remoteness"),
    [
        (NO_COLUMN, Remoteness.FAULT),
        ("could not connect to server: FATAL: password authentication failed", Remoteness.FAULT),
        ("value too long for type character varying(500)", Remoteness.FAULT),
        ("http: proxy error: x509: certificate has expired", Remoteness.FAULT),
        ("open() <path> failed (13: Permission denied) while reading upstream", Remoteness.FAULT),
        (REFUSED, Remoteness.UNREACHABLE),
        ("connect() failed (111: Connection refused) while connecting to upstream", Remoteness.UNREACHABLE),
        ("context deadline exceeded", Remoteness.STALLED),
        (UPSTREAM, Remoteness.PROXIED),
        ("billing responded with status 503", Remoteness.RELAYED),
        ("the call to billing ended in a `503` response", Remoteness.RELAYED),
        (GATEWAY, Remoteness.ANSWERED),
    ],
)
def test_wording_says_how_far_from_the_fault_an_error_is(template, remoteness):
    assert traits(template).remoteness is remoteness


def test_the_most_specific_problem_is_the_cause_though_a_coarser_clock_puts_another_first():
    assert stories(outage(REFUSED, 100) + burst(UPSTREAM, 100)) == [[REFUSED, GATEWAY, UPSTREAM]]


def test_a_cause_that_is_logged_only_after_a_timeout_still_explains_the_statuses():
    assert stories(burst(GATEWAY, 100) + burst(DEADLINE, 130))[0][0] == DEADLINE


def test_among_equals_the_first_is_the_cause():
    one, other = "KeyError: 'sku'", "ZeroDivisionError: division by zero"
    assert stories(burst(one, 103) + burst(other, 100)) == [[other, one]]


def test_an_error_with_a_reason_beats_one_without_though_it_is_a_problem_for_each_user():
    denied = [f"{user}: cannot open the mailbox: permission denied" for user in ("ann", "bob", "eve")]
    spans = burst("an internal error occurred", 100, service="web", events=40)
    spans += [span for problem in denied for span in burst(problem, 100.5, events=4)]
    assert stories(spans)[0][0] in denied


def test_a_stray_or_late_fault_does_not_take_the_blame():
    assert stories(outage(REFUSED, 100) + burst(NO_COLUMN, 100, 0, events=1))[0][0] == REFUSED
    assert stories(outage(REFUSED, 100) + burst(NO_COLUMN, 109, 3))[0][0] == REFUSED


def test_one_crash_is_an_episode_and_the_cause_of_what_follows():
    assert stories(burst(CRASH, 100, 0, events=1)) == [[CRASH]]
    assert stories(burst(CRASH, 100, 0, events=1) + outage(REFUSED, 100.1))[0][0] == CRASH
    assert stories(burst(NO_COLUMN, 100, 0, events=1)) == []


def test_a_vague_error_that_comes_with_any_outage_is_no_cause():
    vague = "job <num> failed"
    spans = [*outage(NO_COLUMN, 0), *burst(vague, 2), *outage(DISK_FULL, HOUR), *burst(vague, HOUR + 2)]
    spans += burst(vague, 2 * HOUR) + burst("certificate has expired", 2 * HOUR + 0.5)
    assert [story[0] for story in stories(spans)] == [NO_COLUMN, DISK_FULL, "certificate has expired"]


def test_outages_a_few_seconds_apart_stay_apart():
    causes = [REFUSED, NO_COLUMN, DISK_FULL, "certificate has expired"]
    spans = [span for index, cause in enumerate(causes) for span in outage(cause, 25 * index)]
    assert [story[0] for story in stories(spans)] == causes


def test_a_pause_does_not_end_an_outage_while_its_port_is_the_same():
    later = "read tcp <ip>:5432: connection reset by peer"
    assert stories(outage(REFUSED, 0) + burst(later, 40)) == [[REFUSED, GATEWAY, later]]


def test_a_timeout_that_has_been_coming_and_going_does_not_join_an_outage_that_it_meets():
    spans = [span for turn in range(5) for span in burst(DEADLINE, HOUR + 40 * turn, service="worker")]
    spans += trickle(ICON, 3 * HOUR, 600) + outage(REFUSED, HOUR + 118)
    assert stories(spans) == [[DEADLINE], [REFUSED, GATEWAY]]


def test_statuses_stay_with_the_fault_though_a_strangers_timeouts_fit_their_time_better():
    stranger = "the call to redis timed out"
    spans = burst(REFUSED, 100) + burst(stranger, 102, service="worker") + burst(GATEWAY, 102, service="web")
    assert stories(spans) == [[REFUSED, GATEWAY], [stranger]]


def test_an_outage_that_keeps_coming_back_is_no_background():
    spans = [span for day in range(8) for span in outage(REFUSED, day * 24 * HOUR)]
    assert stories(spans) == [[REFUSED, GATEWAY]] * 8


def test_slow_retries_are_one_episode():
    assert stories([span for turn in range(20) for span in burst(REFUSED, 30 * turn, 0, events=1)]) == [[REFUSED]]


def test_an_unrelated_outage_during_a_long_one_is_its_own():
    long = [span for minute in range(30) for span in burst(REFUSED, HOUR + 60 * minute, 59)]
    spans = trickle(ICON, 3 * HOUR, 600) + long + burst(NO_COLUMN, HOUR + 900)
    assert stories(spans) == [[REFUSED], [NO_COLUMN]]


@pytest.mark.parametrize("every", [2, 20, 300])
@pytest.mark.parametrize("hours", [0.25, 3])
def test_errors_at_their_usual_rate_belong_to_no_episode(every, hours):
    assert stories(trickle(ICON, hours * HOUR, every) + outage(REFUSED, 600)) == [[REFUSED, GATEWAY]]


def test_the_log_of_an_unrelated_application_does_not_make_background_look_rare():
    causes = [REFUSED, NO_COLUMN, DISK_FULL, DEADLINE]
    spans = [span for turn, cause in enumerate(causes) for span in outage(cause, turn * HOUR)]
    spans += [span for turn in range(4) for span in burst(ICON, turn * HOUR - 4, 20, events=4, service="web")]
    unrelated = trickle("KeyError: 'sku'", 20 * HOUR, 300, service="blog")
    assert stories(spans + unrelated) == stories(spans) == [[cause, GATEWAY] for cause in causes]


def test_a_chronic_error_that_surges_is_an_episode():
    steady = [span for minute in range(8 * 60) for span in burst(ICON, 60 * minute, 59, events=30)]
    [episode] = find_episodes(steady + burst(ICON, 2 * HOUR, 50, events=900, service="web"), traits)
    assert (episode.start, episode.cause.services) == (2 * HOUR, {"web": 900})


def test_an_echo_and_a_consequence_follow_the_servers_own_error():
    echo = f"Mysql2::Error: {NO_COLUMN}"
    spans = outage(echo, 100) + burst(NO_COLUMN, 100.5, service="mysql")
    assert links(spans) == {echo: [Link(NO_COLUMN, is_echo=True)], GATEWAY: [Link(NO_COLUMN, is_echo=False)]}


def test_a_fault_follows_one_in_its_own_service_but_not_a_strangers():
    spans = (
        burst(DISK_FULL, 0, service="backup") + burst(NO_COLUMN, 1, service="shop") + burst(CRASH, 9, 3, service="shop")
    )
    found = links(spans + burst(GATEWAY, 1, service="web"))
    assert (found[CRASH], NO_COLUMN in found) == ([Link(NO_COLUMN, is_echo=False)], False)


def test_a_consequence_leads_once_it_occurs_with_no_cause():
    assert GATEWAY in links(outage(REFUSED, 0))
    assert links(outage(REFUSED, 0) + burst(GATEWAY, HOUR, events=4)) == {}


def test_in_the_background_a_status_follows_its_bug_but_two_faults_stay_two():
    spans = trickle(NO_COLUMN, 5 * HOUR, 400) + trickle(GATEWAY, 5 * HOUR, 400, delay=-0.5)
    assert links(spans + trickle(DISK_FULL, 5 * HOUR, 400)).keys() == {GATEWAY}
    assert links(trickle(NO_COLUMN, 5 * HOUR, 400) + trickle(GATEWAY, 5 * HOUR, 300)) == {}


def test_a_chronic_error_that_clusters_by_chance_is_no_part_of_an_outage():
    cluster = burst(ICON, HOUR - 6, 19, events=5, service="web")
    usual = [span for turn in range(100) for span in burst(ICON, 70 * turn, 0, events=1) if abs(70 * turn - HOUR) > 60]
    assert stories(usual + cluster + outage(DEADLINE, HOUR)) == [[DEADLINE, GATEWAY]]


def test_a_rare_chronic_error_is_no_part_of_an_outage_that_it_happens_to_meet():
    strays = [span for hour in range(200) for span in burst(ICON, hour * HOUR, 0, events=1)]
    others = [span for minute in range(6000) for span in burst(DISK_FULL, 120 * minute + 60, 0, events=1)]
    assert stories(strays + others + outage(DEADLINE, HOUR - 2)) == [[DEADLINE, GATEWAY]]


def test_a_stray_just_before_an_outage_does_not_make_the_cause_seem_late():
    assert stories(burst(NO_COLUMN, 96, 0, events=1) + outage(DEADLINE, 100))[0][0] == DEADLINE


def busy_hour(problem, start):
    """Two errors a minute, and then ten for ten minutes."""
    calm = [span for turn in range(start // 30 - 10) for span in burst(problem, 30 * turn, 0, events=1)]
    return calm + [span for minute in range(10) for span in burst(problem, start + 60 * minute, 59, events=10)]


def test_background_that_swells_with_the_traffic_neither_joins_outages_nor_takes_the_blame():
    spans = busy_hour(ICON, 7 * HOUR) + outage(REFUSED, 7 * HOUR + 30) + outage(DEADLINE, 7 * HOUR + 80)
    assert stories(spans) == [[ICON], [REFUSED, GATEWAY], [DEADLINE, GATEWAY]]


def test_a_swell_that_starts_and_ends_with_an_outage_is_part_of_it():
    def lasting(problem):
        return [span for minute in range(10) for span in burst(problem, 7 * HOUR + 1 + 60 * minute, 59)]

    assert stories(busy_hour(DEADLINE, 7 * HOUR) + lasting(REFUSED)) == [[REFUSED, DEADLINE]]
    assert stories(busy_hour(DEADLINE, 7 * HOUR) + lasting(GATEWAY)) == [[DEADLINE, GATEWAY]]


def test_of_two_timeouts_the_cause_is_in_the_service_that_others_call():
    inner = "request to the tax office timed out"
    spans = outage(NO_COLUMN, 0) + outage(DEADLINE, HOUR) + burst(inner, HOUR + 1, service="pricing")
    assert stories(spans)[1] == [inner, GATEWAY, DEADLINE]


def test_a_line_number_is_no_port():
    one, other = map(traits, ("no stock at a.php:26", "b.rb:26: nil"))
    assert not one.is_tied_to(other)


def bug_and_status(times):
    return [span for turn in range(times) for each in (NO_COLUMN, STATUS) for span in burst(each, 100 * turn, 0, 1)]


def test_a_status_still_follows_its_bug_though_an_outage_failed_that_route_once():
    spans = bug_and_status(10) + outage(REFUSED, 540) + burst(STATUS, 545, 0, events=1)
    assert links(spans)[STATUS] == [Link(NO_COLUMN, is_echo=False)]
    assert STATUS not in links(spans + burst(STATUS, 750, 0, events=1))


def test_a_status_follows_its_bug_though_one_log_has_two_failures_in_one_span():
    spans = bug_and_status(10) + burst(NO_COLUMN, 1000, 4, 2) + burst(STATUS, 1000, 0, 1) + burst(STATUS, 1004, 0, 1)
    assert STATUS in links(spans)
