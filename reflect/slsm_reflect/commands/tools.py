"""The reports of test runners, compilers, linters, package managers and build tools, one entry each.

What any program prints, such as a stack trace or a line that starts with "error:", is left to the reader of logs.
Every entry has a sample of the same name in tests/causes/reports.
"""

from enum import Enum
from typing import NamedTuple

from slsm_reflect.commands import ci


class Role(Enum):
    TEST = "a failed test"
    DIAGNOSTIC = "what a compiler or linter found"
    FAILURE = "a tool's account of why it stopped"
    ERROR = "an error in no known report"
    WARNING = "a warning in no known report"
    SUMMARY = "repeats causes that were reported before"
    ECHO = "says only that something failed"
    CHATTER = "may hold an error's words, and is none"
    TEXT = "any other line"


class Tool(NamedTuple):
    """All regexes match at the start of a line. With neither `body` nor `until`, a report is one line."""

    name: str
    role: Role
    signs: tuple[str, ...]  # a head holds one of these, where 0 is any digit and \n the line's start or end
    head: str
    body: str = ""  # the lines that continue the report, with blank lines between them
    until: str = ""  # the first line after the report
    last: str = ""  # the report's last line
    needs: str = ""  # without such a line, the head was something else
    margin: str = ""  # taken off every line
    aside: str = ""  # from such a line on, the report quotes what the test logged
    says: tuple[str, ...] = ()  # the line with the cause, by preference; its group, or if that is empty the next line
    nests: bool = False  # it quotes another program's output, where the cause is looked for first
    only_if_said: bool = False  # with no line that `says` finds, nothing failed; otherwise the head is the cause


DEEPER = "lines that are indented further than the head"

_THROWN = r"\s*(?:[\w$]+(?:\.|::|\\))*[\w$]*(?:Error|Exception|Failure|Timeout|Exit)\b(?: \[\w+\])?(?::|$)"
_RUBY_THROWN = r"\s*[A-Z]\w*(?:::\w+)+:"
_TRACEBACK = r"Traceback \(most recent"
_EXPECTED = r"\s*(?:[Ee]xpect(?:ed)?\b|Failed asserting|Assertion |match \(=\) failed)"
_FIRST_LINE = r"\s*\S"
_GO_TEST = r"\s*(?:=== RUN |--- FAIL: )"
_PYTEST_HEAD = r"_+ [^_ ].* _+$|_+ _[^ ].* _+$"
_MAVEN = r"\[(?:ERROR|INFO|WARNING)\] ?"
_PLACE = r"[^\s:]+\.\w{1,6}:\d+"

