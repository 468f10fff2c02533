"""Incidents as replies give them. Their text is other people's, and may end up in front of a model."""

import json
from collections.abc import Sequence

from slsm_cli import output
from slsm_cli.text import one_line
from slsm_memory.incidents.records import Incident
from slsm_memory.times import moment

_TYPE_CHARS = 48
_CAUSE_CHARS = 110
_FIX_CHARS = 140
_FAULTS_SHOWN = 5


def incident_json(incident: Incident) -> dict[str, object]:
    return incident.record()


def digest(incidents: Sequence[Incident], heading: str = "Recent incidents:") -> str:
    """The heading and one bounded line per incident; nothing at all when there are none."""
    return "\n".join([heading, *map(_digest_line, incidents)]) if incidents else ""


def _digest_line(incident: Incident) -> str:
    cause, fix = one_line(incident.cause, _CAUSE_CHARS), one_line(incident.fix, _FIX_CHARS)
    return f"- [{one_line(incident.type, _TYPE_CHARS)}] {cause} → {fix}"


def show_incident(incident: Incident) -> None:
    output.say(f"{moment(incident.time)}  {one_line(incident.type, 80)}", "bold")
    rows = [("symptom", incident.symptom), ("cause", incident.cause), ("fix", incident.fix)]
    rows += [("tags", ", ".join(incident.tags)), ("branch", incident.branch)]
    for name, value in incident.extra.items():
        rows.append((one_line(name, 24), value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)))
    width = max(len(name) for name, _ in rows)
    for name, text in rows:
        for position, line in enumerate(text.strip().splitlines()):
            output.say(f"  {'' if position else name:{width}}  {line}")


def warn_of(faults: Sequence[str]) -> None:
    for fault in faults[:_FAULTS_SHOWN]:
        output.warn(fault)
    if len(faults) > _FAULTS_SHOWN:
        output.warn("There are more bad lines: run `slsm memory validate`.")
