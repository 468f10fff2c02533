import gzip
import json
import os
import shutil
import subprocess
import time

import pytest

JAMS = [f"ERROR printer jammed on job {number}" for number in range(4)]
MIXED = [*JAMS, *["WARN printer jammed on job 7"] * 3, *["INFO printer is ready"] * 5]


def counts(reply):
    return {row["template"]: row["occurrences"] for row in reply["patterns"]}


def test_it_prints_a_ranked_table_and_the_next_command(slsm, log):
    lines = slsm.run("reflect", log(*["ERROR ledger is closed"] * 3, *JAMS, "ERROR only once")).stdout.splitlines()
    assert [" ".join(line.split()) for line in lines] == [
        "COUNT LAST SEEN STATUS TEMPLATE",
        "4 just now new p-2 printer jammed on job <num>",
        "3 just now new p-1 ledger is closed",
        "",
        "8 errors. 2 recurring problems: 2 new, 0 known.",
        "Next: slsm review",
    ]


def test_a_file_or_piped_text_given_twice_is_counted_once(slsm, log):
    path = log(*JAMS)
    assert [slsm.json("reflect", path, path)["events"] for _ in range(2)] == [4, 4]
    assert slsm.json("reflect", log(JAMS[0]))["events"] == 5
    assert [slsm.json("reflect", "-", stdin="ERROR ledger is closed\n" * 3)["events"] for _ in range(2)] == [3, 3]
    assert sorted(each["occurrences"] for each in slsm.json("review")["proposals"]) == [3, 5]


@pytest.mark.parametrize(
    ("rotation", "events"),
    [
        ("mv a.log a.log.1", 3),
        ("cp a.log a.log.1 && : > a.log", 3),
        ("mv a.log a.log.1 && gzip a.log.1", 3),
        ("mv a.log a.log.2 && echo '2026-03-04 11:30:00 ERROR tray is empty' > a.log.1", 4),
        ("cp a.log a.log.bak && touch -d '5 minutes ago' a.log.bak", 3),
    ],
)
def test_a_named_log_is_finished_from_the_files_rotated_since_it_was_last_read(slsm, tmp_path, rotation, events):
    def run(hour, then=":", name="a.log"):
        line = f"2026-03-04 {hour}:00:00 ERROR ledger is closed"
        subprocess.run(f"echo {line} >> {name} && {then}", shell=True, check=True, cwd=tmp_path)

    run("09", "touch -d '2 hours ago' a.log.9", name="a.log.9")
    run("10", "touch -d '1 hour ago' a.log")
    assert slsm.json("reflect", tmp_path / "a.log")["events"] == 1
    run("11", rotation)
    run("12")
    assert [slsm.json("reflect", tmp_path / "a.log")["events"] for _ in range(2)] == [events, events]


def test_a_secret_in_an_array_of_a_json_record_is_not_stored(slsm, home):
    record = {"level": "error", "msg": "spawn failed", "args": ["mysql", "--password", "Zq5aXk93Lm"]}
    slsm.json("reflect", "-", stdin=f"{json.dumps(record)}\n" * 3)
    assert b"--password" in home.state.read_bytes()
    assert b"Zq5aXk93Lm" not in home.state.read_bytes()


def test_events_cannot_go_to_stdout(slsm, log):
    done = slsm.run("reflect", log(*JAMS), "--events", "-")
    assert (done.returncode, "--events takes a file" in done.stderr) == (1, True)


def test_folders_gzip_and_named_pipes_are_read(slsm, log, tmp_path):
    log(*JAMS, name="logs/a.log")
    (tmp_path / "logs" / "b.log.gz").write_bytes(gzip.compress(b"ERROR ledger is closed\n"))
    assert slsm.json("reflect", "logs")["events"] == 5
    assert slsm.json("reflect", "/dev/stdin", stdin="ERROR tray is empty\n")["events"] == 1


