import pytest

from slsm_reflect.output.causes import MAX_CAUSES, causes_in, reads_as_error
from slsm_reflect.output.terminal import rendered
from slsm_reflect.rules import NO_RULES, Rules

CRASH = 'Traceback (most recent call last):\n  File "app.py", line 9, in total\n    raise E("disk full")\n'


def strong(output, command=""):
    return [cause.message for cause in causes_in(output, NO_RULES, command) if cause.is_strong]


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        ("the database is slow since the upgrade", ["the database is slow since the upgrade"]),
        ("2026-03-02 10:00:01 INFO up\n2026-03-02 10:00:02 ERROR Pool is closed\n", ["Pool is closed"]),
        ("2026-03-02 10:00:02 WARN Pool is nearly empty\n2026-03-02 10:00:03 INFO up\n", ["Pool is nearly empty"]),
        (f"ERROR cache refused the connection\n{CRASH}KeyError: 'sku'\n", ["KeyError: 'sku'"]),
        ("error: db refused us\ndb is ready\n\n\nerror: no such table\n", ["error: no such table"]),
        ("VERSION is not set\nmake: *** [Makefile:2: all] Error 1\n", ["VERSION is not set"]),
        (
            "rm: cannot remove 'a'\nrm: cannot remove 'b'\nmake: [Makefile:2: all] Error 1 (ignored)\n"
            "make: *** [Makefile:3: all] Error 1\n",
            ["make: *** [Makefile:3: all] Error 1"],
        ),
        (
            "make: ctags: No such file or directory\nmake: [Makefile:2: all] Error 127 (ignored)\n"
            "error: no zone table\nmake: *** [Makefile:3: all] Error 1\n",
            ["error: no zone table"],
        ),
        ("cc a.c\nmake: *** [Makefile:2: all] Error 1\n", ["make: *** [Makefile:2: all] Error 1"]),
        ("error: no zone table\nBuild failed with 1 error.\n", ["error: no zone table"]),
        ("src/a.js:1:throw Error('cannot bind')\ngrep: test: No such file\n", ["grep: test: No such file"]),
        ("-- Could NOT find OpenSSL", ["-- Could NOT find OpenSSL"]),
        ("WARNING: root\nchecking for cc... cc\nError: No module\n\n  on main.tf line 1:\n", ["Error: No module"]),
        (" \n\n", []),
        ("error: refused\nretrying\nerror: refused\nretrying\nsaved a.json\nerror: no key\n", ["error: no key"]),
        ("error: refused\nretrying\ngiving up\nerror: no server\n", ["error: refused", "error: no server"]),
        ("error: refused\nretrying\nerror: no server\n", ["error: refused", "error: no server"]),
    ],
)
def test_what_patterns_are_matched_against(output, expected):
    assert strong(output) == expected


@pytest.mark.parametrize(
    ("output", "command", "expected"),
    [
        ("error: gpg failed to sign\nfatal: failed to write commit\n", "", "error: gpg failed to sign"),
        ("+ rm a\nrm: cannot remove 'a'\n+ cp b c\ncp: cannot stat 'b'\n", "", "cp: cannot stat 'b'"),
        ("error: no cache\n" + "working\n" * 9 + "error: no zone table\n", "", "error: no zone table"),
        ("error: no cache\ncat: b.log: No such file\n", "/bin/cat a.log b.log", "cat: b.log: No such file"),
        ("ls: unrecognized option '-z'\nTry 'ls --help' for more.\n", "", "ls: unrecognized option '-z'"),
        ("Installing\n\nThe lock file is behind the manifest.\n", "", "The lock file is behind the manifest."),
        (
            "[DEPRECATED] Name a source.\nYour Ruby is 3.1, but 3.3 is needed\n",
            "",
            "Your Ruby is 3.1, but 3.3 is needed",
        ),
        ("DeprecationWarning: use b\nThe lock file is behind\n", "", "The lock file is behind"),
    ],
)
def test_which_comes_first(output, command, expected):
    assert strong(output, command)[0] == expected


@pytest.mark.parametrize(
    ("output", "kind"),
    [
        ("TypeError: total is not a function", "bug"),
        ("SyntaxError: Cannot use import statement outside a module", "other"),
        ("a.c:1:10: fatal error: sndfile.h: No such file or directory", "other"),
        ("a.ts(1,8): error TS2307: Cannot find module './cart'", "bug"),
        ("AssertionError: 'ok' != 'Connection refused'", "assertion"),
        ("error: expected a newer schema", "other"),
    ],
)
def test_kinds(output, kind):
    assert causes_in(output, NO_RULES)[0].diagnosis.fault.value in {
        "bug": ["code"],
        "other": ["environment", "unknown"],
    }.get(kind, [kind])


def test_the_text_has_the_trace_but_not_the_source():
    (cause,) = causes_in(f"{CRASH}KeyError: 'sku'\n", NO_RULES)
    assert (cause.line, cause.start_line, cause.end_line) == (4, 1, 4)
    assert "in total" in cause.text
    assert "disk full" not in cause.text


