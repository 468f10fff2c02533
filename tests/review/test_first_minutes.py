"""What a person sees on the way from a log to a playbook."""

from review.shop import CLIENT, LEDGER, POSTGRES, PRINTER, PROXY, SERVER

BUG = "TypeError: Cannot read properties of undefined (reading 'sku')"


def test_reflect_shows_a_fix_under_the_problems_that_have_one(slsm, shop):
    shop.review("accept", shop.propose(PRINTER, times=9), "--fix", "Empty the queue", "--command", "rm -rf ~/spool")
    shop.log(POSTGRES.format(7), times=5)
    shop.log(BUG, LEDGER)
    lines = [line.strip() for line in slsm.run("reflect", shop.path).stdout.splitlines()]
    assert lines[2] == "→ Fix: Empty the queue (destructive): `rm -rf ~/spool`"
    assert "`pg_isready -h 10.0.3.7 -p 5432`" in lines[4]
    assert sum(line.startswith("→") for line in lines) == 2


def test_reflect_counts_as_review_lists(slsm, shop):
    shop.log(LEDGER, days_ago=2)
    shop.outage(30, postgres=SERVER, api=CLIENT, proxy=PROXY)
    logs = [shop.path.with_stem(name) for name in ("postgres", "api", "proxy")]
    assert slsm.run("reflect", *logs).stdout.splitlines()[-3:] == [
        "60 errors. 1 recurring problem: 1 new, 0 known.",
        "Folded, because they only echo or follow other problems: 2 more.",
        "Next: slsm review (with 1 proposal from earlier)",
    ]
    assert sum(line.startswith("p-") for line in slsm.run("review").stdout.splitlines()) == 2
    assert slsm.json("reflect", *logs)["newPatternsFound"] == len(shop.waiting()) - 1


def test_accept_all_leaves_a_person_what_has_no_fix(slsm, shop):
    unfixed, bug, _ = shop.propose(PRINTER, times=5), shop.propose(BUG, times=4), shop.propose(POSTGRES)
    said = slsm.run("review", "accept", "--all").stdout
    assert sorted(shop.waiting()) == [unfixed, bug]
    assert "2 with no fix: " in said
    assert "--anyway" in said
    slsm.run("review", "accept", "--all", "--anyway")
    assert shop.waiting() == []


def test_accept_all_leaves_a_person_a_regex_that_matches_another_error(slsm, shop):
    broad = shop.propose("conveyor belt halted")
    shop.log("controller {} reports ETIMEDOUT, so the conveyor belt halted until morning")
    said = slsm.run("review", "accept", "--all", "--fix", "Call the office").stdout
    assert shop.waiting() == [broad]
    assert f"1 with a regex that matches other errors too: {broad}" in said


def test_a_report_on_an_old_log_is_of_that_logs_days(slsm, shop):
    shop.log(PRINTER, days_ago=42)
    shop.log(LEDGER, days_ago=40.5)
    done = slsm.run("report")
    assert done.stdout.startswith("Errors of the 2 days to ")
    assert "\n6 errors" in done.stdout
    assert "the last 7 days had no errors" in done.stderr
    assert "No errors" in slsm.run("report", "--days", 7).stdout
    assert slsm.json("report")["errors"]["total"] == 0
