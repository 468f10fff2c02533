"""A secret that was typed into a playbook by hand."""

import hashlib
import json

import pytest

from slsm_memory.patterns import Pattern, checksum
from slsm_memory.playbook.admission import admitted
from slsm_memory.playbook.history import scrub_copies
from slsm_memory.playbook.shelf import covering_patterns
from slsm_reflect.rules import NO_RULES, Rules

pytestmark = pytest.mark.usefixtures("indexed")

SECRET, OTHER = "Zq8vT3kLm9Xw", "swordfish"
BOOK = f"""\
patterns:
  # The old login was password={SECRET}
  - id: slsm-001
    title: Ledger is away
    pattern: ledger unreachable
    fixes:
      - {{step: Log in, command: 'mysql -p''{SECRET}'' shop'}}
  - {{id: slsm-002, title: Till, pattern: till jammed, fixes: [{{step: Log in, command: 'mysql -p''{OTHER}'' shop'}}]}}
"""


@pytest.fixture
def book(home):
    home.playbook.write_text(BOOK)
    return home.playbook


def copies(home, secret):
    files = (path for path in home.root.rglob("*") if path.is_file() and path != home.playbook)
    return [path.name for path in files if secret.encode() in path.read_bytes()]


def test_validate_names_its_line_but_not_the_secret(slsm, book):
    faults = slsm.json("playbook", "validate", code=1)["faults"]
    assert [fault.removeprefix(f"{book}, ").partition(". ")[0] for fault in faults] == [
        "line 6: slsm-001: `fixes` seems to hold a secret, which slsm hides",
        "line 8: slsm-002: `fixes` seems to hold a secret, which slsm hides",
    ]


def test_no_command_passes_it_on_or_keeps_a_copy(slsm, home, book):
    event = {"hook_event_name": "PostToolUseFailure", "session_id": "s", "tool_name": "Bash", "cwd": "."}
    event |= {"tool_input": {"command": "make"}, "error": "Error: ledger unreachable"}
    told = [slsm.run("hook", stdin=json.dumps(event)).stdout, str(covering_patterns(home, None))]
    for command in ("context ledger unreachable", "playbook list", "playbook get slsm-001", "playbook export",
                    "playbook edit slsm-001 --severity high", "playbook remove slsm-001"):  # fmt: skip
        told.append(json.dumps(slsm.json(*command.split())))
    assert [(SECRET in text, "<redacted>" in text) for text in told] == [(False, True)] * len(told)
    assert copies(home, SECRET) == copies(home, OTHER) == []


@pytest.mark.parametrize(
    "field", [f"db_password: {OTHER}", f"root_causes:\n      - It wants the password: {OTHER}", f"title: pw={OTHER}"]
)
def test_it_is_found_in_any_field_also_where_yaml_splits_it_from_its_name(slsm, book, field):
    book.write_text(f"patterns:\n  - id: slsm-001\n    pattern: kiln jammed\n    {field}\n")
    assert "seems to hold a secret" in slsm.run("playbook", "validate").stdout
    assert OTHER not in slsm.run("playbook", "export").stdout + str(slsm.json("context", "kiln jammed"))


def test_a_vote_does_not_pass_it_on(store, book):
    assert store.vote("slsm-001", helpful=True).fixes[0].command == "mysql -p'<redacted>' shop"


def test_undo_keeps_the_secrets_that_the_playbook_still_has(store, book):
    store.vote("slsm-001", helpful=True)
    store.vote("slsm-002", helpful=True)
    commands = store.get("slsm-001").fixes, store.get("slsm-002").fixes
    assert [store.undo(), store.undo()] == ["mark slsm-002 helpful", "mark slsm-001 helpful"]
    assert (store.get("slsm-001").fixes, store.get("slsm-002").fixes) == commands
    assert book.read_text().startswith(BOOK[: BOOK.index("    fixes")])


def test_undo_does_not_bring_back_one_that_was_removed(store, book):
    store.vote("slsm-001", helpful=True)
    store.remove("slsm-002")
    assert [store.undo(), store.undo()] == ["remove slsm-002", "mark slsm-001 helpful"]
    assert (OTHER in book.read_text(), store.get("slsm-002").fixes[0].command) == (False, "mysql -p'<redacted>' shop")


def test_the_next_look_up_follows_a_new_rule(slsm, home):
    slsm.json("playbook", "add", "--title", "Seat", "--pattern", "seat lapsed", "--fix", "Renew ACME-7731")
    slsm.json("mark", "slsm-001", "helpful")
    assert "ACME-7731" in slsm.run("context", "seat lapsed").stdout
    home.config.write_text("secrets: ['ACME-[0-9]+']\n")
    assert "Renew <redacted>" in slsm.run("context", "seat lapsed").stdout
    assert copies(home, "ACME-7731") == []


def test_new_rules_scrub_the_history_of_release_1_1_and_the_indexes(slsm, home, store):
    before = b"patterns:\n  - {id: slsm-001, title: Seat ACME-7731, pattern: 'seat ACME-7731 lapsed'}\n"
    home.playbook.write_bytes(before)
    slsm.json("context", "seat lapsed")
    home.playbook.write_bytes(after := b"patterns: []\n")
    (folder := home.root / "history/personal").mkdir(parents=True)
    header = json.dumps(["remove slsm-001", hashlib.sha256(after).hexdigest()[:16]])
    (folder / "000000001.undo").write_bytes(f"{header}\n".encode() + before)
    assert len(copies(home, "ACME-7731")) == 2
    scrub_copies(home, Rules(secrets=(r"ACME-\d+",)))
    assert copies(home, "7731") == []
    store.undo()
    assert store.get("slsm-001").pattern == r"seat \S+ lapsed"


@pytest.mark.parametrize(
    ("regex", "safe"),
    [
        (r"rejected password=(\w+) for \S+", None),
        (r"token: \S+ (?:is|was) void|password=.*", None),
        (r"denied for postgres://app:hunter2@\S+", r"denied for postgres://app:\S+@\S+"),
        (r"bad password=p4ss\.w0rd\$x|kiln jammed", r"bad password=\S+|kiln jammed"),
        (r"^declined 4111 1111 1111 1111$", r"^declined .+$"),
    ],
)
def test_a_regex_is_widened_where_it_spells_a_secret_and_stays_slsms(regex, safe):
    pattern = admitted(Pattern("", "Title", regex, drafted=checksum(regex)), NO_RULES)
    assert (pattern.pattern, pattern.drafted) == (safe or regex, checksum(safe or regex))
