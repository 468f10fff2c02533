"""What a team's files leave out, by every way in."""

import json

import pytest

from incidents.repos import Repo
from playbook.books import entries
from slsm_memory.patterns import Fix, Pattern, checksum
from slsm_memory.playbook.admission import admitted
from slsm_memory.playbook.regexes import compile_pattern
from slsm_reflect.redaction.personal import details_in, with_stand_ins
from slsm_reflect.rules import NO_RULES

pytestmark = pytest.mark.usefixtures("indexed")

ERROR = 'Error: export refused for user "mlopez" (m.lopez@shop.example.org) from 203.0.113.9 on host=web-03'
DETAILS = ("lopez", "203.0.113.9", "web-03")


@pytest.fixture
def repo(home, tmp_path, monkeypatch):
    repo = Repo.create(tmp_path / "shop")
    monkeypatch.chdir(repo.root)
    return repo


def shared(repo):
    files = [*repo.root.glob(".sls-memory/*"), *repo.root.glob(".ldev/memory/*")]
    assert files
    return [detail for detail in DETAILS if any(detail in file.read_text() for file in files)]


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("to ann+x@example.org, ann%40example.org", "to user0000@example.invalid, user0000@example.invalid"),
        ("db/10.0.0.4:5432, [fd00::1a]:80 and 10.1.0.0/16", "db/192.0.2.0:5432, [2001:db8::]:80 and 192.0.2.0/16"),
        ("Failed password for mlopez from 10.0.0.7", "Failed password for user0000 from 192.0.2.0"),
        ("Access denied for user 'mlopez'@'laptop7'", "Access denied for user 'user0000'@'host0000'"),
        ("login failed for user mlopez on web-03", "login failed for user user0000 on host0000"),
        ('role "mlopez" does not exist', 'role "user0000" does not exist'),
        ('{"username":"mlopez","hostname":"atlas"}', '{"username":"user0000","hostname":"host0000"}'),
        (r"/home/mlopez/a.py, C:\Users\jdoe\a.py", r"/home/user0000/a.py, C:\Users\user0000\a.py"),
        ("Failed password for ahmed from 10.0.0.7", "Failed password for user0000 from 192.0.2.0"),
        ("sterling@bastion: no /home/kelly", "user0000@host0000: no /home/user0000"),
        ('{"userId":"mlopez"} uid=jdoe,ou=people', '{"userId":"user0000"} uid=user0000,ou=people'),
        ("Key (username)=(mlopez) already exists", "Key (username)=(user0000) already exists"),
        ("arn:aws:iam::1:user/mlopez is not authorized", "arn:aws:iam::1:user/user0000 is not authorized"),
        ("Permission to a/b.git denied to mlopez.", "Permission to a/b.git denied to user0000."),
        ("sudo: jdoe : user NOT in sudoers ; TTY=pts/0", "sudo: user0000 : user NOT in sudoers ; TTY=pts/0"),
        ("fatal: [atlas]: UNREACHABLE!", "fatal: [host0000]: UNREACHABLE!"),
        ("mlopez@atlas: Permission denied", "user0000@host0000: Permission denied"),
        (
            "mlopez is not in the sudoers file; uid=1000(mlopez)",
            "user0000 is not in the sudoers file; uid=1000(user0000)",
        ),
        ("postgres://mlopez:<redacted>@db.shop.fi/x", "postgres://user0000:<redacted>@host0000.example/x"),
        ("sync to pay.corp.internal and mq.shop.fi:5672", "sync to host0000.example and host0000.example:5672"),
        ("Mar  2 10:00:00 atlas app[7]: failed", "Mar  2 10:00:00 host0000 app[7]: failed"),
    ],
)
def test_a_detail_gives_way_to_a_stand_in_of_its_kind(text, masked):
    assert with_stand_ins(text, details_in(text)) == masked
    assert details_in(masked) == {}


