"""A fix reads the same wherever it is given, and no worse for having been accepted."""

import time

import pytest

pytestmark = pytest.mark.usefixtures("indexed")

REFUSED = 'connection to server at "10.0.3.7", port 5432 failed: Connection refused'
PROBE = "pg_isready -h 10.0.3.7 -p 5432"
NO_MODULE = "ModuleNotFoundError: No module named 'openpyxl'"


@pytest.fixture
def logged(slsm, tmp_path):
    def log(error):
        times = (time.strftime("%FT%TZ", time.gmtime(time.time() - 20 + second)) for second in range(8))
        (tmp_path / "app.log").write_text("".join(f"{at} ERROR {error}\n" for at in times))
        return slsm.json("reflect", "app.log")["patterns"][0]["id"]

    return log


def commands(slsm, error):
    return [fix.get("command") for fix in slsm.json("context", error)["patterns"][0]["fixes"]]


@pytest.mark.parametrize("is_accepted", [False, True])
def test_the_values_are_filled_in_wherever_a_fix_is_shown(slsm, logged, is_accepted):
    proposal = logged(REFUSED)
    if is_accepted:
        slsm.json("review", "accept", proposal)
    for command in (["context", REFUSED], ["timeline"], ["status"], ["report", "--format", "html"]):
        shown = slsm.run(*command).stdout
        assert PROBE in shown, command
        assert "-h &lt;host" not in shown, command


def test_an_accepted_fix_still_reads_the_project(slsm, logged, tmp_path):
    slsm.json("review", "accept", logged(NO_MODULE))
    slsm.json("playbook", "edit", "slsm-001", "--fix", "Tell Finance", "--command", "notify finance")
    (tmp_path / "uv.lock").touch()
    (tmp_path / "pyproject.toml").touch()
    assert slsm.json("context", NO_MODULE)["patterns"][0]["id"] == "slsm-001"
    first, *_, last = commands(slsm, NO_MODULE)
    assert (first, last) == ("uv add openpyxl", "notify finance")


def test_an_edited_fix_is_the_users_and_keeps_its_values(slsm, home, logged):
    slsm.json("review", "accept", logged(REFUSED))
    home.playbook.write_text(home.playbook.read_text().replace("pg_isready", "pg_isready -t 1"))
    assert commands(slsm, REFUSED)[0] == PROBE.replace("pg_isready", "pg_isready -t 1")


def test_an_accepted_fix_outlives_its_starter(slsm, home, logged):
    slsm.json("review", "accept", logged(NO_MODULE))
    home.playbook.write_text(home.playbook.read_text().replace("starter: starter-", "starter: starter-gone-"))
    assert commands(slsm, NO_MODULE)[0] == "python3 -m pip install openpyxl"


def test_a_fix_of_ones_own_leaves_no_trace_of_the_starter(slsm, home, logged):
    slsm.json("review", "accept", logged(REFUSED), "--fix", "Ours")
    assert "starter" not in home.playbook.read_text()


def test_a_destructive_step_is_marked_also_where_it_is_only_listed(slsm):
    slsm.json("playbook", "add", "--title", "Stale", "--pattern", "stale cache", "--command", "rm -r .cache")
    assert slsm.json("playbook", "get", "slsm-001")["pattern"]["fixes"][0]["destructive"]
    assert "(destructive)" in slsm.run("playbook", "get", "slsm-001").stdout


@pytest.mark.parametrize(("wanted", "is_told"), [("14", True), ("20", False)])
def test_with_no_known_fix_run_says_that_the_project_asks_for_another_version(slsm, tmp_path, wanted, is_told):
    (tmp_path / ".nvmrc").write_text(wanted)
    failing = "echo 'Error: the kiln is cold'; echo 'Node.js v20.11.0'; exit 1"
    shown = slsm.run("run", "--", "sh", "-c", failing).stderr
    assert "No known fix" in shown
    assert ("asks for Node 14 in .nvmrc, but this ran on Node 20" in shown) == is_told


def test_a_lesson_answers_its_own_error_though_the_trace_names_a_package(slsm):
    error = "AttributeError: module 'inspect' has no attribute 'getargspec'"
    trace = (
        f'Traceback (most recent call last):\n  File "/a/lib/python3.12/site-packages/kiln/a.py", line 1, in f\n{error}'
    )
    slsm.json("learn", "-", "--fix", "Use our fork of kiln", stdin=trace)
    assert slsm.json("context", trace)["patterns"][0]["id"] == "slsm-001"


def test_the_fix_is_for_what_a_child_said_and_not_for_its_parents_giving_up(slsm):
    said = "gzip: stdin: not in gzip format\ntar: Child returned status 1\ntar: Error is not recoverable: exiting now"
    assert slsm.json("context", said)["patterns"][0]["id"] == "starter-archive-format"


@pytest.mark.parametrize(
    ("error", "expected"),
    [
        ("java.lang.OutOfMemoryError: Metaspace", [None]),
        ('could not resize shared memory segment "/PostgreSQL.1": No space left on device', ["df -h /dev/shm"]),
        (
            "An error occurred (ExpiredToken) when calling the ListBuckets operation: The provided token has expired.",
            ["aws configure list", "aws sso login --profile <profile>"],
        ),
    ],
)
def test_a_case_of_its_own_does_not_get_the_usual_advice(slsm, error, expected):
    assert commands(slsm, error) == expected
