import pytest

from slsm_reflect.output.causes import MAX_CAUSES, causes_in, reads_as_error
from slsm_reflect.output.terminal import rendered
from slsm_reflect.rules import NO_RULES, Rules

CRASH = 'Traceback (most recent call last):\n  File "app.py", line 9, in total\n    raise E("disk full")\n'
CHATTER = "".join(f"Compiling tiles part {n}\n" for n in range(150))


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
        ("\x1b(B\x1b[m\tat a.b\x1b]8;;file:///a\x1b\\", "\tat a.b"),
    ],
)
def test_rendering(raw, shown):
    assert rendered(raw) == shown


def github(steps, prefix=""):
    lines = []
    for command, output, code in steps:
        lines += [f"##[group]Run {command}", f"\x1b[36;1m{command}\x1b[0m", "##[endgroup]", *output.splitlines()]
        lines += [f"##[error]Process completed with exit code {code}."] * bool(code)
    return "".join(f"{prefix}2026-03-02T10:00:01.1234567Z {line}\n" for line in lines)


def gitlab(steps):
    (_, before, _), (command, output, _), (_, after, _) = steps
    return (
        f"section_start:1:step_script\r\x1b[0K$ setup\n{before}\x1b[32;1m$ {command}\x1b[0;m\n{output}"
        f"section_end:2:step_script\r\x1b[0Ksection_start:2:after_script\r\x1b[0K\n$ clean\n{after}"
        "section_end:3:after_script\r\x1b[0K\x1b[31;1mERROR: Job failed: exit code 1\n"
    )


def travis(steps):
    return "".join(
        f"travis_time:start:0a\r\x1b[0K$ {command}\r\n{output}travis_time:end:0a:start=1\r\x1b[0K"
        f'The command "{command}" exited with {code}.\r\n'
        for command, output, code in steps
    )


@pytest.mark.parametrize("padding", ["", CHATTER], ids=["short", "long"])
@pytest.mark.parametrize("system", [github, lambda steps: github(steps, "build\tUNKNOWN STEP\t"), gitlab, travis])
def test_the_failed_step_has_the_cause(system, padding):
    cause = "error: linker `musl-gcc` not found"
    log = system(
        [
            ("setup", f"error: could not restore the cache\n{padding}", 0),
            ("cargo build", f"{padding}{cause}\nerror: could not compile `shop` due to 1 previous error\n", 1),
            ("clean", "rm: cannot remove 'out': No such file or directory\n", 0),
        ]
    )
    first = causes_in(log, NO_RULES)[0]
    assert first.message == cause
    assert strong(log) == [cause]
    assert cause in log.split("\n")[first.line - 1]


def test_a_long_ci_log_lists_every_diagnostic_of_the_failed_step():
    found = "".join(f"src/a.c:{n}:1: error: no zoom\n" for n in range(1, 7))
    log = github([("make", f"{CHATTER}{found}make: *** [Makefile:2: all] Error 1\n", 2)])
    assert sorted(strong(log)) == found.splitlines()


def test_the_weights_find_a_cause_with_no_word_of_error():
    log = travis([("make lint", f"{CHATTER}README.md:86:Line longer than 80 characters.\n", 1)])
    assert causes_in(log, NO_RULES)[0].message == "README.md:86:Line longer than 80 characters."


def test_a_step_that_fails_in_silence_is_not_given_the_words_of_the_step_before():
    log = github([("setup", "Using the cached toolchain\n", 0), ("./check.sh", "", 1)])
    assert strong(log) == ["Error: Process completed with exit code 1."]


def test_the_header_of_a_github_step_is_no_cause():
    log = github([("setup", CHATTER, 0), ("./check.sh || echo 'error: check failed'", "The lock file is old.", 1)])
    assert not any("check.sh" in cause.message for cause in causes_in(log, NO_RULES))


@pytest.mark.parametrize("padding", ["", CHATTER], ids=["short", "long"])
def test_cleaning_up_after_a_failure_is_no_cause(padding):
    steps = [("setup", padding, 0), ("./check.sh", "The lock file is old.\n", 1)]
    harmless = "fatal: No url found for submodule path 'docs'\n"
    for log in (f"{github(steps)}Post job cleanup.\n{harmless}", gitlab([*steps, ("", harmless, 0)])):
        assert strong(log)[0] == "The lock file is old."


def test_in_gitlab_an_upload_may_fail_after_the_script_passed():
    log = (
        "section_start:1:step_script\r\x1b[0K$ make\nerror: no cache\nsection_end:2:step_script\r\x1b[0K"
        "section_start:2:upload_artifacts_on_success\r\x1b[0KUploading artifacts for successful job\n"
        "FATAL: too large\nERROR: Job failed: exit code 1\n"
    )
    assert [message[-9:] for message in strong(log)] == ["too large"]
