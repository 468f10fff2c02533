"""The reports of test runners."""

from slsm_reflect.output.tools.tool import DEEPER, FIRST_LINE, THROWN, Role, Tool

_RUBY_THROWN = r"\s*[A-Z]\w*(?:::\w+)+:"
_TRACEBACK = r"Traceback \(most recent"
_EXPECTED = r"\s*(?:[Ee]xpect(?:ed)?\b|Failed asserting|Assertion |match \(=\) failed)"
_PYTEST_HEAD = r"_+ [^_ ].* _+$|_+ _[^ ].* _+$"


def _numbered(before: str, after: str) -> tuple[str, ...]:
    return tuple(f"\n{before}{number}){after}" for number in ("0", "00", "000"))


TEST_RUNNERS = (
    Tool(
        "pytest",
        Role.TEST,
        ("\n_", "\nE   "),
        rf"{_PYTEST_HEAD}|E   (?! *\[ *\d+%\]$)",
        until=rf"={{3,}} .* =|!{{3,}} |-+ (?:coverage|generated)|\d+ (?:failed|passed|error)|{_PYTEST_HEAD}",
        needs=r"E   |Traceback \(|-+ Captured|import file mismatch|.*\.py:\d+|.*\b(?:pytest|XPASS)",
        aside="-+ Captured ",
        says=(r"E {1,7}((?:assert |[\w.]+: |[\w.]+$).*)", r"E +(\S.*)", _TRACEBACK, FIRST_LINE),
        only_if_said=True,
    ),
    Tool("pytest-summary", Role.SUMMARY, ("\nFAILED ", "\nERROR "), r"(?:FAILED|ERROR) \S+\.py(?:::\S.*|$| - )"),
    Tool("pytest-progress", Role.CHATTER, (".py::",), r"(?:\[gw\d+\] .*)?\S+\.py::\S+"),
    Tool("pytest-warnings", Role.CHATTER, (" warnings summary ",), "=+ warnings summary", until="-- Docs: |=|\\d+ "),
    Tool(
        "unittest",
        Role.TEST,
        ("\nERROR: ", "\nFAIL: "),
        r"(?:ERROR|FAIL): [\w.]+ \([\w.]+\)",
        until=r"={70}|Ran \d+ test|(?:ERROR|FAIL): [\w.]+ \(",
        needs="-{70}",
        aside="Std(?:out|err):$|-+ >> begin captured",
        says=(_TRACEBACK,),
    ),
    Tool(
        "doctest",
        Role.TEST,
        ("\nFailed example:",),
        "Failed example:$",
        body="    |Expected|Got|Exception raised:",
        margin="    ",
        says=(_TRACEBACK, "Expected"),
    ),
    Tool("unittest-progress", Role.CHATTER, (") ... ",), r"test\w* \([\w.]+\) \.\.\. "),
    Tool(
        "jest-console", Role.CHATTER, ("  console.", "● Console"), r" +(?:console\.\w+(?: \S+:\d+)?|● Console)$", DEEPER
    ),
    Tool("jest-summary", Role.SUMMARY, ("all failing tests",), "Summary of all failing tests", until="Test Suites: "),
    Tool(
        "jest",
        Role.TEST,
        ("  ● ",),
        " {2,6}● ",
        DEEPER,
        says=(f"{_EXPECTED}|{THROWN}", FIRST_LINE),
        because=" +Cause:()$",
    ),
    Tool("vitest-console", Role.CHATTER, ("\nstdout | ", "\nstderr | "), r"std(?:out|err) \| ", until="$"),
    Tool("vitest-progress", Role.CHATTER, (" ❯ ",), r" ❯ .* \(\d+ tests? \|", body="   "),
    Tool(
        "vitest", Role.TEST, (" FAIL  ",), r" FAIL  .*(?: > | \[ )", until="⎯| FAIL  | Test Files", says=(FIRST_LINE,)
    ),
    Tool(
        "node-test",
        Role.TEST,
        ("\ntest at ",),
        r"test at \S+:\d+:\d+$",
        body="✖ |  ",
        says=(THROWN, r"  +\S"),
    ),
    Tool(
        "node-test-progress", Role.SUMMARY, ("✖ ",), r" *✖ (?:.* \([\d.]+ms\)$|failing tests:)", DEEPER, says=(THROWN,)
    ),
    Tool(
        "minitest",
        Role.TEST,
        ("Failure:\n", "Error:\n"),
        r"(?: +\d+\) )?(?:Failure|Error):$",
        until="$",
        needs=r"[A-Z][\w:]*.*#test_",
        says=(r".*#test_.*:()$",),
    ),
    Tool(
        "mocha",  # and RSpec, ExUnit and Playwright, which number their failures in the same way
        Role.TEST,
        _numbered("  ", " ") + _numbered("  ", "\n"),
        r"  \d+\)(?: |$)",
        body=r" {4}|\t|.* !==? ",
        needs=rf"\s+at |\s+# \S+:\d|\s+stacktrace:|{THROWN}|\s+Failure/Error",
        aside=r"\s+The following output was logged",
        says=(
            rf"{THROWN}|{_RUBY_THROWN}|\s+\*\* \(|{_EXPECTED}(?!.*:$)",
            _EXPECTED,
            r"\s+Failure/Error: .*()$",
        ),
    ),
    Tool(
        "phpunit",  # and JUnit's own runner
        Role.TEST,
        _numbered("", " "),
        r"\d+\) (?:[\w\\]+::\w+|\w+(?:\[.*\])?\([\w.$]+\)$)",
        until=r"\d+\) |--$|FAILURES!|ERRORS!|OK, but|There w(?:as|ere) \d",
        says=(f"{_EXPECTED}|{THROWN}", FIRST_LINE),
    ),
    Tool("jasmine", Role.TEST, _numbered("", " "), r"\d+\) ", DEEPER, needs="  Message:$", says=("  Message:()$",)),
    Tool(
        "tap",
        Role.TEST,
        ("not ok 0",),
        r"\s*not ok \d+",
        body=r"\s|#",
        until=r"\s*(?:(?:not )?ok \d|# Subtest|1\.\.\d)",
        says=(r"\s+(?:error|message): (?:[|>]-?)?['\"]?(.*?)['\"]?$", r"# (\S+: line \d+: .*)", r"# +(`.*' failed.*)"),
    ),
    Tool("test-more", Role.TEST, ("Failed test",), r"\s*# +Failed test", body=r"\s*#  ", margin=r"\s*# +"),
    Tool(
        "prove-summary",
        Role.ECHO,
        ("\nTest Summary Report", "# Looks like you failed"),
        "Test Summary Report|# Looks like you failed",
        body=r"-+$|\S+ +\(Wstat|  |Files=|Result: ",
    ),
    Tool(
        "go-test",  # one report holds the tests of a whole package, since their lines may interleave
        Role.TEST,
        ("=== RUN ", "--- FAIL: "),
        r"\s*(?:=== RUN |--- FAIL: )",
        until=r"(?:FAIL|PASS|ok)(?:\s|$)|panic: |fatal error: |exit status \d",
    ),
    Tool(
        "cargo-test",
        Role.TEST,
        (" stdout ----",),
        "---- .* stdout ----$",
        until="---- .* ----$|(?:failures|successes):$|test result: ",
        says=("thread '.* panicked at ", "Error: |error(?:\\[\\w+\\])?: ", "note: (test did not panic.*)"),
        only_if_said=True,
    ),
    Tool("cargo-test-progress", Role.CHATTER, (" ... ",), r"test \S.* \.\.\. \w+"),
    Tool(
        "googletest",
        Role.TEST,
        ("[ RUN      ]",),
        r"\[ RUN      \]",
        until=r"\[ RUN      \]",
        last=r"\[ +(?:OK|FAILED|SKIPPED) +\]",
        needs=r"\[ +(?:OK|FAILED|SKIPPED) +\]",
        says=(r".*: (?:Failure|error:) ?(.*)$",),
        only_if_said=True,
    ),
    Tool(
        "surefire",
        Role.TEST,
        ("<<< FAILURE!", "<<< ERROR!"),
        r"(?!.*Tests run: ).* <<< (?:FAILURE|ERROR)!$",
        until=r"\[(?:ERROR|INFO|WARNING)\]|.* <<< |Running |Results ?:",
        says=(FIRST_LINE,),
    ),
    Tool("gradle-test", Role.TEST, (" FAILED\n",), r"[^\s>].* > .* FAILED$", DEEPER, says=(FIRST_LINE,)),
    Tool(
        "dotnet-test",
        Role.TEST,
        ("  Failed ",),
        r"  Failed \S.* \[[^\]]+s\]$",
        until=r"  (?:Failed|Passed|Skipped) \S|(?:Failed|Passed)!|Test Run |Total tests",
        aside=r"\s*Standard (?:Output|Error) Messages:",
        says=(r"\s*Error Message:()$",),
    ),
    Tool(
        "scalatest",
        Role.TEST,
        ("*** FAILED ***",),
        r"\[info\] +- .* \*\*\* FAILED \*\*\*",
        body=r"\[info\]   +[^- ]",
        margin=r"\[info\] ",
        says=(FIRST_LINE,),
    ),
)
