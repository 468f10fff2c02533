import subprocess

import pytest
import yaml

from incidents.repos import Repo

KILN = """\
patterns:
  # The kiln is ours.
  - id: kiln
    title: Kiln jams
    pattern: kiln jammed
    fixes: [Let it cool]
    feedback: {helpful: 3, harmful: 0}
  - id: loom
    title: Loom jams
    pattern: loom jammed
"""
PRESS = "  # Seen on Mondays.\n  - {id: new, title: Press, pattern: press jammed}\n"


@pytest.fixture
def merged(slsm, tmp_path):
    """Runs the driver on three texts, and gives the result with its patterns by title."""

    def merge(ours, theirs, base=KILN, code=0):
        paths = [tmp_path / name for name in ("base", "ours", "theirs")]
        for path, text in zip(paths, (base, ours, theirs), strict=True):
            path.write_text(text)
        slsm.json("playbook", "merge", *paths, code=code)
        text = paths[1].read_text()
        return text, None if code else {entry["title"]: entry for entry in yaml.safe_load(text)["patterns"]}

    return merge


def test_git_merges_two_branches_that_each_vote_and_add_a_pattern(slsm, tmp_path, monkeypatch):
    repo = Repo.create(tmp_path / "shop")
    monkeypatch.chdir(repo.root)
    kiln = slsm.json("playbook", "add", "--repo", "--title", "kiln", "--pattern", "kiln jammed")["id"]
    assert [file["changed"] for file in slsm.json("setup", "git")["files"]] == [True, True]
    assert [file["changed"] for file in slsm.json("setup", "git")["files"]] == [False, False]
    repo.commit()
    for switch, word in ((["--create", "other"], "loom"), (["-"], "press")):
        repo.git("switch", *switch)
        slsm.json("mark", kiln, "helpful")
        slsm.json("playbook", "add", "--repo", "--title", word, "--pattern", f"{word} jammed")
        repo.commit()
    repo.git("merge", "--no-edit", "other")
    votes = {each["title"]: each["feedback"]["helpful"] for each in slsm.json("playbook", "list")["patterns"]}
    assert votes == {"kiln": 2, "loom": 0, "press": 0}
    slsm.json("setup", "git", "--remove")
    assert not (repo.root / ".sls-memory/.gitattributes").exists()
    with pytest.raises(subprocess.CalledProcessError):
        repo.git("config", "merge.slsm.driver")


def test_votes_add_up_and_lists_and_comments_are_joined(merged):
    ours = KILN.replace("helpful: 3", "helpful: 4").replace("cool]", "cool, Oil it]")
    theirs = KILN.replace("helpful: 3", "helpful: 5").replace("cool]", "cool, Kick it]") + PRESS
    text, patterns = merged(ours, theirs)
    assert patterns["Kiln jams"]["feedback"] == {"helpful": 6, "harmful": 0}
    assert patterns["Kiln jams"]["fixes"] == ["Let it cool", "Oil it", "Kick it"]
    assert text.count("#") == 2


@pytest.mark.parametrize(("change", "stays"), [("    feedback: {helpful: 1}\n", False), ("    severity: high\n", True)])
def test_a_removal_outweighs_a_vote_but_not_an_edit(merged, change, stays):
    without = KILN[: KILN.index("  - id: loom")]
    assert ("Loom jams" in merged(without, KILN + change)[1]) == stays
    assert ("Loom jams" in merged(KILN + change, without)[1]) == stays


def test_one_pattern_under_two_ids_is_joined_and_two_under_one_id_stay_apart(merged):
    assert merged(KILN + PRESS, KILN + PRESS.replace("new", "newer"))[0].count("press jammed") == 1
    patterns = merged(KILN + PRESS, KILN + PRESS.replace("Press", "Mill").replace("press", "mill"))[1]
    assert patterns["Press"]["id"] == "new" != patterns["Mill"]["id"]


def test_both_branches_may_start_the_playbook(merged):
    assert merged(KILN, "patterns:\n" + PRESS, base="")[1].keys() == {"Kiln jams", "Loom jams", "Press"}


@pytest.mark.parametrize("before", ["Kiln jams", "Let it cool"])
def test_a_field_that_both_changed_is_the_only_conflict(merged, before):
    voted = KILN.replace("helpful: 3", "helpful: 4")
    text, _ = merged(voted.replace(before, "Ours"), voted.replace(before, "Theirs"), code=1)
    assert (text.count("<<<<<<<"), text.count("helpful: 5")) == (1, 1)


def test_a_side_that_is_no_playbook_is_merged_by_lines(merged):
    text, _ = merged(KILN + PRESS, KILN + "  - [broken\n", code=1)
    assert "press jammed" in text
    assert "[broken" in text


@pytest.mark.parametrize(
    ("ours", "theirs", "drafted"),
    [
        (("'aa'", "false"), ("x", "x"), False),
        (("'aa'", "false"), ("kiln jammed\n    drafted: 'aa'", "kiln jam\n    drafted: 'bb'"), "bb"),
        (("'aa'", "'cc'"), ("'aa'", "false"), False),
    ],
)
def test_slsms_own_fields_never_conflict(merged, ours, theirs, drafted):
    base = KILN.replace("kiln jammed\n", "kiln jammed\n    drafted: 'aa'\n    varies: [was]\n")
    kiln = merged(base.replace(*ours).replace("was", "one"), base.replace(*theirs).replace("was", "two"), base)[1]
    assert (kiln["Kiln jams"]["drafted"], kiln["Kiln jams"]["varies"]) == (drafted, ["one", "two"])


def test_a_pattern_that_both_added_keeps_its_counts(merged):
    assert merged(KILN + PRESS, KILN, base="")[1]["Kiln jams"]["feedback"] == {"helpful": 3, "harmful": 0}
