"""Each pair of errors through every door. What a door does is read from the one table of policy."""

import subprocess
from pathlib import Path

import pytest
import yaml

from agents.test_capture import Session
from slsm_cli.failures import answer_failure
from slsm_reflect.identity.relations import POLICY, Relation, Use

PAIRS = yaml.safe_load(Path(__file__).with_name("pairs.yaml").read_text())
FIX = "Turn the crank"

pytestmark = pytest.mark.usefixtures("indexed")
each_pair = pytest.mark.parametrize("pair", PAIRS, ids=lambda pair: pair["id"])


def allows(pair, use):
    return bool(POLICY[Relation[pair["relation"].upper()]] & use)


def logged(text):
    """Three times, with quiet lines between, so that the two are not taken for one failure's records."""
    return (text.rstrip() + "\n" + "INFO all is well\n" * 6) * 3


def ids(matches):
    return [each["id"] for each in matches if not each["id"].startswith("starter-")]


@each_pair
def test_grouping_and_why(slsm, pair):
    assert len(slsm.json("reflect", "-", stdin=logged(pair["known"]) + logged(pair["seen"]))["patterns"]) == (
        1 if allows(pair, Use.GROUP) else 2
    )
    said = slsm.json("why", pair["known"], pair["seen"])
    assert (said["relation"], said["why"]) == (pair["relation"], pair.get("why", said["why"]))


@each_pair
def test_a_pattern_at_each_door(slsm, home, tmp_path, pair):
    slsm.json("learn", "-", "--fix", FIX, stdin=pair["known"])
    answer = slsm.json("context", "-", stdin=pair["seen"])
    told = answer_failure(home, tmp_path, None, "make", pair["seen"], 0, quoting=True)[0].matches
    waiting = slsm.json("reflect", "-", stdin=logged(pair["seen"])) and slsm.json("review")["proposals"]
    assert {
        Use.MATCH: bool(ids(answer["patterns"])),
        Use.POSSIBLE: bool(ids(answer["possible"])),
        Use.TELL: (FIX in Session("s", tmp_path).fail(pair["seen"]), "slsm-001" in [each.pattern.id for each in told]),
        Use.KNOWN: not waiting,
        Use.AMEND: all(each["amends"] for each in waiting),
    } == {use: allows(pair, use) for use in (Use.MATCH, Use.POSSIBLE, Use.KNOWN, Use.AMEND)} | {
        Use.TELL: (allows(pair, Use.TELL),) * 2
    }


@each_pair
def test_a_captured_fix_is_for_the_very_error(slsm, tmp_path, pair):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    session = Session("s", tmp_path)
    session.fail(pair["known"]), session.run("make seed"), session.run()
    assert slsm.json("context", "-", stdin=pair["known"])["unconfirmed"]
    assert bool(slsm.json("context", "-", stdin=pair["seen"])["unconfirmed"]) == allows(pair, Use.KNOWN)


@pytest.mark.parametrize("known", {pair["known"]: None for pair in PAIRS}, ids=lambda text: text[-30:])
def test_one_sighting_gives_one_pattern_by_review_and_by_learn(slsm, home, known):
    def written():
        pattern = slsm.json("playbook", "get", "slsm-001")["pattern"]
        return [pattern.get(key) for key in ("title", "pattern", "place", "symptoms", "category")]

    slsm.json("learn", "-", "--fix", FIX, stdin=known)
    learned = written()
    home.playbook.unlink()
    [proposal] = slsm.json("reflect", "-", "--min-count", 1, stdin=known)["patterns"]
    target = slsm.json("review", "accept", proposal["id"])["decisions"][0]["target"]
    home.playbook.write_text(home.playbook.read_text().replace(target, "slsm-001"))
    assert written() == learned
