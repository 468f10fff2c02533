import pytest

from incidents.repos import line
from slsm_memory.incidents.log import IncidentLog

SYMPTOMS = {
    "bundle": "Bundle stuck in RESOLVED state",
    "postgres-down": "Error: connect ECONNREFUSED 127.0.0.1:5432",
    "redis-down": "Error: connect ECONNREFUSED 127.0.0.1:6379",
    "no-yaml": "ModuleNotFoundError: No module named 'yaml'",
    "disk-full": "OSError: [Errno 28] No space left on device: '/var/tmp/upload-81'",
}
TRACEBACK = """Traceback (most recent call last):
  File "/srv/app/main.py", line 3, in <module>
    import yaml
ModuleNotFoundError: No module named 'yaml'
"""

pytestmark = pytest.mark.usefixtures("indexed")


@pytest.fixture
def log(repo):
    repo.write(*(line(type=name, symptom=symptom, cause="unknown", tags=[]) for name, symptom in SYMPTOMS.items()))
    return IncidentLog(repo.root, repo.log)


def test_context_prints_the_latest_five_in_one_bounded_line_each(slsm, repo):
    repo.write(*(line(day, cause=f"cause {day}") for day in range(1, 7)), line(7, cause="two\nlines", fix="x" * 5000))
    heading, newest, *rest = slsm.run("context", "--memory").stdout.splitlines()
    assert heading == "Recent incidents:"
    assert newest == f"- [osgi-resolved-bundle] two lines → {'x' * 139}…"
    assert rest == [f"- [osgi-resolved-bundle] cause {day} → deploy, then refresh" for day in (6, 5, 4, 3)]


def test_context_with_an_error_gives_the_related_incidents(slsm, log):
    reply = slsm.json("context", "--memory", "connect ECONNREFUSED 10.0.0.7:5432")
    assert [each["type"] for each in reply["incidents"]] == ["postgres-down"]


@pytest.mark.parametrize(
    ("error", "types"),
    [
        ("my bundles are stuck", ["bundle"]),
        ("2026-05-01 10:00:00 ERROR bundle com.example.search [412] is stuck in the RESOLVED state", ["bundle"]),
        ("dial tcp 10.1.2.3:6379: connect: connection refused", ["redis-down"]),
        ("postgres is down", ["postgres-down"]),
        (TRACEBACK, ["no-yaml"]),
        ("write /data/blob: no space left on device", ["disk-full"]),
        ("Error: connect ECONNREFUSED 127.0.0.1:3306", []),
        ("ModuleNotFoundError: No module named 'numpy'", []),
        ("KeyError: 'state'", []),
        ("error: failed", []),
    ],
)
def test_an_incident_is_related_only_if_it_tells_of_the_same_failure(log, error, types):
    assert [each.type for each in log.search(error, 5).incidents] == types