_TEST_RUNNERS = (
    Tool(
        "pytest",
        Role.TEST,
        ("\n_", "\nE   "),
        rf"{_PYTEST_HEAD}|E   ",
        until=rf"={{3,}} .* =|!{{3,}} |-+ (?:coverage|generated)|\d+ (?:failed|passed|error)|{_PYTEST_HEAD}",
        needs=r"E   |Traceback \(|-+ Captured|.*\.py:\d+|.*\b(?:pytest|XPASS)",
        aside="-+ Captured ",
        says=(r"E {1,7}((?:assert |[\w.]+: |[\w.]+$).*)", r"E +(\S.*)", _TRACEBACK, _FIRST_LINE),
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
    Tool("unittest-progress", Role.CHATTER, (") ... ",), r"test\w* \([\w.]+\) \.\.\. "),
    Tool(
        "jest-console", Role.CHATTER, ("  console.", "● Console"), r" +(?:console\.\w+(?: \S+:\d+)?|● Console)$", DEEPER
    ),
    Tool("jest-summary", Role.SUMMARY, ("all failing tests",), "Summary of all failing tests", until="Test Suites: "),
    Tool("jest", Role.TEST, ("  ● ",), " {2,6}● ", DEEPER, says=(f"{_EXPECTED}|{_THROWN}", _FIRST_LINE)),
    Tool("vitest-console", Role.CHATTER, ("\nstdout | ", "\nstderr | "), r"std(?:out|err) \| ", until="$"),
    Tool("vitest-progress", Role.CHATTER, (" ❯ ",), r" ❯ .* \(\d+ tests? \|", body="   "),
    Tool(
        "vitest", Role.TEST, (" FAIL  ",), r" FAIL  .*(?: > | \[ )", until="⎯| FAIL  | Test Files", says=(_FIRST_LINE,)
    ),
    Tool("ava", Role.SUMMARY, ("[fail]: ",), r" +✘ \[fail\]: "),
    Tool(
        "node-test",
        Role.TEST,
        ("\ntest at ",),
        r"test at \S+:\d+:\d+$",
        body="✖ |  ",
        says=(_THROWN, r"  +\S"),
    ),
    Tool(
        "node-test-progress", Role.SUMMARY, ("✖ ",), r" *✖ (?:.* \([\d.]+ms\)$|failing tests:)", DEEPER, says=(_THROWN,)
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
        ("0) ", "0)\n"),
        r" {1,2}\d+\)(?: |$)",
        body=r" {4}|\t|.* !==? ",
        needs=rf"\s+at |\s+# \S+:\d|\s+stacktrace:|{_THROWN}|\s+Failure/Error",
        aside=r"\s+The following output was logged",
        says=(
            rf"{_THROWN}|{_RUBY_THROWN}|\s+\*\* \(|{_EXPECTED}(?!.*:$)",
            _EXPECTED,
            r"\s+Failure/Error: .*()$",
        ),
    ),
    Tool(
        "phpunit",  # and JUnit's own runner
        Role.TEST,
        ("0) ",),
        r"\d+\) (?:[\w\\]+::\w+|\w+(?:\[.*\])?\([\w.$]+\)$)",
        until=r"\d+\) |--$|FAILURES!|ERRORS!|OK, but|There w(?:as|ere) \d",
        says=(f"{_EXPECTED}|{_THROWN}", _FIRST_LINE),
    ),
    Tool("jasmine", Role.TEST, ("0) ",), r"\d+\) ", DEEPER, needs="  Message:$", says=("  Message:()$",)),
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
        _GO_TEST,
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
    Tool(
        "cargo-test-progress",
        Role.CHATTER,
        (" ... ", "\nfailures:"),
        r"test \S.* \.\.\. \w+|failures:$",
        body=r"    \S+$",
    ),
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
        until=rf"{_MAVEN}|.* <<< |Running |Results ?:",
        says=(_FIRST_LINE,),
    ),
    Tool("gradle-test", Role.TEST, (" FAILED\n",), r"[^\s>].* > .* FAILED$", DEEPER, says=(_FIRST_LINE,)),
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
        says=(_FIRST_LINE,),
    ),
)