def test_asking_for_more_levels_and_then_fewer_counts_nothing_twice(slsm, log):
    path = log(*MIXED)
    asked = ("error", "warning", "all", "error", "all")
    assert [slsm.json("reflect", path, "--level", level)["events"] for level in asked] == [4, 7, 12, 4, 12]


def test_days_and_min_count_narrow_what_is_proposed(slsm, log):
    today = time.strftime("%F %T")
    path = log(*["2020-01-05 10:00:00 ERROR ledger is closed"] * 3, *[f"{today} ERROR tray is empty"] * 2)
    assert counts(slsm.json("reflect", path, "--days", 7)) == {}
    assert counts(slsm.json("reflect", path, "--days", 7, "--min-count", 2)) == {"tray is empty": 2}
    assert [each["template"] for each in slsm.json("review")["proposals"]] == ["tray is empty"]
    assert counts(slsm.json("reflect", path)) == {"ledger is closed": 3}


def test_configured_sources_are_reported_for_a_week(slsm, home, log):
    path = log("2020-01-05 10:00:00 ERROR ledger is closed", *(f"{time.strftime('%F %T')} {line}" for line in JAMS))
    home.config.write_text(f"sources:\n  - path: {path}\n")
    reply = slsm.json("reflect")
    assert (reply["days"], reply["events"], reply["newPatternsFound"]) == (7, 4, 1)


def test_a_dry_run_reads_from_the_start_and_stores_nothing(slsm, home, log):
    path = log(*JAMS)
    shutil.rmtree(home.cache)
    assert slsm.json("reflect", path, "--dry-run")["events"] == 4
    assert list(home.root.iterdir()) == []
    slsm.json("reflect", path)
    assert slsm.json("reflect", path, "--dry-run")["events"] == 4


def test_events_name_their_lines_their_final_cluster_and_their_pattern(slsm, home, log, tmp_path):
    home.playbook.write_text("patterns:\n  - {id: slsm-001, title: Key, pattern: KeyError}\n")
    trace = ("Traceback (most recent call last):", '  File "a.py", line 1, in pay', "KeyError: 'id'")
    logins = (f"ERROR no mailbox for user {name} on this host" for name in ("anouk", "bjorn", "chidi"))
    reply = slsm.json("reflect", log("ERROR login password=hunter2", *trace, *logins), "--events", "out.jsonl")
    first, *rest = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    assert (first["line"], first["endLine"], first["level"], first["known"]) == (1, 4, "error", "slsm-001")
    assert first["message"].startswith("login password=<redacted>\n")
    assert [event["cluster"] for event in rest] == [reply["patterns"][0]["id"]] * 3


def test_events_never_overwrite_a_log(slsm, log):
    path = log(*JAMS)
    assert "another file" in slsm.json("reflect", path, "--events", path, code=1)["error"]
    assert path.read_text().splitlines() == JAMS


def test_no_secret_reaches_the_home(slsm, home, log):
    slsm.json("reflect", log(*["ERROR cannot reach postgres://app:hunter2@db/shop", "  token=s3cr3tvalue"] * 3))
    slsm.json("review", "accept", "--all")
    stored = b"".join(path.read_bytes() for path in home.root.rglob("*") if path.is_file())
    assert b"cannot reach" in stored
    assert b"hunter2" not in stored
    assert b"s3cr3tvalue" not in stored


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (None, "No such file"),
        (bytes(range(256)) * 9, "Not a text file"),
        (b"PK\x03\x04" + b"ERROR hello\n" * 9, "unzip -p"),
        (b"ERROR hello\r" * 9, "CR alone"),
        (b'[\n  {\n    "level": 50\n  }\n]\n', "jq -c"),
        (gzip.compress(b"INFO fine\n" * 9)[:-9], "damaged"),
        (gzip.compress(b"\n" * (40 << 20)), "gzip bomb"),
    ],
    ids=["missing", "binary", "zip", "CR", "array", "cut short", "bomb"],
)
def test_a_bad_file_gets_one_line_and_the_others_are_still_read(slsm, log, tmp_path, content, words):
    if content:
        (tmp_path / "bad.log").write_bytes(content)
    done = slsm.run("reflect", "bad.log", log(*JAMS))
    [line] = done.stderr.splitlines()
    assert (done.returncode, "bad.log" in line, words in line) == (1, True, True)
    assert "printer jammed" in done.stdout


