"""Which commands become a failure's draft fix."""

import pytest

from slsm_memory.patterns import Fix
from transcripts.agents import CWD, REFUSED, Claude, Codex, Gemini

START = "docker compose up -d db"
NO_MODULE = "Error: Cannot find module 'pg'"


@pytest.mark.parametrize("agent", [Claude, Codex, Gemini])
def test_the_changes_between_a_failure_and_its_success_are_the_fix(intake, agent):
    agent().run("npm install").recover("docker ps -a", START, "sleep 2", "npm run migrate").run("git push")
    assert intake.read().errors == [REFUSED]
    assert intake.fixes == [START, "npm run migrate"]
    assert {rescue.cause for rescue in intake.rescues} == {REFUSED}


@pytest.mark.parametrize(
    ("command", "fixes"),
    [
        ("cat .env | grep DB; ls -la", []),
        ("git -C api log --oneline | head", []),
        ("sudo systemctl status postgresql", []),
        ("kubectl -n shop get pods", []),
        ("sed -n 1,20p db.js", []),
        ("curl -s localhost:3000/health", []),
        ("uv run pytest -x", []),
        ("psql --version", []),
        ("slsm context 'ECONNREFUSED'", []),
        ("sed -i s/5432/5433/ .env", ["sed -i s/5432/5433/ .env"]),
        ("echo PGPORT=5433 >> .env", ["echo PGPORT=5433 >> .env"]),
        ("npm install pg 2>&1 | tail -3", ["npm install pg"]),
        ("sudo systemctl start postgresql && sleep 3 && pg_isready", ["sudo systemctl start postgresql"]),
        (f"cd {CWD} && rm -rf build", ["rm -rf build"]),
        ("cd api && rm -rf build", ["cd api && rm -rf build"]),
        ("cat > .env <<'EOF'\nrm it's\nEOF\nmake db", ["Edit .env", "make db"]),
        ("for n in a b; do createdb $n; done", ["for n in a b; do createdb $n; done"]),
        ("touch " + "x" * 500, []),
    ],
)
def test_only_what_changes_something_is_part_of_a_fix(intake, command, fixes):
    Claude().recover(command)
    assert intake.read().fixes == fixes


@pytest.mark.parametrize(
    ("retry", "fixes"),
    [
        ("npm test 2>&1 | tail -5", [START]),
        (f"cd {CWD} && timeout 60 npm test", [START]),
        ("npm run seed && npm test", [START, "npm run seed"]),
        ("PGPORT=5433 npm test", [START, "PGPORT=5433 npm test"]),
        ("npm test -- other.js", []),
        ("cd ../blog && npm test", []),
    ],
)
@pytest.mark.parametrize("agent", [Claude, Codex, Gemini])
def test_a_retry_is_the_same_command_in_the_same_folder(intake, agent, retry, fixes):
    agent().fail().run(START).run(retry)
    assert intake.read().fixes == fixes


@pytest.mark.parametrize("agent", [Claude, Codex, Gemini])
def test_an_edit_is_a_step_with_no_command(intake, agent):
    agent().fail().edit("config/db.json").run("npm test")
    assert [rescue.fixes for rescue in intake.read().rescues] == [(Fix("Edit config/db.json"),)]


def test_a_patch_that_did_not_apply_is_no_step(intake):
    Codex().fail().edit("db.json", status="failed").run("npm test")
    assert intake.read().fixes == []


@pytest.mark.parametrize(
    ("command", "step"),
    [
        ("sh scripts/setup.sh --force", "Run the script scripts/setup.sh"),
        ("./reset-db.sh", "Run the script reset-db.sh"),
        ("python3 -m pip install -q pyyaml", "Install pyyaml with pip"),
        ("pip install -r requirements.txt", "Install the dependencies with pip"),
        ("npm ci", "Install the dependencies with npm"),
        ("sudo apt-get install -y libpq-dev", "Install libpq-dev with apt"),
        (START, "Start the container db"),
        ("sudo systemctl restart postgresql", "Restart the service postgresql"),
        ("export PGPORT=5433", "Set the variable PGPORT"),
        ("cp .env.example .env", "Copy .env.example to .env"),
        ("chmod +x run", "Make run executable"),
        ("sed -i 's/a b/c/' .env", "Edit .env"),
        ("echo PGPORT=5433 >> .env", "Write to .env"),
        ("sh -c 'make db'", "Run `sh -c 'make db'`"),
        ("PGPORT=5433 npm test", "Run the command with `PGPORT=5433` in front"),
        ("npx npm test", "Run the command with `npx` in front"),
    ],
)
def test_a_step_is_a_sentence_that_somebody_could_follow(intake, command, step):
    Claude().recover(command)
    assert [fix.step for rescue in intake.read().rescues for fix in rescue.fixes] == [step]


def test_what_failed_or_did_not_help_is_no_fix(intake):
    Claude().fail().run("npm install").fail().fail("brew services start pg", "brew: command not found").run(START).run(
        "npm test"
    )
    assert intake.read().fixes == [START]


def test_each_of_two_errors_in_a_row_gets_its_own_fix(intake):
    Claude().fail(output=NO_MODULE).run("npm install pg").recover(START)
    assert {rescue.cause: rescue.fixes[0].command for rescue in intake.read().rescues} == {
        NO_MODULE: "npm install pg",
        REFUSED: START,
    }


def test_a_success_in_another_session_proves_nothing(intake):
    Claude().fail().run(START)
    Claude().run("npm test")
    assert intake.read().fixes == []


def test_a_retry_that_timed_out_or_hid_its_failure_is_no_success(intake):
    Claude().fail().run(START).run("npm test", backgroundTaskId="b1", timedOutAfterMs=120000)
    Claude().fail().run(START).run("npm test | tail", REFUSED)
    assert intake.read().fixes == []
    assert intake.errors == [REFUSED] * 2


def test_after_too_many_changes_none_is_named(intake):
    Claude().recover(*(f"touch file{number}" for number in range(13)))
    assert intake.read().fixes == []


@pytest.mark.parametrize(
    "command",
    [
        "PGPASSWORD=hunter2pass createdb shop",
        "export DATABASE_URL=postgres://app:hunter2pass@db.example.com/shop",
        "docker login --password hunter2pass registry.example.com",
        "mysql -u root -phunter2pass < schema.sql",
        "curl -X POST -u admin:hunter2pass https://example.com/reset",
    ],
)
def test_no_secret_is_kept_in_a_cursor_or_a_fix(intake, command):
    session = Claude().fail(output="Error: bad login, password=hunter2pass").run(command)
    assert "hunter2pass" not in str(intake.read())
    session.run("npm test")
    assert intake.read().fixes == [command.replace("hunter2pass", "<redacted>")]
