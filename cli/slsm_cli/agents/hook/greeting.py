"""What an agent and its person are told when a session starts."""

from contextlib import suppress
from pathlib import Path

from slsm_cli.agents import deliveries
from slsm_cli.agents.clients import Reply
from slsm_cli.agents.hook.notes import MARK
from slsm_cli.text import counted
from slsm_cli.views.incidents import digest, warn_of
from slsm_memory.drafts import captures
from slsm_memory.errors import SlsmError
from slsm_memory.home import Home
from slsm_memory.incidents.log import IncidentLog
from slsm_memory.lookup.library import Library
from slsm_memory.repo import find_repo, is_trusted
from slsm_memory.store import sessions
from slsm_memory.store.database import open_state

_INCIDENTS = 5


def greeting(folder: str, now: float, *, is_new: bool) -> Reply:
    sessions.forget_old(now)
    home, here = Home.from_environment(), Path(folder).absolute()
    return Reply(_incident_note(home, here), _waiting_notice(home, here) if is_new else "")


def _incident_note(home: Home, folder: Path) -> str:
    if not is_trusted(home, find_repo(folder)):
        return ""
    incidents, faults = IncidentLog.of(home, folder).quotable(_INCIDENTS)
    warn_of(faults)
    return f"{MARK} {digest(incidents)}" if incidents else ""


def _waiting_notice(home: Home, folder: Path) -> str:
    waiting = 0
    if home.state.exists() or home.playbook.exists():
        with suppress(SlsmError, OSError), Library.open(home, find_repo(folder)) as library:
            waiting = sum(not pattern.confirmed for pattern in library.patterns())
            with open_state(home, deliveries.PATIENCE_SECONDS) as db:
                waiting += len(captures.waiting(db, folder, library))
    fixes = counted(waiting, "fix that an agent found waits", "fixes that agents found wait")
    return f"slsm: {fixes} for you in `slsm review`." if waiting else ""
