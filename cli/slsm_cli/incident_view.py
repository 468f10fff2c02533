"""Incidents as replies give them. Their text is other people's, and may end up in front of a model."""

from collections.abc import Sequence

from slsm_cli import output
from slsm_memory.incidents.records import Incident

_TYPE_CHARS = 48
_CAUSE_CHARS = 110
_FIX_CHARS = 140
_FAULTS_SHOWN = 5


def incident_json(incident: Incident) -> dict[str, object]:
    return incident.record()


def digest(incidents: Sequence[Incident], heading: str = "Recent incidents:") -> str:
    """The heading and one bounded line per incident; nothing at all when there are none."""
    lines = [
        f"- [{one_line(each.type, _TYPE_CHARS)}] {one_line(each.cause, _CAUSE_CHARS)} → {one_line(each.fix, _FIX_CHARS)}"
        for each in incidents
    ]
    return "\n".join([heading, *lines]) if lines else ""


def one_line(text: str, width: int) -> str:
    """Text that cannot start a line of its own, or hide anything from a person that a model would read."""
    line = " ".join(text.split())
    shown = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in line[: width + 1])
    return shown if len(shown) <= width else shown[: width - 1].rstrip() + "…"


def warn_of(faults: Sequence[str]) -> None:
    for fault in faults[:_FAULTS_SHOWN]:
        output.warn(fault)
    if len(faults) > _FAULTS_SHOWN:
        output.warn("There are more bad lines: run `slsm memory validate`.")
