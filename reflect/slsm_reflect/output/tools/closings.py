"""The lines with which tools close a run. They count or announce failures, and name no cause."""

from slsm_reflect.compiling import lazy
from slsm_reflect.output import ci
from slsm_reflect.output.tools.tool import Role, Tool

ALL_PASSED = lazy(
    r"""ok\s++\S++\s++(?:[\d.]++s|\(cached\)) | \s*+Tests:?\ ++(?:\d++\ (?:skipped|todo),\ )*\d++\ passed
      | (?:=++\ )?\d++\ passed\b(?!.*error) | test\ result:\ ok | OK(?:\ \(.*\))?$ | \d++\ examples?,\ 0\ failures
      | (?:\[INFO\]\ )?BUILD\ SUCCESS"""
)


def _closing(name: str, head: str, *signs: str) -> Tool:
    return Tool(f"{name}-closing", Role.ECHO, signs, head)


CLOSINGS = (
    _closing("step", ci.STEP_FAILED, "xited with ", " exit code ", "Job failed", "Bad exit status"),
    _closing("travis", r"Done\. Your build exited with [1-9]", "\nDone. Your build"),
    _closing(
        "pytest", r"!+ (?:Interrupted|stopping after)|\d+ errors? in [\d.]+s$", "!!! ", "0 error in 0", "0 errors in 0"
    ),
    _closing("jest", r" ?FAIL +\S+\.[cm]?[jt]sx?(?: \(|$)", "\nFAIL ", "\n FAIL "),
    _closing("vitest", "⎯+ (?:Failed|Unhandled) ", "⎯ "),
    _closing("node-test", r"[#ℹ] fail \d+$", " fail 0"),
    _closing(
        "phpunit", r"There w(?:as|ere) \d+ (?:failure|error)s?:$|(?:FAILURES|ERRORS)!+$", "\nThere w", "RES!", "RS!"
    ),
    _closing("rspec", r"Failed examples:$|rspec \./", "\nFailed examples:", "\nrspec ./"),
    _closing("tally", r"\d+ (?:test|example|run|spec)s?\b.*, \d+ fail(?:ed|ures?)\b", "0 failure", " completed, 0"),
    _closing("jest-tally", r"Test(?:s| Suites): +\d+ failed", "\nTests: ", "\nTest Suites: "),
    _closing("prove", r"Failed \d+/\d+ subtests", "0 subtests"),
    _closing("doctest", r"\d+ items? had failures:|\*{3}Test Failed", " had failures:", "***Test Failed"),
    _closing("eslint", r"✖ \d+ problems? \(", "\n✖ 0"),
    _closing("vite", "[✗x] Build failed in ", " Build failed in "),
    _closing("cargo", "error: (?:test|doctest) failed, to rerun", "test failed, to rerun"),
    _closing("googletest", r"\[  FAILED  \]| ?\d+ FAILED TEST", "\n[  FAILED", " FAILED TEST"),
    _closing(
        "ctest",
        r" *\d+/\d+ Test +#\d+: |\d+% tests passed|The following tests FAILED|Errors while running CTest",
        " Test ",
        "% tests",
        " tests FAILED",
        " CTest",
    ),
    _closing("dotnet", "Failed! +- Failed: ", "\nFailed! "),
    _closing("junit", r"(?:\[ERROR\] )?Tests run: \d|\[ERROR\] COMPILATION ERROR", "Tests run: 0", "] COMPILATION"),
    _closing("maven", r"\[ERROR\] (?:To see the full|Re-run Maven)", "\n[ERROR] ")._replace(body=r"\[ERROR\]"),
    _closing("gradle", r"FAILURE: Build|> Task \S+ FAILED", "\nFAILURE: Build", " FAILED\n"),
    _closing("sbt", r"\[error\] (?:\w+ errors? found|Total time|\(.*\) (?:Compilation f|sbt\.TestsF))", "\n[error] "),
    _closing("make", r"\S+: recipe for target .* failed|g?make\S*: Target .* not remade", " for target ", "not remade"),
    _closing("clang", r"\S+: error: linker command failed", "linker command failed"),
    _closing("ninja", r"FAILED: (?:\[code=\d+\] .*|\S+$|\S*/\S+ )", "\nFAILED: "),
    _closing("ant", r"\s*\S+\.xml:\d+: (?:The following error|.*(?: failed|returned: \d+)$)", ".xml:0"),
    _closing("webpack", r"webpack \S+ compiled with \d+ error", " compiled with "),
    _closing("yarn", "➤ YN0000: .*Failed with errors", "Failed with errors"),
    _closing(
        "pip",
        r"\s*(?:ERROR: )?(?:Failed (?:building wheel|to build [\w.-]+$)|Could not build wheels)"
        "|error: metadata-generation-failed|× Encountered error while",
        "Failed building wheel",
        "\nFailed to build",
        "not build wheels",
        "metadata-generation",
        "\n× Encountered",
    ),
    _closing(
        "git", r"(?:error: c|C)ould not apply \w+\.\.\.|Automatic merge failed", "ould not apply", "c merge failed"
    ),
    _closing("perl", r"Execution of \S+ aborted due to|\S+ had compilation errors", " compilation errors"),
    _closing("buildkit", r"(?:#\d+ )?ERROR: .*process .* did not complete successfully", "not complete successfully"),
)