@pytest.mark.parametrize(("name", "text"), [("config.yaml", "min_count: [\n"), ("playbook.yaml", "patterns: [\n")])
@pytest.mark.parametrize("command", [("reflect", "app.log"), ("daemon",)])
def test_a_broken_config_or_playbook_is_named_and_left_alone(slsm, home, log, name, text, command):
    log(*JAMS)
    (home.root / name).write_text(text)
    assert f"{name}, line" in slsm.json(*command, code=1)["error"]
    assert (home.root / name).read_text() == text


def test_with_nothing_to_read_it_says_how_to_name_a_log(slsm):
    reply = slsm.json("reflect", code=1)
    assert "slsm reflect app.log" in reply["error"]
    assert reply["dbPath"].endswith(".sls/sls.db")


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: b"\xef\xbb\xbf" + text,
        lambda text: text.replace(b"\n", b"\r\n"),
        lambda text: text.replace(b"\n", b"\n\n"),
        lambda text: b"Export of the caf\xe9's log\n" + text,
        lambda text: b"\0" * 5000 + text,
        lambda text: text.rstrip(),
        lambda text: text.replace(b" ", "\xa0".encode(), 3),
    ],
    ids=["BOM", "CRLF", "blank rows", "Latin-1 title", "hole", "no last newline", "no-break spaces"],
)
def test_a_log_reads_the_same_however_it_was_saved(slsm, log, saved):
    path = log(*JAMS)
    path.write_bytes(saved(path.read_bytes()))
    assert counts(slsm.json("reflect", path)) == {"printer jammed on job <num>": 4}


def test_a_locale_that_lacks_a_letter_gets_it_spelled_out(slsm, log):
    done = slsm.run("reflect", log(*["ERROR café is closed"] * 3), env={"PYTHONIOENCODING": "ascii"})
    assert r"caf\xe9 is closed" in done.stdout


def test_a_closed_pipe_ends_it_quietly(slsm, log):
    reader, writer = os.pipe()
    os.close(reader)
    process = slsm.start("reflect", log(*JAMS), stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert process.communicate()[1] == b""


@pytest.mark.parametrize("flags", [(), ("--dry-run",)])
def test_the_usual_form_starts_without_click_and_answers_as_the_parsed_one(slsm, tmp_path, flags):
    (log := tmp_path / "a.log").write_text("2026-01-05 10:00:00 ERROR ledger is closed\n" * 3)
    done = slsm.run("--json", "reflect", *flags, log, env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "sqlite3" in imported
    assert not imported & {"click", "msgspec", "subprocess", "yaml"}
    assert json.loads(done.stdout) == slsm.json("reflect", *flags, "--level", "error", log)


def test_a_long_backlog_with_few_errors_loses_none_in_its_larger_blocks(slsm, tmp_path):
    quiet = "2026-01-05 10:00:00,100 INFO [shop] order 7 was served in 12 ms from the cache of the second shelf\n"
    trace = "2026-01-05 10:00:00,200 ERROR [shop] ledger is closed\n" + "\tat shop.Ledger.post(Ledger.java:7)\n" * 300
    (log := tmp_path / "shop.log").write_text((quiet * 100 + trace) * 900)
    slsm.json("reflect", log, "--events", events := tmp_path / "events.jsonl")
    spans = [(event["line"], event["endLine"]) for event in map(json.loads, events.read_text().splitlines())]
    assert spans == [(401 * number + 101, 401 * number + 401) for number in range(900)]