_COMPILERS_AND_LINTERS = (
    Tool(
        "javac",
        Role.DIAGNOSTIC,
        (": error: ",),
        r"\S+\.java:\d+: error: ",
        until=r"$|\S+:\d+: |\d+ (?:error|warning)|Note: |> Task",
    ),
    Tool(
        "gcc",  # and Clang, mypy, Swift, GHC and whatever else follows the GNU convention
        Role.DIAGNOSTIC,
        ("0: error", "0: fatal error", "0: Fatal Error", "0: Error"),
        rf"{_PLACE}(?::[\d-]+)?: (?i:(?:fatal )?error)\b",
        body=rf"\s{{2}}|\s*\d* \||\t|{_PLACE}(?::\d+)?: note: ",
    ),
    Tool("ld-context", Role.CHATTER, (": in function ",), r"\S*ld: \S+: in function .*:$"),
    Tool(
        "rustc",  # and Ruff
        Role.DIAGNOSTIC,
        ("\nerror", "00 [*] ", "\nE000 ", "\nF000 ", "\nB000 ", "\nS000 ", "\ninvalid-syntax", "\nunformatted"),
        r"(?:error(?:\[[\w-]+\])?|invalid-syntax|unformatted): \S|[A-Z]{1,5}\d{3,4} \S",
        body=r"\s*(?:--> |::: |\d* +[|+~=-])|(?:help|note): |\.\.\.",
        needs=r"\s*--> \S",
    ),
    Tool(
        "tsc",  # and Pyright, and the compilers that MSBuild runs
        Role.DIAGNOSTIC,
        ("error TS0", "): error ", " : error ", " - error"),
        r"\s*(?:\S.*?(?:\([\d,]+\) ?| ): (?:fatal )?error [A-Z]+\d+|\S+:\d+:\d+ - error\b|error TS\d+:)",
        body=r"\d+ |\s+~|\s{2}(?!.*\b(?:error|warning)\b)(?!\S+ -> )",
    ),
    Tool("msbuild-summary", Role.SUMMARY, ("\nBuild FAILED.",), r"Build FAILED\.$", until="Time Elapsed", nests=True),
    Tool("kotlinc", Role.DIAGNOSTIC, ("\ne: ",), r"e: \S+\.kts?:"),
    Tool(
        "go-build",  # and go vet, Flake8, Pylint, RuboCop and others that give a place and no level
        Role.DIAGNOSTIC,
        (".go:0", ".py:0", ".rb:0", ".md:0"),
        r"(?:vet: )?[^\s:]+\.(?:go|py|rb|md):\d+:\d+:? (?!(?i:warning|note|info)\b)\S",
        body=r"\t",
    ),
    Tool("eslint", Role.DIAGNOSTIC, ("  error  ", "  ✖  "), r"\s+\d+:\d+ +(?:error|✖)  ", margin=r"\s+"),
    Tool(
        "eslint-crash",
        Role.FAILURE,
        ("\nOops! Some",),
        "Oops! Something went wrong",
        until=r"\S+ ERR|npm |error |\$",
        says=(r"(?!ESLint: \d)\S",),
    ),
    Tool(
        "shellcheck",
        Role.DIAGNOSTIC,
        ("\nIn ",),
        r"In \S+ line \d+:$",
        until=r"In \S+ line \d+:$|For more information:",
        needs=r"\s*\^[-^]* SC\d",
        says=(r"\s*\^[-^]* (SC\d+ \((?:error|warning)\).*)", r"\s*\^[-^]* (SC\d.*)"),
    ),
    Tool("shellcheck-links", Role.CHATTER, ("/SC0000",), r"\s*https://www\.shellcheck"),
    Tool(
        "formatters",
        Role.DIAGNOSTIC,
        ("ould reformat", "\nDiff in ", "\n[warn] Code style"),
        r"[Ww]ould reformat:? \S|Diff in \S+(?: at line |:)\d+:$|\[warn\] Code style issues",
        body="[-+ ]",
    ),
    Tool("esbuild", Role.DIAGNOSTIC, ("[ERROR] ",), r"[✘X] \[ERROR\] ", DEEPER, margin=r"[✘X] \[ERROR\] "),
    Tool(
        "webpack",
        Role.DIAGNOSTIC,
        ("\nERROR",),
        r"ERROR(?:\[\w+\])? in \S",
        until="$",
        says=(r"(?!Module build failed)\S",),
    ),
    Tool("vite", Role.FAILURE, ("\nerror during build:",), "error during build:$", until="$", says=(_FIRST_LINE,)),
    Tool(
        "scalac",
        Role.DIAGNOSTIC,
        ("\n[error] ",),
        rf"\[error\] (?:{_PLACE}:|-- .*Error: )",
        body=rf"\[error\](?: (?!{_PLACE}:|-- |\w+ errors? found|\(|Total time)|$)",
        margin=r"\[error\] ?",
    ),
    Tool(
        "maven-compiler",
        Role.DIAGNOSTIC,
        ("\n[ERROR] ",),
        r"\[ERROR\] \S+\.\w+:\[\d+,\d+\] ",
        body=r"  |\[ERROR\]   ",
        margin=_MAVEN,
    ),
)

