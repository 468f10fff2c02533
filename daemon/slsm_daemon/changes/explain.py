"""Which changes began a problem, and which ended it."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from slsm_daemon.changes.source import ChangeSource
from slsm_memory.home import Home
from slsm_reflect.changes.change import Explanation, Suspect, Trouble

if TYPE_CHECKING:
    from slsm_memory.store.database import Store

MAX_SUSPECTS = 3


def explain(home: Home, trouble: Trouble, folder: Path | None, db: "Store | None" = None) -> Explanation:
    """`folder` is where the user is, and None in the daemon. What cannot be read means fewer suspects, not an error."""
    return weigh(_sources(home, folder, db), trouble)


def _sources(home: Home, folder: Path | None, db: "Store | None") -> list[ChangeSource]:
    """To add a kind of change, list its source here. A failed command is explained with no `db`."""
    sources: list[ChangeSource] = []
    return sources


def weigh(sources: Sequence[ChangeSource], trouble: Trouble) -> Explanation:
    suspects = _best((each for source in sources for each in source.suspects(trouble)), trouble.began)
    if (ended := trouble.ended) is None or not trouble.log_went_on:
        return Explanation(suspects)
    return Explanation(suspects, _best((each for source in sources for each in source.ended_by(trouble, ended)), ended))


def _best(suspects: Iterable[Suspect], moment: float) -> list[Suspect]:
    """The closest tie first, and then the nearest in time."""
    return sorted(suspects, key=lambda each: (each.tie, abs(each.change.at - moment)))[:MAX_SUSPECTS]
