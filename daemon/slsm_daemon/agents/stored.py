"""Actions and ledgers as JSON, for a session's file and a transcript's cursor.

msgspec could do this, but importing it takes as long as all the rest of the hook's work.
"""

from slsm_daemon.agents.actions import Action, ActionPart, Change
from slsm_daemon.agents.ledger import Ledger, OpenFailure
from slsm_daemon.agents.results import Json
from slsm_reflect.hints import Any


def as_json(value: object) -> Any:
    """What is empty or false is left out."""
    match value:
        case Action() | ActionPart() | Change():
            return {name: as_json(each) for name, each in value._asdict().items() if each}
        case Ledger() | OpenFailure():
            return {name: as_json(each) for name, each in vars(value).items() if each}
        case list() | tuple():
            return list(map(as_json, value))
    return value


def action_from(fields: Json) -> Action:
    flags = _flags(fields, "only_shows", "hides_status", "may_quote")
    return Action(tuple(map(_part, fields.get("parts", ()))), root=_text(fields, "root"), **flags)


def ledger_from(fields: Any) -> Ledger:
    """An empty one if it is damaged."""
    try:
        return Ledger(map(_failure, fields.get("failures", ())))
    except (AttributeError, LookupError, TypeError):
        return Ledger()


def _failure(fields: Json) -> OpenFailure:
    goal, variants = tuple(map(str, fields["goal"])), tuple(map(_change, fields.get("variants", ())))
    failure = OpenFailure(
        goal, _text(fields, "message"), _text(fields, "cause"), variants, **_flags(fields, "is_ordinary")
    )
    failure.changes += map(_change, fields.get("changes", ()))
    failure.gone, failure.in_doubt = _flags(fields, "gone", "in_doubt").values()
    return failure


def _part(fields: Json) -> ActionPart:
    change, variant = (_change(fields[name]) if fields.get(name) else None for name in ("change", "variant"))
    return ActionPart(_text(fields, "key"), change, variant, **_flags(fields, "unproven", "may_edit"))


def _change(fields: Json | list[str]) -> Change:
    if isinstance(fields, list):  # as version 1.0 stored it
        return Change(str(fields[0]), str(fields[1]), is_edit=not fields[1])
    return Change(_text(fields, "step"), _text(fields, "command"), **_flags(fields, "is_edit"))


def _text(fields: Json, name: str) -> str:
    return str(fields.get(name, ""))


def _flags(fields: Json, *names: str) -> dict[str, bool]:
    return {name: bool(fields.get(name)) for name in names}