_PACKAGE_MANAGERS = (
    Tool(
        "pip-build",
        Role.FAILURE,
        ("error: subprocess-exited",),
        " *error: subprocess-exited-with-error",
        body=" |[×│╰]",
        last=r"\s*(?:\[end of output\]|note: This error originates)",
        margin=r" {0,2}(?:╰─>| {3}) ?| *(?:[×│]|error: subprocess-exited).*",
        nests=True,
    ),
    Tool(
        "pip-retries",  # of which the last says why the index was not reached
        Role.FAILURE,
        ("Retry(total=0,",),
        r"\s*WARNING: Retrying \(Retry\(total=0,",
        body="Could not fetch URL|ERROR: ",
        needs="ERROR: ",
        margin=r"\s*WARNING: Retrying \(Retry\([^)]*\)\) after ",
    ),
    Tool(
        "pip",
        Role.FAILURE,
        ("\nERROR: Could not find a version", "\nERROR: Cannot install"),
        "ERROR: (?:Could not find a version|Cannot install)",
        body=r"ERROR: (?:No matching|ResolutionImpossible)|The conflict is|To fix this|\d\. |    ",
    ),
    Tool(
        "uv",
        Role.FAILURE,
        ("  × ",),
        "  × ",
        body="  [│├╰]|      ",
        needs="  [│├╰]",
        margin=r"  (?:[×│] ?|[├╰]─▶ |    )",
        nests=True,
    ),
    Tool(
        "npm-script",  # npm's reports of its own errors read as any log does
        Role.FAILURE,
        ("npm error code 0", "npm ERR! code 0", " code ELIFECYCLE", " Lifecycle script"),
        r"npm (?:error|ERR!) (?:code (?:\d+|ELIFECYCLE)$|Lifecycle script)",
        body="npm (?:error|ERR!)",
        margin=r"npm (?:error|ERR!) ?(?:gyp (?:ERR!|info) (?:stack )?)?",
        nests=True,
    ),
    Tool("pnpm", Role.FAILURE, ("ERR_PNPM_",), r"\s*\[?ERR_PNPM_(?!RECURSIVE_RUN)\w+"),
    Tool("yarn", Role.FAILURE, ("➤ YN0000: ",), r"➤ YN00(?:01|09|16|18|27|28|35|41|82): "),
    Tool(
        "composer",
        Role.FAILURE,
        ("\nYour requirements could", "\nYour lock file does"),
        "Your (?:requirements could not be resolved|lock file does not contain a compatible)",
        body="  ",
        says=(r"\s+- (.*)",),
    ),
    Tool(
        "apt",
        Role.FAILURE,
        ("have unmet dependencies:",),
        "The following packages have unmet dependencies:",
        body=" |E: ",
    ),
    Tool(
        "dnf",
        Role.FAILURE,
        ("\nFailed to resolve the", "\nNo match for arg"),
        "Failed to resolve the transaction:|No match for argument: ",
        body=r"No match for|Problem|\s+- |Error: Unable to find a match",
    ),
)

