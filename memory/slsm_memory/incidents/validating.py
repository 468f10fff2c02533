"""Holding an incident log to its format, more strictly than reading it does."""

import json

from slsm_memory.incidents.log import MAX_FAULTS, IncidentLog
from slsm_memory.incidents.records import Incident
from slsm_reflect.rules import Rules
from slsm_reflect.tuples import NamedTuple


class Verdict(NamedTuple):
    valid: int  # incidents
    faults: list[str]
    warnings: list[str]  # lines that are valid, and still worth a look


def validate(log: IncidentLog) -> Verdict:
    incidents, faults = log.unredacted(strict=True)
    in_file_order = sorted(incidents, key=lambda incident: incident.line)
    warnings = [f"{log.path}:{each.line}: {doubt}" for each in in_file_order if (doubt := _doubt(each, log.rules))]
    return Verdict(len(incidents), faults, warnings[:MAX_FAULTS])


def _doubt(incident: Incident, rules: Rules) -> str | None:
    if incident.redacted(rules) != incident:
        return "seems to hold a secret, which slsm hides but git keeps; remove it and replace the secret"
    if "\N{REPLACEMENT CHARACTER}" in json.dumps(incident.record(), ensure_ascii=False):
        return "has characters that were not saved as UTF-8; type them again"
    return None