@pytest.mark.parametrize(
    "text",
    [
        "connect ECONNREFUSED 127.0.0.1:5432, [::1]:5432, 0.0.0.0:80, localhost:80",
        "git@github.com: Permission denied; getty@tty1.service failed; icon@2x.png is missing",
        "Chrome/120.0.0.0 wants version 4.0.0.1, kiln==1.2.3.4 and react@18.2.0 or vite@latest",
        "java.io.IOException at com.acme.Cart.total(Cart.java:42), in cart.py:12 and socket.io",
        "cannot find module golang.org/x/net; std::vec::Vec at 10:00:00 on aa:bb:cc:dd:ee:01",
        'password authentication failed for user "postgres"; user avatar upload failed; the user is locked',
        "SyntaxError at server.js:120, schema.graphql:14 and main.swift:22",
        "Cannot find module 'node:sqlite'; server: nginx; label app.kubernetes.io/name; ruser= rhost=",
    ],
)
def test_what_is_nobodys_stays(text):
    assert details_in(text) == {}


def accept(slsm, repo):
    (repo.root / "a.log").write_text(f"2026-03-02T10:00:00Z ERROR {ERROR}\n" * 3)
    slsm.json("review", "accept", slsm.json("reflect", "a.log")["patterns"][0]["id"], "--repo", "--fix", "Retry")


def learn(slsm, _):
    for fix in ("Retry", "Wait"):
        slsm.json("learn", "-", "--repo", "--fix", fix, stdin=ERROR)


def add(slsm, _):
    flags = ("--title", "mlopez cannot export", "--pattern", r"refused for user .mlopez. \(m\.lopez@shop\.example\.org")
    assert "masked 203.0.113.9" in slsm.run("playbook", "add", "--repo", *flags, "--symptom", ERROR).stderr


def edit(slsm, _):
    added = slsm.json("playbook", "add", "--repo", "--title", "Export", "--pattern", "export refused")
    slsm.json("playbook", "edit", added["id"], "--symptom", ERROR, "--cause", "203.0.113.9 is blocked")
    slsm.json("mark", added["id"], "harmful", "--reason", ERROR)


def import_(slsm, _):
    slsm.json("mark", slsm.json("learn", "-", "--fix", "Retry", stdin=ERROR)["id"], "helpful", "--reason", ERROR)
    own = slsm.run("playbook", "export").stdout
    assert all(detail in own for detail in DETAILS)
    slsm.json("playbook", "remove", "slsm-001")
    assert [bool(slsm.json("playbook", "import", "--repo", stdin=own)[key]) for key in ("added", "unchanged")] == [1, 1]


def incidents(slsm, _):
    for day in "123":
        story = {"ts": f"2026-01-0{day}", "type": "export", "symptom": ERROR, "cause": "web-03 is full", "fix": "Retry"}
        slsm.json("memory", "add", "--stdin-json", stdin=json.dumps(story | {"notes": "Seen by mlopez"}))
    assert len(slsm.json("context", "--memory", ERROR)["incidents"]) == 3
    slsm.json("review", "accept", slsm.json("review")["proposals"][0]["id"], "--repo")


@pytest.mark.parametrize("way", [accept, learn, add, edit, import_, incidents])
def test_no_way_in_brings_a_detail_and_the_error_is_still_known(slsm, repo, way):
    way(slsm, repo)
    assert shared(repo) == []
    [entry] = entries(repo.root / ".sls-memory/playbook.yaml").values()
    assert compile_pattern(entry["pattern"]).search(ERROR)
    assert entry.get("drafted", False) in (False, checksum(entry["pattern"]))
    assert [match["id"] for match in slsm.json("context", ERROR)["patterns"]] == [entry["id"]]


