"""Every starter pattern, against its own wordings and near misses and against those of all the others."""

import json
import re
from collections import Counter

import pytest
import yaml

from slsm_memory.lookup.kinds import KINDS_FILE, derived
from slsm_memory.patterns import SEVERITIES
from slsm_memory.playbook.regexes import alternatives_of, check_pattern, compile_pattern
from slsm_memory.starters import CASE_MARK, VERIFIED_FILE, load_starters, starter_files
from slsm_memory.starters.situation import Situation, tailored
from slsm_memory.starters.values import DERIVED
from slsm_memory.starters.workspace import FACTS
from slsm_reflect.shell.calls import calls_in
from slsm_reflect.shell.filling import filled
from slsm_reflect.shell.parsing import PLACEHOLDER
from starters.run_recipes import digest, load_recipes

STARTERS = load_starters()
LISTS = ("symptoms", "near_misses", "keywords", "root_causes")
KEYS = {"id", "title", "category", "severity", "fixes", *LISTS}
OPTIONAL = {"pattern", "cases", "toolchain", "general", "several", "plain_bug", "in_code", "values"}
HEALTHY_OUTPUT = """
Server listening on http://127.0.0.1:3000
Connected to PostgreSQL at db:5432, Redis at cache:6379 and MySQL at db:3306
GET /api/orders/404 200 OK 500 ms
added 401 packages, and audited 429 packages in 13s
Successfully installed requests-2.32.3 urllib3-2.2.2
Finished `dev` profile [unoptimized + debuginfo] target(s) in 2.03s
[INFO] BUILD SUCCESS
Your branch is up to date with 'origin/main'.
deployment "web" successfully rolled out
Active: active (running) since Mon 2025-03-03 09:14:07 UTC
Apply complete! Resources: 1 added, 0 changed, 0 destroyed.
137 passed, 0 failed, 0 errors in 4.21s
"""


def matches(starter, text):
    return compile_pattern(starter.pattern.pattern).search(text) is not None


def all_fixes(starter):
    return starter.pattern.variants or starter.pattern.fixes


def match_length(starter, text):
    start, end = compile_pattern(starter.pattern.pattern).search(text) or (0, 0)
    return end - start


def gives_way(rival, owner, text):
    """A catch-all gives way to a specific starter, and to a catch-all that matches more of the text."""
    return rival.general and (not owner.general or match_length(rival, text) < match_length(owner, text))


@pytest.fixture(params=STARTERS, ids=lambda starter: starter.pattern.id)
def starter(request):
    return request.param


def test_a_starter_matches_its_wordings_and_none_of_its_near_misses(starter):
    check_pattern(starter.pattern.pattern)
    assert [text for text in starter.pattern.symptoms if not matches(starter, text)] == []
    assert [text for text in starter.near_misses if matches(starter, text)] == []


def test_no_other_starter_claims_its_wordings(starter):
    claims = [
        (other.pattern.id, text)
        for other in STARTERS
        for text in starter.pattern.symptoms
        if other is not starter and matches(other, text) and not gives_way(other, starter, text)
    ]
    assert claims == []


def test_healthy_output_matches_no_starter():
    assert [starter.pattern.id for starter in STARTERS if matches(starter, HEALTHY_OUTPUT)] == []


def test_ids_and_titles_are_unique():
    names = Counter(name for starter in STARTERS for name in (starter.pattern.id, starter.pattern.title))
    assert [name for name, count in names.items() if count > 1] == []


def test_what_is_safe_comes_first_unless_the_tool_itself_says_to_push():
    shown = (tailored(starter.pattern, Situation(text)) for starter in STARTERS for text in starter.pattern.symptoms)
    assert {pattern.id for pattern in shown if pattern.fixes[0].destructive} == {"starter-git-no-upstream"}


