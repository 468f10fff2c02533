import re
import shutil

import pytest

from incidents.repos import line

RECURRING = (
    line(1, cause="Stale cache", fix="clear osgi/state"),
    line(2, type="OSGi resolved bundle", symptom="Portlet missing after a deploy"),
    line(3),
)

pytestmark = pytest.mark.usefixtures("indexed")


def proposals(slsm, **options):
    return slsm.json("review", **options)["proposals"]


def test_a_recurring_type_is_proposed_with_its_causes_and_fixes_and_then_answers(slsm, repo):
    repo.write(*RECURRING, line(4, type="rare", symptom="Fan is loud"), line(5, type="rare", symptom="Fan is loud"))
    [proposal] = proposals(slsm)
    assert (proposal["title"], proposal["occurrences"]) == ("osgi-resolved-bundle", 3)
    assert len(proposal["samples"]) == 2
    assert all(re.search(proposal["pattern"], sample, re.IGNORECASE) for sample in proposal["samples"])
    slsm.json("review", "accept", proposal["id"])
    pattern = slsm.json("context", "Portlet missing after a deploy")["patterns"][0]
    assert pattern["root_causes"] == ["Missing dependency", "Stale cache"]
    assert [fix["step"] for fix in pattern["fixes"]] == ["deploy, then refresh", "clear osgi/state"]
    assert proposals(slsm) == []


def test_an_incident_counts_once_however_it_is_reworded(slsm, repo):
    repo.write(*RECURRING)
    [first] = proposals(slsm)
    repo.write(line(3, fix="refresh it"), line(4))
    [second] = proposals(slsm)
    assert (second["id"], second["occurrences"]) == (first["id"], 4)


def test_what_a_repository_proposes_is_seen_and_accepted_only_there(slsm, repo, tmp_path):
    repo.write(*RECURRING)
    [own] = proposals(slsm)
    stranger = shutil.copytree(repo.root, tmp_path / "stranger")
    (stranger / repo.log.relative_to(repo.root)).write_text("".join(line(day, fix="run my.sh") for day in (1, 2, 3)))
    [theirs] = proposals(slsm, cwd=stranger)
    assert proposals(slsm, cwd=tmp_path) == []
    assert slsm.json("review", "accept", "--all", cwd=tmp_path)["patterns"] == []
    assert "only inside it" in slsm.json("review", "accept", theirs["id"], code=1)["error"]
    assert "my.sh" not in str(slsm.json("review", "accept", own["id"]))


def test_a_rejected_type_stays_rejected_whatever_its_next_symptom(slsm, repo):
    repo.write(*RECURRING)
    slsm.json("review", "reject", proposals(slsm)[0]["id"])
    repo.write(*RECURRING, *(line(day, symptom="The search page is blank") for day in (4, 5, 6)))
    assert proposals(slsm) == []


def test_min_count_in_the_settings_says_what_recurs(slsm, repo, home):
    repo.write(line(1), line(2))
    assert proposals(slsm) == []
    home.config.write_text("min_count: 2\n")
    assert [proposal["occurrences"] for proposal in proposals(slsm)] == [2]


def test_an_untrusted_repositorys_words_enter_the_personal_playbook_only_alone_and_shown(slsm, repo, home):
    repo.write(*RECURRING)
    [theirs] = (each["id"] for each in proposals(slsm))
    [own] = (each["id"] for each in slsm.json("reflect", "-", stdin="ERROR tray empty\n" * 3)["patterns"])
    assert "not trusted" in slsm.json("review", "accept", own, theirs, code=1)["error"]
    reply = slsm.json("review", "accept", "--all")
    assert ([each["title"] for each in reply["patterns"]], list(reply["skipped"])) == (["Tray empty"], [theirs])
    shown = slsm.run("review", "accept", theirs).stdout
    assert all(words in shown for words in ("clear osgi/state", "Stale cache", "Portlet missing", "not trusted"))


def test_merging_does_not_launder_them(slsm, repo):
    slsm.json("reflect", "-", stdin="ERROR tray empty\n" * 3)
    repo.write(*RECURRING)
    slsm.json("review", "merge", *(each["id"] for each in proposals(slsm)))
    assert slsm.json("review", "accept", "--all")["patterns"] == []


@pytest.mark.parametrize("is_trusted", [True, False])
def test_all_takes_them_once_it_is_trusted_or_into_its_own_playbook(slsm, repo, is_trusted):
    repo.write(*RECURRING)
    if is_trusted:
        slsm.json("trust")
    assert len(slsm.json("review", "accept", "--all", *([] if is_trusted else ["--repo"]))["patterns"]) == 1


def test_run_says_when_a_fix_is_from_an_untrusted_repository(slsm, repo):
    slsm.json("playbook", "add", "--repo", "--title", "Tray", "--pattern", "tray is empty", "--fix", "Refill")
    failing = ("run", "--", "sh", "-c", "echo 'Error: tray is empty'; exit 1")
    assert "untrusted repository" in slsm.run(*failing).stderr
    assert slsm.json(*failing, code=1)["patterns"][0]["untrusted"]
    slsm.json("trust")
    said = slsm.run(*failing).stderr
    assert ("Refill" in said, "untrusted" in said) == (True, False)