@pytest.mark.parametrize(
    ("error", "regex", "command", "kept"),
    [
        ("export refused for 203.0.113.9", "export refused", "sudo ufw allow from 203.0.113.9", True),
        ("export refused for 203.0.113.9", "export refused", "sudo ufw allow from 203.0.113.99", False),
        ("Could not resolve host: git.corp.internal", r"resolve host: git\.corp\.internal", "vpn up", True),
        ("Could not resolve host: git.corp.internal", "resolve host", "vpn up", False),
        ("kiln jammed on web.corp.internal", r"kiln jammed on web\.corp\.internal", "make", False),
    ],
)
def test_the_subject_of_a_fix_stays(error, regex, command, kept):
    pattern = Pattern("", "Title", regex, symptoms=(error,), fixes=(Fix("Run", command),), origin="repo")
    safe = admitted(pattern, NO_RULES)
    assert (safe.symptoms == pattern.symptoms, safe.fixes) == (kept, pattern.fixes)


def test_a_drafted_pattern_is_sure_of_whoever_else_meets_its_error(slsm, repo):
    slsm.json("learn", "-", "--repo", "--fix", "Ask for a seat", stdin='Error: seat of user "mlopez" has lapsed')
    for name in ("mlopez", "jdoe"):
        assert slsm.json("context", f'Error: seat of user "{name}" has lapsed')["patterns"][0]["id"].startswith("team-")


@pytest.mark.parametrize(
    ("flags", "role", "is_sure"),
    [
        ((), "reports", False),
        ((), "jdoe", True),
        (("--command", "createuser <role>"), "reports", True),
        (("--pattern", "role .* does not exist"), "reports", True),
    ],
)
def test_a_masked_role_stands_only_for_the_users_own(slsm, repo, monkeypatch, flags, role, is_sure):
    error = 'FATAL:  role "{}" does not exist'
    monkeypatch.setenv("USER", "mlopez")
    slsm.json("learn", "-", "--repo", "--fix", "Run the set-up", *flags, stdin=error.format("mlopez"))
    monkeypatch.setenv("USER", "jdoe")
    matches = slsm.json("context", error.format(role))["patterns"]
    assert any(match["id"].startswith("team-") for match in matches) == is_sure


def test_a_role_that_is_not_the_learners_login_stays(slsm, repo, monkeypatch):
    error = 'FATAL:  role "{}" does not exist'
    monkeypatch.setenv("USER", "mlopez")
    slsm.json("learn", "-", "--repo", "--fix", "Run the set-up", stdin=error.format("shop_app"))
    monkeypatch.setenv("USER", "jdoe")
    found = (slsm.json("context", error.format(role))["patterns"] for role in ("shop_app", "jdoe"))
    assert [any(match["id"].startswith("team-") for match in matches) for matches in found] == [True, False]


def test_a_masked_address_stands_for_no_named_host(slsm, repo):
    error = "ssh: connect to host {} port 22: Connection timed out"
    slsm.json("learn", "-", "--repo", "--fix", "Start the VPN", stdin=error.format("10.8.0.5"))
    found = (slsm.json("context", error.format(host))["patterns"] for host in ("10.8.0.9", "github.com"))
    assert [any(match["id"].startswith("team-") for match in matches) for matches in found] == [True, False]


def test_a_lesson_about_one_host_is_not_sure_of_another(slsm, repo):
    error = "error: cannot reach {}.example.com:8443"
    slsm.json("learn", "-", "--repo", "--fix", "Start the VPN", stdin=error.format("build-7"))
    assert [bool(slsm.json("context", error.format(host))["patterns"]) for host in ("build-7", "pay")] == [True, False]


def test_what_a_teammate_wrote_by_hand_stays_through_an_edit(slsm, repo):
    path = repo.root / ".sls-memory/playbook.yaml"
    path.parent.mkdir()
    path.write_text("patterns:\n  - {id: a, pattern: kiln jammed, root_causes: [Ask ops@example.org]}\n")
    slsm.json("playbook", "edit", "team-a", "--cause", "It is cold")
    assert entries(path)["a"]["root_causes"] == ["Ask ops@example.org", "It is cold"]