_BUILD_TOOLS = (
    Tool(
        "cmake",
        Role.FAILURE,
        ("\nCMake Error",),
        "CMake Error",
        body=r"  |Call Stack \(",
        says=(r"  Could (?:NOT|not) find", r"  \S(?!\S*:\d+ \()"),
    ),
    Tool(
        "probes",  # of CMake, Autoconf and Meson
        Role.CHATTER,
        ("\n-- ", "\nchecking ", ": NO"),
        r"-- (?:Looking for|Performing Test|Check|Detecting|Could NOT find|  No package|  Package)"
        r"|checking .*\.\.\. (?!configure: error)|(?:Checking|Has |Header|Library|Program|Run-time dep).*: NO\b",
    ),
    Tool(
        "cargo-build-script",
        Role.FAILURE,
        ("\nerror: failed to run custom",),
        "error: failed to run custom build command",
        body="  |note: |Caused by:",
        margin=r"  (?:process didn't exit.*|cargo:.*)?|Caused by:",
        nests=True,
    ),
    Tool(
        "maven-summary",
        Role.ECHO,
        ("\n[ERROR] ",),
        r"\[ERROR\] (?:(?:Failures|Errors):$|Tests run: |COMPILATION ERROR"
        r"|Failed to execute goal .*: (?:Compilation failure|There (?:are|was a) test fail))",
        body=r"\[ERROR\](?:   |$| Please refer| ?-> \[Help| To see the| Re-run| For more| \[Help)",
    ),
    Tool(
        "gradle",
        Role.FAILURE,
        ("\n* What went wrong:",),
        r"\* What went wrong:",
        until=r"\* (?:Try|Exception is|Get more)|BUILD FAILED",
        says=(r" {9}> (.*)", r" {6}> (.*)", r" {3}> (.*)", r"> (.*)", _FIRST_LINE),
    ),
    Tool(
        "buildkit-recap",
        Role.SUMMARY,
        ("\n > [",),
        r" > \[.*\] .*:$",
        until="------$",
        margin=r"[\d.]+(?: |$)",
        nests=True,
    ),
    Tool(
        "terraform",
        Role.FAILURE,
        ("\n╷",),
        "╷$",
        body="[│╵]",
        last="╵",
        margin="[╷│╵] ?",
        says=("Error: ",),
        only_if_said=True,
    ),
    Tool(
        "ansible",
        Role.FAILURE,
        ("]: FAILED!", "]: UNREACHABLE!"),
        r"fatal: \[[^\]]+\]: (?:FAILED|UNREACHABLE)!",
        body=r"  |}$|\.\.\.ignoring",
        last=r"\.\.\.ignoring",
    ),
    Tool(
        "ssh-warning",
        Role.FAILURE,
        ("\n@    ",),
        "@ +WARNING: ",
        until=r"\$ |debug\d: ",
        last=r".*(?:Permission denied \(|Host key verification failed)",
        needs=r".*(?:Permission denied \(|Host key verification failed)",
        says=("Permissions ",),
        margin=r"@+ *",
    ),
    Tool(
        "java-launcher",
        Role.FAILURE,
        (" main class ",),
        "Error: (?:LinkageError occurred while loading|Could not find or load) main class",
        body="\t|Caused by: ",
        aside="Caused by: ",
        says=(_THROWN,),
    ),
    Tool("v8-collections", Role.CHATTER, ("<--- Last few GCs",), "<--- Last few GCs", body=r"\[\d+:"),
    Tool("git-identity", Role.FAILURE, (" identity unknown",), r"\w+ identity unknown$", until=r"\$ ", last="fatal: "),
    Tool(
        "git-push",
        Role.FAILURE,
        (" ! [re",),
        r" ! \[(?:remote )?rejected\]",
        body=r" ! |error: failed to push|hint:",
    ),
    Tool(
        "diff",
        Role.CHATTER,
        ("\ndiff --git ",),
        "diff --git ",
        body=r"[- \\]|\+(?! \w)|@@ |index |(?:new|deleted|old) (?:file|mode)|similarity|rename ",
    ),
    Tool(
        "github-step",
        Role.CHATTER,
        ("##[group]Run ",),
        r"##\[group\]Run ",
        until=r"##\[group",
        last=r"##\[endgroup",
        needs=r"##\[endgroup",
    ),
    Tool("step-failed", Role.ECHO, ("xited with ", " exit code ", "Job failed"), ci.STEP_FAILED),
    Tool(
        "closing-lines",
        Role.ECHO,
        (
            "recipe for target",
            "not remade",
            "\n[  FAILED",
            "\nerror: test failed",
            "\nerror: could not apply",
            "\nCould not apply",
            "\nAutomatic merge",
            "\n-- Configuring inc",
            "\nFAILURE: Build",
            "\nFAIL ",
            "\n FAIL ",
            "\nFAILURES!",
            "\nERRORS!",
            "\nFailed examples:",
            "\nrspec ",
            "\nerror: metadata-gen",
            "\nERROR: Failed ",
            "\nERROR: Could not build",
            "\nFailed to build",
            "\nDone. Your build",
            "\nFAILED: ",
            "\nThe following tests",
            " FAILED\n",
            "\n[error] ",
        ),
        r"\S+: recipe for target .* failed|g?make\S*: Target .* not remade|\[  FAILED  \]|error: test failed, to rerun"
        r"|(?:error: c|C)ould not apply \w+\.\.\.|Automatic merge failed|-- Configuring incomplete|FAILURE: Build"
        r"| ?FAIL +\S+\.[jt]sx?\b|(?:FAILURES|ERRORS)!|Failed examples:|rspec \./|error: metadata-generation-failed"
        r"|(?:ERROR: )?(?:Failed (?:building wheel|to build)|Could not build wheels)|Done\. Your build exited"
        r"|FAILED: \S+\.o(?:bj)?$|The following tests FAILED|> Task \S+ FAILED"
        r"|\[error\] (?:\w+ errors? found|Total time|\(.*\) (?:Compilation failed|sbt\.TestsFailed))",
    ),
)

# Where two heads match one line, the earlier entry has it.
TOOLS = _TEST_RUNNERS + _PACKAGE_MANAGERS + _BUILD_TOOLS + _COMPILERS_AND_LINTERS
