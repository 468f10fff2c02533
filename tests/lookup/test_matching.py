from pathlib import Path

import pytest
import yaml

from slsm_memory.lookup.library import Library

DATA = Path(__file__).with_name("data")


def seen(symptom, pattern, title="Untitled", **more):
    return {"title": title, "pattern": pattern, "symptoms": [symptom], **more}


POSTGRES = seen("Error: connect ECONNREFUSED 127.0.0.1:5432", "ECONNREFUSED.*:5432", "PostgreSQL connection refused")
REDIS = seen("Error 111 connecting to cache:6379. Connection refused.", "connecting to .*:6379", "Redis is down")
LEDGER = seen(
    "LedgerError: period 2024-03 is closed for posting", r"LedgerError: period \S+ is closed", "Closed period"
)


def votes(helpful, harmful):
    return {"pattern": "quota of widgets", "feedback": {"helpful": helpful, "harmful": harmful}}


def test_a_regex_match_is_certain_and_comes_before_the_starter(write_playbook, look_up):
    write_playbook(POSTGRES)
    own, starter = look_up("connect econnrefused 10.0.0.7:5432").matches
    assert (own.pattern.id, own.score, own.why) == ("slsm-001", 100, "its regex matches the error")
    assert (starter.pattern.origin, starter.pattern.category) == ("starter", "database")


@pytest.mark.parametrize(
    ("error", "expected"),
    [
        ('psycopg2.OperationalError: connection to server at "db", port 5432 failed: Connection refused', ["slsm-001"]),
        ("dial tcp 127.0.0.1:6379: connect: connection refused", ["slsm-002"]),
        ("Error: connect ECONNREFUSED 127.0.0.1:3306", []),
        ("Error: connect ECONNREFUSED 127.0.0.1:54321", []),
        ("Error: connect ETIMEDOUT 127.0.0.1:5432", []),
    ],
)
def test_the_port_and_the_errno_decide_whose_fix_it_is(write_playbook, own_matches, error, expected):
    write_playbook(POSTGRES, REDIS)
    assert own_matches(error) == expected


@pytest.mark.parametrize(
    ("known", "regex", "other"),
    [
        ("sqlite3.OperationalError: database is locked", "database is locked", "sqlite3.OperationalError: no such column: a"),
        ("vendor sync request failed with status code 401", "status code 401", "vendor sync request failed with status code 500"),
        ("KeyError: tenant lookup in shard map failed", "KeyError: tenant", "ValueError: tenant lookup in shard map failed"),
        ("redis pool for the sync job is drained", "redis pool", "mysql pool for the sync job is drained"),
        ("cannot write spool segment: ENOSPC", "segment: ENOSPC", "cannot write spool segment: EACCES"),
        ("fatal error: Python.h: No such file or directory", r"Python\.h: No such", "fatal error: zlib.h: No such file or directory"),
        ("ModuleNotFoundError: No module named 'acme'", "No module named 'acme'", "ModuleNotFoundError: No module named 'yaml'"),
        ("Error: connect ECONNREFUSED 10.0.0.1:7001", "ECONNREFUSED.*:7001", "Error: connect ECONNREFUSED 10.0.0.1:7002"),
    ],
)  # fmt: skip
def test_an_error_that_is_alike_but_for_what_matters_is_no_match(write_playbook, own_matches, known, regex, other):
    write_playbook(seen(known, regex))
    assert own_matches(known) == ["slsm-001"]
    assert own_matches(other) == []


@pytest.mark.parametrize(
    "error", ["Error: accept EMFILE", "accept tcp [::]:80: accept4: too many open files", "open failed, errno 24"]
)
def test_the_wordings_of_one_errno_meet(write_playbook, own_matches, error):
    write_playbook(seen("OSError: [Errno 24] Too many open files", r"\[Errno 24\]"))
    assert own_matches(error) == ["slsm-001"]


def test_a_starter_bridges_wordings_that_share_no_word(write_playbook, look_up):
    write_playbook(seen("Error: getaddrinfo ENOTFOUND api.example.com", "getaddrinfo ENOTFOUND"))
    own, starter = look_up("java.net.UnknownHostException: billing.internal").matches
    assert own.pattern.id == "slsm-001"
    assert starter.pattern.id in own.why


def test_a_pattern_that_no_starter_knows_is_found_by_likeness_and_by_description(write_playbook, look_up):
    write_playbook(LEDGER)
    for query in ("ERROR invoice 88: period 2024-12 is closed for posting", "can't post to a closed period"):
        (match,) = look_up(query).matches
        assert match.pattern.id == "slsm-001"
        assert match.score < 100


def test_a_services_starter_needs_a_sign_of_that_service_to_be_sure_by_likeness(look_up):
    assert look_up("login failed for user bob: invalid password").matches == []
    assert look_up("postgres: login failed for user bob: invalid password").matches


