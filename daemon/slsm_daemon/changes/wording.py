"""The changes that began or ended a problem, as replies and alerts show them."""

from collections.abc import Sequence

from slsm_memory.times import iso, moment
from slsm_reflect.changes.change import Change, Explanation, Suspect


def explanation_json(explanation: Explanation) -> dict[str, object]:
    return {"suspects": suspects_json(explanation.suspects), "endedBy": suspects_json(explanation.ended_by)}


def suspects_json(suspects: Sequence[Suspect]) -> list[dict[str, object]]:
    return [suspect_json(suspect) for suspect in suspects]


def suspect_json(suspect: Suspect) -> dict[str, object]:
    kind, what, at, before, after = suspect.change
    found: dict[str, object] = {"kind": kind, "what": what, "at": iso(at), "why": suspect.why}
    if kind == "package":
        found |= {"before": before or None, "after": after or None}
    if suspect.fix:
        found["fix"] = {"step": suspect.fix.text, "command": suspect.fix.command or None}
    return found


def change_line(change: Change) -> str:
    return f"{change_name(change)}, at {moment(change.at, '%Y-%m-%d %H:%M:%S %Z')}"


def change_name(change: Change) -> str:
    """Such as `tariff 1.4.2 → 2.0.0`."""
    versions = f" {change.before or 'none'} → {change.after or 'none'}" if change.kind == "package" else ""
    return f"{change.what}{versions}"


def labelled(explanation: Explanation) -> dict[str, Sequence[Suspect]]:
    """Each list that is not empty, by its heading."""
    return {label: found for label, found in zip(("Changed", "Ended by"), explanation, strict=True) if found}
