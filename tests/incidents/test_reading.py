import json
import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from incidents.repos import incident, line
from slsm_memory.incidents.log import MAX_FAULTS, MAX_LOG_BYTES, IncidentLog
from slsm_memory.incidents.records import FIELDS

CONFLICT = (line(1), "<<<<<<< HEAD\n", line(2), "=======\n", line(3), ">>>>>>> other\n")


def days(reply):
    return [int(each["ts"][8:10]) for each in reply["incidents"]]


def read(repo, *lines):
    repo.write(*lines)
    return IncidentLog(repo.root, repo.log).read()


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ((), [3, 2, 1]),
        (("--type", "DB_Timeout"), [2]),
        (("--tag", "Deploy", "--tag", "osgi"), [3, 1]),
        (("STAGING", "bundle"), [1]),
        (("--tag", "osgi", "--limit", "1"), [3]),
    ],
)
def test_list_filters_by_type_tag_and_text_newest_first(slsm, repo, filters, expected):
    repo.write(line(3), line(1, environment="staging"), line(2, type="db-timeout", tags=["deploy"]))
    assert days(slsm.json("memory", "list", *filters)) == expected


def test_list_shows_every_field_and_no_control_character(slsm, repo):
    repo.write(line(fix="deploy\nrefresh \x1b[2J", environment="staging"))
    assert slsm.run("memory", "list").stdout.splitlines() == [
        "2026-04-08 10:00 UTC  osgi-resolved-bundle",
        "  symptom      Bundle stuck in RESOLVED state",
        "  cause        Missing dependency",
        "  fix          deploy",
        "               refresh \\x1b[2J",
        "  tags         osgi, deploy",
        "  branch       main",
        "  environment  staging",
    ]


def test_an_empty_log_says_what_to_do(slsm, repo):
    assert "slsm memory add" in slsm.run("memory", "list").stdout


def test_conflict_markers_are_reported_by_line_and_both_sides_are_read(slsm, repo):
    repo.write(*CONFLICT)
    done = slsm.run("memory", "list", "--json")
    assert days(json.loads(done.stdout)) == [3, 2, 1]
    assert [each.split(":")[2] for each in done.stderr.splitlines() if "conflict marker" in each] == ["2", "4", "6"]


def test_validate_fails_on_a_missing_field_that_reading_forgives(slsm, repo):
    repo.write(line(1), line(2, branch=None))
    reply = slsm.json("memory", "validate", code=1)
    assert (reply["valid"], reply["faults"]) == (1, [f'{repo.log}:2: "branch" is missing'])
    assert days(slsm.json("memory", "list")) == [2, 1]


def test_validate_passes_but_warns_of_secrets_and_stray_bytes(slsm, repo):
    repo.write(line(1, fix="set password=hunter2pass"), line(2, cause="café").encode("latin-1"), line(3))
    done = slsm.run("memory", "validate")
    secret, encoding, verdict = done.stdout.splitlines()
    assert ":1: seems to hold a secret" in secret
    assert ":2: has characters that were not saved as UTF-8" in encoding
    assert (done.returncode, verdict) == (0, ".ldev/memory/incidents.jsonl is valid: 3 incidents.")


def test_a_secret_that_another_tool_wrote_is_not_shown(repo):
    assert read(repo, line(fix="set password=hunter2pass")).incidents[0].fix == "set password=<redacted>"


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + line(1) + line(2),
        line(1) + "\ufeff" + line(2),
        (line(1) + line(2)).replace("\n", "\r\n"),
        (line(1) + line(2)).replace("\n", "\r"),
        "\n \n" + line(1) + "\t\n" + line(2).rstrip(),
        line(2) + line(1) + line(2).replace(": ", ":"),
        line(1).replace('"symptom"', '"Symptom"').replace('"ts"', '"TS"') + line(2),
    ],
    ids=["bom", "joined files", "crlf", "cr", "blank rows", "merged", "letter case"],
)
def test_a_log_as_people_save_it_reads_like_a_clean_one(repo, saved):
    incidents, faults = read(repo, saved)
    assert ([each.record() for each in incidents], faults) == ([incident(2), incident(1)], [])


