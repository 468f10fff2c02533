from itertools import cycle
from pathlib import Path

import pytest
import yaml

from slsm_reflect.output import ci
from slsm_reflect.output.blocks import blocks_in
from slsm_reflect.output.causes import causes_in
from slsm_reflect.output.features import suspects_in
from slsm_reflect.output.ranking import ranked
from slsm_reflect.output.weights import likeliest, shipped_weights
from slsm_reflect.rules import NO_RULES

CHATTER = "".join(f"Compiling tiles part {n}\n" for n in range(150))


def strong(output):
    return [cause.message for cause in causes_in(output, NO_RULES) if cause.is_strong]


def suspects(log):
    raws = log.split("\n")
    job = ci.read_job(raws)
    return suspects_in(raws, job, ranked(blocks_in(job.lines, NO_RULES), job)), job.lines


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


def gh(steps):
    return github(steps, "build\tUNKNOWN STEP\t").replace("\x1b", "^[")


def gitlab_page(steps):
    (_, before, _), (command, output, _), (_, after, _) = steps
    return (
        f"$ setup\n{before}$ {command}\n{output}Running after_script\n$ clean\n{after}ERROR: Job failed: exit code 1\n"
    )


def jenkins(steps):
    before, failed, after = (f"[Pipeline] sh\n+ {command}\n{output}[Pipeline] }}\n" for command, output, _ in steps)
    return (
        f"{before}{failed}[Pipeline] {{ (Declarative: Post Actions)\n{after}"
        "[Pipeline] End of Pipeline\nERROR: script returned exit code 1\nFinished: FAILURE\n"
    )


def jenkins_with_times(steps):
    return "".join(f"[2026-03-02T10:00:01.123Z] {line}\n" for line in jenkins(steps).splitlines())


def rpm(steps):
    (_, before, _), (command, output, _), (_, after, _) = steps
    return (
        f"Executing(%prep): /bin/sh -e a\n{before}Executing(%build): /bin/sh -e b\n+ {command}\n{output}"
        f"error: Bad exit status from b (%build)\nRPM build errors:\n    Bad exit status from b (%build)\n{after}"
    )


@pytest.mark.parametrize("padding", ["", CHATTER], ids=["short", "long"])
@pytest.mark.parametrize("system", [github, gh, gitlab, gitlab_page, jenkins, jenkins_with_times, rpm, travis])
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


@pytest.mark.parametrize("before", ["Using the cached toolchain\n", CHATTER], ids=["short", "long"])
def test_a_step_that_fails_in_silence_is_not_given_the_words_of_the_step_before(before):
    log = github([("setup", before, 0), ("./check.sh", "", 1)])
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


@pytest.mark.parametrize("padding", ["", CHATTER], ids=["short", "long"])
def test_a_github_action_fails_with_an_annotation(padding):
    steps = [
        ("setup", f"error: could not restore the cache\n{padding}", 0),
        ("acme/publish@v1", "##[error]The tag is taken.", 0),
        ("acme/tidy@v1", "##[error][notice] A new release is available", 0),
    ]
    assert strong(github(steps)) == ["Error: The tag is taken."]


def test_a_pipeline_that_throws_ends_with_its_cause():
    thrown = "java.lang.NoSuchMethodError: No such DSL method 'zoom'"
    log = (
        f"[Pipeline] sh\nerror: no cache\n[Pipeline] sh\n{CHATTER}Stage 'Ship' skipped due to earlier failure(s)\n"
        f"[Pipeline] End of Pipeline\n{thrown}\n\tat a.B.c(B.java:1)\nFinished: FAILURE\n"
    )
    assert strong(log)[0] == thrown


def test_what_ant_puts_before_a_line_comes_off():
    log = "Buildfile: build.xml\n    [junit] java.io.IOException: no zone table\n    [junit] \tat a.B.c(B.java:1)\n"
    assert strong(log) == ["java.io.IOException: no zone table"]


@pytest.mark.parametrize(
    "outer",
    [
        "clang: error: linker command failed with exit code 1 (use -v to see invocation)",
        "subprocess.CalledProcessError: Command '['cc']' returned non-zero exit status 1.",
        "Error: Too many retries.",
        "make: *** [Makefile:2: all] Error 1",
        "npm ERR! Test failed.  See above for more details.",
        "warning: the zoom option is unused",
    ],
)
def test_neither_a_wrapper_nor_a_notice_leads_whatever_the_weights_say(outer):
    inner = "error: cannot open zones.db"
    found, lines = suspects(github([("make", f"{inner}\n{CHATTER}{outer}\n", 1)]))
    for weights in (shipped_weights(), {"standing wrapper": 9, "standing notice": 9, "standing error": 1}):
        assert likeliest(found, lines, weights)[0].block.message == inner


def test_a_loud_line_is_a_suspect_however_far_from_the_end():
    found, lines = suspects(github([("test", f"[FAIL] zooms out\n{CHATTER * 3}", 1)]))
    assert "[FAIL] zooms out" in [lines[suspect.line] for suspect in found]


def test_of_lines_that_read_alike_the_one_at_the_end_of_the_failed_step_leads():
    def said(name):
        return f"{CHATTER}The {name} lock is stale\n" + "Compiling tiles part 1\n" * 8

    log = github([("a", said("kiln"), 0), ("b", said("loom") + said("reed"), 1), ("c", said("vane"), 0)])
    found, lines = suspects(log)
    alike = [suspect for suspect in found if lines[suspect.line].endswith("stale")]
    assert len(alike) > 1
    assert likeliest(alike, lines, shipped_weights())[0].block.message == "The reed lock is stale"


def test_the_weights_fit_the_features():
    """After a family of features is added, renamed or removed, the weights must be learned again."""
    samples = yaml.load(Path(__file__).with_name("reports.yaml").read_text(), yaml.CSafeLoader)
    steps = [("check", sample["output"], code) for sample, code in zip(samples.values(), cycle([0, 1]), strict=False)]
    logs = [github(steps[start : start + 6]) for start in range(0, len(steps), 6)] + [travis(steps[:6])]
    made = {feature for log in logs for suspect in suspects(log)[0] for feature in suspect.features}

    def kinds(features):
        """Of the features that are rules, each counts. Of the others, only the family does."""
        words = (feature.removeprefix("travis ").split() for feature in features)
        return {" ".join(each[: 2 if each[0] in ("sort", "step", "standing", "later") else 1]) for each in words}

    assert kinds(shipped_weights()) == kinds(made)
