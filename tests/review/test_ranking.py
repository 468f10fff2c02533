"""What comes first in the queue, and what is folded under another proposal."""

import pytest

from review.shop import CLIENT, LEDGER, POSTGRES, PRINTER, PROXY, REDIS, SERVER

DECLINED = "card was charged twice for order {}"


def listed(shop, *options):
    return [proposal["id"] for proposal in shop.review("list", *options)["proposals"]]


def test_what_is_new_today_comes_before_what_is_loud_old_or_dead(shop):
    dead = shop.propose(PRINTER, times=600, days_ago=30)
    chronic = shop.propose(LEDGER, times=60, days_ago=7.5)
    rising = shop.propose(SERVER, days_ago=5)
    for days_ago in (6.5, 5.5, 4.5, 3.5, 2.5, 1.5, 0.5):
        shop.log(LEDGER, times=60, days_ago=days_ago)
    shop.log(SERVER, times=20, days_ago=0.3)
    new = shop.propose(DECLINED)
    assert [(each["id"], each["flags"]) for each in shop.review()["proposals"]] == [
        (new, ["new"]),
        (rising, ["rising"]),
        (chronic, []),
        (dead, []),
    ]
    assert listed(shop, "--sort", "count") == [dead, chronic, rising, new]
    assert listed(shop, "--since", "2d") == [new, rising, chronic]
    assert listed(shop, "rising") == [rising]


def test_a_resolved_problem_that_returns_leads(shop):
    fixed = shop.propose(PRINTER, days_ago=3)
    shop.review("resolve", fixed)
    shop.log(LEDGER, times=30, days_ago=0.01)
    shop.log(PRINTER, times=1)
    first = shop.review()["proposals"][0]
    assert (first["id"], first["flags"][0]) == (fixed, "returned")


def test_accepting_a_leader_takes_its_echo_and_not_its_consequence(shop, slsm):
    found = shop.outage(60, db=SERVER, api=CLIENT, nginx=PROXY)
    leader, echo, consequence = (found[service]["id"] for service in ("db", "api", "nginx"))
    assert [found[service]["follows"] for service in ("db", "api", "nginx")] == [[], [leader], [leader]]
    folded = slsm.run("review").stdout
    assert f"followed by {echo}, {consequence}" in folded
    assert "Upstream" not in folded
    assert f"(follows {leader}) Upstream" in slsm.run("review", "list", "--all").stdout

    made = shop.review("accept", leader, "--fix", "Raise max_connections")["decisions"]
    assert [(each["id"], each["target"]) for each in made] == [(leader, "slsm-001"), (echo, "slsm-001")]
    [pattern] = shop.patterns()
    assert pattern["symptoms"] == [SERVER, CLIENT]
    assert "upstream" not in pattern["pattern"]
    assert [(each["id"], each["follows"]) for each in shop.review()["proposals"]] == [(consequence, ["slsm-001"])]
    assert "Folded" in slsm.run("review").stdout
    shop.review("undo")
    assert (shop.waiting(), shop.patterns()) == ([leader, echo, consequence], [])


def test_a_consequence_leads_once_it_occurs_alone(shop):
    assert shop.outage(60, db=SERVER, nginx=PROXY)["nginx"]["follows"]
    assert shop.outage(20, nginx=PROXY)["nginx"]["follows"] == []


def test_the_same_words_about_another_port_are_no_echo(shop):
    shop.outage(60, api=POSTGRES, worker=REDIS)
    assert len(shop.review("accept", "--all")["patterns"]) == 2


def test_nothing_hides_under_a_problem_that_is_too_rare_to_be_proposed(shop):
    shop.home.config.write_text("min_count: 30")
    shop.outage(60, db=SERVER, nginx=PROXY)
    assert shop.outage(60, nginx=PROXY)["nginx"]["follows"] == []


def test_a_pattern_can_be_limited_to_a_service(shop):
    proposal = shop.outage(60, api=SERVER)["api"]["id"]
    assert "only in api" in shop.refusal("accept", proposal, "--service", "apj")
    assert shop.review("accept", proposal, "--service", "api")["patterns"][0]["services"] == ["api"]
    assert list(shop.outage(20, api=SERVER, worker=SERVER)) == ["worker"]


def test_faults_that_only_come_together_in_one_log_are_each_a_decision(shop):
    shop.log(PRINTER, LEDGER, POSTGRES, times=9)
    assert [each["follows"] for each in shop.review()["proposals"]] == [[], [], []]


@pytest.mark.parametrize(
    ("config", "options", "proposed"), [("", (), 1), ("min_count: 3", (), 0), ("", ("--min-count", 3), 0)]
)
def test_one_crash_is_a_proposal_unless_a_minimum_is_given(shop, config, options, proposed):
    shop.home.config.write_text(config)
    shop.path.write_text(
        "panic: ledger is corrupt\n\ngoroutine 1 [running]:\nmain.main()\n\t/app/main.go:12 +0x1d\nexit status 2\n"
    )
    assert shop.json("reflect", shop.path, *options)["newPatternsFound"] == proposed
    assert [each["flags"] for each in shop.review()["proposals"]] == [["fatal", "new"]] * proposed
