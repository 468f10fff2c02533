import time
from html.parser import HTMLParser

import pytest

from slsm_memory.times import iso

pytestmark = pytest.mark.usefixtures("indexed")

REFUSED = "ledger client: connect ECONNREFUSED 10.0.0.7:5432"
NO_COLUMN = 'column "tier" does not exist <img src=x>'
UPSTREAM = "upstream timed out while reading response header"


@pytest.fixture
def outages(slsm, home, tmp_path):
    """Two outages within one hour, 40 and 5 minutes ago. Each shows in two logs."""
    home.playbook.write_text(
        "patterns:\n- {id: slsm-001, title: Ledger is down, pattern: 'ledger client.*REFUSED', fixes: [Start it]}\n"
    )
    now, logs = time.time(), {"api-2026-01-05.log": [], "web.log": []}
    for minutes, cause in ((40, NO_COLUMN), (5, REFUSED)):
        for second in range(10):
            logs["api-2026-01-05.log"].append(f"{iso(now - minutes * 60 + second)} ERROR {cause}\n")
            logs["web.log"].append(f"{iso(now - minutes * 60 + second - 1)} ERROR {UPSTREAM}\n")
    for name, lines in logs.items():
        (tmp_path / name).write_text("".join(lines))
    slsm.json("reflect", *logs)


def test_each_outage_is_one_episode_with_its_cause_and_fix_newest_first(slsm, outages):
    new, old = slsm.json("timeline")["episodes"]
    assert [new["cause"][key] for key in ("known", "services", "occurrences")] == ["slsm-001", ["api"], 10]
    assert new["cause"]["fixes"] == [{"step": "Start it", "command": None, "destructive": False}]
    assert [problem["samples"] for problem in old["problems"]] == [[NO_COLUMN], [UPSTREAM]]
    text = slsm.run("timeline", "--limit", 1).stdout
    assert all(part in text for part in ("Ledger is down", "Start it", "web", "And 1 earlier"))


def test_a_window_is_kept_to_the_minute(slsm, outages):
    for flags, cause in ((("--since", "15m"), REFUSED), (("--until", "15m"), NO_COLUMN)):
        assert [each["cause"]["samples"] for each in slsm.json("timeline", *flags)["episodes"]] == [[cause]]
        assert slsm.json("reflect", "web.log", *flags)["events"] == 10
    assert slsm.json("report", "--since", "15m")["errors"]["total"] == 20
    assert slsm.json("report", "--since", "1h", "--until", "15m")["errors"]["total"] == 20


def test_errors_on_both_sides_of_the_hour_count_once_in_a_window(slsm, tmp_path):
    hour = time.time() // 3600 * 3600 - 7200
    times = [hour + start + second for start in (-5, 2000) for second in range(10)]
    (tmp_path / "web.log").write_text("".join(f"{iso(each)} ERROR {UPSTREAM}\n" for each in times))
    assert slsm.json("reflect", "web.log", "--until", iso(hour + 1000))["events"] == 10


@pytest.mark.parametrize("flags", [("--since", "01/02/2026"), ("--since", "1h", "--until", "2h"), ("--until", "soon")])
def test_a_window_that_means_nothing_is_a_usage_error(slsm, flags):
    assert "--" in slsm.json("timeline", *flags, code=2)["error"]


def test_the_page_leads_with_lanes_and_on_a_first_run_has_no_list_of_new_errors(slsm, outages):
    page = slsm.run("report", "--format", "html").stdout
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.append(tag)
    parser.feed(page)
    assert page.index("2 episodes") < page.index('class="lane"') < page.index('class="figures"')
    assert "img" not in tags
    assert "New (" not in page
