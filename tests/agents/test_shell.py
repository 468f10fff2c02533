import pytest
from hypothesis import given
from hypothesis import strategies as st

from slsm_reflect.shell import parsing as shell
from slsm_reflect.shell import programs


def read_command(line):
    return programs.read_command(shell.parse(line))


@pytest.mark.parametrize(
    "line",
    [
        "npm test 2>&1 | tail -20",
        "cd api && CI=1 timeout 60 npm test |& grep -i error | head",
        "npm test || true",
        'npm test; echo "exit $?"',
        "npm test > out.log 2>&1; tail -n 30 out.log",
        "npm test 2>&1 | tee out.log | tail; grep -n Error out.log",
        "(npm test) | tail",
        "sed -i s/a/b/ x.js && npm test | tail",
        "grep -q jest package.json && npm test | tail",
        "cat > x.js <<'EOF'\ncat app.log\nEOF\nnpm test | tail",
        "node -e 'console.log(connect())' | tail",
    ],
)
def test_a_failure_can_hide_behind_a_pipe_or_a_later_command(line):
    command = read_command(line)
    assert command.actions
    assert command.hides_failure
    assert not command.may_quote


@pytest.mark.parametrize("line", ["npm test", "npm ci && npm test\n", "echo 'a | b'; npm test", "npm test # | tail"])
def test_the_exit_code_of_a_plain_command_is_its_own(line):
    assert not read_command(line).hides_failure


@pytest.mark.parametrize(
    "line",
    [
        "cat app.log",
        "sudo /usr/bin/tail -n 50 /var/log/syslog | grep -i refused",
        "for f in *.txt; do echo $f; grep ERROR $f; done",
        "while read line; do echo $line; done < errors.txt",
        "find . -name '*.txt' | xargs grep ERROR",
        "journalctl -u web | tail",
        "slsm context 'ECONNREFUSED 10.0.0.9:7311'",
        "echo 'Error: ECONNREFUSED'",
        "",
    ],
)
def test_reading_is_no_action(line):
    assert read_command(line).actions == []


@pytest.mark.parametrize(
    "line",
    [
        "docker logs web 2>&1 | tail",
        "git show HEAD | head -50",
        "kubectl get events | tail",
        "kubectl -n shop describe pod web-0 | grep -A3 Warning",
        "aws logs filter-log-events --log-group-name web | head",
        "psql -c 'SELECT message FROM failures' | head",
        "ssh web 'tail /var/log/syslog' | grep ERROR",
        "cat events.json | python -m json.tool | head",
        "python summarise.py app.log | head",
        "perl -ne print < app.log | head",
        "make | tail; cat notes.txt",
    ],
)
def test_output_may_quote_stored_text(line):
    assert read_command(line).may_quote


@pytest.mark.parametrize(
    ("line", "prints_files"),
    [
        ("cat app.log; make", True),
        ("cat dump.sql | psql", False),
        ("cat a b > c && make", False),
        ("docker logs web", False),
    ],
)
def test_a_file_is_printed_only_if_it_reaches_the_output(line, prints_files):
    assert read_command(line).prints_files is prints_files


@pytest.mark.parametrize(
    ("line", "deciding"),
    [
        ("source .venv/bin/activate && X=1 pytest -x 2>&1 | tail", ["pytest -x"]),
        ("make up; npm ci && npm test", ["npm ci", "npm test"]),
        ("npm test; echo $?", []),
        ("npm test || npm run other", []),
        ("npm test &", []),
    ],
)
def test_only_the_last_chain_decides_the_exit_code(line, deciding):
    assert read_command(line).deciding == deciding


def test_two_inline_scripts_are_two_commands():
    first, second = (read_command(f"python - <<EOF\n{script}\nEOF") for script in ("connect()", "print(1)"))
    assert first.actions != second.actions


@given(st.lists(st.sampled_from([*"|&;<>()'\"\\#\n \0", "<<", "cat", "make", "tee", "sudo", "EOF", "\ud800"])))
def test_what_decides_any_line_is_the_end_of_its_actions(pieces):
    command = read_command("".join(pieces))
    assert command.actions[len(command.actions) - len(command.deciding) :] == command.deciding


@given(st.lists(st.sampled_from(["|", "&&", ";", "||", "\n", "&", "(", ")", "cat", "make", "do"])).map(" ".join))
def test_one_chain_hides_no_failure(line):
    assert not (shell.parse(line).is_one_chain and read_command(line).hides_failure)
