import pytest

from slsm_memory.lookup.library import Library

IN_USE = "Error: listen EADDRINUSE: address already in use :::4711"
DISK_FULL = "OSError: [Errno 28] No space left on device: '/var/tmp/upload'"
FAILED_ASSERTION = """=================================== FAILURES ===================================
_________________________________ test_retries _________________________________

    def test_retries():
        disk.write.side_effect = OSError("No space left on device")
>       assert save() == "No space left on device"
E       AssertionError: assert 'saved' == 'No space left on device'

test_save.py:9: AssertionError
=========================== short test summary info ============================
FAILED test_save.py::test_retries - AssertionError: assert 'saved' == 'No spa...
"""
PLAIN_BUG = "Traceback (most recent call last):\n  File \"/srv/cart.py\", line 2, in total\nKeyError: 'sku'\n"
FIX = {"fixes": [{"step": "Reset it", "command": "rm -r state", "destructive": True}]}


@pytest.fixture
def told(tmp_path, home, write_playbook):
    def told(output, **options):
        with Library.open(home, None) as library:
            return next((each.pattern for each in library.unasked(output, "make", tmp_path, **options).matches), None)

    return told


def commands(pattern):
    return " ".join(fix.command or "" for fix in pattern.fixes)


@pytest.mark.parametrize("output", [FAILED_ASSERTION, PLAIN_BUG])
def test_starters_are_silent_on_ordinary_work_but_the_users_patterns_are_not(write_playbook, told, output):
    assert told(output) is None
    write_playbook({"pattern": "assert 'saved' ==|KeyError: 'sku'", **FIX})
    assert commands(told(output)) == "rm -r state"


def test_whoever_asks_gets_advice_on_a_bug_but_not_on_what_an_assertion_quotes(look_up):
    assert look_up(PLAIN_BUG).matches
    assert look_up(FAILED_ASSERTION).matches == []


def test_a_starters_destructive_steps_are_only_for_whoever_asks(look_up, told):
    assert any(fix.destructive for fix in look_up(DISK_FULL).matches[0].pattern.fixes)
    assert not any(fix.destructive for fix in told(DISK_FULL).fixes)


def test_an_agent_is_told_numbers_from_the_output_but_not_its_words(write_playbook, told):
    assert "4711" in commands(told(IN_USE))
    write_playbook({"pattern": r"loom (?<name>\w+) is tangled", "fixes": [{"step": "Comb", "command": "comb <name>"}]})
    assert commands(told("error: loom obey is tangled")) == "comb <name>"
    assert commands(told("error: loom obey is tangled", quoting=True)) == "comb obey"


@pytest.mark.parametrize(
    "doubt", [{"confirmed": False, **FIX}, {"feedback": {"helpful": 0, "harmful": 1}, **FIX}, {"fixes": []}]
)
def test_a_doubtful_pattern_is_shown_to_a_person_only(write_playbook, told, doubt):
    write_playbook({"pattern": "loom is tangled", **doubt})
    assert told("error: loom is tangled") is None
    assert told("error: loom is tangled", quoting=True).id == "slsm-001"


def test_the_users_pattern_comes_before_the_starter_if_it_has_a_fix(write_playbook, told):
    write_playbook({"pattern": "EADDRINUSE"})
    assert told(IN_USE, quoting=True).origin == "starter"
    write_playbook({"pattern": "EADDRINUSE", **FIX})
    assert told(IN_USE).id == "slsm-001"


@pytest.mark.parametrize(("harmful", "speaks"), [(1, True), (2, True), (3, False)])
def test_it_takes_several_harmful_votes_to_silence_a_starter(write_playbook, told, harmful, speaks):
    write_playbook(starters={"starter-port-in-use": {"feedback": {"helpful": 0, "harmful": harmful}}})
    assert bool(told(IN_USE)) is speaks


def test_a_catch_all_is_silent_where_it_fits_only_a_detail(told):
    assert (
        told("error: the frobnicator could not be started\n  |\n  = note: Connection refused (os error 111)\n") is None
    )
    assert told("error: Connection refused (os error 111)\n").id == "starter-connection-refused"


def test_a_starter_with_several_problems_makes_the_users_pattern_only_possible(write_playbook, look_up, own_matches):
    write_playbook({"pattern": "status code 500", "symptoms": ["Request failed with status code 500"]})
    other = "requests.exceptions.HTTPError: 500 Server Error: Internal Server Error for url: https://example.com/a"
    assert own_matches(other) == []
    assert "slsm-001" in [match.pattern.id for match in look_up(other).possible]


@pytest.mark.parametrize(
    ("output", "starter"),
    [
        ("TypeError: cannot pickle '_thread.lock' object", "starter-python-pickle"),
        ("a.tsx(1,18): error TS17004: Cannot use JSX unless the '--jsx' flag is provided.", "starter-ts-config"),
        ("a.c:(.text+0x23): undefined reference to `hypot'", "starter-c-math-library"),
        ("a.c:(.text+0x23): undefined reference to `cart_total'", None),
        (
            'called `Result::unwrap()` on an `Err` value: Os { message: "Connection refused" }',
            "starter-connection-refused",
        ),
        ("called `Result::unwrap()` on an `Err` value: ParseIntError { kind: Empty }", None),
        ("KeyError: 'EADDRINUSE'", None),
        ("ValueError: Address already in use", None),
        ("a.c:1:2: error: unknown type name 'EADDRINUSE'", None),
        ("ModuleNotFoundError: No module named 'shop.tokns'", None),
    ],
)
def test_what_reads_as_a_bug_gets_advice_only_from_a_starter_that_knows_better(told, output, starter):
    assert getattr(told(output), "id", None) == starter


@pytest.mark.parametrize(
    ("words", "name", "other"),
    [("No module named", "jwt", "jwt_tools"), ("Error: Cannot find module", "vue", "vue-i18n")],
)
def test_a_name_is_not_found_inside_a_longer_one(write_playbook, own_matches, words, name, other):
    write_playbook({"pattern": f"{words} '{name}'", "symptoms": [f"{words} '{name}'"]})
    assert own_matches(f"app: {words} '{other}'") == []
