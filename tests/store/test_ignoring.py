"""An `ignore` rule hides errors and loses none."""

from slsm_reflect.compiling import first_match


def counts(slsm):
    return {each["id"]: each["occurrences"] for each in slsm.json("review")["proposals"]}


def test_taking_a_rule_out_brings_back_the_proposal_with_what_came_meanwhile(slsm, home, log):
    log("payment timeout at the gateway", "tray empty")
    home.config.write_text("ignore: [timeout]\n")
    assert log("payment timeout at the gateway", times=3)["events"] == 4
    assert counts(slsm) == {"p-2": 4}
    assert slsm.json("stats")["errors"]["total"] == 4
    home.config.write_text("")
    assert counts(slsm) == {"p-1": 7, "p-2": 4}


def test_what_was_ignored_from_the_start_is_proposed_once_no_rule_matches_it(slsm, home, log):
    home.config.write_text("ignore: [tray, empty, belt]\n")
    assert log("tray empty", "belt halted")["patterns"] == []
    home.config.write_text("ignore: [empty]\n")
    assert [each["title"] for each in slsm.json("review")["proposals"]] == ["Belt halted"]
    home.config.write_text("masks: [{name: job, pattern: nightly}]\n")
    assert list(counts(slsm).values()) == [4, 4]


def test_a_rule_for_one_wording_leaves_the_others_of_its_problem(slsm, home, log):
    home.config.write_text("ignore: ['order 7$']\n")
    log("cannot ship order 7", "cannot ship order 8")
    assert list(counts(slsm).values()) == [4]
    home.config.write_text("")
    assert list(counts(slsm).values()) == [8]


def test_a_rejection_outlasts_a_rule(slsm, home, log):
    log("tray empty")
    slsm.json("review", "reject", "p-1")
    home.config.write_text("ignore: [tray]\n")
    log("tray empty")
    home.config.write_text("")
    assert counts(slsm) == {}
    assert slsm.json("stats")["errors"]["rejected"] == 8


def test_rules_hold_for_a_compilers_report(slsm, home, tmp_path):
    home.config.write_text("ignore: [zoom]\n")
    (tmp_path / "build.log").write_text("a.c:1:2: error: no zoom\na.c:2:2: error: no tile\n")
    assert slsm.json("reflect", "build.log", "--dry-run")["events"] == 1


def test_of_many_rules_the_first_that_matches_is_named():
    rule_for = first_match((*(rf"probe{number} \d+" for number in range(500)), "probe"))
    assert [rule_for(text) for text in ("a probe77 1", "probe77 x", "other \ud800")] == [r"probe77 \d+", "probe", None]