def test_a_weak_likeness_is_only_possible(write_playbook, look_up):
    write_playbook(LEDGER)
    answer = look_up("LedgerError: period 2031-01 is not open yet")
    assert answer.matches == []
    assert answer.possible[0].pattern.id == "slsm-001"


def test_plain_words_that_keep_to_a_symptoms_sentence_are_judged_as_printed(write_playbook, look_up, own_matches):
    write_playbook(seen("tide table is 31h old, refusing to plan the berths", r"tide table is \d+h old"))
    answer = look_up("tide table has gaps, refusing to plan the berths")
    assert (answer.matches, answer.possible[0].pattern.id) == ([], "slsm-001")
    assert own_matches("tide table too old to plan berths") == ["slsm-001"]


def test_an_error_that_starts_alike_and_ends_in_another_reason_is_only_possible(write_playbook, look_up, own_matches):
    write_playbook(seen('harbour: unknown berth "north_quay"', 'unknown berth "north_quay"', "Berth is not listed"))
    answer = look_up('harbour: berth "north_quay" is silted up, dredging pending')
    assert (answer.matches, answer.possible[0].why) == ([], "this goes on with another reason")
    assert own_matches('harbour: berth "north_quay" is unknown, giving up docking') == ["slsm-001"]


def test_the_root_cause_of_a_traceback_outranks_its_wrapper(write_playbook, own_matches):
    write_playbook(
        {"pattern": "RuntimeError: the nightly export could not be finished"}, {"pattern": "KeyError: 'sku'"}
    )
    traceback = (
        'Traceback (most recent call last):\n  File "a.py", line 2, in f\n    row["sku"]\nKeyError: \'sku\'\n\n'
        "The above exception was the direct cause of the following exception:\n\n"
        'Traceback (most recent call last):\n  File "a.py", line 9, in <module>\n    f()\n'
        "RuntimeError: the nightly export could not be finished\n"
    )
    assert own_matches(traceback) == ["slsm-002", "slsm-001"]


def test_an_error_is_found_in_the_middle_of_long_coloured_output(write_playbook, own_matches):
    write_playbook(LEDGER)
    noise = "".join(f"INFO step {chr(97 + n) * 5} was skipped\r\n" for n in range(20))
    assert own_matches(f"{noise}\x1b[31mLedgerError\x1b[0m: period 9 is closed\r\n{noise}") == ["slsm-001"]


def test_one_vote_does_not_outrank_forty(write_playbook, own_matches):
    write_playbook(votes(0, 0), votes(1, 0), votes(38, 2))
    assert own_matches("ERROR over the quota of widgets") == ["slsm-003", "slsm-002", "slsm-001"]


def test_a_mostly_harmful_pattern_sinks_and_warns(write_playbook, look_up):
    write_playbook(votes(1, 6), votes(0, 0))
    matches = look_up("ERROR over the quota of widgets").matches
    assert [(match.pattern.id, match.warning) for match in matches] == [
        ("slsm-002", None),
        ("slsm-001", "mostly voted harmful (6 of 7 votes)"),
    ]


def test_the_category_is_applied_before_the_limit(write_playbook, own_matches):
    write_playbook(votes(9, 0), votes(0, 0) | {"category": "billing"})
    assert own_matches("quota of widgets", limit=1, category="Billing") == ["slsm-002"]


def test_a_starter_takes_votes_and_can_be_switched_off(write_playbook, look_up):
    error = "listen tcp :8080: bind: address already in use"
    write_playbook(starters={"starter-port-in-use": {"feedback": {"helpful": 3, "harmful": 1}}})
    assert look_up(error).matches[0].pattern.helpful == 3
    write_playbook(starters={"starter-port-in-use": {"enabled": False}})
    assert look_up(error).matches == []


@pytest.mark.parametrize("text", ["", " \n", "ok", "error", "it failed", "All 12 tests passed in 0.31s", "\x00\ud800"])
def test_text_that_names_no_problem_has_no_answer(write_playbook, look_up, text):
    write_playbook(POSTGRES, LEDGER)
    assert look_up(text).matches == []


def test_most_other_wordings_are_answered_and_few_other_problems(home, write_playbook, own_matches):
    home.playbook.write_bytes((DATA / "playbook.yaml").read_bytes())
    questions = yaml.safe_load((DATA / "questions.yaml").read_bytes())
    unknown = questions.pop("unknown")
    known = [(text, answer) for answer, texts in questions.items() for text in texts]
    missed = [text for text, answer in known if own_matches(text)[:1] != [answer]]
    false = [text for text in unknown if own_matches(text)]
    assert len(missed) <= 0.15 * len(known), missed
    assert len(false) <= 0.06 * len(unknown), false


@pytest.mark.parametrize("words", ["closed periods", "ledger", "cloesd peroid"])
def test_the_loose_search_takes_a_word_or_two_even_misspelled(home, write_playbook, words):
    write_playbook(POSTGRES, LEDGER)
    with Library.open(home, None) as library:
        assert library.search(words, limit=1)[0].pattern.id == "slsm-002"


