"""Which changes began a problem, and which ended it."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from slsm_daemon.changes.packages import NO_RUN, Packages, Run
from slsm_daemon.changes.places import Places
from slsm_daemon.changes.source import ChangeSource
from slsm_memory.errors import SlsmError
from slsm_memory.home import Home
from slsm_reflect.changes.change import Explanation, Step, Suspect, Tie, Trouble
from slsm_reflect.changes.leads import Leads
from slsm_reflect.hints import TYPE_CHECKING
from slsm_reflect.redaction import redact
from slsm_reflect.rules import Rules

if TYPE_CHECKING:
    from slsm_memory.store.database import Store

MAX_SUSPECTS = 3


def explain(
    home: Home,
    trouble: Trouble,
    folder: Path | None,
    db: "Store | None" = None,
    run: Run = NO_RUN,
    rules: Rules | None = None,
) -> Explanation:
    """`folder` is where the user is, and None in the daemon. What cannot be read means fewer suspects, not an error."""
    places = Places(home, folder, Leads(trouble))
    found = weigh([Packages(places, run)] if run.is_for_agent else _sources(places, run, db), trouble)
    if not any(found):
        return found
    if rules is None:
        from slsm_memory.config.settings import load_settings

        try:
            rules = load_settings(home).rules
        except (SlsmError, OSError):  # without the user's rules for secrets, nothing can be quoted
            return Explanation()
    return Explanation(*([_redacted(suspect, rules) for suspect in suspects] for suspects in found))


def _sources(places: Places, run: Run, db: "Store | None") -> list[ChangeSource]:
    """To add a kind of change, list its source here. A look-up imports only those that have something to read."""
    sources: list[ChangeSource] = [Packages(places, run)]
    if places.repos:
        from slsm_daemon.changes.commits import Commits

        sources.append(Commits(places))
    if places.named:
        from slsm_daemon.changes.files import Files

        sources.append(Files(places))
    if db:  # a failed command has none
        from slsm_daemon.changes.services import Services

        sources.append(Services(db, places.leads))
    return sources


def weigh(sources: Sequence[ChangeSource], trouble: Trouble) -> Explanation:
    suspects = _best((each for source in sources for each in source.suspects(trouble)), trouble.began)
    if (ended := trouble.ended) is None or not trouble.log_went_on:
        return Explanation(suspects)
    return Explanation(suspects, _best((each for source in sources for each in source.ended_by(trouble, ended)), ended))


def _best(suspects: Iterable[Suspect], moment: float) -> list[Suspect]:
    """The closest tie first, and then the nearest in time. A package that is merely imported gives way to an edit."""
    ranked = sorted(suspects, key=lambda each: (each.tie, each.distance, abs(each.change.at - moment)))
    if any(each.change.kind != "service" and each.tie < Tie.NEAR for each in ranked):
        ranked = [each for each in ranked if (each.change.kind, each.tie) != ("package", Tie.NEAR)]
    return ranked[:MAX_SUSPECTS]


def _redacted(suspect: Suspect, rules: Rules) -> Suspect:
    def safe(text: str) -> str:
        return redact(text.encode(errors="replace").decode(), rules)

    change, tie, why, cause, fix, _ = suspect
    return Suspect(change._replace(what=safe(change.what)), tie, safe(why), safe(cause), fix and Step(*map(safe, fix)))
