import time
from html.parser import HTMLParser

import pytest

HOSTILE = "gizmo [red]hot[/] <img src=x onerror=alert()> *bold* | \x9b exploded"

pytestmark = pytest.mark.usefixtures("indexed")


@pytest.fixture
def history(slsm, home, tmp_path):
    """A known error that is back, one that is rising, and a new one with markup in it."""
    home.playbook.write_text("patterns:\n  - {id: slsm-001, title: Printer jam, pattern: printer jammed}\n")
    days = {"printer jammed": [40, 40, 0], "ledger is closed": [10, *[1] * 30], HOSTILE: [0, 0, 0]}
    lines = (
        f"{time.strftime('%F %T', time.localtime(time.time() - day * 86400))} ERROR {message}\n"
        for message, ago in days.items()
        for day in ago
    )
    (tmp_path / "app.log").write_text("".join(lines))
    slsm.json("reflect", "app.log")


def test_the_report_sorts_problems_into_regressed_rising_new_and_top(slsm, history):
    reply = slsm.json("report")
    listed = {name: [each["id"] for each in reply[name]] for name in ("regressed", "rising", "new", "top")}
    assert listed == {"regressed": ["slsm-001"], "rising": ["p-2"], "new": ["p-3"], "top": ["p-2", "p-3", "slsm-001"]}
    assert (reply["errors"]["total"], reply["errors"]["explained"]) == (34, 1)


def test_a_report_may_reach_back_past_1970(slsm, history):
    assert slsm.json("report", "--days", 36500)["days"] == 36500


def test_stats_give_the_explained_share_and_the_patterns_without_a_fix(slsm, history):
    reply = slsm.json("stats")
    assert (reply["patternsTotal"], reply["withoutFix"]) == (1, ["slsm-001"])
    assert reply["errors"]["explainedShare"] == round(3 / 37, 4)
    assert [each["patternId"] for each in reply["regressions"]] == ["slsm-001"]
    assert "Printer jam" in slsm.run("stats").stdout


def test_the_page_is_self_contained_and_log_text_is_only_text_in_it(slsm, history, tmp_path):
    slsm.json("report", "-o", "errors.html")
    tags, text, parser = [], [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.extend([tag, *dict(attributes)])
    parser.handle_data = text.append
    parser.feed((tmp_path / "errors.html").read_text())
    assert "style" in tags
    assert not {"img", "script", "link", "src"} & set(tags)
    assert "<img src=x onerror=alert()>" in "".join(text)


def test_log_text_is_only_text_in_markdown_and_in_the_terminal(slsm, history):
    markdown, terminal = slsm.run("report", "--format", "markdown").stdout, slsm.run("report").stdout
    assert r"`Gizmo [red]hot[/] <img src=x onerror=alert()> *bold* \| \x9b exploded`" in markdown
    assert "[red]hot[/]" in terminal
    assert "\x9b" not in markdown + terminal


@pytest.mark.parametrize("command", ["report", "stats", "review"])
def test_with_nothing_read_it_says_what_to_do(slsm, command):
    assert "slsm reflect" in slsm.run(command).stdout


def test_an_empty_window_says_where_the_errors_are(slsm):
    assert "No errors are counted yet" in slsm.run("report", "--until", "2026-03-01T00:00Z").stdout
    slsm.json("reflect", "-", stdin="".join(f"2026-03-{day}T10:00:00Z ERROR kiln jammed\n" for day in (10, 20)))
    assert "The first came later, at 2026-03-10" in slsm.run("report", "--until", "2026-03-01T00:00Z").stdout
    between = ("report", "--until", "2026-03-15T00:00Z", "--days")
    said = slsm.run(*between, 1).stdout
    assert "The latest before then was at 2026-03-10" in said
    assert "`--days 6` with this `--until`" in said
    assert slsm.json(*between, 6)["errors"]["total"] == 1