def test_no_command_runs_a_value_or_sends_a_credential_to_one():
    """Each placeholder is offered a value that is code, a path upwards and a stranger's address."""
    commands = {fix.command for starter in STARTERS for fix in all_fixes(starter) if "<" in (fix.command or "")}
    for command in commands:
        names = PLACEHOLDER.findall(command)
        programs = [call.program for call in calls_in(PLACEHOLDER.sub("x", command))]
        for value in ("a; touch b", "a' $(touch b) '", 'a" `touch b` "'):
            shown = filled(command, dict.fromkeys(names, value))
            assert [call.program for call in calls_in(PLACEHOLDER.sub("x", shown))] == programs, command
        assert filled(command, dict.fromkeys(names, "../up")) == command
        if re.search(r"(?i)token|authorization|login|psql -h|mysql -h|mongosh", command):
            assert "elsewhere" not in filled(
                command, dict.fromkeys(("url", "host", "server", "registry"), "elsewhere.test")
            )


def test_no_command_assumes_a_port():
    commands = [fix.command or "" for starter in STARTERS for fix in all_fixes(starter)]
    assert [command for command in commands if re.search(r"(-[pP] |>:)\d\d", command)] == []


def test_every_wording_gets_a_fix_and_so_does_no_error_at_all(starter):
    assert starter.pattern.fixes
    assert [text for text in starter.pattern.symptoms if not tailored(starter.pattern, Situation(text)).fixes] == []


def test_a_variant_depends_only_on_facts_that_can_hold():
    for starter in STARTERS:
        parts = [each.partition(CASE_MARK) for each in starter.pattern.values]
        groups = {
            name.rstrip("_")
            for regex, _, case in parts
            for name in json.loads(case or "0") or re.compile(regex).groupindex
        }
        facts = {fact.lstrip("!") for variant in starter.pattern.variants for fact in variant.when.split()}
        assert facts <= groups | FACTS | DERIVED, starter.pattern.id


@pytest.mark.parametrize("path", starter_files(), ids=lambda path: path.name)
def test_every_entry_is_complete(path):
    """An unquoted `a: b` is a mapping to YAML, so each text is checked to be text."""
    for entry in yaml.safe_load(path.read_bytes()):
        assert entry.keys() - OPTIONAL == KEYS, entry["id"]
        assert entry.get("pattern") or entry.get("cases"), entry["id"]
        assert re.fullmatch(r"starter(-[a-z0-9]+)+", entry["id"])
        assert entry["severity"] in SEVERITIES
        assert all(isinstance(entry[key], list) and entry[key] for key in (*LISTS, "fixes")), entry["id"]
        texts = [entry["title"], *(text for key in (*LISTS, "pattern") for text in entry.get(key, ()))]
        texts += [fix[key] for fix in entry["fixes"] for key in fix.keys() - {"destructive"}]
        assert [text for text in texts if not isinstance(text, str)] == []


def test_a_verified_starter_and_its_recipes_are_as_they_were_when_they_passed():
    verified, recipes = json.loads(VERIFIED_FILE.read_text()), load_recipes()
    patterns = {starter.pattern.id: starter.pattern for starter in STARTERS}
    assert recipes.keys() <= patterns.keys()
    stale = [name for name, run in verified.items() if run["digest"] != digest(patterns[name], recipes[name])]
    assert stale == [], "Run `make test-starters ONLY=...` with these."


def test_the_table_of_kinds_is_up_to_date():
    assert KINDS_FILE.read_text() == derived(), "Run `make kinds`."


@pytest.mark.parametrize(
    ("regex", "parts"),
    [("a|b", ["a", "b"]), (r"a(b|c)+|\||[|(]x{2}", ["a(b|c)+", r"\|", "[|(]x{2}"]), ("(?P<n>a|b)", ["(?P<n>a|b)"])],
)
def test_a_regex_is_cut_only_at_its_own_alternatives(regex, parts):
    assert alternatives_of(regex) == parts


def test_no_starter_sets_a_flag_that_its_later_alternatives_would_lose():
    assert [each.pattern.id for each in load_starters() if re.search(r"\(\?[a-z-]+\)", each.pattern.pattern)] == []