def test_a_regex_that_matches_beside_the_cause_is_only_possible(write_playbook, look_up):
    write_playbook({"pattern": "quota of widgets"})
    answer = look_up("INFO checking the quota of widgets\nINFO fine\nERROR the flux capacitor wobbles\n")
    assert (answer.matches, answer.possible[0].pattern.id) == ([], "slsm-001")


@pytest.mark.parametrize(
    ("regex", "expected"),
    [
        (r"ERROR \[billing\] export", ["slsm-001"]),
        (r"export failed[\s\S]*KeyError", ["slsm-001"]),
        (r"row\[.sku.\]\nKeyError", ["slsm-001"]),
        (r"started[\s\S]*KeyError", []),
    ],
)
def test_a_regex_may_take_in_the_header_and_span_the_lines_of_one_error(write_playbook, own_matches, regex, expected):
    write_playbook({"pattern": regex})
    log = (
        "2026-05-01 10:00:00 INFO [billing] started\n2026-05-01 10:00:01 ERROR [billing] export failed\n"
        'Traceback (most recent call last):\n  File "a.py", line 2, in f\n    row["sku"]\nKeyError: \'sku\'\n'
    )
    assert own_matches(log) == expected


def trace(module, function):
    return f"Traceback (most recent call last):\n  File \"/srv/shop/{module}.py\", line 2, in {function}\nKeyError: 'sku'\n"


def test_a_pattern_with_a_place_is_sure_only_of_errors_there(write_playbook, look_up, own_matches):
    write_playbook({"pattern": "KeyError: 'sku'", "symptoms": ["KeyError: 'sku'"], "place": "cart.total"})
    assert own_matches(trace("cart", "total")) == ["slsm-001"]
    for text, doubt in (
        (trace("stock", "reserve"), "this comes from `stock.reserve`"),
        ("KeyError: 'sku'", "no trace"),
    ):
        assert own_matches(text) == []
        assert [doubt in match.why for match in look_up(text).possible if match.pattern.id == "slsm-001"] == [True]


def test_the_pattern_for_this_place_comes_before_one_for_any(write_playbook, own_matches):
    write_playbook({"pattern": "KeyError: 'sku'"}, {"pattern": "KeyError: .sku", "place": "cart.total"})
    assert own_matches(trace("cart", "total")) == ["slsm-002", "slsm-001"]


@pytest.mark.parametrize(("fix", "expected"), [("make migrate", ["slsm-001"]), ("make orders-table", [])])
def test_a_name_may_differ_where_no_fix_depends_on_it(write_playbook, own_matches, fix, expected):
    known = 'ERROR: relation "orders" does not exist'
    write_playbook(seen(known, 'relation "orders" does not exist', fixes=[{"step": "Run", "command": fix}]))
    assert own_matches(known.replace("orders", "invoices")) == expected


def test_a_pattern_for_one_missing_command_is_not_for_the_next(write_playbook, own_matches):
    write_playbook(seen("lint.sh: line 2: shfmt: command not found", r"line \d+: shfmt: command not found"))
    assert own_matches("lint.sh: line 7: yamllint: command not found") == []


def test_a_known_problem_gives_way_to_the_one_that_it_follows_from(write_playbook, look_up):
    denied = "git@example.com: Permission denied (publickey)."
    write_playbook(seen(denied, r"Permission denied \(publickey\)"))
    output = (
        "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@\n"
        "@         WARNING: UNPROTECTED PRIVATE KEY FILE!          @\n"
        "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@\n"
        "Permissions 0644 for 'id' are too open.\nThis private key will be ignored.\n"
        f'Load key "id": bad permissions\n{denied}\n'
    )
    answer = look_up(output)
    assert [match.pattern.id for match in answer.matches] == ["starter-ssh-key-permissions"]
    assert answer.possible[0].pattern.id == "slsm-001"


@pytest.mark.parametrize(
    ("title", "expected"), [("No space left on the disk", ["slsm-001"]), ("Backup disk mount is slow", [])]
)
def test_a_title_that_names_a_known_problem_brings_its_pattern_up(write_playbook, look_up, title, expected):
    write_playbook({"title": title, "pattern": "frob jammed"})
    matches, possible, _ = look_up("Error: ENOSPC, write")
    assert [each.pattern.id for each in (*matches, *possible) if each.pattern.origin != "starter"] == expected


def test_a_pattern_for_another_case_of_a_catch_all_stays_possible(write_playbook, look_up):
    write_playbook(
        seen("java.net.ConnectException: Connection refused", r"java\.net\.ConnectException: Connection ref")
    )
    answer = look_up("connect ECONNREFUSED 127.0.0.1:5432")
    assert [match.pattern.id for match in answer.matches] == ["starter-postgres-refused"]
    assert [match.pattern.id for match in answer.possible] == ["slsm-001"]