def test_the_text_of_a_failed_test_has_neither_its_diff_nor_its_log():
    output = (
        "____ test_a ____\n>   assert save('disk full') == 1\nE   assert 0 == 1\nE     - timed out\n\n"
        "test_a.py:7: AssertionError\n---- Captured stdout call ----\nError: refused\n"
    )
    assert causes_in(output, NO_RULES)[0].text == "assert 0 == 1\ntest_a.py:7: AssertionError"


def test_secrets_are_redacted():
    (cause,) = causes_in("a.c:1:2: error: cannot reach postgres://app:hunter2pw@db/shop\n  hunter\n", NO_RULES)
    assert "hunter2pw" not in cause.message + cause.text


def test_there_is_a_limit():
    assert len(causes_in("".join(f"a.c:{n}:1: error: no zoom\n" for n in range(99)), NO_RULES)) == MAX_CAUSES


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        ("  ● total\n\n    expect(received).toBe(expected)\n", True),
        ("fatal: not a git repository\n", True),
        ("checking for zone.h... not found\nchecking for gcc... gcc\n", False),
        ("=== RUN   TestA\nerror: refused\n--- PASS: TestA (0.00s)\nPASS\n", False),
        ("error: db refused us\ndb is ready\n", False),
        ("error: the flaky one\n", False),
    ],
)
def test_reading_as_an_error(output, expected):
    assert reads_as_error(output, Rules(ignore=("flaky",))) is expected


@pytest.mark.parametrize(
    ("raw", "shown"),
    [
        ("40%\r\x1b[Kerror: torn\r\r", "error: torn"),
        ("⠋ linking\x1b[1G\x1b[0Kerror: torn", "error: torn"),
        ("-\b\\\berror: torn\x07", "error: torn"),
        ("^[[1m^[[31merror^[[0m: torn", "error: torn"),
        ("linking^[[1G^[[0Kerror: torn", "error: torn"),
        ("grep '^[[:alpha:]]' a", "grep '^[[:alpha:]]' a"),
        ("\x1b[8mha:////4PZ+LCAA=\x1b[0merror: torn", "error: torn"),
        ("\x1b(B\x1b[m\tat a.b\x1b]8;;file:///a\x1b\\", "\tat a.b"),
    ],
)
def test_rendering(raw, shown):
    assert rendered(raw) == shown


@pytest.mark.parametrize(
    ("ending", "is_error"),
    [
        ("--- PASS: TestRetry (0.00s)\nPASS\nok  \tshop\t0.1s", False),
        ("Tests:       5 passed, 5 total", False),
        ("===== 5 passed in 0.1s =====", False),
        ("===== 5 passed, 1 error in 0.1s =====", True),
        ("--- FAIL: TestPay (0.00s)\nFAIL\tpay\t0.1s\nok  \tshop\t0.1s", True),
        ("ok  \tshop\t0.1s\nerror: the upload was refused", True),
    ],
)
def test_what_passing_tests_logged_is_no_failure(ending, is_error):
    assert reads_as_error(f"ERROR dial tcp 127.0.0.1:5432: connection refused\n{ending}\n", NO_RULES) == is_error


AT_TOP = 'Traceback (most recent call last):\n  File "{}", line 4, in <module>\n    load()\n{}\n'
NO_MODULE = "ModuleNotFoundError: No module named 'ujson'"
IMPORTED = AT_TOP.format("build.py", NO_MODULE)


@pytest.mark.parametrize(
    ("warning", "later", "cause"),
    [
        ("WARNING:root:using the slow parser", "ERROR:root:the schema is stale", "the schema is stale"),
        ("2026-03-02 10:00:01 WARNING could not load it", "error: the schema is stale", "error: the schema is stale"),
        ("WARNING: using the slow parser", AT_TOP.format("build.py", "KeyError: 'sku'"), "KeyError: 'sku'"),
    ],
)
def test_a_traceback_that_was_logged_with_a_warning_is_not_why_a_later_error_came(warning, later, cause):
    assert strong(f"{warning}\n{IMPORTED}{later}\n") == [cause]


@pytest.mark.parametrize(
    ("warning", "later"),
    [
        ("WARNING:root:no config was found", ""),
        ("WARNING:root:no config was found", "make: *** [Makefile:3: all] Error 1"),
        ("WARNING:root:no config was found", "error: the build said No module named 'ujson'"),
        ("WARNING:root:running as root", "error: the image was not built"),
        ("WARNING: no config was found", "ERROR: the image was not built"),
        ("WARNING:root:running as root", AT_TOP.format("run.py", "RuntimeError: the image was not built")),
    ],
)
def test_a_crash_that_merely_follows_a_warning_is_still_the_cause(warning, later):
    assert strong(f"{warning}\n{IMPORTED}{later}\n")[0] == NO_MODULE
