from transcripts.agents import Claude, Codex

FAILURE = "Error: ledger schema is behind, run the upgrade"


def recover(agent, *commands):
    session = agent().fail(output=FAILURE)
    for command in commands:
        session.run(command)
    session.run("npm test")


def test_failures_become_a_proposal_whose_fixes_are_ranked_and_wait_for_review(slsm, home):
    recover(Claude, "git stash", "make upgrade")
    recover(Claude, "cat schema.sql", "make upgrade")
    recover(Codex, "make upgrade")
    for _ in range(2):
        assert [row["occurrences"] for row in slsm.json("reflect", "--agents")["patterns"]] == [3]
    assert slsm.json("context", FAILURE)["patterns"] == []
    slsm.json("review", "accept", "--all")
    [pattern] = slsm.json("context", FAILURE)["patterns"]
    assert [fix["command"] for fix in pattern["fixes"]] == ["make upgrade", "git stash"]


def test_forgetting_an_agents_transcripts_takes_the_fixes_that_were_captured_in_them(slsm, home):
    recover(Claude, "make upgrade")
    Claude().fail(output="Error: the payroll is locked")
    [source] = slsm.json("reflect", "--agents", "--min-count", "1")["patterns"][0]["sources"]
    slsm.json("forget", source, "--yes")
    assert [text for text in (b"make upgrade", b"payroll") if text in home.state.read_bytes()] == []


def test_transcripts_are_read_only_when_asked_for(slsm, home, tmp_path):
    for _ in range(3):
        Claude().fail()
    (tmp_path / "app.log").write_text("INFO started\n")
    home.config.write_text(f"sources:\n  - path: {tmp_path}/app.log\n")
    assert slsm.json("reflect")["events"] == 0
    home.config.write_text("sources:\n  - agents: true\n")
    assert slsm.json("reflect")["events"] == 3


def test_with_no_transcripts_it_says_where_it_looked(slsm):
    assert ".claude/projects" in slsm.run("reflect", "--agents").stderr