@pytest.mark.parametrize(
    "ts",
    [
        "2026-04-08T10:00:00.000Z",
        "2026-04-08t10:00z",
        "2026-04-08 10:00",
        "2026-04-08 12:00:00 +0200",
        "2026/4/8 10:00 UTC",
        "2026-04-08T5:00-05:00",
    ],
)
def test_year_first_times_are_read_in_any_usual_spelling(repo, ts):
    assert read(repo, line(ts=ts)).incidents[0].time == 1775642400


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("Incidents of the shop team\n", "not JSON at column 1"),
        ("[1]\n", "not a JSON object"),
        (line(ts="01/02/2026"), '"ts" is not an ISO 8601 time'),
        (line(ts="2026-02-30"), '"ts" is not an ISO 8601 time'),
        (line(cause=" "), '"cause" must be text'),
        (line(tags="osgi"), '"tags" must be a list'),
        (line(load=float("nan")), "NaN and Infinity are not JSON"),
        (line(deep=json.loads("[" * 9 + "]" * 9)), "a field is nested more than 8 deep"),
        ("[" * 60_000 + "\n", "nested too deeply"),
        (line(symptom="x" * 70_000), "longer than 64 KiB"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_line_is_named_with_its_cause_and_the_rest_is_read(repo, bad, cause):
    incidents, [fault] = read(repo, bad, line(2))
    assert [each.line for each in incidents] == [2]
    assert fault.startswith(f"{repo.log}:1: ")
    assert cause in fault


def test_faults_past_the_limit_are_only_counted(repo):
    assert read(repo, "x\n" * (MAX_FAULTS + 7)).faults[MAX_FAULTS:] == [f"{repo.log}: 7 more bad lines"]


def test_a_log_past_the_limit_is_refused_with_the_remedy(repo):
    repo.write(line())
    os.truncate(repo.log, MAX_LOG_BYTES + 1)
    incidents, [fault] = IncidentLog(repo.root, repo.log).read()
    assert incidents == []
    assert "slsm memory archive" in fault


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8) | st.just("\ud83d"),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=4,
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(st.dictionaries(st.sampled_from([*FIELDS, "other"]), ANY_JSON, max_size=2))
def test_any_value_in_any_field_gives_an_incident_that_can_be_written_or_a_fault(repo, changes):
    incidents, faults = read(repo, json.dumps(incident() | changes))
    assert len(incidents) + len(faults) == 1
    assert all(json.loads(each.encode()) == each.record() for each in incidents)


def test_archive_moves_older_incidents_and_leaves_bad_lines(slsm, repo):
    repo.write(line(1), "not json\n", line(9), line(2))
    untouched = repo.log.read_text()
    assert slsm.json("memory", "archive", "--before", "2026-04-09", "--dry-run")["archived"] == 2
    assert repo.log.read_text() == untouched
    reply = slsm.json("memory", "archive", "--before", "2026-04-09")
    assert (reply["archived"], reply["kept"]) == (2, 1)
    assert repo.log.read_text() == "not json\n" + line(9)
    assert days(slsm.json("memory", "list", "--archived")) == [2, 1]


def test_an_archive_that_was_cut_off_is_finished_with_no_duplicate(slsm, repo):
    repo.write(line(1), line(2))
    archive = repo.log.with_name("incidents.archive.jsonl")
    archive.write_text(line(1))
    slsm.json("memory", "archive", "--before", "2026/05/01")
    assert (repo.log.read_text(), archive.read_text()) == ("", line(1) + line(2))


def test_archive_refuses_an_ambiguous_date(slsm, repo):
    assert "ISO 8601" in slsm.json("memory", "archive", "--before", "01/02/2026", code=2)["error"]
